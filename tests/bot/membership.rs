//! Coming to a group, leaving it, and the names and languages that people bring.

use super::net::Post;
use super::world::*;
use crate::chat::{Address, Event, Input, Lang, Obstacle, Person, Target};
use crate::session::{HOUR, MINUTE};

async fn report(world: &World, event: Event) -> Post {
    world.send(world.input(GROUP, ADMIN, event)).await
}

/// A rated game in which Omar is on turn.
async fn awaiting_omar(world: &mut World, options: &str) {
    world.begin(GROUP, options).await;
    world.hand_over(GROUP).await;
    world.hand_over(GROUP).await;
    if world.turn(GROUP).0 != OMAR {
        world.hand_over(GROUP).await;
    }
}

fn sent_by(mut input: Input, change: impl FnOnce(&mut Person)) -> Input {
    match &mut input.event {
        Event::Message(message) => change(message.from.as_mut().unwrap()),
        Event::Tap(tap) => change(&mut tap.from),
        other => panic!("{other:?} has no sender"),
    }
    input
}

#[tokio::test]
async fn a_group_is_greeted_once_however_the_arrival_is_reported() {
    let world = World::new().await;
    let greeting = report(&world, Event::Joined).await;
    report(&world, Event::Joined).await;
    world.say(GROUP, SALMA, "/start@our_bot help").await;
    assert_eq!((world.posts(GROUP).len(), greeting.text().lines().count()), (1, 3));
    assert!(world.tap(&greeting, SALMA, "New game").await.button("Accept").is_some());

    world.wait(HOUR).await;
    report(&world, Event::Added).await;
    assert_eq!(world.count(GROUP, "Hello"), 1);
    says(&world.say(GROUP, SALMA, "/start@our_bot help").await, "Hello");
}

#[tokio::test]
async fn a_private_chat_starts_in_its_users_language_and_a_group_does_not() {
    let world = World::new().await;
    let in_arabic = |chat, text| sent_by(world.message(chat, SALMA, text, None), |from| from.lang = Some(Lang::Ar));
    says(&world.send(in_arabic(private(SALMA), "/start")).await, "المحبوسة");
    says(&world.send(in_arabic(GROUP, "/start")).await, "Mahbousa");
    world.send(in_arabic(private(SALMA), "/lang en")).await;
    says(&world.send(in_arabic(private(SALMA), "/start")).await, "Mahbousa");
}

#[tokio::test]
async fn where_the_bot_cannot_post_the_user_is_told_the_remedy_and_nothing_is_offered() {
    let world = World::new().await;
    for (obstacle, remedy, has_link) in [
        (Obstacle::NoPermission, "Send Messages", false),
        (Obstacle::NotInChannel, "add me", true),
        (Obstacle::NotInThread, "mention me", true),
    ] {
        let mut input = world.message(CHANNEL, SALMA, "/newgame", None);
        input.origin.obstacle = Some(obstacle);
        let told = world.send(input).await;
        says(&told, remedy);
        let link = told.button("Add the bot").map(|button| &button.target);
        assert_eq!(matches!(link, Some(Target::Url(url)) if url.contains("scope=bot")), has_link);
    }
    assert_eq!(world.number("SELECT COUNT(*) FROM sessions").await, 0);
}

#[tokio::test]
async fn a_failed_lookup_is_not_a_no() {
    let world = World::new().await;
    let challenge = world.say(GROUP, SALMA, "/newgame @abu_omar").await;
    let accepting = || world.tapping(&challenge, OMAR, challenge.button("Accept").unwrap());
    for input in [accepting(), world.message(GROUP, NOUR, "/end", None)] {
        says(&world.send(Input { lookup_failed: true, ..input }).await, "try again");
    }
    world.send(sent_by(accepting(), |from| from.other_handles = vec!["Abu_Omar".into()])).await;
    says(&world.board(GROUP), "Opening roll");
}

#[tokio::test]
async fn a_server_calls_its_members_by_their_nicknames_and_no_other_chat_does() {
    let mut world = World::new().await;
    let elsewhere = Address { id: 701, ..CHANNEL };
    world.begin(CHANNEL, "").await;
    world.hand_over(CHANNEL).await;
    world.hand_over(CHANNEL).await;
    world.resign(CHANNEL, SALMA).await;
    let as_abu_sami =
        |text| sent_by(world.message(CHANNEL, OMAR, text, None), |from| from.nickname = Some("Abu Sami".into()));
    says(&world.send(as_abu_sami("/stats")).await, "Abu Sami");
    let mut in_another_server = world.message(elsewhere, OMAR, "/stats", None);
    in_another_server.origin.server = Some(6);
    says(&world.send(in_another_server).await, "Omar");
    for command in ["/top", "/stats", "/export"] {
        says(&world.say(CHANNEL, SALMA, command).await, "Abu Sami");
    }
    world.tap(&world.send(as_abu_sami("/forget")).await, OMAR, "forget").await;
    assert_eq!(world.number("SELECT COUNT(*) FROM players WHERE nicknames <> '{}'").await, 0);
}

#[tokio::test]
async fn whoever_leaves_may_lose_the_match_and_is_off_the_table_until_they_return() {
    let mut world = World::new().await;
    awaiting_omar(&mut world, "5").await;
    world.say(GROUP, OMAR, "/newgame").await;
    report(&world, Event::MemberLeft { user: OMAR, removed: false }).await;
    assert!(world.posts(GROUP).iter().all(|post| post.button("Accept").is_none()));
    let board = world.board(GROUP);
    says(&board, "Omar has left the group");
    says(&world.tap(&board, NOUR, "Claim").await, "not");
    world.tap(&board, SALMA, "Claim").await;
    assert!(world.board(GROUP).button("🔁").is_some());
    assert_eq!(world.record(GROUP, SALMA).await.games[0].outcome.unwrap().winner(), Some(crate::rules::Color::White));

    let table = world.say(GROUP, SALMA, "/top").await.text();
    assert!(table.contains("Salma") && !table.contains("Omar"), "{table}");
    report(&world, Event::MembersJoined(vec![OMAR])).await;
    says(&world.say(GROUP, SALMA, "/top").await, "Omar");
}

#[tokio::test]
async fn the_game_of_someone_who_left_can_be_dropped_unless_they_are_back() {
    let mut world = World::new().await;
    awaiting_omar(&mut world, "").await;
    let offered = report(&world, Event::MemberLeft { user: OMAR, removed: false }).await;
    assert!(report(&world, Event::MembersJoined(vec![OMAR])).await.button("Claim").is_none());
    says(&world.tap(&offered, SALMA, "Claim").await, "once the time is up");
    says(&world.tap(&offered, SALMA, "Drop").await, "no longer be cancelled");

    let offered = report(&world, Event::MemberLeft { user: OMAR, removed: false }).await;
    says(&world.tap(&offered, SALMA, "Drop").await, "not scored");
    assert_eq!(world.number("SELECT COUNT(*) FROM results").await, 0);
}

#[tokio::test]
async fn removing_an_opponent_wins_nothing_even_on_time() {
    let mut world = World::new().await;
    awaiting_omar(&mut world, "1h").await;
    let board = report(&world, Event::MemberLeft { user: OMAR, removed: true }).await;
    says(&board, "was removed");
    let posts = world.posts(GROUP).len();
    world.wait(12 * HOUR).await;
    assert_eq!(world.posts(GROUP).len(), posts);
    says(&world.say(GROUP, SALMA, "/cancel").await, "no longer be cancelled");
    assert!(world.say(GROUP, SALMA, "/board").await.button("Claim").is_none());

    report(&world, Event::MembersJoined(vec![OMAR])).await;
    world.wait(59 * MINUTE).await;
    assert!(world.board(GROUP).button("Claim").is_none());
    world.wait(2 * MINUTE).await;
    assert!(world.board(GROUP).button("Claim").is_some());
}
