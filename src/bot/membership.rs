//! What a platform reports about a chat itself: a new id, and who has come or gone.

use super::reply::Reply;
use crate::chat::{Event, Input};
use crate::games::{self, ActError, Games};
use crate::store::{Result, Transaction, Write};

pub(super) async fn handle(games: &Games, input: &Input) -> Result<Reply> {
    let mut tx = games.begin();
    tx.record_input(input.origin.address.platform, &input.id);
    if let Err(ActError::Store(error)) = apply(games, &mut tx, input).await {
        return Err(error);
    }
    tx.commit().await.map(|()| Reply::Silent)
}

async fn apply(games: &Games, tx: &mut Transaction<'_>, input: &Input) -> std::result::Result<(), ActError> {
    let Some(chat) = tx.chat_at(input.origin.address).await? else { return Ok(()) };
    match input.event {
        Event::Migrated(to) => games::change_chat_id(games, tx, chat.address, to).await?,
        Event::Removed => games::park_chat(games, tx, &chat).await?,
        Event::Added | Event::Joined => tx.write(Write::Unpark(chat.id)),
        _ => {}
    }
    Ok(())
}
