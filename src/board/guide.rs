//! The picture that explains the rules.

use super::arrows::{self, Look};
use super::canvas::Canvas;
use super::layout::{Area, FIELDS, MIDDLE_Y, POINT_WIDTH, Row, Spot, TRAY_X};
use super::scene::Scene;
use super::sketch::polar;
use super::text::line;
use super::theme::{Ink, Theme};
use super::{encode, table};
use crate::rules::Point;

/// White pins on 15 and the mother on 1, and Black has closed White's 10. No stack is in the route's way.
const POSITION: &str = "24:11 15:1 4:2 1:1 / 24:1p 17:3 15:2 12:2 10:1p 7:3 5:3";

/// The picture's captions, in the reader's language. Each has room for about 28 letters.
#[derive(Clone, Debug, Default)]
pub(crate) struct RulesLabels {
    pub start: String,
    pub pin: String,
    pub closed: String,
    pub last_quarter: String,
    pub mother: String,
}

/// Where White starts and the way it travels, a pin, a closed point, the last quarter and the mother.
pub(crate) fn rules_png(labels: &RulesLabels, theme: Theme) -> Vec<u8> {
    let scene = Scene { theme, ..Scene::new(POSITION.parse().expect("the position is valid"), None) };
    let mut canvas = table::draw(&scene, &[]);
    // Each caption, with its leftmost point, how many points it spans and how far they are framed.
    let captions = [
        (&labels.start, 24, 1, 330),
        (&labels.pin, 15, 1, 142),
        (&labels.closed, 10, 1, 142),
        (&labels.last_quarter, 6, 6, 164),
    ];
    for (text, number, points, depth) in captions {
        let spot = Spot::new(Point::new(number).unwrap_or(Point::START), Row::Bottom);
        let top = spot.row.y(-52).min(spot.row.y(depth));
        let area = Area::new(spot.x - POINT_WIDTH / 2 - 8, top, points * POINT_WIDTH + 16, depth + 52);
        caption(&mut canvas, text, area, spot.row);
    }
    mother(&mut canvas, &labels.mother);
    route(&mut canvas);
    encode::png(&canvas)
}

/// Frames an area, and joins it to its caption on the nearest half of a plate.
fn caption(canvas: &mut Canvas, text: &str, area: Area, row: Row) {
    let (plate, (x, _)) = (row.plate(), area.centre());
    let width = plate.width / 2 - 6;
    let plate = Area { x: if x < FIELDS[1].x { plate.x } else { plate.right() - width }, width, ..plate };
    let stem = Area::new(x - 4, row.y(-52).min(row.y(-96)), 8, 44);
    canvas.outline(area.inset(-2), 10, Ink::Ebony);
    canvas.fill(stem.inset(-3), Ink::Ebony);
    canvas.outline(area, 6, Ink::Hint);
    canvas.fill(stem.inset(-1), Ink::Hint);
    label(canvas, text, plate);
}

/// The four plates are taken, so this caption is in the middle of the board, above White's 1.
fn mother(canvas: &mut Canvas, text: &str) {
    let spot = Spot::new(Point::START.mirrored(), Row::Bottom);
    let plate = Area::new(FIELDS[1].right() - 500, MIDDLE_Y - 10, 500, 72);
    let stem = Area::new(spot.x - 4, plate.bottom() - 4, 8, spot.row.y(124) - plate.bottom());
    canvas.fill(stem.inset(-3), Ink::Ebony);
    canvas.fill(stem.inset(-1), Ink::Hint);
    canvas.rounded(Area::new(spot.x - 13, stem.bottom() - 13, 26, 26), 13, Ink::Hint);
    label(canvas, text, plate);
}

fn label(canvas: &mut Canvas, text: &str, plate: Area) {
    canvas.rounded(plate, 16, Ink::Hint);
    canvas.rounded(plate.inset(4), 12, Ink::Plate);
    canvas.write(&line(text, 42, plate.width - 32), (plate.centre().0, plate.centre().1 - 2), Ink::Pearl);
}

/// Leftwards along the top, round the end, and rightwards into the tray.
fn route(canvas: &mut Canvas) {
    let (bend, radius) = (FIELDS[0].x + 170, 125.0);
    let lane = |y: f32, end: i32| (bend..end).step_by(3).map(move |x| (x as f32, MIDDLE_Y as f32 + y));
    let mut path: Vec<_> = lane(-radius, FIELDS[1].right() - 95).collect();
    path.reverse();
    path.extend((1..120_u8).map(|index| polar((bend as f32, MIDDLE_Y as f32), radius, -f32::from(index) / 240.0)));
    path.extend(lane(radius, TRAY_X + 18));
    arrows::along(canvas, &path, Look::Solid);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::samples::decoded;

    #[test]
    fn the_picture_shows_a_pinned_mother_and_names_it() {
        let position: crate::rules::Position = POSITION.parse().unwrap();
        assert!(position.other().is_pinned(Point::START));
        let picture =
            |mother: &str| rules_png(&RulesLabels { mother: mother.into(), ..RulesLabels::default() }, Theme::Damascus);
        assert_ne!(picture("مسك الحجر"), picture(""));
    }

    #[test]
    fn each_caption_is_written_in_its_own_corner() {
        let picture = |theme, texts: [&str; 4]| {
            let [pin, start, closed, last_quarter] = texts.map(String::from);
            decoded(&rules_png(&RulesLabels { start, pin, closed, last_quarter, mother: String::new() }, theme))
        };
        let long = "الربع الأخير ".repeat(20);
        for (corner, theme) in (0..4).zip(Theme::ALL.into_iter().cycle()) {
            let blank = picture(theme, [""; 4]);
            let captioned = picture(theme, [0, 1, 2, 3].map(|index| if index == corner { &long } else { "" }));
            let changed = captioned.enumerate_pixels().filter(|&(x, y, pixel)| pixel != blank.get_pixel(x, y));
            let corners: Vec<_> =
                changed.map(|(x, y, _)| 2 * x / blank.width() + 2 * (2 * y / blank.height())).collect();
            assert!(corners.len() > 1000 && corners.iter().all(|&found| found == corner));
        }
    }
}
