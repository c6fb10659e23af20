//! Many games, each in a group of its own, played from one thread. A game waits for its board before it is tapped
//! again, so no two taps share one.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::servers::{Bot, Button, Chats, PATIENCE, Platform, Post, Table, eventually};

/// How many challenges are under way at once while a crowd is being seated.
const SEATED_AT_ONCE: usize = 50;

pub struct Crowd {
    platform: &'static dyn Platform,
    ready: VecDeque<Table>,
    waiting: Vec<Waiting>,
    inputs: usize,
    pub games_finished: usize,
    /// From each tap on a board to the next board's arrival.
    pub tap_times: Vec<Duration>,
}

struct Waiting {
    table: Table,
    since: Instant,
    /// The tap, and the post as it was when tapped. `None` after `/newgame`.
    tapped: Option<(i64, Post)>,
}

/// The post that a chat's next tap goes to.
fn prompt(chats: &Chats, chat: i64) -> Option<&Post> {
    chats.newest(chat, |post| post.is_board() || post.button("Accept").is_some())
}

impl Waiting {
    /// When the input's effect was shown, once it has been both shown and acknowledged.
    fn shown(&self, chats: &Chats) -> Option<Instant> {
        let is_news = |next: &&Post| {
            self.tapped.as_ref().is_none_or(|(tap, old)| next.buttons != old.buttons && chats.answers.contains_key(tap))
        };
        let shown = prompt(chats, self.table.chat).filter(is_news).map(|next| next.changed);
        assert!(shown.is_some() || self.since.elapsed() < PATIENCE, "an input was lost: {:#?}", self.tapped);
        shown
    }
}

impl Crowd {
    /// Returns once every game has its first board.
    pub fn seat(platform: &'static dyn Platform, games: usize) -> Crowd {
        let (ready, waiting, tap_times) = (VecDeque::new(), Vec::new(), Vec::new());
        let mut crowd = Crowd { platform, ready, waiting, inputs: 0, games_finished: 0, tap_times };
        let mut seated = VecDeque::new();
        while seated.len() < games {
            crowd.ready.extend((0..SEATED_AT_ONCE.min(games - seated.len())).map(|_| Table::new(platform)));
            for _input in ["challenge", "acceptance"] {
                while crowd.act() {}
                crowd.drain();
            }
            seated.append(&mut crowd.ready);
        }
        Crowd { ready: seated, ..crowd }
    }

    /// Sends this many inputs, evenly spaced, and returns how many a second went out. Without a rate, each game is
    /// tapped as soon as it has its board. A game that ends is replaced by one in a new group.
    pub fn play(&mut self, inputs: usize, rate: Option<f64>) -> f64 {
        let (began, mut sent) = (Instant::now(), 0);
        while sent < inputs {
            let due = Duration::from_secs_f64(rate.map_or(0.0, |rate| sent as f64 / rate));
            std::thread::sleep(due.saturating_sub(began.elapsed()));
            if rate.is_some() || self.ready.is_empty() {
                self.collect();
            }
            if self.act() {
                sent += 1;
            } else {
                std::thread::sleep(Duration::from_millis(2));
            }
        }
        self.drain();
        inputs as f64 / began.elapsed().as_secs_f64()
    }

    /// Every input has had its effect shown by now. This checks that the bot counts as many, and none as failed.
    pub fn assert_nothing_lost(&self, bot: &mut Bot) {
        let series = format!(r#"mahbousa_inputs_total{{platform="{}",result="ok"}}"#, self.platform.name());
        assert_eq!(bot.metric(&series), Some(self.inputs as f64));
    }

    /// Makes the next input of the game that has been ready longest, if any is.
    fn act(&mut self) -> bool {
        let Some(mut table) = self.ready.pop_front() else { return false };
        let mut post = self.platform.stage().read(|chats| prompt(chats, table.chat).cloned());
        if post.take_if(|post| post.is_board() && !post.buttons.iter().any(Button::plays)).is_some() {
            self.games_finished += 1;
            table = Table::new(self.platform);
        }
        let since = Instant::now();
        let tapped = post.map(|post| {
            let (person, button) = match post.button("Accept") {
                Some(accept) => (&table.friend, accept),
                None => (table.on_turn(&post), Table::choose(&post).unwrap()),
            };
            (self.platform.tap(&post, person, button).expect("a tap did not reach the bot"), post)
        });
        if tapped.is_none() {
            self.platform.say(table.chat, &table.host, "/newgame", Some(&table.friend));
        }
        self.inputs += 1;
        self.waiting.push(Waiting { table, since, tapped });
        true
    }

    fn collect(&mut self) {
        self.platform.stage().read(|chats| {
            for waiting in self.waiting.extract_if(.., |waiting| waiting.shown(chats).is_some()) {
                if waiting.tapped.as_ref().is_some_and(|(_, post)| post.is_board()) {
                    self.tap_times.extend(waiting.shown(chats).map(|shown| shown - waiting.since));
                }
                self.ready.push_back(waiting.table);
            }
        });
    }

    fn drain(&mut self) {
        eventually("the last boards", || {
            self.collect();
            self.waiting.is_empty().then_some(())
        });
    }
}

/// Plays two crowds at 100 taps a second for this long each, and returns the lower of the rates that they reached.
/// They take turns, so that whatever else the machine is doing falls on both alike.
pub fn play_by_turns(mut crowds: [&mut Crowd; 2], seconds: usize) -> f64 {
    const TURN_SECONDS: usize = 5;
    let mut rates = [0.0; 2];
    let turns = seconds / TURN_SECONDS;
    for _ in 0..turns {
        for (crowd, rate) in crowds.iter_mut().zip(&mut rates) {
            *rate += crowd.play(100 * TURN_SECONDS, Some(100.0)) / turns as f64;
        }
    }
    rates[0].min(rates[1])
}
