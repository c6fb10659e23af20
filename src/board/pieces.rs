//! What is put on the board: checkers, dice and marks.

use super::sketch::{Sketch, Xy};
use super::theme::{Ink, Theme};
use crate::rules::{Color, Die};

const CENTRE: Xy = (0.0, 0.0);

/// A colour's face, its lit side, its shaded side and its rim.
fn inks(color: Color) -> [Ink; 4] {
    match color {
        Color::White => [Ink::White, Ink::WhiteLight, Ink::WhiteShade, Ink::Ebony],
        Color::Black => [Ink::Black, Ink::BlackLight, Ink::BlackLight, Ink::BlackRim],
    }
}

/// The ink of a colour's checkers. The other colour's is readable on it.
pub(super) fn face(color: Color) -> Ink {
    inks(color)[0]
}

/// A turned checker. A `plain` one has nothing in its middle, to leave room for a count.
pub(super) fn checker(color: Color, theme: Theme, radius: f32, plain: bool) -> Sketch {
    let size = 2 * (radius as i32 + 5);
    let (mut sketch, [face, light, shade, rim]) = (Sketch::new(size, size), inks(color));
    if !theme.is_ornate() {
        sketch.disc(CENTRE, radius, Ink::Ebony);
        sketch.disc(CENTRE, radius - 1.5, rim);
        sketch.disc(CENTRE, radius - 4.5, face);
        return sketch;
    }
    sketch.disc((1.5, 3.5), radius + 0.5, Ink::Shadow);
    sketch.disc(CENTRE, radius, Ink::Ebony);
    sketch.disc(CENTRE, radius - 1.0, rim);
    let radius = radius - if color == Color::White { 1.6 } else { 2.6 };
    sketch.disc(CENTRE, radius, if color == Color::White { shade } else { face });
    sketch.disc((-0.6, -1.4), radius - 1.8, light);
    sketch.disc((0.0, 0.2), radius - 3.2, face);
    if !plain {
        sketch.disc(CENTRE, radius * 0.68, shade);
        sketch.disc((0.3, 0.7), radius * 0.68 - 2.0, face);
        sketch.star(CENTRE, 8, (radius * 0.4, radius * 0.22), 0.0, shade);
    }
    sketch
}

/// A pinned checker, in a square cell and under a padlock: nothing else on a point is square.
pub(super) fn pinned(color: Color) -> Sketch {
    let (mut sketch, face) = (Sketch::new(74, 74), face(color));
    sketch.rounded(CENTRE, (72.0, 68.0), 8.0, Ink::Ebony);
    sketch.rounded(CENTRE, (69.0, 66.0), 7.0, Ink::WhiteLight);
    sketch.rounded(CENTRE, (65.0, 62.0), 5.0, Ink::Pin);
    sketch.disc(CENTRE, 27.5, face);
    let lock = if color == Color::White { Ink::Pin } else { Ink::WhiteLight };
    sketch.rounded((0.0, -5.0), (21.0, 28.0), 10.4, lock);
    sketch.rounded((0.0, -5.0), (11.0, 18.0), 5.4, face);
    sketch.rounded((0.0, 6.0), (30.0, 22.0), 4.0, lock);
    sketch.disc((0.0, 3.5), 3.6, face);
    sketch.rect((0.0, 8.0), (3.0, 8.0), face);
    sketch
}

/// A checker on its edge, in the tray.
pub(super) fn borne_off(color: Color) -> Sketch {
    let (mut sketch, [face, _, shade, rim]) = (Sketch::new(50, 18), inks(color));
    sketch.rounded(CENTRE, (48.0, 16.0), 5.0, rim);
    sketch.rounded(CENTRE, (45.0, 13.0), 4.0, face);
    sketch.rect(CENTRE, (38.0, 2.0), shade);
    sketch
}

/// A die in its player's colour. A used one is small and dull, so that it differs by more than its shade.
pub(super) fn die(die: Die, color: Color, used: bool) -> Sketch {
    let (mut sketch, [body, _, shade, rim]) = (Sketch::new(92, 92), inks(color));
    let size = if used { 58.0 } else { 80.0 };
    if used {
        sketch.rounded(CENTRE, (size, size), 11.0, Ink::Muted);
        sketch.rounded(CENTRE, (size - 3.0, size - 3.0), 10.0, Ink::Plate);
    } else {
        sketch.rounded((2.0, 4.0), (size + 3.0, size + 3.0), 17.0, Ink::Shadow);
        sketch.rounded(CENTRE, (size + 2.0, size + 2.0), 16.0, Ink::Ebony);
        sketch.rounded(CENTRE, (size, size), 15.0, rim);
        sketch.rounded(CENTRE, (size - 4.0, size - 4.0), 13.0, shade);
        sketch.rounded((-0.5, -1.5), (size - 6.0, size - 8.0), 13.0, body);
    }
    pips(&mut sketch, die.pips(), size, if used { Ink::Muted } else { face(!color) });
    sketch
}

fn pips(sketch: &mut Sketch, count: u8, size: f32, ink: Ink) {
    let (gap, radius) = (size * 0.255, size * 0.095);
    if count % 2 == 1 {
        sketch.disc((0.0, -0.5), if count == 1 { radius * 1.4 } else { radius }, ink);
    }
    for (x, y) in [(gap, -gap), (gap, gap), (gap, 0.0)].into_iter().take(usize::from(count / 2)) {
        sketch.disc((x, y - 0.5), radius, ink);
        sketch.disc((-x, -y - 0.5), radius, ink);
    }
}

/// A chequered flag, for the pips left to the finish.
pub(super) fn flag(ink: Ink) -> Sketch {
    let mut sketch = Sketch::new(32, 36);
    sketch.rect((-13.5, 0.0), (3.0, 32.0), ink);
    sketch.rect((1.0, -5.0), (28.0, 22.0), ink);
    for square in (1..12_u8).step_by(2) {
        let (column, row) = (f32::from(square / 3), f32::from(square % 3));
        sketch.rect((-8.0 + 6.0 * column, -11.0 + 6.0 * row), (6.0, 6.0), Ink::Clear);
    }
    sketch
}

/// The winner's crown.
pub(super) fn crown() -> Sketch {
    let mut sketch = Sketch::new(56, 52);
    let tips = [(-22.0, -11.0), (0.0, -18.0), (22.0, -11.0)];
    sketch.polygon(&[(-18.0, 12.0), tips[0], (-10.0, 0.0), tips[1], (10.0, 0.0), tips[2], (18.0, 12.0)], Ink::Ebony);
    for tip in tips {
        sketch.disc(tip, 4.0, Ink::Ebony);
    }
    sketch.rounded((0.0, 18.0), (37.0, 6.0), 2.0, Ink::Ebony);
    sketch
}
