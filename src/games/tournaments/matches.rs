//! A tournament's matches as sessions.

use std::cmp::Ordering;
use std::collections::HashMap;

use crate::computer;
use crate::games::{Transaction, private_place, split_refusal};
use crate::rules::{Color, Reason, RuleSet};
use crate::session::{Action, Match, Place, PlayerId, Seat, Session, SessionId, Status};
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
    tx.create_match(seated, |cx| Session::paired(pairing.session, tournament.id, terms, secret, seats, salt, cx)).await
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

/// The score at which [`end`] will leave the running match that this action decides, if there is one.
pub(super) async fn score_if_ended(
    tx: &mut Transaction<'_>,
    tournament: &Tournament,
    player: PlayerId,
    action: tournament::Action,
) -> Result<[u8; 2]> {
    let Some(competition) = tournament.competition() else { return Ok([0; 2]) };
    let seat = competition.seed_of(player).and_then(|seed| competition.seat_of(seed));
    let (index, leaver) = match action {
        tournament::Action::Award { pairing, .. } => (Some(pairing), None),
        tournament::Action::Leave => seat.unzip(),
        _ => (None, None),
    };
    let Some(pairing) = index.and_then(|index| competition.pairings.get(index)) else { return Ok([0; 2]) };
    let stored = unfinished(tx, pairing.session).await?;
    let Some(the_match) = stored.as_ref().and_then(|stored| stored.as_match()) else { return Ok([0; 2]) };
    let mut score = the_match.score();
    if let Some(leaver) = leaver {
        score[!leaver] += the_match.game.forfeit_outcome(leaver, Reason::Resign).points_for(!leaver);
    }
    Ok(score)
}

pub(super) async fn running(
    tx: &mut Transaction<'_>,
    tournament: &Tournament,
) -> Result<HashMap<SessionId, StoredSession>> {
    let pairings = tournament.competition().into_iter().flat_map(|competition| &competition.pairings);
    let ids: Vec<SessionId> = pairings.filter(|pairing| pairing.is_playing()).map(|pairing| pairing.session).collect();
    let mut running = HashMap::new();
    for id in ids {
        running.extend(unfinished(tx, id).await?.map(|stored| (id, stored)));
    }
    Ok(running)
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
    MatchResult { winner: the_match.game.outcome().and_then(|outcome| outcome.winner()), score: the_match.score() }
}

/// Who is ahead in a running match: by its score, and then by the computer's view of the game in hand.
pub(super) fn standing(session: &Session) -> MatchResult {
    let Some(the_match) = session.as_match() else { return MatchResult::default() };
    MatchResult { winner: leader(the_match, session.terms.rules), score: the_match.score() }
}

/// A live match that never started goes to whoever was not holding it up.
fn leader(the_match: &Match, rules: RuleSet) -> Option<Color> {
    let (score, game) = (the_match.score(), &the_match.game);
    Some(match score[Color::White].cmp(&score[Color::Black]) {
        Ordering::Greater => Color::White,
        Ordering::Less => Color::Black,
        Ordering::Equal if !the_match.has_started() => {
            Color::BOTH.into_iter().find(|&color| !the_match.waits_to_start_for(color))?
        }
        Ordering::Equal => {
            let [win, loss] = computer::chances(&game.position(), rules);
            if win >= loss { game.mover() } else { !game.mover() }
        }
    })
}
