//! Means, spreads and the scaling of features.

use wide::f64x4;

use super::lanes::{Real, total};
use super::{Matrix, columns, square};

pub fn mean(values: &[f64]) -> f64 {
    four_means([values; 4])[0]
}

/// Of columns of one length. Each addition waits for the one before, so four columns take no longer than one.
pub fn means(columns: &[&[f64]]) -> Vec<f64> {
    let four = |some: &[&[f64]]| four_means([0, 1, 2, 3].map(|at| some[at % some.len()]));
    columns.chunks(4).flat_map(four).take(columns.len()).collect()
}

/// Summed as offsets from the first value, so equal values give exactly that value.
fn four_means([a, b, c, d]: [&[f64]; 4]) -> [f64; 4] {
    if a.is_empty() {
        return [0.0; 4];
    }
    let (first, mut sums, mut at) = (f64x4::from_array([a[0], b[0], c[0], d[0]]), f64x4::ZERO, 0);
    while at < a.len() {
        (sums, at) = (sums + (f64x4::from_array([a[at], b[at], c[at], d[at]]) - first), at + 1);
    }
    (first + sums / (a.len() as f64).spread()).to_array()
}

/// The standard deviation, with divisor n.
pub fn deviation(values: &[f64]) -> f64 {
    deviation_about(values, mean(values))
}

#[inline(never)]
fn deviation_about(values: &[f64], mean: f64) -> f64 {
    (values.iter().map(|value| square(value - mean)).sum::<f64>() / values.len().max(1) as f64).sqrt()
}

/// Pearson's r, which is undefined when either variable is constant.
pub fn correlation(x: &[f64], y: &[f64]) -> Option<f64> {
    let (x_mean, y_mean, spread) = (mean(x), mean(y), deviation(x) * deviation(y));
    let together: f64 = x.iter().zip(y).map(|(x, y)| (x - x_mean) * (y - y_mean)).sum();
    (spread > 0.0).then(|| together / x.len() as f64 / spread)
}

/// The lowest and highest of the finite values.
pub fn extent(values: impl IntoIterator<Item = f64>) -> Option<[f64; 2]> {
    let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
    for value in values {
        // Seldom true, so quicker than `min` and `max`.
        if (value < low || value > high) && value.is_finite() {
            (low, high) = (low.min(value), high.max(value));
        }
    }
    (low <= high).then_some([low, high])
}

/// The same, four at a time, for a column whose values are finite or missing.
pub fn column_extent(values: &[f64]) -> Option<[f64; 2]> {
    let (mut low, mut high) = (f64::INFINITY.spread(), f64::NEG_INFINITY.spread());
    let (quads, rest) = values.as_chunks();
    for &quad in quads {
        let quad = f64x4::from_array(quad);
        (low, high) = (f64::if_less(quad, low, quad, low), f64::if_less(high, quad, quad, high));
    }
    extent([&low.to_array(), &high.to_array(), rest].concat())
}

/// Whether any value is missing, which would spoil their sum.
pub fn has_gap(values: &[f64]) -> bool {
    let ((quads, rest), mut sum) = (values.as_chunks(), f64x4::ZERO);
    for &quad in quads {
        sum += f64x4::from_array(quad);
    }
    (total::<f64>(sum) + rest.iter().sum::<f64>()).is_nan()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scaling {
    Standard,
    Centre,
    Raw,
}

/// Maps each feature to (value − shift) / scale, and back.
#[derive(Clone, PartialEq)]
pub struct Scaler {
    pub shift: Vec<f64>,
    pub scale: Vec<f64>,
}

impl Scaler {
    pub fn fit(features: &Matrix, scaling: Scaling) -> Self {
        Self::of_columns(&columns(features), scaling)
    }

    pub fn of_columns(columns: &[&[f64]], scaling: Scaling) -> Self {
        let shift = if scaling == Scaling::Raw { vec![0.0; columns.len()] } else { means(columns) };
        let scale = |(values, &middle): (&&[f64], &f64)| {
            let spread = (scaling == Scaling::Standard).then(|| deviation_about(values, middle));
            spread.filter(|&spread| spread > 0.0).unwrap_or(1.0)
        };
        Self { scale: columns.iter().zip(&shift).map(scale).collect(), shift }
    }

    pub fn forward(&self, feature: usize, value: f64) -> f64 {
        (value - self.shift[feature]) / self.scale[feature]
    }

    pub fn back(&self, feature: usize, scaled: f64) -> f64 {
        scaled * self.scale[feature] + self.shift[feature]
    }

    pub fn forward_row(&self, row: &[f64]) -> Vec<f64> {
        row.iter().enumerate().map(|(feature, &value)| self.forward(feature, value)).collect()
    }

    pub fn back_row(&self, row: &[f64]) -> Vec<f64> {
        row.iter().enumerate().map(|(feature, &value)| self.back(feature, value)).collect()
    }

    pub fn apply(&self, features: &Matrix) -> Matrix {
        self.apply_in_place(Matrix::from_vec(
            features.nrows(),
            features.ncols(),
            features.as_slice().to_vec(),
        ))
    }

    pub fn apply_in_place(&self, mut features: Matrix) -> Matrix {
        let rows = features.nrows().max(1);
        for (feature, values) in features.as_mut_slice().chunks_mut(rows).enumerate() {
            rescale(values, self.shift[feature], self.scale[feature]);
        }
        features
    }
}

#[inline(never)]
fn rescale(values: &mut [f64], shift: f64, scale: f64) {
    for value in values {
        *value = (*value - shift) / scale;
    }
}
