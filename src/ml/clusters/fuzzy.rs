//! Fuzzy c-means: every point belongs partly to every group.

use super::rows_of;
use crate::math::random::Seed;
use crate::math::stats::deviation;
use crate::math::{Matrix, column, squared_distance};
use crate::ml::kmeans::{KMeans, Start};
use crate::ml::{Algorithm, Position, Stop, Work};

pub struct Fuzzy {
    pub points: Vec<Vec<f64>>,
    /// Above 1. Near 1 it is k-means, and the larger it is, the more evenly each point is shared.
    pub m: f64,
}

/// The usual m of 2 needs no general power.
fn power(base: f64, exponent: f64) -> f64 {
    match exponent {
        1.0 => base,
        2.0 => base * base,
        _ => libm::pow(base, exponent),
    }
}

impl Fuzzy {
    /// They add up to 1.
    pub fn memberships(&self, centres: &[f64], point: &[f64]) -> Vec<f64> {
        let mut claims = Vec::new();
        self.share_out(centres, point, &mut claims);
        claims
    }

    fn share_out(&self, centres: &[f64], point: &[f64], claims: &mut Vec<f64>) {
        claims.clear();
        claims.extend(centres.chunks(point.len()).map(|centre| squared_distance(centre, point)));
        // Taken against the nearest, so that no power overflows, and a point on a centre is all its own.
        let least = claims.iter().copied().fold(f64::MAX, f64::min);
        claims.iter_mut().for_each(|own| {
            *own = if *own > least { power(least / *own, 1.0 / (self.m - 1.0)) } else { 1.0 }
        });
        let total: f64 = claims.iter().sum();
        claims.iter_mut().for_each(|claim| *claim /= total);
    }

    /// How much a point counts towards each centre.
    pub fn weights(&self, centres: &[f64], point: &[f64]) -> Vec<f64> {
        self.memberships(centres, point).into_iter().map(|share| power(share, self.m)).collect()
    }

    /// Takes more points into the sums, as far as the budget goes, and says whether that is all of them.
    fn sum_up(&self, centres: &[f64], sums: &mut Sums, budget: &mut Work) -> bool {
        let mut shares = Vec::new();
        while let Some(point) = self.points.get(sums.points).filter(|_| !budget.is_spent()) {
            self.share_out(centres, point, &mut shares);
            let mut cost = 0.0;
            for (group, centre) in centres.chunks(point.len()).enumerate() {
                let (weight, shifts) =
                    (power(shares[group], self.m), &mut sums.shifts[group * point.len()..]);
                (0..point.len()).for_each(|axis| shifts[axis] += weight * (point[axis] - centre[axis]));
                sums.weights[group] += weight;
                cost += weight * squared_distance(centre, point);
            }
            (sums.cost, sums.points) = (sums.cost + cost, sums.points + 1);
            budget.spend(3 * centres.len() + 30 * shares.len());
        }
        sums.points == self.points.len()
    }

    fn no_sums(&self, centres: &[f64]) -> Sums {
        let groups = centres.len() / self.points.first().map_or(1, Vec::len);
        Sums { points: 0, cost: 0.0, shifts: vec![0.0; centres.len()], weights: vec![0.0; groups] }
    }

    fn sums(&self, centres: &[f64]) -> Sums {
        let mut sums = self.no_sums(centres);
        self.sum_up(centres, &mut sums, &mut Work::unlimited());
        sums
    }

    pub fn objective(&self, centres: &[f64]) -> f64 {
        self.sums(centres).cost
    }

    pub fn moved(&self, centres: &[f64]) -> Vec<f64> {
        self.sums(centres).means(centres)
    }
}

/// Weighted sums over the points so far: of squared distances, and for each centre of offsets and of the weights.
#[derive(Clone)]
struct Sums {
    points: usize,
    cost: f64,
    shifts: Vec<f64>,
    weights: Vec<f64>,
}

impl Sums {
    fn means(&self, centres: &[f64]) -> Vec<f64> {
        let weight = |at: usize| self.weights[at * self.weights.len() / centres.len()].max(1e-300);
        (0..centres.len()).map(|at| centres[at] + self.shifts[at] / weight(at)).collect()
    }
}

/// The whole method: share out the points, move the centres, and repeat until they hold still.
pub struct FuzzyMeans {
    pub fuzzy: Fuzzy,
    /// Only to pick the start, by k-means++.
    starter: KMeans,
    /// A centre never quite stops, so a move shorter than this counts as none.
    still: f64,
}

#[derive(Clone)]
pub struct State {
    pub centres: Vec<f64>,
    pub previous: Vec<f64>,
    /// As it was when the points were last shared out.
    pub objective: Option<f64>,
    sums: Sums,
    is_shared: bool,
    iteration: u64,
}

impl FuzzyMeans {
    pub fn new(points: Matrix, k: usize, m: f64) -> Self {
        let spread = (0..points.ncols()).map(|axis| deviation(column(&points, axis))).fold(0.0, f64::max);
        Self {
            fuzzy: Fuzzy { points: rows_of(&points), m },
            starter: KMeans::new(points, k, Start::PlusPlus),
            still: 1e-6 * spread,
        }
    }
}

impl Algorithm for FuzzyMeans {
    type State = State;
    /// Whether the centres moved, rather than the points being shared out.
    type Event = bool;

    fn start(&self, seed: Seed) -> State {
        let mut picked = self.starter.start(seed);
        self.starter.run(&mut picked, self.starter.k as u64);
        State {
            sums: self.fuzzy.no_sums(&picked.centres),
            centres: picked.centres,
            previous: Vec::new(),
            objective: None,
            is_shared: false,
            iteration: 0,
        }
    }

    fn step(&self, state: &mut State, budget: &mut Work) -> Option<bool> {
        if state.is_shared {
            let moved = state.sums.means(&state.centres);
            state.sums = self.fuzzy.no_sums(&moved);
            state.previous = std::mem::replace(&mut state.centres, moved);
            state.iteration += 1;
        } else if self.fuzzy.sum_up(&state.centres, &mut state.sums, budget) {
            state.objective = Some(state.sums.cost);
        } else {
            return None;
        }
        state.is_shared = !state.is_shared;
        Some(!state.is_shared)
    }

    fn stop(&self, state: &State) -> Option<Stop> {
        let is_still = state.is_shared
            && state.iteration > 0
            && squared_distance(&state.centres, &state.previous).sqrt() <= self.still;
        self.starter.flaw.map(Stop::Degenerate).or(is_still.then_some(Stop::Converged))
    }

    fn position(&self, state: &State) -> Position {
        Position {
            next: state.is_shared.into(),
            between_rounds: !state.is_shared,
            iteration: state.iteration,
            loss: state.objective,
        }
    }

    fn bytes(&self, state: &State) -> usize {
        32 * state.centres.len()
    }
}
