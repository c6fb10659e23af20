//! Telegram's signed word for who opened the Mini App.

use std::collections::BTreeMap;
use std::time::Duration;

use hmac::{Hmac, KeyInit, Mac};
use serde::Deserialize;
use sha2::Sha256;

use crate::adapters::Token;
use crate::session::{DAY, MINUTE, Time};

/// A page shows the same data each time it reconnects, so this is also how long it can stay open.
const LIFE: Duration = DAY;
/// By how much Telegram's clock may be ahead of ours.
const CLOCK_SKEW: Duration = MINUTE.saturating_mul(5);

#[derive(Deserialize)]
pub struct User {
    pub id: i64,
    pub first_name: String,
    #[serde(default)]
    pub last_name: String,
}

pub struct Verifier {
    key: [u8; 32],
}

impl Verifier {
    pub fn new(token: &Token) -> Verifier {
        Verifier { key: hmac(b"WebAppData", token.expose()).finalize().into_bytes().into() }
    }

    /// The user, and until when the data is good. `None` if Telegram did not sign it for this bot, or it is old.
    pub fn verify(&self, init_data: &str, now: Time) -> Option<(User, Time)> {
        let mut fields: BTreeMap<_, _> = url::form_urlencoded::parse(init_data.as_bytes()).collect();
        let hash = hex::decode(&*fields.remove("hash")?).ok()?;
        let lines: Vec<String> = fields.iter().map(|(name, value)| format!("{name}={value}")).collect();
        hmac(&self.key, &lines.join("\n")).verify_slice(&hash).ok()?;
        let signed = Time(fields.get("auth_date")?.parse::<i64>().ok()?.checked_mul(1000)?);
        let user = serde_json::from_str(fields.get("user")?).ok()?;
        (signed - CLOCK_SKEW..signed + LIFE).contains(&now).then_some((user, signed + LIFE))
    }
}

fn hmac(key: &[u8], message: &str) -> Hmac<Sha256> {
    Hmac::new_from_slice(key)
        .map(|mac: Hmac<Sha256>| mac.chain_update(message))
        .expect("HMAC takes a key of any length")
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIGNED: &str = "auth_date=1650385342&user=%7B%22id%22%3A42%2C%22first_name%22%3A%22Test%22%7D&query_id=test\
        &hash=46d2ea5e32911ec8d30999b56247654460c0d20949b6277af519e76271182803";
    const SIGNED_AT: Time = Time(1_650_385_342_000);

    fn user(token: &str, data: &str, now: Time) -> Option<i64> {
        Verifier::new(&Token::new(token.into())).verify(data, now).map(|(user, _)| user.id)
    }

    #[test]
    fn signed_data_is_good_for_a_day() {
        assert_eq!(user("42:TEST", SIGNED, SIGNED_AT - MINUTE), Some(42));
        assert_eq!(user("42:TEST", SIGNED, SIGNED_AT + DAY - MINUTE), Some(42));
        assert_eq!(user("42:TEST", SIGNED, SIGNED_AT + DAY), None);
        assert_eq!(user("42:TEST", SIGNED, SIGNED_AT - DAY), None);
    }

    #[test]
    fn data_that_was_changed_or_signed_for_another_bot_is_refused() {
        assert_eq!(user("43:TEST", SIGNED, SIGNED_AT), None);
        let (unsigned, _) = SIGNED.split_once("&hash").unwrap();
        let changed = [
            SIGNED.replace("%3A42", "%3A43"),
            format!("{SIGNED}&user=%7B%22id%22%3A43%7D"),
            format!("{SIGNED}&start_param=1"),
            SIGNED[..SIGNED.len() - 2].to_owned(),
            format!("{unsigned}&hash="),
            unsigned.to_owned(),
            String::new(),
        ];
        for data in changed {
            assert_eq!(user("42:TEST", &data, SIGNED_AT), None, "{data}");
        }
    }
}
