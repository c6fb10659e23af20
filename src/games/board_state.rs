//! All that one viewer may know of a session. The picture, the buttons and a page are made from it.

use std::ops::Deref;
use std::time::Duration;

use crate::computer::Level;
use crate::rules::{Color, Steps};
use crate::session::{
    Action, ChatId, Match, Moment, Offer, Permissions, PlayerId, SessionId, SessionStage, Terms, Time,
};
use crate::store::{Player, Revision, StoredSession};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Player(PlayerId),
    /// Whoever plays in this chat.
    Chat(ChatId),
    Spectator,
}

/// It has no field for the dice secret, so nothing made from it can show that.
#[derive(Clone, Debug)]
pub enum BoardState {
    Offer(Box<OfferState>),
    Match(Box<MatchState>),
}

/// What an offer and a match have in common.
#[derive(Clone, Debug)]
pub struct SessionInfo {
    pub id: SessionId,
    pub revision: Revision,
    pub terms: Terms,
    pub commitment: [u8; 32],
    pub began: Time,
    /// White and Black. `None` is the computer, an empty seat, or someone who asked to be forgotten.
    pub players: [Option<Player>; 2],
    /// For a seat that is the computer's.
    pub levels: [Option<Level>; 2],
    /// Whether each seat is the viewer's.
    pub own_seats: [bool; 2],
    /// Only for a chat that shows the session.
    pub watch_key: Option<String>,
}

#[derive(Clone, Debug)]
pub struct OfferState {
    pub info: SessionInfo,
    pub offer: Offer,
}

#[derive(Clone, Debug)]
pub struct MatchState {
    pub info: SessionInfo,
    the_match: Match,
    /// What each of the viewer's seats may do now. A move is listed with no steps.
    pub allowed: [Vec<Action>; 2],
    pub may_ask_for_hint: bool,
    /// For the turn in hand, if there is a clock.
    pub time_left: Option<Duration>,
    /// When that time ends, for a clock that is long enough to stand at night.
    pub time_ends: Option<Time>,
    /// White's and Black's, if the clock has a bank. What `time_left` has beyond the mover's is the rest of the delay.
    pub banks: Option<[Duration; 2]>,
    /// Why that time is not counting down, if it is not.
    pub standstill: Option<Standstill>,
}

#[cfg_attr(test, derive(ts_rs::TS))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Standstill {
    /// The turn has not reached its player.
    Unseen,
    /// The bot or the player's platform is out of reach.
    Outage,
    Night,
}

impl BoardState {
    /// `now` is as the clock of the player on turn counts it, and `is_out` whether their platform is out of reach.
    pub(super) fn new(
        stored: &StoredSession,
        viewer: Viewer,
        players: [Option<Player>; 2],
        now: Moment,
        is_out: bool,
    ) -> BoardState {
        let own_seats = Color::BOTH.map(|color| match viewer {
            Viewer::Player(player) => stored.player(color) == Some(player),
            Viewer::Chat(chat) => stored.is_played_in(color, chat),
            Viewer::Spectator => false,
        });
        let is_shown_here = matches!(viewer, Viewer::Chat(chat) if stored.place_in(chat).is_some());
        let info = SessionInfo {
            id: stored.id,
            revision: stored.revision,
            terms: stored.terms,
            commitment: stored.commitment(),
            began: stored.began(),
            players,
            levels: Color::BOTH.map(|color| stored.level(color)),
            own_seats,
            watch_key: is_shown_here.then(|| stored.watch_key()),
        };
        match &stored.stage {
            SessionStage::Offer(offer) => BoardState::Offer(Box::new(OfferState { info, offer: Offer::clone(offer) })),
            SessionStage::Match(the_match) => {
                BoardState::Match(Box::new(MatchState::new(info, the_match, now, is_out)))
            }
        }
    }

    pub fn info(&self) -> &SessionInfo {
        match self {
            BoardState::Offer(state) => &state.info,
            BoardState::Match(state) => &state.info,
        }
    }

    pub fn info_mut(&mut self) -> &mut SessionInfo {
        match self {
            BoardState::Offer(state) => &mut state.info,
            BoardState::Match(state) => &mut state.info,
        }
    }

    pub fn as_match(&self) -> Option<&MatchState> {
        if let BoardState::Match(state) = self { Some(state) } else { None }
    }
}

impl MatchState {
    fn new(info: SessionInfo, the_match: &Match, now: Moment, is_out: bool) -> MatchState {
        let SessionInfo { terms, own_seats, levels, .. } = info;
        let is_own = |color: Color| own_seats[color] && levels[color].is_none();
        let permissions =
            Color::BOTH.map(|color| is_own(color).then_some(Permissions { the_match, terms: &terms, color }));
        let wait = the_match.wait().filter(|_| terms.clock().is_some());
        let time_left = wait.and_then(|wait| wait.time_left(&terms, now));
        MatchState {
            the_match: the_match.clone(),
            allowed: permissions.map(|seat| seat.map(Permissions::allowed).unwrap_or_default()),
            may_ask_for_hint: permissions.into_iter().flatten().any(|seat| seat.check_hint().is_ok()),
            banks: the_match.banks(&terms, now),
            standstill: match wait {
                Some(_) if is_out => Some(Standstill::Outage),
                Some(wait) if !wait.is_overdue() && now.nights.is_some_and(|nights| nights.contain(now.at)) => {
                    Some(Standstill::Night)
                }
                Some(wait) if !wait.is_ticking(now) => Some(Standstill::Unseen),
                _ => None,
            },
            time_left,
            time_ends: time_left
                .filter(|_| terms.is_slow() && wait.is_some_and(|wait| !wait.is_overdue()))
                .map(|left| now.when(now.uptime() + left)),
            info,
        }
    }

    /// Whether any of the viewer's seats may do this.
    pub fn allows(&self, action: Action) -> bool {
        let kind = if let Action::Move(_) = action { Action::Move(Steps::NONE) } else { action };
        self.allowed.iter().any(|allowed| allowed.contains(&kind))
    }
}

impl Deref for MatchState {
    type Target = Match;

    fn deref(&self) -> &Match {
        &self.the_match
    }
}
