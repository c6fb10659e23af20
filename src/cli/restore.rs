//! `mahbousa restore`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Result;
use super::settings::Settings;
use crate::bot::{Environment, Service};
use crate::games::{Clock, forget_again};
use crate::store::{Backups, Location, Replacement, Store};

pub async fn run(settings: Settings, backup: Option<PathBuf>) -> Result {
    let Location::Sqlite(database) = &settings.database else {
        return Err("DATABASE_URL is PostgreSQL's, whose backups are for pg_dump and pg_restore".into());
    };
    // With backups off, what is replaced must still be kept somewhere.
    let backups = settings.backups.clone().unwrap_or_else(|| Backups::new(database, None));
    match backup {
        None => list(&backups),
        Some(backup) => restore(settings, &backups, &find(&backups, &backup)?).await,
    }
}

fn list(backups: &Backups) -> Result {
    let (mut out, folder) = (io::stdout(), backups.folder.display());
    let all = backups.list().map_err(|error| format!("cannot read {folder}: {error}"))?;
    if all.is_empty() {
        return Ok(writeln!(out, "{folder} has no backup of {}.", backups.database.display())?);
    }
    writeln!(out, "In {folder}, the newest first, with times in UTC:")?;
    for backup in all {
        let megabytes = backup.path.metadata()?.len() as f64 / 1e6;
        writeln!(out, "{megabytes:>8.1} MB  {}", backup.path.file_name().unwrap_or_default().display())?;
    }
    Ok(writeln!(out, "To restore one, stop the bot and run `mahbousa restore NAME`.")?)
}

/// A name from the list, or else the path of any file.
fn find(backups: &Backups, named: &Path) -> Result<PathBuf> {
    let found = [backups.folder.join(named), std::path::absolute(named)?].into_iter().find(|path| path.is_file());
    Ok(found.ok_or_else(|| format!("there is no backup {}: `mahbousa restore` lists them", named.display()))?)
}

async fn restore(settings: Settings, backups: &Backups, backup: &Path) -> Result {
    let (replacement, now) = (Replacement::begin(backups, backup).await?, Clock::System.now());
    let (ids, could_tell) = replacement.forgotten().await;
    let forgetting = async {
        let (store, _) = Store::open(&replacement.location(), None, now).await?;
        let games = Service::new(store, settings.service, Environment::real()).games.clone();
        let people = forget_again(&games, ids).await;
        games.store().close().await;
        people
    };
    let people = forgetting.await.map_err(|error| format!("the database has not been replaced: {error}"))?;
    let kept = replacement.finish(now).await?;

    let mut out = io::stdout();
    writeln!(out, "Restored {}. Its running games get new dice when the bot starts.", backup.display())?;
    if let Some(kept) = kept {
        writeln!(out, "What it replaced is kept as {}.", kept.path.display())?;
    }
    let doubt = if could_tell { "" } else { " The replaced database could not be read, so there may be others." };
    Ok(writeln!(out, "People who have used /forget since, and stay forgotten: {people}.{doubt}")?)
}
