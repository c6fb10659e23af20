//! What a slow game costs its players and their group, played out when that is offered and played to the end.

use super::super::private_boards::notifications;
use super::super::world::*;
use super::{is_over, play_turn};
use crate::session::MINUTE;

#[derive(Default)]
struct Totals {
    games: usize,
    calls: usize,
    most_in_the_group: usize,
    taps: usize,
    /// On each board that a player was given to play on.
    buttons: Vec<usize>,
}

impl Totals {
    /// Each player comes ten minutes after their turn does, to the board that called them.
    async fn add_game(&mut self, seed: u64, plays_out: bool) {
        let world = World::at(None, seed).await;
        world.begin(GROUP, "").await;
        while !is_over(&world.board(GROUP)) {
            world.wait(10 * MINUTE).await;
            self.take_turn(&world, world.turn(GROUP).0, plays_out).await;
        }
        self.games += 1;
        self.calls += notifications(&world, private(SALMA)) + notifications(&world, private(OMAR));
        let net = world.net();
        let messages = net.deliveries.iter().filter(|(_, post)| post.chat == GROUP && post.posting.is_some()).count();
        self.most_in_the_group = self.most_in_the_group.max(messages);
        let played_on = net.deliveries.iter().map(|(_, post)| post).filter(|post| post.chat != GROUP && !is_over(post));
        self.buttons.extend(played_on.filter(|post| !post.mentions().is_empty()).map(|post| post.buttons().count()));
    }

    /// It goes on for as long as the opponent is shut in.
    async fn take_turn(&mut self, world: &World, user: i64, plays_out: bool) {
        let chat = private(user);
        while world.board(chat).mentions() == [user] && !is_over(&world.board(chat)) {
            let board = world.board(chat);
            let has_proposed = board.text().contains(&format!("{} proposes", person(user).name));
            if plays_out && board.button("Play it out").is_some() && !has_proposed {
                world.tap(&board, user, "Play it out").await;
                self.taps += 1;
            } else {
                self.taps += play_turn(world, chat).await;
            }
        }
    }

    fn row(&mut self, name: &str) -> String {
        self.buttons.sort_unstable();
        let [median, high] = [50, 95].map(|percent| self.buttons[self.buttons.len() * percent / 100]);
        let (calls, taps) = (self.calls as f64 / 2.0 / self.games as f64, self.taps as f64 / self.games as f64);
        format!("| {name} | {calls:.1} | {} | {taps:.0} | {median} | {high} |", self.most_in_the_group)
    }
}

/// Gives the calls when played out, as a share of those when played to the end.
async fn compare(games: u64) -> f64 {
    let (mut played_out, mut to_the_end) = (Totals::default(), Totals::default());
    for seed in 1..=games {
        played_out.add_game(seed, true).await;
        to_the_end.add_game(seed, false).await;
    }
    let ratio = played_out.calls as f64 / to_the_end.calls as f64;
    println!("| {games} games | calls a player | most messages in the group | taps a game | buttons: median | 95% |");
    println!("{}\n{}\ncalls: {ratio:.2}", played_out.row("played out"), to_the_end.row("to the end"));
    assert!(played_out.most_in_the_group.max(to_the_end.most_in_the_group) <= 3);
    ratio
}

#[tokio::test]
async fn a_slow_game_leaves_three_messages_in_its_group_and_calls_less_when_played_out() {
    assert!(compare(1).await < 1.0);
}

#[tokio::test]
#[ignore = "a benchmark, which takes a quarter of an hour"]
async fn the_figures_of_many_slow_games() {
    assert!(compare(200).await <= 0.65);
}
