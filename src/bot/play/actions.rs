//! A player's actions on a match, tapped or typed.

use super::{in_view, routing};
use crate::bot::reply::RequestError;
use crate::bot::{Handled, Reply, Request};
use crate::chat::{Intent, Span, Tap, TypedMove, looks_like_a_move, say, screens};
use crate::games::{ActError, Refused, play};
use crate::platform::{MessageId, is_ephemeral};
use crate::rules::{Color, Roll};
use crate::session::{Action, Event, Game, Refusal, Session, SessionId, Status, TurnKey};
use crate::store::{Item, Priority, StoredSession, ViewKey};

/// `key` says which board a tapped button was drawn on.
pub async fn act(request: &mut Request<'_>, session: &StoredSession, action: Action, key: Option<TurnKey>) -> Handled {
    let (color, player, words) = (request.seat_here(session)?, request.sender()?.id, request.words());
    let events = play::act(&mut request.tx, player, session, action, key).await?;
    in_view::follow_typing(request, session).await?;
    in_view::follow_turn(request, session, color, &events).await?;
    // The toast tells the dice, so that a player need not wait for the picture.
    Ok(match (action, events.first()) {
        (Action::Move(steps), _) => Reply::toast(screens::play_words(words, steps)),
        (Action::Roll, Some(&Event::Rolled(_, roll))) => dice_toast(request, roll),
        (Action::PlayOut, _) if events.contains(&Event::PlayOutProposed(color)) => {
            Reply::toast(say!(words, "play-out-proposed"))
        }
        _ => Reply::silent(),
    })
}

pub fn dice_toast(request: &Request<'_>, roll: Roll) -> Reply {
    Reply::toast(Span::Plain(format!("🎲 {}", request.words().ltr(roll).plain())).into())
}

pub async fn move_command(request: &mut Request<'_>, words: &str) -> Handled {
    let typed = TypedMove::parse(words).map_err(|unreadable| screens::unreadable(request.words(), &unreadable))?;
    let session = routing::route(request, Intent::Action(Action::Move(typed.likeliest()))).await?;
    typed_move(request, &session, &typed).await
}

/// A move without `/move` counts in private, and from the player on turn as a reply to the bot. `None` is for text
/// that is no such thing. The rest is always answered, unless it only repeats the roll.
pub async fn bare_move(request: &mut Request<'_>, text: &str) -> Handled<Option<Reply>> {
    let (typed, private) = (TypedMove::parse(text), request.chat().private);
    if typed.is_err() && !looks_like_a_move(text) {
        return Ok(None);
    }

    let intent = Intent::Action(Action::Move(typed.as_ref().map(TypedMove::likeliest).unwrap_or_default()));
    let session = match routing::quoted_session(request).await? {
        Some(session) => session,
        // The board may have been posted anew since the reply was begun, or the reply may be to a refusal.
        None if private || request.is_reply_to_bot() && is_on_turn_here(request).await? => {
            routing::route(request, intent).await?
        }
        None => return Ok(None),
    };
    let game = running_game(&session);
    let (turn, last_roll) = (game.and_then(Game::turn), game.and_then(Game::last_roll));
    let only_repeats = last_roll.is_some_and(|roll| typed.as_ref().is_ok_and(|typed| typed.only_repeats(roll, turn)));
    if !(private || is_on_turn(request, &session)) || only_repeats {
        return Ok(Some(Reply::silent()));
    }
    request.enter(&session)?;
    let typed = typed.map_err(|unreadable| Reply::own(screens::unreadable(request.words(), &unreadable)))?;
    typed_move(request, &session, &typed).await.map(Some)
}

fn is_on_turn(request: &Request<'_>, session: &Session) -> bool {
    let running = session.as_match().filter(|the_match| the_match.wait().is_some());
    running.is_some_and(|the_match| request.seat_in(session) == Some(the_match.game.mover()))
}

async fn is_on_turn_here(request: &mut Request<'_>) -> Handled<bool> {
    let sessions = request.own_sessions(&[Status::Playing]).await?;
    Ok(sessions.iter().any(|session| is_on_turn(request, session)))
}

async fn typed_move(request: &mut Request<'_>, session: &StoredSession, typed: &TypedMove) -> Handled {
    let hops = typed.reading_for(session.as_match().and_then(|the_match| the_match.game.turn()));
    request.enter(session)?;
    let hops = hops.map_err(|unreadable| Reply::own(screens::unreadable(request.words(), &unreadable)))?;
    act(request, session, Action::Move(hops), None).await
}

/// `menu_of` is the seat that a menu was made for, and `None` on a board.
pub async fn tapped(
    request: &mut Request<'_>,
    tap: &Tap,
    session: SessionId,
    key: TurnKey,
    action: Action,
    menu_of: Option<Color>,
) -> Handled {
    let session = &request.session(session).await?;
    let color = request.seat_here(session)?;
    if menu_of.is_some_and(|owner| owner != color) {
        return Err(Refused::NotYours.into());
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
        request.bring_down(session);
    }
    if menu_of.is_some() && request.abilities().can_show_to_one {
        return played.map(|_| Reply::replace(say!(request.words(), "done")));
    }
    let is_spent = has_moved_on || the_match.is_none_or(|the_match| the_match.wait().is_none());
    let reply = match played {
        Err(RequestError::Game(ActError::Refused(refusal))) if is_spent => Reply::note(request.word(&refusal)),
        Err(RequestError::Refused(reply)) if is_spent => *reply,
        played => played?,
    };
    if is_ephemeral(tap.message) {
        return Ok(reply.closing_menu());
    }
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
async fn remove_if_stray(request: &mut Request<'_>, session: &StoredSession, message: MessageId) -> Handled<()> {
    let board = ViewKey::main(session, request.chat().id);
    if !request.tx.is_message_of(board, message).await? {
        request.tx.enqueue(board.chat, board.subject, Item::Remove { message, strip: false }, Priority::Live);
    }
    Ok(())
}
