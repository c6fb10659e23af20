//! Our own ids. They are drawn at random, so that several processes need no shared counter.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

macro_rules! id {
    ($name:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(pub i64);

        impl $name {
            pub fn random(random: &mut impl Rng) -> $name {
                $name(random.random_range(1..i64::MAX))
            }
        }
    };
}

id!(ChatId);
id!(PlayerId);
id!(SessionId);
id!(TournamentId);

/// What has one table, one run of seasons and one set of settings: a chat, or a Discord server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ClubId(pub i64);

impl ClubId {
    pub fn of_chat(chat: ChatId) -> ClubId {
        ClubId(chat.0)
    }

    /// Negated, since a chat's id is positive.
    pub fn of_server(server: i64) -> ClubId {
        ClubId(server.wrapping_neg())
    }
}
