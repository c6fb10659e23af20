//! A match between two seats. A single game is a match to one point.

mod absence;
mod actions;
mod boards;
mod change;
mod cut;
mod hint;
mod inline;
mod permissions;
mod play_out;
mod state;
mod warning;

pub(super) use absence::set_absence;
pub(super) use actions::{act, play_for_computer};
pub(super) use boards::{mark_ready, move_board, set_page};
pub(super) use change::MatchChange;
pub use cut::Cut;
pub(super) use cut::{count_time_used, cut_short};
pub use hint::{Hint, RatedPlay};
pub use inline::OpenMenu;
pub(super) use inline::start_without_clock;
pub use permissions::Permissions;
pub use state::{Match, State};
pub use warning::mother_warning;
