//! `/tournament` and its buttons.

use std::sync::Arc;

use crate::bot::reply::Placement;
use crate::bot::{Handled, Reply, Request};
use crate::chat::screens::bad_request;
use crate::chat::screens::tournament::{self as screens, TournamentView};
use crate::chat::{Calendar, Menu, TournamentButton, TournamentRequest, say};
use crate::games::{Refused, tournaments};
use crate::session::{TournamentId, Who};
use crate::store::{Item, Priority, Subject, TournamentNotice, Write};
use crate::subjects::tournament_view;
use crate::tournament::{Action, Actor, Pace, Plan, Tournament};

pub async fn command(request: &mut Request<'_>, words: &str) -> Handled {
    if request.chat().private && words.is_empty() {
        return show_own(request).await;
    }
    require_group(request)?;
    let calendar = Calendar { now: request.tx.now, zone: request.words().zone };
    let parsed = TournamentRequest::parse(words, request.chat().settings.terms, calendar);
    match parsed.map_err(|bad| bad_request(request.words(), &bad))? {
        TournamentRequest::Show => show(request).await,
        TournamentRequest::Open { name, plan } => open(request, name, plan).await,
        TournamentRequest::Rename(name) => {
            let Some(tournament) = latest(request).await?.filter(|one| !one.is_over()) else {
                return show(request).await;
            };
            let actor = if is_anonymous_admin(request) { None } else { Some(actor(request)?) };
            tournaments::rename(&mut request.tx, tournament.id, actor, name).await?;
            Ok(Reply::note(say!(request.words(), "done")))
        }
        TournamentRequest::Act(action) => {
            let Some(tournament) = latest(request).await?.filter(|one| !one.is_over()) else {
                return show(request).await;
            };
            let actor = actor(request)?;
            let tournament = tournaments::act(&mut request.tx, tournament.id, actor, action, &request.input.id).await?;
            // It shows how the time was read.
            if tournament.competition().is_none() {
                tournaments::repost_sign_up(&mut request.tx, &tournament);
            }
            Ok(Reply::silent())
        }
    }
}

/// The `/start` that a link sends, by which a player opens their private chat.
pub fn private_chat_opened(request: &mut Request<'_>) -> Handled {
    request.register_sender()?;
    Ok(Reply::own(say!(request.words(), "tournament-private-open")))
}

pub async fn tapped(request: &mut Request<'_>, button: TournamentButton) -> Handled {
    // Only a menu's message may be replaced, and never the sign-up, a round's post or a pairing.
    let in_menu = request.tapped_view().await?.is_none();
    let reply = match button {
        TournamentButton::Open(format) => {
            require_group(request)?;
            open(request, String::new(), Plan::at_pace(format, request.chat().settings.terms, Pace::Evening)).await?
        }
        TournamentButton::AllowMembers(allowed) => {
            request.change_chat_settings(|settings| settings.members_organise = allowed);
            Reply::replace(screens::no_tournament(request.words(), allowed, None))
        }
        // Leaving a sign-up can be undone, but its button may be tapped just after the start.
        TournamentButton::Act(id, Action::Leave) if find(request, id, true).await?.competition().is_some() => {
            menu(request, id, Menu::Leave).await?
        }
        TournamentButton::Act(id, action) => act(request, id, action, in_menu).await?,
        TournamentButton::Menu(id, which) => menu(request, id, which).await?,
        TournamentButton::Leave(id, _) => {
            act(request, id, Action::Leave, in_menu).await?;
            Reply::replace(say!(request.words(), "tournament-left"))
        }
    };
    Ok(if reply.placement == Placement::Tapped && !in_menu { Reply::own(reply.screen) } else { reply })
}

async fn show(request: &mut Request<'_>) -> Handled {
    let (words, members_may) = (request.words(), request.chat().settings.members_organise);
    let Some(tournament) = latest(request).await? else {
        return Ok(Reply::own(screens::no_tournament(words, members_may, None)));
    };
    let view = view(request, &tournament).await?;
    Ok(match tournament.competition() {
        _ if tournament.is_over() => Reply::own(screens::no_tournament(words, members_may, Some(&view))),
        Some(competition) => Reply::public(screens::status(&view, competition)),
        // The sign-up itself stays in its own topic, where the rounds will be.
        None if tournament.place.topic != request.place().topic => Reply::public(screens::sign_up(&view)),
        None => {
            tournaments::repost_sign_up(&mut request.tx, &tournament);
            Reply::silent()
        }
    })
}

/// In a private chat: the tournament that the sender is playing in, wherever it is held.
async fn show_own(request: &mut Request<'_>) -> Handled {
    let playing = match request.sender_id() {
        Some(player) => request.tx.store.tournaments().entered_by(player).await?,
        None => Vec::new(),
    };
    let started = playing.iter().find(|tournament| tournament.competition().is_some());
    let tournament = started.or(playing.first()).ok_or_else(|| say!(request.words(), "tournament-groups-only"))?;
    let view = view(request, tournament).await?;
    Ok(Reply::own(match tournament.competition() {
        Some(competition) => screens::status(&view, competition),
        None => screens::joined(&view),
    }))
}

async fn open(request: &mut Request<'_>, name: String, plan: Plan) -> Handled {
    if !request.chat().settings.members_organise && !request.input.from_admin {
        return Err(say!(request.words(), "tournament-admins-only").into());
    }
    if latest(request).await?.is_some_and(|tournament| !tournament.is_over()) {
        return Err(say!(request.words(), "tournament-running").into());
    }
    let organiser = if is_anonymous_admin(request) { None } else { Some(request.register_sender()?.id) };
    let place = request.place();
    // Writing the chat's row makes one of two that are opened at once start over, and find the other.
    request.change_chat_settings(|_| {});
    tournaments::open(&mut request.tx, place, organiser, name, plan).await?;
    Ok(Reply::silent())
}

/// `in_menu` says that the tapped message is no view, so that nothing else keeps it up to date.
async fn act(request: &mut Request<'_>, id: TournamentId, action: Action, in_menu: bool) -> Handled {
    let before = find(request, id, !action.is_for_organisers() && action != Action::Join).await?;
    let (actor, words) = (actor(request)?, request.words());
    let after = tournaments::act(&mut request.tx, id, actor, action, &request.input.id).await?;

    let reply = match action {
        Action::Join => joined(request, &after, actor).await?,
        Action::Leave => Reply::note(say!(words, "tournament-left")),
        Action::Ready { .. } | Action::ReadyForAll if !request.chat().private => {
            ready_note(request, &after, actor).await?
        }
        Action::Extend { .. } | Action::Award { .. } => Reply::replace(say!(words, "done")),
        Action::CallOff if before.competition().is_some() => Reply::replace(say!(words, "done")),
        // The sign-up, which may have scrolled away, says the same.
        Action::CallOff => Reply::replace(screens::stopped(&view(request, &after).await?)),
        Action::Ready { .. } | Action::ReadyForAll | Action::Set(_) | Action::AddComputer | Action::Start => {
            Reply::silent()
        }
    };
    let on_a_copy = in_menu && before.competition().is_none();
    if on_a_copy && matches!(reply.placement, Placement::Nowhere | Placement::Note) {
        return Ok(Reply::replace(screens::sign_up(&view(request, &after).await?)));
    }
    Ok(reply)
}

/// Writes to the player's private chat, which shows before the first round whether it is open.
async fn joined(request: &mut Request<'_>, tournament: &Tournament, actor: Actor) -> Handled {
    let note = say!(request.words(), "tournament-joined");
    let Some(chat) = tournaments::private_chat(&mut request.tx, Who::Player(actor.player)).await? else {
        return Ok(Reply::note(note));
    };
    if chat.parked {
        request.tx.write(Write::Unpark(chat.id));
    }
    let item = Item::Tournament(TournamentNotice::Joined);
    request.tx.enqueue(chat.id, Subject::Tournament(tournament.id), item, Priority::Reply);
    let link =
        request.bot().and_then(|bot| bot.links.start("tournament")).filter(|_| chat.parked || chat.revision == 0);
    Ok(match link {
        Some(url) => Reply::link(note, url),
        None => Reply::note(note),
    })
}

async fn ready_note(request: &Request<'_>, tournament: &Tournament, actor: Actor) -> Handled {
    let view = view(request, tournament).await?;
    let note = tournament.competition().and_then(|competition| {
        let (index, color) = *competition.seats_of(competition.seed_of(actor.player)?).first()?;
        Some(screens::ready_note(&view, competition, &competition.pairings[index], color))
    });
    Ok(note.map_or(Reply::silent(), Reply::note))
}

async fn menu(request: &mut Request<'_>, id: TournamentId, which: Menu) -> Handled {
    let (tournament, actor) = (find(request, id, which == Menu::Leave).await?, actor(request)?);
    tournament.check(actor, which != Menu::Leave)?;
    let view = view(request, &tournament).await?;
    let screen = screens::menu(&view, which, actor.player, request.sender()?.address.id)?;
    Ok(if matches!(which, Menu::Manage | Menu::Leave) { Reply::own(screen) } else { Reply::replace(screen) })
}

/// A tournament is seen only from its own chat, and for some things from a private one.
async fn find(request: &Request<'_>, id: TournamentId, or_privately: bool) -> Handled<Arc<Tournament>> {
    let (chat, found) = (request.chat(), request.tx.store.tournaments().get(id).await?);
    let is_here = |tournament: &Arc<Tournament>| tournament.place.chat == chat.id || or_privately && chat.private;
    found.map(|stored| stored.tournament).filter(is_here).ok_or_else(|| Refused::NoSuchSubject.into())
}

async fn latest(request: &Request<'_>) -> Handled<Option<Arc<Tournament>>> {
    Ok(request.tx.store.tournaments().latest(request.chat().id).await?)
}

async fn view<'a>(request: &Request<'_>, tournament: &'a Tournament) -> Handled<TournamentView<'a>> {
    Ok(tournament_view(&request.service.presenter, &request.tx, tournament, request.chat(), request.sender_id())
        .await?)
}

fn actor(request: &mut Request<'_>) -> Handled<Actor> {
    Ok(Actor { player: request.register_sender()?.id, admin: request.input.from_admin && !request.chat().private })
}

fn is_anonymous_admin(request: &Request<'_>) -> bool {
    request.sender_id().is_none() && request.input.from_admin
}

fn require_group(request: &Request<'_>) -> Handled<()> {
    if request.chat().private { Err(say!(request.words(), "tournament-groups-only").into()) } else { Ok(()) }
}
