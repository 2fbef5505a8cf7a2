//! Numbers: checked linear algebra, scalar functions, seeded streams and the few hot kernels.

pub mod digits;
pub mod formula;
pub mod lanes;
pub mod linalg;
pub mod nearest;
pub mod order;
pub mod random;
pub mod stats;
pub mod strips;

/// Rows are observations and columns are features, so one feature is contiguous in memory.
pub type Matrix = nalgebra::DMatrix<f64>;

/// One column of a matrix, as a plain slice.
pub fn column(matrix: &Matrix, index: usize) -> &[f64] {
    &matrix.as_slice()[index * matrix.nrows()..][..matrix.nrows()]
}

pub fn columns(matrix: &Matrix) -> Vec<&[f64]> {
    (0..matrix.ncols()).map(|index| column(matrix, index)).collect()
}

pub fn row(matrix: &Matrix, index: usize) -> Vec<f64> {
    let (cells, rows) = (matrix.as_slice(), matrix.nrows());
    assert!(index < rows);
    (0..matrix.ncols()).map(|feature| cells[feature * rows + index]).collect()
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn norm(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}

pub fn square(x: f64) -> f64 {
    x * x
}

pub fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| square(a - b)).sum()
}

pub fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// The position of the first largest value.
pub fn argmax(values: &[f64]) -> usize {
    (1..values.len()).fold(0, |best, index| if values[index] > values[best] { index } else { best })
}

/// The position of the first of the smallest.
pub fn argmin(values: impl Iterator<Item = f64>) -> usize {
    argmax(&values.map(|value| -value).collect::<Vec<_>>())
}

/// Whether a number can still be squared and drawn. False for NaN.
pub fn is_tame(x: f64) -> bool {
    x.abs() < 1e100
}

/// 10 to any power.
pub fn ten_to(power: f64) -> f64 {
    libm::exp(power * std::f64::consts::LN_10)
}

pub fn sigmoid(z: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-z))
}

/// ln(1 + eᶻ), without overflow.
pub fn softplus(z: f64) -> f64 {
    z.max(0.0) + libm::log1p(libm::exp(-z.abs()))
}

/// Turns scores into probabilities, in place.
pub fn softmax(scores: &mut [f64]) {
    let highest = scores[argmax(scores)];
    scores.iter_mut().for_each(|score| *score = libm::exp(*score - highest));
    let total: f64 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}
