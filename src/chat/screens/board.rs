//! The board's message: picture, text and buttons.

use super::ChatContext;
use super::clocks::{clock_line, waiting_for_boards};
use super::hint::{live_hint_arrows, live_hint_text};
use super::inline;
use super::keyboard::add_keyboard;
use super::membership::absences;
use super::narration::{in_numbers_of, outcome_words, owner, play_words, position_in_words, roll_call, score_line};
use super::offer::{commitment_and_salt, dice_check, secrets};
use super::players::{color_choice, drawn_names, mentioned, named, pairing};
use super::recap::{last_play, recap, turn_line};
use crate::board::Scene;
use crate::chat::{Screen, Text, say};
use crate::games::MatchState;
use crate::rules::{Color, Position};
use crate::session::{Cut, End, Game, Phase, State, mother_warning};

/// A finished game stays numbered for whoever made its last play.
fn is_over(game: &Game) -> bool {
    game.outcome().is_some() && !game.turns.is_empty()
}

/// `secret` is that of the dice, once play can never resume.
pub fn board(cx: &ChatContext, board: &MatchState, secret: Option<[u8; 32]>) -> Screen {
    let (words, game) = (cx.words, &board.game);
    let hint = live_hint_text(cx, board).filter(|_| board.wait().is_some());
    // Whoever asks for a hint has read what came before, and a phone has no room for both.
    let recap = hint.is_none().then(|| recap(words, board, game, numbering(cx, board, game)));
    let mut screen = Screen::from(if cx.inline { inline::preamble(words, board) } else { Text::default() });
    screen.text.line(recap.unwrap_or_default());
    match board.state {
        State::Running(_) if !board.has_started() => screen.text.line(waiting_for_boards(cx, board)),
        State::Running(wait) => {
            screen.text.line(prompt(cx, board));
            screen.text.line(clock_line(words, board));
            if let Some(by) = board.point_offered_by() {
                screen.text.line(say!(words, "board-point-offered", name = named(words, &board.info, by)));
            }
            if let Some(by) = board.play_out.proposed_by() {
                screen.text.line(say!(words, "board-play-out-proposed", name = named(words, &board.info, by)));
            }
            screen.text.line(hint.unwrap_or_default());
            screen.text.line(absences(words, board));
            screen.text.line(inline::how_to_be_called(words, board).filter(|_| cx.inline).unwrap_or_default());
            if wait.is_overdue() && board.seats[game.mover()].absence.is_none() {
                screen.text.line(say!(words, "board-overdue", name = named(words, &board.info, !game.mover())));
            }
        }
        State::Shelved => screen.text = say!(words, "board-shelved", pairing = pairing(words, &board.info)),
        State::Ended { how, by } => {
            screen.text.line(absences(words, board));
            screen.text.paragraph(ending(cx, board, how, by));
            screen.small_print =
                secrets(words, secret.into_iter().chain(board.renewals.iter().filter_map(|it| it.secret)));
            screen.small_print.line(say!(words, "how-to-verify"));
        }
    }
    if board.tournament.is_some() && !cx.private {
        // No challenge's message shows them in the group.
        screen.small_print.line(commitment_and_salt(words, board));
    }
    if cx.inline {
        screen.small_print = Text::lines([inline::commitments(words, board), screen.small_print]);
    }
    screen.small_print = dice_check(words, screen.small_print);
    let screen = illustrated(cx, board, screen, game);
    match board.inline.menu.filter(|_| cx.inline && board.wait().is_some()) {
        Some(menu) => inline::with_menu(cx, board, screen, menu),
        None => add_keyboard(cx, board, screen),
    }
}

/// Whose numbers the picture uses.
pub(super) fn numbering(cx: &ChatContext, board: &MatchState, game: &Game) -> Color {
    owner(cx, board).unwrap_or(if is_over(game) { !game.mover() } else { game.mover() })
}

/// Adds the game's picture, its description in words, or both.
pub(super) fn illustrated(cx: &ChatContext, board: &MatchState, screen: Screen, game: &Game) -> Screen {
    let mut scene = game_scene(cx, board, game);
    if game.turn().is_some() {
        scene.hint = live_hint_arrows(cx, board).unwrap_or_default();
    }
    let reader = numbering(cx, board, game);
    let last = last_play(game)
        .map(|index| turn_line(cx.words, &board.info, game.color_at(index), game.turns[index], Some(reader)));
    let mut in_words = last.unwrap_or_default();
    in_words.line(position_in_words(
        cx.words,
        Color::BOTH.map(|color| named(cx.words, &board.info, color)),
        scene.position,
        scene.mover,
        reader,
    ));
    in_words.line(score_line(cx.words, &board.info, board.score_after(game.number)));

    let reads = |color: Color| {
        board.info.own_seats[color]
            && board.info.players[color].as_ref().is_some_and(|person| person.preferences.text_board)
    };
    cx.illustrate(screen, scene, in_words, Color::BOTH.into_iter().any(reads))
}

pub(super) fn game_scene(cx: &ChatContext, board: &MatchState, game: &Game) -> Scene {
    let mut scene = bare_scene(cx, board, game, game.position(), game.turns.len());
    scene.score = scene.score.map(|(_, points)| (board.score_after(game.number), points));
    scene.outcome = game.outcome();
    scene.last = last_play(game).map(|index| (game.color_at(index), game.turns[index].steps));
    scene.mirrored = board.info.players[numbering(cx, board, game)].as_ref().is_some_and(|it| it.preferences.mirrored);
    if is_over(game) {
        (scene.position, scene.mover) = (scene.position.flipped(), !scene.mover);
    }
    if let Some(turn) = game.turn() {
        (scene.position, scene.roll, scene.dice_left) =
            (turn.position(), Some(turn.roll()), turn.dice_left().collect());
        if !turn.steps().is_empty() {
            scene.last = Some((game.mover(), turn.steps()));
        }
    }
    scene
}

/// The game as it stood after `turns` turns, before the next roll.
pub(super) fn bare_scene(cx: &ChatContext, board: &MatchState, game: &Game, position: Position, turns: usize) -> Scene {
    let (mut scene, points) = (Scene::new(position, None), board.info.terms.points);
    scene.mover = game.color_at(turns);
    scene.viewer = owner(cx, board);
    scene.names = drawn_names(cx.words, &board.info);
    scene.last = turns.checked_sub(1).map(|last| (game.color_at(last), game.turns[last].steps));
    scene.score = (points > 1).then(|| (board.score_after(game.number - 1), points));
    scene.theme = cx.theme;
    scene
}

fn prompt(cx: &ChatContext, board: &MatchState) -> Text {
    let (words, game, mover) = (cx.words, &board.game, board.game.mover());
    let (name, color) = (mentioned(cx, &board.info, mover), color_choice(mover));
    match game.phase {
        _ if board.seats[mover].autopilot => say!(words, "board-autopilot", name = named(words, &board.info, mover)),
        _ if board.seats[mover].who.player().is_none() => say!(words, "board-thinking"),
        Phase::Moving(turn) => {
            let key = if turn.is_complete() { "board-to-confirm" } else { "board-to-move" };
            let mut text = say!(words, key, name = name, color = color, roll = roll_call(words, turn.roll()));
            if !turn.steps().is_empty() {
                let steps = play_words(words, in_numbers_of(numbering(cx, board, game), mover, turn.steps()));
                text.line(say!(words, "board-so-far", steps = steps));
            }
            if let Some(throws) = mother_warning(board) {
                text.paragraph(say!(words, "mother-warning", n = throws));
            }
            text
        }
        Phase::ToRoll | Phase::Over(_) => say!(words, "board-to-roll", name = name, color = color),
    }
}

/// Mentions the player who did not end it, once.
fn ending(cx: &ChatContext, board: &MatchState, how: End, by: Color) -> Text {
    let words = cx.words;
    let name =
        |color: Color| if color == by { named(words, &board.info, color) } else { mentioned(cx, &board.info, color) };
    if how == End::ByVerdict {
        return say!(words, "tournament-match-over");
    }
    let Some(outcome) = board.game.outcome() else {
        let key = if how == End::ByAdmin { "ended-by-admin" } else { "ended-cancelled" };
        return say!(words, key, by = name(by), other = name(!by));
    };
    let mut text = match board.cut {
        Some(Cut::PlayedOut) => say!(words, "tournament-match-played-out"),
        Some(Cut::Stalled) => say!(words, "tournament-match-stalled", name = named(words, &board.info, by)),
        None => Text::default(),
    };
    text.line(outcome_words(words, outcome, name));
    text.line(score_line(words, &board.info, board.score()));
    if let Some(winner) = outcome.winner().filter(|_| board.info.terms.points > 1) {
        let key = if how == End::Conceded { "match-conceded" } else { "match-won" };
        text.line(say!(words, key, winner = named(words, &board.info, winner)));
    }
    text
}
