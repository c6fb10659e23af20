//! What a match holds, and what can be read from it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::cut::Cut;
use super::hint::{Hint, RatedPlay};
use super::inline::Inline;
use super::play_out::PlayOut;
use crate::computer::{Level, Stakes};
use crate::record::dice::{Dice, Renewal, Secrets};
use crate::record::{GameRecord, Record, TurnRecord};
use crate::rules::Color;
use crate::session::wait::Wait;
use crate::session::{Context, End, Game, Moment, Nights, Seat, SessionId, Terms, Time, TournamentId, Who, text_form};

/// Slow enough to follow, and to take the race back over.
const AUTOPILOT_PAUSE: Duration = Duration::from_secs(4);
/// A page answers at once when it is sent a turn. One that has not by then is taken to be dead.
const PAGE_PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Match {
    pub seats: [Seat; 2],
    pub salt: String,
    /// They never change, so the store writes each once, apart from the rest.
    #[serde(default, skip_serializing)]
    pub earlier: Vec<Game>,
    pub game: Game,
    pub state: State,
    /// The last turn's wait, for an undo to give back.
    pub(super) last_wait: Option<Wait>,
    /// The turn whose player has been pinged, so that undoing and replaying gives a nudge later, not a ping each time.
    pub(super) pinged_turn: Option<u32>,
    /// The players whose own boards a live game, or an inline one with any clock, is still waiting for.
    #[serde(default)]
    pub(super) unready: [bool; 2],
    /// This game's last offer to give it up for one point.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) point_offer: Option<Proposal>,
    #[serde(default)]
    pub play_out: PlayOut,
    /// The turn in which the player has been warned about their mother.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) warned_turn: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none", rename = "advice")]
    pub hint: Option<Hint>,
    /// The latest offer to play this match again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rematch: Option<SessionId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<TournamentId>,
    /// Set once its tournament's time is up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cut: Option<Cut>,
    /// Those in which White's and Black's clocks stand. They are fixed at the start, so changing zone gains no time.
    #[serde(default, skip_serializing_if = "has_no_nights")]
    pub nights: [Option<Nights>; 2],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub renewals: Vec<Renewal>,
    #[serde(default, skip_serializing_if = "Inline::is_unused")]
    pub inline: Inline,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Running(Wait),
    /// Put away unscored after a long silence. It can be resumed.
    Shelved,
    Ended {
        how: End,
        /// Who did the last thing. The result mentions the other player.
        #[serde(with = "text_form::color")]
        by: Color,
    },
}

/// A way to end the game early that needs the opponent's word.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Proposal {
    #[serde(with = "text_form::color")]
    pub by: Color,
    pub turn: u32,
    /// Until it is answered, or lapses.
    pub open: bool,
}

fn has_no_nights(nights: &[Option<Nights>; 2]) -> bool {
    *nights == [None; 2]
}

impl Match {
    pub(in crate::session) fn new(
        seats: [Seat; 2],
        salt: String,
        terms: &Terms,
        secrets: &Secrets,
        cx: &mut Context,
    ) -> Match {
        cx.clock_nights = cx.nights.map(|nights| nights.filter(|_| terms.is_slow()));
        let game = Game::new(Dice { secrets, salt: &salt, game: 1 }, None, terms.rules, cx.now);
        let state = State::Running(Wait::new(terms, Duration::ZERO, cx.moment(game.mover())));
        Match {
            seats,
            salt,
            earlier: Vec::new(),
            game,
            state,
            last_wait: None,
            pinged_turn: None,
            unready: [terms.is_live() || seats[0].place.inline && terms.clock().is_some(); 2],
            point_offer: None,
            play_out: PlayOut::default(),
            warned_turn: None,
            hint: None,
            rematch: None,
            tournament: None,
            cut: None,
            nights: cx.clock_nights,
            renewals: Vec::new(),
            inline: Inline::default(),
        }
    }

    pub fn games(&self) -> impl DoubleEndedIterator<Item = &Game> {
        self.earlier.iter().chain([&self.game])
    }

    pub fn game_numbered(&self, number: u32) -> Option<&Game> {
        self.games().find(|game| game.number == number)
    }

    pub fn finished_game(&self, number: u32) -> Option<&Game> {
        self.game_numbered(number).filter(|game| game.outcome().is_some())
    }

    /// The match score once the game with this number is counted, if it is over.
    pub fn score_after(&self, number: u32) -> [u8; 2] {
        let outcomes = || self.games().filter(|game| game.number <= number).filter_map(Game::outcome);
        Color::BOTH.map(|color| outcomes().map(|outcome| outcome.points_for(color)).sum())
    }

    pub fn score(&self) -> [u8; 2] {
        self.score_after(self.game.number)
    }

    pub fn on_turn(&self) -> &Seat {
        &self.seats[self.game.mover()]
    }

    pub fn wait(&self) -> Option<&Wait> {
        if let State::Running(wait) = &self.state { Some(wait) } else { None }
    }

    /// A number that differs for each turn of the match.
    pub fn turn_serial(&self) -> u32 {
        self.games().map(|game| game.turns.len() as u32 + 1).sum()
    }

    /// The plays of the hint that was asked for the roll in hand.
    pub fn hinted_plays(&self) -> Option<&[RatedPlay]> {
        let hint = self.hint.as_ref().filter(|hint| hint.turn == self.turn_serial() && self.game.turn().is_some());
        hint.map(|hint| hint.plays.as_slice())
    }

    pub fn is_solo(&self) -> bool {
        matches!(self.seats[Color::Black].who, Who::Computer(_))
    }

    pub fn shares_chat(&self) -> bool {
        self.seats[0].place.chat == self.seats[1].place.chat
    }

    pub fn is_inline(&self) -> bool {
        self.seats[0].place.inline
    }

    pub fn allows_hints(&self, terms: &Terms) -> bool {
        self.tournament.is_none() && (terms.hints || self.is_solo())
    }

    /// A tournament says who meets next, and its group is to get no challenges meanwhile.
    pub fn allows_rematch(&self) -> bool {
        self.tournament.is_none() && matches!(self.state, State::Ended { .. })
    }

    /// While the expert is playing both sides: who has had the last word.
    pub fn played_out_by(&self) -> Option<Color> {
        self.play_out.agreed_by().or((self.cut == Some(Cut::PlayedOut)).then(|| self.game.mover()))
    }

    /// Whether neither player has anything to lose yet.
    pub fn can_cancel(&self) -> bool {
        self.tournament.is_none() && self.earlier.is_empty() && !self.game.have_both_moved()
    }

    /// What the game with this number is played for, with `first`'s needs first.
    pub fn stakes(&self, terms: &Terms, number: u32, first: Color) -> Stakes {
        let score = self.score_after(number.saturating_sub(1));
        // A single game still counts double in the standings, so it is played for points.
        Stakes::at_score(terms.rules, (terms.points > 1).then_some((score, terms.points)), first)
    }

    /// Whether the clock of the player on turn is waiting for them to be shown the board.
    pub fn awaits_showing(&self) -> bool {
        self.has_started() && self.wait().is_some_and(Wait::awaits_showing)
    }

    pub fn has_started(&self) -> bool {
        self.unready == [false; 2]
    }

    /// Whether it is this player's turn, and they have been called to it.
    pub fn is_called(&self, color: Color) -> bool {
        self.game.mover() == color && self.pinged_turn == Some(self.turn_serial())
    }

    /// Whether a live game is waiting for this player to open a board of their own.
    pub fn waits_to_start_for(&self, color: Color) -> bool {
        self.unready[color] && self.wait().is_some()
    }

    /// Who is offering to give the game up for one point.
    pub fn point_offered_by(&self) -> Option<Color> {
        self.point_offer.filter(|offer| offer.open && self.wait().is_some()).map(|offer| offer.by)
    }

    /// What is left of White's and Black's bank, if the clock has one.
    pub fn banks(&self, terms: &Terms, now: Moment) -> Option<[Duration; 2]> {
        let (bank, _) = terms.bank()?;
        let mut left = self.seats.map(|seat| bank.saturating_sub(seat.bank_used));
        let this_turn = self.wait().map_or(Duration::ZERO, |wait| wait.bank_used(terms, now));
        left[self.game.mover()] = left[self.game.mover()].saturating_sub(this_turn);
        Some(left)
    }

    /// Every game so far. Names and the secret are not part of a match, so the caller brings them.
    pub fn record(&self, terms: &Terms, names: &[String; 2], commitment: [u8; 32], secret: Option<[u8; 32]>) -> Record {
        let game_record = |game: &Game| {
            let turns = game.shown_turns().iter().enumerate();
            GameRecord {
                names: names.clone(),
                date: Some(game.began.date()),
                rules: terms.rules,
                match_points: Some(terms.points).filter(|&points| points > 1),
                commitment: Some(commitment),
                salt: Some(self.salt.clone()),
                secret,
                renewals: self.renewals.iter().copied().filter(|renewal| renewal.game <= game.number).collect(),
                outcome: game.outcome(),
                agreed: game.was_conceded_for_a_point(),
                played_out: game.played_out.map(|index| index + 1),
                turns: turns
                    .map(|(index, turn)| TurnRecord::new(game.color_at(index), turn.roll, turn.steps))
                    .collect(),
                ..GameRecord::new(game.number)
            }
        };
        Record::new(self.games().map(game_record).collect())
    }

    /// The dice of the game in hand.
    pub(in crate::session) fn dice<'a>(&'a self, secrets: &'a Secrets) -> Dice<'a> {
        Dice { secrets, salt: &self.salt, game: self.game.number }
    }

    /// When the computer plays the turn in hand, and at which level, if the turn is its to play.
    pub(in crate::session) fn computer_due(&self) -> Option<(Time, Level)> {
        let (since, seat) = (self.wait()?.idle_since, self.on_turn());
        match seat.who {
            _ if self.played_out_by().is_some() => Some((since, Level::Expert)),
            Who::Computer(level) => Some((since, level)),
            Who::Player(_) => seat.autopilot.then(|| (since + AUTOPILOT_PAUSE, Level::Expert)),
        }
    }

    pub(in crate::session) fn deadline(&self, terms: &Terms, cx: &Context) -> Option<Time> {
        let (now, nights) = (cx.moment(self.game.mover()), cx.nights[self.game.mover()]);
        let alarm = || self.wait()?.deadline(terms, now, nights).into_iter().chain(self.page_deadline(now)).min();
        self.computer_due().map(|(due, _)| due).or_else(alarm)
    }

    /// By when the page of the player on turn must have answered, if their clock is waiting for that.
    pub(super) fn page_deadline(&self, now: Moment) -> Option<Time> {
        self.on_turn().page().filter(|_| self.has_started())?;
        Some(self.wait()?.stop_time(now)? + PAGE_PATIENCE)
    }

    /// A tournament's players have said that they are ready, but perhaps a while ago.
    pub(in crate::session) fn start_without_waiting(&mut self) {
        self.unready = [false; 2];
        self.seats.iter_mut().for_each(|seat| seat.looked_away = true);
    }

    /// The wait for the turn in hand, once play has started.
    pub(in crate::session) fn started_wait(&mut self) -> Option<&mut Wait> {
        match (self.has_started(), &mut self.state) {
            (true, State::Running(wait)) => Some(wait),
            _ => None,
        }
    }
}
