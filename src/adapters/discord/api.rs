//! Calls to Discord's HTTP API.
//!
//! serenity builds each request and we send it. Its `Http` would either ignore `DISCORD_API_URL`, sleep through a 429
//! and keep a bucket for every interaction ever answered, or, with its limiter off, discard the 429's wait.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serenity::http::{LightMethod, Request, Route};
use tokio_util::sync::CancellationToken;
use url::Url;

use super::config::Config;
use super::error::{Error, Refusal};
use crate::adapters::{Fatal, Token, network, retry};
use crate::delivery::Failure;
use crate::sync::locked;

const REAL_SERVER: &str = "https://discord.com";
const CALL_LIMIT: Duration = Duration::from_secs(20);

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
        Ok(Api {
            client: network::client(config.api_url.as_ref().map_or(REAL_SERVER, Url::as_str), "DISCORD_API_URL")?,
            authorization: Token::new(format!("Bot {}", config.token.expose())),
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
        let paused_until = || locked(&self.paused_until);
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
        let header_wait = network::retry_after(&response);
        // Reading a body to its end is also what keeps the connection for the next call.
        let body = response.bytes().await.map_err(|error| network::failure(&error))?;
        if status.is_success() {
            return Ok(body);
        }
        Err(match serde_json::from_slice::<Refusal>(&body) {
            Ok(refusal) => {
                Error::Refused(status.as_u16(), Refusal { retry_after: refusal.retry_after.or(header_wait), ..refusal })
            }
            Err(_) => network::failure_on_the_way(status.as_u16(), header_wait.and_then(network::wait_of)).into(),
        })
    }
}

/// Repeats a call through any outage. A rejected token ends the adapter, and so this.
pub async fn until_answered<T, F: Future<Output = Result<T, Error>>>(call: impl FnMut() -> F) -> T {
    match retry::repeat("cannot reach Discord", retry::ENDLESS, |error: &Error| !error.rejects_token(), call).await {
        Ok(result) => result,
        Err(_) => std::future::pending().await,
    }
}
