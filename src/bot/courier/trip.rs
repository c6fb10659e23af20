//! One trip to one chat: claim it, pick what it most needs, make the call, and note what came of it.

use std::time::Duration;

use super::lanes::Memory;
use super::pacing::chat_rate;
use crate::bot::Service;
use crate::bot::limits::Rate;
use crate::bot::work::Work;
use crate::chat::Address;
use crate::delivery::Messenger;
use crate::session::Time;
use crate::store::{Chat, Error, Item, Letter, Pace, Result, View, Write};

/// How long a dead process keeps a chat from the others. A live one renews it during a slow call.
pub(super) const LEASE: Duration = Duration::from_secs(9);
const LEASED_ELSEWHERE: Duration = Duration::from_millis(100);
const REPLY_LIFE: Duration = Duration::from_mins(2);
/// Where boards use up the whole allowance, a reply that matters gets one turn in this long.
const REPLY_PATIENCE: Duration = Duration::from_secs(15);
const STORE_DOWN: Duration = Duration::from_secs(1);

pub(super) struct Trip<'a> {
    pub service: &'a Service,
    pub messenger: &'a dyn Messenger,
    pub address: Address,
    pub memory: &'a mut Memory,
    /// `None` if it has no row, or the store is down. Replies can still be sent.
    pub chat: Option<Chat>,
    pub work: Work<'a>,
    pub called: bool,
    /// Whether the chat may still be owed something after this trip.
    pub more: bool,
}

enum Parcel {
    View(View),
    Letter(Letter),
    Reply,
}

impl<'a> Trip<'a> {
    pub fn new(
        service: &'a Service,
        messenger: &'a dyn Messenger,
        address: Address,
        memory: &'a mut Memory,
    ) -> Trip<'a> {
        Trip { service, messenger, address, memory, chat: None, work: Work::new(service), called: false, more: false }
    }

    pub fn now(&self) -> Time {
        self.service.clock.now()
    }

    /// Returns when the chat needs its next trip.
    pub async fn run(&mut self) -> Option<Time> {
        let now = self.now();
        self.memory.replies.retain(|(queued, _)| now.since(*queued) < REPLY_LIFE);
        let (mail, retry) = match self.collect().await {
            Ok(Some(mail)) => (mail, None),
            Ok(None) => return Some(now + LEASED_ELSEWHERE),
            Err(error) => {
                tracing::debug!(%error, "the courier is waiting for the database");
                self.chat = None;
                (Default::default(), Some(now + STORE_DOWN))
            }
        };
        let next = self.deliver_one(&mail.0, &mail.1).await.unwrap_or_else(|error| {
            tracing::debug!(%error, "the courier is waiting for the database");
            Some(now + STORE_DOWN)
        });
        [next, retry, self.save().await].into_iter().flatten().min()
    }

    /// What the chat is owed, or `None` while another process is serving it.
    async fn collect(&mut self) -> Result<Option<(Vec<View>, Vec<Letter>)>> {
        let (store, now) = (&self.service.store, self.now());
        if !self.memory.unsaved.is_empty() {
            match store.commit(&self.memory.unsaved, None, now).await {
                Ok(()) | Err(Error::Conflict) => self.memory.unsaved.clear(),
                Err(error) => return Err(error),
            }
        }
        let Some(mut chat) = store.chat_at(self.address).await? else { return Ok(Some(Default::default())) };
        if store.is_shared() {
            let Some(pace) = store.lease(chat.id, self.service.courier.holder, now, now + LEASE).await? else {
                return Ok(None);
            };
            chat.pace = pace;
        }
        let known = self.memory.pace;
        self.memory.pace =
            Pace { until: known.until.max(chat.pace.until), not_before: known.not_before.max(chat.pace.not_before) };
        let mail = if chat.parked { Default::default() } else { store.mail(chat.id).await? };
        self.chat = Some(chat);
        Ok(Some(mail))
    }

    pub fn rate(&self, private: bool) -> Option<Rate> {
        chat_rate(self.address.platform, private).filter(|_| self.service.settings.pacing)
    }

    async fn deliver_one(&mut self, views: &[View], letters: &[Letter]) -> Result<Option<Time>> {
        let Some(parcel) = self.choose(views, letters) else { return Ok(None) };
        let private = match (&self.chat, self.memory.replies.front()) {
            (Some(chat), _) => chat.private,
            (None, reply) => reply.is_some_and(|(_, reply)| reply.to.private),
        };
        let (pace, rate) = (self.memory.pace, self.rate(private));
        let allowed = match parcel {
            Parcel::Letter(Letter { item: Item::Remove { strip: false, .. } | Item::Unreadable, .. }) => None,
            // A reply leaves room for a board, so that typed nonsense never delays one.
            Parcel::Reply if !self.reply_is_overdue() => rate.map(|rate| rate.opens(pace.until, 1)),
            _ => rate.map(|rate| rate.opens(pace.until, 0)),
        };
        let opens = pace.not_before.max(allowed.unwrap_or_default());
        if opens > self.now() {
            return Ok(Some(opens));
        }
        self.more = views.len() + letters.len() + self.memory.replies.len() > 1;
        match (parcel, self.chat.clone()) {
            (Parcel::View(view), Some(chat)) => self.show(&chat, view).await?,
            (Parcel::Letter(letter), Some(chat)) => self.deliver(&chat, letter).await?,
            _ => self.reply().await?,
        }
        Ok(self.more.then(|| self.now().max(self.memory.pace.not_before)))
    }

    fn reply_is_overdue(&self) -> bool {
        let waited = |since: Time| self.now().since(since.max(self.memory.last_reply));
        self.memory.replies.front().is_some_and(|(queued, reply)| !reply.minor && waited(*queued) >= REPLY_PATIENCE)
    }

    /// Deletions first, since they cost no allowance; then boards and notices, the longest waiting first; then replies.
    fn choose(&self, views: &[View], letters: &[Letter]) -> Option<Parcel> {
        if self.reply_is_overdue() {
            return Some(Parcel::Reply);
        }
        // Until a new board is up, a stray one may be all that the players have, or be the very one that a retry
        // will be given back.
        let awaits_board = |letter: &Letter| {
            views.iter().any(|view| view.key.session == letter.session && (view.repost || view.message.is_none()))
        };
        let mut ready =
            letters.iter().filter(|letter| !(matches!(letter.item, Item::Remove { .. }) && awaits_board(letter)));
        let deletion = ready.clone().find(|letter| matches!(letter.item, Item::Remove { strip: false, .. }));
        let letter = deletion
            .or_else(|| ready.next().filter(|letter| views.first().is_none_or(|view| Some(letter.made) <= view.due)));
        (letter.copied().map(Parcel::Letter)).or(views.first().copied().map(Parcel::View)).or(self
            .memory
            .replies
            .front()
            .map(|_| Parcel::Reply))
    }

    /// Commits what the trip did, or keeps it and says when to try again.
    async fn save(&mut self) -> Option<Time> {
        if let Some(chat) = &self.chat {
            if self.memory.pace != chat.pace {
                self.work.writes.push(Write::Pace(chat.id, self.memory.pace));
            }
            if self.service.store.is_shared() {
                self.work.writes.push(Write::Release(chat.id, self.service.courier.holder));
            }
        }
        self.work.now = self.service.moment();
        if self.work.writes.is_empty() || self.work.commit(self.chat.as_ref()).await.is_ok() {
            return None;
        }
        self.memory.unsaved.append(&mut self.work.writes);
        Some(self.now() + STORE_DOWN)
    }
}
