//! One backup. Its file's name says whose it is, when it was taken and why, as in `mahbousa-2026-12-25-183000-daily.db`.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use crate::session::Time;

/// In UTC.
const TIME_FORMAT: &str = "%Y-%m-%d-%H%M%S";

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Occasion {
    Daily,
    /// The database as it was before a migration.
    Upgrade,
    /// The database as it was before a restore, even if it was damaged.
    Replaced,
}

#[derive(Clone, Debug)]
pub struct Backup {
    pub path: PathBuf,
    /// To the second.
    pub taken: Time,
    pub occasion: Occasion,
}

impl Backup {
    /// `stem` is the name of the database's file, without its ending.
    pub(super) fn new(folder: &Path, stem: &str, taken: Time, occasion: Occasion) -> Backup {
        let time = Timestamp::from_millisecond(taken.0).unwrap_or_default().strftime(TIME_FORMAT);
        Backup { path: folder.join(format!("{stem}-{time}-{occasion}.db")), taken, occasion }
    }

    /// `None` for any other file, such as another database's backup.
    pub(super) fn at(path: PathBuf, stem: &str) -> Option<Backup> {
        let name = path.file_name()?.to_str()?.strip_prefix(stem)?.strip_prefix('-')?.strip_suffix(".db")?;
        let (time, occasion) = name.rsplit_once('-')?;
        let taken = Offset::UTC.to_timestamp(DateTime::strptime(TIME_FORMAT, time).ok()?).ok()?;
        Some(Backup { taken: Time(taken.as_millisecond()), occasion: occasion.parse().ok()?, path })
    }
}
