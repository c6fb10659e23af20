//! The errors of Discord's HTTP API, sorted by what heals them.

use std::time::Duration;

use serde::Deserialize;

use crate::adapters::retry::CallError;
use crate::adapters::{Fatal, network};
use crate::delivery::Failure;

/// Discord's error codes.
pub mod code {
    pub const UNKNOWN_CHANNEL: u32 = 10003;
    pub const UNKNOWN_SERVER: u32 = 10004;
    pub const UNKNOWN_MESSAGE: u32 = 10008;
    pub const UNKNOWN_USER: u32 = 10013;
    pub const UNKNOWN_WEBHOOK: u32 = 10015;
    pub const TOO_MANY_OLD_EDITS: u32 = 30046;
    pub const OPENING_DMS_TOO_FAST: u32 = 40003;
    pub const SENDING_PAUSED: u32 = 40004;
    pub const FEATURE_PAUSED: u32 = 40006;
    pub const ACKNOWLEDGED: u32 = 40060;
    pub const EDGE_BLOCK: u32 = 40333;
    pub const NOT_OUR_MESSAGE: u32 = 50005;
    pub const DMS_CLOSED: u32 = 50007;
    pub const NOT_A_TEXT_CHANNEL: u32 = 50008;
    pub const MISSING_PERMISSIONS: u32 = 50013;
    pub const TOKEN_EXPIRED: u32 = 50027;
    pub const INVALID_FORM: u32 = 50035;
    pub const THREAD_ARCHIVED: u32 = 50083;
    pub const ENTRY_POINT_MISSING: u32 = 50240;
    pub const OVERLOADED: u32 = 130_000;
    pub const REPLY_NEEDS_HISTORY: u32 = 160_002;
    pub const THREAD_LOCKED: u32 = 160_005;
    pub const UPLOADS_LIMITED: u32 = 400_001;
}

pub fn rejected_token() -> Fatal {
    Fatal("Discord rejected DISCORD_TOKEN: reset the token under Bot in the Developer Portal, and copy it".into())
}

/// The body of an error reply.
#[derive(Debug, Default, Deserialize)]
pub struct Refusal {
    #[serde(default)]
    pub code: u32,
    pub message: String,
    pub retry_after: Option<f64>,
    #[serde(default)]
    pub global: bool,
}

impl Refusal {
    pub fn wait(&self) -> Option<Duration> {
        network::wait_of(self.retry_after?)
    }
}

#[derive(Debug)]
pub enum Error {
    /// With its HTTP status.
    Refused(u16, Refusal),
    Failed(Failure),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        Error::Failed(failure)
    }
}

impl Error {
    pub fn has_code(&self, code: u32) -> bool {
        matches!(self, Error::Refused(_, refusal) if refusal.code == code)
    }

    pub fn rejects_token(&self) -> bool {
        matches!(self, Error::Refused(401, _))
    }

    /// Discord does not say which permission is missing. If it is more than Attach Files, the text alone fails next.
    pub fn failure_with_file(&self) -> Failure {
        if self.has_code(code::MISSING_PERMISSIONS) { Failure::NoAttachments } else { self.failure() }
    }
}

impl CallError for Error {
    fn failure(&self) -> Failure {
        use code::*;
        let (status, refusal) = match self {
            Error::Refused(status, refusal) => (*status, refusal),
            Error::Failed(failure) => return failure.clone(),
        };
        let cause = network::redact(&format!("HTTP {status}, code {} {}", refusal.code, refusal.message));
        match (status, refusal.code) {
            (_, UNKNOWN_MESSAGE | TOO_MANY_OLD_EDITS | THREAD_ARCHIVED | NOT_OUR_MESSAGE) => Failure::MessageGone,
            (429, _) | (_, OPENING_DMS_TOO_FAST) => Failure::Throttled(refusal.wait()),
            (_, UPLOADS_LIMITED) => Failure::NoAttachments,
            // A bad token, or Cloudflare or a proxy turning us away, is no fault of the chat or the message.
            (300..=399 | 401, _) | (403 | 404, 0) | (_, EDGE_BLOCK | SENDING_PAUSED | FEATURE_PAUSED | OVERLOADED) => {
                Failure::Unreachable(cause)
            }
            (408 | 500.., _) => Failure::Unsure(cause),
            (403, _)
            | (_, UNKNOWN_CHANNEL | UNKNOWN_SERVER | UNKNOWN_USER | DMS_CLOSED | THREAD_LOCKED | NOT_A_TEXT_CHANNEL) => {
                Failure::Shut(cause)
            }
            _ => Failure::Rejected(cause),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refused(status: u16, code: u32) -> Error {
        Error::Refused(status, Refusal { code, retry_after: Some(1.5), ..Refusal::default() })
    }

    #[test]
    fn a_message_that_cannot_be_edited_is_to_be_posted_anew() {
        for (status, code) in [(404, 10008), (429, 30046), (400, 50083)] {
            assert_eq!(refused(status, code).failure(), Failure::MessageGone);
        }
    }

    #[test]
    fn a_chat_is_shut_only_when_discord_itself_says_so() {
        for (status, code) in [(404, 10003), (403, 50001), (403, 50013), (403, 50007), (400, 50007)] {
            assert!(matches!(refused(status, code).failure(), Failure::Shut(_)), "{code}");
        }
        for (status, code) in [(403, 0), (401, 0), (403, 40333), (403, 40004), (400, 40006), (503, 130_000)] {
            assert!(matches!(refused(status, code).failure(), Failure::Unreachable(_)), "{code}");
        }
        assert!(matches!(refused(502, 0).failure(), Failure::Unsure(_)));
        assert!(matches!(refused(400, 50035).failure(), Failure::Rejected(_)));
    }

    #[test]
    fn a_missing_permission_is_first_blamed_on_the_file() {
        assert_eq!(refused(403, 50013).failure_with_file(), Failure::NoAttachments);
        assert!(matches!(refused(403, 50001).failure_with_file(), Failure::Shut(_)));
    }

    #[test]
    fn a_429_keeps_its_wait_unless_that_is_nonsense() {
        assert_eq!(refused(429, 0).failure(), Failure::Throttled(Some(Duration::from_millis(1500))));
        let nonsense = Refusal { retry_after: Some(-1.0), ..Refusal::default() };
        assert_eq!(Error::Refused(429, nonsense).failure(), Failure::Throttled(None));
    }
}
