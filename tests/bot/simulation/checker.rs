//! Checks the promise. It reads the database past the store's cache, and watches what the chats get.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::time::Duration;

use super::super::net::{Post, legible};
use super::super::world::World;
use super::Verdict;
use crate::chat::{Address, Answer, ButtonData, Event, Input, MessageId, Platform};
use crate::delivery::Alert;
use crate::rules::{Color, Outcome, Reason, Roll, Steps};
use crate::session::{Game, MINUTE, Match, Session, SessionId, State, Time};
use crate::store::ViewKey;

macro_rules! ensure {
    ($holds:expr, $($complaint:tt)*) => {
        if !$holds {
            return Err(format!($($complaint)*));
        }
    };
}

#[derive(Default)]
pub struct Checker {
    /// Each session as it was last seen in the database.
    sessions: BTreeMap<SessionId, Session>,
    obeyed: HashSet<String>,
    /// By session, game and turn.
    dice: HashMap<(SessionId, u32, u32), Roll>,
    /// How far each message has got with a session: the game, the undos, the turn and the steps.
    progress: HashMap<(MessageId, SessionId), (u32, u32, u32, u8)>,
    /// When each turn first reached its player, or they acted in it: by session, game and turn.
    first_seen: HashMap<(SessionId, u32, u32), Time>,
    /// The turns that came while their player's page was dead, so that only a ping shows them.
    on_dead_pages: HashSet<(SessionId, u32, u32)>,
    outages: Vec<(Option<Platform>, Time, Time)>,
    clocks_run_out: u64,
    /// In hex.
    commitments_shown: HashSet<String>,
    sends: HashMap<Address, VecDeque<Time>>,
    reminders: HashMap<(Option<MessageId>, String), Time>,
    pub deleted_by_admin: HashSet<MessageId>,
}

/// Each turn of a match with its colour, and last the steps of the turn in hand. `None` is the bot's own play.
fn history(the_match: &Match) -> Vec<(Color, Option<Steps>)> {
    let of_game = |game: &Game| {
        let finished = game.turns.iter().map(|played| (!played.automatic).then_some(played.steps));
        let all = finished.chain([Some(game.turn().map_or(Steps::NONE, |turn| turn.steps()))]);
        all.enumerate().map(|(index, steps)| (game.color_at(index), steps)).collect::<Vec<_>>()
    };
    the_match.games().flat_map(of_game).collect()
}

impl Checker {
    pub fn sessions(&self) -> impl Iterator<Item = &Session> {
        self.sessions.values()
    }

    fn games(&self) -> impl Iterator<Item = (&Match, &Game)> {
        self.sessions()
            .filter_map(|session| session.as_match())
            .flat_map(|the_match| the_match.games().map(move |game| (the_match, game)))
    }

    pub fn tally(&self) -> [(&'static str, u64); 5] {
        [
            ("turns", self.games().map(|(_, game)| game.turns.len() as u64).sum()),
            ("games finished", self.games().filter(|(_, game)| game.outcome().is_some()).count() as u64),
            ("clocks run out", self.clocks_run_out),
            (
                "private boards",
                self.sessions()
                    .filter(|session| session.board_chats() != session.places().map(|place| place.chat))
                    .count() as u64,
            ),
            ("reminders", self.reminders.len() as u64),
        ]
    }

    pub fn session(&self, id: SessionId) -> Option<&Session> {
        self.sessions.get(&id)
    }

    /// The game that the input is a tap on, if it has a clock.
    pub fn clock_tapped_by(&self, input: &Input) -> Option<SessionId> {
        let Event::Tap(tap) = &input.event else { return None };
        let ButtonData::Play { session, .. } = ButtonData::decode(&tap.data)? else { return None };
        self.session(session)?.terms.clock().map(|_| session)
    }

    /// `None` is the bot itself.
    pub fn note_outage(&mut self, platform: Option<Platform>, from: Time, to: Time) {
        self.outages.push((platform, from, to));
    }

    pub fn note_dead_page(&mut self, session: SessionId, game: u32, turn: u32) {
        self.on_dead_pages.insert((session, game, turn));
    }

    pub fn note_commitments(&mut self, shown: &str) {
        self.commitments_shown.extend(shown.split("Commitment: ").skip(1).map(|rest| rest[..64].to_owned()));
    }

    fn downtime(&self, platform: Platform, since: Time, now: Time) -> Duration {
        let outages = self.outages.iter().filter(|(of, ..)| of.is_none_or(|of| of == platform));
        // One that falls inside another, as a crash in a silence, is not counted twice.
        let mut counted_until = since;
        let mut total = Duration::ZERO;
        for &(_, from, to) in outages {
            total += to.min(now).since(from.max(counted_until));
            counted_until = counted_until.max(to);
        }
        total
    }

    pub async fn review_confirmed(world: &World, input: &Input) -> Verdict {
        let query = sqlx::query("SELECT COUNT(*) FROM inputs WHERE platform = 'telegram' AND id = $1").bind(&input.id);
        ensure!(world.store().database.number(query).await.unwrap() == 1, "confirmed but not committed: {input:?}");
        Ok(())
    }

    /// A clock runs out no sooner than its whole time after the turn was shown, outages apart. A player with a chat of
    /// their own may have shut the bot out of it.
    async fn review_clock(&mut self, world: &World, after: &Session) -> Verdict {
        let before = self.sessions.get(&after.id).and_then(|session| session.as_match());
        let (Some(old), Some(new), Some(clock)) = (before, after.as_match(), after.terms.clock()) else {
            return Ok(());
        };
        let (mover, key) = (new.game.mover(), new.game.key());
        if old.game.mover() == mover && new.seats[mover].acted > old.seats[mover].acted {
            self.first_seen.entry((after.id, key.game, key.turn)).or_insert(world.now());
        }
        // A page that was given up before the turn came hides nothing.
        if old.game.key().turn != key.turn && !new.on_turn().has_page_open(world.now()) {
            self.on_dead_pages.remove(&(after.id, key.game, key.turn));
        }
        let is_overdue = |the_match: &Match| the_match.wait().is_some_and(|wait| wait.is_overdue());
        let is_lost_on_time =
            |the_match: &Match| matches!(the_match.game.outcome(), Some(Outcome::Won { reason: Reason::Timeout, .. }));
        if (is_overdue(new) || is_lost_on_time(new)) && !is_overdue(old) && !is_lost_on_time(old) {
            self.clocks_run_out += 1;
            let home = world.store().chats().get(after.places()[mover].chat).await.unwrap().unwrap();
            if home.private || !new.shares_chat() || new.is_inline() && !after.has_private_board(mover) {
                return Ok(());
            }
            let seen = self.first_seen.get(&(after.id, key.game, key.turn)).copied().unwrap_or(world.now());
            let (time, lost) = (world.now().since(seen), self.downtime(home.address.platform, seen, world.now()));
            ensure!(time >= clock, "time ran out on a turn that its player could not see");
            ensure!(time - lost >= clock, "a clock ran during an outage");
        }
        Ok(())
    }

    async fn read(world: &World, id: SessionId) -> Option<Session> {
        world.store().sessions().get(id).await.unwrap().map(|stored| Session::clone(&stored))
    }

    /// `cause` is the input just handled, with its answer unless the bot crashed first.
    pub async fn review_store(
        &mut self,
        world: &World,
        written: &[SessionId],
        cause: Option<(&Input, Option<&Answer>)>,
    ) -> Verdict {
        let mut changed = false;
        for &id in written {
            let Some(after) = Checker::read(world, id).await.filter(|after| self.sessions.get(&id) != Some(after))
            else {
                continue;
            };
            changed |= !self.sessions.get(&id).is_some_and(|before| is_deliverys_doing(before, &after));
            if let Some((old, new)) =
                self.sessions.get(&id).and_then(|session| session.as_match()).zip(after.as_match())
            {
                ensure!(
                    old.salt == new.salt && self.sessions[&id].commitment() == after.commitment(),
                    "the dice changed"
                );
                Checker::review_change(old, new, Checker::seat_of(world, &after, cause.map(|(input, _)| input)).await)?;
            }
            for game in after.as_match().map(|the_match| the_match.games().rev().take(2)).into_iter().flatten() {
                let rolls = game.turns.iter().map(|played| played.roll).chain(game.turn().map(|turn| turn.roll()));
                for (roll, turn) in rolls.zip(0..) {
                    ensure!(*self.dice.entry((id, game.number, turn)).or_insert(roll) == roll, "the dice changed");
                }
            }
            let is_unseen = after.is_inline() && !self.commitments_shown.contains(&hex::encode(after.commitment()));
            ensure!(
                after.as_match().is_none() || !is_unseen,
                "a game began with a commitment that no one had been shown"
            );
            self.review_clock(world, &after).await?;
            self.sessions.insert(id, after);
        }
        let Some((input, answer)) = cause else { return Ok(()) };
        ensure!(!changed || self.obeyed.insert(input.id.clone()), "an input was played twice: {input:?}");
        let is_no_move = |what: &str| what.ends_with('…') || what.contains("was behind");
        let only_tells_the_roll = matches!(&input.event, Event::Tap(tap) if tap.data.starts_with("1.d."));
        ensure!(
            changed || only_tells_the_roll || !matches!(answer, Some(Answer::Played(what)) if !is_no_move(what)),
            "an acknowledged move was lost: {input:?}"
        );
        ensure!(
            !matches!(answer, Some(Answer::Note(note)) if legible(&note.text).contains("went wrong")),
            "a panic: {input:?}"
        );
        Ok(())
    }

    async fn seat_of(world: &World, session: &Session, input: Option<&Input>) -> Option<Color> {
        let user = match &input?.event {
            Event::Message(message) => message.from.as_ref()?.id,
            Event::Tap(tap) => tap.from.id,
            _ => return None,
        };
        session.color_of(world.store().players().at(Address { id: user, ..input?.origin.address }).await.unwrap()?.id)
    }

    fn review_change(old: &Match, new: &Match, actor: Option<Color>) -> Verdict {
        let (before, after) = (history(old), history(new));
        // An undo reopens the last turn that was shown, and nothing ever touches an earlier one.
        let reopened =
            if new.game.key().undos > old.game.key().undos { 2 + usize::from(old.game.has_hidden_pass()) } else { 1 };
        let fixed = before.len().saturating_sub(reopened);
        ensure!(after.starts_with(&before[..fixed]), "a move was lost: {before:?} became {after:?}");
        for (index, &(color, steps)) in after.iter().enumerate().skip(fixed) {
            let earlier = before.get(index).and_then(|(_, steps)| *steps).unwrap_or_default();
            // Whoever resigns or loses on time in mid-turn loses their steps with the game.
            let game_ended = new.game.number > old.game.number || new.game.outcome().is_some();
            let is_own_doing =
                steps.is_none_or(|steps| steps == earlier || steps.is_empty() && game_ended) || actor == Some(color);
            ensure!(is_own_doing, "{actor:?} acted for someone else: {color:?} played {steps:?}");
        }
        if new.played_out_by().is_some() && old.played_out_by().is_none() {
            let has_asked =
                |color| old.play_out.proposed_by() == Some(color) || old.seats[color].autopilot || old.is_solo();
            ensure!(actor.is_some_and(|actor| has_asked(!actor)), "{actor:?} acted for someone else: playing it out");
        }
        let ended = new
            .games()
            .find(|game| game.number == old.game.number && old.game.outcome().is_none())
            .and_then(Game::outcome);
        match ended {
            Some(Outcome::Won { winner, reason: Reason::Resign, .. }) => {
                let is_agreed = actor == Some(winner) && old.point_offered_by() == Some(!winner);
                ensure!(actor == Some(!winner) || is_agreed, "{actor:?} acted for someone else: a resignation")
            }
            Some(Outcome::Won { winner, reason: Reason::Timeout, .. }) => {
                ensure!(
                    actor == Some(winner) && old.wait().is_some_and(|wait| wait.is_overdue())
                        || actor.is_none() && old.tournament.is_some(),
                    "{actor:?} acted for someone else: a claim"
                );
            }
            _ => {}
        }
        ensure!(
            !matches!(old.state, State::Ended { .. }) || (old.state, &old.game) == (new.state, &new.game),
            "play went on after the end"
        );
        Ok(())
    }

    pub fn review_deliveries(&mut self, world: &World) -> Verdict {
        let deliveries = std::mem::take(&mut world.net().deliveries);
        deliveries.iter().try_for_each(|(at, post)| self.review_delivery(*at, post))
    }

    fn review_delivery(&mut self, at: Time, post: &Post) -> Verdict {
        if post.chat.platform == Platform::Telegram && post.chat.id < 0 {
            let sends = self.sends.entry(post.chat).or_default();
            sends.retain(|&earlier| at.since(earlier) <= MINUTE);
            sends.push_back(at);
            ensure!(sends.len() <= 20, "a group got more than 20 sends in a minute");
        }
        let text = post.text();
        if let Some(posting) = post.posting.filter(|posting| posting.reply_to.is_some() && text.starts_with('⏰')) {
            let earlier = self.reminders.insert((posting.reply_to, text.clone()), at);
            ensure!(earlier.is_none_or(|earlier| at.since(earlier) > MINUTE), "a reminder was doubled: {text}");
        }
        self.note_commitments(&text);
        if let Some((_, secret)) = text.split_once("Secret: ") {
            let is_its = |session: &Session| {
                session.revealed_secret().is_some_and(|bytes| secret.starts_with(&hex::encode(bytes)))
            };
            ensure!(self.sessions().any(is_its), "a secret was shown while play could go on");
        }
        let key = post.button_data().find_map(|data| {
            if let ButtonData::Play { session, key, .. } = data { Some((session, key)) } else { None }
        });
        if let (Some((session, key)), Some(scene)) = (key, post.scene()) {
            // A call makes no sound within a minute of another.
            let is_noticed = post.posting.is_some_and(|posting| posting.alert != Alert::None)
                || !self.on_dead_pages.contains(&(session, key.game, key.turn));
            if !post.mentions().is_empty() && is_noticed {
                self.first_seen.entry((session, key.game, key.turn)).or_insert(at);
            }
            let progress = (key.game, key.undos, key.turn, key.steps);
            ensure!(
                self.progress.insert((post.id, session), progress) <= Some(progress),
                "an old board overwrote a newer"
            );
            let committed = self.dice.get(&(session, key.game, key.turn)).copied();
            ensure!(
                scene.roll.is_none() || scene.roll == committed,
                "the dice changed: {:?} is shown for {committed:?}",
                scene.roll
            );
        }
        Ok(())
    }

    pub async fn review_everything(&mut self, world: &World) -> Verdict {
        for session in self.sessions().filter(|session| session.as_match().is_some()) {
            ensure!(
                Checker::read(world, session.id).await.as_ref() == Some(session),
                "a move was lost from {:?}",
                session.id
            );
            let record = session.as_match().unwrap().record(
                &session.terms,
                &["White".into(), "Black".into()],
                session.commitment(),
                session.revealed_secret(),
            );
            record.verify().map_err(|fault| format!("the dice changed, or a move is illegal: {fault}"))?;
            // A tournament's match has boards only where it is played.
            let shared = session.places().into_iter().filter(|_| session.tournament().is_none());
            let rematch = session.as_match().and_then(|the_match| self.sessions.get(&the_match.rematch?));
            for chat_id in shared.map(|place| place.chat).chain(session.board_chats()) {
                let chat = world.store().chats().get(chat_id).await.unwrap().unwrap().address;
                let rematch = rematch.filter(|_| chat.is_inline());
                if rematch.is_some_and(|rematch| rematch.as_match().is_some()) {
                    continue;
                }
                let offers_rematch = rematch.is_some_and(|rematch| rematch.open_offer().is_some());
                let message = world.store().views().message(ViewKey::main(session, chat_id)).await.unwrap();
                let post = world.net().posts[&chat].iter().rfind(|post| Some(post.id) == message).cloned();
                // The bot is not told of a deletion, so such a board need only be as new as the game.
                let post = post.filter(|post| !post.deleted || self.deleted_by_admin.contains(&post.id));
                ensure!(
                    post.as_ref().is_some_and(|post| is_true(post, session, offers_rematch)),
                    "{chat:?} does not show the true board: {post:?}"
                );
            }
        }
        let people = |the_match: &Match| if the_match.is_solo() { 1 } else { 2 };
        let expected: i64 =
            self.games().filter(|(_, game)| game.outcome().is_some()).map(|(the_match, _)| people(the_match)).sum();
        let results: i64 = world.number("SELECT COUNT(*) FROM results").await;
        ensure!(results == expected, "results do not count exactly once: {results} rows for {expected}");
        Ok(())
    }
}

/// Delivery starts clocks and brings private boards back, also while an input is being handled.
fn is_deliverys_doing(before: &Session, after: &Session) -> bool {
    let acts = |the_match: &Match| the_match.seats.map(|seat| (seat.acted, seat.autopilot));
    let is_unplayed = |(old, new): (&Match, &Match)| acts(old) == acts(new) && old.game == new.game;
    before.status() == after.status() && before.as_match().zip(after.as_match()).is_some_and(is_unplayed)
}

/// An inline board also shows an open offer of a rematch.
fn is_true(post: &Post, session: &Session, offers_rematch: bool) -> bool {
    let (Some(scene), Some(the_match)) = (post.scene(), session.as_match()) else { return false };
    let (game, turn) = (&the_match.game, the_match.game.turn());
    let position = turn.map_or(game.position(), |turn| turn.position());
    let shown = if scene.mover == game.mover() { scene.position } else { scene.position.flipped() };
    (shown, scene.roll, scene.outcome) == (position, turn.map(|turn| turn.roll()), game.outcome())
        && post.button_data().all(|data| !matches!(data, ButtonData::Play { key, .. } if key != game.key()))
        && post.button(if offers_rematch { "Accept" } else { "🔁" }).is_some()
            == (matches!(the_match.state, State::Ended { .. }) && the_match.tournament.is_none())
}
