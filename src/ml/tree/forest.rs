//! Breiman's random forest: trees grown on resampled rows, choosing each cut among a few features, and then a vote.

use std::rc::Rc;

use super::{Cart, Growth, Node, leaf};
use crate::math::random::{Random, Seed, Stream};
use crate::math::{argmax, square};
use crate::ml::{Algorithm, Position, Stop, Work};

pub struct Forest {
    pub cart: Cart,
    pub trees: usize,
    /// How many features each node may choose among.
    pub features: usize,
    pub resamples: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Resample,
    Grow,
    Vote,
}

#[derive(Clone)]
pub struct State {
    /// How often each row was drawn for the latest tree.
    pub bag: Vec<u32>,
    pub trees: Vec<Rc<[Node]>>,
    /// How many of them have joined the vote.
    pub voters: usize,
    /// For each feature, the impurity that its cuts have removed, summed over the voters.
    pub gains: Vec<f64>,
    pub next: Phase,
    /// For each row, the ballot of the trees that never saw it.
    unseen_votes: Vec<f64>,
    unseen_score: (f64, usize),
    growth: Option<Growth>,
    random: Random,
}

/// Each row as often as it is in the bag. Few are there over four times, so four are written, and any extra overwritten.
fn drawn(order: &[u32], bag: &[u32]) -> Vec<u32> {
    let (mut rows, mut count) = (vec![0; order.len() + 4], 0);
    for &row in order {
        let times = bag[row as usize] as usize;
        let four = &mut rows[count..count + 4];
        (four[0], four[1], four[2], four[3]) = (row, row, row, row);
        if times > 4 {
            rows[count..count + times].fill(row);
        }
        count += times;
    }
    rows.truncate(count);
    rows
}

impl Forest {
    pub fn new(cart: Cart, trees: usize, features: usize, resamples: bool) -> Self {
        Self { cart, trees, features, resamples }
    }

    /// A ballot counts each class's votes. For a quantity it holds the sum of the answers, and their number.
    fn ballot_size(&self) -> usize {
        self.cart.classes.max(2)
    }

    fn cast(&self, ballot: &mut [f64], answer: f64) {
        match self.cart.classes {
            0 => (ballot[0], ballot[1]) = (ballot[0] + answer, ballot[1] + 1.0),
            _ => ballot[answer as usize] += 1.0,
        }
    }

    pub fn votes(&self, state: &State, point: &[f64]) -> Vec<f64> {
        let mut votes = vec![0.0; self.ballot_size()];
        state.trees[..state.voters]
            .iter()
            .for_each(|tree| self.cast(&mut votes, leaf(tree, point).tally.prediction()));
        votes
    }

    /// How many rows the trees that never saw them get wrong, or for a quantity their squared errors. Then how
    /// many rows have such a tree.
    pub fn out_of_bag(&self, state: &State) -> (f64, usize) {
        state.unseen_score
    }

    pub fn out_of_bag_error(&self, state: &State) -> Option<f64> {
        let (wrong, judged) = self.out_of_bag(state);
        (judged > 0).then(|| wrong / judged as f64)
    }

    fn vote(&self, state: &mut State) {
        let tree = &state.trees[state.voters];
        let (mut wrong, mut judged, size) = (0.0, 0, self.ballot_size());
        for row in 0..state.bag.len() {
            let (ballot, truth) = (&mut state.unseen_votes[row * size..][..size], self.cart.targets[row]);
            if state.bag[row] == 0 {
                self.cast(ballot, self.cart.leaf_of_row(tree, row).tally.prediction());
            }
            let (votes, error) = match self.cart.classes {
                0 => (ballot[1], square(ballot[0] / ballot[1] - truth)),
                _ => (ballot[argmax(ballot)], f64::from(argmax(ballot) != truth as usize)),
            };
            if votes > 0.0 {
                (wrong, judged) = (wrong + error, judged + 1);
            }
        }
        state.unseen_score = (wrong, judged);
        for (node, (cut, _)) in tree.iter().filter_map(|node| Some((node, node.split?))) {
            state.gains[cut.feature] += cut.gain * node.tally.size as f64;
        }
        state.voters += 1;
    }
}

impl Algorithm for Forest {
    type State = State;
    type Event = Phase;

    fn start(&self, seed: Seed) -> State {
        let rows = self.cart.targets.len();
        State {
            bag: vec![1; rows],
            trees: Vec::new(),
            voters: 0,
            gains: vec![0.0; self.cart.features.ncols()],
            next: Phase::Resample,
            unseen_votes: vec![0.0; rows * self.ballot_size()],
            unseen_score: (0.0, 0),
            growth: None,
            random: seed.stream(Stream::Shuffle),
        }
    }

    fn step(&self, state: &mut State, budget: &mut Work) -> Option<Phase> {
        let (phase, rows) = (state.next, state.bag.len());
        budget.spend(if phase == Phase::Grow { 0 } else { 20 * rows });
        state.next = match phase {
            Phase::Resample => {
                if self.resamples {
                    state.bag.fill(0);
                    (0..rows).for_each(|_| state.bag[state.random.below(rows)] += 1);
                }
                Phase::Grow
            }
            Phase::Grow => {
                let growth = state.growth.get_or_insert_with(|| {
                    budget.spend(3 * self.cart.features.len());
                    let features = 0..self.cart.features.ncols();
                    self.cart
                        .begin(features.map(|feature| drawn(self.cart.order(feature), &state.bag)).collect())
                });
                let tree = self.cart.go_on(growth, Some((self.features, &mut state.random)), budget)?;
                state.growth = None;
                state.trees.push(tree.into());
                Phase::Vote
            }
            Phase::Vote => {
                self.vote(state);
                Phase::Resample
            }
        };
        Some(phase)
    }

    fn stop(&self, state: &State) -> Option<Stop> {
        self.cart.flaw.map(Stop::Degenerate).or((state.voters >= self.trees).then_some(Stop::Finished))
    }

    fn position(&self, state: &State) -> Position {
        Position {
            next: state.next as usize,
            between_rounds: state.next == Phase::Resample,
            iteration: state.voters as u64,
            loss: self.out_of_bag_error(state),
        }
    }

    fn bytes(&self, state: &State) -> usize {
        4 * state.bag.len() + 8 * state.unseen_votes.len() + 16 * state.trees.len()
    }
}
