//! Calling a player to a game that waits for them: in their own chat with the bot where that can be done, and without
//! ringing once for each game.

use super::{Acted, GAMES_A_PERSON, Transaction, move_to_group, private_place, zones};
use crate::rules::Color;
use crate::session::{ChatId, Context, Event, Place, Seat, Session, Status};
use crate::store::{Mark, Player, Priority, Result, Scope, ViewKey, Wait, Write};

/// Gives a private board to whoever the events call and is to be called there. Only the first message shows whether
/// the bot may write to them. If it may not, the board comes back to the group with all that it was to say.
pub(super) async fn open_private_boards(
    tx: &mut Transaction<'_>,
    session: &mut Session,
    players: &[Option<Player>; 2],
    events: &[Event],
) -> Result<()> {
    let Some(the_match) = session.stage.as_match_mut() else { return Ok(()) };
    // A live game that has yet to start would take the board for its player's word that they are ready.
    if the_match.wait().is_none() || !the_match.has_started() {
        return Ok(());
    }
    let (mover, turn) = (the_match.game.mover(), the_match.turn_serial());
    for color in events.iter().filter_map(|event| called_by(event, mover, players)) {
        let seat = &mut the_match.seats[color];
        let Some(player) = players[color].as_ref().filter(|player| player.is_called_in_private_from(seat.place)) else {
            continue;
        };
        if seat.private_board.is_none() && !seat.has_page_open(tx.now) {
            let place = private_place(tx, player, seat.place.lang).await?;
            seat.private_board = place.filter(|place| place.chat != seat.place.chat);
            seat.also_in_group = seat.private_board.is_some();
            if seat.place.inline && seat.private_board.is_none() && color == mover {
                the_match.inline.told_in[color].get_or_insert(turn);
            }
        }
    }
    Ok(())
}

/// An inline message calls no one, so a clock there needs a private board or a page for each player.
pub(super) fn drop_clock_if_out_of_reach(session: &mut Session, cx: &mut Context) -> Acted {
    let Some(the_match) = session.as_match().filter(|the_match| the_match.is_inline()) else { return Ok(()) };
    let is_out_of_reach = |color| the_match.waits_to_start_for(color) && !session.has_private_board(color);
    if Color::BOTH.into_iter().any(is_out_of_reach) {
        session.drop_clock(cx)?;
    }
    Ok(())
}

/// Where a rematch on an inline message calls this seat's player, unless they are about to see it there.
pub(super) async fn place_for_inline_offer(
    tx: &mut Transaction<'_>,
    seat: &Seat,
    asked_in: Option<Place>,
) -> Result<Option<Place>> {
    let will_see_it = asked_in.is_some_and(|place| place.inline) && seat.is_watching(tx.now);
    if !seat.place.inline || will_see_it {
        return Ok(None);
    }
    match tx.players([seat.who.player(), None]).await? {
        [Some(guest), _] if guest.is_called_in_private_from(seat.place) => {
            private_place(tx, &guest, seat.place.lang).await
        }
        _ => Ok(None),
    }
}

fn called_by(event: &Event, mover: Color, players: &[Option<Player>; 2]) -> Option<Color> {
    match *event {
        Event::PlayerAway { color } | Event::PlayerIdle { color } | Event::ClockLow { color, .. } => Some(color),
        Event::TurnNeglected { color, .. } => wants_reminders(players, color).then_some(color),
        Event::ClockRanOut { color, .. } | Event::PointOffered(color) => Some(!color),
        Event::TurnRestarted { by } => (by != mover).then_some(mover),
        _ => None,
    }
}

/// Someone who plays the computer keeps no one waiting.
pub(super) fn wants_reminders(players: &[Option<Player>; 2], color: Color) -> bool {
    players[!color].is_some() && players[color].as_ref().is_some_and(|player| !player.preferences.no_reminders)
}

/// Only someone who expects to hear from the bot in private is asked. It goes first, so that it buries no board.
pub(super) async fn ask_for_zone(tx: &mut Transaction<'_>, session: &Session, color: Color) -> Result<()> {
    let place = session.places()[color];
    match tx.players([session.player(color), None]).await? {
        [Some(player), _] if player.is_called_in_private_from(place) => {
            zones::ask_once(tx, player.id, place.chat, Priority::Live).await
        }
        _ => Ok(()),
    }
}

/// A player who has acted on a call has heard it, so the next may ring again.
pub(super) async fn note_answer(tx: &mut Transaction<'_>, before: &Session, color: Color) -> Result<()> {
    if before.as_match().is_some_and(|the_match| the_match.is_called(color))
        && let [Some(player), _] = tx.players([before.player(color), None]).await?
    {
        tx.write(Write::Wait { user: player.address, wait: Wait::Ring, until: tx.now });
    }
    Ok(())
}

/// Brings the board of the game that has waited longest for this player to the bottom of their private chat.
pub async fn lead_to_waiting_game(tx: &mut Transaction<'_>, player: &Player, private: ChatId) -> Result<()> {
    let games = tx.sessions(Scope::PlayerIn(player.id, private), &[Status::Playing], GAMES_A_PERSON).await?;
    let waits = |session: &Session| {
        let against_a_person = session.as_match().filter(|the_match| !the_match.is_solo());
        let on_turn = against_a_person.map(|the_match| the_match.on_turn());
        on_turn.is_some_and(|seat| seat.who.player() == Some(player.id) && !seat.autopilot)
    };
    let Some(next) = games.iter().rfind(|session| waits(session)) else { return Ok(()) };
    let (board, views) = (ViewKey::main(next, private), tx.store.views());
    if views.message(board).await? != Some(tx.store.views().newest_message(private).await?) {
        tx.mark(board, Mark::REPOST);
    }
    Ok(())
}

/// After a player has said where they are to be called: the games that are under way follow.
pub async fn redirect_calls(tx: &mut Transaction<'_>, player: &Player) -> Acted {
    for stored in tx.sessions(Scope::Player(player.id), &[Status::Playing], GAMES_A_PERSON).await? {
        let Some(color) = stored.color_of(player.id) else { continue };
        if !player.is_called_in_private_from(stored.places()[color]) {
            move_to_group(tx, player.id, &stored).await?;
        } else if !stored.has_private_board(color) {
            tx.change(&stored, |session, cx| session.call_again(color, cx)).await?;
        }
    }
    Ok(())
}
