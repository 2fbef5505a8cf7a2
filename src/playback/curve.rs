//! The loss at steps already played, thinned as the run grows.

const MOST_SAMPLES: usize = 400;

pub struct Curve {
    samples: Vec<(u64, f64)>,
    stride: u64,
}

impl Default for Curve {
    fn default() -> Self {
        Self { samples: Vec::new(), stride: 1 }
    }
}

impl Curve {
    pub fn samples(&self) -> &[(u64, f64)] {
        &self.samples
    }

    /// Keeps only changes, so that phases which leave the loss alone do not make stairs of it.
    pub(super) fn record(&mut self, step: u64, loss: f64) {
        if self.samples.last().is_some_and(|&(last, same)| step < last + self.stride || same == loss) {
            return;
        }
        self.samples.push((step, loss));
        if self.samples.len() > MOST_SAMPLES {
            self.samples = self.samples.iter().copied().step_by(2).collect();
            self.stride = (2 * step / MOST_SAMPLES as u64).max(1);
        }
    }

    pub(super) fn forget_from(&mut self, step: u64) {
        self.samples.retain(|&(at, _)| at < step);
        self.stride = self.stride.min((2 * step / MOST_SAMPLES as u64).max(1));
    }
}
