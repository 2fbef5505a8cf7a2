//! The rows as a linear unit sees them: scaled features, and a constant 1 for the bias.

use super::Unit;
use crate::math::linalg::{least_squares, normal_equations};
use crate::math::stats::{Scaler, Scaling};
use crate::math::strips::products;
use crate::math::{Matrix, column, columns};

pub struct Design {
    pub scaler: Scaler,
    /// Features that repeat others, which leaves the weights not unique.
    pub redundant: Vec<usize>,
    inputs: Vec<f64>,
}

/// Features that repeat others. Only if they are at all alike does it take QR to tell.
pub(super) fn redundant(features: &Matrix) -> Vec<usize> {
    let centre = Scaler::fit(features, Scaling::Centre);
    match normal_equations(&products(&columns(features), &centre.shift), &centre.shift) {
        Some(_) => Vec::new(),
        None => least_squares(&centre.apply(features), &vec![0.0; features.nrows()]).redundant,
    }
}

/// Writes one feature, scaled, into its place in each row.
#[inline(never)]
fn interleave(values: &[f64], scaler: &Scaler, feature: usize, cells: &mut [f64]) {
    let (shift, scale, width, mut at) =
        (scaler.shift[feature], scaler.scale[feature], scaler.scale.len() + 1, feature);
    for value in values {
        (cells[at], at) = ((value - shift) / scale, at + width);
    }
}

impl Design {
    pub fn new(features: &Matrix, scaling: Scaling) -> Self {
        let (scaler, width) = (Scaler::fit(features, scaling), features.ncols() + 1);
        let mut inputs = vec![1.0; features.nrows() * width];
        for feature in 0..features.ncols() {
            interleave(column(features, feature), &scaler, feature, &mut inputs);
        }
        Self { redundant: redundant(features), scaler, inputs }
    }

    /// The features, and one more for the bias.
    pub fn width(&self) -> usize {
        self.scaler.scale.len() + 1
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f64> {
        self.inputs.chunks_exact(self.width())
    }

    pub fn row(&self, index: usize) -> &[f64] {
        &self.inputs[index * self.width()..][..self.width()]
    }

    pub fn cells(&self) -> usize {
        self.inputs.len()
    }

    /// A point, the weights of the scaled features and then the bias, in the data's own units.
    pub fn unit(&self, point: &[f64]) -> Unit {
        Unit::from_point(point).unscaled(&self.scaler)
    }

    /// The same model as a point of `self`, given as a point of `other`.
    pub fn translate(&self, other: &Self, point: &[f64]) -> Vec<f64> {
        if self.scaler == other.scaler {
            point.to_vec()
        } else {
            other.unit(point).scaled(&self.scaler).to_point()
        }
    }

    /// Whether a change this small would not show in the data's own units.
    pub fn is_negligible(&self, change: &[f64]) -> bool {
        self.unit(change).to_point().iter().all(|gap| gap.abs() < 2e-5)
    }
}
