//! All that one viewer may know of a session. The picture, the buttons and a page are made from it.

use std::ops::Deref;
use std::time::Duration;

use crate::rules::{Color, Steps};
use crate::session::{Action, ChatId, Moment, Permissions, PlayerId, SessionId, Stage, Terms};
use crate::store::{Player, Revision, Stored};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Player(PlayerId),
    /// Whoever plays in this chat.
    Chat(ChatId),
    Spectator,
}

/// It has no field for the dice secret, so nothing made from it can show that.
#[derive(Clone, Debug)]
pub struct BoardState {
    pub id: SessionId,
    pub revision: Revision,
    pub terms: Terms,
    pub commitment: [u8; 32],
    /// The offer, or the match with its score and each game's position, dice and turns.
    pub stage: Stage,
    /// White and Black. `None` is the computer, an empty seat, or someone who asked to be forgotten.
    pub players: [Option<Player>; 2],
    /// Whether each seat is the viewer's.
    pub own_seats: [bool; 2],
    /// What each of the viewer's seats may do now. A move is listed with no steps.
    pub allowed: [Vec<Action>; 2],
    pub may_ask_for_hint: bool,
    /// For the turn in hand, if there is a clock.
    pub time_left: Option<Duration>,
    /// White's and Black's, if the clock has a bank. What `time_left` has beyond the mover's is the rest of the delay.
    pub banks: Option<[Duration; 2]>,
    /// Why that time is not counting down, if it is not.
    pub standstill: Option<Standstill>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Standstill {
    /// The turn has not reached its player.
    Unseen,
    /// The bot or the player's platform is out of reach.
    Outage,
}

impl Deref for BoardState {
    type Target = Stage;

    fn deref(&self) -> &Stage {
        &self.stage
    }
}

impl BoardState {
    /// `now` is as the clock of the player on turn counts it, and `is_out` whether their platform is out of reach.
    pub(super) fn new(
        stored: &Stored,
        viewer: Viewer,
        players: [Option<Player>; 2],
        now: Moment,
        is_out: bool,
    ) -> BoardState {
        let own_seats = Color::BOTH.map(|color| match viewer {
            Viewer::Player(player) => stored.player(color) == Some(player),
            Viewer::Chat(chat) => stored.board_chats()[color] == chat,
            Viewer::Spectator => false,
        });
        let permissions = Color::BOTH.map(|color| {
            let the_match = stored.as_match().filter(|_| own_seats[color] && stored.player(color).is_some())?;
            Some(Permissions { the_match, terms: &stored.terms, color })
        });
        let wait = stored.as_match().and_then(|the_match| the_match.wait()).filter(|_| stored.terms.clock().is_some());
        BoardState {
            id: stored.id,
            revision: stored.revision,
            terms: stored.terms,
            commitment: stored.commitment(),
            stage: stored.stage.clone(),
            players,
            own_seats,
            allowed: permissions.map(|seat| seat.map(Permissions::allowed).unwrap_or_default()),
            may_ask_for_hint: permissions.into_iter().flatten().any(|seat| seat.check_hint().is_ok()),
            banks: stored.as_match().and_then(|the_match| the_match.banks(&stored.terms, now)),
            standstill: match wait {
                Some(_) if is_out => Some(Standstill::Outage),
                Some(wait) if !wait.is_ticking(now) => Some(Standstill::Unseen),
                _ => None,
            },
            time_left: wait.and_then(|wait| wait.time_left(&stored.terms, now)),
        }
    }

    /// Whether any of the viewer's seats may do this.
    pub fn allows(&self, action: Action) -> bool {
        let kind = if let Action::Move(_) = action { Action::Move(Steps::NONE) } else { action };
        self.allowed.iter().any(|allowed| allowed.contains(&kind))
    }
}
