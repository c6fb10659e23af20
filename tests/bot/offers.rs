//! An offer gets the same checks wherever it is asked for, and cannot be used to pester.

use std::sync::Arc;

use async_trait::async_trait;

use super::private_boards::{both_private, session_of};
use super::world::*;
use crate::chat::{Event, Platform};
use crate::games::Roster;
use crate::games::offers::{self, Requester};
use crate::session::{DAY, HOUR, MINUTE, SessionId};
use crate::store::Chat;

struct Banning(i64);

#[async_trait]
impl Roster for Banning {
    async fn may_write(&self, _: &Chat, user: i64) -> Option<bool> {
        Some(user != self.0)
    }
}

async fn may_rematch_from_page(world: &World, user: i64, game: SessionId) -> bool {
    let mut tx = world.service.games.begin();
    let (player, ended) =
        (tx.player_at(private(user)).await.unwrap().unwrap(), tx.session(game).await.unwrap().unwrap());
    let by = Requester { player: player.id, handles: Vec::new(), from: None };
    crate::games::split_refusal(offers::rematch(&mut tx, &by, &ended).await).unwrap().is_ok()
}

#[tokio::test]
async fn no_rematch_reaches_a_group_from_someone_who_is_out_of_it() {
    for is_reported in [true, false] {
        let world = World::new().await;
        let game = both_private(&world, "").await;
        world.say(GROUP, OMAR, "/cancel").await;
        assert!(may_rematch_from_page(&world, OMAR, game).await);
        if is_reported {
            world.send(world.input(GROUP, ADMIN, Event::MemberLeft { user: OMAR, removed: true })).await;
        } else {
            world.service.games.set_roster(Platform::Telegram, Arc::new(Banning(OMAR)));
        }
        assert!(!may_rematch_from_page(&world, OMAR, game).await && may_rematch_from_page(&world, SALMA, game).await);
        says(&world.tap(&world.board(private(OMAR)), OMAR, "Rematch").await, "cannot be offered in that group");
        assert_eq!(world.count(GROUP, "offers a rematch"), 0);
    }
}

#[tokio::test]
async fn no_rematch_reaches_a_topic_that_the_bot_is_now_kept_from() {
    let mut world = World::new().await;
    world.topic = Some(7);
    let game = session_of(&world.begin(GROUP, "").await);
    world.say(GROUP, OMAR, "/cancel").await;
    for (topic, may) in [(8, false), (7, true)] {
        world.topic = Some(topic);
        world.say(GROUP, ADMIN, "/here").await;
        assert_eq!(may_rematch_from_page(&world, OMAR, game).await, may);
    }
}

#[tokio::test]
async fn a_withdrawn_rematch_is_news_to_those_who_watch_the_finished_match() {
    let world = World::new().await;
    let game = session_of(&world.begin(GROUP, "").await);
    let offer = world.tap(&world.say(GROUP, OMAR, "/cancel").await, OMAR, "Rematch").await;
    let offered = world.store().sessions().get(game).await.unwrap().unwrap().revision;
    says(&world.tap(&offer, OMAR, "Decline").await, "withdrawn");
    assert!(world.store().sessions().get(game).await.unwrap().unwrap().revision > offered);
}

async fn pings(world: &World, host: i64, guest: &str) -> bool {
    world.say(GROUP, host, &format!("/newgame {guest}")).await.notified()
}

#[tokio::test]
async fn after_a_challenge_comes_to_nothing_the_next_does_not_ping_for_a_day() {
    for closer in [Some(OMAR), Some(SALMA), None] {
        let world = World::new().await;
        let first = world.say(GROUP, SALMA, "/newgame #2").await;
        assert!(first.notified() && !pings(&world, SALMA, "@Omar").await);
        world.wait(if closer.is_some() { HOUR } else { DAY }).await;
        if let Some(closer) = closer {
            world.tap(&first, closer, "Decline").await;
        }
        assert!(pings(&world, NOUR, "@omar").await && pings(&world, SALMA, "@nour").await);
        world.tap(&world.say(private(SALMA), SALMA, "/forget").await, SALMA, "Yes").await;
        world.wait(DAY - MINUTE).await;
        assert!(!pings(&world, SALMA, "@omar").await && !pings(&world, SALMA, "#2").await);
        world.wait(2 * MINUTE).await;
        assert!(pings(&world, SALMA, "@omar").await);
    }
}

#[tokio::test]
async fn after_a_challenge_is_accepted_the_next_pings() {
    let world = World::new().await;
    world.begin(GROUP, "").await;
    assert!(pings(&world, SALMA, "@omar").await);
}
