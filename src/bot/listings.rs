//! A player's games, and the standings.

use super::reply::{Handled, Reply};
use super::request::Request;
use super::routing;
use crate::chat::screens::{self, Rivalry};
use crate::chat::{Intent, Message, NameOf, Named, SessionCommand, clean_name, distinct_names, say};
use crate::platform::Address;
use crate::rules::Color;
use crate::session::PlayerId;
use crate::session::Status::{Offered, Playing, Shelved};
use crate::store::{Player, Scope, Totals};

const RIVALS: i64 = 3;
const RANKED: i64 = 15;

pub(super) async fn games(request: &mut Request<'_>) -> Handled {
    let (player, chat) = (request.sender()?.id, request.chat());
    let scope = if chat.private { Scope::Player(player) } else { Scope::PlayerIn(player, chat.id) };
    let mut sessions = request.sessions(scope, &[Playing, Offered, Shelved]).await?;
    if sessions.is_empty() {
        return Err(say!(request.words(), "no-game").into());
    }
    sessions.sort_by_key(|session| (session.began(), session.id));
    sessions.sort_by_key(|session| match (session.status(), session.as_match()) {
        (Playing, Some(the_match)) if session.player(the_match.game.mover()) == Some(player) => 0,
        (Offered, _) if session.player(Color::Black) == Some(player) => 1,
        (Playing, _) => 2,
        (Offered, _) => 3,
        _ => 4,
    });
    let heading = say!(request.words(), "your-games");
    Ok(Reply::Own(routing::numbered_list(request, heading, &sessions, Intent::Command(SessionCommand::Board)).await?))
}

/// The sender's own figures, with their record against the person named or else their usual opponents.
pub(super) async fn stats(request: &mut Request<'_>, message: &Message) -> Handled {
    let player = request.sender()?.as_known_in(request.chat().server);
    let replied_to = message.quoted.as_ref().and_then(|quoted| quoted.author.clone()).filter(|author| !author.is_bot);
    let rivalries = match message.named.clone().or(replied_to.map(Named::Person)) {
        Some(named) => named_rivalry(request, player.id, named).await?.into_iter().collect(),
        None => usual_rivalries(request, player.id).await?,
    };
    let totals = request.tx.store.results().totals(player.id, None).await?;
    Ok(Reply::Public(screens::stats(request.words(), &player.name, totals, &rivalries)))
}

pub(super) async fn top(request: &mut Request<'_>) -> Handled {
    let table = request.tx.store.ratings().table(request.chat().id, RANKED).await?;
    Ok(Reply::Public(screens::top(request.words(), &table)))
}

async fn named_rivalry(request: &mut Request<'_>, player: PlayerId, named: Named) -> Handled<Option<Rivalry>> {
    let (store, platform) = (request.tx.store, request.chat().address.platform);
    let (rival, name) = match named {
        Named::Person(person) => {
            (store.players().at(Address { platform, id: person.id }).await?, person.nickname.unwrap_or(person.name))
        }
        Named::Handle(handle) => (store.players().with_handle(platform, &handle).await?, handle),
    };
    Ok(match rival.map(|rival| rival.as_known_in(request.chat().server)) {
        Some(rival) if rival.id == player => None,
        Some(rival) => {
            Some(Rivalry { name: Some(rival.name), totals: store.results().totals(player, Some(rival.id)).await? })
        }
        None => Some(Rivalry { name: Some(clean_name(&name)), totals: Totals::default() }),
    })
}

async fn usual_rivalries(request: &mut Request<'_>, player: PlayerId) -> Handled<Vec<Rivalry>> {
    let (store, chat) = (request.tx.store, request.chat());
    let (server, mut rivals) = (chat.server, Vec::new());
    // A group is not told whom its members play elsewhere.
    for rival in store.results().rivals(player, (!chat.private).then_some(chat.id), RIVALS).await? {
        let known = request.tx.player(rival).await?.map(|known| known.as_known_in(server));
        rivals.push((known, store.results().totals(player, Some(rival)).await?));
    }
    let known: Vec<NameOf> = rivals.iter().filter_map(|(rival, _)| rival.as_ref().map(NameOf::from)).collect();
    let mut names = distinct_names(&known).into_iter();
    let rivalry =
        |(rival, totals): (Option<Player>, Totals)| Rivalry { name: rival.and_then(|_| names.next()), totals };
    Ok(rivals.into_iter().map(rivalry).collect())
}
