//! Two friends in a group, tapping buttons over hours.

mod figures;
mod plain;
mod play_out;
mod quiet;

use super::net::Post;
use super::world::*;
use crate::chat::{Address, Button, ButtonData, Target};
use crate::computer::{self, Level, Stakes};
use crate::rules::Step;
use crate::session::{Action, TurnKey};

fn action_of(button: &Button) -> Option<(TurnKey, Action)> {
    let Target::Data(data) = &button.target else { return None };
    if let ButtonData::Play { key, action, .. } = ButtonData::decode(data)? { Some((key, action)) } else { None }
}

fn is_over(board: &Post) -> bool {
    board.button("🔁").is_some()
}

/// The player whom the chat's board calls rolls if need be, and plays as Medium would, by the fewest taps. Gives those.
async fn play_turn(world: &World, chat: Address) -> usize {
    let (mut board, mut taps) = (world.board(chat), 0);
    let user = board.mentions()[0];
    if let Some(roll) = board.button("🎲") {
        world.send(world.tapping(&board, user, roll)).await;
        (board, taps) = (world.board(chat), 1);
    }
    let own_move = board.screen.moves.first().filter(|_| board.mentions() == [user]);
    let Some((key, _)) = own_move.and_then(action_of) else { return taps };
    let (position, roll) = board.scene().map(|scene| (scene.position, scene.roll.unwrap())).unwrap();
    let play = computer::choose(position, roll, Level::Medium, Stakes::default(), key.turn.into()).play.steps;
    let mut left: &[Step] = &play;
    while board.screen.moves.first().and_then(action_of).is_some_and(|(now, _)| now.turn == key.turn) {
        let fitting = board.screen.moves.iter().filter_map(|button| match action_of(button)? {
            (_, Action::Move(steps)) if left.starts_with(&steps) => Some((steps.len(), button)),
            _ => None,
        });
        let (length, button) = fitting
            .max_by_key(|&(length, _)| length)
            .unwrap_or_else(|| panic!("no button for {left:?} under {}", board.text()));
        world.send(world.tapping(&board, user, button)).await;
        (board, left, taps) = (world.board(chat), &left[length..], taps + 1);
    }
    taps
}

/// Plays game after game in the group until a board is as wanted.
async fn play_well_until(world: &World, options: &str, wanted: impl Fn(&Post) -> bool) -> Post {
    for _ in 0..40 {
        world.begin(GROUP, options).await;
        while !is_over(&world.board(GROUP)) {
            play_turn(world, GROUP).await;
            if wanted(&world.board(GROUP)) {
                return world.board(GROUP);
            }
        }
    }
    panic!("no game gets there");
}
