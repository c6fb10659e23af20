//! `/games`: the sender's own, other people's to watch, and the finished ones.

use super::routing;
use crate::bot::{Handled, Reply, Request};
use crate::chat::screens::{self, GAMES_A_PAGE, GamesLinks};
use crate::chat::{GamesPage, Intent, Screen, SessionCommand, say};
use crate::coach::GameId;
use crate::games::{MatchState, Refused};
use crate::rules::Color;
use crate::session::SessionId;
use crate::session::Status::{Offered, Playing, Shelved};
use crate::store::{Mark, Scope, StoredSession, ViewKey};

/// With more games of their own, the sender finds other people's on the next page.
const OWN_BESIDE_OTHERS: usize = 3;
/// Far more than the limits let a chat begin.
const MOST_RUNNING: i64 = 500;
const PAGE: u16 = GAMES_A_PAGE as u16;

pub async fn command(request: &mut Request<'_>, _: &str) -> Handled {
    games(request, GamesPage::First).await.map(Reply::own)
}

pub async fn games(request: &mut Request<'_>, page: GamesPage) -> Handled<Screen> {
    let (own, others) = (own_games(request).await?, others_games(request).await?);
    match page {
        GamesPage::Running(skip) if usize::from(skip) < others.len() => running(request, &own, &others, skip).await,
        GamesPage::Finished(skip) => finished(request, skip, !own.is_empty() || !others.is_empty()).await,
        _ if own.is_empty() && others.is_empty() => finished(request, 0, false).await,
        _ => first_page(request, &own, &others).await,
    }
}

/// Brings the game's board down, where it goes on moving by itself. A game without one here gets a picture.
pub async fn watch(request: &mut Request<'_>, id: SessionId) -> Handled {
    let (session, here) = (request.session(id).await?, request.place());
    let board = ViewKey::main(&session, here.chat);
    let is_in_this_topic = session.place_in(here.chat).is_some_and(|place| place.topic == here.topic);
    let has_board = is_in_this_topic && request.tx.store.views().message(board).await?.is_some();
    if has_board && session.status() == Playing {
        request.tx.mark(board, Mark::REPOST);
        return Ok(Reply::silent());
    }
    Ok(Reply::own(snapshot(request, id).await?))
}

pub async fn snapshot(request: &mut Request<'_>, id: SessionId) -> Handled<Screen> {
    let board = board_here(request, id).await?;
    Ok(screens::snapshot(&request.context(), &board))
}

pub async fn finished_game(request: &mut Request<'_>, id: GameId) -> Handled<Screen> {
    let board = board_here(request, id.session).await?;
    Ok(screens::finished_game(
        &request.context(),
        &board,
        board.finished_game(id.number).ok_or(Refused::NoSuchSubject)?,
    ))
}

/// A spectator is answered in the chat's language, whichever the players chose.
async fn board_here(request: &mut Request<'_>, id: SessionId) -> Handled<Box<MatchState>> {
    let session = request.session(id).await?;
    request.place_of(&session)?;
    request.match_board(&session).await
}

/// Those that wait for the sender come first. A private chat lists their games in every chat.
async fn own_games(request: &mut Request<'_>) -> Handled<Vec<StoredSession>> {
    let (Some(player), chat) = (request.sender_id(), request.chat()) else { return Ok(Vec::new()) };
    let scope = if chat.private { Scope::Player(player) } else { Scope::PlayerIn(player, chat.id) };
    let mut sessions = request.sessions(scope, &[Playing, Offered, Shelved]).await?;
    sessions.sort_by_key(|session| (session.began(), session.id));
    sessions.sort_by_key(|session| match (session.status(), session.as_match()) {
        (Playing, Some(the_match)) if session.player(the_match.game.mover()) == Some(player) => 0,
        (Offered, _) if session.player(Color::Black) == Some(player) => 1,
        (Playing, _) => 2,
        (Offered, _) => 3,
        _ => 4,
    });
    Ok(sessions)
}

/// The newest first, an order that no move changes between one page and the next.
async fn others_games(request: &mut Request<'_>) -> Handled<Vec<StoredSession>> {
    let chat = request.chat().id;
    let mut sessions = request.tx.sessions(Scope::Chat(chat), &[Playing], MOST_RUNNING).await?;
    sessions.retain(|session| request.seat_in(session).is_none_or(|color| session.places()[color].chat != chat));
    sessions.sort_by_key(|session| std::cmp::Reverse((session.began(), session.id)));
    Ok(sessions)
}

async fn first_page(request: &mut Request<'_>, own: &[StoredSession], others: &[StoredSession]) -> Handled<Screen> {
    let mut screen = Screen::default();
    if !own.is_empty() {
        let heading = say!(request.words(), "your-games");
        screen = routing::numbered_list(request, heading, own, Intent::Command(SessionCommand::Board)).await?;
    }
    let shown = others.len().min(others_on_first_page(own).into());
    screen = with_running(request, screen, &others[..shown], own.len()).await?;
    if shown == 0 && !others.is_empty() {
        screen.text.paragraph(say!(request.words(), "games-running-next", n = others.len()));
    }
    let next = (shown < others.len()).then_some(GamesPage::Running(shown as u16));
    Ok(GamesLinks { next, ..links_of_running(request).await? }.added_to(screen, request.words()))
}

fn others_on_first_page(own: &[StoredSession]) -> u16 {
    if own.len() <= OWN_BESIDE_OTHERS { PAGE } else { 0 }
}

async fn running(
    request: &mut Request<'_>,
    own: &[StoredSession],
    others: &[StoredSession],
    skip: u16,
) -> Handled<Screen> {
    let shown = usize::from(skip)..others.len().min(usize::from(skip) + GAMES_A_PAGE);
    let screen = with_running(request, Screen::default(), &others[shown.clone()], own.len() + shown.start).await?;
    let earlier = skip.checked_sub(PAGE).filter(|&earlier| earlier >= others_on_first_page(own));
    let previous = Some(earlier.map_or(GamesPage::First, GamesPage::Running));
    let next = (shown.end < others.len()).then_some(GamesPage::Running(skip + PAGE));
    Ok(GamesLinks { previous, next, ..links_of_running(request).await? }.added_to(screen, request.words()))
}

/// The games are numbered from after `before`.
async fn with_running(
    request: &mut Request<'_>,
    screen: Screen,
    games: &[StoredSession],
    before: usize,
) -> Handled<Screen> {
    let (here, mut listed) = (request.chat().id, Vec::new());
    for (session, number) in games.iter().zip(before + 1..) {
        let (_, link) = request.service.presenter.whereabouts(&mut request.tx, session, here).await?;
        listed.push(screens::listed_running(&request.context(), &request.board(session).await?, number, link));
    }
    Ok(screens::with_list(screen, say!(request.words(), "games-running"), listed))
}

async fn links_of_running(request: &Request<'_>) -> Handled<GamesLinks> {
    let has_finished = !request.tx.store.history().finished_games(request.chat().id, 0, 1).await?.is_empty();
    let other_list = has_finished.then_some(GamesPage::Finished(0));
    Ok(GamesLinks { owner: owner(request), other_list, ..GamesLinks::default() })
}

async fn finished(request: &mut Request<'_>, skip: u16, any_running: bool) -> Handled<Screen> {
    let (words, history) = (request.words(), request.tx.store.history());
    let games = history.finished_games(request.chat().id, skip.into(), i64::from(PAGE) + 1).await?;
    let mut listed = Vec::new();
    for (&(id, game), number) in games.iter().take(GAMES_A_PAGE).zip(usize::from(skip) + 1..) {
        let session = request.session(id).await?;
        if let Some(game) = session.as_match().and_then(|the_match| the_match.game_numbered(game)) {
            listed.push(screens::listed_finished(words, request.board(&session).await?.info(), number, game));
        }
    }
    if listed.is_empty() {
        return Err(say!(words, if any_running { "games-none-finished" } else { "games-none" }).into());
    }
    let above = if any_running { Screen::default() } else { say!(words, "games-none").into() };
    let links = GamesLinks {
        owner: owner(request),
        previous: skip.checked_sub(PAGE).map(GamesPage::Finished),
        next: skip.checked_add(PAGE).filter(|_| games.len() > GAMES_A_PAGE).map(GamesPage::Finished),
        other_list: any_running.then_some(GamesPage::First),
    };
    Ok(links.added_to(screens::with_list(above, say!(words, "games-finished"), listed), words))
}

/// The pages depend on who reads them, so no one else may turn them.
fn owner(request: &Request<'_>) -> Option<i64> {
    request.input.sender().map(|person| person.id)
}
