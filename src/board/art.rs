//! A theme's layers and sprites, built when first needed and then kept.

use std::sync::OnceLock;

use super::canvas::Canvas;
use super::layout::Row;
use super::palette::Palette;
use super::sketch::Sprite;
use super::theme::{Ink, Theme};
use super::{inlay, pieces};
use crate::rules::{Color, Die};

/// Pairs are indexed by [`Color`] unless they say otherwise.
pub(super) struct Art {
    pub palette: &'static Palette,
    /// The empty board, by the [`Row`] in which the player whose numbers it shows bears off.
    pub boards: [Canvas<'static>; 2],
    /// The same for a picture that is to be flipped. Few ask for them.
    mirrored_boards: OnceLock<[Canvas<'static>; 2]>,
    pub rosette: Sprite,
    pub lozenge: Sprite,
    pub checkers: [Sprite; 2],
    pub plain_checkers: [Sprite; 2],
    /// Small checkers that say whose something is.
    pub tokens: [Sprite; 2],
    pub pinned: [Sprite; 2],
    pub borne_off: [Sprite; 2],
    pub dice: [[Sprite; 6]; 2],
    pub used_dice: [Sprite; 6],
    /// For a dark plate, then a lit one.
    pub flags: [Sprite; 2],
    pub crown: Sprite,
}

impl Art {
    pub fn of(theme: Theme) -> &'static Art {
        static PALETTES: [OnceLock<Palette>; Theme::ALL.len()] = [const { OnceLock::new() }; _];
        static ART: [OnceLock<Art>; Theme::ALL.len()] = [const { OnceLock::new() }; _];
        let index = theme as usize;
        ART[index].get_or_init(|| Art::new(theme, PALETTES[index].get_or_init(|| Palette::new(theme))))
    }

    pub fn mirrored_boards(theme: Theme) -> &'static [Canvas<'static>; 2] {
        let art = Art::of(theme);
        art.mirrored_boards.get_or_init(|| numbered_boards(theme, art.palette, true))
    }

    fn new(theme: Theme, palette: &'static Palette) -> Art {
        let checkers =
            |radius, plain| Color::BOTH.map(|color| pieces::checker(color, theme, radius, plain).finish(palette));
        let dice = |color, used| Die::ALL.map(|die| pieces::die(die, color, used).finish(palette));
        Art {
            palette,
            boards: numbered_boards(theme, palette, false),
            mirrored_boards: OnceLock::new(),
            rosette: inlay::rosette().finish(palette),
            lozenge: inlay::lozenge().finish(palette),
            checkers: checkers(32.0, false),
            plain_checkers: checkers(32.0, true),
            tokens: checkers(22.0, false),
            pinned: Color::BOTH.map(|color| pieces::pinned(color).finish(palette)),
            borne_off: Color::BOTH.map(|color| pieces::borne_off(color).finish(palette)),
            dice: Color::BOTH.map(|color| dice(color, false)),
            used_dice: dice(Color::White, true),
            flags: [Ink::Muted, Ink::Ebony].map(|ink| pieces::flag(ink).finish(palette)),
            crown: pieces::crown().finish(palette),
        }
    }
}

fn numbered_boards(theme: Theme, palette: &Palette, awaits_flip: bool) -> [Canvas<'_>; 2] {
    let empty = inlay::empty_board(theme, palette);
    Row::BOTH.map(|home| {
        let mut board = Canvas { awaits_flip, ..empty.clone() };
        inlay::number_points(&mut board, home);
        board
    })
}

/// Builds the default theme's layers, so that the first board is not slow.
pub(crate) fn warm_up() {
    Art::of(Theme::default());
}
