//! The weights that a run starts from: random ones, or those of a trained network with more units and layers.

use rand::RngExt;

use crate::computer::dice::Random;
use crate::computer::network::{Matrix, Network, Shape};

/// The largest of the random weights.
const SPREAD: f32 = 0.1;

/// A shape that cannot hold the network that it is to start from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the layers must be at least as many and as wide as those that they start from, which are {0:?}")]
pub(crate) struct TooSmall(Vec<usize>);

pub(super) fn random_network(shape: &Shape, random: &mut Random) -> Network {
    let mut network = Network::zero(shape);
    network.rows_mut().flatten().for_each(|weight| *weight = random.random_range(-SPREAD..SPREAD));
    network
}

/// A network of this shape that gives the same odds as `old`. New units get random weights and feed no old unit yet.
/// A new layer goes last, and passes the one before it on unchanged.
pub(super) fn grown(old: &Network, shape: &Shape, random: &mut Random) -> Result<Network, TooSmall> {
    let mut layers = old.layers.clone();
    while layers.len() <= shape.hidden().len() {
        let units = layers[layers.len() - 1].rows() - 1;
        let mut identity = Matrix::zero(units + 1, units);
        (0..units).for_each(|unit| identity.row_mut(unit)[unit] = 1.0);
        layers.insert(layers.len() - 1, identity);
    }
    let mut network = random_network(shape, random);
    let fits = layers.iter().zip(&network.layers).all(|(old, new)| old.columns() <= new.columns());
    if !fits || layers.len() > network.layers.len() {
        return Err(TooSmall(old.shape().hidden().to_vec()));
    }
    for (index, (old, new)) in layers.iter().zip(&mut network.layers).enumerate() {
        new.unpadded_mut().for_each(|row| row[..old.columns()].fill(0.0));
        for (row, weights) in old.unpadded().enumerate() {
            let is_bias = index > 0 && row == old.rows() - 1;
            let row = if is_bias { new.rows() - 1 } else { row };
            new.row_mut(row)[..weights.len()].copy_from_slice(weights);
        }
    }
    Ok(network)
}
