//! What flows through a network: each unit's output on the way up, and its blame on the way down.

use crate::math::lanes::{Real, scalars, scalars_mut};

/// One batch on its way through the network. Level 0 is the inputs; level l + 1 comes out of layer l.
#[derive(Clone)]
pub struct Signals<T: Real> {
    pub rows: usize,
    pub(super) widths: Vec<usize>,
    pub(super) values: Vec<Vec<T::Quad>>,
    /// The output layer's sums, before they become probabilities.
    pub(super) scores: Vec<T::Quad>,
    /// The derivative of the batch's mean loss by each unit's sum.
    pub(super) blames: Vec<Vec<T::Quad>>,
    pub(super) transposed: Vec<T::Quad>,
    /// With dropout, for each hidden level: what each output is multiplied by, and the outputs before that.
    pub(super) masks: Vec<[Vec<T::Quad>; 2]>,
}

impl<T: Real> Signals<T> {
    pub fn value(&self, level: usize, row: usize, unit: usize) -> f64 {
        scalars::<T>(&self.values[level])[4 * self.widths[level] * row + unit].widen()
    }

    /// A hidden unit's output for the first row before dropout, and what dropout multiplied it by, if anything.
    pub fn before_dropout(&self, level: usize, unit: usize) -> (f64, Option<f64>) {
        let Some(kept) = self.masks.get(level - 1) else { return (self.value(level, 0, unit), None) };
        let [mask, whole] = kept.each_ref().map(|values| scalars::<T>(values)[unit].widen());
        (whole, Some(mask))
    }

    pub fn blame(&self, level: usize, row: usize, unit: usize) -> f64 {
        scalars::<T>(&self.blames[level])[4 * self.widths[level] * row + unit].widen()
    }

    /// Each row's values at a level, with their padding.
    pub fn rows_at(&self, level: usize) -> std::slice::ChunksExact<'_, T> {
        scalars::<T>(&self.values[level][..self.rows * self.widths[level]])
            .chunks_exact(4 * self.widths[level])
    }

    /// Gives one input its value in every row.
    #[inline(always)]
    pub fn set_inputs(&mut self, input: usize, value: impl Fn(usize) -> f64) {
        let (cells, stride, mut row) = (scalars_mut::<T>(&mut self.values[0]), 4 * self.widths[0], 0);
        while row < self.rows {
            cells[row * stride + input] = T::narrow(value(row));
            row += 1;
        }
    }

    pub fn set_input(&mut self, row: usize, input: usize, value: f64) {
        scalars_mut::<T>(&mut self.values[0])[4 * self.widths[0] * row + input] = T::narrow(value);
    }

    /// The first row's sum at an output, before it became a probability.
    pub fn score(&self, unit: usize) -> f64 {
        scalars::<T>(&self.scores)[unit].widen()
    }

    /// Blames an output of the first row, in place of `judge`.
    pub fn set_blame(&mut self, unit: usize, blame: f64) {
        let top = self.blames.len() - 1;
        scalars_mut::<T>(&mut self.blames[top])[unit] = T::narrow(blame);
    }

    pub fn bytes(&self) -> usize {
        2 * size_of::<T::Quad>() * self.values.iter().map(Vec::len).sum::<usize>()
    }
}
