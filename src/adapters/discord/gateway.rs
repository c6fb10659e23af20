//! Keeps each of this process's shards connected. serenity's `Client` is not used: it falls back to the real gateway,
//! and identifies anew every five seconds for ever.

use std::collections::HashSet;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use futures_util::future::select_all;
use serenity::all::{BotGateway, ShardId, ShardInfo};
use serenity::http::Route;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, sleep_until};
use tracing::warn;

use super::api::{self, Api};
use super::config::Shards;
use super::dispatcher::Dispatcher;
use super::error::rejected_token;
use super::session::{self, Session};
use crate::adapters::{Fatal, retry};

/// Discord lets `max_concurrency` shards identify in this time.
const IDENTIFY_WINDOW: Duration = Duration::from_millis(5200);
/// A session shorter than this counts as a failure to connect.
const STEADY: Duration = Duration::from_secs(120);
const NEW_SESSIONS: ExponentialBuilder = retry::ENDLESS.with_max_delay(Duration::from_secs(45));

/// Runs until the token is rejected.
pub async fn run(
    api: &Api,
    dispatcher: &Arc<Dispatcher>,
    fixed: Option<Shards>,
    set_ready: &(dyn Fn(bool) + Sync),
) -> Fatal {
    let next_identify = &Mutex::new(Instant::now());
    loop {
        let recommended = directions(api).await.shards.max(1);
        let shards = fixed.unwrap_or(Shards { first: 0, last: recommended - 1, total: recommended });
        if shards.total < recommended {
            warn!(recommended, "Discord recommends more shards than DISCORD_SHARDS has in all");
        }
        let down = std::sync::Mutex::new((shards.first..=shards.last).collect());
        let gateway = Gateway { api, dispatcher, may_grow: fixed.is_none(), next_identify, down, set_ready };
        let keep = |id| Box::pin(gateway.keep(ShardInfo { id: ShardId(id), total: shards.total }));
        match select_all((shards.first..=shards.last).map(keep)).await.0 {
            Ending::TokenRejected => return rejected_token(),
            Ending::Outgrown => set_ready(false),
        }
    }
}

async fn directions(api: &Api) -> BotGateway {
    api::until_answered(|| api.get(Route::GatewayBot)).await
}

enum Ending {
    TokenRejected,
    /// Discord now recommends more shards, which divides the servers anew.
    Outgrown,
}

struct Gateway<'a> {
    api: &'a Api,
    dispatcher: &'a Arc<Dispatcher>,
    may_grow: bool,
    next_identify: &'a Mutex<Instant>,
    down: std::sync::Mutex<HashSet<u32>>,
    set_ready: &'a (dyn Fn(bool) + Sync),
}

impl Gateway<'_> {
    async fn keep(&self, shard: ShardInfo) -> Ending {
        let set_up = |up| self.mark(shard.id, up);
        let mut pauses = NEW_SESSIONS.build();
        loop {
            let directions = self.turn_to_identify().await;
            if self.may_grow && directions.shards > shard.total {
                return Ending::Outgrown;
            }
            let began = Instant::now();
            let session = Session::new(self.api.authorization(), shard, self.dispatcher, &set_up);
            if session.run(directions.url).await == session::Ending::TokenRejected {
                return Ending::TokenRejected;
            }
            if began.elapsed() >= STEADY {
                pauses = NEW_SESSIONS.build();
            }
            sleep(pauses.next().unwrap_or_default()).await;
        }
    }

    /// Waits until one more session may start. Discord resets the token of a bot that starts too many in a day.
    async fn turn_to_identify(&self) -> BotGateway {
        let mut next = self.next_identify.lock().await;
        loop {
            sleep_until(*next).await;
            let directions = directions(self.api).await;
            let limit = &directions.session_start_limit;
            if limit.remaining > 0 {
                *next = Instant::now() + IDENTIFY_WINDOW.div_f64(limit.max_concurrency.max(1) as f64);
                return directions;
            }
            warn!(seconds = limit.reset_after / 1000, "today's Discord gateway sessions are used up; waiting for more");
            sleep(Duration::from_millis(limit.reset_after).max(IDENTIFY_WINDOW)).await;
        }
    }

    /// The adapter is ready while all its shards are up.
    fn mark(&self, shard: ShardId, up: bool) {
        let mut down = self.down.lock().unwrap_or_else(PoisonError::into_inner);
        let changed = if up { down.remove(&shard.0) } else { down.insert(shard.0) };
        if changed {
            (self.set_ready)(down.is_empty());
        }
    }
}
