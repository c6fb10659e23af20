//! Challenging a friend from a private chat with the bot.

use futures_util::FutureExt;

use super::private_boards::is_refused;
use crate::bot::reply::Then;
use crate::bot::{Handled, Reply, Request};
use crate::chat::{Named, Screen, say, screens};
use crate::games::{Refused, friends};
use crate::platform::Address;
use crate::rules::Color;
use crate::session::{PlayerId, Terms};
use crate::store::ViewKey;

/// Adds the ways to play a friend, in a private chat.
pub async fn added_to(request: &mut Request<'_>, screen: Screen) -> Handled<Screen> {
    let Some(player) = request.sender_id().filter(|_| request.chat().private) else { return Ok(screen) };
    let (friends, terms) = (friends::recent(&mut request.tx, player).await?, request.chat().settings.terms);
    Ok(screens::with_friends(&request.context(), screen, &friends, terms, terms))
}

/// The earlier opponent whom the sender has named, if the bot can write to them.
pub async fn find(request: &mut Request<'_>, named: &Named) -> Handled<Option<PlayerId>> {
    let (players, platform) = (request.tx.store.players(), request.chat().address.platform);
    let known = match named {
        Named::Person(person) => players.at(Address { platform, id: person.id }).await?,
        Named::Handle(handle) => players.with_handle(platform, handle).await?,
    };
    let (Some(other), sender) = (known, request.sender()?.id) else { return Ok(None) };
    Ok(friends::is_friend(&mut request.tx, sender, &other).await?.then_some(other.id))
}

/// Only the first message shows whether the bot may write to them, so the answer waits a moment for that.
pub async fn challenge(request: &mut Request<'_>, friend: PlayerId, terms: Terms) -> Handled {
    if !request.chat().private {
        return Err(Refused::NoSuchSubject.into());
    }
    request.register_sender()?;
    let (by, home) = (request.requester()?, request.place());
    let offer = friends::challenge(&mut request.tx, &by, home, friend, terms).await?;
    let theirs = ViewKey::main(&offer, offer.places()[Color::Black].chat);
    let (games, wait, words) = (request.service.games.clone(), request.service.delivery_wait, request.words());
    let telling = async move {
        if is_refused(games.store(), theirs, wait).await {
            Reply::note(say!(words, "friend-waiting"))
        } else {
            Reply::silent()
        }
    };
    Ok(Reply { then: Some(Then::Reply(telling.boxed())), ..Reply::silent() })
}
