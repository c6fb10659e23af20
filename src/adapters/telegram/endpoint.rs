//! Updates that Telegram posts to us, which lets several processes share one bot.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use subtle::ConstantTimeEq;
use tokio::time::timeout;

use super::dispatcher::Dispatcher;
use crate::adapters::Token;

const SECRET_HEADER: &str = "x-telegram-bot-api-secret-token";
/// Telegram has few connections for all chats, so an unfinished update gives its own back after this long.
const LONGEST_HOLD: Duration = Duration::from_secs(5);

pub struct Endpoint {
    secret: Token,
    dispatcher: Arc<OnceLock<Arc<Dispatcher>>>,
    reached: AtomicBool,
}

impl Endpoint {
    pub fn new(secret: Token, dispatcher: Arc<OnceLock<Arc<Dispatcher>>>) -> Endpoint {
        Endpoint { secret, dispatcher, reached: AtomicBool::new(false) }
    }

    pub fn routes(self: Arc<Self>) -> Router {
        Router::new().route("/telegram", post(receive)).with_state(self)
    }

    /// Whether Telegram has posted an update here since the last call.
    pub fn take_reached(&self) -> bool {
        self.reached.swap(false, Ordering::Relaxed)
    }
}

/// Telegram repeats an update until it gets a 200, so that is sent only after the commit.
async fn receive(State(endpoint): State<Arc<Endpoint>>, headers: HeaderMap, body: Bytes) -> StatusCode {
    let Some(dispatcher) = endpoint.dispatcher.get().filter(|dispatcher| !dispatcher.is_closed()) else {
        return StatusCode::SERVICE_UNAVAILABLE;
    };
    if !knows_secret(&headers, &endpoint.secret) {
        return StatusCode::UNAUTHORIZED;
    }
    endpoint.reached.store(true, Ordering::Relaxed);
    match dispatcher.submit(&body) {
        Some(progress) if timeout(LONGEST_HOLD, progress.finished()).await.is_ok() => StatusCode::OK,
        _ => StatusCode::SERVICE_UNAVAILABLE,
    }
}

fn knows_secret(headers: &HeaderMap, secret: &Token) -> bool {
    headers.get(SECRET_HEADER).is_some_and(|given| given.as_bytes().ct_eq(secret.expose().as_bytes()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_whole_secret_lets_an_update_in() {
        let secret = Token::new("sesame".into());
        let knows = |given: &str| {
            let mut headers = HeaderMap::new();
            headers.insert(SECRET_HEADER, given.parse().unwrap());
            knows_secret(&headers, &secret)
        };
        assert!(knows("sesame"));
        assert!(!["", "sesam", "sesame!", "Sesame"].into_iter().any(knows));
        assert!(!knows_secret(&HeaderMap::new(), &secret));
    }
}
