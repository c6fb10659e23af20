//! A player's actions on a match, tapped or typed.

use super::reply::{Handled, Reply, RequestError};
use super::request::Request;
use super::{in_view, routing};
use crate::chat::{Intent, Message, Tap, TypedMove, looks_like_a_move, say, screens};
use crate::games::ActError;
use crate::platform::MessageId;
use crate::rules::{Color, Roll};
use crate::session::{Action, Event, Game, Refusal, Session, Status, TurnKey};
use crate::store::{Item, Priority, Scope, Stored, ViewKey};

/// `key` says which board a tapped button was drawn on.
pub(super) async fn act(request: &mut Request<'_>, session: &Stored, action: Action, key: Option<TurnKey>) -> Handled {
    request.seat_here(session)?;
    let (player, words) = (request.sender()?.id, request.words());
    let changed = match (request.games.act_in(&mut request.tx, player, session, action, key).await, action) {
        (Err(ActError::Refused(illegal @ (Refusal::Illegal(_) | Refusal::RollFirst))), Action::Move(hops)) => {
            let turn = session.as_match().and_then(|the_match| the_match.game.turn());
            let text = screens::refusal(words, illegal, turn.map(|turn| (turn, hops)));
            // The game waits for a typed move, so its refusal is not among the notes that a busy chat may drop.
            return Err(if key.is_none() { Reply::Own(text.into()) } else { Reply::Note(text) }.into());
        }
        (acted, _) => acted?,
    };
    in_view::follow_typing(request, session).await?;
    // The toast tells the dice, so that a player need not wait for the picture.
    Ok(match (action, changed.events.first()) {
        (Action::Move(steps), _) => Reply::Played(screens::play_words(words, steps).plain()),
        (Action::Roll, Some(&Event::Rolled(_, roll))) => dice_toast(request, roll),
        _ => Reply::Silent,
    })
}

pub(super) fn dice_toast(request: &Request<'_>, roll: Roll) -> Reply {
    Reply::Played(format!("🎲 {}", request.words().ltr(roll).plain()))
}

pub(super) async fn move_command(request: &mut Request<'_>, quoted: Option<MessageId>, words: &str) -> Handled {
    let typed = TypedMove::parse(words).map_err(|unreadable| screens::unreadable(request.words(), &unreadable))?;
    let session = routing::route(request, quoted, Intent::Action(Action::Move(typed.likeliest()))).await?;
    typed_move(request, &session, &typed).await
}

/// A move without `/move` counts in private, and from the player on turn as a reply to the bot. `None` is for text
/// that is no such thing. The rest is always answered, unless it only repeats the roll.
pub(super) async fn bare_move(request: &mut Request<'_>, message: &Message, text: &str) -> Handled<Option<Reply>> {
    let (typed, private) = (TypedMove::parse(text), request.chat().private);
    if typed.is_err() && !looks_like_a_move(text) {
        return Ok(None);
    }
    let quoted = message.quoted.as_ref().map(|quoted| quoted.message);
    let intent = Intent::Action(Action::Move(typed.as_ref().map(TypedMove::likeliest).unwrap_or_default()));
    let session = match routing::quoted_session(request, quoted).await? {
        Some(session) => session,
        // The board may have been posted anew since the reply was begun, or the reply may be to a refusal.
        None if private || request.is_reply_to_bot(message) && is_on_turn_here(request).await? => {
            routing::route(request, None, intent).await?
        }
        None => return Ok(None),
    };
    let game = running_game(&session);
    let (turn, last_roll) = (game.and_then(Game::turn), game.and_then(Game::last_roll));
    let only_repeats = last_roll.is_some_and(|roll| typed.as_ref().is_ok_and(|typed| typed.only_repeats(roll, turn)));
    if !(private || is_on_turn(request, &session)) || only_repeats {
        return Ok(Some(Reply::Silent));
    }
    request.enter(&session)?;
    let typed = typed.map_err(|unreadable| Reply::Own(screens::unreadable(request.words(), &unreadable).into()))?;
    typed_move(request, &session, &typed).await.map(Some)
}

fn is_on_turn(request: &Request<'_>, session: &Session) -> bool {
    let running = session.as_match().filter(|the_match| the_match.wait().is_some());
    running.is_some_and(|the_match| request.seat_in(session) == Some(the_match.game.mover()))
}

async fn is_on_turn_here(request: &mut Request<'_>) -> Handled<bool> {
    let Some(player) = request.sender_id() else { return Ok(false) };
    let sessions = request.sessions(Scope::PlayerIn(player, request.chat().id), &[Status::Playing]).await?;
    Ok(sessions.iter().any(|session| is_on_turn(request, session)))
}

async fn typed_move(request: &mut Request<'_>, session: &Stored, typed: &TypedMove) -> Handled {
    let hops = typed.reading_for(session.as_match().and_then(|the_match| the_match.game.turn()));
    request.enter(session)?;
    let hops = hops.map_err(|unreadable| Reply::Own(screens::unreadable(request.words(), &unreadable).into()))?;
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
    } else if menu_of.is_none() && action == Action::Autopilot(true) && is_off_turn(session, key, color) {
        // The waiting player may hand their race over too, but the board's button is their opponent's.
        Err(Refusal::NotYourTurn.into())
    } else {
        act(request, session, action, Some(key)).await
    };
    // A menu may stand for a game that is out of sight.
    if menu_of.is_some() && played.is_ok() {
        in_view::bring_down(request, session);
    }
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

/// Whether the game waits for the other player now, or did on the board with this key.
fn is_off_turn(session: &Session, key: TurnKey, color: Color) -> bool {
    running_game(session).is_some_and(|game| game.mover() != color || game.color_at(key.turn as usize) != color)
}

fn running_game(session: &Session) -> Option<&Game> {
    session.as_match().filter(|the_match| the_match.wait().is_some()).map(|the_match| &the_match.game)
}

/// A stray board, left by a lost reply, counts like any other and is then removed. So is a used menu.
async fn remove_if_stray(request: &mut Request<'_>, session: &Stored, message: MessageId) -> Handled<()> {
    let board = ViewKey::main(session, request.chat().id);
    if !request.tx.is_message_of(board, message).await? {
        request.tx.enqueue(board.chat, board.subject, Item::Remove { message, strip: false }, Priority::Live);
    }
    Ok(())
}
