//! A canvas as a palette PNG.

use png::{ColorType, DeflateCompression, Encoder, EncodingError, Filter};

use super::canvas::Canvas;

const BOARD_BYTES: usize = 100_000;
/// Enough for all but a crowded board with long names and many arrows.
const FAST_LEVEL: u8 = 2;
/// Several times as slow, for a file that is over a tenth smaller.
const SMALL_LEVEL: u8 = 6;

pub(super) fn png(canvas: &Canvas) -> Vec<u8> {
    let at = |level| encode(canvas, level).expect("a canvas has a valid size, and memory takes every write");
    let fast = at(FAST_LEVEL);
    if fast.len() < BOARD_BYTES { fast } else { at(SMALL_LEVEL) }
}

fn encode(canvas: &Canvas, level: u8) -> Result<Vec<u8>, EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, canvas.pixels.width(), canvas.pixels.height());
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(canvas.palette.bytes());
    encoder.set_deflate_compression(DeflateCompression::Level(level));
    // Most of a row repeats the one above it.
    encoder.set_filter(Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.pixels)?;
    writer.finish()?;
    Ok(bytes)
}
