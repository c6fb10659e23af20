//! Goes over a game: how the chances moved, who played well, who was lucky, and where it turned.

use std::cmp::Ordering;

use super::evaluator::Neural;
use super::odds::Odds;
use super::search::{Candidate, DEEPEST, Search};
use super::{CLEAR_LEAD, Rated, Stakes, Weights, dice};
use crate::rules::{Color, Play, Position, Roll, Steps, Turn};

/// A smaller cost than this is within the search's own error, and is not called a mistake.
const NOTABLE: f32 = 0.02;
/// The mean cost of a decision at which accuracy has fallen to 100 / e.
const ACCURACY_SCALE: f32 = 0.08;

/// What [`review`] found. Each pair has White first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// White's chance of winning before the first turn and after each.
    pub chances: Vec<f32>,
    /// From 0 to 100. It is 100 for a player who always matched the expert, or who never had a choice.
    pub accuracy: [f32; 2],
    /// The points that each player's own rolls were worth beyond average rolls.
    pub luck: [f32; 2],
    /// At most three, the costliest first.
    pub mistakes: Vec<Mistake>,
}

/// What [`review_players`] found.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FullReview {
    /// White's chance of winning before the first turn and after each.
    pub(crate) chances: Vec<f32>,
    /// White first.
    pub(crate) players: [PlayerReview; 2],
}

/// One player's part of a review.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayerReview {
    /// From 0 to 100, if they ever had a real choice.
    pub(crate) accuracy: Option<f32>,
    pub(crate) luck: f32,
    /// All of their own, the costliest first.
    pub(crate) mistakes: Vec<Mistake>,
}

/// A play that was worse than another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its turn, counting both players' from 1.
    pub turn: usize,
    /// Who made it.
    pub mover: Color,
    /// The position before it, with the mover first.
    pub position: Position,
    /// The dice.
    pub roll: Roll,
    /// What was played.
    pub played: Steps,
    /// What the expert would play.
    pub better: Steps,
    /// The expected points lost. In a match, a second point counts for what it is worth at that score.
    pub cost: f32,
    /// The expert's play and the one that was made, with their chances, as [`reason`](super::reason) takes them.
    pub rated: [Rated; 2],
}

/// Reviews a game from the start position. The turns alternate from `starter`, and the game may be unfinished.
/// Here `stakes.needs` is White's and then Black's.
///
/// The review stops at the end of the game, or before a turn that is not a legal play.
pub fn review(starter: Color, turns: &[(Roll, Steps)], stakes: Stakes) -> Review {
    let FullReview { chances, players } = review_players(starter, turns, stakes, |_| true);
    let mut mistakes: Vec<Mistake> = players.iter().flat_map(|player| &player.mistakes).copied().collect();
    mistakes.sort_by(costliest_first);
    mistakes.truncate(3);
    let accuracy = players.each_ref().map(|player| player.accuracy.unwrap_or(100.0));
    Review { chances, accuracy, luck: players.map(|player| player.luck), mistakes }
}

/// What [`review`] finds, for each player and with no mistake left out. A turn that is not judged, which is asked by
/// its index, counts only for luck and the chances.
pub(crate) fn review_players(
    starter: Color,
    turns: &[(Roll, Steps)],
    stakes: Stakes,
    is_judged: impl Fn(usize) -> bool,
) -> FullReview {
    let mut searches = [stakes, stakes.flipped()].map(|stakes| Search::new(Neural::new(Weights::expert()), stakes));
    let for_white = |mover: Color, odds: Odds| [odds, odds.flipped()][mover].win();
    let (mut position, mut mover) = (Position::START, starter);
    let mut chances = vec![for_white(starter, average_roll(&mut searches[starter], position))];
    let (mut luck, mut costs, mut decisions, mut mistakes) = ([0.0; 2], [0.0_f32; 2], [0_u32; 2], Vec::new());

    for (turn, &(roll, steps)) in (1..).zip(turns) {
        let Some(play) = replay(position, roll, steps) else { break };
        let search = &mut searches[mover];
        // Both terms look equally far ahead, so that fair dice give no luck on average.
        let plays = search.rank(position, roll, 1, 0);
        luck[mover] += plays[0].odds.points() - average_roll(search, position).points();
        let (played, best) = if is_judged(turn - 1) {
            decisions[mover] += u32::from(plays[0].worth - plays[plays.len() - 1].worth > 0.001);
            compare(search, position, roll, play)
        } else {
            let played = search.search(play, DEEPEST);
            (played, played)
        };
        let cost = (best.worth - played.worth).max(0.0);
        costs[mover] += cost;
        if cost >= NOTABLE {
            let (better, rated) = (best.play.steps, [best.rated(), played.rated()]);
            mistakes.push(Mistake { turn, mover, position, roll, played: steps, better, cost, rated });
        }
        chances.push(for_white(mover, played.odds));
        if play.position.ending(stakes.rules).is_some() {
            break;
        }
        (position, mover) = (play.position.flipped(), !mover);
    }

    mistakes.sort_by(costliest_first);
    let accuracy = |color: Color| 100.0 * (-costs[color] / decisions[color] as f32 / ACCURACY_SCALE).exp();
    let players = Color::BOTH.map(|color| PlayerReview {
        accuracy: (decisions[color] > 0).then(|| accuracy(color)),
        luck: luck[color],
        mistakes: mistakes.iter().filter(|mistake| mistake.mover == color).copied().collect(),
    });
    FullReview { chances, players }
}

/// The expert's play, and then those that are close to it.
pub(crate) fn close_plays(position: Position, roll: Roll, stakes: Stakes) -> Vec<Play> {
    Search::new(Neural::new(Weights::expert()), stakes).within(position, roll, CLEAR_LEAD)
}

/// The plays that [`review`] would not call mistakes, with the expert's first.
pub(crate) fn good_plays(position: Position, roll: Roll, stakes: Stakes) -> Vec<Play> {
    Search::new(Neural::new(Weights::expert()), stakes).within(position, roll, NOTABLE)
}

fn costliest_first(one: &Mistake, two: &Mistake) -> Ordering {
    two.cost.total_cmp(&one.cost).then(one.turn.cmp(&two.turn))
}

/// The play that was made and the expert's, searched to the same depth.
fn compare(search: &mut Search<Neural<'_>>, position: Position, roll: Roll, play: Play) -> (Candidate, Candidate) {
    let best = search.rank(position, roll, DEEPEST, 1)[0];
    if best.play.position == play.position {
        return (best, best);
    }
    (search.search(play, DEEPEST), search.search(best.play, DEEPEST))
}

/// The mover's odds before rolling.
fn average_roll(search: &mut Search<Neural<'_>>, position: Position) -> Odds {
    dice::average(|roll| search.rank(position, roll, 1, 0)[0].odds)
}

fn replay(position: Position, roll: Roll, steps: Steps) -> Option<Play> {
    let turn = Turn::replayed(position, roll, steps).ok()?;
    turn.is_complete().then(|| Play { steps, position: turn.position() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::computer::dice::Purpose;

    #[test]
    fn each_player_gets_all_their_own_mistakes_and_none_is_a_good_play() {
        let (mut random, mut position, mut turns) =
            (dice::stream(Purpose::DuelDice, 1, 0), Position::START, Vec::new());
        for _ in 0..16 {
            let roll = Roll::random(&mut random);
            let play = *position.plays(roll).last().unwrap();
            turns.push((roll, play.steps));
            position = play.position.flipped();
        }
        let FullReview { players, .. } = review_players(Color::White, &turns, Stakes::default(), |_| true);
        for (player, color) in players.iter().zip(Color::BOTH) {
            assert!(player.mistakes.len() > 3 && player.mistakes.iter().all(|mistake| mistake.mover == color));
            assert!(player.mistakes.is_sorted_by(|one, two| one.cost >= two.cost));
            let mildest = player.mistakes.last().unwrap();
            let good = good_plays(mildest.position, mildest.roll, Stakes::default());
            assert!(good[0].steps == mildest.better && good.iter().all(|play| play.steps != mildest.played));
        }
        let only_first = review_players(Color::White, &turns, Stakes::default(), |index| index == 0);
        assert!(only_first.players[1].accuracy.is_none() && only_first.players[1].mistakes.is_empty());
        assert_eq!(only_first.chances.len(), turns.len() + 1);
    }

    #[test]
    fn plays_that_are_as_good_as_the_best_are_all_good() {
        let (position, roll): (Position, Roll) = ("6:7 5:2 4:2 / 1:1".parse().unwrap(), "2-1".parse().unwrap());
        assert_eq!(good_plays(position, roll, Stakes::default()).len(), position.plays(roll).len());
    }
}
