//! The trained networks, and the file that holds them.

use std::sync::LazyLock;

use super::network::Network;
use crate::rules::Position;

/// The start of a weights file. Its digit changes with the inputs or the layers.
const MAGIC: &[u8] = b"mahbousa weights 1\n";

static SHIPPED: LazyLock<Weights> = LazyLock::new(|| {
    Weights::from_bytes(include_bytes!("weights.bin")).expect("the compiled-in weights were written by `train`")
});

/// Why some bytes are not a weights file or a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FileError {
    #[error("it is another kind of file, or was written by another version")]
    Foreign,
    #[error("it is damaged or cut short")]
    Damaged,
}

/// One network for positions with contact and one for races, which share little.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights {
    pub(super) networks: [Network; 2],
    /// How many games they were trained on.
    pub(super) games: u64,
}

impl Weights {
    pub(crate) fn shipped() -> &'static Weights {
        &SHIPPED
    }

    pub(super) fn zero() -> Weights {
        Weights { networks: [Network::zero(), Network::zero()], games: 0 }
    }

    /// The index of the network that judges this position.
    #[inline]
    pub(super) fn phase(position: &Position) -> usize {
        usize::from(position.is_race())
    }

    /// The file form: the games, then each row as its unit and 16-bit multiples of it.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut body = self.games.to_le_bytes().to_vec();
        for row in self.networks.iter().flat_map(Network::rows) {
            let unit = row.iter().fold(1e-6, |most, weight| weight.abs().max(most)) / f32::from(i16::MAX);
            body.extend(unit.to_le_bytes());
            body.extend(row.iter().flat_map(|weight| ((weight / unit).round() as i16).to_le_bytes()));
        }
        seal(MAGIC, &body)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Weights, FileError> {
        let mut body = unseal(MAGIC, bytes)?;
        let mut weights = Weights { games: u64::from_le_bytes(take(&mut body)?), ..Weights::zero() };
        for row in weights.networks.iter_mut().flat_map(Network::rows_mut) {
            let unit = f32::from_le_bytes(take(&mut body)?);
            for weight in row {
                *weight = unit * f32::from(i16::from_le_bytes(take(&mut body)?));
            }
        }
        body.is_empty().then_some(weights).ok_or(FileError::Damaged)
    }
}

/// A file of this kind with this body, and a checksum.
pub(super) fn seal(magic: &[u8], body: &[u8]) -> Vec<u8> {
    [magic, body, &checksum(body)].concat()
}

/// The body of a file that [`seal`] made.
pub(super) fn unseal<'a>(magic: &[u8], bytes: &'a [u8]) -> Result<&'a [u8], FileError> {
    let rest = bytes.strip_prefix(magic).ok_or(FileError::Foreign)?;
    let (body, sum) = rest.split_last_chunk().ok_or(FileError::Damaged)?;
    (checksum(body) == *sum).then_some(body).ok_or(FileError::Damaged)
}

/// Removes the next `N` bytes from a body.
pub(super) fn take<const N: usize>(body: &mut &[u8]) -> Result<[u8; N], FileError> {
    let (bytes, rest) = body.split_first_chunk().ok_or(FileError::Damaged)?;
    *body = rest;
    Ok(*bytes)
}

/// FNV-1a.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    let mix = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_file_is_refused() {
        let mut bytes = Weights::shipped().to_bytes();
        assert_eq!(Weights::from_bytes(&bytes).map(|weights| weights.games), Ok(Weights::shipped().games));
        assert_eq!(Weights::from_bytes(b"").err(), Some(FileError::Foreign));
        assert_eq!(Weights::from_bytes(&bytes[..bytes.len() / 2]).err(), Some(FileError::Damaged));
        bytes[1000] ^= 1;
        assert_eq!(Weights::from_bytes(&bytes).err(), Some(FileError::Damaged));
    }
}
