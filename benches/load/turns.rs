//! How long a turn takes on Telegram with pacing on: on the group's board, and on private boards.

use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use crate::report::Report;
use crate::servers::{Chats, Person, Platform, Post, Setup, Table, Telegram, eventually};

/// How long a player takes to tap once they see a board.
const REACTION: Duration = Duration::from_millis(700);
const GAMES_IN_A_BUSY_GROUP: usize = 8;
/// The first turns use up the allowance's burst, and are not timed.
const WARM_UP_TURNS: usize = 2;
const GROUP_TURNS: usize = 16;

struct Played {
    turn: Duration,
    turns: usize,
}

pub fn measure(report: &mut Report) {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).with("MAHBOUSA_PACING", "on").start();
    let (shared, alone, busy_group) = (Table::new(telegram), Table::new(telegram), telegram.new_group());
    let busy: Vec<Table> = (0..GAMES_IN_A_BUSY_GROUP).map(|_| Table::in_chat(telegram, busy_group)).collect();
    let (on_group, on_private, on_busy) = scope(|threads| {
        let on_group = threads.spawn(|| {
            shared.begin();
            play(&shared, [shared.chat; 2], GROUP_TURNS)
        });
        let on_private = threads.spawn(|| play(&alone, begin_privately(&alone), usize::MAX));
        let begun: Vec<[i64; 2]> = busy.iter().map(begin_privately).collect();
        let on_busy: Vec<_> = busy
            .iter()
            .zip(begun)
            .map(|(table, chats)| threads.spawn(move || play(table, chats, usize::MAX)))
            .collect();
        let on_busy: Vec<Played> = on_busy.into_iter().map(|game| game.join().unwrap()).collect();
        (on_group.join().unwrap(), on_private.join().unwrap(), on_busy)
    });
    let busy_turns: usize = on_busy.iter().map(|game| game.turns).sum();
    let busy_turn = on_busy.iter().map(|game| game.turn * game.turns as u32).sum::<Duration>() / busy_turns as u32;
    for (what, turn, turns) in [("one game", on_private.turn, on_private.turns), ("eight games", busy_turn, busy_turns)]
    {
        report.at_most(
            &format!("{what} on private boards, a turn over the group's"),
            turn.div_duration_f64(on_group.turn),
            1.0 / 3.0,
        );
        report.note(format!("{turn:.2?} over {turns} turns, against {:.2?} over {}", on_group.turn, on_group.turns));
    }
    report.at_most("notifications in the group, one game", notifications(&alone, 1), 4.0);
    report.at_most("notifications in the group, each of eight games", notifications(&busy[0], busy.len()), 4.0);
}

/// Once every result has been posted.
fn notifications(table: &Table, games: usize) -> f64 {
    let results = || table.posts().iter().filter(|post| !post.deleted && post.text.contains('🏆')).count();
    eventually("the results", || (results() == games).then_some(()));
    table.posts().iter().filter(|post| post.pinged).count() as f64 / games as f64
}

/// Each player moves their board with `/private`. Returns their private chats.
fn begin_privately(table: &Table) -> [i64; 2] {
    let (platform, seen) = (table.platform, table.posts().len());
    platform.say(table.chat, &table.host, "/newgame", Some(&table.friend));
    let is_challenge = |post: &&Post| post.button("Accept").is_some();
    let challenge =
        table.wait("a challenge", |chats| chats.posts[&table.chat][seen..].iter().find(is_challenge).cloned());
    table.tap(&challenge, &table.friend, challenge.button("Accept").unwrap());
    [&table.host, &table.friend].map(|person| {
        let chat = platform.private_chat(person);
        platform.say(table.chat, person, "/private", None);
        table.wait("a private board", |chats| chats.newest(chat, Post::is_board).map(|_| chat))
    })
}

/// Plays one die a tap, for this many timed turns or to the end. `chats` have the host's and the friend's board.
fn play(table: &Table, chats: [i64; 2], most_turns: usize) -> Played {
    let (mut turn_starts, mut last) = (Vec::new(), Vec::new());
    while turn_starts.len() <= most_turns.saturating_add(WARM_UP_TURNS) {
        let next = table.wait("the next board", |posts| {
            let is_over = posts.newest(chats[0], Post::is_board)?.text.contains('🏆');
            let playable = to_play(table, posts, chats).filter(|(_, board)| !last.contains(&board.buttons));
            if is_over { Some(None) } else { playable.map(Some) }
        });
        let Some((person, board)) = next else { break };
        if board.button("Roll").is_some() {
            turn_starts.push(Instant::now());
        }
        sleep(REACTION);
        table.platform.tap(&board, person, Table::choose(&board).unwrap());
        last.push(board.buttons);
    }
    let timed = &turn_starts[WARM_UP_TURNS..];
    let turns = timed.len() - 1;
    Played { turn: (timed[turns] - timed[0]) / turns as u32, turns }
}

fn to_play<'t>(table: &'t Table, posts: &Chats, chats: [i64; 2]) -> Option<(&'t Person, Post)> {
    let boards = [&table.host, &table.friend].into_iter().zip(chats).filter_map(|(person, chat)| {
        let board = posts.newest(chat, Post::is_board)?;
        (board.is_playable() && board.mentions.contains(&person.id)).then_some((person, board))
    });
    boards.max_by_key(|(_, board)| board.changed).map(|(person, board)| (person, board.clone()))
}
