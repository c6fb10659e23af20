//! What follows by itself: automatic turns, the next game, hand-overs and alarms.

use std::time::Duration;

use super::{Match, State, play_out, set_page};
use crate::record::dice::{Dice, Secrets};
use crate::rules::{Color, Outcome, Reason};
use crate::session::wait::{Alarm, Wait};
use crate::session::{Context, End, Event, Game, Phase, Scored, Terms, Time, Unrated};

/// More time leaves at least this much in a bank.
const LEAST_BANK_GIVEN: Duration = Duration::from_mins(1);

/// A match that is being changed, with the parts of the session and of the world that it needs.
pub struct MatchChange<'a> {
    pub the_match: &'a mut Match,
    pub terms: &'a Terms,
    pub(in crate::session) secrets: &'a Secrets,
    pub cx: &'a mut Context,
}

impl MatchChange<'_> {
    /// Plays whatever needs no one, then waits for whoever is next. `turn` is the turn's serial before `actor` acted.
    pub fn carry_on(&mut self, actor: Color, turn: u32) {
        let has_undone_past_a_pass = turn > self.the_match.turn_serial() + 1;
        self.play_what_needs_no_one(actor);
        let State::Running(mut wait) = self.the_match.state else { return };
        let (mover, serial) = (self.the_match.game.mover(), self.the_match.turn_serial());
        let now = self.cx.moment(mover);
        if has_undone_past_a_pass || serial > turn && wait.also_for == Some(serial) {
            // A fresh clock for a turn that is undone and reached again would let its player stall for ever.
            wait.also_for = Some(serial.max(turn));
            wait.note_activity(self.terms, now);
        } else if serial > turn {
            wait.stop_clock(self.terms, self.cx.moment(actor));
            self.the_match.seats[actor].bank_used += wait.bank_used(self.terms, self.cx.moment(actor));
            self.the_match.last_wait = Some(wait);
            wait = self.new_wait();
            wait.nudge_at = self.hand_over(&wait);
        } else if serial < turn {
            let last = self.the_match.last_wait.take();
            wait = last.map_or(self.new_wait(), |last| last.resumed(&wait, self.terms, now));
        } else if actor == mover {
            wait.note_activity(self.terms, now);
        }
        self.the_match.state = State::Running(wait);
    }

    /// Shows the dice of the turn in hand. `by_hand` is at the player's own word.
    pub fn roll(&mut self, by_hand: bool) {
        play_out::judge(self.the_match, self.terms.rules);
        let Match { game, salt, .. } = &mut *self.the_match;
        let mover = game.mover();
        let roll = game.roll(Dice { secrets: self.secrets, salt, game: game.number }, by_hand);
        self.cx.events.push(Event::Rolled(mover, roll));
        self.cx.events.extend(game.turn().is_none().then_some(Event::TurnEnded(mover)));
        self.close_point_offer(mover);
    }

    pub fn close_point_offer(&mut self, maker: Color) {
        if let Some(offer) = self.the_match.point_offer.as_mut().filter(|offer| offer.by == maker) {
            offer.open = false;
        }
    }

    pub fn restart_turn(&mut self, by: Color) {
        if let Some((bank, _)) = self.terms.bank() {
            let seat = &mut self.the_match.seats[self.the_match.game.mover()];
            seat.bank_used = seat.bank_used.min(bank.saturating_sub(LEAST_BANK_GIVEN));
        }
        self.the_match.state = State::Running(self.new_wait());
        // There is no earlier time to give back to an undo, now that the clock has started afresh.
        self.the_match.last_wait = None;
        self.cx.events.push(Event::TurnRestarted { by });
    }

    pub fn score_game(&mut self) {
        let game = &self.the_match.game;
        let Some(outcome) = game.outcome() else { return };
        let rolls = Color::BOTH.map(|color| {
            let turns = game.turns.iter().enumerate().filter(|&(index, _)| game.color_at(index) == color);
            turns.map(|(_, played)| played.roll).collect()
        });
        self.cx.events.push(Event::GameEnded(Scored { game: game.number, outcome, unrated: self.unrated(), rolls }));
    }

    fn unrated(&self) -> Option<Unrated> {
        let game = &self.the_match.game;
        let is_all_the_experts = self.the_match.cut.is_some() && game.played_out.is_some_and(|turn| turn < 2);
        let reasons = [
            (Unrated::Computer, self.the_match.is_solo()),
            (Unrated::Apart, !self.the_match.shares_chat() || self.the_match.is_inline()),
            (Unrated::Hints, self.terms.hints),
            (Unrated::Early, !game.have_both_moved() || is_all_the_experts),
        ];
        reasons.into_iter().find_map(|(reason, applies)| applies.then_some(reason))
    }

    pub fn end(&mut self, how: End, by: Color) {
        self.the_match.state = State::Ended { how, by };
        // They say where someone lives, and would outlast their `/forget`.
        self.the_match.nights = [None; 2];
        for (renewal, (_, secret)) in self.the_match.renewals.iter_mut().zip(&self.secrets.renewed) {
            renewal.secret = Some(secret.bytes());
        }
        self.cx.events.push(Event::MatchEnded { how, by });
    }

    /// Calls the player on turn.
    pub fn ping(&mut self) {
        let (color, turn) = (self.the_match.game.mover(), self.the_match.turn_serial());
        self.the_match.pinged_turn = Some(turn);
        if let State::Running(wait) = &mut self.the_match.state {
            wait.nudge_at = None;
        }
        self.cx.events.push(Event::PlayerAway { color });
    }

    pub fn tick(&mut self) {
        let mover = self.the_match.game.mover();
        if self.the_match.page_deadline(self.cx.moment(mover)).is_some_and(|deadline| deadline <= self.cx.now) {
            self.the_match.pinged_turn = None;
            set_page(self, mover, None);
        }
        self.sound_alarm();
    }

    fn sound_alarm(&mut self) {
        let the_match = &mut *self.the_match;
        let (color, turn, computer) = (the_match.game.mover(), the_match.turn_serial(), the_match.computer_due());
        let is_absent = the_match.seats[color].absence.is_some();
        let (State::Running(wait), None) = (&mut the_match.state, computer) else { return };
        let event = match wait.take_due_alarm(self.terms, self.cx.sure_moment(color), self.cx.nights[color]) {
            None => return,
            // No reminder would reach them.
            Some(alarm) if is_absent && alarm != Alarm::Shelve => return,
            Some(Alarm::Nudge) if the_match.seats[color].has_page_open(self.cx.now) => {
                wait.nudge_at =
                    the_match.seats[color].page().map(|page| page.until.min(self.cx.now + self.cx.nudge_after));
                return;
            }
            Some(Alarm::Nudge) => {
                (the_match.pinged_turn, the_match.inline.menu) = (Some(turn), None);
                Event::PlayerIdle { color }
            }
            Some(Alarm::Reminder) => Event::TurnNeglected { color, turn },
            Some(Alarm::Warning) => Event::ClockLow { color, turn },
            Some(Alarm::Overdue) if the_match.tournament.is_some() => return self.forfeit_on_time(color),
            Some(Alarm::Overdue) => Event::ClockRanOut { color, turn },
            Some(Alarm::Shelve) => {
                the_match.state = State::Shelved;
                Event::Shelved
            }
        };
        self.cx.events.push(event);
    }

    /// Others are waiting for a tournament's match, so it needs no claim, and no further game is begun.
    pub(super) fn forfeit_on_time(&mut self, loser: Color) {
        let game = &mut self.the_match.game;
        game.phase = Phase::Over(game.forfeit_outcome(loser, Reason::Timeout));
        self.score_game();
        self.end(if self.the_match.score()[!loser] < self.terms.points { End::Conceded } else { End::Finished }, loser);
    }

    fn play_what_needs_no_one(&mut self, actor: Color) {
        // This ends, because both sides are never stuck at once: whatever blocks one of them can itself move.
        while !matches!(self.the_match.state, State::Ended { .. }) {
            let game = &self.the_match.game;
            let rolls_itself = self.the_match.has_started() && self.cx.preferences[game.mover()].auto_roll;
            match game.phase {
                Phase::Over(outcome) => self.finish_game(outcome, actor),
                Phase::ToRoll if !game.position().can_move() => self.pass(),
                Phase::ToRoll if rolls_itself => self.roll(false),
                Phase::ToRoll | Phase::Moving(_) => return,
            }
        }
    }

    fn pass(&mut self) {
        let Match { game, salt, .. } = &mut *self.the_match;
        let mover = game.mover();
        game.pass(Dice { secrets: self.secrets, salt, game: game.number });
        self.cx.events.push(Event::TurnEnded(mover));
        self.close_point_offer(mover);
    }

    /// Scores the game, and begins the next unless the match is decided.
    fn finish_game(&mut self, outcome: Outcome, actor: Color) {
        self.score_game();
        let points = self.terms.points;
        if points == 1 || self.the_match.score().iter().any(|&score| score >= points) {
            return self.end(End::Finished, actor);
        }
        let the_match = &mut *self.the_match;
        let dice = Dice { game: the_match.game.number + 1, ..the_match.dice(self.secrets) };
        let next = Game::new(dice, outcome.winner(), self.terms.rules, self.cx.now);
        the_match.earlier.push(std::mem::replace(&mut the_match.game, next));
        the_match.seats.iter_mut().for_each(|seat| seat.autopilot = false);
        the_match.seats.iter_mut().for_each(|seat| seat.bank_used = Duration::ZERO);
        (the_match.point_offer, the_match.play_out) = Default::default();
        self.cx.events.push(Event::NextGameBegan(the_match.game.number));
        self.the_match.state = State::Running(self.new_wait());
    }

    fn new_wait(&self) -> Wait {
        let mover = self.the_match.game.mover();
        Wait::new(self.terms, self.the_match.seats[mover].bank_used, self.cx.moment(mover))
    }

    /// Reports a player on turn who is away, or says when to nudge one who seems to be watching.
    fn hand_over(&mut self, wait: &Wait) -> Option<Time> {
        let the_match = &mut *self.the_match;
        if the_match.computer_due().is_some() || the_match.seats[the_match.game.mover()].absence.is_some() {
            return None;
        }
        let color = the_match.game.mover();
        if the_match.on_turn().is_watching(self.cx.now) || the_match.is_called(color) {
            // In a live game the nudge must come while most of the time is left.
            let time = wait.time_left(self.terms, self.cx.moment(color)).filter(|_| self.terms.is_live());
            let after = self.cx.nudge_after.min(time.unwrap_or(Duration::MAX) / 3);
            // Someone who plays the computer keeps no one waiting.
            return (!the_match.is_solo()).then(|| self.cx.now + after);
        }
        self.ping();
        None
    }
}
