//! The buttons under a board.

use std::cmp::Reverse;

use super::Viewing;
use super::narration::step_words;
use crate::chat::{Button, ButtonData, Lang, Screen, SessionCommand, Words, tidy};
use crate::rules::{Color, Step, Steps, Turn};
use crate::session::{Action, Game, Match, Phase, State};

/// Shortcuts are added only while the whole keyboard stays this small.
const ROOMY: usize = 12;

impl Viewing<'_> {
    pub(super) fn play_button(&self, the_match: &Match, label: String, action: Action, seat: Option<Color>) -> Button {
        Button::new(label, ButtonData::Play { session: self.session.id, key: the_match.game.key(), action, seat })
    }

    /// Review and Replay, for a finished game in which both have played.
    pub(super) fn looks_back(&self, game: &Game) -> Vec<Button> {
        let number = Some(game.number);
        [("button-review", SessionCommand::Review(number)), ("button-replay", SessionCommand::Replay(number))]
            .into_iter()
            .filter(|_| game.outcome().is_some() && game.turns.len() > 1)
            .map(|(key, ask)| Button::new(self.words.label(key), ButtonData::Session(self.session.id, ask)))
            .collect()
    }

    pub(super) fn add_keyboard(&self, mut screen: Screen, the_match: &Match) -> Screen {
        let (words, game, mover) = (self.words, &the_match.game, the_match.game.mover());
        let act = |key: &str, action: Action| self.play_button(the_match, words.label(key), action, None);
        let ask =
            |key: &str, ask: SessionCommand| Button::new(words.label(key), ButtonData::Session(self.session.id, ask));
        let wait = match the_match.state {
            State::Running(wait) => wait,
            State::Shelved => return screen.with_row([act("button-resume", Action::Resume)]),
            State::Ended { .. } => {
                return screen
                    .with_row([ask("button-rematch", SessionCommand::Rematch)])
                    .with_row(self.looks_back(game));
            }
        };
        let present = |color: Color| self.is_here(color) && the_match.seats[color].who.player().is_some();
        let plays = |color: Color| present(color) && !the_match.seats[color].autopilot;
        let choosing = game.turn().filter(|turn| plays(mover) && !turn.is_complete());
        screen = screen.with_row(match game.phase {
            Phase::ToRoll if plays(mover) => Some(act("button-roll", Action::Roll)),
            Phase::Moving(turn) if plays(mover) && turn.is_complete() => Some(act("button-confirm", Action::Confirm)),
            _ => None,
        });
        screen = screen.with_row(game.undoer().filter(|&color| plays(color)).map(|_| act("button-undo", Action::Undo)));
        let may_claim = wait.is_overdue() && present(!mover);
        let flying = Color::BOTH.into_iter().any(|color| present(color) && the_match.seats[color].autopilot);
        let extras = [
            (choosing.is_some() && the_match.allows_hints(&self.session.terms))
                .then(|| ask("button-hint", SessionCommand::Hint)),
            (plays(mover) && game.position().is_race() && game.key().steps == 0)
                .then(|| act("button-finish", Action::Autopilot(true))),
            flying.then(|| act("button-take-over", Action::Autopilot(false))),
            may_claim.then(|| act("button-claim", Action::Claim)),
            may_claim.then(|| act("button-more-time", Action::MoreTime)),
        ];
        screen = screen.with_row(extras.into_iter().flatten());
        if let Some(turn) = choosing {
            let room = ROOMY.saturating_sub(screen.rows.iter().map(Vec::len).sum());
            let button = |(label, steps)| self.play_button(the_match, label, Action::Move(steps), None);
            screen.moves = offered_moves(words, turn, room).into_iter().map(button).collect();
            screen.moves_prompt = words.label("moves-prompt");
        }
        screen
    }
}

/// Every next step, and as many shortcuts as `room` leaves space for, each with its label.
fn offered_moves(words: Words, turn: Turn, room: usize) -> Vec<(String, Steps)> {
    let singles = turn.next_steps();
    let playable = |steps: &[Step]| {
        let mut turn = turn;
        Steps::from_slice(steps).filter(|_| steps.iter().all(|&step| turn.play(step).is_ok()))
    };
    let repeated =
        |times: usize| singles.iter().filter_map(move |&step| Some((step, times, playable(&[step; 4][..times])?)));
    let sums = singles.iter().filter_map(|&first| {
        let mut halfway = turn;
        halfway.play(first).ok()?;
        let second = halfway.next_steps().into_iter().find(|second| Some(second.from) == first.to)?;
        Some((Step { from: first.from, to: second.to }, 1, playable(&[first, second])?))
    });
    let mut offered: Vec<(Step, usize, Steps)> = repeated(1).collect();
    for (hop, times, steps) in repeated(2).chain(sums).chain(repeated(4)) {
        let is_new = !offered.iter().any(|other| (other.0, other.1) == (hop, times));
        if offered.len() < room && is_new {
            offered.push((hop, times, steps));
        }
    }
    offered.sort_by_key(|&(hop, times, _)| (Reverse(hop.from), Reverse(hop.to), times));
    offered.into_iter().map(|(hop, times, steps)| (label(words, turn, hop, times), steps)).collect()
}

fn label(words: Words, turn: Turn, hop: Step, times: usize) -> String {
    let name = tidy(&step_words(words, hop, times, false).plain());
    // The mark keeps a right-to-left phone from putting the `(2)` first.
    let mark = if words.lang == Lang::Ar && times > 1 && hop.to.is_some() { "\u{200e}" } else { "" };
    let pin = if hop.to.is_some_and(|to| turn.position().would_pin(to)) { " 🔒" } else { "" };
    format!("{mark}{name}{pin}")
}
