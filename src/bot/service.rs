//! The running bot: its parts wired together, and what an adapter may ask of it.
//!
//! Each part can also be turned by hand, so that tests run them in virtual time.

use std::sync::Arc;
use std::time::Duration;

use backon::ConstantBuilder;
use futures_util::future::BoxFuture;
use rand::rngs::StdRng;
use tokio::runtime::Handle;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::handler::Handler;
use super::input_limit::InputLimit;
use super::order::ChatQueues;
use super::owner::alerts::Alerts;
use super::owner::health::Health;
use super::{Postponed, Slot, Submission};
use crate::board::Scene;
use crate::chat::{Answer, Draw, Identity, Input, Lang, PublicUrl};
use crate::delivery::{Delivery, Messenger};
use crate::games::{Clock, Games, JobSize, PULSE_EVERY, renew_dice_if_restored};
use crate::metrics::Metrics;
use crate::platform::{Address, Platform};
use crate::session::Zone;
use crate::store::{Result, Store};
use crate::subjects::{Presenter, Timers};
use crate::sync::{Random, locked};

const SWEEP_EVERY: Duration = Duration::from_secs(1);
const BACKUP_CHECK_EVERY: Duration = Duration::from_secs(10);
/// How long a stop waits for calls in flight. What they would have shown is sent after the next start.
const GRACE: Duration = Duration::from_secs(3);

#[derive(Clone, Debug)]
pub struct Settings {
    /// A chat's language until someone there picks one.
    pub lang: Lang,
    /// Whether the bot limits its own sends and each user's inputs.
    pub pacing: bool,
    pub nudge_after: Duration,
    /// The people who run the bot.
    pub owners: Vec<Address>,
}

/// What a test, which turns time by hand, replaces.
pub struct Environment {
    pub clock: Clock,
    /// It gives the dice secrets.
    pub random: StdRng,
    /// For whoever has chosen none.
    pub zone: Zone,
    pub draw: Draw,
    /// For a database that is out of reach.
    pub database_retries: ConstantBuilder,
    pub deadlines_at_once: usize,
    /// How long an answer waits to learn whether the bot may write to a player.
    pub delivery_wait: Duration,
}

impl Environment {
    pub fn real() -> Environment {
        Environment {
            clock: Clock::System,
            random: rand::make_rng(),
            zone: Zone::Machine,
            draw: Scene::png,
            database_retries: ConstantBuilder::new().with_delay(Duration::from_millis(250)).with_max_times(32),
            deadlines_at_once: 4,
            delivery_wait: Duration::from_secs(2),
        }
    }
}

pub struct Service {
    pub games: Arc<Games>,
    pub timers: Timers,
    pub delivery: Arc<Delivery>,
    /// An adapter takes each input's place here as it arrives.
    pub queues: ChatQueues,
    pub health: Health,
    pub owners: Vec<Address>,
    pub(super) presenter: Arc<Presenter>,
    pub(super) metrics: Arc<Metrics>,
    pub(super) limit: Option<InputLimit>,
    pub(super) database_retries: ConstantBuilder,
    pub(super) delivery_wait: Duration,
}

impl Service {
    pub fn new(store: Store, settings: Settings, environment: Environment) -> Arc<Service> {
        let Environment { clock, random, zone, draw, database_retries, deadlines_at_once, delivery_wait } = environment;
        let metrics = Arc::new(Metrics::new(&store.signals.games_finished));
        let games = Arc::new(Games::new(store, clock, Random::new(random), settings.nudge_after, zone));
        let (default_lang, (public_url, bots)) = (settings.lang, Default::default());
        let presenter = Arc::new(Presenter { games: games.clone(), default_lang, public_url, bots });
        Arc::new(Service {
            delivery: Arc::new(Delivery::new(presenter.clone(), metrics.clone(), settings.pacing, draw)),
            timers: Timers::new(games.clone(), deadlines_at_once),
            queues: ChatQueues::default(),
            health: Health::new(games.clone()),
            owners: settings.owners,
            limit: settings.pacing.then(InputLimit::default),
            games,
            presenter,
            metrics,
            database_retries,
            delivery_wait,
        })
    }

    /// [`Service::handle_in`] the next place in its chat's queue.
    pub async fn handle(&self, input: Input) -> Answer {
        self.handle_in(self.queues.join(input.origin.address), input).await
    }

    /// Commits the input in its turn, and returns what to do with the tap or command itself. It neither fails nor
    /// panics: the sender is told instead, as they are if the queue had no room.
    pub fn handle_in(&self, slot: Option<Slot>, input: Input) -> BoxFuture<'_, Answer> {
        Box::pin(async move {
            let turn = async {
                slot.as_ref()?.wait().await;
                slot
            };
            let handled = Handler { service: self, input: &input }.handle(Submission::Only, turn).await;
            handled.unwrap_or_else(|Postponed(answer)| *answer)
        })
    }

    /// For a platform that keeps an input until it is confirmed. While the database is away the input is postponed, and
    /// the caller, who holds its turn, brings it again. One that can never succeed is answered, not postponed.
    pub async fn try_handle(&self, input: &Input, submission: Submission) -> std::result::Result<Answer, Postponed> {
        Handler { service: self, input }.handle(submission, async { Some(()) }).await
    }

    /// Starts delivering to a platform whose token has been accepted.
    pub fn connect(&self, identity: Identity, messenger: Arc<dyn Messenger>) {
        let platform = identity.platform;
        locked(&self.presenter.bots).insert(platform, Arc::new(identity));
        self.delivery.connect(platform, messenger);
    }

    /// Gives up on a platform. What its chats are owed stays in the store.
    pub fn disconnect(&self, platform: Platform, cause: &str) {
        self.health.note_stopped(platform, cause);
        self.games.downtime().remove_platform(platform);
        self.delivery.disconnect(platform);
        locked(&self.presenter.bots).remove(&platform);
    }

    /// Whether the platform has just shown that inputs can arrive from it. Its players' clocks run only while an
    /// adapter says so every [`crate::games::PROBE_EVERY`].
    pub fn set_ready(&self, platform: Platform, ready: bool) {
        if ready {
            self.games.downtime().heard(platform, Duration::ZERO, self.games.now());
        } else {
            self.games.downtime().lost(platform);
        }
    }

    /// The language of the chat at this address, or the default if that cannot be read.
    pub async fn lang_at(&self, address: Address) -> Lang {
        let chat = self.games.begin().chat_at(address).await.ok().flatten();
        chat.map_or(self.default_lang(), |chat| self.presenter.lang_of(&chat))
    }

    /// The PNG at an address that an inline board was given, while that holds.
    pub async fn picture(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let Some(scene) = self.presenter.picture(name).await? else { return Ok(None) };
        Ok(self.games.jobs().compute(JobSize::Quick, move || scene.png()).await)
    }

    /// Who the bot is on a platform whose token has been accepted.
    pub fn bot(&self, platform: Platform) -> Option<Arc<Identity>> {
        self.presenter.bot(platform)
    }

    /// Gives boards their Open board and Watch buttons. The first address given stays.
    pub fn offer_touch_board(&self, address: PublicUrl) {
        self.presenter.public_url.get_or_init(|| address);
    }

    pub fn is_owner(&self, user: Address) -> bool {
        self.owners.contains(&user)
    }

    pub fn default_lang(&self) -> Lang {
        self.presenter.default_lang
    }

    /// What must be done before any input: no clock may start from a stale count of the downtime, and no die be drawn
    /// from a secret that has been shown.
    pub fn prepare(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(async move {
            self.games.downtime().beat(self.games.store(), self.games.now()).await?;
            renew_dice_if_restored(&self.games).await
        })
    }

    /// Runs until `stop`, then closes the store.
    pub async fn run(self: Arc<Self>, stop: CancellationToken) {
        let (tasks, store) = (TaskTracker::new(), self.games.store());
        self.clone().start_backups(stop.clone());
        let background = async {
            tokio::join!(
                self.timers.run(),
                self.games.jobs().run(&tasks),
                self.delivery.run(&tasks),
                self.run_sweeps(),
                self.run_beats(),
                self.run_alerts(),
                store.listen()
            )
        };
        stop.run_until_cancelled(background).await;
        tasks.close();
        let _ = timeout(GRACE, tasks.wait()).await;
        let _ = timeout(GRACE, store.close()).await;
    }

    /// Lets go of what has gone idle, and finds what is waiting to be delivered.
    pub async fn sweep(&self) -> Result<()> {
        let (store, now) = (self.games.store(), self.games.now());
        store.cache.trim(now);
        store.signals.trim();
        self.limit.iter().for_each(|limit| limit.trim(now));
        self.delivery.sweep().await
    }

    /// In the OpenMetrics text format. While the database is down, its gauges keep their last values.
    pub async fn metrics(&self) -> String {
        let store = self.games.store();
        if let Ok(gauges) = store.upkeep().gauges().await {
            self.metrics.sessions.set(gauges.sessions);
            self.metrics.backlog.set(gauges.backlog);
            self.metrics.players.set(gauges.players);
            self.metrics.chats.set(gauges.chats);
            self.metrics.tournaments.set(gauges.tournaments);
        }
        self.metrics.active_chats.set(store.cache.active_chats() as i64);
        self.metrics.text()
    }

    /// What keeps the bot from serving, if anything does.
    pub async fn obstacle(&self) -> Option<String> {
        if self.games.store().deadlines().earliest(1).await.is_err() {
            return Some("the database cannot be read".into());
        }
        if self.games.downtime().last_beat_failed() {
            return Some("the database cannot be written".into());
        }
        let unreachable = self.games.downtime().unreachable(self.games.now());
        match unreachable.into_iter().map(Platform::name).collect::<Vec<_>>()[..] {
            [] => None,
            [one] => Some(format!("{one} is not connected")),
            ref several => Some(format!("{} are not connected", several.join(" and "))),
        }
    }

    async fn run_beats(&self) {
        let (games, downtime) = (&self.games, self.games.downtime());
        loop {
            let (now, had_failed) = (games.now(), downtime.last_beat_failed());
            if downtime.pulse(now)
                && let Err(error) = downtime.beat(games.store(), now).await
                && !had_failed
            {
                tracing::warn!(%error, "the clocks are waiting for the database");
            }
            sleep(PULSE_EVERY).await;
        }
    }

    /// On a thread of their own, since they block on the disk. One that a stop cuts short is taken at the next start.
    fn start_backups(self: Arc<Self>, stop: CancellationToken) {
        let backups = async move {
            loop {
                self.health.back_up_if_due().await;
                sleep(BACKUP_CHECK_EVERY).await;
            }
        };
        tokio::task::spawn_blocking(move || Handle::current().block_on(stop.run_until_cancelled(backups)));
    }

    async fn run_alerts(&self) {
        let mut alerts = Alerts::default();
        while !self.owners.is_empty() {
            alerts.check(self).await;
            sleep(SWEEP_EVERY).await;
        }
    }

    async fn run_sweeps(&self) {
        loop {
            // The timers report a database that is down.
            let _ = self.sweep().await;
            sleep(SWEEP_EVERY).await;
        }
    }
}
