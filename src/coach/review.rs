//! A finished game's review, and the order in which one reader is shown it.

use serde::{Deserialize, Serialize};

use super::problem::Problem;
use crate::computer;
use crate::rules::Color;
use crate::session::{Game, Match, Terms};

/// How many of the reader's own mistakes get a page, and how many of the opponent's follow them.
const OWN_SHOWN: usize = 5;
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
    /// The costliest first.
    pub mistakes: [Vec<Mistake>; 2],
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
        let stakes = |color| the_match.stakes(terms, game.number, color);
        let turns: Vec<_> = game.turns.iter().map(|played| (played.roll, played.steps)).collect();
        let review = computer::review_players(game.starter, &turns, stakes(Color::White));
        let score = (terms.points > 1).then(|| (the_match.score_after(game.number - 1), terms.points));
        let with_answer = |mistake: &computer::Mistake| {
            let computer::Mistake { turn, mover, position, roll, played, better, cost, .. } = *mistake;
            let problem =
                Problem { rules: terms.rules, color: mover, score, ..Problem::new(position, roll, better, played) };
            let good = computer::good_plays(position, roll, stakes(mover)).into_iter().map(|play| play.steps);
            let problem = Problem { also_good: good.filter(|&steps| !problem.is_best(steps)).collect(), ..problem };
            // On the very edge of the tolerance the two searches can disagree, and the player gets the benefit.
            (!problem.is_solved_by(played)).then_some(Mistake { turn: turn as u32, cost, problem })
        };
        let players = review.players.each_ref();
        GameReview {
            accuracy: players.map(|player| player.accuracy),
            luck: players.map(|player| player.luck),
            mistakes: players.map(|player| player.mistakes.iter().filter_map(with_answer).collect()),
            chances: review.chances.clone(),
        }
    }

    /// The reader's own mistakes, the chart, and then the opponent's. A spectator starts with the chart.
    pub fn pages(&self, reader: Option<Color>) -> Vec<Page<'_>> {
        let others = Color::BOTH.into_iter().filter(|&color| Some(color) != reader);
        let others = others.flat_map(|color| paged(self.costliest(color)).take(OPPONENTS_SHOWN));
        let own = reader.into_iter().flat_map(|color| paged(self.costliest(color)));
        own.chain([Page::Chart]).chain(others).collect()
    }

    /// The mistakes that this player is shown a page at a time.
    pub fn costliest(&self, color: Color) -> &[Mistake] {
        &self.mistakes[color][..self.mistakes[color].len().min(OWN_SHOWN)]
    }

    pub fn mistake_at(&self, turn: u32) -> Option<&Mistake> {
        self.mistakes.iter().flatten().find(|mistake| mistake.turn == turn)
    }

    /// The mistakes of this player's that are worth asking again.
    pub fn puzzles(&self, color: Color) -> impl Iterator<Item = &Mistake> {
        self.mistakes[color].iter().take(PUZZLES_A_GAME).filter(|mistake| mistake.cost >= PUZZLE_COST)
    }
}

fn paged(mistakes: &[Mistake]) -> impl Iterator<Item = Page<'_>> {
    mistakes.iter().zip(0..).map(|(mistake, rank)| Page::Mistake { mistake, rank })
}
