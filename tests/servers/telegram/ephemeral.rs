//! A group's messages that one member alone sees.

use serde_json::Value;

use super::{Account, BOT_ID};
use crate::servers::listener::text;

/// What this server makes of `ephemeral_message_parameters`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ephemerals {
    #[default]
    Shown,
    /// As by a server that is too old to know them, which shows the message to all.
    Ignored,
    Refused,
}

/// Whether a send is for one member. It is an offence to send one without the right to.
pub fn is_asked_for(account: &Account, fields: &Value) -> Result<bool, String> {
    let parameters = &fields["ephemeral_message_parameters"];
    if parameters.is_null() || account.ephemerals == Ephemerals::Ignored {
        return Ok(false);
    }
    let answers_a_tap = !text(&parameters["callback_query_id"]).is_empty();
    let answers_a_command = fields["reply_parameters"]["ephemeral_message_id"].is_i64();
    let may = answers_a_tap || answers_a_command || account.admins.iter().any(|admin| admin.id == BOT_ID);
    if may && parameters["receiver_user_id"].is_i64() { Ok(true) } else { Err(format!("no right to send {fields}")) }
}

/// Gives a message the ids that an ephemeral one has.
pub fn renumber(message: &mut Value) {
    message["ephemeral_message_id"] = std::mem::replace(&mut message["message_id"], 0.into());
}
