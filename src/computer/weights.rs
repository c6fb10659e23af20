//! The trained networks, and the file that holds them.

use std::sync::LazyLock;

use super::file::{self, FileError, take};
use super::guide::Guide;
use super::network::{Network, Shape};
use crate::rules::Position;

const FORMAT: &[u8] = b"mahbousa weights 2\n";
/// This format gives no shapes, since it has only one.
const FIRST_FORMAT: &[u8] = b"mahbousa weights 1\n";

static EXPERT: LazyLock<Weights> = LazyLock::new(|| compiled_in(include_bytes!("data/expert.bin")));
static SMALL: LazyLock<Weights> = LazyLock::new(|| compiled_in(include_bytes!("data/small.bin")));

fn compiled_in(bytes: &[u8]) -> Weights {
    Weights::from_bytes(bytes).expect("the compiled-in weights were written by `train`")
}

/// One network for positions with contact and one for races, which share little.
#[derive(Clone, Debug)]
pub(crate) struct Weights {
    pub(super) networks: [Network; 2],
    /// Picks the replies that a search judges. A file of the first format has none, and all are judged.
    pub(super) guide: Option<Guide>,
    /// How many games the run that made them played.
    pub(super) games: u64,
}

impl Weights {
    /// The strongest weights.
    pub(crate) fn expert() -> &'static Weights {
        &EXPERT
    }

    /// The weights that the lower levels play by.
    pub(crate) fn small() -> &'static Weights {
        &SMALL
    }

    pub(super) fn zero(shapes: &[Shape; 2]) -> Weights {
        Weights { networks: shapes.each_ref().map(Network::zero), guide: None, games: 0 }
    }

    /// The index of the network that judges this position.
    #[inline]
    pub(super) fn phase(position: &Position) -> usize {
        usize::from(position.is_race())
    }

    /// The file form: the shapes, the games, then each row as its unit and 16-bit multiples of it. The guide's
    /// rows come last, if there is one.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        self.networks.iter().for_each(|network| file::write_shape(&network.shape(), &mut body));
        body.extend(self.games.to_le_bytes());
        for row in self.networks.iter().flat_map(Network::rows).chain(self.guide.iter().flat_map(Guide::rows)) {
            let unit = row.iter().fold(1e-6, |most, weight| weight.abs().max(most)) / f32::from(i16::MAX);
            body.extend(unit.to_le_bytes());
            body.extend(row.iter().flat_map(|weight| ((weight / unit).round() as i16).to_le_bytes()));
        }
        file::with_checksum(FORMAT, &body)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Weights, FileError> {
        let (shapes, mut body) = if bytes.starts_with(FIRST_FORMAT) {
            ([Shape::first_format(), Shape::first_format()], file::checked_body(FIRST_FORMAT, bytes)?)
        } else {
            let mut body = file::checked_body(FORMAT, bytes)?;
            ([file::take_shape(&mut body)?, file::take_shape(&mut body)?], body)
        };
        let mut weights = Weights { games: u64::from_le_bytes(take(&mut body)?), ..Weights::zero(&shapes) };
        take_rows(weights.networks.iter_mut().flat_map(Network::rows_mut), &mut body)?;
        if !body.is_empty() {
            take_rows(weights.guide.insert(Guide::zero()).rows_mut(), &mut body)?;
        }
        body.is_empty().then_some(weights).ok_or(FileError::Damaged)
    }
}

fn take_rows<'a>(rows: impl Iterator<Item = &'a mut [f32]>, body: &mut &[u8]) -> Result<(), FileError> {
    for row in rows {
        let unit = f32::from_le_bytes(take(body)?);
        for weight in row {
            *weight = unit * f32::from(i16::from_le_bytes(take(body)?));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_the_first_format_opens_and_a_damaged_one_is_refused() {
        assert!(include_bytes!("data/small.bin").starts_with(FIRST_FORMAT));
        let mut bytes = Weights::small().to_bytes();
        assert_eq!(Weights::from_bytes(&bytes).map(|weights| weights.games), Ok(Weights::small().games));
        assert_eq!(Weights::from_bytes(b"").err(), Some(FileError::Foreign));
        assert_eq!(Weights::from_bytes(&bytes[..bytes.len() / 2]).err(), Some(FileError::Damaged));
        bytes[1000] ^= 1;
        assert_eq!(Weights::from_bytes(&bytes).err(), Some(FileError::Damaged));
    }

    #[test]
    fn a_file_gives_its_networks_their_shapes() {
        let shapes = [Shape::with_layers(&[64, 32, 32]).unwrap(), Shape::first_format()];
        let read = Weights::from_bytes(&Weights::zero(&shapes).to_bytes()).unwrap();
        assert_eq!(read.networks.each_ref().map(Network::shape), shapes);
    }

    #[test]
    fn a_file_keeps_its_guide_or_its_lack_of_one() {
        for weights in [Weights::expert(), Weights::small()] {
            let read = Weights::from_bytes(&weights.to_bytes()).unwrap();
            assert_eq!(read.guide.is_some(), weights.guide.is_some());
        }
        assert!(Weights::expert().guide.is_some() && Weights::small().guide.is_none());
    }

    #[test]
    fn a_shape_that_would_fill_the_memory_is_refused() {
        let sizes = [576_u16, 2, 65_504, 65_504].map(u16::to_le_bytes);
        let bytes = file::with_checksum(FORMAT, sizes.as_flattened());
        assert_eq!(Weights::from_bytes(&bytes).err(), Some(FileError::Foreign));
    }

    #[test]
    fn the_experts_weights_are_under_three_megabytes() {
        assert!(Weights::expert().to_bytes().len() < 3_000_000);
    }
}
