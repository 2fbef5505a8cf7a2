//! Logistic regression for ordered outcomes (proportional odds). One score serves every grade, and the
//! chance of being above grade j is sigmoid(score − threshold j).

use std::borrow::Cow;

use super::{Design, Loss, separation};
use crate::math::linalg::{add_square, solve_positive};
use crate::math::stats::Scaling;
use crate::math::{Matrix, dot, norm, sigmoid, softplus};
use crate::ml::Flaw;
use crate::ml::descent::{Objective, State};

/// The mean log loss over individuals. A point is the weights of the scaled features, then the thresholds.
pub struct Ordinal {
    pub design: Design,
    pub individuals: f64,
    grades: usize,
    /// The rows that stand for anyone, each with its grade and how many.
    rows: Vec<(usize, usize, f64)>,
    flaw: Option<Flaw>,
    separable: bool,
}

impl Ordinal {
    pub fn new(features: &Matrix, labels: &[usize], counts: &[f64], grades: usize) -> Self {
        let rows: Vec<_> = (0..labels.len())
            .filter(|&row| counts[row] > 0.0)
            .map(|row| (row, labels[row], counts[row]))
            .collect();
        let seen = match rows.len() == labels.len() {
            true => Cow::Borrowed(features),
            false => Cow::Owned(Matrix::from_fn(rows.len(), features.ncols(), |at, feature| {
                features[(rows[at].0, feature)]
            })),
        };
        let seen_labels: Vec<usize> = rows.iter().map(|&(_, grade, _)| grade).collect();
        let missing = (0..grades).any(|grade| !seen_labels.contains(&grade)).then_some(Flaw::MissingClass);
        let mut model = Self {
            design: Design::new(features, Scaling::Standard),
            individuals: counts.iter().sum::<f64>().max(1.0),
            flaw: Flaw::of_classes(&seen, &seen_labels).or(missing),
            grades,
            rows,
            separable: false,
        };
        model.separable = separation::holds_for_rows(&seen, model.design.width() + grades, &|rows| {
            let demands = |&at: &usize| {
                let ((row, grade, _), mut margins) = (model.rows[at], model.no_margins());
                let count = model.margins(row, grade, &mut margins);
                margins.into_iter().take(count).map(|(_, way)| way)
            };
            rows.iter().flat_map(demands).collect()
        });
        model
    }

    fn features(&self) -> usize {
        self.design.width() - 1
    }

    /// A row wants its score above the threshold below its grade, and below the one above. Each of those
    /// margins is the dot product of the point with a direction. Writes the directions, and says how many there are.
    fn margins(&self, row: usize, grade: usize, margins: &mut [Margin; 2]) -> usize {
        let (features, mut count) = (&self.design.row(row)[..self.features()], 0);
        for (threshold, side) in [(grade.wrapping_sub(1), 1.0), (grade, -1.0)] {
            if threshold < self.grades - 1 {
                let (weights, thresholds) = margins[count].1.split_at_mut(features.len());
                (0..features.len()).for_each(|at| weights[at] = side * features[at]);
                thresholds.fill(-0.0 * side);
                (thresholds[threshold], count) = (-side, count + 1);
            }
        }
        count
    }

    fn no_margins(&self) -> [Margin; 2] {
        [0.0; 2].map(|value| (value, vec![0.0; self.features() + self.grades - 1]))
    }

    /// The weights and the thresholds in the data's own units.
    pub fn unscaled(&self, point: &[f64]) -> (Vec<f64>, Vec<f64>) {
        let (weights, thresholds) = point.split_at(self.features());
        let unit = self.design.unit(&[weights, &[0.0]].concat());
        (unit.weights, thresholds.iter().map(|threshold| threshold - unit.bias).collect())
    }

    /// The log-odds of being above each grade but the last, for features in the data's own units.
    pub fn log_odds(&self, point: &[f64], features: &[f64]) -> Vec<f64> {
        let score = dot(point, &self.design.scaler.forward_row(features));
        point[self.features()..].iter().map(|threshold| score - threshold).collect()
    }

    pub fn probabilities(&self, point: &[f64], features: &[f64]) -> Vec<f64> {
        let above: Vec<f64> = [1.0]
            .into_iter()
            .chain(self.log_odds(point, features).into_iter().map(sigmoid))
            .chain([0.0])
            .collect();
        above.array_windows().map(|[this, next]| this - next).collect()
    }

    /// Visits each row with its share of the individuals, its margins with their values, and the
    /// width of its grade, which is endless for the first and the last.
    fn each_row(&self, point: &[f64], visit: &mut dyn FnMut(f64, &[Margin], f64)) {
        let mut room = self.no_margins();
        for &(row, grade, count) in &self.rows {
            let used = self.margins(row, grade, &mut room);
            let margins = &mut room[..used];
            margins.iter_mut().for_each(|(value, way)| *value = dot(point, way));
            let width =
                if let [(lower, _), (upper, _)] = margins[..] { lower + upper } else { f64::INFINITY };
            visit(count / self.individuals, margins, width);
        }
    }
}

type Margin = (f64, Vec<f64>);

impl Objective for Ordinal {
    /// A grade's chance is sigmoid(lower margin) × sigmoid(upper margin) × (1 − exp(−width)).
    fn loss(&self, point: &[f64]) -> f64 {
        let mut loss = 0.0;
        self.each_row(point, &mut |share, margins, width| {
            loss += share
                * (margins.iter().map(|(value, _)| softplus(-value)).sum::<f64>()
                    - libm::log(-libm::expm1(-width)));
        });
        loss
    }

    fn gradient(&self, point: &[f64], gradient: &mut [f64]) {
        gradient.fill(0.0);
        self.each_row(point, &mut |share, margins, width| {
            for (value, way) in margins {
                let slope = -share * (sigmoid(-value) + 1.0 / libm::expm1(width));
                gradient.iter_mut().zip(way).for_each(|(sum, way)| *sum += slope * way);
            }
        });
    }

    fn curvature(&self, point: &[f64]) -> Matrix {
        let (mut curvature, mut both) = (Matrix::zeros(point.len(), point.len()), vec![0.0; point.len()]);
        self.each_row(point, &mut |share, margins, width| {
            let squeeze = 1.0 / libm::expm1(width);
            // Each margin bends the loss along itself, and a narrow grade along their sum, which has only thresholds.
            margins.iter().for_each(|(value, way)| {
                add_square(curvature.as_mut_slice(), way, share * Loss::Logistic.bend(*value))
            });
            if let [(_, lower), (_, upper)] = margins {
                (self.features()..both.len()).for_each(|at| both[at] = lower[at] + upper[at]);
                add_square(curvature.as_mut_slice(), &both, share * squeeze * (1.0 + squeeze));
            }
        });
        self.design.redundant.iter().for_each(|&weight| curvature[(weight, weight)] += 1.0);
        curvature
    }

    fn is_level(&self, point: &[f64], gradient: &[f64]) -> bool {
        let is_near = |distance: Vec<f64>| {
            let (weights, thresholds) = self.unscaled(&distance);
            norm(&distance) < 1e-13 * norm(point) || norm(&[weights, thresholds, distance].concat()) < 2e-5
        };
        !self.separable && solve_positive(&self.curvature(point), gradient).is_some_and(is_near)
    }

    fn usual_loss(&self) -> f64 {
        libm::log(self.grades as f64)
    }

    fn flaw(&self, state: &State) -> Option<Flaw> {
        self.flaw
            .or((self.separable && state.iteration >= separation::ITERATIONS_SHOWN)
                .then_some(Flaw::Separable))
    }

    fn cost(&self) -> usize {
        self.design.cells() * 200
    }
}
