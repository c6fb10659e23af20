//! `/timezone`: the sender's own in their private chat, and the chat's in a group.

use crate::bot::{Handled, Reply, Request};
use crate::chat::{Screen, Text, read_switch, read_zone, say, screens};
use crate::session::Zone;

pub async fn command(request: &mut Request<'_>, typed: &str) -> Handled {
    let (words, is_private) = (request.words(), request.chat().private);
    if typed.is_empty() {
        return Ok(Reply::own(page(request)));
    }
    if !is_private && !request.input.from_admin {
        return Err(say!(words, "zone-admins-only").into());
    }
    let zone = match read_switch(typed) {
        Some(false) => None,
        _ => Some(read_zone(typed).map_err(|bad| screens::bad_zone(words, typed, &bad))?),
    };
    if is_private {
        return set_own(request, zone).map(Reply::own);
    }
    request.change_chat_settings(|settings| settings.zone = zone);
    Ok(Reply::public(screens::zone_line(words, false, zone, request.tx.now).into()))
}

/// The zones that count here, and buttons for the sender's own.
pub fn page(request: &Request<'_>) -> Screen {
    let (words, chat, now) = (request.words(), request.chat(), request.tx.now);
    let mut text =
        if chat.private { Text::default() } else { screens::zone_line(words, false, chat.settings.zone, now) };
    let Ok(player) = request.sender() else { return text.into() };
    let question = screens::zone_question(words, player.address.id);
    text.line(screens::zone_line(words, true, player.preferences.zone, now));
    text.paragraph(question.text);
    Screen { text, ..question }
}

pub fn set_own(request: &mut Request<'_>, zone: Option<Zone>) -> Handled<Text> {
    request.change_sender(|player| (player.preferences.zone, player.preferences.was_asked_zone) = (zone, true))?;
    Ok(screens::zone_line(request.words(), true, zone, request.tx.now))
}
