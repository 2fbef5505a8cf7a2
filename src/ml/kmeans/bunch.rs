//! Neighbouring points, kept in bunches. Most bunches lie wholly within one centre's cell, and can be
//! assigned in one go with the very result that assigning each point would give.

use crate::math::nearest::Grouped;
use crate::math::stats::extent;
use crate::math::{Matrix, argmax, column, square};

pub const BUNCH: usize = 64;

pub struct Bunch {
    pub rows: Vec<u32>,
    pub points: Grouped,
    /// Each feature's sum and mean.
    pub sums: Vec<f64>,
    pub mean: Vec<f64>,
    /// The sum of squared distances from the mean, and the longest of those distances.
    pub scatter: f64,
    radius: f64,
}

impl Bunch {
    pub fn all(points: &Matrix) -> Vec<Self> {
        neighbourly_order(points).chunks(BUNCH).map(|rows| Self::new(points, rows)).collect()
    }

    #[inline(never)]
    fn new(points: &Matrix, rows: &[u32]) -> Self {
        let (mut sums, mut mean, mut squares) = (Vec::new(), Vec::new(), vec![0.0; rows.len()]);
        for values in (0..points.ncols()).map(|feature| column(points, feature)) {
            let sum: f64 = rows.iter().map(|&row| values[row as usize]).sum();
            let middle = sum / rows.len() as f64;
            squares
                .iter_mut()
                .zip(rows)
                .for_each(|(total, &row)| *total += square(values[row as usize] - middle));
            sums.push(sum);
            mean.push(middle);
        }
        let radius = squares[argmax(&squares)].sqrt();
        Self {
            rows: rows.to_vec(),
            points: Grouped::new(points, rows),
            sums,
            mean,
            scatter: squares.iter().sum(),
            radius,
        }
    }

    /// The centre that is surely nearest to every point, with its squared distance from the mean.
    /// By the triangle inequality, that is so when the runner-up is more than a diameter further off.
    pub fn sole_centre(&self, centres: &[f64]) -> Option<(usize, f64)> {
        let (mean, mut nearest, mut least, mut runner_up) =
            (self.mean.as_slice(), 0, f64::INFINITY, f64::INFINITY);
        for cluster in 0..centres.len() / mean.len() {
            let mut distance = 0.0;
            for feature in 0..mean.len() {
                distance += square(mean[feature] - centres[cluster * mean.len() + feature]);
            }
            if distance < least {
                (nearest, least, runner_up) = (cluster, distance, least);
            } else if distance < runner_up {
                runner_up = distance;
            }
        }
        const ROUNDING: f64 = 1.0 + 1e-9;
        (runner_up.sqrt() > ROUNDING * (least.sqrt() + 2.0 * self.radius)).then_some((nearest, least))
    }
}

/// The rows along a Z-shaped curve through a grid over the first two features.
fn neighbourly_order(points: &Matrix) -> Vec<u32> {
    // A few points to a cell.
    let bits = (points.nrows().max(4).ilog2() / 2).min(8);
    let interleaved: Vec<usize> =
        (0..1 << bits).map(|at: usize| (0..bits).map(|bit| (at >> bit & 1) << (2 * bit)).sum()).collect();
    let mut cells = vec![0; points.nrows()];
    for feature in 0..points.ncols().min(2) {
        let values = column(points, feature);
        let [low, high] = extent(values.iter().copied()).unwrap_or_default();
        let scale = 0.999 * interleaved.len() as f64 / (high - low);
        cells.iter_mut().zip(values).for_each(|(cell, value)| {
            *cell |= interleaved[((value - low) * scale) as usize % interleaved.len()] << feature
        });
    }
    // A counting sort.
    let mut starts = vec![0; (1 << (2 * bits)) + 1];
    cells.iter().for_each(|&cell| starts[cell + 1] += 1);
    (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
    let mut order = vec![0; cells.len()];
    for (row, &cell) in cells.iter().enumerate() {
        order[starts[cell]] = row as u32;
        starts[cell] += 1;
    }
    order
}
