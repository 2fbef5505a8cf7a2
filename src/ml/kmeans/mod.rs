//! Lloyd's algorithm: give each point to its nearest centre, then move each centre to its points' mean.

mod bunch;
pub mod restarts;

use self::bunch::{BUNCH, Bunch};
use super::{Algorithm, Flaw, Position, Stop, Work, clusters};
use crate::math::nearest::{Centres, GROUP, replace_counting};
use crate::math::random::{Random, Seed, Stream};
use crate::math::{Matrix, argmax, row, squared_distance};

/// The label of a point that has not been assigned.
pub const UNASSIGNED: u8 = u8::MAX;

const NO_LABELS: [[u8; GROUP]; BUNCH / GROUP] = [[0; GROUP]; BUNCH / GROUP];
const NO_DISTANCES: [[f64; GROUP]; BUNCH / GROUP] = [[0.0; GROUP]; BUNCH / GROUP];

#[derive(Clone, PartialEq)]
pub enum Start {
    /// Distinct points, drawn at random.
    Random,
    /// k-means++: one centre a step, favouring points far from the centres so far.
    PlusPlus,
    /// These centres, one after another.
    Given(Vec<f64>),
}

pub struct KMeans {
    pub points: Matrix,
    pub k: usize,
    pub start: Start,
    bunches: Vec<Bunch>,
    pub flaw: Option<Flaw>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Choose,
    Assign,
    Move,
}

#[derive(Clone)]
pub struct State {
    /// One centre after another.
    pub centres: Vec<f64>,
    /// Bunch after bunch. `KMeans::labels` gives them by row.
    labels: Vec<u8>,
    /// Per cluster: its size, its squared distances to the centre, and its coordinates, all summed.
    pub sizes: Vec<usize>,
    pub costs: Vec<f64>,
    pub sums: Vec<f64>,
    /// The sum of squared distances from points to their centres, once they have centres.
    pub inertia: Option<f64>,
    pub iteration: u64,
    pub next: Phase,
    /// How many bunches the assignment under way has dealt with, and how many points changed cluster.
    assigned: usize,
    changed: usize,
    settled: bool,
    random: Random,
}

#[derive(Clone)]
pub enum Event {
    /// A point became a centre. Its chance was its `weight` in the `total`.
    Chose {
        row: usize,
        weight: f64,
        total: f64,
    },
    Assigned {
        changed: usize,
    },
    /// `refilled` lists the clusters that were empty.
    Moved {
        from: Vec<f64>,
        inertia_before: f64,
        refilled: Vec<usize>,
    },
}

impl KMeans {
    pub fn new(points: Matrix, k: usize, start: Start) -> Self {
        assert!((1..usize::from(UNASSIGNED)).contains(&k));
        let flaw = clusters::flaw(&points, k);
        Self { bunches: Bunch::all(&points), points, k, start, flaw }
    }

    pub fn centre<'a>(&self, centres: &'a [f64], cluster: usize) -> &'a [f64] {
        &centres[cluster * self.points.ncols()..][..self.points.ncols()]
    }

    /// Goes on from these centres, which may be fewer than k; any that are missing get chosen next.
    pub fn resume(&self, old: &State, mut centres: Vec<f64>) -> State {
        centres.truncate(self.k * self.points.ncols());
        let mut state = self.unassigned(centres, old.random.clone());
        state.iteration = old.iteration;
        state
    }

    fn unassigned(&self, centres: Vec<f64>, random: Random) -> State {
        let coordinates = self.k * self.points.ncols();
        State {
            next: if centres.len() < coordinates { Phase::Choose } else { Phase::Assign },
            centres,
            labels: vec![UNASSIGNED; self.points.nrows()],
            sizes: vec![0; self.k],
            costs: vec![0.0; self.k],
            sums: vec![0.0; coordinates],
            inertia: None,
            iteration: 0,
            assigned: 0,
            changed: 0,
            settled: false,
            random,
        }
    }

    /// Each point's squared distance to the nearest of these centres.
    pub fn distances(&self, centres: &[f64]) -> Vec<f64> {
        let mut distances = vec![1.0; self.points.nrows()];
        let (search, mut labels, mut found) =
            (Centres::new(centres, self.points.ncols()), NO_LABELS, NO_DISTANCES);
        for bunch in self.bunches.iter().filter(|_| !centres.is_empty()) {
            search.nearest(&bunch.points, &mut labels, &mut found);
            bunch
                .rows
                .iter()
                .zip(found.as_flattened())
                .for_each(|(&row, &distance)| distances[row as usize] = distance);
        }
        distances
    }

    /// Each row's cluster, or `UNASSIGNED`.
    pub fn labels(&self, state: &State) -> Vec<u8> {
        let mut labels = vec![UNASSIGNED; state.labels.len()];
        for (bunch, own) in self.bunches.iter().zip(state.labels.chunks(BUNCH)) {
            bunch.rows.iter().zip(own).for_each(|(&row, &label)| labels[row as usize] = label);
        }
        labels
    }

    pub fn finish(&self, seed: Seed) -> State {
        const MOST_STEPS: u64 = 1000;
        let mut state = self.start(seed);
        self.run(&mut state, MOST_STEPS);
        state
    }

    /// Runs once from each seed, and gives the seed and end state of lowest inertia.
    pub fn best_of(&self, seeds: impl Iterator<Item = Seed>) -> Option<(Seed, State)> {
        seeds
            .map(|seed| (seed, self.finish(seed)))
            .reduce(|best, next| if next.1.inertia < best.1.inertia { next } else { best })
    }

    fn choose(&self, state: &mut State) -> Event {
        let weights = self.distances(&state.centres);
        let total: f64 = weights.iter().sum();
        let mut ticket = state.random.unit() * total;
        let wins = |weight: &f64| {
            ticket -= weight;
            ticket < 0.0
        };
        let chosen = weights.iter().position(wins).unwrap_or_else(|| argmax(&weights));
        state.centres.extend(row(&self.points, chosen));
        if state.centres.len() == state.sums.len() {
            state.next = Phase::Assign;
        }
        Event::Chose { row: chosen, weight: weights[chosen], total }
    }

    fn assign(&self, state: &mut State, budget: &mut Work) -> Option<Event> {
        if state.assigned == 0 {
            state.changed = 0;
            state.sizes.fill(0);
            state.costs.fill(0.0);
            state.sums.fill(0.0);
        }
        let search = Centres::new(&state.centres, self.points.ncols());
        while let Some(bunch) = self.bunches.get(state.assigned) {
            if budget.is_spent() {
                return None;
            }
            self.assign_bunch(bunch, &search, state);
            state.assigned += 1;
            budget.spend(bunch.rows.len() * state.centres.len() / 4);
        }
        (state.assigned, state.next) = (0, Phase::Move);
        state.inertia = Some(state.costs.iter().sum());
        state.settled = state.changed == 0 && !state.sizes.contains(&0);
        Some(Event::Assigned { changed: state.changed })
    }

    fn assign_bunch(&self, bunch: &Bunch, search: &Centres, state: &mut State) {
        let (count, features, mut labels) = (bunch.rows.len(), self.points.ncols(), NO_LABELS);
        let (sizes, costs, sums) = (&mut state.sizes[..], &mut state.costs[..], &mut state.sums[..]);
        if let Some((cluster, distance)) = bunch.sole_centre(&state.centres) {
            labels.as_flattened_mut().fill(cluster as u8);
            sizes[cluster] += count;
            costs[cluster] += bunch.scatter + count as f64 * distance;
            bunch
                .sums
                .iter()
                .enumerate()
                .for_each(|(feature, sum)| sums[cluster * features + feature] += sum);
        } else {
            let mut distances = NO_DISTANCES;
            search.nearest(&bunch.points, &mut labels, &mut distances);
            let (labels, distances) = (&labels.as_flattened()[..count], distances.as_flattened());
            for point in 0..count {
                sizes[usize::from(labels[point])] += 1;
                costs[usize::from(labels[point])] += distances[point];
            }
            bunch.points.add_up(labels, features, sums);
        }
        let old = &mut state.labels[BUNCH * state.assigned..][..count];
        state.changed += replace_counting(old, &labels.as_flattened()[..count]);
    }

    fn move_centres(&self, state: &mut State) -> Event {
        let (features, from) = (self.points.ncols(), state.centres.clone());
        let inertia_before = state.inertia.unwrap_or_default();
        let (refilled, filled): (Vec<_>, Vec<_>) =
            (0..self.k).partition(|&cluster| state.sizes[cluster] == 0);
        for cluster in filled {
            let size = state.sizes[cluster] as f64;
            (cluster * features..(cluster + 1) * features)
                .for_each(|at| state.centres[at] = state.sums[at] / size);
            // Moving a centre by d onto its mean saves each of its points d², on average.
            let saved =
                size * squared_distance(self.centre(&from, cluster), self.centre(&state.centres, cluster));
            state.costs[cluster] = (state.costs[cluster] - saved).max(0.0);
        }
        // An empty cluster has no mean, so it takes the point farthest from any centre.
        for &cluster in &refilled {
            let farthest = row(&self.points, argmax(&self.distances(&state.centres)));
            state.centres[cluster * features..][..features].copy_from_slice(&farthest);
        }
        state.inertia = Some(state.costs.iter().sum());
        state.iteration += 1;
        state.next = Phase::Assign;
        Event::Moved { from, inertia_before, refilled }
    }
}

impl Algorithm for KMeans {
    type State = State;
    type Event = Event;

    fn start(&self, seed: Seed) -> State {
        let mut random = seed.stream(Stream::Start);
        let centres = match &self.start {
            Start::Random => {
                clusters::centres_at(&self.points, &clusters::random_rows(&self.points, self.k, &mut random))
            }
            Start::PlusPlus => Vec::new(),
            Start::Given(centres) => centres.clone(),
        };
        self.unassigned(centres, random)
    }

    fn step(&self, state: &mut State, budget: &mut Work) -> Option<Event> {
        match state.next {
            Phase::Choose => {
                budget.spend(self.points.len() * self.k);
                Some(self.choose(state))
            }
            Phase::Assign => self.assign(state, budget),
            Phase::Move => Some(self.move_centres(state)),
        }
    }

    fn stop(&self, state: &State) -> Option<Stop> {
        self.flaw.map(Stop::Degenerate).or(state.settled.then_some(Stop::Converged))
    }

    fn position(&self, state: &State) -> Position {
        let between_rounds = state.next != Phase::Move;
        Position {
            next: state.next as usize,
            between_rounds,
            iteration: state.iteration,
            loss: state.inertia,
        }
    }

    fn bytes(&self, state: &State) -> usize {
        state.labels.len() + 32 * state.sums.len()
    }
}
