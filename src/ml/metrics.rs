//! How good a set of predictions is.

use crate::math::stats::deviation;
use crate::math::{square, squared_distance};

pub fn mean_squared_error(predicted: &[f64], actual: &[f64]) -> f64 {
    squared_distance(predicted, actual) / actual.len().max(1) as f64
}

pub fn mean_absolute_error(predicted: &[f64], actual: &[f64]) -> f64 {
    predicted.iter().zip(actual).map(|(a, b)| (a - b).abs()).sum::<f64>() / actual.len().max(1) as f64
}

/// The share of the variance that is explained. It is negative for predictions worse than the mean,
/// and undefined when nothing varies.
pub fn r_squared(predicted: &[f64], actual: &[f64]) -> Option<f64> {
    let variance = square(deviation(actual));
    (variance > 0.0).then(|| 1.0 - mean_squared_error(predicted, actual) / variance)
}

/// Counts by the truth, then by the prediction: `[[true no, false alarm], [miss, hit]]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Confusion(pub [[usize; 2]; 2]);

fn share(part: usize, rest: usize) -> Option<f64> {
    (part + rest > 0).then(|| part as f64 / (part + rest) as f64)
}

impl Confusion {
    pub fn false_alarms(self) -> usize {
        self.0[0][1]
    }

    pub fn misses(self) -> usize {
        self.0[1][0]
    }

    pub fn hits(self) -> usize {
        self.0[1][1]
    }

    pub fn accuracy(self) -> Option<f64> {
        share(self.0[0][0] + self.hits(), self.false_alarms() + self.misses())
    }

    /// The share of those flagged that were right.
    pub fn precision(self) -> Option<f64> {
        share(self.hits(), self.false_alarms())
    }

    /// The share of the true cases that were flagged.
    pub fn recall(self) -> Option<f64> {
        share(self.hits(), self.misses())
    }

    pub fn false_alarm_rate(self) -> Option<f64> {
        share(self.false_alarms(), self.0[0][0])
    }

    pub fn f1(self) -> Option<f64> {
        share(2 * self.hits(), self.false_alarms() + self.misses())
    }

    /// Where it lies on the ROC plot.
    pub fn rates(self) -> [f64; 2] {
        [self.false_alarm_rate(), self.recall()].map(Option::unwrap_or_default)
    }
}

/// Each case's score with whether it truly is one, from the highest score down.
pub struct Ranking(Vec<(f64, bool)>);

impl Ranking {
    pub fn new(scores: &[f64], labels: &[usize]) -> Self {
        let mut cases: Vec<(f64, bool)> =
            scores.iter().zip(labels).map(|(&score, &label)| (score, label == 1)).collect();
        cases.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        Self(cases)
    }

    pub fn cases(&self) -> &[(f64, bool)] {
        &self.0
    }

    /// A case is flagged when its score is at least the cut-off.
    pub fn confusion(&self, cut_off: f64) -> Confusion {
        let mut counts = Confusion::default();
        self.0
            .iter()
            .for_each(|&(score, truth)| counts.0[usize::from(truth)][usize::from(score >= cut_off)] += 1);
        counts
    }

    /// The ROC curve: flagging nobody, then each distinct score as the cut-off, with its counts.
    pub fn roc(&self) -> Vec<(f64, Confusion)> {
        let mut counts = self.confusion(f64::INFINITY);
        let mut curve = vec![(f64::INFINITY, counts)];
        for tied in self.0.chunk_by(|a, b| a.0 == b.0) {
            for &(_, truth) in tied {
                counts.0[usize::from(truth)][0] -= 1;
                counts.0[usize::from(truth)][1] += 1;
            }
            curve.push((tied[0].0, counts));
        }
        curve
    }

    /// The area under that curve: the chance that a true case outscores another, with a tie as a half.
    pub fn auc(&self) -> f64 {
        let points: Vec<[f64; 2]> = self.roc().iter().map(|(_, counts)| counts.rates()).collect();
        points.array_windows().map(|[from, to]| (to[0] - from[0]) * from[1].midpoint(to[1])).sum()
    }

    /// For scores that are probabilities.
    pub fn log_loss(&self) -> f64 {
        let surprise = |&(chance, truth): &(f64, bool)| -libm::log(if truth { chance } else { 1.0 - chance });
        self.0.iter().map(surprise).sum::<f64>() / self.0.len().max(1) as f64
    }
}
