//! One folder a platform: its events become an `Input`, and a `Screen` becomes its calls.

mod assets;
pub mod connections;
pub mod demo;
pub mod discord;
mod length;
pub mod live;
mod network;
mod retry;
pub mod telegram;
pub mod web;

use std::fmt;

/// A token or other secret, which no `Debug` or log line can print.
#[derive(Clone, PartialEq, Eq)]
pub struct Token(String);

impl Token {
    pub fn new(secret: String) -> Token {
        Token(secret)
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(…)")
    }
}

/// Why an adapter has stopped for good. It names the setting to change.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fatal(pub String);

/// One line of `mahbousa doctor`. A warning or a problem says how to fix it.
#[derive(Debug)]
pub enum Finding {
    Fine(String),
    Warning(String),
    Problem(String),
}
