//! The bracket. It follows from the number of entrants and the verdicts, so it is not stored.

use super::pairing::{Pairing, Seed};

/// The two places of one match. In the first round an empty one is a bye; later it waits for a winner.
pub type Slot = [Option<Seed>; 2];

/// A round's slots from top to bottom, as far as the verdicts fill them.
pub(super) fn slots(entrants: usize, pairings: &[Pairing], round: usize) -> Vec<Slot> {
    let mut places = first_places(entrants);
    for earlier in 0..round {
        places = places.as_chunks().0.iter().map(|&slot| winner(slot, pairings, earlier)).collect();
    }
    places.as_chunks().0.to_vec()
}

/// The pairing that decides a slot, which after a draw is the replay.
pub(super) fn pairing(slot: Slot, pairings: &[Pairing], round: usize) -> Option<&Pairing> {
    let seed = slot[0].and(slot[1])?;
    pairings.iter().rfind(|pairing| pairing.round == round && pairing.seeds.contains(&seed))
}

fn winner(slot: Slot, pairings: &[Pairing], round: usize) -> Option<Seed> {
    match slot {
        [Some(alone), None] | [None, Some(alone)] if round == 0 => Some(alone),
        _ => pairing(slot, pairings, round)?.verdict()?.winner,
    }
}

/// The usual order, in which the best seeds get the byes and meet as late as they can.
fn first_places(entrants: usize) -> Vec<Option<Seed>> {
    let mut seeds = vec![0];
    while seeds.len() < entrants {
        let last = 2 * seeds.len() - 1;
        seeds = seeds.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    seeds.into_iter().map(|seed| (seed < entrants).then_some(seed)).collect()
}
