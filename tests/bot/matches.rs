//! Matches, and the standings that they feed.

use rand::RngExt;

use super::world::*;
use crate::chat::Content;
use crate::record::Record;
use crate::rules::{Color, RuleSet};
use crate::session::{DAY, HOUR, MINUTE};

#[tokio::test]
async fn a_five_point_match_over_a_month_with_restarts_counts_each_game_once() {
    let mut world = World::new().await;
    world.begin(GROUP, "5 plakoto").await;
    while world.step(GROUP).await {
        match world.random.random_range(0..100) {
            0 => world.restart(90 * MINUTE).await,
            1..12 => world.wait(30 * HOUR).await,
            _ => {}
        }
    }
    assert!(world.now().since(START) > 30 * DAY, "{:?}", world.now().since(START));
    let games = world.record(GROUP, SALMA).await.games;
    let score = Color::BOTH.map(|color| games.iter().map(|game| game.outcome.unwrap().points_for(color)).sum::<u8>());
    assert!(
        games.len() >= 3
            && score.iter().filter(|&&points| points >= 5).count() == 1
            && games[0].rules == RuleSet::Plakoto
    );
    for pair in games.windows(2) {
        assert_eq!(pair[0].outcome.unwrap().winner(), Some(pair[1].turns[0].color));
    }
    says(&world.board(GROUP), &format!("Match to 5: Salma {}, Omar {}.", score[0], score[1]));
    assert_eq!((world.count(GROUP, "🏆"), world.count(GROUP, "Secret")), (games.len(), 1));

    let wins = games.iter().filter(|game| game.outcome.unwrap().winner() == Some(Color::White)).count();
    let rolls =
        games.iter().flat_map(|game| &game.turns).filter(|turn| turn.color == Color::White).map(|turn| turn.roll);
    world.skip_reviews().await;
    let stats = world.say(GROUP, SALMA, "/stats").await;
    says(&stats, &format!("Games: {}, won {wins}, lost {}", games.len(), games.len() - wins));
    says(&stats, &format!("Against Omar: won {wins}, lost {}", games.len() - wins));
    says(&stats, &format!("Rolls: {}", rolls.clone().count()));
    says(&stats, &format!("Doubles: {},", rolls.filter(|roll| roll.is_double()).count()));
    says(&world.say(GROUP, NOUR, "/top").await, &format!("won {wins} of {}", games.len()));
}

#[tokio::test]
async fn a_resignation_gives_up_one_game_or_the_whole_match() {
    let world = World::new().await;
    world.begin(CHANNEL, "7").await;
    let next = world.resign(CHANNEL, OMAR).await;
    assert_eq!((next.scene().unwrap().score, next.mentions()), (Some(([2, 0], 7)), vec![SALMA]));
    assert!(world.record(CHANNEL, OMAR).await.games.iter().all(|game| game.secret.is_none()));
    world.tap(&world.say(CHANNEL, SALMA, "/resign").await, SALMA, "whole match").await;
    says(&world.board(CHANNEL), "given up, so Omar wins it");
    says(&world.tap(&world.board(CHANNEL), OMAR, "Rematch").await, "A match to 7 points");
}

#[tokio::test]
async fn each_game_of_a_match_keeps_its_own_review_and_replay() {
    let mut world = World::new().await;
    world.begin(GROUP, "7").await;
    let mut when_fresh = Vec::new();
    for turns in [2, 3] {
        for _ in 0..turns {
            world.hand_over(GROUP).await;
        }
        world.resign(GROUP, OMAR).await;
        when_fresh.push([world.say(GROUP, SALMA, "/review").await, world.say(GROUP, SALMA, "/replay").await]);
    }
    assert!(when_fresh[0].iter().zip(&when_fresh[1]).all(|(first, second)| first.screen != second.screen));
    let results: Vec<_> = world.posts(GROUP).into_iter().filter(|post| post.text().contains("🏆")).collect();
    assert_eq!(results.len(), 2);
    for (result, fresh) in results.iter().zip(when_fresh) {
        for (label, fresh) in ["Review", "Replay"].into_iter().zip(fresh) {
            assert!(world.tap(result, SALMA, label).await.screen == fresh.screen, "{label}");
        }
    }
}

#[tokio::test]
async fn the_table_is_glicko_2_and_leaves_out_games_with_hints() {
    let mut world = World::new().await;
    world.begin(GROUP, "hints").await;
    world.both_move(GROUP).await;
    world.resign(GROUP, SALMA).await;
    says(&world.say(GROUP, NOUR, "/top").await, "No rated game");
    world.begin(GROUP, "").await;
    world.both_move(GROUP).await;
    let confirm = world.say(GROUP, OMAR, "/resign").await;
    let input = world.tapping(&confirm, OMAR, confirm.button("Confirm").unwrap());
    world.send(input.clone()).await;
    world.send(input).await;
    // One win between two newcomers, by Glickman's formulas, moves each 162 points from 1500.
    says(&world.say(GROUP, NOUR, "/top").await, "1. Salma: 1662?, won 1 of 1\n2. Omar: 1338?, won 0 of 1");
    says(&world.say(GROUP, SALMA, "/stats @omar").await, "Against Omar: won 1, lost 1");
    says(&world.say(CHANNEL, NOUR, "/top").await, "No rated game");
}

#[tokio::test]
async fn a_bad_option_is_named_beside_a_good_one() {
    let world = World::new().await;
    for (command, reply) in [
        ("/newgame @omar 26", "“26” points. Give 1 to 25, as in /newgame 5"),
        ("/newgame @omar 20s", "“20s” is not a time for a turn. Give 30s to 14d"),
        ("/invite 15d", "“15d”"),
        ("/newgame 3 5", "“5” sets something"),
        ("/newgame omar", "“omar”. Type @ and pick your friend"),
        ("/newgame @omar expert", "as in /solo expert"),
        ("/solo 1d", "leave out “1d”"),
    ] {
        says(&world.say(GROUP, SALMA, command).await, reply);
    }
    says(
        &world.say(GROUP, SALMA, "/newgame ٣ نقاط 12 hours بلاكوتو").await,
        "A match to 3 points, Plakoto rules, ⏱ 12 hours a turn",
    );
}

#[tokio::test]
async fn export_under_an_earlier_game_of_a_match_is_of_that_game() {
    let mut world = World::new().await;
    world.begin(GROUP, "5").await;
    world.both_move(GROUP).await;
    world.resign(GROUP, OMAR).await;
    let first = world.posts(GROUP).into_iter().find(|post| post.button("Export").is_some()).unwrap();
    let file = world.tap(&first, OMAR, "Export").await;
    says(&file, "game 1, won by Salma");
    let Content::Record(text) = file.screen.attachment.unwrap().content else { panic!("no record") };
    let record: Record = text.parse().unwrap();
    assert!(record.games.len() == 1 && record.verify().is_ok());
    says(&world.say(GROUP, OMAR, "/export").await, "game 2, at turn 1");
}
