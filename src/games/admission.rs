//! Which groups the bot stays in, by its owners' word. A Discord server is one group.

use super::{Acted, Refused, Transaction, join_server};
use crate::session::{ChatId, Time};
use crate::store::{Admission, Chat, ChatSettings, Item, OutboxEntry, Priority, Result, Subject, Write};

/// Has the bot leave a group and keep out of it, or lets the group add it again. Its games fare as when the bot is kicked.
pub async fn set_barred(tx: &mut Transaction<'_>, id: ChatId, barred: bool) -> Acted {
    let group = tx.store.chats().get(id).await?.filter(|chat| !chat.private && !chat.address.is_inline());
    let group = group.ok_or(Refused::NoSuchSubject)?;
    if let Some(server) = group.server {
        join_server(tx.games, group.address, server).await?;
    }
    let mut group = tx.chat(id).await?.ok_or(Refused::NoSuchSubject)?;
    let admission = Some(if barred { Admission::Left } else { Admission::Invited });
    let wanted = ChatSettings { admission, ..group.settings.clone() };
    tx.save_chat_settings(&mut group, wanted);
    if barred {
        leave(tx, &group);
    }
    Ok(())
}

/// Asking twice leaves once. The chat is unparked for it, since a bot that is muted there is still a member.
pub fn leave(tx: &mut Transaction<'_>, group: &Chat) {
    let entry = tx.outbox_entry(group.id, Subject::Club(group.club()), Item::Leave { said: false }, Priority::Live);
    tx.write(Write::Enqueue(OutboxEntry { id: group.id.0, ..entry }));
    if group.parked {
        tx.write(Write::Unpark(group.id));
    }
}

/// Whether the bot came to this group after it stopped taking new ones. Discord reports no arrival, so it is asked.
pub async fn came_too_late(tx: &Transaction<'_>, group: &Chat, bot: i64) -> Result<bool> {
    let Some(closed) = tx.store.owners().closed_since().await? else { return Ok(false) };
    Ok(arrival(tx, group, bot).await.is_some_and(|arrival| arrival >= closed))
}

async fn arrival(tx: &Transaction<'_>, group: &Chat, bot: i64) -> Option<Time> {
    match group.server.filter(|_| !group.settings.is_barred()) {
        Some(server) => tx.games.roster(group.address.platform)?.joined_server(server, bot).await,
        None => Some(tx.now),
    }
}

/// A Discord server's own name where Discord gives it, since only its channels' are stored.
pub async fn group_title(tx: &Transaction<'_>, group: &Chat) -> String {
    let asking = async { tx.games.roster(group.address.platform)?.server_name(group.server?).await };
    asking.await.unwrap_or_else(|| group.title.clone())
}
