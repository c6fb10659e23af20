//! Clocks in words.

use std::time::Duration;

use super::ChatContext;
use super::players::{mentioned, named};
use crate::chat::{Text, TimeParts, Words, say};
use crate::games::MatchState;
use crate::rules::Color;
use crate::session::{LiveClock, Terms};

/// The clock that a challenge proposes, if any.
pub(super) fn clock_terms(words: Words, terms: Terms) -> Option<Text> {
    Some(match terms.live_clock {
        Some(LiveClock::Bank { minutes, delay_seconds }) => {
            let (bank, delay) = (say!(words, "minutes", n = minutes), say!(words, "seconds", n = delay_seconds));
            say!(
                words,
                "terms-bank",
                short = words.ltr(format_args!("{minutes}+{delay_seconds}")),
                bank = bank,
                delay = delay
            )
        }
        _ => say!(words, "terms-clock", time = words.duration(terms.clock()?)),
    })
}

fn clock_face(words: Words, time: Duration) -> Text {
    words.ltr(format_args!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60))
}

/// When a slow turn's time ends, or the time of a live game as it stood when the board was drawn.
pub(super) fn clock_line(words: Words, board: &MatchState) -> Text {
    if let Some(ends) = board.time_ends {
        return say!(words, "clock-ends", time = words.time(ends, TimeParts::Both));
    }
    let mover = board.game.mover();
    let Some(left) = board.time_left.filter(|_| board.info.terms.is_live()) else { return Text::default() };
    let Some(banks) = board.banks else { return say!(words, "clock-turn", time = clock_face(words, left)) };
    say!(
        words,
        "clock-banks",
        name = named(words, &board.info, mover),
        time = clock_face(words, banks[mover]),
        other = named(words, &board.info, !mover),
        other_time = clock_face(words, banks[!mover])
    )
}

/// In place of the prompt, until a live game can start.
pub(super) fn waiting_for_boards(cx: &ChatContext, board: &MatchState) -> Text {
    if board.is_inline() {
        return say!(cx.words, "inline-reaching");
    }
    let unready = Color::BOTH.into_iter().filter(|&color| board.waits_to_start_for(color));
    say!(
        cx.words,
        "board-waiting-to-start",
        names = cx.words.list(unready.map(|color| mentioned(cx, &board.info, color)))
    )
}
