//! `/top` and `/season`.

use crate::bot::{Handled, Reply, Request};
use crate::chat::screens::{self, Asker, Table};
use crate::chat::{Period, Screen, TablePage, asks_for_new_season, clean_name, say};
use crate::games;
use crate::store::{Rank, Season, Wait};

const SEASONS_A_PAGE: i64 = 3;

pub async fn top(request: &Request<'_>, typed: &str) -> Handled {
    let words = request.words();
    let unknown = |word| say!(words, "top-unknown", word = words.quote(&clean_name(word)));
    Ok(Reply::public(table(request, TablePage::parse(typed).map_err(unknown)?).await?))
}

pub async fn table(request: &Request<'_>, asked: TablePage) -> Handled<Screen> {
    let (store, chat) = (request.tx.store, request.chat());
    let (season, zone) = (current_season(request).await?, request.service.presenter.words(chat).zone);
    let month = zone.local(request.tx.now).date().first_of_month();
    let since = match asked.period {
        Period::Season => season.began,
        Period::Month => Some(zone.when(month.into())),
        Period::All => None,
    };
    let mut asker = None;
    if let Ok(player) = request.sender() {
        let unrated = store.history().last_unrated(chat.club(), player.id).await?;
        let out_until = store.waits().until(player.address, Wait::Tables, request.tx.now).await?;
        let out_for = out_until.map(|until| until.since(request.tx.now));
        asker = Some(Asker { id: player.id, name: player.as_known_in(chat.server).name, unrated, out_for });
    }
    let ranks = games::table(store, chat, since, request.tx.now).await?;
    Ok(Table { asked, season, month, is_server: chat.layers.is_some(), ranks, asker }.screen(request.words()))
}

pub async fn season(request: &Request<'_>, typed: &str) -> Handled {
    if !asks_for_new_season(typed) {
        return Ok(Reply::own(seasons(request, 0).await?));
    }

    Ok(Reply::own(new_season_question(request).await?))
}

pub async fn seasons(request: &Request<'_>, page: u16) -> Handled<Screen> {
    let (current, chat, mut past) = (current_season(request).await?, request.chat(), Vec::new());
    for number in (1..current.number - i64::from(page) * SEASONS_A_PAGE).rev().take(SEASONS_A_PAGE as usize) {
        past.extend(request.tx.store.seasons().past(chat.club(), number).await?);
    }
    Ok(screens::seasons(request.words(), current, &past, page, chat.server))
}

pub async fn new_season_question(request: &Request<'_>) -> Handled<Screen> {
    let season = current_season(request).await?;
    let table = final_table(request, season).await?;
    Ok(screens::new_season_question(request.words(), season, &table))
}

pub async fn end_season(request: &mut Request<'_>, number: i64) -> Handled {
    let season = current_season(request).await?;
    if season.number != number {
        return Err(say!(request.words(), "season-over-already").into());
    }
    let (table, chat) = (final_table(request, season).await?, request.chat().clone());
    games::end_season(&mut request.tx, &chat, request.input.origin.topic, season, table);
    Ok(Reply::replace(say!(request.words(), "done")))
}

/// Never empty, since a season without a podium is not ended.
async fn final_table(request: &Request<'_>, season: Season) -> Handled<Vec<Rank>> {
    let table = games::table(request.tx.store, request.chat(), season.began, request.tx.now).await?;
    if table.is_empty() { Err(say!(request.words(), "season-empty").into()) } else { Ok(table) }
}

async fn current_season(request: &Request<'_>) -> Handled<Season> {
    if request.chat().private {
        return Err(say!(request.words(), "top-groups-only").into());
    }
    Ok(request.tx.store.seasons().current(request.chat().club()).await?)
}
