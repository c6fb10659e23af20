//! Keeps each of this process's shards connected.

use std::collections::HashSet;
use std::sync::PoisonError;
use std::time::Duration;

use futures_util::future::select_all;
use serenity::all::{BotGateway, ShardId, ShardInfo};
use serenity::http::Route;
use tokio::sync::Mutex;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, sleep_until};
use tracing::{info, warn};

use super::Shards;
use super::api::{self, Api};
use super::connection::{Connection, Signal};
use super::inbox::{Inbox, Via};
use crate::adapters::Fatal;
use crate::adapters::backoff::Backoff;

/// Discord lets `max_concurrency` shards identify in this time.
const IDENTIFY_WINDOW: Duration = Duration::from_millis(5200);
/// A session shorter than this counts as a failure to connect.
const STEADY: Duration = Duration::from_secs(120);
const CHECK_EVERY: Duration = Duration::from_secs(2);
/// A session that has been down for this long is replaced.
const DOWN_LIMIT: Duration = Duration::from_secs(20);

/// Runs until the token is rejected.
pub async fn run(api: &Api, inbox: &Inbox, fixed: Option<Shards>, set_ready: &(dyn Fn(bool) + Sync)) -> Fatal {
    let next_identify = Mutex::new(Instant::now());
    loop {
        let recommended = directions(api).await.shards.max(1);
        let shards = fixed.unwrap_or(Shards { first: 0, last: recommended - 1, total: recommended });
        if shards.total < recommended {
            warn!(recommended, "Discord recommends more shards than DISCORD_SHARDS has in all");
        }
        let down = std::sync::Mutex::new((shards.first..=shards.last).collect());
        let gateway = Gateway { api, inbox, may_grow: fixed.is_none(), next_identify: &next_identify, down, set_ready };
        let keep = |id| Box::pin(gateway.keep(ShardInfo { id: ShardId(id), total: shards.total }));
        match select_all((shards.first..=shards.last).map(keep)).await.0 {
            Ending::TokenRejected => return api::rejected_token(),
            Ending::Outgrown => set_ready(false),
        }
    }
}

async fn directions(api: &Api) -> BotGateway {
    api::insist(|| api.get(Route::GatewayBot)).await
}

enum Ending {
    TokenRejected,
    /// Discord now recommends more shards, which divides the servers anew.
    Outgrown,
}

struct Gateway<'a> {
    api: &'a Api,
    inbox: &'a Inbox,
    may_grow: bool,
    next_identify: &'a Mutex<Instant>,
    down: std::sync::Mutex<HashSet<u32>>,
    set_ready: &'a (dyn Fn(bool) + Sync),
}

impl Gateway<'_> {
    async fn keep(&self, shard: ShardInfo) -> Ending {
        let mut backoff = Backoff::default();
        loop {
            let directions = self.turn_to_identify().await;
            if self.may_grow && directions.shards > shard.total {
                return Ending::Outgrown;
            }
            let began = Instant::now();
            let connection = Connection::open(directions.url, self.api.authorization().clone(), shard);
            if let Some(ending) = self.follow(connection, shard.id).await {
                return ending;
            }
            self.mark(shard.id, false);
            warn!(shard = shard.id.0, "no connection to Discord's gateway; trying again");
            if began.elapsed() >= STEADY {
                backoff.reset();
            }
            backoff.wait(None).await;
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

    /// Passes a session's interactions on until it is over.
    async fn follow(&self, mut connection: Connection, shard: ShardId) -> Option<Ending> {
        let mut checks = interval_at(Instant::now() + CHECK_EVERY, CHECK_EVERY);
        checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let (mut live, mut stalled, mut last_up) = (false, false, Instant::now());
        loop {
            tokio::select! {
                signal = connection.signals.recv() => match signal? {
                    Signal::Interaction(interaction) => self.inbox.receive(*interaction, Via::Callback),
                    Signal::TokenRejected => return Some(Ending::TokenRejected),
                    Signal::Live => {
                        info!(shard = shard.0, "connected to Discord's gateway");
                        live = true;
                        self.mark(shard, true);
                    }
                    Signal::Resuming => {
                        live = false;
                        self.mark(shard, false);
                    }
                },
                _ = checks.tick() => {
                    let was_stalled = std::mem::replace(&mut stalled, !connection.has_stirred());
                    if stalled && !was_stalled {
                        connection.prod();
                    }
                    self.mark(shard, live && !stalled);
                    if live && !stalled {
                        last_up = Instant::now();
                    } else if last_up.elapsed() >= DOWN_LIMIT {
                        return None;
                    }
                }
            }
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
