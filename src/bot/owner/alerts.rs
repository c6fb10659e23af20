//! Telling each owner once when something needs them, and once when it is over.
//!
//! What they have been told is stored, so that a restart repeats nothing. It is also kept here, since the trouble may
//! be that nothing can be stored.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::time::Duration;

use rand::RngExt;
use tokio::sync::mpsc::{self, error::TryRecvError};

use crate::bot::Service;
use crate::chat::{Condition, Reach, Words, screens};
use crate::delivery::{Alert, Destination, QueuedReply};
use crate::platform::Address;
use crate::session::{DAY, Time};
use crate::store::{Told, Write};

const LONG_OUTAGE: Duration = Duration::from_mins(10);
/// For the database to be down, and for what was down to be up, before that counts.
const STEADY: Duration = Duration::from_mins(1);

/// For an owner whom the bot could not write to, as before they have opened its chat.
const RETRY_AFTER: Duration = Duration::from_mins(10);

// How grave a condition is. The numbers are stored.
const FINE: i64 = 0;
const TROUBLE: i64 = 1;
const STOPPED: i64 = 2;

#[derive(Default)]
pub struct Alerts {
    owners: BTreeMap<Address, Known>,
}

struct Known {
    told: Told,
    is_stored: bool,
    /// What they will have been told if the message that is on its way gets through.
    sending: Option<(Told, mpsc::Receiver<()>)>,
    not_before: Time,
}

impl Alerts {
    pub async fn check(&mut self, service: &Service) {
        let conditions = service.health.conditions().await;
        if !service.games.downtime().is_oldest() {
            return self.owners.clear();
        }
        for &owner in &service.owners {
            let own_reach = conditions.iter().find_map(|condition| match condition {
                Condition::Platform(platform, reach) if *platform == owner.platform => Some(*reach),
                _ => None,
            });
            if let Some(reach) = own_reach.filter(|reach| reach.is_up)
                && let Some(known) = self.known(service, owner).await
            {
                known.check_receipt(service.games.now());
                known.store(service, owner).await;
                known.send_news(service, owner, &conditions, reach).await;
            }
        }
    }

    async fn known(&mut self, service: &Service, owner: Address) -> Option<&mut Known> {
        if let Entry::Vacant(entry) = self.owners.entry(owner) {
            let told = service.games.store().owners().told(owner).await.ok()?;
            entry.insert(Known { told, is_stored: true, sending: None, not_before: Time(0) });
        }
        self.owners.get_mut(&owner)
    }
}

impl Known {
    fn check_receipt(&mut self, now: Time) {
        let Some((told, mut receipt)) = self.sending.take() else { return };
        match receipt.try_recv() {
            Ok(()) => (self.told, self.is_stored) = (told, false),
            Err(TryRecvError::Empty) => self.sending = Some((told, receipt)),
            Err(TryRecvError::Disconnected) => self.not_before = now + RETRY_AFTER,
        }
    }

    /// The news is each condition that is not as the owner last heard.
    async fn send_news(&mut self, service: &Service, owner: Address, conditions: &[Condition], own: Reach) {
        let (now, mut told, mut news) = (service.games.now(), self.told.clone(), Vec::new());
        for condition in conditions {
            let heard = told.get(topic(condition)).copied().unwrap_or(FINE);
            match gravity(condition, own, now).filter(|&gravity| gravity != heard) {
                Some(FINE) => told.remove(topic(condition)),
                Some(gravity) => told.insert(topic(condition).into(), gravity),
                None => continue,
            };
            news.push(condition);
        }
        if !news.is_empty() && self.sending.is_none() && self.not_before <= now {
            let receipt = tell(service, owner, &news, &told).await;
            self.sending = Some((told, receipt));
        }
    }

    async fn store(&mut self, service: &Service, owner: Address) {
        if !self.is_stored {
            let mut tx = service.games.begin();
            tx.write(Write::Told(owner, self.told.clone()));
            self.is_stored = tx.commit().await.is_ok();
        }
    }
}

/// Only trouble rings.
async fn tell(service: &Service, owner: Address, news: &[&Condition], told: &Told) -> mpsc::Receiver<()> {
    let (lang, tx, (receipt, received)) = (service.lang_at(owner).await, service.games.begin(), mpsc::channel(1));
    let is_trouble = news.iter().any(|condition| told.contains_key(topic(condition)));
    let reply = QueuedReply {
        screen: screens::owner::news(Words { lang, zone: service.games.zone }, news),
        to: Destination::private(owner.id),
        lang,
        quoting: None,
        replacing: None,
        nonce: tx.random.draw(|random| random.random()),
        minor: false,
        alert: if is_trouble { Alert::Ring } else { Alert::Badge },
        receipt: Some(receipt),
        queued: tx.now,
    };
    service.delivery.reply(owner, reply);
    received
}

/// These names are stored.
fn topic(condition: &Condition) -> &'static str {
    match condition {
        Condition::Platform(platform, _) | Condition::Stopped(platform, _) => platform.name(),
        Condition::Database(_) => "database",
        Condition::Backup { .. } | Condition::NoBackups { .. } => "backup",
        Condition::Disk { .. } => "disk",
    }
}

/// `None` between trouble and its end, so that what wavers is not told again and again. `own` is the owner's platform:
/// when both come back from one outage, the slower is no news.
fn gravity(condition: &Condition, own: Reach, now: Time) -> Option<i64> {
    match *condition {
        Condition::Stopped(..) => Some(STOPPED),
        Condition::Platform(_, reach) | Condition::Database(reach) if reach.is_up => {
            (reach.lasted >= STEADY).then_some(FINE)
        }
        Condition::Platform(_, reach) => (reach.lasted >= LONG_OUTAGE && own.lasted >= STEADY).then_some(TROUBLE),
        Condition::Database(reach) => (reach.lasted >= STEADY).then_some(TROUBLE),
        Condition::Backup { failure: Some(_), .. } => Some(TROUBLE),
        Condition::Backup { last, .. } => last.filter(|&last| now.since(last) < DAY).map(|_| FINE),
        Condition::NoBackups { .. } => None,
        Condition::Disk { free, needed } if free < needed => Some(TROUBLE),
        Condition::Disk { free, needed } => (free >= needed + needed / 2).then_some(FINE),
    }
}
