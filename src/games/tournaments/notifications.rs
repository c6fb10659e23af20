//! Which messages a tournament's event puts out of date, and what it has said.
//!
//! Whatever is new in a private chat has a reminder's priority, so that it lands under the last match's final board.

use std::collections::BTreeSet;

use crate::games::{Transaction, private_boards};
use crate::session::{ChatId, Who};
use crate::store::{
    Chat, Item, MOST_CALLED, Mark, Priority, Result, Role, Subject, TournamentNotice as Notice, ViewKey,
};
use crate::tournament::{Cause, Competition, Event, Seed, Tournament};

const NEWS: Mark = Mark { priority: Priority::Reminder, ..Mark::PING };
const UPDATE: Mark = Mark { priority: Priority::Reminder, ..Mark::EDIT };

/// A player's private chat. One that is not known yet is stored, since only writing to it shows whether it is open.
pub async fn private_chat(tx: &mut Transaction<'_>, who: Who) -> Result<Option<Chat>> {
    let Some(id) = who.player() else { return Ok(None) };
    let Some(player) = tx.player(id).await? else { return Ok(None) };
    private_boards::private_chat(tx, &player).await.map(Some)
}

/// Brings the sign-up down to the bottom of its chat.
pub fn repost_sign_up(tx: &mut Transaction<'_>, tournament: &Tournament) {
    let key = ViewKey { subject: Subject::Tournament(tournament.id), chat: tournament.place.chat, role: Role::SignUp };
    tx.mark(key, Mark::REPOST);
}

/// Those who are awaited, but whose pairing is still to be sent: privately, or in the group if their own chat is shut.
pub(super) async fn untold(tx: &mut Transaction<'_>, tournament: &Tournament) -> Result<Vec<Seed>> {
    let Some(competition) = tournament.competition() else { return Ok(Vec::new()) };
    let (subject, mut untold) = (Subject::Tournament(tournament.id), Vec::new());
    for (index, pairing) in competition.open_pairings() {
        for seed in pairing.awaited() {
            let (chat, role) = match private_chat(tx, competition.entrants[seed]).await? {
                Some(chat) if !chat.parked => (Some(chat), Role::Pairing(index)),
                _ => (tx.chat(tournament.place.chat).await?, Role::Round(competition.post_of(pairing.round))),
            };
            let Some(chat) = chat.filter(|chat| !chat.parked) else { continue };
            if tx.store.views().message(ViewKey { subject, chat: chat.id, role }).await?.is_none() {
                untold.push(seed);
            }
        }
    }
    Ok(untold)
}

pub(super) async fn notify(tx: &mut Transaction<'_>, tournament: &Tournament, event: &Event) -> Result<()> {
    let mut notifier = Notifier { tx, subject: Subject::Tournament(tournament.id), group: tournament.place.chat };
    match (event, tournament.competition()) {
        (Event::SignUpChanged, _) | (Event::Stopped, None) => notifier.mark(notifier.group, Role::SignUp, Mark::EDIT),
        (Event::StartNear, None) => notifier.start_near(tournament).await?,
        (Event::StartMissed, None) => notifier.say(notifier.group, Notice::StartMissed, Priority::Result),
        (_, Some(competition)) => notifier.notify(competition, event).await?,
        (_, None) => {}
    }
    Ok(())
}

struct Notifier<'a, 'b> {
    tx: &'a mut Transaction<'b>,
    subject: Subject,
    group: ChatId,
}

impl Notifier<'_, '_> {
    async fn notify(&mut self, competition: &Competition, event: &Event) -> Result<()> {
        let group = self.group;
        match *event {
            Event::SignUpChanged | Event::StartNear | Event::StartMissed | Event::Cut(_) => {}
            Event::RoundOpened { round } => {
                self.mark(group, Role::Round(round), Mark::PING.with_priority(Priority::Result));
                self.tell(competition, &competition.resting(), Notice::Rest { round }).await?;
                self.call_to_round(competition).await?;
            }
            Event::NewsDue => self.mark(group, Role::Round(0), Mark::REPOST.with_priority(Priority::Reminder)),
            Event::Paired(index) => self.mark_pairing(competition, index, NEWS).await?,
            Event::PairedLate(index) => self.call(competition, &competition.pairings[index].seeds, Priority::Reminder),
            Event::DiceRenewed(index) => self.pairing_moved_on(competition, index).await?,
            Event::Readied(index) => self.mark_pairing(competition, index, UPDATE).await?,
            Event::MatchDue(index) | Event::Decided(index) => self.pairing_moved_on(competition, index).await?,
            Event::Reminded(ref pairings) => self.remind(competition, pairings).await?,
            Event::Warned(ref pairings) => {
                for &pairing in pairings {
                    self.tell(competition, &competition.pairings[pairing].seeds, Notice::Warning { pairing }).await?;
                }
            }
            Event::Extended { by, extra } => self.announce(competition, Notice::Extended { by, extra }).await?,
            Event::Awarded { by, pairing } => self.say(group, Notice::Awarded { by, pairing }, Priority::Result),
            Event::Finished => self.finished(competition).await?,
            Event::Stopped => self.announce(competition, Notice::Stopped).await?,
        }
        Ok(())
    }

    /// The group is told only if someone cannot be told privately.
    async fn start_near(&mut self, tournament: &Tournament) -> Result<()> {
        for player in tournament.players() {
            if let Some(chat) = private_chat(self.tx, Who::Player(player)).await?.filter(|chat| !chat.parked) {
                self.say(chat.id, Notice::StartNear, Priority::ClockWarning);
            }
        }
        self.say(self.group, Notice::StartNear, Priority::ClockWarning);
        Ok(())
    }

    async fn pairing_moved_on(&mut self, competition: &Competition, index: usize) -> Result<()> {
        let pairing = &competition.pairings[index];
        self.mark(self.group, Role::Round(competition.post_of(pairing.round)), UPDATE);
        self.mark_pairing(competition, index, UPDATE).await?;
        if pairing.verdict().is_some_and(|verdict| verdict.cause != Cause::Played) {
            self.tell(competition, &pairing.seeds, Notice::Verdict { pairing: index }).await?;
        }
        Ok(())
    }

    /// Each is told once, however many matches await them.
    async fn remind(&mut self, competition: &Competition, pairings: &[usize]) -> Result<()> {
        let mut absentees = Vec::new();
        for &index in pairings {
            let mut awaited = competition.pairings[index].awaited();
            awaited.retain(|seed| !absentees.contains(seed));
            self.tell(competition, &awaited, Notice::Reminder { pairing: index }).await?;
            absentees.extend(awaited);
        }
        let (unreached, others) = self.by_reach(competition, absentees).await?;
        self.call(competition, &[unreached, others].concat(), Priority::ClockWarning);
        Ok(())
    }

    /// The round's own post calls the first few who cannot be told privately. The others are called after it.
    async fn call_to_round(&mut self, competition: &Competition) -> Result<()> {
        let (unreached, others) = self.by_reach(competition, competition.awaited()).await?;
        let after_the_post = unreached.get(MOST_CALLED..).unwrap_or_default();
        self.call(competition, after_the_post, Priority::Reminder);
        // Writing to these may yet show that their chat is shut.
        self.call(competition, &others, Priority::Reminder);
        Ok(())
    }

    /// Those whose private chat is known to be shut, and the others.
    async fn by_reach(&mut self, competition: &Competition, seeds: Vec<Seed>) -> Result<(Vec<Seed>, Vec<Seed>)> {
        let (mut unreached, mut others) = (Vec::new(), Vec::new());
        for seed in seeds {
            match private_chat(self.tx, competition.entrants[seed]).await? {
                Some(chat) if chat.parked => unreached.push(seed),
                _ => others.push(seed),
            }
        }
        Ok((unreached, others))
    }

    /// Mentions these in the group, a few in each message. Delivery leaves out whoever is ready or can be told privately.
    fn call(&mut self, competition: &Competition, seeds: &[Seed], priority: Priority) {
        for few in seeds.chunks(MOST_CALLED) {
            let seeds = std::array::from_fn(|index| few.get(index).copied());
            self.say(self.group, Notice::GroupReminder { round: competition.round, seeds }, priority);
        }
    }

    /// Tells the group and whoever has an open pairing.
    async fn announce(&mut self, competition: &Competition, notice: Notice) -> Result<()> {
        self.say(self.group, notice, Priority::Result);
        self.mark(self.group, Role::Round(competition.post_of(competition.round)), UPDATE);
        let mut told = BTreeSet::new();
        for (index, pairing) in competition.open_pairings() {
            self.mark_pairing(competition, index, UPDATE).await?;
            told.extend(pairing.seeds);
        }
        self.tell(competition, &Vec::from_iter(told), notice).await
    }

    /// Those who were in it to the end are told privately too, since the bot may have been removed from the group.
    async fn finished(&mut self, competition: &Competition) -> Result<()> {
        self.mark(self.group, Role::Result, NEWS);
        for seed in 0..competition.entrants.len() {
            if competition.is_in(seed) && competition.champion().is_some() {
                self.mark_privately(competition.entrants[seed], Role::Result, NEWS).await?;
            }
        }
        Ok(())
    }

    async fn mark_pairing(&mut self, competition: &Competition, index: usize, mark: Mark) -> Result<()> {
        for seed in competition.pairings[index].seeds {
            self.mark_privately(competition.entrants[seed], Role::Pairing(index), mark).await?;
        }
        Ok(())
    }

    async fn mark_privately(&mut self, who: Who, role: Role, mark: Mark) -> Result<()> {
        if let Some(chat) = private_chat(self.tx, who).await? {
            self.mark(chat.id, role, mark);
        }
        Ok(())
    }

    async fn tell(&mut self, competition: &Competition, seeds: &[Seed], notice: Notice) -> Result<()> {
        let is_urgent = matches!(notice, Notice::Reminder { .. } | Notice::Warning { .. });
        for &seed in seeds.iter().filter(|seed| !competition.left.contains(seed)) {
            if let Some(chat) = private_chat(self.tx, competition.entrants[seed]).await?.filter(|chat| !chat.parked) {
                self.say(chat.id, notice, if is_urgent { Priority::ClockWarning } else { Priority::Reminder });
            }
        }
        Ok(())
    }

    fn mark(&mut self, chat: ChatId, role: Role, mark: Mark) {
        self.tx.mark(ViewKey { subject: self.subject, chat, role }, mark);
    }

    fn say(&mut self, chat: ChatId, notice: Notice, priority: Priority) {
        self.tx.enqueue(chat, self.subject, Item::Tournament(notice), priority);
    }
}
