//! Delivering each kind of thing that a chat can be owed.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::trip::Trip;
use crate::bot::viewing::main_view;
use crate::chat::{MessageId, Words, say};
use crate::delivery::{Destination, Failure, Posting};
use crate::session::{HOUR, Notice, Session, SessionId, Status};
use crate::store::{Chat, Error, Item, Letter, Result, Role, Stored, View, Write};

/// A board that the platform rejects this often in a row waits for its next change, so that it holds up no other.
const MOST_REJECTIONS: u32 = 5;

fn destination(chat: &Chat, session: Option<&Session>) -> Destination {
    let topic = session.and_then(|session| session.place_in(chat.id)?.topic);
    Destination { chat: chat.address.id, private: chat.private, topic }
}

impl Trip<'_> {
    /// `None` also for one that cannot be read, whose parcels are dropped so that they hold up no other.
    async fn session(&self, id: SessionId) -> Result<Option<Stored>> {
        match self.service.store.session(id, Some(self.address)).await {
            Err(error @ Error::Unreadable(_)) => {
                tracing::error!(%error);
                Ok(None)
            }
            session => session,
        }
    }

    /// The view was read before its session, so what is drawn is at least as new as `view.wanted`.
    pub async fn show(&mut self, chat: &Chat, view: View) -> Result<()> {
        let (key, shown) = (view.key, |view| Write::Shown(view, chat.address.id));
        let session = self.session(key.session).await?;
        // A challenge that came to nothing is not worth a new message.
        let Some(session) = session.filter(|session| session.status() != Status::Closed || view.message.is_some())
        else {
            self.work.writes.push(shown(view));
            return Ok(());
        };
        let viewing = self.service.viewing(&session, chat).await?;
        let screen = match session.as_match() {
            Some(the_match) if key.role == Role::Board => viewing.board(the_match),
            _ => viewing.offer(),
        };
        let (to, has_picture, messenger) =
            (destination(chat, Some(&session)), screen.attachment.is_some(), self.messenger);
        let delivered = match view.message {
            Some(message) if !view.repost && view.has_picture == has_picture => {
                let edited = self.paid_call(to, messenger.edit(to, message, &screen.clone().into())).await;
                // An edit that timed out could still land on top of a later one, so that message is given up.
                if let Err(Failure::MessageGone | Failure::TimedOut | Failure::TopicGone | Failure::Rejected(_)) =
                    edited
                {
                    let is_closed = session.status() == Status::Closed;
                    self.work.writes.push(if is_closed { shown(view) } else { Write::Mark(key, Some(false)) });
                }
                edited.map(|()| message)
            }
            _ => {
                let nonce = BuildHasherDefault::<DefaultHasher>::new().hash_one((
                    key,
                    view.wanted,
                    session.revision,
                    has_picture,
                ));
                self.post(to, &screen, Posting { notify: view.ping, reply_to: None, nonce }).await
            }
        };
        match delivered {
            Ok(message) => {
                self.work.writes.push(shown(View { message: Some(message), has_picture, ..view }));
                if let Some(old) = view.message.filter(|&old| old != message) {
                    // A challenge stays, for its commitment.
                    self.work.post(chat.id, key.session, Item::Remove { message: old, strip: key.role == Role::Offer });
                }
                let waited = self.now().since(view.due.unwrap_or_default());
                self.service.metrics.board_seconds.observe(waited.as_secs_f64());
            }
            Err(Failure::NoAttachments) if !has_picture => self.park(),
            Err(Failure::Rejected(_) | Failure::TopicGone) if self.memory.failures >= MOST_REJECTIONS => {
                self.memory.failures = 0;
                self.work.writes.push(shown(view));
            }
            Err(_) => {}
        }
        Ok(())
    }

    pub async fn deliver(&mut self, chat: &Chat, letter: Letter) -> Result<()> {
        let done = match letter.item {
            Item::Remove { message, strip } => self.remove(chat, letter, message, strip).await?,
            Item::Say(notice) => self.say(chat, letter, notice).await?,
            Item::Unreadable => true,
        };
        self.work.writes.extend(done.then_some(Write::Discard(letter.id)));
        Ok(())
    }

    async fn remove(&mut self, chat: &Chat, letter: Letter, message: MessageId, strip: bool) -> Result<bool> {
        if self.service.store.session_shown_by(chat.id, message).await?.is_some() {
            return Ok(true);
        }
        let (to, messenger) = (destination(chat, None), self.messenger);
        let removed = match strip {
            true => self.paid_call(to, messenger.strip(to, message)).await,
            false => self.call(messenger.delete(to, message)).await,
        };
        if !strip && matches!(removed, Err(Failure::MessageGone | Failure::Rejected(_))) {
            self.work.post(chat.id, letter.session, Item::Remove { message, strip: true });
        }
        Ok(!removed.as_ref().is_err_and(may_pass))
    }

    async fn say(&mut self, chat: &Chat, letter: Letter, notice: Notice) -> Result<bool> {
        let service = self.service;
        // Held up this long, it could arrive together with the next.
        if matches!(notice, Notice::Reminder { .. } | Notice::YourTurn { .. }) && self.now().since(letter.made) > HOUR {
            return Ok(true);
        }
        let Some(session) = self.session(letter.session).await? else { return Ok(true) };
        let on_turn = session.as_match().map(|the_match| the_match.seats[the_match.game.mover()].place.chat);
        let (title, link) = service.whereabouts(&session, on_turn.unwrap_or(chat.id)).await?;
        let Some(screen) = service.viewing(&session, chat).await?.notice(notice, &title, link) else { return Ok(true) };
        let (to, nonce) = (destination(chat, Some(&session)), letter.id as u64);
        if notice.turn().is_none() {
            let posted = self.post(to, &screen, Posting { notify: false, reply_to: None, nonce }).await;
            let wants_text = screen.attachment.is_some() && posted == Err(Failure::NoAttachments);
            return Ok(
                !posted.is_err_and(|failure| wants_text || may_pass(&failure) || matches!(failure, Failure::Shut(_)))
            );
        }
        // A reminder leaves the outbox before it is sent, and goes back only if it surely was not.
        let board = service.store.view(main_view(&session, chat.id)).await?.and_then(|view| view.message);
        service.store.commit(&[Write::Claim(letter.id)], None, self.now()).await?;
        let posted = self.post(to, &screen, Posting { notify: true, reply_to: board, nonce }).await;
        if let Err(Failure::Throttled(_) | Failure::Unreachable(_) | Failure::Migrated(_)) = posted {
            self.work.writes.push(Write::Post(letter));
        }
        Ok(false)
    }

    pub async fn reply(&mut self) -> Result<()> {
        let (Some((queued, mut reply)), messenger) = (self.memory.replies.pop_front(), self.messenger) else {
            return Ok(());
        };
        self.memory.last_reply = self.now();
        let posting = Posting { notify: false, reply_to: reply.quoting, nonce: reply.nonce };
        let sent = match reply.replacing {
            Some(menu) => self.paid_call(reply.to, messenger.edit(reply.to, menu, &reply.screen.clone().into())).await,
            None => self.post(reply.to, &reply.screen, posting).await.map(drop),
        };
        match sent {
            Err(Failure::NoAttachments) if reply.screen.attachment.take().is_some() => {
                reply.screen.text.paragraph(say!(Words::new(reply.lang), "no-attachments"));
                // A chat may forbid files or animations and still take the board's photo.
                self.work.writes.retain(|write| !matches!(write, Write::NoPicturesUntil(..)));
            }
            Err(Failure::MessageGone) if reply.replacing.take().is_some() => {}
            Err(Failure::Throttled(_) | Failure::Unreachable(_) | Failure::Unsure(_) | Failure::TimedOut) => {}
            _ => return Ok(()),
        }
        self.memory.replies.push_front((queued, reply));
        Ok(())
    }
}

/// Whether the same call may work later.
fn may_pass(failure: &Failure) -> bool {
    matches!(
        failure,
        Failure::Throttled(_) | Failure::Unreachable(_) | Failure::Unsure(_) | Failure::TimedOut | Failure::Migrated(_)
    )
}
