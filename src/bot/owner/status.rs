//! `/status` and its buttons. It is not among the commands, since for anyone but an owner in private it does not exist.

use futures_util::future::join_all;

use crate::bot::{Handled, Reply, Request};
use crate::chat::screens::owner::{self as screens, ENTRIES_A_PAGE, Entry, Status};
use crate::chat::{Message, Named, OwnerButton, OwnerList, Party, Screen, say, split_command};
use crate::games::{self, Refused, admission};
use crate::platform::Address;
use crate::store::{Chat, Filter, Player, Result, Write};

pub const COMMAND: &str = "status";

pub fn is_open_to(request: &Request<'_>) -> bool {
    request.chat().private && request.service.is_owner(request.chat().address)
}

/// `None` unless the message is an owner's `/status`.
pub async fn typed(request: &mut Request<'_>, message: &Message) -> Handled<Option<Reply>> {
    if !is_open_to(request) {
        return Ok(None);
    }
    let asked = split_command(&message.text).filter(|(name, _)| name == COMMAND);
    let Some((_, words)) = asked else { return Ok(None) };
    let screen = match &message.named {
        Some(Named::Person(person)) => search(request, &person.id.to_string()).await?,
        Some(Named::Handle(handle)) => search(request, handle).await?,
        None if words.is_empty() => status(request).await?,
        None => search(request, words.trim_start_matches('@')).await?,
    };
    Ok(Some(Reply::own(screen)))
}

pub async fn tapped(request: &mut Request<'_>, button: OwnerButton) -> Handled {
    let words = request.words();
    Ok(Reply::replace(match button {
        OwnerButton::Status => status(request).await?,
        OwnerButton::List(list, skip) => page(request, list, skip).await?,
        OwnerButton::Ask(party) => screens::question(words, &entry(request, party).await?),
        OwnerButton::Bar(party, barred) => bar(request, party, barred).await?,
        OwnerButton::Close(closed) => {
            request.tx.write(Write::Closed(closed));
            screens::closed(words, closed)
        }
    }))
}

async fn status(request: &Request<'_>) -> Result<Screen> {
    let (store, directory) = (request.tx.store, request.tx.store.directory());
    let status = Status {
        census: directory.census().await?,
        backlog: store.upkeep().gauges().await?.backlog,
        conditions: request.service.health.conditions().await,
        is_closed: store.owners().closed_since().await?.is_some(),
        has_barred: !directory.players(Filter::Barred, 1).await?.is_empty()
            || !directory.groups(Filter::Barred, 1).await?.is_empty(),
    };
    Ok(screens::status(request.words(), &status))
}

async fn page(request: &Request<'_>, list: OwnerList, skip: u16) -> Result<Screen> {
    let (directory, limit) = (request.tx.store.directory(), usize::from(skip) + ENTRIES_A_PAGE + 1);
    let (players, groups) = match list {
        OwnerList::Players => (directory.players(Filter::All, limit).await?, Vec::new()),
        OwnerList::Groups => (Vec::new(), directory.groups(Filter::All, limit).await?),
        OwnerList::Barred => {
            (directory.players(Filter::Barred, limit).await?, directory.groups(Filter::Barred, limit).await?)
        }
    };
    Ok(screens::list(request.words(), Some(list), skip, &entries(request, &players, &groups, skip.into()).await))
}

/// An id that finds nothing stands for someone whom the bot has not stored, on the owner's platform unless it names one.
async fn search(request: &Request<'_>, words: &str) -> Result<Screen> {
    let on_own_platform = || Some(Address { id: words.parse().ok()?, ..request.chat().address });
    let with_platform = words.parse::<Address>().ok();
    let address = with_platform.or_else(on_own_platform);
    let (directory, filter) =
        (request.tx.store.directory(), address.map_or(Filter::Named(words), |it| Filter::Id(it.id)));
    let (players, groups) =
        (directory.players(filter, ENTRIES_A_PAGE).await?, directory.groups(filter, ENTRIES_A_PAGE).await?);
    let mut found = entries(request, &players, &groups, 0).await;
    if let Some(named) = with_platform {
        found.retain(|entry| entry.address.platform == named.platform);
    }
    if let Some(user) = address.filter(|user| user.id > 0 && found.is_empty()) {
        found.push(user_entry(user, None));
    }
    Ok(screens::list(request.words(), None, 0, &found))
}

async fn bar(request: &mut Request<'_>, party: Party, barred: bool) -> Handled<Screen> {
    let entry = Entry { is_barred: barred, ..entry(request, party).await? };
    match party {
        Party::User(user) if barred && request.service.is_owner(user) => {
            return Err(say!(request.words(), "ban-owner").into());
        }
        Party::User(user) => games::set_banned(&mut request.tx, user, barred).await?,
        Party::Group(chat) => admission::set_barred(&mut request.tx, chat, barred).await?,
    }
    let install = request.service.bot(entry.address.platform).and_then(|bot| bot.links.install());
    Ok(screens::outcome(request.words(), &entry, install))
}

async fn entry(request: &Request<'_>, party: Party) -> Handled<Entry> {
    Ok(match party {
        Party::User(user) => user_entry(user, request.tx.store.players().at(user).await?.as_ref()),
        Party::Group(id) => {
            group_entry(request, &request.tx.store.chats().get(id).await?.ok_or(Refused::NoSuchSubject)?).await
        }
    })
}

/// The players and then the groups: a page of them after `skip`, and one more.
async fn entries(request: &Request<'_>, players: &[Player], groups: &[Chat], skip: usize) -> Vec<Entry> {
    let mut entries: Vec<_> =
        players.iter().skip(skip).map(|player| user_entry(player.address, Some(player))).collect();
    let room = (ENTRIES_A_PAGE + 1).saturating_sub(entries.len());
    let groups = groups.iter().skip(skip.saturating_sub(players.len())).take(room);
    entries.extend(join_all(groups.map(|group| group_entry(request, group))).await);
    entries
}

fn user_entry(address: Address, player: Option<&Player>) -> Entry {
    let (name, handle, is_barred) = player.cloned().map(|it| (it.name, it.handle, it.banned)).unwrap_or_default();
    Entry { party: Party::User(address), name, handle, address, is_barred }
}

async fn group_entry(request: &Request<'_>, group: &Chat) -> Entry {
    Entry {
        party: Party::Group(group.id),
        name: admission::group_title(&request.tx, group).await,
        handle: None,
        address: Address { id: group.server.unwrap_or(group.address.id), ..group.address },
        is_barred: group.settings.is_barred(),
    }
}
