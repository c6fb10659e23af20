//! The Bot API's errors, sorted by what heals them.

use serde::Deserialize;

use crate::adapters::retry::CallError;
use crate::adapters::{Fatal, network};
use crate::delivery::Failure;

pub fn rejected_token() -> Fatal {
    Fatal(
        "Telegram rejected TELEGRAM_TOKEN: copy the whole token again from @BotFather, with the digits before its colon"
            .into(),
    )
}

/// It is not `Debug`, because a description can quote a message.
pub enum Error {
    Refused(Refusal),
    Failed(Failure),
}

/// The body of an error reply.
#[derive(Deserialize)]
pub struct Refusal {
    error_code: u16,
    description: String,
    #[serde(default)]
    parameters: Parameters,
}

#[derive(Default, Deserialize)]
struct Parameters {
    retry_after: Option<f64>,
    migrate_to_chat_id: Option<i64>,
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        Error::Failed(failure)
    }
}

impl Error {
    pub fn has_status(&self, status: u16) -> bool {
        matches!(self, Error::Refused(refusal) if refusal.error_code == status)
    }

    /// A token that is not even shaped like one gets a 404.
    pub fn rejects_token(&self) -> bool {
        self.has_status(401) || self.has_status(404)
    }

    /// Whether Telegram's description holds `phrase`, which is in lower case.
    pub fn says(&self, phrase: &str) -> bool {
        matches!(self, Error::Refused(refusal) if refusal.description.to_lowercase().contains(phrase))
    }
}

const MESSAGE_GONE: &[&str] =
    &["to edit not found", "to delete not found", "can't be edited", "can't be deleted", "message_id_invalid"];
const TOPIC_GONE: &[&str] = &["thread not found", "topic_closed", "topic_deleted", "topic_id_invalid"];
const NO_ATTACHMENTS: &[&str] = &[
    "rights to send photos",
    "rights to send documents",
    "rights to send animations",
    "chat_send_photos_forbidden",
    "chat_send_docs_forbidden",
    "chat_send_gifs_forbidden",
    "chat_send_media_forbidden",
];
const SHUT: &[&str] = &[
    "forbidden",
    "no write access",
    "rights to send",
    "need administrator rights",
    "chat_admin_required",
    "chat not found",
    "not a member",
    "deactivated",
    "chat_restricted",
    "channel_private",
    "user_banned_in_channel",
    "user_is_blocked",
    "peer_id_invalid",
];
const TOO_FAST: &[&str] = &["too many requests", "flood_wait", "slowmode_wait"];
const PASSING: &[&str] = &["canceled by new", "temporarily", "try again", "internal", "logged out"];

impl CallError for Error {
    /// The status decides first. Telegram gives most refusals a 400, and only their words tell those apart.
    fn failure(&self) -> Failure {
        let Refusal { error_code, description, parameters } = match self {
            Error::Refused(refusal) => refusal,
            Error::Failed(failure) => return failure.clone(),
        };
        if let Some(chat) = parameters.migrate_to_chat_id {
            return Failure::Migrated(chat);
        }
        let says_any = |phrases: &[&str]| phrases.iter().any(|phrase| self.says(phrase));
        let cause = network::redact(description);
        match error_code {
            429 => Failure::Throttled(parameters.retry_after.and_then(network::wait_of)),
            408 | 500.. => Failure::Unsure(cause),
            413 => Failure::Rejected(cause),
            // The rest of this description quotes the message.
            400 if self.says("can't parse entities") => Failure::Rejected("can't parse entities".into()),
            400 | 403 if says_any(MESSAGE_GONE) => Failure::MessageGone,
            400 | 403 if says_any(TOPIC_GONE) => Failure::TopicGone,
            400 | 403 if says_any(NO_ATTACHMENTS) => Failure::NoAttachments,
            403 => Failure::Shut(cause),
            400 if says_any(SHUT) => Failure::Shut(cause),
            400 if says_any(TOO_FAST) => Failure::Throttled(None),
            400 if says_any(PASSING) => Failure::Unsure(cause),
            400 => Failure::Rejected(cause),
            // Such as a rejected token. The chat is not at fault, so its board should be delivered afterwards.
            _ => Failure::Unreachable(cause),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use serde_json::{Value, json};

    use super::*;

    fn error(status: u16, description: &str, parameters: Value) -> Error {
        let body = json!({"error_code": status, "description": description, "parameters": parameters});
        Error::Refused(serde_json::from_value(body).unwrap())
    }

    fn failure(status: u16, description: &str) -> Failure {
        error(status, description, json!({})).failure()
    }

    #[test]
    fn a_refusal_says_what_is_gone_or_forbidden() {
        let bad = |words: &str| failure(400, &format!("Bad Request: {words}"));
        assert_eq!(bad("message to edit not found"), Failure::MessageGone);
        assert_eq!(bad("message can't be deleted for everyone"), Failure::MessageGone);
        assert_eq!(bad("message thread not found"), Failure::TopicGone);
        assert_eq!(bad("MESSAGE_ID_INVALID"), Failure::MessageGone);
        assert_eq!(bad("TOPIC_CLOSED"), Failure::TopicGone);
        assert_eq!(bad("not enough rights to send photos to the chat"), Failure::NoAttachments);
        assert_eq!(bad("CHAT_SEND_PHOTOS_FORBIDDEN"), Failure::NoAttachments);
        for shut in [
            "have no write access to the chat",
            "CHAT_WRITE_FORBIDDEN",
            "not enough rights to send text messages to the chat",
            "chat not found",
        ] {
            assert!(matches!(bad(shut), Failure::Shut(_)), "{shut}");
        }
        assert!(matches!(failure(403, "In words that no one has seen yet"), Failure::Shut(_)));
        assert!(matches!(bad("BUTTON_DATA_INVALID"), Failure::Rejected(_)));
    }

    #[test]
    fn trouble_at_telegram_is_not_blamed_on_the_message_or_the_chat() {
        for (status, words) in [
            (502, "Bad Gateway"),
            (500, "Internal Server Error: chat not found"),
            (400, "Bad Request: canceled by new editMessageMedia request"),
            (400, "Bad Request: SLOWMODE_WAIT_9"),
            (401, "Unauthorized"),
        ] {
            assert!(error(status, words, json!({})).is_passing(), "{words}");
        }
    }

    #[test]
    fn a_token_is_rejected_in_any_words() {
        for (status, words) in
            [(401, "Unauthorized"), (401, "Unauthorized: invalid token specified"), (404, "Not Found")]
        {
            assert!(error(status, words, json!({})).rejects_token(), "{words}");
        }
        assert!(!Error::from(network::failure_on_the_way(401, None)).rejects_token());
    }

    #[test]
    fn a_wait_and_a_new_id_are_passed_on() {
        assert_eq!(error(429, "", json!({"retry_after": 90})).asked_wait(), Duration::from_secs(90));
        assert_eq!(error(400, "", json!({"migrate_to_chat_id": -100})).failure(), Failure::Migrated(-100));
    }

    #[test]
    fn a_cause_quotes_no_message() {
        let quoting = failure(400, "Bad Request: can't parse entities: Unsupported start tag \"private\"");
        assert_eq!(quoting, Failure::Rejected("can't parse entities".into()));
    }
}
