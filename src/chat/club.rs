//! The buttons of `/top`, `/season`, `/here` and `/games`, and the words that may follow the first two.

use super::typed::folded;
use crate::session::SessionId;

/// Which games a table counts. The names are in buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Period {
    Season,
    Month,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TablePage {
    pub period: Period,
    /// From 0.
    pub page: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClubButton {
    Table(TablePage),
    /// A page of the past seasons, from 0.
    Seasons(u16),
    AskNewSeason,
    /// Ends the season with this number, so that a second tap ends no other.
    EndSeason(i64),
    Rooms(RoomsAction),
    /// Drops a channel's own settings for its server's.
    UseServerSettings,
    /// A page of `/games`, for the user with this id if there is one.
    Games(Option<i64>, GamesPage),
    Watch(SessionId),
    /// Draws a spectator's picture of the game again.
    Refresh(SessionId),
    /// The finished game with this number.
    Finished(SessionId, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomsAction {
    Show,
    AddThis,
    RemoveThis,
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GamesPage {
    First,
    /// Other people's running games, after skipping this many.
    Running(u16),
    /// Likewise.
    Finished(u16),
}

impl TablePage {
    pub fn first(period: Period) -> TablePage {
        TablePage { period, page: 0 }
    }

    /// Reads the words after `/top`, such as `month 2`. The error is the word that means nothing.
    pub fn parse(words: &str) -> Result<TablePage, &str> {
        let mut asked = TablePage::first(Period::Season);
        for word in words.split(|c: char| c.is_whitespace() || c == '-').filter(|word| !word.is_empty()) {
            let folded = folded(word);
            match folded.strip_prefix("ال").unwrap_or(&folded) {
                "season" | "موسم" => asked.period = Period::Season,
                "month" | "monthly" | "شهر" | "شهري" => asked.period = Period::Month,
                "all" | "alltime" | "ever" | "overall" | "كل" | "كلي" | "عام" => asked.period = Period::All,
                "this" | "time" | "page" | "هذا" | "اوقات" | "وقت" | "صفحه" => {}
                _ if word.bytes().all(|letter| letter.is_ascii_digit()) => {
                    asked.page = word.parse().unwrap_or(u16::MAX).saturating_sub(1);
                }
                _ => return Err(word),
            }
        }
        Ok(asked)
    }
}

/// Whether the words after `/season` ask for a new one.
pub fn asks_for_new_season(words: &str) -> bool {
    folded(words).split(' ').any(|word| matches!(word, "new" | "start" | "end" | "جديد"))
}

impl ClubButton {
    pub(super) fn encode(self) -> String {
        let games = |owner: Option<i64>, page: &str| format!("games.{}.{page}", owner.unwrap_or(0));
        match self {
            ClubButton::Table(TablePage { period, page }) => format!("top.{}.{page}", <&str>::from(period)),
            ClubButton::Seasons(page) => format!("seasons.{page}"),
            ClubButton::AskNewSeason => "new".into(),
            ClubButton::EndSeason(number) => format!("end.{number}"),
            ClubButton::Rooms(RoomsAction::Show) => "rooms".into(),
            ClubButton::Rooms(RoomsAction::AddThis) => "rooms.add".into(),
            ClubButton::Rooms(RoomsAction::RemoveThis) => "rooms.remove".into(),
            ClubButton::Rooms(RoomsAction::Clear) => "rooms.clear".into(),
            ClubButton::UseServerSettings => "server".into(),
            ClubButton::Games(owner, GamesPage::First) => games(owner, "first"),
            ClubButton::Games(owner, GamesPage::Running(skip)) => games(owner, &format!("running.{skip}")),
            ClubButton::Games(owner, GamesPage::Finished(skip)) => games(owner, &format!("finished.{skip}")),
            ClubButton::Watch(session) => format!("watch.{:x}", session.0),
            ClubButton::Refresh(session) => format!("refresh.{:x}", session.0),
            ClubButton::Finished(session, game) => format!("game.{:x}.{game}", session.0),
        }
    }

    pub(super) fn decode(fields: &[&str]) -> Option<ClubButton> {
        let id = |hex| i64::from_str_radix(hex, 16).ok().map(SessionId);
        let games = |owner: &str, page| Some(ClubButton::Games(Some(owner.parse().ok()?).filter(|&id| id != 0), page));
        Some(match *fields {
            ["top", period, page] => {
                ClubButton::Table(TablePage { period: period.parse().ok()?, page: page.parse().ok()? })
            }
            ["seasons", page] => ClubButton::Seasons(page.parse().ok()?),
            ["new"] => ClubButton::AskNewSeason,
            ["end", number] => ClubButton::EndSeason(number.parse().ok()?),
            ["rooms"] => ClubButton::Rooms(RoomsAction::Show),
            ["rooms", "add"] => ClubButton::Rooms(RoomsAction::AddThis),
            ["rooms", "remove"] => ClubButton::Rooms(RoomsAction::RemoveThis),
            ["rooms", "clear"] => ClubButton::Rooms(RoomsAction::Clear),
            ["server"] => ClubButton::UseServerSettings,
            ["games", owner, "first"] => games(owner, GamesPage::First)?,
            ["games", owner, "running", skip] => games(owner, GamesPage::Running(skip.parse().ok()?))?,
            ["games", owner, "finished", skip] => games(owner, GamesPage::Finished(skip.parse().ok()?))?,
            ["watch", session] => ClubButton::Watch(id(session)?),
            ["refresh", session] => ClubButton::Refresh(id(session)?),
            ["game", session, game] => ClubButton::Finished(id(session)?, game.parse().ok()?),
            _ => return None,
        })
    }

    pub(super) fn needs_admin(self) -> bool {
        use ClubButton::{AskNewSeason, EndSeason, Rooms, UseServerSettings};
        matches!(self, AskNewSeason | EndSeason(_) | Rooms(_) | UseServerSettings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_asked_for_in_either_language() {
        for (words, period, page) in [
            ("", Period::Season, 0),
            ("3", Period::Season, 2),
            ("0", Period::Season, 0),
            ("99999999999", Period::Season, u16::MAX - 1),
            ("This Month page 2", Period::Month, 1),
            ("هذا الشهر", Period::Month, 0),
            ("all-time", Period::All, 0),
            ("كل الأوقات", Period::All, 0),
            ("الكل 2", Period::All, 1),
        ] {
            assert_eq!(TablePage::parse(words), Ok(TablePage { period, page }), "{words}");
        }
        assert_eq!(TablePage::parse("last month"), Err("last"));
        assert_eq!(TablePage::parse("ال"), Err("ال"));
    }
}
