//! `/top`.

use std::ops::Range;
use std::time::Duration;

use jiff::civil::Date;

use crate::chat::{Button, ButtonData, NameOf, Period, Screen, TablePage, Text, Words, distinct_names, say};
use crate::session::{PlayerId, Unrated};
use crate::store::{Rank, Rating, Season};

/// With the asker's line and the buttons, this many fit a phone's screen.
const LINES_A_PAGE: usize = 10;

pub struct Table {
    pub asked: TablePage,
    pub season: Season,
    /// The first day of this month.
    pub month: Date,
    pub is_server: bool,
    pub ranks: Vec<Rank>,
    /// `None` for an anonymous admin.
    pub asker: Option<Asker>,
}

pub struct Asker {
    pub id: PlayerId,
    pub name: String,
    /// Why their last game here was not rated, if it was not.
    pub unrated: Option<Unrated>,
    /// How much longer they are listed in no table, after `/forget`.
    pub out_for: Option<Duration>,
}

/// Previous and Next, where there is such a page.
pub(super) fn page_buttons(words: Words, previous: Option<ButtonData>, next: Option<ButtonData>) -> Vec<Button> {
    let buttons = [("button-page-previous", previous), ("button-page-next", next)];
    buttons.into_iter().filter_map(|(key, button)| Some(words.button(key, button?))).collect()
}

pub(super) fn rating_words(words: Words, rating: Rating) -> Text {
    marked_rating(words, rating.rating.round() as i64, rating.is_provisional())
}

pub(super) fn marked_rating(words: Words, rating: i64, provisional: bool) -> Text {
    words.ltr(format_args!("{rating}{}", if provisional { "?" } else { "" }))
}

impl Table {
    pub fn screen(&self, words: Words) -> Screen {
        let last = self.ranks.len().saturating_sub(1) / LINES_A_PAGE;
        let page = usize::from(self.asked.page).min(last);
        let shown = page * LINES_A_PAGE..self.ranks.len().min((page + 1) * LINES_A_PAGE);
        let mut text = self.title(words);
        text.line(self.lines(words, shown.clone()));
        text.paragraph(self.asker_lines(words));
        if self.ranks[shown].iter().any(|rank| rank.rating.is_provisional()) {
            text.paragraph(say!(words, "top-provisional"));
        }
        let to_page = |page: usize| ButtonData::Table(TablePage { page: page as u16, ..self.asked });
        let pages = page_buttons(words, page.checked_sub(1).map(to_page), (page < last).then(|| to_page(page + 1)));
        Screen::from(text).with_row(pages).with_row(self.other_tables(words))
    }

    fn lines(&self, words: Words, shown: Range<usize>) -> Text {
        if shown.is_empty() {
            let is_ever = self.period() == Period::All;
            return say!(words, if is_ever { "top-none" } else { "top-none-yet" });
        }
        let (ranks, mut text) = (&self.ranks[shown], Text::default());
        let names = distinct_names(&ranks.iter().map(|rank| NameOf::from(&rank.player)).collect::<Vec<_>>());
        for (rank, name) in ranks.iter().zip(names) {
            let (Rating { wins, games, .. }, rating) = (rank.rating, rating_words(words, rank.rating));
            let name = words.quote(&name);
            text.line(say!(
                words,
                "top-line",
                number = rank.place,
                name = name,
                rating = rating,
                wins = wins,
                games = games
            ));
        }
        text
    }

    /// The first season's table is that of all time.
    fn period(&self) -> Period {
        if self.season.number == 1 && self.asked.period == Period::Season { Period::All } else { self.asked.period }
    }

    fn title(&self, words: Words) -> Text {
        let mut title = say!(words, if self.is_server { "top-title-server" } else { "top-title" });

        title.line(match (self.asked.period, self.season.began) {
            (Period::Season, None) => Text::default(),
            (Period::Season, Some(began)) => {
                say!(words, "top-season", number = self.season.number, date = words.date(began))
            }
            (Period::Month, _) => say!(words, "top-month", date = words.ltr(self.month)),
            (Period::All, _) => say!(words, "top-all"),
        });
        title
    }

    /// The asker's rank, whichever page is shown, and why a game of theirs did not count.
    fn asker_lines(&self, words: Words) -> Text {
        let Some(asker) = &self.asker else { return Text::default() };
        if let Some(time) = asker.out_for {
            return say!(words, "top-waiting", name = words.quote(&asker.name), time = words.duration(time));
        }
        let own = self.ranks.iter().find(|rank| rank.player.id == asker.id);
        let mut text = match own {
            Some(own) => {
                let (name, rating) = (words.quote(&asker.name), rating_words(words, own.rating));
                say!(words, "top-own", name = name, rank = own.place, of = self.ranks.len(), rating = rating)
            }
            None => say!(words, "top-unranked", name = words.quote(&asker.name)),
        };
        match asker.unrated {
            Some(why) => text.line(say!(words, "top-unrated", why = <&str>::from(why))),
            None if own.is_none() => text.line(say!(words, "top-rule")),
            None => {}
        }
        text
    }

    fn other_tables(&self, words: Words) -> Vec<Button> {
        let (is_first, shown) = (self.season.number == 1, self.period());
        let periods = [
            (Period::Season, "button-top-season"),
            (Period::Month, "button-top-month"),
            (Period::All, "button-top-all"),
        ];
        let others = periods.into_iter().skip(usize::from(is_first)).filter(|&(period, _)| period != shown);
        let tables = others.map(|(period, key)| words.button(key, ButtonData::Table(TablePage::first(period))));
        tables.chain([words.button("button-seasons", ButtonData::Seasons(0))]).collect()
    }
}
