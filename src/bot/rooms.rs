//! Keeping the bot to the topics or channels that an admin has chosen.

use super::in_view;
use super::reply::{Handled, Reply};
use super::request::Request;
use crate::chat::{
    ButtonData, CoachButton, Command, Event, Origin, RoomsAction, Screen, SessionCommand, Shortcut, TournamentButton,
    clean_name, read_every_day, say, screens,
};
use crate::session::Status::{Offered, Playing, Shelved};
use crate::store::{Room, Scope};

/// More would not fit in the message that lists them.
const MOST_ROOMS: usize = 10;
/// With more topics than this, the one that was told first may be told again.
const MOST_POINTED: usize = 200;

/// `/here`.
pub(super) fn choose_this(request: &mut Request<'_>) -> Handled {
    request.require_admin()?;
    Ok(Reply::Own(change(request, RoomsAction::AddThis)?))
}

/// The caller has checked that the sender is an admin.
pub(super) fn change(request: &mut Request<'_>, action: RoomsAction) -> Handled<Screen> {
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
    let page = screens::rooms(request.words(), request.chat().address, &rooms, id);
    if rooms != request.chat().settings.rooms {
        request.change_chat_settings(|settings| (settings.rooms, settings.pointed) = (rooms, Vec::new()));
    }
    Ok(page)
}

/// The answer to an input from outside the chosen rooms, or `None` if it is to be handled as usual.
pub(super) async fn turn_away(request: &mut Request<'_>) -> Handled<Option<Reply>> {
    let (input, rooms) = (request.input, &request.chat().settings.rooms);
    if request.chat().settings.allows_room(room_of(&input.origin).id) {
        return Ok(None);
    }
    let way = screens::way_to_rooms(request.words(), request.chat().address, rooms);
    let message = match &input.event {
        Event::Message(message) => message,
        Event::Tap(tap) if ButtonData::decode(&tap.data).is_some_and(starts_something) => {
            return Ok(Some(Reply::Note(way)));
        }
        _ => return Ok(None),
    };
    let (command, words) = Command::parse(&message.text).unzip();
    // An admin whom the platform could not vouch for is not to be met with silence.
    let may_be_admin = input.from_admin || input.lookup_failed;
    let is_allowed = match command {
        Some(Command::Forget) => true,
        Some(Command::Here | Command::End | Command::Settings) => may_be_admin,
        Some(Command::Tournament) => has_a_tournament_here(request).await?,
        // A daily puzzle that was started here can be stopped.
        Some(Command::Puzzle) => may_be_admin && words.is_some_and(|words| read_every_day(&words) == Some(false)),
        _ => command.is_none_or(is_for_a_game) && has_a_game_here(request).await?,
    };
    Ok(match command {
        _ if is_allowed => None,
        // Discord needs an answer to each command, and shows this one to the sender alone.
        Some(_) if input.origin.address.platform.has_private_replies() => Some(Reply::Note(way)),
        Some(_) if note_first_pointer(request) => Some(Reply::Own(way.into())),
        _ => Some(Reply::Silent),
    })
}

/// A Discord thread goes with its channel, and the comments on a Telegram channel's post go with General.
fn room_of(origin: &Origin) -> Room {
    let id = match origin.server {
        Some(_) => origin.parent.unwrap_or(origin.address.id),
        None => origin.topic.unwrap_or(0).max(0),
    };
    Room { id, name: clean_name(&origin.topic_name) }
}

/// Every other button belongs to something that is under way, which may be finished where it is.
fn starts_something(button: ButtonData) -> bool {
    matches!(
        button,
        ButtonData::Session(_, SessionCommand::Rematch)
            | ButtonData::Tournament(TournamentButton::Open(_))
            | ButtonData::Coach(CoachButton::Learn | CoachButton::Puzzle | CoachButton::PlayEasy)
            | ButtonData::Shortcut(Shortcut::Challenge | Shortcut::Solo | Shortcut::Invite | Shortcut::Rules)
    )
}

fn is_for_a_game(command: Command) -> bool {
    use Command::{
        Accept, Board, Cancel, Export, Finish, Hint, Move, Open, Position, Private, Resign, Resume, Roll, Undo,
    };
    [Accept, Board, Cancel, Export, Finish, Hint, Move, Open, Position, Private, Resign, Resume, Roll, Undo]
        .contains(&command)
}

/// A game that began before the rooms were chosen may have a clock running.
async fn has_a_game_here(request: &mut Request<'_>) -> Handled<bool> {
    let (Some(player), here) = (request.sender_id(), request.place()) else { return Ok(false) };
    let sessions = request.sessions(Scope::PlayerIn(player, here.chat), &[Offered, Playing, Shelved]).await?;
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
