//! Sending the first of a chat's replies.

use super::client::ChatClient;
use super::{Failure, Posting};
use crate::chat::{Words, say};

pub(super) async fn send(client: &mut ChatClient<'_>) {
    let Some(mut reply) = client.queue.replies.pop_front() else { return };
    client.queue.last_reply = client.now();
    let (screen, posting) =
        (client.render(reply.screen.clone()), Posting { notify: false, reply_to: reply.quoting, nonce: reply.nonce });
    let sent = match reply.replacing {
        Some(menu) => client.edit(reply.to, menu, &screen).await,
        None => client.post(reply.to, &screen, posting, None).await.map(drop),
    };
    match sent {
        // A chat may forbid files or animations and still take the board's photo, so this says nothing of boards.
        Err(Failure::NoAttachments) if reply.screen.attachment.take().is_some() => {
            reply.screen.text.paragraph(say!(Words::new(reply.lang), "no-attachments"));
        }
        Err(Failure::MessageGone) if reply.replacing.take().is_some() => {}
        Err(Failure::Throttled(_) | Failure::Unreachable(_) | Failure::Unsure(_) | Failure::TimedOut) => {}
        _ => return,
    }
    client.queue.replies.push_front(reply);
}
