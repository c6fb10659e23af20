//! Hands updates to the service, and answers taps.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use dashmap::DashMap;
use futures_util::future::join_all;
use teloxide::Bot;
use teloxide::prelude::Requester;
use teloxide::types::{CallbackQueryId, ChatId, Update, UserId};
use tokio_util::task::TaskTracker;
use tracing::{debug, error, warn};

use super::{api, update};
use crate::adapters::length::shorten;
use crate::adapters::network;
use crate::bot::Service;
use crate::chat::{Answer, Event, Identity, Input, Message, Tap};

const TOAST_UNITS: usize = 200;
/// A whole batch waits for this call.
const ADMIN_LOOKUP_LIMIT: Duration = Duration::from_secs(2);
const REFUSAL_STANDS: Duration = Duration::from_secs(20);
const MOST_REFUSALS: usize = 1_000;
const CLOSING_LIMIT: Duration = Duration::from_secs(3);

/// A chat and a user.
type Member = (i64, i64);

pub struct Inbox {
    bot: Bot,
    me: Identity,
    service: Arc<Service>,
    tasks: TaskTracker,
    refused: DashMap<Member, Instant>,
}

impl Inbox {
    pub fn new(bot: Bot, me: Identity, service: Arc<Service>) -> Inbox {
        Inbox { bot, me, service, tasks: TaskTracker::new(), refused: DashMap::new() }
    }

    /// Returns once every update is committed: chats side by side, each chat in order.
    /// The work is in tasks of its own, so dropping this future cuts no input short.
    pub async fn receive(self: &Arc<Self>, updates: Vec<Update>) {
        let inputs = updates.into_iter().filter_map(|update| update::input(update, &self.me));
        for stage in stages(inputs) {
            let chats = stage.into_values().map(|inputs| self.tasks.spawn(self.clone().run_chat(inputs)));
            if join_all(chats).await.iter().any(Result::is_err) {
                error!("handling a Telegram update panicked");
            }
        }
    }

    pub fn is_closed(&self) -> bool {
        self.tasks.is_closed()
    }

    /// Gives the inputs and toasts under way a moment to finish.
    pub async fn close(&self) {
        self.tasks.close();
        tokio::time::timeout(CLOSING_LIMIT, self.tasks.wait()).await.ok();
    }

    async fn run_chat(self: Arc<Self>, mut inputs: Vec<Input>) {
        let asking = |input: &Input| sender(input).filter(|_| !input.from_admin && input.needs_admin());
        let members: BTreeSet<Member> = inputs.iter().filter_map(asking).collect();
        let admins = join_all(members.into_iter().map(|member| self.if_admin(member)).collect::<Vec<_>>()).await;
        for input in &mut inputs {
            input.from_admin |= sender(input).is_some_and(|member| admins.contains(&Some(member)));
        }
        for input in inputs {
            let tap = matches!(input.event, Event::Tap(_)).then(|| CallbackQueryId(input.id.clone()));
            let answer = self.service.handle(input).await;
            if let Some(tap) = tap {
                self.acknowledge(tap, &answer);
            }
        }
    }

    /// Someone who is no admin is not asked about again at once, so that repeating `/end` cannot slow every batch.
    async fn if_admin(&self, member @ (chat, user): Member) -> Option<Member> {
        self.refused.retain(|_, asked| asked.elapsed() < REFUSAL_STANDS);
        if self.refused.contains_key(&member) {
            return None;
        }
        let request = self.bot.get_chat_member(ChatId(chat), UserId(user.cast_unsigned()));
        match api::call_within(ADMIN_LOOKUP_LIMIT, request).await {
            Ok(found) if found.is_privileged() => return Some(member),
            Ok(_) => {}
            Err(error) => warn!(cause = network::describe(&error.failure()), "cannot ask Telegram who is an admin"),
        }
        if self.refused.len() < MOST_REFUSALS {
            self.refused.insert(member, Instant::now());
        }
        None
    }

    fn acknowledge(&self, tap: CallbackQueryId, answer: &Answer) {
        let mut request = self.bot.answer_callback_query(tap);
        request.text = toast(answer);
        self.tasks.spawn(async move {
            // A tap that waited out a restart has expired, which is routine.
            if let Err(error) = api::call(request).await {
                debug!(cause = network::describe(&error.failure()), "cannot answer a Telegram tap");
            }
        });
    }
}

fn sender(input: &Input) -> Option<Member> {
    let (Event::Tap(Tap { from, .. }) | Event::Message(Message { from: Some(from), .. })) = &input.event else {
        return None;
    };
    Some((input.origin.address.id, from.id))
}

fn toast(answer: &Answer) -> Option<String> {
    match answer {
        Answer::Silent => None,
        Answer::Played(step) => Some(shorten(step, TOAST_UNITS)),
        Answer::Note(screen) | Answer::Replace(screen) => Some(shorten(&screen.text.plain(), TOAST_UNITS)),
    }
}

/// Inputs by chat. An upgrade makes two ids one chat, so it gets a stage to itself, between what came before and after.
fn stages(inputs: impl Iterator<Item = Input>) -> Vec<HashMap<i64, Vec<Input>>> {
    let mut stages = Vec::new();
    let mut stage: HashMap<i64, Vec<Input>> = HashMap::new();
    for input in inputs {
        let chat = input.origin.address.id;
        if let Event::Migrated(_) = input.event {
            stages.extend([std::mem::take(&mut stage), HashMap::from([(chat, vec![input])])]);
        } else {
            stage.entry(chat).or_default().push(input);
        }
    }
    stages.push(stage);
    stages
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adapters::length::units;
    use crate::chat::{Address, Origin, Platform, Screen, Span, Text};

    fn input(id: &str, chat: i64, event: Event) -> Input {
        let address = Address { platform: Platform::Telegram, id: chat };
        let origin =
            Origin { address, private: false, title: String::new(), server: None, topic: None, obstacle: None };
        Input { id: id.into(), origin, event, from_admin: false, lookup_failed: false }
    }

    #[test]
    fn a_supergroup_waits_for_its_upgrade() {
        let batch = [
            input("1", -1, Event::Added),
            input("2", -2, Event::Added),
            input("3", -1, Event::Removed),
            input("4", -1, Event::Migrated(-100)),
            input("5", -100, Event::Added),
        ];
        let stages = stages(batch.into_iter());
        let ids = |stage: usize, chat| stages[stage][&chat].iter().map(|input| &*input.id).collect::<String>();
        assert_eq!([ids(0, -1), ids(0, -2), ids(1, -1), ids(2, -100)], ["13", "2", "4", "5"]);
    }

    #[test]
    fn a_long_note_fits_a_toast() {
        let note = Answer::Note(Screen::from(Text::from(Span::Plain("🎲".repeat(150)))).into());
        assert_eq!(toast(&note).map(|toast| units(&toast)), Some(199));
        assert_eq!(toast(&Answer::Silent), None);
    }
}
