//! Playing a friend, from the page's list of games.

use super::protocol::{Friend, Refusal, Reply};
use crate::bot::{Query, Service};
use crate::chat::{NameOf, Person, distinct_names};
use crate::games::friends;
use crate::store::{Player, Result};

pub async fn list(service: &Service, player: &Player) -> Result<Reply> {
    let recent = friends::recent(&mut service.games.begin(), player.id).await?;
    let names = distinct_names(&recent.iter().map(NameOf::from).collect::<Vec<_>>());
    let friends = recent.iter().zip(names).map(|(friend, name)| Friend { id: friend.id.0.to_string(), name }).collect();
    let bot = service.bot(player.address.platform).filter(|bot| bot.links.is_inline());
    let can_prepare = bot.is_some() && service.delivery.can_prepare(player.address.platform);
    Ok(Reply::Friends { friends, inline_bot: bot.map(|bot| bot.handle.clone()), can_prepare })
}

/// A challenge for the chat picker, which offers only chats with one person.
pub async fn prepare(service: &Service, player: &Player) -> Reply {
    let Player { address, name, handle, .. } = player.clone();
    let from = Person { id: address.id, name, handle, ..Person::default() };
    let prepared =
        match service.draft(Query { platform: address.platform, from: &from, words: "", is_pair: true }).await {
            Ok(draft) => service.delivery.prepare(address, &draft).await,
            Err(_) => None,
        };
    prepared.map_or(Reply::refusing(Refusal::Busy), |id| Reply::Prepared { id })
}
