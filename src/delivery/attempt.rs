//! One attempt at one chat: claim it, make the call that it most needs, and save what came of that.

use std::time::Duration;

use super::client::{ChatClient, LEASE};
use super::pacing::next_call;
use super::plan::{Owed, Plan, Task, plan};
use super::scheduler::Wake;
use super::{inline, outbox, replies, views};
use crate::games::{self, ActError, Acted, Games, Showing, Transaction};
use crate::platform::Address;
use crate::session::Time;
use crate::store::{Chat, Claim, Error, Pace, Priority, Result, Subject, View, Write, retry_conflicts};
use crate::subjects::Presenter;

const LEASED_ELSEWHERE: Duration = Duration::from_millis(100);
const REPLY_LIFE: Duration = Duration::from_mins(2);
const STORE_DOWN: Duration = Duration::from_secs(1);
/// A private chat's queue that is shorter than this may be chance, and costs its player nothing.
const LONG_QUEUE: Duration = Duration::from_secs(5);

pub(super) struct Attempt<'a> {
    pub client: ChatClient<'a>,
    pub presenter: &'a Presenter,
    pub pacing: bool,
}

enum Claimed {
    Ours(Box<Claim>, Owed),
    /// The chat has no row, so all that it can be owed is replies.
    Unknown,
    Elsewhere,
}

impl Attempt<'_> {
    /// Returns when the chat needs its next attempt.
    pub async fn run(&mut self) -> Option<Wake> {
        let now = self.client.now();
        self.client.queue.replies.retain(|reply| now.since(reply.queued) < REPLY_LIFE);
        let (claim, owed, retry) = match self.claim().await {
            Ok(Claimed::Ours(claim, owed)) => (Some(claim), owed, None),
            Ok(Claimed::Unknown) => (None, Owed::default(), None),
            Ok(Claimed::Elsewhere) => return Some(Wake { at: now + LEASED_ELSEWHERE, priority: Priority::Live }),
            Err(error) => (None, Owed::default(), Some(self.wait_for_store(&error))),
        };
        let mut results = self.client.games.begin();
        let served = self.serve(claim.as_ref().map(|claim| &claim.chat), &owed, &mut results).await;
        let next = served.unwrap_or_else(|error| Some(self.wait_for_store(&error)));
        let Some(claim) = claim else { return next.into_iter().chain(retry).reduce(Wake::merged) };
        let (pace, holder) = (self.client.queue.pace, self.client.holder());
        if results.store.database.shared || pace != claim.pace {
            results.write(Write::ReleaseChat { chat: claim.chat.id, holder, pace });
        }
        self.client.queue.unsaved.changes = results.savepoint();
        let unsaved = self.save().await.err().map(|error| self.wait_for_store(&error));
        next.into_iter().chain(unsaved).reduce(Wake::merged)
    }

    fn wait_for_store(&self, error: &Error) -> Wake {
        tracing::debug!(%error, "delivery is waiting for the database");
        Wake { at: self.client.now() + STORE_DOWN, priority: Priority::Live }
    }

    async fn claim(&mut self) -> Result<Claimed> {
        self.save().await?;
        let (store, address, now) = (self.client.games.store(), self.client.address, self.client.now());
        let Some(claim) = store.leases().claim(address, self.client.holder(), now, now + LEASE).await? else {
            let is_known = store.database.shared && store.chats().at(address).await?.is_some();
            return Ok(if is_known { Claimed::Elsewhere } else { Claimed::Unknown });
        };
        let (known, stored) = (self.client.queue.pace, claim.pace);
        self.client.queue.pace =
            Pace { until: known.until.max(stored.until), not_before: known.not_before.max(stored.not_before) };
        let patience = self.client.messenger.rates().map(|rates| rates.clock_patience(claim.chat.private));
        let mut owed = Owed { clock_patience: patience.unwrap_or(Duration::MAX), ..Owed::default() };
        if !claim.chat.parked {
            owed.views = store.views().behind(claim.chat.id).await?;
            // Another process's clock may be a little ahead of ours.
            owed.views.retain(|view| view.due <= Some(self.client.now() + Duration::from_secs(1)));
            if claim.has_outbox {
                owed.outbox = store.outbox().first(claim.chat.id).await?;
            }
        }
        self.client.chat = Some(claim.chat.id);
        Ok(Claimed::Ours(Box::new(claim), owed))
    }

    async fn serve(&mut self, chat: Option<&Chat>, owed: &Owed, results: &mut Transaction<'_>) -> Result<Option<Wake>> {
        let (client, presenter) = (&mut self.client, self.presenter);
        let first_reply = client.queue.replies.front().map(|reply| reply.to);
        let private = chat.map(|chat| chat.private || chat.settings.is_pair).or(first_reply.map(|to| to.private));
        client.rate =
            client.messenger.rates().filter(|_| self.pacing).map(|rates| rates.of_chat(private.unwrap_or(false)));
        let Some(Plan { task, priority, at, rest }) = plan(owed, client.queue, client.rate, client.now()) else {
            return Ok(None);
        };
        if at > client.now() {
            self.note_allowance();
            return Ok(Some(Wake { at, priority }));
        }
        let held_up = held_up_clocks(client, chat, owed, &task);
        match (task, chat) {
            (Task::View(view), Some(chat)) if chat.address.is_inline() => {
                inline::show(client, presenter, results, chat, view).await?
            }
            // Nothing can be posted there. Its board says what a notice would.
            (Task::Outbox(entry), Some(chat)) if chat.address.is_inline() => results.write(Write::Discard(entry.id)),
            (Task::View(view), Some(chat)) => {
                if client.rate.is_some() && client.queue.failures == 0 && owed.are_boards_queueing(client.now()) {
                    games::suggest_private_boards(results, chat, view.key.subject);
                }
                views::show(client, presenter, results, chat, view).await?;
            }
            (Task::Outbox(entry), Some(chat)) => outbox::send(client, presenter, results, chat, entry).await?,
            _ => replies::send(client).await,
        }
        note_held_up(client, held_up);
        let opens = self.note_allowance();
        // A board that was posted anew leaves the old one to delete, which costs no allowance.
        let (at, follow_up) = match (self.client.succeeded, results.has_enqueued()) {
            (Some(false), _) => (opens, Some(priority)),
            (_, true) => (self.client.queue.pace.not_before, Some(priority)),
            (_, false) => (opens, None),
        };
        Ok(rest.into_iter().chain(follow_up).min().map(|priority| Wake { at: at.max(self.client.now()), priority }))
    }

    fn note_allowance(&mut self) -> Time {
        let ChatClient { rate, queue, .. } = &mut self.client;
        queue.opens = next_call(queue.pace, *rate);
        queue.opens
    }

    /// Commits what the last call left to be saved. What fails stays for the next attempt.
    async fn save(&mut self) -> Result<()> {
        let (games, address, unsaved) = (self.client.games, self.client.address, &mut self.client.queue.unsaved);
        // Before the view counts as shown, so that no crash can leave a clock standing.
        while let Some(&(subject, showing)) = unsaved.showings.last() {
            only_outages(games::note_showing(games, subject, showing).await)?;
            unsaved.showings.pop();
        }
        if unsaved.changes.count() > 0 {
            let mut tx = games.begin();
            tx.roll_back_to(unsaved.changes.clone());
            only_outages(tx.commit().await.map_err(ActError::Store))?;
            unsaved.changes = Default::default();
        }
        if let Some(id) = unsaved.new_chat_id {
            let change_id = || async {
                let mut tx = games.begin();
                games::change_chat_id(&mut tx, address, id).await?;
                Ok(tx.commit().await?)
            };
            only_outages(retry_conflicts(change_id).await)?;
            (unsaved.chat_is_shut, unsaved.new_chat_id) = (false, None);
        }
        if unsaved.chat_is_shut {
            park(games, address).await?;
            unsaved.chat_is_shut = false;
        }
        Ok(())
    }
}

pub(super) async fn park(games: &Games, address: Address) -> Result<()> {
    let attempt = || async {
        let mut tx = games.begin();
        let Some(chat) = tx.chat_at(address).await? else { return Ok(()) };
        games::park_chat(&mut tx, &chat).await?;
        Ok(tx.commit().await?)
    };
    only_outages(retry_conflicts(attempt).await)
}

/// The subjects whose clocks this task keeps waiting in a private chat, where the queue is its player's own doing.
fn held_up_clocks(client: &ChatClient<'_>, chat: Option<&Chat>, owed: &Owed, task: &Task) -> Vec<(Subject, Showing)> {
    let Some(chat) = chat.filter(|chat| chat.private && client.queue.failures == 0) else { return Vec::new() };
    let is_served = |view: &View| matches!(task, Task::View(served) if served.key == view.key);
    let waiting = owed.views.iter().filter(|view| !is_served(view) && owed.is_holding_up_a_clock(view, client.now()));
    waiting.map(|view| (view.key.subject, Showing::HeldUp(chat.id))).collect()
}

/// Keeps those clocks running, for as long as the chat goes on taking its other boards.
fn note_held_up(client: &mut ChatClient<'_>, held_up: Vec<(Subject, Showing)>) {
    if held_up.is_empty() {
        client.queue.held_up_since = None;
        return;
    }
    let now = client.now();
    let since = client.queue.held_up_since.get_or_insert(now);
    if client.succeeded == Some(true) && now.since(*since) >= LONG_QUEUE {
        *since = now;
        client.queue.unsaved.showings.extend(held_up);
    }
}

/// Any other error would come again, and so must not hold up the chat.
fn only_outages(saved: Acted) -> Result<()> {
    match saved {
        Err(ActError::Store(error @ (Error::Unavailable(_) | Error::Unwritable(_)))) => return Err(error),
        Err(error) => tracing::error!(%error, "what came of a call cannot be saved"),
        Ok(()) => {}
    }
    Ok(())
}
