//! Playing a lesson or a puzzle, by its buttons or by typing.

use super::reply::{Handled, Reply, RequestError};
use super::request::Request;
use super::{in_view, routing, touch_board};
use crate::chat::{Command, Event, Intent, Message, PageTarget, Tap, TypedMove, looks_like_a_move, say, screens};
use crate::coach::{Day, Exercise, ExerciseAction, ExerciseId, ExerciseRefusal, Kind, Problem, Source};
use crate::delivery::exercise_board;
use crate::games::exercises::{self, ExerciseError, Solver};
use crate::rules::{Situation, Steps, Turn};
use crate::session::{Action, Status, TurnKey};
use crate::store::{Mark, Scope, Stored, StoredDaily, StoredExercise, Subject};

/// What a typed command is for, when that is not a game.
enum Target {
    Exercise(StoredExercise),
    Daily(StoredDaily),
}

/// The sender's own board in this chat. In a group it is for their eyes alone, where the platform can do that.
pub(super) fn solver(request: &mut Request<'_>, kind: Kind) -> Handled<Solver> {
    let (player, chat) = (request.register_sender()?.id, request.chat());
    let ephemeral = !chat.private && chat.address.platform.has_private_replies() && kind != Kind::Lesson;
    Ok(Solver { player, place: request.place(), ephemeral })
}

pub(super) async fn pose(request: &mut Request<'_>, source: Source, problem: Problem) -> Handled {
    let solver = solver(request, source.kind())?;
    let exercise = exercises::pose(&mut request.tx, solver, source, problem).await?;
    shown(request, &exercise)
}

/// An ephemeral board is the reply itself. Any other is a view, which delivery brings up to date.
pub(super) fn shown(request: &Request<'_>, exercise: &Exercise) -> Handled {
    if !exercise.ephemeral {
        return Ok(Reply::Silent);
    }
    Ok(Reply::Own(exercise_board(request.presenter, request.chat(), exercise, &request.sender()?, request.tx.now)))
}

pub(super) async fn tapped(
    request: &mut Request<'_>,
    tap: &Tap,
    id: ExerciseId,
    key: TurnKey,
    action: ExerciseAction,
) -> Handled {
    let stored = request.tx.store.exercises().get(id).await?;
    let stored = stored.filter(|stored| stored.exercise.place.chat == request.chat().id);
    let stored = stored.ok_or_else(|| refused(request, ExerciseRefusal::Gone.into(), None))?;
    // An ephemeral board replaces the message that was tapped, which a forged button must not do to a view.
    if stored.exercise.ephemeral && request.tx.store.views().subject_of(request.chat().id, tap.message).await?.is_some()
    {
        return Err(say!(request.words(), "unknown-button").into());
    }
    // Nothing but a tap can bring an ephemeral board up to date.
    let (exercise, is_own) = (&stored.exercise, request.sender_id() == Some(stored.exercise.player));
    let is_behind = !exercise.is_current(key, action) || exercise.attempt.is_judged() && key != exercise.key();
    let reply = if exercise.ephemeral && is_own && is_behind {
        shown(request, exercise)?
    } else {
        act(request, stored, action, Some(key)).await?
    };
    Ok(match (reply, action) {
        (Reply::Own(board), _) => Reply::Replace(board),
        (_, ExerciseAction::Move(steps)) => Reply::Played(screens::play_words(request.words(), steps).plain()),
        (reply, _) => reply,
    })
}

pub(super) async fn open_tapped(request: &mut Request<'_>, id: ExerciseId) -> Handled {
    let stored = request.tx.store.exercises().get(id).await?;
    let stored = stored.ok_or_else(|| refused(request, ExerciseRefusal::Gone.into(), None))?;
    open(request, &stored.exercise)
}

fn open(request: &mut Request<'_>, exercise: &Exercise) -> Handled {
    if request.sender_id() != Some(exercise.player) {
        return Err(refused(request, ExerciseRefusal::NotYours.into(), None));
    }
    touch_board::open(request, Some(PageTarget::Exercise(exercise.id)))
}

/// Answers a command that is about a board, if that board is a lesson's or a puzzle's.
pub(super) async fn typed_command(
    request: &mut Request<'_>,
    message: &Message,
    command: Command,
    words: &str,
) -> Handled<Option<Reply>> {
    use Command::{Board, Hint, Move, Open, Position, Roll, Undo};
    if !matches!(command, Position | Board | Open | Move | Undo | Roll | Hint) {
        return Ok(None);
    }
    let Some(target) = target(request, message, command).await? else { return Ok(None) };
    let position = |problem: &Problem| {
        let situation = Situation { position: problem.position, roll: Some(problem.roll) };
        Reply::Own(request.words().code(situation).into())
    };
    Ok(Some(match (target, command) {
        (Target::Exercise(stored), Position) => position(&stored.exercise.attempt.problem),
        (Target::Exercise(stored), Board) => {
            let exercise = exercises::save(&mut request.tx, stored, Mark::REPOST);
            shown(request, &exercise)?
        }
        (Target::Exercise(stored), Open) => open(request, &stored.exercise)?,
        (Target::Exercise(stored), Undo) => act(request, stored, ExerciseAction::Undo, None).await?,
        (Target::Exercise(stored), Move) => {
            let typed =
                TypedMove::parse(words).map_err(|unreadable| screens::unreadable(request.words(), &unreadable))?;
            typed_move(request, stored, &typed).await?
        }
        (_, Hint) => Reply::Note(say!(request.words(), "puzzle-no-hint")),
        (Target::Exercise(_), _) => Reply::Note(say!(request.words(), "puzzle-rolled")),
        (Target::Daily(stored), Position) => match &stored.daily.round {
            Some(round) => position(&round.problem),
            None => Reply::Note(say!(request.words(), "puzzle-gone")),
        },
        (Target::Daily(_), _) => Reply::Note(say!(request.words(), "daily-use-solve")),
    }))
}

/// A move without `/move` counts from the board's own player, as a reply to the bot or in private.
pub(super) async fn bare_move(request: &mut Request<'_>, message: &Message, text: &str) -> Handled<Option<Reply>> {
    let (typed, private) = (TypedMove::parse(text), request.chat().private);
    if typed.is_err() && !looks_like_a_move(text) || !private && !request.is_reply_to_bot(message) {
        return Ok(None);
    }
    let sender = request.sender_id();
    let is_asked = |exercise: &Exercise| sender == Some(exercise.player) && (private || !exercise.attempt.is_judged());
    let stored = match target(request, message, Command::Move).await? {
        Some(Target::Exercise(stored)) if is_asked(&stored.exercise) => stored,
        Some(_) => return Ok(Some(Reply::Silent)),
        None => return Ok(None),
    };
    let typed = typed.map_err(|unreadable| Reply::Own(screens::unreadable(request.words(), &unreadable).into()))?;
    let turn = stored.exercise.attempt.turn();
    if typed.only_repeats(turn.roll(), Some(turn)) {
        return Ok(Some(Reply::Silent));
    }
    typed_move(request, stored, &typed).await.map(Some)
}

/// `attempt` is the turn and the hops, where a move was refused.
pub(super) fn refused(request: &Request<'_>, error: ExerciseError, attempt: Option<(Turn, Steps)>) -> RequestError {
    let text = match error {
        ExerciseError::Store(error) => return error.into(),
        ExerciseError::Refused(refusal) => screens::exercise_refusal(request.words(), refusal, attempt),
    };
    // The board waits for a typed move, so its refusal is not among the notes that a busy chat may drop.
    if matches!(request.input.event, Event::Tap(_)) { text.into() } else { Reply::Own(text.into()).into() }
}

async fn typed_move(request: &mut Request<'_>, stored: StoredExercise, typed: &TypedMove) -> Handled {
    let hops = typed.reading_for(Some(stored.exercise.attempt.turn()));
    let hops = hops.map_err(|unreadable| Reply::Own(screens::unreadable(request.words(), &unreadable).into()))?;
    act(request, stored, ExerciseAction::Move(hops), None).await
}

async fn act(
    request: &mut Request<'_>,
    stored: StoredExercise,
    action: ExerciseAction,
    key: Option<TurnKey>,
) -> Handled {
    let attempt =
        if let ExerciseAction::Move(hops) = action { Some((stored.exercise.attempt.turn(), hops)) } else { None };
    let player = request.sender()?;
    // Typing has pushed the board up the chat, and the verdict must be where the player is looking.
    let is_pushed_up =
        key.is_none() && request.chat().private && !request.chat().address.platform.has_private_replies();
    let mark = if is_pushed_up { Mark::REPOST } else { Mark::EDIT };
    match exercises::act(&mut request.tx, &player, stored, action, key, mark).await {
        Ok(exercise) => shown(request, &exercise),
        Err(error) => Err(refused(request, error, attempt)),
    }
}

/// The board that the message replies to, else the one in view. `None` leaves the command to the games.
async fn target(request: &mut Request<'_>, message: &Message, command: Command) -> Handled<Option<Target>> {
    let store = request.tx.store;
    match routing::quoted_subject(request, message.quoted.as_ref().map(|quoted| quoted.message)).await? {
        Some(Subject::Exercise(id)) => Ok(store.exercises().get(id).await?.map(Target::Exercise)),
        Some(Subject::Daily(id)) => Ok(store.dailies().get(id).await?.map(Target::Daily)),
        Some(_) => Ok(None),
        None if command == Command::Position => position_target(request).await,
        None => Ok(meant_exercise(request, command).await?.map(Target::Exercise)),
    }
}

/// The sender's lowest board, if it is a lesson's or a puzzle's and no game has a better claim to the command.
async fn meant_exercise(request: &mut Request<'_>, command: Command) -> Handled<Option<StoredExercise>> {
    let Some(player) = request.sender_id() else { return Ok(None) };
    let games =
        request.sessions(Scope::PlayerIn(player, request.chat().id), &[Status::Playing, Status::Shelved]).await?;
    let Some(stored) = in_view::lowest_exercise(request, &games).await? else { return Ok(None) };
    let (exercise, awaits_move) = (&stored.exercise, !stored.exercise.attempt.is_judged());
    let (intent, can_take_it) = match command {
        Command::Move => (Intent::Action(Action::Move(Steps::NONE)), awaits_move),
        Command::Undo => (Intent::Action(Action::Undo), exercise.allows(ExerciseAction::Undo, Day::of(request.tx.now))),
        Command::Hint => return Ok(awaits_move.then_some(stored)),
        _ => return Ok((awaits_move && games.is_empty()).then_some(stored)),
    };
    // A game that has moved on since may have been posted under an ephemeral board.
    let may_be_lower = |game: &Stored| exercise.ephemeral && game.touched > stored.touched;
    let is_rival = |game: &Stored| routing::fits(request, game, intent) && (!can_take_it || may_be_lower(game));
    Ok((!games.iter().any(is_rival)).then_some(stored))
}

/// With no game running here: the sender's own board or the group's open puzzle, whichever was touched last.
async fn position_target(request: &mut Request<'_>) -> Handled<Option<Target>> {
    let chat = request.chat().id;
    if !request.tx.sessions(Scope::Chat(chat), &[Status::Playing, Status::Shelved], 1).await?.is_empty() {
        return Ok(None);
    }
    let own = in_view::lowest_exercise(request, &[]).await?;
    let daily = request.tx.store.dailies().of_chat(chat).await?.filter(|stored| stored.daily.round.is_some());
    let daily = daily.filter(|daily| own.as_ref().is_none_or(|own| own.touched <= daily.touched));
    Ok(daily.map(Target::Daily).or(own.map(Target::Exercise)))
}
