//! Games for the tests to draw.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::Scene;
use crate::rules::{Color, Position, Roll, RuleSet};

/// The board after each of this many random turns. When a game ends, another begins.
pub(super) fn turns(count: usize) -> Vec<Scene> {
    let mut random = StdRng::seed_from_u64(1);
    let (mut position, mut mover) = (Position::START, Color::Black);
    let turn = |_| {
        let roll = Roll::random(&mut random);
        let plays = position.plays(roll);
        let play = &plays[random.random_range(0..plays.len())];
        position = play.position.ending(RuleSet::Plakoto).map_or(play.position.flipped(), |_| Position::START);
        mover = !mover;
        Scene { mover, last: Some((mover, play.steps)), ..Scene::new(play.position, Some(roll)) }
    };
    (0..count).map(turn).collect()
}

/// A PNG file's pixels.
pub(super) fn decoded(png: &[u8]) -> image::RgbImage {
    image::load_from_memory(png).unwrap().into_rgb8()
}
