//! What `doctor --live` tries on Discord alone.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use serde_json::Value;
use serenity::all::{ApplicationId, MessageFlags};
use serenity::http::{LightMethod, Request, Route};
use tokio::sync::{Notify, mpsc};
use tokio::time::timeout;

use super::access::Access;
use super::account::Application;
use super::api::Api;
use super::commands::{self, Offering};
use super::config::Config;
use super::error::{Error, code};
use super::messenger::Discord;
use super::responder::Responder;
use super::{DirectChannels, doctor, gateway, interaction, payload};
use crate::adapters::live::{
    Echo, Echoing, Flaw, Plan, Row, TAKEN_BY_THE_BOT, Trial, Verdict, holds, items, no_tap, picture, try_messages,
};
use crate::bot::menu;
use crate::chat::{MessageId, Outgoing, Screen, say};
use crate::delivery::{Alert, Destination, Failure, Picture, Posting};

const CALLS_LIMIT: Duration = Duration::from_secs(30);
/// The styles of a blue, a green and a red button.
const COLOURS: [u8; 3] = [1, 3, 4];

pub async fn try_live(config: &Config, owner: i64, plan: &Plan) -> Verdict<Vec<Row>> {
    let application = doctor::account(config).await?.application;
    let api = Arc::new(Api::new(config)?);
    let (direct, access) = (Arc::new(DirectChannels::new(8)), Arc::new(Access::new(api.clone())));
    let messenger = Discord::new(api.clone(), application.id, direct, access);
    let trial = Trial::new(plan, &messenger, owner);
    let checks = async {
        if !try_messages(&trial).await {
            return;
        }
        trial.note("command menus", try_commands(&api, &application, plan).await);
        if let Some(tap) = trial.note("a tap and its answer", try_tap(&api, &application, &trial).await) {
            trial.note("editing by a tap's token, as between friends", try_token(&trial, &tap).await);
            trial.note("ephemeral messages", try_ephemeral(&api, &trial, &tap).await);
        }
        let signed_in = match &plan.sign_in {
            Ok(page) => page.by_link(&trial).await,
            Err(flaw) => Err(flaw.clone()),
        };
        trial.note("the touch board's sign-in", signed_in);
    };
    Ok(trial.run(checks).await)
}

/// It reads what the bot has registered. If that is nothing yet, it registers them itself, and takes them away again.
async fn try_commands(api: &Arc<Api>, application: &Application, plan: &Plan) -> Verdict {
    let (application_id, for_users) = (application.id, application.is_for_users());
    let (before, offering) =
        (registered(api, application_id).await?, Offering { lang: plan.lang, for_users, has_owner: true });
    let is_ours = |command: &Value| menu(plan.lang).iter().any(|entry| command["name"] == entry.name);
    let mut listed = before.clone();
    if !before.iter().any(is_ours) {
        let _ = timeout(CALLS_LIMIT, commands::register(api.clone(), application_id, offering)).await;
        let after = registered(api, application_id).await;
        api.send(payload::json(Route::Commands { application_id }, LightMethod::Put, &before)).await?;
        listed = after?;
    }
    let missing = menu(plan.lang).into_iter().find(|entry| listed.iter().all(|command| command["name"] != entry.name));
    missing.map_or(Ok(()), |entry| {
        Err(Flaw::Failed(format!("/{} is not registered. Start the bot, and read its log", entry.name)))
    })
}

async fn registered(api: &Api, application_id: ApplicationId) -> Result<Vec<Value>, Error> {
    api.get(Route::Commands { application_id }).await
}

/// It answers no one else's interaction.
async fn try_tap(api: &Api, application: &Application, trial: &Trial<'_>) -> Verdict<Responder> {
    if trial.plan.is_bot_running {
        return Err(Flaw::NotTried(TAKEN_BY_THE_BOT.into()));
    }
    if application.has_endpoint() {
        return Err(Flaw::NotTried("the Interactions Endpoint URL is taking the updates. Try them by playing".into()));
    }
    let (owner, (screen, data)) = (trial.home.chat, trial.tap_request("self-test-tap"));
    let ((taps, mut tapped), connected) = (mpsc::channel(1), Notify::new());
    let submit = |json: &[u8]| {
        let arrival = interaction::read(json);
        let ours = arrival.filter(|it| it.input.tap().is_some_and(|tap| tap.from.id == owner && tap.data == data));
        _ = ours.map(|arrival| taps.try_send(arrival.responder));
    };
    let heard = |ago: Option<Duration>| ago.iter().for_each(|_| connected.notify_one());
    let asking = async {
        let no_gateway = |_| Flaw::Failed("the gateway cannot be reached. Check the network and any proxy".into());
        timeout(CALLS_LIMIT, connected.notified()).await.map_err(no_gateway)?;
        trial.post(trial.home, screen, Alert::Ring).await?;
        let tap = trial.wait_for("tap the button in your chat with the bot on Discord", tapped.recv()).await;
        tap.flatten().ok_or_else(no_tap)
    };
    let tap = tokio::select! {
        fatal = gateway::run(api, &submit, None, &heard) => return Err(fatal.into()),
        tap = asking => tap?,
    };
    match api.answer(tap.acknowledgement(&tap.deferral())).await {
        Err(error) if error.has_code(code::ACKNOWLEDGED) => Err(Flaw::NotTried(TAKEN_BY_THE_BOT.into())),
        Err(error) => Err(error.into()),
        Ok(_) => Ok(tap),
    }
}

async fn try_token(trial: &Trial<'_>, tap: &Responder) -> Verdict {
    let screen = Outgoing::from(picture(say!(trial.words, "self-test-thanks").into(), 0));
    Ok(trial
        .paced(trial.home, || trial.messenger().edit_inline(tap.token.expose(), &screen, Picture::Attached))
        .await?)
}

/// A personal link to the touch board is sent this way, so here it must not be merely lacking.
async fn try_ephemeral(api: &Api, trial: &Trial<'_>, tap: &Responder) -> Verdict {
    let (application_id, token) = (tap.application, tap.token.expose());
    let body = payload::private_follow_up(&Screen::from(say!(trial.words, "self-test-thanks")));
    let route = Route::WebhookFollowupMessages { application_id, token };
    let reply = api.answer(payload::json(route, LightMethod::Post, &body)).await?;
    let message: Value = serde_json::from_slice(reply.as_ref()).unwrap_or_default();
    let message_id = payload::snowflake(id(&message)).ok_or_else(|| Flaw::to_report("the reply cannot be read"))?;
    let route = Route::WebhookFollowupMessage { application_id, token, message_id };
    api.answer(Request::new(route, LightMethod::Delete)).await?;
    let flags = MessageFlags::from_bits_truncate(message["flags"].as_u64().unwrap_or_default());
    holds(flags.contains(MessageFlags::EPHEMERAL), || Flaw::to_report("a message for one person was shown to all"))
}

#[async_trait]
impl Echoing for Discord {
    async fn post_for_echo(&self, to: Destination, screen: &Outgoing, posting: Posting) -> Result<Echo, Failure> {
        self.post_for_reply(to, screen, posting).await.map(echo)
    }

    async fn edit_for_echo(&self, to: Destination, message: MessageId, screen: &Outgoing) -> Result<Echo, Failure> {
        self.edit_for_reply(to, message, screen).await.map(echo)
    }
}

/// Discord's app reads the markup, so its server can show only that this is kept.
fn echo(message: Value) -> Echo {
    let content = message["content"].as_str().unwrap_or_default();
    let buttons = items(&message["components"]).flat_map(|row| items(&row["components"]));
    Echo {
        id: id(&message),
        pictures: items(&message["attachments"]).map(|file| file["id"].to_string()).collect(),
        text: content.replace('\\', ""),
        has_markup: ["**", "||`", "](<", "\n-# "].into_iter().all(|mark| content.contains(mark)),
        has_time: content.contains("<t:"),
        mentions: items(&message["mentions"]).map(id).collect(),
        colours: buttons.filter(|button| COLOURS.iter().any(|&style| button["style"] == style)).count(),
    }
}

fn id(object: &Value) -> i64 {
    object["id"].as_str().and_then(|id| id.parse().ok()).unwrap_or_default()
}
