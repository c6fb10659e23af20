//! All that follows from a session's events. It joins the same transaction, so it happens exactly once.

use super::notifications::Notifier;
use super::{Transaction, offer_pings, ratings, tournaments};
use crate::rules::Color;
use crate::session::{Event, Scored, Session};
use crate::store::{GameResult, Player, Result, Write};

pub(super) async fn add(
    tx: &mut Transaction<'_>,
    before: &Session,
    after: &Session,
    players: &[Option<Player>; 2],
    events: &[Event],
) -> Result<()> {
    let notifier = Notifier { before, after, players };
    for event in events {
        notifier.notify(tx, event).await?;
        if let Event::GameEnded(scored) = event {
            record_result(tx, after, scored).await?;
        }
        if let (Event::MatchEnded { .. }, Some(tournament)) = (event, after.tournament()) {
            tournaments::match_ended(tx, tournament, after).await?;
        }
        if let (Event::OfferClosed | Event::Accepted, Some(offer)) = (event, before.open_offer()) {
            offer_pings::answered(tx, offer, *event == Event::Accepted).await?;
        }
    }
    if !events.is_empty() {
        notifier.hurry_board_for_clock(tx);
    }
    Ok(())
}

async fn record_result(tx: &mut Transaction<'_>, session: &Session, scored: &Scored) -> Result<()> {
    let players = Color::BOTH.map(|color| session.player(color));
    let chats = session.places().map(|place| place.chat);
    let level = session.level(Color::White).or(session.level(Color::Black));
    tx.write(Write::Result(GameResult { session: session.id, scored: scored.clone(), players, chats, level }));
    match players {
        [Some(white), Some(black)] if scored.unrated.is_none() => {
            ratings::rate(tx, chats[Color::White], [white, black], scored.outcome).await
        }
        _ => Ok(()),
    }
}
