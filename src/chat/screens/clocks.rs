//! Clocks in words.

use std::time::Duration;

use super::Viewing;
use crate::chat::{Text, Words, say};
use crate::rules::Color;
use crate::session::{LiveClock, Match, Terms};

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

impl Viewing {
    /// The time of a live game as it stood when the board was drawn.
    pub(super) fn clock_line(&self, the_match: &Match) -> Text {
        let (words, mover) = (self.words, the_match.game.mover());
        let Some(left) = self.state.time_left.filter(|_| self.state.terms.is_live()) else { return Text::default() };
        let Some(banks) = self.state.banks else { return say!(words, "clock-turn", time = clock_face(words, left)) };
        say!(
            words,
            "clock-banks",
            name = self.named(mover),
            time = clock_face(words, banks[mover]),
            other = self.named(!mover),
            other_time = clock_face(words, banks[!mover])
        )
    }

    /// In place of the prompt, until a live game can start.
    pub(super) fn waiting_for_boards(&self, the_match: &Match) -> Text {
        let unready = Color::BOTH.into_iter().filter(|&color| the_match.waits_to_start_for(color));
        say!(self.words, "board-waiting-to-start", names = self.words.list(unready.map(|color| self.mentioned(color))))
    }
}
