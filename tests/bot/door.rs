//! `games` by itself, with no chat.

use futures_util::{FutureExt, StreamExt};

use super::postgres::Postgres;
use super::world::*;
use crate::games::{ActError, BoardState, Games, InputId, Viewer, offers};
use crate::platform::Platform;
use crate::rules::{Color, Steps};
use crate::session::{
    Action, ChatId, Event, Invitee, Lang, Offer, Place, PlayerId, Refusal, SessionId, Status, Terms, Who,
};
use crate::store::{Error, retry_conflicts};

const PLAYERS: [PlayerId; 2] = [PlayerId(1), PlayerId(2)];

fn input(number: usize) -> InputId {
    InputId { platform: Platform::Demo, id: number.to_string() }
}

async fn begin(games: &Games, points: u8) -> SessionId {
    let (mut tx, place) = (games.begin(), Place::new(ChatId(1), None, Lang::En));
    let offer = Offer::new(PLAYERS[0], Invitee::Anyone, place, tx.now);
    let offered = offers::create(games, &mut tx, Terms { points, ..Terms::default() }, offer).await.unwrap();
    games.accept(&mut tx, &offered, Who::Player(PLAYERS[1]), place, "salt".into()).await.unwrap();
    tx.commit().await.unwrap();
    offered.id
}

async fn view(games: &Games, viewer: Viewer, session: SessionId) -> BoardState {
    let attempt = || async {
        let mut tx = games.begin();
        let stored = tx.session(session).await?.unwrap();
        let state = games.view_in(&mut tx, viewer, &stored).await?;
        tx.verify().await?;
        Ok::<_, Error>(state)
    };
    retry_conflicts(attempt).await.unwrap()
}

async fn mover(games: &Games, session: SessionId) -> Color {
    view(games, Viewer::Spectator, session).await.as_match().unwrap().game.mover()
}

#[tokio::test]
async fn a_whole_match_is_played_with_no_chat_while_a_watcher_sees_every_revision() {
    let world = World::new().await;
    let games = &world.service.games;
    let session = begin(games, 3).await;
    let (mut watcher, mut events) = (Box::pin(games.watch(session)), Vec::new());
    for number in 0.. {
        let color = mover(games, session).await;
        let state = view(games, Viewer::Player(PLAYERS[color]), session).await;
        if state.status() == Status::Over {
            break;
        }
        let game = &state.as_match().unwrap().game;
        let step = game.turn().and_then(|turn| Steps::from_slice(&turn.next_steps()[..1]));
        let action = step.map_or(Action::Roll, Action::Move);
        assert!(state.allows(action) && state.allowed[!color].is_empty());
        let changed = games.act(PLAYERS[color], session, action, Some(game.key()), input(number)).await.unwrap();
        assert_eq!(changed.session.revision, state.revision + 1);
        assert_eq!(watcher.next().now_or_never(), Some(Some(changed.session.revision)));
        events.extend(changed.events);
    }
    let state = view(games, Viewer::Spectator, session).await;
    let (the_match, count) =
        (state.as_match().unwrap(), |kind: fn(&Event) -> bool| events.iter().filter(|e| kind(e)).count());
    let turns: usize = the_match.games().map(|game| game.turns.len()).sum();
    assert_eq!(count(|event| matches!(event, Event::Rolled(..))), turns);
    assert_eq!(count(|event| matches!(event, Event::TurnEnded(_))), turns);
    assert_eq!(count(|event| matches!(event, Event::GameEnded(_))), the_match.games().count());
    assert!(
        matches!(events.last(), Some(Event::MatchEnded { .. })) && the_match.score().iter().any(|&score| score >= 3)
    );
    assert!(world.net().deliveries.is_empty());
}

#[tokio::test]
async fn a_refusal_is_data_and_a_repeated_input_changes_nothing() {
    let world = World::new().await;
    let games = &world.service.games;
    let session = begin(games, 1).await;
    let color = mover(games, session).await;
    let roll = async |player, number| games.act(player, session, Action::Roll, None, input(number)).await;
    assert!(matches!(roll(PlayerId(3), 1).await, Err(ActError::Refused(Refusal::NotSeated))));
    assert!(matches!(roll(PLAYERS[!color], 2).await, Err(ActError::Refused(Refusal::NotYourTurn))));
    assert!(matches!(roll(PLAYERS[color], 2).await, Err(ActError::Store(Error::Duplicate))));
    assert!(roll(PLAYERS[color], 3).await.is_ok());
    assert!(view(games, Viewer::Spectator, session).await.allowed.iter().all(Vec::is_empty));
}

#[tokio::test]
async fn a_watcher_hears_of_another_process_and_its_view_is_never_the_cached_one() {
    let Some(server) = Postgres::start() else { return };
    let (here, there) = (World::at(server.url().parse().ok(), 1).await, World::at(server.url().parse().ok(), 2).await);
    let session = begin(&here.service.games, 1).await;
    let (color, mut watcher) = (mover(&here.service.games, session).await, Box::pin(here.service.games.watch(session)));
    let watching = async {
        // The listener begins with the revision that it finds.
        assert_eq!(watcher.next().await, Some(2));
        there.service.games.act(PLAYERS[color], session, Action::Roll, None, input(1)).await.unwrap();
        assert_eq!(watcher.next().await, Some(3));
    };
    tokio::select! {
        () = here.store().listen() => panic!("the listener stopped"),
        watched = tokio::time::timeout(crate::session::MINUTE, watching) => watched.unwrap(),
    }
    assert_eq!(view(&here.service.games, Viewer::Spectator, session).await.revision, 3);
}
