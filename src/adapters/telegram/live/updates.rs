//! Watching for the owner's updates without taking anyone else's. An offset confirms all that came before it, so it is
//! moved only past updates that the self-test itself has caused.

use std::collections::BTreeSet;

use serde_json::Value;
use teloxide::payloads::GetUpdates;
use tokio::time::sleep;

use crate::adapters::live::{Flaw, TAKEN_BY_THE_BOT, Verdict};
use crate::adapters::telegram::api::{Api, Listening};
use crate::adapters::telegram::polling::{POLL_SECONDS, SAME_OFFSET_GAP, WINDOW};

pub struct Updates<'a> {
    api: &'a Api,
    offset: Option<i32>,
    ours: BTreeSet<i64>,
}

impl Updates<'_> {
    /// A poll would break off the running bot's, so none is made beside it.
    pub async fn open(api: &Api, is_bot_running: bool) -> Verdict<Updates<'_>> {
        if is_bot_running {
            return Err(Flaw::NotTried(TAKEN_BY_THE_BOT.into()));
        }
        let updates = Updates { api, offset: None, ours: BTreeSet::new() };
        updates.poll(0).await?;
        Ok(updates)
    }

    /// The next update that `is_ours` accepts.
    pub async fn next(&mut self, is_ours: impl Fn(&Value) -> bool) -> Verdict<Value> {
        let id = |update: &Value| update["update_id"].as_i64().unwrap_or_default();
        loop {
            let updates = self.poll(POLL_SECONDS).await?;
            let found = updates.iter().find(|update| !self.ours.contains(&id(update)) && is_ours(update));
            self.ours.extend(found.map(id));
            if let Some(last) = updates.iter().map(id).take_while(|id| self.ours.contains(id)).last() {
                self.offset = i32::try_from(last + 1).ok();
            }
            match found {
                Some(found) => return Ok(found.clone()),
                None => sleep(SAME_OFFSET_GAP).await,
            }
        }
    }

    /// Confirms what it may. The bot does nothing with any of the self-test's updates that are left.
    pub async fn close(self) {
        let _ = self.poll(0).await;
    }

    async fn poll(&self, seconds: u32) -> Verdict<Vec<Value>> {
        let payload = GetUpdates { offset: self.offset, timeout: Some(seconds), ..GetUpdates::new() };
        let why_not = match self.api.call::<Vec<Value>>(&Listening::new(payload)).await {
            Ok(updates) if updates.len() < WINDOW => return Ok(updates),
            Ok(_) => "too many updates are waiting for the bot. Run it for a minute, stop it, and run this again",
            Err(error) if error.says("webhook") => "the bot's webhook is taking the updates. Try these by playing",
            Err(error) if error.has_status(409) => TAKEN_BY_THE_BOT,
            Err(error) => return Err(error.into()),
        };
        Err(Flaw::NotTried(why_not.into()))
    }
}
