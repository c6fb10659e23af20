//! Measures one player against another.

use rand::{Rng, RngExt};

use super::dice::{self, Purpose, Random};
use super::estimate::Estimate;
use super::evaluator::Neural;
use super::search::Search;
use super::{Level, Stakes, Weights, heuristic, parallel};
use crate::rules::{Position, Roll, RuleSet};

/// Anything that can take a side in a duel.
#[derive(Clone, Copy)]
pub(crate) enum Player<'a> {
    /// Any of the distinct plays, with equal chances.
    Random,
    Heuristic,
    Level(Level),
    /// The best play by these weights, looking at most this far.
    Search {
        weights: &'a Weights,
        plies: usize,
    },
    Outside(&'a Ask),
}

/// Asks another program, and gives the result of its legal play or says why there is none.
pub(crate) type Ask = dyn Fn(Position, Roll) -> Result<Position, String> + Send + Sync;

impl Player<'_> {
    fn play(self, position: Position, roll: Roll, rules: RuleSet, noise: &mut Random) -> Result<Position, String> {
        let stakes = Stakes::new(rules, None);
        Ok(match self {
            Player::Random => {
                let plays = position.plays(roll);
                plays[noise.random_range(0..plays.len())].position
            }
            Player::Heuristic => heuristic::choose(position, roll, rules),
            Player::Level(level) => level.choose(position, roll, stakes, noise.next_u64()).play.position,
            Player::Search { weights, plies } => {
                Search::new(Neural::new(weights), stakes).rank(position, roll, plies, 0)[0].play.position
            }
            Player::Outside(ask) => ask(position, roll)?,
        })
    }
}

/// Pairs of games. Both games of a pair have the same dice, with the players changing places, which cancels some luck.
pub(crate) struct Duel<'a> {
    pub(crate) players: [Player<'a>; 2],
    pub(crate) pairs: u64,
    pub(crate) seed: u64,
    pub(crate) rules: RuleSet,
}

/// How the first player did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Score {
    /// How many games gave them 2, 1, 0, -1 and -2 points.
    pub(crate) results: [usize; 5],
    /// The share of games won.
    pub(crate) wins: Estimate,
    /// Points a game.
    pub(crate) points: Estimate,
}

/// The games of a pair share their dice, so it is the pairs that are independent samples.
fn over_pairs(pairs: &[[i8; 2]], measure: impl Fn(i8) -> f64) -> Estimate {
    Estimate::of(pairs.iter().map(|&[first, second]| (measure(first) + measure(second)) / 2.0))
}

impl Duel<'_> {
    /// Plays every pair, calling `progress` after each. An interval needs at least two pairs.
    /// An outside player's fault ends the duel.
    pub(crate) fn play(&self, progress: impl Fn() + Sync) -> Result<Score, String> {
        let pairs = parallel::try_map(0..self.pairs, |pair| {
            let points = [self.game(pair, 0)?, self.game(pair, 1)?];
            progress();
            Ok(points)
        })?;
        Ok(Score {
            results: [2, 1, 0, -1, -2].map(|result| pairs.iter().flatten().filter(|&&points| points == result).count()),
            wins: over_pairs(&pairs, |points| f64::from(points > 0)),
            points: over_pairs(&pairs, f64::from),
        })
    }

    /// The first player's points from one game.
    fn game(&self, pair: u64, starter: usize) -> Result<i8, String> {
        let mut dice = dice::stream(Purpose::DuelDice, self.seed, pair);
        let mut noise = dice::stream(Purpose::DuelNoise, self.seed, pair);
        let (mut position, mut mover) = (Position::START, starter);
        loop {
            let after = self.players[mover].play(position, Roll::random(&mut dice), self.rules, &mut noise)?;
            if let Some(ending) = after.ending(self.rules) {
                return Ok(ending.points().cast_signed() * [1, -1][mover]);
            }
            (position, mover) = (after.flipped(), 1 - mover);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn duel(players: [Player<'_>; 2], pairs: u64) -> Score {
        Duel { players, pairs, seed: 1, rules: RuleSet::Mahbousa }.play(|| ()).unwrap()
    }

    #[test]
    fn mirrored_dice_leave_a_player_exactly_level_with_itself() {
        assert_eq!(duel([Player::Level(Level::Easy); 2], 5).points, Estimate { mean: 0.0, margin: 0.0 });
    }

    #[test]
    fn the_interval_is_that_of_the_pairs() {
        // The pairs' means are 2 and 0, so the standard error is 1.
        assert_eq!(over_pairs(&[[2, 2], [1, -1]], f64::from), Estimate { mean: 1.0, margin: 1.96 });
    }

    #[test]
    fn stronger_players_win_short_duels() {
        let one_ply = Player::Search { weights: Weights::expert(), plies: 1 };
        let ladder =
            [one_ply, Player::Level(Level::Medium), Player::Heuristic, Player::Level(Level::Easy), Player::Random];
        for (rung, players) in ladder.array_windows().enumerate() {
            let score = duel(*players, 60);
            assert!(score.points.mean > score.points.margin, "rung {rung}: {score:?}");
        }
    }
}
