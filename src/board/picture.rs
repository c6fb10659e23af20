//! A scene as a whole picture: the table and the two plates.
//!
//! These methods are apart from the type, since `table` and `plates` import that.

use image::RgbImage;

use super::canvas::Canvas;
use super::scene::Scene;
use super::{encode, plates, table};
use crate::rules::Color;

impl Scene {
    /// The picture as a PNG file, 1020 pixels wide and 1080 high.
    pub fn png(&self) -> Vec<u8> {
        encode::png(&self.canvas())
    }

    /// The same pixels as [`Scene::png`].
    pub fn image(&self) -> RgbImage {
        self.canvas().image()
    }

    pub(super) fn canvas(&self) -> Canvas<'static> {
        let mut canvas = table::draw(self, &[]);
        for color in Color::BOTH {
            plates::draw(&mut canvas, self, color);
        }
        canvas
    }
}
