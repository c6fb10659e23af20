//! What the people at a session can do to it once it exists.

use super::offers::Requester;
use super::{ActError, Acted, Refused, Transaction, calls};
use crate::session::{
    Action, ChatId, Event, Hint, Lang, OpenMenu, Permissions, Place, PlayerId, RatedPlay, Refusal, Status, TurnKey,
};
use crate::store::{Mark, StoredSession, ViewKey};

/// `key` says which board the player was looking at. A refusal adds nothing to the transaction.
pub async fn act(
    tx: &mut Transaction<'_>,
    player: PlayerId,
    stored: &StoredSession,
    action: Action,
    key: Option<TurnKey>,
) -> Acted<Vec<Event>> {
    let color = stored.color_of(player).ok_or(Refusal::NotSeated)?;
    let acted = tx.change(stored, |session, cx| session.act(color, action, key, cx)).await;
    if acted.is_ok() {
        calls::note_answer(tx, stored, color).await?;
    }
    match (acted, action, stored.as_match().and_then(|the_match| the_match.game.turn())) {
        (Err(ActError::Refused(Refused::Session(Refusal::Illegal(why)))), Action::Move(hops), Some(turn)) => {
            Err(Refused::Move(why, Box::new(turn), hops).into())
        }
        (acted, ..) => acted,
    }
}

/// An admin ends the session unscored. `admin` is `None` for one who writes as the group.
pub async fn end(tx: &mut Transaction<'_>, admin: Option<PlayerId>, stored: &StoredSession) -> Acted {
    // Anyone can run a chat of their own, which must not let them void a game that they are losing.
    let is_at_stake = stored.as_match().is_some_and(|the_match| !the_match.is_solo() && !the_match.can_cancel());
    if is_at_stake && admin.is_some_and(|admin| stored.color_of(admin).is_some()) {
        return Err(Refused::OwnGame.into());
    }
    tx.change(stored, |session, cx| session.end_by_admin(cx)).await.map(drop)
}

/// Keeps the best plays of the turn in hand, so that the board in this chat can show them.
pub async fn keep_hint(tx: &mut Transaction<'_>, stored: &StoredSession, chat: ChatId, plays: &[RatedPlay]) -> Acted {
    let keeping = tx.change(stored, |session, _| {
        let the_match = session.stage.as_match_mut().ok_or(Refusal::Over)?;
        Permissions { the_match, terms: &stored.terms, color: the_match.game.mover() }.check_hint()?;
        the_match.hint = Some(Hint { turn: the_match.turn_serial(), plays: plays.into() });
        Ok(())
    });
    keeping.await.map(|_| tx.mark(ViewKey::main(stored, chat), Mark::EDIT))
}

/// Opens a player's menu on an inline board, or with `None` closes whichever is open.
pub async fn set_menu(tx: &mut Transaction<'_>, stored: &StoredSession, menu: Option<OpenMenu>) -> Acted {
    if stored.as_match().is_some_and(|the_match| the_match.inline.menu != menu) {
        tx.change(stored, |session, cx| session.set_menu(menu, cx)).await?;
    }
    Ok(())
}

/// The language in which the requester's chat shows a session is for its players, and for whoever may become one.
pub async fn translate(tx: &mut Transaction<'_>, by: &Requester, stored: &StoredSession, lang: Lang) -> Acted {
    if stored.color_of(by.player).is_none() && stored.open_offer().is_none_or(|offer| by.may_accept(offer).is_err()) {
        return Err(Refusal::NotSeated.into());
    }
    let shown = by.from.and_then(|from| stored.place_in(from.chat));
    let Some(Place { chat, .. }) = shown.filter(|place| place.lang != lang) else { return Ok(()) };
    change_places(tx, stored, chat, |place| place.lang = lang).await?;
    tx.mark(ViewKey::main(stored, chat), Mark::EDIT);
    Ok(())
}

/// Posts the board anew in this chat. The topic that asks for it stands in for the board's own while that is closed.
pub async fn repost(tx: &mut Transaction<'_>, stored: &StoredSession, asked_in: Place) -> Acted {
    let Place { chat, topic, .. } = asked_in;
    let place = stored.place_in(chat).ok_or(Refused::NoSuchSubject)?;
    if stored.status() == Status::Closed {
        return Err(Refusal::OfferClosed.into());
    }
    tx.mark(ViewKey::main(stored, chat), Mark::REPOST);
    if topic.is_some() && ![place.topic, place.spare_topic].contains(&topic) {
        change_places(tx, stored, chat, |place| place.spare_topic = topic).await?;
    }
    Ok(())
}

pub(super) async fn change_places(
    tx: &mut Transaction<'_>,
    stored: &StoredSession,
    chat: ChatId,
    change: impl Fn(&mut Place) + Sync,
) -> Acted {
    let changing = tx.change(stored, |session, _| {
        session.stage.change_places(chat, &change);
        Ok(())
    });
    changing.await.map(drop)
}
