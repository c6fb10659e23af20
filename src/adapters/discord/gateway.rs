//! Keeps each of this process's shards connected. serenity's `Client` is not used: it falls back to the real gateway,
//! and identifies anew every five seconds for ever.

use std::collections::HashMap;
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use futures_util::future::select_all;
use serenity::all::{BotGateway, ShardId, ShardInfo};
use serenity::constants::close_codes;
use serenity::http::Route;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, sleep_until};
use tracing::warn;

use super::api::{self, Api};
use super::error::rejected_token;
use super::session::{self, Session, Submit};
use crate::adapters::{Fatal, retry};
use crate::store::Shards;
use crate::sync::locked;

/// Discord lets `max_concurrency` shards identify in this time.
const IDENTIFY_WINDOW: Duration = Duration::from_millis(5200);
/// A session shorter than this counts as a failure to connect.
const STEADY: Duration = Duration::from_secs(120);
/// The one close code that serenity does not name.
const INVALID_API_VERSION: u16 = 4012;
const NEW_SESSIONS: ExponentialBuilder = retry::ENDLESS.with_max_delay(Duration::from_secs(45));

/// Told how long ago every shard was known to be up, or `None` if one is down.
type Heard<'a> = &'a (dyn Fn(Option<Duration>) + Sync);

/// Runs until Discord refuses something that only the operator can change.
pub async fn run(api: &Api, submit: Submit<'_>, fixed: Option<Shards>, heard: Heard<'_>) -> Fatal {
    let next_identify = &Mutex::new(Instant::now());
    loop {
        let recommended = directions(api).await.shards.max(1);
        let shards = fixed.unwrap_or(Shards { first: 0, last: recommended - 1, total: recommended });
        if shards.total < recommended {
            warn!(recommended, "Discord recommends more shards than DISCORD_SHARDS has in all");
        }
        let answered = std::sync::Mutex::new((shards.first..=shards.last).map(|id| (id, None)).collect());
        let gateway = Gateway { api, submit, may_grow: fixed.is_none(), next_identify, answered, heard };
        let keep = |id| Box::pin(gateway.keep(ShardInfo { id: ShardId(id), total: shards.total }));
        match select_all((shards.first..=shards.last).map(keep)).await.0 {
            Ending::Refused(code) => return refusal(code),
            Ending::Outgrown => heard(None),
        }
    }
}

async fn directions(api: &Api) -> BotGateway {
    api::until_answered(|| api.get(Route::GatewayBot)).await
}

/// What the operator is told of a close code after which reconnecting cannot help.
fn refusal(code: u16) -> Fatal {
    let advice = match code {
        close_codes::AUTHENTICATION_FAILED => return rejected_token(),
        close_codes::INVALID_SHARD => "this shard is not valid. Correct DISCORD_SHARDS, or unset it",
        close_codes::SHARDING_REQUIRED => "the bot needs more shards. Raise the total in DISCORD_SHARDS, or unset it",
        INVALID_API_VERSION => "it no longer serves this version of its API. Upgrade mahbousa",
        _ => "it refuses the intents asked for, though those are none. Upgrade mahbousa",
    };
    Fatal(format!("Discord closed the gateway with code {code}: {advice}"))
}

enum Ending {
    /// With this close code.
    Refused(u16),
    /// Discord now recommends more shards, which divides the servers anew.
    Outgrown,
}

struct Gateway<'a> {
    api: &'a Api,
    submit: Submit<'a>,
    may_grow: bool,
    next_identify: &'a Mutex<Instant>,
    /// When each shard last answered, unless it is down.
    answered: std::sync::Mutex<HashMap<u32, Option<Instant>>>,
    heard: Heard<'a>,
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
            let session = Session::new(self.api.authorization(), shard, self.submit, &set_up);
            if let session::Ending::Refused(code) = session.run(directions.url).await {
                let can_grow = self.may_grow && code == close_codes::SHARDING_REQUIRED;
                let is_outgrown = can_grow && self::directions(self.api).await.shards > shard.total;
                return if is_outgrown { Ending::Outgrown } else { Ending::Refused(code) };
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

    fn mark(&self, shard: ShardId, up: bool) {
        let mut answered = locked(&self.answered);
        answered.insert(shard.0, up.then(Instant::now));
        // `None` is the least, so one shard that is down decides.
        let oldest = answered.values().copied().min().flatten();
        (self.heard)(oldest.map(|oldest| oldest.elapsed()));
    }
}
