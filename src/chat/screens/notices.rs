//! What is said about a session apart from its board: reminders, questions, and its line in a list.

use super::Viewing;
use crate::chat::{Attachment, Button, Content, Press, Screen, Span, Text, Wish, say};
use crate::rules::{Color, Situation};
use crate::session::{Act, Match, Notice, Status};

impl Viewing<'_> {
    /// `None` once play has moved on. `title` and `link` lead to the game's own chat.
    pub fn notice(&self, notice: Notice, title: &str, link: Option<String>) -> Option<Screen> {
        let (words, contest) = (self.words, self.session.contest()?);
        let (mover, wait) =
            (contest.game.mover(), contest.wait().filter(|_| notice.turn() == Some(contest.turn_serial())));
        let (name, other) = (self.mentioned(mover), self.named(!mover));
        Some(match notice {
            Notice::GameOver { game } => {
                let game = contest.games().find(|played| played.number == game)?;
                let mut text = self.outcome(game.outcome()?, |color| self.named(color));
                text.line(self.score_line(contest.score_after(game.number)));
                self.illustrated(text.into(), contest, game).with_row(self.looks_back(game))
            }
            Notice::Reminder { .. } => wait.map(|_| say!(words, "reminder", name = name, other = other))?.into(),
            Notice::ClockWarning { .. } => {
                let left = wait?.time_left(&self.session.terms, self.now).filter(|left| !left.is_zero())?;
                say!(words, "clock-warning", name = name, time = words.duration(left)).into()
            }
            Notice::Overdue { .. } => {
                wait.filter(|wait| wait.is_overdue())?;
                let text = say!(words, "clock-overdue", name = self.mentioned(!mover), other = self.named(mover));
                let choices = [("button-claim", Act::Claim), ("button-more-time", Act::MoreTime)];
                Screen::from(text)
                    .with_row(choices.map(|(key, act)| self.play_button(contest, words.label(key), act, None)))
            }
            Notice::YourTurn { .. } => {
                let mut text = wait.map(|_| say!(words, "alert", other = other))?;
                text.line(self.whereabouts(title, link));
                text.into()
            }
        })
    }

    fn whereabouts(&self, title: &str, link: Option<String>) -> Text {
        let title = (!title.is_empty()).then(|| self.words.quote(title));
        let link = link.map(|url| Span::Link { label: self.words.label("link-board"), url }.into());
        let place = self.words.list(title.into_iter().chain(link));
        if place.is_empty() { place } else { say!(self.words, "whereabouts", place = place) }
    }

    pub fn resign_question(&self, contest: &Match, color: Color) -> Screen {
        let (words, terms) = (self.words, self.session.terms);
        let points = contest.game.forfeit_outcome(color, crate::rules::Reason::Resign).points_for(!color);
        let goes_on = terms.points > 1 && contest.score()[!color] + points < terms.points;
        let (name, other, points) = (self.named(color), self.named(!color), say!(words, "points", n = points));
        let button =
            |key, whole_match| self.play_button(contest, words.label(key), Act::Resign { whole_match }, Some(color));
        Screen::from(say!(words, "resign-question", name = name, other = other, points = points))
            .with_row([button("button-resign", false)])
            .with_row(goes_on.then(|| button("button-concede", true)))
    }

    /// Nothing but the position, so that it can be copied.
    pub fn position(&self, contest: &Match) -> Screen {
        let situation =
            Situation { position: contest.game.position(), roll: contest.game.turn().map(|turn| turn.roll()) };
        Text::from(Span::Code(situation.to_string())).into()
    }

    pub fn export(&self) -> Option<Screen> {
        let content = Content::Record(self.session.record(&self.names())?.to_string());
        let text = say!(self.words, "export", pairing = self.pairing());
        Some(Screen { attachment: Some(Attachment { content, description: text.plain() }), ..text.into() })
    }

    /// Who plays whom, from the side of `reader` if they are one of them.
    fn title(&self, reader: Option<Color>) -> Text {
        match (self.session.contest(), reader) {
            (None, _) => say!(self.words, "list-offer", host = self.named(Color::White)),
            (Some(_), None) => self.pairing(),
            (Some(_), Some(reader)) => say!(self.words, "list-against", other = self.named(!reader)),
        }
    }

    /// The session's line in a numbered list.
    pub fn list_line(&self, number: usize, reader: Option<Color>, title: &str, link: Option<String>) -> Text {
        let state = match (self.session.status(), self.session.contest()) {
            (Status::Playing, Some(contest)) if Some(contest.game.mover()) == reader => "yours",
            (Status::Playing, _) => "playing",
            (Status::Shelved, _) => "shelved",
            (Status::Offered, _) => "offered",
            (Status::Closed | Status::Over, _) => "over",
        };
        let turn = self.session.contest().map_or(0, |contest| contest.game.turns.len() + 1);
        let mut line =
            say!(self.words, "list-line", number = number, title = self.title(reader), state = state, turn = turn);
        line.line(self.whereabouts(title, link));
        line
    }

    /// The button that goes with that line. It is labelled by number, since a name could look like another button.
    pub fn list_button(&self, number: usize, reader: Option<Color>, wish: Wish) -> Option<Button> {
        Some(match wish {
            Wish::Act(act) => self.play_button(self.session.contest()?, number.to_string(), act, reader),
            Wish::Ask(ask) => Button::new(number.to_string(), Press::Ask(self.session.id, ask)),
        })
    }
}
