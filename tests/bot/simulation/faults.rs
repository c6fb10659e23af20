//! What goes wrong: with commits, with calls, and in the chats.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::super::world::World;
use super::{Simulation, players};
use crate::delivery::Failure;
use crate::session::SessionId;
use crate::store::CommitFault;

/// Sits on every commit.
pub struct FaultInjector {
    pub active: bool,
    /// The sessions that the bot has tried to write.
    pub written: Vec<SessionId>,
    pub failed_commits: u64,
    random: StdRng,
}

impl FaultInjector {
    /// A crash is a commit that fails, before or after it took effect, with nothing getting out of the process from
    /// then on. The bot's steps are commits and calls in turn, so that is a crash between any two of them.
    pub fn install(world: &mut World) -> Arc<Mutex<FaultInjector>> {
        let random = StdRng::from_rng(&mut world.random);
        let injector =
            Arc::new(Mutex::new(FaultInjector { active: false, written: Vec::new(), failed_commits: 0, random }));
        let (shared, net) = (injector.clone(), world.net.clone());
        world.prepare = Box::new(move |store| {
            let (injector, net) = (shared.clone(), net.clone());
            store.fault_injector = Some(Box::new(move |changes| {
                let (mut injector, mut net) = (injector.lock().unwrap(), net.lock().unwrap());
                injector.written.extend(changes.sessions.iter().map(|change| change.stored.id));
                if net.cut {
                    return Some(CommitFault::RollBack);
                }
                (injector.active && injector.random.random_bool(0.015)).then(|| {
                    injector.failed_commits += 1;
                    net.cut = injector.random.random_bool(0.15);
                    if injector.random.random() { CommitFault::RollBack } else { CommitFault::LoseReply }
                })
            }));
        });
        injector
    }
}

impl Simulation {
    pub(super) async fn inject_faults(&mut self) {
        let chat = *players::chats().choose(&mut self.world.random).unwrap();
        if self.chance(0.08) {
            self.count("failed calls");
            let wait = Duration::from_secs(self.world.random.random_range(1..40));
            let faults = [
                (Failure::Throttled(Some(wait)), false),
                (Failure::Throttled(None), false),
                (Failure::Unsure("502".into()), false),
                (Failure::Unsure("reset".into()), true),
                (Failure::Unreachable("refused".into()), false),
                (Failure::TimedOut, false),
                (Failure::TimedOut, true),
            ];
            let fault = faults.choose(&mut self.world.random).cloned();
            self.world.net().faults.push_back(fault);
        }
        if self.chance(0.01) {
            self.count("deleted boards");
            let mut net = self.world.net();
            let board =
                net.posts.entry(chat).or_default().iter_mut().rfind(|post| post.scene().is_some() && !post.deleted);
            if let Some(board) = board {
                board.deleted = true;
                self.checker.deleted_by_admin.insert(board.id);
            }
        }
        if self.chance(0.003) {
            self.count("kicks");
            self.world.net().barred.insert(chat, Failure::Shut("kicked".into()));
        } else if self.chance(0.3) {
            self.world.net().barred.remove(&chat);
        }
    }
}
