//! Two people and their chat, playing as people do: by reading the board and tapping.

use std::time::Instant;

use rand::seq::IndexedRandom;

use super::{Button, Chats, File, Person, Platform, Post};

pub struct Table {
    pub platform: &'static dyn Platform,
    pub chat: i64,
    pub host: Person,
    pub friend: Person,
    /// The steps that [`Table::play`] has seen played.
    steps: Vec<String>,
}

impl Table {
    pub fn new(platform: &'static dyn Platform) -> Table {
        Table::in_chat(platform, platform.new_group())
    }

    /// Two more people in a chat that may have others.
    pub fn in_chat(platform: &'static dyn Platform, chat: i64) -> Table {
        let (host, friend) = (Person::new("سلمى"), Person::new("Omar"));
        Table { platform, chat, host, friend, steps: Vec::new() }
    }

    /// A table whose challenge has been made and accepted.
    pub fn begun(platform: &'static dyn Platform) -> Table {
        let table = Table::new(platform);
        table.begin();
        table
    }

    pub fn begin(&self) {
        self.platform.say(self.chat, &self.host, "/newgame", Some(&self.friend));
        self.accept();
        self.board();
    }

    /// The friend taps Accept on the newest challenge, which is returned as they saw it.
    pub fn accept(&self) -> Post {
        let challenge = self.wait_for("a challenge", |post| post.button("Accept").is_some());
        self.tap(&challenge, &self.friend, challenge.button("Accept").unwrap());
        challenge
    }

    #[track_caller]
    pub fn wait<T>(&self, what: &str, found: impl Fn(&Chats) -> Option<T>) -> T {
        self.platform.stage().wait(self.chat, what, found)
    }

    #[track_caller]
    pub fn wait_for(&self, what: &str, test: impl Fn(&Post) -> bool) -> Post {
        self.wait(what, |chats| chats.newest(self.chat, &test).cloned())
    }

    pub fn board(&self) -> Post {
        self.wait_for("a board", Post::is_board)
    }

    /// All that the bot has posted here, deleted or not.
    pub fn posts(&self) -> Vec<Post> {
        self.platform.stage().read(|chats| chats.posts[&self.chat].clone())
    }

    pub fn on_turn(&self, board: &Post) -> &Person {
        let mentioned = [&self.host, &self.friend].into_iter().find(|person| board.mentions.iter().eq([&person.id]));
        mentioned.unwrap_or_else(|| panic!("a board mentions the player on turn and no one else: {board:#?}"))
    }

    /// Taps until a tap is acknowledged, and returns its id.
    pub fn tap(&self, post: &Post, person: &Person, button: &Button) -> i64 {
        let tap = super::eventually("a tap to get through", || self.platform.tap(post, person, button));
        self.wait("a tap to be acknowledged", |chats| chats.answers.contains_key(&tap).then_some(tap))
    }

    /// Taps More under the board, and returns the menu.
    pub fn more(&self, person: &Person) -> Post {
        let (board, tapped) = (self.board(), Instant::now());
        self.tap(&board, person, board.button("More").unwrap());
        self.wait("the menu", |chats| {
            chats.newest(self.chat, |post| post.changed > tapped && post.button("Resign").is_some()).cloned()
        })
    }

    /// Taps More, and then this in its menu. Returns the tap's id.
    pub fn pick(&self, person: &Person, label: &str) -> i64 {
        let menu = self.more(person);
        self.tap(&menu, person, menu.button(label).unwrap())
    }

    /// Where the link with this label in the host's menu leads.
    pub fn link(&self, label: &str) -> String {
        self.more(&self.host).button(label).unwrap().data.clone()
    }

    /// Taps, and returns the next board, or the bot's words if it could not save the tap.
    pub fn try_press(&self, board: &Post, person: &Person, button: &Button) -> Result<Post, String> {
        let tap = self.tap(board, person, button);
        self.wait(&format!("the board to follow the acknowledged tap on {}", button.label), |chats| {
            let next = chats.newest(self.chat, Post::is_board).filter(|next| next.buttons != board.buttons);
            let apology = Some(&chats.answers[&tap]).filter(|answer| answer.contains("could not save"));
            next.cloned().map(Ok).or(apology.cloned().map(Err))
        })
    }

    /// The player on turn taps, and again if told to, until the board changes.
    pub fn press(&self, board: &Post, button: &Button) -> Post {
        super::eventually("a tap to be saved", || self.try_press(board, self.on_turn(board), button).ok())
    }

    /// Rolls, or plays one die at random, this many times or until the game is over.
    pub fn play(&mut self, taps: usize) {
        for _ in 0..taps {
            let board = self.board();
            let Some(button) = Table::choose(&board) else { return };
            self.press(&board, button);
            self.steps.extend(button.hop().map(str::to_owned));
        }
    }

    /// Plays on until the board says this.
    pub fn play_until(&mut self, words: &str) -> Post {
        loop {
            let board = self.board();
            if board.text.contains(words) {
                return board;
            }
            assert!(board.is_playable(), "the game ended before its board said {words:?}");
            self.play(1);
        }
    }

    /// Leaves the shortcuts alone, so that a label is a step of the record.
    pub fn choose(board: &Post) -> Option<&Button> {
        let dice = board.text.split_once(" to play ").and_then(|(_, rest)| rest.get(..3)).unwrap_or_default();
        let is_single = |hop: &str| match hop.split_once('/').map(|(from, to)| (from.parse::<u8>(), to.parse::<u8>())) {
            Some((Ok(from), Ok(to))) => dice.split('-').any(|die| die.parse() == Ok(from - to)),
            _ => hop.ends_with("/off"),
        };
        let singles = board.buttons.iter().filter(|button| button.plays() && button.hop().is_none_or(is_single));
        singles.collect::<Vec<_>>().choose(&mut rand::rng()).copied()
    }

    /// The host types a command. Returns the first post after it that passes the test.
    #[track_caller]
    pub fn ask(&self, command: &str, test: impl Fn(&Post) -> bool) -> Post {
        let seen = self.posts().len();
        self.platform.say(self.chat, &self.host, command, None);
        self.wait(command, |chats| chats.posts[&self.chat][seen..].iter().find(|post| test(post)).cloned())
    }

    /// The position and dice at the start of this turn.
    pub fn position(&self) -> String {
        self.ask("/position", |post| post.text.contains(" / ") && post.file.is_none()).text
    }

    pub fn record(&self) -> String {
        match self.ask("/export", |post| matches!(post.file, Some(File::Text(_)))).file {
            Some(File::Text(record)) => record,
            _ => unreachable!(),
        }
    }

    /// Ends the turn in hand, checks that the record has every step tapped, in order, and returns it.
    /// It also has the turns that played themselves.
    pub fn audited_record(&mut self) -> String {
        while self.board().buttons.iter().any(|button| button.hop().is_some()) {
            self.play(1);
        }
        let record = self.record();
        let mut recorded = record.split_whitespace();
        // One label may stand for bearing off in one step or in two.
        for step in self.steps.iter().filter(|step| !step.ends_with("/off")) {
            assert!(recorded.any(|word| word == step), "{step} of {:?} is missing from\n{record}", self.steps);
        }
        record
    }
}
