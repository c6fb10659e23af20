//! A league's picture: its table.

use super::layout::Area;
use super::poster::{Heading, Poster};
use super::text::{line, name, number};
use super::theme::Ink;

const LABELS: i32 = 50;
const FIGURE_WIDTH: i32 = 108;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LeagueTable {
    pub heading: Heading,
    /// Of the four figures, each of about six letters.
    pub labels: [String; 4],
    /// The first place first.
    pub rows: Vec<LeagueRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LeagueRow {
    pub name: String,
    /// Played, won, the difference and, last, the points.
    pub figures: [String; 4],
    pub look: RowLook,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowLook {
    Leading,
    Plain,
    Withdrawn,
}

impl LeagueTable {
    pub fn png(&self) -> Vec<u8> {
        let count = self.rows.len().max(1) as i32;
        let mut poster = Poster::new(&self.heading, LABELS + 92 * count);
        let content = poster.content;
        let column = |index: usize| content.right() - 8 - FIGURE_WIDTH * (7 - 2 * index as i32) / 2;
        let labels = Area::new(column(0) - FIGURE_WIDTH / 2 - 8, content.y, 4 * FIGURE_WIDTH + 16, LABELS - 4);
        poster.rounded(labels, 10, Ink::Frame);
        for (index, label) in self.labels.iter().enumerate() {
            poster.write_centred(
                &line(label, 30, FIGURE_WIDTH - 8),
                (column(index), labels.centre().1 - 2),
                Ink::Pearl,
            );
        }
        let pitch = (content.height - LABELS) / count;
        for (row, rank) in self.rows.iter().zip(1..) {
            let gap = pitch / 12;
            let area = Area { y: content.y + LABELS + (rank - 1) * pitch + gap, height: pitch - gap, ..content };
            let (ground, strong, weak) = match row.look {
                RowLook::Leading => (Ink::Brass, Ink::Ebony, Ink::Ebony),
                RowLook::Plain => (Ink::Backdrop, Ink::Pearl, Ink::Muted),
                RowLook::Withdrawn => (Ink::Plate, Ink::Muted, Ink::Muted),
            };
            let (size, y) = ((area.height / 3 + 18).min(48) as u8, area.centre().1);
            poster.rounded(area, area.height / 5, ground);
            poster.write_centred(&number(rank, size - 4), (area.x + 42, y), weak);
            poster.write(&name(&row.name, size, labels.x - area.x - 76), (area.x + 84, y - 2), strong);
            for (index, figure) in row.figures.iter().enumerate() {
                let (size, ink) = if index == 3 { (size + 2, strong) } else { (size - 4, weak) };
                poster.write_centred(&number(figure, size), (column(index), y), ink);
            }
        }
        poster.png()
    }
}
