//! Glicko-2, with each game a rating period of its own.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::rules::{Color, Outcome};
use crate::session::{ChatId, PlayerId};
use crate::store::{Rating, Result, Transaction};

/// Counts a game between White and Black in a chat's table.
pub(super) async fn rate(
    tx: &mut Transaction<'_>,
    chat: ChatId,
    players: [PlayerId; 2],
    outcome: Outcome,
) -> Result<()> {
    let before = [tx.rating(chat, players[Color::White]).await?, tx.rating(chat, players[Color::Black]).await?];
    let [white, black] = before.map(|known| match known {
        Some(Rating { rating, deviation, volatility, .. }) => Glicko2Rating { rating, deviation, volatility },
        None => Glicko2Rating::new(),
    });
    let for_white = outcome.winner().map_or(Outcomes::DRAW, |winner| [Outcomes::WIN, Outcomes::LOSS][winner]);
    let after: [Glicko2Rating; 2] = glicko2(&white, &black, &for_white, &Glicko2Config::new()).into();
    for color in Color::BOTH {
        let Glicko2Rating { rating, deviation, volatility } = after[color];
        let (games, wins) = before[color].map_or((0, 0), |known| (known.games, known.wins));
        let wins = wins + i64::from(outcome.winner() == Some(color));
        tx.save_rating(chat, players[color], Rating { rating, deviation, volatility, games: games + 1, wins });
    }
    Ok(())
}
