//! What a board picture shows.

use super::layout::Row;
use super::theme::Theme;
use crate::rules::{Color, Die, Outcome, Position, Roll, Steps, Turn};

/// Everything that a picture of the board shows. It has no words but the names, so it suits any language.
///
/// ```
/// use mahbousa::board::{Scene, Theme};
/// use mahbousa::rules::Position;
///
/// let mut scene = Scene::new(Position::START, Some("6-5".parse()?));
/// scene.names = ["سلمى".into(), "Omar".into()];
/// scene.theme = Theme::Night;
/// assert!(scene.png().starts_with(b"\x89PNG"));
/// # Ok::<(), mahbousa::rules::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The checkers as they stand, with this turn's steps so far applied, seen by `mover`.
    pub position: Position,
    /// The player on turn.
    pub mover: Color,
    /// Whose own board this is: it is drawn and numbered from their side. With `None` it is shared, so White bears
    /// off at the bottom right and the numbers are `mover`'s.
    pub viewer: Option<Color>,
    /// White's name and Black's. Any text is safe: what no font has is left out, and a long name is shortened.
    pub names: [String; 2],
    /// The dice, once they are rolled.
    pub roll: Option<Roll>,
    /// The dice of `roll` not yet used, up to four for a double. The others are dimmed.
    pub dice_left: Vec<Die>,
    /// The last play, or this turn's steps so far, in that colour's own numbers. They are solid arrows.
    pub last: Option<(Color, Steps)>,
    /// A suggested play for `mover` from `position`, as dotted arrows, or [`Steps::NONE`].
    pub hint: Steps,
    /// The match points of White and Black, and the match's length.
    pub score: Option<([u8; 2], u8)>,
    /// The result, once the game is over. The winner is then marked instead of the player on turn.
    pub outcome: Option<Outcome>,
    /// The look.
    pub theme: Theme,
    /// Whether left and right are swapped, as on a table that runs the other way.
    pub mirrored: bool,
}

impl Scene {
    /// A shared board with White to move, the names "White" and "Black", and no die used.
    pub fn new(position: Position, roll: Option<Roll>) -> Scene {
        Scene {
            position,
            mover: Color::White,
            viewer: None,
            names: ["White".into(), "Black".into()],
            roll,
            dice_left: roll.into_iter().flat_map(|roll| Turn::new(position, roll).dice_left()).collect(),
            last: None,
            hint: Steps::NONE,
            score: None,
            outcome: None,
            theme: Theme::default(),
            mirrored: false,
        }
    }

    /// The row in which this colour bears off.
    pub(super) fn home(&self, color: Color) -> Row {
        Row::of(color, self.viewer.unwrap_or(Color::White))
    }

    /// The position with this colour's side first.
    pub(super) fn seen_by(&self, color: Color) -> Position {
        if color == self.mover { self.position } else { self.position.flipped() }
    }
}
