//! Sending the first of a chat's replies.

use super::caller::Caller;
use super::{Failure, Posting, render};
use crate::chat::{Words, say};

pub(super) async fn send(caller: &mut Caller<'_>) {
    let Some(mut reply) = caller.queue.replies.pop_front() else { return };
    caller.queue.last_reply = caller.now();
    let (screen, posting) =
        (render(reply.screen.clone()), Posting { notify: false, reply_to: reply.quoting, nonce: reply.nonce });
    let sent = match reply.replacing {
        Some(menu) => caller.edit(reply.to, menu, &screen).await,
        None => caller.post(reply.to, &screen, posting, None).await.map(drop),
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
    caller.queue.replies.push_front(reply);
}
