//! Sending one entry of the outbox.

use super::caller::Caller;
use super::coach::{self, Drawn};
use super::{Destination, Failure, Posting, Presenter, render, tournaments};
use crate::chat::{Screen, Words, screens};
use crate::platform::MessageId;
use crate::session::{DAY, HOUR, SessionId};
use crate::store::{
    Chat, Error, Item, Notice, OutboxEntry, Result, Subject, TournamentNotice, Transaction, ViewKey, Write,
    retry_conflicts,
};

/// A message that is posted once.
struct Message {
    screen: Screen,
    topic: Option<i64>,
    spare_topic: Option<i64>,
    /// A reminder notifies, and is dropped sooner than doubled.
    is_reminder: bool,
    reply_to: Option<MessageId>,
}

impl From<Drawn> for Message {
    fn from(Drawn { screen, topic, .. }: Drawn) -> Message {
        Message { screen, topic, spare_topic: None, is_reminder: false, reply_to: None }
    }
}

pub(super) async fn send(
    caller: &mut Caller<'_>,
    presenter: &Presenter,
    outcome: &mut Transaction<'_>,
    chat: &Chat,
    entry: OutboxEntry,
) -> Result<()> {
    if let Item::Remove { message, strip } = entry.item {
        return remove(caller, outcome, chat, &entry, message, strip).await;
    }
    match retry_conflicts(|| message(presenter, chat, &entry)).await {
        Ok(Some(message)) => return post(caller, outcome, chat, entry, message).await,
        Ok(None) => {}
        Err(error @ Error::Unreadable(_)) => tracing::error!(%error),
        Err(error) => return Err(error),
    }
    outcome.write(Write::Discard(entry.id));
    Ok(())
}

async fn remove(
    caller: &mut Caller<'_>,
    outcome: &mut Transaction<'_>,
    chat: &Chat,
    entry: &OutboxEntry,
    message: MessageId,
    strip: bool,
) -> Result<()> {
    let to = Destination { chat: chat.address.id, private: chat.private, topic: None };
    let is_in_use = outcome.store.views().subject_of(chat.id, message).await?.is_some();
    let removed = match (is_in_use, strip) {
        (true, _) => Ok(()),
        (false, true) => caller.strip(to, message).await,
        (false, false) => caller.delete(to, message).await,
    };
    if !strip && matches!(removed, Err(Failure::MessageGone | Failure::Rejected(_))) {
        outcome.enqueue(chat.id, entry.subject, Item::Remove { message, strip: true }, entry.priority);
    }
    if !removed.is_err_and(|failure| failure.may_pass()) {
        outcome.write(Write::Discard(entry.id));
    }
    Ok(())
}

async fn post(
    caller: &mut Caller<'_>,
    outcome: &mut Transaction<'_>,
    chat: &Chat,
    entry: OutboxEntry,
    message: Message,
) -> Result<()> {
    let Message { screen, topic, spare_topic, is_reminder, reply_to } = message;
    let (to, screen) = (Destination { chat: chat.address.id, private: chat.private, topic }, render(screen));
    if is_reminder {
        // It leaves the outbox before it is sent, and goes back only if it surely was not.
        let mut tx = caller.games.begin();
        tx.write(Write::Dequeue(entry.id));
        tx.commit().await?;
    }
    match caller.post(to, &screen, Posting { notify: is_reminder, reply_to, nonce: entry.id as u64 }, spare_topic).await
    {
        Err(Failure::Throttled(_) | Failure::Unreachable(_) | Failure::Migrated(_)) if is_reminder => {
            outcome.write(Write::Enqueue(entry));
        }
        _ if is_reminder => {}
        Err(Failure::NoAttachments) if screen.attachment.is_some() && chat.no_pictures_until <= outcome.now => {
            outcome.write(Write::ForbidPictures { chat: chat.id, until: outcome.now + DAY });
        }
        Err(failure) if failure.may_pass() || matches!(failure, Failure::Shut(_)) => {}
        _ => outcome.write(Write::Discard(entry.id)),
    }
    Ok(())
}

/// `None` once it is out of date.
async fn message(presenter: &Presenter, chat: &Chat, entry: &OutboxEntry) -> Result<Option<Message>> {
    let mut tx = presenter.games.begin();
    let message = match (&entry.item, entry.subject.session()) {
        // Held up this long, it could arrive together with the next.
        (Item::Say(Notice::Reminder { .. } | Notice::YourTurn { .. }), _) if tx.now.since(entry.made) > HOUR => None,
        (Item::Say(notice), Some(session)) => session_notice(presenter, &mut tx, chat, session, *notice).await?,
        (Item::Tournament(notice), _) => tournament_notice(presenter, &tx, chat, entry.subject, *notice).await?,
        (Item::DailyAnswer(round), _) => coach::daily_answer(presenter, &tx, chat, round).await?.map(Message::from),
        (&Item::Podium { season, topic }, _) => podium(presenter, chat, season, topic).await?,
        _ => None,
    };
    tx.verify().await?;
    Ok(message)
}

async fn podium(presenter: &Presenter, chat: &Chat, season: i64, topic: Option<i64>) -> Result<Option<Message>> {
    let Some(season) = presenter.games.store.seasons().past(chat.club(), season).await? else { return Ok(None) };
    let screen = screens::podium(Words::new(presenter.lang_of(chat)), &season, chat.server);
    Ok(Some(Message { screen, topic, spare_topic: None, is_reminder: false, reply_to: None }))
}

async fn tournament_notice(
    presenter: &Presenter,
    tx: &Transaction<'_>,
    chat: &Chat,
    subject: Subject,
    notice: TournamentNotice,
) -> Result<Option<Message>> {
    use TournamentNotice::{GroupReminder, Reminder, Verdict, Warning};
    let Subject::Tournament(id) = subject else { return Ok(None) };
    let is_reminder = matches!(notice, Reminder { .. } | GroupReminder { .. } | Warning { .. } | Verdict { .. });
    let drawn = tournaments::notice(presenter, tx, chat, id, notice).await?;
    Ok(drawn.map(|drawn| Message {
        screen: drawn.screen,
        topic: drawn.topic,
        spare_topic: None,
        is_reminder,
        reply_to: None,
    }))
}

async fn session_notice(
    presenter: &Presenter,
    tx: &mut Transaction<'_>,
    chat: &Chat,
    id: SessionId,
    notice: Notice,
) -> Result<Option<Message>> {
    let Some(session) = tx.session(id).await? else { return Ok(None) };
    let on_turn = session.as_match().map(|the_match| the_match.seats[the_match.game.mover()].board_chat());
    let (title, link) = presenter.whereabouts(tx, &session, on_turn.unwrap_or(chat.id)).await?;
    let Some(screen) = presenter.viewing(tx, &session, chat).await?.notice(notice, &title, link) else {
        return Ok(None);
    };
    let is_reminder = notice.turn().is_some();
    let reply_to = if is_reminder { tx.store.views().message(ViewKey::main(&session, chat.id)).await? } else { None };
    let (topic, spare_topic) = session.place_in(chat.id).map_or((None, None), |place| (place.topic, place.spare_topic));
    Ok(Some(Message { screen, topic, spare_topic, is_reminder, reply_to }))
}
