//! Telegram's messages for one member of a group, and what is sent where they cannot be.

use crate::servers::telegram::{BOT_ID, Ephemerals};
use crate::servers::{Person, Platform, Setup, Table, Telegram};

#[test]
fn a_menu_and_its_question_are_for_one_player_or_else_for_all_and_work_either_way() {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).start();
    for ephemerals in [Ephemerals::Shown, Ephemerals::Ignored, Ephemerals::Refused] {
        telegram.account().ephemerals = ephemerals;
        let table = Table::begun(telegram);
        let menu = table.more(&table.host);
        assert_eq!(menu.ephemeral, ephemerals == Ephemerals::Shown);
        table.tap(&menu, &table.host, menu.button("Close").unwrap());
        table.wait("the menu to go", |chats| chats.find(table.chat, menu.id).is_none().then_some(()));

        table.pick(&table.host, "Resign");
        let question = table.wait_for("the question", |post| post.button("Confirm").is_some());
        assert_eq!(question.ephemeral, menu.ephemeral);
        table.tap(&question, &table.host, question.button("Confirm").unwrap());
        table.wait_for("the end", |post| post.is_board() && !post.is_playable());
    }
}

#[test]
fn a_command_is_answered_to_its_sender_alone_if_it_is_ephemeral_or_the_bot_is_an_admin() {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).start();
    let table = Table::new(telegram);
    assert!(!table.ask("/roll", |_| true).ephemeral);
    telegram.say_unseen(table.chat, &table.host, "/settings");
    let settings = table.wait_for("the settings", |post| post.ephemeral);
    table.tap(&settings, &table.host, settings.button("Mirror").unwrap());
    table.wait_for("the change", |post| post.id == settings.id && post.button("✅ Mirror").is_some());

    telegram.make_admin(&Person { id: BOT_ID, ..Person::new("Mahbousa") });
    let table = Table::new(telegram);
    assert!(table.ask("/roll", |_| true).ephemeral && !table.ask("/newgame", |_| true).ephemeral);
}
