//! Training a network on one batch after another: forward, backward, update.

mod layers;
pub mod relay;
mod signals;
pub mod walkthrough;

pub use layers::{Activation, Layer, Layers, Link, Output};
pub use signals::Signals;

use super::optimiser::{Memory, Optimiser};
use super::{Algorithm, DIVERGED, Flaw, Position, Stop, Work};
use crate::math::lanes::{Lanes, Real, quads_for, scalars, scalars_mut, total};
use crate::math::random::{Random, Seed, Stream};
use crate::math::{Matrix, is_tame};

/// A cost on the weights. Biases go free.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Penalty {
    None,
    /// This strength times Σ|w|.
    L1(f64),
    /// This strength times Σw²/2.
    L2(f64),
}

#[derive(Clone, Copy)]
pub struct Training {
    pub optimiser: Optimiser,
    pub penalty: Penalty,
    pub batch: usize,
    /// How widely the starting weights are spread, where 1 is the usual width and 0 starts them all at zero.
    pub gain: f64,
    /// The share of hidden units that are silenced for each row, at random.
    pub dropout: f64,
}

impl Training {
    pub fn new(optimiser: Optimiser, batch: usize) -> Self {
        Self { optimiser, penalty: Penalty::None, batch, gain: 1.0, dropout: 0.0 }
    }
}

pub struct Network<T: Real> {
    pub layers: Layers,
    pub training: Training,
    pub targets: Vec<f64>,
    /// Row after row, padded like the first level of `Signals`.
    inputs: Vec<T::Quad>,
    flaw: Option<Flaw>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Forward,
    Backward,
    Update,
}

#[derive(Clone)]
pub struct State<T: Real> {
    pub parameters: Vec<T::Quad>,
    /// The parameters before the last update.
    pub previous: Vec<T::Quad>,
    pub gradient: Vec<T::Quad>,
    pub memory: Memory<T::Quad>,
    pub signals: Signals<T>,
    /// The batch's targets, and its loss without and with the penalty.
    pub targets: Vec<f64>,
    pub batch_loss: f64,
    pub penalised_loss: f64,
    pub epoch: u64,
    pub next: Phase,
    /// This epoch's order of rows, and where the latest batch begins and ends in it.
    order: Vec<u32>,
    batch: std::ops::Range<usize>,
    random: Random,
    first_loss: f64,
    /// The mean of the last whole epoch's batch losses, and this epoch's sum so far.
    pub epoch_loss: f64,
    running_loss: f64,
    finite: bool,
}

#[derive(Clone, Copy)]
pub enum Event {
    Forward,
    Backward(Penalty),
    Updated(Optimiser),
}

impl<T: Real> State<T> {
    pub fn parameter(&self, index: usize) -> f64 {
        scalars::<T>(&self.parameters)[index].widen()
    }

    pub fn set_parameter(&mut self, index: usize, value: f64) {
        scalars_mut::<T>(&mut self.parameters)[index] = T::narrow(value);
    }

    #[inline(always)]
    pub fn is_between_epochs(&self) -> bool {
        self.next == Phase::Forward && (self.batch.is_empty() || self.batch.end == self.order.len())
    }

    /// The training rows of the latest batch.
    pub fn batch(&self) -> &[u32] {
        &self.order[self.batch.clone()]
    }
}

impl<T: Real> Network<T> {
    pub fn new(features: &Matrix, targets: Vec<f64>, layers: Layers, mut training: Training) -> Self {
        let stride = 4 * quads_for(features.ncols());
        let mut inputs = vec![T::Quad::all(0.0); features.nrows() * stride / 4];
        for (cell, &value) in features.iter().enumerate() {
            scalars_mut::<T>(&mut inputs)[cell % features.nrows() * stride + cell / features.nrows()] =
                T::narrow(value);
        }
        let labels: Vec<usize> = targets.iter().map(|&class| class as usize).collect();
        let flaw = match layers.output {
            Output::Linear => Flaw::of_features(features),
            _ => Flaw::of_classes(features, &labels),
        };
        training.batch = training.batch.min(targets.len()).max(1);
        Self { layers, training, targets, inputs, flaw }
    }

    /// Begins an epoch with these parameters and no memory of past gradients.
    pub fn begin(&self, parameters: Vec<T::Quad>, epoch: u64, random: Random) -> State<T> {
        let loss = self.whole_loss(&parameters);
        let penalised_loss = loss + self.penalty(&parameters);
        State {
            previous: parameters.clone(),
            gradient: vec![T::Quad::all(0.0); parameters.len()],
            memory: Memory::new(parameters.len()),
            parameters,
            signals: self.layers.signals(self.training.batch),
            targets: Vec::new(),
            batch_loss: loss,
            penalised_loss,
            epoch,
            next: Phase::Forward,
            order: (0..self.targets.len() as u32).collect(),
            batch: 0..0,
            random,
            first_loss: penalised_loss.max(1e-3),
            epoch_loss: loss,
            running_loss: 0.0,
            finite: is_tame(penalised_loss),
        }
    }

    /// Begins the epoch again with `old`'s weights, after a change to them, the data or the batch size.
    pub fn resume(&self, old: &State<T>) -> State<T> {
        self.begin(old.parameters.clone(), old.epoch, old.random.clone())
    }

    pub fn whole_loss(&self, parameters: &[T::Quad]) -> f64 {
        let mut all = self.layers.signals::<T>(self.targets.len());
        all.values[0].copy_from_slice(&self.inputs);
        self.layers.forward(parameters, &mut all);
        self.layers.judge(&mut all, &self.targets)
    }

    pub fn penalty(&self, parameters: &[T::Quad]) -> f64 {
        let weights = || self.layers.layers.iter().flat_map(|layer| &parameters[layer.start..layer.biases]);
        let zero = T::Quad::all(0.0);
        match self.training.penalty {
            Penalty::None => 0.0,
            Penalty::L1(strength) => {
                strength * total::<T>(weights().fold(zero, |sum, &w| sum + w * sign::<T>(w)))
            }
            Penalty::L2(strength) => strength / 2.0 * total::<T>(weights().fold(zero, |sum, &w| sum + w * w)),
        }
    }

    fn forward(&self, state: &mut State<T>) {
        let rows = self.targets.len();
        let first = if state.batch.end == rows { 0 } else { state.batch.end };
        if first == 0 && self.training.batch < rows {
            state.random.shuffle(&mut state.order);
        }
        state.batch = first..rows.min(first + self.training.batch);
        state.signals.rows = state.batch.len();
        state.targets.resize(state.batch.len(), 0.0);
        let batch = &state.order[state.batch.clone()];
        gather(&self.inputs, quads_for(self.layers.layers[0].inputs), batch, &mut state.signals.values[0]);
        gather(&self.targets, 1, batch, &mut state.targets);
        if self.training.dropout > 0.0 {
            self.drop_out(state);
        }
        self.layers.forward(&state.parameters, &mut state.signals);
        state.batch_loss = self.layers.judge(&mut state.signals, &state.targets);
        state.penalised_loss = state.batch_loss + self.penalty(&state.parameters);
        state.running_loss += state.batch_loss * state.batch.len() as f64;
        state.finite = is_tame(state.penalised_loss);
    }

    /// The units that are left speak up, so that each sum is the same on average as with all of them.
    fn drop_out(&self, state: &mut State<T>) {
        let (signals, louder) = (&mut state.signals, 1.0 / (1.0 - self.training.dropout));
        for level in signals.masks.len() + 1..self.layers.layers.len() {
            signals.masks.push([signals.values[level].clone(), signals.values[level].clone()]);
        }
        for [mask, _] in &mut signals.masks {
            scalars_mut::<T>(mask).iter_mut().for_each(|factor| {
                *factor = T::narrow(if state.random.unit() < self.training.dropout { 0.0 } else { louder })
            });
        }
    }

    fn backward(&self, state: &mut State<T>) {
        self.layers.backward(&state.parameters, &mut state.signals, &mut state.gradient);
        for weights in self.layers.layers.iter().map(|layer| layer.start..layer.biases) {
            let each = state.gradient[weights.clone()].iter_mut().zip(&state.parameters[weights]);
            match self.training.penalty {
                Penalty::None => break,
                Penalty::L1(strength) => {
                    each.for_each(|(g, &w)| *g = *g + T::Quad::all(strength) * sign::<T>(w))
                }
                Penalty::L2(strength) => each.for_each(|(g, &w)| *g = *g + T::Quad::all(strength) * w),
            }
        }
        state.finite = is_tame(sum_of_squares::<T>(&state.gradient));
    }

    fn update(&self, state: &mut State<T>) {
        state.previous.copy_from_slice(&state.parameters);
        self.training.optimiser.step(&mut state.parameters, &state.gradient, &mut state.memory);
        // Finite weights can still make the outputs overflow, but only once they are large.
        let size = sum_of_squares::<T>(&state.parameters);
        state.finite = size < 1e5 || (is_tame(size) && self.whole_loss(&state.parameters) < 1e30);
        if state.batch.end == self.targets.len() {
            state.epoch_loss = std::mem::take(&mut state.running_loss) / self.targets.len() as f64;
            state.epoch += 1;
        }
    }
}

#[inline(always)]
fn sign<T: Real>(quad: T::Quad) -> T::Quad {
    let all = T::Quad::all;
    T::if_less(quad, all(0.0), all(-1.0), T::if_less(all(0.0), quad, all(1.0), all(0.0)))
}

fn sum_of_squares<T: Real>(quads: &[T::Quad]) -> f64 {
    total::<T>(quads.iter().fold(T::Quad::all(0.0), |sum, &quad| sum + quad * quad))
}

/// Copies these rows, each `width` long, one after another.
#[inline(always)]
fn gather<V: Copy>(all: &[V], width: usize, rows: &[u32], out: &mut [V]) {
    let mut at = 0;
    for &row in rows {
        let (mut from, end) = (row as usize * width, at + width);
        while at < end {
            out[at] = all[from];
            (at, from) = (at + 1, from + 1);
        }
    }
}

impl<T: Real> Algorithm for Network<T> {
    type State = State<T>;
    type Event = Event;

    /// Uniform weights, as wide as keeps the signal's size steady from layer to layer (Glorot; He for ReLU).
    fn start(&self, seed: Seed) -> State<T> {
        let mut random = seed.stream(Stream::Start);
        let mut parameters = vec![T::Quad::all(0.0); self.layers.last().end];
        for layer in self.layers.layers.iter().filter(|_| self.training.gain > 0.0) {
            let fan = layer.inputs + if self.layers.activation == Activation::Relu { 0 } else { layer.units };
            let reach = self.training.gain * (6.0 / fan as f64).sqrt();
            for cell in 0..layer.inputs * layer.units {
                let index = layer.index(cell % layer.inputs, cell / layer.inputs);
                scalars_mut::<T>(&mut parameters)[index] = T::narrow(random.between(-reach, reach));
            }
        }
        self.begin(parameters, 0, seed.stream(Stream::Shuffle))
    }

    fn step(&self, state: &mut State<T>, budget: &mut Work) -> Option<Event> {
        budget.spend(state.parameters.len() * self.training.batch);
        let event;
        (event, state.next) = match state.next {
            Phase::Forward => {
                self.forward(state);
                (Event::Forward, Phase::Backward)
            }
            Phase::Backward => {
                self.backward(state);
                (Event::Backward(self.training.penalty), Phase::Update)
            }
            Phase::Update => {
                self.update(state);
                (Event::Updated(self.training.optimiser), Phase::Forward)
            }
        };
        Some(event)
    }

    fn stop(&self, state: &State<T>) -> Option<Stop> {
        match self.flaw {
            Some(flaw) => Some(Stop::Degenerate(flaw)),
            None if !state.finite => Some(Stop::Overflow),
            None => (state.penalised_loss > DIVERGED * state.first_loss).then_some(Stop::Diverged),
        }
    }

    fn position(&self, state: &State<T>) -> Position {
        let between_rounds = state.next == Phase::Forward;
        Position {
            next: state.next as usize,
            between_rounds,
            iteration: state.epoch,
            loss: Some(state.epoch_loss),
        }
    }

    fn bytes(&self, state: &State<T>) -> usize {
        6 * size_of_val(&state.parameters[..])
            + state.signals.bytes()
            + 4 * state.order.len()
            + 8 * state.targets.len()
    }
}
