//! Bringing one view up to date.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::client::ChatClient;
use super::pacing::wait_after_refusal;
use super::rings::Call;
use super::{Destination, Failure, Posting};
use crate::games::{Showing, Transaction};
use crate::session::{DAY, Time};
use crate::store::{Chat, Item, Mark, Result, View, Write};
use crate::subjects::Presenter;

/// The view was read before its subject, so what is drawn is at least as new as `view.wanted`.
pub(super) async fn show(
    client: &mut ChatClient<'_>,
    presenter: &Presenter,
    results: &mut Transaction<'_>,
    chat: &Chat,
    view: View,
) -> Result<()> {
    let shown = |view| Write::ViewShown { view, sent_to: chat.address.id };
    let content = presenter.view(chat, view).await?;
    let Some(content) = content.filter(|content| !content.is_obsolete || view.message.is_some()) else {
        results.write(shown(view));
        return Ok(());
    };
    let to = Destination::of(chat, content.topic);
    let call = if view.mark.ping { Call::new(results, chat, &content).await? } else { Call::NONE };
    let (has_picture, screen) = (content.screen.attachment.is_some(), client.render(content.screen));
    let editable = view.message.filter(|_| !view.mark.repost && view.has_picture == has_picture);
    let sent = match editable {
        Some(message) => client.edit(to, message, &screen).await.map(|()| message),
        None => {
            let nonce = BuildHasherDefault::<DefaultHasher>::new().hash_one((
                view.key,
                view.wanted,
                content.revision,
                has_picture,
            ));
            client.post(to, &screen, Posting { alert: call.alert, reply_to: None, nonce }, content.spare_topic).await
        }
    };
    results.now = client.now();
    // A board that its player has deleted is no failure of the platform's.
    if let Some(shown) = content.awaited.filter(|_| sent != Err(Failure::MessageGone)) {
        let showing = match sent {
            Ok(_) => shown,
            Err(Failure::TopicGone) if editable.is_none() => Showing::ShutOut(chat.id),
            Err(_) => Showing::Failed,
        };
        client.queue.unsaved.showings.push((view.key.subject, showing));
    }
    match sent {
        Ok(message) => {
            call.note_made(results);
            results.write(shown(View { message: Some(message), has_picture, ..view }));
            if let Some(old) = view.message.filter(|&old| old != message) {
                let removal = Item::Remove { message: old, strip: view.key.role.stays() };
                results.enqueue(chat.id, view.key.subject, removal, view.mark.priority);
            }
            client.metrics.board_seconds.observe(results.now.since(view.due.unwrap_or_default()).as_secs_f64());
        }
        // An edit that timed out could still land on top of a later one, so that message is given up too.
        Err(Failure::MessageGone | Failure::TimedOut | Failure::TopicGone | Failure::Rejected(_))
            if editable.is_some() =>
        {
            if content.is_obsolete {
                results.write(shown(view));
            } else {
                results.mark(view.key, Mark::REPOST.with_priority(view.mark.priority));
            }
        }
        Err(Failure::TopicGone | Failure::Rejected(_)) => results.write(put_off(view, results.now)),
        Err(Failure::NoAttachments) if has_picture => {
            results.write(Write::ForbidPictures { chat: chat.id, until: results.now + DAY })
        }
        Err(Failure::NoAttachments) => client.give_up_on_chat(),
        Err(_) => {}
    }
    Ok(())
}

pub(super) fn put_off(view: View, now: Time) -> Write {
    Write::ViewRefused { view, until: now + wait_after_refusal(view.refusals) }
}
