use std::collections::BTreeSet;

use super::*;
use crate::delivery::Failure;
use crate::session::DAY;

fn ranked(page: &Post) -> Vec<String> {
    let text = page.text();
    text.lines().filter_map(|line| Some(line.split_once(". ")?.1.split_once(": 1")?.0.to_owned())).collect()
}

#[tokio::test]
async fn the_table_pages_and_shows_the_askers_rank_on_every_page() {
    let mut world = World::new().await;
    for winner in 10..21 {
        beat(&mut world, GROUP, winner, winner + 20, "").await;
    }
    let mut page = world.say(GROUP, 35, "/top").await;
    let own = page.text().lines().find(|line| line.starts_with("👤 User35: rank")).unwrap().to_owned();
    assert!(page.button("Back").is_none() && own.contains("of 22"));
    let mut names = ranked(&page);
    for length in [10, 2] {
        let next = world.tap(&page, 35, "Next").await;
        assert_eq!((next.id, ranked(&next).len()), (page.id, length));
        says(&next, &own);
        names.extend(ranked(&next));
        page = next;
    }
    assert!(page.button("Next").is_none());
    assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), 22);
    says(&page, "12. User40");
    assert!(own.contains("rank 12 "));
    assert_eq!(ranked(&world.say(GROUP, NOUR, "/top ٩٩").await), ranked(&page));
    says(&world.tap(&page, NOUR, "Back").await, "Nour: not in this table yet");
    says(&world.say(GROUP, NOUR, "/top week").await, "“week”");
    says(&world.say(private(NOUR), NOUR, "/top").await, "in a group");
}

#[tokio::test]
async fn the_table_says_why_the_askers_last_game_was_not_rated() {
    let mut world = World::new().await;
    says(&world.say(GROUP, SALMA, "/top").await, "without hints");
    beat(&mut world, GROUP, SALMA, OMAR, "hints").await;
    says(&world.say(GROUP, OMAR, "/top").await, "not rated: hints were on");

    world.begin(GROUP, "").await;
    world.resign(GROUP, OMAR).await;
    says(&world.say(GROUP, SALMA, "/top").await, "not rated: it ended before both had moved");

    world.wait(MINUTE).await;
    world.tap(&world.say(GROUP, SALMA, "/solo").await, SALMA, "Easy").await;
    world.resign(GROUP, SALMA).await;
    says(&world.say(GROUP, SALMA, "/top").await, "not rated: it was against the computer");

    world.wait(MINUTE).await;
    let code = crate::chat::invitation_code(&world.say(GROUP, SALMA, "/invite").await.text()).unwrap();
    world.say(OTHER_GROUP, OMAR, &format!("/join {code}")).await;
    world.resign(GROUP, SALMA).await;
    says(&world.say(OTHER_GROUP, OMAR, "/top").await, "not rated: its players were in different chats");

    world.wait(MINUTE).await;
    beat(&mut world, GROUP, SALMA, OMAR, "").await;
    omits(&world.say(GROUP, SALMA, "/top").await, "not rated");
}

#[tokio::test]
async fn the_month_counts_this_months_games_and_all_time_counts_every_one() {
    let mut world = World::new().await;
    beat(&mut world, GROUP, SALMA, OMAR, "").await;
    beat(&mut world, GROUP, OMAR, NOUR, "").await;
    beat(&mut world, GROUP, NOUR, SALMA, "hints").await;
    let lines =
        |post: Post| post.text().lines().filter(|line| line.contains("won")).map(String::from).collect::<Vec<_>>();
    let ever = lines(world.say(GROUP, NOUR, "/top all").await);
    assert_eq!((ever.len(), lines(world.say(GROUP, NOUR, "/top month").await)), (3, ever));

    world.skip_to(START + 7 * DAY).await;
    says(&world.say(GROUP, NOUR, "/top month").await, "This month, since 2027-01-01\nNo rated game yet");
    beat(&mut world, GROUP, NOUR, OMAR, "").await;
    let month = world.say(GROUP, SALMA, "/top الشهر").await;
    says(&month, "1. Nour: 1662?, won 1 of 1\n2. Omar: 1338?, won 0 of 1\n\n👤 Salma: not in this table");
    says(&world.tap(&month, SALMA, "All time").await, "won 1 of 3");
}

#[tokio::test]
async fn an_admin_starts_a_season_once_and_the_podium_is_posted_and_kept() {
    let mut world = World::new().await;
    says(&world.say(GROUP, ADMIN, "/season new").await, "no rated game yet");
    for loser in [OMAR, NOUR, 10] {
        beat(&mut world, GROUP, SALMA, loser, "").await;
    }
    let before = ranked(&world.say(GROUP, OMAR, "/top").await);
    says(&world.say(GROUP, OMAR, "/season new").await, "admins");
    let page = world.say(GROUP, OMAR, "/season").await;
    says(&world.tap(&page, OMAR, "New season").await, "admins");
    let question = world.tap(&page, ADMIN, "New season").await;
    says(&question, "with Salma first");
    assert_eq!(question.screen.rows.last().unwrap()[0].label, "No");
    says(&world.tap(&question, OMAR, "Yes").await, "admins");

    // The podium outlives an outage and a restart.
    world.net().barred.insert(GROUP, Failure::Unreachable("down".into()));
    world.tap(&question, ADMIN, "Yes").await;
    world.restart(MINUTE).await;
    world.net().barred.clear();
    world.wait(10 * MINUTE).await;
    says(&world.say(GROUP, OMAR, "/top").await, "Season 2, since 2026-12-25\nNo rated game yet");
    beat(&mut world, GROUP, OMAR, SALMA, "").await;
    says(&world.tap(&question, ADMIN, "Yes").await, "already ended");
    assert_eq!(world.count(GROUP, "Season 1 is over"), 1);
    let podium = world.posts(GROUP).into_iter().find(|post| post.text().contains("Season 1 is over")).unwrap();
    for shown in [podium, world.say(GROUP, NOUR, "/season").await] {
        for (medal, name) in ["🥇", "🥈", "🥉"].iter().zip(&before) {
            says(&shown, &format!("{medal} {name}: "));
        }
        omits(&shown, &before[3]);
    }
    says(&world.say(GROUP, OMAR, "/top").await, "1. Omar: 1662?, won 1 of 1\n2. Salma: 1338?, won 0 of 1\n\n");
    says(&world.say(GROUP, OMAR, "/top all").await, "won 3 of 4");
    world.skip_reviews().await;
    says(&world.say(GROUP, SALMA, "/stats").await, "Titles: 1 season");
    says(&world.say(GROUP, NOUR, "/stats").await, "All-time rating: ");

    world.tap(&world.say(GROUP, SALMA, "/forget").await, SALMA, "Yes").await;
    omits(&world.say(GROUP, NOUR, "/season").await, "🥇");
    assert_eq!(world.number("SELECT COUNT(*) FROM podiums").await, 2);
    says(&world.say(GROUP, OMAR, "/top").await, "1. Omar: 1662?, won 1 of 1\n\n");
}

#[tokio::test]
async fn those_who_are_level_share_a_place_and_a_title() {
    let mut world = World::new().await;
    beat(&mut world, GROUP, SALMA, 10, "").await;
    beat(&mut world, GROUP, OMAR, 11, "").await;
    let table = world.say(GROUP, SALMA, "/top").await;
    says(&table, "1. Omar: 1662?, won 1 of 1\n1. Salma: 1662?, won 1 of 1\n3. User10: 1338?, won 0 of 1\n3. User11");
    says(&table, "Salma: rank 1 of 4");
    let question = world.say(GROUP, ADMIN, "/season new").await;
    says(&question, "with Omar, Salma first");
    world.tap(&question, ADMIN, "Yes").await;
    let podium = "🥇 Omar: 1662?, won 1 of 1\n🥇 Salma: 1662?, won 1 of 1\n🥉 User10: 1338?, won 0 of 1\n🥉 User11";
    says(&world.say(GROUP, NOUR, "/season").await, podium);
    world.skip_reviews().await;
    for user in [SALMA, OMAR] {
        says(&world.say(GROUP, user, "/stats").await, "Titles: 1 season");
    }
}

#[tokio::test]
async fn a_rating_grows_uncertain_while_its_player_is_away() {
    let mut world = World::new().await;
    beat(&mut world, GROUP, SALMA, OMAR, "").await;
    world.execute("UPDATE ratings SET deviation = 60000000").await;
    says(&world.say(GROUP, NOUR, "/top").await, "1. Salma: 1662, won");
    world.skip_to(START + 366 * DAY).await;
    says(&world.say(GROUP, NOUR, "/top").await, "1. Salma: 1662?, won");

    world.skip_to(START + 20 * 366 * DAY).await;
    beat(&mut world, GROUP, NOUR, 10, "").await;
    assert_eq!(ranked(&world.say(GROUP, NOUR, "/top").await)[..2], ["Nour", "Salma"]);
    // Her next game counts as much as a newcomer's.
    beat(&mut world, GROUP, 11, SALMA, "").await;
    says(&world.say(GROUP, NOUR, "/top").await, "Salma: 14");
}

#[tokio::test]
async fn old_seasons_are_paged() {
    let mut world = World::new().await;
    for _ in 0..4 {
        beat(&mut world, GROUP, SALMA, OMAR, "").await;
        world.tap(&world.say(GROUP, ADMIN, "/season new").await, ADMIN, "Yes").await;
    }
    let latest = world.say(GROUP, NOUR, "/season").await;
    says(&latest, "Season 2, until");
    omits(&latest, "Season 1,");
    let oldest = world.tap(&latest, NOUR, "Next").await;
    says(&oldest, "Season 1, until 2026-12-25:\n🥇 Salma: 1662?, won 1 of 1\n🥈 Omar");
    assert!(oldest.button("Next").is_none());
}

#[tokio::test]
async fn stats_have_the_rating_titles_and_computer_and_a_friends_figures_are_this_groups_alone() {
    let mut world = World::new().await;
    beat(&mut world, GROUP, SALMA, OMAR, "").await;
    beat(&mut world, OTHER_GROUP, OMAR, SALMA, "").await;
    for (chat, level) in [(GROUP, "Easy"), (private(OMAR), "Easy"), (private(OMAR), "Medium")] {
        world.tap(&world.say(chat, OMAR, "/solo").await, OMAR, level).await;
        world.resign(chat, OMAR).await;
    }
    world
        .execute(
            "INSERT INTO tournaments (id, revision, chat, started, champion, touched, state) \
             SELECT 1, 1, chats.id, 1, players.id, 0, '' FROM chats, players \
             WHERE chats.external = -1000000000200 AND handle = 'omar'",
        )
        .await;
    world.skip_reviews().await;
    let stats = async |chat, user, text| world.say(chat, user, text).await;
    let own = stats(GROUP, OMAR, "/stats").await;
    says(&own, "Rating: 1338?, rank 2 of 2\n🏆 Titles: 1 tournament");
    says(&own, "Computer (easy): won 0, lost 2\nAgainst Computer (medium): won 0, lost 1");
    omits(&own, "1662");
    let in_private = stats(private(OMAR), OMAR, "/stats").await;
    says(&in_private, "Rating in Friends: 1662?, rank 1 of 2\nRating in Friends: 1338?");

    let friend = stats(GROUP, SALMA, "/stats @omar").await;
    says(&friend, "Against Omar: won 1, lost 1");
    let figures = friend.text().split_once("Omar in this group\n").unwrap().1.to_owned();
    let here = "Games: 2, won 0, lost 2\nRating: 1338?, rank 2 of 2\nAgainst Computer (easy): won 0, lost 1";
    assert!(figures.starts_with(here) && !figures.contains("medium"), "{figures}");
    says(&stats(OTHER_GROUP, NOUR, "/stats @omar").await, "rank 1 of 2\n🏆 Titles: 1 tournament");
    omits(&stats(private(NOUR), NOUR, "/stats @omar").await, "Rating");

    let metrics = world.service.metrics().await;
    for line in ["mahbousa_players 2\n", "mahbousa_chats 3\n", "mahbousa_tournaments 1\n"] {
        assert!(metrics.contains(line), "{line} is not in {metrics}");
    }
}
