//! Random players in many chats against the real handlers, store, timers and delivery, with every fault that we could think
//! of. Throughout it checks the promise: an acknowledged move is never lost or played twice, dice never change once
//! shown, no one acts for someone else, and every chat ends up showing the true board.
//!
//! `SIMULATION_INPUTS` and `SIMULATION_SEED` make it longer or different.

mod checker;
mod clocks;
mod faults;
mod inline;
mod outages;
mod players;
mod tournaments;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::RngExt;

use super::world::*;
use crate::bot::Submission;
use crate::chat::{Answer, Event, Input, Platform};
use crate::session::{MINUTE, Time};
use checker::Checker;
use faults::FaultInjector;

/// Each seed is a fresh world, so that a failure is quick to reproduce.
const INPUTS_A_SEED: u64 = 5_000;
const INPUTS_A_CHECKPOINT: u64 = 500;

type Verdict = Result<(), String>;
type Tally = BTreeMap<&'static str, u64>;

#[derive(Clone, Copy, Debug)]
enum Plant {
    Nothing,
    /// SQL that makes the store misbehave.
    Trigger(&'static str),
    /// The bot is told that a stranger's tap came from the player whom the board mentions.
    Impersonation,
    NoPacing,
    /// An input that was postponed is confirmed to Telegram all the same.
    ConfirmsUnsaved,
    ClocksStartUnseen,
    SilenceCountsAsHealth,
    FreezesAreCharged,
    DeadPagesStartClocks,
    TricksStopClocks,
}

struct Simulation {
    world: World,
    checker: Checker,
    injector: Arc<Mutex<FaultInjector>>,
    /// Inputs that are late, or will come again.
    in_transit: Vec<Input>,
    outage_ends: Time,
    tally: Tally,
    plant: Plant,
    /// What someone does next.
    invent: fn(&mut Simulation) -> Input,
}

impl Simulation {
    async fn new(seed: u64, plant: Plant, invent: fn(&mut Simulation) -> Input) -> Simulation {
        let mut world = World::at(None, seed).await;
        let injector = FaultInjector::install(&mut world);
        world.settings.pacing = !matches!(plant, Plant::NoPacing);
        if let Plant::Trigger(trigger) = plant {
            world.execute(trigger).await;
        }
        world.restart(Duration::ZERO).await;
        Simulation {
            world,
            checker: Checker::default(),
            injector,
            in_transit: Vec::new(),
            outage_ends: Time(0),
            tally: Tally::new(),
            plant,
            invent,
        }
    }

    async fn run(seed: u64, inputs: u64, plant: Plant) -> Result<Tally, String> {
        let mut simulation = Simulation::new(seed, plant, Simulation::invent).await;
        for number in 1..=inputs {
            simulation
                .turn(number.is_multiple_of(INPUTS_A_CHECKPOINT) || number == inputs)
                .await
                .map_err(|fault| format!("seed {seed}, input {number}: {fault}"))?;
        }
        let mut tally = simulation.tally;
        tally.extend(simulation.checker.tally());
        tally.insert("failed commits", simulation.injector.lock().unwrap().failed_commits);
        Ok(tally)
    }

    fn count(&mut self, what: &'static str) {
        *self.tally.entry(what).or_default() += 1;
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.world.random.random_bool(probability)
    }

    async fn turn(&mut self, checkpoint: bool) -> Verdict {
        self.injector.lock().unwrap().active = true;
        self.inject_faults().await;
        self.maybe_begin_outage();
        let input = self.next_input();
        match self.checker.clock_tapped_by(&input) {
            Some(session) => self.deliver_under_clock(input, session).await?,
            None => self.deliver(input).await?,
        }
        let pause = if self.chance(0.002) {
            7 * 60 * MINUTE
        } else {
            Duration::from_millis(self.world.random.random_range(0..900))
        };
        self.pass(pause).await?;
        if checkpoint {
            self.checkpoint().await?;
            self.stall().await?;
        }
        Ok(())
    }

    fn next_input(&mut self) -> Input {
        loop {
            if !self.in_transit.is_empty() && self.chance(0.12) {
                self.count("late or repeated inputs");
                let index = self.world.random.random_range(0..self.in_transit.len());
                return self.in_transit.swap_remove(index);
            }
            let (input, late) = ((self.invent)(self), self.chance(0.05));
            if late || self.chance(0.06) {
                self.in_transit.push(input.clone());
            }
            if !late {
                return input;
            }
        }
    }

    /// Sometimes in the middle of a call to the platform.
    async fn deliver(&mut self, input: Input) -> Verdict {
        self.count("inputs");
        let (service, slot) = (self.world.service.clone(), Arc::new(Mutex::new(None)));
        let (as_told, answer) = (self.as_told(&input), slot.clone());
        let is_kept = input.origin.address.platform == Platform::Telegram && self.chance(0.8);
        self.apply_outage(true);
        self.world.net().meanwhile = Some(Box::pin(async move {
            // As a repeat it is never over its sender's limit, so it must be committed or postponed.
            let answered = if is_kept {
                service.try_handle(&as_told, Submission::Repeat).await.ok()
            } else {
                Some(service.handle(as_told).await)
            };
            *answer.lock().unwrap() = Some(answered);
        }));
        if let Some(attempt) = self.chance(0.5).then(|| self.world.service.delivery.next()).flatten() {
            attempt.await;
        }
        let waiting = self.world.net().meanwhile.take();
        match waiting {
            Some(handling) => handling.await,
            None => self.count("inputs during a call"),
        }
        let mut answer: Option<Answer> = slot.lock().unwrap().take().unwrap();
        if matches!(self.plant, Plant::ConfirmsUnsaved) {
            answer.get_or_insert(Answer::Silent);
        }
        let answer = answer.filter(|_| !self.world.net().cut);
        self.observe(Some((&input, answer.as_ref()))).await?;
        match answer {
            None => self.in_transit.push(input),
            // A planted trigger may have taken the row away.
            Some(_) if is_kept && !matches!(self.plant, Plant::Trigger(_)) => {
                Checker::review_confirmed(&self.world, &input).await?
            }
            Some(_) => {}
        }
        Ok(())
    }

    fn as_told(&self, input: &Input) -> Input {
        let mut told = input.clone();
        if let (Plant::Impersonation, Event::Tap(tap)) = (self.plant, &mut told.event) {
            let post = self
                .world
                .posts(input.origin.address)
                .into_iter()
                .find(|post| post.id == tap.message && post.scene().is_some());
            tap.from = post.and_then(|post| post.mentions().pop()).map_or(tap.from.clone(), person);
        }
        told
    }

    async fn observe(&mut self, cause: Option<(&Input, Option<&Answer>)>) -> Verdict {
        let written = std::mem::take(&mut self.injector.lock().unwrap().written);
        self.apply_outage(false);
        self.checker.review_store(&self.world, &written, cause).await?;
        self.checker.review_deliveries(&self.world)
    }

    /// Time passes, and the bot does some of what is due, leaving the rest for later.
    async fn pass(&mut self, pause: Duration) -> Verdict {
        if self.world.net().cut {
            self.count("crashes");
            let down = Duration::from_secs(self.world.random.random_range(0..30));
            self.checker.note_outage(None, self.world.now(), self.world.now() + down);
            self.world.restart(down).await;
        }
        self.apply_outage(true);
        self.world.skip_to(self.world.now() + pause).await;
        self.apply_outage(true);
        // A failed commit leaves the deadline where it was.
        let _ = self.world.service.timers.fire().await;
        self.world.run_jobs().await;
        self.observe(None).await?;
        self.apply_outage(true);
        if self.chance(0.2) {
            let _ = self.world.service.sweep().await;
        }
        while let Some(attempt) = self.chance(0.75).then(|| self.world.service.delivery.next()).flatten() {
            attempt.await;
        }
        self.observe(None).await
    }

    /// The trouble stops, and then every chat must come to show the truth.
    async fn checkpoint(&mut self) -> Verdict {
        self.injector.lock().unwrap().active = false;
        self.outage_ends = Time(0);
        self.pass(Duration::ZERO).await?;
        // No platform repeats an input for longer than its id is kept.
        self.in_transit.clear();
        self.world.net().faults.clear();
        self.world.net().barred.clear();
        for chat in players::chats() {
            self.world.service.handle(self.world.input(chat, ADMIN, Event::Added)).await;
        }
        self.tap_inline_boards().await?;
        let end = self.world.now() + 15 * MINUTE;
        while let Some(next) = self.world.settle().await.filter(|&next| next < end) {
            self.observe(None).await?;
            self.world.skip_to(next).await;
        }
        self.observe(None).await?;
        self.checker.review_everything(&self.world).await
    }
}

#[tokio::test]
async fn the_promise_holds_through_every_fault() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (inputs, first_seed, mut tally) =
        (setting("SIMULATION_INPUTS", 2_500), setting("SIMULATION_SEED", 1), Tally::new());
    for (seed, done) in (first_seed..).zip((0..inputs).step_by(INPUTS_A_SEED as usize)) {
        for (what, count) in Simulation::run(seed, INPUTS_A_SEED.min(inputs - done), Plant::Nothing).await.unwrap() {
            *tally.entry(what).or_default() += count;
        }
    }
    println!("{tally:#?}");
    let kinds = [
        "turns",
        "games finished",
        "crashes",
        "failed commits",
        "failed calls",
        "kicks",
        "deleted boards",
        "forged buttons",
        "database outages",
        "unseen turns",
        "silent outages",
        "freezes",
        "dead pages",
        "stalled turns",
        "clocks run out",
        "private boards",
    ];
    for kind in kinds.into_iter().chain(["late or repeated inputs", "inputs during a call", "reminders"]) {
        assert!(tally.get(kind).is_some_and(|&count| count > 0), "the run had no {kind}");
    }
}

#[tokio::test]
async fn planted_faults_are_caught() {
    let plants = [
        (Plant::Trigger("CREATE TRIGGER plant AFTER INSERT ON inputs BEGIN DELETE FROM inputs; END"), "played twice"),
        (
            Plant::Trigger(
                "CREATE TRIGGER plant AFTER UPDATE ON sessions WHEN new.revision = 9 AND old.revision = 8 BEGIN \
                 UPDATE sessions SET revision = 8, state = old.state WHERE id = old.id; END",
            ),
            "was lost",
        ),
        (
            Plant::Trigger(
                "CREATE TRIGGER plant AFTER UPDATE ON sessions WHEN new.revision = 9 BEGIN \
                 UPDATE sessions SET state = replace(state, '\"salt\":\"', '\"salt\":\"1') WHERE id = old.id; END",
            ),
            "dice changed",
        ),
        (Plant::Impersonation, "acted for someone else"),
        (
            Plant::Trigger(
                "CREATE TRIGGER plant AFTER UPDATE OF wanted ON views WHEN new.wanted > 5 BEGIN \
                 UPDATE views SET shown = wanted, due = NULL WHERE subject = new.subject; END",
            ),
            "true board",
        ),
        (
            Plant::Trigger(
                "CREATE TRIGGER plant AFTER INSERT ON outbox WHEN new.item LIKE '%reminder%' AND new.id > 0 BEGIN \
                 INSERT INTO outbox VALUES (-new.id, new.chat, new.subject, new.made, new.item, new.kind, new.priority); END",
            ),
            "reminder was doubled",
        ),
        (Plant::Trigger("CREATE TRIGGER plant AFTER INSERT ON results BEGIN DELETE FROM results; END"), "exactly once"),
        (Plant::ConfirmsUnsaved, "confirmed but not committed"),
        (Plant::ClocksStartUnseen, "could not see"),
        (Plant::SilenceCountsAsHealth, "during an outage"),
        (Plant::FreezesAreCharged, "during an outage"),
        (Plant::DeadPagesStartClocks, "could not see"),
        (Plant::TricksStopClocks, "gained time"),
        (Plant::NoPacing, "more than 20"),
    ];
    for (plant, complaint) in plants {
        // Any seed would do, but these come to their fault soonest.
        let seed = match plant {
            Plant::ClocksStartUnseen => 51,
            Plant::FreezesAreCharged => 5,
            Plant::DeadPagesStartClocks => 3,
            _ => 1,
        };
        let verdict = Simulation::run(seed, INPUTS_A_SEED, plant).await.map(drop);
        assert!(verdict.as_ref().is_err_and(|fault| fault.contains(complaint)), "{plant:?} gave {verdict:?}");
    }
}
