//! A finished game's review, and the order in which one reader is shown it.

use serde::{Deserialize, Serialize};

use super::problem::Problem;
use crate::computer::{self, Stakes};
use crate::rules::Color;
use crate::session::{Game, Match, Terms};

/// How many of a player's mistakes can be played again. Each takes a search for the other plays that count.
const MOST_PLAYABLE: usize = 5;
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
    /// Both players' other mistakes, which can be shown but not played again.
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
        // The computer's level is judged like a person, but no one for the turns that the expert played in their place.
        let is_judged = |index: usize| {
            let is_own_play =
                !game.turns[index].automatic || the_match.seats[game.color_at(index)].who.level().is_some();
            is_own_play && game.played_out.is_none_or(|from| index < from)
        };
        let review = computer::review_players(game.starter, &turns, stakes(Color::White), is_judged);
        let score = (terms.points > 1).then(|| (the_match.score_after(game.number - 1), terms.points));
        let (mut mistakes, mut lesser) = ([Vec::new(), Vec::new()], Vec::new());
        for found in review.players.iter().flat_map(|player| &player.mistakes) {
            let computer::Mistake { turn, mover, position, roll, played, better, cost, .. } = *found;
            let problem =
                Problem { rules: terms.rules, color: mover, score, ..Problem::new(position, roll, better, played) };
            let mistake = Mistake { turn: turn as u32, cost, problem };
            if mistakes[mover].len() < MOST_PLAYABLE {
                mistakes[mover].extend(playable(mistake, stakes(mover)));
            } else {
                lesser.push(mistake);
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

    pub fn mistake_at(&self, turn: u32) -> Option<&Mistake> {
        self.mistakes.iter().flatten().find(|mistake| mistake.turn == turn)
    }

    /// The mistakes of this player's that are worth asking again.
    pub fn puzzles(&self, color: Color) -> impl Iterator<Item = &Mistake> {
        self.mistakes[color].iter().take(PUZZLES_A_GAME).filter(|mistake| mistake.cost >= PUZZLE_COST)
    }
}

/// Adds the other plays that count. On the very edge of the tolerance the two searches can disagree about the play
/// that was made, and then it is no mistake.
fn playable(mut mistake: Mistake, stakes: Stakes) -> Option<Mistake> {
    let problem = &mut mistake.problem;
    let good = computer::good_plays(problem.position, problem.roll, stakes).into_iter().map(|play| play.steps);
    problem.also_good = good.filter(|&steps| !problem.is_best(steps)).collect();
    (!problem.is_solved_by(problem.worse)).then_some(mistake)
}

fn paged(mistakes: &[Mistake]) -> impl Iterator<Item = Page<'_>> {
    mistakes.iter().zip(0..).map(|(mistake, rank)| Page::Mistake { mistake, rank })
}
