//! nalgebra's decompositions, with the checks that it leaves to the caller.
//! Its SVD is never used: it is silently wrong on some rank-deficient input.

use nalgebra::{Cholesky, DVector, SymmetricEigen};

use wide::f64x2;

use super::{Matrix, argmax, column, norm};

/// A column is redundant when earlier columns explain all but this share of its length.
const REDUNDANT: f64 = 1e-11;

pub struct LeastSquares {
    pub coefficients: Vec<f64>,
    /// Columns that add nothing to earlier ones. Their coefficients are zero.
    pub redundant: Vec<usize>,
}

/// Minimises |features · coefficients − target| by QR. Centre both first.
pub fn least_squares(features: &Matrix, target: &[f64]) -> LeastSquares {
    let lengths: Vec<f64> = (0..features.ncols()).map(|index| norm(column(features, index))).collect();
    let mut kept: Vec<usize> = (0..features.ncols()).filter(|&index| lengths[index] > 0.0).collect();
    let mut coefficients = vec![0.0; features.ncols()];
    while !kept.is_empty() {
        let unit_column = |row, index: usize| features[(row, kept[index])] / lengths[kept[index]];
        let qr = Matrix::from_fn(features.nrows(), kept.len(), unit_column).qr();
        let r = qr.r();
        if let Some(weak) = (0..kept.len()).find(|&i| i >= r.nrows() || r[(i, i)].abs() < REDUNDANT) {
            kept.remove(weak);
            continue;
        }
        let mut solution = DVector::from_column_slice(target);
        qr.q_tr_mul(&mut solution);
        r.solve_upper_triangular_mut(&mut solution.rows_mut(0, kept.len()));
        kept.iter().zip(&solution).for_each(|(&index, value)| coefficients[index] = value / lengths[index]);
        break;
    }
    LeastSquares { coefficients, redundant: (0..features.ncols()).filter(|i| !kept.contains(i)).collect() }
}

/// The same from the features' sums of products, which is far quicker. That squares the rounding error, so it
/// gives `None` unless every feature has a hundredth or so of its spread that the others cannot explain.
pub fn normal_equations(products: &Matrix, right: &[f64]) -> Option<Vec<f64>> {
    const MOST_INFLATION: f64 = 1e4;
    let factor = Cholesky::new(products.clone())?;
    let solve = |right: &[f64]| factor.solve(&DVector::from_column_slice(right));
    let is_its_own = |index: usize| {
        let unit: Vec<f64> = (0..right.len()).map(|other| f64::from(other == index)).collect();
        solve(&unit)[index] * products[(index, index)] < MOST_INFLATION
    };
    (0..right.len()).all(is_its_own).then(|| solve(right).data.into())
}

/// Solves matrix · x = right, or gives `None` unless the matrix is positive definite.
pub fn solve_positive(matrix: &Matrix, right: &[f64]) -> Option<Vec<f64>> {
    let solution = Cholesky::new(matrix.clone())?.solve(&DVector::from_column_slice(right));
    solution.iter().all(|value| value.is_finite()).then(|| solution.data.into())
}

#[derive(Clone)]
pub struct Eigenpair {
    pub value: f64,
    pub vector: Vec<f64>,
}

/// The eigenpairs of a symmetric matrix, largest first, each vector in its canonical form.
pub fn symmetric_eigen(matrix: &Matrix) -> Vec<Eigenpair> {
    const MOST_SWEEPS: usize = 10_000;
    let solved =
        (!matrix.is_empty()).then(|| SymmetricEigen::try_new(matrix.clone(), f64::EPSILON, MOST_SWEEPS));
    let Some(eigen) = solved.flatten() else { return Vec::new() };
    let mut pairs: Vec<Eigenpair> = Vec::new();
    for (index, &value) in eigen.eigenvalues.iter().enumerate() {
        let vector = canonical(column(&eigen.eigenvectors, index));
        pairs.insert(pairs.partition_point(|pair| pair.value >= value), Eigenpair { value, vector });
    }
    pairs
}

/// A direction at length 1 with its largest entry positive. Zero becomes the first axis.
pub fn canonical(direction: &[f64]) -> Vec<f64> {
    let sizes: Vec<f64> = direction.iter().map(|entry| entry.abs()).collect();
    let length = norm(direction).copysign(direction[argmax(&sizes)]);
    let entry =
        |index: usize| if length == 0.0 { f64::from(index == 0) } else { direction[index] / length + 0.0 };
    (0..direction.len()).map(entry).collect()
}

/// Adds `size` times the direction's product with itself to a matrix's cells.
#[inline(never)]
pub fn add_square(cells: &mut [f64], direction: &[f64], size: f64) {
    let (pairs, odd) = direction.as_chunks::<2>();
    for (line, &across) in cells.chunks_exact_mut(direction.len()).zip(direction) {
        if across == 0.0 {
            continue;
        }
        let (factor, (sums, last)) = (size * across, line.as_chunks_mut::<2>());
        let (factors, mut at) = (f64x2::from_array([factor, factor]), 0);
        while at < sums.len() && at < pairs.len() {
            sums[at] = (f64x2::from_array(sums[at]) + factors * f64x2::from_array(pairs[at])).to_array();
            at += 1;
        }
        if let ([sum], [value]) = (last, odd) {
            *sum += factor * value;
        }
    }
}
