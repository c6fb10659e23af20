//! The themes, as a colour for each material.

/// The look of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Theme {
    /// Walnut, inlaid with bone and mother-of-pearl.
    #[default]
    Damascus,
    /// Deep blue, inlaid with silver and brass.
    Night,
    /// High contrast, with a plain playing field.
    Contrast,
}

impl Theme {
    /// Every theme, the default first.
    pub const ALL: [Theme; 3] = [Theme::Damascus, Theme::Night, Theme::Contrast];

    pub(crate) fn name(self) -> &'static str {
        ["damascus", "night", "contrast"][self as usize]
    }

    /// Whether the playing field is decorated. Ornament competes with the checkers when sight is poor.
    pub(super) fn is_ornate(self) -> bool {
        self != Theme::Contrast
    }

    /// The colour of each [`Ink`], in order.
    pub(super) fn colors(self) -> impl Iterator<Item = [u8; 3]> {
        COLORS.iter().map(move |row| {
            let [_, red, green, blue] = row[self as usize].to_be_bytes();
            [red, green, blue]
        })
    }
}

macro_rules! inks {
    ($($ink:ident $colors:expr,)*) => {
        /// What something is drawn with. Its number is its index in every theme's palette.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Ink { $($ink),* }

        const COLORS: &[[u32; 3]] = &[$($colors),*];
    };
}

inks! {
    //          Damascus  Night     Contrast
    Clear      [0x000000, 0x000000, 0x000000],
    Shadow     [0x120804, 0x02040a, 0x000000],
    Backdrop   [0x1d120c, 0x090d18, 0x000000],
    Plate      [0x352217, 0x172038, 0x242424],
    Frame      [0x432615, 0x131c36, 0x000000],
    Well       [0x5a361e, 0x26375e, 0x4a4a4a],
    Field      [0xb57a41, 0x34507f, 0x8c96a0],
    FieldLight [0xbb8248, 0x375484, 0x8c96a0],
    FieldDark  [0xae723b, 0x314c7a, 0x8c96a0],
    FieldVein  [0xa66a35, 0x2f4874, 0x8c96a0],
    PointDark  [0x5e2f1b, 0x1a2a50, 0x4d5866],
    PointLight [0xe2c48f, 0x6f92bd, 0xc3cad2],
    Ebony      [0x1c110b, 0x080c1a, 0x000000],
    Pearl      [0xf7efdc, 0xe4ecf7, 0xffffff],
    Nacre      [0xc9dad2, 0xa9c0de, 0xffffff],
    Brass      [0xdfae52, 0xd9b565, 0xffdd00],
    Coral      [0xa63d24, 0x5a55a8, 0x000000],
    Jade       [0x1f6b5e, 0x1d8296, 0x000000],
    Muted      [0xbfa384, 0x97a8c6, 0xe0e0e0],
    White      [0xf9f2e0, 0xf4f4ee, 0xffffff],
    WhiteLight [0xffffff, 0xffffff, 0xffffff],
    WhiteShade [0xd8c6a0, 0xc2c8d0, 0xffffff],
    Black      [0x241c1a, 0x15151b, 0x000000],
    BlackLight [0x52443e, 0x42434f, 0x000000],
    BlackRim   [0xd9bd8a, 0xd9b565, 0xffffff],
    Pin        [0xe01e26, 0xf0303c, 0xe00000],
    Played     [0x4fd2ff, 0xffb23e, 0xffdd00],
    Hint       [0x86f05a, 0x7df58a, 0x2bf5ff],
}
