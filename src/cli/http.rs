//! The HTTP server: health and metrics beside the adapters' routes, within limits of size, time and number.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::bot::Service;

const LARGEST_BODY: usize = 256 << 10;
/// For a request's headers, and again for its body.
const SLOWEST_REQUEST: Duration = Duration::from_secs(10);
const MOST_CONNECTIONS: u32 = 512;
const GRACE: Duration = Duration::from_secs(2);

pub async fn serve(listener: TcpListener, routes: Router, service: Arc<Service>, stop: CancellationToken) {
    let operating =
        Router::new().route("/healthz", get("ok\n")).route("/readyz", get(ready)).route("/metrics", get(metrics));
    let app = routes.merge(operating.with_state(service)).layer(from_fn(bounded));
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS as usize));
    let accept = || async { (places.clone().acquire_owned().await, listener.accept().await) };
    while let Some((place, accepted)) = stop.run_until_cancelled(accept()).await {
        let Ok((stream, _)) = accepted else {
            // Most likely out of file handles, which trying again at once would not help.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let (app, stop) = (TowerToHyperService::new(app.clone()), stop.clone());
        tokio::spawn(async move {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(SLOWEST_REQUEST);
            let mut connection = std::pin::pin!(http.serve_connection(TokioIo::new(stream), app));
            if stop.run_until_cancelled(connection.as_mut()).await.is_none() {
                connection.as_mut().graceful_shutdown();
                let _ = connection.await;
            }
            drop(place);
        });
    }
    drop(listener);
    let _ = timeout(GRACE, places.acquire_many(MOST_CONNECTIONS)).await;
}

/// Reads the whole body first, so that the limit on time never cuts a handler short.
async fn bounded(request: Request, next: Next) -> Response {
    let too_large = (StatusCode::PAYLOAD_TOO_LARGE, "the body is over the limit of 256 KiB, or was cut short\n");
    let (head, body) = request.into_parts();
    if body.size_hint().lower() > LARGEST_BODY as u64 {
        return too_large.into_response();
    }
    match timeout(SLOWEST_REQUEST, to_bytes(body, LARGEST_BODY)).await {
        Ok(Ok(bytes)) => next.run(Request::from_parts(head, Body::from(bytes))).await,
        Ok(Err(_)) => too_large.into_response(),
        Err(_) => (StatusCode::REQUEST_TIMEOUT, "the body took over 10 seconds\n").into_response(),
    }
}

async fn ready(State(service): State<Arc<Service>>) -> (StatusCode, String) {
    match service.obstacle().await {
        None => (StatusCode::OK, "ready\n".into()),
        Some(obstacle) => (StatusCode::SERVICE_UNAVAILABLE, format!("{obstacle}\n")),
    }
}

async fn metrics(State(service): State<Arc<Service>>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], service.metrics().await)
}
