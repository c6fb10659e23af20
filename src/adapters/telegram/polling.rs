//! Long polling. teloxide's dispatcher confirms updates before they are handled, so a crash would lose them.
//!
//! An offset confirms every update before it, so it stops at the oldest unfinished one. Each poll then brings that
//! update again, with up to 99 after it, and those that are new start without waiting for it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use backon::BackoffBuilder;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use teloxide::payloads::{DeleteWebhook, GetUpdates};
use tokio::time::{Instant, sleep, sleep_until, timeout_at};
use tracing::{error, info, warn};

use super::api::{Api, Listening};
use super::dispatcher::{Dispatcher, Progress};
use super::error::{Error, rejected_token};
use crate::adapters::Fatal;
use crate::adapters::retry::{self, CallError};
use crate::games::PROBE_EVERY;

/// Each answer shows that Telegram is within reach, so a poll is no longer than the clocks can wait for one.
pub const POLL_SECONDS: u32 = PROBE_EVERY.as_secs() as u32;
/// A poll that brings this many may have more behind them.
pub const WINDOW: usize = 100;
const POLL_LIMIT: Duration = Duration::from_secs(POLL_SECONDS as u64 + 12);
/// While any update is unfinished a poll returns at once, so polls are spaced.
const SHORTEST_GAP: Duration = Duration::from_millis(50);
/// Telegram's server gives only one update to a poll that repeats an offset within half a second.
pub const SAME_OFFSET_GAP: Duration = Duration::from_millis(600);

/// Polls until the token is rejected. What is handled but not confirmed at a stop comes again, and is recognised.
pub async fn run(api: &Api, dispatcher: &Arc<Dispatcher>, set_ready: impl Fn(bool)) -> Result<(), Fatal> {
    let mut pauses = retry::ENDLESS.build();
    let mut unconfirmed = Unconfirmed::default();
    let mut ready = false;
    loop {
        let (began, offset) = (Instant::now(), unconfirmed.next_offset());
        let mut payload = GetUpdates::new();
        payload.offset = offset.and_then(|offset| offset.try_into().ok());
        // Readiness should not have to wait for a long poll to end.
        payload.timeout = Some(if ready { POLL_SECONDS } else { 0 });
        let polled = api.call_within::<Vec<Box<RawValue>>>(POLL_LIMIT, &Listening::new(payload)).await;
        let was_ready = std::mem::replace(&mut ready, polled.is_ok());
        // A move that waits beyond the window has not arrived, so a full one vouches for nothing.
        if !polled.as_ref().is_ok_and(|updates| updates.len() >= WINDOW) {
            set_ready(ready);
        }
        match polled {
            Ok(updates) => {
                // A short poll also succeeds beside a rival poller, so it is no reason to hurry.
                if was_ready {
                    pauses = retry::ENDLESS.build();
                }
                unconfirmed.start(&updates, dispatcher);
                unconfirmed.wait(began, offset).await;
            }
            Err(error) => {
                recover(api, &error).await?;
                sleep(pauses.next().unwrap_or_default().max(error.asked_wait())).await;
            }
        }
    }
}

/// The updates that have been started and not yet confirmed, in Telegram's order.
#[derive(Default)]
struct Unconfirmed {
    updates: VecDeque<(i64, Progress)>,
    offset: Option<i64>,
    /// Whether the last poll brought an update that could not be started.
    has_leftovers: bool,
}

impl Unconfirmed {
    /// The offset that confirms every update before the oldest unfinished one.
    fn next_offset(&mut self) -> Option<i64> {
        while let Some((id, _)) = self.updates.pop_front_if(|(_, progress)| progress.is_finished()) {
            self.offset = Some(id.saturating_add(1));
        }
        self.offset
    }

    fn start(&mut self, updates: &[Box<RawValue>], dispatcher: &Arc<Dispatcher>) {
        // An offset is dropped once it has done its work: after a silent week the ids restart at random.
        if updates.is_empty() {
            self.offset = None;
        }
        self.has_leftovers = !updates.iter().all(|update| self.start_one(update, dispatcher).is_some());
    }

    fn start_one(&mut self, update: &RawValue, dispatcher: &Arc<Dispatcher>) -> Option<()> {
        #[derive(Deserialize)]
        struct Numbered {
            update_id: i64,
        }
        let Numbered { update_id } = serde_json::from_str(update.get()).ok()?;
        if !self.updates.iter().any(|(id, _)| *id == update_id) {
            self.updates.push_back((update_id, dispatcher.submit(update.get().as_bytes())?));
        }
        Some(())
    }

    /// Waits until it is worth polling again, after a poll that `began` with `offset`.
    async fn wait(&mut self, began: Instant, offset: Option<i64>) {
        let all_finished = async {
            for (_, progress) in &self.updates {
                progress.finished().await;
            }
        };
        if timeout_at(Instant::now() + SHORTEST_GAP, all_finished).await.is_ok() && !self.has_leftovers {
            return;
        }
        if self.next_offset() == offset {
            let deadline = began + SAME_OFFSET_GAP;
            match self.updates.front() {
                Some((_, oldest)) => timeout_at(deadline, oldest.finished()).await.unwrap_or_default(),
                None => sleep_until(deadline).await,
            }
        }
    }
}

async fn recover(api: &Api, error: &Error) -> Result<(), Fatal> {
    if error.rejects_token() {
        return Err(rejected_token());
    }
    if !error.has_status(409) {
        warn!(cause = error.cause(), "cannot reach Telegram; trying again");
    } else if error.says("webhook") {
        info!("removing this bot's Telegram webhook, as TELEGRAM_WEBHOOK_URL is not set; waiting updates are kept");
        api.call_until_answered::<IgnoredAny>(&DeleteWebhook::new()).await?;
    } else {
        error!(
            "Telegram answered 409 Conflict: another process is polling with this TELEGRAM_TOKEN. \
             Stop it, or give them all a TELEGRAM_WEBHOOK_URL"
        );
    }
    Ok(())
}
