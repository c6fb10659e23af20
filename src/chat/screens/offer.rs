//! The challenge's message. It stays in the chat, with the commitment and then the salt.

use super::viewing::{Viewing, level_label};
use crate::chat::{Button, ButtonData, Platform, Screen, SessionCommand, Shortcut, Span, Target, Text, say};
use crate::computer::Level;
use crate::rules::{Color, RuleSet};
use crate::session::{Closed, Invitee, Offer, Stage};

impl Viewing {
    pub fn offer(&self) -> Screen {
        let (words, host) = (self.words, self.named(Color::White));
        let mut screen = match &self.state.stage {
            Stage::Offer(offer) => match offer.closed {
                None => self.open_offer(offer),
                Some(Closed::Declined) => say!(words, "offer-declined", host = host).into(),
                Some(Closed::Withdrawn) => say!(words, "offer-withdrawn", host = host).into(),
                Some(Closed::Expired) => say!(words, "offer-expired", host = host).into(),
            },
            Stage::Match(the_match) => {
                let mut text = say!(words, "offer-accepted", white = host, black = self.named(Color::Black));
                text.line(self.terms());
                the_match.games().take(1).for_each(|first| text.line(self.opening(first)));
                let alerts = self.alerts_button().filter(|_| !the_match.is_solo());
                Screen::from(text).with_row(self.private_board_button(the_match).into_iter().chain(alerts))
            }
        };
        screen.small_print = self.commitment_and_salt();
        if self.state.as_match().is_none() {
            screen.small_print.line(self.secret());
        }
        screen
    }

    pub(super) fn commitment_and_salt(&self) -> Text {
        let words = self.words;
        let mut text = say!(words, "commitment", hex = words.code(hex::encode(self.state.commitment)));
        if let Some(the_match) = self.state.as_match() {
            text.line(say!(words, "salt", salt = words.code(&the_match.salt)));
        }
        text
    }

    pub(super) fn secret(&self) -> Text {
        let renewals = self.state.as_match().into_iter().flat_map(|the_match| &the_match.renewals);
        let mut text = Text::default();
        for secret in self.revealed_secret.into_iter().chain(renewals.filter_map(|renewal| renewal.secret)) {
            text.line(say!(self.words, "secret", hex = self.words.code(hex::encode(secret))));
        }
        text
    }

    fn open_offer(&self, offer: &Offer) -> Screen {
        let (words, host) = (self.words, self.named(Color::White));
        let ask = |label: String, ask: SessionCommand| Button::new(label, ButtonData::Session(self.state.id, ask));
        let accept = ask(words.label("button-accept"), SessionCommand::Accept(None));
        let (decline, withdraw) = (words.label("button-decline"), words.label("button-withdraw"));
        let (decline, withdraw) = (ask(decline, SessionCommand::Decline), ask(withdraw, SessionCommand::Decline));
        let (mut text, answers) = match &offer.to {
            Invitee::Anyone => (say!(words, "offer-open", host = host), vec![accept, withdraw.clone()]),
            Invitee::Handle(handle) => {
                let guest = words.left_to_right(Span::Handle(handle.clone()));
                (say!(words, "offer-named", host = host, guest = guest), vec![accept, decline])
            }
            Invitee::Player(_) => {
                let key = if offer.rematch_of.is_some() { "offer-rematch" } else { "offer-named" };
                let answers = if self.is_here(Color::Black) { vec![accept, decline] } else { vec![withdraw.clone()] };
                (say!(words, key, host = host, guest = self.mentioned(Color::Black)), answers)
            }
            Invitee::Code(_) => {
                let answers = if self.private { vec![withdraw.clone()] } else { vec![accept, withdraw.clone()] };
                (say!(words, "offer-invitation", host = host), answers)
            }
            Invitee::Computer(level) if offer.level_chosen => {
                let label = format!("{} {}", words.label("button-start-solo"), level_label(words, *level));
                (say!(words, "offer-solo-chosen", host = host), vec![ask(label, SessionCommand::Accept(Some(*level)))])
            }
            Invitee::Computer(proposed) => {
                let mark = |level| if level == *proposed { "• " } else { "" };
                let levels = Level::ALL.map(|level| {
                    ask(format!("{}{}", mark(level), level_label(words, level)), SessionCommand::Accept(Some(level)))
                });
                (say!(words, "offer-solo", host = host), levels.into())
            }
        };
        text.line(self.terms());
        if let Invitee::Code(code) = &offer.to {
            text.paragraph(self.ways_to_join(code));
        }
        let language = ask(words.label("button-other-language"), SessionCommand::Lang(words.lang.other()));
        let beside = if let Invitee::Computer(_) = offer.to { Some(withdraw) } else { self.alerts_button() };
        // A second tap on Rematch lands on the bottom row, which must neither withdraw the offer nor translate it.
        let rows = match offer.rematch_of {
            _ if offer.level_chosen => [[language].into_iter().chain(beside).collect(), answers],
            Some(_) if beside.is_some() => [answers, Vec::from_iter(beside)],
            _ => [answers, [language].into_iter().chain(beside).collect()],
        };
        rows.into_iter().fold(text.into(), Screen::with_row)
    }

    /// The links are in the text, since a forwarded message loses its buttons.
    fn ways_to_join(&self, code: &str) -> Text {
        let words = self.words;
        let link = |url: String| words.left_to_right(Span::Link { label: url.clone(), url });
        let mut text = Text::default();
        if let Some(url) = self.bot(Platform::Telegram).and_then(|bot| bot.start_link(&format!("join_{code}"))) {
            text.line(say!(words, "invitation-telegram", link = link(url)));
        }
        if let Some(url) = self.bot(Platform::Discord).and_then(|bot| bot.install_link()) {
            text.line(say!(words, "invitation-discord", link = link(url)));
        }
        text.line(say!(words, "invitation-code", command = words.code(format_args!("/join {code}"))));
        text
    }

    /// Telegram lets a bot write only to someone who has opened its chat, so there it is a link.
    fn alerts_button(&self) -> Option<Button> {
        let label = self.words.label("button-alerts");
        (!self.private).then(|| match self.bot(self.platform).and_then(|bot| bot.start_link("alerts")) {
            Some(url) => Button { label, target: Target::Url(url) },
            None => Button::new(label, ButtonData::Shortcut(Shortcut::Alerts)),
        })
    }

    /// Whatever differs from a plain game.
    pub(super) fn terms(&self) -> Text {
        let (words, terms) = (self.words, self.state.terms);
        let parts = [
            (terms.points > 1).then(|| say!(words, "terms-match", n = terms.points)),
            (terms.rules == RuleSet::Plakoto).then(|| say!(words, "terms-plakoto")),
            super::clocks::clock_terms(words, terms),
            terms.hints.then(|| say!(words, "terms-hints")),
        ];
        words.list(parts.into_iter().flatten())
    }
}
