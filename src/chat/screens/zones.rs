//! `/timezone`, and the one time that a player is asked for theirs.

use crate::chat::zones::city;
use crate::chat::{BadZone, Button, ButtonData, Screen, Setting, Text, Words, clean_name, say};
use crate::session::{Time, Zone};

const OFFERED: [[&str; 3]; 2] =
    [["Asia/Damascus", "Africa/Cairo", "Asia/Riyadh"], ["Asia/Dubai", "Africa/Casablanca", "Europe/Berlin"]];

/// For the user with this id.
pub fn zone_question(words: Words, user: i64) -> Screen {
    let button = |name| {
        let zone = Zone::Named(name);
        Button::new(city(zone, words.lang), ButtonData::Setting(Some(user), Setting::Zone(zone)))
    };
    OFFERED
        .into_iter()
        .fold(say!(words, "zone-question").into(), |screen: Screen, row| screen.with_row(row.map(button)))
}

/// With the time there, so that a wrong choice shows.
pub fn zone_line(words: Words, is_own: bool, zone: Option<Zone>, now: Time) -> Text {
    let whose = if is_own { "own" } else { "chat" };
    let Some(zone) = zone else { return say!(words, "zone-none", whose = whose) };
    let time = words.ltr(zone.local(now).strftime("%R"));
    say!(words, "zone-is", whose = whose, zone = words.ltr(zone), time = time)
}

pub fn bad_zone(words: Words, typed: &str, bad: &BadZone) -> Text {
    let word = words.quote(&clean_name(typed));
    let BadZone::Ambiguous(zones) = bad else { return say!(words, "zone-unknown", word = word) };
    let mut text = say!(words, "zone-ambiguous", word = word);
    zones.iter().for_each(|zone| text.line(words.code(format_args!("/timezone {zone}"))));
    text
}
