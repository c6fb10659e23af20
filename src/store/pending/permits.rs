//! The views in inline chats, each of which can be edited only while it has a permit.

use super::views::{self, of_view};
use crate::platform::{MessageId, Permit};
use crate::session::{ChatId, Time};
use crate::store::database::pool::{Connection, Database};
use crate::store::{Result, Subject, View, ViewKey};

pub struct Permits<'a>(pub(in crate::store) &'a Database);

impl Permits<'_> {
    /// The view's token, unless it has run out.
    pub async fn token(self, key: ViewKey, now: Time) -> Result<Option<String>> {
        let sql = "SELECT permit FROM views WHERE subject = $1 AND chat = $2 AND role = $3 AND permit_until > $4";
        Ok(self.0.row(of_view(sql, key).bind(now.0)).await?.map(|(token,)| token))
    }
}

/// A view that is behind falls due. It counts as changed, so that an attempt with the old permit cannot set it aside.
pub async fn save(
    connection: &mut Connection,
    key: ViewKey,
    message: Option<MessageId>,
    permit: &Permit,
    now: Time,
) -> Result<()> {
    let sql = "UPDATE views SET message = $4, permit = $5, permit_until = $6, \
               due = CASE WHEN wanted > shown THEN $7 ELSE due END, \
               wanted = CASE WHEN wanted > shown THEN wanted + 1 ELSE wanted END \
               WHERE subject = $1 AND chat = $2 AND role = $3";
    let until = permit.lasts.map_or(i64::MAX, |lasts| (now + lasts).0);
    connection.execute(of_view(sql, key).bind(message).bind(&permit.token).bind(until).bind(now.0)).await.map(drop)
}

/// The view stays behind until a tap brings a new permit.
pub async fn set_aside(connection: &mut Connection, view: &View) -> Result<()> {
    let sql = "UPDATE views SET due = NULL, permit = NULL, permit_until = 0, refusals = refusals + 1 \
               WHERE subject = $1 AND chat = $2 AND role = $3 AND wanted = $4";
    connection.execute(of_view(sql, view.key).bind(view.wanted)).await.map(drop)
}

/// The view's message shows another subject from now on.
pub async fn pass_on(connection: &mut Connection, from: ViewKey, to: Subject, now: Time) -> Result<()> {
    views::delete(connection, ViewKey { subject: to, ..from }).await?;
    let sql =
        "UPDATE views SET subject = $4, wanted = wanted + 1, due = $5 WHERE subject = $1 AND chat = $2 AND role = $3";
    connection.execute(of_view(sql, from).bind(to.id()).bind(now.0)).await.map(drop)
}

/// This chat has been opened. If it is a player's own, their inline boards may be waiting to upload a picture there.
pub async fn retry_pictures(connection: &mut Connection, opened: ChatId, now: Time) -> Result<()> {
    let query = sqlx::query(
        "WITH owner AS (SELECT players.id FROM chats JOIN players USING (platform, external) WHERE chats.id = $1) \
         UPDATE views SET due = $2 WHERE permit IS NOT NULL AND refusals > 0 AND subject IN \
         (SELECT id FROM sessions WHERE white = (SELECT id FROM owner) OR black = (SELECT id FROM owner))",
    );
    connection.execute(query.bind(opened.0).bind(now.0)).await.map(drop)
}
