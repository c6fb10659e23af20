//! A time zone as people name it: `Asia/Damascus`, a city or a country in Arabic or English, or `+3`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::typed::folded;
use crate::session::{Lang, Zone};

/// Each line has a zone, a tab, and its places, of which the first is its city's Arabic name. The Arabic is
/// model-written. A city that the zone's own name has needs no entry.
const PLACES: &str = include_str!("places.tsv");
/// By [`key`].
static ZONES: LazyLock<HashMap<String, Vec<Zone>>> = LazyLock::new(index);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadZone {
    Unknown,
    /// Places in these zones share the name.
    Ambiguous(Vec<Zone>),
}

/// Reads tidied words. `Tripoli, Lebanon` is the last of its places, so long as both are known.
pub fn read_zone(words: &str) -> Result<Zone, BadZone> {
    let whole = read_place(words);
    if whole != Err(BadZone::Unknown) {
        return whole;
    }
    let splits = words.match_indices([',', '،', ' ']).map(|(at, gap)| (&words[..at], &words[at + gap.len()..]));
    let mut splits = splits.take(4).filter(|(city, _)| read_place(city) != Err(BadZone::Unknown));
    splits.find_map(|(_, country)| read_place(country).ok()).ok_or(BadZone::Unknown)
}

/// Its city, where that has a name in this language.
pub(super) fn city(zone: Zone, lang: Lang) -> String {
    let Zone::Named(name) = zone else { return zone.to_string() };
    let arabic = places().find(|&(known, _)| known == name && lang == Lang::Ar).map(|(_, city)| city.to_owned());
    arabic.unwrap_or_else(|| last_part(name).replace('_', " "))
}

fn read_place(words: &str) -> Result<Zone, BadZone> {
    if let Some(zone) = offset(words) {
        return Ok(zone);
    }
    match ZONES.get(&key(words)).ok_or(BadZone::Unknown)?.as_slice() {
        &[zone] => Ok(zone),
        zones => Err(BadZone::Ambiguous(zones.to_vec())),
    }
}

/// A listed place comes before a zone's own name, and that before its city.
fn index() -> HashMap<String, Vec<Zone>> {
    let mut zones: HashMap<String, Vec<Zone>> = HashMap::new();
    for (name, place) in places() {
        let listed = zones.entry(key(place)).or_default();
        listed.push(Zone::Named(name));
        listed.dedup();
    }
    // A name such as `GMT0` is read as an offset.
    let names = || Zone::names().filter(|name| offset(name).is_none());
    // `Etc/GMT+13` is west of UTC, so such a name is taken only whole.
    let cities = names().filter(|name| !name.starts_with("Etc/")).map(|name| (name, last_part(name)));
    for (name, written) in names().map(|name| (name, name)).chain(cities) {
        zones.entry(key(written)).or_insert_with(|| vec![Zone::Named(name)]);
    }
    zones
}

/// Each zone's name with each of its places.
fn places() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = PLACES.lines().filter_map(|line| line.split_once('\t'));
    rows.flat_map(|(zone, places)| places.split(", ").map(move |place| (zone, place)))
}

fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// What is left of a name when all that people write in several ways is taken out.
fn key(name: &str) -> String {
    let name = folded(name);
    let words =
        name.split([' ', '_', ',', '،', '.']).filter(|word| !["بتوقيت", "توقيت", "مدينه", "time"].contains(word));
    words.map(|word| word.strip_prefix("ال").unwrap_or(word)).collect()
}

/// `+3`, `3`, `GMT+03:00`, `-4:30`, `+5.5` or `+0530`. Arabic text shows a sign that was typed last on the left.
fn offset(words: &str) -> Option<Zone> {
    let text = folded(words).replace([' ', '(', ')'], "").replace(['−', '–'], "-").replace('٫', ".");
    let bare = ["utc", "gmt", "غرينتش", "جرينتش"].iter().fold(text.clone(), |text, name| text.replacen(name, "", 1));
    if bare.is_empty() {
        return (!text.is_empty()).then_some(Zone::UTC);
    }
    let signs = ['+', '-'];
    let digits = bare.strip_prefix(signs).or(bare.strip_suffix(signs)).unwrap_or(&bare);
    let (hours, minutes) = match digits.split_once([':', '.']) {
        Some((hours, "5")) if digits.contains('.') => (hours, "30"),
        Some((hours, "75")) if digits.contains('.') => (hours, "45"),
        Some(parts) => parts,
        None if digits.len() == 4 => digits.split_at_checked(2)?,
        None => (digits, "0"),
    };
    let number =
        |text: &str| text.parse::<u8>().ok().filter(|&number| number < 60 && !text.contains('+')).map(i32::from);
    let east = 60 * number(hours)? + number(minutes)?;
    Zone::east_of_utc(if bare.contains('-') { -east } else { east })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::tidy;

    fn read(words: &str) -> String {
        read_zone(&tidy(words)).map_or_else(|bad| format!("{bad:?}"), |zone| zone.to_string())
    }

    #[test]
    fn a_zone_is_read_however_people_write_it() {
        for (zone, ways) in [
            (
                "Asia/Damascus",
                "Asia/Damascus|asia/damascus|DAMASCUS|دمشق|دِمَشق|الشام|حلب|سورية|Aleppo|Damascus, Syria|بتوقيت دمشق",
            ),
            ("Africa/Cairo", "القاهرة|القاهره|قاهرة|الإسكندرية|اسكندرية|مصر|Cairo time"),
            ("Asia/Dubai", "أبو ظبي|ابوظبي|abu dhabi|UAE"),
            ("Asia/Amman", "Amman|عمان الأردن"),
            ("Asia/Muscat", "Oman|سلطنة عمان|مسقط"),
            ("Asia/Beirut", "Tripoli, Lebanon|طرابلس لبنان|طرابلس، لبنان"),
            ("America/New_York", "New York|new_york|America/New York|نيويورك|نيو يورك"),
            ("UTC+3", "+3|3|UTC+3|gmt +3|GMT+03:00|+0300|+٣|3+|غرينتش +3|(UTC+03:00)"),
            ("UTC+5:30", "+5:30|+5.5|+0530|UTC+5.30"),
            ("UTC-4", "-4|−4|utc-04:00|4-"),
            ("UTC", "UTC|gmt|+0|0"),
            ("Unknown", "|Atlantis|+15|-13|GMT-13|+3:07|++3|+-3|3:|London, Ontario|Asia/|Etc/Unknown|time"),
        ] {
            ways.split('|').for_each(|way| assert_eq!(read(way), zone, "{way:?}"));
        }
    }

    #[test]
    fn whatever_is_found_can_be_typed_as_it_is_shown() {
        for &zone in ZONES.values().flatten() {
            assert_eq!(read_zone(&zone.to_string()), Ok(zone));
        }
    }

    #[test]
    fn a_name_that_two_zones_share_is_asked_about() {
        assert_eq!(read("عمان"), r#"Ambiguous([Named("Asia/Amman"), Named("Asia/Muscat")])"#);
        assert!(read("Tripoli").starts_with("Ambiguous") && read("Africa/Tripoli") == "Africa/Tripoli");
    }

    #[test]
    fn every_listed_zone_exists_and_its_city_leads_back_to_it() {
        for (name, _) in PLACES.lines().map(|line| line.split_once('\t').unwrap()) {
            let zone = name.parse().unwrap();
            let found = read_zone(&city(zone, Lang::Ar));
            assert!(
                found == Ok(zone) || matches!(&found, Err(BadZone::Ambiguous(all)) if all.contains(&zone)),
                "{name}"
            );
        }
    }
}
