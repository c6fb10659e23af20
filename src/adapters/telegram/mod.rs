//! Telegram, through teloxide: updates by long polling or by webhook.

mod api;
mod doctor;
mod html;
mod inbox;
mod keyboard;
mod menu;
mod messenger;
mod polling;
mod update;
mod webhook;

use std::sync::{Arc, OnceLock};

use teloxide::Bot;
use teloxide::prelude::Requester;
use teloxide::types::Me;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tracing::info;
use url::Url;

pub use self::doctor::check;
use self::inbox::Inbox;
use self::messenger::Telegram;
use super::{Fatal, Token};
use crate::bot::Service;
use crate::chat::{Identity, Platform};

#[derive(Clone, Debug)]
pub struct Config {
    /// `TELEGRAM_TOKEN`
    pub token: Token,
    /// `TELEGRAM_API_URL`
    pub api_url: Option<Url>,
    /// Without one, updates are polled for.
    pub webhook: Option<Webhook>,
}

#[derive(Clone, Debug)]
pub struct Webhook {
    /// `TELEGRAM_WEBHOOK_URL`: the full public address that leads to `POST /telegram`.
    pub url: Url,
    /// `TELEGRAM_WEBHOOK_SECRET`
    pub secret: Token,
}

pub struct Adapter {
    bot: Bot,
    webhook: Option<Webhook>,
    service: Arc<Service>,
    /// Set once the token is accepted.
    inbox: Arc<OnceLock<Arc<Inbox>>>,
}

impl Adapter {
    /// Checks the settings, without touching the network.
    pub fn new(config: Config, service: Arc<Service>) -> Result<Adapter, Fatal> {
        Ok(Adapter { bot: api::bot(&config)?, webhook: config.webhook, service, inbox: Arc::default() })
    }

    /// `POST /telegram` if there is a webhook, and otherwise nothing.
    pub fn routes(&self) -> axum::Router {
        self.webhook.as_ref().map(|hook| webhook::routes(hook, self.inbox.clone())).unwrap_or_default()
    }

    /// Serves until `stop`, through any outage. It fails only where a setting has to change.
    pub async fn run(self, stop: CancellationToken) -> Result<(), Fatal> {
        let ending = stop.run_until_cancelled(self.serve()).await;
        self.service.set_ready(Platform::Telegram, false);
        if let Some(inbox) = self.inbox.get() {
            inbox.close().await;
        }
        ending.unwrap_or(Ok(()))
    }

    async fn serve(&self) -> Result<(), Fatal> {
        let me = identity(&api::insist(|| self.bot.get_me()).await?);
        info!(bot = me.handle, webhook = self.webhook.is_some(), "Telegram accepted the token");
        self.service.connect(me.clone(), Arc::new(Telegram::new(self.bot.clone())));
        let inbox = self.inbox.get_or_init(|| Arc::new(Inbox::new(self.bot.clone(), me, self.service.clone())));
        let _menus = AbortOnDropHandle::new(tokio::spawn(menu::publish(self.bot.clone(), self.service.default_lang())));
        let set_ready = |ready| self.service.set_ready(Platform::Telegram, ready);
        match &self.webhook {
            Some(hook) => webhook::keep_registered(&self.bot, hook, set_ready).await,
            None => polling::run(&self.bot, inbox, set_ready).await,
        }
    }
}

fn identity(me: &Me) -> Identity {
    let id = me.user.id.0.cast_signed();
    Identity {
        platform: Platform::Telegram,
        id,
        handle: me.user.username.clone().unwrap_or_default(),
        application: id,
        has_main_web_app: me.has_main_web_app,
    }
}
