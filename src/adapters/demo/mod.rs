//! A page that looks like a group chat, where one person plays both seats.

mod archive;
mod cast;
mod entry;
mod guard;
mod history;
mod inbox;
mod page;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;

pub use self::archive::Archive;
use self::cast::{Cast, GROUP};
use self::history::{History, Update};
use super::Fatal;
use crate::bot::Service;
use crate::chat::{Lang, MessageId, Platform, Words};
use crate::games::PULSE_EVERY;

/// How long a poll waits for news. A stopping server waits for its requests, so this is also how long it may be kept.
const LONGEST_POLL: Duration = Duration::from_secs(1);

struct Demo {
    service: Arc<Service>,
    history: Arc<History>,
}

impl Demo {
    async fn lang_of(&self, chat: i64) -> Lang {
        self.service.lang_at(cast::address(chat)).await
    }

    /// Their names are in the group's language, so that they do not change from chat to chat.
    async fn cast(&self) -> Cast {
        Cast::new(Words::new(self.lang_of(GROUP).await))
    }
}

/// Connects the demo to the service, and returns the page and the calls that it makes.
pub fn routes(service: Arc<Service>, archive: Archive) -> Router {
    let history = Arc::new(History::new(archive));
    service.connect(cast::identity(), history.clone());
    page::routes()
        .route("/updates", get(updates))
        .route("/files/{message}", get(file))
        .route("/send", post(inbox::send))
        .route("/tap", post(inbox::tap))
        .with_state(Arc::new(Demo { service, history }))
        .layer(axum::middleware::from_fn(guard::own_page_only))
}

/// The demo's chat is in this process, so it is within reach for as long as this runs.
pub async fn run(service: Arc<Service>, stop: CancellationToken) -> Result<(), Fatal> {
    while !stop.is_cancelled() {
        service.set_ready(Platform::Demo, true);
        tokio::time::sleep(PULSE_EVERY).await;
    }
    Ok(())
}

#[derive(Deserialize)]
struct Poll {
    after: i64,
}

#[derive(Serialize)]
struct News {
    #[serde(flatten)]
    update: Update,
    /// Each chat's language.
    langs: BTreeMap<i64, Lang>,
}

async fn updates(State(demo): State<Arc<Demo>>, Query(poll): Query<Poll>) -> Json<News> {
    tokio::time::timeout(LONGEST_POLL, demo.history.changed_from(poll.after)).await.ok();
    let (update, mut langs) = (demo.history.since(poll.after), BTreeMap::new());
    for chat in cast::chats() {
        langs.insert(chat, demo.lang_of(chat).await);
    }
    Json(News { update, langs })
}

async fn file(State(demo): State<Arc<Demo>>, Path(message): Path<MessageId>) -> Response {
    match demo.history.entry(message).and_then(|entry| entry.file) {
        Some(file) => ([(header::CONTENT_TYPE, file.media_type)], file.bytes).into_response(),
        None => (StatusCode::NOT_FOUND, "that message is gone, or has no file\n").into_response(),
    }
}
