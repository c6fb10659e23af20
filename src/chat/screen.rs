//! What an adapter is handed to show.

use std::ops::Deref;

use super::button::ButtonData;
use super::text::Text;
use crate::board::Scene;

/// One message.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Screen {
    pub text: Text,
    /// Shown under the text as unobtrusively as the platform can. All but its first line is folded away.
    pub small_print: Text,
    /// The steps on offer, up to 30, each die's together and in a tone of their own. They go above `rows`.
    pub moves: Vec<Button>,
    /// At most five rows of at most five, and at most three rows beside `moves`.
    pub rows: Vec<Vec<Button>>,
    /// The prompt of a menu that holds `moves` where they do not fit as buttons.
    pub moves_prompt: String,
    pub attachment: Option<Attachment>,
}

/// How many letters of labels fit across a phone.
const LETTERS_A_ROW: usize = 36;

impl Screen {
    /// The moves in even rows of at most `most`, with no two dice in one row.
    pub fn move_rows(&self, most: usize) -> impl Iterator<Item = &[Button]> {
        self.moves.chunk_by(|one, next| one.tone == next.tone).flat_map(move |group| {
            let longest = group.iter().map(|button| button.label.chars().count()).fold(1, usize::max);
            let rows = group.len().div_ceil((LETTERS_A_ROW / longest).clamp(1, most));
            group.chunks(group.len().div_ceil(rows))
        })
    }

    pub fn with_row(mut self, row: impl IntoIterator<Item = Button>) -> Screen {
        let row: Vec<Button> = row.into_iter().collect();
        if !row.is_empty() {
            self.rows.push(row);
        }
        self
    }
}

impl From<Text> for Screen {
    fn from(text: Text) -> Screen {
        Screen { text, ..Screen::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    /// Plain text of at most 80 characters.
    pub label: String,
    pub target: Target,
    pub tone: Tone,
}

/// A button's colour, by the names that both platforms give them: blue, green and red.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Plain,
    Primary,
    Success,
    Danger,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// Comes back in a tap. At most 64 bytes, and unique in its screen.
    Data(String),
    Url(String),
    /// Opens an `https` page as a Mini App in a private Telegram chat. Anywhere else it is a plain link.
    WebApp(String),
    /// Has the user pick a chat, and types the bot's name and these words there.
    PickChat(String),
    /// Types the bot's name and these words in the chat that the button is in.
    TypeHere(String),
}

impl From<ButtonData> for Target {
    fn from(data: ButtonData) -> Target {
        Target::Data(data.encode())
    }
}

impl Button {
    pub fn new(label: impl Into<String>, target: impl Into<Target>) -> Button {
        Button { label: label.into(), target: target.into(), tone: Tone::Plain }
    }

    pub fn toned(self, tone: Tone) -> Button {
        Button { tone, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attachment {
    pub content: Content,
    /// Alt text of at most 1,000 characters.
    pub description: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Board(Box<Scene>),
    Png(Vec<u8>),
    Gif(Vec<u8>),
    Record(String),
}

impl Content {
    pub fn file_name(&self) -> &'static str {
        match self {
            Content::Board(_) | Content::Png(_) => "mahbousa.png",
            Content::Gif(_) => "mahbousa.gif",
            Content::Record(_) => "mahbousa.txt",
        }
    }
}

/// A screen with its attachment made into a file, ready for an adapter to send.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outgoing {
    pub screen: Screen,
    /// The attachment's bytes, and empty without one.
    pub file: Vec<u8>,
}

/// [`Scene::png`], except in tests that look at no pixel.
pub type Draw = fn(&Scene) -> Vec<u8>;

impl Outgoing {
    pub fn new(screen: Screen, draw: Draw) -> Outgoing {
        let file = match screen.attachment.as_ref().map(|attachment| &attachment.content) {
            Some(Content::Board(scene)) => draw(scene),
            Some(Content::Png(bytes) | Content::Gif(bytes)) => bytes.clone(),
            Some(Content::Record(text)) => text.clone().into_bytes(),
            None => Vec::new(),
        };
        Outgoing { screen, file }
    }
}

impl From<Screen> for Outgoing {
    fn from(screen: Screen) -> Outgoing {
        Outgoing::new(screen, Scene::png)
    }
}

impl Deref for Outgoing {
    type Target = Screen;

    fn deref(&self) -> &Screen {
        &self.screen
    }
}

/// A challenge for a user to send in a chat that the bot is not in.
pub struct Draft {
    pub title: String,
    /// A line under the title, while it is on offer.
    pub description: String,
    pub screen: Screen,
}

/// What the adapter does with the tap or command itself. Everything else reaches the chat through delivery.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// Acknowledge it without a word.
    Silent,
    /// A tap worked, and played this. Telegram shows it as a toast; Discord stays silent.
    Played(String),
    /// For the sender alone. A place that cannot show one person a message shows its text as a toast.
    Note(Outgoing),
    /// Opens a link to the bot's own private chat. Only a tap gets it.
    Link(String),
    /// Replaces the message that was tapped.
    Replace(Outgoing),
}
