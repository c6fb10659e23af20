//! Dice that are fixed before play and can be checked after it.

use std::fmt;

use hmac::{Hmac, KeyInit, Mac};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::rules::{Color, Die, Roll};

const LONGEST_WORD: usize = 32;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Secret(#[serde(with = "hex")] [u8; 32]);

impl Secret {
    pub fn random(random: &mut impl Rng) -> Secret {
        Secret(random.random())
    }

    pub(crate) fn from_bytes(bytes: [u8; 32]) -> Secret {
        Secret(bytes)
    }

    pub(crate) fn bytes(&self) -> [u8; 32] {
        self.0
    }

    /// Another secret, which tells nothing of this one or of those for other purposes.
    pub(crate) fn derive(&self, purpose: &str) -> Secret {
        let mac = Hmac::<Sha256>::new_from_slice(&self.0).expect("HMAC takes a key of any length");
        Secret(mac.chain_update(purpose).finalize().into_bytes().into())
    }

    /// No die is drawn for this purpose, since theirs all have colons.
    pub(crate) fn watch_key(&self) -> String {
        hex::encode(&self.derive("watch").0[..16])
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
pub(crate) fn salt(input: &str, words: &str) -> String {
    let word: String = words.chars().filter(|c| c.is_alphanumeric()).take(LONGEST_WORD).collect();
    if word.is_empty() { input.to_owned() } else { format!("{input}:{word}") }
}

/// A change of secret in mid-match, after a backup was restored. The salt and the dice's numbers go on as before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Renewal {
    /// The number of the game in which it came. All later games use it too.
    pub game: u32,
    /// How many of that game's turns keep their earlier dice.
    pub turn: usize,
    /// The SHA-256 of the new secret, shown when it was drawn.
    #[serde(with = "hex")]
    pub commitment: [u8; 32],
    /// The new secret, once the whole match is over.
    pub secret: Option<[u8; 32]>,
}

/// A match's secrets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Secrets {
    #[serde(rename = "secret")]
    pub first: Secret,
    /// Each with the game and the turn from which it holds, in order.
    #[serde(default, rename = "renewed_secrets", skip_serializing_if = "Vec::is_empty")]
    pub renewed: Vec<((u32, usize), Secret)>,
}

impl From<Secret> for Secrets {
    fn from(first: Secret) -> Secrets {
        Secrets { first, renewed: Vec::new() }
    }
}

/// The dice of one game.
#[derive(Clone, Copy)]
pub(crate) struct Dice<'a> {
    pub secrets: &'a Secrets,
    pub salt: &'a str,
    pub game: u32,
}

impl Dice<'_> {
    /// `turn` is `None` for the opening throws.
    fn die(&self, index: usize, turn: Option<usize>) -> Die {
        let holds = |((game, from), _): &&(_, Secret)| (*game, Some(*from)) <= (self.game, turn);
        let secret = self.secrets.renewed.iter().rfind(holds).map_or(&self.secrets.first, |(_, secret)| secret);
        let Secret(bytes) = secret.derive(&format!("{}:{}:{index}", self.salt, self.game));
        // 252 is a multiple of 6, so every face is as likely. All 32 bytes miss once in 2^192 dice.
        let byte = bytes.into_iter().find(|&byte| byte < 252).unwrap_or(0);
        Die::ALL[usize::from(byte % 6)]
    }

    /// The roll of the turn with this index, in a game that began with this many opening throws.
    pub fn roll(&self, throws: usize, turn: usize) -> Roll {
        let first = 2 * (throws + turn);
        Roll::new(self.die(first, Some(turn)), self.die(first + 1, Some(turn)))
    }

    /// White's and Black's die, thrown until they differ.
    pub fn opening(&self) -> Vec<[u8; 2]> {
        let mut throws: Vec<[u8; 2]> = Vec::new();
        while throws.last().is_none_or(|[white, black]| white == black) {
            throws.push([0, 1].map(|offset| self.die(2 * throws.len() + offset, None).pips()));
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
