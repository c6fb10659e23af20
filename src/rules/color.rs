use std::ops::{Index, IndexMut, Not};

/// One of the two players. `!color` is the other, and a `[T; 2]` can be indexed by it, White first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The challenger.
    White,
    /// The player who accepted.
    Black,
}

impl Color {
    /// White, then Black.
    pub const BOTH: [Color; 2] = [Color::White, Color::Black];

    /// `W` or `B`, as a record writes it.
    pub fn letter(self) -> char {
        ['W', 'B'][self]
    }

    pub(crate) fn from_letter(text: &str) -> Option<Color> {
        match text {
            "W" => Some(Color::White),
            "B" => Some(Color::Black),
            _ => None,
        }
    }
}

impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        [Color::Black, Color::White][self]
    }
}

impl<T> Index<Color> for [T; 2] {
    type Output = T;

    fn index(&self, color: Color) -> &T {
        &self[color as usize]
    }
}

impl<T> IndexMut<Color> for [T; 2] {
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self[color as usize]
    }
}
