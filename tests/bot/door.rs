//! `games` by itself, with no chat.

use futures_util::{FutureExt, StreamExt};

use super::postgres::Postgres;
use super::world::*;
use crate::coach::ExerciseId;
use crate::games::offers::{self, Requester};
use crate::games::{ActError, Acted, Games, MatchState, Refused, Viewer, play, split_refusal};
use crate::platform::Platform;
use crate::rules::{Color, Steps};
use crate::session::{Action, ChatId, Event, Invitee, Lang, Offer, Place, PlayerId, Refusal, SessionId, Status, Terms};
use crate::store::{Error, Scope, Subject, retry_conflicts};

const PLAYERS: [PlayerId; 2] = [PlayerId(1), PlayerId(2)];

/// Commits the action with the input of this number.
async fn act(games: &Games, player: PlayerId, session: SessionId, action: Action, input: usize) -> Acted<Vec<Event>> {
    let attempt = || async {
        let mut tx = games.begin();
        tx.record_input(Platform::Demo, &input.to_string());
        let stored = tx.session(session).await?.unwrap();
        let acted = play::act(&mut tx, player, &stored, action, None).await;
        tx.commit().await?;
        acted
    };
    retry_conflicts(attempt).await
}

async fn begin(games: &Games, points: u8) -> SessionId {
    let (mut tx, place) = (games.begin(), Place::new(ChatId(1), None, Lang::En));
    let [host, guest] = PLAYERS.map(|player| Requester { player, handles: Vec::new(), from: Some(place) });
    let offer = Offer::new(host.player, Invitee::Anyone, place, tx.now);
    let offered = offers::offer(&mut tx, &host, Terms { points, ..Terms::default() }, offer).await.unwrap();
    offers::accept(&mut tx, &guest, &offered, None, "salt").await.unwrap();
    tx.commit().await.unwrap();
    offered.id
}

async fn view(games: &Games, viewer: Viewer, session: SessionId) -> MatchState {
    let attempt = || async {
        let mut tx = games.begin();
        let stored = tx.session(session).await?.unwrap();
        let state = tx.view(viewer, &stored).await?.as_match().unwrap().clone();
        tx.verify().await?;
        Ok::<_, Error>(state)
    };
    retry_conflicts(attempt).await.unwrap()
}

async fn mover(games: &Games, session: SessionId) -> Color {
    view(games, Viewer::Spectator, session).await.game.mover()
}

#[tokio::test]
async fn a_whole_match_is_played_with_no_chat_while_a_watcher_sees_every_revision() {
    let world = World::new().await;
    let games = &world.service.games;
    let session = begin(games, 3).await;
    let (mut watcher, mut events) = (Box::pin(games.watch(Subject::Session(session))), Vec::new());
    for number in 0.. {
        let color = mover(games, session).await;
        let state = view(games, Viewer::Player(PLAYERS[color]), session).await;
        if state.wait().is_none() {
            break;
        }
        let game = &state.game;
        let step = game.turn().and_then(|turn| Steps::from_slice(&turn.next_steps()[..1]));
        let action = step.map_or(Action::Roll, Action::Move);
        assert!(state.allows(action) && state.allowed[!color].is_empty());
        events.extend(act(games, PLAYERS[color], session, action, number).await.unwrap());
        assert_eq!(watcher.next().now_or_never(), Some(Some(state.info.revision + 1)));
    }
    let state = view(games, Viewer::Spectator, session).await;
    let (the_match, count) = (&state, |kind: fn(&Event) -> bool| events.iter().filter(|e| kind(e)).count());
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
    let roll = async |player, number| act(games, player, session, Action::Roll, number).await;
    assert!(matches!(roll(PlayerId(3), 1).await, Err(ActError::Refused(Refused::Session(Refusal::NotSeated)))));
    assert!(matches!(roll(PLAYERS[!color], 2).await, Err(ActError::Refused(Refused::Session(Refusal::NotYourTurn)))));
    assert!(matches!(roll(PLAYERS[color], 2).await, Err(ActError::Store(Error::Duplicate))));
    assert!(roll(PLAYERS[color], 3).await.is_ok());
    assert!(view(games, Viewer::Spectator, session).await.allowed.iter().all(Vec::is_empty));
}

#[tokio::test]
async fn a_watcher_hears_of_another_process_and_its_view_is_never_the_cached_one() {
    let Some(server) = Postgres::start() else { return };
    let (here, there) = (World::at(server.url().parse().ok(), 1).await, World::at(server.url().parse().ok(), 2).await);
    let session = begin(&here.service.games, 1).await;
    let (color, mut watcher) =
        (mover(&here.service.games, session).await, Box::pin(here.service.games.watch(Subject::Session(session))));
    let watching = async {
        // The listener begins with the revision that it finds.
        assert_eq!(watcher.next().await, Some(2));
        act(&there.service.games, PLAYERS[color], session, Action::Roll, 1).await.unwrap();
        assert_eq!(watcher.next().await, Some(3));
    };
    tokio::select! {
        () = here.store().listen() => panic!("the listener stopped"),
        watched = tokio::time::timeout(crate::session::MINUTE, watching) => watched.unwrap(),
    }
    assert_eq!(view(&here.service.games, Viewer::Spectator, session).await.info.revision, 3);
}

#[tokio::test]
async fn an_exercise_is_watched_like_a_game_from_another_process() {
    let Some(server) = Postgres::start() else { return };
    let (here, there) = (World::at(server.url().parse().ok(), 1).await, World::at(server.url().parse().ok(), 2).await);
    let lesson = there.say(private(SALMA), SALMA, "/learn").await;
    let id = ExerciseId(there.number("SELECT id FROM exercises").await);
    let mut watcher = Box::pin(here.service.games.watch(Subject::Exercise(id)));
    let watching = async {
        assert_eq!(watcher.next().await, Some(1));
        there.tap(&lesson, SALMA, "/").await;
        assert_eq!(watcher.next().await, Some(2));
    };
    tokio::select! {
        () = here.store().listen() => panic!("the listener stopped"),
        watched = tokio::time::timeout(crate::session::MINUTE, watching) => watched.unwrap(),
    }
}

#[tokio::test]
async fn someone_who_asks_from_elsewhere_takes_only_an_offer_that_is_made_to_them() {
    let world = World::new().await;
    world.say(GROUP, SALMA, "/newgame").await;
    world.say(GROUP, OMAR, "/solo").await;
    let mut tx = world.service.games.begin();
    let [salma, omar] =
        [tx.player_at(private(SALMA)).await, tx.player_at(private(OMAR)).await].map(|it| it.unwrap().unwrap().id);
    let open = tx.sessions(Scope::Player(salma), &[Status::Offered], 1).await.unwrap().remove(0);
    let by = Requester { player: omar, handles: Vec::new(), from: None };
    let accepted = split_refusal(offers::accept(&mut tx, &by, &open, None, "1").await).unwrap();
    assert_eq!(accepted, Err(Refusal::NotInvited.into()));
    assert_eq!(split_refusal(offers::decline(&mut tx, &by, &open).await).unwrap(), Err(Refused::NotYours));
}
