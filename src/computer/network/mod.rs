//! The neural network: rectified layers of any size, and a softmax over the five results.

mod activations;
mod matrix;

pub(super) use self::activations::Activations;
use self::matrix::TILE;
pub(super) use self::matrix::{Matrix, Term};
use super::inputs::{BASIC_INPUTS, INPUTS, Inputs, SCALES};
use super::odds::{Odds, RESULTS};

/// The last layer's units: the results, padded to a whole vector.
const OUTPUTS: usize = 8;
/// Limits that keep a file from asking for much memory.
const WIDEST: usize = 1024;
const MOST_HIDDEN_LAYERS: usize = 4;

/// A network's size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    inputs: usize,
    hidden: Vec<usize>,
}

/// Sizes that no network can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a network has 1 to {MOST_HIDDEN_LAYERS} hidden layers, each a multiple of {TILE} units up to {WIDEST}")]
pub(crate) struct BadShape;

impl Shape {
    pub(super) fn new(inputs: usize, hidden: &[usize]) -> Result<Shape, BadShape> {
        let sound = [BASIC_INPUTS, INPUTS].contains(&inputs)
            && (1..=MOST_HIDDEN_LAYERS).contains(&hidden.len())
            && hidden.iter().all(|units| (1..=WIDEST).contains(units) && units.is_multiple_of(TILE));
        sound.then(|| Shape { inputs, hidden: hidden.to_vec() }).ok_or(BadShape)
    }

    /// The shape with every input and these hidden layers.
    pub(crate) fn with_layers(hidden: &[usize]) -> Result<Shape, BadShape> {
        Shape::new(INPUTS, hidden)
    }

    /// The shape of every network in a file of the first format.
    pub(super) fn first_format() -> Shape {
        Shape { inputs: BASIC_INPUTS, hidden: vec![192, 32] }
    }

    /// The same hidden layers, with every input.
    pub(super) fn with_all_inputs(self) -> Shape {
        Shape { inputs: INPUTS, ..self }
    }

    pub(super) fn inputs(&self) -> usize {
        self.inputs
    }

    pub(crate) fn hidden(&self) -> &[usize] {
        &self.hidden
    }
}

/// The weights: for each layer, a row for each unit that feeds it. The last row is the bias, except in the first
/// layer, which has an input that is always 1.
#[derive(Clone, Debug)]
pub(super) struct Network {
    pub(super) layers: Vec<Matrix>,
}

impl Network {
    pub(super) fn zero(shape: &Shape) -> Network {
        let rows = std::iter::once(shape.inputs).chain(shape.hidden.iter().map(|units| units + 1));
        let columns = shape.hidden.iter().copied().chain([OUTPUTS]);
        Network { layers: rows.zip(columns).map(|(rows, columns)| Matrix::zero(rows, columns)).collect() }
    }

    pub(super) fn shape(&self) -> Shape {
        Shape { inputs: self.layers[0].rows(), hidden: self.layers[1..].iter().map(|layer| layer.rows() - 1).collect() }
    }

    /// Every row, layer by layer.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.layers.iter().flat_map(Matrix::unpadded)
    }

    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.layers.iter_mut().flat_map(Matrix::unpadded_mut)
    }

    /// What [`Activations::evaluate`] computes, one multiplication at a time. It skips the same zeros.
    pub(super) fn evaluate_scalar(&self, inputs: &Inputs, possible: &[f32; OUTPUTS]) -> Odds {
        let scaled = inputs.0.iter().zip(&SCALES).map(|(&byte, scale)| f32::from(byte) * scale);
        let mut values: Vec<f32> = scaled.collect();
        for layer in &self.layers {
            let active: Vec<_> = values.iter().zip(layer.unpadded()).filter(|&(&value, _)| value > 0.0).collect();
            // Each unit has a running sum of its own, which the compiler may not reorder and so cannot vectorise.
            let sum = |unit: usize| active.iter().fold(0.0, |sum, &(value, row)| sum + value * row[unit]);
            values = (0..layer.columns()).map(sum).chain([1.0]).collect();
        }
        let shares: [f32; RESULTS] = std::array::from_fn(|result| values[result].exp2() * possible[result]);
        let total: f32 = shares.iter().sum();
        Odds(shares.map(|share| share / total))
    }
}
