//! Follows the bot's own account, whose usernames can change at any time and without notice.

use std::sync::Arc;
use std::time::Duration;

use teloxide::payloads::{GetChat, GetMe};
use teloxide::types::ChatId;
use tokio::sync::{Mutex, watch};
use tokio::time::{Instant, sleep, sleep_until};
use tracing::{info, warn};

use super::api::Api;
use super::messenger::Telegram;
use super::names::Names;
use super::wire::{Me, Profile};
use crate::adapters::retry::CallError;
use crate::bot::Service;

const REFRESH_EVERY: Duration = Duration::from_secs(10 * 60);
/// However many commands name other bots.
const SHORTEST_GAP: Duration = Duration::from_secs(1);

pub struct Account {
    api: Arc<Api>,
    service: Arc<Service>,
    names: watch::Sender<Names>,
    /// When the last refresh began.
    refreshed: Mutex<Option<Instant>>,
}

impl Account {
    /// Also lets the service deliver to Telegram.
    pub fn connect(api: Arc<Api>, service: Arc<Service>, me: &Me) -> Account {
        let account = Account { api, service, names: watch::Sender::new(Names::new(me)), refreshed: Mutex::default() };
        account.announce();
        account
    }

    pub fn names(&self) -> Names {
        self.names.borrow().clone()
    }

    /// Keeps the bot's links right even if no command brings a new name to light.
    pub async fn keep_current(self: Arc<Self>) {
        loop {
            self.refresh(Instant::now()).await;
            sleep(REFRESH_EVERY).await;
        }
    }

    /// Asks Telegram for the names, unless that has been done `since`.
    pub async fn refresh(&self, since: Instant) {
        let mut refreshed = self.refreshed.lock().await;
        match *refreshed {
            Some(last) if last >= since => return,
            Some(last) => sleep_until(last + SHORTEST_GAP).await,
            None => {}
        }
        *refreshed = Some(Instant::now());
        let me: Me = match self.api.look_up(&GetMe::new()).await {
            Ok(me) => me,
            Err(error) => return warn!(cause = error.cause(), "cannot ask Telegram for the bot's usernames"),
        };
        let profile = self.api.look_up::<Profile>(&GetChat::new(ChatId(me.id))).await;
        let others = profile.map_or_else(|_| self.names().others, |profile| profile.active_usernames);
        let names = Names { others, ..Names::new(&me) };
        if self.names.send_replace(names.clone()).bot != names.bot {
            info!(bot = me.username, "the bot's Telegram account has changed");
            self.announce();
        }
    }

    fn announce(&self) {
        let identity = self.names().bot.identity();
        let messenger = Telegram::new(self.api.clone(), identity.id);
        self.service.connect(identity, Arc::new(messenger));
    }
}
