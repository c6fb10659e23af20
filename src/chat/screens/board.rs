//! The board's message: picture, text and buttons.

use super::narration::{play_words, position_in_words, roll_call};
use super::style::LONGEST_CAPTION;
use super::viewing::{Viewing, color_choice};
use crate::board::Scene;
use crate::chat::{Attachment, Content, Screen, Text, say};
use crate::rules::{Color, Position};
use crate::session::{End, Game, Match, Phase, State, mother_warning};

/// A finished game stays numbered for whoever made its last play.
fn is_played_out(game: &Game) -> bool {
    game.outcome().is_some() && !game.turns.is_empty()
}

impl Viewing {
    pub fn board(&self, the_match: &Match) -> Screen {
        let (words, game) = (self.words, &the_match.game);
        let hint = self.live_hint(the_match).filter(|_| the_match.wait().is_some()).map(|(text, _)| text);
        // Whoever asks for a hint has read what came before, and a phone has no room for both.
        let recap = hint.is_none().then(|| self.recap(the_match, game, self.numbering(the_match, game)));
        let mut screen = Screen::from(recap.unwrap_or_default());
        match the_match.state {
            State::Running(_) if !the_match.has_started() => screen.text.line(self.waiting_for_boards(the_match)),
            State::Running(wait) => {
                screen.text.line(self.prompt(the_match));
                screen.text.line(self.clock_line(the_match));
                if let Some(by) = the_match.point_offered_by() {
                    screen.text.line(say!(words, "board-point-offered", name = self.named(by)));
                }
                screen.text.line(hint.unwrap_or_default());
                screen.text.line(self.absences(the_match));
                if wait.is_overdue() && the_match.seats[game.mover()].absence.is_none() {
                    screen.text.line(say!(words, "board-overdue", name = self.named(!game.mover())));
                }
            }
            State::Shelved => screen.text = say!(words, "board-shelved", pairing = self.pairing()),
            State::Ended { how, by } => {
                screen.text.line(self.absences(the_match));
                screen.text.paragraph(self.ending(the_match, how, by));
                screen.small_print = self.secret();
                screen.small_print.line(say!(words, "how-to-verify"));
            }
        }
        if the_match.tournament.is_some() && !self.private {
            // No challenge's message shows them in the group.
            screen.small_print.line(self.commitment_and_salt());
        }
        let (screen, links) = (self.illustrated(screen, the_match, game), self.touch_board_buttons());
        match the_match.state {
            // The links would raise the other rows, whose places are chosen for the sake of a second tap.
            State::Ended { .. } => self.add_keyboard(screen.with_row(links), the_match),
            _ => self.add_keyboard(screen, the_match).with_row(links),
        }
    }

    /// Whose numbers the picture uses.
    pub(super) fn numbering(&self, the_match: &Match, game: &Game) -> Color {
        self.owner(the_match).unwrap_or(if is_played_out(game) { !game.mover() } else { game.mover() })
    }

    /// Adds the game's picture, its description in words, or both.
    pub(super) fn illustrated(&self, mut screen: Screen, the_match: &Match, game: &Game) -> Screen {
        let mut scene = self.scene(the_match, game);
        if game.turn().is_some() {
            scene.hint = self.live_hint(the_match).map(|(_, arrows)| arrows).unwrap_or_default();
        }
        let mut in_words = position_in_words(
            self.words,
            Color::BOTH.map(|color| self.named(color)),
            scene.position,
            scene.mover,
            self.numbering(the_match, game),
        );
        in_words.line(self.score_line(the_match.score_after(game.number)));
        let description = in_words.plain().chars().take(1_000).collect();
        let reads = |color: Color| {
            self.is_here(color)
                && self.state.players[color].as_ref().is_some_and(|person| person.preferences.text_board)
        };
        let length =
            |screen: &Screen| [&screen.text, &screen.small_print].map(|text| text.plain().encode_utf16().count());
        let fits = |screen: &Screen| self.pictures && length(screen).iter().sum::<usize>() <= LONGEST_CAPTION;
        if !fits(&screen) || Color::BOTH.into_iter().any(reads) {
            screen.text.paragraph(in_words);
        }
        screen.attachment = fits(&screen).then(|| Attachment { content: Content::Board(Box::new(scene)), description });
        screen
    }

    pub(super) fn scene(&self, the_match: &Match, game: &Game) -> Scene {
        let mut scene = self.bare_scene(the_match, game, game.position(), game.turns.len());
        scene.score = scene.score.map(|(_, points)| (the_match.score_after(game.number), points));
        scene.outcome = game.outcome();
        if is_played_out(game) {
            (scene.position, scene.mover) = (scene.position.flipped(), !scene.mover);
        }
        if let Some(turn) = game.turn() {
            (scene.position, scene.roll, scene.dice_left) =
                (turn.position(), Some(turn.roll()), turn.dice_left().collect());
            if !turn.steps().is_empty() {
                scene.last = Some((game.mover(), turn.steps()));
            }
        }
        scene
    }

    /// The game as it stood after `turns` turns, before the next roll.
    pub(super) fn bare_scene(&self, the_match: &Match, game: &Game, position: Position, turns: usize) -> Scene {
        let (mut scene, points) = (Scene::new(position, None), self.state.terms.points);
        scene.mover = game.color_at(turns);
        scene.viewer = self.owner(the_match);
        scene.names = self.names_to_draw();
        scene.last = turns.checked_sub(1).map(|last| (game.color_at(last), game.turns[last].steps));
        scene.score = (points > 1).then(|| (the_match.score_after(game.number - 1), points));
        scene.theme = self.theme;
        scene
    }

    fn prompt(&self, the_match: &Match) -> Text {
        let (words, game, mover) = (self.words, &the_match.game, the_match.game.mover());
        let (name, color) = (self.mentioned(mover), color_choice(mover));
        match game.phase {
            _ if the_match.seats[mover].autopilot => say!(words, "board-autopilot", name = self.named(mover)),
            _ if the_match.seats[mover].who.player().is_none() => say!(words, "board-thinking"),
            Phase::Moving(turn) => {
                let key = if turn.is_complete() { "board-to-confirm" } else { "board-to-move" };
                let mut text = say!(words, key, name = name, color = color, roll = roll_call(words, turn.roll()));
                if !turn.steps().is_empty() {
                    let steps = play_words(words, turn.steps());
                    text.line(say!(words, "board-so-far", steps = steps));
                }
                if let Some(throws) = mother_warning(the_match) {
                    text.paragraph(say!(words, "mother-warning", n = throws));
                }
                text
            }
            Phase::ToRoll | Phase::Over(_) => say!(words, "board-to-roll", name = name, color = color),
        }
    }

    /// Mentions the player who did not end it, once.
    fn ending(&self, the_match: &Match, how: End, by: Color) -> Text {
        let words = self.words;
        let name = |color: Color| if color == by { self.named(color) } else { self.mentioned(color) };
        if how == End::ByVerdict {
            return say!(words, "tournament-match-over");
        }
        let Some(outcome) = the_match.game.outcome() else {
            let key = if how == End::ByAdmin { "ended-by-admin" } else { "ended-cancelled" };
            return say!(words, key, by = name(by), other = name(!by));
        };
        let mut text = self.outcome(outcome, name);
        text.line(self.score_line(the_match.score()));
        if let Some(winner) = outcome.winner().filter(|_| self.state.terms.points > 1) {
            let key = if how == End::Conceded { "match-conceded" } else { "match-won" };
            text.line(say!(words, key, winner = self.named(winner)));
        }
        text
    }
}
