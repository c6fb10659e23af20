//! `mahbousa doctor --live`: trying what the adapters assume of a platform, by their own code, in an owner's chat.
//!
//! What is the same on both platforms is here. Each adapter's `live` has the rest.

mod messages;
mod trial;

use std::fmt;
use std::time::Duration;

use async_trait::async_trait;
use tokio_util::sync::CancellationToken;

pub use self::messages::{picture, try_messages};
pub use self::trial::Trial;
use super::retry::CallError;
use super::web::SignIn;
use super::{Fatal, network};
use crate::chat::{Lang, MessageId, Outgoing};
use crate::delivery::{Destination, Failure, Messenger, Posting};

pub const TAKEN_BY_THE_BOT: &str = "the running bot is taking the updates. Stop it, and run this again";

/// What a self-test is given.
pub struct Plan {
    pub lang: Lang,
    pub pacing: bool,
    /// For each thing that the owner is asked to do.
    pub patience: Duration,
    /// Whether a bot is running on the database.
    pub is_bot_running: bool,
    /// A Telegram group that may be written to.
    pub group: Option<i64>,
    /// The touch board, or why it is not to be tried.
    pub sign_in: Result<SignIn, Flaw>,
    pub stop: CancellationToken,
}

/// One line of the table.
pub struct Row {
    pub assumption: &'static str,
    pub verdict: Verdict,
}

pub type Verdict<T = ()> = Result<T, Flaw>;

/// Each says what to change or report.
#[derive(Clone, Debug)]
pub enum Flaw {
    Failed(String),
    /// The bot plays on without it.
    Lacking(String),
    NotTried(String),
}

impl Flaw {
    /// For what no setting can mend.
    pub fn to_report(what_happened: impl fmt::Display) -> Flaw {
        Flaw::Failed(format!("{what_happened}. Report this line, with the version"))
    }
}

impl From<Failure> for Flaw {
    fn from(failure: Failure) -> Flaw {
        let cause = network::describe(&failure);
        match failure {
            Failure::Shut(_) => Flaw::Failed(format!(
                "the bot may not write there ({cause}). Send it a message there first, and check the id that you gave"
            )),
            _ if failure.is_passing() => {
                Flaw::Failed(format!("the call did not get through ({cause}). Check the network, and run this again"))
            }
            _ => Flaw::to_report(format_args!("it was refused ({cause})")),
        }
    }
}

impl<E: CallError> From<E> for Flaw {
    fn from(error: E) -> Flaw {
        error.failure().into()
    }
}

impl From<Fatal> for Flaw {
    fn from(Fatal(advice): Fatal) -> Flaw {
        Flaw::Failed(advice)
    }
}

pub fn holds(has_held: bool, flaw: impl FnOnce() -> Flaw) -> Verdict {
    if has_held { Ok(()) } else { Err(flaw()) }
}

pub fn no_tap() -> Flaw {
    Flaw::Failed(
        "no tap came in time. If you did tap, another program has this token: stop it, and run this again".into(),
    )
}

/// What a platform's reply says that it made of a message.
pub struct Echo {
    pub id: MessageId,
    /// The ids of its pictures.
    pub pictures: Vec<String>,
    /// Without escapes.
    pub text: String,
    /// Whether it has kept what is bold, what is code, the link and the small print.
    pub has_markup: bool,
    pub has_time: bool,
    pub mentions: Vec<i64>,
    /// How many of its buttons have a colour.
    pub colours: usize,
}

/// A messenger that also reads the replies to its calls.
#[async_trait]
pub trait Echoing: Messenger {
    async fn post_for_echo(&self, to: Destination, screen: &Outgoing, posting: Posting) -> Result<Echo, Failure>;

    async fn edit_for_echo(&self, to: Destination, message: MessageId, screen: &Outgoing) -> Result<Echo, Failure>;
}

/// The items of a JSON array that may be absent.
pub fn items(array: &serde_json::Value) -> impl Iterator<Item = &serde_json::Value> {
    array.as_array().into_iter().flatten()
}
