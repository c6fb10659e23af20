//! Calls to the Bot API: their time limits, and what their errors mean.

use std::time::Duration;

use teloxide::{ApiError, Bot, RequestError};
use tracing::warn;

use super::Config;
use crate::adapters::backoff::Backoff;
use crate::adapters::{Fatal, network};
use crate::delivery::Failure;

/// teloxide sleeps for 10 seconds before it reports a 5xx, and that should not pass for a time-out.
pub const CALL_LIMIT: Duration = Duration::from_secs(25);

pub fn bot(config: &Config) -> Result<Bot, Fatal> {
    let client = network::client(config.api_url.as_ref(), "TELEGRAM_API_URL")?;
    let bot = Bot::with_client(config.token.expose(), client);
    let Some(mut url) = config.api_url.clone() else { return Ok(bot) };
    if let Ok(mut path) = url.path_segments_mut() {
        path.pop_if_empty();
    }
    Ok(bot.set_api_url(url))
}

pub fn rejected_token() -> Fatal {
    Fatal("Telegram rejected TELEGRAM_TOKEN: copy the bot's token again from @BotFather".into())
}

/// Why a call gave no result. It is not `Debug`, because teloxide's error can hold a whole reply.
pub enum Error {
    Request(RequestError),
    TimedOut,
}

pub async fn call<T>(request: impl IntoFuture<Output = Result<T, RequestError>>) -> Result<T, Error> {
    call_within(CALL_LIMIT, request).await
}

pub async fn call_within<T>(
    limit: Duration,
    request: impl IntoFuture<Output = Result<T, RequestError>>,
) -> Result<T, Error> {
    tokio::time::timeout(limit, request).await.map_err(|_| Error::TimedOut)?.map_err(Error::Request)
}

/// Repeats a call until it works or the token is rejected.
pub async fn insist<T, R>(request: impl Fn() -> R) -> Result<T, Fatal>
where
    R: IntoFuture<Output = Result<T, RequestError>>,
{
    let mut backoff = Backoff::default();
    loop {
        match call(request()).await {
            Ok(result) => return Ok(result),
            Err(error) => outlast(&error, &mut backoff).await?,
        }
    }
}

/// Logs an error and waits before the next try, unless no wait can help.
pub async fn outlast(error: &Error, backoff: &mut Backoff) -> Result<(), Fatal> {
    if error.rejects_token() {
        return Err(rejected_token());
    }
    let failure = error.failure();
    warn!(cause = network::describe(&failure), "cannot reach Telegram; trying again");
    backoff.wait(network::asked_wait(&failure)).await;
    Ok(())
}

impl Error {
    pub fn rejects_token(&self) -> bool {
        matches!(self, Error::Request(RequestError::Api(ApiError::InvalidToken)))
    }

    /// Whether Telegram's description holds `phrase`, which is in lower case.
    /// teloxide knows an error only by its exact words, and Telegram rewords them.
    pub fn says(&self, phrase: &str) -> bool {
        matches!(self, Error::Request(RequestError::Api(error)) if description(error).to_lowercase().contains(phrase))
    }

    /// A reply that teloxide could not read.
    pub fn unread_reply(&self) -> Option<&str> {
        match self {
            Error::Request(RequestError::InvalidJson { raw, .. }) => Some(raw),
            _ => None,
        }
    }

    pub fn failure(&self) -> Failure {
        let Error::Request(error) = self else { return Failure::TimedOut };
        match error {
            RequestError::RetryAfter(wait) => Failure::Throttled(Some(wait.duration())),
            RequestError::MigrateToChatId(chat) => Failure::Migrated(chat.0),
            RequestError::Network(error) => network::failure(error),
            RequestError::InvalidJson { .. } => Failure::Unsure("the reply is not one of the Bot API's".into()),
            RequestError::Io(error) => Failure::Unsure(error.kind().to_string()),
            // The chat is not at fault, so its board should be delivered once the token is replaced.
            RequestError::Api(ApiError::InvalidToken) => Failure::Unreachable("the token is rejected".into()),
            // The rest of this description quotes the message.
            RequestError::Api(ApiError::CantParseEntities(_)) => Failure::Rejected("can't parse entities".into()),
            RequestError::Api(error) => refusal(&description(error)),
        }
    }
}

fn description(error: &ApiError) -> String {
    match error {
        ApiError::Unknown(description) => description.clone(),
        known => known.to_string(),
    }
}

const MESSAGE_GONE: &[&str] =
    &["to edit not found", "to delete not found", "can't be edited", "can't be deleted", "message_id_invalid"];
const TOPIC_GONE: &[&str] = &["thread not found", "topic_closed", "topic_deleted"];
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
    "unauthorized:",
    "rights to send",
    "need administrator rights",
    "chat not found",
    "deactivated",
    "chat_restricted",
    "channel_private",
    "peer_id_invalid",
];

/// teloxide drops the status code, which leaves only the description to go by.
fn refusal(description: &str) -> Failure {
    let lower = description.to_lowercase();
    let any = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
    if any(MESSAGE_GONE) {
        Failure::MessageGone
    } else if any(TOPIC_GONE) {
        Failure::TopicGone
    } else if any(NO_ATTACHMENTS) {
        Failure::NoAttachments
    } else if any(SHUT) {
        Failure::Shut(network::redact(description))
    } else if any(&["too many requests"]) {
        Failure::Throttled(None)
    } else if any(&["bad request", "too large"]) && !any(&["canceled by new"]) {
        Failure::Rejected(network::redact(description))
    } else {
        Failure::Unsure(network::redact(description))
    }
}

#[cfg(test)]
mod tests {
    use teloxide::types::{ChatId, Seconds};

    use super::*;

    fn error(description: &str) -> Error {
        Error::Request(RequestError::Api(serde_json::from_value(description.into()).unwrap()))
    }

    fn failure(description: &str) -> Failure {
        error(description).failure()
    }

    #[test]
    fn a_refusal_says_what_is_gone_or_forbidden() {
        assert_eq!(failure("Bad Request: message to edit not found"), Failure::MessageGone);
        assert_eq!(failure("Bad Request: message can't be deleted for everyone"), Failure::MessageGone);
        assert_eq!(failure("Bad Request: message thread not found"), Failure::TopicGone);
        assert_eq!(failure("Bad Request: TOPIC_CLOSED"), Failure::TopicGone);
        assert_eq!(failure("Bad Request: not enough rights to send photos to the chat"), Failure::NoAttachments);
        assert_eq!(failure("Bad Request: CHAT_SEND_PHOTOS_FORBIDDEN"), Failure::NoAttachments);
        for shut in [
            "Forbidden: bot was blocked by the user",
            "Forbidden: bot was kicked from the group chat",
            "Forbidden: bot can't initiate conversation with a user",
            "Bad Request: not enough rights to send text messages to the chat",
            "Bad Request: chat not found",
        ] {
            assert_eq!(failure(shut), Failure::Shut(shut.into()));
        }
        assert!(matches!(failure("Bad Request: BUTTON_DATA_INVALID"), Failure::Rejected(_)));
    }

    #[test]
    fn trouble_at_telegram_is_not_blamed_on_the_message_or_the_chat() {
        for passing in ["Bad Gateway", "Internal Server Error", "Bad Request: canceled by new editMessageMedia request"]
        {
            assert!(matches!(failure(passing), Failure::Unsure(_)), "{passing}");
        }
        assert!(matches!(failure("Unauthorized"), Failure::Unreachable(_)));
        assert!(error("Unauthorized").rejects_token());
    }

    #[test]
    fn a_wait_and_a_new_id_are_passed_on() {
        let throttled = Error::Request(RequestError::RetryAfter(Seconds::from_seconds(90)));
        assert_eq!(throttled.failure(), Failure::Throttled(Some(Duration::from_secs(90))));
        assert_eq!(Error::Request(RequestError::MigrateToChatId(ChatId(-100))).failure(), Failure::Migrated(-100));
    }

    #[test]
    fn a_cause_quotes_no_message() {
        let quoting = failure("Bad Request: can't parse entities: Unsupported start tag \"private\" at byte offset 0");
        assert_eq!(quoting, Failure::Rejected("can't parse entities".into()));
    }
}
