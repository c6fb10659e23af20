//! What `doctor --live` tries on Telegram alone.

mod taps;
mod updates;

use std::sync::Arc;

use async_trait::async_trait;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use teloxide::payloads::GetMe;

use self::taps::Taps;
use self::updates::Updates;
use super::api::Api;
use super::config::Config;
use super::doctor::why_unanswered;
use super::messenger::Telegram;
use super::profile;
use super::wire::Me;
use crate::adapters::live::{Echo, Echoing, Flaw, Plan, Row, Trial, Verdict, holds, items, try_messages};
use crate::bot::menu;
use crate::chat::{MessageId, Outgoing};
use crate::delivery::{Destination, Failure, Posting};

/// Volapük, so that no one's menu changes while one is being tried.
const UNUSED_LANGUAGE: &str = "vo";

pub async fn try_live(config: &Config, owner: i64, plan: &Plan) -> Verdict<Vec<Row>> {
    let api = Arc::new(Api::new(config)?);
    let me: Me = api.call(&GetMe::new()).await.map_err(|error| Flaw::Failed(why_unanswered(&error)))?;
    let messenger = Telegram::new(api.clone(), me.id);
    let trial = Trial::new(plan, &messenger, owner);
    let checks = async {
        if !try_messages(&trial).await {
            return;
        }
        trial.note("command menus", try_menu(&api, plan).await);
        match Updates::open(&api, plan.is_bot_running).await {
            Ok(updates) => Taps { api: &api, trial: &trial, updates }.try_all(me.supports_inline_queries).await,
            Err(flaw) => _ = trial.note::<()>("taps, inline mode and ephemeral messages", Err(flaw)),
        }
        let signed_in = match &plan.sign_in {
            Ok(page) => page.as_mini_app(&trial).await,
            Err(flaw) => Err(flaw.clone()),
        };
        trial.note("the touch board's sign-in", signed_in);
    };
    Ok(trial.run(checks).await)
}

async fn try_menu(api: &Api, plan: &Plan) -> Verdict {
    let ours = profile::commands(menu(plan.lang), true);
    let place = json!({ "scope": { "type": "all_group_chats" }, "language_code": UNUSED_LANGUAGE });
    let mut fields = place.clone();
    fields["commands"] = json!(ours);
    api.call_with::<IgnoredAny>("setMyCommands", fields, None).await?;
    let stored = api.call_with::<Vec<Value>>("getMyCommands", place.clone(), None).await;
    api.call_with::<IgnoredAny>("deleteMyCommands", place, None).await?;
    let stored = stored?;
    let names = |commands: &[Value]| Vec::from_iter(commands.iter().map(|command| command["command"].clone()));
    holds(names(&stored) == names(&ours), || Flaw::to_report("the menu that was set is not the one that came back"))?;
    holds(stored.iter().any(|command| command["is_ephemeral"] == true), || {
        Flaw::Lacking("a group sees every command. If you run your own API server, upgrade it".into())
    })
}

#[async_trait]
impl Echoing for Telegram {
    async fn post_for_echo(&self, to: Destination, screen: &Outgoing, posting: Posting) -> Result<Echo, Failure> {
        self.post_for_reply(to, screen, posting).await.map(echo)
    }

    async fn edit_for_echo(&self, to: Destination, message: MessageId, screen: &Outgoing) -> Result<Echo, Failure> {
        self.edit_for_reply(to, message, screen).await.map(echo)
    }
}

fn echo(message: Value) -> Echo {
    let entities: Vec<_> = items(&message["caption_entities"]).chain(items(&message["entities"])).collect();
    let has = |kind: &str| entities.iter().any(|entity| entity["type"] == kind);
    let buttons = items(&message["reply_markup"]["inline_keyboard"]).flat_map(items);
    let ephemeral = message["ephemeral_message_id"].as_i64().map(i64::saturating_neg);
    Echo {
        id: ephemeral.or(message["message_id"].as_i64()).unwrap_or_default(),
        pictures: items(&message["photo"]).last().map(|size| size["file_unique_id"].to_string()).into_iter().collect(),
        text: message["caption"].as_str().or(message["text"].as_str()).unwrap_or_default().into(),
        has_markup: ["bold", "code", "text_link", "expandable_blockquote"].into_iter().all(has),
        has_time: has("date_time"),
        mentions: entities.iter().filter_map(|entity| entity["user"]["id"].as_i64()).collect(),
        colours: buttons.filter(|button| button["style"].is_string()).count(),
    }
}
