//! Whether someone who asks from elsewhere may start a game in a group.

use async_trait::async_trait;

use super::{Games, Transaction};
use crate::session::{Place, PlayerId, Time};
use crate::store::{self, Chat};

/// Asks a platform what an input from the group itself would have shown. Discord reports no ban, and Telegram not every one.
#[async_trait]
pub trait Roster: Send + Sync {
    /// `None` if the platform does not say.
    async fn may_write(&self, group: &Chat, user: i64) -> Option<bool>;

    /// The channel that this chat is a thread of, if it is one.
    async fn channel_of_thread(&self, _: &Chat) -> Option<i64> {
        None
    }

    async fn server_name(&self, _server: i64) -> Option<String> {
        None
    }

    /// When this user last came to the server.
    async fn joined_server(&self, _server: i64, _user: i64) -> Option<Time> {
        None
    }
}

/// Whether someone who is asking from elsewhere could have asked in this chat.
pub(super) async fn is_member(tx: &mut Transaction<'_>, who: Option<PlayerId>, place: Place) -> store::Result<bool> {
    let Some(chat) = tx.chat(place.chat).await?.filter(|chat| !chat.settings.is_barred()) else { return Ok(false) };
    let Some(id) = who.filter(|_| !chat.private && !place.inline) else { return Ok(true) };
    let Some(player) = tx.player(id).await? else { return Ok(false) };
    if let Some(roster) = tx.games.roster(chat.address.platform)
        && let Some(may_write) = roster.may_write(&chat, player.address.id).await
    {
        return Ok(may_write);
    }
    Ok(!tx.store.departures().has_left(chat.id, id).await?)
}

pub(super) async fn is_welcome(tx: &mut Transaction<'_>, who: Option<PlayerId>, place: Place) -> store::Result<bool> {
    let Some(chat) = tx.chat(place.chat).await? else { return Ok(false) };
    Ok(is_in_a_chosen_room(tx.games, &chat, place).await && is_member(tx, who, place).await?)
}

async fn is_in_a_chosen_room(games: &Games, chat: &Chat, place: Place) -> bool {
    let room = if chat.server.is_some() { chat.address.id } else { place.topic.unwrap_or(0).max(0) };
    if chat.settings.allows_room(room) {
        return true;
    }
    let Some(roster) = games.roster(chat.address.platform) else { return false };
    roster.channel_of_thread(chat).await.is_some_and(|channel| chat.settings.allows_room(channel))
}
