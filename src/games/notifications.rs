//! Which messages an event puts out of date, what it has said, and whom it pings.

use std::collections::BTreeSet;

use super::{Transaction, calls};
use crate::rules::Color;
use crate::session::{ChatId, Event, Session, Time};
use crate::store::{Item, Mark, Notice, Player, Priority, Result, Role, Subject, ViewKey, Write};

pub(super) fn offer_made(tx: &mut Transaction<'_>, session: &Session, pings: bool) {
    let [home, away] = session.places();
    tx.mark(ViewKey::main(session, home.chat), Mark::EDIT);
    for place in session.called_in().into_iter().chain([away]) {
        tx.mark(ViewKey::main(session, place.chat), if pings { Mark::PING } else { Mark::REPOST });
    }
}

pub(super) struct Notifier<'a> {
    pub before: &'a Session,
    pub after: &'a Session,
    pub players: &'a [Option<Player>; 2],
}

impl Notifier<'_> {
    pub async fn notify(&self, tx: &mut Transaction<'_>, event: &Event) -> Result<()> {
        match *event {
            // Two levels of the computer, in a tournament, need no board.
            _ if self.after.tournament().is_some() && self.after.player(Color::White).is_none() => {}
            Event::Accepted if self.after.tournament().is_some() => self.first_boards(tx),
            Event::Accepted => {
                self.update_offers(tx);
                self.take_over_inline_message(tx);
                self.first_boards(tx);
            }
            Event::MenuChanged => self.shared_boards().into_iter().for_each(|board| tx.mark(board, Mark::EDIT)),
            Event::OfferClosed => self.update_offers(tx),
            Event::Rolled(..)
            | Event::Moved(_)
            | Event::Undone(_)
            | Event::TurnEnded(_)
            | Event::AutopilotChanged(_)
            | Event::PointRefused { .. }
            | Event::PlayOutProposed(_)
            | Event::Ready(_)
            | Event::GameEnded(_) => self.update_boards(tx, Priority::Live),
            Event::PointOffered(by) => self.point_offered(tx, by),
            Event::BoardMoved { color, from, chosen } => self.board_moved(tx, color, from, chosen).await?,
            Event::PageClosed(color) => tx.mark(self.board(color), Mark::EDIT),
            Event::PlayerAway { color } => tx.mark(self.board(color), Mark::PING),
            Event::PlayerIdle { color } => tx.mark(self.board(color), Mark::PING.with_priority(Priority::Reminder)),
            Event::TurnNeglected { color, turn } if calls::wants_reminders(self.players, color) => {
                self.say(tx, color, Notice::Reminder { turn }, Priority::Reminder);
                calls::ask_for_zone(tx, self.after, color).await?;
            }
            Event::TurnNeglected { .. } => {}
            Event::ClockLow { color, turn } => {
                self.say(tx, color, Notice::ClockWarning { turn }, Priority::ClockWarning);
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
            Event::DiceRenewed => self.dice_renewed(tx),
            Event::TurnRestarted { by } => self.turn_restarted(tx, by),
            Event::NextGameBegan(number) => self.next_game(tx, number),
            Event::MatchEnded { by, .. } => self.match_ended(tx, by),
        }
        Ok(())
    }

    /// A board that a clock is waiting for must not wait long behind others, which its player may have queued.
    pub fn hurry_board_for_clock(&self, tx: &mut Transaction<'_>) {
        let waiting = self.after.as_match().filter(|the_match| the_match.awaits_showing() && !the_match.is_solo());
        if let Some(mover) = waiting.map(|the_match| the_match.game.mover())
            && !self.is_on_page(mover, tx.now)
        {
            tx.mark(self.board(mover), Mark::EDIT.with_priority(Priority::Clock));
        }
    }

    fn subject(&self) -> Subject {
        Subject::Session(self.after.id)
    }

    fn chat_of(&self, color: Color) -> ChatId {
        let has_no_board = self.after.tournament().is_some() && self.after.player(color).is_none();
        self.after.board_chats()[if has_no_board { !color } else { color }]
    }

    fn is_on_page(&self, color: Color, now: Time) -> bool {
        self.after.as_match().is_some_and(|the_match| the_match.seats[color].has_page_open(now))
    }

    /// The boards in the chats where the game began, on which its players may or may not be playing. A tournament
    /// has none, since it tells its group of the results itself.
    fn shared_boards(&self) -> BTreeSet<ViewKey> {
        self.after
            .places()
            .iter()
            .filter(|_| self.after.tournament().is_none())
            .map(|place| ViewKey { subject: self.subject(), chat: place.chat, role: Role::Board })
            .collect()
    }

    fn all_boards(&self) -> BTreeSet<ViewKey> {
        self.shared_boards().into_iter().chain(Color::BOTH.map(|color| self.board(color))).collect()
    }

    /// How soon a board is to follow a change of this priority. The one that a player tapped is hurried by that tap.
    fn priority_of(&self, board: ViewKey, priority: Priority, now: Time) -> Priority {
        let for_player = |color: Color| match self.after.player(color) {
            Some(_) if self.is_on_page(color, now) => Priority::Spectator,
            Some(_) if self.board(color) == board => priority,
            Some(_) if self.after.is_played_in(color, board.chat) => priority.max(Priority::Result),
            _ => Priority::Spectator,
        };
        for_player(Color::White).min(for_player(Color::Black))
    }

    fn mark_all(&self, tx: &mut Transaction<'_>, mark: Mark) {
        for board in self.all_boards() {
            tx.mark(board, mark.with_priority(self.priority_of(board, mark.priority, tx.now)));
        }
    }

    /// Spectators too get the first board at once. A live game calls those whom it waits for.
    fn first_boards(&self, tx: &mut Transaction<'_>) {
        self.update_boards(tx, Priority::Live);
        for board in self.shared_boards() {
            tx.mark(board, Mark::EDIT.with_priority(Priority::Result));
        }
        for color in Color::BOTH {
            if self.after.as_match().is_some_and(|the_match| the_match.waits_to_start_for(color)) {
                tx.mark(self.board(color), Mark::PING);
            }
        }
    }

    /// The offer is on the board, which is brought down to where its taker is looking.
    fn point_offered(&self, tx: &mut Transaction<'_>, by: Color) {
        self.update_boards(tx, Priority::Live);
        if !self.is_on_page(!by, tx.now) {
            tx.mark(self.board(!by), Mark::PING);
        }
    }

    async fn board_moved(&self, tx: &mut Transaction<'_>, color: Color, from: ChatId, chosen: bool) -> Result<()> {
        let (old, new) = (ViewKey { chat: from, ..self.board(color) }, self.board(color));
        if from == new.chat {
            // A board that came to call its player is now their only one.
            tx.mark(new, Mark::REPOST);
            self.update_boards(tx, Priority::Result);
            return Ok(());
        }
        if from == self.after.places()[color].chat && self.all_boards().contains(&old) {
            // The notification leads the player to the chat.
            tx.mark(new, Mark::PING);
            tx.mark(old, Mark::EDIT.with_priority(Priority::Result));
            return Ok(());
        }
        let view = tx.store.views().get(old).await?;
        let came_to_call = self.before.as_match().is_some_and(|the_match| the_match.seats[color].also_in_group);
        let was_calling = came_to_call && !chosen && view.is_some_and(|view| view.mark.ping);
        tx.mark(
            new,
            if was_calling {
                Mark::PING
            } else if chosen {
                Mark::REPOST
            } else {
                Mark::EDIT
            },
        );
        self.forward_reminders(tx, from, new.chat).await?;
        if let Some(message) = view.and_then(|view| view.message) {
            tx.enqueue(from, self.subject(), Item::Remove { message, strip: false }, Priority::Result);
        }
        tx.write(Write::DropView(old));
        Ok(())
    }

    async fn forward_reminders(&self, tx: &mut Transaction<'_>, from: ChatId, to: ChatId) -> Result<()> {
        for entry in tx.store.outbox().first(from).await? {
            if entry.subject == self.subject() && matches!(entry.item, Item::Say(notice) if notice.turn().is_some()) {
                tx.write(Write::Discard(entry.id));
                tx.enqueue(to, entry.subject, entry.item, entry.priority);
            }
        }
        Ok(())
    }

    fn match_ended(&self, tx: &mut Transaction<'_>, by: Color) {
        for board in self.all_boards() {
            tx.mark(board, Mark::REPOST.with_priority(Priority::Result));
        }
        if !self.is_on_page(by, tx.now) {
            tx.mark(self.board(by), Mark::REPOST);
        }
        if !self.is_on_page(!by, tx.now) {
            tx.mark(self.board(!by), Mark::PING.with_priority(Priority::Result));
        }
    }

    /// The board on which this player plays.
    fn board(&self, color: Color) -> ViewKey {
        ViewKey { subject: self.subject(), chat: self.chat_of(color), role: Role::Board }
    }

    /// A guest who joins from a third chat leaves the challenge behind in the one that it was made in.
    fn update_offers(&self, tx: &mut Transaction<'_>) {
        for place in self.before.places().into_iter().chain(self.after.places()).chain(self.before.called_in()) {
            tx.mark(ViewKey::main(self.before, place.chat), Mark::EDIT);
        }
    }

    /// A rematch is played on the message that has shown the last match.
    fn take_over_inline_message(&self, tx: &mut Transaction<'_>) {
        let from = ViewKey::main(self.before, self.before.places()[Color::White].chat);
        if from.subject != self.subject() {
            tx.write(Write::PassViewOn { from, to: self.subject() });
        }
    }

    fn update_boards(&self, tx: &mut Transaction<'_>, priority: Priority) {
        let running = self.after.as_match().filter(|the_match| the_match.wait().is_some());
        // The computer answers at once, and a board in between would only use up the chat's allowance.
        if running.is_some_and(|the_match| self.after.player(the_match.game.mover()).is_none()) {
            return;
        }
        self.mark_all(tx, Mark::EDIT.with_priority(priority));
    }

    fn turn_restarted(&self, tx: &mut Transaction<'_>, by: Color) {
        self.update_boards(tx, Priority::Live);
        if let Some(mover) = self.after.as_match().map(|the_match| the_match.game.mover()) {
            tx.mark(
                self.board(mover),
                if by == mover || self.is_on_page(mover, tx.now) { Mark::REPOST } else { Mark::PING },
            );
        }
    }

    /// The last game's result stays in the chat, and the new board goes under it.
    fn next_game(&self, tx: &mut Transaction<'_>, number: u32) {
        for board in self.all_boards() {
            tx.enqueue(board.chat, self.subject(), Item::Say(Notice::GameOver { game: number - 1 }), Priority::Live);
        }
        self.mark_all(tx, Mark::REPOST);
    }

    /// The chats may show a later board, or the game's end, so the board goes under the notice.
    fn dice_renewed(&self, tx: &mut Transaction<'_>) {
        let Some(the_match) = self.after.as_match() else { return self.update_offers(tx) };
        for board in self.all_boards() {
            let notice = Notice::DiceRenewed { renewal: the_match.renewals.len() - 1 };
            tx.enqueue(board.chat, self.subject(), Item::Say(notice), Priority::Live);
            tx.mark(board, Mark::REPOST);
        }
    }

    fn say(&self, tx: &mut Transaction<'_>, color: Color, notice: Notice, priority: Priority) {
        if self.before.board_chats()[color] != self.after.board_chats()[color] {
            // It goes first, and so shows whether the chat is open before the notice is risked there.
            tx.mark(self.board(color), Mark::EDIT);
        }
        if !self.is_on_page(color, tx.now) {
            tx.enqueue(self.chat_of(color), self.subject(), Item::Say(notice), priority);
        }
    }
}
