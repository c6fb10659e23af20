//! A page's WebSocket as requests and replies, within limits of size and time.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use futures_util::SinkExt;
use tokio::time::timeout;

use super::protocol::{Reply, Request};
use crate::adapters::connections::Connection;

/// Init data is the longest thing that a page sends.
const LONGEST_MESSAGE: usize = 8 << 10;
const READ_BUFFER: usize = 1 << 10;
/// Pings and empty fragments are no part of any message, so without these they could come without end.
const BYTES_FOR_THE_PROOF: usize = LONGEST_MESSAGE + 2 * READ_BUFFER;
const BYTES_FOR_A_REQUEST: usize = 4 * READ_BUFFER;
/// For the page to take what it is sent.
const PATIENCE: Duration = Duration::from_secs(10);

/// The page has gone, or has done something that no page does.
pub struct Closed;

pub struct Wire {
    socket: WebSocket,
    connection: Arc<Connection>,
}

impl Wire {
    /// The default buffers would take 256 KiB for each page.
    pub fn configure(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
        let upgrade = upgrade.read_buffer_size(READ_BUFFER).write_buffer_size(0);
        upgrade.max_frame_size(LONGEST_MESSAGE).max_message_size(LONGEST_MESSAGE)
    }

    pub fn new(socket: WebSocket, connection: Arc<Connection>) -> Wire {
        connection.allow_bytes(BYTES_FOR_THE_PROOF);
        Wire { socket, connection }
    }

    /// Dropping the wait loses nothing.
    pub async fn receive(&mut self) -> Result<Request, Closed> {
        let request = tokio::select! {
            biased;
            () = self.connection.evicted() => Err(Closed),
            request = next_request(&mut self.socket) => request,
        };
        self.connection.allow_bytes(BYTES_FOR_A_REQUEST);
        request
    }

    pub async fn send(&mut self, reply: &Reply) -> Result<(), Closed> {
        let text = serde_json::to_string(reply).expect("a reply has only string keys");
        in_time(self.socket.send(Message::text(text))).await
    }
}

async fn next_request(socket: &mut WebSocket) -> Result<Request, Closed> {
    loop {
        match socket.recv().await {
            Some(Ok(Message::Text(text))) => return serde_json::from_str(&text).map_err(|_| Closed),
            // Some proxies send these to keep a connection open. The library queues a pong for each ping, and would
            // go on reading whether or not they are taken.
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => in_time(socket.flush()).await?,
            _ => return Err(Closed),
        }
    }
}

async fn in_time(writing: impl Future<Output = Result<(), axum::Error>>) -> Result<(), Closed> {
    timeout(PATIENCE, writing).await.ok().and_then(Result::ok).ok_or(Closed)
}
