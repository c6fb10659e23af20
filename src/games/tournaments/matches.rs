//! A tournament's matches as sessions.

use std::collections::HashMap;

use crate::games::{Transaction, private_place, split_refusal};
use crate::rules::Reason;
use crate::session::{Action, Cut, Place, PlayerId, Seat, Session, SessionId, Status};
use crate::store::{Error, Result, StoredSession};
use crate::tournament::{self, Cause, MatchResult, Tournament};

/// Each player's board is in their private chat, unless that is known to be shut.
pub(super) async fn start(tx: &mut Transaction<'_>, tournament: &Tournament, index: usize) -> Result<()> {
    let Some(competition) = tournament.competition() else { return Ok(()) };
    let pairing = &competition.pairings[index];
    let chosen = tx.chat(tournament.place.chat).await?.and_then(|chat| chat.settings.lang);
    let place = Place { lang: chosen.unwrap_or(tournament.place.lang), ..tournament.place };
    let mut seats = pairing.seeds.map(|seed| Seat::new(competition.entrants[seed], place, tx.now));
    for seat in &mut seats {
        if let Some(id) = seat.who.player()
            && let Some(player) = tx.player(id).await?
        {
            seat.private_board = private_place(tx, &player, place.lang).await?;
        }
    }
    let (terms, secret, salt) =
        (competition.plan.terms, pairing.secret.clone(), pairing.salt.clone().unwrap_or_default());
    let seated = seats.map(|seat| seat.who.player());
    tx.create_match(seated, place.chat, |cx| {
        Session::paired(pairing.session, tournament.id, terms, secret, seats, salt, cx)
    })
    .await
}

/// Ends a match that was still running when its pairing was decided. Whoever has left resigns it.
pub(super) async fn end(tx: &mut Transaction<'_>, tournament: &Tournament, index: usize) -> Result<()> {
    let Some(pairing) = tournament.competition().map(|competition| &competition.pairings[index]) else { return Ok(()) };
    let Some(verdict) = pairing.verdict().filter(|_| pairing.salt.is_some()) else { return Ok(()) };
    let Some(stored) = unfinished(tx, pairing.session).await? else { return Ok(()) };
    let winner = verdict.winner.and_then(|seed| pairing.color_of(seed));
    let ending = tx.change(&stored, |session, cx| match winner {
        Some(winner) if verdict.cause == Cause::Left => {
            session.act(!winner, Action::Resign { whole_match: true }, None, cx)
        }
        _ => session.end_by_verdict(cx),
    });
    split_refusal(ending.await).map(drop)
}

/// Its time is up.
pub(super) async fn cut(tx: &mut Transaction<'_>, tournament: &Tournament, index: usize) -> Result<()> {
    let Some(competition) = tournament.competition() else { return Ok(()) };
    let Some(stored) = unfinished(tx, competition.pairings[index].session).await? else { return Ok(()) };
    let cutting = tx.change(&stored, |session, cx| session.cut_short(competition.plan.least_stalling(), cx));
    split_refusal(cutting.await).map(drop)
}

/// The scores at which [`end`] will leave the running matches that this action decides.
pub(super) async fn scores_if_ended(
    tx: &mut Transaction<'_>,
    tournament: &Tournament,
    player: PlayerId,
    action: tournament::Action,
) -> Result<HashMap<SessionId, [u8; 2]>> {
    let mut scores = HashMap::new();
    let Some(competition) = tournament.competition() else { return Ok(scores) };
    for (index, pairing) in competition.open_pairings() {
        let leaver = match (action, competition.seed_of(player).and_then(|seed| pairing.color_of(seed))) {
            (tournament::Action::Award { pairing, .. }, _) if pairing == index => None,
            (tournament::Action::Leave, Some(color)) => Some(color),
            _ => continue,
        };
        let stored = unfinished(tx, pairing.session).await?;
        let Some(the_match) = stored.as_ref().and_then(|stored| stored.as_match()) else { continue };
        let mut score = the_match.score();
        if let Some(leaver) = leaver {
            score[!leaver] += the_match.game.forfeit_outcome(leaver, Reason::Resign).points_for(!leaver);
        }
        scores.insert(pairing.session, score);
    }
    Ok(scores)
}

/// Those under way that no one can finish.
pub(super) async fn lost(tx: &mut Transaction<'_>, tournament: &Tournament) -> Result<Vec<SessionId>> {
    let mut lost = Vec::new();
    for pairing in tournament.competition().map_or(&[][..], |competition| &competition.pairings) {
        if pairing.is_playing()
            && unfinished(tx, pairing.session).await?.is_none_or(|it| it.status() != Status::Playing)
        {
            lost.push(pairing.session);
        }
    }
    Ok(lost)
}

/// One that cannot be read must not hold up the tournament.
async fn unfinished(tx: &mut Transaction<'_>, id: SessionId) -> Result<Option<StoredSession>> {
    match tx.session(id).await {
        Err(Error::Unreadable(_)) => Ok(None),
        session => Ok(session?.filter(|stored| stored.status() != Status::Over)),
    }
}

/// Of a match that has ended. Its last game's winner has won it, even one who is behind when it is given up.
pub(super) fn result(session: &Session) -> MatchResult {
    let Some(the_match) = session.as_match() else { return MatchResult::default() };
    let cause = match the_match.cut {
        None => Cause::Played,
        Some(Cut::PlayedOut) => Cause::PlayedOut,
        Some(Cut::Stalled) => Cause::Stalled,
    };
    MatchResult {
        winner: the_match.game.outcome().and_then(|outcome| outcome.winner()),
        score: the_match.score(),
        cause,
    }
}
