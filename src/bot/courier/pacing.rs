//! The bot's own send limits, each a little under the platform's.

use std::time::Duration;

use crate::bot::limits::Rate;
use crate::chat::Platform;

const fn rate(millis: u64, burst: u32) -> Rate {
    Rate { every: Duration::from_millis(millis), burst }
}

/// Sends and edits in one chat.
pub(super) fn chat_rate(platform: Platform, private: bool) -> Option<Rate> {
    match platform {
        Platform::Telegram if private => Some(rate(1_000, 3)),
        // A turn's three boards at once, then 16 a minute: at most 19 in any 60 seconds, where 20 are allowed.
        Platform::Telegram => Some(rate(3_600, 3)),
        // At most five in any five seconds.
        Platform::Discord => Some(rate(1_700, 3)),
        Platform::Demo => None,
    }
}

/// All of one process's calls to a platform.
pub(super) fn platform_rate(platform: Platform) -> Option<Rate> {
    match platform {
        Platform::Telegram => Some(rate(40, 4)),
        Platform::Discord => Some(rate(25, 8)),
        Platform::Demo => None,
    }
}

/// A quarter of a second, doubling up to half a minute.
pub(super) fn back_off(failures: u32) -> Duration {
    (Duration::from_millis(250) * (1 << failures.saturating_sub(1).min(7))).min(Duration::from_secs(30))
}
