//! A screen as the body of a request, in each of serenity's builders.

use std::num::NonZeroU64;

use serde::Serialize;
use serenity::all::{
    ChannelId, CreateAllowedMentions, CreateAttachment, CreateInteractionResponseFollowup,
    CreateInteractionResponseMessage, CreateMessage, EditAttachments, EditInteractionResponse, EditMessage,
    InteractionResponseFlags, MessageFlags, MessageReference, Nonce, UserId,
};
use serenity::http::{LightMethod, Multipart, MultipartUpload, Request, Route};

use super::{components, markdown};
use crate::adapters::length::shorten;
use crate::chat::{Attachment, Outgoing, Screen};
use crate::delivery::{Alert, Posting};

const ALT_TEXT_UNITS: usize = 1024;

/// The builders have these methods in common, but no trait for them.
macro_rules! showing {
    ($builder:ty, $screen:expr, $mentions:expr) => {
        <$builder>::new()
            .content(markdown::render($screen))
            .components(components::layout($screen))
            .allowed_mentions($mentions)
    };
}

pub fn post(screen: &Screen, channel: ChannelId, posting: Posting) -> CreateMessage {
    let (mentions, flags) = match posting.alert {
        Alert::Ring => (those_mentioned(screen), MessageFlags::empty()),
        Alert::Badge => (those_mentioned(screen), MessageFlags::SUPPRESS_NOTIFICATIONS),
        Alert::None => (nobody(), MessageFlags::SUPPRESS_NOTIFICATIONS),
    };
    let message = showing!(CreateMessage, screen, mentions)
        .files(listed_file(screen))
        .flags(flags | MessageFlags::SUPPRESS_EMBEDS)
        // Has Discord drop a repeat of a message whose first reply was lost.
        .nonce(Nonce::String(posting.nonce.to_string()))
        .enforce_nonce(true);
    match posting.reply_to.and_then(snowflake) {
        Some(quoted) => message.reference_message(MessageReference::from((channel, quoted)).fail_if_not_exists(false)),
        None => message,
    }
}

/// An edit never pings. Allowing its mentions makes clients show them as names and highlight them.
pub fn edit(screen: &Screen) -> EditMessage {
    showing!(EditMessage, screen, those_mentioned(screen)).attachments(only_file(screen))
}

pub fn without_buttons() -> EditMessage {
    EditMessage::new().components(Vec::new()).allowed_mentions(nobody())
}

/// An acknowledgement that replaces the tapped message.
pub fn update(screen: &Screen) -> CreateInteractionResponseMessage {
    showing!(CreateInteractionResponseMessage, screen, those_mentioned(screen))
}

/// An acknowledgement that only the user who asked can see.
pub fn private_response(screen: &Screen) -> CreateInteractionResponseMessage {
    showing!(CreateInteractionResponseMessage, screen, nobody())
        .flags(InteractionResponseFlags::EPHEMERAL | InteractionResponseFlags::SUPPRESS_EMBEDS)
}

pub fn private_follow_up(screen: &Screen) -> CreateInteractionResponseFollowup {
    showing!(CreateInteractionResponseFollowup, screen, nobody())
        .files(listed_file(screen))
        .flags(MessageFlags::EPHEMERAL | MessageFlags::SUPPRESS_EMBEDS)
}

pub fn edit_response(screen: &Screen) -> EditInteractionResponse {
    showing!(EditInteractionResponse, screen, those_mentioned(screen)).attachments(only_file(screen))
}

/// A request with `body`, and with the file of the screen that it was made from.
pub fn with_file<'r>(route: Route<'r>, method: LightMethod, body: &impl Serialize, screen: &Outgoing) -> Request<'r> {
    let Some(Attachment { content, .. }) = &screen.attachment else { return json(route, method, body) };
    let file = CreateAttachment::bytes(screen.file.clone(), content.file_name());
    Request::new(route, method).multipart(Some(Multipart {
        upload: MultipartUpload::Attachments(vec![file]),
        fields: Vec::new(),
        payload_json: serde_json::to_string(body).ok(),
    }))
}

pub fn json<'r>(route: Route<'r>, method: LightMethod, body: &impl Serialize) -> Request<'r> {
    Request::new(route, method).body(serde_json::to_vec(body).ok())
}

/// serenity's own constructors panic on zero.
pub fn snowflake<Id: From<NonZeroU64>>(id: i64) -> Option<Id> {
    NonZeroU64::new(id.try_into().ok()?).map(Id::from)
}

/// The file's name and alt text. [`with_file`] sends its bytes.
fn listed_file(screen: &Screen) -> Option<CreateAttachment> {
    let Attachment { content, description } = screen.attachment.as_ref()?;
    Some(CreateAttachment::bytes(Vec::new(), content.file_name()).description(shorten(description, ALT_TEXT_UNITS)))
}

/// All that the message is to have. Left out of an edit, the new picture would appear beside the old.
fn only_file(screen: &Screen) -> EditAttachments {
    listed_file(screen).into_iter().fold(EditAttachments::new(), EditAttachments::add)
}

fn nobody() -> CreateAllowedMentions {
    CreateAllowedMentions::new().replied_user(false)
}

fn those_mentioned(screen: &Screen) -> CreateAllowedMentions {
    let mut users: Vec<UserId> = screen.text.mentions().filter_map(snowflake).collect();
    // Discord refuses a list that names someone twice.
    users.sort_unstable();
    users.dedup();
    nobody().users(users)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::chat::{Content, Span, Text};

    fn board() -> Outgoing {
        let mut text = Text::from(Span::Mention { user: 7, name: "Omar".into() });
        text.line(text.clone());
        let attachment = Attachment { content: Content::Png(Vec::new()), description: "A board".into() };
        Screen { attachment: Some(attachment), ..text.into() }.into()
    }

    fn posted(alert: Alert) -> Value {
        json!(post(&board(), ChannelId::new(1), Posting { alert, reply_to: None, nonce: u64::MAX }))
    }

    #[test]
    fn a_post_pings_only_whom_it_mentions_and_a_quiet_one_nobody() {
        let allowed = |users: &[&str]| json!({"parse": [], "users": users, "roles": [], "replied_user": false});
        let (loud, quiet) = (posted(Alert::Ring), posted(Alert::None));
        let badge = posted(Alert::Badge);
        assert_eq!((&badge["allowed_mentions"], &badge["flags"]), (&loud["allowed_mentions"], &quiet["flags"]));
        assert_eq!((&loud["allowed_mentions"], &loud["flags"]), (&allowed(&["7"]), &json!(4)));
        assert_eq!((&quiet["allowed_mentions"], &quiet["flags"]), (&allowed(&[]), &json!(4096 + 4)));
        assert!(loud["enforce_nonce"] == true && loud["nonce"].as_str().unwrap().len() <= 25);
    }

    #[test]
    fn an_edit_lists_only_its_new_picture_and_clears_old_buttons() {
        let edit = json!(edit(&board()));
        assert_eq!(edit["attachments"], json!([{"id": 0, "filename": "mahbousa.png", "description": "A board"}]));
        assert_eq!(edit["components"], json!([]));
    }
}
