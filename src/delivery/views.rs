//! Bringing one view up to date.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::caller::Caller;
use super::coach::{self, Drawn};
use super::pacing::wait_after_refusal;
use super::{Destination, Failure, Posting, Presenter, render, tournaments};
use crate::chat::Screen;
use crate::games::Showing;
use crate::rules::Color;
use crate::session::{DAY, Match, SessionId, Status, TournamentId};
use crate::store::{Chat, Error, Item, Mark, Result, Role, Subject, Transaction, View, Write, retry_conflicts};

/// A view's newest content.
struct Content {
    screen: Screen,
    topic: Option<i64>,
    spare_topic: Option<i64>,
    /// Of the subject that it was made from.
    revision: i64,
    /// Whether it is worth an edit but not a new message, like a challenge that came to nothing.
    is_obsolete: bool,
    /// What showing it would tell a clock, or a live game that has yet to start.
    awaited: Option<(SessionId, Showing)>,
}

impl From<Drawn> for Content {
    fn from(Drawn { screen, topic, revision }: Drawn) -> Content {
        Content { screen, topic, spare_topic: None, revision, is_obsolete: false, awaited: None }
    }
}

/// The view was read before its subject, so what is drawn is at least as new as `view.wanted`.
pub(super) async fn show(
    caller: &mut Caller<'_>,
    presenter: &Presenter,
    outcome: &mut Transaction<'_>,
    chat: &Chat,
    view: View,
) -> Result<()> {
    let shown = |view| Write::ViewShown { view, sent_to: chat.address.id };
    let content = retry_conflicts(|| content(presenter, chat, view)).await?;
    let Some(content) = content.filter(|content| !content.is_obsolete || view.message.is_some()) else {
        outcome.write(shown(view));
        return Ok(());
    };
    let to = Destination { chat: chat.address.id, private: chat.private, topic: content.topic };
    let (has_picture, screen) = (content.screen.attachment.is_some(), render(content.screen));
    let editable = view.message.filter(|_| !view.mark.repost && view.has_picture == has_picture);
    let sent = match editable {
        Some(message) => caller.edit(to, message, &screen).await.map(|()| message),
        None => {
            let nonce = BuildHasherDefault::<DefaultHasher>::new().hash_one((
                view.key,
                view.wanted,
                content.revision,
                has_picture,
            ));
            caller
                .post(to, &screen, Posting { notify: view.mark.ping, reply_to: None, nonce }, content.spare_topic)
                .await
        }
    };
    outcome.now = caller.now();
    // A board that its player has deleted is no failure of the platform's.
    if let Some((session, shown)) = content.awaited.filter(|_| sent != Err(Failure::MessageGone)) {
        let showing = match sent {
            Ok(_) => shown,
            Err(Failure::TopicGone) if editable.is_none() => Showing::ShutOut(chat.id),
            Err(_) => Showing::Failed,
        };
        caller.queue.unsaved.showings.push((session, showing));
    }
    match sent {
        Ok(message) => {
            outcome.write(shown(View { message: Some(message), has_picture, ..view }));
            if let Some(old) = view.message.filter(|&old| old != message) {
                // A challenge stays, for its commitment.
                let removal =
                    Item::Remove { message: old, strip: matches!(view.key.role, Role::Offer | Role::Pairing(_)) };
                outcome.enqueue(chat.id, view.key.subject, removal, view.mark.priority);
            }
            caller.metrics.board_seconds.observe(outcome.now.since(view.due.unwrap_or_default()).as_secs_f64());
        }
        // An edit that timed out could still land on top of a later one, so that message is given up too.
        Err(Failure::MessageGone | Failure::TimedOut | Failure::TopicGone | Failure::Rejected(_))
            if editable.is_some() =>
        {
            if content.is_obsolete {
                outcome.write(shown(view));
            } else {
                outcome.mark(view.key, Mark::REPOST.with_priority(view.mark.priority));
            }
        }
        Err(Failure::TopicGone | Failure::Rejected(_)) => {
            outcome.write(Write::ViewRefused { view, until: outcome.now + wait_after_refusal(view.refusals) });
        }
        Err(Failure::NoAttachments) if has_picture => {
            outcome.write(Write::ForbidPictures { chat: chat.id, until: outcome.now + DAY })
        }
        Err(Failure::NoAttachments) => caller.give_up_on_chat(),
        Err(_) => {}
    }
    Ok(())
}

/// `None` for a subject that is gone or cannot be read, so that it holds up no other.
async fn content(presenter: &Presenter, chat: &Chat, view: View) -> Result<Option<Content>> {
    let mut tx = presenter.games.begin();
    let content = match view.key.subject {
        Subject::Session(id) => session_content(presenter, &mut tx, chat, id, view).await,
        Subject::Tournament(id) => tournament_content(presenter, &tx, chat, id, view.key.role).await,
        Subject::Exercise(id) => Ok(coach::exercise(presenter, &mut tx, chat, id).await?.map(Content::from)),
        Subject::Daily(id) => Ok(coach::daily(presenter, &tx, chat, id).await?.map(Content::from)),
        Subject::Club(_) => Ok(None),
    };
    tx.verify().await?;
    content.or_else(|error| {
        let Error::Unreadable(_) = error else { return Err(error) };
        tracing::error!(%error);
        Ok(None)
    })
}

async fn tournament_content(
    presenter: &Presenter,
    tx: &Transaction<'_>,
    chat: &Chat,
    id: TournamentId,
    role: Role,
) -> Result<Option<Content>> {
    let drawn = tournaments::view(presenter, tx, chat, id, role).await?;
    Ok(drawn.map(|tournaments::Drawn { screen, topic, revision, is_obsolete }| Content {
        screen,
        topic,
        spare_topic: None,
        revision,
        is_obsolete,
        awaited: None,
    }))
}

async fn session_content(
    presenter: &Presenter,
    tx: &mut Transaction<'_>,
    chat: &Chat,
    id: SessionId,
    view: View,
) -> Result<Option<Content>> {
    let Some(session) = tx.session(id).await? else { return Ok(None) };
    let viewing = presenter.viewing(tx, &session, chat).await?;
    let the_match = session.as_match().filter(|_| view.key.role == Role::Board);
    // Someone who is on their page sees nothing in the chat, unless it calls them.
    let is_seen = |the_match: &Match| {
        viewing.state.own_seats[the_match.game.mover()]
            && (view.mark.ping || !the_match.on_turn().has_page_open(tx.now))
    };
    let waiting = the_match.filter(|the_match| the_match.awaits_showing() && is_seen(the_match));
    let is_awaited = |&color: &Color| {
        chat.private
            && viewing.state.own_seats[color]
            && the_match.is_some_and(|the_match| the_match.waits_to_start_for(color))
    };
    let turn = waiting.map(|the_match| Showing::Turn(the_match.game.key()));
    let private_board = Color::BOTH.into_iter().find(is_awaited).map(Showing::PrivateBoard);
    Ok(Some(Content {
        screen: the_match.map_or_else(|| viewing.offer(), |the_match| viewing.board(the_match)),
        topic: session.place_in(chat.id).and_then(|place| place.topic),
        spare_topic: session.place_in(chat.id).and_then(|place| place.spare_topic),
        revision: session.revision,
        is_obsolete: session.status() == Status::Closed,
        awaited: turn.or(private_board).map(|showing| (id, showing)),
    }))
}
