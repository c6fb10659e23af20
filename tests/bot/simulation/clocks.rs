//! What can make a clock unfair: a platform that goes silent, a process that freezes, a page that dies without a word,
//! and a player who tries to gain time.

use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Plant, Simulation, Verdict};
use crate::chat::{Address, Input, Platform};
use crate::games;
use crate::session::{Context, MINUTE, Session, SessionId};
use crate::whole_bot::world::*;

const SECOND: Duration = Duration::from_secs(1);
/// Longer than any clock here.
const LONG: Duration = Duration::from_mins(11);
const STALLED_CLOCK: Duration = Duration::from_secs(30);

impl Simulation {
    /// A tap on a game with a clock, and now and then some trouble for it.
    pub(super) async fn deliver_under_clock(&mut self, input: Input, session: SessionId) -> Verdict {
        let platform = input.origin.address.platform;
        match self.world.random.random_range(0..100) {
            0..6 => return self.deliver_unseen(input).await,
            6..12 => return self.deliver_beside_dead_page(input, session).await,
            trouble => {
                self.deliver(input).await?;
                match trouble {
                    12..15 => self.fall_silent(platform).await,
                    15..18 => self.freeze().await,
                    _ => Ok(()),
                }
            }
        }
    }

    /// No error says so, and the timers go on firing.
    async fn fall_silent(&mut self, platform: Platform) -> Verdict {
        self.count("silent outages");
        self.pass(SECOND).await?;
        self.world.silent = Some(platform).filter(|_| !matches!(self.plant, Plant::SilenceCountsAsHealth));
        for pause in [SECOND, 3 * SECOND, 3 * SECOND, 30 * SECOND, LONG] {
            self.checker.note_outage(Some(platform), self.world.now(), self.world.now() + pause);
            self.pass(pause).await?;
        }
        self.world.silent = None;
        Ok(())
    }

    async fn freeze(&mut self) -> Verdict {
        self.count("freezes");
        for _ in 0..40 {
            self.pass(SECOND / 4).await?;
            let span = SECOND * self.world.random.random_range(2..15);
            self.checker.note_outage(None, self.world.now(), self.world.now() + span);
            match self.plant {
                Plant::FreezesAreCharged => self.world.skip_to(self.world.now() + span).await,
                _ => self.world.freeze(span),
            }
        }
        self.pass(Duration::ZERO).await
    }

    /// The waiting player's page counts as open, but takes nothing in.
    async fn deliver_beside_dead_page(&mut self, input: Input, id: SessionId) -> Verdict {
        let waiting = |session: &Session| {
            let the_match = session.as_match().filter(|the_match| the_match.has_started())?;
            Some((session.player(!the_match.game.mover())?, the_match.game.key()))
        };
        if let Some((player, key)) = self.checker.session(id).and_then(waiting)
            && games::set_page_open(&self.world.service.games, player, id, true).await.is_ok()
        {
            self.count("dead pages");
            self.checker.note_dead_page(id, key.game, key.turn + 1);
        }
        self.observe(None).await?;
        self.deliver(input).await?;
        if matches!(self.plant, Plant::DeadPagesStartClocks) {
            self.start_every_clock().await;
        }
        self.pass(4 * SECOND).await?;
        self.pass(4 * MINUTE + 56 * SECOND).await
    }

    /// With nothing else going wrong, a player on a live clock does all that they can but finish their turn.
    pub(super) async fn stall(&mut self) -> Verdict {
        self.count("stalled turns");
        let host = 1_000 + 2 * self.tally["stalled turns"] as i64;
        let group = Address { id: GROUP.id - host, ..GROUP };
        for (user, command) in
            [(host, "/newgame 30s"), (host + 1, "/accept"), (host, "/private"), (host + 1, "/private")]
        {
            self.obey(self.world.message(group, user, command, None)).await?;
            self.world.wait(4 * SECOND).await;
            self.observe(None).await?;
        }
        let id = self.checker.sessions().max_by_key(|session| session.began()).unwrap().id;
        let staller = if self.world.board(private(host)).mentions().is_empty() { host + 1 } else { host };
        let end = self.world.now() + STALLED_CLOCK + 2 * SECOND;
        while self.world.now() < end {
            self.try_a_trick(id, staller).await?;
            self.world.wait(SECOND * 3 / 4).await;
            self.observe(None).await?;
        }
        let wait = self.checker.session(id).and_then(|session| session.as_match()?.wait());
        if wait.is_some_and(|wait| wait.is_overdue()) { Ok(()) } else { Err("a player gained time".into()) }
    }

    async fn try_a_trick(&mut self, id: SessionId, user: i64) -> Verdict {
        let (games, chat) = (self.world.service.games.clone(), private(user));
        let player = games.store().players().at(chat).await.unwrap().unwrap().id;
        // An open page says so again, which changes the game and nothing in it.
        games::set_page_open(&games, player, id, true).await.unwrap();
        if self.chance(0.2) {
            games::set_page_open(&games, player, id, false).await.unwrap();
        }
        if matches!(self.plant, Plant::TricksStopClocks) {
            // The door has no such operation, so this goes past it.
            let mut tx = games.begin();
            let stored = tx.session(id).await.unwrap().unwrap();
            let (mut session, downtime) = (Session::clone(&stored), [games.downtime().of(chat.platform, tx.now); 2]);
            let (now, (preferences, nudge_after, events)) = (tx.now, Default::default());
            let cx = Context {
                nights: [None; 2],
                clock_nights: [None; 2],
                now,
                downtime,
                downtime_at_most: downtime,
                preferences,
                nudge_after,
                events,
            };
            session.stop_clock(&cx);
            tx.save_session(Some(&stored), session.clone(), session.deadline(&cx));
            tx.commit().await.unwrap();
        }
        self.observe(None).await?;
        let commands = ["/roll", "/undo", "/board", "/private", "/lang en", "/newgame", "/position", "/help"];
        let command = commands.choose(&mut self.world.random).unwrap();
        self.obey(self.world.message(chat, user, command, None)).await
    }

    pub(super) async fn obey(&mut self, input: Input) -> Verdict {
        let answer = self.world.service.handle(input.clone()).await;
        self.observe(Some((&input, Some(&answer)))).await
    }
}
