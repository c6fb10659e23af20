//! Each kind's fact is counted again the slow way, by the rules alone.

use std::collections::BTreeSet;

use strum::VariantArray;

use super::ReasonKind::*;
use super::*;
use crate::computer::bearoff;
use crate::rules::{Die, RuleSet, Situation, Turn};

/// A board read from a position's text, so that the check shares no masks or counting with what it checks.
struct Plain {
    /// The mover's checkers and the other side's, both by the mover's numbers.
    counts: [[u8; 25]; 2],
    pinned: [[bool; 25]; 2],
}

impl Plain {
    fn of(position: Position) -> Plain {
        let mut plain = Plain { counts: [[0; 25]; 2], pinned: [[false; 25]; 2] };
        for (side, text) in position.to_string().split(" / ").enumerate() {
            for (point, count) in text.split(' ').filter_map(|stack| stack.split_once(':')) {
                let point: usize = point.parse().unwrap();
                let point = if side == 0 { point } else { 25 - point };
                plain.counts[side][point] = count.trim_end_matches('p').parse().unwrap();
                plain.pinned[side][point] = count.ends_with('p');
            }
        }
        plain
    }

    fn on_board(&self) -> u8 {
        self.counts[0].iter().sum()
    }

    fn closes(&self, point: usize) -> bool {
        point <= 24 && (self.counts[0][point] >= 2 || self.pinned[1][point])
    }

    fn is_in_play(&self, point: usize) -> bool {
        self.counts[1][..point].iter().any(|&count| count > 0)
    }

    fn has_free(&self, side: usize, point: usize) -> bool {
        self.counts[side][point] > 0 && !self.pinned[side][point]
    }

    /// The mover's lone checkers within six points of a free opposing one.
    fn exposed(&self) -> BTreeSet<usize> {
        let is_lone = |&point: &usize| self.counts[0][point] == 1 && self.counts[1][point] == 0;
        (1..=24)
            .filter(is_lone)
            .filter(|&point| (point.saturating_sub(6)..point).any(|from| self.has_free(1, from)))
            .collect()
    }

    fn wall(&self) -> usize {
        let from = |start| (start..=24).take_while(|&point| self.closes(point) && self.is_in_play(point)).count();
        (1..=24).map(from).max().unwrap()
    }

    fn spare_pips(&self, kept: usize) -> usize {
        let is_closed = |point: usize| self.counts[1][point] >= 2 || self.pinned[0][point];
        let can_move = |&from: &usize| {
            self.has_free(0, from) && (from.saturating_sub(6)..from).filter(|&to| is_closed(to)).count() < 4
        };
        let keepers = |point| if point != kept { 0 } else { 2 - u8::from(self.pinned[1][kept]) };
        (1..=24).filter(can_move).map(|point| (point - 1) * usize::from(self.counts[0][point] - keepers(point))).sum()
    }

    fn sum(&self, of_checker: impl Fn(usize) -> usize) -> usize {
        (1..=24).map(|point| usize::from(self.counts[0][point]) * of_checker(point)).sum()
    }

    fn has_won(&self, rules: RuleSet) -> bool {
        let start_allows = rules == RuleSet::Mahbousa || self.counts[0][24] == 0;
        self.on_board() == 0 || self.pinned[1][1] && !self.pinned[0][24] && start_allows
    }
}

/// Those of the 36 throws whose results, seen by the mover, pass the test.
fn throws(position: Position, test: impl Fn(&mut dyn Iterator<Item = Position>) -> bool) -> Vec<Roll> {
    let throws = Die::ALL.into_iter().flat_map(|one| Die::ALL.map(|two| Roll::new(one, two)));
    throws.filter(|&roll| test(&mut position.plays(roll).into_iter().map(|play| play.position))).collect()
}

fn forcing(position: Position, result: impl Fn(Plain) -> bool) -> Vec<Roll> {
    throws(position, |results| results.map(Plain::of).all(&result))
}

/// The mover's throws that can make a new pin on one of these points.
fn pinning(position: Position, points: &[usize]) -> usize {
    let before = Plain::of(position);
    let pins = |after: Plain| points.iter().any(|&point| after.pinned[1][point] && !before.pinned[1][point]);
    throws(position, |results| results.map(Plain::of).any(pins)).len()
}

/// What a kind that names rolls says that they do.
fn rolls_with_effect(reason: &Reason, after: Position) -> Vec<Roll> {
    let (board, at) = (Plain::of(after), reason.point.map_or(0, |point| usize::from(point.number())));
    let theirs = Plain::of(after.flipped());
    match reason.kind {
        AwkwardRolls => forcing(after, |next| !next.exposed().is_subset(&board.exposed())),
        ForcedOffPin => forcing(after, |next| !next.pinned[1][at]),
        Squeezes => {
            forcing(after.flipped(), |next| (1..=24).any(|point| theirs.pinned[1][point] && !next.pinned[1][point]))
        }
        _ => Die::ALL
            .map(|die| Roll::new(die, die))
            .into_iter()
            .filter(|&roll| Turn::new(after, roll).is_complete())
            .collect(),
    }
}

/// The figure that a kind gives for a play.
fn figure(reason: &Reason, start: Position, after: Position) -> f32 {
    let (board, at) = (Plain::of(after), reason.point.map_or(0, |point| usize::from(point.number())));
    let has_spare = |&point: &usize| {
        Plain::of(start).is_in_play(point) && board.counts[0][point] + u8::from(board.pinned[1][point]) > 2
    };
    let count = match reason.kind {
        Wins | Pins | KeepsPin | GivesUpPin | Closes | Buries => 0,
        Builders => pinning(after, &[at]),
        GuardsMother => pinning(after.flipped(), &[1]),
        FewerShots => pinning(after.flipped(), &Vec::from_iter(1..=24)),

        AwkwardRolls | ForcedOffPin | Squeezes | KillsNumbers => rolls_with_effect(reason, after).len(),
        Wall => board.wall(),
        Blocks => (1..=6).filter(|die| board.closes(at + die)).count(),
        Unstacks => board.counts[0][at].into(),
        Spares => (1..=24).filter(has_spare).count(),
        Timing => board.spare_pips(at),
        SavesGammon => throws(after, |results| results.map(Plain::of).any(|next| next.on_board() < 15)).len(),
        Crossings => board.sum(|point| (point - 1) / 6),
        WastesLess => board.sum(|point| point.saturating_sub(6)),
        BearsOff => (Plain::of(start).on_board() - board.on_board()).into(),
        FillsGap | FewerRolls => return bearoff::mean_rolls(after.mover()).unwrap(),
        Replies | NextRoll => return points_after(reason, after),
    };
    count as f32
}

/// The mean over the named rolls, with every play of every roll judged.
fn points_after(reason: &Reason, after: Position) -> f32 {
    let [mut player, mut opponent] = Scorer::pair(Neural::new(Weights::expert()), Stakes::default());
    let (mut total, mut count) = (0.0, 0.0);
    for reply in Roll::all().filter(|reply| reason.kind == NextRoll || reason.rolls.contains(reply)) {
        let (result, odds) = opponent.best_of_all(&after.flipped(), reply);
        let next_rolls = if reason.kind == NextRoll { &reason.rolls[..] } else { &[reply] };
        for &roll in next_rolls {
            let goes_on = reason.kind == NextRoll && result.ending(RuleSet::Mahbousa).is_none();
            let odds = if goes_on { player.best_of_all(&result.flipped(), roll).1 } else { odds.flipped() };
            let weight = f32::from(reply.throws() * if reason.kind == NextRoll { roll.throws() } else { 1 });
            (total, count) = (total + weight * odds.points(), count + weight);
        }
    }
    total / count
}

/// What a kind says besides its figures.
fn holds(reason: &Reason, positions: [Position; 3]) -> bool {
    let ([start, better, worse], at) =
        (positions.map(Plain::of), reason.point.map_or(0, |point| point.number().into()));
    let pins = [&start, &better, &worse].map(|board| board.pinned[1][at]);
    let deepest_arrival = |board: &Plain| (1..=24).find(|&point| board.counts[0][point] > start.counts[0][point]);
    let only_after = |with: usize, without: usize| {
        let [with, without] = [with, without].map(|play| rolls_with_effect(reason, positions[play]));
        !reason.rolls.is_empty() && reason.rolls.iter().all(|roll| with.contains(roll) && !without.contains(roll))
    };
    let is_blocked =
        |roll: &Roll| [roll.high(), roll.low()].iter().all(|die| better.closes(at + usize::from(die.pips())));
    let (is_more, is_less) = (reason.figures[0] > reason.figures[1], reason.figures[0] < reason.figures[1]);
    match reason.kind {
        Wins => better.has_won(RuleSet::Mahbousa) && !worse.has_won(RuleSet::Mahbousa),
        Pins => pins == [false, true, false],
        KeepsPin => pins == [true, true, false],
        GivesUpPin => {
            pins == [true, false, true]
                && pinning(positions[1].flipped(), &Vec::from_iter(1..=24)) == 0
                && deepest_arrival(&worse) < Some(6)
        }
        Closes => {
            [&start, &better, &worse].map(|board| board.closes(at)) == [false, true, false] && start.is_in_play(at)
        }
        Buries => at < 6 && deepest_arrival(&worse) == Some(at) && deepest_arrival(&better) > Some(at),
        AwkwardRolls | ForcedOffPin => is_less && only_after(2, 1),
        Squeezes | KillsNumbers => is_more && only_after(1, 2),
        Wall => {
            is_more
                && better.has_free(1, at)
                && !reason.rolls.is_empty()
                && Roll::all().filter(is_blocked).eq(reason.rolls.clone())
        }
        Blocks => is_more && better.has_free(1, at),
        FillsGap => is_less && better.counts[0][at] > 0 && worse.counts[0][at] == 0,
        Builders | Spares | Timing | SavesGammon | BearsOff | Replies | NextRoll => is_more,
        GuardsMother | FewerShots | Unstacks | Crossings | WastesLess | FewerRolls => is_less,
    }
}

fn checked_kind(start: Position, better: Position, worse: Position) -> Option<ReasonKind> {
    let reason = reason_for(start, better, worse, Stakes::default())?;
    // The guide may miss a best play that the check finds.
    let tolerance = if reason.kind == NextRoll { 0.1 } else { 1e-4 };
    let figures = [better, worse].map(|after| figure(&reason, start, after));
    let agree = figures.iter().zip(reason.figures).all(|(counted, said)| (counted - said).abs() <= tolerance);
    assert!(
        agree && holds(&reason, [start, better, worse]),
        "{reason:?}, {figures:?}: {start} to {better}, not {worse}"
    );
    Some(reason.kind)
}

#[test]
fn every_kind_is_given_and_is_true_of_its_positions() {
    let mut seen = BTreeSet::new();
    for line in include_str!("../../../tests/data/reasons.tsv").lines().skip(1) {
        let [kind, situation, better, worse] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let Situation { position, roll } = situation.parse().unwrap();
        let result = |steps: &str| Turn::replayed(position, roll.unwrap(), steps.parse().unwrap()).unwrap().position();
        let given = checked_kind(position, result(better), result(worse));
        assert_eq!(given, kind.parse().ok(), "{line}");
        seen.extend(given);
    }
    assert!(seen.iter().eq(ReasonKind::VARIANTS));
}

#[test]
fn what_is_said_of_any_two_plays_is_true() {
    let mut explained = 0;
    for line in include_str!("../../../tests/data/bench-positions.txt").lines().step_by(STEP) {
        let Situation { position, roll } = line.parse().unwrap();
        let plays = position.plays(roll.unwrap());
        let [one, two] = [plays[0].position, plays[plays.len() / 2].position];
        let kinds = [checked_kind(position, one, two), checked_kind(position, two, one)];
        assert!(one != two || kinds == [None; 2], "{line}");
        explained += usize::from(kinds != [None; 2]);
    }
    assert!(explained > 500 / STEP, "{explained}");
}

/// Every so many of the positions are tried. With 1 it takes over a minute.
const STEP: usize = 23;
