//! One attempt at one chat: claim it, make the call that it most needs, and save what came of that.

use std::time::Duration;

use super::caller::{Caller, LEASE};
use super::pacing::{chat_rate, clock_patience};
use super::plan::{Owed, Plan, Task, plan};
use super::scheduler::Wake;
use super::{Presenter, outbox, replies, views};
use crate::games::{self, ActError, Showing};
use crate::session::{SessionId, Time};
use crate::store::{Chat, Claim, Error, Pace, Priority, Result, Transaction, View, Write, retry_conflicts};

const LEASED_ELSEWHERE: Duration = Duration::from_millis(100);
const REPLY_LIFE: Duration = Duration::from_mins(2);
const STORE_DOWN: Duration = Duration::from_secs(1);
/// A private chat's queue that is shorter than this may be chance, and costs its player nothing.
const LONG_QUEUE: Duration = Duration::from_secs(5);

pub(super) struct Attempt<'a> {
    pub caller: Caller<'a>,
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
        let now = self.caller.now();
        self.caller.queue.replies.retain(|reply| now.since(reply.queued) < REPLY_LIFE);
        let (claim, owed, retry) = match self.claim().await {
            Ok(Claimed::Ours(claim, owed)) => (Some(claim), owed, None),
            Ok(Claimed::Unknown) => (None, Owed::default(), None),
            Ok(Claimed::Elsewhere) => return Some(Wake { at: now + LEASED_ELSEWHERE, priority: Priority::Live }),
            Err(error) => (None, Owed::default(), Some(self.wait_for_store(&error))),
        };
        let mut outcome = self.caller.games.begin();
        let served = self.serve(claim.as_ref().map(|claim| &claim.chat), &owed, &mut outcome).await;
        let next = served.unwrap_or_else(|error| Some(self.wait_for_store(&error)));
        let Some(claim) = claim else { return next.into_iter().chain(retry).reduce(Wake::merged) };
        let (pace, holder) = (self.caller.queue.pace, self.caller.holder);
        if outcome.store.database.shared || pace != claim.pace {
            outcome.write(Write::ReleaseChat { chat: claim.chat.id, holder, pace });
        }
        self.caller.queue.unsaved.changes = outcome.savepoint();
        let unsaved = self.save().await.err().map(|error| self.wait_for_store(&error));
        next.into_iter().chain(unsaved).reduce(Wake::merged)
    }

    fn wait_for_store(&self, error: &Error) -> Wake {
        tracing::debug!(%error, "delivery is waiting for the database");
        Wake { at: self.caller.now() + STORE_DOWN, priority: Priority::Live }
    }

    async fn claim(&mut self) -> Result<Claimed> {
        self.save().await?;
        let (store, address, now) = (&self.caller.games.store, self.caller.address, self.caller.now());
        let Some(claim) = store.leases().claim(address, self.caller.holder, now, now + LEASE).await? else {
            let is_known = store.database.shared && store.chats().at(address).await?.is_some();
            return Ok(if is_known { Claimed::Elsewhere } else { Claimed::Unknown });
        };
        let (known, stored) = (self.caller.queue.pace, claim.pace);
        self.caller.queue.pace =
            Pace { until: known.until.max(stored.until), not_before: known.not_before.max(stored.not_before) };
        let mut owed = Owed { clock_patience: clock_patience(address.platform, claim.chat.private), ..Owed::default() };
        if !claim.chat.parked {
            owed.views = store.views().behind(claim.chat.id).await?;
            // Another process's clock may be a little ahead of ours.
            owed.views.retain(|view| view.due <= Some(self.caller.now() + Duration::from_secs(1)));
            if claim.has_outbox {
                owed.outbox = store.outbox().first(claim.chat.id).await?;
            }
        }
        self.caller.chat = Some(claim.chat.id);
        Ok(Claimed::Ours(Box::new(claim), owed))
    }

    async fn serve(&mut self, chat: Option<&Chat>, owed: &Owed, outcome: &mut Transaction<'_>) -> Result<Option<Wake>> {
        let (caller, presenter) = (&mut self.caller, self.presenter);
        let private = chat.map(|chat| chat.private).or(caller.queue.replies.front().map(|reply| reply.to.private));
        caller.rate = chat_rate(caller.address.platform, private.unwrap_or(false)).filter(|_| self.pacing);
        let Some(Plan { task, priority, at, rest }) = plan(owed, caller.queue, caller.rate, caller.now()) else {
            return Ok(None);
        };
        if at > caller.now() {
            self.note_allowance();
            return Ok(Some(Wake { at, priority }));
        }
        let held_up = held_up_clocks(caller, chat, owed, &task);
        match (task, chat) {
            (Task::View(view), Some(chat)) => {
                if caller.rate.is_some() && caller.queue.failures == 0 && owed.are_boards_queueing(caller.now()) {
                    games::suggest_private_boards(outcome, chat, view.key.subject);
                }
                views::show(caller, presenter, outcome, chat, view).await?;
            }
            (Task::Outbox(entry), Some(chat)) => outbox::send(caller, presenter, outcome, chat, entry).await?,
            _ => replies::send(caller).await,
        }
        note_held_up(caller, held_up);
        let opens = self.note_allowance();
        // A board that was posted anew leaves the old one to delete, which costs no allowance.
        let (at, follow_up) = match (self.caller.succeeded, outcome.has_enqueued()) {
            (Some(false), _) => (opens, Some(priority)),
            (_, true) => (self.caller.queue.pace.not_before, Some(priority)),
            (_, false) => (opens, None),
        };
        Ok(rest.into_iter().chain(follow_up).min().map(|priority| Wake { at: at.max(self.caller.now()), priority }))
    }

    fn note_allowance(&mut self) -> Time {
        let Caller { rate, queue, .. } = &mut self.caller;
        queue.opens = queue.pace.not_before.max(rate.map(|rate| rate.opens(queue.pace.until, 0)).unwrap_or_default());
        queue.opens
    }

    /// Commits what the last call left to be saved. What fails stays for the next attempt.
    async fn save(&mut self) -> Result<()> {
        let (games, address, unsaved) = (self.caller.games, self.caller.address, &mut self.caller.queue.unsaved);
        // Before the view counts as shown, so that no crash can leave a clock standing.
        while let Some(&(session, showing)) = unsaved.showings.last() {
            only_outages(games::note_showing(games, session, showing).await)?;
            unsaved.showings.pop();
        }
        if unsaved.changes.count() > 0 {
            let mut tx = games.begin();
            tx.roll_back_to(unsaved.changes.clone());
            only_outages(tx.commit().await.map_err(ActError::Store))?;
            unsaved.changes = Default::default();
        }
        let (is_shut, new_id) = (unsaved.chat_is_shut, unsaved.new_chat_id);
        if is_shut || new_id.is_some() {
            let change_chat = || async {
                let mut tx = games.begin();
                match (new_id, tx.chat_at(address).await?) {
                    (Some(id), _) => games::change_chat_id(games, &mut tx, address, id).await?,
                    (None, Some(chat)) => games::park_chat(games, &mut tx, &chat).await?,
                    (None, None) => return Ok(()),
                }
                Ok(tx.commit().await?)
            };
            only_outages(retry_conflicts(change_chat).await)?;
            (unsaved.chat_is_shut, unsaved.new_chat_id) = (false, None);
        }
        Ok(())
    }
}

/// The sessions whose clocks this task keeps waiting in a private chat, where the queue is its player's own doing.
fn held_up_clocks(caller: &Caller<'_>, chat: Option<&Chat>, owed: &Owed, task: &Task) -> Vec<(SessionId, Showing)> {
    let Some(chat) = chat.filter(|chat| chat.private && caller.queue.failures == 0) else { return Vec::new() };
    let is_served = |view: &View| matches!(task, Task::View(served) if served.key == view.key);
    let waiting = owed.views.iter().filter(|view| !is_served(view) && owed.is_holding_up_a_clock(view, caller.now()));
    waiting.filter_map(|view| Some((view.key.subject.session()?, Showing::HeldUp(chat.id)))).collect()
}

/// Keeps those clocks running, for as long as the chat goes on taking its other boards.
fn note_held_up(caller: &mut Caller<'_>, held_up: Vec<(SessionId, Showing)>) {
    if held_up.is_empty() {
        caller.queue.held_up_since = None;
        return;
    }
    let now = caller.now();
    let since = caller.queue.held_up_since.get_or_insert(now);
    if caller.succeeded == Some(true) && now.since(*since) >= LONG_QUEUE {
        *since = now;
        caller.queue.unsaved.showings.extend(held_up);
    }
}

/// Any other error would come again, and so must not hold up the chat.
fn only_outages(saved: std::result::Result<(), ActError>) -> Result<()> {
    match saved {
        Err(ActError::Store(error @ (Error::Unavailable(_) | Error::Unwritable(_)))) => return Err(error),
        Err(error) => tracing::error!(%error, "what came of a call cannot be saved"),
        Ok(()) => {}
    }
    Ok(())
}
