//! What a platform reports about a chat itself: a new id, and who has come or gone.

use std::time::Duration;

use crate::bot::{Reply, Request};
use crate::chat::{Event, Input, screens};
use crate::games::{self, ActError, Acted, Games, Transaction};
use crate::platform::Address;
use crate::session::Absence;
use crate::store::{Result, Write};

/// One arrival is reported up to three times, within moments.
const SAME_ARRIVAL: Duration = Duration::from_mins(2);

pub fn greet(request: &mut Request<'_>) -> Reply {
    let now = request.tx.now;
    if request.chat().settings.greeted.is_some_and(|greeted| now.since(greeted) < SAME_ARRIVAL) {
        return Reply::silent();
    }
    request.change_chat_settings(|settings| settings.greeted = Some(now));
    Reply::public(screens::greeting(request.words(), request.bot().as_deref()))
}

pub async fn handle(games: &Games, input: &Input) -> Result<Reply> {
    let mut tx = games.begin();
    tx.record_input(input.origin.address.platform, &input.id);
    if let Err(ActError::Store(error)) = apply(&mut tx, input).await {
        return Err(error);
    }
    tx.commit().await.map(|()| Reply::silent())
}

async fn apply(tx: &mut Transaction<'_>, input: &Input) -> Acted {
    let Some(chat) = tx.chat_at(input.origin.address).await? else { return Ok(()) };
    let user_at = |id| Address { id, ..chat.address };
    match input.event {
        Event::Migrated(to) => games::change_chat_id(tx, chat.address, to).await?,
        Event::Removed => games::park_chat(tx, &chat).await?,
        Event::Added => tx.write(Write::Unpark(chat.id)),
        Event::MemberLeft { user, removed } => {
            if let Some(player) = tx.player_at(user_at(user)).await? {
                let how = if removed { Absence::Removed } else { Absence::Left };
                games::player_left(tx, chat.id, &player, how).await?;
            }
        }
        Event::MembersJoined(ref users) => {
            for &user in users {
                if let Some(player) = tx.player_at(user_at(user)).await? {
                    games::player_returned(tx, chat.id, player.id).await?;
                }
            }
        }
        _ => {}
    }
    Ok(())
}
