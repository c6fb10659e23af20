//! Faults that last: a database that is away, and a chat that cannot be shown its turn.

use std::sync::atomic::Ordering;
use std::time::Duration;

use rand::RngExt;

use super::{Plant, Simulation, Verdict};
use crate::chat::Input;
use crate::delivery::Failure;
use crate::games::{self, Showing};
use crate::session::MINUTE;

impl Simulation {
    /// The database is away until `outage_ends`, for the bot and not for the checker.
    pub(super) fn apply_outage(&self, to_bot: bool) {
        self.world.store().database.outage.store(to_bot && self.world.now() < self.outage_ends, Ordering::SeqCst);
    }

    pub(super) fn maybe_begin_outage(&mut self) {
        if self.chance(0.003) {
            self.count("database outages");
            self.outage_ends = self.world.now() + Duration::from_secs(self.world.random.random_range(2..20));
        }
    }

    /// Inputs still arrive, but nothing can be sent to this one's chat for longer than a clock allows.
    pub(super) async fn deliver_unseen(&mut self, input: Input) -> Verdict {
        self.count("unseen turns");
        let chat = input.origin.address;
        self.world.net().barred.insert(chat, Failure::Unsure("502".into()));
        self.deliver(input).await?;
        if matches!(self.plant, Plant::ClocksStartUnseen) {
            self.start_every_clock().await;
        }
        self.pass(Duration::ZERO).await?;
        self.pass(11 * MINUTE).await?;
        self.world.net().barred.remove(&chat);
        Ok(())
    }

    pub(super) async fn start_every_clock(&self) {
        for session in self.checker.sessions() {
            if let Some(the_match) = session.as_match() {
                let _ = games::note_showing(
                    &self.world.service.games,
                    crate::store::Subject::Session(session.id),
                    Showing::Turn(the_match.game.key()),
                )
                .await;
            }
        }
    }
}
