//! Going on from a restored backup, whose dice secrets may have been shown since it was taken.

use super::{ActError, Acted, Games, Refused, tournaments};
use crate::session::Secret;
use crate::store::{Error, Result, Subject, Write, retry_conflicts};

/// To be called before any input. If it is cut short, the next start does it again.
pub async fn renew_dice_if_restored(games: &Games) -> Result<()> {
    if games.store().is_restored {
        let unfinished = games.store().upkeep().unfinished().await?;
        tracing::warn!(unfinished = unfinished.len(), "the database is a restored backup, so its games get new dice");
        let mut tx = games.begin();
        tx.write(Write::DeleteDiceKeys);
        tx.commit().await?;
        for subject in unfinished {
            match retry_conflicts(|| renew(games, subject)).await {
                Err(ActError::Store(error @ Error::Unreadable(_))) => tracing::error!(%error),
                Err(ActError::Store(error)) => return Err(error),
                _ => {}
            }
        }
    }
    games.store().mark_as_served().await
}

async fn renew(games: &Games, subject: Subject) -> Acted {
    let mut tx = games.begin();
    match subject {
        Subject::Session(id) => {
            let stored = tx.session(id).await?.ok_or(Refused::NoSuchSubject)?;
            let secret = tx.random.draw(Secret::random);
            tx.change(&stored, |session, cx| session.renew_dice(secret.clone(), cx)).await?;
        }
        Subject::Tournament(id) => tournaments::renew_dice(&mut tx, id).await?,
        _ => {}
    }
    Ok(tx.commit().await?)
}
