//! How many challenges and games one person or one chat may have. Each limit is well above real use.

use super::{Acted, Limit, Refused, Transaction};
use crate::session::{ChatId, DAY, PlayerId, Status, Time};
use crate::store::Scope;

const OFFERS_A_PERSON: i64 = 10;
const OFFERS_A_CHAT: i64 = 30;
pub const GAMES_A_PERSON: i64 = 50;
/// Counts only games played in the last day, so that abandoned ones block no one.
const GAMES_A_CHAT: i64 = 100;

pub(super) async fn check_room_for_an_offer(tx: &Transaction<'_>, host: PlayerId, chat: ChatId) -> Acted {
    let sessions = tx.store.sessions();
    check(Limit::OffersByPerson, sessions.count_offers_by(host).await?, OFFERS_A_PERSON)?;
    check(Limit::OffersInChat, sessions.count(Scope::Chat(chat), Status::Offered, Time(0)).await?, OFFERS_A_CHAT)?;
    check_room_for_a_game(tx, host, chat).await
}

/// An inline challenge becomes an offer at anyone's tap.
pub(super) async fn check_host_may_offer(tx: &Transaction<'_>, host: PlayerId) -> Acted {
    check(Limit::OffersOfHost, tx.store.sessions().count_offers_by(host).await?, OFFERS_A_PERSON)
}

/// The host may have begun other games since making the offer.
pub(super) async fn check_host_has_room(tx: &Transaction<'_>, host: PlayerId) -> Acted {
    let running = tx.store.sessions().count(Scope::Player(host), Status::Playing, Time(0)).await?;
    check(Limit::GamesOfHost, running, GAMES_A_PERSON)
}

pub(super) async fn check_room_for_a_game(tx: &Transaction<'_>, player: PlayerId, chat: ChatId) -> Acted {
    let running = |scope, since| tx.store.sessions().count(scope, Status::Playing, since);
    check(Limit::GamesOfPerson, running(Scope::Player(player), Time(0)).await?, GAMES_A_PERSON)?;
    check(Limit::GamesInChat, running(Scope::Chat(chat), tx.now - DAY).await?, GAMES_A_CHAT)
}

fn check(limit: Limit, count: i64, most: i64) -> Acted {
    if count < most { Ok(()) } else { Err(Refused::Limit(limit, most).into()) }
}
