//! One gateway session: it identifies, keeps up the heartbeat, and resumes on a new connection when one drops.

use std::convert::Infallible;
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use serde::Deserialize;
use serde_json::json;
use serenity::all::{GatewayIntents, ShardInfo};
use serenity::constants::{Opcode, close_codes};
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tracing::{info, warn};

use super::socket::{Closed, Packet, Socket};
use crate::adapters::{Token, retry};
use crate::games::PROBE_EVERY;

/// For the gateway's greeting, and for its answer to a heartbeat.
const REPLY_LIMIT: Duration = Duration::from_secs(10);
/// After these, the session is given up for a new one.
const RESUMES: ExponentialBuilder = retry::ENDLESS.with_max_times(5);

/// Given each interaction's JSON.
pub type Submit<'a> = &'a (dyn Fn(&[u8]) + Sync);

#[derive(Debug, PartialEq, Eq)]
pub enum Ending {
    Over,
    /// With a close code after which Discord asks not to be tried again.
    Refused(u16),
}

pub struct Session<'a> {
    token: &'a Token,
    shard: ShardInfo,
    submit: Submit<'a>,
    /// Told whether interactions can arrive, again at each sign that they can.
    set_up: &'a (dyn Fn(bool) + Sync),
    /// What resuming takes, once Discord has given it and until Discord withdraws it.
    resumable: Option<Ready>,
    sequence: Option<u64>,
    /// Whether the present connection has been accepted.
    is_live: bool,
}

#[derive(Deserialize)]
struct Ready {
    session_id: String,
    resume_gateway_url: String,
}

#[derive(Deserialize)]
struct Hello {
    heartbeat_interval: u64,
}

impl<'a> Session<'a> {
    pub fn new(
        token: &'a Token,
        shard: ShardInfo,
        submit: Submit<'a>,
        set_up: &'a (dyn Fn(bool) + Sync),
    ) -> Session<'a> {
        Session { token, shard, submit, set_up, resumable: None, sequence: None, is_live: false }
    }

    pub async fn run(mut self, mut url: String) -> Ending {
        let mut pauses = RESUMES.build();
        loop {
            let Err(closed) = self.follow(&url).await;
            (self.set_up)(false);
            if std::mem::take(&mut self.is_live) {
                pauses = RESUMES.build();
            }
            let (ending, cause) = match closed {
                Closed::Code(code) => (ending(code), format!("closed with code {code}")),
                Closed::Lost(cause) => (None, cause),
            };
            warn!(shard = self.shard.id.0, cause, "no connection to Discord's gateway");
            let (None, Some(ready), Some(pause)) = (&ending, &self.resumable, pauses.next()) else {
                return ending.unwrap_or(Ending::Over);
            };
            url.clone_from(&ready.resume_gateway_url);
            sleep(pause).await;
        }
    }

    /// Passes one connection's interactions on until it closes.
    async fn follow(&mut self, url: &str) -> Result<Infallible, Closed> {
        let mut socket = Socket::connect(url).await?;
        let asked = self.introduce(&mut socket).await?;
        // Discord asks for one about every 41 s, and allows 120 packets a minute. Each answer lets the clocks run on.
        let every = asked.min(PROBE_EVERY);
        // Discord asks that the first come at a random moment.
        let mut next_beat = Instant::now() + every.mul_f64(rand::random());
        let mut reply_due = None;
        loop {
            match timeout_at(reply_due.unwrap_or(next_beat), socket.receive()).await {
                Ok(packet) => match packet? {
                    Packet { op: Opcode::HeartbeatAck, .. } => {
                        reply_due = None;
                        (self.set_up)(self.is_live);
                    }
                    Packet { op: Opcode::Heartbeat, .. } => {
                        socket.send(Opcode::Heartbeat, self.sequence.into()).await?
                    }
                    packet => self.receive(&packet)?,
                },
                Err(_) if reply_due.is_some() => return Err(Closed::silent()),
                Err(_) => {}
            }
            if reply_due.is_none() && next_beat <= Instant::now() {
                socket.send(Opcode::Heartbeat, self.sequence.into()).await?;
                (next_beat, reply_due) = (Instant::now() + every, Some(Instant::now() + asked.min(REPLY_LIMIT)));
            }
        }
    }

    /// Identifies or resumes, and gives the time between heartbeats that Discord asks for.
    async fn introduce(&self, socket: &mut Socket) -> Result<Duration, Closed> {
        let greeting = timeout(REPLY_LIMIT, socket.receive()).await.map_err(|_| Closed::silent())??;
        let hello: Hello = greeting.read().ok_or_else(|| Closed::Lost("it did not say hello".into()))?;
        let (token, name) = (self.token.expose(), env!("CARGO_PKG_NAME"));
        let (op, data) = match &self.resumable {
            Some(ready) => {
                (Opcode::Resume, json!({"token": token, "session_id": ready.session_id, "seq": self.sequence}))
            }
            None => {
                let properties = json!({"os": std::env::consts::OS, "browser": name, "device": name});
                let intents = GatewayIntents::empty().bits();
                (
                    Opcode::Identify,
                    json!({"token": token, "intents": intents, "shard": self.shard, "properties": properties}),
                )
            }
        };
        socket.send(op, data).await?;
        Ok(Duration::from_millis(hello.heartbeat_interval))
    }

    fn receive(&mut self, packet: &Packet) -> Result<(), Closed> {
        self.sequence = packet.sequence.or(self.sequence);
        match (packet.op, packet.event.as_deref()) {
            (Opcode::Dispatch, Some("INTERACTION_CREATE")) => {
                (self.submit)(packet.json().as_bytes());
            }
            (Opcode::Dispatch, Some(event @ ("READY" | "RESUMED"))) => {
                if event == "READY" {
                    self.resumable = packet.read();
                }
                info!(shard = self.shard.id.0, "connected to Discord's gateway");
                self.is_live = true;
                (self.set_up)(true);
            }
            (Opcode::Reconnect, _) => return Err(Closed::Lost("it asked for a new connection".into())),
            (Opcode::InvalidSession, _) => {
                self.resumable.take_if(|_| packet.read() != Some(true));
                return Err(Closed::Lost("it refused the session".into()));
            }
            _ => {}
        }
        Ok(())
    }
}

/// `None` if the session can be resumed after a close with this code.
fn ending(code: u16) -> Option<Ending> {
    match code {
        close_codes::AUTHENTICATION_FAILED | close_codes::INVALID_SHARD..=close_codes::DISALLOWED_GATEWAY_INTENTS => {
            Some(Ending::Refused(code))
        }
        close_codes::NOT_AUTHENTICATED | close_codes::INVALID_SEQUENCE | close_codes::SESSION_TIMEOUT..=4999 => {
            Some(Ending::Over)
        }
        _ => None,
    }
}
