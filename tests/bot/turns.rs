//! A challenge and a turn, as players meet them.

use super::net::Post;
use super::world::*;
use crate::chat::{Button, Event, Lang, Named, Quoted, Target};
use crate::session::{DAY, MINUTE};

#[tokio::test]
async fn a_whole_game_leaves_one_board_and_dice_that_check_out() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    assert!(world.record(GROUP, SALMA).await.games[0].secret.is_none());
    let result = world.finish(GROUP).await;
    let record = world.record(GROUP, OMAR).await;
    let game = &record.games[0];
    assert!(record.verify().unwrap().dice && game.outcome.is_some() && game.names == ["Salma", "Omar"]);
    let challenge = &world.posts(GROUP)[0];
    says(challenge, &hex::encode(game.commitment.unwrap()));
    says(challenge, &format!("Salt: {}", game.salt.as_ref().unwrap()));
    says(challenge, "Opening roll");
    says(&result, &hex::encode(game.secret.unwrap()));
    says(&result, "mahbousa verify");
    assert!(result.notified() && result.mentions().len() == 1);
    assert_eq!(world.posts(GROUP).iter().filter(|post| post.scene().is_some()).count(), 1);
}

#[tokio::test]
async fn a_game_in_arabic_calls_the_dice_by_name() {
    let mut world = World::new().await;
    let challenge = world.tap(&world.say(GROUP, SALMA, "/newgame").await, NOUR, "العربية").await;
    world.tap(&challenge, OMAR, "قبول").await;
    world.finish(GROUP).await;
    let texts: Vec<String> = world.net().deliveries.iter().map(|(_, post)| post.text()).collect();
    for words in ["الدور على", "شيش بيش 6-5", "جهار دو 4-2", "فوز"] {
        assert!(texts.iter().any(|text| text.contains(words)), "{words}");
    }
}

#[tokio::test]
async fn only_the_right_people_answer_a_challenge() {
    let world = World::new().await;
    for (command, refusal) in
        [("/newgame @Salma", "against yourself"), ("/newgame #1", "against yourself"), ("/newgame @chess_bot", "Bots")]
    {
        says(&world.say(GROUP, SALMA, command).await, refusal);
    }
    let challenge = world.say(GROUP, SALMA, "/newgame @OMAR").await;
    says(&world.tap(&challenge, SALMA, "Accept").await, "against yourself");
    says(&world.tap(&challenge, NOUR, "Accept").await, "someone else");
    says(&world.tap(&challenge, NOUR, "Decline").await, "someone else");
    says(&world.tap(&challenge, OMAR, "Decline").await, "declined");
    says(&world.tap(&challenge, OMAR, "Accept").await, "no longer open");

    world.say(GROUP, SALMA, "/newgame").await;
    says(&world.say(GROUP, SALMA, "/cancel").await, "withdrawn");
    says(&world.say(GROUP, OMAR, "/accept").await, "no challenge");
}

#[tokio::test]
async fn a_reply_challenges_its_author_and_a_word_goes_into_the_salt() {
    let world = World::new().await;
    let mut input = world.message(GROUP, SALMA, "/newgame", None);
    let Event::Message(message) = &mut input.event else { unreachable!() };
    message.quoted = Some(Quoted { message: 12_345, author: Some(person(OMAR)) });
    assert_eq!(world.send(input).await.mentions(), [OMAR]);
    world.say(GROUP, OMAR, "/accept ورد ٧!").await;
    let record = world.record(GROUP, OMAR).await;
    assert!(record.games[0].salt.as_ref().unwrap().ends_with(":ورد7") && record.verify().unwrap().word);
}

#[tokio::test]
async fn a_challenge_expires_after_a_day() {
    let mut world = World::new().await;
    let challenge = world.say(GROUP, SALMA, "/newgame @omar").await;
    world.wait(DAY - MINUTE).await;
    assert_eq!(world.count(GROUP, "expired"), 0);
    world.restart(2 * MINUTE).await;
    world.settle().await;
    assert_eq!(world.count(GROUP, "expired"), 1);
    says(&world.tap(&challenge, OMAR, "Accept").await, "no longer open");
}

#[tokio::test]
async fn a_button_counts_once_and_only_for_its_turn_and_player() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    let board = world.rolled(GROUP).await;
    let ((mover, other), step) = (world.turn(GROUP), board.screen.moves[0].label.clone());
    says(&world.tap(&board, other, &step).await, "not your turn");
    says(&world.tap(&board, NOUR, &step).await, "not your game");
    let after = world.tap(&board, mover, &step).await;
    says(&world.tap(&board, mover, &step).await, "out of date");
    says(&world.tap(&after, other, "Undo").await, "no step to take back");
    assert_eq!(world.tap(&after, mover, "Undo").await.scene(), board.scene());
    says(&world.tap(&board, mover, &step).await, "out of date");
    says(&world.tap(&after, mover, "Undo").await, "out of date");
}

#[tokio::test]
async fn a_finished_turn_can_be_undone_until_the_next_roll_and_across_a_restart() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    world.rolled(GROUP).await;
    let ((mover, other), position) = (world.turn(GROUP), world.position(GROUP).await);
    let handed = world.hand_over(GROUP).await;
    world.restart(MINUTE).await;
    world.tap(&handed, mover, "Undo").await;
    assert_eq!(world.position(GROUP).await, position);
    world.hand_over(GROUP).await;
    world.say(GROUP, other, "/roll").await;
    says(&world.say(GROUP, mover, "/undo").await, "no step to take back");
}

#[tokio::test]
async fn a_refused_move_says_why_and_what_can_be_played() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    says(&world.say(GROUP, world.turn(GROUP).0, "/move 24 20").await, "dice come first");
    let board = world.rolled(GROUP).await;
    let (mover, before) = (world.turn(GROUP).0, world.position(GROUP).await);
    let to = 24 - board.scene().unwrap().roll.unwrap().high().pips();
    for (typed, reason) in [
        ("13 8".into(), "no checker to move on 13"),
        ("13 8".into(), &*format!("24/{to}")),
        (format!("1 {}", 25 - to), &format!("You probably mean /move 24/{to}")),
        (format!("24 {to} 13 8"), "no checker"),
        (format!("{to} 24"), &format!("comes first. You probably mean /move 24/{to}")),
        (format!("{0}-{0}: 24/{to}", (24 - to) % 6 + 1), "so nothing was moved"),
        ("24 maybe".into(), "“maybe”"),
        ("30 24".into(), "no point 30"),
        (String::new(), "/move 13 8"),
    ] {
        says(&world.say(GROUP, mover, &format!("/move {typed}")).await, reason);
    }
    assert_eq!((world.position(GROUP).await, world.board(GROUP).screen), (before, board.screen));
}

#[tokio::test]
async fn a_bare_move_counts_only_as_the_movers_reply_to_the_board() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    let board = world.rolled(GROUP).await;
    let ((mover, other), roll) = (world.turn(GROUP), board.scene().unwrap().roll.unwrap());
    let step = format!("24 {}", 24 - roll.high().pips());
    let called = format!("{} {}", roll.high(), roll.low());
    for (user, text, quoted) in [
        (other, &*step, Some(&board)),
        (mover, &step, None),
        (mover, "nice one", Some(&board)),
        (mover, "/weather", None),
        (mover, &called, Some(&board)),
    ] {
        assert_eq!(world.send(world.message(GROUP, user, text, quoted)).await.text(), "", "{text}");
    }
    says(&world.say(GROUP, mover, "/mvoe@our_bot 13 8").await, "/help");
    says(&world.send(world.message(GROUP, mover, &step, Some(&board))).await, "So far");
}

#[tokio::test]
async fn keyboards_stay_small_and_forced_turns_play_themselves() {
    let mut world = World::new().await;
    world.begin(GROUP, "plakoto").await;
    world.finish(GROUP).await;
    let boards: Vec<_> =
        world.net().deliveries.iter().map(|(_, post)| post.clone()).filter(|post| post.scene().is_some()).collect();
    for board in &boards {
        let labels: std::collections::BTreeSet<_> = board.buttons().map(|button| &button.label).collect();
        assert_eq!((labels.len(), board.mentions().len()), (board.buttons().count(), 1), "{}", board.text());
        let has_shortcut = board.button_data().any(|data| matches!(data, crate::chat::ButtonData::Play { action: crate::session::Action::Move(steps), .. } if steps.len() > 1));
        assert!(!has_shortcut || labels.len() <= 12, "{labels:?}");
    }
    for sign in ["(2)", "(4)", "🔒"] {
        assert!(boards.iter().any(|board| board.button(sign).is_some()), "{sign}");
    }
    assert!(boards.iter().any(|board| board.text().contains("which left one play")));
}

#[tokio::test]
async fn a_run_of_forced_turns_is_told_only_from_the_players_last_roll() {
    let mut world = World::new().await;
    let own_forced_turns = |text: String| {
        let own = text.lines().filter(|line| line.starts_with("Salma") && line.contains("left one play"));
        text.contains("Salma to roll").then(|| own.count())
    };
    for _ in 0..20 {
        world.begin(GROUP, "plakoto").await;
        world.finish(GROUP).await;
        let told: Vec<_> =
            world.net().deliveries.iter().filter_map(|(_, post)| own_forced_turns(post.text())).collect();
        assert!(told.iter().all(|&count| count <= 1), "{told:?}");
        if told.windows(2).any(|pair| pair == [1, 1]) {
            return;
        }
    }
    panic!("no two forced turns came in a row");
}

#[tokio::test]
async fn a_game_can_be_cancelled_until_both_have_moved_and_then_only_resigned() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    world.hand_over(GROUP).await;
    says(&world.say(GROUP, OMAR, "/cancel").await, "Secret");
    says(&world.say(GROUP, OMAR, "/stats").await, "not finished a game");
    world.wait(MINUTE).await;

    world.begin(GROUP, "").await;
    world.hand_over(GROUP).await;
    world.hand_over(GROUP).await;
    says(&world.say(GROUP, OMAR, "/cancel").await, "no longer be cancelled");
    let question = world.say(GROUP, OMAR, "/resign").await;
    says(&world.tap(&question, SALMA, "Confirm").await, "someone else");
    assert_eq!(world.record(GROUP, OMAR).await.games[0].outcome, None);
    world.tap(&question, OMAR, "Confirm").await;
    assert_eq!(world.record(GROUP, OMAR).await.games[0].outcome.unwrap().to_string(), "W 2 resign");
    assert_eq!(world.board(GROUP).mentions(), [SALMA]);
}

#[tokio::test]
async fn a_games_language_is_for_its_players_to_change() {
    let mut world = World::new().await;
    world.settings.lang = Lang::Ar;
    world.restart(MINUTE).await;
    says(&world.tap(&world.say(GROUP, NOUR, "/help").await, NOUR, "English").await, "race home");
    world.begin(GROUP, "").await;
    world.say(GROUP, NOUR, "/lang ar").await;
    says(&world.say(GROUP, NOUR, "/board").await, "to roll");
    world.say(GROUP, OMAR, "/lang عربي").await;
    says(&world.board(GROUP), "الدور على");
    says(&world.say(GROUP, OMAR, "/lang fr").await, "«fr»");
}

#[tokio::test]
async fn an_anonymous_admin_is_never_seated_and_a_name_stays_a_name() {
    let world = World::new().await;
    let mut input = world.message(GROUP, ADMIN, "/newgame", None);
    let Event::Message(message) = &mut input.event else { unreachable!() };
    message.from = None;
    says(&world.send(input).await, "cannot tell who you are");

    let mut input = world.message(GROUP, SALMA, "/newgame", None);
    let Event::Message(message) = &mut input.event else { unreachable!() };
    let name = format!("`~\u{e000}\u{202e}@nour /resign\n\"{}", "x".repeat(500));
    message.named = Some(Named::Person(crate::chat::Person { name, ..person(OMAR) }));
    let text = world.send(input).await.screen.text.plain();
    assert!(
        text.contains("`~\u{e000}@\u{2060}nour /\u{2060}resign \"x") && text.contains("x…") && text.len() < 150,
        "{text:?}"
    );
}

#[tokio::test]
async fn a_reply_with_the_rolls_own_numbers_is_played_if_it_is_a_legal_move() {
    let mut world = World::new().await;
    world.begin(GROUP, "plakoto").await;
    let roll_as_step = |board: &Post| {
        let roll = board.scene()?.roll.filter(|_| !board.text().contains("So far"))?;
        let step = format!("{}/{}", roll.high(), roll.low());
        board.screen.moves.iter().any(|button| button.label == step).then_some(step)
    };
    let step = loop {
        let board =
            world.play_until(GROUP, |board| roll_as_step(board).is_some() || board.button("🔁").is_some()).await;
        match roll_as_step(&board) {
            Some(step) => break step,
            None => world.begin(GROUP, "plakoto").await,
        };
    };
    let mover = world.turn(GROUP).0;
    for text in [step.replace('/', " "), format!("من {}", step.replace('/', " إلى "))] {
        let played = world.send(world.message(GROUP, mover, &text, Some(&world.board(GROUP)))).await;
        says(&played, &format!("So far: {step}"));
        world.tap(&played, mover, "Undo").await;
    }
}

#[tokio::test]
async fn a_button_that_is_not_understood_gets_one_answer_and_the_current_board() {
    let world = World::new().await;
    let (board, question) = (world.begin(GROUP, "").await, world.say(GROUP, SALMA, "/forget").await);
    for (post, data, is_reposted) in [(&board, "1.s.1f.review", false), (&question, "1.f.1", true)] {
        let (button, seen) = (Button::new("", Target::Data(data.into())), world.net().deliveries.len());
        says(&world.send(world.tapping(post, SALMA, &button)).await, "does not work here");
        let shown: Vec<_> = world.net().deliveries[seen..]
            .iter()
            .map(|(_, post)| (post.screen.clone(), post.posting.is_some()))
            .collect();
        assert_eq!(shown, [(board.screen.clone(), is_reposted)]);
    }
}
