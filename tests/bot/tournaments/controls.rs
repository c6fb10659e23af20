//! Who can reach a tournament's controls, from where, and what a second tap does.

use super::*;

async fn say_as_the_group(world: &World, text: &str, from_admin: bool) -> Post {
    let mut input = world.message(GROUP, ADMIN, text, None);
    let Event::Message(message) = &mut input.event else { unreachable!() };
    (message.from, input.from_admin) = (None, from_admin);
    world.send(input).await
}

fn labels(post: &Post) -> Vec<Vec<&str>> {
    post.screen.rows.iter().map(|row| row.iter().map(|button| &*button.label).collect()).collect()
}

#[tokio::test]
async fn an_admin_who_writes_as_the_group_opens_and_names_a_tournament() {
    let world = World::new().await;
    says(&say_as_the_group(&world, "/tournament knockout", false).await, "only admins");
    says(&say_as_the_group(&world, "/tournament knockout Eid Cup", true).await, "Organiser: the admins");
    say_as_the_group(&world, "/tournament name Channel Cup", false).await;
    assert_eq!(world.count(GROUP, "Eid Cup: the sign-up is open"), 1);
    say_as_the_group(&world, "/tournament name Spring Cup", true).await;
    let sign_up = world.say(GROUP, NOUR, "/tournament").await;
    says(&sign_up, "Spring Cup");
    says(&world.tap(&sign_up, NOUR, "Over weeks").await, "Only the organiser");
    says(&world.tap(&sign_up, ADMIN, "Over weeks").await, "12 hours");
}

#[tokio::test]
async fn a_time_that_a_match_does_not_fit_is_refused_and_no_button_offers_one() {
    let world = World::new().await;
    says(&world.say(GROUP, ADMIN, "/tournament league 12h round 30m").await, "at least 14 days: 14d");
    says(&world.say(GROUP, ADMIN, "/tournament league 5 round 1h").await, "at least 75 minutes: round 75m");
    let sign_up = world.say(GROUP, ADMIN, "/tournament league 5 round 7d").await;
    says(&sign_up, "With 3 players it is likely to take about 13 hours");
    says(&world.tap(&sign_up, ADMIN, "Round:").await, "75 minutes a round");
}

#[tokio::test]
async fn a_start_time_is_read_in_the_organisers_zone_and_kept() {
    let world = World::new().await;
    world.net().barred.insert(private(NOUR), Failure::Shut("never opened".into()));
    world.say(GROUP, ADMIN, "/timezone دمشق").await;
    let sign_up = world.say(GROUP, ADMIN, "/tournament كأس السبت 9 مساء").await;
    says(&sign_up, "It starts 2026-12-26 21:00 UTC+3");
    for user in THREE {
        world.tap(&sign_up, user, "Join").await;
    }
    says(&world.say(GROUP, OMAR, "/tournament start 10:00").await, "Only the organiser");
    world.say(private(ADMIN), ADMIN, "/timezone Berlin").await;
    says(&world.say(GROUP, ADMIN, "/tournament start 21:15").await, "It starts 2026-12-25 23:15 UTC+3");
    world.wait(20 * HOUR).await;
    says(&last(&world, private(OMAR)), "starts at 23:15 UTC+3");
    assert_eq!((last(&world, GROUP).mentions(), world.count(GROUP, "Semi-finals")), (vec![NOUR], 0));
    world.wait(15 * MINUTE).await;
    assert!(pairing(&world, OMAR).notified(), "an evening's call rings, however late");
    assert_eq!(world.count(GROUP, "Semi-finals"), 1);
}

#[tokio::test]
async fn another_topic_gets_a_copy_of_the_sign_up_and_the_tournament_stays_in_its_own() {
    let mut world = World::new().await;
    world.topic = Some(7);
    world.say(GROUP, ADMIN, "/tournament knockout").await;
    world.topic = Some(8);
    let copy = world.say(GROUP, NOUR, "/tournament").await;
    assert_eq!(copy.topic, Some(8));
    for label in ["Join", "Add the computer", "Add the computer"] {
        world.tap(&copy, ADMIN, label).await;
    }
    assert_eq!(world.count(GROUP, "(3 of up to 128)"), 2);
    world.tap(&copy, ADMIN, "Start").await;
    assert_eq!(world.count(GROUP, "the sign-up is closed"), 2);
    let round = world.posts(GROUP).into_iter().find(|post| post.text().contains("Semi-finals")).unwrap();
    assert_eq!(round.topic, Some(7));
}

#[tokio::test]
async fn a_tournament_outside_the_chosen_channels_keeps_its_controls_until_it_ends() {
    let world = World::new().await;
    let old_menu = world.say(CHANNEL, ADMIN, "/tournament").await;
    let sign_up = world.tap(&old_menu, ADMIN, "Knockout").await;
    for (user, label) in [(SALMA, "Join"), (OMAR, "Join"), (NOUR, "Join"), (ADMIN, "Start")] {
        world.tap(&sign_up, user, label).await;
    }
    world.say(Address { id: 701, ..CHANNEL }, ADMIN, "/here").await;
    let menu = world.tap(&world.say(CHANNEL, NOUR, "/tournament").await, ADMIN, "Organiser").await;
    world.tap(&world.tap(&menu, ADMIN, "Call it off").await, ADMIN, "Yes").await;
    assert_eq!(world.count(CHANNEL, "called off by Admin"), 1);
    says(&world.say(CHANNEL, ADMIN, "/tournament league").await, "I play in");
    says(&world.tap(&old_menu, ADMIN, "League").await, "I play in");
}

#[tokio::test]
async fn each_question_has_a_no_and_its_yes_is_not_where_the_tap_was() {
    let world = World::new().await;
    let sign_up = world.say(GROUP, ADMIN, "/tournament knockout").await;
    let question = world.tap(&sign_up, ADMIN, "Call it off").await;
    assert_eq!(labels(&question), [["Yes, call it off"], ["No"]]);
    world.tap(&question, ADMIN, "No").await;
    for user in FOUR {
        world.tap(&sign_up, user, "Join").await;
    }
    world.tap(&sign_up, ADMIN, "Start").await;

    // The sign-up's own Leave, tapped a moment too late, asks too.
    for post in [sign_up, world.say(GROUP, OMAR, "/tournament").await] {
        let question = world.tap(&post, OMAR, "Leave").await;
        assert_eq!(labels(&question), [["Yes, leave"], ["No"]]);
        says(&world.tap(&question, NOUR, "No").await, "someone else");
        world.tap(&question, OMAR, "No").await;
    }
    let menu = organiser_menu(&world).await;
    assert_eq!(labels(&world.tap(&menu, ADMIN, "Call it off").await), [["Yes, call it off"], ["No"]]);
    let matches = world.tap(&menu, ADMIN, "Award").await;
    assert_eq!(labels(&matches)[1], ["Omar", "Nour"]);
    assert_eq!(labels(&world.tap(&matches, ADMIN, "Omar").await), [["No", "Yes, award it"]]);
    assert_eq!(labels(&world.tap(&matches, ADMIN, "Nour").await), [["Yes, award it", "No"]]);
    says(&world.say(GROUP, OMAR, "/tournament").await, "⏳ Omar against Nour");
}
