use serde_json::{Value, json};

use super::*;
use crate::chat::tidy;

const US: i64 = 99;
const GROUP: i64 = -1_001_000_000_001;

fn user(id: i64) -> Value {
    json!({"id": id, "is_bot": id == US, "first_name": "Salma"})
}

fn group() -> Value {
    json!({"id": GROUP, "type": "supergroup", "title": "Games"})
}

fn private() -> Value {
    json!({"id": 11, "type": "private", "first_name": "Salma"})
}

/// A group message with `fields` added or replaced.
fn message(fields: Value) -> Value {
    let mut message = json!({"message_id": 5, "date": 1, "chat": group(), "from": user(11)});
    message.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    message
}

fn read(kind: &str, body: Value) -> Option<Input> {
    let me = wire::Me { id: US, username: "our_bot".into(), ..wire::Me::default() };
    let names = Names { others: vec!["tawla".into()], ..Names::new(&me) };
    input(&serde_json::from_value(json!({"update_id": 7, kind: body})).ok()?, &names).ok()
}

fn heard(fields: Value) -> Option<Message> {
    match read("message", message(fields))?.event {
        Event::Message(message) => Some(message),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_group_is_heard_only_when_it_commands_or_answers_us() {
    for ours in ["/roll", "/Move@Our_Bot 13 8", "\u{200f}/move 13 8", "/board@our_bot\u{200f}"] {
        assert_eq!(heard(json!({"text": ours})).unwrap().text, ours);
    }
    for theirs in ["13 8", "/resign@other_bot", "/resign@our_bot2", "\u{200f} /resign\u{200e}@other_bot"] {
        assert!(heard(json!({"text": theirs})).is_none(), "{theirs}");
    }
    let reply =
        |text, to| heard(json!({"text": text, "reply_to_message": message(json!({"from": user(to), "text": "."}))}));
    assert_eq!(reply("13 8", US).unwrap().quoted.unwrap().message, 5);
    assert!(reply("13 8", 12).is_none());
    assert!(reply("/resign@other_bot", US).is_none());
    assert_eq!(reply("/newgame", 12).unwrap().quoted.unwrap().author.unwrap().id, 12);
    assert!(heard(json!({"text": "hello", "chat": private()})).is_some());
}

#[test]
fn inline_edited_forwarded_and_unreadable_commands_are_dropped() {
    let origin = json!({"type": "user", "date": 1, "sender_user": user(12)});
    assert!(heard(json!({"text": "A challenge", "via_bot": user(US), "chat": private()})).is_none());
    assert!(read("edited_message", message(json!({"text": "/resign"}))).is_none());
    assert!(read("message", json!({"text": "/resign"})).is_none());
    assert!(heard(json!({"text": "/resign", "forward_origin": origin})).is_none());
    assert!(heard(json!({"text": "/resign", "forward_origin": origin, "chat": private()})).is_none());
    assert!(heard(json!({"text": "Play me: /join CODE", "forward_origin": origin, "chat": private()})).is_some());
}

#[test]
fn a_mention_is_cut_out_by_its_utf16_offsets() {
    let by_handle = json!([{"type": "mention", "offset": 12, "length": 5}]);
    let message = heard(json!({"text": "/newgame 🎲 @omar 5", "entities": by_handle})).unwrap();
    assert_eq!(tidy(&message.text), "/newgame 🎲 5");
    assert!(matches!(message.named, Some(Named::Handle(handle)) if handle == "omar"));

    let by_id = json!([{"type": "text_mention", "offset": 9, "length": 6, "user": user(22)}]);
    let message = heard(json!({"text": "/newgame 😀 نور", "entities": by_id})).unwrap();
    assert_eq!(tidy(&message.text), "/newgame");
    assert!(matches!(message.named, Some(Named::Person(Person { id: 22, .. }))));

    let astray = json!([{"type": "mention", "offset": 400, "length": 5}]);
    assert!(heard(json!({"text": "/newgame", "entities": astray})).unwrap().named.is_none());
}

#[test]
fn the_opening_of_a_topic_is_not_replied_to_and_a_reply_thread_is_no_topic() {
    let opening = message(json!({"message_id": 77, "forum_topic_created": {"name": "Tawla", "icon_color": 7322096}}));
    let in_topic =
        json!({"text": "/newgame", "message_thread_id": 77, "is_topic_message": true, "reply_to_message": opening});
    assert_eq!(read("message", message(in_topic.clone())).unwrap().origin.topic, Some(77));
    assert!(heard(in_topic).unwrap().quoted.is_none());
    assert_eq!(read("message", message(json!({"text": "/roll", "message_thread_id": 3}))).unwrap().origin.topic, None);
}

#[test]
fn an_anonymous_admin_is_nobody_but_an_admin_and_a_channel_is_just_nobody() {
    let channel = json!({"id": -1_002_000_000_000i64, "type": "channel", "title": "News"});
    for (from, sender, admin) in [(1_087_968_824, group(), true), (136_817_688, channel, false)] {
        let input =
            read("message", message(json!({"text": "/end", "from": user(from), "sender_chat": sender}))).unwrap();
        assert!(matches!(input.event, Event::Message(Message { from: None, .. })));
        assert_eq!(input.from_admin, admin);
    }
}

#[test]
fn both_notices_of_an_upgrade_come_from_the_old_chat() {
    let old = json!({"id": -42, "type": "group", "title": "Games"});
    for notice in [json!({"chat": old, "migrate_to_chat_id": GROUP}), json!({"migrate_from_chat_id": -42})] {
        let input = read("message", message(notice)).unwrap();
        assert!(matches!((input.origin.address.id, input.event), (-42, Event::Migrated(GROUP))));
    }
}

#[test]
fn a_tap_has_its_own_id_and_counts_on_an_inaccessible_message() {
    let board = json!({"message_id": 5, "date": 0, "chat": group()});
    let query = json!({"id": "4815", "from": user(11), "chat_instance": "1", "data": "x", "message": board});
    let input = read("callback_query", query).unwrap();
    assert_eq!((&*input.id, input.origin.address.id), ("4815", GROUP));
    assert!(matches!(input.event, Event::Tap(Tap { message: 5, .. })));
}

#[test]
fn an_inline_chat_is_not_taken_for_a_group_with_the_same_id() {
    let query = json!({"id": "1", "from": user(11), "chat_instance": GROUP.to_string(), "inline_message_id": "AgA", "data": "x"});
    let origin = read("callback_query", query).unwrap().origin;
    assert!(origin.address.is_inline() && origin.address.id != GROUP && !format!("{origin:?}").contains("AgA"));
}

#[test]
fn being_kicked_and_added_back_is_reported() {
    let member = json!({"status": "member", "user": user(US)});
    let kicked = json!({"status": "kicked", "user": user(US), "until_date": 0});
    let change = |old: &Value, new: &Value| {
        let body =
            json!({"chat": group(), "from": user(11), "date": 1, "old_chat_member": old, "new_chat_member": new});
        read("my_chat_member", body).unwrap().event
    };
    assert!(matches!(change(&member, &kicked), Event::Removed));
    assert!(matches!(change(&kicked, &member), Event::Joined));
    assert!(matches!(change(&member, &json!({"status": "administrator", "user": user(US)})), Event::Added));
}

/// The words and the handle that a command leaves, with every `@word` in it marked as a mention.
fn understood(text: &str) -> Option<(String, Option<String>)> {
    let mention = |(offset, _)| {
        let length = text[offset + 1..].split(' ').next().unwrap_or_default().len();
        json!({"type": "mention", "offset": offset + 1, "length": length})
    };
    let message = heard(json!({"text": text, "entities": text.match_indices(" @").map(mention).collect::<Value>()}))?;
    let handle = message.named.map(|named| if let Named::Handle(handle) = named { handle } else { unreachable!() });
    Some((tidy(&message.text), handle))
}

#[test]
fn a_bot_named_after_a_space_is_the_one_addressed() {
    let ours = |words: &str, handle: Option<&str>| Some((words.to_owned(), handle.map(str::to_owned)));
    assert_eq!(understood("/stats @Our_Bot"), ours("/stats", None));
    assert_eq!(understood("/lang @tawla en"), ours("/lang en", None));
    assert_eq!(understood("/newgame @our_bot @omar 5"), ours("/newgame 5", Some("omar")));
    assert_eq!(understood("/stats@tawla @omar"), ours("/stats@tawla", Some("omar")));
    for theirs in ["/lang @other_bot", "/resign @OtherBot", "/lang en @other_bot", "/newgame @other_bot @omar"] {
        assert_eq!(understood(theirs), None, "{theirs}");
    }
    assert_eq!(understood("/newgame @tawla"), ours("/newgame", Some("our_bot")));
}

#[test]
fn a_comment_challenges_no_channel_and_is_answered_among_the_comments() {
    let post = message(json!({"message_id": 3, "from": user(777_000), "is_automatic_forward": true}));
    let comment = json!({"text": "/newgame", "message_thread_id": 3, "reply_to_message": post});
    assert_eq!(read("message", message(comment.clone())).unwrap().origin.topic, Some(-3));
    assert!(heard(comment).unwrap().quoted.is_none());
}

#[test]
fn fields_that_are_never_read_cannot_lose_a_command() {
    let strange = [
        json!({"external_reply": {"origin": {"type": "user"}}, "quote": 7}),
        json!({"entities": [{"type": "hologram", "offset": 0, "length": 5, "depth": null}]}),
        json!({"date": "yesterday", "from": {"id": 11, "first_name": "Salma", "is_premium": "gold"}}),
        json!({"reply_to_message": {"message_id": 4, "from": user(12), "poll": [], "chat": null}}),
        json!({"chat": {"id": GROUP, "type": "megagroup"}}),
    ];
    for mut fields in strange {
        fields["text"] = "/roll".into();
        assert!(heard(fields.clone()).is_some(), "{fields}");
    }
}

#[test]
fn leaving_is_told_from_being_removed_by_either_kind_of_notice() {
    for (by, was_removed) in [(12, false), (11, true)] {
        let notice = read("message", message(json!({"from": user(by), "left_chat_member": user(12)})));
        let [old, new] = ["member", "left"].map(|status| json!({"status": status, "user": user(12)}));
        let change = json!({"chat": group(), "from": user(by), "old_chat_member": old, "new_chat_member": new});
        for input in [notice, read("chat_member", change)] {
            assert!(matches!(input.unwrap().event, Event::MemberLeft { user: 12, removed } if removed == was_removed));
        }
    }
}
