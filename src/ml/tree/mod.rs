//! CART: split the rows by the best single question, then do the same to each part.

pub mod boost;
pub mod forest;
pub mod id3;
pub mod prune;
mod split;

use std::ops::Range;
use std::rc::Rc;

pub use split::{Criterion, Cut, Sweep, Tally};

use super::memo::Memo;
use super::{Algorithm, Flaw, Position, Stop, Work};
use crate::math::order::sort_by_value;
use crate::math::random::{Random, Seed};
use crate::math::{Matrix, column};

pub struct Cart {
    /// The rows in order of each feature, and last of the target.
    orders: Rc<Memo<Vec<u32>>>,
    pub features: Rc<Matrix>,
    targets: Vec<f64>,
    bends: Vec<f64>,
    logs: Vec<f64>,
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
        best: Option<Cut>,
        rival: Option<Cut>,
    },
    Split {
        node: usize,
    },
}

impl State {
    /// The node being examined, from when it is picked until it is split.
    pub fn examined(&self) -> Option<usize> {
        self.current.filter(|_| self.next != Phase::Pick)
    }
}

#[inline(always)]
fn child(node: &Node, value_of: impl Fn(usize) -> f64) -> Option<usize> {
    let (cut, left) = node.split.as_ref()?;
    Some(left + usize::from(value_of(cut.feature) > cut.threshold))
}

/// The nodes that a point passes through, from the root to its leaf.
pub fn path(nodes: &[Node], point: &[f64]) -> Vec<usize> {
    std::iter::successors(Some(0), |&node| child(&nodes[node], |feature| point[feature])).collect()
}

pub fn leaf<'a>(nodes: &'a [Node], point: &[f64]) -> &'a Node {
    leaf_along(nodes, point, 1)
}

/// For a point whose features lie `stride` apart, as along a row of a matrix.
fn leaf_along<'a>(nodes: &'a [Node], point: &[f64], stride: usize) -> &'a Node {
    let mut node = &nodes[0];
    while let Some(next) = child(node, |feature| point[feature * stride]) {
        node = &nodes[next];
    }
    node
}

/// Level by level. Pruning leaves the nodes that it cuts off in the list, but out of reach.
pub fn reachable(nodes: &[Node]) -> Vec<usize> {
    let (mut found, mut done) = (vec![0], 0);
    while let Some(&index) = found.get(done) {
        found.extend(nodes[index].split.into_iter().flat_map(|(_, left)| [left, left + 1]));
        done += 1;
    }
    found
}

/// A whole tree, grown as far at a time as a budget allows.
#[derive(Clone)]
struct Growth {
    state: State,
    features: Vec<usize>,
}

/// Puts the rows at or below the threshold first, keeping each side in order. Each row is written to both
/// sides, since a branch that no processor can predict would cost more.
fn part(rows: &mut [u32], values: &[f64], threshold: f64, spare: &mut [u32]) {
    let (mut left, mut at) = (0, 0);
    while at < rows.len() {
        let row = rows[at];
        (rows[left], spare[at - left]) = (row, row);
        left += usize::from(values[row as usize] <= threshold);
        at += 1;
    }
    rows[left..].copy_from_slice(&spare[..at - left]);
}

impl Cart {
    pub fn new(features: Matrix, targets: Vec<f64>, classes: usize, limits: Limits) -> Self {
        let labels: Vec<usize> = targets.iter().map(|&class| class as usize).collect();
        let flaw =
            if classes == 0 { Flaw::of_features(&features) } else { Flaw::of_classes(&features, &labels) };
        let counts = (0..=targets.len()).filter(|_| limits.criterion == Criterion::Entropy);
        let logs = counts.map(|count| count as f64 * libm::log2(count.max(1) as f64)).collect();
        Self {
            orders: Memo::new(features.ncols() + 1).into(),
            features: features.into(),
            targets,
            bends: Vec::new(),
            logs,
            classes,
            limits,
            flaw,
        }
    }

    pub fn sweep<'a>(&'a self, state: &'a State, node: usize, feature: usize) -> Sweep<'a> {
        Sweep {
            feature,
            values: column(&self.features, feature),
            targets: &self.targets,
            bends: &self.bends,
            logs: &self.logs,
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

    /// The rows in rising order of a feature.
    fn order(&self, feature: usize) -> &Vec<u32> {
        self.orders.get(feature, || {
            // Equal values are ordered by target, so that even the rounding ignores the order of the rows.
            let (mut order, values) = match feature == self.features.ncols() {
                true => ((0..self.targets.len() as u32).collect(), &self.targets[..]),
                false => (self.order(self.features.ncols()).clone(), column(&self.features, feature)),
            };
            sort_by_value(&mut order, values);
            order
        })
    }

    /// For each feature, the rows in rising order.
    pub fn sorted(&self) -> Vec<Vec<u32>> {
        (0..self.features.ncols()).map(|feature| self.order(feature).clone()).collect()
    }

    /// Sorts ahead of need, as far as the budget goes, and says whether all is sorted.
    pub fn sort_ahead(&self, budget: &mut Work) -> bool {
        self.orders.fill(30 * self.targets.len(), budget, &|feature| _ = self.order(feature))
    }

    fn leaf_of_row<'a>(&self, nodes: &'a [Node], row: usize) -> &'a Node {
        leaf_along(nodes, &self.features.as_slice()[row..], self.targets.len())
    }

    /// A row may be listed more than once.
    fn plant(&self, orders: Vec<Vec<u32>>) -> State {
        let nodes =
            vec![Node { tally: self.tally(&orders[0]), depth: 0, split: None, span: 0..orders[0].len() }];
        let mut state = State {
            nodes,
            current: None,
            tried: 0,
            best: None,
            by_hand: false,
            next: Phase::Pick,
            orders,
            splits: 0,
        };
        self.move_on(&mut state, 0);
        state
    }

    /// A whole tree at once.
    pub fn grow(&self) -> Vec<Node> {
        self.go_on(&mut self.begin(self.sorted()), None, &mut Work::unlimited()).unwrap_or_default()
    }

    fn begin(&self, orders: Vec<Vec<u32>>) -> Growth {
        Growth { features: (0..orders.len()).collect(), state: self.plant(orders) }
    }

    /// Gives the tree once it is whole. With `few`, each node draws that many features, and more only if they offer no cut.
    fn go_on(
        &self,
        Growth { state, features }: &mut Growth,
        mut few: Option<(usize, &mut Random)>,
        budget: &mut Work,
    ) -> Option<Vec<Node>> {
        while let Some(node) = state.current {
            if budget.is_spent() {
                return None;
            }
            budget.spend(200 + 3 * features.len() * state.nodes[node].tally.size);
            let wanted = few.as_mut().filter(|(wanted, _)| *wanted < features.len()).map_or(
                usize::MAX,
                |(wanted, random)| {
                    random.shuffle(features);
                    *wanted
                },
            );
            let mut best = None;
            for (tried, &feature) in features.iter().enumerate() {
                if tried < wanted || best.is_none() {
                    best = self.sweep(state, node, feature).best(best).or(best);
                }
            }
            let is_worthwhile =
                |cut: &Cut| self.bends.is_empty() || cut.gain * state.nodes[node].tally.size as f64 > 1e-6;
            match best.filter(is_worthwhile) {
                Some(cut) => self.split(state, node, cut),
                None => self.move_on(state, node + 1),
            }
        }
        Some(std::mem::take(&mut state.nodes))
    }

    fn move_on(&self, state: &mut State, from: usize) {
        state.current = (from..state.nodes.len()).find(|&index| self.can_split(state, index));
        (state.tried, state.best, state.by_hand, state.next) = (0, None, false, Phase::Pick);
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
        let bends =
            if self.bends.is_empty() { &[] } else { rows }.iter().map(|&row| self.bends[row as usize]);
        Tally::of(rows.iter().map(|&row| self.targets[row as usize]), self.classes).with_bend(bends.sum())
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
            && (!self.bends.is_empty() || node.tally.impurity(self.limits.criterion) > 0.0)
            && (0..self.features.ncols()).any(has_cut)
    }

    fn try_feature(&self, state: &mut State, node: usize, feature: usize) -> Event {
        let (rival, best) = (state.best, self.sweep(state, node, feature).best(None));
        let impurity = state.nodes[node].tally.impurity(self.limits.criterion);
        state.best = best.filter(|best| rival.is_none_or(|rival| best.beats(&rival, impurity))).or(rival);
        state.tried += 1;
        if state.tried == self.features.ncols() {
            state.next = Phase::Split;
        }
        Event::Tried { feature, best, rival }
    }

    fn split(&self, state: &mut State, node: usize, cut: Cut) {
        let (span, depth) = (state.nodes[node].span.clone(), state.nodes[node].depth + 1);
        let values = column(&self.features, cut.feature);
        // Nodes at the deepest level are never swept, and are tallied in the first order.
        let (needed, mut spare) =
            (if depth < self.limits.max_depth { state.orders.len() } else { 1 }, vec![0; span.len()]);
        for feature in (0..needed).filter(|&feature| feature != cut.feature) {
            part(&mut state.orders[feature][span.clone()], values, cut.threshold, &mut spare);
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
        self.move_on(state, node + 1);
        state.splits += 1;
    }
}

impl Algorithm for Cart {
    type State = State;
    type Event = Event;

    fn start(&self, _: Seed) -> State {
        self.plant(self.sorted())
    }

    fn step(&self, state: &mut State, budget: &mut Work) -> Option<Event> {
        let node = state.current.expect("a finished tree takes no more steps");
        budget.spend(
            200 + 3
                * state.nodes[node].tally.size
                * if state.next == Phase::Split { state.orders.len() } else { 1 },
        );
        Some(match (state.next, state.best) {
            (Phase::Split, Some(cut)) => {
                self.split(state, node, cut);
                Event::Split { node }
            }
            (Phase::Try, _) => self.try_feature(state, node, state.tried),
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
