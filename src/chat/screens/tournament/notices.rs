//! What the group is told once.

use std::time::Duration;

use super::view::TournamentView;
use crate::chat::{Screen, TimeParts, say};
use crate::session::{PlayerId, Who};
use crate::store::MOST_CALLED;
use crate::tournament::{Competition, Pairing, Seed, Stopped};

/// For those of `seeds` who cannot be told privately. `None` if there is no one, or no one any more.
pub fn group_reminder(
    view: &TournamentView,
    competition: &Competition,
    round: usize,
    seeds: &[Seed],
) -> Option<Screen> {
    let mut absentees = view.unreached_absentees(competition);
    absentees.retain(|seed| seeds.contains(seed));
    if absentees.is_empty()
        || competition.post_of(round) != competition.post_of(competition.round)
        || view.tournament.is_over()
    {
        return None;
    }
    let theirs = competition.open_pairings().filter(|(_, one)| one.seeds.iter().any(|seed| absentees.contains(seed)));
    let time = view.time(theirs.filter_map(|(_, pairing)| pairing.forfeit_at()).min()?);
    let mut text = view.heading(competition, round);
    text.line(say!(view.words, "tournament-group-reminder", names = view.call(competition, &absentees), time = time));
    Some(Screen::from(text).with_row([view.general_ready_button(round)].into_iter().chain(view.private_button())))
}

/// In the group it is only for those who cannot be told privately.
pub fn start_near(view: &TournamentView) -> Option<Screen> {
    let time = view.words.time(view.tournament.plan().starts.filter(|&starts| starts > view.now.at)?, TimeParts::Hour);
    let mut text = say!(view.words, "tournament-start-near", name = view.titled(), time = time);
    if !view.private {
        let unreached = view.tournament.players().into_iter().map(Who::Player).filter(|&who| view.is_unreached(who));
        let names = view.words.list(unreached.take(MOST_CALLED).map(|who| view.mentioned(who)));
        text.line(Some(names).filter(|names| !names.is_empty())?);
    }
    Some(text.into())
}

pub fn start_missed(view: &TournamentView) -> Screen {
    let fewest = *view.tournament.plan().format.sizes().start();
    say!(view.words, "tournament-start-missed", name = view.titled(), n = fewest).into()
}

pub fn extended(view: &TournamentView, competition: &Competition, by: PlayerId, extra: Duration) -> Screen {
    let (by, time) = (view.named(Who::Player(by)), view.words.duration(extra));
    let key = if competition.plan.is_slow { "tournament-league-extended" } else { "tournament-extended" };
    let mut text = say!(view.words, key, name = view.titled(), by = by, time = time);
    text.line(view.time_limit(competition));
    text.into()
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
