//! The chats' messages, which the courier writes and the page reads. They are kept in memory only.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicI64, Ordering};

use async_trait::async_trait;
use serde::Serialize;
use tokio::sync::watch;

use super::cast::BOT;
use super::entry::Entry;
use crate::chat::{MessageId, Outgoing};
use crate::delivery::{Destination, Failure, Messenger, Posting};

const MOST_MESSAGES: usize = 300;
/// Room for several replays, each under 5 MB.
const MOST_FILE_BYTES: usize = 32 << 20;

pub struct History {
    log: watch::Sender<Log>,
    last_id: AtomicI64,
}

struct Log {
    revision: i64,
    entries: VecDeque<Entry>,
}

/// What a page lacks.
#[derive(Serialize)]
pub struct Update {
    revision: i64,
    /// Every message that still exists, oldest first.
    kept: Vec<MessageId>,
    changed: Vec<Entry>,
}

impl Default for History {
    /// The store remembers ids from earlier runs. Counting on from the time in microseconds stays clear of them, and
    /// within the integers that JavaScript holds exactly.
    fn default() -> History {
        let start = jiff::Timestamp::try_from(std::time::SystemTime::now()).unwrap_or_default().as_microsecond();
        History { log: watch::Sender::new(Log { revision: start, entries: VecDeque::new() }), last_id: start.into() }
    }
}

impl History {
    /// For a message, an input or a revision.
    pub fn new_id(&self) -> i64 {
        self.last_id.fetch_add(1, Ordering::Relaxed) + 1
    }

    pub fn add(&self, entry: Entry) -> MessageId {
        let id = self.new_id();
        self.change(|log| log.entries.push_back(Entry { id, revision: log.revision, ..entry }));
        id
    }

    pub fn entry(&self, id: MessageId) -> Option<Entry> {
        self.log.borrow().entries.iter().find(|entry| entry.id == id).cloned()
    }

    pub async fn changed_from(&self, revision: i64) {
        self.log.subscribe().wait_for(|log| log.revision != revision).await.ok();
    }

    pub fn since(&self, revision: i64) -> Update {
        let log = self.log.borrow();
        let is_news = |entry: &&Entry| entry.revision > revision || revision > log.revision;
        Update {
            revision: log.revision,
            kept: log.entries.iter().map(|entry| entry.id).collect(),
            changed: log.entries.iter().filter(is_news).cloned().collect(),
        }
    }

    fn replace(&self, id: MessageId, edit: impl FnOnce(Entry) -> Entry) -> Result<(), Failure> {
        // Outside the lock, since it may draw a board.
        let edited = edit(self.entry(id).ok_or(Failure::MessageGone)?);
        let mut result = Err(Failure::MessageGone);
        self.change(|log| {
            if let Some(entry) = log.entries.iter_mut().find(|entry| entry.id == id) {
                (*entry, result) = (Entry { revision: log.revision, ..edited }, Ok(()));
            }
        });
        result
    }

    fn change(&self, change: impl FnOnce(&mut Log)) {
        self.log.send_modify(|log| {
            log.revision = self.new_id();
            change(log);
            while log.entries.len() > MOST_MESSAGES
                || log.entries.iter().map(Entry::file_size).sum::<usize>() > MOST_FILE_BYTES
            {
                log.entries.pop_front();
            }
        });
    }

    fn last_to_type(&self, chat: i64) -> Option<i64> {
        let log = self.log.borrow();
        log.entries.iter().rfind(|entry| entry.chat == chat && entry.author != BOT).map(|entry| entry.author)
    }
}

#[async_trait]
impl Messenger for History {
    async fn post(&self, to: Destination, screen: &Outgoing, posting: Posting) -> Result<MessageId, Failure> {
        Ok(self.add(Entry::from_bot(to.chat, posting.reply_to, self.last_to_type(to.chat)).showing(screen)))
    }

    async fn edit(&self, _: Destination, message: MessageId, screen: &Outgoing) -> Result<(), Failure> {
        self.replace(message, |entry| entry.showing(screen))
    }

    async fn delete(&self, _: Destination, message: MessageId) -> Result<(), Failure> {
        self.change(|log| log.entries.retain(|entry| entry.id != message));
        Ok(())
    }

    async fn strip(&self, _: Destination, message: MessageId) -> Result<(), Failure> {
        self.replace(message, |entry| Entry { rows: Vec::new(), ..entry })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::{Attachment, Content, Screen};

    #[test]
    fn the_oldest_messages_make_room_and_are_then_gone() {
        let history = History::default();
        let ids: Vec<_> = (0..=MOST_MESSAGES).map(|_| history.add(Entry::default())).collect();
        assert_eq!(history.since(0).kept, ids[1..]);
        assert_eq!(history.replace(ids[0], |entry| entry), Err(Failure::MessageGone));
    }

    #[test]
    fn large_files_push_out_older_ones() {
        let attachment = Attachment { content: Content::Gif(vec![0; MOST_FILE_BYTES / 2]), description: String::new() };
        let replay = Entry::default().showing(&Screen { attachment: Some(attachment), ..Screen::default() }.into());
        let history = History::default();
        let ids = [(); 3].map(|()| history.add(replay.clone()));
        assert_eq!(history.since(0).kept, ids[1..]);
    }

    #[test]
    fn a_page_is_sent_only_what_changed() {
        let history = History::default();
        let [first, _] = [(); 2].map(|()| history.add(Entry::default()));
        let seen = history.since(0).revision;
        history.replace(first, |entry| entry).unwrap();
        assert_eq!(history.since(seen).changed.iter().map(|entry| entry.id).collect::<Vec<_>>(), [first]);
    }
}
