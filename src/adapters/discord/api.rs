//! Calls to Discord's HTTP API, and what their errors mean.
//!
//! serenity builds each request and we send it. Its `Http` would either ignore `DISCORD_API_URL`, sleep through a 429
//! and keep a bucket for every interaction ever answered, or, with its limiter off, discard the 429's wait.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use reqwest::header::RETRY_AFTER;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serenity::http::{LightMethod, Request, Route};
use tokio_util::sync::CancellationToken;
use tracing::warn;

use super::Config;
use crate::adapters::backoff::Backoff;
use crate::adapters::{Fatal, Token, network};
use crate::delivery::Failure;

const CALL_LIMIT: Duration = Duration::from_secs(20);
const LONGEST_WAIT: Duration = Duration::from_secs(24 * 60 * 60);

/// Discord's error codes.
pub mod code {
    pub const UNKNOWN_CHANNEL: u32 = 10003;
    pub const UNKNOWN_SERVER: u32 = 10004;
    pub const UNKNOWN_MESSAGE: u32 = 10008;
    pub const UNKNOWN_USER: u32 = 10013;
    pub const UNKNOWN_WEBHOOK: u32 = 10015;
    pub const TOO_MANY_OLD_EDITS: u32 = 30046;
    pub const NOT_OUR_MESSAGE: u32 = 50005;
    pub const DMS_CLOSED: u32 = 50007;
    pub const MISSING_PERMISSIONS: u32 = 50013;
    pub const INVALID_FORM: u32 = 50035;
    pub const THREAD_ARCHIVED: u32 = 50083;
    pub const REPLY_NEEDS_HISTORY: u32 = 160_002;
    pub const THREAD_LOCKED: u32 = 160_005;
    pub const UPLOADS_LIMITED: u32 = 400_001;
}

pub fn rejected_token() -> Fatal {
    Fatal("Discord rejected DISCORD_TOKEN: reset the token under Bot in the Developer Portal, and copy it".into())
}

pub struct Api {
    client: reqwest::Client,
    authorization: Token,
    base: Option<String>,
    rejected: CancellationToken,
    /// The end of a 429 that covers the whole bot. Too many more of them would get the address banned.
    paused_until: Mutex<Instant>,
}

impl Api {
    pub fn new(config: &Config) -> Result<Api, Fatal> {
        let token = config.token.expose().trim().trim_start_matches("Bot ");
        if !token.bytes().all(|c| c.is_ascii_graphic()) {
            return Err(Fatal("DISCORD_TOKEN holds a space or a character that no token has".into()));
        }
        Ok(Api {
            client: network::client(config.api_url.as_ref(), "DISCORD_API_URL")?,
            authorization: Token::new(format!("Bot {token}")),
            base: config.api_url.as_ref().map(ToString::to_string),
            rejected: CancellationToken::new(),
            paused_until: Mutex::new(Instant::now()),
        })
    }

    pub fn authorization(&self) -> &Token {
        &self.authorization
    }

    /// Ends once any call has found the bot's token rejected.
    pub async fn token_rejected(&self) {
        self.rejected.cancelled().await;
    }

    pub async fn get<T: DeserializeOwned>(&self, route: Route<'_>) -> Result<T, Error> {
        self.fetch(Request::new(route, LightMethod::Get)).await
    }

    pub async fn fetch<T: DeserializeOwned>(&self, request: Request<'_>) -> Result<T, Error> {
        let body = self.send(request).await?;
        serde_json::from_slice(body.as_ref()).map_err(|_| Failure::Unsure("the reply cannot be read".into()).into())
    }

    /// One request, made in the bot's name.
    pub async fn send(&self, request: Request<'_>) -> Result<impl AsRef<[u8]> + use<>, Error> {
        if self.rejected.is_cancelled() {
            return Err(Failure::Unreachable("the token is rejected".into()).into());
        }
        let paused_until = || self.paused_until.lock().unwrap_or_else(PoisonError::into_inner);
        let pause = paused_until().saturating_duration_since(Instant::now());
        if !pause.is_zero() {
            return Err(Failure::Throttled(Some(pause)).into());
        }
        self.answer(request).await.inspect_err(|error| match error {
            Error::Refused(401, _) => self.rejected.cancel(),
            Error::Refused(429, refusal) if refusal.global => {
                *paused_until() = Instant::now() + refusal.wait().unwrap_or_default();
            }
            _ => {}
        })
    }

    /// One request, made with an interaction's token. That has its own limits, and its 401 means only that it expired.
    pub async fn answer(&self, request: Request<'_>) -> Result<impl AsRef<[u8]> + use<>, Error> {
        let request = request
            .build(&self.client, self.authorization.expose(), self.base.as_deref())
            .map_err(|_| Failure::Rejected("the request cannot be built".into()))?;
        let response = request.timeout(CALL_LIMIT).send().await.map_err(|error| network::failure(&error))?;
        let status = response.status();
        let header_wait = response.headers().get(RETRY_AFTER).and_then(|wait| wait.to_str().ok()?.parse().ok());
        // Reading a body to its end is also what keeps the connection for the next call.
        let body = response.bytes().await.map_err(|error| network::failure(&error))?;
        if status.is_success() {
            return Ok(body);
        }
        let mut refusal: Refusal = serde_json::from_slice(&body).unwrap_or_default();
        refusal.retry_after = refusal.retry_after.or(header_wait);
        Err(Error::Refused(status.as_u16(), refusal))
    }
}

/// Repeats a call until it works. A rejected token ends the adapter, and so this.
pub async fn insist<T, F: Future<Output = Result<T, Error>>>(call: impl Fn() -> F) -> T {
    let mut backoff = Backoff::default();
    loop {
        let error = match call().await {
            Ok(result) => return result,
            Err(error) => error,
        };
        let failure = error.failure();
        if !error.rejects_token() {
            warn!(cause = network::describe(&failure), "cannot reach Discord; trying again");
        }
        backoff.wait(network::asked_wait(&failure)).await;
    }
}

/// The body of an error reply.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Refusal {
    code: u32,
    message: String,
    retry_after: Option<f64>,
    global: bool,
}

impl Refusal {
    fn wait(&self) -> Option<Duration> {
        Some(Duration::try_from_secs_f64(self.retry_after?).ok()?.min(LONGEST_WAIT))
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

    pub fn failure(&self) -> Failure {
        use code::*;
        let (status, refusal) = match self {
            Error::Refused(status, refusal) => (*status, refusal),
            Error::Failed(failure) => return failure.clone(),
        };
        let cause = network::redact(&format!("HTTP {status}, code {} {}", refusal.code, refusal.message));
        match (status, refusal.code) {
            (_, UNKNOWN_MESSAGE | TOO_MANY_OLD_EDITS | THREAD_ARCHIVED | NOT_OUR_MESSAGE) => Failure::MessageGone,
            (429, _) => Failure::Throttled(refusal.wait()),
            (_, UPLOADS_LIMITED) => Failure::NoAttachments,
            // A bad token, or Cloudflare or a proxy turning us away, is no fault of the chat or the message.
            (300..=399 | 401, _) | (403 | 404, 0) => Failure::Unreachable(cause),
            (403, _) | (_, UNKNOWN_CHANNEL | UNKNOWN_SERVER | UNKNOWN_USER | DMS_CLOSED | THREAD_LOCKED) => {
                Failure::Shut(cause)
            }
            (408 | 500.., _) => Failure::Unsure(cause),
            _ => Failure::Rejected(cause),
        }
    }

    /// Discord does not say which permission is missing. If it is more than Attach Files, the text alone fails next.
    pub fn failure_with_file(&self) -> Failure {
        if self.has_code(code::MISSING_PERMISSIONS) { Failure::NoAttachments } else { self.failure() }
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
        assert!(matches!(refused(403, 0).failure(), Failure::Unreachable(_)));
        assert!(matches!(refused(401, 0).failure(), Failure::Unreachable(_)));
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
