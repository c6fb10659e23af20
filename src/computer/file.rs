//! What weights files and checkpoints share: a first line that names the format, a body, and a checksum.

use super::network::Shape;

/// Why some bytes are not a weights file or a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FileError {
    #[error("it is another kind of file, or was written by another version")]
    Foreign,
    #[error("it is damaged or cut short")]
    Damaged,
}

/// A file of this format with this body.
pub(super) fn with_checksum(format: &[u8], body: &[u8]) -> Vec<u8> {
    [format, body, &checksum(body)].concat()
}

/// The body of a file that [`with_checksum`] made.
pub(super) fn checked_body<'a>(format: &[u8], bytes: &'a [u8]) -> Result<&'a [u8], FileError> {
    let rest = bytes.strip_prefix(format).ok_or(FileError::Foreign)?;
    let (body, sum) = rest.split_last_chunk().ok_or(FileError::Damaged)?;
    (checksum(body) == *sum).then_some(body).ok_or(FileError::Damaged)
}

/// Removes the next `N` bytes from a body.
pub(super) fn take<const N: usize>(body: &mut &[u8]) -> Result<[u8; N], FileError> {
    let (bytes, rest) = body.split_first_chunk().ok_or(FileError::Damaged)?;
    *body = rest;
    Ok(*bytes)
}

/// Writes the number of inputs, the number of hidden layers, and the units of each.
pub(super) fn write_shape(shape: &Shape, body: &mut Vec<u8>) {
    for &size in [shape.inputs(), shape.hidden().len()].iter().chain(shape.hidden()) {
        body.extend((size as u16).to_le_bytes());
    }
}

pub(super) fn take_shape(body: &mut &[u8]) -> Result<Shape, FileError> {
    let mut size = || take(body).map(|bytes| usize::from(u16::from_le_bytes(bytes)));
    let (inputs, layers) = (size()?, size()?);
    let hidden = (0..layers).map(|_| size()).collect::<Result<Vec<_>, _>>()?;
    Shape::new(inputs, &hidden).map_err(|_| FileError::Foreign)
}

/// FNV-1a.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    let mix = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix).to_le_bytes()
}
