//! Why something was not done, and what can be done instead.

use super::narration::play_words;
use super::tournament;
use crate::chat::moves::{Correction, correction};
use crate::chat::{BadOption, Text, Unreadable, Words, say};
use crate::coach::ExerciseRefusal;
use crate::games::{Limit, Refused};
use crate::rules::{Illegal, Step, Steps, Turn};
use crate::session::{Refusal, Status};

const MOST_STEPS_LISTED: usize = 30;

pub fn refusal(words: Words, refused: &Refused) -> Text {
    let key = match *refused {
        Refused::Session(refusal) => return session_refusal(words, refusal),
        Refused::Exercise(refusal) => return exercise_refusal(words, refusal),
        Refused::Tournament(refusal) => return tournament::refusal(words, refusal),
        Refused::Move(illegal, ref turn, hops) => return illegal_move(words, illegal, **turn, hops),
        Refused::Limit(limit, most) => return over_limit(words, limit, most),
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
    };
    say!(words, key)
}

fn exercise_refusal(words: Words, refusal: ExerciseRefusal) -> Text {
    let key = match refusal {
        ExerciseRefusal::Illegal(illegal) => return broken_rule(words, illegal),
        ExerciseRefusal::Stale => "refused-stale",
        ExerciseRefusal::NothingToUndo => "puzzle-nothing-to-undo",
        ExerciseRefusal::NotYours => "puzzle-not-yours",
        ExerciseRefusal::Gone => "puzzle-gone",
        ExerciseRefusal::Judged => "puzzle-judged",
        ExerciseRefusal::OneAnswer => "puzzle-answered",
    };
    say!(words, key)
}

fn session_refusal(words: Words, refusal: Refusal) -> Text {
    let key = match refusal {
        Refusal::Illegal(illegal) => return broken_rule(words, illegal),
        Refusal::Stale => "refused-stale",
        Refusal::OfferClosed => "refused-offer-closed",
        Refusal::OwnOffer => "refused-own-offer",
        Refusal::NotInvited => "refused-not-invited",
        Refusal::NotSeated => "refused-not-seated",
        Refusal::NotYourTurn => "refused-not-your-turn",
        Refusal::RollFirst => "refused-roll-first",
        Refusal::AlreadyRolled => "refused-already-rolled",
        Refusal::NothingToUndo => "refused-nothing-to-undo",
        Refusal::NothingToConfirm => "refused-nothing-to-confirm",
        Refusal::InTournament => "refused-in-tournament",
        Refusal::TooLateToCancel => "refused-too-late-to-cancel",
        Refusal::NotOverdue => "refused-not-overdue",
        Refusal::HintsNotAgreed => "hints-not-agreed",
        Refusal::NotStarted => "refused-not-started",
        Refusal::TurnIsFinal => "refused-turn-is-final",
        Refusal::NoPointToOffer => "refused-no-point-to-offer",
        Refusal::NoPointOffered => "refused-no-point-offered",
        Refusal::NotARace => "refused-not-a-race",
        Refusal::OnAutopilot => "refused-on-autopilot",
        Refusal::NotOnAutopilot => "not-your-button",
        Refusal::MidTurn => "refused-mid-turn",
        Refusal::Shelved => "refused-shelved",
        Refusal::NotShelved => "refused-not-shelved",
        Refusal::Over => "refused-over",
    };
    say!(words, key)
}

fn over_limit(words: Words, limit: Limit, most: i64) -> Text {
    let key = match limit {
        Limit::OffersByPerson => "limit-offers-person",
        Limit::OffersInChat => "limit-offers-chat",
        Limit::GamesOfPerson => "limit-games-person",
        Limit::GamesOfHost => "limit-games-host",
        Limit::GamesInChat => "limit-games-chat",
    };
    say!(words, key, n = most)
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
        text.line(say!(words, key, command = words.code(format_args!("/move {meant}"))));
    }
    let steps = words.list(reached.next_steps().into_iter().take(MOST_STEPS_LISTED).map(|step| words.ltr(step)));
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
    let hop = |key, hop: Step| say!(words, key, hop = words.ltr(hop));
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
