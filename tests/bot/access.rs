//! Settings that change how a game is played and seen, and what comes after it.

use super::world::*;
use crate::board::Theme;
use crate::chat::Content;

async fn switch_on(world: &World, user: i64, setting: &str) {
    let menu = world.tap(&world.say(GROUP, user, "/settings").await, user, &format!("⬜ {setting}")).await;
    assert!(menu.button(&format!("✅ {setting}")).is_some());
}

#[tokio::test]
async fn automatic_dice_never_ask_that_player_to_roll() {
    let mut world = World::new().await;
    switch_on(&world, SALMA, "Automatic dice").await;
    world.begin(GROUP, "").await;
    world.finish(GROUP).await;
    let asked = |user| {
        world.net().deliveries.iter().any(|(_, post)| post.button("Roll").is_some() && post.mentions() == [user])
    };
    assert!(!asked(SALMA) && asked(OMAR));
}

#[tokio::test]
async fn a_checked_turn_ends_only_when_confirmed() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    let (mover, other) = world.turn(GROUP);
    switch_on(&world, mover, "Check my turn").await;
    let complete = world.play_until(GROUP, |board| board.button("Confirm").is_some()).await;
    assert!(complete.mentions() == [mover] && complete.button("Undo").is_some());
    says(&world.say(GROUP, other, "/roll").await, "not your turn");
    assert_eq!(world.tap(&complete, mover, "Confirm").await.mentions(), [other]);
}

#[tokio::test]
async fn the_text_board_comes_by_a_setting_or_where_photos_are_forbidden() {
    let world = World::new().await;
    let board = world.begin(GROUP, "").await;
    assert!(!board.text().contains("15 on 24") && board.screen.attachment.unwrap().description.contains("15 on 24"));
    switch_on(&world, OMAR, "Text board").await;
    says(&world.board(GROUP), "15 on 24. 0 off, 360 pips to go.");

    world.net().no_photos.push(CHANNEL);
    let board = world.begin(CHANNEL, "").await;
    says(&board, "15 on 1. 0 off");
    let rolled = world.tap(&board, board.mentions()[0], "Roll").await;
    assert!(rolled.id == board.id && rolled.scene().is_none() && !rolled.screen.moves.is_empty());
    says(&world.say(CHANNEL, NOUR, "/rules").await, "does not let me send");
}

#[tokio::test]
async fn each_theme_reaches_the_board() {
    let world = World::new().await;
    world.begin(GROUP, "").await;
    let mut menu = world.tap(&world.say(GROUP, ADMIN, "/settings").await, ADMIN, "This chat").await;
    for theme in [Theme::Night, Theme::Contrast, Theme::Damascus] {
        menu = world.tap(&menu, ADMIN, "🎨").await;
        assert_eq!(world.say(GROUP, SALMA, "/board").await.scene().unwrap().theme, theme);
    }
}

#[tokio::test]
async fn the_replay_has_a_frame_for_each_turn() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    for _ in 0..6 {
        world.hand_over(GROUP).await;
    }
    let result = world.resign(GROUP, OMAR).await;
    let Content::Gif(gif) = world.tap(&result, NOUR, "Replay").await.screen.attachment.unwrap().content else {
        panic!("no GIF")
    };
    let frames = gif::DecodeOptions::new().read_info(&gif[..]).unwrap().into_iter().count();
    assert_eq!(frames, world.record(GROUP, OMAR).await.games[0].turns.len() + 2);
}

#[tokio::test]
async fn the_help_fits_a_phone_and_the_rules_have_a_picture_in_both_languages() {
    let world = World::new().await;
    for lang in ["ar", "en"] {
        world.say(GROUP, NOUR, &format!("/lang {lang}")).await;
        let post = world.say(GROUP, NOUR, "/help").await;
        let help = post.text();
        assert!(help.lines().map(|line| line.chars().count().div_ceil(40).max(1)).sum::<usize>() <= 14, "{help}");
        let all = world.send(world.tapping(&post, NOUR, post.buttons().last().unwrap())).await.text();
        for entry in crate::bot::menu(crate::chat::Lang::En) {
            assert!(all.contains(&format!("/{} ", entry.name)), "the help lacks {}", entry.name);
        }
        let rules = world.say(GROUP, NOUR, "/rules").await.screen.attachment.unwrap();
        assert!(matches!(rules.content, Content::Png(png) if png.starts_with(b"\x89PNG")));
    }
}
