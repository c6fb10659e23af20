//! A game's review on one sheet: a panel for the chart and the players, and one for each mistake.

use super::arrows::{self, Look};
use super::art::Art;
use super::canvas::Canvas;
use super::layout::{Area, CASE};
use super::scene::Scene;
use super::text::{Lettering, line, name};
use super::theme::{Ink, Theme};
use super::{chart, encode, table};
use crate::rules::{Color, Position, Roll, Steps};

/// The sheet is two panels wide, and one or two high.
const PANEL: i32 = 640;

#[derive(Clone, Debug)]
pub(crate) struct ReviewSheet {
    pub names: [String; 2],
    pub theme: Theme,
    pub right_to_left: bool,
    /// White's winning chance, from 0 to 1, before the first turn and after each turn.
    pub chances: Vec<f32>,
    /// Up to three lines under each name, of about 20 letters.
    pub lines: [Vec<String>; 2],
    /// At most three, the costliest first.
    pub mistakes: Vec<ReviewMistake>,
    pub played_label: String,
    pub better_label: String,
}

#[derive(Clone, Debug)]
pub(crate) struct ReviewMistake {
    /// Counted from 1.
    pub turn: usize,
    pub mover: Color,
    /// Before the play, seen by `mover`.
    pub position: Position,
    pub roll: Roll,
    pub played: Steps,
    pub better: Steps,
    /// About 36 letters fit.
    pub title: String,
}

/// The sheet as a PNG, 1280 pixels wide and at most as high.
pub(crate) fn review_png(sheet: &ReviewSheet) -> Vec<u8> {
    let mistakes = &sheet.mistakes[..sheet.mistakes.len().min(3)];
    // The summary takes a whole row unless that would leave a panel empty.
    let summary_panels = 2 - mistakes.len() as i32 % 2;
    let rows = (summary_panels + mistakes.len() as i32) / 2;
    let canvas = Canvas::new(2 * PANEL, rows * PANEL, Ink::Backdrop, Art::of(sheet.theme).palette);
    let mut page = Page { canvas, sheet };
    page.summary(Area::new(0, 0, summary_panels * PANEL, PANEL).inset(6), mistakes);
    for ((index, mistake), panel) in mistakes.iter().enumerate().zip(summary_panels..) {
        page.mistake(Area::new(panel % 2 * PANEL, panel / 2 * PANEL, PANEL, PANEL).inset(6), index, mistake);
    }
    encode::png(&page.canvas)
}

/// The sheet is laid out from the left, and each place is mirrored for a language that reads from the right.
struct Page<'a> {
    canvas: Canvas<'static>,
    sheet: &'a ReviewSheet,
}

impl Page<'_> {
    fn x(&self, x: i32) -> i32 {
        if self.sheet.right_to_left { self.canvas.width - x } else { x }
    }

    fn area(&self, area: Area) -> Area {
        Area { x: self.x(area.x).min(self.x(area.right())), ..area }
    }

    fn write(&mut self, lettering: &Lettering, (start, y): (i32, i32), ink: Ink) {
        self.canvas.write(lettering, (self.x(start + lettering.width / 2), y), ink);
    }

    /// Writes in the sheet's direction, even if the text begins with a name in the other.
    fn sentence(&mut self, text: &str, size: u8, room: i32, place: (i32, i32), ink: Ink) {
        let mark = if self.sheet.right_to_left { '\u{200f}' } else { '\u{200e}' };
        self.write(&line(&format!("{mark}{text}"), size, room), place, ink);
    }

    fn summary(&mut self, panel: Area, mistakes: &[ReviewMistake]) {
        let sheet = self.sheet;
        self.canvas.rounded(self.area(panel), 16, Ink::Plate);
        let column = (panel.width - 24) / 2;
        for (color, x) in Color::BOTH.into_iter().zip([panel.x + 20, panel.x + 20 + column]) {
            self.canvas.stamp(&Art::of(sheet.theme).tokens[color], (self.x(x + 22), panel.y + 44));
            self.write(&name(&sheet.names[color], 42, column - 74), (x + 56, panel.y + 42), Ink::Brass);
            for (text, y) in sheet.lines[color].iter().zip([104, 150, 196]) {
                self.sentence(text, 34, column - 18, (x, panel.y + y), Ink::Pearl);
            }
        }
        let top = 104 + 46 * sheet.lines.iter().map(Vec::len).max().unwrap_or(0).min(3) as i32;
        let plot = self.area(Area::new(panel.x + 22, panel.y + top, panel.width - 44, panel.height - top - 52));
        let marks: Vec<_> = mistakes.iter().map(|mistake| mistake.turn).collect();
        chart::draw(&mut self.canvas, plot, &sheet.chances, &marks);
    }

    fn mistake(&mut self, panel: Area, index: usize, mistake: &ReviewMistake) {
        let sheet = self.sheet;
        self.canvas.rounded(self.area(panel), 16, Ink::Plate);
        let badge = (self.x(panel.x + 36), panel.y + 31);
        chart::badge(&mut self.canvas, badge, index);
        self.sentence(&mistake.title, 34, panel.width - 90, (panel.x + 72, panel.y + 30), Ink::Pearl);

        let scene = Scene {
            mover: mistake.mover,
            hint: mistake.better,
            theme: sheet.theme,
            ..Scene::new(mistake.position, Some(mistake.roll))
        };
        let played = arrows::planned(&mistake.position, &mistake.played, scene.home(mistake.mover));
        // Without its mosaic border, the playing field can be larger.
        let board = table::draw(&scene, &played).shrunk(CASE.inset(28), 14, 25);
        let left = self.area(panel).centre().0 - board.width / 2;
        self.canvas.paste(&board, (left, panel.y + 62));

        let keys = [
            (&sheet.played_label, mistake.played, Look::Solid, Ink::Played),
            (&sheet.better_label, mistake.better, Look::Dotted, Ink::Hint),
        ];
        for ((label, steps, look, ink), y) in keys.into_iter().zip([panel.bottom() - 68, panel.bottom() - 26]) {
            let [from, to] = [26, 92].map(|x| (self.x(panel.x + x) as f32, y as f32));
            arrows::sample(&mut self.canvas, from, to, look);
            self.sentence(label, 30, 160, (panel.x + 106, y), ink);
            let steps: Vec<_> = steps.iter().map(ToString::to_string).collect();
            self.write(&line(&steps.join("  "), 32, panel.width - 292), (panel.x + 278, y), Ink::Pearl);
        }
    }
}
