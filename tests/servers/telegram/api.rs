//! The Bot API's methods that a game needs, with their limits and their errors.

use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::{Ephemerals, HANDLE, TOKEN, Telegram, bot_user, content, ephemeral, in_order, inline, posted, user};
use crate::servers::listener::{Body, Refusal, items, text};
use crate::servers::post::check_length;
use crate::servers::{Chats, File, Post};

pub(super) type Outcome<T = Value> = Result<T, Refusal>;

pub(super) fn error(status: u16, description: &str, parameters: Option<Value>) -> Refusal {
    let mut body = json!({"ok": false, "error_code": status, "description": description});
    if let Some(parameters) = parameters {
        body["parameters"] = parameters;
    }
    Refusal::Routine(status, body)
}

pub async fn serve(State(telegram): State<&'static Telegram>, request: Request) -> Response {
    let method = request.uri().path().strip_prefix(&format!("/bot{TOKEN}/")).map(str::to_lowercase);
    let Some(body) = Body::read(request).await else { return StatusCode::BAD_REQUEST.into_response() };
    if let Some(reply) = telegram.stage.faults.reply_to(method.as_deref().unwrap_or_default(), &body.fields) {
        return reply;
    }
    if method.as_deref() == Some("getchatadministrators") {
        drop(telegram.lookups.read().await);
    }
    let outcome = match method.as_deref() {
        None => Err(error(401, "Unauthorized", None)),
        Some("getupdates") => telegram.updates(&body.fields).await,
        Some(method) => telegram
            .fetch(&body.fields)
            .await
            .and_then(|()| telegram.call(method, &body))
            .map(|result| telegram.stage.faults.twisted(method, result).to_string()),
    };
    match outcome {
        Ok(result) => format!(r#"{{"ok":true,"result":{result}}}"#).into_response(),
        Err(Refusal::Routine(status, body)) => (StatusCode::from_u16(status).unwrap(), Json(body)).into_response(),
        Err(Refusal::Offence(offence)) => {
            let body = json!({"ok": false, "error_code": 400, "description": format!("Bad Request: {offence}")});
            telegram.stage.change(|chats| chats.offences.push(offence));
            (StatusCode::BAD_REQUEST, Json(body)).into_response()
        }
    }
}

impl Telegram {
    /// An offset confirms the updates before it. The others come again.
    async fn updates(&self, fields: &Value) -> Outcome<String> {
        let deadline = tokio::time::Instant::now() + Duration::from_secs(fields["timeout"].as_u64().unwrap_or(0));
        let last_poll = self.account().last_poll.replace((fields["offset"].clone(), Instant::now()));
        // A poll that repeats an offset at once gets a single update.
        let is_hasty =
            last_poll.is_some_and(|(offset, at)| offset == fields["offset"] && at.elapsed().as_millis() < 500);
        loop {
            let arrived = self.arrived.notified();
            let batch = self.batch(fields, if is_hasty { 1 } else { 100 })?;
            if !batch.is_empty() || tokio::time::timeout_at(deadline, arrived).await.is_err() {
                return Ok(format!("[{}]", batch.join(",")));
            }
        }
    }

    fn batch(&self, fields: &Value, limit: usize) -> Outcome<Vec<String>> {
        let mut account = self.account();
        if account.webhook.is_some() {
            let description = "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to \
                               delete the webhook first";
            return Err(error(409, description, None));
        }
        if account.has_rival {
            let description =
                "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running";
            return Err(error(409, description, None));
        }
        account.listen_for(fields);
        account.unconfirmed.retain(|update| update["update_id"].as_i64() >= fields["offset"].as_i64());
        Ok(account.unconfirmed.iter().take(limit).map(in_order).collect())
    }

    fn call(&self, method: &str, body: &Body) -> Outcome {
        let (fields, mut account) = (&body.fields, self.account());
        if fields["drop_pending_updates"] == true {
            return Err(format!("{method} drops the updates that are waiting").into());
        }
        let menu = (text(&fields["scope"]["type"]).into(), text(&fields["language_code"]).into());
        match method {
            "getme" => {
                let mut me = bot_user();
                me["username"] = account.renamed.unwrap_or(HANDLE).into();
                me["can_join_groups"] = (!account.barred_from_groups).into();
                me["can_read_all_group_messages"] = (!account.privacy_mode).into();
                me["supports_inline_queries"] = (!account.inline_is_off).into();
                for ability in ["can_connect_to_business", "has_main_web_app"] {
                    me[ability] = false.into();
                }
                return Ok(me);
            }
            "getwebhookinfo" => {
                let url = account.webhook.as_ref().map_or("", |(url, _)| url);
                let waiting = account.unconfirmed.len();
                let mut info = json!({"url": url, "has_custom_certificate": false, "pending_update_count": waiting});
                if let Some(cause) = account.webhook_error {
                    (info["last_error_message"], info["last_error_date"]) =
                        (cause.into(), jiff::Timestamp::now().as_second().into());
                }
                return Ok(info);
            }
            "getchatadministrators" => {
                return Ok(account
                    .admins
                    .iter()
                    .map(|admin| json!({"status": "creator", "user": user(admin)}))
                    .collect());
            }
            "getchatmember" => {
                let id = fields["user_id"].as_i64().ok_or("getChatMember names no user".to_owned())?;
                let status = if account.banned.contains(&id) { "kicked" } else { "member" };
                return Ok(json!({"status": status, "user": {"id": id, "is_bot": false, "first_name": "Member"}}));
            }
            "getchat" => {
                let other = fields["chat_id"].as_i64().and_then(|user| account.other_handles.get(&user));
                return Ok(
                    json!({"id": fields["chat_id"], "type": "private", "active_usernames": Vec::from_iter(other)}),
                );
            }
            "setmydescription" | "setmyshortdescription" => {
                let (field, most) =
                    if method.contains("short") { ("short_description", 120) } else { ("description", 512) };
                check_length("a description", text(&fields[field]), 1..=most)?;
                account.descriptions.push((text(&fields["language_code"]).into(), text(&fields[field]).into()));
            }
            "setwebhook" => {
                account.listen_for(fields);
                account.webhook = Some((text(&fields["url"]).into(), text(&fields["secret_token"]).into()));
            }
            "answerinlinequery" | "answerguestquery" => inline::note_answer(&mut account, fields)?,
            _ if fields["inline_message_id"].is_string() => return self.edit_inline(&account, method, body),
            "deletewebhook" => account.webhook = None,
            "setmycommands" => {
                items(&fields["commands"]).iter().try_for_each(content::check_command)?;
                account.menus.insert(menu, fields["commands"].clone());
            }
            "getmycommands" => return Ok(account.menus.get(&menu).cloned().unwrap_or(json!([]))),
            "deletemycommands" => drop(account.menus.remove(&menu)),
            "leavechat" => self.stage.change(|chats| chats.left.extend(fields["chat_id"].as_i64())),
            "answercallbackquery" => {
                let toast = text(&fields["text"]);
                check_length("a toast", toast, 0..=200)?;
                let tap = text(&fields["callback_query_id"]).parse().map_err(|_| "no such tap".to_owned())?;
                // A redelivered tap is answered again, but its sender sees only the first answer.
                self.stage.change(|chats| {
                    chats.answers.entry(tap).or_insert_with(|| format!("{toast}{}", text(&fields["url"]))).len()
                });
            }
            _ => {
                let chat = fields["chat_id"].as_i64().ok_or_else(|| format!("{method} is not served here"))?;
                if let Some(new) = account.upgrades.get(&chat) {
                    let description = "Bad Request: group chat was upgraded to a supergroup chat";
                    return Err(error(400, description, Some(json!({"migrate_to_chat_id": new}))));
                }
                let topic = fields["message_thread_id"].as_i64();
                if topic.is_some() && topic != account.topics.get(&chat).copied() {
                    return Err("message thread not found".to_owned().into());
                }
                let reply_to = fields["reply_parameters"]["message_id"].as_i64();
                let ephemeral = ephemeral::is_asked_for(&account, fields)?;
                if ephemeral && account.ephemerals == Ephemerals::Refused {
                    return Err(error(400, "Bad Request: the message cannot be ephemeral", None));
                }
                let blank = Post { topic, reply_to, ephemeral, ..Post::new(chat) };
                let message = self.stage.change(|chats| in_chat(chats, blank, method, body))?;
                account
                    .pictures
                    .extend(message["photo"][0]["file_id"].as_str().filter(|_| method == "sendphoto").map(Into::into));
                return Ok(message);
            }
        }
        Ok(true.into())
    }
}

fn in_chat(chats: &mut Chats, blank: Post, method: &str, body: &Body) -> Outcome {
    let (chat, fields) = (blank.chat, &body.fields);
    if chats.without_bot.contains(&chat) || chat < super::NO_CHAT {
        return Err("chat not found".to_owned().into());
    }
    if !chats.posts.contains_key(&chat) {
        return Err(error(403, "Forbidden: bot can't initiate conversation with a user", None));
    }
    let is_for_one = method.contains("ephemeral");
    let id = fields[if is_for_one { "ephemeral_message_id" } else { "message_id" }].as_i64();
    let old = id.and_then(|id| chats.find(chat, id)).filter(|old| old.ephemeral == is_for_one).cloned();
    let method = &*method.replace("ephemeral", "");
    if method == "deletemessage" {
        let old = old.ok_or_else(|| error(400, "Bad Request: message to delete not found", None))?;
        chats.put(Post { deleted: true, ..old });
        return Ok(true.into());
    }
    throttled(chats, chat)?;
    let post = match method {
        "sendmessage" | "sendphoto" | "senddocument" => {
            let post = Post { file: body.file()?, ..blank };
            let post =
                if fields["caption"].is_null() && post.file.is_some() { post } else { content::fill(post, fields)? };
            let buttons = content::keyboard(&fields["reply_markup"])?;
            let silent = fields["disable_notification"] == true;
            Post { pinged: !silent && !post.mentions.is_empty(), silent, buttons, ..post }
        }
        "editmessagetext" | "editmessagemedia" | "editmessagereplymarkup" => edited(
            old.ok_or_else(|| error(400, "Bad Request: message to edit not found", None))?,
            method,
            fields,
            body.file()?,
        )?,
        _ => return Err(format!("{method} is not served here").into()),
    };
    let message = content::echoed(posted(&post), fields);
    chats.put(post);
    Ok(message)
}

pub(super) fn throttled(chats: &mut Chats, chat: i64) -> Outcome<()> {
    if let Some(wait) = chats.wait_owed(chat) {
        let seconds = wait.as_secs_f64().ceil() as u64;
        let description = format!("Too Many Requests: retry after {seconds}");
        return Err(error(429, &description, Some(json!({"retry_after": seconds}))));
    }
    Ok(())
}

/// An edit that names no buttons removes them.
pub(super) fn edited(old: Post, method: &str, fields: &Value, file: Option<File>) -> Outcome<Post> {
    let post = Post { buttons: content::keyboard(&fields["reply_markup"])?, ..old.clone() };
    let post = match method {
        "editmessagemedia" => return Ok(content::fill(Post { file, ..post }, &fields["media"])?),
        "editmessagetext" if old.file.is_some() => return Err("there is no text in the message".to_owned().into()),
        "editmessagecaption" if old.file.is_none() => {
            return Err("there is no caption in the message".to_owned().into());
        }
        "editmessagetext" | "editmessagecaption" => content::fill(post, fields)?,
        _ => post,
    };
    if (&post.text, &post.buttons) == (&old.text, &old.buttons) {
        let description = "Bad Request: message is not modified: specified new message content and reply markup are \
                           exactly the same as a current content and reply markup of the message";
        return Err(error(400, description, None));
    }
    Ok(post)
}
