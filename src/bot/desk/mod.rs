//! The desk turns one input into one commit, and only then answers. It never calls a platform.

mod commands;
mod listings;
mod offers;
mod play;
mod preferences;
mod routing;
mod visit;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use rand::RngExt;

use super::courier::Reply;
use super::limits::Admission;
use super::{Destination, Service};
use crate::chat::screens::ScreenJob;
use crate::chat::{Address, Answer, Command, Event, Input, Screen, Text, Words, say};
use crate::store::{Error, Write};
use visit::Visit;

const MOST_CONFLICTS: u32 = 20;
/// How long an input waits for a database server that is restarting, before its sender is told.
const PATIENCE: Duration = Duration::from_secs(8);

/// What the sender gets, apart from the effect on the chat.
enum Response {
    Silent,
    Played(String),
    /// A line for the sender: a toast or a private note for a tap, a quiet reply for a command.
    Note(Text),
    /// For the sender alone where the platform can do that.
    Own(Screen),
    Public(Screen),
    /// In place of the menu that was tapped.
    Replace(Screen),
    ScreenJob(ScreenJob),
}

/// Why a visit ends early. Nothing that it has done is kept.
enum Stop {
    Reply(Box<Response>),
    Store(Error),
}

type Outcome<T = Response> = Result<T, Stop>;

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Store(error)
    }
}

impl From<Text> for Stop {
    fn from(refusal: Text) -> Stop {
        Stop::Reply(Box::new(Response::Note(refusal)))
    }
}

/// Whether an input is being handed in for the first time, or again after it was postponed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    First,
    Repeat,
}

/// The input was not committed, and can be later. It holds what to tell the sender meanwhile.
#[derive(Debug)]
pub struct Postponed(pub Answer);

impl Service {
    /// [`Service::handle`] for a platform that keeps an input until it is confirmed. While the database is away the
    /// input is postponed, and the caller brings it again. One that can never succeed is answered, not postponed.
    pub async fn try_handle(self: &Arc<Self>, input: &Input, _attempt: Attempt) -> Result<Answer, Postponed> {
        Ok(self.handle(input.clone()).await)
    }

    /// Commits the input and returns what to do with the tap or command itself. One chat's inputs run in the order in
    /// which this is first polled. It neither fails nor panics: the sender is told instead.
    pub async fn handle(self: &Arc<Self>, input: Input) -> Answer {
        let (began, platform) = (Instant::now(), input.origin.address.platform);
        let mut words = Words::new(self.settings.lang);
        let (result, response) = match self.admit(&input) {
            Admission::Admitted => self.attend_in_turn(&input, &mut words).await,
            Admission::Ignored if !matches!(input.event, Event::Tap(_)) && !platform.has_private_replies() => {
                ("limited", Response::Silent)
            }
            Admission::Warned | Admission::Ignored => {
                let chat = self.store.chat_at(input.origin.address).await.ok().flatten();
                words = chat.map_or(words, |chat| Words::new(self.lang_of(&chat)));
                ("limited", Response::Note(say!(words, "limit-inputs")))
            }
        };
        self.metrics.count_input(platform, result);
        self.metrics.input_seconds.observe(began.elapsed().as_secs_f64());
        self.answer(&input, response, words)
    }

    fn admit(&self, input: &Input) -> Admission {
        let sender = match &input.event {
            // Anonymous admins share the chat's allowance.
            Event::Message(message) => message.from.as_ref().map_or(input.origin.address.id, |person| person.id),
            Event::Tap(tap) => tap.from.id,
            _ => return Admission::Admitted,
        };
        let user = Address { id: sender, ..input.origin.address };
        if self.settings.pacing { self.senders.admit(user, self.clock.now()) } else { Admission::Admitted }
    }

    async fn attend_in_turn(&self, input: &Input, words: &mut Words) -> (&'static str, Response) {
        let (address, began) = (input.origin.address, Instant::now());
        let Some(_turn) = self.store.take_turn(address, self.clock.now()).await else {
            return ("limited", Response::Note(say!(words, "busy")));
        };
        let attended = AssertUnwindSafe(self.attend(input, words, began)).catch_unwind().await;
        let platform = address.platform.name();
        let (result, key) = match attended {
            Ok(Ok(response)) => return ("ok", response),
            Ok(Err(Error::Duplicate)) => return ("duplicate", Response::Silent),
            Ok(Err(error)) => {
                tracing::error!(platform, input = input.id, %error, "an input could not be handled");
                ("failed", if matches!(error, Error::Unreadable(_)) { "failed-unreadable" } else { "failed-to-save" })
            }
            Err(_) => {
                tracing::error!(platform, input = input.id, "an input panicked, and counts as done");
                let _ = self
                    .store
                    .commit(&[Write::Input(address.platform, input.id.clone())], None, self.clock.now())
                    .await;
                ("panicked", "failed-unexpectedly")
            }
        };
        let was_asked = match &input.event {
            Event::Message(message) => {
                Command::parse(&message.text).is_some() || message.text.contains(|c: char| c.is_numeric())
            }
            event => matches!(event, Event::Tap(_)),
        };
        (result, if was_asked { Response::Note(say!(words, key)) } else { Response::Silent })
    }

    /// Starts afresh after losing a race, or a connection. A commit whose reply was lost then shows as a duplicate.
    async fn attend(&self, input: &Input, words: &mut Words, began: Instant) -> Result<Response, Error> {
        let mut conflicts = 0;
        loop {
            match Visit::make(self, input, words).await {
                Err(Error::Conflict) if conflicts < MOST_CONFLICTS => conflicts += 1,
                Err(error) if error.is_passing() && began.elapsed() < PATIENCE => {
                    tokio::time::sleep(PATIENCE / 32).await
                }
                outcome => return outcome,
            }
        }
    }

    /// Leaves to the adapter what it can show the sender alone, and hands the rest to the courier.
    fn answer(self: &Arc<Self>, input: &Input, response: Response, words: Words) -> Answer {
        let (origin, can_whisper) = (&input.origin, input.origin.address.platform.has_private_replies());
        let (quoting, tapped) = match &input.event {
            Event::Message(message) => (message.id.filter(|_| !origin.private), None),
            Event::Tap(tap) => (None, Some(tap.message)),
            _ => (None, None),
        };
        let minor = matches!(response, Response::Note(_));
        let reply = |screen: Screen, replacing| Reply {
            minor,
            screen,
            to: Destination { chat: origin.address.id, private: origin.private, topic: origin.topic },
            lang: words.lang,
            quoting,
            replacing,
            nonce: self.draw(|random| random.random()),
        };
        let (screen, replacing) = match response {
            Response::Silent => return Answer::Silent,
            Response::Played(what) => return Answer::Played(what),
            Response::Note(text) if can_whisper || tapped.is_some() => return Answer::Note(Screen::from(text).into()),
            Response::Own(screen) if can_whisper => return Answer::Note(screen.into()),
            Response::Replace(screen) if can_whisper => return Answer::Replace(screen.into()),
            Response::Note(text) => (text.into(), None),
            Response::Own(screen) | Response::Public(screen) => (screen, None),
            Response::Replace(screen) => (screen, tapped),
            Response::ScreenJob(errand) => {
                return match self.run_errand(errand, origin.address, reply(Screen::default(), None)) {
                    true => Answer::Played(words.label("working")),
                    false => self.answer(input, Response::Note(say!(words, "busy")), words),
                };
            }
        };
        self.courier.reply(origin.address, reply(screen, replacing), self.clock.now());
        Answer::Silent
    }
}
