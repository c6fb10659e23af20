//! Taps in a chat that the bot is not in, where one message is the challenge, the board and its menu.

use super::session_commands;
use crate::bot::{Handled, Reply, Request};
use crate::chat::{ButtonData, SessionCommand, say};
use crate::games::challenges::{self, Challenge};
use crate::games::{Refused, play};
use crate::session::{Action, OpenMenu, Permissions, Refusal, Session};
use crate::store::{Mark, Result, StoredSession, Subject, View, ViewKey, Write};

/// Keeps a tap's permit, whoever tapped and whatever comes of it. Gives the whole reply if the board had been left
/// behind, since its button was chosen for a game that has moved on.
pub async fn catch_up(request: &mut Request<'_>) -> Result<Option<Reply>> {
    let Some(tap) = request.input.tap().filter(|_| request.chat().address.is_inline()) else { return Ok(None) };
    let button = ButtonData::decode(&tap.data);
    let Some(view) = tapped_view(request, button).await? else { return Ok(None) };
    let Subject::Session(id) = view.key.subject else { return Ok(None) };
    keep_permit(request, view.key);
    let shown = request.tx.session(id).await?.and_then(|shown| Some(shown.as_match()?.game.key()));
    let is_current = match button {
        Some(ButtonData::Play { session, key, .. }) => Some((session, Some(key)) == (id, shown)),
        Some(ButtonData::Session(session, SessionCommand::More)) => Some(session == id),
        Some(ButtonData::Challenge(..)) => Some(false),
        _ => None,
    };
    // An edit that was lost, or that landed late, shows only by the buttons that it has left.
    if is_current == Some(false) {
        request.tx.mark(view.key, Mark::EDIT);
    }
    let is_left_behind = view.wanted > view.shown && (view.refusals > 0 || view.due > Some(request.tx.now));
    Ok((is_left_behind && is_current != Some(true)).then(|| Reply::toast(say!(request.words(), "inline-caught-up"))))
}

/// The id of a message that a command has made is first learnt from a tap on it.
async fn tapped_view(request: &mut Request<'_>, button: Option<ButtonData>) -> Result<Option<View>> {
    let views = || request.tx.store.views();
    if let Some(key) = request.tapped_view().await? {
        return views().get(key).await;
    }
    let Some(ButtonData::Session(session, _) | ButtonData::Play { session, .. }) = button else { return Ok(None) };
    let Some(session) = request.tx.session(session).await? else { return Ok(None) };
    let view = request.tx.store.views().get(ViewKey::main(&session, request.chat().id)).await?;
    Ok(view.filter(|view| view.message.is_none()))
}

/// In an inline chat, has a new offer shown on the message that was tapped or that answers the command.
pub fn show_here(request: &mut Request<'_>, offer: &Session) {
    keep_permit(request, ViewKey::main(offer, request.chat().id));
}

fn keep_permit(request: &mut Request<'_>, key: ViewKey) {
    if let Some(permit) = request.input.origin.permit.clone() {
        request.tx.write(Write::Permit { key, message: request.input.tap().map(|tap| tap.message), permit });
    }
}

/// No one accepts dice whose commitment they have not been shown.
pub async fn challenge_tapped(request: &mut Request<'_>, challenge: Challenge, command: SessionCommand) -> Handled {
    let session = match request.tapped_view().await? {
        Some(ViewKey { subject: Subject::Session(id), .. }) => request.session(id).await?,
        _ => take_up(request, challenge, command).await?,
    };
    if matches!(command, SessionCommand::Accept(_)) && !challenge.is_sealed_with(session.commitment()) {
        request.enter(&session)?;
        request.requester()?.may_accept(session.open_offer().ok_or(Refusal::OfferClosed)?)?;
        return Ok(Reply::note(say!(request.words(), "inline-sent-before")));
    }
    session_commands::run(request, &session, command).await
}

async fn take_up(request: &mut Request<'_>, challenge: Challenge, command: SessionCommand) -> Handled<StoredSession> {
    request.input.origin.permit.as_ref().ok_or(Refused::NoSuchSubject)?;
    request.speak(challenge.lang);
    request
        .change_chat_settings(|settings| (settings.is_pair, settings.lang) = (challenge.is_pair, Some(challenge.lang)));
    let (by, place) = (request.requester()?, request.place());
    let is_answered = matches!(command, SessionCommand::Accept(_) | SessionCommand::Decline);
    let session = challenges::take_up(&mut request.tx, &by, place, challenge, is_answered).await?;
    show_here(request, &session);
    Ok(session)
}

/// Whether a game's menus take the place of its board's buttons, since no message here can be for one player.
pub fn has_menus_on_the_board(request: &Request<'_>) -> bool {
    request.chat().address.is_inline() && !request.abilities().can_show_to_one
}

/// Opens the menu that the command asks for. Any other command closes it.
pub async fn menu_tapped(request: &mut Request<'_>, session: &StoredSession, command: SessionCommand) -> Handled {
    let Some(the_match) = session.as_match() else { return session_commands::run(request, session, command).await };
    let color = request.seat_here(session)?;
    let opens = matches!(command, SessionCommand::More | SessionCommand::Resign);
    if opens {
        Permissions { the_match, terms: &session.terms, color }.check(Action::Resign { whole_match: false })?;
    }
    if opens && session.terms.is_live() && the_match.game.mover() != color {
        return Ok(Reply::note(say!(request.words(), "inline-menu-covers")));
    }
    let menu = opens.then_some(OpenMenu { by: color, asks_to_resign: command == SessionCommand::Resign });
    play::set_menu(&mut request.tx, session, menu).await?;
    if opens {
        return Ok(Reply::silent());
    }
    let session = request.session(session.id).await?;
    session_commands::run(request, &session, command).await
}
