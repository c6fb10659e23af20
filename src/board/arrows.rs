//! Arrows for steps. They can join any two places, so they are drawn each time instead of being sprites.

use super::canvas::{Canvas, length};
use super::layout::{MIDDLE_Y, Row, Spot};
use super::sketch::Xy;
use super::text::number;
use super::theme::Ink;
use crate::rules::{Point, Position, Step};

const HEAD: f32 = 30.0;
const EDGE: f32 = 2.5;
const DOT_PITCH: f32 = 17.0;

/// The two kinds differ in shape as well as colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    Solid,
    Dotted,
}

impl Look {
    pub fn ink(self) -> Ink {
        if self == Look::Solid { Ink::Played } else { Ink::Hint }
    }
}

/// A step, with where its checker was and where it went.
pub(super) type Arrow = (Step, [(i32, i32); 2]);

/// The arrows of steps that led to `position`. Its mover made them, and bears off in the row `home`.
pub(super) fn made(position: &Position, steps: &[Step], home: Row) -> Vec<Arrow> {
    let mut heights = Heights::new(position, home);
    let arrow = |step: &Step| {
        let to = heights.take(step.to);
        (*step, [heights.put(Some(step.from)), to])
    };
    let mut arrows: Vec<_> = steps.iter().rev().map(arrow).collect();
    arrows.reverse();
    arrows
}

/// The arrows of steps that the mover of `position` has yet to make.
pub(super) fn planned(position: &Position, steps: &[Step], home: Row) -> Vec<Arrow> {
    let mut heights = Heights::new(position, home);
    steps.iter().map(|step| (*step, [heights.take(Some(step.from)), heights.put(step.to)])).collect()
}

/// How many checkers are in the mover's tray, and then on each point.
struct Heights([u8; 25], Row);

impl Heights {
    fn new(position: &Position, home: Row) -> Heights {
        let height = |number: usize| match Point::new(number as u8) {
            Some(point) => position.mover().count(point) + position.other().count(point.mirrored()),
            None => position.mover().borne_off(),
        };
        Heights(std::array::from_fn(height), home)
    }

    fn height(&mut self, place: Option<Point>) -> &mut u8 {
        &mut self.0[usize::from(place.map_or(0, Point::number))]
    }

    fn next_slot(&mut self, place: Option<Point>) -> (i32, i32) {
        let (height, home) = (*self.height(place), self.1);
        place.map_or(home.tray_slot(height), |point| Spot::new(point, home).slot(height))
    }

    fn put(&mut self, place: Option<Point>) -> (i32, i32) {
        let next_slot = self.next_slot(place);
        *self.height(place) += 1;
        next_slot
    }

    fn take(&mut self, place: Option<Point>) -> (i32, i32) {
        *self.height(place) = self.height(place).saturating_sub(1);
        self.next_slot(place)
    }
}

/// A step that is repeated is one arrow with a count, because several would tangle.
pub(super) fn draw(canvas: &mut Canvas, arrows: &[Arrow], look: Look) {
    let mut counts = Vec::new();
    for (index, &(step, ends)) in arrows.iter().enumerate() {
        let times = |among: &[Arrow]| among.iter().filter(|arrow| arrow.0 == step).count();
        if times(&arrows[index..]) > 1 {
            continue;
        }
        // The two kinds bow differently, so that neither hides the other when they agree.
        let path = arc(ends, if look == Look::Dotted { 44.0 } else { 0.0 });
        along(canvas, &path, look);
        counts.extend(path.get(path.len() / 3).map(|&place| (place, times(arrows))));
    }
    for ((x, y), count) in counts.into_iter().filter(|&(_, count)| count > 1) {
        canvas.disc((x, y), 21.0 + EDGE, Ink::Ebony);
        canvas.disc((x, y), 21.0, look.ink());
        canvas.write(&number(format_args!("×{count}"), 28), (x.round() as i32, y.round() as i32), Ink::Ebony);
    }
}

/// A curve that bows towards the middle of the board, unless the dice would hide it there. It stops short of the
/// checker's centre, where a count may be.
fn arc(ends: [(i32, i32); 2], lift: f32) -> Vec<Xy> {
    let [from, to] = ends.map(|(x, y)| (x as f32, y as f32));
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let span = length((across, down)).max(1.0);
    let middle = (from.0 + across / 2.0, from.1 + down / 2.0);
    let inwards = if across.abs() < 1.0 { -down } else { across * (MIDDLE_Y as f32 - middle.1) };
    let beside_dice = (MIDDLE_Y as f32 - middle.1).abs() < 130.0 && down.abs() < 150.0;
    let bow = ((22.0 + span * 0.14).min(70.0) + lift).copysign(if beside_dice { -inwards } else { inwards }) / span;
    let control = (middle.0 - down * bow, middle.1 + across * bow);
    let pieces = span as u16 / 2 + 16;
    let curve = (0..=pieces).map(|index| {
        let t = f32::from(index) / f32::from(pieces);
        between(between(from, control, t), between(control, to, t), t)
    });
    curve.filter(|&place| distance(place, to) > 17.0).collect()
}

/// An arrow along a path, whose places are a few pixels apart.
pub(super) fn along(canvas: &mut Canvas, path: &[Xy], look: Look) {
    let Some(&tip) = path.last() else { return };
    let Some(head_start) = path.iter().rposition(|&place| distance(place, tip) >= HEAD) else { return };
    let base = path[head_start];
    let half_base = ((tip.1 - base.1) * 0.56, (base.0 - tip.0) * 0.56);
    let head = [tip, (base.0 - half_base.0, base.1 - half_base.1), (base.0 + half_base.0, base.1 + half_base.1)];

    let mut joints = vec![base];
    for &place in path[..head_start].iter().rev() {
        if distance(place, joints[joints.len() - 1]) >= DOT_PITCH {
            joints.push(place);
        }
    }
    if look == Look::Solid {
        joints.push(path[0]);
    }
    for (margin, ink) in [(EDGE, Ink::Ebony), (0.0, look.ink())] {
        for pair in joints.windows(2) {
            match look {
                Look::Solid => canvas.stroke(pair[0], pair[1], 4.5 + margin, ink),
                Look::Dotted => canvas.disc(pair[1], 6.5 + margin, ink),
            }
        }
        if look == Look::Solid {
            canvas.disc(path[0], 9.0 + margin, ink);
        }
        canvas.triangle(head, margin, ink);
    }
}

/// A straight arrow, as a key to those on a board.
pub(super) fn sample(canvas: &mut Canvas, from: Xy, to: Xy, look: Look) {
    along(canvas, &(0..=40_u8).map(|index| between(from, to, f32::from(index) / 40.0)).collect::<Vec<_>>(), look);
}

fn between(from: Xy, to: Xy, t: f32) -> Xy {
    (from.0 + (to.0 - from.0) * t, from.1 + (to.1 - from.1) * t)
}

fn distance(from: Xy, to: Xy) -> f32 {
    length((to.0 - from.0, to.1 - from.1))
}
