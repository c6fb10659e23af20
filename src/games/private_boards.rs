//! A player's board in their own chat with the bot. The game stays its group's.

use super::{Acted, Refused, Transaction};
use crate::rules::Color;
use crate::session::{ChatId, Lang, Place, PlayerId, Refusal, Session, Status};
use crate::store::{
    Chat, ChatSettings, Item, Mark, Notice, Player, Priority, Result, StoredSession, Subject, ViewKey, Write,
};

/// Gives the board that is on its way.
pub async fn move_to_private(tx: &mut Transaction<'_>, player: &Player, stored: &StoredSession) -> Acted<ViewKey> {
    let color = running_seat(stored, player.id)?;
    let home = stored.places()[color];
    if tx.chat(home.chat).await?.is_none_or(|chat| chat.private) {
        return Err(Refused::AlreadyPrivate.into());
    }
    let place = reopened_private_place(tx, player, home.lang).await?;
    let board = ViewKey::main(stored, place.chat);
    if !stored.is_played_in(color, home.chat) || home.inline && stored.has_private_board(color) {
        tx.mark(board, Mark::REPOST);
    } else {
        tx.change(stored, |session, cx| session.move_board(color, Some(place), true, cx)).await?;
    }
    Ok(board)
}

/// False if the player's board is there already.
pub async fn move_to_group(tx: &mut Transaction<'_>, player: PlayerId, stored: &StoredSession) -> Acted<bool> {
    let color = running_seat(stored, player)?;
    if !stored.has_private_board(color) {
        return Ok(false);
    }
    tx.change(stored, |session, cx| session.move_board(color, None, true, cx)).await.map(|_| true)
}

fn running_seat(session: &Session, player: PlayerId) -> std::result::Result<Color, Refusal> {
    let color = session.color_of(player).filter(|_| session.as_match().is_some()).ok_or(Refusal::NotSeated)?;
    if session.status() == Status::Over { Err(Refusal::Over) } else { Ok(color) }
}

/// Where this player's private board would be, unless the bot is known not to be allowed to write there. If they have
/// never opened that chat, the first call fails, and the board comes back to the group.
pub async fn private_place(tx: &mut Transaction<'_>, player: &Player, game_lang: Lang) -> Result<Option<Place>> {
    let chat = private_chat(tx, player).await?;
    Ok((!chat.parked).then(|| place_in(&chat, game_lang)))
}

/// [`private_place`] at the player's own word, which may mean that they have opened the chat since it was last tried.
pub async fn reopened_private_place(tx: &mut Transaction<'_>, player: &Player, game_lang: Lang) -> Result<Place> {
    let chat = private_chat(tx, player).await?;
    if chat.parked {
        tx.write(Write::Unpark(chat.id));
    }
    Ok(place_in(&chat, game_lang))
}

/// Tells a group of private boards, once in its life.
pub fn suggest_private_boards(tx: &mut Transaction<'_>, chat: &Chat, subject: Subject) {
    if !chat.private && !chat.knows_private_boards {
        let entry = tx.outbox_entry(chat.id, subject, Item::Say(Notice::PrivateBoards), Priority::Result);
        tx.write(Write::SuggestPrivateBoards(entry));
    }
}

/// An inline game gives each player's chat a row, to remember whether pictures can be uploaded there. Whoever is new to
/// the bot is spoken to in the game's language until they choose.
pub(super) async fn expect_in_private(tx: &mut Transaction<'_>, player: &Player, game_lang: Lang) -> Result<()> {
    if tx.chat_at(player.address).await?.is_none() {
        let settings = ChatSettings { lang: Some(game_lang), lang_guessed: true, ..ChatSettings::default() };
        let chat = Chat::new(tx.random.draw(ChatId::random), player.address, true);
        tx.save_chat(&Chat { settings, ..chat });
    }
    Ok(())
}

pub(super) async fn private_chat(tx: &mut Transaction<'_>, player: &Player) -> Result<Chat> {
    if let Some(known) = tx.chat_at(player.address).await? {
        return Ok(known);
    }
    let chat = Chat::new(tx.random.draw(ChatId::random), player.address, true);
    tx.save_chat(&chat);
    Ok(chat)
}

fn place_in(chat: &Chat, game_lang: Lang) -> Place {
    Place::new(chat.id, None, chat.settings.lang.unwrap_or(game_lang))
}
