//! Where a model has been, one entry for each iteration.

use crate::math::squared_distance;
use crate::scene::Point;

const LONGEST: usize = 240;

#[derive(Clone, Default)]
pub struct Trail {
    /// Entry after entry, each `width` points long.
    points: Vec<Point>,
    width: usize,
    iteration: u64,
}

impl Trail {
    /// Within an iteration, a later entry replaces an earlier one.
    pub(super) fn record(&mut self, entry: &[Point], iteration: u64) {
        if entry.len() != self.width {
            *self = Self { width: entry.len(), ..Self::default() };
        } else if iteration == self.iteration {
            self.points.truncate(self.points.len() - self.width);
        } else if self.points.len() >= LONGEST * self.width.max(1) {
            self.thin();
        }
        self.points.extend_from_slice(entry);
        self.iteration = iteration;
    }

    /// Keeps entries about evenly spaced along the path, at most half of them, which keeps its shape.
    fn thin(&mut self) {
        let (old, width) = (std::mem::take(&mut self.points), self.width);
        let entry = |index: usize| &old[index * width..][..width];
        let stride = |index: usize| {
            squared_distance(entry(index).as_flattened(), entry(index - 1).as_flattened()).sqrt()
        };
        let spacing = 2.0 * (1..LONGEST).map(stride).sum::<f64>() / LONGEST as f64;
        let mut travelled = 0.0;
        self.points.extend_from_slice(entry(0));
        for index in 1..LONGEST {
            travelled += stride(index);
            if travelled > spacing {
                self.points.extend_from_slice(entry(index));
                travelled = 0.0;
            }
        }
    }

    /// The path of one of the tracked points.
    pub fn path(&self, which: usize) -> Vec<Point> {
        self.points.iter().skip(which).step_by(self.width.max(1)).copied().collect()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.points[..])
    }
}
