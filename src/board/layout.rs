//! Where everything is on the board picture, in pixels.

use std::ops::Range;

use crate::rules::{Color, Point};

#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Area {
        Area { x, y, width, height }
    }

    pub const fn right(self) -> i32 {
        self.x + self.width
    }

    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub const fn centre(self) -> (i32, i32) {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    pub const fn inset(self, by: i32) -> Area {
        Area::new(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)
    }

    pub fn xs(self) -> Range<i32> {
        self.x..self.right()
    }

    pub fn ys(self) -> Range<i32> {
        self.y..self.bottom()
    }
}

pub(super) const PICTURE: Area = Area::new(0, 0, 1020, 1080);
/// The wooden case: the picture without the players' plates.
pub(super) const CASE: Area = Area::new(0, 90, 1020, 900);
/// The width of the mosaic that runs round the case.
pub(super) const BAND: i32 = 30;
/// The left and right playing fields.
pub(super) const FIELDS: [Area; 2] = [Area::new(36, 172, 420, 736), Area::new(498, 172, 420, 736)];
pub(super) const BAR_X: i32 = (FIELDS[0].right() + FIELDS[1].x) / 2;
pub(super) const TRAY_X: i32 = 955;
pub(super) const MIDDLE_Y: i32 = CASE.centre().1;
pub(super) const POINT_WIDTH: i32 = 70;
/// How many checkers of a stack are drawn.
pub(super) const STACK: u8 = 5;
const STACK_PITCH: i32 = 63;

/// A half of the board, and so the player whose plate and tray are there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Row {
    Top,
    Bottom,
}

impl Row {
    pub const BOTH: [Row; 2] = [Row::Top, Row::Bottom];

    /// Where this colour bears off, when `near` does so at the bottom.
    pub fn of(color: Color, near: Color) -> Row {
        if color == near { Row::Bottom } else { Row::Top }
    }

    /// The height that is this far from the field's edge towards the middle.
    pub fn y(self, depth: i32) -> i32 {
        match self {
            Row::Top => FIELDS[0].y + depth,
            Row::Bottom => FIELDS[0].bottom() - depth,
        }
    }

    /// The middle of the rail that carries the point numbers.
    pub fn rail_y(self) -> i32 {
        self.y(-26)
    }

    pub fn plate(self) -> Area {
        Area::new(10, if self == Row::Top { 9 } else { CASE.bottom() + 9 }, PICTURE.width - 20, 72)
    }

    pub fn tray(self) -> Area {
        Area::new(TRAY_X - 27, self.y(0).min(self.y(340)), 54, 340)
    }

    /// The centre of a checker in the tray, counting from 0.
    pub fn tray_slot(self, index: u8) -> (i32, i32) {
        (TRAY_X, self.y(13 + 18 * i32::from(index)))
    }
}

/// Where a point is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub x: i32,
    pub row: Row,
}

impl Spot {
    /// The point with this number, for the player who bears off in the row `home`.
    pub fn new(point: Point, home: Row) -> Spot {
        let number = i32::from(if home == Row::Bottom { point } else { point.mirrored() }.number());
        let (column, row) = if number > 12 { (number - 13, Row::Top) } else { (12 - number, Row::Bottom) };
        Spot { x: FIELDS[column as usize / 6].x + column % 6 * POINT_WIDTH + POINT_WIDTH / 2, row }
    }

    /// The centre of a checker, counting from 0. Those too high to be drawn share the last place.
    pub fn slot(self, index: u8) -> (i32, i32) {
        (self.x, self.row.y(35 + STACK_PITCH * i32::from(index.min(STACK - 1))))
    }
}
