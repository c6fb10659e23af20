//! What becomes of a chat's games when the chat gets a new id, or shuts the bot out.

use super::play::change_places;
use super::{Acted, Transaction};
use crate::platform::Address;
use crate::session::Status::{self, Closed, Offered, Over, Playing, Shelved};
use crate::session::{ChatId, Match};
use crate::store::{Chat, ChatSettings, Mark, Scope, ViewKey, Write};

const EVERY_STATUS: &[Status] = &[Offered, Playing, Shelved, Closed, Over];

/// Moves a chat to the id that its platform now gives it. A second report of the same move finds nothing to do.
pub async fn change_chat_id(tx: &mut Transaction<'_>, from: Address, to: i64) -> Acted {
    let Some(chat) = tx.chat_at(from).await?.filter(|_| from.id != to) else { return Ok(()) };
    // The new id has a row of its own if someone spoke there before the move was reported.
    let absorbed = tx.chat_at(Address { id: to, ..from }).await?.map(|other| other.id);
    if let Some(absorbed) = absorbed {
        // An input that was late from the old id has made an empty row, after the real one had moved.
        if chat.settings == ChatSettings::default()
            && tx.store.dailies().of_chat(chat.id).await?.is_none()
            && tx.sessions(Scope::Chat(chat.id), EVERY_STATUS, 1).await?.is_empty()
            && tx.store.tournaments().latest(chat.id).await?.is_none()
        {
            return Ok(());
        }
        move_sessions(tx, absorbed, chat.id).await?;
    }
    tx.write(Write::ChangeChatId { chat: chat.id, to, absorbed });
    tx.write(Write::Unpark(chat.id));
    Ok(())
}

async fn move_sessions(tx: &mut Transaction<'_>, from: ChatId, to: ChatId) -> Acted {
    for stored in tx.sessions(Scope::Chat(from), EVERY_STATUS, i64::MAX).await? {
        change_places(tx, &stored, from, |place| place.chat = to).await?;
    }
    Ok(())
}

/// Stops delivery to a chat until it speaks again. A turn that was shown there can no longer be answered there.
pub async fn park_chat(tx: &mut Transaction<'_>, chat: &Chat) -> Acted {
    tx.write(Write::Park(chat.id));
    if chat.private {
        bring_private_boards_back(tx, chat).await?;
    }
    for stored in tx.sessions(Scope::Chat(chat.id), &[Playing], i64::MAX).await? {
        let on_turn = stored.as_match().filter(|_| stored.terms.clock().is_some()).map(Match::on_turn);
        if on_turn.is_some_and(|seat| seat.board_chat() == chat.id && !seat.has_page_open(tx.now)) {
            let stopping = tx.change(&stored, |session, cx| {
                session.stop_clock(cx);
                Ok(())
            });
            stopping.await?;
            tx.mark(ViewKey::main(&stored, chat.id), Mark::PING);
        }
    }
    Ok(())
}

async fn bring_private_boards_back(tx: &mut Transaction<'_>, chat: &Chat) -> Acted {
    let Some(player) = tx.player_at(chat.address).await? else { return Ok(()) };
    for stored in tx.sessions(Scope::PlayerIn(player.id, chat.id), &[Playing, Shelved], i64::MAX).await? {
        if let Some(color) = stored.color_of(player.id).filter(|&color| stored.places()[color].chat != chat.id) {
            tx.change(&stored, |session, cx| session.move_board(color, None, false, cx)).await?;
        }
    }
    Ok(())
}
