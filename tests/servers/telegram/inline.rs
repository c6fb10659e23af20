//! Inline and guest mode: a query's results, the message that one becomes, and editing that.

use serde_json::{Value, json};

use super::api::{Outcome, edited, error, throttled};
use super::{Account, HANDLE, Telegram, bot_user, content, envelope, user};
use crate::servers::listener::{Body, items, text};
use crate::servers::post::new_id;
use crate::servers::{File, Person, Post, eventually, http};

const MESSAGE: &str = "inline-message-";

impl Telegram {
    /// Types the bot's name and these words, and gives its whole answer.
    pub fn query(&self, from: &Person, words: &str) -> Value {
        let id = new_id().to_string();
        self.deliver("inline_query", json!({"id": id, "from": user(from), "query": words, "chat_type": "private"}));
        self.answer_to(&id)
    }

    /// Sends a message that names the bot first. Its answer is posted there.
    pub fn call_as_guest(&self, chat: i64, from: &Person, words: &str) -> Post {
        let (id, mut message) = (new_id().to_string(), envelope(chat, new_id(), None, user(from)));
        message["text"] = format!("@{HANDLE} {words}").into();
        message["entities"] = json!([{"type": "mention", "offset": 0, "length": HANDLE.len() + 1}]);
        message["guest_query_id"] = id.clone().into();
        self.deliver("guest_message", message);
        self.send_result(chat, &self.answer_to(&id)["result"])
    }

    fn answer_to(&self, query: &str) -> Value {
        eventually("an answer to a query", || self.account().query_answers.remove(query))
    }

    /// The bot hears nothing of it.
    pub fn send_result(&self, chat: i64, result: &Value) -> Post {
        let post = read_result(chat, result).unwrap();
        self.stage.change(|chats| chats.put(post.clone()));
        post
    }

    /// In the user's chat with the bot, which does hear of it there. They then tap its button.
    pub fn send_result_and_tap(&self, from: &Person, result: &Value) {
        let post = self.send_result(from.id, result);
        let mut message = envelope(from.id, post.id, None, user(from));
        (message["via_bot"], message["reply_markup"]) = (bot_user(), result["reply_markup"].clone());
        self.deliver("message", message);
        let (id, data) = (new_id().to_string(), &post.buttons[0].data);
        let tap = json!({"id": id, "from": user(from), "chat_instance": "1", "data": data, "inline_message_id": message_id(&post)});
        self.deliver("callback_query", tap);
    }

    pub(super) fn edit_inline(&self, account: &Account, method: &str, body: &Body) -> Outcome {
        let source = body.fields["media"]["media"].as_str();
        if body.file()?.is_some() || source.is_some_and(|source| !account.pictures.iter().any(|known| known == source))
        {
            return Err(format!("an inline message takes only a file's id or an address, not {source:?}").into());
        }
        let id = text(&body.fields["inline_message_id"]).strip_prefix(MESSAGE).and_then(|id| id.parse().ok());
        self.stage.change(|chats| {
            let old =
                chats.without_bot.iter().chain(chats.posts.keys()).find_map(|&chat| chats.find(chat, id?)).cloned();
            let old = old.ok_or_else(|| error(400, "Bad Request: MESSAGE_ID_INVALID", None))?;
            throttled(chats, old.chat)?;
            chats.put(edited(old, method, &body.fields, source.map(|_| File::Picture))?);
            Ok(true.into())
        })
    }

    /// Gets the picture at an address that a call names. Whatever its host, the balancer is asked.
    pub(super) async fn fetch(&self, fields: &Value) -> Outcome<()> {
        let Some(address) = fields["media"]["media"].as_str().filter(|source| source.starts_with("http")) else {
            return Ok(());
        };
        let path = address.splitn(4, '/').last().unwrap_or_default();
        let bytes = match self.balancer.pick() {
            Some(process) => http::download(process, path).await,
            None => None,
        };
        let bytes = bytes.ok_or_else(|| error(400, "Bad Request: failed to get HTTP URL content", None))?;
        if File::read(&bytes)? != File::Picture {
            return Err(error(400, "Bad Request: wrong type of the web page content", None));
        }
        self.account().pictures.push(address.into());
        Ok(())
    }
}

pub fn message_id(post: &Post) -> String {
    format!("{MESSAGE}{}", post.id)
}

/// Checks an answer to either kind of query, and keeps it for whoever asked.
pub fn note_answer(account: &mut Account, fields: &Value) -> Result<(), String> {
    let query = fields["inline_query_id"].as_str();
    if query.is_some() && (fields["is_personal"] != true || fields["cache_time"] != 0) {
        return Err("others who type the same would get this answer".into());
    }
    for result in items(&fields["results"]).iter().chain(fields.get("result")) {
        read_result(0, result)?;
    }
    account.query_answers.insert(query.unwrap_or(text(&fields["guest_query_id"])).into(), fields.clone());
    Ok(())
}

fn read_result(chat: i64, result: &Value) -> Result<Post, String> {
    if result["type"] != "article" || text(&result["title"]).is_empty() || text(&result["id"]).is_empty() {
        return Err(format!("only an article with a title and an id is read here, not {result}"));
    }
    let mut content = result["input_message_content"].clone();
    content["text"] = content["message_text"].take();
    Ok(Post { buttons: content::keyboard(&result["reply_markup"])?, ..content::fill(Post::new(chat), &content)? })
}
