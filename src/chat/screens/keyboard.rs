//! The buttons under a board.
//!
//! A chat holds a keyboard by its lower edge, so a slow second tap lands on the next keyboard in the same row, counted
//! from the bottom. The lowest row of play is therefore kept for Roll, Confirm and Undo, and is never given to a move or
//! to anything else that a second tap on those must not reach.

use std::cmp::Reverse;

use super::ChatContext;
use super::narration::step_words;
use super::private_boards::board_switch;
use crate::chat::{Button, ButtonData, Lang, Screen, SessionCommand, Words, tidy};
use crate::coach::GameId;
use crate::games::{MatchState, SessionInfo};
use crate::rules::{Color, Roll, Step, Steps, Turn};
use crate::session::{Absence, Action, Game, State};

/// Shortcuts are added only while the whole keyboard stays this small.
pub(super) const ROOMY: usize = 12;
const BUTTONS_A_ROW: usize = 5;

pub(super) fn play_button(board: &MatchState, label: String, action: Action, seat: Option<Color>) -> Button {
    Button::new(label, ButtonData::Play { session: board.info.id, key: board.game.key(), action, seat })
}

/// Review, Replay and Export, for a finished game in which both have played.
pub(super) fn looks_back(words: Words, info: &SessionInfo, game: &Game) -> Vec<Button> {
    let id = GameId { session: info.id, number: game.number };
    let buttons = [
        words.button("button-review", ButtonData::Review(id)),
        words.button("button-replay", ButtonData::Replay(id)),
        command_button(words, info, "button-export", SessionCommand::Export(Some(game.number))),
    ];
    if game.outcome().is_some() && game.have_both_moved() { buttons.into() } else { Vec::new() }
}

pub(super) fn add_keyboard(cx: &ChatContext, board: &MatchState, screen: Screen) -> Screen {
    match board.state {
        State::Running(_) => add_play(cx, board, screen),
        State::Shelved => screen.with_row(if_allowed(cx.words, board, "button-resume", Action::Resume)),
        State::Ended { .. } => add_afterwards(cx.words, board, screen),
    }
}

/// Rematch is two rows up: clear of the Roll that ended the game, and of the buttons of the offer that it makes.
fn add_afterwards(words: Words, board: &MatchState, screen: Screen) -> Screen {
    let rematch =
        board.allows_rematch().then(|| command_button(words, &board.info, "button-rematch", SessionCommand::Rematch));
    let mut afterwards = looks_back(words, &board.info, &board.game).into_iter();
    screen.with_row(rematch).with_row(afterwards.next()).with_row(afterwards)
}

fn add_play(cx: &ChatContext, board: &MatchState, screen: Screen) -> Screen {
    let may_move = board.allows(Action::Move(Steps::NONE));
    let choosing = board.game.turn().filter(|turn| may_move && !turn.is_complete());
    let above = extras(cx.words, board, choosing.is_some());
    let lowest = lowest_row(cx, board, choosing.is_some() || !above.is_empty());
    let mut screen = screen.with_row(above).with_row(lowest);
    if let Some(turn) = choosing {
        let room = ROOMY.saturating_sub(screen.rows.iter().map(Vec::len).sum());
        let button = |(label, steps)| play_button(board, label, Action::Move(steps), None);
        screen.moves = offered_moves(cx.words, turn, room).into_iter().map(button).collect();
        screen.moves_prompt = cx.words.label("moves-prompt");
    }
    screen
}

/// The way on comes first, and the way back beside it. The dice stand in for the way on where a row from above, or
/// Undo after Confirm, would slide under the finger.
fn lowest_row(cx: &ChatContext, board: &MatchState, has_rows_above: bool) -> Vec<Button> {
    let game = &board.game;
    let actions = [
        ("button-roll", Action::Roll),
        ("button-confirm", Action::Confirm),
        ("button-undo", Action::Undo),
        ("button-take-over", Action::Autopilot(false)),
    ];
    let mut row =
        Vec::from_iter(actions.into_iter().filter_map(|(key, action)| if_allowed(cx.words, board, key, action)));
    let last_mover_confirms = board.info.players[!game.mover()].as_ref().is_some_and(|last| last.preferences.confirm);
    let undo_follows_confirm =
        last_mover_confirms && board.allowed[!game.mover()].contains(&Action::Undo) && !board.allows(Action::Roll);
    if let Some(roll) = game.last_roll().filter(|_| row.is_empty() && has_rows_above || undo_follows_confirm) {
        row.insert(0, dice_button(roll));
    }
    // The button that starts a solo game may be in this row, and the challenge has a Private board of its own.
    row.extend(board_switch(cx, board).filter(|_| cx.private || !board.is_solo()));
    row
}

/// What only some turns need.
fn extras(words: Words, board: &MatchState, is_choosing: bool) -> Vec<Button> {
    let button = |key, action| if_allowed(words, board, key, action);
    let may_finish = board.allowed[board.game.mover()].contains(&Action::Autopilot(true));
    let may_drop = Color::BOTH.into_iter().any(|color| {
        board.seats[!color].absence == Some(Absence::Left) && board.allowed[color].contains(&Action::Cancel)
    });
    let extras = [
        (is_choosing && board.may_ask_for_hint)
            .then(|| command_button(words, &board.info, "button-hint", SessionCommand::Hint)),
        button("button-finish", Action::Autopilot(true)).filter(|_| may_finish),
        button("button-claim", Action::Claim),
        if may_drop { button("button-drop", Action::Cancel) } else { button("button-more-time", Action::MoreTime) },
        button("button-take-point", Action::AnswerPoint(true)),
        button("button-refuse-point", Action::AnswerPoint(false)),
    ];
    extras.into_iter().flatten().take(BUTTONS_A_ROW).collect()
}

fn if_allowed(words: Words, board: &MatchState, key: &str, action: Action) -> Option<Button> {
    board.allows(action).then(|| play_button(board, words.label(key), action, None))
}

pub(super) fn command_button(words: Words, info: &SessionInfo, key: &str, command: SessionCommand) -> Button {
    words.button(key, ButtonData::Session(info.id, command))
}

pub(super) fn dice_button(roll: Roll) -> Button {
    Button::new(format!("🎲 {roll}"), ButtonData::Dice(roll))
}

/// Every next step, and as many shortcuts as `room` leaves space for, each with its label.
pub(super) fn offered_moves(words: Words, turn: Turn, room: usize) -> Vec<(String, Steps)> {
    let singles = turn.next_steps();
    let playable = |steps: &[Step]| {
        let mut turn = turn;
        Steps::from_slice(steps).filter(|_| steps.iter().all(|&step| turn.play(step).is_ok()))
    };
    let repeated =
        |times: usize| singles.iter().filter_map(move |&step| Some((step, times, playable(&[step; 4][..times])?)));
    let sums = singles.iter().filter_map(|&first| {
        let mut halfway = turn;
        halfway.play(first).ok()?;
        let second = halfway.next_steps().into_iter().find(|second| Some(second.from) == first.to)?;
        Some((Step { from: first.from, to: second.to }, 1, playable(&[first, second])?))
    });
    let mut offered: Vec<(Step, usize, Steps)> = repeated(1).collect();
    for (hop, times, steps) in repeated(2).chain(sums).chain(repeated(4)) {
        let is_new = !offered.iter().any(|other| (other.0, other.1) == (hop, times));
        if offered.len() < room && is_new {
            offered.push((hop, times, steps));
        }
    }
    offered.sort_by_key(|&(hop, times, _)| (Reverse(hop.from), Reverse(hop.to), times));
    offered.into_iter().map(|(hop, times, steps)| (label(words, turn, hop, times), steps)).collect()
}

fn label(words: Words, turn: Turn, hop: Step, times: usize) -> String {
    let name = tidy(&step_words(words, hop, times).plain());
    // The mark keeps a right-to-left phone from putting the `(2)` first.
    let mark = if words.lang == Lang::Ar && times > 1 && hop.to.is_some() { "\u{200e}" } else { "" };
    let pin = if hop.to.is_some_and(|to| turn.position().would_pin(to)) { " 🔒" } else { "" };
    format!("{mark}{name}{pin}")
}
