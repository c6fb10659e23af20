//! Hands updates to the service, each chat's in order and no chat behind another, and answers taps.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use backon::BackoffBuilder;
use dashmap::{DashMap, Entry};
use futures_util::FutureExt;
use serde::de::IgnoredAny;
use teloxide::payloads::AnswerCallbackQuery;
use teloxide::types::CallbackQueryId;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::{debug, error, warn};

use super::account::Account;
use super::api::Api;
use super::lookups::Lookups;
use super::queries;
use super::update::{self, Skipped};
use super::wire::Update;
use crate::adapters::length::shorten;
use crate::adapters::retry::{self, CallError};
use crate::bot::{Postponed, Service, Slot, Submission};
use crate::chat::{Answer, Event, Input};
use crate::platform::{Address, Platform};

const TOAST_UNITS: usize = 200;
/// Further updates wait at Telegram.
const MOST_UNFINISHED: usize = 5_000;
/// Between attempts at a postponed input.
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
const CLOSING_LIMIT: Duration = Duration::from_secs(3);

/// Tells when an update may be confirmed to Telegram: it is committed, or was nothing to us, or can never succeed.
#[derive(Clone, Default)]
pub struct Progress(CancellationToken);

impl Progress {
    fn finish(&self) {
        self.0.cancel();
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_cancelled()
    }

    pub async fn finished(&self) {
        self.0.cancelled().await;
    }
}

pub struct Dispatcher {
    api: Arc<Api>,
    account: Arc<Account>,
    service: Arc<Service>,
    lookups: Lookups,
    /// By update id.
    unfinished: DashMap<i64, Progress>,
    tasks: TaskTracker,
}

impl Dispatcher {
    pub fn new(api: Arc<Api>, account: Arc<Account>, service: Arc<Service>) -> Dispatcher {
        let lookups = Lookups::new(api.clone());

        Dispatcher { api, account, service, lookups, unfinished: DashMap::new(), tasks: TaskTracker::new() }
    }

    /// Starts on an update, in a task that nothing cancels, unless it is under way already.
    /// `None` if there is no room for it yet.
    pub fn submit(self: &Arc<Self>, json: &[u8]) -> Option<Progress> {
        let progress = Progress::default();
        let Some((update, chats)) = self.read(json) else {
            progress.finish();
            return Some(progress);
        };
        let has_room = self.unfinished.len() < MOST_UNFINISHED;
        let entry = match self.unfinished.entry(update.update_id) {
            Entry::Occupied(under_way) => return Some(under_way.get().clone()),
            Entry::Vacant(entry) => has_room.then_some(entry)?,
        };
        let (queues, address) = (&self.service.queues, |id| Address { platform: Platform::Telegram, id });
        let mut slots = Vec::new();
        for &chat in &chats {
            slots.push(if slots.is_empty() {
                queues.join(address(chat))?
            } else {
                queues.join_even_if_full(address(chat))
            });
        }
        entry.insert(progress.clone());
        self.tasks.spawn(self.clone().run(update, slots, progress.clone()));
        Some(progress)
    }

    pub fn is_closed(&self) -> bool {
        self.tasks.is_closed()
    }

    /// Gives the inputs and toasts under way a moment to finish.
    pub async fn close(&self) {
        self.tasks.close();
        timeout(CLOSING_LIMIT, self.tasks.wait()).await.ok();
    }

    /// An update that may be for us, with the chats in whose queues it stands. An upgrade makes two ids one chat, and a
    /// query has none.
    fn read(&self, json: &[u8]) -> Option<(Update, Vec<i64>)> {
        // Refusing it would only bring it back, ahead of its chat's later updates.
        let skip = |_: &_| warn!("skipped a Telegram update that cannot be read");
        let update = serde_json::from_slice(json).inspect_err(skip).ok()?;
        let chats = match update::input(&update, &self.account.names()) {
            Ok(Input { origin, event: Event::Migrated(new), .. }) if new != origin.address.id => {
                vec![origin.address.id, new]
            }
            Ok(input) => vec![input.origin.address.id],
            Err(Skipped::ForOtherBot { chat }) => vec![chat],
            Err(Skipped::Irrelevant) if queries::is_query(&update) => Vec::new(),
            Err(Skipped::Irrelevant) => return None,
        };
        Some((update, chats))
    }

    async fn run(self: Arc<Self>, update: Update, slots: Vec<Slot>, progress: Progress) {
        let arrived = Instant::now();
        for slot in &slots {
            slot.wait().await;
        }
        if AssertUnwindSafe(self.handle(&update, arrived)).catch_unwind().await.is_err() {
            error!(update = update.update_id, "handling a Telegram update panicked");
        }
        progress.finish();
        self.unfinished.remove(&update.update_id);
    }

    async fn handle(&self, update: &Update, arrived: Instant) {
        if queries::is_query(update) {
            return queries::answer(&self.api, &self.service, &self.account.names(), update).await;
        }
        let read = || update::input(update, &self.account.names());
        if read().is_err() {
            // The other bot may be this one, under a new name.
            self.account.refresh(arrived).await;
        }
        let Ok(mut input) = read() else { return };
        self.lookups.complete(&mut input, update).await;
        match self.service.try_handle(&input, Submission::First).await {
            Ok(answer) => self.acknowledge(&input, &answer),
            Err(Postponed(notice)) => {
                // A tap can be answered only once, and only soon.
                self.acknowledge(&input, &notice);
                self.repeat_until_committed(&input).await;
            }
        }
    }

    async fn repeat_until_committed(&self, input: &Input) {
        for pause in retry::ENDLESS.with_max_delay(LONGEST_PAUSE).build() {
            sleep(pause).await;
            if self.service.try_handle(input, Submission::Repeat).await.is_ok() {
                return;
            }
        }
    }

    fn acknowledge(&self, input: &Input, answer: &Answer) {
        if !matches!(input.event, Event::Tap(_)) {
            return;
        }
        let mut payload = AnswerCallbackQuery::new(CallbackQueryId(input.id.clone()));
        payload.text = toast(answer);
        match answer {
            Answer::Link(url) => payload.url = url.parse().ok(),
            // What stands in for a whole message, such as a hint under an inline board, stays until it has been read.
            Answer::Note(screen) if screen.attachment.is_some() => payload.show_alert = Some(true),
            _ => {}
        }
        let api = self.api.clone();
        self.tasks.spawn(async move {
            // A tap that waited out a restart has expired, which is routine.
            if let Err(error) = api.call::<IgnoredAny>(&payload).await {
                debug!(cause = error.cause(), "cannot answer a Telegram tap");
            }
        });
    }
}

fn toast(answer: &Answer) -> Option<String> {
    match answer {
        Answer::Silent | Answer::Link(_) => None,
        Answer::Played(step) => Some(shorten(step, TOAST_UNITS)),
        Answer::Note(screen) | Answer::Replace(screen) => Some(shorten(&screen.text.plain(), TOAST_UNITS)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adapters::length::units;
    use crate::chat::{Screen, Span, Text};

    #[test]
    fn a_long_note_fits_a_toast() {
        let note = Answer::Note(Screen::from(Text::from(Span::Plain("🎲".repeat(150)))).into());
        assert_eq!(toast(&note).map(|toast| units(&toast)), Some(199));
        assert_eq!(toast(&Answer::Silent), None);
    }
}
