//! What the group is told once.

use std::time::Duration;

use super::view::TournamentView;
use crate::chat::{Screen, say};
use crate::session::{PlayerId, Who};
use crate::tournament::{Competition, Pairing, Stopped};

/// Short names, as mentions on Discord, take four times as much, and a message has 2,000.
const ROOM_FOR_MENTIONS: usize = 450;

/// For those who cannot be reminded privately. `None` if there is no one, or no one any more.
pub fn group_reminder(view: &TournamentView, competition: &Competition, round: usize) -> Option<Screen> {
    let absentees = view.unreached_absentees(competition);
    if absentees.is_empty() || round != competition.round || view.tournament.is_over() {
        return None;
    }
    let time = view.until(competition.open_pairings().filter_map(|(_, pairing)| pairing.forfeit_at()).min()?);
    let mut text = view.heading(competition, round);
    text.line(say!(
        view.words,
        "tournament-group-reminder",
        names = view.list(absentees, ROOM_FOR_MENTIONS),
        time = time
    ));
    Some(Screen::from(text).with_row([view.ready_button(round)].into_iter().chain(view.private_button())))
}

pub fn extended(view: &TournamentView, by: PlayerId, extra: Duration) -> Screen {
    let (by, time) = (view.named(Who::Player(by)), view.words.duration(extra));
    say!(view.words, "tournament-extended", name = view.titled(), by = by, time = time).into()
}

pub fn awarded(view: &TournamentView, competition: &Competition, pairing: &Pairing, by: PlayerId) -> Option<Screen> {
    let color = pairing.color_of(pairing.verdict()?.winner?)?;
    let [winner, loser] = [color, !color].map(|color| view.named(competition.entrants[pairing.seeds[color]]));
    let by = view.named(Who::Player(by));
    Some(say!(view.words, "tournament-awarded", name = view.titled(), by = by, winner = winner, loser = loser).into())
}

pub fn stopped(view: &TournamentView) -> Screen {
    let (words, name) = (view.words, view.titled());
    let mut text = match view.tournament.stopped {
        Some(Stopped::CalledOff(by)) => {
            say!(words, "tournament-called-off", name = name, by = view.named(Who::Player(by)))
        }
        Some(Stopped::Expired) | None => say!(words, "tournament-expired", name = name),
    };
    if view.tournament.competition().is_some_and(|competition| competition.pairings.iter().any(Pairing::is_playing)) {
        text.line(say!(words, "tournament-play-on"));
    }
    text.into()
}
