//! A player's games, those that wait for them first.

use super::protocol::{self, GameId, Listed, Reply, Standing};
use super::state;
use crate::games::{BoardState, GAMES_A_PERSON, Games, Viewer};
use crate::rules::Color;
use crate::session::{Action, End, Invitee, State, Status};
use crate::store::{Player, Result, Scope};

const FINISHED_LISTED: i64 = 10;

pub async fn games_of(games: &Games, player: &Player) -> Result<Reply> {
    let (mut tx, scope) = (games.begin(), Scope::Player(player.id));
    let open = &[Status::Offered, Status::Playing, Status::Shelved];
    let mut sessions = tx.sessions(scope, open, 2 * GAMES_A_PERSON).await?;
    sessions.extend(tx.sessions(scope, &[Status::Over], FINISHED_LISTED).await?);
    let mut games_listed = Vec::new();
    for session in sessions {
        let board = tx.view(Viewer::Player(player.id), &session).await?;
        let Some(seat) = session.color_of(player.id).filter(|&seat| board.info().players[seat].is_some()) else {
            continue;
        };
        let group = tx.chat(session.places()[seat].chat).await?.filter(|chat| !chat.private);
        games_listed.push(listed(&board, seat, group.map(|group| group.title).unwrap_or_default()));
    }
    // Finished games keep their order, the latest first, whoever won.
    games_listed.sort_by_key(|listed| listed.status.min(Standing::Over));
    let zone = tx.player(player.id).await?.and_then(|stored| stored.preferences.zone);
    Ok(Reply::List { games: games_listed, zone: zone.map(|zone| zone.to_string()) })
}

fn listed(board: &BoardState, seat: Color, group: String) -> Listed {
    let score = board.as_match().filter(|_| board.info().terms.points > 1).map(|the_match| the_match.score());
    Listed {
        game: GameId(board.info().id),
        opponent: opponent(board, seat),
        group,
        began: board.info().began.0,
        status: standing(board, seat),
        score: score.map(|score| [score[seat], score[!seat]]),
    }
}

fn opponent(board: &BoardState, seat: Color) -> Option<protocol::Player> {
    let to = if let BoardState::Offer(state) = board { Some(&state.offer.to) } else { None };
    match to {
        Some(Invitee::Anyone | Invitee::Code(_)) => None,
        Some(Invitee::Handle(handle)) => Some(protocol::Player::Name(format!("@{handle}"))),
        _ => Some(state::player(board.info(), !seat)),
    }
}

fn standing(board: &BoardState, seat: Color) -> Standing {
    let the_match = match board {
        BoardState::Offer(_) if seat == Color::Black => return Standing::Invited,
        BoardState::Offer(_) => return Standing::Offered,
        BoardState::Match(the_match) => the_match,
    };
    let is_waited_for = the_match.waits_to_start_for(seat)
        || the_match.has_started() && the_match.game.mover() == seat
        || [Action::Claim, Action::AnswerPoint(true)].into_iter().any(|action| the_match.allows(action));
    match (the_match.state, the_match.game.outcome().and_then(|outcome| outcome.winner())) {
        (State::Running(_), _) if is_waited_for => Standing::Yours,
        (State::Running(_), _) => Standing::Theirs,
        (State::Shelved, _) => Standing::Shelved,
        (State::Ended { how: End::Finished | End::Conceded, .. }, Some(winner)) if winner == seat => Standing::Won,
        (State::Ended { how: End::Finished | End::Conceded, .. }, Some(_)) => Standing::Lost,
        (State::Ended { .. }, _) => Standing::Over,
    }
}
