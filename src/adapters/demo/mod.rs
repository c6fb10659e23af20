//! A page that looks like a group chat, where one person plays both seats.

mod cast;
mod entry;
mod guard;
mod history;
mod inbox;
mod page;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;

use self::cast::Cast;
use self::history::{History, Update};
use crate::bot::Service;
use crate::chat::{MessageId, Words};

/// How long a poll waits for news. A stopping server waits for its requests, so this is also how long it may be kept.
const LONGEST_POLL: Duration = Duration::from_secs(1);

struct Demo {
    service: Arc<Service>,
    cast: Cast,
    history: Arc<History>,
}

/// Connects the demo to the service, and returns the page and the calls that it makes.
pub fn routes(service: Arc<Service>) -> Router {
    let words = Words::new(service.default_lang());
    let (cast, history) = (Cast::new(words), Arc::new(History::default()));
    service.connect(cast::identity(), history.clone());
    page::routes(words, &cast)
        .route("/updates", get(updates))
        .route("/files/{message}", get(file))
        .route("/send", post(inbox::send))
        .route("/tap", post(inbox::tap))
        .with_state(Arc::new(Demo { service, cast, history }))
        .layer(axum::middleware::from_fn(guard::own_page_only))
}

#[derive(Deserialize)]
struct Poll {
    after: i64,
}

async fn updates(State(demo): State<Arc<Demo>>, Query(poll): Query<Poll>) -> Json<Update> {
    tokio::time::timeout(LONGEST_POLL, demo.history.changed_from(poll.after)).await.ok();
    Json(demo.history.since(poll.after))
}

async fn file(State(demo): State<Arc<Demo>>, Path(message): Path<MessageId>) -> Response {
    match demo.history.entry(message).and_then(|entry| entry.file) {
        Some(file) => ([(header::CONTENT_TYPE, file.media_type)], file.bytes).into_response(),
        None => (StatusCode::NOT_FOUND, "that message is gone, or has no file\n").into_response(),
    }
}
