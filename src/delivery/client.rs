//! Making a call to one chat: paying for it, keeping the lease, and what each failure means for the whole chat.

use std::convert::Infallible;
use std::time::Duration;

use futures_util::FutureExt;

use super::pacing::wait_after_failure;
use super::queue::ChatQueue;
use super::{Destination, Failure, Messenger, Picture, Posting, Rate, Upload};
use crate::chat::{Draw, Outgoing, Screen};
use crate::games::Games;
use crate::metrics::Metrics;
use crate::platform::{Address, MessageId};
use crate::session::{ChatId, Time};
use crate::store::Chat;

/// How long a dead process keeps a chat from the others. A live one renews it during a slow call.
pub(super) const LEASE: Duration = Duration::from_secs(9);
const LONGEST_THROTTLE: Duration = Duration::from_hours(6);

pub(super) struct ChatClient<'a> {
    pub games: &'a Games,
    pub metrics: &'a Metrics,
    pub messenger: &'a dyn Messenger,
    pub draw: Draw,
    pub address: Address,
    /// `None` if the chat has no row, or the store is down. Replies can still be sent.
    pub chat: Option<ChatId>,
    pub rate: Option<Rate>,
    pub queue: &'a mut ChatQueue,
    /// `None` until a call is made.
    pub succeeded: Option<bool>,
}

impl ChatClient<'_> {
    pub fn now(&self) -> Time {
        self.games.now()
    }

    /// This process's name on the leases that it holds.
    pub fn holder(&self) -> i64 {
        self.games.downtime().process
    }

    pub fn render(&self, screen: Screen) -> Outgoing {
        Outgoing::new(screen, self.draw)
    }

    /// Where the topic is gone, it tries the spare one and then the chat itself.
    pub async fn post(
        &mut self,
        to: Destination,
        screen: &Outgoing,
        posting: Posting,
        spare_topic: Option<i64>,
    ) -> Result<MessageId, Failure> {
        let messenger = self.messenger;
        let mut posted = self.paid_call(messenger.post(to, screen, posting)).await;
        for topic in [spare_topic.map(Some), to.topic.map(|_| None)].into_iter().flatten() {
            if posted == Err(Failure::TopicGone) {
                posted = self.call(messenger.post(Destination { topic, ..to }, screen, posting)).await;
            }
        }
        // Posting anew is the cure for a message that is gone, so here that must count as a refusal.
        posted.map_err(|failure| match failure {
            Failure::MessageGone => Failure::Rejected("a new message was refused as gone".into()),
            other => other,
        })
    }

    pub async fn edit(&mut self, to: Destination, message: MessageId, screen: &Outgoing) -> Result<(), Failure> {
        self.paid_call(self.messenger.edit(to, message, screen)).await
    }

    pub async fn edit_inline(&mut self, token: &str, screen: &Outgoing, picture: Picture<'_>) -> Result<(), Failure> {
        self.paid_call(self.messenger.edit_inline(token, screen, picture)).await
    }

    /// To a player's private chat. `None` if that is shut, which says nothing of this chat.
    pub async fn upload(&mut self, player: Address, screen: &Outgoing) -> Result<Option<Upload>, Failure> {
        let uploading = self.messenger.upload(Destination::private(player.id), screen).map(|sent| match sent {
            Err(Failure::Shut(_)) => Ok(None),
            sent => sent.map(Some),
        });
        self.call(uploading).await
    }

    /// Ends the attempt, to be made again then.
    pub fn hold_until(&mut self, time: Time) -> Failure {
        (self.queue.pace.not_before, self.succeeded) = (time, Some(false));
        Failure::Throttled(None)
    }

    pub async fn strip(&mut self, to: Destination, message: MessageId) -> Result<(), Failure> {
        self.paid_call(self.messenger.strip(to, message)).await
    }

    pub async fn delete(&mut self, to: Destination, message: MessageId) -> Result<(), Failure> {
        self.call(self.messenger.delete(to, message)).await
    }

    pub async fn leave(&mut self, group: &Chat) -> Result<(), Failure> {
        self.call(self.messenger.leave(group)).await
    }

    /// Nothing more is sent until the chat speaks again.
    pub fn give_up_on_chat(&mut self) {
        self.queue.unsaved.chat_is_shut = true;
        self.queue.replies.clear();
        self.queue.failures = 0;
    }

    /// A call that counts against the chat's allowance.
    async fn paid_call<T>(&mut self, call: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
        let Some(rate) = self.rate else { return self.call(call).await };
        let before = self.queue.pace.until;
        if let Some(chat) = self.chat {
            // If this fails, the queue still remembers.
            let _ = self.games.store().leases().charge(chat, rate.charged(before, self.now())).await;
        }
        let result = self.call(call).await;
        // The platform counts from when the call arrived, which may have been as late as now.
        self.queue.pace.until = rate.charged(before, self.now());
        result
    }

    async fn call<T>(&mut self, call: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
        let result = tokio::select! {
            biased;
            result = call => result,
            never = self.keep_lease() => match never {},
        };
        self.succeeded = Some(result.is_ok());
        let label = match &result {
            Ok(_) => "ok",
            Err(Failure::Throttled(_)) => "throttled",
            Err(Failure::Unreachable(_) | Failure::Unsure(_) | Failure::TimedOut) => "failed",
            Err(_) => "refused",
        };
        self.metrics.count_call(self.address.platform, label);
        match &result {
            Ok(_) => self.queue.failures = 0,
            Err(failure) => self.note_failure(failure),
        }
        result
    }

    async fn keep_lease(&self) -> Infallible {
        if self.chat.is_none() || !self.games.store().database.shared {
            return std::future::pending().await;
        }
        loop {
            tokio::time::sleep(LEASE / 3).await;
            let now = self.now();
            // If the lease is lost and this call lands late, noting it as shown has the board posted anew.
            let _ = self.games.store().leases().claim(self.address, self.holder(), now, now + LEASE).await;
        }
    }

    /// What a failure means for the one message is for whoever sent it to handle.
    fn note_failure(&mut self, failure: &Failure) {
        let (platform, chat) = (self.address.platform.name(), self.chat.map(|chat| chat.0));
        match failure {
            Failure::MessageGone | Failure::NoAttachments => {}
            Failure::TopicGone | Failure::Rejected(_) => {
                tracing::warn!(platform, chat, ?failure, "a message was refused")
            }
            Failure::Shut(cause) => {
                tracing::info!(platform, chat, cause, "a chat is parked until it speaks again");
                self.give_up_on_chat();
            }
            Failure::Migrated(to) => {
                self.queue.unsaved.new_chat_id = Some(*to);
                self.queue.replies.clear();
            }
            Failure::Throttled(_) | Failure::Unreachable(_) | Failure::Unsure(_) | Failure::TimedOut => {
                let wait = match failure {
                    Failure::Throttled(Some(asked)) => (*asked).clamp(wait_after_failure(0), LONGEST_THROTTLE),
                    _ => wait_after_failure(self.queue.failures),
                };
                tracing::warn!(platform, chat, ?failure, ?wait, "a call failed");
                self.queue.failures += 1;
                self.queue.pace.not_before = self.now() + wait;
            }
        }
    }
}
