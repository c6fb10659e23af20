//! A bot, its chats and a clock, with the verbs of someone who plays.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use super::net::{FakeMessenger, Net, Post, legible};
use crate::adapters::{discord, telegram};
use crate::bot::{Environment, Query, Service, Settings};
use crate::chat::{
    Address, Answer, Button, Content, Event, Input, Lang, Message, Named, Origin, Person, Platform, Quoted, Screen,
    Tap, Target, Text,
};
use crate::delivery::Failure;
use crate::games::Clock;
use crate::platform::{Abilities, Permit};
use crate::record::Record;
use crate::session::{Time, Zone};
use crate::store::{Location, Store};

/// 2026-12-25, 00:00 UTC.
pub const START: Time = Time(1_798_156_800_000);
pub const GROUP: Address = Address { platform: Platform::Telegram, id: -1_000_000_000_100 };
pub const CHANNEL: Address = Address { platform: Platform::Discord, id: 700 };
pub const BOT: i64 = 999;

/// Users are known by their ids. The admin is the one admin of every group.
pub const SALMA: i64 = 1;
pub const OMAR: i64 = 2;
pub const NOUR: i64 = 3;
pub const ADMIN: i64 = 4;

pub fn person(id: i64) -> Person {
    let name = ["Salma", "Omar", "Nour", "Admin"].get(id as usize - 1).map_or(format!("User{id}"), |&name| name.into());
    Person { id, handle: Some(name.to_lowercase()), name, is_bot: id == BOT, ..Person::default() }
}

/// A user's private chat on Telegram.
pub fn private(user: i64) -> Address {
    Address { platform: Platform::Telegram, id: user }
}

/// Time is turned by hand, so nothing waits, and a seed always gives the same run. The tests look at the scenes of many
/// thousands of boards, and at no pixel.
fn environment(time: &Arc<AtomicI64>, random: &mut StdRng) -> Environment {
    Environment {
        clock: Clock::ByHand(time.clone()),
        random: StdRng::from_rng(random),
        zone: Zone::UTC,
        draw: |_| Vec::new(),
        database_retries: backon::ConstantBuilder::new().with_delay(Duration::ZERO).with_max_times(1),
        deadlines_at_once: 1,
        delivery_wait: Duration::ZERO,
    }
}

pub struct World {
    pub service: Arc<Service>,
    pub settings: Settings,
    pub random: StdRng,
    pub location: Location,
    pub topic: Option<i64>,
    /// The Discord server that inputs come from.
    pub server: Option<i64>,
    pub net: Arc<Mutex<Net>>,
    /// Runs on the store at each start.
    pub prepare: Box<dyn Fn(&mut Store)>,
    /// A platform that gives no sign of life, and no error either.
    pub silent: Option<Platform>,
    time: Arc<AtomicI64>,
    _folder: TempDir,
}

/// In memory where the system has such a folder, since these tests commit many thousands of times.
pub fn scratch_folder() -> TempDir {
    tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap()
}

impl World {
    pub async fn new() -> World {
        World::at(None, 1).await
    }

    pub async fn paced() -> World {
        let mut world = World::new().await;
        world.settings.pacing = true;
        world.restart(Duration::ZERO).await;
        world
    }

    pub async fn at(location: Option<Location>, seed: u64) -> World {
        World::starting(location, seed, START).await
    }

    pub async fn starting(location: Option<Location>, seed: u64, start: Time) -> World {
        let folder = scratch_folder();
        let location = location.unwrap_or_else(|| Location::Sqlite(folder.path().join("test.db")));
        let settings =
            Settings { lang: Lang::En, pacing: false, nudge_after: Duration::from_mins(3), owners: Vec::new() };
        let (time, mut random) = (Arc::new(AtomicI64::new(start.0)), StdRng::seed_from_u64(seed));
        let store = Store::open(&location, None, start).await.unwrap().0;
        let service = Service::new(store, settings.clone(), environment(&time, &mut random));
        let (net, prepare) = (Arc::default(), Box::new(|_: &mut Store| {}));
        let world = World {
            service,
            settings,
            random,
            location,
            topic: None,
            server: Some(5),
            net,
            prepare,
            silent: None,
            time,
            _folder: folder,
        };
        world.connect().await;
        world
    }

    async fn connect(&self) {
        let on_telegram =
            telegram::place::Bot { id: BOT, handle: "our_bot".into(), has_main_web_app: false, is_inline: true }
                .identity();
        let application = discord::place::Application { id: BOT, for_users: true };
        for identity in [on_telegram, discord::place::identity(BOT, "our_bot".into(), application)] {
            let (platform, clock) = (identity.platform, Clock::ByHand(self.time.clone()));
            self.service.connect(identity, Arc::new(FakeMessenger { platform, net: self.net.clone(), clock }));
        }
        self.hear_platforms();
        self.service.prepare().await.unwrap();
    }

    fn answering(&self) -> Vec<Platform> {
        [Platform::Telegram, Platform::Discord].into_iter().filter(|&platform| self.silent != Some(platform)).collect()
    }

    fn hear_platforms(&self) {
        self.answering().into_iter().for_each(|platform| self.service.set_ready(platform, true));
    }

    /// Forgets all that was only in memory, and stays down for a while.
    pub async fn restart(&mut self, down: Duration) {
        self.store().close().await;
        self.time.store((self.now() + down).0, Ordering::SeqCst);
        let mut store = Store::open(&self.location, None, self.now()).await.unwrap().0;
        (self.prepare)(&mut store);
        self.service = Service::new(store, self.settings.clone(), environment(&self.time, &mut self.random));
        self.net().cut = false;
        self.connect().await;
    }

    pub fn store(&self) -> &Store {
        self.service.games.store()
    }

    /// Runs a statement past the store and its cache.
    pub async fn execute(&self, statements: &'static str) {
        self.store().database.writer().await.unwrap().run(statements).await.unwrap();
    }

    pub async fn number(&self, query: &'static str) -> i64 {
        self.store().database.number(sqlx::query(query)).await.unwrap()
    }

    /// `/stats` would first have its sender's games reviewed, which takes seconds.
    pub async fn skip_reviews(&self) {
        self.execute("INSERT INTO reviews (session, game, state) SELECT DISTINCT session, game, '' FROM results").await;
    }

    pub async fn run_jobs(&self) {
        while let Some(job) = self.service.games.jobs().next() {
            job.await;
        }
    }

    pub fn now(&self) -> Time {
        Time(self.time.load(Ordering::SeqCst))
    }

    pub fn net(&self) -> MutexGuard<'_, Net> {
        self.net.lock().unwrap()
    }

    /// Lets time pass with the bot up, but does none of its work.
    pub async fn skip_to(&self, time: Time) {
        let (downtime, before) = (self.service.games.downtime(), self.now());
        self.hear_platforms();
        self.time.store(time.0, Ordering::SeqCst);
        downtime.leap(&self.answering(), time);
        if downtime.pulse(time) || time.since(before) > Duration::from_secs(1) {
            // It fails while the database is away.
            let _ = downtime.beat(self.store(), time).await;
        }
        self.hear_platforms();
    }

    /// Lets time pass with the process stopped.
    pub fn freeze(&self, span: Duration) {
        self.time.store((self.now() + span).0, Ordering::SeqCst);
    }

    /// Does all that is due, and says when more will be.
    pub async fn settle(&self) -> Option<Time> {
        for _ in 0..10_000 {
            let timers = self.service.timers.fire().await.unwrap();
            self.run_jobs().await;
            self.service.sweep().await.unwrap();
            while let Some(attempt) = self.service.delivery.next() {
                attempt.await;
            }
            let next = timers.into_iter().chain(self.service.delivery.deadline()).min();
            if next.is_none_or(|next| next > self.now()) {
                return next;
            }
        }
        panic!("the bot never comes to rest");
    }

    pub async fn wait(&self, span: Duration) {
        let end = self.now() + span;
        while let Some(next) = self.settle().await.filter(|&next| next <= end) {
            self.skip_to(next).await;
        }
        self.skip_to(end).await;
        self.settle().await;
    }

    pub fn input(&self, chat: Address, user: i64, event: Event) -> Input {
        let mut net = self.net();
        net.last_id += 1;
        let abilities =
            if chat.platform == Platform::Discord { discord::place::ABILITIES } else { telegram::place::ABILITIES };
        let origin = if chat.is_inline() {
            Origin::new(chat, false, Abilities { can_post: false, ..abilities }, String::new())
        } else {
            let server = self.server.filter(|_| chat.platform == Platform::Discord && chat.id != user);
            Origin { server, topic: self.topic, ..Origin::new(chat, chat.id == user, abilities, "Friends".into()) }
        };
        Input { id: net.last_id.to_string(), origin, event, from_admin: user == ADMIN, lookup_failed: false }
    }

    /// A word such as `@omar` names that handle, and `#2` the user with that id.
    pub fn message(&self, chat: Address, user: i64, text: &str, quoted: Option<&Post>) -> Input {
        let (names, words): (Vec<&str>, Vec<&str>) = text.split(' ').partition(|word| word.starts_with(['@', '#']));
        let named = names
            .first()
            .map(|name| name[1..].parse().map_or(Named::Handle(name[1..].into()), |id| Named::Person(person(id))));
        let quoted = quoted.map(|post| Quoted { message: post.id, author: Some(person(BOT)) });
        self.input(
            chat,
            user,
            Event::Message(Message { from: Some(person(user)), id: None, text: words.join(" "), named, quoted }),
        )
    }

    pub fn tapping(&self, post: &Post, user: i64, button: &Button) -> Input {
        let Target::Data(data) = button.target.clone() else { panic!("{button:?} is a link") };
        let mut input = self.input(post.chat, user, Event::Tap(Tap { from: person(user), message: post.id, data }));
        input.origin.permit = (post.chat.is_inline() && post.id != 0).then(|| self.permit(post));
        input
    }

    pub fn permit(&self, post: &Post) -> Permit {
        let lasts = (post.chat.platform == Platform::Discord).then_some(Duration::from_mins(15));
        let expires = lasts.map_or(i64::MAX, |lasts| (self.now() + lasts).0);
        Permit { token: format!("{} {} {expires}", post.chat.id, post.id), lasts }
    }

    /// A message that appears without a call of the bot's.
    pub fn put(&self, chat: Address, screen: Screen) -> Post {
        let mut net = self.net();
        net.last_id += 1;
        let post = Post { chat, id: net.last_id, screen, topic: None, posting: None, at: self.now(), deleted: false };
        net.posts.entry(chat).or_default().push(post.clone());
        post.fully_worded()
    }

    /// `/newgame` in a Discord chat that the bot is not in, with the empty reply that its deferral leaves.
    pub fn inline_command(&self, chat: Address, user: i64, options: &str) -> Input {
        let mut input = self.message(chat, user, &format!("/newgame {options}"), None);
        input.origin.permit = Some(self.permit(&self.put(chat, Screen::default())));
        input
    }

    /// What Telegram offers someone who types the bot's name in a group.
    pub async fn draft(&self, user: i64, words: &str) -> Result<Screen, Text> {
        let query = Query { platform: Platform::Telegram, from: &person(user), words, is_pair: false };
        self.service.draft(query).await.map(|draft| draft.screen)
    }

    /// Everything that is newly said, to the sender or in their chat, as one post.
    pub async fn send(&self, input: Input) -> Post {
        let (chat, seen) = (input.origin.address, self.net().deliveries.len());
        let answer = self.service.handle(input).await;
        self.settle().await;
        let told = |screen| Post { chat, id: 0, screen, topic: None, posting: None, at: self.now(), deleted: false };
        let last =
            self.net().deliveries[seen..].iter().rfind(|(_, post)| post.chat == chat).map(|(_, post)| post.clone());
        match answer {
            Answer::Note(screen) | Answer::Replace(screen) => told(screen.screen).fully_worded(),
            Answer::Silent | Answer::Played(_) | Answer::Link(_) => last.unwrap_or_else(|| told(Default::default())),
        }
    }

    pub async fn say(&self, chat: Address, user: i64, text: &str) -> Post {
        self.send(self.message(chat, user, text, None)).await
    }

    pub async fn tap(&self, post: &Post, user: i64, label: &str) -> Post {
        let button =
            post.button(label).unwrap_or_else(|| panic!("no {label} under {:?}: {:?}", post.text(), post.screen.rows));
        self.send(self.tapping(post, user, button)).await
    }

    /// Taps More under the board, and then this in its menu.
    pub async fn choose(&self, board: &Post, user: i64, label: &str) -> Post {
        self.tap(&self.tap(board, user, "More").await, user, label).await
    }

    /// Salma and Omar have never opened a chat with the bot, so it cannot write to them.
    pub async fn of_strangers() -> World {
        let world = World::new().await;
        world.net().barred.extend([SALMA, OMAR].map(|user| (private(user), Failure::Shut("never opened".into()))));
        world
    }

    pub fn posts(&self, chat: Address) -> Vec<Post> {
        self.net().posts.get(&chat).into_iter().flatten().filter(|post| !post.deleted).cloned().collect()
    }

    pub fn count(&self, chat: Address, words: &str) -> usize {
        self.posts(chat).iter().filter(|post| post.text().contains(words)).count()
    }

    pub fn board(&self, chat: Address) -> Post {
        self.posts(chat).into_iter().rfind(|post| post.scene().is_some()).expect("a board")
    }

    /// Salma challenges Omar, who accepts.
    pub async fn begin(&self, chat: Address, options: &str) -> Post {
        let challenge = self.say(chat, SALMA, &format!("/newgame @omar {options}")).await;
        self.tap(&challenge, OMAR, "Accept").await
    }

    /// Who the board is waiting for, and the other of Salma and Omar.
    pub fn turn(&self, chat: Address) -> (i64, i64) {
        let on_turn = self.board(chat).mentions()[0];
        (on_turn, SALMA + OMAR - on_turn)
    }

    /// Taps Roll, Confirm or a random move on the chat's newest board. False if it has none of them.
    pub async fn step(&mut self, chat: Address) -> bool {
        let board = self.board(chat);
        // Mostly the rearmost checker, or nearly every game would end early with the mother pinned.
        let moves = &board.screen.moves;
        let chosen = if self.random.random_bool(0.7) { moves.first() } else { moves.choose(&mut self.random) };
        let button = chosen.or(board.button("Confirm")).or(board.button("🎲"));
        let Some(button) = button else { return false };
        self.send(self.tapping(&board, board.mentions()[0], button)).await;
        true
    }

    pub async fn play_until(&mut self, chat: Address, done: impl Fn(&Post) -> bool) -> Post {
        for _ in 0..5_000 {
            if done(&self.board(chat)) {
                return self.board(chat);
            }
            assert!(self.step(chat).await, "nothing to tap under {:?}", self.board(chat).text());
        }
        panic!("the game never gets there");
    }

    /// Plays until someone has moves to choose from.
    pub async fn rolled(&mut self, chat: Address) -> Post {
        self.play_until(chat, |board| !board.screen.moves.is_empty()).await
    }

    /// Plays until the other player is on turn.
    pub async fn hand_over(&mut self, chat: Address) -> Post {
        let before = self.board(chat).mentions();
        self.play_until(chat, |board| board.mentions() != before).await
    }

    /// Plays a turn for each, after which a game is rated and can no longer be cancelled.
    pub async fn both_move(&mut self, chat: Address) {
        self.hand_over(chat).await;
        self.hand_over(chat).await;
    }

    pub async fn finish(&mut self, chat: Address) -> Post {
        self.play_until(chat, |board| board.button("🔁").is_some()).await
    }

    pub async fn resign(&self, chat: Address, user: i64) -> Post {
        self.tap(&self.say(chat, user, "/resign").await, user, "Confirm").await;
        self.board(chat)
    }

    pub async fn position(&self, chat: Address) -> String {
        legible(&self.say(chat, SALMA, "/position").await.screen.text)
    }

    /// The exported record, which must pass its own check.
    pub async fn record(&self, chat: Address, user: i64) -> Record {
        let post = self.say(chat, user, "/export").await;
        let Some(Content::Record(text)) = post.screen.attachment.as_ref().map(|file| &file.content) else {
            panic!("{}", post.text())
        };
        let record: Record = text.parse().unwrap();
        record.verify().unwrap();
        assert_eq!(record.to_string(), *text);
        record
    }
}

#[track_caller]
pub fn says(post: &Post, words: &str) {
    assert!(post.text().contains(words), "{words:?} is not in {:?}", post.text());
}
