//! Turns the courier and the timers by the real clock.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::Service;
use super::timers::POLL;
use crate::session::Time;

/// How long a stop waits for calls in flight. What they would have shown is sent after the next start.
const GRACE: Duration = Duration::from_secs(3);

impl Service {
    /// Runs until `stop`, then closes the store.
    pub async fn run(self: Arc<Self>, stop: CancellationToken) {
        let trips = TaskTracker::new();
        let background = async { tokio::join!(self.run_timers(), self.run_sweeps(), self.run_courier(&trips)) };
        stop.run_until_cancelled(background).await;
        trips.close();
        let _ = timeout(GRACE, async { tokio::join!(trips.wait(), self.finish_errands()) }).await;
        let _ = timeout(GRACE, self.store.close()).await;
    }

    fn until(&self, next: Option<Time>) -> Duration {
        next.map_or(POLL, |next| next.since(self.clock.now()).min(POLL))
    }

    async fn run_timers(&self) {
        loop {
            match self.fire_timers().await {
                Ok(next) => drop(timeout(self.until(next), self.timers.alarm.notified()).await),
                Err(error) => {
                    tracing::warn!(%error, "the timers are waiting for the database");
                    sleep(2 * POLL).await;
                }
            }
        }
    }

    async fn run_sweeps(&self) {
        loop {
            // The timers report a database that is down.
            let _ = self.sweep().await;
            sleep(POLL).await;
        }
    }

    async fn run_courier(self: &Arc<Self>, trips: &TaskTracker) {
        loop {
            while let Some(chat) = self.next_trip() {
                let service = self.clone();
                trips.spawn(async move { service.make_trip(chat).await });
            }
            let _ = timeout(self.until(self.courier_deadline()), self.courier.alarm.notified()).await;
        }
    }
}
