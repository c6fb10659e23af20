//! Dice that are fixed before play and can be checked after it.

use std::fmt;

use hmac::{Hmac, Mac};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::rules::{Color, Die, Roll};

const LONGEST_WORD: usize = 32;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(#[serde(with = "hex")] [u8; 32]);

impl Secret {
    pub fn random(random: &mut impl Rng) -> Secret {
        Secret(random.random())
    }

    pub(super) fn from_bytes(bytes: [u8; 32]) -> Secret {
        Secret(bytes)
    }

    pub(super) fn bytes(&self) -> [u8; 32] {
        self.0
    }

    /// No die is drawn from this message, since theirs all have colons.
    pub(super) fn watch_key(&self) -> String {
        let mac = Hmac::<Sha256>::new_from_slice(&self.0).expect("HMAC takes a key of any length");
        hex::encode(&mac.chain_update("watch").finalize().into_bytes()[..16])
    }

    pub fn commitment(&self) -> [u8; 32] {
        Sha256::digest(self.0).into()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(…)")
    }
}

/// The salt made by an accepting input's id and the words typed with it.
pub fn salt(input: &str, words: &str) -> String {
    let word: String = words.chars().filter(|c| c.is_alphanumeric()).take(LONGEST_WORD).collect();
    if word.is_empty() { input.to_owned() } else { format!("{input}:{word}") }
}

/// The dice of one game.
#[derive(Clone, Copy)]
pub(super) struct Dice<'a> {
    pub secret: &'a Secret,
    pub salt: &'a str,
    pub game: u32,
}

impl Dice<'_> {
    fn die(&self, index: usize) -> Die {
        let mut mac = Hmac::<Sha256>::new_from_slice(&self.secret.0).expect("HMAC takes a key of any length");
        mac.update(format!("{}:{}:{index}", self.salt, self.game).as_bytes());
        // 252 is a multiple of 6, so every face is as likely. All 32 bytes miss once in 2^192 dice.
        let byte = mac.finalize().into_bytes().into_iter().find(|&byte| byte < 252).unwrap_or(0);
        Die::ALL[usize::from(byte % 6)]
    }

    /// The roll made of dice `2 * pair` and `2 * pair + 1`.
    pub fn roll(&self, pair: usize) -> Roll {
        Roll::new(self.die(2 * pair), self.die(2 * pair + 1))
    }

    /// White's and Black's die, thrown until they differ.
    pub fn opening(&self) -> Vec<[u8; 2]> {
        let mut throws: Vec<[u8; 2]> = Vec::new();
        while throws.last().is_none_or(|[white, black]| white == black) {
            throws.push([0, 1].map(|offset| self.die(2 * throws.len() + offset).pips()));
        }
        throws
    }

    /// Who starts, and the opening throws that decided it. There are none after a game that had a winner.
    pub fn start(&self, last_winner: Option<Color>) -> (Color, Vec<[u8; 2]>) {
        if let Some(winner) = last_winner {
            return (winner, Vec::new());
        }
        let throws = self.opening();
        let white_starts = throws.last().is_some_and(|[white, black]| white > black);
        (if white_starts { Color::White } else { Color::Black }, throws)
    }
}
