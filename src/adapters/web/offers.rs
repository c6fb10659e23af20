//! Starting a game from the page. Asking twice for one leads to the same offer.

use super::protocol::{self, Reply, RequestId};
use crate::bot::Service;
use crate::chat::PageTarget;
use crate::computer::Level;
use crate::games::offers::{self, Rematch};
use crate::games::{ActError, GAMES_A_PERSON, Games};
use crate::rules::Color;
use crate::session::{ChatId, Closed, Invitee, Offer, Place, Refusal, SessionId, Status, Terms, Who, salt};
use crate::store::{Chat, Player, Scope, Stored, Transaction};

type Answered = Result<Reply, ActError>;

/// The game belongs to the player's private chat with the bot, where they find it if they leave the page.
pub async fn solo(service: &Service, visitor: &Player, level: Option<&str>) -> Answered {
    let (games, mut tx) = (&service.games, service.games.begin());
    let player = registered(&mut tx, visitor).await?;
    let is_solo = |offer: &Offer| matches!(offer.to, Invitee::Computer(_)) && offer.rematch_of.is_none();
    let offers = tx.sessions(Scope::Player(player.id), &[Status::Offered], GAMES_A_PERSON).await?;
    if let Some(waiting) = offers.iter().find(|session| session.open_offer().is_some_and(is_solo)) {
        return Ok(go_to(waiting.id));
    }
    let chat = tx.chat_at(player.address).await?;
    let chat = chat.unwrap_or_else(|| Chat::new(games.random.draw(ChatId::random), player.address, true));
    if chat.revision == 0 {
        tx.save_chat(&chat);
    }
    let place = Place::new(chat.id, None, chat.settings.lang.unwrap_or(service.default_lang()));
    let Terms { rules, points, .. } = chat.settings.terms;
    let level = level.and_then(|level| level.parse().ok()).unwrap_or(Level::Medium);
    let offer = Offer::new(player.id, Invitee::Computer(level), place, tx.now);
    let session = offers::create(games, &mut tx, Terms { rules, points, ..Terms::default() }, offer).await?;
    tx.commit().await?;
    Ok(go_to(session.id))
}

/// The visitor's row, which is made now for a newcomer.
pub async fn registered(tx: &mut Transaction<'_>, visitor: &Player) -> Result<Player, ActError> {
    Ok(match tx.player_at(visitor.address).await? {
        Some(known) if known.id == visitor.id || visitor.revision == 0 => known,
        None if visitor.revision == 0 => {
            tx.save_player(visitor);
            visitor.clone()
        }
        // They have asked to be forgotten since the page was opened.
        _ => return Err(Refusal::NotSeated.into()),
    })
}

pub async fn rematch(games: &Games, player: &Player, game: SessionId) -> Answered {
    let mut tx = games.begin();
    let (session, _) = seated(&mut tx, player, game).await?;
    let reply = match offers::rematch(games, &mut tx, player.id, &session, None).await? {
        Rematch::Offered(rematch) | Rematch::Earlier(rematch, _) => go_to(rematch),
        Rematch::OpponentGone => Reply::refusing(protocol::Refusal::Gone),
        Rematch::Unwelcome => Reply::refusing(protocol::Refusal::Closed),
    };
    tx.commit().await?;
    Ok(reply)
}

/// The request's id is the salt, so the player's own device has a part in the dice.
pub async fn accept(games: &Games, player: &Player, game: SessionId, level: Option<&str>, id: RequestId) -> Answered {
    let mut tx = games.begin();
    let (session, _) = seated(&mut tx, player, game).await?;
    if session.as_match().is_some() {
        return Ok(Reply::DONE);
    }
    let offer = session.open_offer().ok_or(Refusal::OfferClosed)?;
    offer.admits(player.id, None)?;
    if !offers::is_member(games, &mut tx, Who::Player(player.id), offer.places[Color::Black]).await? {
        return Err(Refusal::OfferClosed.into());
    }
    let guest = match offer.to {
        Invitee::Computer(proposed) => Who::Computer(level.and_then(|level| level.parse().ok()).unwrap_or(proposed)),
        _ => Who::Player(player.id),
    };
    games.accept(&mut tx, &session, guest, offer.places[Color::Black], salt(&id.0.to_string(), "")).await?;
    tx.commit().await?;
    Ok(Reply::DONE)
}

pub async fn decline(games: &Games, player: &Player, game: SessionId) -> Answered {
    let mut tx = games.begin();
    let (session, color) = seated(&mut tx, player, game).await?;
    let why = [Closed::Withdrawn, Closed::Declined][color];
    games.change(&mut tx, &session, |session, cx| session.close(why, cx)).await?;
    tx.commit().await?;
    Ok(Reply::DONE)
}

async fn seated(tx: &mut Transaction<'_>, player: &Player, game: SessionId) -> Result<(Stored, Color), ActError> {
    let session = tx.session(game).await?.ok_or(ActError::NoSuchSession)?;
    let color = tx.player(player.id).await?.and_then(|player| session.color_of(player.id));
    Ok((session, color.ok_or(Refusal::NotSeated)?))
}

fn go_to(game: SessionId) -> Reply {
    Reply::going_to(PageTarget::Game(game))
}
