//! CART: split the rows by the best single question, then do the same to each part.

mod split;

use std::ops::Range;

pub use split::{Criterion, Cut, Sweep, Tally};

use super::{Algorithm, Flaw, Position, Stop, Work};
use crate::math::random::Seed;
use crate::math::{Matrix, column};

pub struct Cart {
    pub features: Matrix,
    targets: Vec<f64>,
    /// Zero when the target is a quantity.
    classes: usize,
    pub limits: Limits,
    flaw: Option<Flaw>,
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub criterion: Criterion,
    pub max_depth: usize,
    pub smallest_leaf: usize,
}

#[derive(Clone)]
pub struct Node {
    pub tally: Tally,
    pub depth: usize,
    /// The cut and the left child. The right child is the node after it.
    pub split: Option<(Cut, usize)>,
    /// Where this node's rows lie in each feature's order.
    span: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Pick,
    Try,
    Split,
}

#[derive(Clone)]
pub struct State {
    /// Level by level, which is also the order in which they are picked.
    pub nodes: Vec<Node>,
    /// The node being worked on, or about to be. `None` once the tree is grown.
    pub current: Option<usize>,
    /// How many features have been swept in that node, and the cut that is ahead.
    pub tried: usize,
    pub best: Option<Cut>,
    pub by_hand: bool,
    pub next: Phase,
    /// For each feature, the rows in rising order within each node: sorted once, then only parted.
    orders: Vec<Vec<u32>>,
    splits: u64,
}

#[derive(Clone)]
pub enum Event {
    Picked,
    /// `rival` is the cut that was ahead before this feature was swept.
    Tried {
        feature: usize,
        cuts: usize,
        best: Option<Cut>,
        rival: Option<Cut>,
    },
    Split {
        node: usize,
    },
}

impl Cart {
    pub fn new(features: Matrix, targets: Vec<f64>, classes: usize, limits: Limits) -> Self {
        let labels: Vec<usize> = targets.iter().map(|&class| class as usize).collect();
        let flaw =
            if classes == 0 { Flaw::of_features(&features) } else { Flaw::of_classes(&features, &labels) };
        Self { features, targets, classes, limits, flaw }
    }

    pub fn sweep<'a>(&'a self, state: &'a State, node: usize, feature: usize) -> Sweep<'a> {
        Sweep {
            feature,
            values: column(&self.features, feature),
            targets: &self.targets,
            rows: &state.orders[feature][state.nodes[node].span.clone()],
            tally: &state.nodes[node].tally,
            criterion: self.limits.criterion,
            smallest_leaf: self.limits.smallest_leaf,
        }
    }

    /// The two sides of a cut that has not been made.
    pub fn sides(&self, state: &State, node: usize, cut: &Cut) -> [Tally; 2] {
        let (left, right) = self.sweep(state, node, cut.feature).rows.split_at(cut.left_size);
        [left, right].map(|rows| self.tally(rows))
    }

    /// Makes the allowed cut nearest to `threshold` the next split, in place of the best one.
    pub fn cut_by_hand(&self, state: &mut State, feature: usize, threshold: f64) {
        let Some(node) = state.current.filter(|_| feature < self.features.ncols()) else { return };
        let (mut nearest, miss) = (None::<Cut>, |cut: &Cut| (cut.threshold - threshold).abs());
        self.sweep(state, node, feature).for_each(|cut| {
            if nearest.is_none_or(|nearest| miss(&cut) < miss(&nearest)) {
                nearest = Some(cut);
            }
        });
        if nearest.is_some() {
            (state.best, state.by_hand, state.next) = (nearest, true, Phase::Split);
        }
    }

    /// The nodes that a point passes through, from the root to its leaf.
    pub fn path(&self, state: &State, point: &[f64]) -> Vec<usize> {
        let child = |&node: &usize| {
            state.nodes[node].split.map(|(cut, left)| left + usize::from(point[cut.feature] > cut.threshold))
        };
        std::iter::successors(Some(0), child).collect()
    }

    /// The share of rows misclassified, or the mean squared error.
    pub fn error(&self, state: &State) -> f64 {
        let wrong = |tally: &Tally| match tally.counts.get(tally.prediction() as usize) {
            Some(right) => tally.size as f64 - right,
            None => tally.size as f64 * tally.impurity(Criterion::SquaredError),
        };
        let leaves = state.nodes.iter().filter(|node| node.split.is_none());
        leaves.map(|leaf| wrong(&leaf.tally)).sum::<f64>() / self.targets.len().max(1) as f64
    }

    fn tally(&self, rows: &[u32]) -> Tally {
        Tally::of(rows.iter().map(|&row| self.targets[row as usize]), self.classes)
    }

    /// A cut that gains nothing is still made, since it may open the way to one that does.
    fn can_split(&self, state: &State, index: usize) -> bool {
        let (node, least) = (&state.nodes[index], self.limits.smallest_leaf);
        let has_cut = |feature| {
            let Sweep { values, rows, .. } = self.sweep(state, index, feature);
            values[rows[least - 1] as usize] < values[rows[rows.len() - least] as usize]
        };
        node.depth < self.limits.max_depth
            && node.tally.size >= 2 * least
            && node.tally.impurity(self.limits.criterion) > 0.0
            && (0..self.features.ncols()).any(has_cut)
    }

    fn try_feature(&self, state: &mut State, node: usize) -> Event {
        let (feature, rival) = (state.tried, state.best);
        let impurity = state.nodes[node].tally.impurity(self.limits.criterion);
        let keep_better = |ahead: &mut Option<Cut>, cut: Cut| {
            if ahead.is_none_or(|ahead| cut.beats(&ahead, impurity)) {
                *ahead = Some(cut);
            }
        };
        let (mut cuts, mut best) = (0, None);
        self.sweep(state, node, feature).for_each(|cut| {
            cuts += 1;
            keep_better(&mut best, cut);
        });
        best.into_iter().for_each(|cut| keep_better(&mut state.best, cut));
        state.tried += 1;
        if state.tried == self.features.ncols() {
            state.next = Phase::Split;
        }
        Event::Tried { feature, cuts, best, rival }
    }

    fn split(&self, state: &mut State, node: usize, cut: Cut) {
        let (span, depth) = (state.nodes[node].span.clone(), state.nodes[node].depth + 1);
        let values = column(&self.features, cut.feature);
        for order in &mut state.orders {
            let rows = &mut order[span.clone()];
            let (left, right): (Vec<u32>, Vec<u32>) =
                rows.iter().partition(|&&row| values[row as usize] <= cut.threshold);
            rows.copy_from_slice(&[left, right].concat());
        }
        state.nodes[node].split = Some((cut, state.nodes.len()));
        for span in [span.start..span.start + cut.left_size, span.start + cut.left_size..span.end] {
            state.nodes.push(Node {
                tally: self.tally(&state.orders[0][span.clone()]),
                depth,
                split: None,
                span,
            });
        }
        state.current = (node + 1..state.nodes.len()).find(|&index| self.can_split(state, index));
        (state.tried, state.best, state.by_hand, state.next) = (0, None, false, Phase::Pick);
        state.splits += 1;
    }
}

impl Algorithm for Cart {
    type State = State;
    type Event = Event;

    fn start(&self, _: Seed) -> State {
        let rows = self.targets.len();
        // Equal values are ordered by target, so that even the rounding ignores the order of the rows.
        let sorted = |feature| {
            let key = |row: u32| (self.features[(row as usize, feature)] + 0.0, self.targets[row as usize]);
            let mut order: Vec<u32> = (0..rows as u32).collect();
            order
                .sort_unstable_by(|&a, &b| key(a).0.total_cmp(&key(b).0).then(key(a).1.total_cmp(&key(b).1)));
            order
        };
        let orders: Vec<Vec<u32>> = (0..self.features.ncols()).map(sorted).collect();
        let root = Node { tally: self.tally(&orders[0]), depth: 0, split: None, span: 0..rows };
        let mut state = State {
            nodes: vec![root],
            current: None,
            tried: 0,
            best: None,
            by_hand: false,
            next: Phase::Pick,
            orders,
            splits: 0,
        };
        state.current = self.can_split(&state, 0).then_some(0);
        state
    }

    fn step(&self, state: &mut State, budget: &mut Work) -> Option<Event> {
        let node = state.current.expect("a finished tree takes no more steps");
        budget.spend(20 * state.nodes[node].tally.size);
        Some(match (state.next, state.best) {
            (Phase::Split, Some(cut)) => {
                self.split(state, node, cut);
                Event::Split { node }
            }
            (Phase::Try, _) => self.try_feature(state, node),
            _ => {
                state.next = Phase::Try;
                Event::Picked
            }
        })
    }

    fn stop(&self, state: &State) -> Option<Stop> {
        self.flaw.map(Stop::Degenerate).or(state.current.is_none().then_some(Stop::Finished))
    }

    fn position(&self, state: &State) -> Position {
        let between_rounds = state.next == Phase::Pick;
        Position { next: state.next as usize, between_rounds, iteration: state.splits, loss: None }
    }

    fn bytes(&self, state: &State) -> usize {
        4 * self.features.len() + state.nodes.len() * (size_of::<Node>() + 8 * self.classes)
    }
}
