//! The woodwork: a case with a mosaic border, veneered fields, inlaid points and medallions.

use image::imageops::{flip_horizontal, flip_vertical, rotate90};

use super::canvas::Canvas;
use super::layout::{Area, BAND, BAR_X, CASE, FIELDS, MIDDLE_Y, PICTURE, POINT_WIDTH, Row, Spot, TRAY_X};
use super::palette::{Palette, SHADOW_ALPHA};
use super::sketch::{Sketch, Sprite, polar};
use super::text::number;
use super::theme::{Ink, Theme};
use crate::rules::Point;

const POINT_LENGTH: i32 = 292;
const CENTRE: (f32, f32) = (0.0, 0.0);

pub(super) fn empty_board(theme: Theme, palette: &Palette) -> Canvas<'_> {
    let mut canvas = Canvas::new(PICTURE.width, PICTURE.height, Ink::Backdrop, palette);
    canvas.fill(CASE, Ink::Frame);
    border(&mut canvas, theme);
    for field in FIELDS {
        canvas.fill(field.inset(-2), Ink::Brass);
        veneer(&mut canvas, field);
    }
    let points = [true, false].map(|dark| point(dark, theme).finish(palette));
    let points = points.map(|top| [flip_vertical(&top), top]);
    for number in Point::all() {
        let spot = Spot::new(number, Row::Bottom);
        let sprite = &points[usize::from(number.number() % 2)][usize::from(spot.row == Row::Top)];
        canvas.stamp(sprite, (spot.x, spot.row.y(POINT_LENGTH / 2)));
    }
    if theme.is_ornate() {
        for field in FIELDS {
            canvas.tint(Area { height: 6, ..field }, Ink::Shadow, SHADOW_ALPHA);
            canvas.tint(Area::new(field.x, field.y + 6, 4, field.height - 6), Ink::Shadow, SHADOW_ALPHA);
        }
    }
    for row in Row::BOTH {
        canvas.fill(row.tray().inset(-2), Ink::Brass);
        canvas.fill(row.tray(), Ink::Well);
    }
    canvas
}

/// Numbers the points for the player who bears off in the row `home`, and marks the way that player travels.
pub(super) fn number_points(canvas: &mut Canvas, home: Row) {
    for point in Point::all() {
        let spot = Spot::new(point, home);
        let (x, y) = (spot.x, spot.row.rail_y());
        canvas.write(&number(point.number(), 38), (x, y), Ink::Pearl);
        let way = if spot.row == home { 1 } else { -1 };
        match point.number() {
            19 | 7 => {
                chevron(canvas, (BAR_X - 8, y), way, 11.0);
                chevron(canvas, (BAR_X + 8, y), way, 11.0);
            }
            1 => {
                chevron(canvas, (TRAY_X - 12, y), way, 11.0);
                chevron(canvas, (TRAY_X + 4, y), way, 11.0);
                canvas.fill(Area::new(TRAY_X + 16, y - 14, 5, 28), Ink::Brass);
            }
            13 => {}
            _ => chevron(canvas, (x + way * POINT_WIDTH / 2, y), way, 5.0),
        }
    }
}

fn chevron(canvas: &mut Canvas, (x, y): (i32, i32), way: i32, size: f32) {
    let (x, y, reach) = (x as f32, y as f32, way as f32 * size * 0.42);
    for side in [-size, size] {
        canvas.stroke((x - reach, y + side), (x + reach, y), size * 0.24, Ink::Brass);
    }
}

/// The border's two squares, which alternate.
fn squares(theme: Theme, palette: &Palette) -> [Sprite; 2] {
    [Ink::Coral, Ink::Jade].map(|heart| mosaic(heart, theme).finish(palette))
}

fn transposed(square: &Sprite) -> Sprite {
    flip_horizontal(&rotate90(square))
}

/// The mosaic that runs round a case.
pub(super) fn frame(canvas: &mut Canvas, case: Area, theme: Theme) {
    let across = squares(theme, canvas.palette);
    let down = across.each_ref().map(transposed);
    let ring = case.inset(BAND / 2);
    for (index, x) in (ring.x..=ring.right()).step_by(BAND as usize).enumerate() {
        canvas.stamp(&across[index % 2], (x, ring.y));
        canvas.stamp(&across[(index + 1) % 2], (x, ring.bottom()));
    }
    for (index, y) in (ring.y + BAND..ring.bottom()).step_by(BAND as usize).enumerate() {
        canvas.stamp(&down[(index + 1) % 2], (ring.x, y));
        canvas.stamp(&down[index % 2], (ring.right(), y));
    }
    canvas.outline(case, 2, Ink::Brass);
    canvas.outline(case.inset(BAND - 2), 2, Ink::Brass);
}

fn border(canvas: &mut Canvas, theme: Theme) {
    frame(canvas, CASE, theme);
    if theme.is_ornate() {
        let down = squares(theme, canvas.palette).each_ref().map(transposed);
        for index in 0..24 {
            canvas.stamp(&down[index % 2], (BAR_X, MIDDLE_Y - 23 * BAND / 2 + BAND * index as i32));
        }
        canvas.outline(Area::new(BAR_X - BAND / 2, MIDDLE_Y - 12 * BAND - 2, BAND, 24 * BAND + 4), 2, Ink::Brass);
        canvas.stamp(&boss().finish(canvas.palette), (TRAY_X, MIDDLE_Y));
    }
}

/// One square of the border: a star, and halves of the small diamonds between it and its neighbours.
fn mosaic(heart: Ink, theme: Theme) -> Sketch {
    let (mut sketch, half) = (Sketch::new(BAND, BAND), BAND as f32 / 2.0);
    sketch.rect(CENTRE, (2.0 * half, 2.0 * half), Ink::Ebony);
    if !theme.is_ornate() {
        sketch.khatam(CENTRE, 7.0, Ink::PointDark);
        return sketch;
    }
    for corner in [(-half, -12.0), (-half, 12.0), (half, -12.0), (half, 12.0)] {
        sketch.diamond(corner, (6.0, 7.0), Ink::Field);
    }
    sketch.khatam(CENTRE, 12.5, Ink::PointLight);
    sketch.star(CENTRE, 8, (12.5, 6.0), 0.0, Ink::Pearl);
    sketch.khatam(CENTRE, 6.5, heart);
    sketch
}

/// Leaves cut from one log, each as wide as two points. A row that repeats also makes a much smaller file.
pub(super) fn veneer(canvas: &mut Canvas, field: Area) {
    let shades = [Ink::Field, Ink::FieldLight, Ink::Field, Ink::FieldDark, Ink::Field, Ink::FieldDark, Ink::FieldVein];
    let mut leaf = [Ink::Field as u8; 2 * POINT_WIDTH as usize];
    for y in field.ys() {
        let (depth, mut x) = ((y - MIDDLE_Y).abs() as f32, 0);
        for streak in 1..=30_usize {
            let seed = streak as f32;
            let edge = 5.0 * seed + 1.9 * (seed * 2.4).sin() + 1.6 * (depth / 130.0 + seed * 0.8).sin();
            let end = (edge as usize).clamp(x, leaf.len());
            leaf[x..end].fill(shades[(streak * streak / 3 + streak) % shades.len()] as u8);
            x = end;
        }
        for part in canvas.span(field.xs(), y).0.chunks_mut(leaf.len()) {
            part.copy_from_slice(&leaf[..part.len()]);
        }
    }
}

/// A point of the top row.
fn point(dark: bool, theme: Theme) -> Sketch {
    let mut sketch = Sketch::new(POINT_WIDTH, POINT_LENGTH);
    let (base, length) = (-POINT_LENGTH as f32 / 2.0, POINT_LENGTH as f32);
    let (body, heart) = if dark { (Ink::PointDark, Ink::Coral) } else { (Ink::PointLight, Ink::Jade) };
    let mut wedge = |half: f32, ink| {
        sketch.polygon(&[(-half, base - 0.2), (half, base - 0.2), (0.0, base + length * half / 33.0)], ink);
    };
    if !theme.is_ornate() {
        wedge(33.0, body);
        return sketch;
    }
    wedge(33.0, Ink::PointDark);
    wedge(31.0, body);
    let mut y = base + 12.0;
    // The diamonds are no lighter or darker than the woods, or they would pass for checkers on a small screen.
    for size in [13.0, 10.5, 8.0, 6.0, 4.0] {
        let tall = size * 1.75;
        sketch.diamond((0.0, y + tall), (size, tall), Ink::Field);
        if size > 5.0 {
            sketch.diamond((0.0, y + tall), (size * 0.62, tall * 0.62), heart);
        }
        y += 2.0 * tall;
    }
    sketch
}

/// The medallion in the middle of a field.
pub(super) fn rosette() -> Sketch {
    let mut sketch = Sketch::new(152, 152);
    sketch.khatam(CENTRE, 75.0, Ink::Ebony);
    sketch.khatam(CENTRE, 72.0, Ink::PointLight);
    sketch.khatam(CENTRE, 68.0, Ink::PointDark);
    for index in 0..8_u8 {
        let turn = f32::from(index) / 8.0;
        let at = |radius, offset: f32| polar(CENTRE, radius, turn + offset / 16.0);
        sketch.polygon(&[at(62.0, 0.0), at(46.0, 0.62), at(35.0, 0.0), at(46.0, -0.62)], Ink::Jade);
        sketch.polygon(&[at(47.0, 1.0), at(26.0, 1.9), CENTRE], Ink::Pearl);
        sketch.polygon(&[at(47.0, 1.0), at(26.0, 0.1), CENTRE], Ink::Nacre);
        sketch.disc(at(49.0, 0.0), 3.2, Ink::Brass);
    }
    sketch.khatam(CENTRE, 21.0, Ink::Ebony);
    sketch.khatam(CENTRE, 18.0, Ink::Coral);
    sketch.star(CENTRE, 8, (11.0, 5.5), 0.0, Ink::Brass);
    sketch
}

/// What flanks the medallion.
pub(super) fn lozenge() -> Sketch {
    let mut sketch = Sketch::new(90, 44);
    for (size, ink) in [(44.0, Ink::Ebony), (40.0, Ink::PointLight), (35.0, Ink::PointDark)] {
        sketch.diamond(CENTRE, (size, size * 0.48), ink);
    }
    sketch.khatam(CENTRE, 11.0, Ink::Pearl);
    sketch.khatam(CENTRE, 6.0, Ink::Coral);
    for x in [-19.0, 19.0] {
        sketch.diamond((x, 0.0), (6.0, 3.5), Ink::Brass);
    }
    sketch
}

/// The star between the two trays.
fn boss() -> Sketch {
    let mut sketch = Sketch::new(44, 44);
    for (radius, ink) in [(20.0, Ink::Brass), (17.0, Ink::Ebony), (13.0, Ink::Pearl), (6.5, Ink::Jade)] {
        sketch.khatam(CENTRE, radius, ink);
    }
    sketch
}
