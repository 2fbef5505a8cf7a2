//! Regression, Adaline, the perceptron, logistic regression and the SVM: the same unit, judged by different losses.

use super::{Design, separation};
use crate::data::Dataset;
use crate::math::linalg::{add_square, solve_positive};
use crate::math::stats::{Scaling, deviation};
use crate::math::{Matrix, dot, norm, sigmoid, softplus, square};
use crate::ml::Flaw;
use crate::ml::descent::{Objective, State};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loss {
    /// Half the squared error.
    Squared,
    /// The log loss, for a target that is a share of successes.
    Logistic,
    /// For a target of −1 or +1: how far the score is on the wrong side of zero.
    Perceptron,
    /// For a target of −1 or +1: how far the score falls short of it.
    Hinge,
}

impl Loss {
    pub fn predict(self, score: f64) -> f64 {
        match self {
            Self::Logistic => sigmoid(score),
            _ => score,
        }
    }

    pub fn of(self, score: f64, target: f64) -> f64 {
        match self {
            Self::Squared => square(score - target) / 2.0,
            Self::Logistic => target * softplus(-score) + (1.0 - target) * softplus(score),
            Self::Perceptron => (-target * score).max(0.0),
            Self::Hinge => (1.0 - target * score).max(0.0),
        }
    }

    /// The derivative by the score. For the smooth losses it is simply the error.
    pub fn slope(self, score: f64, target: f64) -> f64 {
        match self {
            Self::Squared | Self::Logistic => self.predict(score) - target,
            // A score of exactly zero counts as a mistake, or the zero start would never move.
            Self::Perceptron => -target * f64::from(target * score <= 0.0),
            Self::Hinge => -target * f64::from(target * score < 1.0),
        }
    }

    /// The second derivative by the score.
    pub fn bend(self, score: f64) -> f64 {
        match self {
            Self::Squared => 1.0,
            Self::Logistic => sigmoid(score) * sigmoid(-score),
            Self::Perceptron | Self::Hinge => 0.0,
        }
    }
}

/// The mean loss over individuals, plus `penalty`/2 times the squared weights.
/// A point is the weights of the scaled features, then the bias.
pub struct Regression {
    pub kind: Loss,
    pub design: Design,
    pub penalty: f64,
    /// How many individuals the rows stand for.
    pub individuals: f64,
    targets: Vec<f64>,
    sizes: Vec<f64>,
    spread: f64,
    flaw: Option<Flaw>,
    /// Whether the loss falls for ever as some unit is scaled up.
    separable: bool,
}

/// One row, as the loss sees it.
pub struct Group<'a> {
    pub inputs: &'a [f64],
    pub target: f64,
    pub size: f64,
}

impl Regression {
    pub fn squared(data: &Dataset, scaling: Scaling) -> Self {
        let features = data.features();
        let sizes = data.trials().map_or_else(|| vec![1.0; data.len()], <[f64]>::to_vec);
        let targets: Vec<f64> =
            data.target().iter().zip(&sizes).map(|(target, size)| target / size).collect();
        Self {
            kind: Loss::Squared,
            design: Design::new(&features, scaling),
            penalty: 0.0,
            individuals: sizes.iter().sum::<f64>().max(1.0),
            spread: Some(deviation(&targets)).filter(|&spread| spread > 0.0).unwrap_or(1.0),
            flaw: Flaw::of_features(&features),
            separable: false,
            targets,
            sizes,
        }
    }

    pub fn logistic(data: &Dataset, scaling: Scaling, penalty: f64) -> Self {
        let rows = Self::squared(data, scaling);
        let one_class = [0.0, 1.0].iter().any(|class| rows.targets.iter().all(|target| target == class));
        // Successes want their score higher, and failures want it lower.
        let mut demands: Vec<Vec<f64>> = Vec::new();
        for (inputs, &share) in Design::new(&data.features(), Scaling::Standard).rows().zip(&rows.targets) {
            demands.extend((share > 0.0).then(|| inputs.to_vec()));
            demands.extend((share < 1.0).then(|| inputs.iter().map(|input| -input).collect()));
        }
        let (flaw, separable) = (
            rows.flaw.or(one_class.then_some(Flaw::OneClass)),
            penalty == 0.0 && separation::is_separable(&demands),
        );
        Self { kind: Loss::Logistic, penalty, flaw, separable, ..rows }
    }

    /// For two classes, whose targets become −1 and +1.
    pub fn signed(data: &Dataset, kind: Loss, scaling: Scaling) -> Self {
        let (rows, targets) = (Self::squared(data, scaling), super::signs(&data.labels()));
        let one_class = targets.iter().all(|sign| *sign == targets[0]).then_some(Flaw::OneClass);
        Self { kind, targets, spread: 1.0, flaw: rows.flaw.or(one_class), ..rows }
    }

    pub fn target(&self, row: usize) -> f64 {
        self.targets[row]
    }

    pub fn groups(&self) -> impl Iterator<Item = Group<'_>> {
        let rows = self.design.rows().zip(&self.targets).zip(&self.sizes);
        rows.map(|((inputs, &target), &size)| Group { inputs, target, size })
    }

    /// What keeps any model from being fitted to these rows.
    pub fn data_flaw(&self) -> Option<Flaw> {
        self.flaw
    }

    /// The gradient as it looks from some of the rows.
    pub fn gradient_over(&self, rows: &mut dyn Iterator<Item = usize>, point: &[f64], gradient: &mut [f64]) {
        gradient.fill(0.0);
        let mut individuals = 0.0;
        for row in rows {
            let inputs = self.design.row(row);
            let error = self.sizes[row] * self.kind.slope(dot(point, inputs), self.targets[row]);
            gradient.iter_mut().zip(inputs).for_each(|(sum, input)| *sum += error * input);
            individuals += self.sizes[row];
        }
        gradient.iter_mut().for_each(|sum| *sum /= f64::max(individuals, 1.0));
        (0..point.len() - 1).for_each(|weight| gradient[weight] += self.penalty * point[weight]);
    }
}

impl Objective for Regression {
    fn loss(&self, point: &[f64]) -> f64 {
        let total: f64 = self.groups().map(|g| g.size * self.kind.of(dot(point, g.inputs), g.target)).sum();
        let weights = &point[..point.len() - 1];
        total / self.individuals + self.penalty / 2.0 * dot(weights, weights)
    }

    fn gradient(&self, point: &[f64], gradient: &mut [f64]) {
        self.gradient_over(&mut (0..self.targets.len()), point, gradient);
    }

    fn curvature(&self, point: &[f64]) -> Matrix {
        let count = point.len();
        let mut curvature = Matrix::zeros(count, count);
        for group in self.groups() {
            let bend = group.size / self.individuals * self.kind.bend(dot(point, group.inputs));
            add_square(curvature.as_mut_slice(), group.inputs, bend);
        }
        (0..count - 1).for_each(|weight| curvature[(weight, weight)] += self.penalty);
        // A redundant weight has no curvature of its own. Lending it some makes Newton leave it be.
        self.design
            .redundant
            .iter()
            .filter(|_| self.penalty == 0.0)
            .for_each(|&weight| curvature[(weight, weight)] += 1.0);
        curvature
    }

    /// Newton's step measures how far off the optimum is; that must be small in the data's own units too.
    fn is_level(&self, point: &[f64], gradient: &[f64]) -> bool {
        if norm(gradient) > 1e-4 * self.spread || self.separable {
            return false;
        }
        let Some(distance) = solve_positive(&self.curvature(point), gradient) else { return false };
        let near = self.design.is_negligible(&distance);
        norm(&distance) < 4e-15 * norm(point) || (near && norm(&distance) < 1e-4 * self.spread)
    }

    fn usual_loss(&self) -> f64 {
        square(self.spread) / 2.0
    }

    fn flaw(&self, state: &State) -> Option<Flaw> {
        let runaway = self.separable && state.iteration >= separation::ITERATIONS_SHOWN;
        self.flaw.or(runaway.then_some(Flaw::Separable))
    }

    fn cost(&self) -> usize {
        self.design.cells() * if self.kind == Loss::Logistic { 40 } else { 4 }
    }
}
