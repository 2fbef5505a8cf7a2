//! Means, spreads and the scaling of features.

use super::{Matrix, column, square};

/// Summed as offsets from the first value, so equal values give exactly that value.
pub fn mean(values: &[f64]) -> f64 {
    let Some(first) = values.first() else { return 0.0 };
    first + values.iter().map(|value| value - first).sum::<f64>() / values.len() as f64
}

/// The standard deviation, with divisor n.
pub fn deviation(values: &[f64]) -> f64 {
    let mean = mean(values);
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
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite.map(|value| [value; 2]).reduce(|[low, high], [value, _]| [low.min(value), high.max(value)])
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
        let columns = (0..features.ncols()).map(|index| column(features, index));
        let (shift, scale) = columns
            .map(|values| match (scaling, deviation(values)) {
                (Scaling::Raw, _) => (0.0, 1.0),
                (Scaling::Standard, spread) if spread > 0.0 => (mean(values), spread),
                _ => (mean(values), 1.0),
            })
            .unzip();
        Self { shift, scale }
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
        Matrix::from_fn(features.nrows(), features.ncols(), |row, col| {
            self.forward(col, features[(row, col)])
        })
    }
}
