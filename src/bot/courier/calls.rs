//! Making a call on a trip: paying for it, keeping the lease, and what each failure means for the chat.

use std::time::Duration;

use futures_util::TryFutureExt;

use super::pacing::back_off;
use super::trip::{LEASE, Trip};
use crate::bot::work::Work;
use crate::chat::{MessageId, Screen};
use crate::delivery::{Destination, Failure, Posting};
use crate::session::DAY;
use crate::store::{Pace, Write};

const LONGEST_THROTTLE: Duration = Duration::from_hours(6);

impl Trip<'_> {
    /// Falls back on the chat itself where the topic is gone.
    pub async fn post(&mut self, to: Destination, screen: &Screen, posting: Posting) -> Result<MessageId, Failure> {
        let (messenger, screen) = (self.messenger, &screen.clone().into());
        // Posting anew is the cure for a message that is gone, so here that must count as a failure like any other.
        let post = |to| {
            messenger.post(to, screen, posting).map_err(|failure| match failure {
                Failure::MessageGone => Failure::Rejected("a new message was refused as gone".into()),
                other => other,
            })
        };
        match self.paid_call(to, post(to)).await {
            Err(Failure::TopicGone) if to.topic.is_some() => self.call(post(Destination { topic: None, ..to })).await,
            posted => posted,
        }
    }

    /// A call that counts against the chat's allowance.
    pub async fn paid_call<T>(
        &mut self,
        to: Destination,
        call: impl Future<Output = Result<T, Failure>>,
    ) -> Result<T, Failure> {
        let Some(rate) = self.rate(to.private) else { return self.call(call).await };
        let (before, now) = (self.memory.pace.until, self.now());
        if let Some(chat) = &self.chat {
            // Paid in advance in case of a crash. If that fails, the lane still remembers.
            let pace = Pace { until: rate.charged(before, now), ..self.memory.pace };
            let _ = self.service.store.commit(&[Write::Pace(chat.id, pace)], None, now).await;
        }
        let result = self.call(call).await;
        // The platform counts from when the call arrived, which may have been as late as now.
        self.memory.pace.until = rate.charged(before, self.now());
        result
    }

    pub async fn call<T>(&mut self, call: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
        self.called = true;
        let result = tokio::select! {
            biased;
            result = call => result,
            never = self.keep_lease() => match never {},
        };
        let label = match &result {
            Ok(_) => "ok",
            Err(Failure::Throttled(_)) => "throttled",
            Err(Failure::Unreachable(_) | Failure::Unsure(_) | Failure::TimedOut) => "failed",
            Err(_) => "refused",
        };
        self.service.metrics.count_call(self.address.platform, label);
        match &result {
            Ok(_) => self.memory.failures = 0,
            Err(failure) => self.suffer(failure).await,
        }
        result
    }

    async fn keep_lease(&self) -> std::convert::Infallible {
        let Some(chat) = self.chat.as_ref().filter(|_| self.service.store.is_shared()) else {
            return std::future::pending().await;
        };
        loop {
            tokio::time::sleep(LEASE / 3).await;
            let now = self.now();
            // If the lease is lost and this call lands late, noting it as shown has the board posted anew.
            let _ = self.service.store.lease(chat.id, self.service.courier.holder, now, now + LEASE).await;
        }
    }

    /// What a failure means for the whole chat. Its meaning for the one parcel is the caller's to handle.
    async fn suffer(&mut self, failure: &Failure) {
        let (platform, chat, now) = (self.address.platform.name(), self.chat.as_ref().map(|chat| chat.id), self.now());
        self.more = true;
        match failure {
            Failure::MessageGone => {}
            Failure::NoAttachments => self.work.writes.extend(chat.map(|chat| Write::NoPicturesUntil(chat, now + DAY))),
            Failure::Shut(cause) => {
                tracing::info!(
                    platform,
                    chat = chat.map(|chat| chat.0),
                    cause,
                    "a chat is parked until it speaks again"
                );
                self.park();
            }
            Failure::Migrated(to) => {
                let mut work = Work::new(self.service);
                self.memory.replies.clear();
                if work.migrate(self.address, *to).await.is_err() || work.commit(None).await.is_err() {
                    self.memory.pace.not_before = now + back_off(4);
                }
            }
            _ => {
                self.memory.failures += 1;
                let asked = if let Failure::Throttled(wait) = failure { *wait } else { None };
                let wait =
                    asked.map_or(back_off(self.memory.failures), |asked| asked.clamp(back_off(1), LONGEST_THROTTLE));
                tracing::warn!(platform, chat = chat.map(|chat| chat.0), ?failure, ?wait, "a call failed");
                self.memory.pace.not_before = now + wait;
            }
        }
    }

    pub fn park(&mut self) {
        self.work.writes.extend(self.chat.as_ref().map(|chat| Write::Park(chat.id, true)));
        self.memory.replies.clear();
        (self.memory.failures, self.more) = (0, false);
    }
}
