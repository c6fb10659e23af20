//! Training by self-play, in rounds: play some games with the weights fixed, then learn from the latest positions.
//!
//! A round depends only on the seed and the state before it, so stopping and the number of threads change nothing.

mod gradient;
mod growth;
mod optimizer;
mod replay;
mod selfplay;

use self::growth::TooSmall;
use self::optimizer::Optimizer;
use self::replay::ReplayBuffer;
use self::selfplay::Sample;
use super::dice::{self, Purpose};
use super::file::{self, FileError, take};
use super::guide::Guide;
use super::network::{Matrix, Network, Shape};
use super::parallel;
use super::weights::Weights;

const FORMAT: &[u8] = b"mahbousa checkpoint 2\n";
/// This format has one shape, and another optimizer's state after the weights.
const FIRST_FORMAT: &[u8] = b"mahbousa checkpoint 1\n";
/// The games in a round.
const ROUND: u64 = 64;
/// The most samples in one step of descent.
const BATCH: usize = 4096;
/// How often a sample is learnt from, on average.
const REUSE: usize = 4;

/// How long a run is and how fast it learns.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) games: u64,
    /// The learning rate at first. It falls to nothing at the last game, so that the noise of the targets averages out.
    pub(crate) rate: f32,
}

/// A training run's whole state.
pub(crate) struct Training {
    seed: u64,
    weights: Weights,
    /// For each network, how many steps it has taken, an optimizer for each layer, and its samples.
    steps: [u64; 2],
    optimizers: [Vec<Optimizer>; 2],
    buffers: [ReplayBuffer; 2],
}

impl Training {
    /// A run that starts from small random weights. `shape` is that of the network for contact.
    pub(crate) fn new(seed: u64, shape: &Shape) -> Training {
        let mut random = dice::stream(Purpose::FirstWeights, seed, 0);
        let shapes = [shape, &Shape::first_format().with_all_inputs()];
        let networks = shapes.map(|shape| growth::random_network(shape, &mut random));
        Training::starting(seed, Weights { networks, guide: None, games: 0 })
    }

    /// A run that starts from trained weights, whose network for contact grows to `shape`.
    pub(crate) fn from_weights(seed: u64, shape: &Shape, weights: &Weights) -> Result<Training, TooSmall> {
        let (mut random, [contact, race]) = (dice::stream(Purpose::FirstWeights, seed, 0), &weights.networks);
        let contact = growth::grown(contact, shape, &mut random)?;
        let race = growth::grown(race, &race.shape().with_all_inputs(), &mut random)?;
        Ok(Training::starting(seed, Weights { networks: [contact, race], guide: weights.guide.clone(), games: 0 }))
    }

    fn starting(seed: u64, mut weights: Weights) -> Training {
        let optimizers = weights.networks.each_ref().map(|network| network.layers.iter().map(Optimizer::new).collect());
        weights.guide.get_or_insert_with(|| Guide::random(&mut dice::stream(Purpose::FirstWeights, seed, 1)));
        Training { seed, weights, steps: [0; 2], optimizers, buffers: Default::default() }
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

    /// The shape of the network for contact.
    pub(crate) fn shape(&self) -> Shape {
        self.weights.networks[0].shape()
    }

    /// Plays and learns from the next round.
    pub(crate) fn advance(&mut self, schedule: Schedule) {
        let games = self.games()..schedule.games.min(self.games() + ROUND);
        let rate = schedule.rate * (1.0 - games.start as f32 / schedule.games as f32);
        let played = parallel::map(games.clone(), |game| selfplay::play(&self.weights, self.seed, game));
        if let Some(guide) = &mut self.weights.guide {
            played.iter().flat_map(|game| &game.judgements).for_each(|judgement| guide.learn(judgement));
        }
        let mut random = dice::stream(Purpose::Shuffle, self.seed, games.start);
        for phase in 0..2 {
            let all = played.iter().flat_map(|game| &game.samples);
            let samples: Vec<Sample> =
                all.filter(|sample| Weights::phase(&sample.position) == phase).copied().collect();
            self.buffers[phase].add(&samples);
            for _ in 0..(REUSE * samples.len()).div_ceil(BATCH) {
                let batch = self.buffers[phase].draw(BATCH, &mut random);
                self.learn(phase, &batch, rate);
            }
        }
        self.weights.games = games.end.max(games.start);
    }

    fn learn(&mut self, phase: usize, batch: &[Sample], rate: f32) {
        let network = &mut self.weights.networks[phase];
        let gradient = gradient::gradient(network, batch);
        self.steps[phase] += 1;
        for (layer, optimizer) in self.optimizers[phase].iter_mut().enumerate() {
            optimizer.step(&mut network.layers[layer], &gradient.layers[layer], self.steps[phase], rate);
        }
    }

    /// A checkpoint, from which the run goes on exactly as if it had not stopped.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        self.weights.networks.iter().for_each(|network| file::write_shape(&network.shape(), &mut body));
        body.extend([self.seed, self.games()].into_iter().flat_map(u64::to_le_bytes));
        body.extend(self.weights.networks.iter().flat_map(Network::rows).flatten().copied().flat_map(f32::to_le_bytes));
        body.extend(self.steps.into_iter().flat_map(u64::to_le_bytes));
        let state = self.optimizers.iter().flatten().flat_map(Optimizer::state);
        body.extend(state.flat_map(Matrix::values).copied().flat_map(f32::to_le_bytes));
        self.buffers.iter().for_each(|buffer| buffer.write(&mut body));
        body.extend(self.weights.guide.iter().flat_map(Guide::rows).flatten().copied().flat_map(f32::to_le_bytes));
        file::with_checksum(FORMAT, &body)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Training, FileError> {
        if bytes.starts_with(FIRST_FORMAT) {
            let shapes = [Shape::first_format(), Shape::first_format()];
            return Training::take_weights(&shapes, &mut file::checked_body(FIRST_FORMAT, bytes)?);
        }
        let mut body = file::checked_body(FORMAT, bytes)?;
        let shapes = [file::take_shape(&mut body)?, file::take_shape(&mut body)?];
        let mut training = Training::take_weights(&shapes, &mut body)?;
        training.steps = [take(&mut body)?, take(&mut body)?].map(u64::from_le_bytes);
        let state = training.optimizers.iter_mut().flatten().flat_map(Optimizer::state_mut);
        for number in state.flat_map(Matrix::values_mut) {
            *number = f32::from_le_bytes(take(&mut body)?);
        }
        training.buffers = [ReplayBuffer::take(&mut body)?, ReplayBuffer::take(&mut body)?];
        for weight in training.weights.guide.iter_mut().flat_map(Guide::rows_mut).flatten() {
            *weight = f32::from_le_bytes(take(&mut body)?);
        }
        body.is_empty().then_some(training).ok_or(FileError::Damaged)
    }

    /// A run with the seed, the games and the weights that come next in a checkpoint.
    fn take_weights(shapes: &[Shape; 2], body: &mut &[u8]) -> Result<Training, FileError> {
        let [seed, games] = [take(body)?, take(body)?].map(u64::from_le_bytes);
        let mut weights = Weights { games, ..Weights::zero(shapes) };
        for weight in weights.networks.iter_mut().flat_map(Network::rows_mut).flatten() {
            *weight = f32::from_le_bytes(take(body)?);
        }
        Ok(Training::starting(seed, weights))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::computer::evaluator::{Evaluator, Neural};
    use crate::computer::inputs::BASIC_INPUTS;

    fn narrow() -> Shape {
        Shape::new(BASIC_INPUTS, &[32, 32]).unwrap()
    }

    /// The mean square of the points by which the weights miss some targets.
    fn error(weights: &Weights, samples: &[Sample]) -> f32 {
        let mut evaluator = Neural::new(weights);
        let miss = |sample: &Sample| evaluator.odds(&sample.position, sample.rules).points() - sample.target.points();
        samples.iter().map(miss).map(|miss| miss * miss).sum::<f32>() / samples.len() as f32
    }

    #[test]
    fn resuming_on_more_threads_equals_not_stopping() {
        let advance = |training: &mut Training, games, threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| training.advance(Schedule { games, rate: 0.001 }));
        };
        let mut unbroken = Training::new(3, &narrow());
        advance(&mut unbroken, 1, 1);
        let mut resumed = Training::from_bytes(&unbroken.to_bytes()).unwrap();
        advance(&mut unbroken, 3, 1);
        advance(&mut resumed, 3, 2);
        assert_eq!(resumed.games(), 3);
        assert!(resumed.to_bytes() == unbroken.to_bytes());
    }

    #[test]
    fn a_random_network_learns_a_games_targets() {
        let mut training = Training::new(3, &narrow());
        let mut samples = selfplay::play(Weights::small(), 1, 0).samples;
        samples.retain(|sample| Weights::phase(&sample.position) == 0);
        let untrained = error(training.weights(), &samples);
        (0..60).for_each(|_| training.learn(0, &samples, 0.01));
        assert!(error(training.weights(), &samples) < untrained / 5.0);
    }

    #[test]
    fn a_grown_network_starts_with_the_odds_of_the_old() {
        let grown = Training::from_weights(1, &Shape::with_layers(&[224, 64, 96]).unwrap(), Weights::small()).unwrap();
        for line in include_str!("../../../tests/data/bench-positions.txt").lines().take(100) {
            let position = line.parse::<crate::rules::Situation>().unwrap().position;
            let odds = |weights| Neural::new(weights).afresh(&position, Default::default());
            assert!((odds(grown.weights()).points() - odds(Weights::small()).points()).abs() < 1e-5, "{position}");
        }
    }

    #[test]
    fn a_checkpoint_of_the_first_format_keeps_its_seed_games_and_weights() {
        let mut body = [7_u64, 1200].map(u64::to_le_bytes).concat();
        let rows = || Weights::small().networks.iter().flat_map(Network::rows);
        body.extend(rows().chain(rows()).flatten().copied().flat_map(f32::to_le_bytes));
        let training = Training::from_bytes(&file::with_checksum(FIRST_FORMAT, &body)).unwrap();
        assert_eq!((training.seed(), training.games()), (7, 1200));
        assert!(training.weights.networks.iter().flat_map(Network::rows).eq(rows()));
    }
}
