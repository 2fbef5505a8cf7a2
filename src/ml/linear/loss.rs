//! Linear and logistic regression: the same unit, judged by different losses.

use super::Unit;
use crate::data::Dataset;
use crate::math::linalg::{least_squares, solve_positive};
use crate::math::stats::{Scaler, Scaling, deviation, extent};
use crate::math::{Matrix, column, dot, norm, sigmoid, softplus, square};
use crate::ml::Flaw;
use crate::ml::descent::{Objective, State};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loss {
    /// Half the squared error.
    Squared,
    /// The log loss, for a target that is a share of successes.
    Logistic,
}

impl Loss {
    pub fn predict(self, score: f64) -> f64 {
        match self {
            Self::Squared => score,
            Self::Logistic => sigmoid(score),
        }
    }

    pub fn of(self, score: f64, target: f64) -> f64 {
        match self {
            Self::Squared => square(score - target) / 2.0,
            Self::Logistic => target * softplus(-score) + (1.0 - target) * softplus(score),
        }
    }

    /// The derivative by the score. For both losses it is simply the error.
    pub fn slope(self, score: f64, target: f64) -> f64 {
        self.predict(score) - target
    }

    /// The second derivative by the score.
    pub fn bend(self, score: f64) -> f64 {
        match self {
            Self::Squared => 1.0,
            Self::Logistic => sigmoid(score) * sigmoid(-score),
        }
    }
}

/// The mean loss over individuals, plus `penalty`/2 times the squared weights.
/// A point is the weights of the scaled features, then the bias.
pub struct Regression {
    pub kind: Loss,
    pub scaler: Scaler,
    pub penalty: f64,
    /// How many individuals the rows stand for.
    pub individuals: f64,
    /// Features that repeat others, which leaves the weights not unique.
    pub redundant: Vec<usize>,
    /// Each row's scaled features and then a 1, for the bias.
    inputs: Vec<f64>,
    targets: Vec<f64>,
    sizes: Vec<f64>,
    spread: f64,
    flaw: Option<Flaw>,
    split_by_one_feature: bool,
}

/// One row, as the loss sees it.
pub struct Group<'a> {
    pub inputs: &'a [f64],
    pub target: f64,
    pub size: f64,
}

impl Regression {
    pub fn new(data: &Dataset, kind: Loss, scaling: Scaling, penalty: f64) -> Self {
        let features = data.features();
        let scaler = Scaler::fit(&features, scaling);
        let sizes = data.trials().map_or_else(|| vec![1.0; data.len()], <[f64]>::to_vec);
        let targets: Vec<f64> =
            data.target().iter().zip(&sizes).map(|(target, size)| target / size).collect();
        let mut inputs = Vec::new();
        for row in 0..data.len() {
            inputs.extend(
                (0..features.ncols()).map(|col| scaler.forward(col, features[(row, col)])).chain([1.0]),
            );
        }
        let logistic = kind == Loss::Logistic;
        let one_class =
            logistic && [0.0, 1.0].iter().any(|class| targets.iter().all(|target| target == class));
        Self {
            kind,
            penalty,
            individuals: sizes.iter().sum::<f64>().max(1.0),
            redundant: least_squares(&Scaler::fit(&features, Scaling::Centre).apply(&features), &targets)
                .redundant,
            spread: Some(deviation(&targets)).filter(|&spread| spread > 0.0).unwrap_or(1.0),
            flaw: Flaw::of_features(&features).or(one_class.then_some(Flaw::OneClass)),
            split_by_one_feature: logistic
                && (0..features.ncols()).any(|i| splits(column(&features, i), &targets)),
            scaler,
            inputs,
            targets,
            sizes,
        }
    }

    pub fn groups(&self) -> impl Iterator<Item = Group<'_>> {
        let rows = self.inputs.chunks_exact(self.scaler.scale.len() + 1).zip(&self.targets).zip(&self.sizes);
        rows.map(|((inputs, &target), &size)| Group { inputs, target, size })
    }

    /// The model in the data's own units.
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

    /// Whether some unit parts the successes from the failures, as far as can be seen from here.
    /// Scaling that unit up then lowers an unpenalised loss for ever.
    pub fn is_separable(&self, point: &[f64]) -> bool {
        let on_own_side = |group: Group| match dot(point, group.inputs) {
            score if score > 0.0 => group.target == 1.0,
            score => score < 0.0 && group.target == 0.0,
        };
        self.kind == Loss::Logistic
            && self.penalty == 0.0
            && (self.split_by_one_feature || self.groups().all(on_own_side))
    }
}

/// Whether all the failures lie to one side of all the successes, allowing them to touch.
fn splits(values: &[f64], shares: &[f64]) -> bool {
    let reach =
        |absent: f64| extent(values.iter().zip(shares).filter(|(_, s)| **s != absent).map(|(&x, _)| x));
    let (Some(failures), Some(successes)) = (reach(1.0), reach(0.0)) else { return false };
    failures != successes && (failures[1] <= successes[0] || successes[1] <= failures[0])
}

impl Objective for Regression {
    fn loss(&self, point: &[f64]) -> f64 {
        let total: f64 = self.groups().map(|g| g.size * self.kind.of(dot(point, g.inputs), g.target)).sum();
        let weights = &point[..point.len() - 1];
        total / self.individuals + self.penalty / 2.0 * dot(weights, weights)
    }

    fn gradient(&self, point: &[f64], gradient: &mut [f64]) {
        gradient.fill(0.0);
        for group in self.groups() {
            let error = group.size * self.kind.slope(dot(point, group.inputs), group.target);
            gradient.iter_mut().zip(group.inputs).for_each(|(sum, input)| *sum += error * input);
        }
        gradient.iter_mut().for_each(|sum| *sum /= self.individuals);
        (0..point.len() - 1).for_each(|weight| gradient[weight] += self.penalty * point[weight]);
    }

    fn curvature(&self, point: &[f64]) -> Matrix {
        let count = point.len();
        let mut curvature = Matrix::zeros(count, count);
        for group in self.groups() {
            let bend = group.size / self.individuals * self.kind.bend(dot(point, group.inputs));
            for (cell, sum) in curvature.iter_mut().enumerate() {
                *sum += bend * group.inputs[cell / count] * group.inputs[cell % count];
            }
        }
        (0..count - 1).for_each(|weight| curvature[(weight, weight)] += self.penalty);
        // A redundant weight has no curvature of its own. Lending it some makes Newton leave it be.
        self.redundant
            .iter()
            .filter(|_| self.penalty == 0.0)
            .for_each(|&weight| curvature[(weight, weight)] += 1.0);
        curvature
    }

    /// Newton's step measures how far off the optimum is; that must be small in the data's own units too.
    fn is_level(&self, point: &[f64], gradient: &[f64]) -> bool {
        if norm(gradient) > 1e-4 * self.spread || self.is_separable(point) {
            return false;
        }
        let Some(distance) = solve_positive(&self.curvature(point), gradient) else { return false };
        let near = self.unit(&distance).to_point().iter().all(|gap| gap.abs() < 2e-5);
        norm(&distance) < 4e-15 * norm(point) || (near && norm(&distance) < 1e-4 * self.spread)
    }

    fn usual_loss(&self) -> f64 {
        square(self.spread) / 2.0
    }

    fn flaw(&self, state: &State) -> Option<Flaw> {
        // Long enough to watch the weights run away.
        const SEPARATION_SHOWN: u64 = 10;
        let runaway = state.iteration >= SEPARATION_SHOWN && self.is_separable(&state.point);
        self.flaw.or(runaway.then_some(Flaw::Separable))
    }

    fn cost(&self) -> usize {
        self.inputs.len() * if self.kind == Loss::Logistic { 40 } else { 4 }
    }
}
