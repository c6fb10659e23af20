//! Keeping the bot to the topics or channels that an admin has chosen.

use crate::bot::checks::Outside;
use crate::bot::play::in_view;
use crate::bot::{Command, Handled, Reply, Request};
use crate::chat::{Origin, RoomsAction, Screen, clean_name, say, screens};
use crate::session::Status::{Offered, Playing, Shelved};
use crate::store::Room;

/// More would not fit in the message that lists them.
const MOST_ROOMS: usize = 10;
/// With more topics than this, the one that was told first may be told again.
const MOST_POINTED: usize = 200;

/// `/here`.
pub async fn choose_this(request: &mut Request<'_>, _: &str) -> Handled {
    Ok(Reply::own(change(request, RoomsAction::AddThis)?))
}

pub fn change(request: &mut Request<'_>, action: RoomsAction) -> Handled<Screen> {
    if request.chat().private {
        return Err(say!(request.words(), "rooms-groups-only").into());
    }
    let (here, mut rooms) = (room_of(&request.input.origin), request.chat().settings.rooms.clone());
    let (id, known) = (here.id, rooms.iter().position(|room| room.id == here.id));
    match (action, known) {
        (RoomsAction::AddThis, Some(index)) if !here.name.is_empty() => rooms[index] = here,
        (RoomsAction::AddThis, None) if rooms.len() >= MOST_ROOMS => {
            return Err(say!(request.words(), "rooms-full", n = MOST_ROOMS).into());
        }
        (RoomsAction::AddThis, None) => rooms.push(here),
        (RoomsAction::RemoveThis, Some(index)) => drop(rooms.remove(index)),
        (RoomsAction::Clear, _) => rooms.clear(),
        _ => {}
    }
    let page = screens::rooms(&request.context(), request.chat(), &rooms, id);
    if rooms != request.chat().settings.rooms {
        request.change_chat_settings(|settings| (settings.rooms, settings.pointed) = (rooms, Vec::new()));
    }
    Ok(page)
}

/// The answer to an input from outside the chosen rooms, or `None` if it is to be handled as usual.
pub async fn turn_away(request: &mut Request<'_>, outside: Outside) -> Handled<Option<Reply>> {
    let input = request.input;
    let is_allowed = match outside {
        _ if request.chat().settings.allows_room(room_of(&input.origin).id) => true,
        Outside::NoOne => false,
        Outside::Anyone => true,
        // An admin whom the platform could not vouch for is not to be met with silence.
        Outside::Admins => input.from_admin || input.lookup_failed,
        Outside::Players => has_a_game_here(request).await?,
        Outside::Entrants => has_a_tournament_here(request).await?,
    };
    if is_allowed {
        return Ok(None);
    }
    let way = screens::way_to_rooms(&request.context(), request.chat(), &request.chat().settings.rooms);
    let is_conversation = input.message().is_some_and(|message| Command::parse(&message.text).is_none());
    Ok(Some(if is_conversation {
        Reply::silent()
    } else if input.tap().is_some() || request.abilities().can_show_to_one {
        Reply::note(way)
    } else if note_first_pointer(request) {
        Reply::own(way)
    } else {
        Reply::silent()
    }))
}

/// A Discord thread goes with its channel, and the comments on a Telegram channel's post go with General.
fn room_of(origin: &Origin) -> Room {
    let id = match origin.server {
        Some(_) => origin.parent.unwrap_or(origin.address.id),
        None => origin.topic.unwrap_or(0).max(0),
    };
    Room { id, name: clean_name(&origin.topic_name) }
}

async fn has_a_game_here(request: &mut Request<'_>) -> Handled<bool> {
    let sessions = request.own_sessions(&[Offered, Playing, Shelved]).await?;
    Ok(sessions.iter().any(|session| in_view::is_in_this_topic(request, session)))
}

/// One that was opened before the rooms were chosen. While it runs, the chat can open no other.
async fn has_a_tournament_here(request: &Request<'_>) -> Handled<bool> {
    let (here, latest) = (request.place(), request.tx.store.tournaments().latest(request.chat().id).await?);
    Ok(latest.is_some_and(|tournament| !tournament.is_over() && tournament.place.topic == here.topic))
}

/// False if this topic has been told already.
fn note_first_pointer(request: &mut Request<'_>) -> bool {
    let topic = room_of(&request.input.origin).id;
    if request.chat().settings.pointed.contains(&topic) {
        return false;
    }
    request.change_chat_settings(|settings| {
        settings.pointed.insert(0, topic);
        settings.pointed.truncate(MOST_POINTED);
    });
    true
}
