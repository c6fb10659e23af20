//! Every legal way through a turn, so that the page needs no rules and no answer between one step and the next.

use std::collections::HashMap;

use crate::rules::{RuleSet, Step, Steps, Turn};

/// For each stage of the turn, the steps that may come next: from, to (0 is off), and the stage that it leads to.
/// `None` is a stage at which the game is won, with nothing left to play or confirm.
pub type Moves = Vec<Option<Vec<(u8, u8, usize)>>>;

pub fn numbers(step: Step) -> (u8, u8) {
    (step.from.number(), step.to.map_or(0, |to| to.number()))
}

pub fn listed(steps: Steps) -> Vec<(u8, u8)> {
    steps.iter().copied().map(numbers).collect()
}

/// From the start of the turn, which is stage 0. Orders of steps that meet share a stage, and so do complete plays.
pub fn until_won(turn: Turn, rules: RuleSet) -> Moves {
    let (mut stages, mut known, mut moves) = (vec![Turn::new(turn.start(), turn.roll())], HashMap::new(), Vec::new());
    while let Some(&stage) = stages.get(moves.len()) {
        if has_won(stage, rules) {
            moves.push(None);
            continue;
        }
        let mut steps = Vec::new();
        for step in stage.next_steps() {
            let mut next = stage;
            let Ok(()) = next.play(step) else { continue };
            let rest = (!next.is_complete()).then(|| (next.position(), next.steps().len(), next.dice_left().next()));
            let index = *known.entry((rest, has_won(next, rules))).or_insert_with(|| {
                stages.push(next);
                stages.len() - 1
            });
            let (from, to) = numbers(step);
            steps.push((from, to, index));
        }
        moves.push(Some(steps));
    }
    moves
}

/// The bot plays the rest of a roll whose step has pinned the mother.
fn has_won(turn: Turn, rules: RuleSet) -> bool {
    let turn = turn.winning_finish(rules).unwrap_or(turn);
    turn.is_complete() && turn.position().ending(rules).is_some_and(|ending| ending.points() > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_follows_the_rules(moves: &Moves, stage: usize, turn: Turn) {
        let Some(steps) = &moves[stage] else { return assert!(has_won(turn, RuleSet::Plakoto), "{turn:?}") };
        let listed: Vec<_> = steps.iter().map(|&(from, to, _)| (from, to)).collect();
        assert_eq!(listed, turn.next_steps().into_iter().map(numbers).collect::<Vec<_>>(), "{turn:?}");
        for (step, &(.., next_stage)) in turn.next_steps().into_iter().zip(steps) {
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
            assert_follows_the_rules(&until_won(turn, RuleSet::Plakoto), 0, turn);
        }
    }

    fn is_won_after(position: &str, rules: RuleSet, steps: &[(u8, u8)]) -> bool {
        let moves = until_won(Turn::new(position.parse().unwrap(), "6-3".parse().unwrap()), rules);
        let follow = |stage: usize, step: &(u8, u8)| {
            moves[stage].iter().flatten().find(|next| (next.0, next.1) == *step).expect("a legal step").2
        };
        moves[steps.iter().fold(0, follow)].is_none()
    }

    #[test]
    fn nothing_is_offered_after_a_winning_step() {
        let mother_in_reach = "24:14 7:1 / 24:1 10:14";
        assert!(is_won_after(mother_in_reach, RuleSet::Mahbousa, &[(7, 1)]));
        assert!(!is_won_after(mother_in_reach, RuleSet::Mahbousa, &[(24, 18), (24, 21)]));
        assert!(!is_won_after(mother_in_reach, RuleSet::Plakoto, &[(7, 1)]));
        assert!(is_won_after("6:1 3:1 / 6:15", RuleSet::Mahbousa, &[(6, 0), (3, 0)]));
        assert!(!is_won_after("6:1 3:1 / 6:15", RuleSet::Mahbousa, &[(6, 3), (3, 0)]));
    }
}
