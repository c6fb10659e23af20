//! What becomes of a player's games, offers and rating when they leave a group, come back, are banned, or ask to be forgotten.

use super::{Acted, Transaction, tournaments};
use crate::platform::Address;
use crate::rules::Color;
use crate::session::Status::{self, Offered, Playing, Shelved};
use crate::session::{Absence, Action, ChatId, Closed, Offer, PlayerId};
use crate::store::{Error, Player, Scope, StoredSession, Write};

pub async fn player_left(tx: &mut Transaction<'_>, chat: ChatId, player: &Player, how: Absence) -> Acted {
    for stored in tx.sessions(Scope::Chat(chat), &[Offered], i64::MAX).await? {
        let why = match stored.open_offer() {
            Some(offer) if offer.host == player.id && offer.places[0].chat == chat => Closed::Withdrawn,
            Some(offer) if offer.names(player.id, player.handle.as_deref()) && offer.places[1].chat == chat => {
                Closed::Declined
            }
            _ => continue,
        };
        tx.change(&stored, |session, cx| session.close(why, cx)).await?;
    }
    // Whoever was removed plays on in private, or an admin could win a match by removing their opponent.
    if let Some(tournament) = tx.store.tournaments().latest(chat).await?.filter(|_| how == Absence::Left) {
        tournaments::withdraw(tx, tournament.id, player.id).await?;
    }
    set_absence(tx, chat, player.id, Some(how)).await
}

pub async fn player_returned(tx: &mut Transaction<'_>, chat: ChatId, player: PlayerId) -> Acted {
    set_absence(tx, chat, player, None).await
}

/// A ban outlasts it, on a new row that has nothing but the platform's id.
pub async fn forget(tx: &mut Transaction<'_>, player: &Player) -> Acted {
    leave_every_game(tx, player).await?;
    tx.write(Write::Forget(player.address));
    if player.banned {
        let stranger = Player::new(tx.random.draw(PlayerId::random), player.address);
        tx.write(Write::NewPlayer(Box::new(Player { banned: true, ..stranger })));
    }
    Ok(())
}

/// Someone whom the bot has never met can be banned too. Lifting a ban brings no game back.
pub async fn set_banned(tx: &mut Transaction<'_>, user: Address, banned: bool) -> Acted {
    let player = tx.player_at(user).await?.unwrap_or_else(|| Player::new(tx.random.draw(PlayerId::random), user));
    if banned && !player.banned {
        leave_every_game(tx, &player).await?;
    }
    if banned != player.banned {
        let latest = tx.player(player.id).await?.unwrap_or(player);
        tx.save_player(&Player { banned, ..latest });
    }
    Ok(())
}

/// No opponent is left waiting, or loses by it: a match is given up, or cancelled if it has hardly begun.
async fn leave_every_game(tx: &mut Transaction<'_>, player: &Player) -> Acted {
    for tournament in tx.store.tournaments().entered_by(player.id).await? {
        tournaments::withdraw(tx, tournament.id, player.id).await?;
    }
    let mut sessions = tx.sessions(Scope::Player(player.id), &[Offered, Playing, Shelved], i64::MAX).await?;
    sessions.extend(offers_to_handle(tx, player).await?);
    for stored in sessions.into_iter().filter(|stored| stored.status() != Status::Over) {
        let color = stored.color_of(player.id).unwrap_or(Color::Black);
        let leaving = tx.change(&stored, |session, cx| match session.as_match() {
            None => session.close([Closed::Withdrawn, Closed::Declined][color], cx),
            Some(the_match) if the_match.can_cancel() => session.act(color, Action::Cancel, None, cx),
            Some(_) => session.act(color, Action::Resign { whole_match: true }, None, cx),
        });
        leaving.await?;
    }
    Ok(())
}

/// Other people's challenges that name the player by username.
async fn offers_to_handle(tx: &Transaction<'_>, player: &Player) -> Acted<Vec<StoredSession>> {
    let (sessions, mut found) = (tx.store.sessions(), Vec::new());
    let names_them = |offer: &Offer| offer.host != player.id && offer.names(player.id, player.handle.as_deref());
    for id in sessions.offers_without_guest(player.address.platform).await? {
        match sessions.get(id).await {
            Err(Error::Unreadable(_)) => {}
            session => found.extend(session?.filter(|session| session.open_offer().is_some_and(names_them))),
        }
    }
    Ok(found)
}

async fn set_absence(tx: &mut Transaction<'_>, chat: ChatId, player: PlayerId, absence: Option<Absence>) -> Acted {
    tx.write(Write::Departure { chat, player, has_left: absence.is_some() });
    for stored in tx.sessions(Scope::PlayerIn(player, chat), &[Playing, Shelved], i64::MAX).await? {
        // The computer claims nothing, so a game against it just waits. A tournament has rules of its own.
        let against_a_person = stored.as_match().is_some_and(|the_match| !the_match.is_solo());
        let seat = stored.color_of(player).filter(|&color| stored.places()[color].chat == chat);
        if let Some(color) = seat.filter(|_| against_a_person && stored.tournament().is_none()) {
            tx.change(&stored, |session, cx| session.set_absence(color, absence, cx)).await?;
        }
    }
    Ok(())
}
