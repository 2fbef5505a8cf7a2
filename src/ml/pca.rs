//! Principal components: the directions in which points spread most, whatever their class.

use crate::math::linalg::{Eigenpair, symmetric_eigen};
use crate::math::stats::{Scaler, Scaling};
use crate::math::{Matrix, column, dot};

/// The components with their variances (divisor n − 1), largest first.
pub fn components(features: &Matrix) -> Vec<Eigenpair> {
    let centred = Scaler::fit(features, Scaling::Centre).apply(features);
    let divisor = features.nrows().saturating_sub(1).max(1) as f64;
    let covariance = |a, b| dot(column(&centred, a), column(&centred, b)) / divisor;
    symmetric_eigen(&Matrix::from_fn(features.ncols(), features.ncols(), covariance))
}
