//! Whose time zone counts: a player's own, then their chat's, then the machine's.

use super::{Transaction, private_boards};
use crate::session::{ChatId, Nights, PlayerId, Zone};
use crate::store::{Item, Player, Priority, Result, Subject};

pub(super) async fn zone_of_chat(tx: &mut Transaction<'_>, chat: ChatId) -> Result<Zone> {
    Ok(chosen_in(tx, chat).await?.unwrap_or(tx.games.zone))
}

pub(super) async fn zone_of(tx: &mut Transaction<'_>, player: &Player, chat: ChatId) -> Result<Zone> {
    Ok(player.preferences.zone.unwrap_or(zone_of_chat(tx, chat).await?))
}

/// White's and Black's, who play in these chats.
pub async fn nights_of(
    tx: &mut Transaction<'_>,
    players: &[Option<Player>; 2],
    chats: [ChatId; 2],
) -> Result<[Option<Nights>; 2]> {
    let mut nights = [None; 2];
    for ((slot, player), chat) in nights.iter_mut().zip(players).zip(chats) {
        if let Some(player) = player {
            *slot = player.nights(chosen_in(tx, chat).await?);
        }
    }
    Ok(nights)
}

/// Asks in their private chat, without a sound, unless they have a zone in this chat or have ever been asked.
pub(super) async fn ask_once(
    tx: &mut Transaction<'_>,
    player: PlayerId,
    chat: ChatId,
    priority: Priority,
) -> Result<()> {
    let Some(mut player) = tx.player(player).await? else { return Ok(()) };
    if player.preferences.was_asked_zone || player.preferences.zone.or(chosen_in(tx, chat).await?).is_some() {
        return Ok(());
    }
    let private = private_boards::private_chat(tx, &player).await?;
    if !private.parked {
        player.preferences.was_asked_zone = true;
        tx.save_player(&player);
        tx.enqueue(private.id, Subject::Club(private.club()), Item::ZoneQuestion, priority);
    }
    Ok(())
}

pub(super) async fn chosen_in(tx: &mut Transaction<'_>, chat: ChatId) -> Result<Option<Zone>> {
    Ok(tx.chat(chat).await?.and_then(|chat| chat.settings.zone))
}
