//! Which call one chat gets next, and when.

use std::time::Duration;

use super::Rate;
use super::queue::ChatQueue;
use crate::session::{DAY, Time};
use crate::store::{Item, OutboxEntry, Priority, Role, View};

const QUEUEING_WAIT: Duration = Duration::from_secs(5);

/// What the store says that a chat is owed.
#[derive(Default)]
pub(super) struct Owed {
    /// Those that are due, oldest first.
    pub views: Vec<View>,
    pub outbox: Vec<OutboxEntry>,
    /// How long a board that a clock is waiting for keeps its place in the queue, before it goes first.
    pub clock_patience: Duration,
}

impl Owed {
    pub fn is_holding_up_a_clock(&self, view: &View, now: Time) -> bool {
        view.mark.priority == Priority::Clock && now.since(view.due.unwrap_or(now)) >= self.clock_patience
    }

    /// Whether several games are waiting for the chat's allowance, for longer than one alone would.
    pub fn are_boards_queueing(&self, now: Time) -> bool {
        let is_live = |view: &&View| view.key.role == Role::Board && view.mark.priority <= Priority::Live;
        let waits: Vec<Duration> =
            self.views.iter().filter(is_live).map(|view| now.since(view.due.unwrap_or(now))).collect();
        waits.len() > 1 && waits.iter().any(|&wait| wait >= QUEUEING_WAIT)
    }
}

pub(super) enum Task {
    View(View),
    Outbox(OutboxEntry),
    /// The first in the queue.
    Reply,
}

pub(super) struct Plan {
    pub task: Task,
    pub priority: Priority,
    /// When the allowance lets it go.
    pub at: Time,
    /// The priority of the best of what is left after it.
    pub rest: Option<Priority>,
}

/// How much longer than a live board something must have waited to go before it. So the order holds, and yet a chat
/// whose boards use up its whole allowance starves nothing.
fn handicap(priority: Priority) -> Duration {
    Duration::from_secs(match priority {
        Priority::Clock | Priority::Live => 0,
        Priority::ClockWarning => 4,
        Priority::Reply => 15,
        Priority::Result => 30,
        Priority::Reminder => 60,
        Priority::Spectator => 120,
    })
}

pub(super) fn plan(owed: &Owed, queue: &ChatQueue, rate: Option<Rate>, now: Time) -> Option<Plan> {
    let mut candidates = candidates(owed, queue, now);
    // Among equals the first listed wins, so a game's result goes before the next game's board.
    let best = (0..candidates.len()).min_by_key(|&index| candidates[index].rank)?;
    let Candidate { task, priority, rank } = candidates.remove(best);
    let spare = match &task {
        Task::Outbox(entry) if is_free(entry) => None,
        // A reply leaves room for a board until it is overdue, so that typed nonsense never delays one.
        Task::Reply if rank > now => Some(1),
        _ => Some(0),
    };
    let allowed = rate.zip(spare).map(|(rate, spare)| rate.opens(queue.pace.until, spare));
    let more_replies = (matches!(task, Task::Reply) && queue.replies.len() > 1).then_some(Priority::Reply);
    let rest = owed_beside(owed, &candidates, &task).into_iter().chain(more_replies).min();
    Some(Plan { task, priority, at: queue.pace.not_before.max(allowed.unwrap_or_default()), rest })
}

/// Whether it costs no allowance.
fn is_free(entry: &OutboxEntry) -> bool {
    matches!(entry.item, Item::Remove { strip: false, .. } | Item::Leave { said: true } | Item::Unreadable)
}

struct Candidate {
    task: Task,
    priority: Priority,
    /// The lowest goes first.
    rank: Time,
}

fn candidates(owed: &Owed, queue: &ChatQueue, now: Time) -> Vec<Candidate> {
    let entries = owed.outbox.iter().filter(|entry| !awaits_board(entry, &owed.views)).map(|entry| {
        let rank = if is_free(entry) || matches!(entry.item, Item::Leave { .. }) {
            Time(0)
        } else {
            entry.made + handicap(entry.priority)
        };
        Candidate { task: Task::Outbox(entry.clone()), priority: entry.priority, rank }
    });
    let views = owed.views.iter().map(|&view| {
        let priority = view.mark.priority;
        let due = view.due.unwrap_or(now);
        let rank = if owed.is_holding_up_a_clock(&view, now) { due - DAY } else { due + handicap(priority) };
        Candidate { task: Task::View(view), priority, rank }
    });
    let reply = queue.replies.front().map(|reply| {
        let waiting_since = reply.queued.max(queue.last_reply);
        let rank = if reply.minor { Time(i64::MAX) } else { waiting_since + handicap(Priority::Reply) };
        Candidate { task: Task::Reply, priority: Priority::Reply, rank }
    });
    entries.chain(views).chain(reply).collect()
}

/// Until a new board is up, a stray one may be all that the players have, or be the very one that a retry will be
/// given back.
fn awaits_board(entry: &OutboxEntry, views: &[View]) -> bool {
    let is_coming = |view: &View| view.key.subject == entry.subject && (view.mark.repost || view.message.is_none());
    matches!(entry.item, Item::Remove { .. }) && views.iter().any(is_coming)
}

/// The best priority of the other candidates, and of the removals that this task may set free.
fn owed_beside(owed: &Owed, others: &[Candidate], task: &Task) -> Option<Priority> {
    let held = owed.outbox.iter().filter(|entry| matches!(task, Task::View(_)) && awaits_board(entry, &owed.views));
    others.iter().map(|other| other.priority).chain(held.map(|entry| entry.priority)).min()
}
