//! What becomes of a player's games, offers and rating when they leave a group, and when they come back.

use super::{ActError, Games, tournaments};
use crate::session::Status::{Offered, Playing, Shelved};
use crate::session::{Absence, ChatId, Closed, PlayerId};
use crate::store::{Player, Scope, Transaction, Write};

pub async fn player_left(
    games: &Games,
    tx: &mut Transaction<'_>,
    chat: ChatId,
    player: &Player,
    how: Absence,
) -> Result<(), ActError> {
    for stored in tx.sessions(Scope::Chat(chat), &[Offered], i64::MAX).await? {
        let why = match stored.open_offer() {
            Some(offer) if offer.host == player.id && offer.places[0].chat == chat => Closed::Withdrawn,
            Some(offer) if offer.names(player.id, player.handle.as_deref()) && offer.places[1].chat == chat => {
                Closed::Declined
            }
            _ => continue,
        };
        games.change(tx, &stored, |session, cx| session.close(why, cx)).await?;
    }
    // Whoever was removed plays on in private, or an admin could win a match by removing their opponent.
    if let Some(tournament) = tx.store.tournaments().latest(chat).await?.filter(|_| how == Absence::Left) {
        tournaments::withdraw(games, tx, tournament.id, player.id).await?;
    }
    set_absence(games, tx, chat, player.id, Some(how)).await
}

pub async fn player_returned(
    games: &Games,
    tx: &mut Transaction<'_>,
    chat: ChatId,
    player: PlayerId,
) -> Result<(), ActError> {
    set_absence(games, tx, chat, player, None).await
}

async fn set_absence(
    games: &Games,
    tx: &mut Transaction<'_>,
    chat: ChatId,
    player: PlayerId,
    absence: Option<Absence>,
) -> Result<(), ActError> {
    tx.write(Write::Departure { chat, player, has_left: absence.is_some() });
    for stored in tx.sessions(Scope::PlayerIn(player, chat), &[Playing, Shelved], i64::MAX).await? {
        // The computer claims nothing, so a game against it just waits. A tournament has rules of its own.
        let against_a_person = stored.as_match().is_some_and(|the_match| !the_match.is_solo());
        let seat = stored.color_of(player).filter(|&color| stored.places()[color].chat == chat);
        if let Some(color) = seat.filter(|_| against_a_person && stored.tournament().is_none()) {
            games.change(tx, &stored, |session, cx| session.set_absence(color, absence, cx)).await?;
        }
    }
    Ok(())
}
