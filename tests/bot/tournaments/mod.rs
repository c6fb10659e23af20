//! Tournaments, as their players and their group meet them.

mod calls;
mod controls;
mod days;
mod results;
mod time_up;

use std::time::Duration;

use super::net::Post;
use super::world::*;
use crate::chat::{Address, Answer, Event, Platform};
use crate::delivery::Failure;
use crate::rules::Color;
use crate::session::{DAY, HOUR, MINUTE};

const THREE: [i64; 3] = [SALMA, OMAR, NOUR];
const FOUR: [i64; 4] = [SALMA, OMAR, NOUR, ADMIN];

/// They have no ratings, so they are seeded in this order. Of three, Omar meets Nour first.
async fn start(world: &World, words: &str, users: &[i64]) {
    let sign_up = world.say(GROUP, ADMIN, &format!("/tournament {words}")).await;
    for &user in users {
        world.tap(&sign_up, user, "Join").await;
    }
    world.tap(&sign_up, ADMIN, "Start").await;
}

fn last(world: &World, chat: Address) -> Post {
    world.posts(chat).pop().unwrap()
}

fn pairing(world: &World, user: i64) -> Post {
    world
        .posts(private(user))
        .into_iter()
        .rfind(|post| post.text().contains("Commitment") && post.scene().is_none())
        .unwrap()
}

async fn begin(world: &World, users: [i64; 2]) {
    for user in users {
        world.tap(&pairing(world, user), user, "Ready").await;
    }
}

async fn beat(world: &World, winner: i64, loser: i64) {
    begin(world, [winner, loser]).await;
    world.resign(private(loser), loser).await;
}

async fn organiser_menu(world: &World) -> Post {
    world.tap(&world.say(GROUP, NOUR, "/tournament").await, ADMIN, "Organiser").await
}

#[tokio::test]
async fn a_match_that_is_played_out_sends_its_winner_on() {
    let mut world = World::new().await;
    start(&world, "knockout", &THREE).await;
    begin(&world, [OMAR, NOUR]).await;
    while world.record(private(OMAR), OMAR).await.games[0].turns.len() < 2 {
        assert!(world.step(private(OMAR)).await || world.step(private(NOUR)).await);
    }
    world.say(private(OMAR), OMAR, "/finish").await;
    world.tap(&world.board(private(NOUR)), NOUR, "Play it out").await;
    let game = world.record(private(OMAR), OMAR).await.games.remove(0);
    assert_eq!(game.played_out, Some(3));
    says(&pairing(&world, SALMA), &game.names[game.outcome.unwrap().winner().unwrap()]);
}

#[tokio::test]
async fn a_knockout_is_played_in_private_and_the_group_gets_one_post_a_round() {
    let mut world = World::new().await;
    start(&world, "knockout Ramadan Cup", &THREE).await;
    says(&last(&world, private(SALMA)), "no match this round");
    let offered = pairing(&world, OMAR).text();
    world.tap(&pairing(&world, NOUR), NOUR, "Ready").await;
    let second = pairing(&world, OMAR);
    let second = world.tapping(&second, OMAR, second.button("Ready").unwrap());
    let salt = second.id.clone();
    world.send(second).await;
    says(&pairing(&world, NOUR), &format!("Salt: {salt}"));
    while world.step(private(OMAR)).await || world.step(private(NOUR)).await {}

    let record = world.record(private(OMAR), OMAR).await;
    let game = &record.games[0];
    assert!(offered.contains(&hex::encode(game.commitment.unwrap())) && game.salt == Some(salt));
    assert_eq!(game.names, ["Omar", "Nour"]);
    let finalist = [OMAR, NOUR][game.outcome.unwrap().winner().unwrap_or(Color::White)];
    beat(&world, SALMA, finalist).await;
    let posts = world.posts(GROUP);
    for (post, words) in posts.iter().zip(["sign-up is closed", "Semi-finals", "Final", "🏆 The champion: Salma"]) {
        says(post, words);
    }
    assert!(posts.len() == 4 && posts[1..].iter().all(|post| post.screen.attachment.is_some() && post.notified()));
    assert_eq!(posts[3].mentions(), [SALMA]);
    let salma = world.store().players().at(private(SALMA)).await.unwrap().unwrap().id;
    assert_eq!(world.store().seasons().titles(salma, None).await.unwrap().tournaments, 1);
    assert_eq!(world.store().upkeep().gauges().await.unwrap().tournaments, 1);
    says(&world.say(GROUP, OMAR, "/tournament").await, "Ramadan Cup was won by Salma");
}

#[tokio::test]
async fn admins_organise_and_may_let_others_and_a_chat_has_one_at_a_time() {
    let world = World::new().await;
    says(&world.say(GROUP, OMAR, "/tournament league").await, "only admins");
    says(&world.say(private(OMAR), OMAR, "/tournament league").await, "in a group");
    let menu = world.say(GROUP, OMAR, "/tournament").await;
    says(&world.tap(&menu, OMAR, "Let members").await, "admins");
    world.tap(&menu, ADMIN, "Let members").await;
    let sign_up = world.tap(&menu, OMAR, "League").await;
    says(&world.say(GROUP, ADMIN, "/tournament knockout").await, "already has");
    says(&world.tap(&sign_up, NOUR, "Over weeks").await, "Only the organiser");
    says(&world.tap(&sign_up, OMAR, "Over weeks").await, "side by side");
    says(&world.tap(&sign_up, OMAR, "Start").await, "at least 3");
    world.say(GROUP, OMAR, "/tournament name Eid").await;
    says(&world.say(GROUP, NOUR, "/tournament").await, "Eid: the sign-up is open");
    assert_eq!(world.count(GROUP, "sign-up is open"), 1);
    let elsewhere = Post { chat: Address { id: GROUP.id - 1, ..GROUP }, ..sign_up };
    says(&world.tap(&elsewhere, NOUR, "Join").await, "does not work here");
}

#[tokio::test]
async fn seeds_follow_the_groups_ratings() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    world.hand_over(GROUP).await;
    world.hand_over(GROUP).await;
    world.resign(GROUP, SALMA).await;
    start(&world, "knockout", &THREE).await;
    says(&pairing(&world, SALMA), "⚪ Nour against ⚫ Salma");
}

#[tokio::test]
async fn a_no_show_is_reminded_and_forfeits_but_not_while_the_bot_is_down() {
    let mut world = World::new().await;
    start(&world, "knockout", &THREE).await;
    world.tap(&pairing(&world, NOUR), NOUR, "Ready").await;
    world.restart(DAY).await;
    world.wait(14 * MINUTE).await;
    assert_eq!([private(OMAR), private(NOUR), GROUP].map(|chat| world.count(chat, "⏰")), [1, 0, 0]);
    assert_eq!(world.count(GROUP, "Final"), 0);
    world.wait(MINUTE).await;
    says(&last(&world, private(OMAR)), "Nour wins, since Omar did not come");
    says(&last(&world, GROUP), "Salma against Nour");
}

#[tokio::test]
async fn someone_whose_private_chat_is_shut_is_told_and_plays_in_the_group() {
    let world = World::new().await;
    world.net().barred.insert(private(OMAR), Failure::Shut("blocked".into()));
    start(&world, "knockout", &THREE).await;
    let round = last(&world, GROUP);
    let commitment = pairing(&world, NOUR).text().lines().last().unwrap().to_owned();
    assert_eq!(round.mentions(), [OMAR]);
    says(&round, &commitment);
    world.wait(8 * MINUTE).await;
    assert_eq!(last(&world, GROUP).mentions(), [OMAR]);
    says(&world.tap(&last(&world, GROUP), SALMA, "Ready").await, "no match");
    says(&world.tap(&last(&world, GROUP), OMAR, "Ready").await, &commitment);
    world.tap(&round, NOUR, "Ready").await;
    says(&world.board(GROUP), "Salt: ");
    world.resign(GROUP, OMAR).await;
    says(&pairing(&world, SALMA), "Salma against ⚫ Nour");
}

#[tokio::test]
async fn a_match_has_no_hints_and_no_way_out_and_its_clock_needs_no_claim() {
    let world = World::new().await;
    start(&world, "knockout 5", &THREE).await;
    begin(&world, [OMAR, NOUR]).await;
    says(&world.say(private(NOUR), NOUR, "/cancel").await, "played to its end");
    says(&world.tap(&world.say(GROUP, ADMIN, "/end").await, ADMIN, "1").await, "played to its end");
    says(&world.say(private(NOUR), NOUR, "/hint").await, "Hints are for");
    world.wait(5 * MINUTE + Duration::from_secs(1)).await;
    says(&world.board(private(NOUR)), "out of time");
    assert!(world.board(private(NOUR)).button("Rematch").is_none());
    says(&last(&world, GROUP), "Final");
}

#[tokio::test]
async fn leaving_or_being_forgotten_loses_the_match_in_hand() {
    let world = World::new().await;
    start(&world, "league", &FOUR).await;
    begin(&world, [OMAR, NOUR]).await;
    world.tap(&world.say(private(OMAR), OMAR, "/forget").await, OMAR, "forget me").await;
    says(&world.board(private(NOUR)), "Nour wins");
    let status = world.say(GROUP, SALMA, "/tournament").await;
    assert!(status.text().contains("Anonymous has left") && !status.text().contains("Omar"), "{}", status.text());
    let question = world.tap(&status, SALMA, "Leave").await;
    says(&world.tap(&question, NOUR, "Yes").await, "someone else");
    world.tap(&question, SALMA, "Yes").await;
    beat(&world, NOUR, ADMIN).await;
    says(&last(&world, GROUP), "🏆 The champion: Nour");
}

#[tokio::test]
async fn a_player_sees_their_tournament_and_can_leave_it_from_their_private_chat() {
    let world = World::new().await;
    start(&world, "knockout Eid", &THREE).await;
    says(&world.say(private(ADMIN), ADMIN, "/tournament").await, "in a group");
    let status = world.say(private(OMAR), OMAR, "/tournament").await;
    says(&status, "Eid · Semi-finals");
    assert!(status.screen.attachment.is_some() && status.button("Organiser").is_none());
    world.tap(&world.tap(&status, OMAR, "Leave").await, OMAR, "Yes").await;
    says(&last(&world, GROUP), "Salma against Nour");
}

#[tokio::test]
async fn the_group_sees_an_extension_and_an_award() {
    let world = World::new().await;
    start(&world, "knockout", &FOUR).await;
    begin(&world, [OMAR, NOUR]).await;
    let menu = organiser_menu(&world).await;
    says(&world.tap(&menu, OMAR, "Extend").await, "Only the organiser");
    world.tap(&menu, ADMIN, "Extend").await;
    says(&world.tap(&menu, ADMIN, "Extend").await, "out of date");
    assert_eq!([GROUP, private(SALMA)].map(|chat| world.count(chat, "Admin extended the round by 30 minutes")), [1, 1]);

    let matches = world.tap(&menu, ADMIN, "Award").await;
    says(&world.tap(&world.tap(&matches, ADMIN, "Admin").await, ADMIN, "Yes").await, "your own match");
    world.tap(&world.tap(&matches, ADMIN, "Nour").await, ADMIN, "Yes").await;
    assert_eq!(world.count(GROUP, "Admin awarded the match to Nour, against Omar"), 1);
    says(&world.board(private(OMAR)), "decided by the tournament");
}

#[tokio::test]
async fn calling_it_off_is_announced_and_spares_no_one_their_match() {
    let world = World::new().await;
    start(&world, "knockout", &FOUR).await;
    begin(&world, [SALMA, ADMIN]).await;
    world.tap(&world.tap(&organiser_menu(&world).await, ADMIN, "Call it off").await, ADMIN, "Yes").await;
    assert_eq!(world.count(GROUP, "called off by Admin"), 1);
    assert!(pairing(&world, OMAR).button("Ready").is_none());
    says(&world.resign(private(ADMIN), ADMIN).await, "Salma wins");
    assert!(world.say(GROUP, ADMIN, "/tournament league").await.button("Join").is_some());
}

#[tokio::test]
async fn play_goes_on_in_private_when_the_bot_is_removed_from_the_group() {
    let world = World::new().await;
    start(&world, "knockout", &THREE).await;
    world.net().barred.insert(GROUP, Failure::Shut("kicked".into()));
    world.send(world.input(GROUP, ADMIN, Event::Removed)).await;
    beat(&world, OMAR, NOUR).await;
    beat(&world, OMAR, SALMA).await;
    says(&last(&world, private(OMAR)), "🏆 The champion: Omar");
    world.net().barred.clear();
    world.send(world.input(GROUP, ADMIN, Event::Added)).await;
    assert_eq!(world.count(GROUP, "🏆 The champion: Omar"), 1);
}

#[tokio::test]
async fn one_person_can_play_a_tournament_against_the_computer_on_discord() {
    let (world, direct) = (World::new().await, Address { platform: Platform::Discord, id: ADMIN });
    let sign_up = world.say(CHANNEL, ADMIN, "/tournament knockout").await;
    for label in ["Add the computer", "Add the computer", "Join", "Start"] {
        world.tap(&sign_up, ADMIN, label).await;
    }
    world.wait(MINUTE).await;
    says(&last(&world, direct), "⚪ Admin against ⚫ Computer");
    world.tap(&last(&world, direct), ADMIN, "Ready").await;
    assert!(world.board(direct).button("Hint").is_none());
    world.resign(direct, ADMIN).await;
    says(&last(&world, CHANNEL), "🏆 The champion: Computer");
    assert_eq!(world.posts(CHANNEL).len(), 4);
}

#[tokio::test]
async fn a_live_clock_starts_with_the_second_ready() {
    let world = World::new().await;
    start(&world, "knockout 1+5", &THREE).await;
    begin(&world, [OMAR, NOUR]).await;
    world.wait(Duration::from_secs(70)).await;
    says(&last(&world, GROUP), "Final");
}

#[tokio::test]
async fn leaving_the_group_withdraws_a_player_but_being_removed_does_not() {
    let world = World::new().await;
    start(&world, "knockout", &THREE).await;
    begin(&world, [OMAR, NOUR]).await;
    world.send(world.input(GROUP, ADMIN, Event::MemberLeft { user: NOUR, removed: true })).await;
    assert_eq!(world.count(GROUP, "Final"), 0);
    world.send(world.input(GROUP, OMAR, Event::MemberLeft { user: OMAR, removed: false })).await;
    says(&last(&world, GROUP), "Salma against Nour");
}

#[tokio::test]
async fn joining_opens_the_private_chat_only_where_that_is_needed() {
    let world = World::new().await;
    let sign_up = world.say(GROUP, ADMIN, "/tournament knockout").await;
    says(&world.say(private(SALMA), SALMA, "/start tournament").await, "Our chat is open");
    for (user, is_needed) in [(SALMA, false), (OMAR, true)] {
        let answer = world.service.handle(world.tapping(&sign_up, user, sign_up.button("Join").unwrap())).await;
        assert_eq!(answer == Answer::Link("https://t.me/our_bot?start=tournament".into()), is_needed);
    }
}
