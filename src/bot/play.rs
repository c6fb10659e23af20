//! A player's actions on a match, tapped or typed.

use super::reply::{Handled, Reply, RequestError};
use super::request::Request;
use super::routing;
use crate::chat::{Intent, Tap, TypedMove, say, screens};
use crate::games::ActError;
use crate::platform::MessageId;
use crate::rules::Color;
use crate::session::{Action, Event, Refusal, TurnKey};
use crate::store::{Item, Priority, Stored, ViewKey};

/// `key` says which board a tapped button was drawn on.
pub(super) async fn act(request: &mut Request<'_>, session: &Stored, action: Action, key: Option<TurnKey>) -> Handled {
    request.seat_here(session)?;
    let (player, words) = (request.sender()?.id, request.words());
    let changed = match (request.games.act_in(&mut request.tx, player, session, action, key).await, action) {
        (Err(ActError::Refused(illegal @ Refusal::Illegal(_))), Action::Move(hops)) => {
            let turn = session.as_match().and_then(|the_match| the_match.game.turn());
            let text = screens::refusal(words, illegal, turn.map(|turn| (turn, hops)));
            // The game waits for a typed move, so its refusal is not among the notes that a busy chat may drop.
            return Err(if key.is_none() { Reply::Own(text.into()) } else { Reply::Note(text) }.into());
        }
        (acted, _) => acted?,
    };
    // The toast tells the dice, so that a player need not wait for the picture.
    Ok(match (action, changed.events.first()) {
        (Action::Move(steps), _) => Reply::Played(screens::play_words(words, steps, false).plain()),
        (Action::Roll, Some(Event::Rolled(_, roll))) => Reply::Played(format!("🎲 {}", words.ltr(roll).plain())),
        _ => Reply::Silent,
    })
}

pub(super) async fn move_command(request: &mut Request<'_>, quoted: Option<MessageId>, words: &str) -> Handled {
    let typed = TypedMove::parse(words).map_err(|unreadable| screens::unreadable(request.words(), &unreadable))?;
    let session = routing::route(request, quoted, Intent::Action(Action::Move(typed.likeliest()))).await?;
    typed_move(request, &session, &typed).await
}

/// A move without `/move` counts only from the player on turn, as a reply to their board or in private.
pub(super) async fn bare_move(request: &mut Request<'_>, quoted: Option<MessageId>, typed: &TypedMove) -> Handled {
    let private = request.chat().private;
    let session = match routing::quoted_session(request, quoted).await? {
        Some(session) => session,
        None if private => routing::route(request, None, Intent::Action(Action::Move(typed.likeliest()))).await?,
        None => return Ok(Reply::Silent),
    };
    let game = session.as_match().filter(|the_match| the_match.wait().is_some()).map(|the_match| &the_match.game);
    let on_turn = game.is_some_and(|game| request.seat_in(&session) == Some(game.mover()));
    let last_roll =
        game.and_then(|game| game.turn().map(|turn| turn.roll()).or(game.turns.last().map(|last| last.roll)));
    if !(on_turn || private) || last_roll.is_some_and(|roll| typed.only_repeats(roll)) {
        return Ok(Reply::Silent);
    }
    typed_move(request, &session, typed).await
}

async fn typed_move(request: &mut Request<'_>, session: &Stored, typed: &TypedMove) -> Handled {
    let hops = typed.reading_for(session.as_match().and_then(|the_match| the_match.game.turn()));
    act(request, session, Action::Move(hops), None).await
}

/// `menu_of` is the seat that a menu was made for, and `None` on a board.
pub(super) async fn tapped(
    request: &mut Request<'_>,
    tap: &Tap,
    session: &Stored,
    key: TurnKey,
    action: Action,
    menu_of: Option<Color>,
) -> Handled {
    let color = request.seat_here(session)?;
    if menu_of.is_some_and(|owner| owner != color) {
        return Err(say!(request.words(), "not-your-button").into());
    }
    let the_match = session.as_match();
    let has_moved_on = the_match.is_some_and(|the_match| the_match.game.key() != key);
    // A menu carries a move as it was typed, which cannot be told from the steps since played.
    let played = if menu_of.is_some() && matches!(action, Action::Move(_)) && has_moved_on {
        Err(Refusal::Stale.into())
    } else {
        act(request, session, action, Some(key)).await
    };
    if menu_of.is_some() && request.chat().address.platform.has_private_replies() {
        return played.map(|_| Reply::Replace(say!(request.words(), "done").into()));
    }
    let is_spent = has_moved_on || the_match.is_none_or(|the_match| the_match.wait().is_none());
    let reply = match played {
        Err(RequestError::Game(ActError::Refused(refusal))) if is_spent => {
            Reply::Note(screens::refusal(request.words(), refusal, None))
        }
        Err(RequestError::Refused(reply)) if is_spent => *reply,
        played => played?,
    };
    remove_if_stray(request, session, tap.message).await?;
    Ok(reply)
}

/// A stray board, left by a lost reply, counts like any other and is then removed. So is a used menu.
async fn remove_if_stray(request: &mut Request<'_>, session: &Stored, message: MessageId) -> Handled<()> {
    let board = ViewKey::main(session, request.chat().id);
    if !request.tx.is_message_of(board, message).await? {
        request.tx.enqueue(board.chat, board.subject, Item::Remove { message, strip: false }, Priority::Live);
    }
    Ok(())
}
