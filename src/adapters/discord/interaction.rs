//! A slash command or a pressed component as an input.

use serenity::all::{
    ChannelId, ChannelType, CommandData, CommandDataOptionValue, ComponentInteractionDataKind, GuildId, Interaction,
    InteractionContext, Member, PartialChannel, Permissions, User,
};
use serenity::utils::parse_user_mention;

use super::reply::{Kind, Ticket};
use crate::adapters::Token;
use crate::chat::{Address, Event, Input, Message, Named, Obstacle, Origin, Person, Platform, Tap};

/// Any one of these makes a member an admin of the chat.
const ADMIN: Permissions = Permissions::ADMINISTRATOR
    .union(Permissions::MANAGE_GUILD)
    .union(Permissions::MANAGE_CHANNELS)
    .union(Permissions::MANAGE_MESSAGES);

pub struct Arrival {
    pub input: Input,
    pub ticket: Ticket,
    pub channel: ChannelId,
}

pub fn read(interaction: Interaction) -> Option<Arrival> {
    // Commands and components have these fields in common, but no trait for them.
    macro_rules! arrival {
        ($it:ident, $kind:expr, $event:expr) => {{
            let member: Option<&Member> = $it.member.as_ref().map(|member| -> &Member { member });
            let from = person(&$it.user);
            let place = Place {
                server: $it.guild_id,
                id: $it.channel_id,
                channel: $it.channel,
                context: $it.context,
                permissions: $it.app_permissions,
            };
            let from_admin = member.and_then(|member| member.permissions).is_some_and(|held| held.intersects(ADMIN));
            let input = Input {
                id: $it.id.to_string(),
                origin: place.origin(from.id),
                event: $event(from),
                from_admin,
                lookup_failed: false,
            };
            let ticket =
                Ticket { kind: $kind, id: $it.id, application: $it.application_id, token: Token::new($it.token) };
            Some(Arrival { input, ticket, channel: $it.channel_id })
        }};
    }
    match interaction {
        Interaction::Command(command) => {
            arrival!(command, Kind::Command, |from| Event::Message(typed(&command.data, from)))
        }
        Interaction::Component(pressed) => {
            let data = match pressed.data.kind {
                ComponentInteractionDataKind::StringSelect { values } => values.into_iter().next().unwrap_or_default(),
                _ => pressed.data.custom_id,
            };
            arrival!(pressed, Kind::Tap, |from| Event::Tap(Tap { from, message: pressed.message.id.into(), data }))
        }
        _ => None,
    }
}

/// The command as it would be typed elsewhere.
fn typed(command: &CommandData, from: Person) -> Message {
    let mut text = format!("/{}", command.name);
    let mut user = None;
    for option in &command.options {
        match &option.value {
            CommandDataOptionValue::String(words) => text.extend([" ", words]),
            CommandDataOptionValue::User(id) => user = command.resolved.users.get(id),
            _ => {}
        }
    }
    let named = user.or_else(|| take_mention(&mut text, command)).map(|user| Named::Person(person(user)));
    Message { from: Some(from), id: None, text, named, quoted: None }
}

/// A friend is easily typed into the option for words, where they arrive as `<@id>`.
fn take_mention<'a>(text: &mut String, command: &'a CommandData) -> Option<&'a User> {
    let start = text.find("<@")?;
    let mention = start..=start + text[start..].find('>')?;
    let user = command.resolved.users.get(&parse_user_mention(&text[mention.clone()])?)?;
    text.replace_range(mention, " ");
    Some(user)
}

/// Not by their nickname, which is one server's business, since a player has one name in every chat.
fn person(user: &User) -> Person {
    let name = user.global_name.as_ref().unwrap_or(&user.name).clone();
    Person { id: user.id.into(), name, handle: Some(user.name.clone()), is_bot: user.bot, ..Person::default() }
}

struct Place {
    server: Option<GuildId>,
    id: ChannelId,
    channel: Option<PartialChannel>,
    context: Option<InteractionContext>,
    /// The bot's own.
    permissions: Option<Permissions>,
}

impl Place {
    fn origin(self, user: i64) -> Origin {
        // Where users talk among themselves, the bot is no member.
        let among_users = self.context == Some(InteractionContext::PrivateChannel);
        let private = self.server.is_none() && !among_users;
        Origin {
            address: Address { platform: Platform::Discord, id: if private { user } else { self.id.into() } },
            private,
            obstacle: (!private && (among_users || !self.may_send())).then_some(Obstacle::NoPermission),
            title: self.channel.and_then(|channel| channel.name).unwrap_or_default(),
            server: self.server.map(Into::into),
            topic: None,
        }
    }

    /// Attach Files is not needed, since a board can be text.
    fn may_send(&self) -> bool {
        let send = match self.channel.as_ref().map(|channel| channel.kind) {
            Some(ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread) => {
                Permissions::SEND_MESSAGES_IN_THREADS
            }
            _ => Permissions::SEND_MESSAGES,
        };
        self.permissions.is_none_or(|held| held.administrator() || held.contains(Permissions::VIEW_CHANNEL | send))
    }
}

#[cfg(test)]
mod tests {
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
        read(serde_json::from_value(interaction).unwrap()).unwrap().input
    }

    #[test]
    fn a_slash_command_reads_as_if_typed() {
        let options =
            json!([{"name": "text", "type": 3, "value": "5 1d"}, {"name": "player", "type": 6, "value": "12"}]);
        let resolved = json!({"users": {"12": user("12")}});
        let input =
            input(json!({"data": {"id": "1", "name": "newgame", "type": 1, "options": options, "resolved": resolved}}));
        assert_eq!((&*input.id, input.origin.address.id, input.origin.server), ("300", 700, Some(800)));
        let Event::Message(message) = input.event else { panic!() };
        assert_eq!((&*message.text, &*message.from.unwrap().name), ("/newgame 5 1d", "Omar"));
        assert!(matches!(message.named, Some(Named::Person(Person { id: 12, name, .. })) if name == "Omar"));
    }

    #[test]
    fn a_mention_among_the_words_names_its_user() {
        let read = |words: &str| {
            let (options, users) = (json!([{"name": "text", "type": 3, "value": words}]), json!({"12": user("12")}));
            let data =
                json!({"id": "1", "name": "newgame", "type": 1, "options": options, "resolved": {"users": users}});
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
        let origin =
            input(json!({"guild_id": null, "member": null, "user": user("11"), "app_permissions": "0"})).origin;
        assert!(origin.private && origin.obstacle.is_none() && origin.address.id == 11);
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
}
