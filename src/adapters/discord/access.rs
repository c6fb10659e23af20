//! Whether the bot can reach a channel.
//!
//! An interaction cannot tell: a server that added the commands without the bot, and a private thread that the bot is
//! not in, both report the permissions that it would have.

use std::sync::Arc;
use std::time::{Duration, Instant};

use quick_cache::sync::Cache;
use serenity::all::ChannelId;
use serenity::http::{LightMethod, Request, Route};
use tokio::time::timeout;

use super::api::Api;
use crate::adapters::retry::CallError;
use crate::delivery::Failure;

const PROOF_LASTS: Duration = Duration::from_secs(10 * 60);
/// Forgetting a channel costs one call.
const MOST_CHANNELS: usize = 20_000;
const PROBE_LIMIT: Duration = Duration::from_secs(2);

pub struct Access {
    api: Arc<Api>,
    /// When each channel last took a call.
    reached: Cache<ChannelId, Instant>,
}

impl Access {
    pub fn new(api: Arc<Api>) -> Access {
        Access { api, reached: Cache::new(MOST_CHANNELS) }
    }

    /// True only if Discord says so. The probe is the "typing" sign, which needs just what a message needs.
    pub async fn is_shut(&self, channel_id: ChannelId) -> bool {
        if self.reached.get(&channel_id).is_some_and(|reached| reached.elapsed() < PROOF_LASTS) {
            return false;
        }
        let probe = self.api.send(Request::new(Route::ChannelTyping { channel_id }, LightMethod::Post));
        let Ok(outcome) = timeout(PROBE_LIMIT, probe).await else { return false };
        let outcome = outcome.map_err(|error| error.failure());
        self.note(channel_id, &outcome);
        matches!(outcome, Err(Failure::Shut(_)))
    }

    /// Learns from a call to the channel.
    pub fn note<T>(&self, channel: ChannelId, outcome: &Result<T, Failure>) {
        match outcome {
            Ok(_) => self.reached.insert(channel, Instant::now()),
            Err(Failure::Shut(_)) => drop(self.reached.remove(&channel)),
            Err(_) => {}
        }
    }
}
