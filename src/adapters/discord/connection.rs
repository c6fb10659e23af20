//! One gateway session, run by serenity on a thread of its own.
//!
//! serenity starts a task for each event, and only a single-threaded runtime starts tasks in order. The thread also
//! keeps heartbeats clear of our own work, and takes whatever serenity left running with it when it ends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use async_trait::async_trait;
use serenity::all::{Context, Event, GatewayIntents, Interaction, OnlineStatus, RawEventHandler, ShardInfo};
use serenity::gateway::{
    GatewayError, Shard, ShardManager, ShardManagerOptions, ShardMessenger, ShardRunner, ShardRunnerOptions,
};
use serenity::http::Http;
use tokio::sync::{Mutex, mpsc};
use tokio_util::sync::{CancellationToken, DropGuard};
use tracing::warn;

use crate::adapters::{Token, network};

const QUEUE: usize = 4096;
const CONNECT_LIMIT: Duration = Duration::from_secs(15);
const RESUME_GAP: Duration = Duration::from_millis(500);

pub enum Signal {
    /// The session has begun or resumed.
    Live,
    Resuming,
    Interaction(Box<Interaction>),
    TokenRejected,
}

/// Dropping it ends the session.
pub struct Connection {
    /// Closes when the session is over and cannot be resumed.
    pub signals: mpsc::Receiver<Signal>,
    vitals: Arc<Vitals>,
    _hang_up: DropGuard,
}

#[derive(Default)]
struct Vitals {
    stirred: AtomicBool,
    runner: OnceLock<ShardMessenger>,
}

impl Connection {
    pub fn open(url: String, token: Token, shard: ShardInfo) -> Connection {
        let (sender, signals) = mpsc::channel(QUEUE);
        let (vitals, hang_up) = (Arc::new(Vitals::default()), CancellationToken::new());
        let connection = Connection { signals, vitals: vitals.clone(), _hang_up: hang_up.clone().drop_guard() };
        let run = move || match tokio::runtime::Builder::new_current_thread().enable_all().build() {
            Ok(runtime) => {
                runtime.block_on(hang_up.run_until_cancelled(session(url, token, shard, sender, vitals)));
            }
            Err(error) => warn!(%error, "cannot start a runtime for Discord's gateway"),
        };
        if let Err(error) = std::thread::Builder::new().name(format!("gateway-{}", shard.id)).spawn(run) {
            warn!(%error, "cannot start a thread for Discord's gateway");
        }
        connection
    }

    /// Whether serenity has stirred since the last call. A healthy session does twice a second, but serenity
    /// reconnects with no time limit, and spins without yielding on a socket that was closed with no code.
    pub fn has_stirred(&self) -> bool {
        self.vitals.stirred.swap(false, Ordering::Relaxed)
    }

    /// Has serenity write something harmless, which is how it notices that its socket is closed.
    pub fn prod(&self) {
        if let Some(runner) = self.vitals.runner.get() {
            runner.set_status(OnlineStatus::Online);
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // A spinning thread would not see the hang-up.
        self.prod();
    }
}

/// serenity's `Client` is not used: it falls back to the real gateway, and identifies anew every five seconds for ever.
async fn session(url: String, token: Token, info: ShardInfo, signals: mpsc::Sender<Signal>, vitals: Arc<Vitals>) {
    let url = Arc::new(Mutex::new(url));
    let connecting = Shard::new(url.clone(), token.expose(), info, GatewayIntents::empty(), None);
    let shard = match tokio::time::timeout(CONNECT_LIMIT, connecting).await {
        Ok(Ok(shard)) => shard,
        Ok(Err(error)) => return warn!(cause = network::redact(&error.to_string()), "cannot reach Discord's gateway"),
        Err(_) => return warn!("Discord's gateway did not answer in time"),
    };
    let relay = Arc::new(Relay { signals, resume_url: OnceLock::new() });
    tokio::spawn(supervise_resumes(url, relay.clone()));

    let mut runner = runner(shard, relay.clone());
    vitals.runner.get_or_init(|| ShardMessenger::new(&runner));
    let mut running = std::pin::pin!(runner.run());
    let ending = std::future::poll_fn(|context| {
        vitals.stirred.store(true, Ordering::Relaxed);
        running.as_mut().poll(context)
    });
    if let Err(serenity::Error::Gateway(GatewayError::InvalidAuthentication)) = ending.await {
        relay.pass(Signal::TokenRejected);
    }
    // The last events to arrive have tasks that have not run yet.
    tokio::task::yield_now().await;
}

fn runner(shard: Shard, relay: Arc<Relay>) -> ShardRunner {
    // A runner needs both, but neither may act: the client has no token, and the manager no address.
    let http = Arc::new(Http::new(""));
    let (manager, _) = ShardManager::new(ShardManagerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        shard_index: 0,
        shard_init: 0,
        shard_total: shard.shard_info().total,
        ws_url: Arc::default(),
        http: http.clone(),
        intents: GatewayIntents::empty(),
        presence: None,
    });
    // A runner that gives up would otherwise wait five seconds to hear this of itself.
    manager.shutdown_finished(shard.shard_info().id);
    ShardRunner::new(ShardRunnerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: vec![relay],
        manager,
        shard,
        http,
    })
}

/// serenity resumes at once, at its first address and without a word, however often that fails. But each time it
/// needs the lock on that address, so holding the lock lets us pace, redirect and report it.
async fn supervise_resumes(url: Arc<Mutex<String>>, relay: Arc<Relay>) {
    loop {
        let mut held = url.lock().await;
        tokio::time::sleep(RESUME_GAP).await;
        if let Some(resume_url) = relay.resume_url.get() {
            held.clone_from(resume_url);
        }
        drop(held);
        // A released lock goes straight to whoever was waiting for it.
        if url.try_lock().is_err() {
            relay.pass(Signal::Resuming);
        }
    }
}

struct Relay {
    signals: mpsc::Sender<Signal>,
    resume_url: OnceLock<String>,
}

impl Relay {
    fn pass(&self, signal: Signal) {
        if let Err(mpsc::error::TrySendError::Full(_)) = self.signals.try_send(signal) {
            warn!("dropped a Discord event, as too many are waiting");
        }
    }
}

#[async_trait]
impl RawEventHandler for Relay {
    async fn raw_event(&self, _: Context, event: Event) {
        match event {
            Event::InteractionCreate(event) => self.pass(Signal::Interaction(Box::new(event.interaction))),
            Event::Ready(event) => {
                self.resume_url.get_or_init(|| event.ready.resume_gateway_url);
                self.pass(Signal::Live);
            }
            Event::Resumed(_) => self.pass(Signal::Live),
            Event::Unknown(event) if matches!(&*event.kind, "INTERACTION_CREATE" | "READY") => {
                warn!(kind = event.kind, "skipped a Discord event that cannot be read");
            }
            _ => {}
        }
    }
}
