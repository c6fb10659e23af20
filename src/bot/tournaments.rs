//! `/tournament` and its buttons.

use std::sync::Arc;

use super::reply::{Handled, Reply, RequestError};
use super::request::Request;
use crate::chat::screens::tournament::{self as screens, TournamentView};
use crate::chat::{Menu, Tap, TournamentButton, TournamentRequest, say};
use crate::delivery::tournament_view;
use crate::games::tournaments;
use crate::session::{TournamentId, Who};
use crate::store::{Item, Priority, Subject, TournamentNotice, Write};
use crate::tournament::{Action, Actor, Pace, Plan, Refusal, Tournament};

pub(super) async fn command(request: &mut Request<'_>, words: &str) -> Handled {
    if request.chat().private && words.is_empty() {
        return show_own(request).await;
    }
    require_group(request)?;
    let parsed = TournamentRequest::parse(words, request.chat().settings.terms);
    match parsed.map_err(|bad| screens::bad_request(request.words(), &bad))? {
        TournamentRequest::Show => show(request).await,
        TournamentRequest::Open { name, plan } => open(request, name, plan).await,
        TournamentRequest::Rename(name) => {
            let Some(tournament) = latest(request).await?.filter(|one| !one.is_over()) else {
                return show(request).await;
            };
            let actor = if is_anonymous_admin(request) { None } else { Some(actor(request)?) };
            let renamed = tournaments::rename(request.games, &mut request.tx, tournament.id, actor, name).await?;
            renamed.map_err(|refusal| refused(request, refusal))?;
            Ok(Reply::Note(say!(request.words(), "done")))
        }
    }
}

/// The `/start` that a link sends, by which a player opens their private chat.
pub(super) fn private_chat_opened(request: &mut Request<'_>) -> Handled {
    request.register_sender()?;
    Ok(Reply::Own(say!(request.words(), "tournament-private-open").into()))
}

pub(super) async fn tapped(request: &mut Request<'_>, tap: &Tap, button: TournamentButton) -> Handled {
    // Only a menu's message may be replaced, and never the sign-up, a round's post or a pairing.
    let in_menu = request.tx.store.views().subject_of(request.chat().id, tap.message).await?.is_none();
    let reply = match button {
        TournamentButton::Open(format) => {
            require_group(request)?;
            open(request, String::new(), Plan::new(format, request.chat().settings.terms, Pace::Evening)).await?
        }
        TournamentButton::AllowMembers(allowed) => {
            request.require_admin()?;
            request.change_chat_settings(|settings| settings.members_organise = allowed);
            Reply::Replace(screens::no_tournament(request.words(), allowed, None))
        }
        // Leaving a sign-up can be undone, but its button may be tapped just after the start.
        TournamentButton::Act(id, Action::Leave) if find(request, id, true).await?.competition().is_some() => {
            menu(request, tap, id, Menu::Leave).await?
        }
        TournamentButton::Act(id, action) => act(request, id, action, in_menu).await?,
        TournamentButton::Menu(id, which) => menu(request, tap, id, which).await?,
        TournamentButton::Leave(id, user) if user == tap.from.id => {
            act(request, id, Action::Leave, in_menu).await?;
            Reply::Replace(say!(request.words(), "tournament-left").into())
        }
        TournamentButton::Leave(..) => return Err(say!(request.words(), "not-your-button").into()),
    };
    Ok(match reply {
        Reply::Replace(screen) if !in_menu => Reply::Own(screen),
        reply => reply,
    })
}

async fn show(request: &mut Request<'_>) -> Handled {
    let (words, members_may) = (request.words(), request.chat().settings.members_organise);
    let Some(tournament) = latest(request).await? else {
        return Ok(Reply::Own(screens::no_tournament(words, members_may, None)));
    };
    let view = view(request, &tournament).await?;
    Ok(match tournament.competition() {
        _ if tournament.is_over() => Reply::Own(screens::no_tournament(words, members_may, Some(&view))),
        Some(competition) => Reply::Public(screens::status(&view, competition)),
        // The sign-up itself stays in its own topic, where the rounds will be.
        None if tournament.place.topic != request.place().topic => Reply::Public(screens::sign_up(&view)),
        None => {
            tournaments::repost_sign_up(&mut request.tx, &tournament);
            Reply::Silent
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
    Ok(Reply::Own(match tournament.competition() {
        Some(competition) => screens::status(&view, competition),
        None => screens::joined(&view),
    }))
}

async fn open(request: &mut Request<'_>, name: String, plan: Plan) -> Handled {
    if !request.chat().settings.members_organise && !request.input.from_admin {
        // It may be that the platform could not say who the admins are.
        let key = if request.input.lookup_failed { "busy" } else { "tournament-admins-only" };
        return Err(say!(request.words(), key).into());
    }
    if latest(request).await?.is_some_and(|tournament| !tournament.is_over()) {
        return Err(say!(request.words(), "tournament-running").into());
    }
    let organiser = if is_anonymous_admin(request) { None } else { Some(request.register_sender()?.id) };
    let place = request.place();
    // Writing the chat's row makes one of two that are opened at once start over, and find the other.
    request.change_chat_settings(|_| {});
    tournaments::open(request.games, &mut request.tx, place, organiser, name, plan).await?;
    Ok(Reply::Silent)
}

/// `in_menu` says that the tapped message is no view, so that nothing else keeps it up to date.
async fn act(request: &mut Request<'_>, id: TournamentId, action: Action, in_menu: bool) -> Handled {
    let before = find(request, id, matches!(action, Action::Ready { .. } | Action::Leave)).await?;
    let (actor, words) = (actor(request)?, request.words());
    let acted = tournaments::act(request.games, &mut request.tx, id, actor, action, &request.input.id).await?;
    let after = acted.map_err(|refusal| refused(request, refusal))?;
    let reply = match action {
        Action::Join => joined(request, &after, actor).await?,
        Action::Leave => Reply::Note(say!(words, "tournament-left")),
        Action::Ready { .. } if !request.chat().private => ready_note(request, &after, actor).await?,
        Action::Extend { .. } | Action::Award { .. } => Reply::Replace(say!(words, "done").into()),
        Action::CallOff if before.competition().is_some() => Reply::Replace(say!(words, "done").into()),
        // The sign-up, which may have scrolled away, says the same.
        Action::CallOff => Reply::Replace(screens::stopped(&view(request, &after).await?)),
        Action::Ready { .. } | Action::Set(_) | Action::AddComputer | Action::Start => Reply::Silent,
    };
    let on_a_copy = in_menu && before.competition().is_none();
    Ok(match reply {
        Reply::Silent | Reply::Note(_) if on_a_copy => Reply::Replace(screens::sign_up(&view(request, &after).await?)),
        reply => reply,
    })
}

/// Writes to the player's private chat, which shows before the first round whether it is open.
async fn joined(request: &mut Request<'_>, tournament: &Tournament, actor: Actor) -> Handled {
    let note = say!(request.words(), "tournament-joined");
    let Some(chat) = tournaments::private_chat(&mut request.tx, Who::Player(actor.player)).await? else {
        return Ok(Reply::Note(note));
    };
    if chat.parked {
        request.tx.write(Write::Unpark(chat.id));
    }
    let item = Item::Tournament(TournamentNotice::Joined);
    request.tx.enqueue(chat.id, Subject::Tournament(tournament.id), item, Priority::Reply);
    let link = request.bot().and_then(|bot| bot.start_link("tournament")).filter(|_| chat.parked || chat.revision == 0);
    Ok(match link {
        Some(url) => Reply::Link { url, text: note },
        None => Reply::Note(note),
    })
}

async fn ready_note(request: &Request<'_>, tournament: &Tournament, actor: Actor) -> Handled {
    let view = view(request, tournament).await?;
    let note = tournament.competition().and_then(|competition| {
        let (index, color) = competition.seat_of(competition.seed_of(actor.player)?)?;
        Some(screens::ready_note(&view, competition, &competition.pairings[index], color))
    });
    Ok(note.map_or(Reply::Silent, Reply::Note))
}

async fn menu(request: &mut Request<'_>, tap: &Tap, id: TournamentId, which: Menu) -> Handled {
    let (tournament, actor) = (find(request, id, which == Menu::Leave).await?, actor(request)?);
    tournament.check(actor, which != Menu::Leave).map_err(|refusal| refused(request, refusal))?;
    let view = view(request, &tournament).await?;
    let screen = screens::menu(&view, which, actor.player, tap.from.id).map_err(|refusal| refused(request, refusal))?;
    Ok(if matches!(which, Menu::Manage | Menu::Leave) { Reply::Own(screen) } else { Reply::Replace(screen) })
}

/// A tournament is seen only from its own chat, and for some things from a private one.
async fn find(request: &Request<'_>, id: TournamentId, or_privately: bool) -> Handled<Arc<Tournament>> {
    let (chat, found) = (request.chat(), request.tx.store.tournaments().get(id).await?);
    let is_here = |tournament: &Arc<Tournament>| tournament.place.chat == chat.id || or_privately && chat.private;
    found.map(|stored| stored.tournament).filter(is_here).ok_or_else(|| say!(request.words(), "unknown-button").into())
}

async fn latest(request: &Request<'_>) -> Handled<Option<Arc<Tournament>>> {
    Ok(request.tx.store.tournaments().latest(request.chat().id).await?)
}

async fn view<'a>(request: &Request<'_>, tournament: &'a Tournament) -> Handled<TournamentView<'a>> {
    Ok(tournament_view(request.presenter, &request.tx, tournament, request.chat(), request.sender_id()).await?)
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

fn refused(request: &Request<'_>, refusal: Refusal) -> RequestError {
    screens::refusal(request.words(), refusal).into()
}
