//! One play beside the better one, if there is one, on a board of full size.

use super::arrows::{self, Look};
use super::layout::{Area, CASE, PICTURE};
use super::page::Page;
use super::review::{ReviewMistake, notation};
use super::scene::Scene;
use super::text::line;
use super::theme::{Ink, Theme};
use super::{chart, table};
use crate::rules::Steps;

const KEY_ROW: i32 = 70;

#[derive(Clone, Debug)]
pub(crate) struct MistakeSheet {
    pub mistake: ReviewMistake,
    /// From 0, for one that is marked on the chart.
    pub rank: Option<usize>,
    pub theme: Theme,
    pub mirrored: bool,
    pub right_to_left: bool,
    pub played_label: String,
    pub better_label: String,
}

/// The sheet as a PNG, as wide as a board. The board is drawn from the mover's side.
pub(crate) fn mistake_png(sheet: &MistakeSheet) -> Vec<u8> {
    let mistake = &sheet.mistake;
    let has_better = mistake.better != mistake.played;
    let keys = Area::new(10, CASE.bottom() + 9, PICTURE.width - 20, (1 + i32::from(has_better)) * KEY_ROW + 12);
    let mut page = Page::new(PICTURE.width, keys.bottom() + 9, sheet.theme, sheet.right_to_left);
    let scene = Scene {
        mover: mistake.mover,
        viewer: Some(mistake.mover),
        hint: if has_better { mistake.better } else { Steps::NONE },
        theme: sheet.theme,
        mirrored: sheet.mirrored,
        ..Scene::new(mistake.position, Some(mistake.roll))
    };
    let played = arrows::planned(&mistake.position, &mistake.played, scene.home(mistake.mover));
    page.canvas.paste(&table::draw(&scene, &played), (0, 0));

    page.plate(Area::new(10, 9, PICTURE.width - 20, 72));
    let title_x = if sheet.rank.is_some() { 92 } else { 36 };
    if let Some(rank) = sheet.rank {
        let place = (page.x(52), 45);
        chart::badge(&mut page.canvas, place, rank);
    }
    page.sentence(&mistake.title, 46, PICTURE.width - title_x - 30, (title_x, 43), Ink::Pearl);

    page.plate(keys);
    let rows =
        [(&sheet.played_label, mistake.played, Look::Solid), (&sheet.better_label, mistake.better, Look::Dotted)];
    for ((label, steps, look), row) in rows.into_iter().zip(0..=i32::from(has_better)) {
        let y = keys.y + 6 + KEY_ROW / 2 + row * KEY_ROW;
        let [from, to] = [40, 130].map(|x| (page.x(x) as f32, y as f32));
        arrows::sample(&mut page.canvas, from, to, look);
        page.sentence(label, 44, 210, (150, y), look.ink());
        page.write(&line(&notation(&steps), 48, keys.right() - 400), (380, y), Ink::Pearl);
    }
    page.png()
}
