//! A screen as the body of a request. Posts, edits and replies all take this one shape, where serenity has five.

use serde::Serialize;
use serde_json::{Value, json};
use serenity::all::{CreateActionRow, CreateAllowedMentions, CreateAttachment, MessageFlags, UserId};
use serenity::http::{LightMethod, Multipart, MultipartUpload, Request, Route};

use super::{components, markdown};
use crate::adapters::length::shorten;
use crate::chat::{Attachment, MessageId, Outgoing, Screen, Span};
use crate::delivery::Posting;

const ALT_TEXT_UNITS: usize = 1024;

#[derive(Serialize)]
pub struct Payload<'a> {
    content: String,
    components: Vec<CreateActionRow>,
    allowed_mentions: CreateAllowedMentions,
    /// All that the message is to have. Left out of an edit, the new picture would appear beside the old.
    attachments: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flags: Option<MessageFlags>,
    #[serde(flatten)]
    once: Option<Once>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message_reference: Option<Value>,
    #[serde(skip)]
    screen: &'a Outgoing,
}

/// Has Discord drop a repeat of a message whose first reply was lost.
#[derive(Serialize)]
struct Once {
    nonce: String,
    enforce_nonce: bool,
}

impl<'a> Payload<'a> {
    /// An edit never pings. Allowing its mentions makes clients show them as names and highlight them.
    pub fn edit(screen: &'a Outgoing) -> Payload<'a> {
        let file = screen.attachment.as_ref();
        let listed = file.map(|Attachment { content, description }| {
            json!({"id": 0, "filename": content.file_name(), "description": shorten(description, ALT_TEXT_UNITS)})
        });
        Payload {
            content: markdown::render(screen),
            components: components::layout(screen),
            allowed_mentions: nobody().users(mentioned(screen)),
            attachments: listed.into_iter().collect(),
            flags: None,
            once: None,
            message_reference: None,
            screen,
        }
    }

    pub fn post(screen: &'a Outgoing, posting: Posting) -> Payload<'a> {
        let quote = |message: MessageId| json!({"message_id": message.to_string(), "fail_if_not_exists": false});
        let loud = Payload {
            flags: Some(MessageFlags::SUPPRESS_EMBEDS),
            once: Some(Once { nonce: posting.nonce.to_string(), enforce_nonce: true }),
            message_reference: posting.reply_to.map(quote),
            ..Payload::edit(screen)
        };
        if posting.notify { loud } else { loud.hushed(MessageFlags::SUPPRESS_NOTIFICATIONS) }
    }

    /// A reply that only the user who asked can see.
    pub fn ephemeral(screen: &'a Outgoing) -> Payload<'a> {
        Payload::edit(screen).hushed(MessageFlags::EPHEMERAL)
    }

    fn hushed(self, flag: MessageFlags) -> Payload<'a> {
        Payload { flags: Some(flag | MessageFlags::SUPPRESS_EMBEDS), allowed_mentions: nobody(), ..self }
    }

    pub fn request<'r>(&self, route: Route<'r>, method: LightMethod) -> Request<'r> {
        let Some(Attachment { content, .. }) = &self.screen.attachment else { return json(route, method, self) };
        let file = CreateAttachment::bytes(self.screen.file.clone(), content.file_name());
        Request::new(route, method).multipart(Some(Multipart {
            upload: MultipartUpload::Attachments(vec![file]),
            fields: Vec::new(),
            payload_json: serde_json::to_string(self).ok(),
        }))
    }
}

pub fn json<'r>(route: Route<'r>, method: LightMethod, body: &impl Serialize) -> Request<'r> {
    Request::new(route, method).body(serde_json::to_vec(body).ok())
}

pub fn nobody() -> CreateAllowedMentions {
    CreateAllowedMentions::new().replied_user(false)
}

fn mentioned(screen: &Screen) -> Vec<UserId> {
    let user = |span: &Span| match *span {
        Span::Mention { user, .. } if user > 0 => Some(UserId::new(user.cast_unsigned())),
        _ => None,
    };
    let mut users: Vec<UserId> = screen.text.spans().iter().filter_map(user).collect();
    // Discord refuses a list that names someone twice.
    users.sort_unstable();
    users.dedup();
    users
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::{Content, Text};

    fn board() -> Outgoing {
        let mut text = Text::from(Span::Mention { user: 7, name: "Omar".into() });
        text.line(text.clone());
        let attachment = Attachment { content: Content::Png(Vec::new()), description: "A board".into() };
        Screen { attachment: Some(attachment), ..text.into() }.into()
    }

    fn posted(notify: bool) -> Value {
        json!(Payload::post(&board(), Posting { notify, reply_to: None, nonce: u64::MAX }))
    }

    #[test]
    fn a_post_pings_only_whom_it_mentions_and_a_quiet_one_nobody() {
        let allowed = |users: &[&str]| json!({"parse": [], "users": users, "roles": [], "replied_user": false});
        let (loud, quiet) = (posted(true), posted(false));
        assert_eq!((&loud["allowed_mentions"], &loud["flags"]), (&allowed(&["7"]), &json!(4)));
        assert_eq!((&quiet["allowed_mentions"], &quiet["flags"]), (&allowed(&[]), &json!(4096 + 4)));
        assert!(loud["enforce_nonce"] == true && loud["nonce"].as_str().unwrap().len() <= 25);
    }

    #[test]
    fn an_edit_lists_only_its_new_picture_and_clears_old_buttons() {
        let edit = json!(Payload::edit(&board()));
        assert_eq!(edit["attachments"], json!([{"id": 0, "filename": "mahbousa.png", "description": "A board"}]));
        assert_eq!(edit["components"], json!([]));
    }
}
