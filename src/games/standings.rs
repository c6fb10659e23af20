//! A club's table over a stretch of time, and the ending of a season.

use std::collections::HashMap;

use super::ratings;
use crate::rules::Color;
use crate::session::{PlayerId, Time};
use crate::store::{
    Chat, Item, PastSeason, PodiumPlace, Priority, Rank, Rating, Result, Season, Store, Subject, Transaction, Write,
};

const PODIUM: usize = 3;

/// Everyone with a rated game since then, or ever, the best first. Only the ratings of all time are stored. For a
/// shorter stretch its games are rated afresh, so that a channel that joins its server late still counts in full.
pub async fn table(store: &Store, chat: &Chat, since: Option<Time>) -> Result<Vec<Rank>> {
    let mut table = store.ratings().members(chat.club()).await?;
    if let Some(since) = since {
        let mut fresh: HashMap<PlayerId, Rating> = HashMap::new();
        for game in store.history().rated_games(chat.club(), since).await? {
            let winner = (game.margin != 0).then_some(if game.margin > 0 { Color::White } else { Color::Black });
            let after = ratings::after_game(game.players.map(|player| fresh.get(&player).copied()), winner);
            fresh.extend(game.players.into_iter().zip(after));
        }
        table =
            table.into_iter().filter_map(|rank| Some(Rank { rating: *fresh.get(&rank.player.id)?, ..rank })).collect();
    }
    table.sort_by(|one, other| at_least(other.rating).total_cmp(&at_least(one.rating)));
    Ok(table.into_iter().map(|rank| Rank { player: rank.player.as_known_in(chat.server), ..rank }).collect())
}

/// The rating that a player very probably has at least. Ordering by it keeps one lucky game from topping a table.
fn at_least(rating: Rating) -> f64 {
    rating.rating - 2.0 * rating.deviation
}

/// Keeps the top of the season's table as its podium, and has that posted in this chat and topic.
pub fn end_season(tx: &mut Transaction<'_>, chat: &Chat, topic: Option<i64>, season: Season, table: Vec<Rank>) {
    let place = |(Rank { player, rating }, place)| {
        let Rating { rating, games, wins, .. } = rating;
        PodiumPlace { place, player, rating: rating.round() as i64, games, wins }
    };
    let podium = table.into_iter().take(PODIUM).zip(1..).map(place).collect();
    tx.write(Write::EndSeason(PastSeason { club: chat.club(), number: season.number, ended: tx.now, podium }));
    tx.enqueue(chat.id, Subject::Club(chat.club()), Item::Podium { season: season.number, topic }, Priority::Result);
}
