//! Work that takes real computing, a few at a time, so that no chat and no timer waits for it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use futures_util::future::BoxFuture;
use tokio::sync::{Notify, Semaphore};
use tokio_util::task::TaskTracker;

use crate::platform::Address;
use crate::store::Subject;
use crate::sync::locked;

/// For people's requests, and again for the bot's own work.
const MOST_WAITING: usize = 64;

/// Whom a job counts against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobOwner {
    /// Someone there asked for it. A chat has two at most.
    Chat(Address),
    /// The bot's own work, such as the computer's turn. A subject has one at most.
    Subject(Subject),
}

/// Each has threads of its own, so that a hint does not queue behind reviews.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobSize {
    /// Milliseconds.
    Quick,
    /// Around a second.
    Slow,
}

pub struct Jobs {
    queue: Mutex<VecDeque<BoxFuture<'static, ()>>>,
    queued: Notify,
    /// The owner of each job that is waiting or running.
    owners: Arc<Mutex<Vec<JobOwner>>>,
    quick: Semaphore,
    slow: Semaphore,
}

/// Counts against its owner until it is dropped, also by a panic.
struct Slot {
    owner: JobOwner,
    owners: Arc<Mutex<Vec<JobOwner>>>,
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut owners = locked(&self.owners);
        if let Some(index) = owners.iter().position(|&owner| owner == self.owner) {
            owners.swap_remove(index);
        }
    }
}

impl Default for Jobs {
    fn default() -> Jobs {
        let half_the_cores = std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
        let (quick, slow) = (Semaphore::new(half_the_cores), Semaphore::new(half_the_cores));
        Jobs { queue: Mutex::default(), queued: Notify::new(), owners: Arc::default(), quick, slow }
    }
}

impl Jobs {
    /// Queues a job, which does its computing through [`Jobs::compute`]. False if too many are waiting.
    pub fn start(&self, owner: JobOwner, job: impl Future<Output = ()> + Send + 'static) -> bool {
        let Some(slot) = self.take_slot(owner) else { return false };
        locked(&self.queue).push_back(Box::pin(async move {
            job.await;
            drop(slot);
        }));
        self.queued.notify_one();
        true
    }

    /// Runs a job whose caller waits for it. `None` if too many are waiting.
    pub async fn run_now<T>(&self, owner: JobOwner, job: impl Future<Output = T>) -> Option<T> {
        let _slot = self.take_slot(owner)?;
        Some(job.await)
    }

    /// Runs `work` on another thread once one is free. `None` if it panics.
    pub async fn compute<T: Send + 'static>(
        &self,
        size: JobSize,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let threads = if size == JobSize::Slow { &self.slow } else { &self.quick };
        let _permit = threads.acquire().await;
        tokio::task::spawn_blocking(work).await.ok()
    }

    /// Makes a task of each job, for ever.
    pub async fn run(&self, tasks: &TaskTracker) {
        loop {
            while let Some(job) = self.next() {
                tasks.spawn(job);
            }
            self.queued.notified().await;
        }
    }

    pub fn next(&self) -> Option<BoxFuture<'static, ()>> {
        locked(&self.queue).pop_front()
    }

    fn take_slot(&self, owner: JobOwner) -> Option<Slot> {
        let mut owners = locked(&self.owners);
        let is_request = |owner: &JobOwner| matches!(owner, JobOwner::Chat(_));
        let alike = owners.iter().filter(|other| is_request(other) == is_request(&owner)).count();
        let own = owners.iter().filter(|&&other| other == owner).count();
        if alike >= MOST_WAITING || own >= if is_request(&owner) { 2 } else { 1 } {
            return None;
        }
        owners.push(owner);
        Some(Slot { owner, owners: self.owners.clone() })
    }
}
