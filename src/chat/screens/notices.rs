//! What is said about a session apart from its board: reminders, questions, and its line in a list.

use super::Viewing;
use super::general::no_button;
use crate::chat::{Button, ButtonData, Intent, Screen, Span, Text, say};
use crate::rules::{Color, Situation};
use crate::session::{Action, MINUTE, Match, Permissions, Status, Time};
use crate::store::Notice;

impl Viewing {
    /// `None` once play has moved on. `title` and `link` lead to the game's own chat.
    pub fn notice(&self, notice: Notice, title: &str, link: Option<String>) -> Option<Screen> {
        let (words, the_match) = (self.words, self.state.as_match()?);
        let (mover, wait) =
            (the_match.game.mover(), the_match.wait().filter(|_| notice.turn() == Some(the_match.turn_serial())));
        let (name, other) = (self.mentioned(mover), self.named(!mover));
        Some(match notice {
            Notice::PrivateBoards => super::private_boards::suggestion(words),
            Notice::GameOver { game } => {
                let game = the_match.games().find(|played| played.number == game)?;
                let mut text = self.recap(the_match, game, self.numbering(the_match, game));
                text.paragraph(self.outcome(game.outcome()?, |color| self.named(color)));
                text.line(self.score_line(the_match.score_after(game.number)));
                self.illustrated(text.into(), the_match, game).with_row(self.looks_back(game))
            }
            Notice::DiceRenewed { renewal } => {
                let renewal = the_match.renewals.get(renewal)?;
                let text = say!(words, "dice-renewed", pairing = self.pairing(), turn = renewal.turn + 1);
                let small_print = say!(words, "commitment", hex = words.code(hex::encode(renewal.commitment)));
                Screen { small_print, ..text.into() }
            }
            Notice::Reminder { .. } => wait.map(|_| say!(words, "reminder", name = name, other = other))?.into(),
            Notice::ClockWarning { .. } => {
                let left = wait.and(self.state.time_left).filter(|left| !left.is_zero())?;
                say!(words, "clock-warning", name = name, time = words.duration(left)).into()
            }
            Notice::Overdue { .. } => {
                wait.filter(|wait| wait.is_overdue())?;
                let text = say!(words, "clock-overdue", name = self.mentioned(!mover), other = self.named(mover));
                let choices = [("button-claim", Action::Claim), ("button-more-time", Action::MoreTime)];
                Screen::from(text)
                    .with_row(choices.map(|(key, action)| self.play_button(the_match, words.label(key), action, None)))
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

    pub fn resign_question(&self, the_match: &Match, color: Color) -> Screen {
        let (words, terms) = (self.words, self.state.terms);
        let points = the_match.game.forfeit_outcome(color, crate::rules::Reason::Resign).points_for(!color);
        let goes_on = terms.points > 1 && the_match.score()[!color] + points < terms.points;
        let (name, other, points) = (self.named(color), self.named(!color), say!(words, "points", n = points));
        let button = |key, whole_match| {
            self.play_button(the_match, words.label(key), Action::Resign { whole_match }, Some(color))
        };
        let may_offer = Permissions { the_match, terms: &terms, color }.check(Action::OfferPoint).is_ok();
        let offer = may_offer
            .then(|| self.play_button(the_match, words.label("button-offer-point"), Action::OfferPoint, Some(color)));
        Screen::from(say!(words, "resign-question", name = name, other = other, points = points))
            .with_row(goes_on.then(|| button("button-concede", true)))
            .with_row([button("button-resign", false)].into_iter().chain(offer))
            .with_row(self.state.players[color].as_ref().map(|player| no_button(words, player.address.id)))
    }

    /// Nothing but the position, so that it can be copied.
    pub fn position(&self, the_match: &Match) -> Screen {
        let situation =
            Situation { position: the_match.game.position(), roll: the_match.game.turn().map(|turn| turn.roll()) };
        Text::from(Span::Code(situation.to_string())).into()
    }

    /// Who plays whom, from the side of `reader` if they are one of them.
    pub fn title(&self, reader: Option<Color>) -> Text {
        match (self.state.as_match(), reader) {
            (None, _) => say!(self.words, "list-offer", host = self.named(Color::White)),
            (Some(_), None) => self.pairing(),
            (Some(_), Some(reader)) => say!(self.words, "list-against", other = self.named(!reader)),
        }
    }

    /// What tells the session from another between the same players.
    pub fn list_details(&self, reader: Option<Color>, now: Time) -> Text {
        let age = match now.since(self.state.began()) {
            age if age < MINUTE => say!(self.words, "list-new"),
            age => say!(self.words, "list-age", age = self.words.duration(age)),
        };
        // The line itself has the turn's number, unless it says "your turn".
        let waiting =
            self.state.as_match().map(|the_match| &the_match.game).filter(|game| Some(game.mover()) == reader);
        let mut details = vec![age, self.terms()];
        details.extend(waiting.map(|game| say!(self.words, "title-turn", turn = game.turns.len() + 1)));
        details.retain(|detail| !detail.is_empty());
        say!(self.words, "title", parts = self.words.list(details), tag = self.tag())
    }

    /// The session's line in a numbered list.
    pub fn list_line(&self, number: usize, reader: Option<Color>, title: &str, link: Option<String>) -> Text {
        let state = match (self.state.status(), self.state.as_match()) {
            (Status::Playing, Some(the_match)) if Some(the_match.game.mover()) == reader => "yours",
            (Status::Playing, _) => "playing",
            (Status::Shelved, _) => "shelved",
            (Status::Offered, _) => "offered",
            (Status::Closed | Status::Over, _) => "over",
        };
        let turn = self.state.as_match().map_or(0, |the_match| the_match.game.turns.len() + 1);
        let mut line =
            say!(self.words, "list-line", number = number, title = self.title(reader), state = state, turn = turn);
        line.line(self.whereabouts(title, link));
        line
    }

    /// The button that goes with that line. It is labelled by number, since a name could look like another button.
    pub fn list_button(&self, number: usize, reader: Option<Color>, intent: Intent) -> Option<Button> {
        Some(match intent {
            Intent::Action(action) => self.play_button(self.state.as_match()?, number.to_string(), action, reader),
            Intent::Command(ask) => Button::new(number.to_string(), ButtonData::Session(self.state.id, ask)),
        })
    }
}
