//! Telling each owner once when something needs them, and once when it is over.
//!
//! What they have been told is stored, so that a restart repeats nothing. It is also kept here, since the trouble may
//! be that nothing can be stored.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::RngExt;

use crate::bot::Service;
use crate::chat::{Condition, Reach, Words, screens};
use crate::delivery::{Alert, Destination, QueuedReply};
use crate::platform::Address;
use crate::session::{DAY, Time};
use crate::store::{Told, Write};

const LONG_OUTAGE: Duration = Duration::from_mins(10);
/// For the database to be down, and for what was down to be up, before that counts.
const STEADY: Duration = Duration::from_mins(1);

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
}

impl Alerts {
    pub async fn check(&mut self, service: &Service) {
        let conditions = service.health.conditions().await;
        if !service.games.downtime().is_first() {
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
                let news = known.take_news(&conditions, reach, service.games.now());
                tell(service, owner, &news, &known.told).await;
                known.store(service, owner).await;
            }
        }
    }

    async fn known(&mut self, service: &Service, owner: Address) -> Option<&mut Known> {
        if !self.owners.contains_key(&owner) {
            let told = service.games.store().owners().told(owner).await.ok()?;
            self.owners.insert(owner, Known { told, is_stored: true });
        }
        self.owners.get_mut(&owner)
    }
}

impl Known {
    /// The conditions that are not as the owner last heard, who from now on counts as told.
    fn take_news<'a>(&mut self, conditions: &'a [Condition], own: Reach, now: Time) -> Vec<&'a Condition> {
        let mut news = Vec::new();
        for condition in conditions {
            let told = self.told.get(topic(condition)).copied().unwrap_or(FINE);
            match gravity(condition, own, now).filter(|&gravity| gravity != told) {
                Some(FINE) => self.told.remove(topic(condition)),
                Some(gravity) => self.told.insert(topic(condition).into(), gravity),
                None => continue,
            };
            news.push(condition);
        }
        self.is_stored &= news.is_empty();
        news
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
async fn tell(service: &Service, owner: Address, news: &[&Condition], told: &Told) {
    if news.is_empty() {
        return;
    }
    let (lang, tx) = (service.lang_at(owner).await, service.games.begin());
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
        queued: tx.now,
    };
    service.delivery.reply(owner, reply);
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
