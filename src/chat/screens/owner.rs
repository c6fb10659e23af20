//! `/status` and its pages, and what else is said on an owner's account.
//!
//! A second tap lands on the next page's bottom row, so whatever changes something is either above that or alone there,
//! on a page that is reached from a higher row.

use crate::chat::{
    Button, ButtonData, Condition, OwnerButton, OwnerList, Party, Screen, Span, Target, Text, TimeParts, Tone, Words,
    say,
};
use crate::platform::{Address, Platform};
use crate::store::{Admission, Census, Chat};

pub const ENTRIES_A_PAGE: usize = 10;
const NUMBERS_A_ROW: usize = 5;

pub struct Status {
    pub census: Census,
    pub backlog: i64,
    pub conditions: Vec<Condition>,
    pub is_closed: bool,
    pub has_barred: bool,
}

/// A person or a group, in a list or a question.
pub struct Entry {
    pub party: Party,
    pub name: String,
    pub handle: Option<String>,
    /// A Discord server goes by its own id.
    pub address: Address,
    pub is_barred: bool,
}

pub fn status(words: Words, status: &Status) -> Screen {
    let Census { running, finished, players, groups } = status.census;
    let version = words.ltr(env!("CARGO_PKG_VERSION"));
    let mut text = say!(words, "status", version = version, running = running, finished = finished, players = players);
    text.line(say!(words, if status.is_closed { "status-groups-closed" } else { "status-groups" }, groups = groups));
    text.line(say!(words, "status-backlog", backlog = status.backlog));
    let is_worth_a_line = |condition: &&Condition| !matches!(condition, Condition::Database(reach) if reach.is_up);
    text.paragraph(Text::lines(status.conditions.iter().filter(is_worth_a_line).map(|it| condition(words, it))));
    let list = |key, list| button(words, key, OwnerButton::List(list, 0));
    let closing = if status.is_closed { "button-open-to-groups" } else { "button-close-to-groups" };
    let lists = [list("button-players", OwnerList::Players), list("button-groups", OwnerList::Groups)];
    Screen::from(text)
        .with_row([button(words, closing, OwnerButton::Close(!status.is_closed))])
        .with_row(lists.into_iter().chain(status.has_barred.then(|| list("button-barred", OwnerList::Barred))))
}

/// What has gone wrong, or come right.
pub fn news(words: Words, conditions: &[&Condition]) -> Screen {
    Text::lines(conditions.iter().map(|it| condition(words, it))).into()
}

fn condition(words: Words, condition: &Condition) -> Text {
    let name = |platform: &Platform| say!(words, &format!("platform-{}", platform.name()));
    match condition {
        Condition::Platform(platform, reach) if reach.is_up => say!(words, "platform-up", platform = name(platform)),
        Condition::Platform(platform, reach) => {
            say!(words, "platform-down", platform = name(platform), time = words.duration(reach.lasted))
        }
        Condition::Stopped(platform, cause) => {
            say!(words, "platform-stopped", platform = name(platform), cause = words.quote(cause))
        }
        Condition::Database(reach) => say!(words, if reach.is_up { "database-up" } else { "database-down" }),
        Condition::Backup { last, failure } => {
            let time = last.map_or(say!(words, "backup-never"), |last| words.time(last, TimeParts::Both));
            match failure {
                Some(cause) => say!(words, "backup-failed", cause = words.quote(cause), time = time),
                None => say!(words, "backup-taken", time = time),
            }
        }
        Condition::NoBackups { is_postgres } => {
            say!(words, if *is_postgres { "backup-postgres" } else { "backup-off" })
        }
        Condition::Disk { free, needed } => {
            say!(words, if free < needed { "disk-full" } else { "disk-free" }, size = size(words, *free))
        }
    }
}

fn size(words: Words, bytes: u64) -> Text {
    match bytes / 1_000_000 {
        megabytes @ ..10_000 => say!(words, "megabytes", n = megabytes),
        megabytes => say!(words, "gigabytes", n = megabytes / 1_000),
    }
}

/// `entries` are those from `skip` on, and one more than a page's worth if there is a next. A search has no `list`.
pub fn list(words: Words, list: Option<OwnerList>, skip: u16, entries: &[Entry]) -> Screen {
    let numbered = || (usize::from(skip) + 1..).zip(entries.iter().take(ENTRIES_A_PAGE));
    let mut text = say!(words, if entries.is_empty() { "owner-list-empty" } else { "owner-list" });
    let line = |(number, entry): (usize, &Entry)| {
        let key = if entry.is_barred { "owner-list-barred" } else { "owner-list-line" };
        say!(words, key, number = number, name = described(words, entry))
    };
    text.paragraph(Text::lines(numbered().map(line)));
    text.paragraph(say!(words, "owner-search"));
    let ask = |(number, entry): (usize, &Entry)| {
        Button::new(number.to_string(), ButtonData::Owner(OwnerButton::Ask(entry.party)))
    };
    let rows = numbered().map(ask).collect::<Vec<_>>().chunks(NUMBERS_A_ROW).map(Vec::from).collect();
    let next = list.zip(skip.checked_add(ENTRIES_A_PAGE as u16)).filter(|_| entries.len() > ENTRIES_A_PAGE);
    let next = next.map(|(list, skip)| button(words, "button-next", OwnerButton::List(list, skip)));
    Screen { rows, ..text.into() }.with_row([back(words)].into_iter().chain(next))
}

pub fn question(words: Words, entry: &Entry) -> Screen {
    let (key, label, tone) = match (entry.party, entry.is_barred) {
        (Party::User(_), false) => ("ban-question", "button-ban", Tone::Danger),
        (Party::User(_), true) => ("unban-question", "button-unban", Tone::Plain),
        (Party::Group(_), false) => ("leave-question", "button-leave-group", Tone::Danger),
        (Party::Group(_), true) => ("return-question", "button-let-group-in", Tone::Plain),
    };
    let yes = button(words, label, OwnerButton::Bar(entry.party, !entry.is_barred)).toned(tone);
    Screen::from(say!(words, key, name = described(words, entry))).with_row([back(words), yes])
}

/// `install` adds the bot to a group on the entry's platform.
pub fn outcome(words: Words, entry: &Entry, install: Option<String>) -> Screen {
    let (key, install) = match (entry.party, entry.is_barred) {
        (Party::User(_), true) => ("ban-done", None),
        (Party::User(_), false) => ("unban-done", None),
        (Party::Group(_), true) => ("leave-done", None),
        (Party::Group(_), false) => ("return-done", install),
    };
    Screen::from(say!(words, key, name = described(words, entry)))
        .with_row(install.map(|url| words.button("button-add-to-server", Target::Url(url))))
        .with_row([back(words)])
}

pub fn closed(words: Words, is_closed: bool) -> Screen {
    Screen::from(say!(words, if is_closed { "closed-to-groups" } else { "open-to-groups" })).with_row([back(words)])
}

/// `None` once the bot may stay after all.
pub fn goodbye(words: Words, group: &Chat) -> Option<Screen> {
    match group.settings.admission? {
        Admission::Left => Some(say!(words, "goodbye-left").into()),
        Admission::TurnedAway => Some(say!(words, "goodbye-closed").into()),
        Admission::Invited => None,
    }
}

fn described(words: Words, entry: &Entry) -> Text {
    let name = (!entry.name.is_empty()).then(|| words.quote(&entry.name));
    let handle = entry.handle.as_ref().map(|handle| words.left_to_right(Span::Plain(format!("@{handle}"))));
    words.list(name.into_iter().chain(handle).chain([words.code(entry.address)]))
}

fn back(words: Words) -> Button {
    button(words, "button-status", OwnerButton::Status)
}

fn button(words: Words, key: &str, button: OwnerButton) -> Button {
    words.button(key, ButtonData::Owner(button))
}
