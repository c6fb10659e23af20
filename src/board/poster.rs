//! What a tournament's bracket and table share: the board's own case, a heading and the champion's plate.

use super::art::Art;
use super::canvas::Canvas;
use super::layout::{Area, BAND, PICTURE};
use super::text::{Lettering, line, name};
use super::theme::{Ink, Theme};
use super::{encode, inlay};

/// Telegram scales down anything taller.
const TALLEST: i32 = 1260;
const HEADING: i32 = 84;
const CHAMPION: i32 = 176;
/// From the picture's edge to the content.
const MARGIN: i32 = BAND + 14;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Heading {
    pub theme: Theme,
    pub right_to_left: bool,
    pub title: String,
    /// The round, or the word for the champion.
    pub subtitle: String,
    pub champion: Option<String>,
}

/// It is laid out from the left, and each place is mirrored for a language that reads from the right.
pub(super) struct Poster {
    canvas: Canvas<'static>,
    art: &'static Art,
    theme: Theme,
    right_to_left: bool,
    /// Where the bracket or the table goes.
    pub content: Area,
}

impl Poster {
    /// Its content is about this high, or as high as there is room for.
    pub fn new(heading: &Heading, height: i32) -> Poster {
        let (art, theme) = (Art::of(heading.theme), heading.theme);
        let top = BAND + HEADING + if heading.champion.is_some() { CHAMPION } else { 0 } + 12;
        // The mosaic meets itself only after an even number of squares.
        let tall =
            ((top + height + MARGIN + 2 * BAND - 1) / (2 * BAND) * 2 * BAND).min(TALLEST / (2 * BAND) * 2 * BAND);
        let (mut canvas, case) =
            (Canvas::new(PICTURE.width, tall, Ink::Frame, art.palette), Area { height: tall, ..PICTURE });
        inlay::veneer(&mut canvas, case.inset(BAND));
        inlay::frame(&mut canvas, case, theme);
        let content = Area::new(MARGIN, top, PICTURE.width - 2 * MARGIN, tall - top - MARGIN + 2);
        let mut poster = Poster { canvas, art, theme, right_to_left: heading.right_to_left, content };
        poster.heading(heading);
        poster
    }

    fn heading(&mut self, heading: &Heading) {
        let band = Area::new(BAND, BAND, PICTURE.width - 2 * BAND, self.content.y - 12 - BAND);
        self.fill(band, Ink::Backdrop);
        self.fill(Area { y: band.bottom() - 2, height: 2, ..band }, Ink::Brass);
        let (y, room) = (band.y + HEADING / 2 - 2, band.width - 48);
        let Some(champion) = &heading.champion else {
            let round = line(&heading.subtitle, 38, room / 2);
            self.write(&round, (band.right() - 24 - round.width, y), Ink::Brass);
            return self.write(&name(&heading.title, 46, room - round.width - 32), (band.x + 24, y), Ink::Pearl);
        };
        let (middle, _) = band.centre();
        self.write_centred(&name(&heading.title, 46, room), (middle, y + 2), Ink::Pearl);
        let plate = Area::new(band.x + 180, band.y + HEADING + 4, band.width - 360, CHAMPION - 24);
        self.rounded(plate, 20, Ink::Brass);
        for x in [band.x + 92, band.right() - 92] {
            self.canvas.stamp(&self.art.rosette, (x, plate.centre().1));
        }
        let label = line(&heading.subtitle, 36, plate.width - 120);
        let start = middle - (label.width + 68) / 2;
        self.canvas.stamp(&self.art.crown, (self.x(start + 28), plate.y + 38));
        self.write(&label, (start + 68, plate.y + 40), Ink::Ebony);
        self.write_centred(&name(champion, 64, plate.width - 40), (middle, plate.y + 103), Ink::Ebony);
    }

    fn x(&self, x: i32) -> i32 {
        if self.right_to_left { self.canvas.width - x } else { x }
    }

    fn area(&self, area: Area) -> Area {
        Area { x: self.x(area.x).min(self.x(area.right())), ..area }
    }

    pub fn fill(&mut self, area: Area, ink: Ink) {
        self.canvas.fill(self.area(area), ink);
    }

    pub fn rounded(&mut self, area: Area, radius: i32, ink: Ink) {
        self.canvas.rounded(self.area(area), radius, ink);
    }

    pub fn write(&mut self, lettering: &Lettering, (start, y): (i32, i32), ink: Ink) {
        self.write_centred(lettering, (start + lettering.width / 2, y), ink);
    }

    pub fn write_centred(&mut self, lettering: &Lettering, (x, y): (i32, i32), ink: Ink) {
        self.canvas.write(lettering, (self.x(x), y), ink);
    }

    /// The board's medallion, in a theme that has ornament.
    pub fn rosette(&mut self, (x, y): (i32, i32)) {
        if self.theme.is_ornate() {
            self.canvas.stamp(&self.art.rosette, (self.x(x), y));
        }
    }

    pub fn png(&self) -> Vec<u8> {
        encode::png(&self.canvas)
    }
}
