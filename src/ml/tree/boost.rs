//! Gradient boosting with XGBoost's second-order rule: each tree is one Newton step on what is left over.

use std::rc::Rc;

use super::{Cart, Criterion, Growth, Limits, Node, leaf};
use crate::math::Matrix;
use crate::math::random::Seed;
use crate::math::stats::mean;
use crate::ml::linear::Loss;
use crate::ml::{Algorithm, Position, Stop, Work};

#[derive(Clone, Copy)]
pub struct Recipe {
    pub loss: Loss,
    pub rounds: usize,
    pub max_depth: usize,
    pub rate: f64,
    /// Added to each leaf's curvature, which shrinks the values of small leaves.
    pub lambda: f64,
    /// The least gain that a cut must bring.
    pub gamma: f64,
    /// The least curvature that a leaf must hold.
    pub least_weight: f64,
}

pub struct Boosting {
    pub recipe: Recipe,
    /// Where every score begins: the mean, or even odds.
    pub base: f64,
    pub cart: Cart,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Measure,
    Fit,
    Add,
}

#[derive(Clone)]
pub struct State {
    pub trees: Vec<Rc<[Node]>>,
    /// How many of them are in the scores.
    pub added: usize,
    pub scores: Vec<f64>,
    /// The loss's slope and curvature at each row, as last measured.
    pub slopes: Vec<f64>,
    pub bends: Vec<f64>,
    pub next: Phase,
    loss: f64,
    growth: Option<(Rc<Cart>, Growth)>,
}

impl Boosting {
    pub fn new(features: Matrix, targets: Vec<f64>, recipe: Recipe) -> Self {
        let criterion = Criterion::Newton { lambda: recipe.lambda, least_weight: recipe.least_weight };
        let (base, classes) = if recipe.loss == Loss::Logistic { (0.0, 2) } else { (mean(&targets), 0) };
        let cart = Cart::new(
            features,
            targets,
            classes,
            Limits { criterion, max_depth: recipe.max_depth, smallest_leaf: 1 },
        );
        Self { recipe, base, cart }
    }

    pub fn targets(&self) -> &[f64] {
        &self.cart.targets
    }

    /// What a leaf adds to the score.
    pub fn value(&self, leaf: &Node) -> f64 {
        let [slope, bend] = leaf.tally.sums();
        -self.recipe.rate * slope / (bend + self.recipe.lambda).max(1e-300) + 0.0
    }

    pub fn score(&self, trees: &[Rc<[Node]>], point: &[f64]) -> f64 {
        trees.iter().fold(self.base, |score, tree| score + self.value(leaf(tree, point)))
    }

    /// The mean squared error, or the mean log loss.
    pub fn loss(&self, scores: &[f64], targets: &[f64]) -> f64 {
        let losses: Vec<f64> =
            scores.iter().zip(targets).map(|(&score, &target)| self.recipe.loss.of(score, target)).collect();
        mean(&losses) * if self.recipe.loss == Loss::Squared { 2.0 } else { 1.0 }
    }

    /// Gives the tree once it is whole.
    fn fit(&self, state: &mut State, budget: &mut Work) -> Option<Vec<Node>> {
        let (errors, growth) = state.growth.get_or_insert_with(|| {
            let (features, targets, bends) =
                (self.cart.features.clone(), state.slopes.clone(), state.bends.clone());
            let orders = self.cart.orders.clone();
            let errors = Cart { orders, features, targets, bends, logs: Vec::new(), classes: 0, ..self.cart };
            let growth = errors.begin(self.cart.sorted());
            (errors.into(), growth)
        });
        let mut nodes = errors.go_on(growth, None, budget)?;
        state.growth = None;
        // From the bottom up, so that a weak cut survives if there is a strong one beneath it.
        for index in (0..nodes.len()).rev() {
            let Some((cut, left)) = nodes[index].split else { continue };
            let is_twig = nodes[left].split.or(nodes[left + 1].split).is_none();
            if is_twig && cut.gain * (nodes[index].tally.size as f64) < self.recipe.gamma {
                nodes[index].split = None;
            }
        }
        Some(nodes)
    }
}

impl Algorithm for Boosting {
    type State = State;
    type Event = Phase;

    fn start(&self, _: Seed) -> State {
        let scores = vec![self.base; self.cart.targets.len()];
        State {
            loss: self.loss(&scores, &self.cart.targets),
            growth: None,
            trees: Vec::new(),
            added: 0,
            scores,
            slopes: Vec::new(),
            bends: Vec::new(),
            next: Phase::Measure,
        }
    }

    fn step(&self, state: &mut State, budget: &mut Work) -> Option<Phase> {
        let (phase, loss) = (state.next, self.recipe.loss);
        budget.spend(if phase == Phase::Fit { 0 } else { 40 * state.scores.len() });
        state.next = match phase {
            Phase::Measure => {
                state.slopes = state
                    .scores
                    .iter()
                    .zip(&self.cart.targets)
                    .map(|(&score, &target)| loss.slope(score, target))
                    .collect();
                state.bends = state.scores.iter().map(|&score| loss.bend(score)).collect();
                Phase::Fit
            }
            Phase::Fit => {
                let tree = self.fit(state, budget)?;
                state.trees.push(tree.into());
                Phase::Add
            }
            Phase::Add => {
                for (index, score) in state.scores.iter_mut().enumerate() {
                    *score += self.value(self.cart.leaf_of_row(&state.trees[state.added], index));
                }
                (state.added, state.loss) = (state.added + 1, self.loss(&state.scores, &self.cart.targets));
                Phase::Measure
            }
        };
        Some(phase)
    }

    fn stop(&self, state: &State) -> Option<Stop> {
        self.cart.flaw.map(Stop::Degenerate).or((state.added >= self.recipe.rounds).then_some(Stop::Finished))
    }

    fn position(&self, state: &State) -> Position {
        Position {
            next: state.next as usize,
            between_rounds: state.next == Phase::Measure,
            iteration: state.added as u64,
            loss: Some(state.loss),
        }
    }

    fn bytes(&self, state: &State) -> usize {
        24 * state.scores.len() + 16 * state.trees.len()
    }
}
