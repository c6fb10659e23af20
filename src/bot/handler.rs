//! The way of every input: its limit, its place in its chat's order, its commit, and its answer.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use backon::{ConstantBuilder, Retryable};
use futures_util::FutureExt;
use rand::RngExt;

use super::chat_order::ChatOrder;
use super::follow_up::FollowUp;
use super::input_limit::{Admission, InputLimit};
use super::reply::{Reply, RequestError};
use super::request::Request;
use super::{commands, membership, private_boards};
use crate::chat::screens::{self, ScreenJob};
use crate::chat::{Answer, Command, Event, Input, Screen, Words, say};
use crate::delivery::{Delivery, Destination, Presenter, QueuedReply, render};
use crate::games::{ActError, JobOwner, Jobs};
use crate::metrics::Metrics;
use crate::platform::{Address, Platform};
use crate::session::Time;
use crate::store::{Error, Result, retry_conflicts};

/// How long an input waits for a database that is out of reach, before its sender is told.
const PATIENCE: Duration = Duration::from_secs(8);
/// In tests time is turned by hand, so waiting would heal nothing.
const RETRIES: ConstantBuilder = if cfg!(test) {
    ConstantBuilder::new().with_delay(Duration::ZERO).with_max_times(1)
} else {
    ConstantBuilder::new().with_delay(Duration::from_millis(250)).with_max_times(32)
};

/// Whether an input can be brought again, and whether it has been.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    Only,
    First,
    Repeat,
}

/// The input was not committed, and can be later. It holds what to tell the sender meanwhile.
#[derive(Debug)]
pub struct Postponed(pub Box<Answer>);

pub(super) struct Handler {
    presenter: Arc<Presenter>,
    delivery: Arc<Delivery>,
    jobs: Arc<Jobs>,
    metrics: Arc<Metrics>,
    order: ChatOrder,
    limit: Option<InputLimit>,
}

impl Handler {
    pub fn new(
        presenter: Arc<Presenter>,
        delivery: Arc<Delivery>,
        jobs: Arc<Jobs>,
        metrics: Arc<Metrics>,
        pacing: bool,
    ) -> Handler {
        Handler {
            presenter,
            delivery,
            jobs,
            metrics,
            order: ChatOrder::default(),
            limit: pacing.then(InputLimit::default),
        }
    }

    pub fn trim(&self, now: Time) {
        self.order.trim();
        self.limit.iter().for_each(|limit| limit.trim(now));
    }

    pub async fn handle(&self, input: &Input, attempt: Attempt) -> std::result::Result<Answer, Postponed> {
        let (began, address) = (Instant::now(), input.origin.address);
        let count = |result| {
            self.metrics.count_input(address.platform, result);
            self.metrics.input_seconds.observe(began.elapsed().as_secs_f64());
        };
        let admission = if attempt == Attempt::Repeat { Admission::Admitted } else { self.admit(input) };
        if admission != Admission::Admitted {
            count("limited");
            let costs_no_post = matches!(input.event, Event::Tap(_)) || address.platform.has_private_replies();
            let is_told = admission == Admission::Warned || costs_no_post;
            return Ok(if is_told { self.tell(input, "limit-inputs") } else { Answer::Silent });
        }
        let Some(turn) = self.order.lock(address).await else {
            count("limited");
            return Ok(self.tell(input, "busy"));
        };
        match AssertUnwindSafe(self.commit_patiently(input, began)).catch_unwind().await {
            Ok(Ok((reply, words))) => {
                count("ok");
                drop(turn);
                let reply = self.completed(input, reply, words).await;
                Ok(self.answer(input, reply, words))
            }
            Ok(Err(Error::Duplicate)) => {
                count("duplicate");
                Ok(Answer::Silent)
            }
            Ok(Err(error)) => {
                count("failed");
                self.fail(input, attempt, &error)
            }
            Err(_) => {
                count("panicked");
                Ok(self.give_up_after_panic(input).await)
            }
        }
    }

    fn admit(&self, input: &Input) -> Admission {
        let sender = match &input.event {
            // Anonymous admins share the chat's allowance.
            Event::Message(message) => message.from.as_ref().map_or(input.origin.address.id, |person| person.id),
            Event::Tap(tap) => tap.from.id,
            _ => return Admission::Admitted,
        };
        let user = Address { id: sender, ..input.origin.address };
        self.limit.as_ref().map_or(Admission::Admitted, |limit| limit.admit(user, self.now()))
    }

    /// Starts afresh after losing a race, or a connection. A commit whose reply was lost then shows as a duplicate.
    async fn commit_patiently(&self, input: &Input, began: Instant) -> Result<(Reply, Words)> {
        let attempt = || retry_conflicts(|| self.commit(input));
        attempt.retry(RETRIES).when(|error| matches!(error, Error::Unavailable(_)) && began.elapsed() < PATIENCE).await
    }

    async fn commit(&self, input: &Input) -> Result<(Reply, Words)> {
        let sender = input.sender();
        if sender.is_some_and(|person| person.is_bot) {
            return Ok((Reply::Silent, self.words_for(input)));
        }
        if !matches!(input.event, Event::Message(_) | Event::Tap(_) | Event::Joined) {
            return Ok((membership::handle(&self.presenter.games, input).await?, self.words_for(input)));
        }
        let mut request = Request::begin(&self.presenter, &self.jobs, input, sender).await?;
        let untouched = request.tx.savepoint();
        let reply = match commands::dispatch(&mut request).await {
            Ok(reply) => reply,
            Err(error) => {
                request.tx.roll_back_to(untouched.clone());
                refusal(error, request.words())?
            }
        };
        // A refusal is recorded too, or its redelivery might be obeyed. But an answer that changes nothing is still
        // given when the disk is full.
        match request.tx.commit().await {
            Err(Error::Unwritable(_)) if !request.tx.has_changed_since(&untouched) => request.tx.verify().await?,
            committed => committed?,
        }
        Ok((reply, request.words()))
    }

    async fn completed(&self, input: &Input, reply: Reply, words: Words) -> Reply {
        let Reply::BoardMoved(board) = reply else { return reply };
        let (store, bot) =
            (&self.presenter.games.store, self.presenter.connections.identity(input.origin.address.platform));
        private_boards::after_delivery(store, board, bot, words, self.delivery.is_running()).await
    }

    fn fail(&self, input: &Input, attempt: Attempt, error: &Error) -> std::result::Result<Answer, Postponed> {
        if attempt != Attempt::Repeat {
            tracing::error!(platform = input.origin.address.platform.name(), input = input.id, %error, "an input could not be handled");
        }
        let may_heal = match error {
            Error::Unavailable(_) | Error::Conflict => true,
            // A full disk may stay full for hours, and a tap is easily made again.
            Error::Unwritable(_) => !matches!(input.event, Event::Tap(_)),
            _ => false,
        };
        match (attempt, error) {
            (Attempt::First, _) if may_heal => Err(Postponed(Box::new(self.apologise(input, "waiting-to-save")))),
            (Attempt::Repeat, _) if may_heal => Err(Postponed(Box::new(Answer::Silent))),
            (_, Error::Unreadable(_)) => Ok(self.apologise(input, "failed-unreadable")),
            _ => Ok(self.apologise(input, "failed-to-save")),
        }
    }

    async fn give_up_after_panic(&self, input: &Input) -> Answer {
        let platform = input.origin.address.platform;
        tracing::error!(platform = platform.name(), input = input.id, "an input panicked, and counts as done");
        let mut tx = self.presenter.games.begin();
        tx.record_input(platform, &input.id);
        let _ = tx.commit().await;
        self.apologise(input, "failed-unexpectedly")
    }

    /// Only to someone who seems to have asked for something, since the rest is conversation.
    fn apologise(&self, input: &Input, key: &str) -> Answer {
        let was_asked = match &input.event {
            Event::Message(message) => {
                Command::parse(&message.text).is_some() || message.text.contains(char::is_numeric)
            }
            event => matches!(event, Event::Tap(_)),
        };
        if was_asked { self.tell(input, key) } else { Answer::Silent }
    }

    fn tell(&self, input: &Input, key: &str) -> Answer {
        let words = self.words_for(input);
        self.answer(input, Reply::Note(say!(words, key)), words)
    }

    /// The chat's language as far as it is known without the database.
    fn words_for(&self, input: &Input) -> Words {
        let chat = self.presenter.games.store.cache.chat_at(input.origin.address, self.now());
        let unknown = input.private_lang().unwrap_or(self.presenter.default_lang);
        Words::new(chat.map_or(unknown, |chat| self.presenter.lang_of(&chat)))
    }

    /// Leaves to the adapter what it can show the sender alone, and hands the rest to delivery.
    fn answer(&self, input: &Input, reply: Reply, words: Words) -> Answer {
        let has_private_replies = input.origin.address.platform.has_private_replies();
        let tapped = if let Event::Tap(tap) = &input.event { Some(tap.message) } else { None };
        let queued = match reply {
            Reply::Silent | Reply::BoardMoved(_) => return Answer::Silent,
            Reply::Link { url, .. } if tapped.is_some() => return Answer::Link(url),
            Reply::Link { text, .. } => self.queued_reply(input, text.into(), words),
            Reply::Played(what) => return Answer::Played(what),
            Reply::Note(text) if has_private_replies || tapped.is_some() => return Answer::Note(render(text.into())),
            Reply::Own(screen) if has_private_replies => return Answer::Note(render(screen)),
            Reply::Secret(screen) if input.origin.address.platform != Platform::Telegram => {
                return Answer::Note(render(screen));
            }
            Reply::Replace(screen) if has_private_replies => return Answer::Replace(render(screen)),
            Reply::FollowUp(follow_up) => return self.start_follow_up(input, *follow_up, words),
            Reply::Job(job) => return self.start_job(input, job, words),
            Reply::Note(text) => QueuedReply { minor: true, ..self.queued_reply(input, text.into(), words) },
            Reply::Own(screen) | Reply::Secret(screen) | Reply::Public(screen) => {
                self.queued_reply(input, screen, words)
            }
            Reply::Replace(screen) => QueuedReply { replacing: tapped, ..self.queued_reply(input, screen, words) },
        };
        self.delivery.reply(input.origin.address, queued);
        Answer::Silent
    }

    fn start_job(&self, input: &Input, job: ScreenJob, words: Words) -> Answer {
        let (chat, reply) = (input.origin.address, self.queued_reply(input, Screen::default(), words));
        let (jobs, delivery, clock) = (self.jobs.clone(), self.delivery.clone(), self.presenter.games.clock.clone());
        let started = self.jobs.start(JobOwner::Chat(chat), async move {
            let screen =
                jobs.compute(job.size, job.work).await.unwrap_or_else(|| say!(words, "failed-unexpectedly").into());
            delivery.reply(chat, QueuedReply { screen, queued: clock.now(), ..reply });
        });
        if started {
            Answer::Played(words.label("working"))
        } else {
            self.answer(input, Reply::Note(say!(words, "busy")), words)
        }
    }

    fn start_follow_up(&self, input: &Input, mut follow_up: FollowUp, words: Words) -> Answer {
        let (chat, reply) = (input.origin.address, self.queued_reply(input, Screen::default(), words));
        let first = follow_up.first.take().map(|screen| self.answer(input, Reply::Public(screen), words));
        let (jobs, delivery, games) = (self.jobs.clone(), self.delivery.clone(), self.presenter.games.clone());
        let fallback = follow_up.fallback().map_or(Reply::Note(say!(words, "busy")), Reply::Public);
        let started = self.jobs.start(JobOwner::Chat(chat), async move {
            let screen = follow_up.run(&games, &jobs).await.unwrap_or_else(|error| {
                tracing::error!(%error, "a reply could not be made");
                Some(say!(words, "failed-unexpectedly").into())
            });
            if let Some(screen) = screen {
                delivery.reply(chat, QueuedReply { screen, queued: games.clock.now(), ..reply });
            }
        });
        match first {
            Some(answer) => answer,
            None if started => Answer::Played(words.label("working")),
            None => self.answer(input, fallback, words),
        }
    }

    fn queued_reply(&self, input: &Input, screen: Screen, words: Words) -> QueuedReply {
        let origin = &input.origin;
        QueuedReply {
            screen,
            to: Destination { chat: origin.address.id, private: origin.private, topic: origin.topic },
            lang: words.lang,
            quoting: if let Event::Message(message) = &input.event {
                message.id.filter(|_| !origin.private)
            } else {
                None
            },
            replacing: None,
            nonce: self.presenter.games.random.draw(|random| random.random()),
            minor: false,
            queued: self.now(),
        }
    }

    fn now(&self) -> Time {
        self.presenter.games.clock.now()
    }
}

/// Puts a refusal into words. A failure of the store is none.
fn refusal(error: RequestError, words: Words) -> Result<Reply> {
    Ok(match error {
        RequestError::Refused(reply) => *reply,
        RequestError::Game(ActError::Refused(refusal)) => Reply::Note(screens::refusal(words, refusal, None)),
        RequestError::Game(ActError::Limit(limit)) => Reply::Note(screens::over_limit(words, limit)),
        RequestError::Game(ActError::NoSuchSession) => Reply::Note(say!(words, "unknown-button")),
        RequestError::Game(ActError::Store(error)) => return Err(error),
    })
}
