//! What a button carries. It comes back from a client, so it proves nothing.

use super::{OwnerButton, TablePage};
use crate::board::Theme;
use crate::coach::{DailyId, ExerciseAction, ExerciseId, GameId, TurnId};
use crate::computer::Level;
use crate::games::challenges::Challenge;
use crate::rules::{Color, Roll, RuleSet};
use crate::session::{Action, Lang, PlayerId, Preferences, SessionId, Terms, Time, TournamentId, TurnKey, Zone};
use crate::tournament::{self, Format};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonData {
    /// `seat` is set on a menu made for one player, and absent on a board.
    Play {
        session: SessionId,
        key: TurnKey,
        action: Action,
        seat: Option<Color>,
    },
    Session(SessionId, SessionCommand),
    /// On an inline challenge, which is no session until it is tapped.
    Challenge(Challenge, SessionCommand),
    /// Challenges an earlier opponent.
    Friend(PlayerId, Terms),
    /// Only tells the roll again. It stands where a second tap would otherwise do something.
    Dice(Roll),
    /// On the menu of the user with this id, or of an anonymous admin.
    Setting(Option<i64>, Setting),
    /// Drops a channel's own settings for its server's.
    UseServerSettings,
    Rooms(RoomsAction),
    Shortcut(Shortcut),
    Tournament(TournamentButton),
    Review(GameId),
    Replay(GameId),
    ReviewPage(ReviewPlace),
    TryAgain(TurnId),
    Exercise {
        id: ExerciseId,
        undos: u32,
        steps: u8,
        action: ExerciseAction,
    },
    /// Asks for a link to the exercise on the touch board.
    OpenExercise(ExerciseId),
    Solve(DailyId),
    EveryDay(bool),
    Table(TablePage),
    /// A page of the past seasons, from 0.
    Seasons(u16),
    AskNewSeason,
    /// Ends the season with this number, so that a second tap ends no other.
    EndSeason(i64),
    /// A page of `/games`, for the user with this id if there is one.
    Games(Option<i64>, GamesPage),
    Watch(SessionId),
    /// Draws a spectator's picture of the game again.
    Refresh(SessionId),
    Finished(GameId),
    /// The confirmation of `/forget`, for the user with this id and until this time.
    Forget(i64, Time),
    /// Takes away the menu of the user with this id.
    Close(i64),
    /// The "No" to a question, for the user with this id.
    Dismiss(i64),
    Owner(OwnerButton),
    /// On a message of `doctor --live`, which takes the tap itself unless the bot is running.
    SelfTest(u32),
}

/// Which page of which review, and for whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReviewPlace {
    pub game: GameId,
    /// Whose mistakes come first. `None` for a spectator.
    pub reader: Option<Color>,
    /// The user who alone may turn its pages.
    pub owner: Option<i64>,
    pub page: ReviewPage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewPage {
    /// The costliest plays and the chart, from 0.
    Summary(usize),
    /// From 1.
    Turn(u32),
}

/// What a typed command wants done to whichever session it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Action(Action),
    Command(SessionCommand),
}

/// A request about a session that does not depend on the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionCommand {
    Accept(Option<Level>),
    /// Declines a challenge, or withdraws one's own.
    Decline,
    Lang(Lang),
    Board,
    Position,
    /// The match's record up to the game with this number, or else all of it.
    Export(Option<u32>),
    Hint,
    Rematch,
    /// Moves the sender's board to their private chat, or back. `None` is whichever it is not now.
    PrivateBoard(Option<bool>),
    /// The touch board.
    Open,
    /// The menu of all that is not needed on most turns.
    More,
    /// Asks for the confirmation.
    Resign,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    OwnPage,
    ChatPage,
    ZonePage,
    Preference(Preference, bool),
    /// The player's own.
    Zone(Zone),
    Lang(Lang),
    Theme(Theme),
    Points(u8),
    Rules(RuleSet),
    Clock(Option<u32>),
    Silent(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    AutoRoll,
    Confirm,
    NoReminders,
    NoNights,
    PrivateCalls,
    TextBoard,
    Mirrored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// A challenge that anyone may accept.
    Challenge,
    Solo,
    Invite,
    Rules,
    Learn,
    Puzzle,
    PlayEasy,
    PrivateCalls,
    PrivateBoard,
    Commands,
    /// The help again, in this language.
    Help(Lang),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomsAction {
    Show,
    AddThis,
    RemoveThis,
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GamesPage {
    First,
    /// Other people's running games, after skipping this many.
    Running(u16),
    /// Likewise.
    Finished(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TournamentButton {
    Open(Format),
    /// Whether members who are not admins may organise.
    AllowMembers(bool),
    Act(TournamentId, tournament::Action),
    Menu(TournamentId, Menu),
    /// The confirmation of leaving, for the user with this id.
    Leave(TournamentId, i64),
}

/// A page of choices, or a question before something that cannot be undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    /// The organiser's first page, as a new message.
    Manage,
    /// The same, in place of the page that was tapped.
    Back,
    Matches {
        page: usize,
    },
    Award {
        pairing: usize,
        winner: Color,
    },
    CallOff,
    Leave,
}

impl Preference {
    pub fn set(self, preferences: &mut Preferences, on: bool) {
        match self {
            Preference::AutoRoll => preferences.auto_roll = on,
            Preference::Confirm => preferences.confirm = on,
            Preference::NoReminders => preferences.no_reminders = on,
            Preference::NoNights => preferences.no_nights = on,
            Preference::PrivateCalls => preferences.private_calls = Some(on),
            Preference::TextBoard => preferences.text_board = on,
            Preference::Mirrored => preferences.mirrored = on,
        }
    }
}
