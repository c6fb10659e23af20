//! Shapes drawn large with imageproc, whose edges are hard, and scaled down into sprites with smooth ones.

use std::f32::consts::TAU;

use image::{GrayAlphaImage, GrayImage, Luma, LumaA};
use imageproc::drawing::{draw_filled_rect_mut, draw_polygon_mut};
use imageproc::point::Point;
use imageproc::rect::Rect;

use super::palette::{Palette, SHADOW_ALPHA};
use super::theme::Ink;

const SCALE: u32 = 3;

/// A place, in pixels right and down.
pub(super) type Xy = (f32, f32);

/// A small picture with soft edges: a palette index and an opacity for each pixel.
pub(super) type Sprite = GrayAlphaImage;

/// A sprite being drawn. Places are in the finished sprite's pixels, from its centre. [`Ink::Clear`] erases.
pub(super) struct Sketch(GrayImage);

impl Sketch {
    pub fn new(width: i32, height: i32) -> Sketch {
        Sketch(GrayImage::new(width as u32 * SCALE, height as u32 * SCALE))
    }

    fn place(&self, (x, y): Xy) -> Point<i32> {
        let large = |at: f32, size: u32| (at * SCALE as f32 + size as f32 / 2.0 - 0.5).round() as i32;
        Point::new(large(x, self.0.width()), large(y, self.0.height()))
    }

    pub fn polygon(&mut self, corners: &[Xy], ink: Ink) {
        let mut corners: Vec<_> = corners.iter().map(|&corner| self.place(corner)).collect();
        // imageproc panics on an outline that ends where it began.
        while corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
        if corners.len() > 2 {
            draw_polygon_mut(&mut self.0, &corners, Luma([ink as u8]));
        }
    }

    pub fn rect(&mut self, (x, y): Xy, (width, height): Xy, ink: Ink) {
        let corner = self.place((x - width / 2.0, y - height / 2.0));
        let large = |size: f32| ((size * SCALE as f32) as u32).max(1);
        let rect = Rect::at(corner.x, corner.y).of_size(large(width), large(height));
        draw_filled_rect_mut(&mut self.0, rect, Luma([ink as u8]));
    }

    pub fn disc(&mut self, centre: Xy, radius: f32, ink: Ink) {
        self.star(centre, 24, (radius, radius), 0.0, ink);
    }

    pub fn rounded(&mut self, (x, y): Xy, (width, height): Xy, radius: f32, ink: Ink) {
        let corner = |index: u8| {
            let (quarter, along) = (index / 8, f32::from(index % 8) / 7.0);
            let (right, down) = [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)][usize::from(quarter)];
            let centre = (x + right * (width / 2.0 - radius), y + down * (height / 2.0 - radius));
            polar(centre, radius, (f32::from(quarter) + along) / 4.0)
        };
        self.polygon(&(0..32).map(corner).collect::<Vec<_>>(), ink);
    }

    /// A star whose first tip is `turn` of a full turn clockwise from the top.
    pub fn star(&mut self, centre: Xy, tips: u8, (outer, inner): (f32, f32), turn: f32, ink: Ink) {
        let corner = |index: u8| {
            let radius = if index.is_multiple_of(2) { outer } else { inner };
            polar(centre, radius, turn + f32::from(index) / f32::from(2 * tips))
        };
        self.polygon(&(0..2 * tips).map(corner).collect::<Vec<_>>(), ink);
    }

    /// The eight-pointed star of two crossed squares.
    pub fn khatam(&mut self, centre: Xy, radius: f32, ink: Ink) {
        self.star(centre, 8, (radius, radius * 0.765), 0.0, ink);
    }

    pub fn diamond(&mut self, (x, y): Xy, (across, down): Xy, ink: Ink) {
        self.polygon(&[(x, y - down), (x + across, y), (x, y + down), (x - across, y)], ink);
    }

    pub fn finish(&self, palette: &Palette) -> Sprite {
        let (scale, stride) = (SCALE as usize, self.0.width() as usize);
        let opacity = |index: u8| match index {
            _ if index == Ink::Clear as u8 => 0,
            _ if index == Ink::Shadow as u8 => SHADOW_ALPHA,
            _ => 255,
        };
        Sprite::from_fn(self.0.width() / SCALE, self.0.height() / SCALE, |x, y| {
            let block = &self.0.as_raw()[(y as usize * stride + x as usize) * scale..];
            let rows = (0..scale).map(|y| &block[y * stride..][..scale]);
            if rows.clone().all(|row| row == [block[0]; SCALE as usize]) {
                return LumaA([block[0], opacity(block[0])]);
            }
            let (index, total) = palette.mean(rows.flatten().map(|&index| (index, opacity(index).into())));
            LumaA([index, (total / (SCALE * SCALE)) as u8])
        })
    }
}

/// The place at `radius` from the centre, `turn` of a full turn clockwise from the top.
pub(super) fn polar((x, y): Xy, radius: f32, turn: f32) -> Xy {
    let (sin, cos) = (turn * TAU).sin_cos();
    (x + radius * sin, y - radius * cos)
}
