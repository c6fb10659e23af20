//! The routes by which an operator watches the bot.

use std::sync::Arc;
use std::time::Instant;

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use tokio::sync::Mutex;

use crate::bot::Service;

/// `doctor` knows a running bot by this `Server` header on `/healthz`.
pub const SERVER_NAME: &str = "mahbousa";

/// `/healthz` and `/readyz`, which tell nothing that a player could not notice, and so may be public.
pub fn health(service: Arc<Service>) -> Router {
    let readiness = Arc::new(Readiness { service, last: Mutex::default() });
    let alive = ([(header::SERVER, SERVER_NAME)], "ok\n");
    Router::new().route("/healthz", get(alive)).route("/readyz", get(ready)).with_state(readiness)
}

pub fn metrics(service: Arc<Service>) -> Router {
    Router::new().route("/metrics", get(metrics_text)).with_state(service)
}

/// For a listener that only the operator can reach.
pub fn all(service: &Arc<Service>) -> Router {
    health(service.clone()).merge(metrics(service.clone()))
}

struct Readiness {
    service: Arc<Service>,
    /// When the last check ended, and what it found.
    last: Mutex<Option<(Instant, Option<String>)>>,
}

impl Readiness {
    /// All who ask during a check share its answer, so that a crowd takes only one of the database's connections.
    async fn obstacle(&self) -> Option<String> {
        let asked = Instant::now();
        let mut last = self.last.lock().await;
        if let Some((_, obstacle)) = last.as_ref().filter(|(ended, _)| *ended > asked) {
            return obstacle.clone();
        }
        let obstacle = self.service.obstacle().await;
        *last = Some((Instant::now(), obstacle.clone()));
        obstacle
    }
}

async fn ready(State(readiness): State<Arc<Readiness>>) -> (StatusCode, String) {
    match readiness.obstacle().await {
        None => (StatusCode::OK, "ready\n".into()),
        Some(obstacle) => (StatusCode::SERVICE_UNAVAILABLE, format!("{obstacle}\n")),
    }
}

async fn metrics_text(State(service): State<Arc<Service>>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], service.metrics().await)
}
