//! The side of HTTP that the two servers share: taking connections, and reading a call's body.

use std::net::SocketAddr;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::header::CONTENT_TYPE;
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};

use super::{File, RUNTIME, Stage};

pub struct Port {
    socket: TcpListener,
    pub address: SocketAddr,
}

impl Port {
    pub fn open() -> Port {
        let socket = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        Port { address: socket.local_addr().unwrap(), socket }
    }

    /// Serves until the process ends, so that a later test's server cannot inherit this one's callers.
    pub fn serve(self, stage: &'static Stage, routes: Router) {
        RUNTIME.spawn(axum::serve(Listener { port: self, stage }, routes).into_future());
    }
}

struct Listener {
    port: Port,
    stage: &'static Stage,
}

impl axum::serve::Listener for Listener {
    type Io = TcpStream;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (TcpStream, SocketAddr) {
        loop {
            let (stream, peer) = axum::serve::Listener::accept(&mut self.port.socket).await;
            if !self.stage.is_down() && stream.set_nodelay(true).is_ok() {
                return (stream, peer);
            }
        }
    }

    fn local_addr(&self) -> std::io::Result<SocketAddr> {
        Ok(self.port.address)
    }
}

/// A call's JSON, or its form's fields and upload.
pub struct Body {
    pub fields: Value,
    upload: Option<Bytes>,
}

impl Body {
    /// `None` if the caller died halfway.
    pub async fn read(request: Request) -> Option<Body> {
        if !request.headers().get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
            let bytes = Bytes::from_request(request, &()).await.ok()?;
            return Some(Body { fields: serde_json::from_slice(&bytes).unwrap_or_default(), upload: None });
        }
        let mut form = Multipart::from_request(request, &()).await.ok()?;
        let mut body = Body { fields: json!({}), upload: None };
        while let Some(part) = form.next_field().await.ok()? {
            let name = part.name()?.to_owned();
            if part.file_name().is_some() {
                body.upload = Some(part.bytes().await.ok()?);
            } else {
                let text = part.text().await.ok()?;
                let nested = serde_json::from_str(&text).ok().filter(|_| name != "caption");
                body.fields[name] = nested.unwrap_or(Value::String(text));
            }
        }
        Some(body)
    }

    pub fn file(&self) -> Result<Option<File>, String> {
        self.upload.as_deref().map(File::read).transpose()
    }
}

/// Why a server does not carry out a call.
pub enum Refusal {
    /// The status and body of an error that any bot meets.
    Routine(u16, Value),
    /// A call that a correct bot never makes.
    Offence(String),
}

impl From<String> for Refusal {
    fn from(offence: String) -> Refusal {
        Refusal::Offence(offence)
    }
}

/// The items of a JSON array that may be absent.
pub fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(string: &Value) -> &str {
    string.as_str().unwrap_or_default()
}
