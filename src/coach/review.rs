//! A finished game's review, and the order in which one reader is shown it.

use serde::{Deserialize, Serialize};

use super::problem::Problem;
use crate::computer::{self, CLEAR_LEAD, Reason};
use crate::rules::Color;
use crate::session::{Game, Match, Terms};

/// How many of a player's mistakes have a page. Each takes a search for the other plays that count.
const MOST_PAGED: usize = 5;
/// How many of the opponent's follow the reader's own.
const OPPONENTS_SHOWN: usize = 2;
/// How many of a player's mistakes in one game become puzzles, and what each must have cost. A smaller cost is too
/// near the search's own error to drill.
const PUZZLES_A_GAME: usize = 3;
const PUZZLE_COST: f32 = 0.05;

/// Each pair has White first. Its serialised form is what the store keeps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameReview {
    /// White's chance of winning before the first turn and after each.
    pub chances: Vec<f32>,
    /// From 0 to 100, for a player who had a real choice.
    pub accuracy: [Option<f32>; 2],
    pub luck: [f32; 2],
    /// The costliest few, the costliest first.
    pub mistakes: [Vec<Mistake>; 2],
    /// Both players' other mistakes.
    pub lesser: Vec<Mistake>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    /// Counting both players' from 1.
    pub turn: u32,
    /// In points.
    pub cost: f32,
    /// Its `worse` is what was played.
    pub problem: Problem,
}

impl Mistake {
    pub fn reason(&self) -> Option<Reason> {
        (self.cost >= CLEAR_LEAD).then(|| self.problem.reason())?
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page<'a> {
    /// `rank` is its place among its player's, from 0.
    Mistake { mistake: &'a Mistake, rank: usize },
    /// The chances over the game.
    Chart,
}

impl GameReview {
    /// Has the expert go over a game, which takes a second or more.
    pub fn of(game: &Game, the_match: &Match, terms: &Terms) -> GameReview {
        let stakes = the_match.stakes(terms, game.number, Color::White);
        let turns: Vec<_> = game.turns.iter().map(|played| (played.roll, played.steps)).collect();
        // The computer's level is judged like a person, but no one for the turns that the expert played in their place.
        let is_judged = |index: usize| {
            let is_own_play =
                !game.turns[index].automatic || the_match.seats[game.color_at(index)].who.level().is_some();
            is_own_play && game.played_out.is_none_or(|from| index < from)
        };
        let review = computer::review_players(game.starter, &turns, stakes, is_judged);
        let (mut mistakes, mut lesser) = ([Vec::new(), Vec::new()], Vec::new());
        for found in review.players.iter().flat_map(|player| &player.mistakes).filter(|found| found.cost >= CLEAR_LEAD)
        {
            let (turn, mover, cost) = (found.turn as u32, found.mover, found.cost);
            let Some(problem) = Problem::at_turn(turn, game, the_match, terms) else { continue };
            if mistakes[mover].len() < MOST_PAGED {
                let problem = problem.searched();
                // On the very edge of the tolerance the two searches can disagree, and then it is no mistake.
                mistakes[mover].extend((!problem.is_solved_by(found.played)).then_some(Mistake {
                    turn,
                    cost,
                    problem,
                }));
            } else {
                lesser.push(Mistake { turn, cost, problem: Problem { best: found.better, ..problem } });
            }
        }
        let players = review.players.each_ref();
        let (accuracy, luck) = (players.map(|player| player.accuracy), players.map(|player| player.luck));
        GameReview { chances: review.chances, accuracy, luck, mistakes, lesser }
    }

    /// The reader's own mistakes, the chart, and then the opponent's. A spectator starts with the chart.
    pub fn pages(&self, reader: Option<Color>) -> Vec<Page<'_>> {
        let others = Color::BOTH.into_iter().filter(|&color| Some(color) != reader);
        let others = others.flat_map(|color| paged(&self.mistakes[color]).take(OPPONENTS_SHOWN));
        let own = reader.into_iter().flat_map(|color| paged(&self.mistakes[color]));
        own.chain([Page::Chart]).chain(others).collect()
    }

    pub fn all_mistakes(&self) -> impl Iterator<Item = &Mistake> {
        self.mistakes.iter().flatten().chain(&self.lesser)
    }

    /// The mistakes of this player's that are worth asking again, and can be explained.
    pub fn puzzles(&self, color: Color) -> impl Iterator<Item = &Mistake> {
        let is_worth_it = |mistake: &&Mistake| mistake.cost >= PUZZLE_COST && mistake.reason().is_some();
        self.mistakes[color].iter().filter(is_worth_it).take(PUZZLES_A_GAME)
    }
}

fn paged(mistakes: &[Mistake]) -> impl Iterator<Item = Page<'_>> {
    mistakes.iter().zip(0..).map(|(mistake, rank)| Page::Mistake { mistake, rank })
}
