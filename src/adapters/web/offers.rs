//! Starting a game from the page. Asking twice for one leads to the same offer.

use super::protocol::{self, Reply, RequestId};
use crate::bot::Service;
use crate::chat::PageTarget;
use crate::computer::Level;
use crate::games::{ActError, GAMES_A_PERSON, Games};
use crate::rules::Color;
use crate::session::{ChatId, Closed, Invitee, Offer, Place, Refusal, SessionId, Status, Terms, Who, salt};
use crate::store::{self, Chat, Player, Scope, Stored, Transaction};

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
    let session = games.create(&mut tx, Terms { rules, points, ..Terms::default() }, offer).await?;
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
    let (session, color) = seated(&mut tx, player, game).await?;
    let the_match = session.as_match().filter(|ended| ended.allows_rematch()).ok_or(ActError::NoSuchSession)?;
    if let Some(earlier) = rematch_of(&mut tx, &session).await?
        && !matches!(earlier.status(), Status::Closed | Status::Over)
    {
        return Ok(go_to(earlier.id));
    }
    let to = match the_match.seats[!color].who {
        Who::Computer(level) => Invitee::Computer(level),
        Who::Player(other) if tx.player(other).await?.is_some() => Invitee::Player(other),
        Who::Player(_) => return Ok(Reply::refusing(protocol::Refusal::Gone)),
    };
    let places = [color, !color].map(|color| session.places()[color]);
    let offer = Offer { places, rematch_of: Some(game), ..Offer::new(player.id, to, places[0], tx.now) };
    let offered = games.create(&mut tx, session.terms, offer).await?.id;
    // The opponent's page learns of it by this change.
    let noting = games.change(&mut tx, &session, |session, _| {
        session.stage.as_match_mut().ok_or(Refusal::Over)?.rematch = Some(offered);
        Ok(())
    });
    noting.await?;
    tx.commit().await?;
    Ok(go_to(offered))
}

/// The latest offer to play this match again, whatever has become of it.
pub async fn rematch_of(tx: &mut Transaction<'_>, session: &Stored) -> store::Result<Option<Stored>> {
    match session.as_match().and_then(|the_match| the_match.rematch) {
        Some(rematch) => tx.session(rematch).await,
        None => Ok(None),
    }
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
