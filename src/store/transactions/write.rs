//! The writes of a transaction that nothing reads back before its commit.

use crate::coach::{Day, Schedule, TurnId};
use crate::platform::{Address, MessageId, Permit};
use crate::session::{ChatId, ClubId, PlayerId, Secret, Time};
use crate::store::coach::{dailies, exercises, learners, reviews};
use crate::store::database::pool::Connection;
use crate::store::pending::{deadlines, leases, outbox, permits, views};
use crate::store::people::{chats, departures, links, owners, players, servers, waits};
use crate::store::play::{dice_keys, results, seasons};
use crate::store::{
    ChatSettings, Deadline, Error, GameResult, Link, NewReview, OutboxEntry, Pace, PastSeason, Player, Priority,
    Result, StoredDaily, StoredExercise, StoredLearner, Subject, Told, View, ViewKey, Wait,
};

#[derive(Clone, Debug)]
pub enum Write {
    /// The platform has given the chat this id. `absorbed` is a row that the new id already has.
    ChangeChatId {
        chat: ChatId,
        to: i64,
        absorbed: Option<ChatId>,
    },
    /// Fails with [`Error::Conflict`] if the channel has joined already.
    JoinServer {
        chat: ChatId,
        club: ClubId,
    },
    ServerSettings(ClubId, ChatSettings),
    /// Fails with [`Error::Conflict`] if the season has ended already.
    EndSeason(PastSeason),
    Park(ChatId),
    Unpark(ChatId),
    ForbidPictures {
        chat: ChatId,
        until: Time,
    },
    ReleaseChat {
        chat: ChatId,
        holder: i64,
        pace: Pace,
    },
    Forget(Address),
    /// Stores a new player after the writes before it, such as one that has freed their address.
    NewPlayer(Box<Player>),
    /// Whether the bot keeps to the groups that have it.
    Closed(bool),
    Told(Address, Told),
    Wait {
        user: Address,
        wait: Wait,
        until: Time,
    },
    Departure {
        chat: ChatId,
        player: PlayerId,
        has_left: bool,
    },
    Link(Link),
    /// Fails with [`Error::Conflict`] if the deadline has moved.
    Postpone {
        deadline: Deadline,
        until: Time,
    },
    /// Fails with [`Error::Conflict`] if the day has one.
    DiceKey(Day, Secret),
    DeleteDiceKeys,
    Result(GameResult),
    Review(Box<NewReview>),
    Exercise(Box<StoredExercise>),
    Learner(StoredLearner),
    /// With no schedule, the player has solved this mistake.
    Reschedule {
        player: PlayerId,
        turn: TurnId,
        schedule: Option<Schedule>,
    },
    Daily(Box<StoredDaily>),
    DailyEntry {
        day: Day,
        player: PlayerId,
        chat: ChatId,
    },
    /// Fails with [`Error::Conflict`] unless it is the player's first.
    DailyAnswer {
        day: Day,
        player: PlayerId,
        solved: bool,
    },
    /// The view as it now stands in the chat with this platform id.
    ViewShown {
        view: View,
        sent_to: i64,
    },
    ViewRefused {
        view: View,
        until: Time,
    },
    /// For an inline view. Its `message` is not known until that is tapped, if a command made it.
    Permit {
        key: ViewKey,
        message: Option<MessageId>,
        permit: Permit,
    },
    ViewSetAside(View),
    PassViewOn {
        from: ViewKey,
        to: Subject,
    },
    /// Its message stays, and is no longer kept up to date.
    DropView(ViewKey),
    Enqueue(OutboxEntry),
    /// Like `Enqueue`, but once for each chat.
    SuggestPrivateBoards(OutboxEntry),
    /// Takes an entry out of the outbox, if it is still there.
    Discard(i64),
    /// Takes an entry out of the outbox, and fails with [`Error::Conflict`] if someone else has.
    Dequeue(i64),
}

impl Write {
    pub(in crate::store) async fn apply(&self, connection: &mut Connection, now: Time) -> Result<()> {
        match self {
            Write::ChangeChatId { chat, to, absorbed } => {
                chats::change_id(connection, *chat, *to, *absorbed, now).await
            }
            Write::JoinServer { chat, club } => servers::join(connection, *chat, *club).await,
            Write::ServerSettings(club, settings) => servers::save_settings(connection, *club, settings).await,
            Write::EndSeason(season) => seasons::insert(connection, season).await,
            Write::Park(chat) => chats::set_parked(connection, *chat, true, now).await,
            Write::Unpark(chat) => chats::set_parked(connection, *chat, false, now).await,
            Write::ForbidPictures { chat, until } => chats::forbid_pictures(connection, *chat, *until).await,
            Write::ReleaseChat { chat, holder, pace } => leases::release(connection, *chat, *holder, *pace).await,
            Write::Link(link) => links::insert(connection, link, now).await,
            Write::Departure { chat, player, has_left } => departures::set(connection, *chat, *player, *has_left).await,
            Write::Forget(user) => players::forget(connection, *user, now).await,
            Write::NewPlayer(player) => players::save(connection, player).await,
            Write::Closed(closed) => owners::set_closed(connection, *closed, now).await,
            Write::Told(owner, told) => owners::save_told(connection, *owner, told).await,
            Write::Wait { user, wait, until } => waits::save(connection, *user, *wait, *until).await,
            Write::Postpone { deadline, until } => deadlines::postpone(connection, *deadline, *until).await,
            Write::Result(result) => results::insert(connection, result, now).await,
            Write::Review(review) => reviews::insert(connection, review, now).await,
            Write::Exercise(exercise) => exercises::save(connection, exercise, now).await,
            Write::Learner(learner) => learners::save(connection, learner).await,
            Write::Reschedule { player, turn, schedule } => {
                learners::reschedule(connection, *player, *turn, *schedule).await
            }
            Write::Daily(daily) => dailies::save(connection, daily, now).await,
            Write::DailyEntry { day, player, chat } => dailies::enter(connection, *day, *player, *chat).await,
            Write::DailyAnswer { day, player, solved } => {
                dailies::answer(connection, *day, *player, *solved, now).await
            }
            Write::ViewShown { view, sent_to } => views::shown(connection, view, *sent_to, now).await,
            Write::ViewRefused { view, until } => views::refused(connection, view, *until).await,
            Write::Permit { key, message, permit } => permits::save(connection, *key, *message, permit, now).await,
            Write::ViewSetAside(view) => permits::set_aside(connection, view).await,
            Write::PassViewOn { from, to } => permits::pass_on(connection, *from, *to, now).await,
            Write::DiceKey(day, key) => dice_keys::insert(connection, *day, key).await,
            Write::DeleteDiceKeys => dice_keys::delete_all(connection).await,
            Write::DropView(key) => views::delete(connection, *key).await,
            Write::SuggestPrivateBoards(entry) => chats::suggest_private_boards(connection, entry).await,
            Write::Enqueue(entry) => outbox::insert(connection, entry).await,
            Write::Discard(id) => outbox::delete(connection, *id).await.map(drop),
            Write::Dequeue(id) => outbox::delete(connection, *id).await?.then_some(()).ok_or(Error::Conflict),
        }
    }

    /// The chat whose row it changes.
    pub(in crate::store) fn changed_chat(&self) -> Option<ChatId> {
        match *self {
            Write::ChangeChatId { chat, .. } | Write::ForbidPictures { chat, .. } => Some(chat),
            Write::Park(chat) | Write::Unpark(chat) => Some(chat),
            _ => None,
        }
    }

    /// The chat that it leaves owed something.
    pub(in crate::store) fn owed_chat(&self) -> Option<(ChatId, Priority)> {
        match self {
            Write::Enqueue(entry) | Write::SuggestPrivateBoards(entry) => Some((entry.chat, entry.priority)),
            Write::Unpark(chat) | Write::Permit { key: ViewKey { chat, .. }, .. } => Some((*chat, Priority::Live)),
            _ => None,
        }
    }
}
