//! The addresses from which a platform fetches an inline board's picture. Nothing is stored for one, so that any process
//! can answer: it names a change of a view, and is signed with that view's permit.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use subtle::ConstantTimeEq;

use super::Presenter;
use crate::board::Scene;
use crate::chat::Content;
use crate::rules::Color;
use crate::session::SessionId;
use crate::store::{Result, Role, Subject, View, ViewKey};

impl Presenter {
    /// `None` without a public address.
    pub fn picture_address(&self, view: View, token: &str) -> Option<String> {
        Some(self.public_url.get()?.picture(&name(view.key, view.wanted, token)))
    }

    /// The picture of this name, while it is the one that its chat has or is about to get.
    pub async fn picture(&self, asked: &str) -> Result<Option<Scene>> {
        let mut numbers = asked.split('-').map(|number| number.parse().ok());
        let (Some(Some(session)), Some(Some(change))) = (numbers.next(), numbers.next()) else { return Ok(None) };
        let mut tx = self.games.begin();
        let Some(session) = tx.session(SessionId(session)).await? else { return Ok(None) };
        let key = ViewKey {
            subject: Subject::Session(session.id),
            chat: session.places()[Color::White].chat,
            role: Role::Board,
        };
        let token = tx.store.permits().token(key, tx.now).await?;
        if !token.is_some_and(|token| name(key, change, &token).as_bytes().ct_eq(asked.as_bytes()).into()) {
            return Ok(None);
        }
        let view = tx.store.views().get(key).await?.filter(|view| view.shown <= change);
        let (Some(view), Some(chat)) = (view, tx.chat(key.chat).await?) else { return Ok(None) };
        Ok(match self.view(&chat, view).await?.and_then(|drawn| drawn.screen.attachment).map(|file| file.content) {
            Some(Content::Board(scene)) => Some(*scene),
            _ => None,
        })
    }
}

fn name(view: ViewKey, change: i64, token: &str) -> String {
    let what = format!("{}-{change}", view.subject.id());
    let mac = Hmac::<Sha256>::new_from_slice(token.as_bytes()).expect("HMAC takes a key of any length");
    format!("{what}-{}.png", hex::encode(&mac.chain_update(&what).finalize().into_bytes()[..16]))
}
