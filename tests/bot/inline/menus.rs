use super::*;
use crate::chat::{Button, ButtonData, Content, Shortcut, TournamentButton};
use crate::session::{HOUR, MINUTE};
use crate::tournament::Format;

/// Omar resigns by the board's buttons alone, after both have moved.
async fn resigned(world: &mut World, chat: Address) -> Post {
    world.both_move(chat).await;
    let question = world.choose(&world.board(chat), OMAR, "Resign").await;
    world.tap(&question, OMAR, "Confirm").await;
    world.board(chat)
}

#[tokio::test]
async fn on_telegram_the_menu_is_on_the_board_and_either_player_closes_it() {
    let (world, chat) = (strangers().await, friends(Platform::Telegram));
    let board = begin(&world, chat, "").await;
    let menu = world.tap(&board, SALMA, "More").await;
    assert!(menu.id == board.id && menu.button("Roll").is_none() && commitment(&menu) == commitment(&board));
    assert!(matches!(menu.button("Open board").unwrap().target, Target::Url(_)));
    let question = world.tap(&menu, SALMA, "Resign").await;
    says(&world.tap(&question, OMAR, "Confirm").await, "someone else");
    says(&world.tap(&question, NOUR, "No").await, "not your game");
    assert_eq!(world.tap(&question, OMAR, "No").await.screen, board.screen);
}

#[tokio::test]
async fn a_bystander_changes_nothing_and_a_forged_button_starts_nothing_that_needs_a_post() {
    for platform in PLATFORMS {
        let (world, chat) = (World::new().await, friends(platform));
        let board = begin(&world, chat, "").await;
        for label in ["Roll", "More"] {
            assert_eq!(world.tap(&board, NOUR, label).await.id, 0, "{label}");
        }
        for data in
            [ButtonData::Shortcut(Shortcut::Solo), ButtonData::Tournament(TournamentButton::Open(Format::League))]
        {
            says(&world.send(world.tapping(&board, SALMA, &Button::new("", data))).await, "a chat that I am in");
        }
        assert!(world.posts(chat).len() == 1 && world.board(chat).screen == board.screen);
    }
}

#[tokio::test]
async fn both_agree_to_play_it_out_and_a_hint_is_for_its_player_alone() {
    for platform in PLATFORMS {
        let (mut world, chat) = (World::new().await, friends(platform));
        begin(&world, chat, "hints").await;
        world.both_move(chat).await;
        let (board, (mover, other)) = (world.rolled(chat).await, world.turn(chat));
        let hint = world.choose(&board, mover, "Hint").await;
        assert!(hint.id == 0 && hint.text().contains('%') && world.board(chat).screen == board.screen);

        world.choose(&board, mover, "Play it out").await;
        world.tap(&world.board(chat), other, "Play it out").await;
        says(&world.board(chat), "Secret: ");
    }
}

#[tokio::test]
async fn a_finished_game_leads_to_its_record_and_counts_for_both_players() {
    for platform in PLATFORMS {
        let (mut world, chat) = (World::new().await, friends(platform));
        begin(&world, chat, "").await;
        let list = world.say(own(platform, OMAR), OMAR, "/games").await;
        says(&list, "Against Salma");
        assert!(world.tap(&list, OMAR, "1").await.scene().is_some());
        let board = resigned(&mut world, chat).await;

        let (record, review) = match platform {
            Platform::Telegram => {
                says(&follow(&world, &board, NOUR, "Export").await, "not your game");
                (follow(&world, &board, SALMA, "Export").await, follow(&world, &board, SALMA, "Review").await)
            }
            _ => (world.tap(&board, SALMA, "Export").await, world.tap(&board, SALMA, "Review").await),
        };
        assert!(matches!(record.screen.attachment.unwrap().content, Content::Record(_)));
        assert!(matches!(review.screen.attachment.unwrap().content, Content::Png(_)));
        says(&world.say(own(platform, SALMA), SALMA, "/stats").await, "Omar");
        let list = world.say(own(platform, SALMA), SALMA, "/games").await;
        assert!(world.tap(&list, SALMA, "1").await.button("Review").is_some(), "{}", list.text());
        assert_eq!(world.posts(chat).len(), 1);
    }
}

#[tokio::test]
async fn a_rematch_is_offered_under_the_result_and_played_on_the_same_message() {
    for platform in PLATFORMS {
        let (mut world, chat) = (World::new().await, friends(platform));
        begin(&world, chat, "").await;
        let result = resigned(&mut world, chat).await;
        let offer = world.tap(&result, OMAR, "Rematch").await;
        ["resign", "offers a rematch", &commitment(&result)].into_iter().for_each(|words| says(&offer, words));
        let under_a_second_tap = &offer.screen.rows[offer.screen.rows.len() - result.screen.rows.len()][0];
        says(&world.send(world.tapping(&offer, OMAR, under_a_second_tap)).await, "against yourself");

        let declined = world.tap(&offer, SALMA, "Decline").await;
        let offer = world.tap(&declined, SALMA, "Rematch").await;
        let board = world.tap(&offer, OMAR, "Accept").await;
        assert!(
            board.id == result.id
                && commitment(&board) == commitment(&offer)
                && commitment(&board) != commitment(&result)
        );
        world.both_move(chat).await;
        assert_eq!(world.posts(chat).len(), 1);
    }
}

#[tokio::test]
async fn a_rematch_calls_an_absent_friend_who_can_accept_in_private() {
    for platform in PLATFORMS {
        let (mut world, chat) = (World::new().await, friends(platform));
        begin(&world, chat, "").await;
        let result = resigned(&mut world, chat).await;
        world.wait(HOUR).await;
        let offer = world.tap(&result, SALMA, "Rematch").await;
        let call = world.posts(own(platform, OMAR)).pop().unwrap();
        assert!(call.notified() && commitment(&call) == commitment(&offer));
        world.wait(20 * MINUTE).await;
        assert!(world.tap(&call, OMAR, "Accept").await.scene().is_some());

        world.tap(&offer, SALMA, "Decline").await;
        assert!(world.board(chat).button("Roll").is_some() && commitment(&world.board(chat)) == commitment(&offer));
    }
}

#[tokio::test]
async fn no_menu_covers_the_buttons_of_an_opponent_whose_live_clock_runs() {
    let (world, chat) = (World::new().await, friends(Platform::Telegram));
    let board = begin(&world, chat, "3+10").await;
    let (mover, other) = world.turn(chat);
    says(&world.tap(&board, other, "More").await, "would cover");
    assert!(world.board(chat).button("Roll").is_some());
    assert!(world.tap(&board, mover, "More").await.button("Resign").is_some());
}

#[tokio::test]
async fn the_next_game_of_a_match_tells_how_the_last_ended_and_leads_to_its_record() {
    for platform in PLATFORMS {
        let (mut world, chat) = (World::new().await, friends(platform));
        begin(&world, chat, "5").await;
        world.both_move(chat).await;
        let question = world.choose(&world.board(chat), OMAR, "Resign").await;
        world.tap(&question, OMAR, "Confirm").await;
        says(&world.board(chat), "resign");
        let menu = world.tap(&world.board(chat), SALMA, "More").await;
        says(&menu, "game 1");
        let record = match platform {
            Platform::Telegram => follow(&world, &menu, SALMA, "Export").await,
            _ => world.tap(&menu, SALMA, "Export").await,
        };
        assert!(matches!(record.screen.attachment.unwrap().content, Content::Record(text) if text.contains("resign")));
    }
}

#[tokio::test]
async fn a_rematch_that_cannot_be_drawn_says_how_to_show_it() {
    let (mut world, chat) = (World::new().await, friends(Platform::Discord));
    begin(&world, chat, "").await;
    let elsewhere = own(chat.platform, SALMA);
    world.tap(&world.say(elsewhere, SALMA, "/games").await, SALMA, "1").await;
    let result = resigned(&mut world, chat).await;
    world.wait(HOUR).await;
    says(&world.tap(&world.board(elsewhere), SALMA, "Rematch").await, "Tap the board");
    world.tap(&result, OMAR, "Rematch").await;
    assert!(world.board(chat).button("Accept").is_some());
}
