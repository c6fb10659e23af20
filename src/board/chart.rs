//! The winning chances over a game: White's share rises from the bottom, and Black's hangs from the top.

use super::canvas::Canvas;
use super::layout::Area;
use super::text::number;
use super::theme::Ink;

/// `marks` are the turns of the mistakes, which are numbered in the order given.
pub(super) fn draw(canvas: &mut Canvas, area: Area, chances: &[f32], marks: &[usize]) {
    let turns = chances.len().saturating_sub(1).max(1);
    let chance = |turn: usize| chances.get(turn).or(chances.last()).filter(|chance| chance.is_finite());
    let height =
        |turn| area.bottom() as f32 - chance(turn).map_or(0.5, |chance| chance.clamp(0.0, 1.0)) * area.height as f32;
    let across = |turn: usize| area.x as f32 + area.width as f32 * turn as f32 / turns as f32;
    let curve = |x: i32| {
        let turn = (x - area.x) as f32 / area.width as f32 * turns as f32;
        height(turn as usize) * (1.0 - turn.fract()) + height(turn as usize + 1) * turn.fract()
    };

    canvas.fill(area.inset(-2), Ink::Muted);
    canvas.fill(area, Ink::Black);
    for x in area.xs() {
        let y = curve(x) as i32;
        canvas.fill(Area::new(x, y, 1, area.bottom() - y), Ink::White);
    }
    for x in area.xs().step_by(16) {
        canvas.fill(Area::new(x, area.centre().1 - 1, 8.min(area.right() - x), 2), Ink::Field);
    }
    for x in area.xs() {
        canvas.stroke((x as f32, curve(x)), (x as f32 + 1.0, curve(x + 1)), 2.2, Ink::Brass);
    }
    let every = (turns / (area.width as usize / 90)).max(1).next_multiple_of(if turns < 10 { 1 } else { 10 });
    for turn in (every..=turns).step_by(every) {
        let x = across(turn) as i32;
        canvas.fill(Area::new(x - 1, area.bottom(), 2, 9), Ink::Muted);
        canvas.write(&number(turn, 26), (x.min(area.right() - 10), area.bottom() + 26), Ink::Muted);
    }

    let mut badges: Vec<(i32, i32)> = Vec::new();
    for (index, &turn) in marks.iter().enumerate() {
        let place = (across(turn.min(turns)), height(turn));
        // A badge stands off towards the middle, and further if an earlier one is in its way.
        let way = if place.1 < area.centre().1 as f32 { 1 } else { -1 };
        let x = (place.0 as i32).clamp(area.x + 26, area.right() - 26);
        let mut y = place.1 as i32 + way * 48;
        while badges.iter().any(|other| (other.0 - x).abs() < 48 && (other.1 - y).abs() < 48) {
            y += way * 6;
        }
        canvas.stroke(place, (x as f32, y as f32), 2.0, Ink::Pin);
        canvas.disc(place, 7.0, Ink::Pin);
        badges.push((x, y));
        for (index, &place) in badges[..=index].iter().enumerate() {
            badge(canvas, place, index);
        }
    }
}

/// The number that ties a mistake on the chart to its board.
pub(super) fn badge(canvas: &mut Canvas, (x, y): (i32, i32), index: usize) {
    canvas.disc((x as f32, y as f32), 23.0, Ink::WhiteLight);
    canvas.disc((x as f32, y as f32), 21.0, Ink::Pin);
    canvas.write(&number(index + 1, 32), (x, y), Ink::WhiteLight);
}
