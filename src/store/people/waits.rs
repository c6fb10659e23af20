//! What a user must wait for, even after `/forget`. Only a hash is kept, and only until the wait is over.

use std::collections::HashSet;

use sha2::{Digest, Sha256};

use crate::coach::Day;
use crate::platform::Address;
use crate::session::Time;
use crate::store::Result;
use crate::store::database::pool::{Connection, Database};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// They have answered this day's puzzle.
    Daily(Day),
    /// They have erased a rating with losses in it, and are listed in no table.
    Tables,
    /// Their challenges do not notify the guest with this short mark.
    Ping(u16),
    /// A game has rung them, and until they answer it the others call without a sound.
    Ring,
}

impl Wait {
    fn mark(self, user: Address) -> i64 {
        let what = match self {
            Wait::Daily(day) => format!("daily {}", day.0),
            Wait::Tables => "tables".into(),
            Wait::Ring => "ring".into(),
            Wait::Ping(guest) => format!("ping {guest}"),
        };
        let hash = Sha256::digest(format!("{} {} {what}", user.platform.name(), user.id));
        i64::from_be_bytes(std::array::from_fn(|index| hash[index]))
    }
}

/// The waits that were running at one moment, for asking about many users.
pub struct RunningWaits(HashSet<i64>);

impl RunningWaits {
    pub fn contains(&self, user: Address, wait: Wait) -> bool {
        !self.0.is_empty() && self.0.contains(&wait.mark(user))
    }
}

pub struct Waits<'a>(pub(in crate::store) &'a Database);

impl Waits<'_> {
    /// When it ends, if it is running.
    pub async fn until(self, user: Address, wait: Wait, now: Time) -> Result<Option<Time>> {
        let query = sqlx::query("SELECT expires FROM waits WHERE mark = $1 AND expires > $2");
        Ok(self.0.row(query.bind(wait.mark(user)).bind(now.0)).await?.map(|(expires,)| Time(expires)))
    }

    pub async fn all(self, now: Time) -> Result<RunningWaits> {
        let rows = self.0.rows(sqlx::query("SELECT mark FROM waits WHERE expires > $1").bind(now.0)).await?;
        Ok(RunningWaits(rows.into_iter().map(|(mark,)| mark).collect()))
    }
}

pub async fn save(connection: &mut Connection, user: Address, wait: Wait, until: Time) -> Result<()> {
    let query =
        sqlx::query("INSERT INTO waits (mark, expires) VALUES ($1, $2) ON CONFLICT (mark) DO UPDATE SET expires = $2");
    connection.execute(query.bind(wait.mark(user)).bind(until.0)).await.map(drop)
}
