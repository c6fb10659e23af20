//! What follows by itself: automatic turns, the next game, hand-overs and alarms.

use std::time::Duration;

use super::{End, Match, State, dice};
use crate::computer::Level;
use crate::rules::Color;
use crate::session::wait::{Alarm, Wait};
use crate::session::{Context, Effect, Game, Moment, Notice, Phase, Scored, Seat, Secret, Terms, Time, Who};

/// A player who has acted this recently is watching, so the board is edited rather than posted anew.
const WATCHING: Duration = Duration::from_mins(2);

/// Slow enough to follow, and to take the race back over.
const AUTOPILOT_PAUSE: Duration = Duration::from_secs(4);

/// The parts of the session, and of the world, that a match works with.
pub(super) struct Table<'a> {
    pub terms: &'a Terms,
    pub secret: &'a Secret,
    pub cx: &'a mut Context,
}

impl Match {
    pub(in crate::session) fn start(
        seats: [Seat; 2],
        salt: String,
        terms: &Terms,
        secret: &Secret,
        cx: &mut Context,
    ) -> Match {
        let game = Game::new(dice(secret, &salt, 1), None, terms.rules, cx.now.at);
        let state = State::Running(Wait::new(cx.now));
        let mut the_match = Match { seats, salt, earlier: Vec::new(), game, state, last_wait: None, pinged_turn: None };
        the_match.carry_on(Color::Black, 0, &mut Table { terms, secret, cx });
        the_match
    }

    /// Plays whatever needs no one, then waits for whoever is next. `turn` is the turn's serial before `actor` acted.
    pub(super) fn carry_on(&mut self, actor: Color, turn: u32, table: &mut Table) {
        let game = self.game.number;
        self.play_what_needs_no_one(actor, table);
        let (cx, State::Running(mut wait)) = (&mut *table.cx, self.state) else { return };
        let mover = self.game.mover();
        if self.turn_serial() > turn {
            self.last_wait = Some(std::mem::replace(&mut wait, Wait::new(cx.now)));
            wait.nudge_at = self.hand_over(turn == 0 || game != self.game.number, cx);
        } else if self.turn_serial() < turn {
            wait = self.last_wait.take().map_or(Wait::new(cx.now), |last| last.resumed(&wait, cx.now));
        } else if actor == mover {
            wait.stir(cx.now);
        }
        self.state = State::Running(wait);
        // The computer answers at once, and a board in between would only use up the chat's allowance.
        if self.seats[mover].who.player().is_some() {
            cx.effects.push(Effect::BoardChanged);
        }
    }

    fn play_what_needs_no_one(&mut self, actor: Color, table: &mut Table) {
        // This ends, because both sides are never stuck at once: whatever blocks one of them can itself move.
        while !matches!(self.state, State::Ended { .. }) {
            let mover = self.game.mover();
            match self.game.phase {
                Phase::Over(outcome) => {
                    self.score_game(table);
                    if table.terms.points == 1 || self.score().iter().any(|&score| score >= table.terms.points) {
                        return self.end(End::Finished, actor, table.cx);
                    }
                    let (over, dice) = (self.game.number, dice(table.secret, &self.salt, self.game.number + 1));
                    let next = Game::new(dice, outcome.winner(), table.terms.rules, table.cx.now.at);
                    self.earlier.push(std::mem::replace(&mut self.game, next));
                    self.seats.iter_mut().for_each(|seat| seat.autopilot = false);
                    self.state = State::Running(Wait::new(table.cx.now));
                    for color in self.audiences() {
                        table.cx.effects.push(Effect::Say(color, Notice::GameOver { game: over }));
                        table.cx.effects.push(Effect::Repost { color, notify: false });
                    }
                }
                Phase::ToRoll if table.cx.preferences[mover].auto_roll || !self.game.position().can_move() => {
                    // Only dice that are already shown refuse to be rolled.
                    let _ = self.game.roll(dice(table.secret, &self.salt, self.game.number));
                }
                Phase::ToRoll | Phase::Moving(_) => return,
            }
        }
    }

    /// One player for each chat that shows the match.
    fn audiences(&self) -> impl Iterator<Item = Color> + use<> {
        Color::BOTH.into_iter().take(if self.shares_chat() { 1 } else { 2 })
    }

    /// Pings the player on turn, or says when to nudge them.
    fn hand_over(&mut self, new_game: bool, cx: &mut Context) -> Option<Time> {
        if self.computer_due().is_some() {
            return None;
        }
        let watching = cx.now.at.since(self.seats[self.game.mover()].acted) <= WATCHING;
        if watching && !new_game || self.pinged_turn == Some(self.turn_serial()) {
            // Someone who plays the computer keeps no one waiting.
            return (!self.is_solo()).then(|| cx.now.at + cx.nudge_after);
        }
        self.ping(cx);
        None
    }

    fn ping(&mut self, cx: &mut Context) {
        let (color, turn) = (self.game.mover(), self.turn_serial());
        self.pinged_turn = Some(turn);
        cx.effects.extend([Effect::Repost { color, notify: true }, Effect::Say(color, Notice::YourTurn { turn })]);
    }

    pub(super) fn score_game(&self, table: &mut Table) {
        let (game, Some(outcome)) = (&self.game, self.game.outcome()) else { return };
        let rolls = Color::BOTH.map(|color| {
            let turns = game.turns.iter().enumerate().filter(|&(index, _)| game.color_at(index) == color);
            turns.map(|(_, played)| played.roll).collect()
        });
        let rated = self.shares_chat() && !self.allows_hints(table.terms);
        table.cx.effects.push(Effect::Scored(Scored { game: game.number, outcome, rated, rolls }));
    }

    pub(super) fn end(&mut self, how: End, by: Color, cx: &mut Context) {
        self.state = State::Ended { how, by };
        cx.effects.extend(Color::BOTH.map(|color| Effect::Repost { color, notify: color != by }));
    }

    /// When the computer plays the turn in hand, and at which level, if the turn is its to play.
    pub(super) fn computer_due(&self) -> Option<(Time, Level)> {
        let (since, seat) = (self.wait()?.idle_since, &self.seats[self.game.mover()]);
        match seat.who {
            Who::Computer(level) => Some((since, level)),
            Who::Player(_) => seat.autopilot.then(|| (since + AUTOPILOT_PAUSE, Level::Expert)),
        }
    }

    pub(in crate::session) fn deadline(&self, terms: &Terms, now: Moment) -> Option<Time> {
        self.computer_due().map(|(due, _)| due).or_else(|| self.wait()?.deadline(terms, now))
    }

    pub(in crate::session) fn tick(&mut self, terms: &Terms, cx: &mut Context) {
        let (mover, turn, computer) = (self.game.mover(), self.turn_serial(), self.computer_due());
        let (State::Running(wait), None) = (&mut self.state, computer) else { return };
        let say =
            |color: Color, notice: Notice| [Effect::Say(color, notice), Effect::Say(color, Notice::YourTurn { turn })];
        match wait.ring(terms, cx.now) {
            None => {}
            Some(Alarm::Nudge) => self.ping(cx),
            Some(Alarm::Reminder) if cx.preferences[mover].no_reminders || self.is_solo() => {}
            Some(Alarm::Reminder) => cx.effects.extend(say(mover, Notice::Reminder { turn })),
            Some(Alarm::Warning) => cx.effects.extend(say(mover, Notice::ClockWarning { turn })),
            Some(Alarm::Overdue) => {
                cx.effects.extend([Effect::Say(!mover, Notice::Overdue { turn }), Effect::BoardChanged])
            }
            Some(Alarm::Shelve) => {
                self.state = State::Shelved;
                cx.effects.push(Effect::BoardChanged);
            }
        }
    }
}
