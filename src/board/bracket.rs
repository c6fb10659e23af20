//! A knockout's picture. The last sixteen or fewer make a tree; a larger round fills the picture by itself.

use super::layout::Area;
use super::poster::{Heading, Poster};
use super::text::{line, name, number};
use super::theme::Ink;

/// The most matches that a tree's first round has.
pub(crate) const TREE_MATCHES: usize = 8;
const LINK: i32 = 6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bracket {
    pub heading: Heading,
    /// Each round's matches from the top, half as many as in the round before.
    pub rounds: Vec<Vec<[Entry; 2]>>,
    pub bye_label: String,
}

/// One of the two places of a match.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry {
    /// It waits for an earlier match's winner.
    Empty,
    Bye,
    Player {
        name: String,
        /// From 1.
        seed: usize,
        /// `None` until the match is decided.
        won: Option<bool>,
        /// `None` too if the match was not played out.
        score: Option<u8>,
    },
}

impl Bracket {
    pub fn png(&self) -> Vec<u8> {
        match self.rounds.first() {
            Some(first) if first.len() > TREE_MATCHES => self.grid(first),
            first => self.tree(first.map_or(1, Vec::len).max(1) as i32),
        }
        .png()
    }

    fn tree(&self, matches: i32) -> Poster {
        let mut poster = Poster::new(&self.heading, matches * if matches > 2 { 150 } else { 220 });
        let content = poster.content;
        // From the third round on a card fits between two of the round before, so the columns can overlap.
        let (width, starts): (i32, &[i32]) = match self.rounds.len() {
            0..=2 => (440, &[0, 492]),
            3 => (350, &[0, 390, 582]),
            _ => (310, &[0, 340, 490, 622]),
        };
        let height = (content.height / matches - 14).min(if matches > 2 { 128 } else { 164 });
        let card = |round: usize, index: usize| {
            let middle = content.y + content.height * ((2 * index as i32 + 1) << round) / (2 * matches);
            Area::new(content.x + starts[round], middle - height / 2, width, height)
        };
        let rounds = &self.rounds[..self.rounds.len().min(starts.len())];
        for (round, matches) in rounds.iter().enumerate().take(rounds.len().saturating_sub(1)) {
            (0..matches.len()).for_each(|index| link(&mut poster, card(round, index), card(round + 1, index / 2)));
        }
        for (round, matches) in rounds.iter().enumerate() {
            matches.iter().enumerate().for_each(|(index, entries)| self.card(&mut poster, card(round, index), entries));
        }
        poster
    }

    /// Two or four columns, read downwards. A link joins the two matches whose winners meet.
    fn grid(&self, matches: &[[Entry; 2]]) -> Poster {
        let columns = if matches.len() > 32 { 4 } else { 2 };
        let rows = matches.len().div_ceil(columns);
        let mut poster = Poster::new(&self.heading, 130 * rows as i32);
        let (content, roomy) = (poster.content, rows <= 8);
        let (gutter, gap) = if roomy { (108, 12) } else { (12, 6) };
        let margin = if columns > 2 { 4 } else { 0 };
        let (pitch, height) = (content.width / columns as i32, content.height / rows as i32);
        let card = |index: usize| {
            let (column, row) = ((index / rows) as i32, (index % rows) as i32);
            let x = content.x + column * pitch + if column % 2 == 0 { margin } else { gutter };
            let y = content.y + row * content.height / rows as i32;
            Area::new(x, y + gap / 2, pitch - gutter - margin, height - gap)
        };
        for index in (0..matches.len()).step_by(2) {
            let (upper, lower, reach) = (card(index), card(index + 1), if roomy { 24 } else { 7 });
            let x = if (index / rows).is_multiple_of(2) { upper.right() + reach } else { upper.x - reach };
            path(&mut poster, &[upper.centre(), (x, upper.centre().1), (x, lower.centre().1), lower.centre()]);
        }
        if roomy {
            [1, 3]
                .into_iter()
                .for_each(|part| poster.rosette((content.centre().0, content.y + part * content.height / 4)));
        }
        matches.iter().enumerate().for_each(|(index, entries)| self.card(&mut poster, card(index), entries));
        poster
    }

    fn card(&self, poster: &mut Poster, area: Area, entries: &[Entry; 2]) {
        let (half, radius) = (area.height / 2, area.height / 9);
        let is_empty = entries.iter().all(|entry| *entry == Entry::Empty);
        poster.rounded(area, radius, if is_empty { Ink::Frame } else { Ink::Backdrop });
        poster.fill(Area::new(area.x + radius, area.y + half - 1, area.width - 2 * radius, 2), Ink::Well);
        for (entry, y) in entries.iter().zip([area.y, area.y + half]) {
            self.entry(poster, Area { y, height: half, ..area }, entry);
        }
    }

    fn entry(&self, poster: &mut Poster, area: Area, entry: &Entry) {
        let size = (area.height * 7 / 8).min(area.height / 3 + 18).clamp(12, 60);
        let (y, small, narrow) = (area.centre().1 - 1, (size * 3 / 4) as u8, area.width < 250);
        let start = area.x + if narrow { 8 } else { size * 3 / 2 };
        match entry {
            Entry::Empty => {}
            Entry::Bye => poster.write(&line(&self.bye_label, small, area.width / 2), (start, y), Ink::Muted),
            Entry::Player { name: text, seed, won, score } => {
                let (strong, weak) = match won {
                    Some(true) => (Ink::Ebony, Ink::Ebony),
                    Some(false) => (Ink::Muted, Ink::Muted),
                    None => (Ink::Pearl, Ink::Muted),
                };
                if *won == Some(true) {
                    poster.rounded(area.inset(area.height / 16), area.height / 6, Ink::Brass);
                }
                let mut end = area.right() - 8;
                if !narrow {
                    poster.write_centred(
                        &number(seed, (size * 3 / 5).max(20) as u8),
                        (area.x + size * 3 / 4 + 1, y + 1),
                        weak,
                    );
                }
                if let Some(score) = score.filter(|_| !narrow).map(|score| number(score, size as u8)) {
                    end -= score.width + 18;
                    poster.write(&score, (end + 10, y + 1), strong);
                }
                poster.write(&name(text, size as u8, end - start), (start, y), strong);
            }
        }
    }
}

/// From a match to the one that its winner plays. The part that is under a card is covered later.
fn link(poster: &mut Poster, from: Area, to: Area) {
    let x = if to.x > from.right() { (from.right() + to.x) / 2 } else { to.centre().0.max(from.right() + 24) };
    path(poster, &[from.centre(), (x, from.centre().1), (x, to.centre().1), to.centre()]);
}

/// A line whose every stretch is level or upright.
fn path(poster: &mut Poster, corners: &[(i32, i32)]) {
    for (from, to) in corners.iter().zip(&corners[1..]) {
        let stretch = Area::new(from.0.min(to.0), from.1.min(to.1), (from.0 - to.0).abs(), (from.1 - to.1).abs());
        poster.fill(stretch.inset(-LINK / 2), Ink::Pearl);
    }
}
