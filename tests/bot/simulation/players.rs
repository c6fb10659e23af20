//! What the people do: mostly play, and sometimes anything at all.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::super::net::Post;
use super::super::world::*;
use super::Simulation;
use crate::chat::{Address, Button, ButtonData, Input, Platform, SessionCommand, Shortcut, Target, invitation_code};
use crate::session::{Action, TurnKey};

const COMMANDS: [&str; 25] = [
    "/newgame 5m",
    "/newgame 2m",
    "/private",
    "/newgame",
    "/newgame @omar",
    "/newgame #3 3",
    "/newgame 10m plakoto",
    "/solo easy",
    "/invite",
    "/accept",
    "/accept luck",
    "/roll",
    "/roll",
    "/undo",
    "/undo",
    "/board",
    "/position",
    "/cancel",
    "/resign",
    "/finish",
    "/games",
    "/top month",
    "/season new",
    "/settings",
    "/move 1 24",
];

pub fn chats() -> Vec<Address> {
    let groups = (0..5).map(|number| Address { id: GROUP.id - number, ..GROUP });
    let channels = (0..3).map(|number| Address { id: CHANNEL.id + number, ..CHANNEL });
    let private_chats = (1..=ADMIN).flat_map(|user| [private(user), Address { platform: Platform::Discord, id: user }]);
    groups.chain(channels).chain(private_chats).collect()
}

fn switches_board(button: &Button) -> bool {
    let Target::Data(data) = &button.target else { return false };
    matches!(ButtonData::decode(data), Some(ButtonData::Session(_, SessionCommand::PrivateBoard(_))))
}

/// These change no game and would take most of the run's time.
fn is_heavy(button: &Button) -> bool {
    let Target::Data(data) = &button.target else { return true };
    matches!(
        ButtonData::decode(data),
        Some(
            ButtonData::Session(_, SessionCommand::Hint | SessionCommand::Accept(Some(crate::computer::Level::Expert)))
                | ButtonData::Shortcut(Shortcut::Rules)
                | ButtonData::Review(_)
                | ButtonData::Replay(_)
        )
    )
}

impl Simulation {
    pub(super) fn invent(&mut self) -> Input {
        // One group is busy enough to need more than Telegram allows it.
        let chat = if self.chance(0.25) { GROUP } else { *chats().choose(&mut self.world.random).unwrap() };
        let is_private = (1..=ADMIN).contains(&chat.id);
        let anyone = if is_private { chat.id } else { self.world.random.random_range(1..=ADMIN) };
        let recent: Vec<Post> =
            self.world.net().posts.get(&chat).into_iter().flatten().rev().take(60).cloned().collect();
        let live = recent.iter().find(|post| !post.deleted && post.scene().is_some() && post.button("🔁").is_none());
        let dice = self.world.random.random_range(0..100);
        let post = match dice {
            0..72 if live.is_some() => live,
            0..84 => recent.iter().filter(|post| !post.deleted && post.buttons().next().is_some()).nth(dice % 3),
            84..90 => recent.choose(&mut self.world.random),
            _ => None,
        };
        // The first button plays on; the others also undo, decline and claim.
        let considered = if self.chance(0.6) { 1 } else { usize::MAX };
        let mut buttons: Vec<&Button> =
            post.into_iter().flat_map(Post::buttons).filter(|button| !is_heavy(button)).collect();
        buttons.sort_by_key(|button| switches_board(button));
        buttons.truncate(considered);
        let (Some(post), Some(mut button)) =
            (post, buttons.choose(&mut self.world.random).map(|&button| button.clone()))
        else {
            return self.command(chat, anyone);
        };
        let user = if self.chance(0.9) { post.mentions().pop().unwrap_or(anyone) } else { anyone };
        if self.chance(0.05) {
            self.count("forged buttons");
            button.target = Target::Data(self.forge(&button));
        } else if self.chance(0.1) && post.screen.moves.contains(&button) {
            let quoted = self.chance(0.5).then_some(post);
            return self.world.message(chat, user, &format!("/move {}", button.label), quoted);
        }
        self.world.tapping(post, user, &button)
    }

    fn command(&mut self, chat: Address, user: i64) -> Input {
        let elsewhere = *chats().choose(&mut self.world.random).unwrap();
        let code = self
            .world
            .net()
            .posts
            .get(&elsewhere)
            .and_then(|posts| posts.iter().rev().take(5).find_map(|post| invitation_code(&post.text())));
        let text = match code {
            Some(code) if self.chance(0.5) => format!("/join {code}"),
            _ => COMMANDS.choose(&mut self.world.random).unwrap().to_string(),
        };
        self.world.message(chat, user, &text, None)
    }

    /// Well-formed data for any session's present turn, or a real button with one character changed.
    fn forge(&mut self, button: &Button) -> String {
        let random = &mut self.world.random;
        let Target::Data(data) = &button.target else { unreachable!() };
        let sessions: Vec<_> = self
            .checker
            .sessions()
            .filter(|session| session.as_match().is_some_and(|the_match| the_match.wait().is_some()))
            .collect();
        let Some(session) = sessions.choose(random).filter(|_| random.random()) else {
            let mut bytes = data.clone().into_bytes();
            let index = random.random_range(0..bytes.len());
            bytes[index] = *b"01a.gwbmrux-".choose(random).unwrap();
            return String::from_utf8(bytes).unwrap();
        };
        let key: TurnKey = session.as_match().unwrap().game.key();
        let step = format!("{}/{}", random.random_range(13..=24), random.random_range(12..=23)).parse().unwrap();
        let acts = [
            Action::Roll,
            Action::Undo,
            Action::Confirm,
            Action::Claim,
            Action::Move(step),
            Action::Move(step),
            Action::MoreTime,
            Action::Cancel,
        ];
        ButtonData::Play { session: session.id, key, action: *acts.choose(random).unwrap(), seat: None }.encode()
    }
}
