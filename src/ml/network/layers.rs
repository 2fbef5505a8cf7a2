//! A stack of fully connected layers: the forward pass, the loss and backpropagation.
//!
//! A layer's weights are a matrix with one row per input and a last row of biases. Every row, of
//! weights or of activations, is padded to whole quads; the padding's weights stay zero.

use super::Signals;
use crate::math::lanes::{Lanes, Real, Strided, product, quads_for, scalars, scalars_mut};
use crate::math::{argmax, softmax, square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    Tanh,
    Relu,
    Sigmoid,
    Linear,
}

impl Activation {
    fn apply<T: Real>(self, sums: &mut [T::Quad]) {
        let (zero, half) = (T::Quad::all(0.0), T::Quad::all(0.5));
        match self {
            Self::Tanh => T::tanh(sums),
            Self::Relu => sums.iter_mut().for_each(|z| *z = T::if_less(*z, zero, zero, *z)),
            Self::Sigmoid => {
                sums.iter_mut().for_each(|z| *z = half * *z);
                T::tanh(sums);
                sums.iter_mut().for_each(|z| *z = half + half * *z);
            }
            Self::Linear => {}
        }
    }

    /// The slope, which can be read off the output.
    pub fn slope(self, output: f64) -> f64 {
        let mut blame = [1.0_f64.spread()];
        self.pass_back::<f64>(&[output.spread()], &mut blame);
        scalars::<f64>(&blame)[0]
    }

    /// Multiplies each blame by the activation's slope.
    fn pass_back<T: Real>(self, outputs: &[T::Quad], blames: &mut [T::Quad]) {
        let (zero, one) = (T::Quad::all(0.0), T::Quad::all(1.0));
        let each = blames.iter_mut().zip(outputs);
        match self {
            Self::Tanh => each.for_each(|(blame, &a)| *blame = *blame * (one - a * a)),
            Self::Relu => each.for_each(|(blame, &a)| *blame = T::if_less(zero, a, *blame, zero)),
            Self::Sigmoid => each.for_each(|(blame, &a)| *blame = *blame * a * (one - a)),
            Self::Linear => {}
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// A quantity, judged by half its squared error.
    Linear,
    /// The probability of the second of two classes, judged by cross-entropy.
    Sigmoid,
    /// A probability for each class, judged by cross-entropy.
    Softmax,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Layer {
    pub inputs: usize,
    pub units: usize,
    /// Quads in a row.
    pub width: usize,
    /// The quads at which its weights, its biases and the next layer begin.
    pub start: usize,
    pub biases: usize,
    pub end: usize,
}

impl Layer {
    /// Where a weight lies among the parameters. Input number `inputs` is the bias.
    pub fn index(&self, input: usize, unit: usize) -> usize {
        4 * (self.start + input * self.width) + unit
    }
}

/// One weight or bias.
#[derive(Clone, Copy)]
pub struct Link {
    /// The level that it reads from.
    pub level: usize,
    pub layer: Layer,
    /// `layer.inputs` stands for the bias.
    pub input: usize,
    pub unit: usize,
}

impl Link {
    pub fn index(&self) -> usize {
        self.layer.index(self.input, self.unit)
    }

    pub fn is_bias(&self) -> bool {
        self.input == self.layer.inputs
    }
}

#[derive(Clone, PartialEq)]
pub struct Layers {
    pub layers: Vec<Layer>,
    pub activation: Activation,
    pub output: Output,
}

impl Layers {
    /// `sizes` counts the inputs, then the units of each layer.
    pub fn new(sizes: &[usize], activation: Activation, output: Output) -> Self {
        let mut end = 0;
        let layer = |pair: &[usize]| {
            let (inputs, units, width, start) = (pair[0], pair[1], quads_for(pair[1]), end);
            end += (inputs + 1) * width;
            Layer { inputs, units, width, start, biases: end - width, end }
        };
        Self { layers: sizes.windows(2).map(layer).collect(), activation, output }
    }

    pub fn last(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    /// Every weight and bias, unit by unit.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.layers.iter().enumerate().flat_map(|(level, &layer)| {
            let each = layer.inputs + 1;
            (0..each * layer.units).map(move |cell| Link {
                level,
                layer,
                input: cell % each,
                unit: cell / each,
            })
        })
    }

    /// Room for a batch of up to `rows` rows.
    pub fn signals<T: Real>(&self, rows: usize) -> Signals<T> {
        let zeros = |count| vec![T::Quad::all(0.0); count];
        let inputs = quads_for(self.layers[0].inputs);
        let widths: Vec<usize> =
            [inputs].into_iter().chain(self.layers.iter().map(|layer| layer.width)).collect();
        let values: Vec<_> = widths.iter().map(|width| zeros(rows * width)).collect();
        let largest = self.layers.iter().map(|layer| 4 * layer.width * quads_for(layer.inputs)).max();
        let (scores, transposed) = (zeros(rows * self.last().width), zeros(largest.unwrap_or_default()));
        Signals { rows, widths, blames: values.clone(), values, scores, transposed, masks: Vec::new() }
    }

    /// Feeds rows forward. `input` gives a row's value for one input.
    pub fn evaluate<T: Real>(
        &self,
        parameters: &[T::Quad],
        rows: usize,
        input: &dyn Fn(usize, usize) -> f64,
    ) -> Signals<T> {
        let mut signals = self.signals(rows);
        (0..self.layers[0].inputs).for_each(|column| signals.set_inputs(column, |row| input(row, column)));
        self.forward(parameters, &mut signals);
        signals
    }

    /// The level and number of each ReLU that no row switches on.
    pub fn dead_units<T: Real>(&self, signals: &Signals<T>) -> Vec<(usize, usize)> {
        let hidden = (1..self.layers.len())
            .flat_map(|level| (0..self.layers[level - 1].units).map(move |unit| (level, unit)));
        hidden
            .filter(|&(level, unit)| {
                self.activation == Activation::Relu
                    && (0..signals.rows).all(|row| signals.value(level, row, unit) == 0.0)
            })
            .collect()
    }

    /// Each layer in turn: outputs = activation(inputs · weights + biases).
    pub fn forward<T: Real>(&self, parameters: &[T::Quad], signals: &mut Signals<T>) {
        let rows = signals.rows;
        for (level, layer) in self.layers.iter().enumerate() {
            let (below, above) = signals.values.split_at_mut(level + 1);
            let inputs = Strided {
                values: scalars(&below[level]),
                rows,
                row_stride: 4 * signals.widths[level],
                column_stride: 1,
            };
            let (weights, biases) =
                (&parameters[layer.start..layer.biases], &parameters[layer.biases..layer.end]);
            let sums = &mut above[0][..rows * layer.width];
            product::<T>(inputs, weights, Some(biases), layer.width, sums);
            if level + 1 < self.layers.len() {
                self.activation.apply::<T>(sums);
                if let Some([mask, whole]) = signals.masks.get_mut(level) {
                    whole[..sums.len()].copy_from_slice(sums);
                    multiply::<T>(sums, mask);
                }
            } else {
                signals.scores[..sums.len()].copy_from_slice(sums);
                self.to_outputs::<T>(sums);
            }
        }
    }

    fn to_outputs<T: Real>(&self, sums: &mut [T::Quad]) {
        match self.output {
            Output::Linear => {}
            Output::Sigmoid => Activation::Sigmoid.apply::<T>(sums),
            Output::Softmax => {
                let mut shares = vec![0.0; self.last().units];
                for row in scalars_mut::<T>(sums).chunks_exact_mut(4 * self.last().width) {
                    shares.iter_mut().zip(&*row).for_each(|(share, sum)| *share = sum.widen());
                    softmax(&mut shares);
                    row.iter_mut().zip(&shares).for_each(|(output, &share)| *output = T::narrow(share));
                }
            }
        }
    }

    /// The batch's mean loss. Also blames each output: for all three losses, output − target.
    pub fn judge<T: Real>(&self, signals: &mut Signals<T>, targets: &[f64]) -> f64 {
        let (top, units, stride) = (self.layers.len(), self.last().units, 4 * self.last().width);
        let (scores, outputs) = (scalars::<T>(&signals.scores), scalars::<T>(&signals.values[top]));
        let (blames, share) = (scalars_mut::<T>(&mut signals.blames[top]), 1.0 / targets.len().max(1) as f64);
        // −ln p(target) = (highest score − target's score) − ln p(likeliest class). The likeliest class's
        // probability is never tiny, so one logarithm of their product serves many rows.
        let (mut total, mut likeliest) = (0.0, 1.0);
        let mut classes = Vec::new();
        for (row, &target) in targets.iter().enumerate() {
            let at = row * stride;
            let (score, output) = (scores[at].widen(), outputs[at].widen());
            blames[at] = T::narrow((output - target) * share);
            match self.output {
                Output::Linear => total += square(output - target) / 2.0,
                Output::Sigmoid => {
                    total += (score + score.abs()) / 2.0 - target * score;
                    likeliest *= 0.5 + (output - 0.5).abs();
                }
                Output::Softmax => {
                    classes.clear();
                    classes.extend(scores[at..at + units].iter().map(|score| score.widen()));
                    let highest = argmax(&classes);
                    total += classes[highest] - classes[target as usize];
                    likeliest *= outputs[at + highest].widen();
                    for class in 0..units {
                        let error = outputs[at + class].widen() - f64::from(class == target as usize);
                        blames[at + class] = T::narrow(error * share);
                    }
                }
            }
            if likeliest < 1e-200 {
                (total, likeliest) = (total - libm::log(likeliest), 1.0);
            }
        }
        (total - libm::log(likeliest)) * share
    }

    /// From the output down. A weight's gradient is its input times its unit's blame, summed over the
    /// batch; a unit's blame is the blame above it, passed back through the weights.
    pub fn backward<T: Real>(
        &self,
        parameters: &[T::Quad],
        signals: &mut Signals<T>,
        gradient: &mut [T::Quad],
    ) {
        let rows = signals.rows;
        for (level, layer) in self.layers.iter().enumerate().rev() {
            let (below, above) = signals.blames.split_at_mut(level + 1);
            let (blames, inputs, width) =
                (&above[0][..rows * layer.width], &signals.values[level], signals.widths[level]);

            let by_input = Strided {
                values: scalars(inputs),
                rows: layer.inputs,
                row_stride: 1,
                column_stride: 4 * width,
            };
            product::<T>(by_input, blames, None, layer.width, &mut gradient[layer.start..layer.biases]);
            sum_rows::<T>(blames, &mut gradient[layer.biases..layer.end]);

            if level > 0 {
                transpose::<T>(&parameters[layer.start..layer.biases], layer, &mut signals.transposed);
                let transposed = &signals.transposed[..layer.units * width];
                let by_row =
                    Strided { values: scalars(blames), rows, row_stride: 4 * layer.width, column_stride: 1 };
                product::<T>(by_row, transposed, None, width, &mut below[level]);
                let (blames, mask) = (&mut below[level][..rows * width], signals.masks.get(level - 1));
                self.activation.pass_back::<T>(mask.map_or(inputs, |[_, whole]| whole), blames);
                if let Some([mask, _]) = mask {
                    multiply::<T>(blames, mask);
                }
            }
        }
    }
}

fn multiply<T: Real>(values: &mut [T::Quad], by: &[T::Quad]) {
    values.iter_mut().zip(by).for_each(|(value, &by)| *value = *value * by);
}

fn sum_rows<T: Real>(rows: &[T::Quad], out: &mut [T::Quad]) {
    let (width, mut at) = (out.len(), 0);
    while at < width {
        let (mut sum, mut cell) = (T::Quad::all(0.0), at);
        while cell < rows.len() {
            (sum, cell) = (sum + rows[cell], cell + width);
        }
        (out[at], at) = (sum, at + 1);
    }
}

/// Four rows at a time. Rows past the last count as zeros.
fn transpose<T: Real>(weights: &[T::Quad], layer: &Layer, out: &mut [T::Quad]) {
    let (width, stride) = (quads_for(layer.inputs), layer.width);
    let (mut across, zero) = (0, T::Quad::all(0.0));
    while across < stride {
        let mut down = 0;
        while down < width {
            let top = 4 * down * stride + across;
            let row = |below: usize| *weights.get(top + below * stride).unwrap_or(&zero);
            let columns = T::transposed([row(0), row(1), row(2), row(3)]);
            let cell = 4 * across * width + down;
            [out[cell], out[cell + width], out[cell + 2 * width], out[cell + 3 * width]] = columns;
            down += 1;
        }
        across += 1;
    }
}
