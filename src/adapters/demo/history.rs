//! The chats' messages, which the courier writes and the page reads.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicI64, Ordering};

use async_trait::async_trait;
use serde::Serialize;
use tokio::sync::watch;

use super::archive::Archive;
use super::cast::BOT;
use super::entry::Entry;
use crate::chat::{MessageId, Outgoing};
use crate::delivery::{Destination, Failure, Messenger, Picture, Posting};

const MOST_MESSAGES: usize = 300;
/// Room for several replays, each under 5 MB.
const MOST_FILE_BYTES: usize = 32 << 20;

pub struct History {
    log: watch::Sender<Log>,
    last_id: AtomicI64,
    /// Counted apart, so that the difference of two is the number of messages between them, as in a Telegram group.
    last_message: AtomicI64,
    archive: Archive,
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

impl History {
    /// The store remembers ids from earlier runs. Counting on from the time in microseconds stays clear of them, and
    /// within the integers that JavaScript holds exactly.
    pub fn new(archive: Archive) -> History {
        let entries = VecDeque::from(archive.load());
        let now = jiff::Timestamp::try_from(std::time::SystemTime::now()).unwrap_or_default().as_microsecond();
        let start = entries.iter().map(|entry| entry.revision + 1).fold(now, i64::max);
        History {
            log: watch::Sender::new(Log { revision: start, entries }),
            last_id: start.into(),
            last_message: start.into(),
            archive,
        }
    }

    /// For an input or a revision.
    pub fn new_id(&self) -> i64 {
        self.last_id.fetch_add(1, Ordering::Relaxed) + 1
    }

    pub fn add(&self, entry: Entry) -> MessageId {
        let id = self.last_message.fetch_add(1, Ordering::Relaxed) + 1;
        self.change(|log| {
            let entry = Entry { id, revision: log.revision, ..entry };
            self.archive.save(&entry);
            log.entries.push_back(entry);
        });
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
                self.archive.save(entry);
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
                if let Some(oldest) = log.entries.pop_front() {
                    self.archive.remove(oldest.id);
                }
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
        self.archive.remove(message);
        Ok(())
    }

    async fn strip(&self, _: Destination, message: MessageId) -> Result<(), Failure> {
        self.replace(message, |entry| Entry { rows: Vec::new(), ..entry })
    }

    async fn edit_inline(&self, token: &str, screen: &Outgoing, _: Picture<'_>) -> Result<(), Failure> {
        self.replace(token.parse().map_err(|_| Failure::MessageGone)?, |entry| entry.showing(screen))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::{Attachment, Content, Screen};

    fn history_in(folder: &tempfile::TempDir) -> History {
        History::new(Archive::open(folder.path().into()).unwrap())
    }

    #[test]
    fn a_restart_keeps_the_messages_with_their_files_but_not_a_half_written_one() {
        let folder = tempfile::tempdir().unwrap();
        let attachment = Attachment { content: Content::Gif(vec![7; 3]), description: String::new() };
        let replay = Screen { attachment: Some(attachment), ..Screen::default() }.into();
        let history = history_in(&folder);
        let [first, torn, last] = [(); 3].map(|()| history.add(Entry::default()));
        history.replace(first, |entry| entry.showing(&replay)).unwrap();
        std::fs::write(folder.path().join(format!("{torn}.json")), "{").unwrap();

        let history = history_in(&folder);
        assert_eq!(history.since(0).kept, [first, last]);
        assert_eq!(*history.entry(first).unwrap().file.unwrap().bytes, [7; 3]);
    }

    #[test]
    fn the_oldest_messages_make_room_and_are_then_gone() {
        let folder = tempfile::tempdir().unwrap();
        let history = history_in(&folder);
        let ids: Vec<_> = (0..=MOST_MESSAGES).map(|_| history.add(Entry::default())).collect();
        assert_eq!(history.since(0).kept, ids[1..]);
        assert_eq!(history_in(&folder).since(0).kept, ids[1..]);
        assert_eq!(history.replace(ids[0], |entry| entry), Err(Failure::MessageGone));
    }

    #[test]
    fn large_files_push_out_older_ones() {
        let attachment = Attachment { content: Content::Gif(vec![0; MOST_FILE_BYTES / 2]), description: String::new() };
        let replay = Entry::default().showing(&Screen { attachment: Some(attachment), ..Screen::default() }.into());
        let folder = tempfile::tempdir().unwrap();
        let history = history_in(&folder);
        let ids = [(); 3].map(|()| history.add(replay.clone()));
        assert_eq!(history.since(0).kept, ids[1..]);
    }

    #[test]
    fn a_page_is_sent_only_what_changed() {
        let folder = tempfile::tempdir().unwrap();
        let history = history_in(&folder);
        let [first, _] = [(); 2].map(|()| history.add(Entry::default()));
        let seen = history.since(0).revision;
        history.replace(first, |entry| entry).unwrap();
        assert_eq!(history.since(seen).changed.iter().map(|entry| entry.id).collect::<Vec<_>>(), [first]);
    }
}
