//! One game: its turns so far, and the turn in hand.

use serde::{Deserialize, Serialize};

use super::{Refusal, Taps, Time, text_form};
use crate::record::dice::Dice;
use crate::rules::{Color, Outcome, Position, Reason, Roll, RuleSet, Step, Steps, Turn};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "StoredGame", try_from = "StoredGame")]
pub struct Game {
    /// From 1.
    pub number: u32,
    pub began: Time,
    /// White's and Black's opening throws, ties included.
    pub opening: Vec<[u8; 2]>,
    pub starter: Color,
    pub turns: Vec<Played>,
    pub phase: Phase,
    /// The index of the turn from which the expert played both sides.
    pub played_out: Option<usize>,
    /// Of the turn in hand, or else of the last that a person chose.
    pub taps: Taps,
    /// Whether the last turn is a pass whose dice no one has seen, so that the turn before it can still be undone.
    is_pass_hidden: bool,
    rules: RuleSet,
    undos: u32,
    /// The index of the last forced turn that each player rolled for themselves.
    rolled_by_hand: [usize; 2],
    /// At the start of the turn in hand, with its mover first.
    position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Played {
    pub roll: Roll,
    pub steps: Steps,
    /// Played by the bot or the computer rather than chosen by a person, so it cannot be undone.
    pub automatic: bool,
    /// The roll left no choice.
    pub forced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    ToRoll,
    /// If the turn is complete, it is waiting to be confirmed.
    Moving(Turn),
    Over(Outcome),
}

/// Which board a button was drawn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TurnKey {
    pub game: u32,
    pub turn: u32,
    pub undos: u32,
    /// The steps already played.
    pub steps: u8,
}

impl Game {
    pub(super) fn new(dice: Dice, last_winner: Option<Color>, rules: RuleSet, began: Time) -> Game {
        let (starter, opening) = dice.start(last_winner);
        Game::unplayed(dice.game, began, rules, starter, opening)
    }

    fn unplayed(number: u32, began: Time, rules: RuleSet, starter: Color, opening: Vec<[u8; 2]>) -> Game {
        let (turns, played_out, taps, is_pass_hidden, undos, rolled_by_hand) = Default::default();
        let (phase, position) = (Phase::ToRoll, Position::START);
        Game {
            number,
            began,
            opening,
            starter,
            turns,
            phase,
            played_out,
            taps,
            is_pass_hidden,
            rules,
            undos,
            rolled_by_hand,
            position,
        }
    }

    /// Whose turn the one with this index is.
    pub fn color_at(&self, index: usize) -> Color {
        if index.is_multiple_of(2) { self.starter } else { !self.starter }
    }

    pub fn mover(&self) -> Color {
        self.color_at(self.turns.len())
    }

    /// The position at the start of the turn in hand.
    pub fn position(&self) -> Position {
        self.position
    }

    pub fn turn(&self) -> Option<Turn> {
        if let Phase::Moving(turn) = self.phase { Some(turn) } else { None }
    }

    /// The finished turns whose dice may be shown.
    pub fn shown_turns(&self) -> &[Played] {
        &self.turns[..self.turns.len() - usize::from(self.has_hidden_pass())]
    }

    pub fn has_hidden_pass(&self) -> bool {
        self.is_pass_hidden && self.phase == Phase::ToRoll
    }

    /// That of the turn in hand, or else of the one before.
    pub fn last_roll(&self) -> Option<Roll> {
        self.turn().map(|turn| turn.roll()).or(self.shown_turns().last().map(|last| last.roll))
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if let Phase::Over(outcome) = self.phase { Some(outcome) } else { None }
    }

    pub fn have_both_moved(&self) -> bool {
        self.turns.len() >= 2
    }

    /// The position before each finished turn, and after the last, each with its mover first.
    pub fn positions(&self) -> Vec<Position> {
        let mut positions = vec![Position::START];
        for played in &self.turns {
            let turn = Turn::replayed(positions[positions.len() - 1], played.roll, played.steps);
            positions.extend(turn.map(|turn| turn.position().flipped()));
        }
        positions
    }

    pub fn key(&self) -> TurnKey {
        let steps = self.turn().map_or(0, |turn| turn.steps().len() as u8);
        TurnKey { game: self.number, turn: self.turns.len() as u32, undos: self.undos, steps }
    }

    /// The steps played since a button with this key was drawn, unless it is from another turn or before an undo.
    pub(super) fn played_since(&self, key: TurnKey) -> Option<Vec<Step>> {
        let steps = self.turn().map_or(Steps::NONE, |turn| turn.steps());
        let same_turn = TurnKey { steps: key.steps, ..self.key() } == key;
        steps.get(usize::from(key.steps)..).filter(|_| same_turn).map(<[Step]>::to_vec)
    }

    /// The dice of the turn in hand, whether or not they have been shown.
    pub(super) fn roll_in_hand(&self, dice: Dice) -> Roll {
        dice.roll(self.opening.len(), self.turns.len())
    }

    /// Shows the dice. A roll that leaves no choice plays itself. `by_hand` is at the player's own word.
    pub(super) fn roll(&mut self, dice: Dice, by_hand: bool) -> Roll {
        let roll = self.roll_in_hand(dice);
        self.show_pass();
        let [only] = self.position.plays(roll)[..] else {
            self.phase = Phase::Moving(Turn::new(self.position, roll));
            return roll;
        };
        if by_hand {
            let mover = self.mover();
            self.rolled_by_hand[mover] = self.turns.len();
        }
        self.finish(Played { roll, steps: only.steps, automatic: true, forced: true }, only.position);
        roll
    }

    /// The turn of a player whom no roll would let move. Its dice stay hidden while the turn before can be undone.
    pub(super) fn pass(&mut self, dice: Dice) {
        let can_be_undone = self.undoer().is_some();
        self.roll(dice, false);
        self.is_pass_hidden = can_be_undone;
    }

    pub(super) fn show_pass(&mut self) {
        self.is_pass_hidden = false;
    }

    /// The index of the first turn that was played since this player last chose a play or asked for the dice.
    pub fn first_unseen(&self, color: Color) -> usize {
        let is_chosen = |(index, played): (usize, &Played)| self.color_at(index) == color && !played.automatic;
        let after_choice = self.turns.iter().enumerate().rposition(is_chosen).map_or(0, |index| index + 1);
        after_choice.max(self.rolled_by_hand[color])
    }

    /// Plays part of the turn or all of it. A complete turn ends, unless its player confirms their turns.
    pub(super) fn play(&mut self, hops: &[Step], confirms: bool) -> Result<(), Refusal> {
        let mut turn = self.turn().ok_or(Refusal::RollFirst)?;
        let before = turn;
        turn.play_hops(hops)?;
        self.taps.note(before);
        turn = turn.winning_finish(self.rules).unwrap_or(turn);
        self.phase = Phase::Moving(turn);
        let wins = turn.position().ending(self.rules).is_some_and(|ending| ending.points() > 0);
        if turn.is_complete() && (wins || !confirms) { self.confirm() } else { Ok(()) }
    }

    pub(super) fn confirm(&mut self) -> Result<(), Refusal> {
        let turn = self.turn().filter(Turn::is_complete).ok_or(Refusal::NothingToConfirm)?;
        self.finish(
            Played { roll: turn.roll(), steps: turn.steps(), automatic: false, forced: false },
            turn.position(),
        );
        Ok(())
    }

    /// The computer's whole turn.
    pub(super) fn play_automatically(&mut self, dice: Dice, steps: Steps) -> Result<(), Refusal> {
        let roll = self.roll_in_hand(dice);
        let turn = Turn::replayed(self.position, roll, steps).ok().filter(Turn::is_complete).ok_or(Refusal::Stale)?;
        let forced = self.position.plays(roll).len() == 1;
        self.finish(Played { roll, steps, automatic: true, forced }, turn.position());
        Ok(())
    }

    /// Who could take a step back now.
    pub fn undoer(&self) -> Option<Color> {
        match self.phase {
            Phase::Moving(turn) => (!turn.steps().is_empty()).then(|| self.mover()),
            Phase::ToRoll => {
                let (last, earlier) = self.shown_turns().split_last()?;
                (!last.automatic).then(|| self.color_at(earlier.len()))
            }
            Phase::Over(_) => None,
        }
    }

    /// Takes back the last tap of [`Game::undoer`].
    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        if let (None, Some((last, earlier))) = (self.turn(), self.shown_turns().split_last()) {
            let reopened = Turn::replayed(self.positions()[earlier.len()], last.roll, last.steps)?;
            self.turns.truncate(earlier.len());
            (self.position, self.phase, self.is_pass_hidden) = (reopened.start(), Phase::Moving(reopened), false);
        }
        let undone = self.turn().and_then(|turn| self.taps.undo(turn)).ok_or(Refusal::NothingToUndo)?;
        (self.phase, self.undos) = (Phase::Moving(undone), self.undos + 1);
        Ok(())
    }

    /// What `loser` would lose by. An unfinished turn is not in the record, so it does not count.
    pub fn forfeit_outcome(&self, loser: Color, reason: Reason) -> Outcome {
        let side = if loser == self.mover() { self.position.mover() } else { self.position.other() };
        Outcome::forfeit(loser, side.borne_off(), reason)
    }

    /// Whether it was given up for less than resigning costs.
    pub(super) fn was_conceded_for_a_point(&self) -> bool {
        let Some(outcome @ Outcome::Won { winner, reason: Reason::Resign, .. }) = self.outcome() else { return false };
        outcome != self.forfeit_outcome(!winner, Reason::Resign)
    }

    fn finish(&mut self, played: Played, after: Position) {
        self.phase = after.ending(self.rules).map_or(Phase::ToRoll, |end| Phase::Over(end.outcome(self.mover())));
        self.position = after.flipped();
        self.turns.push(played);
        self.show_pass();
    }
}

/// The turns are what is stored. Loading replays them, so a damaged game is noticed rather than played on.
#[derive(Serialize, Deserialize)]
struct StoredGame {
    number: u32,
    began: Time,
    #[serde(with = "text_form::text")]
    rules: RuleSet,
    opening: Vec<[u8; 2]>,
    #[serde(with = "text_form::color")]
    starter: Color,
    /// `6-2:24/18 18/16`, with `!` for the colon if it was forced, or `=` if the computer chose it.
    turns: Vec<String>,
    in_hand: Option<String>,
    undos: u32,
    #[serde(default)]
    rolled_by_hand: [usize; 2],
    #[serde(default)]
    taps: Taps,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_pass_hidden: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    played_out: Option<usize>,
    outcome: Option<String>,
}

impl From<Game> for StoredGame {
    fn from(game: Game) -> StoredGame {
        let written = |played: &Played| {
            let mark = if played.forced {
                '!'
            } else if played.automatic {
                '='
            } else {
                ':'
            };
            format!("{}{mark}{}", played.roll, played.steps)
        };
        StoredGame {
            turns: game.turns.iter().map(written).collect(),
            in_hand: game.turn().map(|turn| format!("{}:{}", turn.roll(), turn.steps())),
            outcome: game.outcome().map(|outcome| outcome.to_string()),
            number: game.number,
            began: game.began,
            rules: game.rules,
            opening: game.opening,
            starter: game.starter,
            undos: game.undos,
            rolled_by_hand: game.rolled_by_hand,
            taps: game.taps,
            is_pass_hidden: game.is_pass_hidden,
            played_out: game.played_out,
        }
    }
}

impl TryFrom<StoredGame> for Game {
    type Error = &'static str;

    fn try_from(stored: StoredGame) -> Result<Game, &'static str> {
        let StoredGame { number, began, rules, opening, starter, undos, rolled_by_hand, taps, played_out, .. } = stored;
        let mut game = Game::unplayed(number, began, rules, starter, opening);
        let read = |game: &Game, text: &str| {
            let (roll, steps) = text.split_once([':', '!', '=']).filter(|_| game.phase == Phase::ToRoll)?;
            Turn::replayed(game.position, roll.parse().ok()?, steps.parse().ok()?).ok()
        };
        for text in &stored.turns {
            let turn = read(&game, text).filter(Turn::is_complete).ok_or("a stored turn is not legal")?;
            let (automatic, forced) = (!text.contains(':'), text.contains('!'));
            game.finish(Played { roll: turn.roll(), steps: turn.steps(), automatic, forced }, turn.position());
        }
        if let Some(text) = &stored.in_hand {
            game.phase = Phase::Moving(read(&game, text).ok_or("the turn in hand is not legal")?);
        }
        if let Some(text) = &stored.outcome {
            game.phase = Phase::Over(text.parse().map_err(|_| "the stored result is not one")?);
        }
        let is_pass_hidden = stored.is_pass_hidden && !game.turns.is_empty();
        Ok(Game { undos, rolled_by_hand, taps, played_out, is_pass_hidden, ..game })
    }
}
