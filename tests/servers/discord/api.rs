//! The routes of Discord's HTTP API that a game needs, with their limits and their errors.

use axum::Json;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::AUTHORIZATION;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::{APPLICATION, CHANNELS, DIRECT, Discord, INTERACTION_TOKEN, LONG_AGO, SIGNING_KEY, TOKEN};
use super::{bot_user, content, posted, public_key};
use crate::servers::listener::{Body, Refusal, items, text};
use crate::servers::{Chats, Post};

type Outcome<T = Value> = Result<T, Refusal>;

fn error(status: u16, code: u32, message: &str) -> Refusal {
    Refusal::Routine(status, json!({"code": code, "message": message}))
}

fn id(text: &str) -> Result<i64, String> {
    text.trim_start_matches(INTERACTION_TOKEN).parse().map_err(|_| format!("{text:?} is not an id"))
}

fn first_channel(server: &str) -> Result<i64, String> {
    Ok(CHANNELS + (id(server)? >> 22))
}

pub async fn serve(State(discord): State<&'static Discord>, request: Request) -> Response {
    let (method, path) = (request.method().clone(), request.uri().path().replace("/api/v10/", ""));
    let knows_token = request.headers().get(AUTHORIZATION).is_some_and(|given| *given == format!("Bot {TOKEN}"));
    let Some(mut body) = Body::read(request).await else { return StatusCode::BAD_REQUEST.into_response() };
    if let Some(payload) = body.fields.get_mut("payload_json") {
        body.fields = payload.take();
    }
    let call = format!("{method} /api/v10/{path}");
    if let Some(reply) = discord.stage.faults.reply_to(&call, &body.fields) {
        return reply;
    }
    let path: Vec<&str> = path.split('/').collect();
    let outcome = match path[0] {
        "interactions" | "webhooks" => discord.answer(method.as_str(), &path, &body),
        _ if knows_token => discord.call(method.as_str(), &path, &body),
        _ => Err(error(401, 0, "401: Unauthorized")),
    };
    match outcome {
        Ok(Value::Null) => StatusCode::NO_CONTENT.into_response(),
        Ok(result) => Json(discord.stage.faults.twisted(&call, content::echoed(result, &body.fields))).into_response(),
        Err(Refusal::Routine(status, body)) => (StatusCode::from_u16(status).unwrap(), Json(body)).into_response(),
        Err(Refusal::Offence(offence)) => {
            discord.stage.change(|chats| chats.offences.push(offence));
            (StatusCode::BAD_REQUEST, Json(json!({"code": 50035, "message": "Invalid Form Body"}))).into_response()
        }
    }
}

impl Discord {
    /// A call in the bot's own name.
    fn call(&self, method: &str, path: &[&str], body: &Body) -> Outcome {
        let (fields, mut application) = (&body.fields, self.application());
        match (method, path) {
            (_, ["channels", chat, ..])
                if self.stage.read(|chats| id(chat).is_ok_and(|chat| chats.without_bot.contains(&chat))) =>
            {
                Err(format!("{method} on a channel that the bot is not in").into())
            }
            ("GET", ["users", "@me"]) => Ok(bot_user()),
            ("GET", ["gateway", "bot"]) => Ok(self.gateway().directions(self.address)),
            ("GET", ["oauth2", "applications", "@me"]) => Ok(json!({
                "id": APPLICATION, "name": "Mahbousa", "description": "", "verify_key": public_key(SIGNING_KEY),
                "bot_public": true, "bot_require_code_grant": application.requires_code_grant,
                "integration_types_config": application.installation(),
                "interactions_endpoint_url": application.has_endpoint.then_some("https://bot.invalid/discord"),
            })),
            ("PUT", ["applications", APPLICATION, "commands"]) => {
                if application.refuses_arabic && fields.to_string().contains("\"ar\":") {
                    return Err(error(400, 50035, "Invalid Form Body"));
                }
                let has_entry_point = |commands| items(commands).iter().any(|command| command["type"] == 4);
                if has_entry_point(&application.commands) && !has_entry_point(fields) {
                    return Err(error(400, 50240, "You cannot remove this app's Entry Point command"));
                }
                let is_for_users = |command: &Value| items(&command["integration_types"]).contains(&1.into());
                if application.installation()["1"].is_null() && items(fields).iter().any(is_for_users) {
                    return Err("a command is for users, and User Install is off".to_owned().into());
                }
                items(fields).iter().try_for_each(content::check_command)?;
                application.commands = fields.clone();
                Ok(fields.clone())
            }
            ("GET", ["applications", APPLICATION, "commands"]) => Ok(items(&application.commands).into()),
            ("POST", ["applications", APPLICATION, "commands"]) => {
                content::check_command(fields)?;
                application.commands = items(&application.commands).iter().chain([fields]).cloned().collect();
                Ok(fields.clone())
            }
            ("GET", ["guilds", _, "members", user]) if application.banned.contains(&id(user)?) => {
                Err(error(404, 10007, "Unknown Member"))
            }
            ("GET", ["guilds", server, "members", user]) => Ok(json!({
                "user": {"id": user, "username": "member"}, "communication_disabled_until": null,
                "joined_at": application.arrivals.get(&first_channel(server)?).map_or(LONG_AGO, String::as_str),
            })),
            ("GET", ["guilds", server]) => Ok(json!({"id": server, "name": "Tawla club"})),
            ("DELETE", ["users", "@me", "guilds", server]) => {
                let chat = first_channel(server)?;
                self.stage.change(|chats| chats.left.push(chat));
                Ok(Value::Null)
            }
            ("GET", ["channels", chat]) => Ok(match application.siblings.get(&id(chat)?) {
                Some((first, true)) => json!({"id": chat, "type": 11, "parent_id": first.to_string()}),
                _ => json!({"id": chat, "type": 0, "parent_id": super::CATEGORY}),
            }),
            ("POST", ["channels", _, "typing"]) => Ok(Value::Null),
            ("POST", ["users", "@me", "channels"]) => {
                Ok(json!({"id": (DIRECT + id(text(&fields["recipient_id"]))?).to_string(), "type": 1}))
            }
            ("POST", ["channels", chat, "messages"]) => self.stage.change(|chats| {
                let chat = admit(chats, id(chat)?)?;
                let nonce = fields["nonce"].as_str().filter(|_| fields["enforce_nonce"] == true);
                if let Some(twin) = nonce.and_then(|nonce| chats.find(chat, *application.nonces.get(nonce)?)) {
                    return Ok(posted(twin));
                }
                let post = content::new_post(chat, fields, body.file()?)?;
                application.nonces.extend(nonce.map(|nonce| (nonce.to_owned(), post.id)));
                Ok(put(chats, post))
            }),
            ("PATCH" | "DELETE", ["channels", chat, "messages", post]) => self.stage.change(|chats| {
                let chat = if method == "PATCH" { admit(chats, id(chat)?)? } else { id(chat)? };
                let post = chats.find(chat, id(post)?).filter(|post| !post.ephemeral).cloned();
                change(chats, post, method, body)
            }),
            _ => Err(format!("{method} {} is not served here", path.join("/")).into()),
        }
    }

    /// A call with an interaction's token.
    fn answer(&self, method: &str, path: &[&str], body: &Body) -> Outcome {
        let (token, rest) = match path {
            ["interactions", interaction, _, "callback"] => return self.acknowledge(id(interaction)?, &body.fields),
            ["webhooks", APPLICATION, token, rest @ ..] => (id(token)?, rest),
            _ => return Err(format!("{method} {} is not served here", path.join("/")).into()),
        };
        let mut application = self.application();
        self.stage.change(|chats| {
            let interaction = application.interactions.get_mut(&token).filter(|_| chats.answers.contains_key(&token));
            let interaction = interaction.ok_or_else(|| error(404, 10015, "Unknown Webhook"))?;
            if interaction.has_expired {
                return Err(error(401, 50027, "Invalid Webhook Token"));
            }
            if std::mem::take(&mut interaction.is_loading) && method == "POST" {
                return Err("a follow-up would only fill the deferred reply".to_owned().into());
            }
            let message = match (method, rest) {
                ("POST", []) => put(chats, content::new_post(interaction.chat, &body.fields, body.file()?)?),
                ("PATCH" | "DELETE", ["messages", "@original"]) => {
                    let original = interaction.original.and_then(|post| chats.find(interaction.chat, post)).cloned();
                    change(chats, original, method, body)?
                }
                ("DELETE", ["messages", post]) => {
                    change(chats, chats.find(interaction.chat, id(post)?).cloned(), method, body)?
                }
                _ => return Err(format!("{method} on a webhook's {rest:?} is not served here").into()),
            };
            chats.answers.insert(token, text(&message["content"]).into());
            Ok(message)
        })
    }

    pub(super) fn acknowledge(&self, id: i64, response: &Value) -> Outcome {
        let (data, mut application) = (&response["data"], self.application());
        let interaction = application.interactions.get_mut(&id).ok_or("no such interaction".to_owned())?;
        self.stage.change(|chats| {
            if chats.answers.insert(id, text(&data["content"]).into()).is_some() {
                return Err("an interaction was acknowledged twice".to_owned().into());
            }
            let tapped = interaction.original.and_then(|post| chats.find(interaction.chat, post)).cloned();
            match (response["type"].as_u64(), tapped) {
                (Some(4 | 5), _) => {
                    let reply = content::new_post(interaction.chat, data, None)?;
                    (interaction.original, interaction.is_loading) = (Some(reply.id), response["type"] == 5);
                    chats.put(reply);
                }
                (Some(7), Some(tapped)) => chats.put(content::fill(tapped, data, None)?),
                (Some(6 | 7), _) if interaction.original.is_some() => {}
                _ => return Err(format!("{response} does not fit its interaction").into()),
            }
            Ok(Value::Null)
        })
    }
}

/// Lets a send or an edit into a chat.
fn admit(chats: &mut Chats, chat: i64) -> Outcome<i64> {
    match chats.wait_owed(chat) {
        Some(wait) => {
            let body = json!({"message": "You are being rate limited.", "retry_after": wait.as_secs_f64()});
            Err(Refusal::Routine(429, body))
        }
        None if chats.posts.contains_key(&chat) => Ok(chat),
        None if chat >= DIRECT => Err(error(403, 50007, "Cannot send messages to this user")),
        None => Err(error(404, 10003, "Unknown Channel")),
    }
}

fn change(chats: &mut Chats, post: Option<Post>, method: &str, body: &Body) -> Outcome {
    let post = post.ok_or_else(|| error(404, 10008, "Unknown Message"))?;
    if method == "DELETE" {
        chats.put(Post { deleted: true, ..post });
        return Ok(Value::Null);
    }
    Ok(put(chats, content::fill(post, &body.fields, body.file()?)?))
}

fn put(chats: &mut Chats, post: Post) -> Value {
    let message = posted(&post);
    chats.put(post);
    message
}
