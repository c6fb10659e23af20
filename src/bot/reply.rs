//! What a command or a tap comes to for its sender, and where that goes in each kind of place.

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use crate::chat::{Screen, Text};
use crate::games::{ActError, Acted};
use crate::platform::Abilities;

/// What the sender gets, apart from the effect on the chat.
pub struct Reply {
    pub screen: Screen,
    pub audience: Audience,
    pub placement: Placement,
    pub then: Option<Then>,
    /// Whether the menu that was tapped is to be taken away.
    pub closes_menu: bool,
}

/// Who may see a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Chat,
    /// It is for the sender, but does no harm where the chat sees it too.
    Sender,
    /// No one else may, whatever the place.
    SenderAlone,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Placement {
    Nowhere,
    /// A moment's word on what a tap played, where the place has such a thing.
    Toast,
    /// A line that a tap gets as its answer, and that a busy chat can do without.
    Note,
    /// A note with a link to the bot's private chat, which a tap opens instead.
    Link(String),
    Message,
    /// In place of the menu that was tapped.
    Tapped,
}

/// Work that waits for the input's commit, and holds up no other input.
pub enum Then {
    /// It gives the reply itself.
    Reply(BoxFuture<'static, Reply>),
    /// It takes real computing, and may give a further message. The screen is for when there is no room for it.
    Job(BoxFuture<'static, Acted<Option<Screen>>>, Option<Box<Screen>>),
}

/// How a reply reaches its sender.
#[derive(Debug, PartialEq, Eq)]
pub enum Route {
    /// As the adapter's answer to the input itself.
    Answer,
    Chat,
    PrivateChat,
}

impl Reply {
    fn new(screen: impl Into<Screen>, audience: Audience, placement: Placement) -> Reply {
        Reply { screen: screen.into(), audience, placement, then: None, closes_menu: false }
    }

    pub fn silent() -> Reply {
        Reply::new(Screen::default(), Audience::Sender, Placement::Nowhere)
    }

    pub fn toast(text: Text) -> Reply {
        Reply::new(text, Audience::Sender, Placement::Toast)
    }

    pub fn note(text: Text) -> Reply {
        Reply::new(text, Audience::Sender, Placement::Note)
    }

    pub fn link(text: Text, url: String) -> Reply {
        Reply::new(text, Audience::Sender, Placement::Link(url))
    }

    pub fn own(screen: impl Into<Screen>) -> Reply {
        Reply::new(screen, Audience::Sender, Placement::Message)
    }

    pub fn secret(screen: Screen) -> Reply {
        Reply::new(screen, Audience::SenderAlone, Placement::Message)
    }

    pub fn public(screen: Screen) -> Reply {
        Reply::new(screen, Audience::Chat, Placement::Message)
    }

    pub fn replace(screen: impl Into<Screen>) -> Reply {
        Reply::new(screen, Audience::Sender, Placement::Tapped)
    }

    pub fn job(work: impl Future<Output = Acted<Option<Screen>>> + Send + 'static) -> Reply {
        Reply { then: Some(Then::Job(work.boxed(), None)), ..Reply::silent() }
    }

    pub fn closing_menu(self) -> Reply {
        Reply { closes_menu: true, ..self }
    }

    pub fn route(&self, abilities: Abilities, is_private: bool, is_tap: bool) -> Route {
        let is_answer = match (&self.placement, self.audience) {
            (Placement::Nowhere | Placement::Toast, _) => true,
            (Placement::Note | Placement::Link(_), _) if is_tap => true,
            (_, Audience::Chat) => false,
            (_, Audience::Sender) => abilities.can_show_to_one,
            (_, Audience::SenderAlone) => abilities.can_keep_secret,
        };
        match self.audience {
            _ if is_answer => Route::Answer,
            Audience::SenderAlone if !is_private => Route::PrivateChat,
            _ if abilities.can_post => Route::Chat,
            _ => Route::Answer,
        }
    }
}

/// Why a request ends early. None of its changes are kept.
pub enum RequestError {
    /// A refusal in words, or a question back.
    Refused(Box<Reply>),
    /// A refusal that is still data, or a failure of the store.
    Game(ActError),
}

pub type Handled<T = Reply> = Result<T, RequestError>;

impl From<Reply> for RequestError {
    fn from(reply: Reply) -> RequestError {
        RequestError::Refused(Box::new(reply))
    }
}

impl From<Text> for RequestError {
    fn from(refusal: Text) -> RequestError {
        Reply::note(refusal).into()
    }
}

impl<E> From<E> for RequestError
where
    ActError: From<E>,
{
    fn from(error: E) -> RequestError {
        RequestError::Game(error.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adapters::{discord, telegram};

    #[test]
    fn a_secret_never_goes_to_a_group_and_a_place_that_cannot_post_gets_only_answers() {
        let edit_only = Abilities { can_post: false, ..telegram::place::ABILITIES };
        let secret = Reply::secret(Screen::default());
        for is_tap in [true, false] {
            assert_eq!(secret.route(telegram::place::ABILITIES, false, is_tap), Route::PrivateChat);
            assert_eq!(secret.route(telegram::place::ABILITIES, true, is_tap), Route::Chat);
            assert_eq!(secret.route(discord::place::ABILITIES, false, is_tap), Route::Answer);
            assert_eq!(secret.route(edit_only, false, is_tap), Route::PrivateChat);
        }
        for reply in [Reply::public, Reply::own, Reply::replace].map(|reply| reply(Screen::default())) {
            assert_eq!(reply.route(telegram::place::ABILITIES, false, true), Route::Chat);
            assert_eq!(reply.route(edit_only, false, true), Route::Answer);
        }
    }
}
