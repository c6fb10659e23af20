//! What a command or a tap comes to for its sender.

use super::follow_up::FollowUp;
use crate::chat::screens::ScreenJob;
use crate::chat::{Screen, Text};
use crate::games::ActError;
use crate::session::Refusal;
use crate::store;

/// What the sender gets, apart from the effect on the chat.
pub(super) enum Reply {
    Silent,
    /// What a tap played, as a toast.
    Played(String),
    /// A line for the sender: a toast or a private note for a tap, a quiet reply for a command.
    Note(Text),
    /// For the sender alone where the platform can do that.
    Own(Screen),
    /// Like `Own`, for what no one else may see. On Telegram it is given only in a private chat.
    Secret(Screen),
    Public(Screen),
    /// In place of the menu that was tapped.
    Replace(Screen),
    /// A link to the bot's private chat, which a tap opens at once. Otherwise the text has it.
    Link {
        url: String,
        text: Text,
    },
    /// This private board has been asked for. What to say depends on whether it arrives.
    BoardMoved(store::ViewKey),
    /// Posted once it has been computed.
    Job(ScreenJob),
    /// Posted once some games have been reviewed.
    FollowUp(Box<FollowUp>),
}

/// Why a request ends early. None of its changes are kept.
pub(super) enum RequestError {
    /// A refusal in words, or a question back.
    Refused(Box<Reply>),
    /// A refusal that is still data, or a failure of the store.
    Game(ActError),
}

pub(super) type Handled<T = Reply> = Result<T, RequestError>;

impl From<Reply> for RequestError {
    fn from(reply: Reply) -> RequestError {
        RequestError::Refused(Box::new(reply))
    }
}

impl From<Text> for RequestError {
    fn from(refusal: Text) -> RequestError {
        Reply::Note(refusal).into()
    }
}

impl From<ActError> for RequestError {
    fn from(error: ActError) -> RequestError {
        RequestError::Game(error)
    }
}

impl From<Refusal> for RequestError {
    fn from(refusal: Refusal) -> RequestError {
        RequestError::Game(refusal.into())
    }
}

impl From<store::Error> for RequestError {
    fn from(error: store::Error) -> RequestError {
        RequestError::Game(error.into())
    }
}
