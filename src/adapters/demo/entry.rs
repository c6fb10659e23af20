//! One message of the history, in the form that the page reads.

use axum::body::Bytes;
use serde::{Deserialize, Serialize};

use super::cast::{self, BOT};
use crate::chat::{
    Attachment, Button, ButtonData, Content, MessageId, Outgoing, Screen, SessionCommand, Span, Target, Text, Tone,
};
use crate::session::Action;

/// As many as a phone has room for.
const MOST_MOVES_IN_A_ROW: usize = 4;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub id: MessageId,
    /// The history's revision when this last changed.
    pub revision: i64,
    pub chat: i64,
    pub author: i64,
    pub reply_to: Option<MessageId>,
    /// The player whom it mentions.
    pub calls: Option<i64>,
    pub text: Vec<Piece>,
    pub small_print: Vec<Piece>,
    pub rows: Vec<Vec<Key>>,
    pub file: Option<File>,
    /// Who had typed last in its chat when it was posted.
    pub prompted_by: Option<i64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece {
    style: String,
    text: String,
    url: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Key {
    label: String,
    data: Option<String>,
    url: Option<String>,
    tone: Option<Tone>,
    /// Who it is for, where that is not the player whom the message calls.
    player: Option<i64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct File {
    name: String,
    description: String,
    pub media_type: String,
    #[serde(skip)]
    pub bytes: Bytes,
}

impl Entry {
    pub fn typed(chat: i64, author: i64, text: String, reply_to: Option<MessageId>) -> Entry {
        Entry { chat, author, reply_to, text: pieces(&Span::Plain(text).into()), ..Entry::default() }
    }

    pub fn from_bot(chat: i64, reply_to: Option<MessageId>, prompted_by: Option<i64>) -> Entry {
        Entry { chat, author: BOT, reply_to, prompted_by, ..Entry::default() }
    }

    /// This message with the screen's content in place of its own.
    pub fn showing(self, screen: &Outgoing) -> Entry {
        let calls = screen.text.spans().iter().find_map(|span| match span {
            Span::Mention { user, .. } => Some(*user),
            Span::Handle(handle) => cast::player_called(handle),
            _ => None,
        });
        let key = |button: &Button| {
            let (data, url) = match &button.target {
                Target::Data(data) => (Some(data.clone()), None),
                Target::Url(url) | Target::WebApp(url) => (None, Some(url.clone())),
                Target::PickChat(_) | Target::TypeHere(_) => (None, None),
            };
            let player = opposite(screen, button, calls, self.prompted_by).map(cast::other_player);
            Key { label: button.label.clone(), data, url, tone: Some(button.tone), player }
        };
        let rows = screen.move_rows(MOST_MOVES_IN_A_ROW).chain(screen.rows.iter().map(Vec::as_slice));
        Entry {
            calls,
            text: pieces(&screen.text),
            small_print: pieces(&screen.small_print),
            rows: rows.map(|row| row.iter().map(key).collect()).collect(),
            file: screen.attachment.as_ref().map(|attachment| file(attachment, &screen.file)),
            ..self
        }
    }

    pub fn file_size(&self) -> usize {
        self.file.as_ref().map_or(0, |file| file.bytes.len())
    }
}

/// The player whose opponent a button is for. Knowing it spares someone who plays both seats a switch and a refusal.
fn opposite(screen: &Screen, button: &Button, calls: Option<i64>, prompted_by: Option<i64>) -> Option<i64> {
    let data = |button: &Button| if let Target::Data(data) = &button.target { ButtonData::decode(data) } else { None };
    let is_roll = |button: &Button| matches!(data(button), Some(ButtonData::Play { action: Action::Roll, .. }));
    match data(button)? {
        ButtonData::Play { action: Action::Undo, .. } if screen.rows.iter().flatten().any(is_roll) => calls,
        ButtonData::Play { action: Action::Claim | Action::MoreTime, .. } if screen.attachment.is_some() => calls,
        ButtonData::Play { action: Action::Autopilot(false), .. } => calls,
        ButtonData::Session(_, SessionCommand::Accept(None)) if calls.is_none() => prompted_by,
        ButtonData::Challenge(_, SessionCommand::Accept(_)) => prompted_by,
        _ => None,
    }
}

fn pieces(text: &Text) -> Vec<Piece> {
    let piece = |span: &Span| {
        let (style, text, url) = match span.clone() {
            Span::Plain(text) | Span::Time { written: text, .. } => ("plain", text, None),
            Span::Bold(text) => ("bold", text, None),
            Span::Code(text) => ("code", text, None),
            Span::Mention { name, .. } => ("mention", name, None),
            Span::Handle(handle) => ("mention", format!("@{handle}"), None),
            Span::Channel(id) => ("plain", format!("#{id}"), None),
            Span::Link { label, url } => ("link", label, Some(url)),
        };
        Piece { style: style.into(), text, url }
    };
    text.spans().iter().map(piece).collect()
}

fn file(Attachment { content, description }: &Attachment, bytes: &[u8]) -> File {
    let media_type = match content {
        Content::Board(_) | Content::Png(_) => "image/png",
        Content::Gif(_) => "image/gif",
        Content::Record(_) => "text/plain; charset=utf-8",
    };
    let bytes = bytes.to_vec().into();
    File { name: content.file_name().into(), description: description.clone(), media_type: media_type.into(), bytes }
}
