//! A tournament's views and notices, as one chat is to be shown them now.

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;

use super::{Behaviour, Drawing, Drawn, Presenter, Reader};
use crate::chat::screens::tournament::{self as screens, Participant, TournamentView};
use crate::chat::{NameOf, Screen, distinct_names, names_to_draw};
use crate::games::{Acted, Games, Transaction, tournaments};
use crate::rules::Color;
use crate::session::{Moment, PlayerId, TournamentId};
use crate::store::{
    Chat, Deadline, Item, OutboxEntry, Player, Result, Role, StoredTournament, TournamentNotice as Notice, View,
};
use crate::tournament::{Competition, Pairing, Stopped, Tournament};

/// `also` is someone who is named without being in it, such as an admin.
pub async fn tournament_view<'a>(
    presenter: &Presenter,
    tx: &Transaction<'_>,
    tournament: &'a Tournament,
    chat: &Chat,
    also: Option<PlayerId>,
) -> Result<TournamentView<'a>> {
    let stopper = if let Some(Stopped::CalledOff(by)) = tournament.stopped { Some(by) } else { None };
    let mut players = tournament.players();
    players.extend([tournament.organiser, stopper, also].into_iter().flatten());
    let group = tx.store.chats().get(tournament.place.chat).await?;
    let people = people(tx, group.as_ref().unwrap_or(chat), &players).await?;
    let mut cx = presenter.context(chat, tx.now).in_language(chat.settings.lang.unwrap_or(tournament.place.lang));
    let reader = people.values().find(|person| chat.private && person.user == chat.address.id);
    cx.words.zone = reader.and_then(|person| person.zone).unwrap_or(cx.words.zone);
    let downtime = presenter.games.downtime().of(chat.address.platform, tx.now);
    Ok(TournamentView { tournament, people, cx, now: Moment { at: tx.now, downtime, nights: None } })
}

/// Under the names that the tournament's chat knows them by.
async fn people(tx: &Transaction<'_>, group: &Chat, players: &[PlayerId]) -> Result<HashMap<PlayerId, Participant>> {
    let (server, zone) = (group.server, group.settings.zone);
    let found = tx.store.tournaments().participants(players).await?;
    let found: Vec<_> = found.into_iter().map(|(player, reachable)| (player.as_known_in(server), reachable)).collect();
    let names: Vec<_> = found.iter().map(|(player, _)| NameOf::from(player)).collect();
    let named = found.iter().zip(distinct_names(&names)).zip(names_to_draw(&names));
    let participant = |((&(ref player, reachable), name), drawn_name): ((&(Player, bool), _), _)| {
        let is_asleep = player.nights(zone).is_some_and(|nights| nights.contain(tx.now));
        let zone = player.preferences.zone.or(zone);
        (player.id, Participant { user: player.address.id, name, drawn_name, reachable, zone, is_asleep })
    };
    Ok(named.map(participant).collect())
}

#[async_trait]
impl Behaviour for TournamentId {
    async fn view(&self, Reader { presenter, tx, chat }: &mut Reader<'_>, View { key, .. }: View) -> Drawing {
        let Some(stored) = tx.store.tournaments().get(*self).await? else { return Ok(None) };
        let view = &tournament_view(presenter, tx, &stored.tournament, chat, None).await?;
        let is_over = stored.tournament.is_over();
        let content = match (key.role, stored.tournament.competition()) {
            (Role::SignUp, competition) => Some((screens::sign_up(view), is_over || competition.is_some())),
            (Role::Round(round), Some(competition)) => {
                let shown = if competition.plan.is_slow { competition.round } else { round };
                Some((screens::round(view, competition, shown), is_over || shown < competition.round))
            }
            (Role::Pairing(index), Some(competition)) => {
                seat(view, competition, index, chat).map(|(pairing, color)| {
                    (screens::pairing(view, competition, pairing, color), is_over || !pairing.is_open())
                })
            }
            (Role::Result, Some(competition)) => Some((screens::result(view, competition), false)),
            _ => None,
        };
        Ok(content.map(|(screen, is_obsolete)| Drawn { is_obsolete, ..drawn(view, &stored, chat, screen) }))
    }

    async fn notice(&self, Reader { presenter, tx, chat }: &mut Reader<'_>, entry: &OutboxEntry) -> Drawing {
        use Notice::{GroupReminder, Reminder, StartNear, Verdict, Warning};
        let Item::Tournament(notice) = entry.item else { return Ok(None) };
        let Some(stored) = tx.store.tournaments().get(*self).await? else { return Ok(None) };
        let is_reminder =
            matches!(notice, StartNear | Reminder { .. } | GroupReminder { .. } | Warning { .. } | Verdict { .. });
        let by = if let Notice::Extended { by, .. } | Notice::Awarded { by, .. } = notice { Some(by) } else { None };
        let view = tournament_view(presenter, tx, &stored.tournament, chat, by).await?;
        Ok(notice_screen(&view, chat, notice)
            .map(|screen| Drawn { is_reminder, ..drawn(&view, &stored, chat, screen) }))
    }

    async fn fire(&self, games: &Arc<Games>, _: Deadline) -> Acted {
        tournaments::fire(games, *self).await
    }
}

fn notice_screen(view: &TournamentView, chat: &Chat, notice: Notice) -> Option<Screen> {
    let Some(competition) = view.tournament.competition() else {
        return match notice {
            _ if view.tournament.is_over() => None,
            Notice::Joined => Some(screens::joined(view)),
            Notice::StartNear => screens::start_near(view),
            Notice::StartMissed => Some(screens::start_missed(view)),
            _ => None,
        };
    };
    let seat = |index| seat(view, competition, index, chat);
    match notice {
        Notice::Joined | Notice::StartNear | Notice::StartMissed => None,
        Notice::Rest { round } => screens::rest(view, competition, round),
        Notice::Reminder { pairing } => {
            seat(pairing).and_then(|(it, own)| screens::reminder(view, competition, it, own))
        }
        Notice::GroupReminder { round, seeds } => {
            screens::group_reminder(view, competition, round, &Vec::from_iter(seeds.into_iter().flatten()))
        }
        Notice::Warning { pairing } => seat(pairing).and_then(|(it, own)| screens::warning(view, competition, it, own)),
        Notice::Verdict { pairing } => {
            seat(pairing).map(|(it, own)| screens::verdict_notice(view, competition, it, own))
        }
        Notice::Extended { by, extra } => Some(screens::extended(view, competition, by, extra)),
        Notice::Awarded { by, pairing } => screens::awarded(view, competition, competition.pairings.get(pairing)?, by),
        Notice::Stopped => Some(screens::stopped(view)),
    }
}

/// A pairing, and the colour in it of the player whose private chat this is.
fn seat<'a>(
    view: &TournamentView,
    competition: &'a Competition,
    index: usize,
    chat: &Chat,
) -> Option<(&'a Pairing, Color)> {
    let (&player, _) = view.people.iter().find(|(_, person)| person.user == chat.address.id)?;
    let pairing = competition.pairings.get(index)?;
    Some((pairing, pairing.color_of(competition.seed_of(player)?)?))
}

/// A post that rings in a group rings everyone there, so it is silent in any entrant's night.
fn drawn(view: &TournamentView, stored: &StoredTournament, chat: &Chat, screen: Screen) -> Drawn {
    let (plan, topic) = (view.tournament.plan(), view.tournament.place.topic.filter(|_| !chat.private));
    let mut hearers = view.people.values().filter(|person| !chat.private || person.user == chat.address.id);
    let is_night = !plan.is_one_sitting() && hearers.any(|person| person.is_asleep);
    Drawn { is_night, can_wait: plan.is_slow && chat.private, ..Drawn::new(screen, topic, stored.revision) }
}
