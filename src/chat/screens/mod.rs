//! Every message that the bot sends, made from plain data.

mod analysis;
mod board;
mod clocks;
mod general;
mod hint;
mod keyboard;
mod membership;
mod narration;
mod notices;
mod offer;
mod private_boards;
mod recap;
mod refusals;
mod settings;
mod standings;
mod touch_board;
pub mod tournament;
mod viewing;

pub use analysis::{ScreenJob, review_sheet};
pub use general::{forget_question, help, start, welcome};
pub use membership::{cannot_post, greeting};
pub use narration::play_words;
pub use refusals::{bad_option, over_limit, refusal, unreadable};
pub use settings::{chat_settings, own_settings, owned_by};
pub use standings::{Rivalry, stats, top};
pub use touch_board::{mini_app_target, open_board};
pub use viewing::Viewing;
