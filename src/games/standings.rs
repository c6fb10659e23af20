//! A club's table over a stretch of time, and the ending of a season.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Transaction, ratings};
use crate::rules::Color;
use crate::session::{PlayerId, Time};
use crate::store::{
    Chat, Item, PastSeason, Player, PodiumPlace, Priority, Rank, Rating, Result, Season, Store, Subject, Wait, Write,
};

const PODIUM: usize = 3;

/// Everyone with a rated game since then, or ever, the best first. Only the ratings of all time are stored. For a
/// shorter stretch its games are rated afresh, so that a channel that joins its server late still counts in full.
pub async fn table(store: &Store, chat: &Chat, since: Option<Time>, now: Time) -> Result<Vec<Rank>> {
    let (mut members, waits) = (store.ratings().members(chat.club()).await?, store.waits().all(now).await?);
    members.retain(|(player, _)| !waits.contains(player.address, Wait::Tables));
    if let Some(since) = since {
        let fresh = rated_afresh(store, chat, since).await?;
        members = members
            .into_iter()
            .filter_map(|(player, _)| fresh.get(&player.id).map(|&rating| (player, rating)))
            .collect();
    }
    let as_shown = |(player, rating): (Player, Rating)| (player.as_known_in(chat.server), ratings::rusted(rating, now));
    Ok(ranked(members.into_iter().map(as_shown).collect()))
}

async fn rated_afresh(store: &Store, chat: &Chat, since: Time) -> Result<HashMap<PlayerId, Rating>> {
    let mut fresh = HashMap::new();
    for game in store.history().rated_games(chat.club(), since).await? {
        let winner = (game.margin != 0).then_some(if game.margin > 0 { Color::White } else { Color::Black });
        let after = ratings::after_game(game.players.map(|player| fresh.get(&player).copied()), winner, game.finished);
        fresh.extend(game.players.into_iter().zip(after));
    }
    Ok(fresh)
}

/// Those who are level share a place, and are listed by name.
fn ranked(mut members: Vec<(Player, Rating)>) -> Vec<Rank> {
    members.sort_by_cached_key(|(player, rating)| (Reverse(at_least(*rating)), player.name.clone()));
    let mut table: Vec<Rank> = Vec::new();
    for (player, rating) in members {
        let level_with = table.last().filter(|above| at_least(above.rating) == at_least(rating));
        table.push(Rank { place: level_with.map_or(table.len() + 1, |above| above.place), player, rating });
    }
    table
}

/// The rating that a player very probably has at least. Ordering by it keeps one lucky game from topping a table.
/// It is in hundredths, so that no error of rounding breaks a tie.
fn at_least(rating: Rating) -> i64 {
    (100.0 * (rating.rating - 2.0 * rating.deviation)).round() as i64
}

/// Keeps the top of the season's table as its podium, and has that posted in this chat and topic.
pub fn end_season(tx: &mut Transaction<'_>, chat: &Chat, topic: Option<i64>, season: Season, table: Vec<Rank>) {
    let place = |Rank { place, player, rating }| {
        let (provisional, Rating { rating, games, wins, .. }) = (rating.is_provisional(), rating);
        PodiumPlace { place: place as i64, player, rating: rating.round() as i64, provisional, games, wins }
    };
    let podium = table.into_iter().take_while(|rank| rank.place <= PODIUM).map(place).collect();
    tx.write(Write::EndSeason(PastSeason { club: chat.club(), number: season.number, ended: tx.now, podium }));
    tx.enqueue(chat.id, Subject::Club(chat.club()), Item::Podium { season: season.number, topic }, Priority::Result);
}
