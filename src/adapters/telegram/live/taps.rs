//! The checks that need the owner to do something: a tap, inline mode and an ephemeral message.

use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::updates::Updates;
use crate::adapters::live::{Flaw, Trial, Verdict, holds, no_tap, picture};
use crate::adapters::telegram::api::Api;
use crate::adapters::telegram::{queries, update, wire};
use crate::chat::{Draft, Input, Outgoing, Screen, Target, say};
use crate::delivery::{Alert, Destination, Failure, Picture};
use crate::platform::is_ephemeral;

/// What the button types after the bot's name.
const QUERY: &str = "self-test";

pub struct Taps<'a> {
    pub api: &'a Api,
    pub trial: &'a Trial<'a>,
    pub updates: Updates<'a>,
}

impl Taps<'_> {
    pub async fn try_all(mut self, has_inline_mode: bool) {
        let trial = self.trial;
        let tapped = self.ask_for_tap(trial.home, "in your chat with the bot").await;
        let tapped = trial.note("a tap and its answer", tapped.map(drop));
        let needs_taps = || Err(Flaw::NotTried("it needs a tap to work".into()));
        let inline = match tapped {
            None => needs_taps(),
            Some(_) if has_inline_mode => self.try_inline().await,
            Some(_) => Err(Flaw::NotTried("it is off. Send /setinline to @BotFather".into())),
        };
        trial.note("inline mode", inline);
        let ephemeral = match (tapped, trial.plan.group) {
            (None, _) => needs_taps(),
            (_, Some(group)) => self.try_ephemeral(group).await,
            (_, None) => Err(Flaw::NotTried("name a test group with --group".into())),
        };
        trial.note("ephemeral messages", ephemeral);
        self.updates.close().await;
    }

    async fn ask_for_tap(&mut self, to: Destination, place: &str) -> Verdict<Input> {
        let (trial, (screen, data)) = (self.trial, self.trial.tap_request("self-test-tap"));
        trial.post(to, screen, if to.private { Alert::Ring } else { Alert::None }).await?;
        let tapping = self.updates.next(|update| is_tap(update, trial.home.chat, &data));
        let update =
            trial.wait_for(&format!("tap the button {place} on Telegram"), tapping).await.ok_or_else(no_tap)??;
        self.answer_tap(&update).await
    }

    /// Reads it as the bot would.
    async fn answer_tap(&self, update: &Value) -> Verdict<Input> {
        let query = serde_json::from_value::<wire::CallbackQuery>(update["callback_query"].clone());
        let input =
            query.ok().as_ref().and_then(update::tap).ok_or_else(|| Flaw::to_report("the tap cannot be read"))?;
        let answer = json!({ "callback_query_id": input.id, "text": self.thanks().text.plain() });
        self.api.call_with::<IgnoredAny>("answerCallbackQuery", answer, None).await?;
        Ok(input)
    }

    /// As in a game with no public address: the picture is uploaded and deleted, and then goes in by its file's id.
    async fn try_inline(&mut self) -> Verdict {
        let (trial, messenger) = (self.trial, self.trial.messenger());
        trial.post(trial.home, trial.request("self-test-inline", Target::TypeHere(QUERY.into())), Alert::Ring).await?;
        let asking = "tap the new button on Telegram, choose the result, and tap its button";
        let tap = trial.wait_for(asking, self.offer_until_tapped()).await.ok_or_else(no_tap)??;
        let permit = tap.origin.permit.ok_or_else(|| Flaw::to_report("the tap did not name its message"))?;
        let screen = Outgoing::from(picture(self.thanks(), 0));
        let upload = trial.paced(trial.home, || messenger.upload(trial.home, &screen)).await?;
        trial.delete_later(trial.home, upload.message);
        trial.delete(trial.home, upload.message).await?;
        Ok(trial.paced(trial.home, || messenger.edit_inline(&permit.token, &screen, Picture::At(&upload.file))).await?)
    }

    async fn offer_until_tapped(&mut self) -> Verdict<Input> {
        let (owner, (screen, data)) = (self.trial.home.chat, self.trial.tap_request("self-test-tap"));
        let draft = Draft { title: screen.text.plain(), description: String::new(), screen };
        let is_query = |query: &Value| query["from"]["id"] == owner && query["query"] == QUERY;
        let is_result = |message: &Value| {
            message["chat"]["id"] == owner && message["reply_markup"]["inline_keyboard"][0][0]["callback_data"] == data
        };
        loop {
            let is_ours =
                |it: &Value| is_query(&it["inline_query"]) || is_result(&it["message"]) || is_tap(it, owner, &data);
            let update = self.updates.next(is_ours).await?;
            if let Some(query) = update["inline_query"]["id"].as_str() {
                let fields = queries::results(query, &[queries::article(&draft)], Value::Null);
                match self.api.call_with::<IgnoredAny>("answerInlineQuery", fields, None).await {
                    // One from an earlier run has expired.
                    Err(error) if !error.says("too old") => return Err(error.into()),
                    _ => {}
                }
            } else if let Some(result) = update["message"]["message_id"].as_i64() {
                self.trial.delete_later(self.trial.home, result);
            } else {
                return self.answer_tap(&update).await;
            }
        }
    }

    async fn try_ephemeral(&mut self, group: i64) -> Verdict {
        let (trial, to) = (self.trial, Destination { chat: group, private: false, topic: None, only_for: None });
        let to = Destination { only_for: self.ask_for_tap(to, "in the test group").await?.origin.receiver, ..to };
        let lacking =
            || Flaw::Lacking("a group sees each player's menus. If you run your own API server, upgrade it".into());
        let sent = match trial.post(to, say!(trial.words, "self-test").into(), Alert::None).await {
            Err(Failure::MessageGone) => return Err(lacking()),
            sent => sent?,
        };
        holds(is_ephemeral(sent.id), lacking)?;
        let thanks = Outgoing::from(self.thanks());
        Ok(trial.paced(to, || trial.messenger().edit(to, sent.id, &thanks)).await?)
    }

    fn thanks(&self) -> Screen {
        say!(self.trial.words, "self-test-thanks").into()
    }
}

fn is_tap(update: &Value, owner: i64, data: &str) -> bool {
    update["callback_query"]["from"]["id"] == owner && update["callback_query"]["data"] == data
}
