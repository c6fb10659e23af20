//! Names that can be seen, and told apart.

use super::typed::{clean_name, folded};
use crate::board;
use crate::session::PlayerId;
use crate::store::Player;

/// What is known of someone who is to be named.
#[derive(Clone, Copy, Debug)]
pub struct NameOf<'a> {
    pub name: &'a str,
    pub handle: Option<&'a str>,
    /// `None` for the computer, and for someone who is unknown or forgotten.
    pub id: Option<PlayerId>,
}

impl<'a> From<&'a Player> for NameOf<'a> {
    fn from(player: &'a Player) -> NameOf<'a> {
        NameOf { name: &player.name, handle: player.handle.as_deref(), id: Some(player.id) }
    }
}

impl NameOf<'_> {
    /// The name, or what stands in for one that shows nothing.
    pub fn visible(self) -> String {
        self.tag().filter(|_| self.name.chars().all(is_blank)).unwrap_or_else(|| self.name.to_owned())
    }

    /// The name for a picture, or what stands in for one that its font cannot draw.
    pub fn to_draw(self) -> String {
        board::legible(self.name).or_else(|| self.tag()).unwrap_or_else(|| self.name.to_owned())
    }

    /// The username, or else four digits of the bot's own random id, which gives nothing away.
    fn tag(self) -> Option<String> {
        let digits = || self.id.map(|id| format!("#{:04}", id.0.rem_euclid(10_000)));
        self.handle.map(str::to_owned).or_else(digits)
    }
}

/// The names of people who are shown together. Those that read alike each get their username.
pub fn distinct_names(people: &[NameOf]) -> Vec<String> {
    told_apart(people, people.iter().map(|person| person.visible()).collect())
}

/// Like [`distinct_names`] for a picture, in which names that differ only by what it cannot draw read alike too.
pub fn names_to_draw(people: &[NameOf]) -> Vec<String> {
    told_apart(people, people.iter().map(|person| person.to_draw()).collect())
}

fn told_apart(people: &[NameOf], names: Vec<String>) -> Vec<String> {
    let seen = |name: &String| folded(name).chars().filter(|&c| !is_blank(c)).collect::<String>();
    let looks: Vec<String> = names.iter().map(seen).collect();
    let distinct = |((person, name), look): ((&NameOf, String), &String)| {
        let has_namesake = looks.iter().filter(|other| *other == look).count() > 1;
        match person.tag().filter(|_| has_namesake) {
            Some(tag) => format!("{name} ({})", clean_name(&tag)),
            None => name,
        }
    };
    people.iter().zip(names).zip(&looks).map(distinct).collect()
}

/// Spaces, Unicode's default-ignorable code points, and the empty Braille cell.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}'
            | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn known<'a>(people: &[(&'a str, Option<&'a str>)]) -> Vec<NameOf<'a>> {
        people
            .iter()
            .zip(70_001..)
            .map(|(&(name, handle), id)| NameOf { name, handle, id: Some(PlayerId(id)) })
            .collect()
    }

    fn shown(people: &[(&str, Option<&str>)]) -> Vec<String> {
        distinct_names(&known(people))
    }

    #[test]
    fn a_name_that_the_font_cannot_draw_gives_way_in_pictures() {
        for name in ["李明", "🌹", "שרה", "李明 2", "★彡★", "김민수 K"] {
            assert_eq!(names_to_draw(&known(&[(name, Some("east")), (name, None)])), ["east", "#0002"], "{name}");
        }
        let people = known(&[("ℋ𝒶𝓃𝒶", None), ("نور 🌸", None), ("Ali 🌹", Some("one")), ("Ali 🔥", Some("two"))]);
        assert_eq!(names_to_draw(&people), ["Hana", "نور", "Ali (one)", "Ali (two)"]);
    }

    #[test]
    fn only_namesakes_get_their_username_or_a_number() {
        assert_eq!(
            shown(&[("Ahmad", Some("ahmad_1")), ("Omar", Some("omar")), ("ahmad\u{3164}", None)]),
            ["Ahmad (ahmad_1)", "Omar", "ahmad\u{3164} (#0003)"]
        );
        assert_eq!(shown(&[("أحمد", Some("one")), ("احمد", Some("two"))]), ["أحمد (one)", "احمد (two)"]);
    }

    #[test]
    fn a_name_that_shows_nothing_gives_way() {
        for blank in ["", "\u{3164}", "\u{2800} \u{200d}", "\u{ffa0}\u{fe0f}", "\u{ad}"] {
            assert_eq!(shown(&[(blank, Some("quiet")), (blank, None)]), ["quiet", "#0002"]);
        }
        assert_eq!(shown(&[("🌹", Some("rose"))]), ["🌹"]);
    }
}
