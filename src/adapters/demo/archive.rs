//! The chats' messages on disk, so that a restart keeps them: `ID.json` for each, and `ID.file` for what it carries.

use std::path::PathBuf;
use std::{fs, io};

use super::entry::Entry;
use crate::chat::MessageId;

pub struct Archive {
    folder: PathBuf,
}

impl Archive {
    pub fn open(folder: PathBuf) -> io::Result<Archive> {
        fs::create_dir_all(&folder)?;
        Ok(Archive { folder })
    }

    /// Oldest first. A message that a crash left half written is left out, and the bot posts a lost board again.
    pub fn load(&self) -> Vec<Entry> {
        let mut entries: Vec<Entry> = self.ids().into_iter().filter_map(|id| self.read(id).ok()).collect();
        entries.sort_by_key(|entry| entry.id);
        entries
    }

    /// A failure costs only this message after a restart, so play goes on.
    pub fn save(&self, entry: &Entry) {
        if let Err(error) = self.write(entry) {
            tracing::warn!(%error, folder = %self.folder.display(), "could not save a message of the demo");
        }
    }

    pub fn remove(&self, id: MessageId) {
        for kind in ["json", "file"] {
            fs::remove_file(self.path(id, kind)).ok();
        }
    }

    pub fn clear(&self) {
        self.ids().into_iter().for_each(|id| self.remove(id));
    }

    fn ids(&self) -> Vec<MessageId> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        files.filter_map(|file| file.file_name().to_str()?.strip_suffix(".json")?.parse().ok()).collect()
    }

    fn read(&self, id: MessageId) -> io::Result<Entry> {
        let mut entry: Entry = serde_json::from_slice(&fs::read(self.path(id, "json"))?)?;
        if let Some(file) = &mut entry.file {
            file.bytes = fs::read(self.path(id, "file"))?.into();
        }
        Ok(entry)
    }

    fn write(&self, entry: &Entry) -> io::Result<()> {
        if let Some(file) = &entry.file {
            fs::write(self.path(entry.id, "file"), &file.bytes)?;
        }
        fs::write(self.path(entry.id, "json"), serde_json::to_vec(entry)?)
    }

    fn path(&self, id: MessageId, kind: &str) -> PathBuf {
        self.folder.join(format!("{id}.{kind}"))
    }
}
