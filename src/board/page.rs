//! A picture with words on it. It is laid out from the left, and mirrored for a language that reads from the right.

use super::art::Art;
use super::canvas::Canvas;
use super::encode;
use super::layout::Area;
use super::text::{Lettering, line};
use super::theme::{Ink, Theme};

pub(super) struct Page {
    pub canvas: Canvas<'static>,
    right_to_left: bool,
}

impl Page {
    pub fn new(width: i32, height: i32, theme: Theme, right_to_left: bool) -> Page {
        Page { canvas: Canvas::new(width, height, Ink::Backdrop, Art::of(theme).palette), right_to_left }
    }

    pub fn x(&self, x: i32) -> i32 {
        if self.right_to_left { self.canvas.width - x } else { x }
    }

    pub fn area(&self, area: Area) -> Area {
        Area { x: self.x(area.x).min(self.x(area.right())), ..area }
    }

    pub fn plate(&mut self, area: Area) {
        self.canvas.rounded(self.area(area), 16, Ink::Plate);
    }

    pub fn write(&mut self, lettering: &Lettering, (start, y): (i32, i32), ink: Ink) {
        self.canvas.write(lettering, (self.x(start + lettering.width / 2), y), ink);
    }

    /// Writes in the page's direction, even if the text begins with a name in the other.
    pub fn sentence(&mut self, text: &str, size: u8, room: i32, place: (i32, i32), ink: Ink) {
        let mark = if self.right_to_left { '\u{200f}' } else { '\u{200e}' };
        self.write(&line(&format!("{mark}{text}"), size, room), place, ink);
    }

    pub fn png(&self) -> Vec<u8> {
        encode::png(&self.canvas)
    }
}
