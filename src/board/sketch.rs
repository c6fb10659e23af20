//! Shapes drawn large with imageproc, whose edges are hard, and scaled down into sprites with smooth ones.

use std::f32::consts::TAU;

use image::{GrayImage, Luma};
use imageproc::drawing::{draw_filled_rect_mut, draw_polygon_mut};
use imageproc::point::Point;
use imageproc::rect::Rect;

use super::palette::{Palette, SHADOW_ALPHA};
use super::theme::Ink;

const SCALE: u32 = 3;

/// A place, in pixels right and down.
pub(super) type Xy = (f32, f32);

/// A small picture with soft edges: a palette index and an opacity for each pixel.
pub(super) struct Sprite {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<(u8, u8)>,
}

impl Sprite {
    pub fn upside_down(&self) -> Sprite {
        Sprite { pixels: self.pixels.chunks(self.width as usize).rev().flatten().copied().collect(), ..*self }
    }

    /// Mirrored in its diagonal, so that what ran across runs down.
    pub fn transposed(&self) -> Sprite {
        let columns = (0..self.width as usize).flat_map(|x| self.pixels[x..].iter().step_by(self.width as usize));
        Sprite { width: self.height, height: self.width, pixels: columns.copied().collect() }
    }
}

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
        let mut pixels = Vec::new();
        for band in self.0.as_raw().chunks(stride * scale) {
            pixels.extend((0..stride).step_by(scale).map(|x| {
                let rows = (0..scale).map(|y| &band[y * stride + x..][..scale]);
                if rows.clone().all(|row| row == [band[x]; SCALE as usize]) {
                    return (band[x], opacity(band[x]));
                }
                let (index, total) = palette.mean(rows.flatten().map(|&index| (index, opacity(index).into())));
                (index, (total / (SCALE * SCALE)) as u8)
            }));
        }
        Sprite { width: (self.0.width() / SCALE) as i32, height: (self.0.height() / SCALE) as i32, pixels }
    }
}

/// The place at `radius` from the centre, `turn` of a full turn clockwise from the top.
pub(super) fn polar((x, y): Xy, radius: f32, turn: f32) -> Xy {
    let (sin, cos) = (turn * TAU).sin_cos();
    (x + radius * sin, y - radius * cos)
}
