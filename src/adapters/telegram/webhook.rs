//! Keeps the webhook registered, and watches whether updates can arrive by it.

use jiff::Timestamp;
use serde::de::IgnoredAny;
use teloxide::payloads::{GetWebhookInfo, SetWebhook};
use tokio::time::sleep;
use tracing::warn;

use super::api::{Api, Listening};
use super::config::Webhook;
use super::endpoint::Endpoint;
use super::error::{Error, rejected_token};
use super::wire::WebhookInfo;
use crate::adapters::retry::{self, CallError};
use crate::adapters::{Fatal, network};
use crate::games::PROBE_EVERY;

/// Telegram keeps reporting an error long after it has healed, and repeats a failing update well within this time.
const ERROR_COUNTS_SECONDS: i64 = 300;
/// The most that Telegram allows. A slow chat takes one.
const CONNECTIONS: u8 = 100;

/// Registers the webhook, and again whenever something else has removed it.
/// It stays registered after a stop, for the other processes and so that updates wait.
pub async fn run(api: &Api, hook: &Webhook, endpoint: &Endpoint, set_ready: impl Fn(bool)) -> Result<(), Fatal> {
    register(api, hook).await?;
    set_ready(true);
    let mut logged = None;
    loop {
        // Nothing else would show that Telegram is out of reach.
        sleep(PROBE_EVERY).await;
        let payload = GetWebhookInfo::new();
        let info: WebhookInfo = match api.look_up(&payload).await {
            Ok(info) => info,
            Err(_) => {
                set_ready(false);
                api.call_until_answered(&payload).await?
            }
        };
        if info.url != hook.url.as_str() {
            set_ready(false);
            warn!("another process with this TELEGRAM_TOKEN changed the webhook; setting it again");
            register(api, hook).await?;
        }
        let is_reached = endpoint.take_reached();
        let problem = delivery_problem(&info, Timestamp::now()).filter(|_| !is_reached);
        if let Some(cause) = problem.as_ref().filter(|_| problem != logged) {
            warn!(cause, "Telegram cannot deliver updates to TELEGRAM_WEBHOOK_URL");
        }
        // Updates that wait with no error, while none arrives, vouch for nothing.
        if problem.is_some() || is_reached || info.pending_update_count == 0 {
            set_ready(problem.is_none());
        }
        logged = problem;
    }
}

/// Why updates are waiting at Telegram, if it has lately failed to post them.
fn delivery_problem(info: &WebhookInfo, now: Timestamp) -> Option<String> {
    let is_recent = now.as_second().saturating_sub(info.last_error_date?) < ERROR_COUNTS_SECONDS;
    let cause = info.last_error_message.as_deref().unwrap_or_default();
    (is_recent && info.pending_update_count > 0).then(|| network::redact(cause))
}

async fn register(api: &Api, hook: &Webhook) -> Result<(), Fatal> {
    let mut payload = SetWebhook::new(hook.url.clone());
    payload.secret_token = Some(hook.secret.expose().into());
    payload.max_connections = Some(CONNECTIONS);
    let payload = Listening::new(payload);
    // A name that does not resolve may be an outage, or a record that is still spreading.
    let may_heal = |error: &Error| !error.rejects_token() && (error.is_passing() || error.says("resolve"));
    let call = || api.call::<IgnoredAny>(&payload);
    match retry::repeat("cannot reach Telegram", retry::ENDLESS, may_heal, call).await {
        Ok(_) => Ok(()),
        Err(error) if error.rejects_token() => Err(rejected_token()),
        Err(error) => Err(Fatal(format!("Telegram refused TELEGRAM_WEBHOOK_URL: {}", error.cause()))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_counts_only_while_it_is_recent_and_updates_wait() {
        let counts = |pending_update_count, age: i64| {
            let info = WebhookInfo { pending_update_count, last_error_date: Some(-age), ..WebhookInfo::default() };
            delivery_problem(&info, Timestamp::UNIX_EPOCH).is_some()
        };
        assert!(counts(3, 20));
        assert!(!counts(0, 20) && !counts(3, 3600));
    }
}
