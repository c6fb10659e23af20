//! Seeded dice for training and duels. The computer's own choices never see them.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::odds::Odds;
use crate::rules::Roll;

/// A generator whose output is fixed for all versions and machines.
pub(super) type Random = Xoshiro256PlusPlus;

/// What a stream of numbers is for. Each purpose has its own, so a duel never repeats the dice of training.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    FirstWeights,
    SelfPlay,
    Shuffle,
    DuelDice,
    DuelNoise,
    Rollout,
    Puzzles,
    Reasons,
}

/// Stream number `index` for a purpose and a seed.
pub(super) fn stream(purpose: Purpose, seed: u64, index: u64) -> Random {
    let mix = |state: u64, part: u64| Random::seed_from_u64(state ^ part).next_u64();
    Random::seed_from_u64([purpose as u64, seed, index].into_iter().fold(0, mix))
}

/// The mean of some odds over the 36 throws.
pub(super) fn average(mut odds: impl FnMut(Roll) -> Odds) -> Odds {
    let chance = |roll: Roll| f32::from(roll.throws()) / 36.0;
    Roll::all().fold(Odds::default(), |mean, roll| mean.plus(chance(roll), odds(roll)))
}
