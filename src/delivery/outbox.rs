//! Sending one entry of the outbox.

use super::client::ChatClient;
use super::rings::Call;
use super::{Alert, Destination, Failure, Posting};
use crate::games::Transaction;
use crate::platform::MessageId;
use crate::session::DAY;
use crate::store::{Chat, Item, OutboxEntry, Result, Write};
use crate::subjects::{Drawn, Presenter};

pub(super) async fn send(
    client: &mut ChatClient<'_>,
    presenter: &Presenter,
    results: &mut Transaction<'_>,
    chat: &Chat,
    entry: OutboxEntry,
) -> Result<()> {
    if let Item::Remove { message, strip } = entry.item {
        return remove(client, results, chat, &entry, message, strip).await;
    }
    let Some(drawn) = presenter.notice(chat, &entry).await? else {
        results.write(Write::Discard(entry.id));
        return Ok(());
    };
    match entry.item {
        Item::Leave { said: false } => say_goodbye(client, results, chat, entry, drawn).await,
        Item::Leave { said: true } => leave(client, results, chat, &entry).await,
        _ => post(client, results, chat, entry, drawn).await?,
    }
    Ok(())
}

/// The bot leaves whether or not it may say so, and a chat that was parked for refusing would never be left.
async fn say_goodbye(
    client: &mut ChatClient<'_>,
    results: &mut Transaction<'_>,
    chat: &Chat,
    entry: OutboxEntry,
    drawn: Drawn,
) {
    let posting = Posting { alert: Alert::None, reply_to: None, nonce: entry.made.0 as u64 };
    let said = client.post(Destination::of(chat, None), &client.render(drawn.screen), posting, None).await;
    client.queue.unsaved.chat_is_shut = false;
    if !said.is_err_and(|failure| failure.may_pass()) {
        results.write(Write::Discard(entry.id));
        results.write(Write::Enqueue(OutboxEntry { item: Item::Leave { said: true }, ..entry }));
    }
}

async fn leave(client: &mut ChatClient<'_>, results: &mut Transaction<'_>, chat: &Chat, entry: &OutboxEntry) {
    if !client.leave(chat).await.is_err_and(|failure| failure.may_pass()) {
        results.write(Write::Discard(entry.id));
        client.give_up_on_chat();
    }
}

async fn remove(
    client: &mut ChatClient<'_>,
    results: &mut Transaction<'_>,
    chat: &Chat,
    entry: &OutboxEntry,
    message: MessageId,
    strip: bool,
) -> Result<()> {
    let to = Destination::of(chat, None);
    let is_in_use = results.store.views().of_message(chat.id, message).await?.is_some();
    let removed = match (is_in_use, strip) {
        (true, _) => Ok(()),
        (false, true) => client.strip(to, message).await,
        (false, false) => client.delete(to, message).await,
    };
    if !strip && matches!(removed, Err(Failure::MessageGone | Failure::Rejected(_))) {
        results.enqueue(chat.id, entry.subject, Item::Remove { message, strip: true }, entry.priority);
    }
    if !removed.is_err_and(|failure| failure.may_pass()) {
        results.write(Write::Discard(entry.id));
    }
    Ok(())
}

async fn post(
    client: &mut ChatClient<'_>,
    results: &mut Transaction<'_>,
    chat: &Chat,
    entry: OutboxEntry,
    drawn: Drawn,
) -> Result<()> {
    let call = if drawn.is_reminder { Call::new(results, chat, &drawn).await? } else { Call::NONE };
    let Drawn { screen, topic, spare_topic, is_reminder, reply_to, .. } = drawn;
    let (to, screen) = (Destination::of(chat, topic), client.render(screen));
    if is_reminder {
        // It leaves the outbox before it is sent, and goes back only if it surely was not.
        let mut tx = client.games.begin();
        tx.write(Write::Dequeue(entry.id));
        tx.commit().await?;
    }
    match client.post(to, &screen, Posting { alert: call.alert, reply_to, nonce: entry.id as u64 }, spare_topic).await {
        Err(Failure::Throttled(_) | Failure::Unreachable(_) | Failure::Migrated(_)) if is_reminder => {
            results.write(Write::Enqueue(entry));
        }
        Ok(_) if is_reminder => call.note_made(results),
        _ if is_reminder => {}
        Err(Failure::NoAttachments) if screen.attachment.is_some() && chat.no_pictures_until <= results.now => {
            results.write(Write::ForbidPictures { chat: chat.id, until: results.now + DAY });
        }
        Err(failure) if failure.may_pass() || matches!(failure, Failure::Shut(_)) => {}
        _ => results.write(Write::Discard(entry.id)),
    }
    Ok(())
}
