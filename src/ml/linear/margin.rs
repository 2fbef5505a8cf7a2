//! How much room there is between two classes, which bounds the perceptron's mistakes.

use crate::math::{argmax, dot, norm, square, squared_distance};

/// Both lengths are measured with a constant 1 added to each point, standing for the bias.
#[derive(Clone, Copy)]
pub struct Margin {
    /// Some unit vector keeps every point at least this far on its own side.
    pub width: f64,
    /// The length of the longest point.
    pub radius: f64,
}

impl Margin {
    /// The widest margin is the distance from the origin to the hull of the points, each times its
    /// sign. This closes in on it by moving weight from the farthest corner to the nearest (Mitchell,
    /// Demyanov and Malozemov's method). `None` when no separator turns up.
    pub fn find(points: &[Vec<f64>], signs: &[f64]) -> Option<Self> {
        const MOST_WORK: usize = 200_000;
        let signed = |(x, y): (&Vec<f64>, &f64)| x.iter().chain(&[1.0]).map(|x| y * x).collect();
        let corners: Vec<Vec<f64>> = points.iter().zip(signs).map(signed).collect();
        let radius = corners.iter().map(|corner| norm(corner)).fold(0.0, f64::max);
        let mut inside = corners.first()?.clone();
        let mut shares: Vec<f64> = (0..corners.len()).map(|index| f64::from(index == 0)).collect();
        let (mut width, mut nearness) = (0.0, shares.clone());
        for _ in 0..(MOST_WORK / corners.len()).max(200) {
            nearness.iter_mut().zip(&corners).for_each(|(near, corner)| *near = -dot(corner, &inside));
            let (nearest, length) = (argmax(&nearness), norm(&inside));
            if length < 1e-9 * radius || width > 0.999 * length {
                break;
            }
            width = f64::max(width, -nearness[nearest] / length);
            let in_use = (0..corners.len()).filter(|&index| shares[index] > 0.0);
            let farthest = in_use.min_by(|&a, &b| nearness[a].total_cmp(&nearness[b]))?;
            let (to, from) = (&corners[nearest], &corners[farthest]);
            let best =
                (nearness[nearest] - nearness[farthest]) / squared_distance(to, from).max(f64::MIN_POSITIVE);
            let moved = best.min(shares[farthest]);
            shares[farthest] -= moved;
            shares[nearest] += moved;
            (0..inside.len()).for_each(|i| inside[i] += moved * (to[i] - from[i]));
        }
        (width > 1e-9 * radius).then_some(Self { width, radius })
    }

    /// Novikoff's bound: from zero weights, the perceptron makes at most this many mistakes.
    pub fn most_mistakes(&self) -> f64 {
        square(self.radius / self.width)
    }
}
