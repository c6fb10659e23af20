//! Goes over a game: how the chances moved, who played well, who was lucky, and where it turned.

use super::odds::Odds;
use super::search::{Candidate, DEEPEST, Search};
use super::{Stakes, Weights, dice};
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
}

/// Reviews a game from the start position. The turns alternate from `starter`, and the game may be unfinished.
/// Here `stakes.needs` is White's and then Black's.
///
/// The review stops at the end of the game, or before a turn that is not a legal play.
pub fn review(starter: Color, turns: &[(Roll, Steps)], stakes: Stakes) -> Review {
    let mut searches = [stakes, stakes.flipped()].map(|stakes| Search::new(Weights::shipped(), stakes));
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
        decisions[mover] += u32::from(plays[0].worth - plays[plays.len() - 1].worth > 0.001);

        let (played, best) = compare(search, position, roll, play);
        let cost = (best.worth - played.worth).max(0.0);
        costs[mover] += cost;
        if cost >= NOTABLE {
            mistakes.push(Mistake { turn, mover, position, roll, played: steps, better: best.play.steps, cost });
        }
        chances.push(for_white(mover, played.odds));
        if play.position.ending(stakes.rules).is_some() {
            break;
        }
        (position, mover) = (play.position.flipped(), !mover);
    }

    mistakes.sort_by(|one, two| two.cost.total_cmp(&one.cost));
    mistakes.truncate(3);
    let mean_cost = |color: Color| costs[color] / decisions[color].max(1) as f32;
    let accuracy = Color::BOTH.map(|color| 100.0 * (-mean_cost(color) / ACCURACY_SCALE).exp());
    Review { chances, accuracy, luck, mistakes }
}

/// The play that was made and the expert's, searched to the same depth.
fn compare(search: &mut Search<'_>, position: Position, roll: Roll, play: Play) -> (Candidate, Candidate) {
    let best = search.rank(position, roll, DEEPEST, 1)[0];
    if best.play.position == play.position {
        return (best, best);
    }
    (search.search(play, DEEPEST), search.search(best.play, DEEPEST))
}

/// The mover's odds before rolling.
fn average_roll(search: &mut Search<'_>, position: Position) -> Odds {
    Roll::all()
        .fold(Odds::default(), |mean, roll| mean.plus(dice::chance(roll), search.rank(position, roll, 1, 0)[0].odds))
}

fn replay(position: Position, roll: Roll, steps: Steps) -> Option<Play> {
    let mut turn = Turn::new(position, roll);
    steps.iter().try_for_each(|&step| turn.play(step)).ok()?;
    turn.is_complete().then(|| Play { steps, position: turn.position() })
}
