//! Every legal way through a turn, so that the page needs no rules and no answer between one step and the next.

use std::collections::HashMap;

use crate::rules::{Step, Steps, Turn};

/// For each stage of the turn, the steps that may come next: from, to (0 is off), and the stage that it leads to.
pub type Moves = Vec<Vec<(u8, u8, usize)>>;

pub fn numbers(step: Step) -> (u8, u8) {
    (step.from.number(), step.to.map_or(0, |to| to.number()))
}

pub fn listed(steps: Steps) -> Vec<(u8, u8)> {
    steps.iter().copied().map(numbers).collect()
}

/// From the start of the turn, which is stage 0. Orders of steps that meet share a stage, and so do all complete plays.
pub fn of(turn: Turn) -> Moves {
    let (mut stages, mut known, mut moves) = (vec![Turn::new(turn.start(), turn.roll())], HashMap::new(), Vec::new());
    while let Some(&stage) = stages.get(moves.len()) {
        let mut steps = Vec::new();
        for step in stage.next_steps() {
            let mut next = stage;
            let Ok(()) = next.play(step) else { continue };
            let identity =
                (!next.is_complete()).then(|| (next.position(), next.steps().len(), next.dice_left().next()));
            let index = *known.entry(identity).or_insert_with(|| {
                stages.push(next);
                stages.len() - 1
            });
            let (from, to) = numbers(step);
            steps.push((from, to, index));
        }
        moves.push(steps);
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_follows_the_rules(moves: &Moves, stage: usize, turn: Turn) {
        let listed: Vec<_> = moves[stage].iter().map(|&(from, to, _)| (from, to)).collect();
        assert_eq!(listed, turn.next_steps().into_iter().map(numbers).collect::<Vec<_>>(), "{turn:?}");
        for (step, &(.., next_stage)) in turn.next_steps().into_iter().zip(&moves[stage]) {
            let mut next = turn;
            next.play(step).unwrap();
            assert_follows_the_rules(moves, next_stage, next);
        }
    }

    #[test]
    fn every_order_of_steps_is_offered_just_what_the_rules_allow() {
        for line in include_str!("../../../tests/data/legal-counts.tsv").lines().skip(1).step_by(5) {
            let columns: Vec<&str> = line.split('\t').collect();
            let turn = Turn::new(columns[0].parse().unwrap(), columns[1].parse().unwrap());
            assert_follows_the_rules(&of(turn), 0, turn);
        }
    }
}
