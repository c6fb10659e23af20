//! `/open` and the Open board button.

use rand::RngExt;

use super::routing;
use crate::bot::{Handled, Reply, Request};
use crate::chat::{PageTarget, Target, say, screens};
use crate::session::{Refusal, Status};
use crate::store::{LINK_LIFE, Link, Scope, StoredSession, Write};

/// Opens on the game that it replies to, else on the sender's latest here, else on their list.
pub async fn open_typed(request: &mut Request<'_>) -> Handled {
    if let Some(session) = routing::quoted_session(request).await? {
        return open_session(request, &session);
    }
    let (player, chat) = (request.sender()?.id, request.chat());
    let (here, is_private) = (Scope::PlayerIn(player, chat.id), chat.private);
    let mut latest = request.tx.sessions(here, &[Status::Playing], 1).await?;
    if latest.is_empty() && is_private {
        latest = request.tx.sessions(Scope::Player(player), &[Status::Playing], 1).await?;
    }
    open(request, latest.first().map(|session| PageTarget::Game(session.id)))
}

/// `/start open_ID`, by which a Telegram group's button leads to the private chat.
pub async fn open_from_group(request: &mut Request<'_>, target: &str) -> Handled {
    let target = target.parse().ok();
    let Some(PageTarget::Game(id)) = target else { return open(request, target) };
    let session = request.session(id).await?;
    open_session(request, &session)
}

pub fn open_session(request: &mut Request<'_>, session: &StoredSession) -> Handled {
    request.seat_in(session).ok_or(Refusal::NotSeated)?;
    open(request, Some(PageTarget::Game(session.id)))
}

pub fn open(request: &mut Request<'_>, page: Option<PageTarget>) -> Handled {
    let (words, cx) = (request.words(), request.context());
    let address = cx.public_url.as_ref().ok_or_else(|| say!(words, "open-unavailable"))?;
    if let Some(target) = cx.page_link(page) {
        return Ok(Reply::own(screens::open_board(words, say!(words, "open-app"), target)));
    }
    let owner = request.register_sender()?.id;
    let secret = hex::encode(request.tx.random.draw(|random| random.random::<[u8; 20]>()));
    request.tx.write(Write::Link(Link::new(&secret, owner)));
    let text = say!(words, "open-link", time = words.duration(LINK_LIFE));
    Ok(Reply::secret(screens::open_board(words, text, Target::Url(address.personal(page, &secret)))))
}
