//! The least-squares line in closed form: no guessing, four steps.

use super::Unit;
use crate::math::linalg::{least_squares, normal_equations};
use crate::math::random::Seed;
use crate::math::stats::{Scaler, means};
use crate::math::strips::products;
use crate::math::{Matrix, column, dot};
use crate::ml::{Algorithm, Flaw, Position, Stop, Work};

/// In cells.
const LARGE: usize = 10_000;

pub struct LeastSquares {
    features: Matrix,
    target: Vec<f64>,
    flaw: Option<Flaw>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum Phase {
    Means,
    Spreads,
    Slopes,
    Intercept,
    Done,
}

#[derive(Clone)]
pub struct State {
    pub next: Phase,
    pub feature_means: Vec<f64>,
    pub target_mean: f64,
    /// Per feature, Σ(x − x̄)² and Σ(x − x̄)(y − ȳ). With one feature, their ratio is the slope.
    pub spreads: Vec<[f64; 2]>,
    products: Matrix,
    pub unit: Unit,
    /// Features that repeat others. The weights are then not unique, and these get none.
    pub redundant: Vec<usize>,
}

impl LeastSquares {
    pub fn new(features: Matrix, target: Vec<f64>) -> Self {
        Self { flaw: Flaw::of_features(&features), features, target }
    }

    /// All four steps at once. Where no line is best, the flat one through the mean.
    pub fn solve(&self) -> Unit {
        let mut state = self.start(Seed(0));
        while state.next != Phase::Done {
            self.whole_step(&mut state);
        }
        state.unit
    }

    /// The features, and then the target.
    fn columns(&self) -> Vec<&[f64]> {
        (0..self.features.ncols())
            .map(|index| column(&self.features, index))
            .chain([&self.target[..]])
            .collect()
    }

    fn centred(&self, state: &State) -> (Matrix, Vec<f64>) {
        let centre = Scaler { shift: state.feature_means.clone(), scale: vec![1.0; self.features.ncols()] };
        (centre.apply(&self.features), self.target.iter().map(|y| y - state.target_mean).collect())
    }
}

impl Algorithm for LeastSquares {
    type State = State;
    type Event = Phase;

    fn start(&self, _: Seed) -> State {
        State {
            next: Phase::Means,
            feature_means: Vec::new(),
            target_mean: 0.0,
            spreads: Vec::new(),
            products: Matrix::zeros(0, 0),
            unit: Unit::zero(self.features.ncols()),
            redundant: Vec::new(),
        }
    }

    fn step(&self, state: &mut State, budget: &mut Work) -> Option<Phase> {
        budget.spend(self.features.len() * (self.features.ncols() + 4));
        let phase = state.next;
        state.next = match phase {
            Phase::Means => {
                state.feature_means = means(&self.columns());
                state.target_mean = state.feature_means.pop().unwrap_or_default();
                Phase::Spreads
            }
            Phase::Spreads => {
                let width = self.features.ncols();
                let sums =
                    products(&self.columns(), &[&state.feature_means[..], &[state.target_mean]].concat());
                state.spreads =
                    (0..width).map(|index| [sums[(index, index)], sums[(index, width)]]).collect();
                state.products = Matrix::from_fn(width, width, |a, b| sums[(a, b)]);
                Phase::Slopes
            }
            Phase::Slopes => {
                // QR gives what the normal equations would, without squaring the rounding error, so it is used
                // wherever it is quick, or the features are too alike.
                let right: Vec<f64> = state.spreads.iter().map(|[_, xy]| *xy).collect();
                let is_large = right.len() > 1 && self.features.len() > LARGE;
                (state.unit.weights, state.redundant) =
                    match is_large.then(|| normal_equations(&state.products, &right)).flatten() {
                        Some(weights) => (weights, Vec::new()),
                        None => {
                            let (features, y) = self.centred(state);
                            let fit = least_squares(&features, &y);
                            (fit.coefficients, fit.redundant)
                        }
                    };
                Phase::Intercept
            }
            Phase::Intercept | Phase::Done => {
                state.unit.bias = state.target_mean - dot(&state.unit.weights, &state.feature_means);
                Phase::Done
            }
        };
        Some(phase)
    }

    fn stop(&self, state: &State) -> Option<Stop> {
        self.flaw.map(Stop::Degenerate).or((state.next == Phase::Done).then_some(Stop::Finished))
    }

    fn position(&self, state: &State) -> Position {
        Position { next: state.next as usize, between_rounds: true, iteration: state.next as u64, loss: None }
    }

    fn bytes(&self, _: &State) -> usize {
        8 * self.features.ncols() * (self.features.ncols() + 5)
    }
}
