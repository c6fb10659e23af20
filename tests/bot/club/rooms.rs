use super::*;
use crate::chat::{Answer, Span};

async fn choose_topic(world: &mut World, topic: i64, name: &str) -> Post {
    world.topic = Some(topic);
    let mut input = world.message(GROUP, ADMIN, "/here", None);
    input.origin.topic_name = name.into();
    world.send(input).await
}

#[tokio::test]
async fn elsewhere_on_telegram_each_topic_is_pointed_to_the_chosen_ones_once_and_silently() {
    let mut world = World::new().await;
    let start = world.say(GROUP, NOUR, "/start").await;
    says(&world.say(GROUP, OMAR, "/here").await, "admins");
    says(&choose_topic(&mut world, 7, "Tawla").await, "only in: Tawla");

    for topic in [None, Some(8)] {
        world.topic = topic;
        let pointer = world.say(GROUP, SALMA, "/newgame @omar").await;
        assert_eq!((&*pointer.text(), pointer.topic, pointer.notified()), ("📍 I play in: Tawla", topic, false));
        let leads_there = |span: &Span| matches!(span, Span::Link { url, .. } if url == "https://t.me/c/100/7");
        assert!(pointer.screen.text.spans().iter().any(leads_there));
        world.restart(MINUTE).await;
        for command in ["/newgame", "/top", "/board", "/here", "/nonsense@our_bot"] {
            assert_eq!(world.say(GROUP, NOUR, command).await.text(), "", "{command}");
        }
    }
    says(&world.say(GROUP, ADMIN, "/puzzle off").await, "puzzle");
    assert_eq!(world.say(GROUP, ADMIN, "/puzzle on").await.text(), "");
    let toast = world.tap(&start, NOUR, "computer").await;
    assert_eq!((toast.id, &*toast.text()), (0, "📍 I play in: Tawla"));
    assert_eq!(world.number("SELECT COUNT(*) FROM sessions").await, 0);
    says(&world.say(GROUP, NOUR, "/forget").await, "erases");

    let page = choose_topic(&mut world, 8, "").await;
    says(&page, "only in: Tawla, topic 8");
    says(&world.say(GROUP, NOUR, "/top").await, "table");
    says(&world.tap(&page, NOUR, "Not here").await, "admins");
    let page = world.tap(&page, ADMIN, "Not here").await;
    says(&world.say(GROUP, NOUR, "/top").await, "I play in: Tawla");
    says(&world.tap(&page, ADMIN, "Everywhere").await, "every topic");
    says(&world.say(GROUP, NOUR, "/top").await, "table");
}

#[tokio::test]
async fn a_game_under_way_elsewhere_is_finished_there_but_gets_no_rematch() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    choose_topic(&mut world, 7, "Tawla").await;
    world.topic = None;
    world.both_move(GROUP).await;
    let result = world.resign(GROUP, OMAR).await;
    says(&result, "Salma");
    says(&world.tap(&result, OMAR, "Rematch").await, "I play in");
    assert_eq!(world.number("SELECT COUNT(*) FROM sessions WHERE status = 'over'").await, 1);
    assert_eq!(world.number("SELECT COUNT(*) FROM sessions").await, 1);
}

#[tokio::test]
async fn elsewhere_on_discord_only_the_sender_is_told_and_a_thread_goes_with_its_channel() {
    let world = World::new().await;
    world.say(OTHER_CHANNEL, NOUR, "/help").await;
    let settings = world.tap(&world.say(CHANNEL, ADMIN, "/settings").await, ADMIN, "This chat").await;
    world.tap(&world.tap(&settings, ADMIN, "Where I answer").await, ADMIN, "Only here").await;

    let answer = world.service.handle(world.message(OTHER_CHANNEL, SALMA, "/newgame", None)).await;
    assert!(matches!(&answer, Answer::Note(note) if note.text.spans().contains(&Span::Channel(CHANNEL.id))));
    world.settle().await;
    assert!(world.posts(OTHER_CHANNEL).is_empty());
    let mut in_thread = world.message(Address { id: 750, ..CHANNEL }, SALMA, "/newgame", None);
    in_thread.origin.parent = Some(CHANNEL.id);
    assert!(world.send(in_thread).await.button("Accept").is_some());

    for id in 801..810 {
        says(&world.say(Address { id, ..CHANNEL }, ADMIN, "/here").await, "only in");
    }
    says(&world.say(OTHER_CHANNEL, ADMIN, "/here").await, "10 places at most");
}
