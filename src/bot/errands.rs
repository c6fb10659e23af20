//! Runs replies that take real computing on threads of their own, a few at a time, so that no chat waits for them.

use std::sync::{Arc, Mutex};

use tokio::sync::Semaphore;
use tokio_util::task::TaskTracker;

use super::courier::Reply;
use super::{Service, locked};
use crate::chat::screens::ScreenJob;
use crate::chat::{Address, Words, say};

const WAITING: usize = 64;
const WAITING_A_CHAT: usize = 2;

pub(super) struct Errands {
    pub tasks: TaskTracker,
    /// The chat of each errand that is waiting or running.
    chats: Mutex<Vec<Address>>,
    /// Apart, so that a hint does not queue behind reviews.
    quick: Semaphore,
    slow: Semaphore,
}

impl Default for Errands {
    fn default() -> Errands {
        let half_the_cores = std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
        let (quick, slow) = (Semaphore::new(half_the_cores), Semaphore::new(half_the_cores));
        Errands { tasks: TaskTracker::new(), chats: Mutex::default(), quick, slow }
    }
}

impl Service {
    /// Sends the errand's screen as `reply` once it is made. False if too many are waiting.
    pub(super) fn run_errand(self: &Arc<Self>, errand: ScreenJob, chat: Address, mut reply: Reply) -> bool {
        let mut chats = locked(&self.errands.chats);
        if chats.len() >= WAITING || chats.iter().filter(|&&other| other == chat).count() >= WAITING_A_CHAT {
            return false;
        }
        chats.push(chat);
        let service = self.clone();
        self.errands.tasks.spawn(async move {
            let errands = &service.errands;
            let _permit = if errand.slow { &errands.slow } else { &errands.quick }.acquire().await;
            let made = tokio::task::spawn_blocking(errand.work).await;
            reply.screen = made.unwrap_or_else(|_| say!(Words::new(reply.lang), "failed-unexpectedly").into());
            service.courier.reply(chat, reply, service.clock.now());
            let mut chats = locked(&errands.chats);
            chats.iter().position(|&other| other == chat).map(|index| chats.swap_remove(index));
        });
        true
    }

    /// Waits until no errand is left.
    pub async fn finish_errands(&self) {
        self.errands.tasks.close();
        self.errands.tasks.wait().await;
    }
}
