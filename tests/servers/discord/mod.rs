//! Discord as its users meet it. [`api`] and [`gateway`] are the sides that the bot calls.

mod api;
mod content;
mod gateway;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use axum::Router;
use axum::routing::any;
use ed25519_dalek::{Signer, SigningKey};
use serde_json::{Value, json};

pub use self::gateway::{Gateway, HangUp};
use super::http::{self, Balancer};
use super::limits::Limits;
use super::listener::{Port, Refusal, items};
use super::post::new_id;
use super::{Button, Person, Platform, Post, Stage, eventually, locked};

const TOKEN: &str = "discord.token.for-the-loopback-server";
pub const APPLICATION: &str = "900000000000000009";
/// Every interaction's token starts with this.
pub const INTERACTION_TOKEN: &str = "interaction-token-";
pub const SIGNING_KEY: [u8; 32] = [7; 32];
/// A server's channels have the ids from this one, and direct messages those from [`DIRECT`].
const CHANNELS: i64 = 700_000_000_000_000_000;
const DIRECT: i64 = 800_000_000_000_000_000;
/// View Channel, Send Messages and Attach Files.
const PERMISSIONS: &str = "35840";
const CATEGORY: &str = "600000000000000000";
const ADMINISTRATOR: &str = "8";
const DEFERS_AFTER: Duration = Duration::from_millis(1500);
const LONG_AGO: &str = "2026-01-01T00:00:00Z";

pub struct Discord {
    stage: Stage,
    address: SocketAddr,
    application: Mutex<Application>,
    gateway: Mutex<Gateway>,
    /// Where the interactions endpoint leads.
    pub balancer: Balancer,
}

/// What Discord knows of the bot.
#[derive(Default)]
pub struct Application {
    pub commands: Value,
    admins: Vec<i64>,
    banned: Vec<i64>,
    /// When the bot came to the server of each first channel, unless that was long ago.
    arrivals: HashMap<i64, String>,
    /// The first channel of the server that a later channel is in, and whether the later is a thread of it.
    siblings: HashMap<i64, (i64, bool)>,
    /// Whether interactions go over HTTP instead of the gateway.
    pub has_endpoint: bool,
    pub requires_code_grant: bool,
    /// Whether `ar` is refused as a locale.
    pub refuses_arabic: bool,
    /// Its `integration_types_config`, if not both kinds of install are allowed.
    pub installation: Value,
    interactions: HashMap<i64, Interaction>,
    /// The post that each nonce made.
    nonces: HashMap<String, i64>,
}

impl Application {
    fn installation(&self) -> Value {
        if self.installation.is_null() { json!({"0": {}, "1": {}}) } else { self.installation.clone() }
    }
}

struct Interaction {
    chat: i64,
    /// The post that was tapped, or the first reply.
    original: Option<i64>,
    has_expired: bool,
    /// Whether its reply is deferred, and has yet to be filled.
    is_loading: bool,
}

impl Discord {
    pub fn start() -> &'static Discord {
        let port = Port::open();
        let discord: &Discord = Box::leak(Box::new(Discord {
            stage: Stage::default(),
            address: port.address,
            application: Mutex::default(),
            gateway: Mutex::default(),
            balancer: Balancer::default(),
        }));
        let routes = Router::new().route("/gateway", any(gateway::serve)).fallback(api::serve);
        port.serve(&discord.stage, routes.with_state(discord));
        discord
    }

    pub fn application(&self) -> MutexGuard<'_, Application> {
        locked(&self.application)
    }

    pub fn gateway(&self) -> MutexGuard<'_, Gateway> {
        locked(&self.gateway)
    }

    /// Another channel of the server that `first` is in, or a thread in `first`.
    pub fn new_channel(&self, first: i64, is_thread: bool) -> i64 {
        let chat = self.new_group();
        self.application().siblings.insert(chat, (first, is_thread));
        chat
    }

    /// As if a quarter of an hour had passed, though not on the bot's clock.
    pub fn expire_tokens(&self) {
        self.application().interactions.values_mut().for_each(|interaction| interaction.has_expired = true);
    }

    /// Returns the interaction's id, or `None` if it did not reach the bot. Discord does not try twice.
    fn interact(&self, chat: i64, from: &Person, kind: u8, data: Value, tapped: Option<&Post>) -> Option<i64> {
        let id = new_id();
        let mut interaction = json!({
            "type": kind, "data": data, "id": id.to_string(), "token": format!("{INTERACTION_TOKEN}{id}"),
            "application_id": APPLICATION, "version": 1, "channel_id": chat.to_string(), "locale": "en-US",
            "app_permissions": PERMISSIONS, "entitlements": [], "attachment_size_limit": 10 << 20,
        });
        let (first, is_thread) = self.application().siblings.get(&chat).copied().unwrap_or((chat, false));
        // A server's shard comes from the bits above the lowest 22.
        let is_between_friends = self.stage.read(|chats| chats.without_bot.contains(&chat));
        let server = (chat < DIRECT && !is_between_friends).then_some((first - CHANNELS) << 22);
        if let Some(server) = server {
            interaction["guild_id"] = server.to_string().into();
            interaction["channel"] =
                json!({"id": chat.to_string(), "type": 0, "name": "the-café", "parent_id": CATEGORY});
            if is_thread {
                (interaction["channel"]["type"], interaction["channel"]["parent_id"]) =
                    (11.into(), first.to_string().into());
                interaction["app_permissions"] = ADMINISTRATOR.into();
            }
            let permissions = if self.application().admins.contains(&from.id) { ADMINISTRATOR } else { PERMISSIONS };
            interaction["member"] = json!({
                "user": user(from), "roles": [], "joined_at": LONG_AGO, "flags": 0, "deaf": false, "mute": false,
                "permissions": permissions,
            });
        } else {
            (interaction["user"], interaction["context"]) = (user(from), if is_between_friends { 2 } else { 1 }.into());
        }
        if let Some(post) = tapped {
            interaction["message"] = posted(post);
        }
        let mut application = self.application();
        application.interactions.insert(
            id,
            Interaction { chat, original: tapped.map(|post| post.id), has_expired: false, is_loading: false },
        );
        let has_endpoint = application.has_endpoint;
        drop(application);
        if !has_endpoint {
            return self.gateway().dispatch(server.unwrap_or(0), interaction).then_some(id);
        }
        let (body, began) = (interaction.to_string(), Instant::now());
        let headers = signed(SIGNING_KEY, jiff::Timestamp::now().as_second(), &body);
        let (_, reply) =
            http::post(self.balancer.pick()?, "/discord", &headers, &body).filter(|reply| reply.0 == 200)?;
        if let Err(Refusal::Offence(offence)) = self.acknowledge(id, &serde_json::from_str(&reply).unwrap()) {
            panic!("Discord would refuse an interaction's response: {offence}");
        }
        // A tap's deferral looks like its acknowledgement but promises nothing, so whoever may have got one taps again.
        (tapped.is_none() || began.elapsed() < DEFERS_AFTER).then_some(id)
    }
}

impl Platform for Discord {
    fn name(&self) -> &'static str {
        "discord"
    }

    fn stage(&self) -> &Stage {
        &self.stage
    }

    fn token(&self) -> (&'static str, &'static str) {
        ("DISCORD_TOKEN", TOKEN)
    }

    fn api_url(&self) -> (&'static str, String) {
        ("DISCORD_API_URL", format!("http://{}", self.address))
    }

    fn new_group(&self) -> i64 {
        self.stage.open_chat(CHANNELS + new_id())
    }

    fn make_admin(&self, person: &Person) {
        self.application().admins.push(person.id);
    }

    fn ban_unreported(&self, person: &Person) {
        self.application().banned.push(person.id);
    }

    fn add_bot(&self) -> i64 {
        let chat = self.new_group();
        self.application().arrivals.insert(chat, jiff::Timestamp::now().to_string());
        chat
    }

    fn enforce_limits(&self) {
        self.stage.change(|chats| chats.limits = Some(Limits::new(|_| (5, 5), (50, 1))));
    }

    fn private_chat(&self, with: &Person) -> i64 {
        self.stage.open_chat(DIRECT + with.id)
    }

    fn challenge_inline(&self, chat: i64, from: &Person, options: &str) {
        let is_offered = |command: &Value| {
            command["name"] == "newgame"
                && items(&command["integration_types"]).contains(&1.into())
                && items(&command["contexts"]).contains(&2.into())
        };
        assert!(items(&self.application().commands).iter().any(is_offered), "/newgame is not offered between friends");
        self.say(chat, from, format!("/newgame {options}").trim(), None);
    }

    /// Only what is registered can be typed. Someone whose command fails to arrive types it again.
    fn say(&self, chat: i64, from: &Person, command: &str, naming: Option<&Person>) {
        let (name, words) = command[1..].split_once(' ').unwrap_or((&command[1..], ""));
        let registered = items(&self.application().commands).iter().find(|known| known["name"] == name).cloned();
        let registered = registered.unwrap_or_else(|| panic!("/{name} is not registered"));
        // The client keeps what is typed after a command only if it can tell which option that fills.
        let options = match (items(&registered["options"]), naming) {
            (_, None) if words.is_empty() => json!([]),
            ([only], Some(named)) if only["type"] == 6 => json!([{"type": 6, "value": named.id.to_string()}]),
            ([_], Some(named)) => json!([{"type": 3, "value": format!("<@{}> {words}", named.id)}]),
            ([_], None) => json!([{"type": 3, "value": words}]),
            _ => panic!("what is typed after /{name} would be dropped"),
        };
        let users: HashMap<_, _> = naming.map(|named| (named.id.to_string(), user(named))).into_iter().collect();
        let data = json!({"id": "1", "name": name, "type": 1, "options": options, "resolved": {"users": users}});
        eventually("a command to get through", || self.interact(chat, from, 2, data.clone(), None));
    }

    fn tap(&self, post: &Post, from: &Person, button: &Button) -> Option<i64> {
        let data = match &button.menu {
            Some(menu) => json!({"component_type": 3, "custom_id": menu, "values": [button.data]}),
            None => json!({"component_type": 2, "custom_id": button.data}),
        };
        self.interact(post.chat, from, 3, data, Some(post))
    }
}

/// What goes in `DISCORD_PUBLIC_KEY`.
pub fn public_key(key: [u8; 32]) -> String {
    hex::encode(SigningKey::from_bytes(&key).verifying_key().to_bytes())
}

/// The headers of an interaction over HTTP.
pub fn signed(key: [u8; 32], time: i64, body: &str) -> [(&'static str, String); 2] {
    let signature = SigningKey::from_bytes(&key).sign(format!("{time}{body}").as_bytes());
    [("x-signature-ed25519", hex::encode(signature.to_bytes())), ("x-signature-timestamp", time.to_string())]
}

fn user(person: &Person) -> Value {
    let handle = person.handle.as_deref().unwrap_or("someone");
    json!({
        "id": person.id.to_string(), "username": handle, "global_name": person.name, "discriminator": "0",
        // Discord's schema allows this null, and serenity's types do not.
        "avatar_decoration_data": {"asset": "0f".repeat(16), "sku_id": null},
    })
}

fn bot_user() -> Value {
    json!({"id": APPLICATION, "username": "Mahbousa", "discriminator": "0", "bot": true})
}

fn posted(post: &Post) -> Value {
    json!({
        "id": post.id.to_string(), "channel_id": post.chat.to_string(), "type": 0, "author": bot_user(),
        "content": post.text, "timestamp": LONG_AGO, "tts": false, "pinned": false, "mention_everyone": false,
        "mentions": [], "mention_roles": [], "attachments": [], "embeds": [],
        "flags": if post.ephemeral { content::EPHEMERAL } else { 0 },
    })
}
