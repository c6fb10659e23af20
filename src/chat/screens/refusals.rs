//! Why something was not done, and what can be done instead.

use super::narration::{play_words, step_words};
use crate::chat::duration;
use crate::chat::moves::{Correction, correction};
use crate::chat::{BadOption, BadRequest, Text, Unreadable, Words, say};
use crate::coach::ExerciseRefusal;
use crate::games::Refused;
use crate::rules::{Illegal, Step, Steps, Turn};
use crate::session::{Refusal, Status};
use crate::tournament::Refusal::{Full, LeagueTooShort, RoundTooShort, StartTooFar, TooFew, TooLongATime};

const MOST_STEPS_LISTED: usize = 30;

pub fn refusal(words: Words, refused: &Refused) -> Text {
    let key = match *refused {
        Refused::Session(Refusal::Illegal(illegal)) | Refused::Exercise(ExerciseRefusal::Illegal(illegal)) => {
            return broken_rule(words, illegal);
        }
        Refused::Session(Refusal::NotOnAutopilot) => "not-your-button",
        Refused::Session(refusal) => refusal.into(),
        Refused::Exercise(ExerciseRefusal::Stale) => "refused-stale",
        Refused::Exercise(refusal) => refusal.into(),
        Refused::Tournament(refusal @ (Full(n) | TooFew(n) | StartTooFar(n))) => {
            return say!(words, refusal.into(), n = n);
        }
        Refused::Tournament(refusal @ (RoundTooShort(time) | LeagueTooShort(time) | TooLongATime(time))) => {
            let round = if let RoundTooShort(_) = refusal { "round " } else { "" };
            let option = words.code(format_args!("{round}{}", duration::written(time)));
            return say!(words, refusal.into(), time = words.duration(time), option = option);
        }
        Refused::Tournament(refusal) => refusal.into(),
        Refused::Move(illegal, ref turn, hops) => return illegal_move(words, illegal, **turn, hops),
        Refused::Limit(limit, most) => return say!(words, limit.into(), n = most),
        Refused::NoSuchSubject => "unknown-button",
        Refused::NoSuchInvitation => "join-unknown",
        Refused::NotYours => "not-your-button",
        Refused::OwnGame => "end-own-game",
        Refused::AlreadyPrivate => "private-board-already",
        Refused::Rematched(_, Status::Offered) => "rematch-offered",
        Refused::Rematched(_, Status::Over) => "rematch-over",
        Refused::Rematched(..) => "rematch-begun",
        Refused::OpponentGone => "rematch-gone",
        Refused::Unwelcome => "rematch-unwelcome",
        Refused::Banned => "other-banned",
        Refused::OutOfReach => "friend-out-of-reach",
    };
    say!(words, key)
}

/// Where some of the hops could be played, the reason and the steps on offer are those that hold after them.
fn illegal_move(words: Words, illegal: Illegal, turn: Turn, hops: Steps) -> Text {
    let (reached, _) = turn.furthest(&hops);
    let playable = Steps::from_slice(&reached.steps()[turn.steps().len()..]).unwrap_or_default();
    let mut text = Text::default();
    if !playable.is_empty() {
        text.line(say!(words, "illegal-after", steps = play_words(words, playable)));
    }
    text.line(match illegal {
        Illegal::NoChecker(point) if playable.iter().any(|step| step.from == point) => {
            say!(words, "illegal-no-checker-left", point = point.number())
        }
        _ => broken_rule(words, illegal),
    });
    if let Some(correction) = correction(hops, turn) {
        let (key, meant) = match correction {
            Correction::OtherEnd(meant) => ("illegal-other-end", meant),
            Correction::Reversed(meant) => ("illegal-reversed", meant),
        };
        let off = format!("/{}", words.label("typed-off"));
        text.line(say!(words, key, command = words.code(format!("/move {meant}").replace("/off", &off))));
    }
    let steps =
        words.list(reached.next_steps().into_iter().take(MOST_STEPS_LISTED).map(|step| step_words(words, step, 1)));
    if !steps.is_empty() {
        text.line(say!(
            words,
            if playable.is_empty() { "illegal-can-play" } else { "illegal-can-follow" },
            steps = steps
        ));
    }
    text
}

fn broken_rule(words: Words, illegal: Illegal) -> Text {
    let hop = |key, hop: Step| say!(words, key, hop = step_words(words, hop, 1));
    match illegal {
        Illegal::NoChecker(point) => say!(words, "illegal-no-checker", point = point.number()),
        Illegal::Pinned(point) => say!(words, "illegal-pinned", point = point.number()),
        Illegal::Closed(point) => say!(words, "illegal-closed", point = point.number()),
        Illegal::PinnedThere(point) => say!(words, "illegal-pinned-there", point = point.number()),
        Illegal::Backward(_) => say!(words, "illegal-backward"),
        Illegal::WrongDistance(step) => hop("illegal-wrong-distance", step),
        Illegal::NoWayThrough(step) => hop("illegal-no-way-through", step),
        Illegal::NotAllInLastQuarter => say!(words, "illegal-not-all-in"),
        Illegal::BearOffWhilePinned(point) => say!(words, "illegal-off-while-pinned", point = point.number()),
        Illegal::HigherChecker(point) => say!(words, "illegal-higher-checker", point = point.number()),
        Illegal::HigherDieFirst(die) => say!(words, "illegal-higher-die", die = die.pips()),
        Illegal::WastesDie(step) => hop("illegal-wastes-die", step),
        Illegal::NoDieLeft => say!(words, "illegal-no-die-left"),
    }
}

pub fn unreadable(words: Words, unreadable: &Unreadable) -> Text {
    let mut text = match unreadable {
        Unreadable::Empty => Text::default(),
        Unreadable::Word(word) => say!(words, "move-unknown-word", word = words.quote(word)),
        Unreadable::NoSuchPoint(number) => say!(words, "move-no-such-point", word = words.quote(number)),
        Unreadable::Unpaired => say!(words, "move-unpaired"),
        Unreadable::TooLong => say!(words, "move-too-long"),
        Unreadable::WrongRoll { stated, real } => {
            return say!(words, "move-wrong-roll", stated = words.ltr(stated), real = words.ltr(real));
        }
    };
    text.line(say!(words, "move-example"));
    text
}

pub fn bad_option(words: Words, bad: &BadOption, solo: bool) -> Text {
    let (key, word) = match bad {
        BadOption::Unknown(word) if solo => ("option-unknown-solo", word),
        BadOption::Unknown(word) => ("option-unknown", word),
        BadOption::Name(word) => ("option-name", word),
        BadOption::Points(word) => ("option-points", word),
        BadOption::Clock(word) => ("option-clock", word),
        BadOption::Repeated(word) => ("option-repeated", word),
        BadOption::Level(word) => ("option-level", word),
        BadOption::SoloClock(word) => ("option-solo-clock", word),
    };
    say!(words, key, word = words.quote(word))
}

pub fn bad_request(words: Words, bad: &BadRequest) -> Text {
    match bad {
        BadRequest::Unknown(word) => say!(words, "tournament-unknown-word", word = words.quote(word)),
        BadRequest::Option(option) => bad_option(words, option, false),
        BadRequest::Round(word) => say!(words, "tournament-bad-round", word = words.quote(word)),
        BadRequest::When(word) => say!(words, "tournament-bad-time", word = words.quote(word)),
        BadRequest::Terms(refused) => refusal(words, &Refused::Tournament(*refused)),
        BadRequest::Hints => say!(words, "tournament-no-hints"),
        BadRequest::NoName => say!(words, "tournament-no-name"),
        BadRequest::TooLong(most) => say!(words, "tournament-too-long", n = *most),
    }
}
