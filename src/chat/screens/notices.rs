//! What is said about a session apart from its board: reminders, questions, and its line in a list.

use super::ChatContext;
use super::board::{illustrated, numbering};
use super::clocks::clock_line;
use super::keyboard::{looks_back, play_button};
use super::narration::{outcome_words, score_line};
use super::offer::{commitment, dice_check};
use super::players::{mentioned, named, pairing};
use super::recap::recap;
use crate::chat::{Button, Screen, Span, Text, Words, say};
use crate::games::MatchState;
use crate::rules::{Color, Situation};
use crate::session::{Action, Match, Permissions};
use crate::store::Notice;

/// `None` once play has moved on.
pub fn notice(cx: &ChatContext, board: &MatchState, notice: Notice) -> Option<Screen> {
    let words = cx.words;
    let (mover, wait) = (board.game.mover(), board.wait().filter(|_| notice.turn() == Some(board.turn_serial())));
    let (name, other) = (mentioned(cx, &board.info, mover), named(words, &board.info, !mover));
    Some(match notice {
        Notice::PrivateBoards => super::private_boards::suggestion(words),
        Notice::GameOver { game } => {
            let game = board.game_numbered(game)?;
            let mut text = recap(words, board, game, numbering(cx, board, game));
            text.paragraph(outcome_words(words, game.outcome()?, |color| named(words, &board.info, color)));
            text.line(score_line(words, &board.info, board.score_after(game.number)));
            illustrated(cx, board, text.into(), game).with_row(looks_back(cx, &board.info, game))
        }
        Notice::DiceRenewed { renewal } => {
            let renewal = board.renewals.get(renewal)?;
            let text = say!(words, "dice-renewed", pairing = pairing(words, &board.info), turn = renewal.turn + 1);
            let small_print = dice_check(words, commitment(words, renewal.commitment));
            Screen { small_print, ..text.into() }
        }
        Notice::Reminder { .. } => wait.map(|_| say!(words, "reminder", name = name, other = other))?.into(),
        Notice::ClockWarning { .. } => {
            let left = wait.and(board.time_left).filter(|left| !left.is_zero())?;
            let mut text = say!(words, "clock-warning", name = name, time = words.duration(left));
            if board.time_ends.is_some() {
                text.line(clock_line(words, board));
            }
            text.into()
        }
        Notice::Overdue { .. } => {
            wait.filter(|wait| wait.is_overdue())?;
            let text = say!(
                words,
                "clock-overdue",
                name = mentioned(cx, &board.info, !mover),
                other = named(words, &board.info, mover)
            );
            let choices = [("button-claim", Action::Claim), ("button-more-time", Action::MoreTime)];
            Screen::from(text).with_row(choices.map(|(key, action)| play_button(board, words.label(key), action, None)))
        }
    })
}

pub fn resign_question(words: Words, board: &MatchState, color: Color, no: Option<Button>) -> Screen {
    let terms = board.info.terms;
    let points = board.game.forfeit_outcome(color, crate::rules::Reason::Resign).points_for(!color);
    let goes_on = terms.points > 1 && board.score()[!color] + points < terms.points;
    let (name, other, points) =
        (named(words, &board.info, color), named(words, &board.info, !color), say!(words, "points", n = points));
    let button = |key, whole_match| play_button(board, words.label(key), Action::Resign { whole_match }, Some(color));
    let may_offer = Permissions { the_match: board, terms: &terms, color }.check(Action::OfferPoint).is_ok();
    let offer =
        may_offer.then(|| play_button(board, words.label("button-offer-point"), Action::OfferPoint, Some(color)));
    Screen::from(say!(words, "resign-question", name = name, other = other, points = points))
        .with_row(goes_on.then(|| button("button-concede", true)))
        .with_row([button("button-resign", false)].into_iter().chain(offer))
        .with_row(no)
}

/// Nothing but the position, so that it can be copied.
pub fn position(the_match: &Match) -> Screen {
    let situation =
        Situation { position: the_match.game.position(), roll: the_match.game.turn().map(|turn| turn.roll()) };
    Text::from(Span::Code(situation.to_string())).into()
}
