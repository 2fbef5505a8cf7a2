//! Partitioning around medoids: every centre is one of the points, so any distance will do.

use super::{Metric, rows_of};
use crate::math::random::Seed;
use crate::math::{Matrix, argmax};
use crate::ml::memo::Memo;
use crate::ml::{Algorithm, Flaw, Position, Stop, Work};

pub struct Medoids {
    count: usize,
    rows: Vec<Vec<f64>>,
    metric: Metric,
    /// From each point to every other.
    distances: Memo<Vec<f64>>,
}

impl Medoids {
    pub fn new(points: &Matrix, metric: Metric) -> Self {
        Self { count: points.nrows(), rows: rows_of(points), metric, distances: Memo::new(points.nrows()) }
    }

    fn to(&self, point: usize) -> &[f64] {
        let distance = |other: &Vec<f64>| self.metric.between(&self.rows[point], other);
        self.distances.get(point, || self.rows.iter().map(distance).collect())
    }

    /// Measures ahead of need, as far as the budget goes, and says whether every distance is known.
    pub fn measure_ahead(&self, budget: &mut Work) -> bool {
        let cost = 2 * self.count * self.rows.first().map_or(0, Vec::len);
        self.distances.fill(cost, budget, &|point| _ = self.to(point))
    }

    /// Each point's distance to the nearest of these.
    fn gaps(&self, medoids: &[usize]) -> Vec<f64> {
        (0..self.count)
            .map(|point| medoids.iter().map(|&medoid| self.to(medoid)[point]).fold(f64::MAX, f64::min))
            .collect()
    }

    /// The sum of distances, which are not squared.
    pub fn loss(&self, medoids: &[usize]) -> f64 {
        self.gaps(medoids).iter().sum()
    }

    #[inline(never)]
    fn loss_with(&self, point: usize, gaps: &[f64]) -> f64 {
        self.to(point).iter().zip(gaps).map(|(&new, &old)| if new < old { new } else { old }).sum()
    }

    /// The point that it would be best to add to these, and the loss with it.
    fn best_addition(&self, medoids: &[usize]) -> (usize, f64) {
        let gaps = self.gaps(medoids);
        let merits: Vec<f64> = (0..self.count).map(|point| -self.loss_with(point, &gaps)).collect();
        (argmax(&merits), -merits[argmax(&merits)])
    }

    /// A greedy start: the best one medoid, then the best to add to it, and so on.
    pub fn build(&self, k: usize) -> Vec<usize> {
        let mut medoids = Vec::new();
        (0..k.min(self.count)).for_each(|_| medoids.push(self.best_addition(&medoids).0));
        medoids
    }

    /// The best point to take one medoid's place, and the loss with it.
    fn offer(&self, medoids: &[usize], leaving: usize) -> (usize, f64) {
        self.best_addition(&[&medoids[..leaving], &medoids[leaving + 1..]].concat())
    }

    /// Makes the one swap of a medoid for another point that helps most, and says which medoid moved.
    pub fn swap(&self, medoids: &mut [usize]) -> Option<usize> {
        let offers: Vec<_> = (0..medoids.len()).map(|leaving| self.offer(medoids, leaving)).collect();
        self.take_best(medoids, &offers)
    }

    fn take_best(&self, medoids: &mut [usize], offers: &[(usize, f64)]) -> Option<usize> {
        let leaving = crate::math::argmin(offers.iter().map(|(_, loss)| *loss));
        let (arriving, _) =
            *offers.get(leaving).filter(|(_, loss)| *loss < (1.0 - 1e-12) * self.loss(medoids))?;
        medoids[leaving] = arriving;
        Some(leaving)
    }
}

/// The whole method: add medoids greedily, then swap for as long as that helps.
pub struct Pam {
    pub medoids: Medoids,
    pub k: usize,
    flaw: Option<Flaw>,
}

#[derive(Clone)]
pub struct State {
    pub medoids: Vec<usize>,
    pub loss: Option<f64>,
    pub previous_loss: Option<f64>,
    /// For the swap under way.
    offers: Vec<(usize, f64)>,
    moves: u64,
    settled: bool,
}

impl Pam {
    pub fn new(points: &Matrix, k: usize, metric: Metric) -> Self {
        Self { medoids: Medoids::new(points, metric), k, flaw: super::flaw(points, k) }
    }
}

impl Algorithm for Pam {
    type State = State;
    /// Which medoid was added or swapped, if any.
    type Event = Option<usize>;

    fn start(&self, _: Seed) -> State {
        State {
            medoids: Vec::new(),
            loss: None,
            previous_loss: None,
            offers: Vec::new(),
            moves: 0,
            settled: false,
        }
    }

    fn step(&self, state: &mut State, budget: &mut Work) -> Option<Option<usize>> {
        budget.spend(self.medoids.count * self.medoids.count);
        let moved = if state.medoids.len() < self.k {
            state.medoids.push(self.medoids.best_addition(&state.medoids).0);
            Some(state.medoids.len() - 1)
        } else {
            state.offers.push(self.medoids.offer(&state.medoids, state.offers.len()));
            let offers = (state.offers.len() == self.k).then(|| std::mem::take(&mut state.offers))?;
            self.medoids.take_best(&mut state.medoids, &offers)
        };
        state.previous_loss = state.loss.replace(self.medoids.loss(&state.medoids));
        (state.moves, state.settled) = (state.moves + u64::from(moved.is_some()), moved.is_none());
        Some(moved)
    }

    fn stop(&self, state: &State) -> Option<Stop> {
        self.flaw.map(Stop::Degenerate).or(state.settled.then_some(Stop::Converged))
    }

    fn position(&self, state: &State) -> Position {
        let next = usize::from(state.medoids.len() == self.k);
        Position { next, between_rounds: true, iteration: state.moves, loss: state.loss }
    }

    fn bytes(&self, state: &State) -> usize {
        size_of_val(&state.medoids[..])
    }
}
