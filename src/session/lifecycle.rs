//! The session itself: the dice secret, and every way in which a session changes.

use std::ops::Deref;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::matches::{self, MatchChange};
use super::wait::Wait;
use super::{
    Absence, Action, Closed, Context, End, Event, Invitee, Match, Moment, Offer, OpenMenu, OpenPage, Place, Refusal,
    Renewal, Seat, Secret, SessionId, SessionStage, Status, Terms, Time, TournamentId, TurnKey, Who,
};
use crate::computer::{Level, Stakes};
use crate::record::dice::Secrets;
use crate::rules::{Color, Position, Roll, Steps};

/// Its serialised form is what the store keeps, so a field may be added with a default but never renamed or dropped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub id: SessionId,
    pub terms: Terms,
    #[serde(flatten)]
    secrets: Secrets,
    /// When a player last did anything in it.
    pub touched: Time,
    pub stage: SessionStage,
}

/// All that the computer is told. The secret is not in it, so it cannot see coming dice.
#[derive(Clone, Copy, Debug)]
pub struct ComputerTurn {
    pub position: Position,
    pub roll: Roll,
    pub level: Level,
    pub stakes: Stakes,
}

impl Deref for Session {
    type Target = SessionStage;

    fn deref(&self) -> &SessionStage {
        &self.stage
    }
}

impl Session {
    pub fn new(id: SessionId, terms: Terms, secret: Secret, offer: Offer, now: Time) -> Session {
        Session { id, terms, secrets: secret.into(), touched: now, stage: SessionStage::Offer(Box::new(offer)) }
    }

    /// What a spectator shows to watch it on the touch board. It tells nothing of the secret that it is made from.
    pub fn watch_key(&self) -> String {
        self.secrets.first.watch_key()
    }

    /// A tournament's match, which has no offer: its pairing has shown the commitment.
    pub fn paired(
        id: SessionId,
        tournament: TournamentId,
        terms: Terms,
        secret: Secret,
        seats: [Seat; 2],
        salt: String,
        cx: &mut Context,
    ) -> Session {
        let secrets = Secrets::from(secret);
        let mut the_match = Match::new(seats, salt, &terms, &secrets, cx);
        the_match.tournament = Some(tournament);
        cx.events.push(Event::Accepted);
        the_match.start_without_waiting();
        MatchChange { the_match: &mut the_match, terms: &terms, secrets: &secrets, cx }.carry_on(Color::Black, 0);
        Session { id, terms, secrets, touched: cx.now, stage: SessionStage::Match(Box::new(the_match)) }
    }

    pub fn commitment(&self) -> [u8; 32] {
        self.secrets.first.commitment()
    }

    /// The dice secret, once play can never resume.
    pub fn revealed_secret(&self) -> Option<[u8; 32]> {
        matches!(self.status(), Status::Closed | Status::Over).then(|| self.secrets.first.bytes())
    }

    /// When [`Session::tick`] or the computer next has something to do.
    pub fn deadline(&self, cx: &Context) -> Option<Time> {
        match &self.stage {
            SessionStage::Offer(offer) => offer.closed.is_none().then_some(offer.expires),
            SessionStage::Match(the_match) => the_match.deadline(&self.terms, cx),
        }
    }

    pub fn is_computer_due(&self, now: Time) -> bool {
        self.as_match().and_then(Match::computer_due).is_some_and(|(due, _)| due <= now)
    }

    /// Asks `choose` for the turn that the computer is to play or, if the game is being played out, for each in turn.
    pub fn computer_plays(&self, choose: impl Fn(ComputerTurn) -> Steps) -> Option<Vec<Steps>> {
        let the_match = self.as_match()?;
        let ((_, level), dice) = (the_match.computer_due()?, the_match.dice(&self.secrets));
        let (mut game, mut plays) = (the_match.game.clone(), Vec::new());
        while plays.is_empty() || the_match.played_out_by().is_some() && game.outcome().is_none() {
            let stakes = the_match.stakes(&self.terms, game.number, game.mover());
            let steps =
                choose(ComputerTurn { position: game.position(), roll: game.roll_in_hand(dice), level, stakes });
            game.play_automatically(dice, steps).ok()?;
            plays.push(steps);
        }
        Some(plays)
    }

    /// Seats the guest as Black and starts play. The caller has checked that the offer is theirs to take.
    pub fn accept(&mut self, guest: Who, place: Place, salt: String, cx: &mut Context) -> Result<(), Refusal> {
        let offer = self.open_offer().filter(|offer| offer.expires > cx.now).ok_or(Refusal::OfferClosed)?;
        if guest == Who::Player(offer.host) {
            return Err(Refusal::OwnOffer);
        }
        // One chat shows one board, in the topic and language of the challenge.
        let place = self.place_in(place.chat).unwrap_or(place);
        let host_acted = if guest.player().is_some() { offer.made } else { cx.now };
        let seats = [Seat::new(Who::Player(offer.host), offer.places[0], host_acted), Seat::new(guest, place, cx.now)];
        self.stage = SessionStage::Match(Box::new(Match::new(seats, salt, &self.terms, &self.secrets, cx)));
        self.touched = cx.now;
        cx.events.push(Event::Accepted);
        if self.as_match().is_some_and(Match::has_started) {
            self.change_match(cx)?.carry_on(Color::Black, 0);
        }
        Ok(())
    }

    pub fn close(&mut self, why: Closed, cx: &mut Context) -> Result<(), Refusal> {
        let offer = match &mut self.stage {
            SessionStage::Offer(offer) if offer.closed.is_none() => offer,
            _ => return Err(Refusal::OfferClosed),
        };
        offer.closed = Some(why);
        // Neither a username nor a code is kept longer than it is of use.
        if matches!(offer.to, Invitee::Handle(_) | Invitee::Code(_)) {
            offer.to = Invitee::Anyone;
        }
        cx.events.push(Event::OfferClosed);
        Ok(())
    }

    /// Does what a player asks. `key` says which board they were looking at. After a refusal the session is to be
    /// thrown away.
    pub fn act(&mut self, color: Color, action: Action, key: Option<TurnKey>, cx: &mut Context) -> Result<(), Refusal> {
        matches::act(&mut self.change_match(cx)?, color, action, key)?;
        self.touched = cx.now;
        Ok(())
    }

    /// Plays the computer's answer to [`Session::computer_plays`].
    pub fn play_for_computer(&mut self, plays: &[Steps], cx: &mut Context) -> Result<(), Refusal> {
        matches::play_for_computer(&mut self.change_match(cx)?, plays)
    }

    /// Ends the match unscored, or withdraws the offer. Games already finished keep their results.
    pub fn end_by_admin(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        let Some(the_match) = self.as_match() else { return self.close(Closed::Withdrawn, cx) };
        if the_match.tournament.is_some() {
            return Err(Refusal::InTournament);
        }
        self.end_unscored(End::ByAdmin, cx)
    }

    /// Ends a match that its tournament has decided. Games already finished keep their results.
    pub fn end_by_verdict(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        self.end_unscored(End::ByVerdict, cx)
    }

    /// Its tournament's time is up. Whoever has used less than `least_stalling` in all has not stalled.
    pub fn cut_short(&mut self, least_stalling: Duration, cx: &mut Context) -> Result<(), Refusal> {
        self.change_match(cx).map(|mut change| matches::cut_short(&mut change, least_stalling))
    }

    /// Notes that a player is out of the group where they play or, with `None`, back in it.
    pub fn set_absence(&mut self, color: Color, absence: Option<Absence>, cx: &mut Context) -> Result<(), Refusal> {
        matches::set_absence(&mut self.change_match(cx)?, color, absence);
        Ok(())
    }

    /// Moves a player's board to their private chat, or with `None` back. `chosen` is false if its chat was shut.
    pub fn move_board(
        &mut self,
        color: Color,
        to: Option<Place>,
        chosen: bool,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        self.change_match(cx).map(|mut change| matches::move_board(&mut change, color, to, chosen))
    }

    /// Calls the player to their turn once more, if they have been called to it.
    pub fn call_again(&mut self, color: Color, cx: &mut Context) -> Result<(), Refusal> {
        let mut change = self.change_match(cx)?;
        if change.the_match.is_called(color) {
            change.ping();
        }
        Ok(())
    }

    /// `None` once the player has left their touch board.
    pub fn set_page(&mut self, color: Color, page: Option<OpenPage>, cx: &mut Context) -> Result<(), Refusal> {
        self.change_match(cx).map(|mut change| matches::set_page(&mut change, color, page))
    }

    /// A live game need not wait for this player any longer.
    pub fn mark_ready(&mut self, color: Color, cx: &mut Context) -> Result<(), Refusal> {
        self.change_match(cx).map(|mut change| matches::mark_ready(&mut change, color))
    }

    /// Starts a match that is waiting for a board which cannot be delivered.
    pub fn drop_clock(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        (self.terms.clock_minutes, self.terms.live_clock) = (None, None);
        self.change_match(cx).map(|mut change| matches::start_without_clock(&mut change))
    }

    pub fn set_menu(&mut self, menu: Option<OpenMenu>, cx: &mut Context) -> Result<(), Refusal> {
        self.stage.as_match_mut().ok_or(Refusal::NotSeated)?.inline.menu = menu;
        cx.events.push(Event::MenuChanged);
        Ok(())
    }

    /// The player on turn can see the board as it now stands, so their clock runs.
    pub fn start_clock(&mut self, cx: &Context) {
        self.change_wait(cx, |wait, _, now| wait.start_clock(now));
    }

    /// The player on turn has queued other boards ahead of this one, which gains them no time.
    pub fn note_held_up(&mut self, cx: &Context) {
        self.change_wait(cx, Wait::run_on);
    }

    /// The player on turn can no longer play where they were shown the board, so their clock stands until they are again.
    pub fn stop_clock(&mut self, cx: &Context) {
        self.change_wait(cx, Wait::stop_clock);
    }

    /// The platform has failed to take the board that the player on turn is waiting for.
    pub fn note_undelivered(&mut self, cx: &Context) {
        self.change_wait(cx, |wait, _, now| wait.stop_at_last_activity(now));
    }

    /// Takes every die that has not been shown from a new secret. The turn in hand starts afresh, since its player may
    /// well have thought the game over, unless their time was up already.
    pub fn renew_dice(&mut self, secret: Secret, cx: &mut Context) -> Result<(), Refusal> {
        if self.revealed_secret().is_some() {
            return Err(Refusal::Over);
        }
        cx.events.push(Event::DiceRenewed);
        let SessionStage::Match(the_match) = &mut self.stage else {
            self.secrets = secret.into();
            return Ok(());
        };
        // A pass that was undone would leave its turn with dice from the old secret.
        the_match.game.show_pass();
        let game = &the_match.game;
        let (number, turn) = (game.number, game.turns.len() + usize::from(game.turn().is_some()));
        let (waiting, is_running) =
            (!game.mover(), the_match.has_started() && the_match.wait().is_some_and(|wait| !wait.is_overdue()));
        the_match.renewals.push(Renewal { game: number, turn, commitment: secret.commitment(), secret: None });
        self.secrets.renewed.push(((number, turn), secret));
        if is_running {
            self.change_match(cx)?.restart_turn(waiting);
        }
        Ok(())
    }

    /// Does whatever has fallen due, apart from the computer's turn.
    pub fn tick(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        match &self.stage {
            SessionStage::Offer(offer) if offer.closed.is_none() && offer.expires <= cx.now => {
                self.close(Closed::Expired, cx)
            }
            SessionStage::Offer(_) => Ok(()),
            SessionStage::Match(_) => self.change_match(cx).map(|mut change| change.tick()),
        }
    }

    fn end_unscored(&mut self, how: End, cx: &mut Context) -> Result<(), Refusal> {
        let the_match = self.as_match().filter(|_| self.status() != Status::Over).ok_or(Refusal::Over)?;
        let waiting = !the_match.game.mover();
        self.change_match(cx)?.end(how, waiting);
        self.touched = cx.now;
        Ok(())
    }

    fn change_wait(&mut self, cx: &Context, change: impl FnOnce(&mut Wait, &Terms, Moment)) {
        let SessionStage::Match(the_match) = &mut self.stage else { return };
        let now = cx.moment(the_match.game.mover());
        if let Some(wait) = the_match.started_wait() {
            change(wait, &self.terms, now);
        }
    }

    fn change_match<'a>(&'a mut self, cx: &'a mut Context) -> Result<MatchChange<'a>, Refusal> {
        let SessionStage::Match(the_match) = &mut self.stage else { return Err(Refusal::NotSeated) };
        matches::count_time_used(the_match, cx);
        Ok(MatchChange { the_match, terms: &self.terms, secrets: &self.secrets, cx })
    }
}
