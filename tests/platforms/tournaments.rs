//! Whole tournaments, through a kill and two no-shows. The paced ones take minutes:
//! `cargo test --test platforms a_paced -- --ignored --nocapture`.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::servers::postgres::Postgres;
use crate::servers::{Bot, Button, Discord, File, Person, Platform, Post, Setup, Table, Telegram, database};

/// A tap or command that has had no effect for this long is made again.
const TRY_AGAIN: Duration = Duration::from_secs(15);

struct Event {
    table: Table,
    setup: Setup,
    people: Vec<Person>,
    /// They miss their first match.
    absent: Vec<i64>,
    /// After this many taps in one match, a player resigns.
    patience: usize,
    taps: HashMap<i64, usize>,
    tried: HashMap<(i64, String), Instant>,
}

impl Event {
    fn started(table: Table, setup: Setup, command: &str, size: usize, patience: usize) -> (Event, Bot) {
        let platform = table.platform;
        let people: Vec<Person> = (1..=size).map(|number| Person::new(&format!("لاعب {number:03}"))).collect();
        platform.make_admin(&table.host);
        let bot = setup.start();
        let sign_up = table.ask(command, |post| post.button("Join").is_some());
        for person in &people {
            platform.private_chat(person);
            table.tap(&sign_up, person, sign_up.button("Join").unwrap());
        }
        table.tap(&sign_up, &table.host, sign_up.button("Start").unwrap());
        let absent = vec![people[0].id, people[1].id];
        (Event { table, setup, people, absent, patience, taps: HashMap::new(), tried: HashMap::new() }, bot)
    }

    fn play_until(&mut self, what: &str, limit: Duration, done: impl Fn(&Event) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed() < limit, "gave up waiting for {what}: {:#?}", self.group_posts());
            self.people.clone().iter().for_each(|person| self.act(person));
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    fn act(&mut self, person: &Person) {
        let (platform, chat) = (self.table.platform, self.table.platform.private_chat(person));
        let posts = platform.stage().read(|chats| chats.posts[&chat].clone());
        let newest = |test: fn(&Post) -> bool| posts.iter().rfind(|post| !post.deleted && test(post));
        if newest(|post| post.text.contains("did not come")).is_some() {
            self.absent.retain(|&id| id != person.id);
        }
        let pairing = newest(|post| post.text.contains("Commitment") && post.file.is_none());
        if let Some(pairing) = pairing.filter(|post| post.button("Ready").is_some()) {
            self.taps.remove(&person.id);
            if !self.absent.contains(&person.id) {
                self.tap(pairing, person, pairing.button("Ready").unwrap());
            }
        } else if let Some(board) = newest(Post::is_board).filter(|board| board.is_playable()) {
            let question = newest(|post| post.text.contains("resign")).filter(|post| post.id > board.id);
            if let Some((post, confirm)) = question.and_then(|post| Some((post, post.button("Confirm")?))) {
                self.tap(post, person, confirm);
            } else if self.taps.get(&person.id).is_some_and(|&taps| taps >= self.patience) {
                if self.is_new(person, format!("resign {}", board.id)) {
                    platform.say(chat, person, "/resign", None);
                }
            } else if self.is_new(person, format!("{:?}", board.buttons)) {
                platform.tap(board, person, Table::choose(board).unwrap());
                *self.taps.entry(person.id).or_default() += 1;
            }
        }
    }

    fn tap(&mut self, post: &Post, person: &Person, button: &Button) {
        if self.is_new(person, button.data.clone()) {
            self.table.platform.tap(post, person, button);
        }
    }

    fn is_new(&mut self, person: &Person, what: String) -> bool {
        let key = (person.id, what);
        let is_new = self.tried.get(&key).is_none_or(|at| at.elapsed() > TRY_AGAIN);
        if is_new {
            self.tried.insert(key, Instant::now());
        }
        is_new
    }

    /// Without Discord's ephemeral replies, which only one person sees.
    fn group_posts(&self) -> Vec<Post> {
        self.table.posts().into_iter().filter(|post| !post.ephemeral).collect()
    }

    fn count(&self, sql: &str) -> i64 {
        database::number(&self.setup.database_url(), sql)
    }

    fn is_under_way(&self) -> bool {
        self.taps.values().any(|&taps| taps >= 2)
    }

    fn has_champion(&self) -> bool {
        self.group_posts().iter().any(|post| post.text.contains('🏆'))
    }

    fn check(&self, rounds: usize, matches: i64) {
        let posts = self.group_posts();
        let (last, name) =
            (posts.last().unwrap(), "SELECT name FROM players JOIN tournaments ON champion = players.id");
        let line = last.text.lines().find(|line| line.contains('🏆')).expect("the champion's post is the last");
        let named: Vec<_> =
            self.people.iter().map(|person| person.name.clone()).filter(|name| line.contains(name)).collect();
        assert_eq!((named, &last.file), (database::texts(&self.setup.database_url(), name), &Some(File::Picture)));
        // The sign-up, one a round and the champion's. The kill may have made one go twice.
        assert!(posts.len() <= rounds + 3, "{posts:#?}");
        let state = database::texts(&self.setup.database_url(), "SELECT state FROM tournaments").concat();
        assert_eq!(state.matches("no_show").count(), 2);
        assert_eq!(self.count("SELECT COUNT(*) FROM sessions WHERE status = 'over'"), matches - 2);
        assert_eq!(self.count("SELECT COUNT(*) FROM results"), 2 * (matches - 2));
    }
}

#[test]
fn a_small_knockout_reaches_its_champion_on_telegram() {
    let telegram = Telegram::start();
    small_knockout(Table::new(telegram), Setup::new(&[telegram]));
}

#[test]
fn a_small_knockout_reaches_its_champion_on_discord_and_postgres() {
    let Some(postgres) = Postgres::start() else { return };
    let discord = Discord::start();
    small_knockout(Table::new(discord), Setup::new(&[discord]).with("DATABASE_URL", &postgres.url()));
}

fn small_knockout(table: Table, setup: Setup) {
    let (mut event, bot) = Event::started(table, setup, "/tournament knockout", 8, 3);
    let waiting = "SELECT COUNT(*) FROM tournaments WHERE state LIKE '%[false,true]%[false,true]%'";
    event.play_until("play to begin", Duration::from_mins(2), |event| {
        event.is_under_way() && event.count(waiting) == 1 && event.count("SELECT COUNT(*) FROM sessions") == 2
    });
    drop(bot);
    // The absent are out of time at once, rather than in a quarter of an hour.
    let out_of_time = r#"UPDATE tournaments SET deadline = 1,
        state = replace(replace(state, '"remind_at":', '"remind_at":null,"was":'), '"forfeit_at":', '"forfeit_at":1,"and":')"#;
    database::execute(&event.setup.database_url(), out_of_time);
    let _bot = event.setup.start();
    event.tried.clear();
    event.play_until("the champion", Duration::from_mins(3), Event::has_champion);
    event.check(3, 7);
}

/// In real time. The server counts a call beyond the platform's limits, which would get a 429, as an offence.
fn paced(platform: &'static dyn Platform, format: &str, size: usize, rounds: usize, matches: i64) {
    platform.enforce_limits();
    let (began, setup) = (Instant::now(), Setup::new(&[platform]).with("MAHBOUSA_PACING", "on"));
    let command = format!("/tournament {format} round 12m");
    let (mut event, bot) = Event::started(Table::new(platform), setup, &command, size, 8);
    event.play_until("play to begin", Duration::from_mins(3), Event::is_under_way);
    drop(bot);
    let _bot = event.setup.start();
    event.play_until("the champion", Duration::from_mins(30), Event::has_champion);
    event.check(rounds, matches);
    let (posts, seconds) = (event.group_posts().len(), began.elapsed().as_secs());
    println!("{format} of {size} on {}: {rounds} rounds in {seconds} s, {posts} posts in the group", platform.name());
}

#[test]
#[ignore = "takes minutes"]
fn a_paced_knockout_of_32_on_telegram() {
    paced(Telegram::start(), "knockout", 32, 5, 31);
}

#[test]
#[ignore = "takes minutes"]
fn a_paced_knockout_of_32_on_discord() {
    paced(Discord::start(), "knockout", 32, 5, 31);
}

#[test]
#[ignore = "takes minutes"]
fn a_paced_league_of_6_on_telegram() {
    paced(Telegram::start(), "league", 6, 5, 15);
}

#[test]
#[ignore = "takes minutes"]
fn a_paced_league_of_6_on_discord() {
    paced(Discord::start(), "league", 6, 5, 15);
}
