//! The buttons under a board.

use std::cmp::Reverse;

use super::Viewing;
use super::narration::step_words;
use crate::chat::{Button, ButtonData, Lang, Screen, SessionCommand, Words, tidy};
use crate::rules::{Color, Step, Steps, Turn};
use crate::session::{Absence, Action, Game, Match, State};

/// Shortcuts are added only while the whole keyboard stays this small.
pub(super) const ROOMY: usize = 12;
const BUTTONS_A_ROW: usize = 5;

impl Viewing {
    pub(super) fn play_button(&self, the_match: &Match, label: String, action: Action, seat: Option<Color>) -> Button {
        Button::new(label, ButtonData::Play { session: self.state.id, key: the_match.game.key(), action, seat })
    }

    /// Review, Replay and Export, for a finished game in which both have played.
    pub(super) fn looks_back(&self, game: &Game) -> Vec<Button> {
        let number = Some(game.number);
        let commands = [
            ("button-review", SessionCommand::Review(number)),
            ("button-replay", SessionCommand::Replay(number)),
            ("button-export", SessionCommand::Export),
        ];
        commands
            .into_iter()
            .filter(|_| game.outcome().is_some() && game.have_both_moved())
            .map(|(key, ask)| Button::new(self.words.label(key), ButtonData::Session(self.state.id, ask)))
            .collect()
    }

    /// A chat holds a keyboard by its lower edge, so a double tap lands on the same row counted from the bottom. The
    /// rows are ordered so that what it finds there does no harm.
    pub(super) fn add_keyboard(&self, mut screen: Screen, the_match: &Match) -> Screen {
        let (words, state, game) = (self.words, &self.state, &the_match.game);
        let button = |key: &str, action: Action| {
            state.allows(action).then(|| self.play_button(the_match, words.label(key), action, None))
        };
        let command = |key: &str, command| Button::new(words.label(key), ButtonData::Session(state.id, command));
        match the_match.state {
            State::Running(_) => {}
            State::Shelved => return screen.with_row(button("button-resume", Action::Resume)),
            State::Ended { .. } => {
                let rematch = the_match.allows_rematch().then(|| command("button-rematch", SessionCommand::Rematch));
                return screen.with_row(self.looks_back(game)).with_row(rematch);
            }
        }
        let choosing = game.turn().filter(|turn| state.allows(Action::Move(Steps::NONE)) && !turn.is_complete());
        // The other player may hand their race over too, but by typing: the button is for whoever is on turn.
        // After an undo it would stand where Undo stood.
        let may_finish = state.allowed[game.mover()].contains(&Action::Autopilot(true)) && !game.has_undone_step();
        let may_drop = Color::BOTH.into_iter().any(|color| {
            the_match.seats[!color].absence == Some(Absence::Left) && state.allowed[color].contains(&Action::Cancel)
        });
        let extras = [
            (choosing.is_some() && state.may_ask_for_hint).then(|| command("button-hint", SessionCommand::Hint)),
            button("button-finish", Action::Autopilot(true)).filter(|_| may_finish),
            button("button-take-over", Action::Autopilot(false)),
            button("button-claim", Action::Claim),
            if may_drop { button("button-drop", Action::Cancel) } else { button("button-more-time", Action::MoreTime) },
        ];
        let answers = [
            button("button-take-point", Action::AnswerPoint(true)),
            button("button-refuse-point", Action::AnswerPoint(false)),
        ];
        let extras = extras.into_iter().chain(answers).flatten().take(BUTTONS_A_ROW);
        screen = screen.with_row(self.board_switch(the_match));
        screen = screen.with_row(button("button-roll", Action::Roll)).with_row(extras);
        screen = screen.with_row(button("button-undo", Action::Undo));
        screen = screen.with_row(button("button-confirm", Action::Confirm));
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
pub(super) fn offered_moves(words: Words, turn: Turn, room: usize) -> Vec<(String, Steps)> {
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
    let name = tidy(&step_words(words, hop, times).plain());
    // The mark keeps a right-to-left phone from putting the `(2)` first.
    let mark = if words.lang == Lang::Ar && times > 1 && hop.to.is_some() { "\u{200e}" } else { "" };
    let pin = if hop.to.is_some_and(|to| turn.position().would_pin(to)) { " 🔒" } else { "" };
    format!("{mark}{name}{pin}")
}
