//! The game on the board: checkers, arrows and dice.

use super::arrows::{self, Arrow, Look};
use super::art::Art;
use super::canvas::Canvas;
use super::layout::{FIELDS, MIDDLE_Y, POINT_WIDTH, Row, STACK, Spot, TRAY_X};
use super::pieces::face;
use super::scene::Scene;
use super::text::number;
use super::theme::Ink;
use crate::rules::{Color, Point, Roll};

/// The board without the players' plates. `played` are solid arrows besides the scene's own.
pub(super) fn draw(scene: &Scene, played: &[Arrow]) -> Canvas<'static> {
    let art = Art::of(scene.theme);
    let numbered = scene.viewer.unwrap_or(scene.mover);
    let boards = if scene.mirrored { Art::mirrored_boards(scene.theme) } else { &art.boards };
    let mut canvas = boards[scene.home(numbered) as usize].clone();
    let start = Spot::new(Point::START, scene.home(numbered));
    canvas.stamp(&art.tokens[numbered], (TRAY_X, start.row.rail_y()));

    if scene.theme.is_ornate() {
        medallions(&mut canvas, art, scene);
    }

    let counts = Color::BOTH.map(|color| checkers(&mut canvas, art, scene, color));
    // Dots are wider than a line, so they still show from under one.
    arrows::draw(&mut canvas, &arrows::planned(&scene.position, &scene.hint, scene.home(scene.mover)), Look::Dotted);
    if let Some((color, steps)) = &scene.last {
        arrows::draw(&mut canvas, &arrows::made(&scene.seen_by(*color), steps, scene.home(*color)), Look::Solid);
    }
    arrows::draw(&mut canvas, played, Look::Solid);
    // No arrow may hide a pin, a count or a die.
    for (color, spot) in pins(scene) {
        canvas.stamp(&art.pinned[color], spot.slot(0));
    }
    for color in Color::BOTH {
        for &(count, (x, y)) in &counts[color] {
            canvas.disc((x as f32, y as f32), 22.0, face(color));
            canvas.write(&number(count, 38), (x, y), face(!color));
        }
        tray_count(&mut canvas, scene, color);
    }
    if scene.mirrored {
        canvas.flip();
    }
    dice(&mut canvas, art, scene);
    canvas
}

/// Each player throws into the field on their own right.
fn dice_field(scene: &Scene) -> usize {
    usize::from(scene.home(scene.mover) == Row::Bottom)
}

/// Ornament is left out from under the dice, where it would pass for pips.
fn medallions(canvas: &mut Canvas, art: &Art, scene: &Scene) {
    for (index, field) in FIELDS.into_iter().enumerate() {
        let ((x, y), roll) = (field.centre(), scene.roll.filter(|_| index == dice_field(scene)));
        if roll.is_none() {
            canvas.stamp(&art.rosette, (x, y));
        }
        if !roll.is_some_and(Roll::is_double) {
            canvas.stamp(&art.lozenge, (x - 2 * POINT_WIDTH, y));
            canvas.stamp(&art.lozenge, (x + 2 * POINT_WIDTH, y));
        }
    }
}

fn pins(scene: &Scene) -> impl Iterator<Item = (Color, Spot)> {
    Color::BOTH.into_iter().flat_map(|color| {
        let (side, home) = (*scene.seen_by(color).mover(), scene.home(color));
        side.points().filter(move |&point| side.is_pinned(point)).map(move |point| (color, Spot::new(point, home)))
    })
}

/// Draws a colour's free checkers, and returns the count and top of each stack that is too tall to show whole.
fn checkers(canvas: &mut Canvas, art: &Art, scene: &Scene, color: Color) -> Vec<(u8, (i32, i32))> {
    let (position, home) = (scene.seen_by(color), scene.home(color));
    let mut counts = Vec::new();
    for point in position.mover().points().filter(|&point| !position.mover().is_pinned(point)) {
        let (spot, count) = (Spot::new(point, home), position.mover().count(point));
        let first = u8::from(position.other().is_pinned(point.mirrored()));
        for index in first..STACK.min(first + count) {
            let counted = index == STACK - 1 && first + count > STACK;
            canvas.stamp(if counted { &art.plain_checkers[color] } else { &art.checkers[color] }, spot.slot(index));
            if counted {
                counts.push((count, spot.slot(index)));
            }
        }
    }
    for index in 0..position.mover().borne_off() {
        canvas.stamp(&art.borne_off[color], home.tray_slot(index));
    }
    counts
}

fn tray_count(canvas: &mut Canvas, scene: &Scene, color: Color) {
    let count = scene.seen_by(color).mover().borne_off();
    if count > 0 {
        canvas.write(&number(count, 38), (TRAY_X, scene.home(color).y(310)), Ink::Pearl);
    }
}

fn dice(canvas: &mut Canvas, art: &Art, scene: &Scene) {
    let Some(roll) = scene.roll else { return };
    let dice = [roll.high(), roll.low(), roll.high(), roll.low()];
    let dice = &dice[..if roll.is_double() { 4 } else { 2 }];
    let (middle, _) = FIELDS[dice_field(scene)].centre();
    let middle = if scene.mirrored { canvas.width - middle } else { middle };
    for (index, die) in dice.iter().enumerate() {
        let from_here = dice[index..].iter().filter(|&later| later == die).count();
        let used = scene.dice_left.iter().filter(|&left| left == die).count() < from_here;
        let faces = if used { &art.used_dice } else { &art.dice[scene.mover] };
        let x = middle + 48 * (2 * index as i32 + 1 - dice.len() as i32);
        canvas.stamp(&faces[usize::from(die.pips() - 1)], (x, MIDDLE_Y));
    }
}
