//! Games on one message, in a chat that the bot is not in.

mod calls;
mod challenges;
mod menus;

use super::net::Post;
use super::world::*;
use crate::chat::{Address, Platform, Target};
use crate::delivery::Failure;

const PLATFORMS: [Platform; 2] = [Platform::Telegram, Platform::Discord];

fn friends(platform: Platform) -> Address {
    Address::inline(platform, "friends")
}

fn own(platform: Platform, user: i64) -> Address {
    Address { platform, id: user }
}

/// Neither Salma nor Omar has opened a chat with the bot, which has a public address.
async fn strangers() -> World {
    let world = World::new().await;
    world.service.offer_touch_board("https://bot.test".parse().unwrap());
    for (platform, user) in PLATFORMS.into_iter().flat_map(|platform| [(platform, SALMA), (platform, OMAR)]) {
        world.net().barred.insert(own(platform, user), Failure::Shut("never opened".into()));
    }
    world
}

/// Salma's challenge.
async fn challenge(world: &World, chat: Address, options: &str) -> Post {
    match chat.platform {
        Platform::Discord => world.send(world.inline_command(chat, SALMA, options)).await,
        _ => world.put(chat, world.draft(SALMA, options).await.unwrap()),
    }
}

async fn begin(world: &World, chat: Address, options: &str) -> Post {
    world.tap(&challenge(world, chat, options).await, OMAR, "Accept").await
}

fn commitment(post: &Post) -> String {
    post.text().split_once("Commitment: ").unwrap().1[..64].to_owned()
}

/// Opens the link under this button, in the user's own chat on Telegram.
async fn follow(world: &World, post: &Post, user: i64, label: &str) -> Post {
    let Target::Url(link) = &post.button(label).unwrap().target else { panic!("{label} is no link") };
    world.net().barred.remove(&private(user));
    world.say(private(user), user, &format!("/start {}", link.split_once("?start=").unwrap().1)).await
}
