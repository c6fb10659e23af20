//! Playing a lesson or a puzzle, by its buttons or by typing.

use super::reply::{Handled, Reply, RequestError};
use super::request::Request;
use super::touch_board;
use crate::chat::{Command, Event, Message, PageTarget, Tap, TypedMove, say, screens};
use crate::coach::{Exercise, ExerciseAction, ExerciseId, ExerciseRefusal, Kind, Problem, Source};
use crate::delivery::exercise_board;
use crate::games::exercises::{self, ExerciseError, Solver};
use crate::rules::{Situation, Steps, Turn};
use crate::session::{Status, Time, TurnKey};
use crate::store::{Mark, Scope, StoredDaily, StoredExercise, Subject};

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
    use Command::{Board, Move, Open, Position, Roll, Undo};
    if !matches!(command, Position | Board | Open | Move | Undo | Roll) {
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
        (Target::Exercise(_), _) => Reply::Note(say!(request.words(), "puzzle-rolled")),
        (Target::Daily(stored), Position) => match &stored.daily.round {
            Some(round) => position(&round.problem),
            None => Reply::Note(say!(request.words(), "puzzle-gone")),
        },
        (Target::Daily(_), _) => Reply::Note(say!(request.words(), "daily-use-solve")),
    }))
}

/// A move without `/move` counts from the board's own player, as a reply to it or in private.
pub(super) async fn bare_move(request: &mut Request<'_>, message: &Message, text: &str) -> Handled<Option<Reply>> {
    let Some(typed) = TypedMove::parse(text).ok().filter(|_| request.chat().private || message.quoted.is_some()) else {
        return Ok(None);
    };
    let found = if request.chat().private {
        target(request, message, Command::Move).await?
    } else {
        quoted(request, message).await?.flatten()
    };
    match found {
        Some(Target::Exercise(stored))
            if request.sender_id() == Some(stored.exercise.player)
                && !typed.only_repeats(stored.exercise.attempt.problem.roll) =>
        {
            typed_move(request, stored, &typed).await.map(Some)
        }
        Some(_) => Ok(Some(Reply::Silent)),
        None => Ok(None),
    }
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

/// The board that the message replies to, else the sender's latest unless a game comes first.
async fn target(request: &mut Request<'_>, message: &Message, command: Command) -> Handled<Option<Target>> {
    if let Some(target) = quoted(request, message).await? {
        return Ok(target);
    }
    let Some((touched, target)) = latest(request, command == Command::Position).await? else { return Ok(None) };
    let (chat, is_step) = (request.chat().id, matches!(command, Command::Move | Command::Undo));
    let scope = request.sender_id().filter(|_| is_step).map_or(Scope::Chat(chat), |id| Scope::PlayerIn(id, chat));
    let game = request.tx.sessions(scope, &[Status::Playing, Status::Shelved], 1).await?.pop();
    let awaits_move = matches!(&target, Target::Exercise(stored) if !stored.exercise.attempt.is_judged());
    let is_meant = match game {
        // A move meant for the puzzle in front of the player must not be played in a game further up the chat.
        Some(game) => is_step && awaits_move && touched > game.touched,
        None => is_step || awaits_move || command == Command::Position,
    };
    Ok(is_meant.then_some(target))
}

/// The sender's own board here or, `with_daily`, the group's open puzzle, whichever was touched last.
async fn latest(request: &Request<'_>, with_daily: bool) -> Handled<Option<(Time, Target)>> {
    let (store, chat, mut candidates) = (request.tx.store, request.chat(), Vec::new());
    if let Some(player) = request.sender_id() {
        let own = store.exercises().latest(player, chat.id).await?;
        candidates.extend(own.map(|stored| (stored.touched, Target::Exercise(stored))));
    }
    if with_daily && !chat.private {
        let open = store.dailies().of_chat(chat.id).await?.filter(|stored| stored.daily.round.is_some());
        candidates.extend(open.map(|stored| (stored.touched, Target::Daily(stored))));
    }
    Ok(candidates.into_iter().max_by_key(|(touched, _)| *touched))
}

/// `None` unless the message replies to a view, and `Some(None)` if that shows something else.
async fn quoted(request: &Request<'_>, message: &Message) -> Handled<Option<Option<Target>>> {
    let (Some(quoted), store) = (&message.quoted, request.tx.store) else { return Ok(None) };
    Ok(match store.views().subject_of(request.chat().id, quoted.message).await? {
        None => None,
        Some(Subject::Exercise(id)) => Some(store.exercises().get(id).await?.map(Target::Exercise)),
        Some(Subject::Daily(id)) => Some(store.dailies().get(id).await?.map(Target::Daily)),
        Some(_) => Some(None),
    })
}
