//! Training by self-play, in rounds: play some games with the weights fixed, then learn from their shuffled positions.
//!
//! A round depends only on the seed and the state before it, so stopping and the number of threads change nothing.

mod descent;
mod selfplay;

use std::num::NonZeroUsize;

use rand::RngExt;
use rand::seq::SliceRandom;

use self::descent::Descent;
use super::dice::{self, Purpose};
use super::network::Network;
use super::weights::{FileError, seal, take, unseal};
use super::{Weights, parallel};

const MAGIC: &[u8] = b"mahbousa checkpoint 1\n";
/// The games in a round.
const ROUND: u64 = 100;
/// The most lessons in one step of descent.
const BATCH: usize = 256;
/// The learning rate at its highest.
const RATE: f32 = 8e-4;

/// A training run's whole state.
pub(crate) struct Training {
    seed: u64,
    weights: Weights,
    /// Each weight's mean squared gradient.
    squares: [Network; 2],
    descent: Descent,
}

impl Training {
    /// A run that starts from small random weights.
    pub(crate) fn new(seed: u64) -> Training {
        let mut training = Training::blank(seed);
        let mut random = dice::stream(Purpose::FirstWeights, seed, 0);
        for weight in training.weights.networks.iter_mut().flat_map(Network::rows_mut).flatten() {
            *weight = random.random_range(-0.1..0.1);
        }
        // From zero, the first steps would be many times too long.
        training.squares.iter_mut().flat_map(Network::rows_mut).for_each(|row| row.fill(0.1));
        training
    }

    fn blank(seed: u64) -> Training {
        Training { seed, weights: Weights::zero(), squares: Weights::zero().networks, descent: Descent::new() }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn games(&self) -> u64 {
        self.weights.games
    }

    pub(crate) fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Plays and learns from the next round of a run of `total` games.
    pub(crate) fn advance(&mut self, total: u64, threads: NonZeroUsize) {
        let games = self.games()..total.min(self.games() + ROUND);
        // The rate holds for a quarter of the run, then falls to nothing so that the noise of the dice averages out.
        let left = (1.0 - games.start as f32 / total as f32) / 0.75;
        let rate = RATE * left.min(1.0);

        let played = parallel::map(games.clone(), threads, |game| selfplay::play(&self.weights, self.seed, game));
        let mut random = dice::stream(Purpose::Shuffle, self.seed, games.start);
        for (phase, (network, squares)) in self.weights.networks.iter_mut().zip(&mut self.squares).enumerate() {
            let mut lessons: Vec<_> =
                played.iter().flatten().filter(|lesson| Weights::phase(&lesson.position) == phase).copied().collect();
            lessons.shuffle(&mut random);
            let batches = lessons.len().div_ceil(BATCH);
            for batch in 0..batches {
                let batch = &lessons[lessons.len() * batch / batches..lessons.len() * (batch + 1) / batches];
                self.descent.step(network, squares, batch, rate);
            }
        }
        self.weights.games = games.end.max(games.start);
    }

    /// A checkpoint, from which the run goes on exactly as if it had not stopped.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut body = [self.seed.to_le_bytes(), self.games().to_le_bytes()].concat();
        let numbers = self.weights.networks.iter().chain(&self.squares).flat_map(Network::rows).flatten();
        body.extend(numbers.flat_map(|number| number.to_le_bytes()));
        seal(MAGIC, &body)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Training, FileError> {
        let mut body = unseal(MAGIC, bytes)?;
        let mut training = Training::blank(u64::from_le_bytes(take(&mut body)?));
        training.weights.games = u64::from_le_bytes(take(&mut body)?);
        let networks = training.weights.networks.iter_mut().chain(&mut training.squares);
        for number in networks.flat_map(Network::rows_mut).flatten() {
            *number = f32::from_le_bytes(take(&mut body)?);
        }
        body.is_empty().then_some(training).ok_or(FileError::Damaged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::computer::{Duel, Player};
    use crate::rules::RuleSet;

    const ONE: NonZeroUsize = NonZeroUsize::MIN;

    #[test]
    fn resuming_on_more_threads_equals_not_stopping() {
        let total = ROUND + 20;
        let mut unbroken = Training::new(3);
        unbroken.advance(total, ONE);
        let mut resumed = Training::from_bytes(&unbroken.to_bytes()).unwrap();
        unbroken.advance(total, ONE);
        resumed.advance(total, ONE.saturating_add(2));
        assert_eq!(resumed.games(), total);
        assert!(resumed.to_bytes() == unbroken.to_bytes());
    }

    #[test]
    fn a_few_rounds_beat_the_untrained_network() {
        let (untrained, mut training) = (Training::new(3), Training::new(3));
        while training.games() < 300 {
            training.advance(2000, ONE);
        }
        let players = [&training, &untrained].map(|run| Player::Search { weights: run.weights(), plies: 1 });
        let score = Duel { players, pairs: 30, seed: 1, rules: RuleSet::Mahbousa }.play(ONE, || ());
        assert!(score.points.mean > score.points.margin, "{score:?}");
    }
}
