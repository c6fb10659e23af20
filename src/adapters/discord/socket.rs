//! One connection to the gateway. It is opened with our HTTP client, because serenity's cannot go through a proxy.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use reqwest::header::{CONNECTION, SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_VERSION, UPGRADE, USER_AGENT};
use reqwest::{StatusCode, Upgraded};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use serenity::constants::{self, Opcode};
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::client::generate_key;
use tokio_tungstenite::tungstenite::protocol::Role;
use tracing::warn;
use url::Url;

use crate::adapters::network;

const CONNECT_LIMIT: Duration = Duration::from_secs(15);
const SEND_LIMIT: Duration = Duration::from_secs(10);

pub struct Socket(WebSocketStream<Upgraded>);

/// What the gateway sends.
#[derive(Deserialize)]
pub struct Packet {
    pub op: Opcode,
    #[serde(rename = "s")]
    pub sequence: Option<u64>,
    #[serde(rename = "t")]
    pub event: Option<String>,
    #[serde(rename = "d")]
    data: Option<Box<RawValue>>,
}

impl Packet {
    pub fn json(&self) -> &str {
        self.data.as_deref().map_or("null", RawValue::get)
    }

    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(self.json()).ok()
    }
}

/// Why a connection is over.
pub enum Closed {
    /// By Discord, with this code.
    Code(u16),
    /// With a cause for the log.
    Lost(String),
}

impl Socket {
    pub async fn connect(url: &str) -> Result<Socket, Closed> {
        let address = url.strip_prefix("ws").and_then(|rest| Url::parse(&format!("http{rest}")).ok());
        let mut address = address.ok_or_else(|| Closed::Lost("its address is no WebSocket's".into()))?;
        address.set_query(Some(&format!("v={}&encoding=json", constants::GATEWAY_VERSION)));
        let client =
            network::client(address.as_str(), "The gateway's address").map_err(|fatal| Closed::Lost(fatal.0))?;
        let request = client
            .get(address)
            .header(CONNECTION, "Upgrade")
            .header(UPGRADE, "websocket")
            .header(SEC_WEBSOCKET_VERSION, "13")
            .header(SEC_WEBSOCKET_KEY, generate_key())
            .header(USER_AGENT, constants::USER_AGENT);
        let lost = |error: reqwest::Error| Closed::Lost(network::describe(&network::failure(&error)).into());
        let response = timeout(CONNECT_LIMIT, request.send()).await.map_err(|_| Closed::silent())?.map_err(lost)?;
        if response.status() != StatusCode::SWITCHING_PROTOCOLS {
            return Err(Closed::Lost(format!("HTTP {}", response.status())));
        }
        let stream = response.upgrade().await.map_err(lost)?;
        Ok(Socket(WebSocketStream::from_raw_socket(stream, Role::Client, None).await))
    }

    pub async fn send(&mut self, op: Opcode, data: Value) -> Result<(), Closed> {
        let frame = Message::Text(json!({"op": op, "d": data}).to_string());
        timeout(SEND_LIMIT, self.0.send(frame)).await.map_err(|_| Closed::silent())?.map_err(Closed::broken)
    }

    /// Dropping this future loses no packet.
    pub async fn receive(&mut self) -> Result<Packet, Closed> {
        loop {
            match self.0.next().await.transpose().map_err(Closed::broken)? {
                Some(Message::Text(text)) => match serde_json::from_str(&text) {
                    Ok(packet) => return Ok(packet),
                    Err(_) => warn!("skipped a packet from Discord's gateway that cannot be read"),
                },
                Some(Message::Close(Some(frame))) => return Err(Closed::Code(frame.code.into())),
                Some(Message::Close(None)) | None => return Err(Closed::Lost("it hung up".into())),
                Some(_) => {}
            }
        }
    }
}

impl Closed {
    pub fn silent() -> Closed {
        Closed::Lost("no reply in time".into())
    }

    fn broken(error: impl std::error::Error) -> Closed {
        Closed::Lost(network::redact(&error.to_string()))
    }
}
