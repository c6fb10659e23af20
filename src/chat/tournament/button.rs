//! What a tournament's button carries, after the `1.t.` that every one begins with.

use std::time::Duration;

use crate::rules::Color;
use crate::session::{Terms, TournamentId};
use crate::tournament::{Action, Change, Format, Plan};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TournamentButton {
    Open(Format),
    /// Whether members who are not admins may organise.
    AllowMembers(bool),
    Act(TournamentId, Action),
    Menu(TournamentId, Menu),
    /// The confirmation of leaving, for the user with this id.
    Leave(TournamentId, i64),
}

/// A page of choices, or a question before something that cannot be undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    /// The organiser's first page, as a new message.
    Manage,
    /// The same, in place of the page that was tapped.
    Back,
    Matches {
        page: usize,
    },
    Award {
        pairing: usize,
        winner: Color,
    },
    CallOff,
    Leave,
}

impl TournamentButton {
    pub(in crate::chat) fn encode(self) -> String {
        match self {
            TournamentButton::Open(Format::Knockout) => "knockout".into(),
            TournamentButton::Open(Format::League) => "league".into(),
            TournamentButton::AllowMembers(allowed) => format!("members.{}", u8::from(allowed)),
            TournamentButton::Act(id, action) => format!("{:x}.a.{}", id.0, action_code(action)),
            TournamentButton::Menu(id, menu) => format!("{:x}.m.{}", id.0, menu_code(menu)),
            TournamentButton::Leave(id, user) => format!("{:x}.leave.{user}", id.0),
        }
    }

    pub(in crate::chat) fn decode(fields: &[&str]) -> Option<TournamentButton> {
        let id = |hex| i64::from_str_radix(hex, 16).ok().map(TournamentId);
        Some(match *fields {
            ["knockout"] => TournamentButton::Open(Format::Knockout),
            ["league"] => TournamentButton::Open(Format::League),
            ["members", allowed] => TournamentButton::AllowMembers(allowed == "1"),
            [hex, "a", ref rest @ ..] => TournamentButton::Act(id(hex)?, action(rest)?),
            [hex, "m", ref rest @ ..] => TournamentButton::Menu(id(hex)?, menu(rest)?),
            [hex, "leave", user] => TournamentButton::Leave(id(hex)?, user.parse().ok()?),
            _ => return None,
        })
    }

    /// Whether being an admin can change what it does.
    pub fn depends_on_admin(self) -> bool {
        match self {
            TournamentButton::Open(_) | TournamentButton::AllowMembers(_) => true,
            TournamentButton::Act(_, action) => action.is_for_organisers(),
            TournamentButton::Menu(_, menu) => menu != Menu::Leave,
            TournamentButton::Leave(..) => false,
        }
    }
}

fn action_code(action: Action) -> String {
    match action {
        Action::Join => "join".into(),
        Action::Leave => "leave".into(),
        Action::Ready { round } => format!("ready.{round}"),
        Action::Set(Change::Points(points)) => format!("points.{points}"),
        Action::Set(Change::Clock(clock)) => format!("clock.{}", clock.as_secs()),
        Action::Set(Change::Round(round)) => format!("round.{}", round.as_secs()),
        Action::Set(Change::Times { clock, round }) => format!("times.{}.{}", clock.as_secs(), round.as_secs()),
        Action::AddComputer => "computer".into(),
        Action::Start => "start".into(),
        Action::Extend { count } => format!("extend.{count}"),
        Action::Award { pairing, winner } => format!("award.{pairing}.{}", winner.letter()),
        Action::CallOff => "off".into(),
    }
}

fn action(fields: &[&str]) -> Option<Action> {
    let span = |seconds: &str| seconds.parse::<u32>().ok().map(|seconds| Duration::from_secs(seconds.into()));
    let clock = |seconds| span(seconds).filter(|clock| Terms::CLOCK_MINUTES.contains(&(clock.as_secs() as u32 / 60)));
    let round = |seconds| span(seconds).filter(|round| Plan::ROUND.contains(round));
    Some(match *fields {
        ["join"] => Action::Join,
        ["leave"] => Action::Leave,
        ["ready", round] => Action::Ready { round: round.parse().ok()? },
        ["points", n] => Action::Set(Change::Points(n.parse().ok().filter(|points| Terms::POINTS.contains(points))?)),
        ["clock", seconds] => Action::Set(Change::Clock(clock(seconds)?)),
        ["round", seconds] => Action::Set(Change::Round(round(seconds)?)),
        ["times", turn, whole] => Action::Set(Change::Times { clock: clock(turn)?, round: round(whole)? }),
        ["computer"] => Action::AddComputer,
        ["start"] => Action::Start,
        ["extend", count] => Action::Extend { count: count.parse().ok()? },
        ["award", index, color] => Action::Award { pairing: index.parse().ok()?, winner: Color::from_letter(color)? },
        ["off"] => Action::CallOff,
        _ => return None,
    })
}

fn menu_code(menu: Menu) -> String {
    match menu {
        Menu::Manage => "manage".into(),
        Menu::Back => "back".into(),
        Menu::Matches { page } => format!("matches.{page}"),
        Menu::Award { pairing, winner } => format!("award.{pairing}.{}", winner.letter()),
        Menu::CallOff => "off".into(),
        Menu::Leave => "leave".into(),
    }
}

fn menu(fields: &[&str]) -> Option<Menu> {
    Some(match *fields {
        ["manage"] => Menu::Manage,
        ["back"] => Menu::Back,
        ["matches", page] => Menu::Matches { page: page.parse().ok()? },
        ["award", index, color] => Menu::Award { pairing: index.parse().ok()?, winner: Color::from_letter(color)? },
        ["off"] => Menu::CallOff,
        ["leave"] => Menu::Leave,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::ButtonData;
    use crate::tournament::Pace;

    #[test]
    fn every_button_comes_back_as_it_was_sent() {
        let (id, longest) = (TournamentId(i64::MAX), *Plan::ROUND.end());
        let changes = [Change::Points(25), Change::Clock(longest), Change::Round(longest), Pace::Week.change()];
        let actions = [Action::Join, Action::Leave, Action::AddComputer, Action::Start, Action::CallOff]
            .into_iter()
            .chain([Action::Ready { round: 14 }, Action::Extend { count: 3 }])
            .chain(Color::BOTH.map(|winner| Action::Award { pairing: 126, winner }))
            .chain(changes.map(Action::Set));
        let award = Menu::Award { pairing: 5, winner: Color::Black };
        let menus = [Menu::Manage, Menu::Back, Menu::Matches { page: 15 }, award, Menu::CallOff, Menu::Leave];
        let buttons = actions
            .map(|action| TournamentButton::Act(id, action))
            .chain(menus.map(|menu| TournamentButton::Menu(id, menu)))
            .chain([Format::Knockout, Format::League].map(TournamentButton::Open))
            .chain([true, false].map(TournamentButton::AllowMembers))
            .chain([TournamentButton::Leave(id, i64::MAX)]);
        for data in buttons.map(ButtonData::Tournament) {
            assert_eq!(ButtonData::decode(&data.encode()), Some(data));
        }
    }

    #[test]
    fn a_value_that_no_button_offers_is_not_read() {
        for data in ["1.t.1f.a.points.0", "1.t.1f.a.round.1", "1.t.1f.a.clock.0", "1.t.members.2", "1.t.1f.a", "1.t"] {
            assert_eq!(ButtonData::decode(data), None, "{data}");
        }
    }
}
