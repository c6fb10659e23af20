//! What `/metrics` reports.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::platform::Platform;

type ByPlatformAndResult = Family<[(&'static str, &'static str); 2], Counter>;

pub struct Metrics {
    registry: Registry,
    inputs: ByPlatformAndResult,
    calls: ByPlatformAndResult,
    pub input_seconds: Histogram,
    pub board_seconds: Histogram,
    pub backlog: Gauge,
    pub sessions: Gauge,
    pub active_chats: Gauge,
    pub players: Gauge,
    pub chats: Gauge,
    pub tournaments: Gauge,
}

impl Metrics {
    pub fn new(games_finished: &Counter) -> Metrics {
        let seconds = || Histogram::new(exponential_buckets(0.001, 2.0, 17));
        let mut registry = Registry::with_prefix("mahbousa");
        registry.register("games_finished", "Games scored by this process", games_finished.clone());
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
            backlog: registered!("delivery_backlog", "Boards and notices waiting to be sent", <Gauge>::default()),
            sessions: registered!("games", "Running games and open challenges", <Gauge>::default()),
            active_chats: registered!("active_chats", "Chats held in memory", <Gauge>::default()),
            players: registered!("players", "Players in the database", <Gauge>::default()),
            chats: registered!("chats", "Groups, channels and private chats in the database", <Gauge>::default()),
            tournaments: registered!("tournaments", "Tournaments ever started", <Gauge>::default()),
            registry,
        }
    }

    /// In the OpenMetrics text format.
    pub fn text(&self) -> String {
        let mut text = String::new();
        // Writing to a String cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }

    pub fn count_input(&self, platform: Platform, result: &'static str) {
        self.inputs.get_or_create(&[("platform", platform.name()), ("result", result)]).inc();
    }

    pub fn count_call(&self, platform: Platform, result: &'static str) {
        self.calls.get_or_create(&[("platform", platform.name()), ("result", result)]).inc();
    }
}
