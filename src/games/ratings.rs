//! Glicko-2, with each game a rating period of its own.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::rules::{Color, Outcome};
use crate::session::{ChatId, PlayerId};
use crate::store::{Rating, Result, Transaction};

/// Counts a game between White and Black in the table of a chat's club.
pub(super) async fn rate(
    tx: &mut Transaction<'_>,
    chat: ChatId,
    players: [PlayerId; 2],
    outcome: Outcome,
) -> Result<()> {
    let club = tx.club_of(chat).await?;
    let before = [tx.rating(club, players[Color::White]).await?, tx.rating(club, players[Color::Black]).await?];
    for (player, rating) in players.into_iter().zip(after_game(before, outcome.winner())) {
        tx.save_rating(club, player, rating);
    }
    Ok(())
}

/// White's and Black's. `None` is someone's first game.
pub(super) fn after_game(before: [Option<Rating>; 2], winner: Option<Color>) -> [Rating; 2] {
    let [white, black] = before.map(|known| match known {
        Some(Rating { rating, deviation, volatility, .. }) => Glicko2Rating { rating, deviation, volatility },
        None => Glicko2Rating::new(),
    });
    let for_white = winner.map_or(Outcomes::DRAW, |winner| [Outcomes::WIN, Outcomes::LOSS][winner]);
    let after: [Glicko2Rating; 2] = glicko2(&white, &black, &for_white, &Glicko2Config::new()).into();
    Color::BOTH.map(|color| {
        let Glicko2Rating { rating, deviation, volatility } = after[color];
        let (games, wins) = before[color].map_or((0, 0), |known| (known.games, known.wins));
        Rating { rating, deviation, volatility, games: games + 1, wins: wins + i64::from(winner == Some(color)) }
    })
}
