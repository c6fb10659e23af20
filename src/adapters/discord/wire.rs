//! The fields that we read of an interaction. serenity's `Interaction` reads every field, and fails on values that
//! Discord's schema allows.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;
use serenity::all::{
    ApplicationId, ChannelId, ChannelType, CommandOptionType, GuildId, InteractionContext, InteractionId,
    InteractionType, MessageFlags, MessageId, Permissions, UserId,
};

/// All that a ping has.
#[derive(Deserialize)]
pub struct Header {
    #[serde(rename = "type")]
    pub kind: InteractionType,
}

#[derive(Deserialize)]
pub struct Interaction {
    #[serde(rename = "type")]
    pub kind: InteractionType,
    pub id: InteractionId,
    pub application_id: ApplicationId,
    pub token: String,
    pub data: Data,
    pub guild_id: Option<GuildId>,
    /// Discord is retiring it in favour of `channel`.
    pub channel_id: Option<ChannelId>,
    pub channel: Option<Channel>,
    pub context: Option<InteractionContext>,
    #[serde(flatten)]
    pub installs: Installs,
    /// In a server.
    pub member: Option<Member>,
    /// Outside a server.
    pub user: Option<User>,
    /// The one whose component was pressed.
    pub message: Option<Message>,
    /// The bot's own.
    pub app_permissions: Option<Permissions>,
    pub locale: Option<String>,
}

/// A command's or a component's.
#[derive(Deserialize)]
pub struct Data {
    pub name: Option<String>,
    pub options: Option<Vec<CommandOption>>,
    pub resolved: Option<Resolved>,
    pub custom_id: Option<String>,
    pub values: Option<Vec<String>>,
}

#[derive(Deserialize)]
pub struct CommandOption {
    #[serde(rename = "type")]
    pub kind: CommandOptionType,
    pub value: Option<Value>,
}

/// The users that a command names.
#[derive(Deserialize)]
pub struct Resolved {
    pub users: Option<HashMap<UserId, User>>,
    pub members: Option<HashMap<UserId, Member>>,
}

#[derive(Deserialize)]
pub struct Channel {
    pub id: ChannelId,
    #[serde(rename = "type")]
    pub kind: Option<ChannelType>,
    pub name: Option<String>,
    /// A thread's channel, or a channel's category.
    parent_id: Option<ChannelId>,
}

impl Channel {
    pub fn is_thread(&self) -> bool {
        matches!(self.kind, Some(ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread))
    }

    /// The channel that it is in, if it is a thread.
    pub fn parent(&self) -> Option<i64> {
        self.parent_id.filter(|_| self.is_thread()).map(Into::into)
    }
}

#[derive(Deserialize)]
pub struct Member {
    pub user: Option<User>,
    pub nick: Option<String>,
    pub permissions: Option<Permissions>,
}

#[derive(Deserialize)]
pub struct User {
    pub id: UserId,
    pub username: String,
    pub global_name: Option<String>,
    pub bot: Option<bool>,
}

#[derive(Deserialize)]
pub struct Message {
    pub id: MessageId,
    pub flags: Option<MessageFlags>,
    /// Of the interaction that made it.
    pub interaction_metadata: Option<Installs>,
}

/// Whose installs an interaction came through.
#[derive(Deserialize)]
pub struct Installs {
    /// By the kind of install: `"0"` for a server's, and `"1"` for a user's.
    authorizing_integration_owners: Option<HashMap<String, Value>>,
}

impl Installs {
    pub fn are_only_a_users(&self) -> bool {
        self.authorizing_integration_owners
            .as_ref()
            .is_some_and(|owners| owners.contains_key("1") && !owners.contains_key("0"))
    }
}
