//! Pictures of the game: the board, its replay, the rules and a review.
//!
//! Whatever is the same in every picture is drawn once for each [`Theme`], large, and scaled down into layers and
//! sprites. A picture is then a copy of a layer with sprites on it, held as indices into the theme's palette, which
//! is also the form that PNG and GIF want.

mod arrows;
mod art;
mod bracket;
mod canvas;
mod chart;
mod encode;
mod guide;
mod inlay;
mod layout;
mod league;
mod mistake;
mod names;
mod page;
mod palette;
mod picture;
mod pieces;
mod plates;
mod poster;
mod progress;
mod replay;
mod review;
#[cfg(test)]
mod samples;
mod scene;
mod sketch;
mod table;
mod text;
mod theme;

pub(crate) use art::warm_up;
pub(crate) use bracket::{Bracket, Entry, TREE_MATCHES};
pub(crate) use guide::{RulesLabels, rules_png};
pub(crate) use league::{LeagueRow, LeagueTable, RowLook};
pub(crate) use mistake::{MistakeSheet, mistake_png};
pub(crate) use poster::Heading;
pub(crate) use progress::{ProgressSheet, progress_png};
pub(crate) use replay::replay_gif;
pub(crate) use review::{ReviewMistake, ReviewSheet, review_png, summary_png};
pub use scene::Scene;
pub(crate) use text::legible;
pub use theme::Theme;
