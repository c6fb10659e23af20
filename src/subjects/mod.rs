//! Each kind of subject says what its messages are and what happens at its deadline. Delivery and the timers do the
//! rest, in one way for all of them.

mod club;
mod daily;
mod exercise;
mod pictures;
mod presenter;
mod session;
mod timers;
mod tournament;

use std::sync::Arc;

use async_trait::async_trait;

use crate::chat::Screen;
use crate::games::{Acted, Games, Refused, Showing, Transaction};
use crate::platform::{Address, MessageId};
use crate::store::{Chat, Deadline, OutboxEntry, Result, Revision, Subject, View};

pub use self::presenter::Presenter;
pub use self::timers::Timers;
pub use self::tournament::tournament_view;

/// `None` if there is nothing to show.
type Drawing = Result<Option<Drawn>>;

macro_rules! behaviours {
    ($($variant:ident($id:ident) => $kind:tt,)*) => {
        fn behaviour(subject: &Subject) -> &dyn Behaviour {
            match subject {
                $(Subject::$variant(id) => id,)*
            }
        }
    };
}
crate::store::each_subject!(behaviours);

/// A subject's id implements those of these that the subject has.
#[async_trait]
trait Behaviour: Sync {
    /// What one of its views is to show now. `None` if it is gone.
    async fn view(&self, _: &mut Reader<'_>, _: View) -> Drawing {
        Ok(None)
    }

    /// Something that it has to say once. `None` if that is out of date.
    async fn notice(&self, _: &mut Reader<'_>, _: &OutboxEntry) -> Drawing {
        Ok(None)
    }

    /// Does what has fallen due, and saves its next deadline.
    async fn fire(&self, _: &Arc<Games>, _: Deadline) -> Acted {
        Err(Refused::NoSuchSubject.into())
    }
}

/// The chat that a message is being made for, and what there is to make it with.
struct Reader<'a> {
    presenter: &'a Presenter,
    tx: Transaction<'a>,
    chat: &'a Chat,
}

/// A screen, with what sending it needs.
#[derive(Default)]
pub struct Drawn {
    pub screen: Screen,
    pub topic: Option<i64>,
    /// Where it goes while that topic is closed.
    pub spare_topic: Option<i64>,
    /// Of the subject that a view was made from.
    pub revision: Revision,
    /// Whether a view is worth an edit but not a new message, like a challenge that came to nothing.
    pub is_obsolete: bool,
    /// What showing a view would tell a clock, or a live game that has yet to start.
    pub awaited: Option<Showing>,
    /// Whether a notice notifies, and is dropped sooner than doubled.
    pub is_reminder: bool,
    /// Whether a ring from another game, within the last minute, will do for it.
    pub can_wait: bool,
    /// Whether it would ring someone in their night, and so is to make no sound.
    pub is_night: bool,
    pub reply_to: Option<MessageId>,
    /// For an inline view: those to whose private chats its picture may be uploaded.
    pub players: Vec<Address>,
    /// For an inline view that cannot do without its picture: what it asks of them while that has no way there.
    pub request: Option<Screen>,
}

impl Drawn {
    fn new(screen: Screen, topic: Option<i64>, revision: Revision) -> Drawn {
        Drawn { screen, topic, revision, ..Drawn::default() }
    }

    /// The user whom it is for, if it is for one.
    pub fn called(&self, chat: &Chat) -> Option<i64> {
        if chat.private { Some(chat.address.id) } else { self.screen.text.mentions().next() }
    }
}
