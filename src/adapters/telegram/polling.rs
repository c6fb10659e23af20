//! Long polling. teloxide's dispatcher confirms updates before they are handled, so a crash would lose them.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use teloxide::Bot;
use teloxide::prelude::Requester;
use tracing::{error, info, warn};

use super::api::{self, Error};
use super::inbox::Inbox;
use super::update;
use crate::adapters::Fatal;
use crate::adapters::backoff::Backoff;

const POLL_SECONDS: u32 = 25;
const POLL_LIMIT: Duration = Duration::from_secs(POLL_SECONDS as u64 + 12);

/// Polls until the token is rejected. What is handled but not confirmed at a stop comes again, and is recognised.
pub async fn run(bot: &Bot, inbox: &Arc<Inbox>, set_ready: impl Fn(bool)) -> Result<(), Fatal> {
    let mut backoff = Backoff::default();
    let mut offset = None;
    let mut ready = false;
    // How many updates to fetch singly, to find the one that makes a batch unreadable.
    let mut suspects = 0usize;
    loop {
        let mut request = bot.get_updates();
        request.offset = offset;
        request.limit = (suspects > 0).then_some(1);
        request.allowed_updates = Some(update::KINDS.into());
        // Readiness should not have to wait for a long poll to end.
        request.timeout = Some(if ready { POLL_SECONDS } else { 0 });
        let last = match api::call_within(POLL_LIMIT, request).await {
            Ok(updates) => {
                // A short poll also succeeds beside a rival poller, so it is no reason to hurry.
                if ready {
                    backoff.reset();
                } else {
                    ready = true;
                    set_ready(true);
                }
                let last = updates.last().map(|update| update.id.0);
                inbox.receive(updates).await;
                last
            }
            Err(error) => match unread_ids(&error)[..] {
                [] => {
                    ready = false;
                    set_ready(false);
                    recover(bot, &error, &mut backoff).await?;
                    continue;
                }
                [only] => {
                    warn!(update = only, "skipped a Telegram update that cannot be read");
                    Some(only)
                }
                ref several => {
                    suspects = several.len();
                    continue;
                }
            },
        };
        suspects = suspects.saturating_sub(1);
        // An offset is dropped once it has confirmed its batch: after a silent week the ids restart at random.
        offset = last.and_then(|id| i32::try_from(u64::from(id) + 1).ok());
    }
}

async fn recover(bot: &Bot, error: &Error, backoff: &mut Backoff) -> Result<(), Fatal> {
    if error.says("webhook") {
        info!("removing this bot's Telegram webhook, as TELEGRAM_WEBHOOK_URL is not set; waiting updates are kept");
        api::insist(|| bot.delete_webhook()).await?;
    } else if error.says("conflict") {
        error!(
            "Telegram answered 409 Conflict: another process is polling with this TELEGRAM_TOKEN. \
             Stop it, or give them all a TELEGRAM_WEBHOOK_URL"
        );
    } else {
        return api::outlast(error, backoff).await;
    }
    backoff.wait(None).await;
    Ok(())
}

/// The ids in a batch that teloxide could not read at all.
fn unread_ids(error: &Error) -> Vec<u32> {
    #[derive(Deserialize)]
    struct Reply {
        result: Vec<Numbered>,
    }
    #[derive(Deserialize)]
    struct Numbered {
        update_id: u32,
    }
    let reply = error.unread_reply().and_then(|raw| serde_json::from_str::<Reply>(raw).ok());
    reply.into_iter().flat_map(|reply| reply.result).map(|update| update.update_id).collect()
}

#[cfg(test)]
mod tests {
    use teloxide::RequestError;

    use super::*;

    fn ids(raw: &str) -> Vec<u32> {
        let source = Arc::new(serde_json::from_str::<serde_json::Value>(raw).unwrap_err());
        unread_ids(&Error::Request(RequestError::InvalidJson { source, raw: raw.into() }))
    }

    #[test]
    fn half_a_surrogate_pair_does_not_hide_the_ids_of_a_batch() {
        assert_eq!(
            ids(r#"{"ok":true,"result":[{"update_id":7,"message":{"text":"\ud83c"}},{"update_id":8}]}"#),
            [7, 8]
        );
        assert!(ids("<html>Bad Gateway</html>").is_empty());
    }
}
