//! Telegram: updates by long polling or by webhook.

mod account;
mod addressing;
mod api;
mod config;
mod dispatcher;
mod doctor;
mod endpoint;
mod ephemeral;
mod error;
mod features;
mod html;
mod keyboard;
mod live;
mod lookups;
mod messenger;
mod names;
pub mod place;
mod polling;
mod profile;
mod queries;
mod roster;
mod update;
mod webhook;
mod wire;

use std::sync::{Arc, OnceLock};

use teloxide::payloads::GetMe;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tracing::info;

use self::account::Account;
use self::api::Api;
pub use self::config::{Config, Webhook};
use self::dispatcher::Dispatcher;
pub use self::doctor::check;
use self::endpoint::Endpoint;
pub use self::live::try_live;
use super::Fatal;
use crate::bot::Service;
use crate::chat::Platform;

pub struct Adapter {
    api: Arc<Api>,
    webhook: Option<(Webhook, Arc<Endpoint>)>,
    service: Arc<Service>,
    /// Set once the token is accepted.
    dispatcher: Arc<OnceLock<Arc<Dispatcher>>>,
}

impl Adapter {
    /// Checks the settings, without touching the network.
    pub fn new(config: Config, service: Arc<Service>) -> Result<Adapter, Fatal> {
        let (api, dispatcher) = (Arc::new(Api::new(&config)?), Arc::new(OnceLock::new()));
        let webhook = config.webhook.map(|hook| {
            let endpoint = Endpoint::new(hook.secret.clone(), dispatcher.clone());
            (hook, Arc::new(endpoint))
        });
        Ok(Adapter { api, webhook, service, dispatcher })
    }

    /// `POST /telegram` if there is a webhook, and otherwise nothing.
    pub fn routes(&self) -> axum::Router {
        self.webhook.as_ref().map(|(_, endpoint)| endpoint.clone().routes()).unwrap_or_default()
    }

    /// Serves until `stop`, through any outage. It fails only where a setting has to change.
    pub async fn run(self, stop: CancellationToken) -> Result<(), Fatal> {
        let ending = stop.run_until_cancelled(self.serve()).await;
        self.service.set_ready(Platform::Telegram, false);
        if let Some(dispatcher) = self.dispatcher.get() {
            dispatcher.close().await;
        }
        ending.unwrap_or(Ok(()))
    }

    async fn serve(&self) -> Result<(), Fatal> {
        let (api, service) = (&self.api, &self.service);
        let me: wire::Me = api.call_until_answered(&GetMe::new()).await?;
        info!(bot = me.username, webhook = self.webhook.is_some(), "Telegram accepted the token");
        let account = Arc::new(Account::connect(api.clone(), service.clone(), &me));
        service.games.set_roster(Platform::Telegram, Arc::new(roster::Members(api.clone())));
        let _names = AbortOnDropHandle::new(tokio::spawn(account.clone().keep_current()));
        let publishing = profile::publish(api.clone(), service.default_lang(), service.owners.clone());
        let _profile = AbortOnDropHandle::new(tokio::spawn(publishing));
        let dispatcher =
            self.dispatcher.get_or_init(|| Arc::new(Dispatcher::new(api.clone(), account, service.clone())));
        let set_ready = |ready| service.set_ready(Platform::Telegram, ready);
        match &self.webhook {
            Some((hook, endpoint)) => webhook::run(api, hook, endpoint, set_ready).await,
            None => polling::run(api, dispatcher, set_ready).await,
        }
    }
}
