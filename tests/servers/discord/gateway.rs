//! The gateway: sessions, shards, resuming, and ways to hang up.

use std::collections::{HashMap, VecDeque};
use std::net::SocketAddr;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::{APPLICATION, Discord, TOKEN, bot_user};
use crate::servers::post::new_id;

/// Server members, presences and message content.
const PRIVILEGED: u64 = 1 << 1 | 1 << 8 | 1 << 15;
/// How many events a session keeps, to send again after a resume.
const KEPT: usize = 64;

#[derive(Clone, Copy, Debug)]
pub enum HangUp {
    /// The connection ends with no word.
    Cut,
    /// A close frame, after which the session can be resumed.
    Close,
    /// A close frame, and the session is forgotten.
    Expire,
    /// A close frame with this code.
    Code(u16),
    /// The connection stays open, and its heartbeats go unanswered.
    Silence,
}

#[derive(Default)]
pub struct Gateway {
    pub recommended_shards: u64,
    /// The shard and the number of shards, from each IDENTIFY.
    pub identified: Vec<[u64; 2]>,
    pub resumed: usize,
    /// In place of Discord's own interval.
    pub heartbeat_millis: Option<u64>,
    /// The gateway's host, if it is not to be spelt as the API's.
    pub host: Option<&'static str>,
    silenced: Vec<Line>,
    /// By shard.
    sessions: HashMap<[u64; 2], Session>,
}

/// Frames for one connection. `None` cuts it.
type Line = UnboundedSender<Option<Message>>;

struct Session {
    id: String,
    line: Line,
    sequence: u64,
    recent: VecDeque<(u64, Message)>,
}

fn frame(packet: Value) -> Message {
    Message::text(packet.to_string())
}

fn closing(code: u16) -> Message {
    Message::Close(Some(CloseFrame { code, reason: "".into() }))
}

impl Session {
    fn send(&mut self, event: &str, data: Value) {
        self.sequence += 1;
        let message = frame(json!({"op": 0, "s": self.sequence, "t": event, "d": data}));
        let _ = self.line.send(Some(message.clone()));
        self.recent.push_back((self.sequence, message));
        self.recent.drain(..self.recent.len().saturating_sub(KEPT));
    }
}

impl Gateway {
    pub fn hang_up(&mut self, how: HangUp) {
        for session in self.sessions.values() {
            match how {
                HangUp::Cut => drop(session.line.send(None)),
                HangUp::Close => drop(session.line.send(Some(closing(4000)))),
                HangUp::Expire => drop(session.line.send(Some(closing(4009)))),
                HangUp::Code(code) => drop(session.line.send(Some(closing(code)))),
                HangUp::Silence => self.silenced.push(session.line.clone()),
            }
        }
        self.sessions.retain(|_, _| !matches!(how, HangUp::Expire));
    }

    pub(super) fn directions(&self, address: SocketAddr) -> Value {
        json!({
            "url": format!("ws://{}:{}/gateway", self.host.unwrap_or("127.0.0.1"), address.port()), "shards": self.recommended_shards.max(1),
            "session_start_limit": {"total": 1000, "remaining": 999, "reset_after": 1000, "max_concurrency": 16},
        })
    }

    /// Whether the server's shard has a session to take the interaction.
    pub(super) fn dispatch(&mut self, server: i64, interaction: Value) -> bool {
        let session = self.sessions.iter_mut().find(|([shard, total], _)| (server as u64 >> 22) % total == *shard);
        session.map(|(_, session)| session.send("INTERACTION_CREATE", interaction)).is_some()
    }

    fn receive(&mut self, packet: &Value, line: &Line, address: SocketAddr) -> Result<(), String> {
        let (data, send) = (&packet["d"], |message| drop(line.send(Some(message))));
        let has_token = data["token"].as_str().is_some_and(|token| token.trim_start_matches("Bot ") == TOKEN);
        match packet["op"].as_u64() {
            Some(1) if self.silenced.iter().any(|silent| silent.same_channel(line)) => {}
            Some(1) => send(frame(json!({"op": 11}))),
            Some(2 | 6) if !has_token => send(closing(4004)),
            Some(2) => {
                let intents = data["intents"].as_u64().or_else(|| data["intents"].as_str()?.parse().ok());
                if intents.is_none_or(|intents| intents & PRIVILEGED != 0) {
                    return Err(format!("IDENTIFY asks for the intents {}", data["intents"]));
                }
                let shard = serde_json::from_value(data["shard"].clone()).unwrap_or([0, 1]);
                let (id, recent) = (new_id().to_string(), VecDeque::new());
                let ready = json!({
                    "v": 10, "user": bot_user(), "guilds": [], "session_id": id, "shard": shard,
                    "resume_gateway_url": self.directions(address)["url"], "application": {"id": APPLICATION, "flags": 0},
                });
                self.identified.push(shard);
                let session = Session { id, line: line.clone(), sequence: 0, recent };
                self.sessions.entry(shard).insert_entry(session).get_mut().send("READY", ready);
            }
            Some(6) => match self.sessions.values_mut().find(|session| data["session_id"] == session.id) {
                Some(session) => {
                    let missed = session.recent.iter().filter(|(sequence, _)| Some(*sequence) > data["seq"].as_u64());
                    missed.for_each(|(_, message)| send(message.clone()));
                    session.line = line.clone();
                    session.send("RESUMED", json!({}));
                    self.resumed += 1;
                }
                None => send(frame(json!({"op": 9, "d": false}))),
            },
            _ => return Err(format!("the gateway has no use for {packet}")),
        }
        Ok(())
    }
}

pub async fn serve(State(discord): State<&'static Discord>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.on_upgrade(async |socket| converse(discord, socket).await.unwrap_or_default())
}

async fn converse(discord: &Discord, mut socket: WebSocket) -> Option<()> {
    let (line, mut outgoing) = unbounded_channel();
    let interval = discord.gateway().heartbeat_millis.unwrap_or(41_250);
    socket.send(frame(json!({"op": 10, "d": {"heartbeat_interval": interval}}))).await.ok()?;
    loop {
        tokio::select! {
            message = outgoing.recv() => socket.send(message??).await.ok()?,
            message = socket.recv() => {
                let Message::Text(packet) = message?.ok()? else { continue };
                let packet = serde_json::from_str(&packet).unwrap_or_default();
                let received = discord.gateway().receive(&packet, &line, discord.address);
                discord.stage.change(|chats| chats.offences.extend(received.err()));
            }
        }
    }
}
