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
