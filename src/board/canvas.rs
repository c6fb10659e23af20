//! A picture as palette indices, and what can be put on it. Whatever falls outside is clipped.
//!
//! Whatever has a soft edge is drawn here, since `image` and `imageproc` would blend the indices as if they were greys.

use std::ops::Range;

use image::{GrayImage, Luma, RgbImage, imageops};
use imageproc::drawing::draw_filled_rect_mut;
use imageproc::rect::Rect;

use super::layout::Area;
use super::palette::Palette;
use super::sketch::{Sprite, Xy};
use super::text::Lettering;
use super::theme::Ink;

/// An index that no drawn pixel has.
const MIXED: u8 = Ink::Clear as u8;

#[derive(Clone)]
pub(super) struct Canvas<'a> {
    pub width: i32,
    pub height: i32,
    pub pixels: GrayImage,
    pub palette: &'a Palette,
    /// While set, lettering is written backwards, to read right once [`Canvas::flip`] has turned the picture over.
    pub awaits_flip: bool,
}

impl<'a> Canvas<'a> {
    pub fn new(width: i32, height: i32, ink: Ink, palette: &'a Palette) -> Canvas<'a> {
        Canvas {
            width,
            height,
            pixels: GrayImage::from_pixel(width as u32, height as u32, Luma([ink as u8])),
            palette,
            awaits_flip: false,
        }
    }

    /// The part of a row that is on the canvas, and how many pixels were cut from its left.
    pub fn span(&mut self, xs: Range<i32>, y: i32) -> (&mut [u8], usize) {
        let (left, right) = (xs.start.max(0), xs.end.min(self.width));
        if left >= right || !(0..self.height).contains(&y) {
            return (&mut [], 0);
        }
        let start = (y * self.width + left) as usize;
        (&mut (*self.pixels)[start..][..(right - left) as usize], (left - xs.start) as usize)
    }

    pub fn fill(&mut self, area: Area, ink: Ink) {
        // imageproc panics on an empty rectangle.
        if area.width > 0 && area.height > 0 {
            let rect = Rect::at(area.x, area.y).of_size(area.width as u32, area.height as u32);
            draw_filled_rect_mut(&mut self.pixels, rect, Luma([ink as u8]));
        }
    }

    pub fn tint(&mut self, area: Area, ink: Ink, alpha: u8) {
        let palette = self.palette;
        for y in area.ys() {
            for pixel in self.span(area.xs(), y).0 {
                *pixel = palette.blend(*pixel, ink as u8, alpha);
            }
        }
    }

    /// A line of this thickness just inside the area.
    pub fn outline(&mut self, area: Area, thickness: i32, ink: Ink) {
        self.fill(Area { height: thickness, ..area }, ink);
        self.fill(Area { width: thickness, ..area }, ink);
        self.fill(Area { y: area.bottom() - thickness, height: thickness, ..area }, ink);
        self.fill(Area { x: area.right() - thickness, width: thickness, ..area }, ink);
    }

    pub fn rounded(&mut self, area: Area, radius: i32, ink: Ink) {
        self.fill(Area { x: area.x + radius, width: area.width - 2 * radius, ..area }, ink);
        self.fill(Area { y: area.y + radius, height: area.height - 2 * radius, ..area }, ink);
        for x in [area.x + radius, area.right() - radius] {
            for y in [area.y + radius, area.bottom() - radius] {
                self.disc((x as f32, y as f32), radius as f32, ink);
            }
        }
    }

    /// Fills the shape that lies within `reach` of the corners' bounds. `outside` is the distance beyond its edge.
    pub fn shape(&mut self, corners: &[Xy], reach: f32, ink: Ink, outside: impl Fn(Xy) -> f32) {
        let bounds = |axis: fn(&Xy) -> f32| {
            let low = corners.iter().map(axis).fold(f32::MAX, f32::min);
            let high = corners.iter().map(axis).fold(f32::MIN, f32::max);
            (low - reach - 1.0) as i32..(high + reach + 2.0) as i32
        };
        let (xs, palette) = (bounds(|corner| corner.0), self.palette);
        for y in bounds(|corner| corner.1) {
            for (pixel, x) in self.span(xs.clone(), y).0.iter_mut().zip(xs.start.max(0)..) {
                let cover = 0.5 - outside((x as f32 + 0.5, y as f32 + 0.5));
                if cover > 0.0 {
                    *pixel = palette.blend(*pixel, ink as u8, (cover * 255.0) as u8);
                }
            }
        }
    }

    pub fn disc(&mut self, centre: Xy, radius: f32, ink: Ink) {
        self.shape(&[centre], radius, ink, |(x, y)| length((x - centre.0, y - centre.1)) - radius);
    }

    /// A straight line with round ends, twice `radius` thick.
    pub fn stroke(&mut self, from: Xy, to: Xy, radius: f32, ink: Ink) {
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        let scale = (across * across + down * down).max(0.01).recip();
        self.shape(&[from, to], radius, ink, |(x, y)| {
            let (x, y) = (x - from.0, y - from.1);
            let along = ((x * across + y * down) * scale).clamp(0.0, 1.0);
            length((x - along * across, y - along * down)) - radius
        });
    }

    /// A triangle, its corners given clockwise, grown by `margin` on every side.
    pub fn triangle(&mut self, corners: [Xy; 3], margin: f32, ink: Ink) {
        let sides = [0, 1, 2].map(|index| {
            let (from, to) = (corners[index], corners[(index + 1) % 3]);
            let size = length((to.0 - from.0, to.1 - from.1)).max(0.01);
            (from, ((to.1 - from.1) / size, (from.0 - to.0) / size))
        });
        self.shape(&corners, 3.0 * margin, ink, |(x, y)| {
            let [a, b, c] = sides.map(|(from, normal)| (x - from.0) * normal.0 + (y - from.1) * normal.1);
            a.max(b).max(c) - margin
        });
    }

    pub fn stamp(&mut self, sprite: &Sprite, (x, y): (i32, i32)) {
        let (width, height, palette) = (sprite.width() as i32, sprite.height() as i32, self.palette);
        let left = x - width / 2;
        for (row, y) in sprite.as_chunks().0.chunks(width as usize).zip(y - height / 2..) {
            let (span, cut) = self.span(left..left + width, y);
            for (pixel, &[index, alpha]) in span.iter_mut().zip(&row[cut..]) {
                *pixel = palette.blend(*pixel, index, alpha);
            }
        }
    }

    /// Writes with the middle of the line, and of a digit's height, at this place.
    pub fn write(&mut self, lettering: &Lettering, (x, y): (i32, i32), ink: Ink) {
        let (left, palette, is_backwards) = (x - lettering.width / 2, self.palette, self.awaits_flip);
        for (row, y) in lettering.cover.chunks(lettering.width as usize).zip(y + lettering.top..) {
            let (span, cut) = self.span(left..left + lettering.width, y);
            for (pixel, column) in span.iter_mut().zip(cut..) {
                let alpha = row[if is_backwards { row.len() - 1 - column } else { column }];
                *pixel = palette.blend(*pixel, ink as u8, alpha);
            }
        }
    }

    /// Swaps left and right.
    pub fn flip(&mut self) {
        self.pixels.chunks_exact_mut(self.width as usize).for_each(<[u8]>::reverse);
        self.awaits_flip = false;
    }

    pub fn paste(&mut self, other: &Canvas, (x, y): (i32, i32)) {
        imageops::replace(&mut self.pixels, &other.pixels, x.into(), y.into());
    }

    /// An area of the picture at `kept` pixels for every `of`, each the mean of those that it covers.
    ///
    /// `imageops::thumbnail` takes several times as long, and its colours would have to be put back into the palette.
    pub fn shrunk(&self, area: Area, kept: i32, of: i32) -> Canvas<'a> {
        // For each new pixel along an axis: the first old pixel under it, and how much of that and the next ones.
        let sources = |start: i32, size: i32| -> Vec<(usize, Vec<u32>)> {
            let under = |new: i32| {
                let overlap = |old: i32| (((old + 1) * kept).min((new + 1) * of) - (old * kept).max(new * of)) as u32;
                let first = new * of / kept;
                ((start + first) as usize, (first..=((new + 1) * of - 1) / kept).map(overlap).collect())
            };
            (0..size * kept / of).map(under).collect()
        };
        let (columns, rows) = (sources(area.x, area.width), sources(area.y, area.height));
        let (mut pixels, width) = (Vec::with_capacity(columns.len() * rows.len()), self.width as usize);
        for (y, row_weights) in &rows {
            let band = &self.pixels.as_raw()[y * width..][..row_weights.len() * width];
            // Most pixels have only one colour under them, which is found fastest a row at a time.
            let mut plain = band[..width].to_vec();
            for row in band.chunks(width).skip(1) {
                plain
                    .iter_mut()
                    .zip(row)
                    .for_each(|(plain, &pixel)| *plain = if *plain == pixel { pixel } else { MIXED });
            }
            pixels.extend(columns.iter().map(|(x, column_weights)| {
                let first = plain[*x];
                if first != MIXED && plain[*x..][..column_weights.len()].iter().all(|&pixel| pixel == first) {
                    return first;
                }
                let under = row_weights.iter().enumerate().flat_map(|(y, row_weight)| {
                    band[y * width + x..]
                        .iter()
                        .zip(column_weights)
                        .map(move |(&pixel, column_weight)| (pixel, row_weight * column_weight))
                });
                self.palette.mean(under).0
            }));
        }
        let pixels = GrayImage::from_raw(columns.len() as u32, rows.len() as u32, pixels);
        let pixels = pixels.expect("there is a pixel for each column of each row");
        Canvas { width: columns.len() as i32, height: rows.len() as i32, pixels, ..*self }
    }

    pub fn image(&self) -> RgbImage {
        let mut image = RgbImage::new(self.width as u32, self.height as u32);
        for (color, &index) in image.as_chunks_mut().0.iter_mut().zip(self.pixels.as_raw()) {
            *color = self.palette.color(index);
        }
        image
    }
}

/// `f32::hypot` guards against overflow, and is several times slower for it.
pub(super) fn length((x, y): Xy) -> f32 {
    (x * x + y * y).sqrt()
}
