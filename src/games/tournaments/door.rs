//! Opening and changing a tournament.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::{matches, notifications};
use crate::games::{Acted, Games, Refused, Transaction, split_refusal, zones};
use crate::session::{Moment, Nights, Place, PlayerId, Session, TournamentId};
use crate::store::{Priority, Result, StoredTournament, Wait};
use crate::tournament::{Action, Actor, Change, Context, Event, Plan, Refusal, Tournament};

/// While the platform is out of reach a deadline keeps moving. It is looked at no more often than this.
const SHORTEST_RECHECK: Duration = Duration::from_secs(1);

/// Has the sign-up posted. The caller has checked that the chat has no other tournament.
pub async fn open(
    tx: &mut Transaction<'_>,
    place: Place,
    organiser: Option<PlayerId>,
    name: String,
    plan: Plan,
) -> Result<()> {
    let tournament = Tournament::new(tx.random.draw(TournamentId::random), place, organiser, name, plan, tx.now);
    let mut cx = context(tx, &tournament).await?;
    cx.events.push(Event::SignUpChanged);
    if let Some(organiser) = organiser.filter(|_| plan.starts.is_some()) {
        zones::ask_once(tx, organiser, place.chat, Priority::Result).await?;
    }
    save(tx, 0, tournament, cx).await.map(drop)
}

/// `salt` is the platform's id of the input.
pub async fn act(
    tx: &mut Transaction<'_>,
    id: TournamentId,
    actor: Actor,
    action: Action,
    salt: &str,
) -> Acted<Arc<Tournament>> {
    let stored = tx.tournament_to_change(id).await?.ok_or(Refusal::Over)?;
    let ratings = if action == Action::Start { ratings(tx, &stored.tournament).await? } else { HashMap::new() };
    let scores = matches::scores_if_ended(tx, &stored.tournament, actor.player, action).await?;
    let acting = |tournament: &mut Tournament, cx: &mut Context| {
        (cx.salt, cx.ratings, cx.scores) = (salt.into(), ratings, scores);
        tournament.act(actor, action, cx)
    };
    let tournament = change(tx, &stored, acting).await??;
    // A match's nights are fixed when it starts, and an hour is read in its writer's zone.
    if action == Action::Join && tournament.plan().terms.is_slow() || matches!(action, Action::Set(Change::Starts(_))) {
        zones::ask_once(tx, actor.player, tournament.place.chat, Priority::Result).await?;
    }
    Ok(tournament)
}

/// `actor` is `None` for an admin who writes as the group.
pub async fn rename(
    tx: &mut Transaction<'_>,
    id: TournamentId,
    actor: Option<Actor>,
    name: String,
) -> Acted<Arc<Tournament>> {
    let stored = tx.tournament_to_change(id).await?.ok_or(Refusal::Over)?;
    Ok(change(tx, &stored, |tournament, cx| tournament.rename(actor, name, cx)).await??)
}

/// Takes a player out of a tournament, if they are in it.
pub async fn withdraw(tx: &mut Transaction<'_>, id: TournamentId, player: PlayerId) -> Result<()> {
    let salt = tx.now.0.to_string();
    split_refusal(act(tx, id, Actor { player, admin: false }, Action::Leave, &salt).await).map(drop)
}

/// Gives each pairing that has not started a new secret, and shows its new commitment.
pub(in crate::games) async fn renew_dice(tx: &mut Transaction<'_>, id: TournamentId) -> Result<()> {
    let Some(stored) = tx.tournament_to_change(id).await? else { return Ok(()) };
    let renewing = |tournament: &mut Tournament, cx: &mut Context| {
        tournament.renew_dice(cx);
        Ok(())
    };
    change(tx, &stored, renewing).await.map(drop)
}

/// Boxed because a match's end may start or end other matches, and so lead back here.
pub(in crate::games) fn match_ended<'a>(
    tx: &'a mut Transaction<'_>,
    id: TournamentId,
    session: &'a Session,
) -> BoxFuture<'a, Result<()>> {
    let recording = async move {
        let Some(stored) = tx.tournament_to_change(id).await? else { return Ok(()) };
        let record = |tournament: &mut Tournament, cx: &mut Context| {
            tournament.record(session.id, matches::result(session), cx);
            if cx.events.is_empty() { Err(Refusal::AlreadyDecided) } else { Ok(()) }
        };
        change(tx, &stored, record).await.map(drop)
    };
    recording.boxed()
}

/// Does whatever has fallen due.
pub async fn fire(games: &Games, id: TournamentId) -> Acted {
    let tx = &mut games.begin();
    let stored = tx.tournament_to_change(id).await?.ok_or(Refused::NoSuchSubject)?;
    let lost = matches::lost(tx, &stored.tournament).await?;
    let may_start = stored.tournament.plan().starts.is_some();
    let ratings = if may_start { ratings(tx, &stored.tournament).await? } else { HashMap::new() };
    let untold = notifications::untold(tx, &stored.tournament).await?;
    let ticking = |tournament: &mut Tournament, cx: &mut Context| {
        (cx.untold, cx.lost, cx.ratings) = (untold, lost, ratings);
        tournament.tick(cx);
        Ok(())
    };
    change(tx, &stored, ticking).await??;
    Ok(tx.commit().await?)
}

/// Gives the tournament as it now stands. A refusal adds nothing to the transaction.
async fn change(
    tx: &mut Transaction<'_>,
    stored: &StoredTournament,
    change: impl FnOnce(&mut Tournament, &mut Context) -> std::result::Result<(), Refusal>,
) -> Result<std::result::Result<Arc<Tournament>, Refusal>> {
    let mut tournament = Tournament::clone(&stored.tournament);
    let mut cx = context(tx, &tournament).await?;
    match change(&mut tournament, &mut cx) {
        Ok(()) => save(tx, stored.revision, tournament, cx).await.map(Ok),
        Err(refusal) => Ok(Err(refusal)),
    }
}

/// It is saved first, so that a match which it ends finds its pairing decided.
async fn save(tx: &mut Transaction<'_>, revision: i64, tournament: Tournament, cx: Context) -> Result<Arc<Tournament>> {
    let deadline = tournament.deadline(cx.now).map(|deadline| deadline.max(tx.now + SHORTEST_RECHECK));
    let tournament = Arc::new(tournament);
    tx.save_tournament(StoredTournament { tournament: tournament.clone(), revision: revision + 1, deadline });
    for event in &cx.events {
        notifications::notify(tx, &tournament, event).await?;
        match *event {
            Event::MatchDue(pairing) => matches::start(tx, &tournament, pairing).await?,
            Event::Cut(pairing) => matches::cut(tx, &tournament, pairing).await?,
            Event::Decided(pairing) => matches::end(tx, &tournament, pairing).await?,
            _ => {}
        }
    }
    Ok(tournament)
}

async fn context(tx: &mut Transaction<'_>, tournament: &Tournament) -> Result<Context> {
    let platform = tx.chat(tournament.place.chat).await?.map(|chat| chat.address.platform);
    let downtime = platform.map_or(Duration::ZERO, |platform| tx.games.downtime().of(platform, tx.now));
    let at_most = platform.map_or(Duration::ZERO, |platform| tx.games.downtime().at_most(platform, tx.now));
    // Only a match between two levels of the computer starts with no one's Ready, and so with this salt.
    let salt = tx.now.0.to_string();
    let cx = Context::new(Moment { at: tx.now, downtime, nights: None }, tx.random.draw(StdRng::from_rng), salt);
    Ok(Context { unsure: at_most.saturating_sub(downtime), nights: nights(tx, tournament).await?, ..cx })
}

async fn nights(tx: &mut Transaction<'_>, tournament: &Tournament) -> Result<HashMap<PlayerId, Nights>> {
    if tournament.plan().is_one_sitting() {
        return Ok(HashMap::new());
    }
    let zone = zones::chosen_in(tx, tournament.place.chat).await?;
    let entrants = tx.store.tournaments().participants(&tournament.players()).await?;
    Ok(entrants.into_iter().filter_map(|(player, _)| Some((player.id, player.nights(zone)?))).collect())
}

/// Someone who is waiting to be back in the tables is seeded last, or `/forget` would lift a low seed.
async fn ratings(tx: &mut Transaction<'_>, tournament: &Tournament) -> Result<HashMap<PlayerId, f64>> {
    let (club, mut ratings) = (tx.club_of(tournament.place.chat).await?, HashMap::new());
    let waits = tx.store.waits().all(tx.now).await?;
    for id in tournament.players() {
        let is_waiting = tx.player(id).await?.is_some_and(|player| waits.contains(player.address, Wait::Tables));
        let rating = if is_waiting { Some(0.0) } else { tx.rating(club, id).await?.map(|known| known.rating) };
        ratings.extend(rating.map(|rating| (id, rating)));
    }
    Ok(ratings)
}
