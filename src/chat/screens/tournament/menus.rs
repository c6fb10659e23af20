//! Choosing a tournament, the organiser's pages, and the questions before what cannot be undone.

use super::view::TournamentView;
use crate::chat::screens::general::no_button;
use crate::chat::{Button, ButtonData, Menu, Screen, TournamentButton, Words, say};
use crate::rules::Color;
use crate::session::{PlayerId, Who};
use crate::tournament::{Action, Competition, Format, Refusal};

/// With the row that turns the page, that is all that Discord allows.
const MATCHES_A_PAGE: usize = 4;

/// `last` is the chat's last tournament.
pub fn no_tournament(words: Words, members_may: bool, last: Option<&TournamentView>) -> Screen {
    let button = |key, button| words.button(key, ButtonData::Tournament(button));
    let mut text = say!(words, "tournament-none");
    text.paragraph(say!(words, "tournament-organisers", who = if members_may { "anyone" } else { "admins" }));
    if let Some(view) = last
        && let Some(competition) = view.tournament.competition()
        && let Some(champion) = competition.champion()
    {
        let winner = view.named(competition.entrants[champion]);
        text.line(say!(words, "tournament-last", name = view.titled(), winner = winner));
    }
    let switch = if members_may { "button-tournament-forbid" } else { "button-tournament-allow" };
    Screen::from(text)
        .with_row([
            button("button-tournament-knockout", TournamentButton::Open(Format::Knockout)),
            button("button-tournament-league", TournamentButton::Open(Format::League)),
        ])
        .with_row([button(switch, TournamentButton::AllowMembers(!members_may))])
}

/// The caller has checked that the menu is the asker's to see. `user` is the asker's id on the platform.
///
/// What asks to leave or to call off is in its message's bottom row, so "No" is there too, under a second tap.
pub fn menu(view: &TournamentView, menu: Menu, asker: PlayerId, user: i64) -> Result<Screen, Refusal> {
    let (words, name, started) = (view.words, view.titled(), view.tournament.competition().ok_or(Refusal::NotStarted));
    let back = |key| view.menu_button(words.label(key), Menu::Back);
    Ok(match menu {
        Menu::Manage | Menu::Back => manage(view, started?),
        Menu::Matches { page } => matches(view, started?, page, back("button-tournament-back")),
        Menu::Award { pairing, winner } => award_question(view, started?, pairing, winner)?,
        Menu::CallOff => Screen::from(say!(words, "tournament-call-off-question", name = name))
            .with_row([view.button(words.label("button-tournament-yes-call-off"), Action::CallOff)])
            .with_row([if started.is_ok() { back("button-no") } else { no_button(words, user) }]),
        Menu::Leave => {
            let competition = started?;
            competition.seed_of(asker).filter(|&seed| competition.is_in(seed)).ok_or(Refusal::NotJoined)?;
            let yes = ButtonData::Tournament(TournamentButton::Leave(view.tournament.id, user));
            Screen::from(say!(words, "tournament-leave-question", player = view.named(Who::Player(asker)), name = name))
                .with_row([words.button("button-tournament-yes-leave", yes)])
                .with_row([no_button(words, user)])
        }
    })
}

fn manage(view: &TournamentView, competition: &Competition) -> Screen {
    let words = view.words;
    let mut text = say!(words, "tournament-manage", name = view.titled());
    text.line(view.time_limit(competition));
    let extend = say!(words, "button-tournament-extend", time = words.duration(competition.plan.extension()));
    let extend = view.button(extend.plain(), Action::Extend { count: competition.extensions });
    Screen::from(text).with_row(competition.plan.has_time_limit().then_some(extend)).with_row([
        view.menu_button(words.label("button-tournament-award"), Menu::Matches { page: 0 }),
        view.menu_button(words.label("button-tournament-call-off"), Menu::CallOff),
    ])
}

fn matches(view: &TournamentView, competition: &Competition, page: usize, back: Button) -> Screen {
    let open: Vec<_> = competition.open_pairings().collect();
    let pages = open.len().div_ceil(MATCHES_A_PAGE).max(1);
    let page = page.min(pages - 1);
    let mut screen = Screen::from(say!(view.words, "tournament-award-which"));
    for &(index, pairing) in open.iter().skip(page * MATCHES_A_PAGE).take(MATCHES_A_PAGE) {
        screen = screen.with_row(Color::BOTH.map(|winner| {
            let name = view.name(competition.entrants[pairing.seeds[winner]]);
            view.menu_button(name, Menu::Award { pairing: index, winner })
        }));
    }
    let label = view.words.label("button-tournament-next-page");
    let more = (pages > 1).then(|| view.menu_button(label, Menu::Matches { page: (page + 1) % pages }));
    screen.with_row([back].into_iter().chain(more))
}

/// The winner's name may have been in any row, so it is by its column that "Yes" keeps from under a second tap.
fn award_question(
    view: &TournamentView,
    competition: &Competition,
    index: usize,
    color: Color,
) -> Result<Screen, Refusal> {
    let pairing = competition.pairings.get(index).filter(|pairing| pairing.is_open()).ok_or(Refusal::AlreadyDecided)?;
    let [winner, loser] = [color, !color].map(|color| view.named(competition.entrants[pairing.seeds[color]]));
    let yes =
        view.button(view.words.label("button-tournament-yes-award"), Action::Award { pairing: index, winner: color });
    let no = view.menu_button(view.words.label("button-no"), Menu::Matches { page: 0 });
    let answers = if color == Color::White { [no, yes] } else { [yes, no] };
    Ok(Screen::from(say!(view.words, "tournament-award-question", winner = winner, loser = loser)).with_row(answers))
}
