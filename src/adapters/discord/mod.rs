//! Discord, through serenity: interactions over the gateway or over HTTP.

mod account;
mod api;
mod commands;
mod components;
mod connection;
mod direct;
mod doctor;
mod endpoint;
mod gateway;
mod inbox;
mod interaction;
mod markdown;
mod messenger;
mod payload;
mod reply;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serenity::interactions_endpoint::Verifier;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tracing::{error, info};
use url::Url;

use self::account::Account;
use self::api::Api;
use self::direct::DirectChannels;
pub use self::doctor::check;
use self::inbox::Inbox;
use self::messenger::Discord;
use super::{Fatal, Token};
use crate::bot::Service;
use crate::chat::Platform;

/// Games under way need only buttons, so they do not wait long for the commands to be registered.
const REGISTRATION_WAIT: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub struct Config {
    /// `DISCORD_TOKEN`
    pub token: Token,
    /// `DISCORD_API_URL`
    pub api_url: Option<Url>,
    /// `DISCORD_PUBLIC_KEY`. With it, interactions arrive at `POST /discord` and the gateway is not used.
    pub public_key: Option<[u8; 32]>,
    /// `DISCORD_SHARDS`. Without it, this process runs as many as Discord recommends.
    pub shards: Option<Shards>,
}

/// The gateway shards that this process runs, from `first` to `last` inclusive.
#[derive(Clone, Copy, Debug)]
pub struct Shards {
    pub first: u32,
    pub last: u32,
    pub total: u32,
}

pub struct Adapter {
    api: Arc<Api>,
    verifier: Option<Verifier>,
    config: Config,
    service: Arc<Service>,
    /// Set once the token is accepted.
    inbox: Arc<OnceLock<Arc<Inbox>>>,
}

impl Adapter {
    /// Checks the settings, without touching the network.
    pub fn new(config: Config, service: Arc<Service>) -> Result<Adapter, Fatal> {
        let verifier = config.public_key.map(endpoint::verifier).transpose()?;
        Ok(Adapter { api: Arc::new(Api::new(&config)?), verifier, config, service, inbox: Arc::default() })
    }

    /// `POST /discord` if there is a public key, and otherwise nothing.
    pub fn routes(&self) -> axum::Router {
        self.verifier.clone().map(|verifier| endpoint::routes(verifier, self.inbox.clone())).unwrap_or_default()
    }

    /// Serves until `stop`, through any outage. It fails only where a setting has to change.
    pub async fn run(self, stop: CancellationToken) -> Result<(), Fatal> {
        let ending = tokio::select! {
            () = stop.cancelled() => Ok(()),
            () = self.api.token_rejected() => Err(api::rejected_token()),
            fatal = self.serve() => Err(fatal),
        };
        self.service.set_ready(Platform::Discord, false);
        if let Some(inbox) = self.inbox.get() {
            inbox.close().await;
        }
        ending
    }

    async fn serve(&self) -> Fatal {
        let account = api::insist(|| Account::fetch(&self.api)).await;
        info!(bot = account.user.username, gateway = self.verifier.is_none(), "Discord accepted the token");
        if let Some(problem) = account.mismatch(self.config.public_key) {
            error!("{problem}");
        }
        let direct = Arc::new(DirectChannels::default());
        self.service.connect(account.identity(), Arc::new(Discord::new(self.api.clone(), direct.clone())));

        let registering = commands::register(self.api.clone(), account.application.id, self.service.default_lang());
        let mut registration = AbortOnDropHandle::new(tokio::spawn(registering));
        tokio::time::timeout(REGISTRATION_WAIT, &mut registration).await.ok();

        let inbox = self.inbox.get_or_init(|| Arc::new(Inbox::new(self.api.clone(), direct, self.service.clone())));
        let set_ready = |ready| self.service.set_ready(Platform::Discord, ready);
        if self.verifier.is_some() {
            set_ready(true);
            return std::future::pending().await;
        }
        gateway::run(&self.api, inbox, self.config.shards, &set_ready).await
    }
}
