use std::time::Duration;

use super::*;
use crate::chat::{Button, ButtonData};
use crate::games::challenges::Challenge;
use crate::session::{DAY, PlayerId, Terms};

const CHAT: Platform = Platform::Telegram;

#[tokio::test]
async fn one_tap_turns_the_challenge_into_the_board_with_its_commitment() {
    for platform in PLATFORMS {
        let (world, chat) = (World::new().await, friends(platform));
        let offer = challenge(&world, chat, "3 plakoto").await;
        let board = world.tap(&offer, OMAR, "Accept").await;
        assert!(board.id == offer.id && board.button("Roll").is_some() && world.posts(chat).len() == 1);
        assert_eq!((commitment(&board), board.mentions().len()), (commitment(&offer), 1));
        ["A match to 3", "Plakoto", "Opening roll", "Salt: "].into_iter().for_each(|words| says(&board, words));
    }
}

#[tokio::test]
async fn a_query_stores_only_its_senders_name_and_each_has_its_own_dice() {
    let world = World::new().await;
    let mut commitments = std::collections::BTreeSet::new();
    for _ in 0..20 {
        commitments.insert(commitment(&challenge(&world, friends(CHAT), "").await));
        world.freeze(Duration::from_millis(1));
    }
    let rows = "SELECT (SELECT COUNT(*) FROM sessions) + (SELECT COUNT(*) FROM chats) + (SELECT COUNT(*) FROM inputs)";
    assert_eq!((commitments.len(), world.number(rows).await), (20, 0));
    for (words, cause) in [("99", "99"), ("@omar", "Leave the name out"), ("<b>", "<b>")] {
        assert!(world.draft(SALMA, words).await.unwrap_err().plain().contains(cause), "{words}");
    }
}

#[tokio::test]
async fn a_copy_gets_new_dice_which_a_second_tap_does_not_accept_unseen() {
    let (world, chat) = (World::new().await, friends(CHAT));
    let first = challenge(&world, chat, "").await;
    let copies = [(); 4].map(|()| world.put(chat, first.screen.clone()));
    world.tap(&first, OMAR, "Accept").await;
    for _ in 0..2 {
        says(&world.tap(&copies[0], NOUR, "Accept").await, "Tap Accept again");
    }
    let renewed = world.posts(chat).remove(1);
    assert!(renewed.scene().is_none() && commitment(&renewed) != commitment(&first));
    assert_eq!(commitment(&world.tap(&renewed, NOUR, "Accept").await), commitment(&renewed));

    for copy in &copies[1..3] {
        world.tap(copy, NOUR, "Accept").await;
    }
    says(&world.tap(&copies[3], NOUR, "Accept").await, "no longer open");
}

#[tokio::test]
async fn a_withdrawn_challenge_shows_its_secret_and_no_copy_is_played_with_that() {
    let (world, chat) = (World::new().await, friends(CHAT));
    let first = challenge(&world, chat, "").await;
    let copy = world.put(chat, first.screen.clone());
    says(&world.tap(&first, OMAR, "Withdraw").await, "someone else");
    says(&world.tap(&first, SALMA, "Accept").await, "against yourself");
    assert_eq!(world.number("SELECT COUNT(*) FROM sessions").await, 0);
    says(&world.tap(&first, SALMA, "Withdraw").await, "Secret: ");
    says(&world.tap(&copy, OMAR, "Accept").await, "Tap Accept again");
}

#[tokio::test]
async fn a_challenge_cannot_be_forged_and_ends_with_its_week_or_its_host() {
    let (world, chat) = (World::new().await, friends(CHAT));
    let post = challenge(&world, chat, "").await;
    let ButtonData::Challenge(real, accept) = post.button_data().next().unwrap() else { panic!() };
    world.draft(NOUR, "").await.unwrap();
    let nour = PlayerId(world.number("SELECT id FROM players WHERE name = 'Nour'").await);
    let longer = Terms { points: 5, ..real.terms };
    for forged in [Challenge { host: nour, ..real }, Challenge { terms: longer, ..real }, Challenge { seal: 1, ..real }]
    {
        let button = Button::new("Accept", ButtonData::Challenge(forged, accept));
        says(&world.send(world.tapping(&post, OMAR, &button)).await, "no longer open");
    }
    world.wait(7 * DAY).await;
    says(&world.tap(&post, OMAR, "Accept").await, "no longer open");

    let post = challenge(&world, chat, "").await;
    world.tap(&world.say(private(SALMA), SALMA, "/forget").await, SALMA, "Yes").await;
    says(&world.tap(&post, OMAR, "Accept").await, "no longer open");
    world.wait(2 * DAY).await;
    assert_eq!(world.number("SELECT COUNT(*) FROM dice_keys").await, 1);
}

#[tokio::test]
async fn a_restored_backup_voids_the_challenges_whose_secrets_may_have_been_shown_since() {
    let mut world = World::new().await;
    let post = challenge(&world, friends(CHAT), "").await;
    world.prepare = Box::new(|store| store.is_restored = true);
    world.restart(Duration::ZERO).await;
    says(&world.tap(&post, OMAR, "Accept").await, "no longer open");
}

#[tokio::test]
async fn the_longest_challenge_fits_a_button_and_its_language_can_be_changed() {
    let world = World::new().await;
    let post = challenge(&world, friends(CHAT), "25 plakoto hints 14d").await;
    let ButtonData::Challenge(real, _) = post.button_data().next().unwrap() else { panic!() };
    let longest = Challenge { host: PlayerId(i64::MAX), seal: u32::MAX, ..real };
    assert!(ButtonData::Challenge(longest, crate::chat::SessionCommand::Decline).encode().len() <= 64);

    let arabic = world.tap(&post, OMAR, "العربية").await;
    assert!(arabic.text().contains(&commitment(&post)) && world.tap(&arabic, OMAR, "قبول").await.scene().is_some());
}

#[tokio::test]
async fn a_host_at_the_limit_can_still_be_accepted_and_withdraws_from_their_own_chat() {
    let (world, chat) = (World::new().await, friends(CHAT));
    for _ in 0..10 {
        world.tap(&challenge(&world, chat, "").await, OMAR, "العربية").await;
        world.freeze(Duration::from_millis(1));
    }
    let eleventh = challenge(&world, chat, "").await;
    says(&world.tap(&eleventh, OMAR, "العربية").await, "Whoever made this challenge has 10");

    let list = world.say(private(SALMA), SALMA, "/games").await;
    says(&world.tap(&world.tap(&list, SALMA, "1").await, SALMA, "Withdraw").await, "Done");
    world.tap(&eleventh, OMAR, "العربية").await;
    world.freeze(Duration::from_millis(1));
    assert!(begin(&world, chat, "").await.button("Roll").is_some());
}
