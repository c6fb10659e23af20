//! The HTTP server: health and metrics beside the adapters' routes, within limits of size, time and number.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hyper::server::conn::http1;
use hyper::service::{Service as _, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::connections::{Connection, Connections, Limits};
use crate::adapters::web::SocketPlace;
use crate::bot::Service;

const LARGEST_HEADERS: usize = 64 << 10;
const LARGEST_BODY: usize = 256 << 10;
/// For a request's headers, and again for its body.
const SLOWEST_REQUEST: Duration = Duration::from_secs(10);
/// After a restart, every open page connects again at once.
const BACKLOG: u32 = 4_096;
const GRACE: Duration = Duration::from_secs(2);

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // It lets a restart take the address at once. On Windows it would let two servers share one.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub fn cannot_listen(address: SocketAddr, error: &io::Error) -> String {
    format!("cannot listen on {address}: {error}. Set MAHBOUSA_LISTEN to another address")
}

pub async fn serve(listener: TcpListener, routes: Router, service: Arc<Service>, stop: CancellationToken) {
    let operating =
        Router::new().route("/healthz", get("ok\n")).route("/readyz", get(ready)).route("/metrics", get(metrics));
    let app = routes.merge(operating.with_state(service));
    accept(listener, app, Limits::raise(), stop).await;
}

async fn accept(listener: TcpListener, app: Router, limits: Limits, stop: CancellationToken) {
    // Otherwise axum would build the routes anew for each request.
    let app = app.with_state(());
    let (connections, tasks) = (Connections::new(limits), TaskTracker::new());
    let next = || async { io::Result::Ok((listener.accept().await?.0, connections.admit().await)) };
    while let Some(accepted) = stop.run_until_cancelled(next()).await {
        match accepted {
            Ok((socket, connection)) => {
                _ = tasks.spawn(serve_connection(socket, connection, app.clone(), stop.clone()))
            }
            // Most likely out of file handles, which trying again at once would not help.
            Err(_) => sleep(Duration::from_millis(100)).await,
        }
    }
    drop(listener);
    tasks.close();
    let _ = timeout(GRACE, tasks.wait()).await;
}

async fn serve_connection(socket: TcpStream, connection: Arc<Connection>, app: Router, stop: CancellationToken) {
    let _ = socket.set_nodelay(true);
    let handler = service_fn(|request: Request<_>| {
        let answer = answer(request.map(Body::new), connection.clone(), app.clone());
        async { Ok::<_, Infallible>(answer.await) }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(SLOWEST_REQUEST).max_buf_size(LARGEST_HEADERS);
    let mut serving = std::pin::pin!(http.serve_connection(TokioIo::new(socket), handler).with_upgrades());
    tokio::select! {
        _ = serving.as_mut() => {}
        () = connection.evicted() => {}
        () = stop.cancelled() => {
            serving.as_mut().graceful_shutdown();
            let _ = serving.await;
        }
    }
}

async fn answer(request: Request, connection: Arc<Connection>, app: Router) -> Response {
    // The whole body is read first, so that neither the limit on time nor an eviction cuts a handler short.
    let (mut head, body) = request.into_parts();
    let body = match read_body(body).await {
        Ok(bytes) => Body::from(bytes),
        Err(refusal) => return refusal.into_response(),
    };
    let Some(mut busy) = connection.begin_request() else { return overloaded() };
    if head.headers.contains_key(header::UPGRADE) {
        // The connection stays busy for as long as a handler keeps this.
        let Some(total) = busy.take_socket_place() else { return overloaded() };
        head.extensions.insert(SocketPlace { _held: Arc::new(busy), total });
    }
    let Ok(response) = TowerToHyperService::new(app).call(Request::from_parts(head, body)).await;
    response
}

async fn read_body(body: Body) -> Result<Bytes, (StatusCode, &'static str)> {
    let too_large = (StatusCode::PAYLOAD_TOO_LARGE, "the body is over the limit of 256 KiB, or was cut short\n");
    if body.size_hint().lower() > LARGEST_BODY as u64 {
        return Err(too_large);
    }
    match timeout(SLOWEST_REQUEST, to_bytes(body, LARGEST_BODY)).await {
        Ok(read) => read.map_err(|_| too_large),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, "the body took over 10 seconds\n")),
    }
}

fn overloaded() -> Response {
    (StatusCode::SERVICE_UNAVAILABLE, [(header::RETRY_AFTER, "10")], "too many connections\n").into_response()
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

#[cfg(test)]
mod tests {
    use axum::extract::{Extension, WebSocketUpgrade};
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::sync::watch;

    use super::*;

    async fn request(address: SocketAddr, path: &str) -> TcpStream {
        let mut socket = TcpStream::connect(address).await.unwrap();
        let upgrade =
            "connection: upgrade\r\nupgrade: websocket\r\nsec-websocket-version: 13\r\nsec-websocket-key: a\r\n";
        let headers = if path == "/socket" { upgrade } else { "" };
        socket.write_all(format!("GET {path} HTTP/1.1\r\nhost: bot\r\n{headers}\r\n").as_bytes()).await.unwrap();
        socket
    }

    async fn expect(socket: &mut TcpStream, words: &str) {
        let mut read = Vec::new();
        while !String::from_utf8_lossy(&read).contains(words) {
            let count = timeout(Duration::from_secs(30), socket.read_buf(&mut read)).await.unwrap().unwrap();
            assert!(count > 0, "closed before {words:?}, after {:?}", String::from_utf8_lossy(&read));
        }
    }

    #[tokio::test]
    async fn sockets_outlast_idle_connections_but_leave_room_for_other_requests() {
        let (publish, news) = watch::channel("first");
        let upgrade = async move |upgrade: WebSocketUpgrade, Extension(place): Extension<SocketPlace>| {
            let mut news = news.clone();
            upgrade.on_upgrade(async move |mut socket| {
                news.changed().await.unwrap();
                let text = *news.borrow();
                socket.send(text.into()).await.unwrap();
                socket.recv().await;
                drop(place);
            })
        };
        let app = Router::new().route("/socket", get(upgrade)).route("/plain", get("fine"));
        let listener = listen("127.0.0.1:0".parse().unwrap()).unwrap();
        let address = listener.local_addr().unwrap();
        tokio::spawn(accept(listener, app, Limits { open: 4, idle: 4, sockets: 2 }, CancellationToken::new()));

        let mut sockets = Vec::new();
        for status in ["101", "101", "503"] {
            sockets.push(request(address, "/socket").await);
            expect(sockets.last_mut().unwrap(), &format!("HTTP/1.1 {status}")).await;
        }
        let mut kept_alive = Vec::new();
        for _ in 0..5 {
            kept_alive.push(request(address, "/plain").await);
            expect(kept_alive.last_mut().unwrap(), "fine").await;
        }
        publish.send("second").unwrap();
        expect(&mut sockets[0], "second").await;
        expect(&mut sockets[1], "second").await;

        // The server closes its side only once it has given up the socket's place.
        sockets[1].shutdown().await.unwrap();
        sockets[1].read_to_end(&mut Vec::new()).await.unwrap();
        expect(&mut request(address, "/socket").await, "HTTP/1.1 101").await;
    }
}
