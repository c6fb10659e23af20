//! A Discord channel's joining its server.

use super::Games;
use crate::platform::Address;
use crate::session::{ChatId, ClubId};
use crate::store::{Chat, Error, Result, Write};

/// It commits by itself, because the input that calls for it may end a game, which must find the ratings moved.
pub async fn join_server(games: &Games, channel: Address, server: i64) -> Result<()> {
    let mut tx = games.begin();
    let known = tx.chat_at(channel).await?;
    let mut chat = known.unwrap_or_else(|| Chat::new(tx.random.draw(ChatId::random), channel, false));
    if chat.layers.is_some() {
        return Ok(());
    }
    chat.server = Some(server);
    tx.save_chat(&chat);
    tx.write(Write::JoinServer { chat: chat.id, club: ClubId::of_server(server) });
    match tx.commit().await {
        // With the disk full, questions are still answered. The channel joins at a later input.
        Err(Error::Unwritable(_)) => Ok(()),
        committed => committed,
    }
}
