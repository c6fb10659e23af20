//! What an update does not say about its sender, and Telegram has to be asked.

use std::sync::Arc;
use std::time::{Duration, Instant};

use quick_cache::sync::Cache;
use teloxide::payloads::{GetChat, GetChatAdministrators};
use teloxide::types::ChatId;
use tracing::warn;

use super::api::Api;
use super::error::Error;
use super::wire::{Member, Profile, Update};
use crate::adapters::retry::CallError;
use crate::bot::Checks;
use crate::chat::{Event, Input, Message, Person, Tap};

/// Someone who is no admin is not asked about again at once, so that repeating `/end` costs no calls.
const REFUSAL_STANDS: Duration = Duration::from_secs(10);
const MOST_REFUSALS: usize = 1_000;

pub struct Lookups {
    api: Arc<Api>,
    /// By chat and user.
    not_admins: Cache<(i64, i64), Instant>,
}

impl Lookups {
    pub fn new(api: Arc<Api>) -> Lookups {
        Lookups { api, not_admins: Cache::new(MOST_REFUSALS) }
    }

    /// Fills in whatever the answer to `input` depends on, or marks it as unknown.
    pub async fn complete(&self, input: &mut Input, update: &Update) {
        if let Err(error) = self.ask(input, update).await {
            warn!(cause = error.cause(), "cannot ask Telegram about a user");
            input.lookup_failed = true;
        }
    }

    async fn ask(&self, input: &mut Input, update: &Update) -> Result<(), Error> {
        let checks = Checks::of(input);
        let (Event::Tap(Tap { from, .. }) | Event::Message(Message { from: Some(from), .. })) = &mut input.event else {
            return Ok(());
        };
        if checks.depends_on_admin() && !input.from_admin {
            input.from_admin = self.is_admin(input.origin.address.id, from.id).await?;
        }
        if checks.answers_challenge && may_go_by_another_handle(from, update) {
            from.other_handles = match self.api.look_up::<Profile>(&GetChat::new(ChatId(from.id))).await {
                Ok(profile) => profile.active_usernames,
                Err(error) if error.is_passing() => return Err(error),
                Err(_) => Vec::new(),
            };
        }
        Ok(())
    }

    /// The whole list is asked for, since `getChatMember` is promised only to a bot that is an admin itself.
    async fn is_admin(&self, chat: i64, user: i64) -> Result<bool, Error> {
        if self.not_admins.get(&(chat, user)).is_some_and(|asked| asked.elapsed() < REFUSAL_STANDS) {
            return Ok(false);
        }
        let admins: Vec<Member> = self.api.look_up(&GetChatAdministrators::new(ChatId(chat))).await?;
        let is_admin = admins.iter().any(|admin| admin.user.id == user);
        if !is_admin {
            self.not_admins.insert((chat, user), Instant::now());
        }
        Ok(is_admin)
    }
}

/// Spares the usual Accept a call: a tapped challenge shows the username that it is for.
fn may_go_by_another_handle(person: &Person, update: &Update) -> bool {
    let Some(handle) = &person.handle else { return false };
    let tapped = update.callback_query.as_ref().and_then(|query| query.message.as_ref()?.text.as_ref());
    let Some(challenge) = tapped else { return true };
    let is_end = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    let mut named = challenge.split('@').skip(1).filter_map(|rest| rest.split(is_end).next());
    named.any(|named| !named.eq_ignore_ascii_case(handle))
}
