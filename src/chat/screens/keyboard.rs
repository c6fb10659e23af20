//! The buttons under a board.
//!
//! A chat holds a keyboard by its lower edge, so a slow second tap lands on the next keyboard in the same row, counted
//! from the bottom. The lowest row of play is therefore kept for Roll, Confirm, Undo and More, and is never given to a
//! move or to anything else that a second tap on those must not reach.

use super::ChatContext;
use super::move_buttons::move_buttons;
use super::private_boards::call_in_private_button;
use super::touch_board::open_game_button;
use crate::chat::{Button, ButtonData, Screen, SessionCommand, Tone, Words};
use crate::coach::GameId;
use crate::games::{MatchState, SessionInfo};
use crate::rules::{Color, Roll, Steps};
use crate::session::{Absence, Action, Game, State};

const BUTTONS_A_ROW: usize = 5;

pub(super) fn play_button(board: &MatchState, label: String, action: Action, seat: Option<Color>) -> Button {
    let tone = match action {
        Action::Roll | Action::Confirm | Action::Resume => Tone::Primary,
        Action::Claim | Action::AnswerPoint(true) => Tone::Success,
        Action::PlayOut if board.play_out.proposed_by().is_some() => Tone::Success,
        Action::Resign { .. } | Action::Cancel => Tone::Danger,
        _ => Tone::Plain,
    };
    Button::new(label, play_data(board, action, seat)).toned(tone)
}

fn play_data(board: &MatchState, action: Action, seat: Option<Color>) -> ButtonData {
    ButtonData::Play { session: board.info.id, key: board.game.key(), action, seat }
}

/// Review, Replay and Export, for a finished game in which both have played. No file can be sent to an inline chat, so
/// there they lead to the private chat, if a link can.
pub(super) fn looks_back(cx: &ChatContext, info: &SessionInfo, game: &Game) -> Vec<Button> {
    let id = GameId { session: info.id, number: game.number };
    let button = |(name, data): (&str, ButtonData)| {
        let link = cx.start_link(&format!("{name}_{:x}_{}", id.session.0, id.number)).filter(|_| cx.inline);
        cx.words.button(&format!("button-{name}"), link.unwrap_or(data.into()))
    };
    let export = ButtonData::Session(info.id, SessionCommand::Export(Some(game.number)));
    let buttons = [("review", ButtonData::Review(id)), ("replay", ButtonData::Replay(id)), ("export", export)];
    if game.outcome().is_some() && game.have_both_moved() { buttons.map(button).into() } else { Vec::new() }
}

pub(super) fn add_keyboard(cx: &ChatContext, board: &MatchState, screen: Screen) -> Screen {
    match board.state {
        State::Running(_) => add_play(cx, board, screen),
        State::Shelved => screen.with_row(if_allowed(cx.words, board, "button-resume", Action::Resume)),
        State::Ended { .. } => add_afterwards(cx, board, screen),
    }
}

/// Rematch is two rows up: clear of the Roll that ended the game, and of the buttons of the offer that it makes.
fn add_afterwards(cx: &ChatContext, board: &MatchState, screen: Screen) -> Screen {
    let rematch = board
        .allows_rematch()
        .then(|| command_button(cx.words, &board.info, "button-rematch", SessionCommand::Rematch).toned(Tone::Primary));
    let mut afterwards = looks_back(cx, &board.info, &board.game).into_iter();
    screen.with_row(rematch).with_row(afterwards.next()).with_row(afterwards)
}

fn add_play(cx: &ChatContext, board: &MatchState, screen: Screen) -> Screen {
    let mut screen = screen
        .with_row(call_in_private_button(cx, board))
        .with_row(if board.has_started() { for_the_moment(cx.words, board) } else { ways_to_start(cx, board) })
        .with_row(lowest_row(cx.words, board));
    if let Some(turn) = board.game.turn().filter(|_| board.allows(Action::Move(Steps::NONE))) {
        screen.moves = move_buttons(cx.words, turn, true, |steps| play_data(board, Action::Move(steps), None));
        screen.moves_prompt = cx.words.label("moves-prompt");
    }
    screen
}

/// The way on comes first, and the way back beside it. The dice stand in where Undo would slide under a finger that
/// has tapped Confirm.
fn lowest_row(words: Words, board: &MatchState) -> Vec<Button> {
    let game = &board.game;
    let actions = [
        ("button-roll", Action::Roll),
        ("button-confirm", Action::Confirm),
        ("button-undo", Action::Undo),
        ("button-take-over", Action::Autopilot(false)),
    ];
    let mut row = Vec::from_iter(actions.into_iter().filter_map(|(key, action)| if_allowed(words, board, key, action)));
    let last_mover_confirms = board.info.players[!game.mover()].as_ref().is_some_and(|last| last.preferences.confirm);
    let undo_follows_confirm =
        last_mover_confirms && board.allowed[!game.mover()].contains(&Action::Undo) && !board.allows(Action::Roll);
    if let Some(roll) = game.last_roll().filter(|_| undo_follows_confirm) {
        row.insert(0, dice_button(roll));
    }
    row.push(command_button(words, &board.info, "button-more", SessionCommand::More));
    row
}

/// A live game waits for each player to open one of these.
fn ways_to_start(cx: &ChatContext, board: &MatchState) -> Vec<Button> {
    let private =
        command_button(cx.words, &board.info, "button-private-board", SessionCommand::PrivateBoard(Some(true)));
    let page = open_game_button(cx, &board.info);
    (!cx.private && !cx.inline).then(|| private.toned(Tone::Primary)).into_iter().chain(page).collect()
}

/// What only some turns need.
fn for_the_moment(words: Words, board: &MatchState) -> Vec<Button> {
    let button = |key, action| if_allowed(words, board, key, action);
    let (is_played_here, proposer) = (board.info.own_seats.contains(&true), board.play_out.proposed_by());
    let offers_play_out =
        board.play_out.is_decided && is_played_here || proposer.is_some_and(|by| board.info.own_seats[!by]);
    // Against the computer, playing it out does the same at once.
    let may_finish = board.allowed[board.game.mover()].contains(&Action::Autopilot(true)) && !board.is_solo();
    let may_drop = Color::BOTH.into_iter().any(|color| {
        board.seats[!color].absence == Some(Absence::Left) && board.allowed[color].contains(&Action::Cancel)
    });
    let buttons = [
        button("button-claim", Action::Claim),
        if may_drop { button("button-drop", Action::Cancel) } else { button("button-more-time", Action::MoreTime) },
        button("button-take-point", Action::AnswerPoint(true)),
        button("button-refuse-point", Action::AnswerPoint(false)),
        offers_play_out.then(|| play_button(board, words.label("button-play-out"), Action::PlayOut, None)),
        button("button-finish", Action::Autopilot(true)).filter(|_| may_finish),
    ];
    buttons.into_iter().flatten().take(BUTTONS_A_ROW).collect()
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
