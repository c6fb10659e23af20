//! Leaves to the adapter what it can show the sender itself, and hands the rest of a reply to delivery.

use futures_util::future::BoxFuture;
use rand::RngExt;

use super::reply::{Audience, Placement, Route, Then};
use super::{Reply, Service};
use crate::chat::{Answer, Input, Screen, Words, say};
use crate::delivery::{Alert, Destination, QueuedReply};
use crate::games::{Acted, JobOwner};
use crate::platform::Address;

pub(super) struct Responder<'a> {
    pub service: &'a Service,
    pub input: &'a Input,
    pub words: Words,
}

impl Responder<'_> {
    /// Also does whatever was waiting for the commit.
    pub async fn follow_through(&self, mut reply: Reply) -> Answer {
        if reply.closes_menu {
            self.close_menu();
        }
        match reply.then.take() {
            None => self.answer(reply),
            Some(Then::Reply(reply)) => self.answer(reply.await),
            Some(Then::Job(work, _)) if !self.input.origin.abilities.can_post => {
                self.answer(self.wait_for_job(work).await)
            }
            Some(Then::Job(work, if_busy)) => {
                let said_first = (reply.placement != Placement::Nowhere).then(|| self.answer(reply));
                let meanwhile = match (self.start_job(work), if_busy) {
                    (true, _) => Reply::toast(say!(self.words, "working")),
                    (false, Some(screen)) => Reply::public(*screen),
                    (false, None) => Reply::note(say!(self.words, "busy")),
                };
                said_first.unwrap_or_else(|| self.answer(meanwhile))
            }
        }
    }

    pub fn answer(&self, reply: Reply) -> Answer {
        let (origin, tap) = (&self.input.origin, self.input.tap());
        let route = reply.route(origin.abilities, origin.private, tap.is_some());
        let Reply { screen, placement, audience, .. } = reply;
        match (route, self.input.sender()) {
            (Route::Answer, _) => return self.own_answer(screen, placement),
            (Route::Chat, _) => {
                let replacing = tap.map(|tap| tap.message).filter(|_| placement == Placement::Tapped);
                let only_for = origin.receiver.filter(|_| audience == Audience::Sender && screen.attachment.is_none());
                let mut queued = QueuedReply { replacing, minor: placement == Placement::Note, ..self.queued(screen) };
                queued.to.only_for = only_for;
                self.service.delivery.reply(origin.address, queued);
            }
            (Route::PrivateChat, Some(sender)) => {
                let queued = QueuedReply { to: Destination::private(sender.id), quoting: None, ..self.queued(screen) };
                self.service.delivery.reply(Address { id: sender.id, ..origin.address }, queued);
            }
            (Route::PrivateChat, None) => return self.answer(Reply::note(say!(self.words, "anonymous-admin"))),
        }
        Answer::Silent
    }

    fn close_menu(&self) {
        let abilities = self.input.origin.abilities;
        if abilities.can_post && !abilities.can_show_to_one {
            self.answer(Reply::replace(Screen::default()));
        }
    }

    fn own_answer(&self, screen: Screen, placement: Placement) -> Answer {
        match placement {
            Placement::Nowhere => Answer::Silent,
            Placement::Toast => Answer::Played(screen.text.plain()),
            Placement::Link(url) if self.input.tap().is_some() => Answer::Link(url),
            Placement::Tapped => Answer::Replace(self.service.delivery.render(screen)),
            _ => Answer::Note(self.service.delivery.render(screen)),
        }
    }

    /// Where nothing can be posted afterwards, the job's message is the answer.
    async fn wait_for_job(&self, work: BoxFuture<'static, Acted<Option<Screen>>>) -> Reply {
        match self.service.games.jobs().run_now(JobOwner::Chat(self.input.origin.address), work).await {
            Some(done) => or_apology(done, self.words).map_or(Reply::silent(), Reply::own),
            None => Reply::note(say!(self.words, "busy")),
        }
    }

    /// False if too many are waiting.
    fn start_job(&self, work: BoxFuture<'static, Acted<Option<Screen>>>) -> bool {
        let (chat, words, reply) = (self.input.origin.address, self.words, self.queued(Screen::default()));
        let (games, delivery) = (self.service.games.clone(), self.service.delivery.clone());
        self.service.games.jobs().start(JobOwner::Chat(chat), async move {
            if let Some(screen) = or_apology(work.await, words) {
                delivery.reply(chat, QueuedReply { screen, queued: games.now(), ..reply });
            }
        })
    }

    fn queued(&self, screen: Screen) -> QueuedReply {
        let (origin, tx) = (&self.input.origin, self.service.games.begin());
        QueuedReply {
            screen,
            to: Destination { chat: origin.address.id, private: origin.private, topic: origin.topic, only_for: None },
            lang: self.words.lang,
            quoting: self.input.message().and_then(|message| message.id).filter(|_| !origin.private),
            replacing: None,
            nonce: tx.random.draw(|random| random.random()),
            minor: false,
            alert: Alert::None,
            receipt: None,
            queued: tx.now,
        }
    }
}

fn or_apology(done: Acted<Option<Screen>>, words: Words) -> Option<Screen> {
    done.unwrap_or_else(|error| {
        tracing::error!(%error, "a reply could not be made");
        Some(say!(words, "failed-unexpectedly").into())
    })
}
