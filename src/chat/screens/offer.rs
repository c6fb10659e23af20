//! The challenge's message. It stays in the chat, with the commitment and then the salt.

use super::ChatContext;
use super::clocks::clock_terms;
use super::narration::opening;
use super::players::{level_label, mentioned, named};
use crate::chat::{Button, ButtonData, Screen, SessionCommand, Span, Text, Tone, Words, say};
use crate::computer::Level;
use crate::games::{MatchState, OfferState, SessionInfo};
use crate::rules::{Color, RuleSet};
use crate::session::{Closed, Invitee, Offer, Terms};

/// `secret` is that of the dice, once the offer has come to nothing.
pub fn offer(cx: &ChatContext, OfferState { info, offer }: &OfferState, secret: Option<[u8; 32]>) -> Screen {
    let (words, host) = (cx.words, named(cx.words, info, Color::White));
    let screen = match offer.closed {
        None => open_offer(cx, info, offer),
        Some(Closed::Declined) => say!(words, "offer-declined", host = host).into(),
        Some(Closed::Withdrawn) => say!(words, "offer-withdrawn", host = host).into(),
        Some(Closed::Expired) => say!(words, "offer-expired", host = host).into(),
    };
    let mut small_print = commitment(words, info.commitment);
    small_print.line(secrets(words, secret));
    Screen { small_print: dice_check(words, small_print), ..screen }
}

pub fn accepted_offer(cx: &ChatContext, board: &MatchState) -> Screen {
    let (words, info) = (cx.words, &board.info);
    let [white, black] = Color::BOTH.map(|color| named(words, info, color));
    let mut text = say!(words, "offer-accepted", white = white, black = black);
    text.line(terms_words(words, info.terms));
    board.games().take(1).for_each(|first| text.line(opening(words, info, first)));
    Screen { small_print: dice_check(words, commitment_and_salt(words, board)), ..text.into() }
}

/// Small print that folds these lines away under a heading.
pub(super) fn dice_check(words: Words, lines: Text) -> Text {
    if lines.is_empty() { lines } else { Text::lines([say!(words, "dice-check"), lines]) }
}

pub(super) fn commitment(words: Words, commitment: [u8; 32]) -> Text {
    say!(words, "commitment", hex = words.code(hex::encode(commitment)))
}

pub(super) fn commitment_and_salt(words: Words, board: &MatchState) -> Text {
    let mut text = commitment(words, board.info.commitment);
    text.line(say!(words, "salt", salt = words.code(&board.salt)));
    text
}

pub(super) fn secrets(words: Words, secrets: impl IntoIterator<Item = [u8; 32]>) -> Text {
    Text::lines(secrets.into_iter().map(|secret| say!(words, "secret", hex = words.code(hex::encode(secret)))))
}

fn open_offer(cx: &ChatContext, info: &SessionInfo, offer: &Offer) -> Screen {
    let (words, host) = (cx.words, named(cx.words, info, Color::White));
    let ask = |label: String, ask: SessionCommand| Button::new(label, ButtonData::Session(info.id, ask));
    let accept = ask(words.label("button-accept"), SessionCommand::Accept(None)).toned(Tone::Success);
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
            let answers = if info.own_seats[Color::Black] { vec![accept, decline] } else { vec![withdraw.clone()] };
            (say!(words, key, host = host, guest = mentioned(cx, info, Color::Black)), answers)
        }
        Invitee::Code(_) => {
            let answers = if cx.private { vec![withdraw.clone()] } else { vec![accept, withdraw.clone()] };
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
    text.line(terms_words(words, info.terms));
    if let Invitee::Code(code) = &offer.to {
        text.paragraph(ways_to_join(cx, code));
    }
    let language = ask(words.label("button-other-language"), SessionCommand::Lang(words.lang.other()));
    let beside = matches!(offer.to, Invitee::Computer(_)).then_some(withdraw);
    let others = [language].into_iter().chain(beside).collect();
    let rows = if offer.level_chosen { [others, answers] } else { [answers, others] };
    rows.into_iter().fold(text.into(), Screen::with_row)
}

/// The links are in the text, since a forwarded message loses its buttons.
fn ways_to_join(cx: &ChatContext, code: &str) -> Text {
    let (words, mut text) = (cx.words, Text::default());
    for bot in &cx.bots {
        if let Some(url) = bot.links.start(&format!("join_{code}")).or_else(|| bot.links.install()) {
            let link = words.left_to_right(Span::Link { label: url.clone(), url });
            text.line(say!(words, &format!("invitation-{}", bot.platform.name()), link = link));
        }
    }
    text.line(say!(words, "invitation-code", command = words.code(format_args!("/join {code}"))));
    text
}

/// Whatever differs from a plain game.
pub(super) fn terms_words(words: Words, terms: Terms) -> Text {
    let parts = [
        (terms.points > 1).then(|| say!(words, "terms-match", n = terms.points)),
        (terms.rules == RuleSet::Plakoto).then(|| say!(words, "terms-plakoto")),
        clock_terms(words, terms),
        terms.hints.then(|| say!(words, "terms-hints")),
    ];
    words.list(parts.into_iter().flatten())
}
