//! Updates that Telegram posts to us, which lets several processes share one bot.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use subtle::ConstantTimeEq;
use teloxide::Bot;
use teloxide::prelude::Requester;
use tracing::warn;

use super::inbox::Inbox;
use super::{Webhook, api, update};
use crate::adapters::backoff::Backoff;
use crate::adapters::{Fatal, Token, network};

const SECRET_HEADER: &str = "x-telegram-bot-api-secret-token";
const CHECK_EVERY: Duration = Duration::from_secs(60);

/// Registers the webhook, and again whenever something else has removed it.
/// It stays registered after a stop, for the other processes and so that updates wait.
pub async fn keep_registered(bot: &Bot, hook: &Webhook, set_ready: impl Fn(bool)) -> Result<(), Fatal> {
    loop {
        register(bot, hook).await?;
        set_ready(true);
        loop {
            tokio::time::sleep(CHECK_EVERY).await;
            if api::insist(|| bot.get_webhook_info()).await?.url.as_ref() != Some(&hook.url) {
                break;
            }
        }
        set_ready(false);
        warn!("another process with this TELEGRAM_TOKEN changed the webhook; setting it again");
    }
}

async fn register(bot: &Bot, hook: &Webhook) -> Result<(), Fatal> {
    let mut backoff = Backoff::default();
    loop {
        let mut request = bot.set_webhook(hook.url.clone());
        request.secret_token = Some(hook.secret.expose().into());
        request.allowed_updates = Some(update::KINDS.into());
        match api::call(request).await {
            Ok(_) => return Ok(()),
            // A name that does not resolve may be an outage, or a record that is still spreading.
            Err(error) if error.says("bad request") && !error.says("resolve") => {
                let failure = error.failure();
                return Err(Fatal(format!("Telegram refused TELEGRAM_WEBHOOK_URL: {}", network::describe(&failure))));
            }
            Err(error) => api::outlast(&error, &mut backoff).await?,
        }
    }
}

struct Endpoint {
    secret: Token,
    inbox: Arc<OnceLock<Arc<Inbox>>>,
}

pub fn routes(hook: &Webhook, inbox: Arc<OnceLock<Arc<Inbox>>>) -> Router {
    Router::new()
        .route("/telegram", post(receive))
        .with_state(Arc::new(Endpoint { secret: hook.secret.clone(), inbox }))
}

/// Telegram repeats an update until it gets a 200, so that is sent only after the commit.
async fn receive(State(endpoint): State<Arc<Endpoint>>, headers: HeaderMap, body: Bytes) -> StatusCode {
    let Some(inbox) = endpoint.inbox.get().filter(|inbox| !inbox.is_closed()) else {
        return StatusCode::SERVICE_UNAVAILABLE;
    };
    if !knows_secret(&headers, &endpoint.secret) {
        return StatusCode::UNAUTHORIZED;
    }
    match serde_json::from_slice(&body) {
        Ok(update) => inbox.receive(vec![update]).await,
        // Refusing it would only bring it back, ahead of its chat's later updates.
        Err(_) => warn!("skipped a Telegram update that cannot be read"),
    }
    StatusCode::OK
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
