//! `/stats`.

use crate::bot::coach::progress::with_progress;
use crate::bot::{Handled, Request};
use crate::chat::screens::{self, Figures, Rivalry, Standing};
use crate::chat::{NameOf, Named, clean_name, distinct_names};
use crate::games::{self, Transaction};
use crate::platform::Address;
use crate::session::PlayerId;
use crate::store::{Chat, Player, Rank, Totals};

const RIVALS: i64 = 3;
/// How many groups' ratings a private chat shows, and how many chats are looked at to find them.
const GROUPS: usize = 3;
const CHATS: i64 = 20;

/// The sender's own figures, with their record against the person named or else their usual opponents.
pub async fn stats(request: &mut Request<'_>, _: &str) -> Handled {
    let (words, player) = (request.words(), request.sender()?.as_known_in(request.chat().server));
    let replied_to = request.input.quoted().and_then(|quoted| quoted.author.clone()).filter(|author| !author.is_bot);
    let named = request.input.message().and_then(|message| message.named.clone());
    let (rivalries, friend) = match named.or(replied_to.map(Named::Person)) {
        Some(named) => named_rivalry(request, player.id, named).await?,
        None => (usual_rivalries(request, player.id).await?, None),
    };
    let totals = request.tx.store.results().totals(player.id, None).await?;
    let mut screen = screens::stats(words, totals, &own_figures(request, player).await?, &rivalries);
    if let Some(friend) = friend.filter(|_| !request.chat().private) {
        screen.text.paragraph(screens::figures_in_group(words, &figures_in_group(request, friend).await?));
    }
    with_progress(request, screen).await
}

/// From every chat, but a group is not told in which others its member plays.
async fn own_figures(request: &mut Request<'_>, player: Player) -> Handled<Figures> {
    let (store, here) = (request.tx.store, request.chat().clone());
    let mut standings = Vec::new();
    for chat in if here.private { latest_groups(request, player.id).await? } else { vec![here.clone()] } {
        let group = here.private.then(|| chat.title.clone());
        standings.extend(standing(&request.tx, &chat, player.id).await?.map(|standing| Standing { group, ..standing }));
    }
    let titles = store.seasons().titles(player.id, None).await?;
    Ok(Figures { name: player.name, standings, titles, tallies: store.history().tallies(player.id, None).await? })
}

/// Nothing that they did elsewhere.
async fn figures_in_group(request: &Request<'_>, player: Player) -> Handled<Figures> {
    let (store, chat) = (request.tx.store, request.chat());
    Ok(Figures {
        standings: standing(&request.tx, chat, player.id).await?.into_iter().collect(),
        titles: store.seasons().titles(player.id, Some(chat.club())).await?,
        tallies: store.history().tallies(player.id, Some(chat.club())).await?,
        name: player.name,
    })
}

/// In this season's table, or else in that of all time.
async fn standing(tx: &Transaction<'_>, chat: &Chat, player: PlayerId) -> Handled<Option<Standing>> {
    let began = tx.store.seasons().current(chat.club()).await?.began;
    for since in began.into_iter().map(Some).chain([None]) {
        let table = games::table(tx.store, chat, since, tx.now).await?;
        if let Some(&Rank { place, rating, .. }) = table.iter().find(|rank| rank.player.id == player) {
            return Ok(Some(Standing { group: None, rating, rank: place, of: table.len(), is_past: since != began }));
        }
    }
    Ok(None)
}

/// One chat of each club in which the player was last rated.
async fn latest_groups(request: &mut Request<'_>, player: PlayerId) -> Handled<Vec<Chat>> {
    let mut groups: Vec<Chat> = Vec::new();
    for id in request.tx.store.history().rated_chats(player, CHATS).await? {
        let chat = request.tx.chat(id).await?;
        groups.extend(chat.filter(|chat| groups.iter().all(|known| known.club() != chat.club())));
        if groups.len() == GROUPS {
            break;
        }
    }
    Ok(groups)
}

/// With the friend, if the bot knows them. Naming oneself names no one.
async fn named_rivalry(
    request: &Request<'_>,
    player: PlayerId,
    named: Named,
) -> Handled<(Vec<Rivalry>, Option<Player>)> {
    let (store, platform) = (request.tx.store, request.chat().address.platform);
    let (rival, name) = match named {
        Named::Person(person) => {
            (store.players().at(Address { platform, id: person.id }).await?, person.nickname.unwrap_or(person.name))
        }
        Named::Handle(handle) => (store.players().with_handle(platform, &handle).await?, handle),
    };
    Ok(match rival.map(|rival| rival.as_known_in(request.chat().server)) {
        Some(rival) if rival.id == player => (Vec::new(), None),
        Some(rival) => {
            let totals = store.results().totals(player, Some(rival.id)).await?;
            (vec![Rivalry { name: Some(rival.name.clone()), totals }], Some(rival))
        }
        None => (vec![Rivalry { name: Some(clean_name(&name)), totals: Totals::default() }], None),
    })
}

async fn usual_rivalries(request: &mut Request<'_>, player: PlayerId) -> Handled<Vec<Rivalry>> {
    let (store, chat) = (request.tx.store, request.chat());
    let (server, mut rivals) = (chat.server, Vec::new());
    // A group is not told whom its members play elsewhere.
    for rival in store.results().rivals(player, (!chat.private).then_some(chat.club()), RIVALS).await? {
        let known = request.tx.player(rival).await?.map(|known| known.as_known_in(server));
        rivals.push((known, store.results().totals(player, Some(rival)).await?));
    }
    let known: Vec<NameOf> = rivals.iter().filter_map(|(rival, _)| rival.as_ref().map(NameOf::from)).collect();
    let mut names = distinct_names(&known).into_iter();
    let rivalry =
        |(rival, totals): (Option<Player>, Totals)| Rivalry { name: rival.and_then(|_| names.next()), totals };
    Ok(rivals.into_iter().map(rivalry).collect())
}
