//! A TCP relay on loopback between the bot and its database, which counts, delays or silences what passes.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};

use super::RUNTIME;

pub struct Relay {
    url: String,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    round_trips: AtomicU64,
    delay_millis: AtomicU64,
    /// A connection passes bytes only while this is what it was when the connection was made.
    generation: AtomicU64,
}

impl Relay {
    pub fn start(database_url: &str) -> Relay {
        let mut url = url::Url::parse(database_url).unwrap();
        let (server_port, state) = (url.port().unwrap(), Arc::new(State::default()));
        let listener = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        RUNTIME.spawn(accept(listener, server_port, state.clone()));
        Relay { url: url.into(), state }
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    /// How often the bot has sent something, and so waited for an answer.
    pub fn round_trips(&self) -> u64 {
        self.state.round_trips.load(Ordering::Relaxed)
    }

    /// Adds this much to each round trip.
    pub fn set_delay(&self, millis: u64) {
        self.state.delay_millis.store(millis, Ordering::Relaxed);
    }

    /// As in a failover: the open connections go quiet without closing, and new ones work.
    pub fn silence(&self) {
        self.state.generation.fetch_add(1, Ordering::Relaxed);
    }
}

async fn accept(listener: TcpListener, server_port: u16, state: Arc<State>) {
    while let Ok((bot, _)) = listener.accept().await {
        let Ok(server) = TcpStream::connect(("127.0.0.1", server_port)).await else { continue };
        bot.set_nodelay(true).and(server.set_nodelay(true)).unwrap();
        let ((from_bot, to_bot), (from_server, to_server)) = (bot.into_split(), server.into_split());
        tokio::spawn(pass_on(from_bot, to_server, state.clone(), true));
        tokio::spawn(pass_on(from_server, to_bot, state.clone(), false));
    }
}

async fn pass_on(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, state: Arc<State>, is_request: bool) {
    let (generation, mut buffer) = (state.generation.load(Ordering::Relaxed), vec![0; 1 << 16]);
    while let Ok(length @ 1..) = from.read(&mut buffer).await {
        if state.generation.load(Ordering::Relaxed) != generation {
            continue;
        }
        if is_request {
            state.round_trips.fetch_add(1, Ordering::Relaxed);
            let delay = state.delay_millis.load(Ordering::Relaxed);
            if delay > 0 {
                tokio::time::sleep(Duration::from_millis(delay)).await;
            }
        }
        if to.write_all(&buffer[..length]).await.is_err() {
            return;
        }
    }
}
