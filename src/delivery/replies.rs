//! Sending the first of a chat's replies.

use std::time::Duration;

use super::client::ChatClient;
use super::{Destination, Failure, Posting};
use crate::chat::{Words, say};
use crate::platform::is_ephemeral;

/// How long after an input its sender can be answered alone.
const EPHEMERAL_WINDOW: Duration = Duration::from_secs(15);

pub(super) async fn send(client: &mut ChatClient<'_>) {
    let Some(mut reply) = client.queue.replies.pop_front() else { return };
    client.queue.last_reply = client.now();
    let is_in_time = client.now().since(reply.queued) < EPHEMERAL_WINDOW;
    let only_for = reply.to.only_for.filter(|_| reply.replacing.map_or(is_in_time, is_ephemeral));
    let (to, screen) = (Destination { only_for, ..reply.to }, client.render(reply.screen.clone()));
    let posting = Posting { alert: reply.alert, reply_to: reply.quoting, nonce: reply.nonce };
    let sent = match reply.replacing {
        Some(menu) if screen.text.is_empty() => return drop(client.delete(to, menu).await),
        Some(menu) => client.edit(to, menu, &screen).await,
        None => client.post(to, &screen, posting, None).await.map(drop),
    };
    match sent {
        // A chat may forbid files or animations and still take the board's photo, so this says nothing of boards.
        Err(Failure::NoAttachments) if reply.screen.attachment.take().is_some() => {
            reply.screen.text.paragraph(say!(Words::new(reply.lang), "no-attachments"));
        }
        Err(Failure::MessageGone) if reply.replacing.take().is_some() => {}
        // Nothing is sent this way that would do harm if all saw it.
        Err(Failure::MessageGone | Failure::Rejected(_)) if only_for.is_some() => reply.to.only_for = None,
        Err(failure) if failure.is_passing() => {}
        Ok(()) => return reply.receipt.iter().for_each(|receipt| _ = receipt.try_send(())),
        Err(_) => return,
    }
    client.queue.replies.push_front(reply);
}
