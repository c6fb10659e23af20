//! Glicko-2, with each game a rating period of its own, and each few days without one another.

use std::time::Duration;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::Transaction;
use crate::rules::{Color, Outcome};
use crate::session::{ChatId, PlayerId, Time};
use crate::store::{Rating, Result};

/// At this rate the firmest rating is provisional again after about a year.
const IDLE_PERIOD: Duration = Duration::from_hours(4 * 24);
/// The factor between Glicko-2's own scale, in which volatility is, and that of ratings.
const SCALE: f64 = 173.7178;

/// Counts a game between White and Black in the table of a chat's club.
pub(super) async fn rate(
    tx: &mut Transaction<'_>,
    chat: ChatId,
    players: [PlayerId; 2],
    outcome: Outcome,
) -> Result<()> {
    let club = tx.club_of(chat).await?;
    let before = [tx.rating(club, players[Color::White]).await?, tx.rating(club, players[Color::Black]).await?];
    for (player, rating) in players.into_iter().zip(after_game(before, outcome.winner(), tx.now)) {
        tx.save_rating(club, player, rating);
    }
    Ok(())
}

/// The rating as it stands now. Its deviation has grown since the last game, at most to a newcomer's.
pub(super) fn rusted(rating: Rating, now: Time) -> Rating {
    let periods = now.since(rating.played).as_secs() / IDLE_PERIOD.as_secs();
    let deviation = rating.deviation.hypot(SCALE * rating.volatility * (periods as f64).sqrt());
    Rating { deviation: deviation.min(Glicko2Rating::new().deviation), ..rating }
}

/// White's and Black's. `None` is someone's first game.
pub(super) fn after_game(before: [Option<Rating>; 2], winner: Option<Color>, now: Time) -> [Rating; 2] {
    let [white, black] = before.map(|known| match known.map(|known| rusted(known, now)) {
        Some(Rating { rating, deviation, volatility, .. }) => Glicko2Rating { rating, deviation, volatility },
        None => Glicko2Rating::new(),
    });
    let for_white = winner.map_or(Outcomes::DRAW, |winner| [Outcomes::WIN, Outcomes::LOSS][winner]);
    let after: [Glicko2Rating; 2] = glicko2(&white, &black, &for_white, &Glicko2Config::new()).into();
    Color::BOTH.map(|color| {
        let Glicko2Rating { rating, deviation, volatility } = after[color];
        let (games, wins) = before[color].map_or((0, 0), |known| (known.games, known.wins));
        let wins = wins + i64::from(winner == Some(color));
        Rating { rating, deviation, volatility, games: games + 1, wins, played: now }
    })
}
