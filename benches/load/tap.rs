//! The bot's processor time for one tap, from its update to its board's upload, against encoding one board plainly.

use std::hint::black_box;

use image::RgbImage;
use image::codecs::png::PngEncoder;
use mahbousa::board::Scene;

use crate::crowd::Crowd;
use crate::report::Report;
use crate::servers::Setup;
use crate::{PLATFORMS, usage};

const MID_GAME: &str = "20:1 18:4 17:2 15:3 13:4 5:1 / 22:3 20:1p 19:2 16:4 15:2 13:2 4:1";
const ROUNDS: usize = 4;
const TAPS_A_ROUND: usize = 400;
const ENCODINGS_A_ROUND: usize = 100;

pub fn measure(report: &mut Report) {
    let pixels = Scene::new(MID_GAME.parse().unwrap(), Some("6-1".parse().unwrap())).image();
    for platform in PLATFORMS.map(|start| start()) {
        let mut bot = Setup::new(&[platform]).start();
        // Few enough games that the taps cover each from its opening to its end.
        let (mut crowd, pid) = (Crowd::seat(platform, 6), bot.pid());
        crowd.play(60, None);
        let (before, sqlite_before, mut encoding) = (usage::cpu_seconds(pid), usage::sqlite_seconds(pid), 0.0);
        for _ in 0..ROUNDS {
            crowd.play(TAPS_A_ROUND, Some(100.0));
            encoding += encoding_seconds(&pixels) * 1000.0 / ROUNDS as f64;
        }
        let a_tap = |seconds: f64| seconds * 1000.0 / (ROUNDS * TAPS_A_ROUND) as f64;
        let (tap, sqlite) =
            (a_tap(usage::cpu_seconds(pid) - before), a_tap(usage::sqlite_seconds(pid) - sqlite_before));
        crowd.assert_nothing_lost(&mut bot);
        report.at_most(&format!("{}, a tap's processor time over the encoder's", platform.name()), tap / encoding, 2.0);
        report.note(format!("{tap:.2} ms a tap, {sqlite:.2} ms of it in SQLite; {encoding:.2} ms to encode"));
    }
}

/// Processor time, like the bot's, so that neither figure counts waiting for a core.
fn encoding_seconds(pixels: &RgbImage) -> f64 {
    let (mut png, before) = (Vec::new(), usage::cpu_seconds("thread-self"));
    for _ in 0..ENCODINGS_A_ROUND {
        png.clear();
        black_box(pixels).write_with_encoder(PngEncoder::new(&mut png)).unwrap();
    }
    let seconds = (usage::cpu_seconds("thread-self") - before) / ENCODINGS_A_ROUND as f64;
    assert!(image::load_from_memory(&png).unwrap().into_rgb8() == *pixels);
    seconds
}
