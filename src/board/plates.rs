//! A player's plate: name, pips left and score. It is lit for the player on turn, or for the winner.

use super::art::Art;
use super::canvas::Canvas;
use super::layout::Area;
use super::scene::Scene;
use super::text::{name, number};
use super::theme::Ink;
use crate::rules::Color;

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, color: Color) {
    let (art, plate) = (Art::of(scene.theme), scene.home(color).plate());
    let lit = scene.outcome.map_or(Some(scene.mover), |outcome| outcome.winner()) == Some(color);
    let (ground, strong, weak) =
        if lit { (Ink::Brass, Ink::Ebony, Ink::Ebony) } else { (Ink::Plate, Ink::Pearl, Ink::Muted) };
    let y = plate.centre().1;
    canvas.rounded(plate, 16, ground);

    let mut right = plate.right() - 12;
    if let Some((points, length)) = scene.score {
        let score = number(format_args!("{}/{length}", points[color]), 38);
        let width = (score.width + 28).max(104);
        right -= width;
        canvas.rounded(Area::new(right, y - 26, width, 52), 10, Ink::Backdrop);
        canvas.write(&score, (right + width / 2, y), Ink::Pearl);
    }
    right -= 128;
    let pips = number(scene.seen_by(color).mover().pips(), 38);
    canvas.stamp(&art.flags[usize::from(lit)], (right + 16, y));
    canvas.write(&pips, (right + 42 + pips.width / 2, y), weak);

    if let Some(outcome) = scene.outcome.filter(|outcome| outcome.winner() != Some(!color)) {
        right -= 92;
        let won = if lit { format!("+{}", outcome.points_for(color)) } else { "=".into() };
        canvas.write(&number(won, 46), (right + 34, y), strong);
    }
    if lit && scene.outcome.is_some() {
        canvas.stamp(&art.crown, (plate.x + 42, y));
    } else if lit {
        let (x, y) = (plate.x as f32 + 30.0, y as f32);
        canvas.triangle([(x, y - 18.0), (x + 28.0, y), (x, y + 18.0)], 0.0, strong);
    }
    canvas.stamp(&art.tokens[color], (plate.x + 102, y));
    let left = plate.x + 142;
    let name = name(&scene.names[color], 46, right - 24 - left);
    canvas.write(&name, (left + name.width / 2, y - 2), strong);
}
