//! Discord: interactions over the gateway or over HTTP.

mod access;
mod account;
mod api;
mod commands;
mod components;
mod config;
mod dispatcher;
mod doctor;
mod endpoint;
mod error;
mod gateway;
mod health;
mod interaction;
mod live;
mod markdown;
mod messenger;
mod payload;
pub mod place;
mod responder;
mod roster;
mod session;
mod socket;
mod wire;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serenity::interactions_endpoint::Verifier;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tracing::info;

use self::access::Access;
use self::account::{Account, Application};
use self::api::Api;
use self::commands::Offering;
pub use self::config::Config;
use self::dispatcher::{Dispatcher, Via};
pub use self::doctor::check;
pub use self::live::try_live;
use self::messenger::Discord;
use super::Fatal;
use crate::bot::Service;
use crate::chat::Platform;

/// Games under way need only buttons, so they do not wait long for the commands to be registered.
const REGISTRATION_WAIT: Duration = Duration::from_secs(10);

/// Forgetting one costs one call.
const MOST_DIRECT_CHANNELS: usize = 20_000;

/// The channel of each user's direct messages. We know a private chat by its user, and Discord by its channel.
type DirectChannels = quick_cache::sync::Cache<i64, serenity::all::ChannelId>;

pub struct Adapter {
    api: Arc<Api>,
    verifier: Option<Verifier>,
    config: Config,
    service: Arc<Service>,
    /// Set once the token is accepted.
    dispatcher: Arc<OnceLock<Arc<Dispatcher>>>,
}

impl Adapter {
    /// Checks the settings, without touching the network.
    pub fn new(config: Config, service: Arc<Service>) -> Result<Adapter, Fatal> {
        let verifier = config.public_key.map(endpoint::verifier).transpose()?;
        Ok(Adapter { api: Arc::new(Api::new(&config)?), verifier, config, service, dispatcher: Arc::default() })
    }

    /// `POST /discord` if there is a public key, and otherwise nothing.
    pub fn routes(&self) -> axum::Router {
        self.verifier.clone().map(|verifier| endpoint::routes(verifier, self.dispatcher.clone())).unwrap_or_default()
    }

    /// Serves until `stop`, through any outage. It fails only where a setting has to change.
    pub async fn run(self, stop: CancellationToken) -> Result<(), Fatal> {
        let ending = tokio::select! {
            () = stop.cancelled() => Ok(()),
            () = self.api.token_rejected() => Err(error::rejected_token()),
            fatal = self.serve() => Err(fatal),
        };
        self.service.set_ready(Platform::Discord, false);
        if let Some(dispatcher) = self.dispatcher.get() {
            dispatcher.close().await;
        }
        ending
    }

    async fn serve(&self) -> Fatal {
        let (api, service) = (&self.api, &self.service);
        let account = api::until_answered(|| Account::fetch(api)).await;
        info!(bot = account.user.username, gateway = self.verifier.is_none(), "Discord accepted the token");
        let (application, for_users) = (account.application.id, account.application.is_for_users());
        let (direct, access) =
            (Arc::new(DirectChannels::new(MOST_DIRECT_CHANNELS)), Arc::new(Access::new(api.clone())));
        service.connect(
            account.identity(),
            Arc::new(Discord::new(api.clone(), application, direct.clone(), access.clone())),
        );
        service.games.set_roster(Platform::Discord, Arc::new(roster::Members(api.clone())));

        let has_owner = service.owners.iter().any(|owner| owner.platform == Platform::Discord);
        let offering = Offering { lang: service.default_lang(), for_users, has_owner };
        let registering = commands::register(api.clone(), application, offering);
        let mut registration = AbortOnDropHandle::new(tokio::spawn(registering));
        tokio::time::timeout(REGISTRATION_WAIT, &mut registration).await.ok();

        let dispatcher = Dispatcher::new(api.clone(), direct, access, service.clone());
        self.listen(account.application, self.dispatcher.get_or_init(|| Arc::new(dispatcher))).await
    }

    async fn listen(&self, application: Application, dispatcher: &Arc<Dispatcher>) -> Fatal {
        let (games, over_http, is_healthy) = (&self.service.games, self.verifier.is_some(), AtomicBool::new(false));
        let set_healthy = |healthy| {
            is_healthy.store(healthy, Ordering::Relaxed);
            if over_http || !healthy {
                self.service.set_ready(Platform::Discord, healthy);
            }
        };
        let heard = |ago: Option<Duration>| match ago.filter(|_| is_healthy.load(Ordering::Relaxed)) {
            Some(ago) => games.downtime().heard(Platform::Discord, ago, games.now()),
            None => games.downtime().lost(Platform::Discord),
        };
        if let Some(shards) = self.config.shards.filter(|_| !over_http) {
            games.downtime().serve_only(Platform::Discord, shards);
        }
        let submit = |interaction: &[u8]| _ = dispatcher.submit(interaction, Via::Callback);
        tokio::select! {
            never = health::watch(&self.api, application, self.config.public_key, set_healthy) => match never {},
            fatal = gateway::run(&self.api, &submit, self.config.shards, &heard), if !over_http => fatal,
        }
    }
}
