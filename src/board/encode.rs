//! A canvas as a palette PNG.

use std::cell::RefCell;

use super::canvas::Canvas;
use super::deflate;
use super::layout::{FIELDS, POINT_WIDTH};

/// Filtering would disguise a checker or a point that has been seen before on another background.
const NO_FILTER: u8 = 0;

thread_local! {
    /// Kept between pictures. Freed along with the canvas, it is enough for the allocator to give both back to the
    /// system, and faulting their pages in again takes a large part of a board's time.
    static ROWS: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn png(canvas: &Canvas) -> Vec<u8> {
    let width = canvas.width as usize;
    // The pixel above, and the same one on the last point of its colour and in the other field.
    let repeats = [width + 1, 2 * POINT_WIDTH as usize, (FIELDS[1].x - FIELDS[0].x) as usize];
    let data = ROWS.with_borrow_mut(|rows| {
        rows.clear();
        rows.reserve_exact(canvas.pixels.len() + canvas.height as usize);
        for row in canvas.pixels.chunks(width) {
            rows.push(NO_FILTER);
            rows.extend_from_slice(row);
        }
        deflate::zlib(rows, repeats)
    });

    let mut bytes = Vec::with_capacity(data.len() + 1024);
    let mut encoder = png::Encoder::new(&mut bytes, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.palette.bytes());
    let written = encoder.write_header().and_then(|mut writer| writer.write_chunk(png::chunk::IDAT, &data));
    written.expect("a canvas has a valid size, and memory takes every write");
    bytes
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::board::art::Art;
    use crate::board::theme::Theme;

    fn assert_round_trip(width: usize, pixels: Vec<u8>) {
        let palette = Art::of(Theme::default()).palette;
        let canvas = Canvas { width: width as i32, height: (pixels.len() / width) as i32, pixels, palette };
        let mut decoder = png::Decoder::new(std::io::Cursor::new(png(&canvas)));
        decoder.ignore_checksums(false);
        let (mut reader, mut read) = (decoder.read_info().unwrap(), vec![0; canvas.pixels.len()]);
        reader.next_frame(&mut read).unwrap();
        reader.finish().unwrap();
        assert!(read == canvas.pixels, "{width} by {}", canvas.height);
    }

    #[test]
    fn flat_pictures_of_any_size_decode() {
        for (width, height) in [(1, 1), (271, 1), (272, 1), (1, 600), (1280, 40)] {
            assert_round_trip(width, vec![0; width * height]);
            assert_round_trip(width, vec![255; width * height]);
        }
    }

    #[test]
    fn noise_with_copies_of_every_length_and_distance_decodes() {
        let mut random = StdRng::seed_from_u64(1);
        for width in [7, 500, 1020, 50_000] {
            let mut pixels = vec![0];
            while pixels.len() < 200_000 {
                pixels.extend((0..random.random_range(0..40)).map(|_| random.random::<u8>()));
                let reach = pixels.len().min(1 << random.random_range(0..17));
                let distance = random.random_range(1..=reach);
                for _ in 0..random.random_range(0..300) {
                    pixels.push(pixels[pixels.len() - distance]);
                }
            }
            pixels.truncate(200_000 / width * width);
            assert_round_trip(width, pixels);
        }
    }
}
