//! A player's progress: accuracy over their last games, and the days on which they solved a puzzle.

use super::canvas::Canvas;
use super::layout::{Area, PICTURE};
use super::page::Page;
use super::text::{name, number};
use super::theme::{Ink, Theme};

const NAME_HEIGHT: i32 = 90;
const CHART_HEIGHT: i32 = 520;
const STREAK_HEIGHT: i32 = 200;

#[derive(Clone, Debug)]
pub(crate) struct ProgressSheet {
    pub name: String,
    pub theme: Theme,
    pub right_to_left: bool,
    pub accuracy_title: String,
    /// From 0 to 100, the oldest game first. With none, the chart is left out.
    pub accuracies: Vec<f32>,
    pub streak_title: String,
    /// Whether a puzzle was solved on each of the last days, today last.
    pub days: [bool; 14],
}

/// The sheet as a PNG, as wide as a board. Time runs from left to right in either language, as on a review's chart.
pub(crate) fn progress_png(sheet: &ProgressSheet) -> Vec<u8> {
    let chart_height = if sheet.accuracies.is_empty() { 0 } else { CHART_HEIGHT };
    let height = NAME_HEIGHT + chart_height + STREAK_HEIGHT;
    let mut page = Page::new(PICTURE.width, height, sheet.theme, sheet.right_to_left);
    page.write(&name(&sheet.name, 50, PICTURE.width - 72), (36, NAME_HEIGHT / 2), Ink::Brass);
    if chart_height > 0 {
        let panel = panel(&mut page, NAME_HEIGHT, chart_height, &sheet.accuracy_title);
        let plot = Area::new(panel.x + 110, panel.y + 140, panel.width - 140, panel.height - 180);
        accuracy_chart(&mut page.canvas, plot, &sheet.accuracies);
    }
    let panel = panel(&mut page, NAME_HEIGHT + chart_height, STREAK_HEIGHT, &sheet.streak_title);
    days(&mut page.canvas, Area::new(panel.x + 16, panel.y + 96, panel.width - 32, 70), &sheet.days);
    page.png()
}

fn panel(page: &mut Page, y: i32, height: i32, title: &str) -> Area {
    let panel = Area::new(10, y, PICTURE.width - 20, height - 10);
    page.plate(panel);
    page.sentence(title, 44, panel.width - 52, (panel.x + 26, panel.y + 48), Ink::Pearl);
    panel
}

/// The middle of one of `count` equal columns.
fn column(area: Area, index: usize, count: usize) -> f32 {
    area.x as f32 + area.width as f32 * (index as f32 + 0.5) / count as f32
}

fn accuracy_chart(canvas: &mut Canvas, plot: Area, accuracies: &[f32]) {
    let height = |accuracy: f32| plot.bottom() as f32 - accuracy.clamp(0.0, 100.0) / 100.0 * plot.height as f32;
    for mark in [0_u8, 25, 50, 75, 100] {
        let y = height(mark.into()) as i32;
        canvas.fill(Area::new(plot.x, y - 1, plot.width, 2), Ink::Well);
        canvas.write(&number(mark, 36), (plot.x - 52, y), Ink::Muted);
    }
    let place = |(index, &accuracy): (usize, &f32)| (column(plot, index, accuracies.len()), height(accuracy));
    let places: Vec<_> = accuracies.iter().enumerate().map(place).collect();
    for pair in places.windows(2) {
        canvas.stroke(pair[0], pair[1], 4.0, Ink::Brass);
    }
    for (&(x, y), accuracy) in places.iter().zip(accuracies) {
        canvas.disc((x, y), 33.0, Ink::Brass);
        canvas.write(&number(format_args!("{accuracy:.0}"), 34), (x as i32, y as i32), Ink::Ebony);
    }
}

/// A solved day has a tick, so that it differs by shape as well as colour.
fn days(canvas: &mut Canvas, row: Area, days: &[bool]) {
    for (index, &solved) in days.iter().enumerate() {
        let (x, y) = (column(row, index, days.len()), row.centre().1 as f32);
        if index + 1 == days.len() {
            canvas.disc((x, y), 34.0, Ink::Pearl);
            canvas.disc((x, y), 31.0, Ink::Plate);
        }
        canvas.disc((x, y), 27.0, if solved { Ink::Brass } else { Ink::Well });
        if solved {
            canvas.stroke((x - 13.0, y + 1.0), (x - 4.0, y + 11.0), 3.5, Ink::Ebony);
            canvas.stroke((x - 4.0, y + 11.0), (x + 13.0, y - 10.0), 3.5, Ink::Ebony);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::samples::decoded;

    fn sheet(accuracies: &[f32], days: [bool; 14]) -> ProgressSheet {
        ProgressSheet {
            name: "سلمى".into(),
            theme: Theme::Contrast,
            right_to_left: true,
            accuracy_title: "الدقة".into(),
            accuracies: accuracies.to_vec(),
            streak_title: "الألغاز".into(),
            days,
        }
    }

    #[test]
    fn a_better_game_is_drawn_higher_and_a_solved_day_is_filled() {
        const BRASS: [u8; 3] = [0xff, 0xdd, 0];
        let top = |accuracy| {
            let picture = decoded(&progress_png(&sheet(&[accuracy], [false; 14])));
            (NAME_HEIGHT as u32..picture.height()).find(|&y| picture.get_pixel(550, y).0 == BRASS).unwrap()
        };
        assert!(top(90.0) + 150 < top(40.0));
        let picture = decoded(&progress_png(&sheet(&[], std::array::from_fn(|day| day == 13))));
        assert_eq!([60, 959].map(|x| picture.get_pixel(x, 203).0 == BRASS), [false, true]);
    }
}
