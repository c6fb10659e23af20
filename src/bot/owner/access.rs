//! Turning away whoever an owner has barred, before anything that they ask is looked at.

use crate::bot::{Command, Handled, Reply, Request};
use crate::chat::{ButtonData, Event, Input, Text, say, screens};
use crate::games::admission;
use crate::store::{Admission, Result};

/// The reply to an input that may not be obeyed. Its changes are kept.
pub async fn turn_away(request: &mut Request<'_>) -> Handled<Option<Reply>> {
    judge_arrival(request).await?;
    if let Some(goodbye) = screens::owner::goodbye(request.words(), request.chat()) {
        let group = request.chat().clone();
        admission::leave(&mut request.tx, &group);
        return Ok(Some(to_sender_alone(request, goodbye.text)));
    }
    let is_refused =
        request.is_sender_banned() && !(is_about_being_forgotten(request.input) && is_answered_unseen(request));
    Ok(is_refused.then(|| to_sender_alone(request, say!(request.words(), "banned"))))
}

/// A group that was turned away is judged again, since the bot may be taking new ones by now.
async fn judge_arrival(request: &mut Request<'_>) -> Result<()> {
    let chat = request.chat();
    let is_first_word_in_a_server = chat.server.is_some() && (request.is_chat_new || chat.parked);
    let is_in_doubt = match chat.settings.admission {
        None => is_first_word_in_a_server || matches!(request.input.event, Event::Joined),
        Some(admission) => admission == Admission::TurnedAway,
    };
    if !is_in_doubt {
        return Ok(());
    }
    let Some(bot) = request.bot() else { return Ok(()) };
    let verdict = admission::came_too_late(&request.tx, chat, bot.id).await?.then_some(Admission::TurnedAway);
    if verdict != chat.settings.admission {
        request.change_chat_settings(|settings| settings.admission = verdict);
    }
    Ok(())
}

fn is_about_being_forgotten(input: &Input) -> bool {
    let command = input.message().and_then(|message| Command::parse(&message.text));
    let button = input.tap().and_then(|tap| ButtonData::decode(&tap.data));
    command.is_some_and(|(command, _)| command.name == "forget")
        || matches!(button, Some(ButtonData::Forget(..) | ButtonData::Dismiss(_)))
}

/// Or to no one, so that they cannot make the bot fill a group with refusals.
fn to_sender_alone(request: &Request<'_>, text: Text) -> Reply {
    if is_answered_unseen(request) { Reply::note(text) } else { Reply::silent() }
}

fn is_answered_unseen(request: &Request<'_>) -> bool {
    request.input.tap().is_some() || request.chat().private || request.abilities().can_show_to_one
}
