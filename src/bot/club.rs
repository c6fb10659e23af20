//! From a button of `/top`, `/season`, `/here` or `/games` to what it asks for.

use super::reply::{Handled, Reply};
use super::request::Request;
use super::{listings, preferences, rooms, tables};
use crate::chat::ClubButton;

/// The caller has checked the button's owner, that it needs no admin or has one, and that it is on no board.
pub(super) async fn tapped(request: &mut Request<'_>, button: ClubButton) -> Handled {
    Ok(Reply::Replace(match button {
        ClubButton::Table(page) => tables::table(request, page).await?,
        ClubButton::Seasons(page) => tables::seasons(request, page).await?,
        ClubButton::AskNewSeason => tables::new_season_question(request).await?,
        ClubButton::EndSeason(number) => return tables::end_season(request, number).await,
        ClubButton::Rooms(action) => rooms::change(request, action)?,
        ClubButton::UseServerSettings => preferences::use_server_settings(request),
        ClubButton::Games(_, page) => listings::games(request, page).await?,
        ClubButton::Watch(session) => return listings::watch(request, session).await,
        ClubButton::Refresh(session) => listings::snapshot(request, session).await?,
        ClubButton::Finished(session, game) => {
            return listings::finished_game(request, session, game).await.map(Reply::Own);
        }
    }))
}
