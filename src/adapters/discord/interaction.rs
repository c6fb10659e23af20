//! A slash command or a pressed component as an input.

#[cfg(test)]
mod tests;

use std::time::Duration;

use serenity::all::{
    ChannelId, CommandOptionType, InteractionContext, InteractionType, MessageFlags, Permissions, UserId,
};
use serenity::utils::parse_user_mention;

use super::responder::{Kind, Responder};
use super::wire::{Channel, Data, Interaction, Member, User};
use crate::adapters::Token;
use crate::bot::Checks;
use crate::chat::{Address, Event, Input, Lang, Message, Named, Obstacle, Origin, Person, Platform, Tap};
use crate::platform::{Abilities, Permit};

/// A little under Discord's 15 minutes.
const TOKEN_LASTS: Duration = Duration::from_secs(14 * 60 + 30);

/// Any one of these makes a member an admin of the chat.
const ADMIN: Permissions = Permissions::ADMINISTRATOR
    .union(Permissions::MANAGE_GUILD)
    .union(Permissions::MANAGE_CHANNELS)
    .union(Permissions::MANAGE_MESSAGES);

pub struct Arrival {
    pub input: Input,
    pub responder: Responder,
    pub channel: ChannelId,
    /// What to blame if the bot cannot reach the channel. `None` if there is no need to find out.
    pub possible_obstacle: Option<Obstacle>,
}

/// `None` for any other kind of interaction, or one that cannot be read.
pub fn read(json: &[u8]) -> Option<Arrival> {
    let interaction: Interaction = serde_json::from_slice(json).ok()?;
    let channel = interaction.channel_id.or(interaction.channel.as_ref().map(|channel| channel.id))?;
    let from = sender(&interaction)?;
    let origin = if is_inline(&interaction) {
        inline_origin(&interaction, channel)
    } else {
        origin(&interaction, channel, from.id)
    };
    let (kind, event) = match interaction.kind {
        InteractionType::Command => (Kind::Command, Event::Message(typed(&interaction.data, from)?)),
        InteractionType::Component => (Kind::Tap, Event::Tap(tap(&interaction, from)?)),
        _ => return None,
    };
    let blamed = if is_thread(&interaction) { Obstacle::NotInThread } else { Obstacle::NotInChannel };
    let permissions = interaction.member.and_then(|member| member.permissions);
    let from_admin = permissions.is_some_and(|held| held.intersects(ADMIN));
    let (id, application, token) = (interaction.id, interaction.application_id, Token::new(interaction.token));
    let input = Input { id: id.to_string(), origin, event, from_admin, lookup_failed: false };
    let tapped = interaction.message.and_then(|message| message.flags);
    let is_in_doubt = !input.origin.private && input.origin.abilities.can_post && may_post_first(&input, tapped);
    let kind = if kind == Kind::Command && input.origin.permit.is_some() { Kind::InlineCommand } else { kind };
    Some(Arrival {
        input,
        responder: Responder { kind, id, application, token },
        channel,
        possible_obstacle: is_in_doubt.then_some(blamed),
    })
}

fn sender(interaction: &Interaction) -> Option<Person> {
    let member = interaction.member.as_ref();
    let user = member.and_then(|member| member.user.as_ref()).or(interaction.user.as_ref())?;
    // Discord's app has no Arabic, so its English is no one's choice between the two.
    let lang = (interaction.locale.as_deref() == Some("ar")).then_some(Lang::Ar);
    Some(Person { lang, ..person(user, member) })
}

fn person(user: &User, member: Option<&Member>) -> Person {
    Person {
        id: user.id.into(),
        name: user.global_name.as_ref().unwrap_or(&user.username).clone(),
        handle: Some(user.username.clone()),
        nickname: member.and_then(|member| member.nick.clone()),
        is_bot: user.bot == Some(true),
        ..Person::default()
    }
}

fn tap(interaction: &Interaction, from: Person) -> Option<Tap> {
    let Data { values, custom_id, .. } = &interaction.data;
    let data = values.iter().flatten().next().or(custom_id.as_ref())?.clone();
    Some(Tap { from, message: interaction.message.as_ref()?.id.into(), data })
}

/// The command as it would be typed elsewhere. It has one option at most.
fn typed(data: &Data, from: Person) -> Option<Message> {
    let mut text = format!("/{}", data.name.as_ref()?);
    let option = data.options.iter().flatten().next();
    let named = match option.and_then(|option| Some((option.kind, option.value.as_ref()?.as_str()?))) {
        Some((CommandOptionType::User, id)) => resolve(data, id.parse().ok()?),
        Some((_, words)) => {
            text.extend([" ", words]);
            take_mention(&mut text, data).or_else(|| take_handle(&mut text))
        }
        None => None,
    };
    Some(Message { from: Some(from), id: None, text, named, quoted: None })
}

fn resolve(data: &Data, user: UserId) -> Option<Named> {
    let resolved = data.resolved.as_ref()?;
    let member = resolved.members.as_ref().and_then(|members| members.get(&user));
    Some(Named::Person(person(resolved.users.as_ref()?.get(&user)?, member)))
}

/// A friend who is picked from the list while typing arrives as `<@id>`.
fn take_mention(text: &mut String, data: &Data) -> Option<Named> {
    let start = text.find("<@")?;
    let mention = start..=start + text[start..].find('>')?;
    let named = resolve(data, parse_user_mention(&text[mention.clone()])?)?;
    text.replace_range(mention, " ");
    Some(named)
}

/// A friend whose username is typed out, and not picked, arrives as it was typed.
fn take_handle(text: &mut String) -> Option<Named> {
    let in_username = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.';
    let start = text.find(" @")?;
    let handle = text[start + 2..].split_whitespace().next()?.to_owned();
    if !text[start + 2..].starts_with(in_username) || !handle.chars().all(in_username) {
        return None;
    }
    text.replace_range(start..start + 2 + handle.len(), " ");
    // These two call on anyone, as an open challenge does.
    (!matches!(&*handle, "everyone" | "here")).then_some(Named::Handle(handle))
}

fn origin(interaction: &Interaction, channel: ChannelId, user: i64) -> Origin {
    let private = interaction.guild_id.is_none();
    let obstacle = (!private && !may_send(interaction)).then_some(Obstacle::NoPermission);
    let address = Address { platform: Platform::Discord, id: if private { user } else { channel.into() } };
    let abilities = Abilities { can_post: obstacle.is_none(), ..super::place::ABILITIES };
    let title = interaction.channel.as_ref().and_then(|channel| channel.name.clone()).unwrap_or_default();
    let (server, parent) =
        (interaction.guild_id.map(Into::into), interaction.channel.as_ref().and_then(Channel::parent));
    Origin { server, parent, obstacle, ..Origin::new(address, private, abilities, title) }
}

/// The bot is no member where users talk among themselves, or where only a user has installed it. A message that was
/// made so stays so, even if the server adds the bot later.
fn is_inline(interaction: &Interaction) -> bool {
    let made_through = interaction.message.as_ref().and_then(|message| message.interaction_metadata.as_ref());
    let is_through_a_user = made_through.unwrap_or(&interaction.installs).are_only_a_users();
    interaction.context == Some(InteractionContext::PrivateChannel)
        || interaction.guild_id.is_some() && is_through_a_user
}

fn inline_origin(interaction: &Interaction, channel: ChannelId) -> Origin {
    let held = interaction.member.as_ref().and_then(|member| member.permissions);
    let may_use_own_apps =
        held.is_none_or(|held| held.intersects(Permissions::ADMINISTRATOR | Permissions::USE_EXTERNAL_APPS));
    let (is_public, obstacle) = match &interaction.message {
        Some(tapped) => (!tapped.flags.unwrap_or_default().contains(MessageFlags::EPHEMERAL), None),
        None => (may_use_own_apps, (!may_use_own_apps).then_some(Obstacle::NoOwnApps)),
    };
    let permit = is_public.then(|| Permit { token: interaction.token.clone(), lasts: Some(TOKEN_LASTS) });
    let address = Address::inline(Platform::Discord, &channel.to_string());
    Origin { permit, obstacle, ..Origin::new(address, false, super::place::INLINE_ABILITIES, String::new()) }
}

/// Attach Files is not needed, since a board can be text.
fn may_send(interaction: &Interaction) -> bool {
    let send = if is_thread(interaction) { Permissions::SEND_MESSAGES_IN_THREADS } else { Permissions::SEND_MESSAGES };
    let needed = Permissions::VIEW_CHANNEL | send;
    interaction.app_permissions.is_none_or(|held| held.administrator() || held.contains(needed))
}

fn is_thread(interaction: &Interaction) -> bool {
    interaction.channel.as_ref().is_some_and(Channel::is_thread)
}

/// Whether the answer may be the bot's first message in the channel. A tap on a message that everyone sees is not.
fn may_post_first(input: &Input, tapped: Option<MessageFlags>) -> bool {
    let is_on_a_post =
        matches!(input.event, Event::Tap(_)) && !tapped.unwrap_or_default().contains(MessageFlags::EPHEMERAL);
    !is_on_a_post && Checks::of(input).needs_post
}
