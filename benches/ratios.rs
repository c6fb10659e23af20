//! The speed targets that need no server, each as a ratio of two things timed in turn in this one run.
//!
//! `cargo bench --bench ratios` fails if a result is wrong or a target is missed.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::io::Cursor;
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use mahbousa::board::Scene;
use mahbousa::computer::{Level, Stakes, bench_inference, best_plays, choose, reason};
use mahbousa::rules::{Color, Position, Roll, Situation};

/// The distinct results of all of `bench-positions.txt`.
const RESULTS: usize = 21_732;

/// Pillow's `save`, by the median of 15, in seconds.
const PILLOW: &str = "import io, sys, timeit; from PIL import Image; rgb = Image.open(sys.argv[1]).convert('RGB'); \
    print(sorted(timeit.repeat(lambda: rgb.save(io.BytesIO(), 'PNG'), number=1, repeat=15))[7])";

struct Counting;

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::Relaxed);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::Relaxed);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The median seconds of each job. They take turns, so that a busy spell slows them all alike.
fn medians<const N: usize>(rounds: usize, mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (job, times) in jobs.iter_mut().zip(&mut times) {
            let began = Instant::now();
            job();
            times.push(began.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1)
}

fn report(met: bool, line: String) -> bool {
    println!("{} {line}", if met { "ok    " } else { "MISSED" });
    met
}

fn default_png(image: &image::RgbImage) {
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, image::ImageFormat::Png).unwrap();
    black_box(png);
}

/// A position from the middle of a game, with pins, names, dice and the arrows of a play.
fn mid_game((position, roll): (Position, Roll)) -> Scene {
    let play = position.plays(roll)[0];
    let mut scene = Scene::new(play.position.flipped(), Some("5-3".parse().unwrap()));
    (scene.names, scene.last) = (["سلمى".into(), "Omar".into()], Some((Color::Black, play.steps)));
    scene
}

fn board(scene: &Scene) -> bool {
    let (png, pixels) = (scene.png(), scene.image());
    assert!(image::load_from_memory(&png).unwrap().to_rgb8() == pixels);
    let [ours, default] = medians(301, [&mut || drop(black_box(scene.png())), &mut || default_png(&pixels)]);
    let (ratio, size) = (ours / default, png.len() as f64 / 1e3);
    let line = format!(
        "board: {:.2} ms, {ratio:.2} of image's encoder ({:.2} ms; at most 1); {size:.0} KB (at most 100)",
        ours * 1e3,
        default * 1e3
    );
    let met = report(ratio <= 1.0 && size <= 100.0, line);

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, png).unwrap();
    let output = Command::new("python3").args(["-c", PILLOW]).arg(file.path()).output().ok();
    let Some(pillow) = output.and_then(|output| String::from_utf8(output.stdout).ok()?.trim().parse::<f64>().ok())
    else {
        println!("left out: the comparison with Pillow, which is not installed");
        return met;
    };
    met & report(
        pillow / ours >= 10.0,
        format!("board: {:.1} times as fast as Pillow's save ({:.1} ms; at least 10)", pillow / ours, pillow * 1e3),
    )
}

fn legal_plays(turns: &[(Position, Roll)]) -> bool {
    let mut generate = || {
        let (mut results, before) = (0, ALLOCATIONS.load(Ordering::Relaxed));
        for (position, roll) in black_box(turns) {
            position.for_each_play(*roll, |play| {
                black_box(&play);
                results += 1;
            });
        }
        assert_eq!((results, ALLOCATIONS.load(Ordering::Relaxed)), (RESULTS, before));
    };
    let [seconds] = medians(1_001, [&mut generate]);
    report(
        true,
        format!("legal plays: {:.1} million results a second, with no allocation", RESULTS as f64 / seconds / 1e6),
    )
}

fn inference(turns: &[(Position, Roll)]) -> bool {
    let positions: Vec<Position> =
        turns.iter().flat_map(|(position, roll)| position.plays(*roll)).map(|play| play.position).step_by(8).collect();
    let sums = [true, false].map(|vectorised| bench_inference(&positions, vectorised));
    assert!(sums[0] > 0.0 && (sums[0] / sums[1] - 1.0).abs() < 1e-3, "{sums:?}");
    let run = |vectorised| _ = black_box(bench_inference(black_box(&positions), vectorised));
    let [vector, scalar] = medians(51, [&mut || run(true), &mut || run(false)]);
    let each = vector / positions.len() as f64 * 1e9;
    report(
        scalar / vector >= 4.0,
        format!("inference: {each:.0} ns a position, {:.1} times its scalar form (at least 4)", scalar / vector),
    )
}

fn expert(turns: &[(Position, Roll)], scene: &Scene) -> bool {
    let (pixels, mut seconds) = (scene.image(), [0.0; 2]);
    for &(position, roll) in turns {
        let mut think = || {
            assert!(position.plays(roll).contains(&choose(position, roll, Level::Expert, Stakes::default(), 0).play))
        };
        let once = medians(1, [&mut think, &mut || default_png(&pixels)]);
        seconds = [seconds[0] + once[0], seconds[1] + once[1]];
    }
    let (each, boards) = (seconds[0] / turns.len() as f64 * 1e3, seconds[0] / seconds[1]);
    report(
        boards <= 5.0,
        format!(
            "expert move: {each:.2} ms on average, as long as image's encoder takes for {boards:.2} boards (at most 5)"
        ),
    )
}

fn hint(turns: &[(Position, Roll)]) -> bool {
    let (stakes, mut seconds) = (Stakes::default(), [0.0; 2]);
    for &(position, roll) in turns {
        let plays = best_plays(position, roll, stakes, 3);
        let mut search = || assert_eq!(best_plays(position, roll, stakes, 3), plays);
        let mut explain =
            || drop(black_box(plays.get(1).and_then(|second| reason(position, &plays[0], second, stakes))));
        let once = medians(1, [&mut search, &mut explain]);
        seconds = [seconds[0] + once[0], seconds[1] + once[1]];
    }
    let (each, ratio) = ((seconds[0] + seconds[1]) / turns.len() as f64 * 1e3, 1.0 + seconds[1] / seconds[0]);
    report(ratio <= 2.0, format!("hint: {each:.2} ms on average, {ratio:.2} times its search alone (at most 2)"))
}

fn main() -> ExitCode {
    let situations =
        include_str!("../tests/data/bench-positions.txt").lines().map(|line| line.parse::<Situation>().unwrap());
    let turns: Vec<(Position, Roll)> =
        situations.map(|situation| (situation.position, situation.roll.unwrap())).collect();
    let scene = mid_game(turns[2]);
    let met = [board(&scene), legal_plays(&turns), inference(&turns), expert(&turns, &scene), hint(&turns)];
    if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
