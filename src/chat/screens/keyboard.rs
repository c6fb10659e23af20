//! The buttons under a board.
//!
//! A chat holds a keyboard by its lower edge, so a slow second tap lands on the next keyboard in the same row, counted
//! from the bottom. The lowest row of play is therefore kept for Roll, Confirm and Undo, and is never given to a move or
//! to anything else that a second tap on those must not reach.

use std::cmp::Reverse;

use super::Viewing;
use super::narration::step_words;
use crate::chat::{Button, ButtonData, Lang, Screen, SessionCommand, Words, tidy};
use crate::rules::{Color, Roll, Step, Steps, Turn};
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
            ("button-export", SessionCommand::Export(number)),
        ];
        commands
            .into_iter()
            .filter(|_| game.outcome().is_some() && game.have_both_moved())
            .map(|(key, ask)| self.command(key, ask))
            .collect()
    }

    pub(super) fn add_keyboard(&self, screen: Screen, the_match: &Match) -> Screen {
        match the_match.state {
            State::Running(_) => self.add_play(screen, the_match),
            State::Shelved => screen.with_row(self.if_allowed(the_match, "button-resume", Action::Resume)),
            State::Ended { .. } => self.add_afterwards(screen, the_match),
        }
    }

    /// Rematch is two rows up: clear of the Roll that ended the game, and of the buttons of the offer that it makes.
    fn add_afterwards(&self, screen: Screen, the_match: &Match) -> Screen {
        let rematch = the_match.allows_rematch().then(|| self.command("button-rematch", SessionCommand::Rematch));
        let mut looks_back = self.looks_back(&the_match.game).into_iter();
        screen.with_row(rematch).with_row(looks_back.next()).with_row(looks_back)
    }

    fn add_play(&self, screen: Screen, the_match: &Match) -> Screen {
        let may_move = self.state.allows(Action::Move(Steps::NONE));
        let choosing = the_match.game.turn().filter(|turn| may_move && !turn.is_complete());
        let extras = self.extras(the_match, choosing.is_some());
        let lowest = self.lowest_row(the_match, choosing.is_some() || !extras.is_empty());
        let mut screen = screen.with_row(extras).with_row(lowest);
        if let Some(turn) = choosing {
            let room = ROOMY.saturating_sub(screen.rows.iter().map(Vec::len).sum());
            let button = |(label, steps)| self.play_button(the_match, label, Action::Move(steps), None);
            screen.moves = offered_moves(self.words, turn, room).into_iter().map(button).collect();
            screen.moves_prompt = self.words.label("moves-prompt");
        }
        screen
    }

    /// The way on comes first, and the way back beside it. The dice stand in for the way on where a row from above, or
    /// Undo after Confirm, would slide under the finger.
    fn lowest_row(&self, the_match: &Match, has_rows_above: bool) -> Vec<Button> {
        let game = &the_match.game;
        let actions = [
            ("button-roll", Action::Roll),
            ("button-confirm", Action::Confirm),
            ("button-undo", Action::Undo),
            ("button-take-over", Action::Autopilot(false)),
        ];
        let mut row =
            Vec::from_iter(actions.into_iter().filter_map(|(key, action)| self.if_allowed(the_match, key, action)));
        let last_mover_confirms =
            self.state.players[!game.mover()].as_ref().is_some_and(|last| last.preferences.confirm);
        let undo_follows_confirm = last_mover_confirms
            && self.state.allowed[!game.mover()].contains(&Action::Undo)
            && !self.state.allows(Action::Roll);
        if let Some(roll) = game.last_roll().filter(|_| row.is_empty() && has_rows_above || undo_follows_confirm) {
            row.insert(0, dice_button(roll));
        }
        // The button that starts a solo game may be in this row, and the challenge has a Private board of its own.
        row.extend(self.board_switch(the_match).filter(|_| self.private || !the_match.is_solo()));
        row
    }

    /// What only some turns need.
    fn extras(&self, the_match: &Match, is_choosing: bool) -> Vec<Button> {
        let (state, button) = (&self.state, |key, action| self.if_allowed(the_match, key, action));
        let may_finish = state.allowed[the_match.game.mover()].contains(&Action::Autopilot(true));
        let may_drop = Color::BOTH.into_iter().any(|color| {
            the_match.seats[!color].absence == Some(Absence::Left) && state.allowed[color].contains(&Action::Cancel)
        });
        let extras = [
            (is_choosing && state.may_ask_for_hint).then(|| self.command("button-hint", SessionCommand::Hint)),
            button("button-finish", Action::Autopilot(true)).filter(|_| may_finish),
            button("button-claim", Action::Claim),
            if may_drop { button("button-drop", Action::Cancel) } else { button("button-more-time", Action::MoreTime) },
            button("button-take-point", Action::AnswerPoint(true)),
            button("button-refuse-point", Action::AnswerPoint(false)),
        ];
        extras.into_iter().flatten().take(BUTTONS_A_ROW).collect()
    }

    fn if_allowed(&self, the_match: &Match, key: &str, action: Action) -> Option<Button> {
        self.state.allows(action).then(|| self.play_button(the_match, self.words.label(key), action, None))
    }

    pub(super) fn command(&self, key: &str, command: SessionCommand) -> Button {
        Button::new(self.words.label(key), ButtonData::Session(self.state.id, command))
    }
}

pub(super) fn dice_button(roll: Roll) -> Button {
    Button::new(format!("🎲 {roll}"), ButtonData::Dice(roll))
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
