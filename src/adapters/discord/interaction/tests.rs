use serde_json::{Value, json};

use super::*;
use crate::chat::tidy;

fn user(id: &str) -> Value {
    json!({"id": id, "username": "omar_92", "global_name": "Omar", "discriminator": "0", "avatar": null})
}

fn member(permissions: Permissions) -> Value {
    json!({
        "user": user("11"), "nick": "Abu Ali", "permissions": permissions,
        "roles": [], "joined_at": "2026-01-01T12:00:00+00:00", "flags": 0, "deaf": false, "mute": false,
    })
}

/// `/roll` in a server's channel, with `fields` added or replaced.
fn input(fields: Value) -> Input {
    let mut interaction = json!({
        "type": 2, "id": "300", "token": "t", "application_id": "900", "version": 1, "locale": "en-US",
        "guild_id": "800", "channel_id": "700", "channel": {"id": "700", "type": 0, "name": "games"},
        "member": member(Permissions::empty()), "entitlements": [], "attachment_size_limit": 1,
        "data": {"id": "1", "name": "roll", "type": 1},
    });
    interaction.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    read(interaction.to_string().as_bytes()).unwrap().input
}

#[test]
fn a_slash_command_reads_as_if_typed() {
    let options = json!([ {"name": "player", "type": 6, "value": "12"}]);
    let resolved = json!({"users": {"12": user("12")}});
    let input =
        input(json!({"data": {"id": "1", "name": "stats", "type": 1, "options": options, "resolved": resolved}}));
    assert_eq!((&*input.id, input.origin.address.id, input.origin.server), ("300", 700, Some(800)));
    let Event::Message(message) = input.event else { panic!() };
    assert_eq!((&*message.text, &*message.from.unwrap().name), ("/stats", "Omar"));
    assert!(matches!(message.named, Some(Named::Person(Person { id: 12, name, .. })) if name == "Omar"));
}

#[test]
fn a_mention_among_the_words_names_its_user() {
    let read = |words: &str| {
        let (options, users) = (json!([{"name": "text", "type": 3, "value": words}]), json!({"12": user("12")}));
        let data = json!({"id": "1", "name": "newgame", "type": 1, "options": options, "resolved": {"users": users}});
        let Event::Message(message) = input(json!({"data": data})).event else { panic!() };
        (tidy(&message.text), matches!(message.named, Some(Named::Person(Person { id: 12, .. }))))
    };
    for words in ["<@12> 5", "5<@!12>"] {
        assert_eq!(read(words), ("/newgame 5".into(), true));
    }
    for words in ["<@13>", "<@&12>", "<@0>", "<@>", "<@12"] {
        assert_eq!(read(words), (format!("/newgame {words}"), false));
    }
}

#[test]
fn a_menu_choice_is_a_tap_like_any_other() {
    let message = json!({
        "id": "55", "type": 0, "channel_id": "700", "author": user("900"), "content": "", "pinned": false,
        "timestamp": "2026-01-01T12:00:00+00:00", "tts": false, "mention_everyone": false,
        "mentions": [], "mention_roles": [], "attachments": [], "embeds": [],
    });
    let button = json!({"component_type": 2, "custom_id": "step"});
    let choice = json!({"component_type": 3, "custom_id": "menu 0", "values": ["step"]});
    for data in [button, choice] {
        let event = input(json!({"type": 3, "message": message, "data": data})).event;
        assert!(matches!(event, Event::Tap(Tap { message: 55, data, .. }) if data == "step"));
    }
}

#[test]
fn a_direct_message_has_the_address_of_its_user() {
    let origin = input(json!({"guild_id": null, "member": null, "user": user("11"), "app_permissions": "0"})).origin;
    assert!(origin.private && origin.obstacle.is_none() && origin.address.id == 11);
}

#[test]
fn a_server_that_has_only_a_users_install_is_inline_unless_it_hides_what_their_apps_say() {
    let origin =
        |owners: Value, held| input(json!({"authorizing_integration_owners": owners, "member": member(held)})).origin;
    let allowed = origin(json!({"1": "11"}), Permissions::USE_EXTERNAL_APPS);
    assert!(allowed.address.is_inline() && allowed.server.is_none() && allowed.permit.is_some());
    let hidden = origin(json!({"1": "11"}), Permissions::SEND_MESSAGES);
    assert!(hidden.obstacle == Some(Obstacle::NoOwnApps) && hidden.permit.is_none());
    assert!(!origin(json!({"0": "800", "1": "11"}), Permissions::empty()).address.is_inline());

    let message = json!({"id": "55", "interaction_metadata": {"authorizing_integration_owners": {"1": "11"}}});
    let tap = json!({"type": 3, "message": message, "data": {"custom_id": "x"}, "authorizing_integration_owners": {"0": "800"}});
    assert_eq!(input(tap).origin.address, allowed.address);
}

#[test]
fn a_thread_has_a_permission_of_its_own() {
    let can_post = |kind: u8, held: Permissions| {
        input(json!({"channel": {"id": "700", "type": kind}, "app_permissions": held})).origin.obstacle.is_none()
    };
    let (view, send) = (Permissions::VIEW_CHANNEL, Permissions::SEND_MESSAGES);
    assert!(can_post(0, view | send) && can_post(11, view | Permissions::SEND_MESSAGES_IN_THREADS));
    assert!(!can_post(0, send) && !can_post(0, view) && !can_post(11, view | send));
}

#[test]
fn a_moderator_is_an_admin() {
    assert!(input(json!({"member": member(Permissions::MANAGE_MESSAGES)})).from_admin);
    assert!(!input(json!({"member": member(Permissions::SEND_MESSAGES)})).from_admin);
}

#[test]
fn a_username_that_is_typed_out_names_its_user() {
    let read = |words: &str| {
        let data = json!({"name": "newgame", "options": [{"name": "text", "type": 3, "value": words}]});
        let Event::Message(message) = input(json!({"data": data})).event else { panic!() };
        (tidy(&message.text), message.named.map(|named| format!("{named:?}")))
    };
    assert_eq!(read("5 @omar.92 1d"), ("/newgame 5 1d".into(), Some(r#"Handle("omar.92")"#.into())));
    assert_eq!(read("@everyone 5"), ("/newgame 5".into(), None));
    assert_eq!(read("@عمر"), ("/newgame @عمر".into(), None));
}

#[test]
fn fields_that_are_never_read_cannot_lose_a_command() {
    let mut decorated = member(Permissions::empty());
    decorated["user"]["avatar_decoration_data"] = json!({"asset": "a", "sku_id": null});
    decorated["joined_at"] = Value::Null;
    let strange = [
        json!({"member": decorated}),
        json!({"attachment_size_limit": 1u64 << 40, "entitlements": [{"type": "new"}], "version": null}),
        json!({"channel_id": null, "channel": {"id": "700", "type": 99, "thread_metadata": 7}}),
    ];
    for fields in strange {
        let Event::Message(message) = input(fields).event else { panic!() };
        let from = message.from.unwrap();
        assert_eq!((&*message.text, from.nickname.as_deref()), ("/roll", Some("Abu Ali")));
    }
}

#[test]
fn the_apps_english_is_no_choice_of_language() {
    let lang = |locale: &str| {
        input(json!({"guild_id": null, "member": null, "user": user("11"), "locale": locale})).private_lang()
    };
    assert_eq!(["en-US", "en-GB", "fr", "ar"].map(lang), [None, None, None, Some(Lang::Ar)]);
}
