//! Playing a lesson or a puzzle, by its buttons or by typing.

use super::puzzles;
use crate::bot::play::{in_view, routing, touch_board};
use crate::bot::{Handled, Reply, Request};
use crate::chat::{Intent, PageTarget, SessionCommand, TypedMove, looks_like_a_move, say, screens};
use crate::coach::{Exercise, ExerciseAction, ExerciseId, ExerciseRefusal, Kind, Problem, Source};
use crate::games::Refused;
use crate::games::exercises::{self, Solver};
use crate::rules::{Situation, Steps};
use crate::session::{Action, Status, TurnKey};
use crate::store::{Mark, Scope, StoredDaily, StoredExercise, StoredSession, Subject};

/// What a typed command is for, when that is not a game.
enum Meant {
    Exercise(Box<StoredExercise>),
    Daily(Box<StoredDaily>),
}

/// The sender's own board in this chat. In a group it is for their eyes alone, where the platform can do that.
pub fn solver(request: &mut Request<'_>, kind: Kind) -> Handled<Solver> {
    let (player, chat) = (request.register_sender()?.id, request.chat());
    let ephemeral = !chat.private && request.abilities().can_show_to_one && kind != Kind::Lesson;
    Ok(Solver { player, place: request.place(), ephemeral })
}

pub async fn pose(request: &mut Request<'_>, source: Source, problem: Problem) -> Handled {
    let solver = solver(request, source.kind())?;
    let exercise = exercises::pose(&mut request.tx, solver, source, problem).await?;
    shown(request, &exercise)
}

/// An ephemeral board is the reply itself. Any other is a view, which delivery brings up to date.
pub fn shown(request: &Request<'_>, exercise: &Exercise) -> Handled {
    if !exercise.ephemeral {
        return Ok(Reply::silent());
    }
    Ok(Reply::own(screens::exercise(&request.context(), exercise, &request.sender()?, request.tx.now)))
}

pub async fn tapped(request: &mut Request<'_>, id: ExerciseId, key: TurnKey, action: ExerciseAction) -> Handled {
    let stored = request.tx.store.exercises().get(id).await?;
    let stored = stored.filter(|stored| stored.exercise.place.chat == request.chat().id);
    let stored = stored.ok_or(ExerciseRefusal::Gone)?;
    // An ephemeral board replaces the message that was tapped, which a forged button must not do to a view.
    if stored.exercise.ephemeral && request.tapped_view().await?.is_some() {
        return Err(Refused::NoSuchSubject.into());
    }
    // Nothing but a tap can bring an ephemeral board up to date.
    let (exercise, is_own) = (&stored.exercise, request.sender_id() == Some(stored.exercise.player));
    let is_behind = !exercise.is_current(key, action) || exercise.solution.is_judged() && key != exercise.key();
    let is_ephemeral = exercise.ephemeral;
    let wants_a_puzzle = action == ExerciseAction::Next && exercise.source.kind() == Kind::Puzzle;
    if wants_a_puzzle && is_own && !is_behind {
        let solver = solver(request, Kind::Puzzle)?;
        if let Some(reply) = puzzles::after_reviews(request, solver, Mark::EDIT).await? {
            return Ok(reply);
        }
    }
    let reply = if is_ephemeral && is_own && is_behind {
        shown(request, exercise)?
    } else {
        act(request, stored, action, Some(key)).await?
    };
    Ok(match action {
        _ if is_ephemeral => Reply::replace(reply.screen),
        ExerciseAction::Move(steps) => Reply::toast(screens::play_words(request.words(), steps)),
        _ => reply,
    })
}

pub async fn open_tapped(request: &mut Request<'_>, id: ExerciseId) -> Handled {
    let stored = request.tx.store.exercises().get(id).await?;
    let stored = stored.ok_or(ExerciseRefusal::Gone)?;
    open(request, &stored.exercise)
}

fn open(request: &mut Request<'_>, exercise: &Exercise) -> Handled {
    if request.sender_id() != Some(exercise.player) {
        return Err(ExerciseRefusal::NotYours.into());
    }
    touch_board::open(request, Some(PageTarget::Exercise(exercise.id)))
}

/// Answers a command that is about a board, if that board is a lesson's or a puzzle's.
pub async fn typed_command(request: &mut Request<'_>, intent: Intent, words: &str) -> Handled<Option<Reply>> {
    use Action::{Move, Roll, Undo};
    use SessionCommand::{Board, Hint, Open, Position};
    if !matches!(intent, Intent::Command(Position | Board | Open | Hint) | Intent::Action(Move(_) | Undo | Roll)) {
        return Ok(None);
    }
    let Some(target) = target(request, intent).await? else { return Ok(None) };
    let position = |problem: &Problem| {
        let situation = Situation { position: problem.position, roll: Some(problem.roll) };
        Reply::own(request.words().code(situation))
    };
    Ok(Some(match (target, intent) {
        (Meant::Exercise(stored), Intent::Command(Position)) => position(&stored.exercise.solution.problem),
        (Meant::Exercise(stored), Intent::Command(Board)) => {
            let exercise = exercises::save(&mut request.tx, *stored, Mark::REPOST);
            shown(request, &exercise)?
        }
        (Meant::Exercise(stored), Intent::Command(Open)) => open(request, &stored.exercise)?,
        (Meant::Exercise(stored), Intent::Action(Undo)) => act(request, *stored, ExerciseAction::Undo, None).await?,
        (Meant::Exercise(stored), Intent::Action(Move(_))) => {
            let typed =
                TypedMove::parse(words).map_err(|unreadable| screens::unreadable(request.words(), &unreadable))?;
            typed_move(request, *stored, &typed).await?
        }
        (_, Intent::Command(Hint)) => Reply::note(say!(request.words(), "puzzle-no-hint")),
        (Meant::Exercise(_), _) => Reply::note(say!(request.words(), "puzzle-rolled")),
        (Meant::Daily(stored), Intent::Command(Position)) => match &stored.daily.round {
            Some(round) => position(&round.problem),
            None => Reply::note(say!(request.words(), "puzzle-gone")),
        },
        (Meant::Daily(_), _) => Reply::note(say!(request.words(), "daily-use-solve")),
    }))
}

/// A move without `/move` counts from the board's own player, as a reply to the bot or in private.
pub async fn bare_move(request: &mut Request<'_>, text: &str) -> Handled<Option<Reply>> {
    let (typed, private) = (TypedMove::parse(text), request.chat().private);
    if typed.is_err() && !looks_like_a_move(text) || !private && !request.is_reply_to_bot() {
        return Ok(None);
    }
    let sender = request.sender_id();
    let is_asked = |exercise: &Exercise| sender == Some(exercise.player) && (private || !exercise.solution.is_judged());
    let stored = match target(request, Intent::Action(Action::Move(Steps::NONE))).await? {
        Some(Meant::Exercise(stored)) if is_asked(&stored.exercise) => *stored,
        Some(_) => return Ok(Some(Reply::silent())),
        None => return Ok(None),
    };
    let typed = typed.map_err(|unreadable| Reply::own(screens::unreadable(request.words(), &unreadable)))?;
    let turn = stored.exercise.solution.turn();
    if typed.only_repeats(turn.roll(), Some(turn)) {
        return Ok(Some(Reply::silent()));
    }
    typed_move(request, stored, &typed).await.map(Some)
}

async fn typed_move(request: &mut Request<'_>, stored: StoredExercise, typed: &TypedMove) -> Handled {
    let hops = typed.reading_for(Some(stored.exercise.solution.turn()));
    let hops = hops.map_err(|unreadable| Reply::own(screens::unreadable(request.words(), &unreadable)))?;
    act(request, stored, ExerciseAction::Move(hops), None).await
}

async fn act(
    request: &mut Request<'_>,
    stored: StoredExercise,
    action: ExerciseAction,
    key: Option<TurnKey>,
) -> Handled {
    let player = request.sender()?;
    // Typing has pushed the board up the chat, and the verdict must be where the player is looking.
    let is_pushed_up = key.is_none() && request.chat().private && !request.abilities().can_show_to_one;
    let mark = if is_pushed_up { Mark::REPOST } else { Mark::EDIT };
    let exercise = exercises::act(&mut request.tx, &player, stored, action, key, mark).await?;
    shown(request, &exercise)
}

/// The board that the message replies to, else the one in view. `None` leaves the command to the games.
async fn target(request: &mut Request<'_>, intent: Intent) -> Handled<Option<Meant>> {
    let store = request.tx.store;
    match request.quoted_subject().await? {
        Some(Subject::Exercise(id)) => Ok(store.exercises().get(id).await?.map(Box::new).map(Meant::Exercise)),
        Some(Subject::Daily(id)) => Ok(store.dailies().get(id).await?.map(Box::new).map(Meant::Daily)),
        Some(_) => Ok(None),
        None if intent == Intent::Command(SessionCommand::Position) => position_target(request).await,
        None => Ok(meant_exercise(request, intent).await?.map(Box::new).map(Meant::Exercise)),
    }
}

/// The sender's lowest board, if it is a lesson's or a puzzle's and no game has a better claim to the command.
async fn meant_exercise(request: &mut Request<'_>, intent: Intent) -> Handled<Option<StoredExercise>> {
    let games = request.own_sessions(&[Status::Playing, Status::Shelved]).await?;
    let Some(stored) = in_view::lowest_exercise(request, &games).await? else { return Ok(None) };
    let (exercise, awaits_move) = (&stored.exercise, !stored.exercise.solution.is_judged());
    let can_take_it = match intent {
        Intent::Action(Action::Move(_)) => awaits_move,
        Intent::Action(Action::Undo) => exercise.allows(ExerciseAction::Undo, request.tx.now),
        Intent::Command(SessionCommand::Hint) => return Ok(awaits_move.then_some(stored)),
        _ => return Ok((awaits_move && games.is_empty()).then_some(stored)),
    };
    // A game that has moved on since may have been posted under an ephemeral board.
    let may_be_lower = |game: &StoredSession| exercise.ephemeral && game.touched > stored.touched;
    let is_rival = |game: &StoredSession| routing::fits(request, game, intent) && (!can_take_it || may_be_lower(game));
    Ok((!games.iter().any(is_rival)).then_some(stored))
}

/// With no game running here: the sender's own board or the group's open puzzle, whichever was touched last.
async fn position_target(request: &mut Request<'_>) -> Handled<Option<Meant>> {
    let chat = request.chat().id;
    if !request.tx.sessions(Scope::Chat(chat), &[Status::Playing, Status::Shelved], 1).await?.is_empty() {
        return Ok(None);
    }
    let own = in_view::lowest_exercise(request, &[]).await?;
    let daily = request.tx.store.dailies().of_chat(chat).await?.filter(|stored| stored.daily.round.is_some());
    let daily = daily.filter(|daily| own.as_ref().is_none_or(|own| own.touched <= daily.touched));
    Ok(daily.map(Box::new).map(Meant::Daily).or(own.map(Box::new).map(Meant::Exercise)))
}
