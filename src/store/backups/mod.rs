//! The backups of a SQLite file: taking them, letting old ones go, and putting one in the file's place.

mod backup;
mod folder;
mod partial;
mod replacement;

pub use backup::{Backup, Occasion};
pub use folder::Backups;
pub use replacement::Replacement;
