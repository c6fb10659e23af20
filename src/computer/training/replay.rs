//! The latest samples. Each costs a search to make, so it is learnt from several times.

use std::collections::VecDeque;

use rand::RngExt;

use super::selfplay::Sample;
use crate::computer::dice::Random;
use crate::computer::file::{FileError, take};
use crate::computer::odds::Odds;
use crate::rules::RuleSet;

const CAPACITY: usize = 1_000_000;

#[derive(Default)]
pub(super) struct ReplayBuffer(VecDeque<Sample>);

impl ReplayBuffer {
    /// Adds samples in place of the oldest.
    pub(super) fn add(&mut self, samples: &[Sample]) {
        self.0.extend(samples);
        self.0.drain(..self.0.len().saturating_sub(CAPACITY));
    }

    /// So many samples at random, or as many as there are.
    pub(super) fn draw(&self, count: usize, random: &mut Random) -> Vec<Sample> {
        (0..count.min(self.0.len())).map(|_| self.0[random.random_range(0..self.0.len())]).collect()
    }

    pub(super) fn write(&self, body: &mut Vec<u8>) {
        body.extend((self.0.len() as u32).to_le_bytes());
        for Sample { position, rules, target } in &self.0 {
            let text = position.to_string();
            body.extend([u8::from(*rules == RuleSet::Plakoto), text.len() as u8]);
            body.extend(text.bytes().chain(target.0.into_iter().flat_map(f32::to_le_bytes)));
        }
    }

    /// Removes what [`ReplayBuffer::write`] wrote from a body.
    pub(super) fn take(body: &mut &[u8]) -> Result<ReplayBuffer, FileError> {
        let count = u32::from_le_bytes(take(body)?);
        (0..count).map(|_| take_sample(body)).collect::<Result<_, _>>().map(ReplayBuffer)
    }
}

fn take_sample(body: &mut &[u8]) -> Result<Sample, FileError> {
    let [plakoto, length] = take(body)?;
    let text = body.split_off(..usize::from(length)).and_then(|bytes| str::from_utf8(bytes).ok());
    let position = text.and_then(|text| text.parse().ok()).ok_or(FileError::Damaged)?;
    let mut target = Odds::default();
    for chance in &mut target.0 {
        *chance = f32::from_le_bytes(take(body)?);
    }
    Ok(Sample { position, rules: if plakoto == 1 { RuleSet::Plakoto } else { RuleSet::Mahbousa }, target })
}
