//! Which messages an event puts out of date, what it has said, and whom it pings.

use std::collections::BTreeSet;

use crate::rules::Color;
use crate::session::{ChatId, Event, Invitee, Offer, Session, SessionId};
use crate::store::{Item, Mark, Notice, Player, Priority, Result, Role, Subject, Transaction, ViewKey};

pub(super) fn offer_made(tx: &mut Transaction<'_>, session: SessionId, offer: &Offer) {
    let view = |color: Color| ViewKey {
        subject: Subject::Session(session),
        chat: offer.places[color].chat,
        role: Role::Offer,
    };
    let names_someone = !matches!(offer.to, Invitee::Code(_) | Invitee::Computer(_));
    tx.mark(view(Color::White), Mark::EDIT);
    tx.mark(view(Color::Black), if names_someone { Mark::PING } else { Mark::REPOST });
}

pub(super) struct Notifier<'a> {
    pub before: &'a Session,
    pub after: &'a Session,
    pub players: &'a [Option<Player>; 2],
}

impl Notifier<'_> {
    pub async fn notify(&self, tx: &mut Transaction<'_>, event: &Event) -> Result<()> {
        match *event {
            Event::Accepted => {
                self.update_offers(tx);
                self.update_boards(tx, Priority::Live);
            }
            Event::OfferClosed => self.update_offers(tx),
            Event::Rolled(..)
            | Event::Moved(_)
            | Event::Undone(_)
            | Event::TurnEnded(_)
            | Event::AutopilotChanged(_)
            | Event::GameEnded(_) => self.update_boards(tx, Priority::Live),
            Event::PlayerAway { color, turn } => self.ping(tx, color, turn, Priority::Live).await?,
            Event::PlayerIdle { color, turn } => self.ping(tx, color, turn, Priority::Reminder).await?,
            Event::TurnNeglected { color, turn } if self.wants_reminders(color) => {
                self.say(tx, color, Notice::Reminder { turn }, Priority::Reminder);
                self.alert(tx, color, turn, Priority::Reminder).await?;
            }
            Event::TurnNeglected { .. } => {}
            Event::ClockLow { color, turn } => {
                self.say(tx, color, Notice::ClockWarning { turn }, Priority::ClockWarning);
                self.alert(tx, color, turn, Priority::ClockWarning).await?;
            }
            Event::ClockRanOut { color, turn } => {
                self.say(tx, !color, Notice::Overdue { turn }, Priority::Result);
                self.update_boards(tx, Priority::Result);
            }
            Event::AbsenceChanged(color) => {
                self.update_boards(tx, Priority::Result);
                tx.mark(self.board(!color), Mark::REPOST.with_priority(Priority::Result));
            }
            Event::Shelved => self.update_boards(tx, Priority::Reminder),
            Event::TurnRestarted { by } => self.turn_restarted(tx, by),
            Event::NextGameBegan(number) => self.next_game(tx, number),
            Event::MatchEnded { by, .. } => {
                tx.mark(self.board(by), Mark::REPOST);
                tx.mark(self.board(!by), Mark::PING.with_priority(Priority::Result));
            }
        }
        Ok(())
    }

    fn subject(&self) -> Subject {
        Subject::Session(self.after.id)
    }

    fn chat_of(&self, color: Color) -> ChatId {
        self.after.places()[color].chat
    }

    /// The board on which this player plays.
    fn board(&self, color: Color) -> ViewKey {
        ViewKey { subject: self.subject(), chat: self.chat_of(color), role: Role::Board }
    }

    /// A guest who joins from a third chat leaves the challenge behind in the one that it was made in.
    fn update_offers(&self, tx: &mut Transaction<'_>) {
        for place in self.before.places().into_iter().chain(self.after.places()) {
            tx.mark(ViewKey { subject: self.subject(), chat: place.chat, role: Role::Offer }, Mark::EDIT);
        }
    }

    fn update_boards(&self, tx: &mut Transaction<'_>, priority: Priority) {
        let running = self.after.as_match().filter(|the_match| the_match.wait().is_some());
        // The computer answers at once, and a board in between would only use up the chat's allowance.
        if running.is_some_and(|the_match| self.after.player(the_match.game.mover()).is_none()) {
            return;
        }
        for color in Color::BOTH {
            tx.mark(self.board(color), Mark::EDIT.with_priority(priority));
        }
    }

    fn turn_restarted(&self, tx: &mut Transaction<'_>, by: Color) {
        self.update_boards(tx, Priority::Live);
        if let Some(mover) = self.after.as_match().map(|the_match| the_match.game.mover()) {
            tx.mark(self.board(mover), if by == mover { Mark::REPOST } else { Mark::PING });
        }
    }

    /// The last game's result stays in the chat, and the new board goes under it.
    fn next_game(&self, tx: &mut Transaction<'_>, number: u32) {
        for board in BTreeSet::from(Color::BOTH.map(|color| self.board(color))) {
            tx.enqueue(board.chat, self.subject(), Item::Say(Notice::GameOver { game: number - 1 }), Priority::Live);
            tx.mark(board, Mark::REPOST);
        }
    }

    fn wants_reminders(&self, color: Color) -> bool {
        let is_solo = self.after.as_match().is_some_and(|the_match| the_match.is_solo());
        !is_solo && !self.players[color].as_ref().is_some_and(|player| player.preferences.no_reminders)
    }

    fn say(&self, tx: &mut Transaction<'_>, color: Color, notice: Notice, priority: Priority) {
        tx.enqueue(self.chat_of(color), self.subject(), Item::Say(notice), priority);
    }

    async fn ping(&self, tx: &mut Transaction<'_>, color: Color, turn: u32, priority: Priority) -> Result<()> {
        tx.mark(self.board(color), Mark::PING.with_priority(priority));
        self.alert(tx, color, turn, Priority::Reminder).await
    }

    /// Tells a player of their turn in their private chat, if they have asked for that.
    async fn alert(&self, tx: &mut Transaction<'_>, color: Color, turn: u32, priority: Priority) -> Result<()> {
        let just_acted = self.after.as_match().is_some_and(|the_match| the_match.seats[color].acted >= tx.now);
        let player = self.players[color].as_ref().filter(|player| player.preferences.private_alerts && !just_acted);
        if let Some(player) = player
            && let Some(private) = tx.chat_at(player.address).await?
            && private.id != self.chat_of(color)
            && !private.parked
        {
            tx.enqueue(private.id, self.subject(), Item::Say(Notice::YourTurn { turn }), priority);
        }
        Ok(())
    }
}
