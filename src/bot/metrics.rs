//! What `/metrics` and `/readyz` report.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::Service;
use crate::chat::Platform;

type ByPlatformAndResult = Family<[(&'static str, &'static str); 2], Counter>;

pub struct Metrics {
    registry: Registry,
    inputs: ByPlatformAndResult,
    calls: ByPlatformAndResult,
    pub input_seconds: Histogram,
    pub board_seconds: Histogram,
    pub games_finished: Counter,
    backlog: Gauge,
    sessions: Gauge,
    active_chats: Gauge,
}

impl Default for Metrics {
    fn default() -> Metrics {
        let seconds = || Histogram::new(exponential_buckets(0.001, 2.0, 17));
        let mut registry = Registry::with_prefix("mahbousa");
        macro_rules! registered {
            ($name:literal, $help:literal, $metric:expr) => {{
                let metric = $metric;
                registry.register($name, $help, metric.clone());
                metric
            }};
        }
        Metrics {
            inputs: registered!("inputs", "Taps and commands, by result", ByPlatformAndResult::default()),
            calls: registered!(
                "calls",
                "Sends, edits and deletions, by result; a 429 is throttled",
                ByPlatformAndResult::default()
            ),
            input_seconds: registered!("input_seconds", "From a tap or command to its commit", seconds()),
            board_seconds: registered!("board_seconds", "From a change to its board being shown", seconds()),
            games_finished: registered!("games_finished", "Games scored by this process", <Counter>::default()),
            backlog: registered!("delivery_backlog", "Boards and notices waiting to be sent", <Gauge>::default()),
            sessions: registered!("games", "Running games and open challenges", <Gauge>::default()),
            active_chats: registered!("active_chats", "Chats held in memory", <Gauge>::default()),
            registry,
        }
    }
}

impl Metrics {
    pub fn count_input(&self, platform: Platform, result: &'static str) {
        self.inputs.get_or_create(&[("platform", platform.name()), ("result", result)]).inc();
    }

    pub fn count_call(&self, platform: Platform, result: &'static str) {
        self.calls.get_or_create(&[("platform", platform.name()), ("result", result)]).inc();
    }
}

impl Service {
    /// In the OpenMetrics text format. While the database is down, its gauges keep their last values.
    pub async fn metrics(&self) -> String {
        if let Ok((sessions, backlog)) = self.store.gauges().await {
            self.metrics.sessions.set(sessions);
            self.metrics.backlog.set(backlog);
        }
        self.metrics.active_chats.set(self.store.active_chats() as i64);
        let mut text = String::new();
        // Writing to a String cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &self.metrics.registry);
        text
    }

    /// What keeps the bot from serving, if anything does.
    pub async fn obstacle(&self) -> Option<String> {
        if self.store.deadlines(1).await.is_err() {
            Some("the database cannot be read".into())
        } else if !self.timers.is_beating() {
            Some("the database cannot be written".into())
        } else {
            match self.unready_platforms()[..] {
                [] => None,
                [one] => Some(format!("{one} is not connected")),
                ref several => Some(format!("{} are not connected", several.join(" and "))),
            }
        }
    }
}
