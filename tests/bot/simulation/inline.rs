//! The same faults and the same promise, for people who play in chats that the bot is not in. On top of it, no two
//! games share their dice, and each began with a commitment that had been shown.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::super::net::Post;
use super::super::world::*;
use super::{Plant, Simulation, Verdict};
use crate::chat::{Address, Button, ButtonData, Input, Platform, SessionCommand, Target};
use crate::session::{Action, Session};

const OPTIONS: [&str; 5] = ["", "", "", "3", "5m"];

pub fn chats() -> impl Iterator<Item = Address> {
    let of = |platform| ["first", "second"].map(|name| Address::inline(platform, name));
    [Platform::Telegram, Platform::Discord].into_iter().flat_map(of)
}

/// How readily a button is tapped, so that games get on and some are played again.
fn weight(button: &Button) -> u32 {
    let Target::Data(data) = &button.target else { return 0 };
    match ButtonData::decode(data) {
        Some(ButtonData::Play { action: Action::Undo | Action::PlayOut, .. }) => 1,
        Some(ButtonData::Play { .. }) => 20,
        Some(ButtonData::Session(_, command) | ButtonData::Challenge(_, command)) => match command {
            SessionCommand::Accept(_) | SessionCommand::Rematch | SessionCommand::Resign | SessionCommand::Board => 20,
            SessionCommand::Lang(_) | SessionCommand::Hint => 0,
            _ => 2,
        },
        _ => 0,
    }
}

fn invent(simulation: &mut Simulation) -> Input {
    let world = &mut simulation.world;
    let shared = *Vec::from_iter(chats()).choose(&mut world.random).unwrap();
    let anyone = world.random.random_range(1..=NOUR);
    let is_in_private = world.random.random_bool(0.3);
    let chat = if is_in_private { Address { id: anyone, ..shared } } else { shared };
    let recent: Vec<Post> =
        world.posts(chat).into_iter().rev().filter(|post| post.buttons().count() > 0).take(2).collect();
    let buttons: Vec<_> = recent.iter().flat_map(|post| post.buttons().map(move |button| (post, button))).collect();
    let chosen = buttons.choose_weighted(&mut world.random, |(_, button)| weight(button));
    match chosen.ok().filter(|_| world.random.random_bool(0.96)) {
        Some((post, button)) => {
            let called = post.mentions().pop().filter(|_| !is_in_private && world.random.random_bool(0.8));
            world.tapping(post, called.unwrap_or(anyone), button)
        }
        None if chat == shared && chat.platform == Platform::Discord => {
            let options = OPTIONS.choose(&mut world.random).unwrap();
            world.inline_command(chat, anyone, options)
        }
        None => {
            let command = ["/resign", "/roll", "/undo", "/games"].choose(&mut world.random).unwrap();
            world.message(Address { id: anyone, ..shared }, anyone, command, None)
        }
    }
}

impl Simulation {
    /// Someone sends a challenge on Telegram, to both of its chats or to one.
    async fn send_challenge(&mut self) {
        let random = &mut self.world.random;
        let (host, options, copies) =
            (random.random_range(1..=NOUR), OPTIONS.choose(random).unwrap(), random.random_range(1..=2));
        // Its commit may be one of those that fail.
        let Ok(screen) = self.world.draft(host, options).await else { return };
        for chat in chats().take(copies) {
            self.checker.note_commitments(&self.world.put(chat, screen.clone()).text());
        }
    }

    /// A bystander taps each message, without which Discord lets none be redrawn.
    pub(super) async fn tap_inline_boards(&mut self) -> Verdict {
        for post in chats().flat_map(|chat| self.world.posts(chat)).collect::<Vec<_>>() {
            let dice = Button::new("", ButtonData::Dice("6-5".parse().unwrap()));
            self.obey(self.world.tapping(&post, 100 + post.id, &dice)).await?;
        }
        Ok(())
    }
}

#[tokio::test]
async fn inline_games_keep_the_promise_through_every_fault() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let mut simulation = Simulation::new(setting("SIMULATION_SEED", 1), Plant::Nothing, invent).await;
    let inputs: u64 = setting("SIMULATION_INPUTS", 800);
    for number in 0..inputs {
        if number.is_multiple_of(60) {
            simulation.send_challenge().await;
        }
        let is_checkpoint = (number + 1).is_multiple_of(400) || number + 1 == inputs;
        simulation.turn(is_checkpoint).await.unwrap_or_else(|fault| panic!("input {number}: {fault}"));
    }
    let inline: Vec<&Session> = simulation.checker.sessions().filter(|session| session.is_inline()).collect();
    let commitments: HashSet<_> = inline.iter().map(|session| session.commitment()).collect();
    assert_eq!(commitments.len(), inline.len(), "two games share their dice");
    let matches = || inline.iter().filter_map(|session| session.as_match());
    let counts = [
        matches().count(),
        matches().filter(|the_match| the_match.rematch.is_some()).count(),
        matches().filter(|the_match| the_match.seats.iter().any(|seat| seat.private_board.is_some())).count(),
    ];
    println!(
        "matches, rematches and those with a private board: {counts:?}; {:?} {:?}",
        simulation.checker.tally(),
        simulation.tally
    );
    assert!(counts.iter().all(|&count| count > 0));
}
