//! Going on from a restored backup. Since it was taken its dice secrets may have been shown, and its players forgotten.

use super::{ActError, Acted, Games, Refused, forget, tournaments};
use crate::platform::Address;
use crate::session::{ChatId, PlayerId, Secret};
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

/// Forgets whoever has a player or a private chat with one of these ids, and says how many people that was.
pub async fn forget_again(games: &Games, ids: impl IntoIterator<Item = i64>) -> Acted<usize> {
    // Leaving a tournament may start other matches, whose clocks count from the downtime.
    games.downtime().beat(games.store(), games.now()).await?;
    let mut people = 0;
    for id in ids {
        let (players, chats) = (games.store().players(), games.store().chats());
        let user = match players.get(PlayerId(id)).await? {
            Some(player) => Some(player.address),
            None => chats.get(ChatId(id)).await?.map(|chat| chat.address),
        };
        if let Some(user) = user {
            retry_conflicts(|| forget_user(games, user)).await?;
            people += 1;
        }
    }
    games.store().wipe_if_due().await;
    Ok(people)
}

async fn forget_user(games: &Games, user: Address) -> Acted {
    let mut tx = games.begin();
    match tx.player_at(user).await? {
        Some(player) => forget(&mut tx, &player).await?,
        None => tx.write(Write::Forget(user)),
    }
    Ok(tx.commit().await?)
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
