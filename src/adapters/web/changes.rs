//! The requests by which a page changes something. What is started here belongs to the player's private chat with the
//! bot, where they find it if they leave the page.

use super::protocol::{Done, Request};
use crate::bot::Service;
use crate::chat::{PageTarget, read_zone, tidy};
use crate::coach::{GameId, Source, TurnId};
use crate::computer::Level;
use crate::games::exercises::{self, Solver};
use crate::games::offers::{self, Requester};
use crate::games::{Acted, GAMES_A_PERSON, Refused, Transaction, friends, play, reopened_private_place, split_refusal};
use crate::session::{Invitee, Offer, Place, PlayerId, Refusal, SessionId, Status, Terms, salt};
use crate::store::{self, Error, Mark, Player, Scope, retry_conflicts};

/// What to go to, if anything.
type Changed = Acted<Option<PageTarget>>;

/// `open` is what the page is showing. A refused action is committed too, or its repeat might be obeyed.
pub async fn commit(
    service: &Service,
    visitor: &Player,
    open: Option<PageTarget>,
    request: &Request,
) -> store::Result<Done> {
    let id = if let Request::Act { id, .. } = *request { Some(id) } else { None };
    let attempt = || async {
        let mut tx = service.games.begin();
        if let Some(id) = id {
            tx.record_input(visitor.address.platform, &format!("page {} {}", visitor.id.0, id.0));
        }
        let untouched = tx.savepoint();
        let changed = split_refusal(apply(service, &mut tx, visitor, open, request).await)?;
        if changed.is_err() {
            tx.roll_back_to(untouched);
        }
        tx.commit().await.map(|()| changed)
    };
    let (target, refusal) = match retry_conflicts(attempt).await {
        Err(Error::Duplicate) => (None, None),
        Err(error) => return Err(error),
        Ok(Ok(target)) => (target, None),
        // Asking twice leads to the same offer.
        Ok(Err(Refused::Rematched(rematch, _))) => (Some(PageTarget::Game(rematch)), None),
        Ok(Err(refused)) => (None, Some(refused.into())),
    };
    Ok(Done { id, refusal, game: target.map(|target| target.to_string()) })
}

/// The visitor and their private chat are stored first, since the puzzle is found later.
pub async fn puzzle_solver(service: &Service, visitor: &Player) -> Acted<Solver> {
    let mut tx = service.games.begin();
    let player = registered(&mut tx, visitor).await?;
    let solver = solver(service, &mut tx, &player).await?;
    Ok(tx.commit().await.map(|()| solver)?)
}

async fn apply(
    service: &Service,
    tx: &mut Transaction<'_>,
    visitor: &Player,
    open: Option<PageTarget>,
    request: &Request,
) -> Changed {
    if let Request::Prefer { preferences: wanted } = request {
        let mut player = tx.player(visitor.id).await?.ok_or(Refusal::NotSeated)?;
        let own = &mut player.preferences;
        (own.auto_roll, own.confirm, own.mirrored) = (wanted.auto_roll, wanted.confirm, wanted.mirrored);
        tx.save_player(&player);
        return Ok(None);
    }
    let mut player = registered(tx, visitor).await?;
    match (request, open) {
        (Request::Zone { name }, _) => {
            player.preferences.zone = Some(read_zone(&tidy(name)).map_err(|_| Refusal::Stale)?);
            tx.save_player(&player);
            Ok(None)
        }
        (Request::Solo { level }, _) => solo(service, tx, &player, read_level(level)).await,
        (Request::Challenge { friend }, _) => {
            let (friend, (home, terms)) =
                (friend.parse().map_err(|_| Refusal::Stale)?, home(service, tx, &player).await?);
            let offer = friends::challenge(tx, &requester(&player), home, PlayerId(friend), terms).await?;
            Ok(Some(PageTarget::Game(offer.id)))
        }
        (Request::Learn, _) => {
            let solver = solver(service, tx, &player).await?;
            Ok(Some(PageTarget::Exercise(exercises::pose_lesson(tx, solver, None).await?.id)))
        }
        (&Request::TryAgain { number, turn }, Some(PageTarget::Game(session))) => {
            let id = TurnId { game: GameId { session, number }, turn: turn.saturating_add(1) };
            let (problem, solver) = (exercises::turn_to_try(tx, id).await?, solver(service, tx, &player).await?);
            Ok(Some(PageTarget::Exercise(exercises::pose(tx, solver, Source::Review(id), problem).await?.id)))
        }
        (Request::Act { action, key, steps, .. }, Some(PageTarget::Exercise(id))) => {
            let stored = tx.store.exercises().get(id).await?.ok_or(Refusal::Stale)?;
            let action = action.in_exercise(steps).ok_or(Refusal::Stale)?;
            exercises::act(tx, &player, stored, action, Some(*key), Mark::EDIT).await.map(|_| None)
        }
        (_, Some(PageTarget::Game(id))) => in_session(tx, &player, id, request).await,
        _ => Err(Refusal::Stale.into()),
    }
}

async fn in_session(tx: &mut Transaction<'_>, player: &Player, id: SessionId, request: &Request) -> Changed {
    let (session, by) = (tx.session(id).await?.ok_or(Refused::NoSuchSubject)?, requester(player));
    match request {
        Request::Act { action, key, steps, .. } => {
            let action = action.in_game(steps).ok_or(Refusal::Stale)?;
            play::act(tx, player.id, &session, action, Some(*key)).await?;
        }
        Request::Rematch => return Ok(Some(PageTarget::Game(offers::rematch(tx, &by, &session).await?))),
        // The request's id is the salt, so the player's own device has a part in the dice.
        Request::Accept { id, level } if session.as_match().is_none() => {
            offers::accept(tx, &by, &session, read_level(level), &salt(&id.0.to_string(), "")).await?;
        }
        Request::Decline => offers::decline(tx, &by, &session).await?,
        _ => {}
    }
    Ok(None)
}

/// Asking twice leads to the same offer.
async fn solo(service: &Service, tx: &mut Transaction<'_>, player: &Player, level: Option<Level>) -> Changed {
    let is_solo = |offer: &Offer| matches!(offer.to, Invitee::Computer(_)) && offer.rematch_of.is_none();
    let offered = tx.sessions(Scope::Player(player.id), &[Status::Offered], GAMES_A_PERSON).await?;
    if let Some(waiting) = offered.iter().find(|session| session.open_offer().is_some_and(is_solo)) {
        return Ok(Some(PageTarget::Game(waiting.id)));
    }
    let (place, terms) = home(service, tx, player).await?;
    Ok(Some(PageTarget::Game(offers::solo(tx, &requester(player), place, terms, level).await?.id)))
}

/// The player's private chat, and the terms that it proposes.
async fn home(service: &Service, tx: &mut Transaction<'_>, player: &Player) -> store::Result<(Place, Terms)> {
    let place = reopened_private_place(tx, player, service.default_lang()).await?;
    Ok((place, tx.chat(place.chat).await?.map(|chat| chat.settings.terms).unwrap_or_default()))
}

async fn solver(service: &Service, tx: &mut Transaction<'_>, player: &Player) -> store::Result<Solver> {
    let place = reopened_private_place(tx, player, service.default_lang()).await?;
    Ok(Solver { player: player.id, place, ephemeral: false })
}

/// The visitor's row, which is made now for a newcomer.
async fn registered(tx: &mut Transaction<'_>, visitor: &Player) -> Acted<Player> {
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

fn requester(player: &Player) -> Requester {
    Requester { player: player.id, handles: Vec::new(), from: None }
}

fn read_level(level: &Option<String>) -> Option<Level> {
    level.as_ref()?.parse().ok()
}
