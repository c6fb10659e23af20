//! The way of every input: its limit, its place in its chat's order, its commit, and its answer.

use std::panic::AssertUnwindSafe;
use std::time::{Duration, Instant};

use backon::Retryable;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::club::membership;
use super::input_limit::Admission;
use super::owner::{access, status};
use super::play::inline;
use super::reply::RequestError;
use super::responder::Responder;
use super::{Checks, Command, Handled, Reply, Request, Service, buttons, general};
use crate::chat::{Answer, Event, Input, Words, say};
use crate::games::{ActError, Refused};
use crate::platform::Address;
use crate::session::Refusal;
use crate::store::{Error, Result, retry_conflicts};

/// How long an input waits for a database that is out of reach, before its sender is told.
const PATIENCE: Duration = Duration::from_secs(8);

/// Whether an input can be brought again, and whether it has been.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Submission {
    Only,
    First,
    Repeat,
}

/// The input was not committed, and can be later. It holds what to tell the sender meanwhile.
#[derive(Debug)]
pub struct Postponed(pub Box<Answer>);

/// One input on its way.
#[derive(Clone, Copy)]
pub(super) struct Handler<'a> {
    pub service: &'a Service,
    pub input: &'a Input,
}

impl<'a> Handler<'a> {
    /// `slot` gives the input's place in its chat's order, and `None` if there is no room. That is held until the commit.
    pub async fn handle<S>(
        self,
        submission: Submission,
        slot: impl Future<Output = Option<S>>,
    ) -> std::result::Result<Answer, Postponed> {
        let (began, origin, metrics) = (Instant::now(), &self.input.origin, &self.service.metrics);
        let count = |result| {
            metrics.count_input(origin.address.platform, result);
            metrics.input_seconds.observe(began.elapsed().as_secs_f64());
        };
        let admission = if submission == Submission::Repeat { Admission::Admitted } else { self.admit() };
        if admission != Admission::Admitted {
            count("limited");
            let is_told =
                admission == Admission::Warned || self.input.tap().is_some() || origin.abilities.can_show_to_one;
            return Ok(if is_told { self.tell("limit-inputs") } else { Answer::Silent });
        }
        let Some(slot) = slot.await else {
            count("limited");
            return Ok(self.tell("busy"));
        };
        match AssertUnwindSafe(self.commit_patiently(began)).catch_unwind().await {
            Ok(Ok((reply, words))) => {
                count("ok");
                drop(slot);
                Ok(Responder { service: self.service, input: self.input, words }.follow_through(reply).await)
            }
            Ok(Err(Error::Duplicate)) => {
                count("duplicate");
                Ok(Answer::Silent)
            }
            Ok(Err(error)) => {
                count("failed");
                self.fail(submission, &error)
            }
            Err(_) => {
                count("panicked");
                Ok(self.give_up_after_panic().await)
            }
        }
    }

    fn admit(self) -> Admission {
        let sender = match &self.input.event {
            // Anonymous admins share the chat's allowance.
            Event::Message(message) => message.from.as_ref().map_or(self.input.origin.address.id, |person| person.id),
            Event::Tap(tap) => tap.from.id,
            _ => return Admission::Admitted,
        };
        let user = Address { id: sender, ..self.input.origin.address };
        self.service.limit.as_ref().map_or(Admission::Admitted, |limit| limit.admit(user, self.service.games.now()))
    }

    /// Starts afresh after losing a race, or a connection. A commit whose reply was lost then shows as a duplicate.
    async fn commit_patiently(self, began: Instant) -> Result<(Reply, Words)> {
        let attempt = || retry_conflicts(|| self.commit());
        let retries = self.service.database_retries;
        attempt.retry(retries).when(|error| matches!(error, Error::Unavailable(_)) && began.elapsed() < PATIENCE).await
    }

    fn commit(self) -> BoxFuture<'a, Result<(Reply, Words)>> {
        Box::pin(async move {
            if self.input.sender().is_some_and(|person| person.is_bot) {
                return Ok((Reply::silent(), self.words_for()));
            }
            if !matches!(self.input.event, Event::Message(_) | Event::Tap(_) | Event::Joined) {
                return Ok((membership::handle(&self.service.games, self.input).await?, self.words_for()));
            }
            let mut request = Request::begin(self.service, self.input).await?;
            let caught_up = inline::catch_up(&mut request).await?;
            let untouched = request.tx.savepoint();
            let handled = match caught_up {
                Some(reply) => Ok(reply),
                None => obey(&mut request).await,
            };
            let reply = match handled {
                Ok(reply) => reply,
                Err(error) => {
                    request.tx.roll_back_to(untouched.clone());
                    refusal(error, &request)?
                }
            };
            // A refusal is recorded too, or its redelivery might be obeyed. But an answer that changes nothing is still
            // given when the disk is full.
            match request.tx.commit().await {
                Err(Error::Unwritable(_)) if !request.tx.has_changed_since(&untouched) => request.tx.verify().await?,
                committed => committed?,
            }
            Ok((reply, request.words()))
        })
    }

    fn fail(self, submission: Submission, error: &Error) -> std::result::Result<Answer, Postponed> {
        if submission != Submission::Repeat {
            tracing::error!(platform = self.input.origin.address.platform.name(), input = self.input.id, %error, "an input could not be handled");
        }
        let may_heal = match error {
            Error::Unavailable(_) | Error::Conflict => true,
            // A full disk may stay full for hours, and a tap is easily made again.
            Error::Unwritable(_) => !matches!(self.input.event, Event::Tap(_)),
            _ => false,
        };
        match (submission, error) {
            (Submission::First, _) if may_heal => Err(Postponed(Box::new(self.apologise("waiting-to-save")))),
            (Submission::Repeat, _) if may_heal => Err(Postponed(Box::new(Answer::Silent))),
            (_, Error::Unreadable(_)) => Ok(self.apologise("failed-unreadable")),
            _ => Ok(self.apologise("failed-to-save")),
        }
    }

    async fn give_up_after_panic(self) -> Answer {
        let platform = self.input.origin.address.platform;
        tracing::error!(platform = platform.name(), input = self.input.id, "an input panicked, and counts as done");
        let mut tx = self.service.games.begin();
        tx.record_input(platform, &self.input.id);
        let _ = tx.commit().await;
        self.apologise("failed-unexpectedly")
    }

    /// Only to someone who seems to have asked for something, since the rest is conversation.
    fn apologise(self, key: &str) -> Answer {
        let was_asked = match &self.input.event {
            Event::Message(message) => {
                Command::parse(&message.text).is_some() || message.text.contains(char::is_numeric)
            }
            event => matches!(event, Event::Tap(_)),
        };
        if was_asked { self.tell(key) } else { Answer::Silent }
    }

    fn tell(self, key: &str) -> Answer {
        let words = self.words_for();
        Responder { service: self.service, input: self.input, words }.answer(Reply::note(say!(words, key)))
    }

    /// The chat's language as far as it is known without the database.
    fn words_for(self) -> Words {
        let chat = self.service.games.store().cache.chat_at(self.input.origin.address, self.service.games.now());
        let unknown = self.input.private_lang().unwrap_or(self.service.presenter.default_lang);
        Words::new(chat.map_or(unknown, |chat| self.service.presenter.lang_of(&chat)))
    }
}

async fn obey(request: &mut Request<'_>) -> Handled {
    let input = request.input;
    if let Some(reply) = access::turn_away(request).await? {
        return Ok(reply);
    }
    if let Some(reply) = Checks::of(input).turn_away(request).await? {
        return Ok(reply);
    }
    match &input.event {
        Event::Message(message) => match Command::parse(&message.text) {
            Some((command, words)) => command.run(request, &words).await,
            None => match status::typed(request, message).await? {
                Some(reply) => Ok(reply),
                None => general::conversation(request, message).await,
            },
        },
        Event::Tap(tap) => buttons::tapped(request, tap).await,
        _ => Ok(membership::greet(request)),
    }
}

/// Puts a refusal into words. A failure of the store is none.
fn refusal(error: RequestError, request: &Request<'_>) -> Result<Reply> {
    let refused = match error {
        RequestError::Refused(reply) => return Ok(*reply),
        RequestError::Game(ActError::Store(error)) => return Err(error),
        RequestError::Game(ActError::Refused(refused)) => refused,
    };
    // The board waits for a typed move, so its refusal is not among the notes that a busy chat may drop.
    let is_of_a_move =
        matches!(refused, Refused::Move(..) | Refused::Session(Refusal::RollFirst) | Refused::Exercise(_));
    let text = request.word(&refused);
    Ok(if is_of_a_move && request.input.tap().is_none() { Reply::own(text) } else { Reply::note(text) })
}
