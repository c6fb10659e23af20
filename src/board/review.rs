//! A game's review on one sheet: a panel for the chart and the players, and one for each mistake.

use super::arrows::{self, Look};
use super::art::Art;
use super::layout::{Area, CASE};
use super::page::Page;
use super::scene::Scene;
use super::text::{line, name};
use super::theme::{Ink, Theme};
use super::{chart, table};
use crate::rules::{Color, Position, Roll, Step, Steps};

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
    /// The costliest first. The whole sheet has room for three.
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
    let mut page = Page::new(2 * PANEL, rows * PANEL, sheet.theme, sheet.right_to_left);
    summary(&mut page, sheet, Area::new(0, 0, summary_panels * PANEL, PANEL).inset(6), mistakes);
    for (index, panel) in (0..mistakes.len()).zip(summary_panels..) {
        mistake(&mut page, sheet, Area::new(panel % 2 * PANEL, panel / 2 * PANEL, PANEL, PANEL).inset(6), index);
    }
    page.png()
}

/// The players and the chart alone, with the mistakes marked, at a size that reads on a phone.
pub(crate) fn summary_png(sheet: &ReviewSheet) -> Vec<u8> {
    let whole = Area::new(0, 0, 800, PANEL);
    let mut page = Page::new(whole.width, whole.height, sheet.theme, sheet.right_to_left);
    summary(&mut page, sheet, whole.inset(6), &sheet.mistakes);
    page.png()
}

fn summary(page: &mut Page, sheet: &ReviewSheet, panel: Area, mistakes: &[ReviewMistake]) {
    page.plate(panel);
    let column = (panel.width - 24) / 2;
    for (color, x) in Color::BOTH.into_iter().zip([panel.x + 20, panel.x + 20 + column]) {
        page.canvas.stamp(&Art::of(sheet.theme).tokens[color], (page.x(x + 22), panel.y + 44));
        page.write(&name(&sheet.names[color], 42, column - 74), (x + 56, panel.y + 42), Ink::Brass);
        for (text, y) in sheet.lines[color].iter().zip([104, 150, 196]) {
            page.sentence(text, 34, column - 18, (x, panel.y + y), Ink::Pearl);
        }
    }
    let top = 104 + 46 * sheet.lines.iter().map(Vec::len).max().unwrap_or(0).min(3) as i32;
    let plot = page.area(Area::new(panel.x + 22, panel.y + top, panel.width - 44, panel.height - top - 52));
    let marks: Vec<_> = mistakes.iter().map(|mistake| mistake.turn).collect();
    chart::draw(&mut page.canvas, plot, &sheet.chances, &marks);
}

fn mistake(page: &mut Page, sheet: &ReviewSheet, panel: Area, index: usize) {
    let mistake = &sheet.mistakes[index];
    page.plate(panel);
    let badge = (page.x(panel.x + 36), panel.y + 31);
    chart::badge(&mut page.canvas, badge, index);
    page.sentence(&mistake.title, 34, panel.width - 90, (panel.x + 72, panel.y + 30), Ink::Pearl);

    let scene = Scene {
        mover: mistake.mover,
        hint: mistake.better,
        theme: sheet.theme,
        ..Scene::new(mistake.position, Some(mistake.roll))
    };
    let played = arrows::planned(&mistake.position, &mistake.played, scene.home(mistake.mover));
    // Without its mosaic border, the playing field can be larger.
    let board = table::draw(&scene, &played).shrunk(CASE.inset(28), 14, 25);
    let left = page.area(panel).centre().0 - board.width / 2;
    page.canvas.paste(&board, (left, panel.y + 62));

    let keys =
        [(&sheet.played_label, mistake.played, Look::Solid), (&sheet.better_label, mistake.better, Look::Dotted)];
    for ((label, steps, look), y) in keys.into_iter().zip([panel.bottom() - 67, panel.bottom() - 25]) {
        let [from, to] = [26, 104].map(|x| (page.x(panel.x + x) as f32, y as f32));
        arrows::sample(&mut page.canvas, from, to, look);
        page.sentence(label, 30, 170, (panel.x + 116, y), look.ink());
        page.write(&line(&notation(&steps), 32, panel.width - 312), (panel.x + 300, y), Ink::Pearl);
    }
}

/// `13/8 6/4`, with a repeated step counted as its arrow is: `13/8×2`.
pub(super) fn notation(steps: &[Step]) -> String {
    let word =
        |same: &[Step]| if same.len() > 1 { format!("{}×{}", same[0], same.len()) } else { same[0].to_string() };
    steps.chunk_by(Step::eq).map(word).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::samples::decoded;

    fn sheet(mistakes: usize) -> ReviewSheet {
        let roll = "6-5".parse().unwrap();
        let plays = Position::START.plays(roll);
        let mistake = |index: usize| ReviewMistake {
            turn: 1 + index,
            mover: Color::BOTH[index % 2],
            position: Position::START,
            roll,
            played: plays[0].steps,
            better: plays[1].steps,
            title: "خسارة 18%".into(),
        };
        ReviewSheet {
            names: ["سلمى".into(), "Omar".into()],
            theme: Theme::default(),
            right_to_left: false,
            chances: vec![0.5, 0.3, 0.7, 1.0],
            lines: [vec!["الدقة 87%".into()], vec!["الدقة 71%".into()]],
            mistakes: (0..mistakes).map(mistake).collect(),
            played_label: "النقلة".into(),
            better_label: "الأفضل".into(),
        }
    }

    #[test]
    fn the_sheet_is_only_as_tall_as_its_mistakes_need() {
        for (mistakes, height) in [(0, 640), (1, 640), (2, 1280), (3, 1280), (5, 1280)] {
            assert_eq!(decoded(&review_png(&sheet(mistakes))).dimensions(), (1280, height));
        }
    }

    #[test]
    fn the_chart_is_in_the_corner_where_reading_starts() {
        for (right_to_left, x) in [(false, 200), (true, 840)] {
            let chart = |chance| {
                let sheet = ReviewSheet { right_to_left, chances: vec![chance; 90], ..sheet(1) };
                decoded(&review_png(&sheet)).get_pixel(x, 300)[0]
            };
            assert!(chart(1.0) > 200 && chart(0.0) < 60);
        }
    }

    #[test]
    fn missing_or_impossible_chances_are_drawn_as_even() {
        let picture = |chances: &[f32]| review_png(&ReviewSheet { chances: chances.to_vec(), ..sheet(1) });
        let even = picture(&[0.5, 0.5]);
        for chances in [&[][..], &[0.5], &[f32::NAN, f32::INFINITY]] {
            assert!(picture(chances) == even, "{chances:?}");
        }
    }

    #[test]
    fn a_repeated_step_is_counted() {
        assert_eq!(notation(&["8/5", "8/5", "5/2"].map(|step| step.parse().unwrap())), "8/5×2 5/2");
    }
}
