//! Telegram as its users meet it. [`api`] is the side that the bot calls.

mod api;
mod content;
mod ephemeral;
mod inline;

use std::collections::{HashMap, VecDeque};
use std::net::SocketAddr;
use std::sync::{Mutex, MutexGuard};
use std::time::Instant;

use axum::Router;
use serde_json::{Value, json};
use tokio::sync::{Notify, RwLock};

pub use self::ephemeral::Ephemerals;
use super::http::{self, Balancer};
use super::limits::Limits;
use super::listener::{Port, items};
use super::post::new_id;
use super::{Button, Person, Platform, Post, Stage, eventually, locked};

const TOKEN: &str = "4242:telegram-token-for-the-loopback-server";
pub const BOT_ID: i64 = 4242 << 20;
pub const HANDLE: &str = "mahbousa_bot";
pub const SECRET_HEADER: &str = "x-telegram-bot-api-secret-token";
/// Supergroups have the ids below this one, and basic groups the negative ones above.
const SUPERGROUPS: i64 = -1_000_000_000_000;

/// Telegram's ids have at most 52 bits.
const NO_CHAT: i64 = -(1 << 52);

pub struct Telegram {
    stage: Stage,
    address: SocketAddr,
    account: Mutex<Account>,
    arrived: Notify,
    lookups: RwLock<()>,
    /// Where the webhook, and the address of any picture, leads.
    pub balancer: Balancer,
}

/// What Telegram knows of the bot.
#[derive(Default)]
pub struct Account {
    /// The command menus, by scope and language code. Those for everyone else have an empty code.
    pub menus: HashMap<(String, String), Value>,
    pub ephemerals: Ephemerals,
    /// Its address and its secret.
    pub webhook: Option<(String, String)>,
    pub webhook_error: Option<&'static str>,
    /// Whether another process is polling with the same token.
    pub has_rival: bool,
    pub privacy_mode: bool,
    pub barred_from_groups: bool,
    /// Each description that was set, with its language code.
    pub descriptions: Vec<(String, String)>,
    /// The bot's username, if it is no longer [`HANDLE`].
    pub renamed: Option<&'static str>,
    /// A second username, by user.
    pub other_handles: HashMap<i64, &'static str>,
    /// They administer every group.
    pub admins: Vec<Person>,
    banned: Vec<i64>,
    pub unconfirmed: VecDeque<Value>,
    /// Its offset and its time.
    last_poll: Option<(Value, Instant)>,
    /// The one topic of each forum.
    topics: HashMap<i64, i64>,
    upgrades: HashMap<i64, i64>,
    pub inline_is_off: bool,
    /// By query id, until whoever asked has seen them.
    query_answers: HashMap<String, Value>,
    /// The addresses that have been fetched, and the ids of the photos that have been sent.
    pub pictures: Vec<String>,
    /// The kinds of update that the bot has asked for, once it has.
    wanted: Option<Value>,
}

impl Account {
    fn listen_for(&mut self, fields: &Value) {
        self.wanted = Some(fields["allowed_updates"].clone());
    }
}

impl Telegram {
    pub fn start() -> &'static Telegram {
        let port = Port::open();
        let telegram: &Telegram = Box::leak(Box::new(Telegram {
            stage: Stage::default(),
            address: port.address,
            account: Mutex::default(),
            arrived: Notify::new(),
            lookups: RwLock::new(()),
            balancer: Balancer::default(),
        }));
        port.serve(&telegram.stage, Router::new().fallback(api::serve).with_state(telegram));
        telegram
    }

    pub fn account(&self) -> MutexGuard<'_, Account> {
        locked(&self.account)
    }

    /// No question about a group's admins is answered until this is dropped.
    pub fn stall_lookups(&self) -> impl Sized {
        self.lookups.blocking_write()
    }

    /// Makes a group a forum whose people all write in one topic, and returns that.
    pub fn open_topic(&self, chat: i64) -> i64 {
        *self.account().topics.entry(chat).or_insert_with(new_id)
    }

    pub fn new_basic_group(&self) -> i64 {
        self.stage.open_chat(-new_id())
    }

    /// Makes a basic group a supergroup, and returns its new id.
    pub fn upgrade(&self, old: i64, by: &Person) -> i64 {
        let new = self.new_group();
        self.account().upgrades.insert(old, new);
        for (chat, field, other) in [(old, "migrate_to_chat_id", new), (new, "migrate_from_chat_id", old)] {
            let mut notice = envelope(chat, new_id(), None, user(by));
            notice[field] = other.into();
            self.deliver("message", notice);
        }
        new
    }

    /// An admin writes under the group's own name.
    pub fn say_anonymously(&self, chat: i64, command: &str) {
        let mut message = self.message(chat, &Person::new("Group"), command, None);
        message["from"] = json!({"id": 1_087_968_824, "is_bot": true, "first_name": "Group"});
        message["sender_chat"] = message["chat"].clone();
        self.deliver("message", message);
    }

    /// A command that the menu marks as ephemeral, which no one else sees.
    pub fn say_unseen(&self, chat: i64, from: &Person, command: &str) {
        let mut message = self.message(chat, from, command, None);
        ephemeral::renumber(&mut message);
        self.deliver("message", message);
    }

    pub fn message(&self, chat: i64, from: &Person, command: &str, naming: Option<&Person>) -> Value {
        let topic = self.account().topics.get(&chat).copied();
        let mut message = envelope(chat, new_id(), topic, user(from));
        let length = |text: &str| text.encode_utf16().count();
        let (mut text, mut entities) = (command.to_owned(), Vec::new());
        if let Some(name) = command.split(' ').next().filter(|name| name.starts_with('/')) {
            entities.push(json!({"type": "bot_command", "offset": 0, "length": length(name)}));
        }
        if let Some(named) = naming {
            let (shown, mut entity) = match &named.handle {
                Some(handle) => (format!("@{handle}"), json!({"type": "mention"})),
                None => (named.name.clone(), json!({"type": "text_mention", "user": user(named)})),
            };
            (entity["offset"], entity["length"]) = ((length(command) + 1).into(), length(&shown).into());
            text = format!("{command} {shown}");
            entities.push(entity);
        }
        (message["text"], message["entities"]) = (text.into(), entities.into());
        if let Some(topic) = topic {
            // Every message in a topic comes as a reply to the one that opened it.
            message["reply_to_message"] = envelope(chat, topic, Some(topic), user(&Person::new("Founder")));
            message["reply_to_message"]["forum_topic_created"] = json!({"name": "Games", "icon_color": 7_322_096});
        }
        message
    }

    /// Queues an update for polling, or posts it to the webhook until that answers 200.
    pub fn deliver(&self, kind: &str, content: Value) {
        let mut account = self.account();
        assert!(
            account.wanted.as_ref().is_none_or(|wanted| items(wanted).contains(&kind.into())),
            "{kind} is not wanted"
        );
        let update = json!({"update_id": new_id(), kind: content});
        let Some((_, secret)) = account.webhook.clone().filter(|_| self.balancer.pick().is_some()) else {
            account.unconfirmed.push_back(update);
            return self.arrived.notify_waiters();
        };
        drop(account);
        let (headers, update) = ([(SECRET_HEADER, secret)], in_order(&update));
        eventually("the webhook to take an update", || {
            http::post(self.balancer.pick()?, "/telegram", &headers, &update).filter(|(status, _)| *status == 200)
        });
    }
}

impl Platform for Telegram {
    fn name(&self) -> &'static str {
        "telegram"
    }

    fn stage(&self) -> &Stage {
        &self.stage
    }

    fn token(&self) -> (&'static str, &'static str) {
        ("TELEGRAM_TOKEN", TOKEN)
    }

    fn api_url(&self) -> (&'static str, String) {
        ("TELEGRAM_API_URL", format!("http://{}", self.address))
    }

    fn new_group(&self) -> i64 {
        self.stage.open_chat(SUPERGROUPS - new_id())
    }

    fn make_admin(&self, person: &Person) {
        self.account().admins.push(person.clone());
    }

    fn ban_unreported(&self, person: &Person) {
        self.account().banned.push(person.id);
    }

    fn add_bot(&self) -> i64 {
        let (chat, member) = (self.new_group(), |status| json!({"user": bot_user(), "status": status}));
        let mut change = envelope(chat, 0, None, user(&Person::new("Founder")));
        (change["old_chat_member"], change["new_chat_member"]) = (member("left"), member("member"));
        self.deliver("my_chat_member", change);
        chat
    }

    fn enforce_limits(&self) {
        self.stage
            .change(|chats| chats.limits = Some(Limits::new(|chat| if chat < 0 { (20, 60) } else { (8, 5) }, (30, 1))));
    }

    fn private_chat(&self, with: &Person) -> i64 {
        self.stage.open_chat(with.id)
    }

    fn challenge_inline(&self, chat: i64, from: &Person, options: &str) {
        self.send_result(chat, &self.query(from, options)["results"][0]);
    }

    fn say(&self, chat: i64, from: &Person, command: &str, naming: Option<&Person>) {
        self.deliver("message", self.message(chat, from, command, naming));
    }

    fn tap(&self, post: &Post, from: &Person, button: &Button) -> Option<i64> {
        let id = new_id();
        let mut query = json!({"id": id.to_string(), "from": user(from), "chat_instance": post.chat.to_string(), "data": button.data});
        if self.stage.read(|chats| chats.without_bot.contains(&post.chat)) {
            query["inline_message_id"] = inline::message_id(post).into();
        } else {
            query["message"] = posted(post);
        }
        self.deliver("callback_query", query);
        Some(id)
    }
}

/// An update as Telegram writes it, with its id first.
pub fn in_order(update: &Value) -> String {
    let (kind, content) = update.as_object().unwrap().iter().find(|(name, _)| *name != "update_id").unwrap();
    format!(r#"{{"update_id":{},"{kind}":{content}}}"#, update["update_id"])
}

fn user(person: &Person) -> Value {
    let mut user = json!({"id": person.id, "is_bot": false, "first_name": person.name});
    if let Some(handle) = &person.handle {
        user["username"] = handle.as_str().into();
    }
    user
}

fn bot_user() -> Value {
    json!({"id": BOT_ID, "is_bot": true, "first_name": "Mahbousa", "username": HANDLE})
}

fn envelope(chat: i64, id: i64, topic: Option<i64>, from: Value) -> Value {
    let about = match chat {
        1.. => json!({"id": chat, "type": "private", "first_name": "Someone"}),
        SUPERGROUPS..=0 => json!({"id": chat, "type": "group", "title": "The café"}),
        _ => json!({"id": chat, "type": "supergroup", "title": "The café", "is_forum": topic.is_some()}),
    };
    let mut message =
        json!({"message_id": id, "date": jiff::Timestamp::now().as_second(), "chat": about, "from": from});
    if let Some(topic) = topic {
        (message["message_thread_id"], message["is_topic_message"]) = (topic.into(), true.into());
    }
    message
}

fn posted(post: &Post) -> Value {
    let mut message = envelope(post.chat, post.id, post.topic, bot_user());
    let file = json!({"file_id": format!("file-{}", post.id), "file_unique_id": "file", "file_size": 1, "width": 1020, "height": 1080});
    match post.file {
        Some(super::File::Picture) => message["photo"] = json!([file]),
        Some(super::File::Text(_)) => message["document"] = file,
        None => {}
    }
    message[if post.file.is_some() { "caption" } else { "text" }] = post.text.as_str().into();
    if post.ephemeral {
        ephemeral::renumber(&mut message);
    }
    message
}
