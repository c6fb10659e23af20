//! A page that looks like a group chat.

use std::sync::Arc;

use axum::Router;

use crate::service::Service;

pub fn routes(_service: Arc<Service>) -> Router {
    Router::new()
}
