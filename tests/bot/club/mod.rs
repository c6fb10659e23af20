//! A group as a club: its tables and seasons, a server's channels, its chosen topics, and its spectators.

mod forgetting;
mod rooms;
mod servers;
mod spectators;
mod tables;

use super::net::Post;
use super::world::*;
use crate::chat::{Address, Event, Tap};
use crate::session::MINUTE;

const OTHER_GROUP: Address = Address { id: -1_000_000_000_200, ..GROUP };
const OTHER_CHANNEL: Address = Address { id: 701, ..CHANNEL };

async fn begin(world: &World, chat: Address, host: i64, guest: i64, options: &str) {
    let challenge = world.say(chat, host, &format!("/newgame #{guest} {options}")).await;
    world.tap(&challenge, guest, "Accept").await;
}

/// A game in which both move, and then `loser` resigns.
async fn beat(world: &mut World, chat: Address, winner: i64, loser: i64, options: &str) {
    begin(world, chat, winner, loser, options).await;
    world.both_move(chat).await;
    world.resign(chat, loser).await;
    world.wait(MINUTE).await;
}

/// Taps a button's data as if it stood under a message in another chat.
async fn tap_elsewhere(world: &World, post: &Post, label: &str, chat: Address, user: i64) -> Post {
    let Event::Tap(tap) = world.tapping(post, user, post.button(label).unwrap()).event else { unreachable!() };
    world.send(world.input(chat, user, Event::Tap(Tap { message: 1, ..tap }))).await
}

#[track_caller]
fn omits(post: &Post, words: &str) {
    assert!(!post.text().contains(words), "{words:?} is in {:?}", post.text());
}
