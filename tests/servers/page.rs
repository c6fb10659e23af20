//! The touch board's side of its socket, without a browser.

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};

use hmac::{Hmac, KeyInit, Mac};
use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use sha2::Sha256;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};
use url::Url;

use super::post::new_id;
use super::{PATIENCE, Person, Platform, Table, Telegram, http};

/// Nothing is ever sent to it: a test takes the secret from a link, and connects to the bot's own address.
pub const PUBLIC_URL: &str = "http://127.0.0.1:9/games";

pub struct Page {
    socket: WebSocket<TcpStream>,
    /// The last state that it was sent.
    pub state: Value,
    /// The ways through the turn in hand, which are sent only once.
    moves: Value,
}

/// The game that a link opens on, and the proof that it carries.
pub fn read_link(link: &str) -> (String, Value) {
    let url = Url::parse(link).unwrap();
    let game = url.query().and_then(|query| query.strip_prefix("game="));
    match url.fragment().unwrap().split_once('=').unwrap() {
        ("key", secret) => (game.unwrap_or_default().into(), json!({"link": secret})),
        (_, key) => (key.split('.').next().unwrap().into(), json!({"watch": key})),
    }
}

/// The proof that Telegram gives a Mini App which this user opens now.
pub fn init_data(telegram: &Telegram, user: i64) -> Value {
    let sign = |key: &[u8], text: &str| Hmac::<Sha256>::new_from_slice(key).unwrap().chain_update(text).finalize();
    let (now, user) = (jiff::Timestamp::now().as_second(), json!({"id": user, "first_name": "Salma"}));
    let key = sign(b"WebAppData", telegram.token().1).into_bytes();
    let hash = hex::encode(sign(&key, &format!("auth_date={now}\nuser={user}")).into_bytes());
    json!({"telegram": format!("auth_date={now}&user={user}&hash={hash}")})
}

/// Has the person tap Open board in the board's menu, and returns the link that they alone are shown.
pub fn personal_link(table: &Table, person: &Person) -> String {
    let seen = table.posts().len();
    table.pick(person, "Open board");
    table.wait("a personal link", |chats| {
        let buttons =
            chats.posts[&table.chat][seen..].iter().filter(|post| post.ephemeral).flat_map(|post| &post.buttons);
        buttons.map(|button| button.data.clone()).find(|link| link.contains("#key="))
    })
}

impl Page {
    /// A socket that has said nothing yet.
    pub fn silent(bot: SocketAddr) -> Page {
        let stream = TcpStream::connect(bot).unwrap();
        stream.set_nodelay(true).and_then(|()| stream.set_read_timeout(Some(PATIENCE))).unwrap();
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let url = format!("ws://{bot}/play/socket");
        let (socket, _) = tungstenite::client::client_with_config(url, stream, Some(config)).unwrap();
        Page { socket, state: Value::Null, moves: Value::Null }
    }

    /// Returns the page and the answer to its proof.
    pub fn connect(bot: SocketAddr, proof: &Value) -> (Page, Value) {
        let mut page = Page::silent(bot);
        page.send(json!({"type": "hello", "proof": proof}));
        let answer = page.receive().expect("the socket closed without a word");
        (page, answer)
    }

    /// Returns once the link's game is showing.
    pub fn open(bot: SocketAddr, link: &str) -> Page {
        let (game, proof) = read_link(link);
        let (mut page, _) = Page::connect(bot, &proof);
        page.ask(json!({"type": "open", "game": game}), "state");
        page
    }

    pub fn send(&mut self, request: Value) {
        self.socket.send(Message::text(request.to_string())).unwrap();
    }

    /// As many as go before the bot closes the socket.
    pub fn send_frames(&mut self, mut frames: impl Iterator<Item = Message>) {
        let _ = frames.try_for_each(|frame| self.socket.write(frame)).and_then(|()| self.socket.flush());
    }

    /// `None` once the bot has closed the socket.
    pub fn receive(&mut self) -> Option<Value> {
        let reply: Value = loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => break serde_json::from_str(&text).unwrap(),
                Ok(Message::Pong(_)) => {}
                Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => panic!("no reply"),
                _ => return None,
            }
        };
        if reply["type"] == "state" {
            self.state = reply.clone();
            if !reply["match"]["moves"].is_null() {
                self.moves = reply["match"]["moves"].clone();
            }
        }
        Some(reply)
    }

    /// The next reply of this type.
    #[track_caller]
    pub fn expect(&mut self, kind: &str) -> Value {
        loop {
            let reply = self.receive().expect("the socket closed");
            if reply["type"] == kind {
                return reply;
            }
            assert_ne!(reply["type"], "refused", "{reply}");
        }
    }

    #[track_caller]
    pub fn ask(&mut self, request: Value, kind: &str) -> Value {
        self.send(request);
        self.expect(kind)
    }

    pub fn key(&self) -> Value {
        self.state["match"]["key"].clone()
    }

    pub fn may(&self, action: &str) -> bool {
        self.state["match"]["allowed"].as_array().unwrap().contains(&action.into())
    }

    /// A request under a new id, for the board that is showing.
    pub fn request(&self, action: &str, steps: Value) -> Value {
        json!({"type": "act", "id": new_id().to_string(), "action": action, "key": self.key(), "steps": steps})
    }

    /// A roll, or one step at random, if it is this page's turn.
    pub fn choose(&self) -> Option<Value> {
        if !self.may("move") {
            return self.may("roll").then(|| self.request("roll", json!([])));
        }
        let from = |stage: &Value| self.moves[stage.as_u64().unwrap() as usize].as_array().unwrap();
        let mut next = from(&json!(0));
        for step in self.state["match"]["inHand"]["steps"].as_array().unwrap() {
            next = from(&next.iter().find(|legal| legal[0] == step[0] && legal[1] == step[1]).unwrap()[2]);
        }
        let step = next.choose(&mut rand::rng()).unwrap();
        Some(self.request("move", json!([[step[0], step[1]]])))
    }
}

/// The bytes on the wire, headers included, of the page and all that it loads in Arabic, the longer language.
pub fn first_load(bot: SocketAddr) -> usize {
    let (_, index) = http::get(bot, "/play/").unwrap();
    let linked = index.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    let size = |path: &str| {
        let (mut stream, mut response) = (TcpStream::connect(bot).unwrap(), Vec::new());
        let request =
            format!("GET /play/{path} HTTP/1.1\r\nhost: bot\r\naccept-encoding: gzip\r\nconnection: close\r\n\r\n");
        stream.write_all(request.as_bytes()).and_then(|()| stream.read_to_end(&mut response)).unwrap();
        assert!(response.starts_with(b"HTTP/1.1 200"), "{path}");
        response.len()
    };
    ["", "words/ar.json"].into_iter().chain(linked).map(size).sum()
}
