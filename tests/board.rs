//! The board picture. After changing its look, run with `UPDATE_PICTURES=1` and look at `tests/data/pictures`.

use std::path::Path;

use image::RgbImage;
use mahbousa::board::{Scene, Theme};
use mahbousa::rules::{Color, Die, Outcome, Position, Roll, RuleSet, Situation, Step, Steps};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

fn scene(situation: &str) -> Scene {
    let situation: Situation = situation.parse().unwrap();
    Scene::new(situation.position, situation.roll)
}

fn steps(text: &str) -> Steps {
    Steps::from_slice(&text.split(' ').map(|step| step.parse().unwrap()).collect::<Vec<Step>>()).unwrap()
}

fn mid_game() -> Scene {
    let mut scene = scene("24:3 20:2 18:2 16:1p 13:3 8:2 5:2 / 24:6 22:2 17:1p 15:2 9:2 6:2 ; 5-3");
    scene.names = ["سلمى الدمشقية".into(), "Omar Haddad".into()];
    scene.last = Some((Color::Black, steps("15/9 24/22")));
    scene.score = Some(([2, 1], 5));
    scene
}

/// Pins by both colours on both rows, tall stacks on pins, half a double, a hint and overlong names.
fn crowded() -> Scene {
    let mut scene = scene("24:2 15:7 9:1p 7:1p 4:4 / 24:2 21:1p 18:6 16:1 10:1p 3:4 ; 3-3");
    scene.mover = Color::Black;
    scene.names = ["عبد الرحمن بن محمد بن خلدون الحضرمي الإشبيلي".into(), "Sami سامي (Işıl) Γιώργος Йордан ".repeat(2)];
    scene.dice_left.truncate(2);
    scene.last = Some((Color::Black, steps("18/15 18/15")));
    scene.hint = steps("15/12 4/1");
    scene
}

fn named(name: &str) -> RgbImage {
    let mut scene = mid_game();
    scene.names[Color::White] = name.into();
    scene.image()
}

/// Allows for the few edge pixels that another machine's trigonometry may round differently.
fn assert_matches_reference(name: &str, scene: &Scene) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/pictures/{name}.png"));
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        std::fs::write(&path, scene.png()).unwrap();
    }
    let (reference, drawn) = (image::open(&path).unwrap().into_rgb8(), scene.image());
    assert_eq!(drawn.dimensions(), reference.dimensions());
    let wrong =
        drawn.iter().zip(reference.iter()).filter(|&(drawn, reference)| drawn.abs_diff(*reference) > 32).count();
    assert!(wrong <= 150, "{name} differs in {wrong} samples; if that is meant, run with UPDATE_PICTURES=1");
}

#[test]
fn a_mid_game_matches_its_reference() {
    assert_matches_reference("mid-game", &mid_game());
}

#[test]
fn a_crowded_board_matches_its_reference() {
    let mut scene = crowded();
    scene.theme = Theme::Night;
    assert_matches_reference("crowded", &scene);
}

#[test]
fn a_finished_game_matches_its_reference() {
    let mut scene = scene("6:2 5:3 2:3 / 1:1 ; 4-2");
    let roll = scene.roll.unwrap();
    let last = scene.position.flipped().plays(roll).remove(0);
    (scene.position, scene.mover, scene.viewer) = (last.position, Color::Black, Some(Color::Black));
    scene.last = Some((Color::Black, last.steps));
    scene.dice_left = vec![roll.low()];
    scene.outcome = Some("B 1 single".parse().unwrap());
    scene.theme = Theme::Contrast;
    assert_matches_reference("finished", &scene);
}

#[test]
fn the_file_is_small_and_holds_the_same_pixels_as_the_image() {
    for theme in Theme::ALL {
        for mut scene in [mid_game(), crowded()] {
            scene.theme = theme;
            let (png, image) = (scene.png(), scene.image());
            assert!(png.len() <= 100_000, "{theme:?} takes {} bytes", png.len());
            assert!((800..=1280).contains(&image.width()) && image.height() <= 1280);
            assert!(image::load_from_memory(&png).unwrap().into_rgb8() == image);
        }
    }
}

#[test]
fn the_busiest_boards_are_within_the_size_limit_too() {
    for line in include_str!("data/bench-positions.txt").lines().step_by(25) {
        let mut busy = crowded();
        busy.position = scene(line).position;
        (busy.score, busy.roll) = (Some(([12, 18], 25)), Some("5-5".parse().unwrap()));
        (busy.last, busy.hint) = (Some((Color::White, steps("24/19 15/10 14/9 7/2"))), steps("22/17 16/11 13/8 6/1"));
        assert!(busy.png().len() < 100_000, "{line}");
    }
}

#[test]
fn a_shared_board_stays_put_and_a_players_own_is_turned() {
    // The corner of the field where the player at the bottom starts.
    let corner_is_white = |mover, viewer| {
        let mut scene = Scene::new(Position::START, None);
        (scene.mover, scene.viewer) = (mover, viewer);
        scene.image().get_pixel(868, 207)[0] > 128
    };
    for mover in Color::BOTH {
        assert!(corner_is_white(mover, None));
        assert!(corner_is_white(mover, Some(Color::White)));
        assert!(!corner_is_white(mover, Some(Color::Black)));
    }
}

#[test]
fn a_mirrored_board_matches_its_reference() {
    let mut mirrored = mid_game();
    mirrored.mirrored = true;
    assert_matches_reference("mirrored", &mirrored);
}

#[test]
fn a_draw_marks_neither_player() {
    let drawn = |mover| {
        let mut scene = Scene::new(Position::START, None);
        (scene.mover, scene.viewer, scene.outcome) = (mover, Some(Color::White), Some(Outcome::Draw));
        scene.image()
    };
    assert!(drawn(Color::White) == drawn(Color::Black));
}

#[test]
fn characters_that_no_font_has_are_left_out() {
    let plain = named("Omar سلمى");
    for name in ["🎲 Omar 李 سلمى ❤️", "Omar\nسلمى\0", "\u{202e}Omar\t سلمى\u{e000}"] {
        assert!(named(name) == plain, "{name:?}");
    }
}

#[test]
fn a_name_with_nothing_to_draw_gets_a_placeholder() {
    let placeholder = named("• • •");
    for name in ["", "  ", "🎲🎲", "李明", "\u{200f}\u{64e}"] {
        assert!(named(name) == placeholder, "{name:?}");
    }
}

#[test]
fn no_name_reaches_beyond_its_place() {
    let short = named("I");
    for name in
        ["W".repeat(100_000), "﷽".repeat(50), "a\u{301}\u{302}".repeat(90), "بِّ\u{2067}(1".repeat(60), "Ẫ".repeat(9)]
    {
        let long = named(&name);
        let mut changed = long.enumerate_pixels().filter(|&(x, y, pixel)| pixel != short.get_pixel(x, y));
        assert!(changed.all(|(x, y, _)| (140..760).contains(&x) && y >= 990), "{:?}", name.chars().next());
    }
}

#[test]
fn threads_draw_the_same_picture() {
    let draw = || named("خيط Thread");
    let threads = [(); 4].map(|()| std::thread::spawn(draw));
    let expected = draw();
    assert!(threads.into_iter().all(|thread| thread.join().unwrap() == expected));
}

#[test]
fn every_turn_of_random_games_is_drawn_within_the_size_limit() {
    let mut random = StdRng::seed_from_u64(1);
    let (mut position, mut stale) = (Position::START, Steps::NONE);
    for turn in 0..300 {
        let roll = Roll::new(Die::ALL[random.random_range(0..6)], Die::ALL[random.random_range(0..6)]);
        let plays = position.plays(roll);
        let play = &plays[random.random_range(0..plays.len())];
        let mut scene = Scene::new(position, Some(roll));
        scene.mover = Color::BOTH[turn % 2];
        scene.viewer = [None, Some(Color::White), Some(Color::Black)][turn % 3];
        scene.theme = Theme::ALL[turn / 3 % 3];
        // Arrows that do not fit the position must be harmless too.
        scene.last = Some((Color::BOTH[random.random_range(0..2)], stale));
        scene.hint = if turn % 5 == 0 { play.steps } else { Steps::NONE };
        scene.score = Some((random.random(), random.random()));
        assert!(scene.png().len() <= 100_000, "{scene:?}");
        stale = play.steps;
        position = play.position.ending(RuleSet::Plakoto).map_or(play.position.flipped(), |_| Position::START);
    }
}
