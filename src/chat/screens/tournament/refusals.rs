//! Why a tournament said no.

use crate::chat::screens::bad_option;
use crate::chat::{BadRequest, Text, Words, say};
use crate::tournament::Refusal;

pub fn refusal(words: Words, refusal: Refusal) -> Text {
    let key = match refusal {
        Refusal::Full(places) => return say!(words, "tournament-full", n = places),
        Refusal::TooFew(fewest) => return say!(words, "tournament-too-few", n = fewest),
        Refusal::NotOrganiser => "tournament-not-organiser",
        Refusal::AlreadyJoined => "tournament-already-joined",
        Refusal::NotJoined => "tournament-not-joined",
        Refusal::NoMoreComputers => "tournament-no-more-computers",
        Refusal::NoPeople => "tournament-no-people",
        Refusal::RoundTooShort => "tournament-round-too-short",
        Refusal::NotStarted => "tournament-not-started",
        Refusal::AlreadyStarted => "tournament-already-started",
        Refusal::NoMatch => "tournament-no-match",
        Refusal::AlreadyReady => "tournament-already-ready",
        Refusal::AlreadyPlaying => "tournament-already-playing",
        Refusal::OwnMatch => "tournament-own-match",
        Refusal::AlreadyDecided => "tournament-already-decided",
        Refusal::Stale => "tournament-stale",
        Refusal::Over => "tournament-over",
    };
    say!(words, key)
}

pub fn bad_request(words: Words, bad: &BadRequest) -> Text {
    match bad {
        BadRequest::Unknown(word) => say!(words, "tournament-unknown-word", word = words.quote(word)),
        BadRequest::Option(option) => bad_option(words, option, false),
        BadRequest::Round(word) => say!(words, "tournament-bad-round", word = words.quote(word)),
        BadRequest::RoundTooShort => refusal(words, Refusal::RoundTooShort),
        BadRequest::Hints => say!(words, "tournament-no-hints"),
        BadRequest::NoName => say!(words, "tournament-no-name"),
        BadRequest::TooLong(most) => say!(words, "tournament-too-long", n = *most),
    }
}
