//! The HTTP server: any routes, within limits of size, time and number.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, BodyDataStream, HttpBody};
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use hyper::server::conn::http1;
use hyper::service::{Service as _, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_util::io::InspectReader;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::adapters::connections::{Connection, Connections, Limits};

const LARGEST_HEADERS: usize = 64 << 10;
const LARGEST_BODY: usize = 256 << 10;
/// Nearly every update and interaction is smaller. Only [`LARGE_BODIES`] larger ones are read at once.
const USUAL_BODY: usize = 16 << 10;
const LARGE_BODIES: Limits = Limits::at_most(64);
/// The system would let each connection's buffers grow to megabytes.
const SYSTEM_BUFFER: u32 = 64 << 10;
/// For a request's headers, and again for its body.
const SLOWEST_REQUEST: Duration = Duration::from_secs(10);
/// From one answer to the whole of the next request. It ends a connection that does not read what it asked for.
const LONGEST_IDLE_TIME: Duration = Duration::from_secs(25);
/// After a restart, every open page connects again at once.
const BACKLOG: u32 = 4_096;
const GRACE: Duration = Duration::from_secs(2);

type Refusal = (StatusCode, &'static str);

const TOO_LARGE: Refusal = (StatusCode::PAYLOAD_TOO_LARGE, "the body is over the limit of 256 KiB, or was cut short\n");
const TOO_SLOW: Refusal = (StatusCode::REQUEST_TIMEOUT, "the body came too slowly\n");

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // It lets a restart take the address at once. On Windows it would let two servers share one.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SYSTEM_BUFFER)?;
    socket.set_recv_buffer_size(SYSTEM_BUFFER)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub fn cannot_listen(setting: &str, address: SocketAddr, error: &io::Error) -> String {
    format!("cannot listen on {address}: {error}. Set {setting} to another address")
}

/// Each request has its [`Connection`] among its extensions.
pub struct Server {
    routes: Router,
    connections: Arc<Connections>,
    /// One that stalls makes room for the next, as a connection does.
    large_bodies: Arc<Connections>,
    longest_idle_time: Duration,
}

impl Server {
    pub fn new(routes: Router, limits: Limits) -> Server {
        Server {
            // Otherwise axum would build the routes anew for each request.
            routes: routes.with_state(()),
            connections: Connections::new(limits),
            large_bodies: Connections::new(LARGE_BODIES),
            longest_idle_time: LONGEST_IDLE_TIME,
        }
    }

    pub async fn serve(self, listener: TcpListener, stop: CancellationToken) {
        let (server, tasks) = (Arc::new(self), TaskTracker::new());
        let next = || async { io::Result::Ok((listener.accept().await?.0, server.connections.admit().await)) };
        while let Some(accepted) = stop.run_until_cancelled(next()).await {
            match accepted {
                Ok((socket, connection)) => {
                    _ = tasks.spawn(server.clone().serve_connection(socket, connection, stop.clone()))
                }
                // Most likely out of file handles, which trying again at once would not help.
                Err(_) => sleep(Duration::from_millis(100)).await,
            }
        }
        drop(listener);
        tasks.close();
        let _ = timeout(GRACE, tasks.wait()).await;
    }

    async fn serve_connection(
        self: Arc<Self>,
        socket: TcpStream,
        connection: Arc<Connection>,
        stop: CancellationToken,
    ) {
        let _ = socket.set_nodelay(true);
        let counted = connection.clone();
        let socket = InspectReader::new(socket, move |bytes| counted.note_read(bytes.len()));
        let handler = service_fn(|request: Request<_>| {
            let answer = self.answer(request.map(Body::new), &connection);
            async { Ok::<_, Infallible>(answer.await) }
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(SLOWEST_REQUEST).max_buf_size(LARGEST_HEADERS);
        let mut serving = std::pin::pin!(http.serve_connection(TokioIo::new(socket), handler).with_upgrades());
        tokio::select! {
            _ = serving.as_mut() => {}
            () = connection.evicted() => {}
            () = connection.idle_for(self.longest_idle_time) => {}
            () = stop.cancelled() => {
                serving.as_mut().graceful_shutdown();
                let _ = serving.await;
            }
        }
    }

    async fn answer(&self, request: Request, connection: &Arc<Connection>) -> Response {
        // The whole body is read first, so that neither the limit on time nor an eviction cuts a handler short.
        let (mut head, body) = request.into_parts();
        let body = match timeout(SLOWEST_REQUEST, self.read_body(body)).await.unwrap_or(Err(TOO_SLOW)) {
            Ok(bytes) => Body::from(bytes),
            Err(refusal) => return refusal.into_response(),
        };
        let Some(busy) = connection.begin_request() else { return overloaded() };
        head.extensions.insert(connection.clone());
        let Ok(mut response) =
            TowerToHyperService::new(self.routes.clone()).call(Request::from_parts(head, body)).await;
        if response.status() == StatusCode::SWITCHING_PROTOCOLS {
            busy.end_as_socket();
            return response;
        }
        drop(busy);
        if connection.must_give_way() {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        response
    }

    async fn read_body(&self, body: Body) -> Result<Vec<u8>, Refusal> {
        if body.size_hint().lower() > LARGEST_BODY as u64 {
            return Err(TOO_LARGE);
        }
        let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
        read_past(USUAL_BODY, &mut chunks, &mut bytes).await?;
        if bytes.len() > USUAL_BODY {
            let place = self.large_bodies.admit().await;
            tokio::select! {
                read = read_past(LARGEST_BODY, &mut chunks, &mut bytes) => read?,
                () = place.evicted() => return Err(TOO_SLOW),
            }
        }
        if bytes.len() > LARGEST_BODY { Err(TOO_LARGE) } else { Ok(bytes) }
    }
}

/// Reads until the body ends or is longer than `length`. Each chunk is copied, since even one of a single byte keeps
/// the whole buffer that it was read into.
async fn read_past(length: usize, chunks: &mut BodyDataStream, bytes: &mut Vec<u8>) -> Result<(), Refusal> {
    while bytes.len() <= length
        && let Some(chunk) = chunks.next().await
    {
        bytes.extend_from_slice(&chunk.map_err(|_| TOO_LARGE)?);
    }
    Ok(())
}

fn overloaded() -> Response {
    (StatusCode::SERVICE_UNAVAILABLE, [(header::RETRY_AFTER, "10")], "too many connections\n").into_response()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use axum::body::Bytes;
    use axum::routing::{get, post};
    use futures_util::future::select_all;
    use futures_util::stream;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    const GET: &[u8] = b"GET / HTTP/1.1\r\nhost: bot\r\n\r\n";
    const PATIENCE: Duration = Duration::from_secs(20);

    fn server(open: usize) -> Server {
        let length = post(async |body: Bytes| format!("{} bytes", body.len()));
        Server::new(Router::new().route("/", get("fine")).route("/length", length), Limits::at_most(open))
    }

    fn start(server: Server) -> SocketAddr {
        let listener = listen("127.0.0.1:0".parse().unwrap()).unwrap();
        let address = listener.local_addr().unwrap();
        tokio::spawn(server.serve(listener, CancellationToken::new()));
        address
    }

    async fn send(address: SocketAddr, bytes: &[u8]) -> TcpStream {
        let mut socket = TcpStream::connect(address).await.unwrap();
        socket.write_all(bytes).await.unwrap();
        socket
    }

    /// False if it is closed first.
    async fn hears(socket: &mut TcpStream, words: &str) -> bool {
        let mut read = Vec::new();
        while !String::from_utf8_lossy(&read).contains(words) {
            if timeout(PATIENCE, socket.read_buf(&mut read)).await.unwrap().unwrap_or(0) == 0 {
                return false;
            }
        }
        true
    }

    #[tokio::test]
    async fn connections_that_keep_asking_give_way_to_a_new_one() {
        let address = start(server(2));
        for _ in 0..2 {
            let mut socket = send(address, GET).await;
            tokio::spawn(async move {
                while hears(&mut socket, "fine").await && socket.write_all(GET).await.is_ok() {
                    sleep(Duration::from_millis(20)).await;
                }
            });
        }
        assert!(hears(&mut send(address, GET).await, "fine").await);
    }

    #[tokio::test]
    async fn a_connection_that_asks_and_never_reads_is_closed() {
        let address = start(Server { longest_idle_time: Duration::from_millis(100), ..server(2) });
        let (mut socket, requests) = (send(address, GET).await, GET.repeat(1_000));
        let asking = async { while socket.write_all(&requests).await.is_ok() {} };
        timeout(PATIENCE, asking).await.unwrap();
    }

    #[tokio::test]
    async fn a_large_body_that_stalls_gives_way_to_the_next() {
        let address = start(Server { large_bodies: Connections::new(Limits::at_most(1)), ..server(4) });
        let all_but_a_byte = format!("POST /length HTTP/1.1\r\ncontent-length: 50000\r\n\r\n{}", " ".repeat(49_999));
        let mut stalled = Vec::new();
        for _ in 0..2 {
            stalled.push(send(address, all_but_a_byte.as_bytes()).await);
        }
        let refusals = stalled.iter_mut().map(|socket| Box::pin(hears(socket, "408")));
        let (was_refused, first, _) = select_all(refusals).await;
        let other = &mut stalled[1 - first];
        other.write_all(b" ").await.unwrap();
        assert!(was_refused && hears(other, "50000 bytes").await);
    }

    #[tokio::test]
    async fn a_body_that_comes_a_byte_at_a_time_keeps_no_buffer_for_each() {
        static KEPT: AtomicUsize = AtomicUsize::new(0);
        struct Buffer([u8; 1]);
        impl AsRef<[u8]> for Buffer {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }
        impl Drop for Buffer {
            fn drop(&mut self) {
                KEPT.fetch_sub(1, Ordering::Relaxed);
            }
        }
        let chunks = stream::iter(*b"slowly").map(|byte| {
            assert_eq!(KEPT.fetch_add(1, Ordering::Relaxed), 0);
            io::Result::Ok(Bytes::from_owner(Buffer([byte])))
        });
        assert_eq!(server(1).read_body(Body::from_stream(chunks)).await.unwrap(), b"slowly");
    }
}
