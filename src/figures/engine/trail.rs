//! Where a model has been, one entry for each iteration.

use crate::scene::Point;

const LONGEST: usize = 240;
/// The first entries are never thinned: that is where most of the movement is.
const KEPT_WHOLE: usize = 80;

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
            let kept = self
                .points
                .chunks(self.width)
                .enumerate()
                .filter(|(index, _)| *index < KEPT_WHOLE || index % 2 == 1);
            self.points = kept.flat_map(|(_, entry)| entry).copied().collect();
        }
        self.points.extend_from_slice(entry);
        self.iteration = iteration;
    }

    /// The path of one of the tracked points.
    pub fn path(&self, which: usize) -> Vec<Point> {
        self.points.iter().skip(which).step_by(self.width.max(1)).copied().collect()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.points[..])
    }
}
