//! What goes into a change of a tournament beside the action itself, and what comes out.

use std::collections::HashMap;
use std::time::Duration;

use rand::rngs::StdRng;

use super::pairing::Seed;
use crate::session::{Moment, Nights, PlayerId, SessionId};

pub struct Context {
    pub now: Moment,
    /// The time just past that may yet turn out to have been an outage. No one loses for it.
    pub unsure: Duration,
    /// Draws each pairing's session id and dice secret.
    pub random: StdRng,
    /// The dice's salt for a match that this change starts.
    pub salt: String,
    /// The entrants' ratings, which only the start needs. The unrated are left out.
    pub ratings: HashMap<PlayerId, f64>,
    /// The entrants' nights, for which a new pairing's reminder and forfeit wait.
    pub nights: HashMap<PlayerId, Nights>,
    /// The final score of each running match that this change ends, by an award or by a player's leaving.
    pub scores: HashMap<SessionId, [u8; 2]>,
    /// The running matches that no one can finish, being put away or unreadable. Only a tick needs them.
    pub lost: Vec<SessionId>,
    /// Those whose pairing the platform has yet to take. Only a tick needs them.
    pub untold: Vec<Seed>,
    pub events: Vec<Event>,
}

impl Context {
    pub fn new(now: Moment, random: StdRng, salt: String) -> Context {
        Context {
            now,
            unsure: Duration::ZERO,
            random,
            salt,
            ratings: HashMap::new(),
            nights: HashMap::new(),
            scores: HashMap::new(),
            lost: Vec::new(),
            untold: Vec::new(),
            events: Vec::new(),
        }
    }
}

/// A number here is an index into the competition's pairings, unless it is named as a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    SignUpChanged,
    /// The time that was set for the start is near.
    StartNear,
    /// That time has gone by with too few entrants, or with the bot away.
    StartMissed,
    RoundOpened {
        round: usize,
    },
    Paired(usize),
    /// It was made with no round opening, so no post of the group's calls its players.
    PairedLate(usize),
    /// It has another dice secret, and so another commitment.
    DiceRenewed(usize),
    /// One of its two players is ready.
    Readied(usize),
    /// Both are, and the match is to be started.
    MatchDue(usize),
    /// Someone in each of these has yet to say that they are ready.
    Reminded(Vec<usize>),
    /// These are still being played, and the round is nearly over.
    Warned(Vec<usize>),
    /// It is still being played, and its time is up.
    Cut(usize),
    Decided(usize),
    /// A slow tournament has a new result, and its group has heard nothing for a day.
    NewsDue,
    Extended {
        by: PlayerId,
        extra: Duration,
    },
    Awarded {
        by: PlayerId,
        pairing: usize,
    },
    /// The last round is over.
    Finished,
    Stopped,
}
