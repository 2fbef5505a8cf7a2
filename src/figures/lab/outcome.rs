//! A model at one step, and how it does on every row.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::learner::{Learned, Now, Scorer, Scores, Told};
use super::model::Task;
use super::study::Study;
use crate::data::listing;
use crate::figures::{Prediction, Settings};
use crate::math::stats::mean;
use crate::math::{Matrix, argmax, softmax, square};
use crate::ml::clusters::Silhouette;
use crate::ml::{Stop, Work, metrics};

pub struct Fit<'a> {
    pub study: &'a Study,
    pub settings: &'a Settings,
    pub noun: &'static str,
    pub stop: Option<Stop>,
    pub has_no_answer: bool,
    pub step: u64,
    pub patience: u64,
    pub scorer: Option<Scorer<'a>>,
    pub scores: Scores,
    /// The work of scoring one row.
    pub cost: usize,
    pub now: Box<dyn Now + 'a>,
    pub scored: &'a RefCell<Scored>,
}

/// Scoring every row is slow, so it is done in slices, and kept for the latest step.
#[derive(Default)]
pub struct Scored {
    step: u64,
    predicted: Vec<f64>,
    outcome: Option<Rc<Outcome>>,
}

/// Each measure with its key in `model` and its name. The first is the headline.
pub type Measures = Vec<(&'static str, &'static str, Option<f64>)>;

pub struct Outcome {
    /// For each row: the quantity, or the position of the class or group.
    pub predicted: Vec<f64>,
    pub training: Measures,
    pub test: Option<Measures>,
    /// The training rows' mean or commonest class, and how always guessing that does on the judged rows.
    pub guess: f64,
    pub baseline: Measures,
    /// The test rows, or the training rows where there are none.
    pub judged: Range<usize>,
}

impl Fit<'_> {
    pub fn told(&self) -> Told {
        if self.has_no_answer { Told::default() } else { self.now.tell() }
    }

    pub fn learned(&self) -> Learned {
        if self.has_no_answer { Learned::Nothing } else { self.now.learned() }
    }

    pub fn value_of(&self, scores: &[f64]) -> f64 {
        if self.study.task == Task::Quantity { scores[0] } else { argmax(scores) as f64 }
    }

    pub fn predict(&self, inputs: &[f64]) -> Option<Prediction> {
        let mut scores = self.scorer.as_ref()?(inputs);
        let is_signed =
            self.study.task == Task::Classes && scores.len() == 2 && self.scores != Scores::Chances;
        let (value, score) = (self.value_of(&scores), is_signed.then(|| scores[1] - scores[0]));
        match self.scores {
            _ if self.study.task == Task::Quantity => scores.clear(),
            Scores::Bare => scores.clear(),
            Scores::Logits => softmax(&mut scores),
            Scores::Chances => {}
        }
        Some(Prediction { value, probabilities: scores, score })
    }

    /// A class's or a group's name, or a quantity's digits.
    pub fn name(&self, value: f64) -> String {
        match self.study.task {
            Task::Quantity => crate::math::digits::show(value, 5),
            Task::Classes => self.study.classes()[value as usize].clone(),
            Task::Groups => format!("group {}", value as usize + 1),
        }
    }

    /// The features of the row that was typed, where one was. Those left blank are NaN.
    pub fn typed_row(&self) -> Option<Vec<f64>> {
        let pairs = listing::split(self.settings.text("row"))?;
        let typed = |feature: &crate::data::Variable| {
            feature
                .read(&pairs.as_chunks::<2>().0.iter().find(|[name, _]| *name == feature.name)?[1])
                .filter(|value| value.abs() <= crate::data::Dataset::LARGEST_VALUE)
        };
        let row: Vec<Option<f64>> = self.study.features().iter().map(typed).collect();
        row.iter().any(Option::is_some).then(|| row.iter().map(|value| value.unwrap_or(f64::NAN)).collect())
    }

    /// Scores as many more rows as the budget allows, and says whether it has scored them all.
    pub fn score(&self, budget: &mut Work) -> bool {
        let (Some(scorer), mut scored, rows) =
            (&self.scorer, self.scored.borrow_mut(), self.study.rows.len())
        else {
            return true;
        };
        if scored.step != self.step {
            *scored = Scored { step: self.step, ..Scored::default() };
        }
        while scored.outcome.is_none() && !budget.is_spent() {
            budget.spend(self.cost);
            let row = scored.predicted.len();
            scored.predicted.push(self.value_of(&scorer(&self.study.inputs_of(row))));
            if row + 1 == rows {
                scored.outcome = Some(Outcome::new(self.study, std::mem::take(&mut scored.predicted)).into());
            }
        }
        scored.outcome.is_some()
    }

    /// Whether every row can be scored within a frame or so.
    pub fn is_quick(&self) -> bool {
        self.is_quick_for(self.study.rows.len())
    }

    pub fn is_quick_for(&self, rows: usize) -> bool {
        self.cost.saturating_mul(rows) < 1_000_000
    }

    /// A slow model's answer for a row, if `score` has it already.
    pub fn already_scored(&self, row: usize) -> Option<f64> {
        let scored = self.scored.borrow();
        Some(scored.outcome.as_ref().filter(|_| scored.step == self.step && !self.is_quick())?.predicted[row])
    }

    pub fn outcome(&self) -> Option<Rc<Outcome>> {
        self.scorer.as_ref()?;
        self.score(&mut Work::unlimited());
        self.scored.borrow().outcome.clone()
    }
}

fn measures(study: &Study, predicted: &[f64], rows: Range<usize>) -> Measures {
    if study.task == Task::Groups {
        return of_groups(study, predicted);
    }
    let (predicted, actual) = (&predicted[rows.clone()], &study.rows.target()[rows]);
    if study.task == Task::Classes {
        let right = predicted.iter().zip(actual).filter(|(guess, truth)| guess == truth).count();
        return vec![("accuracy", "right", Some(right as f64 / actual.len() as f64))];
    }
    let mut measures = vec![
        ("rmse", "root mean squared error", Some(metrics::mean_squared_error(predicted, actual).sqrt())),
        ("mae", "mean absolute error", Some(metrics::mean_absolute_error(predicted, actual))),
        ("r2", "R²", metrics::r_squared(predicted, actual).map(|r2| if r2.abs() < 1e-12 { 0.0 } else { r2 })),
    ];
    // Each model is judged first by the error that it makes least.
    measures.swap(0, usize::from(study.model == super::Model::Lad));
    measures
}

/// Silhouettes set every row against every other, so they use up to 1,000.
fn of_groups(study: &Study, groups: &[f64]) -> Measures {
    let (mut between, mut total, count) =
        (0.0, 0.0, groups.iter().fold(0.0, |most, &group| group.max(most)) as usize + 1);
    for input in 0..study.width() {
        let (values, mut sums) = (study.inputs.column(input), vec![[0.0; 2]; count]);
        let (middle, scale) = (mean(values), study.scaler().scale[input]);
        for (value, &group) in values.iter().zip(groups) {
            let ([sum, size], offset) = (&mut sums[group as usize], (value - middle) / scale);
            (*sum, *size, total) = (*sum + offset, *size + 1.0, total + square(offset));
        }
        between += sums.iter().map(|[sum, size]| square(*sum) / size.max(1.0)).sum::<f64>();
    }
    let stride = groups.len().div_ceil(1000);
    let silhouette = groups.iter().any(|&group| group != groups[0]).then(|| {
        let labels: Vec<u8> = groups.iter().step_by(stride).map(|&group| group as u8).collect();
        let points = Matrix::from_fn(labels.len(), study.width(), |row, input| {
            study.scaler().forward(input, study.inputs.column(input)[row * stride])
        });
        Silhouette::mean(&Silhouette::of_each(&points, &labels, count))
    });
    let explained = (total > 0.0).then(|| if silhouette.is_some() { between / total } else { 0.0 });
    vec![
        ("explained", "variance between the groups", explained),
        ("silhouette", "mean silhouette", silhouette),
    ]
}

impl Outcome {
    fn new(study: &Study, mut predicted: Vec<f64>) -> Self {
        // A miss that is only rounding is none.
        let size = study.rows.target().iter().fold(0.0, |most, actual| actual.abs().max(most));
        for (predicted, &actual) in predicted
            .iter_mut()
            .zip(study.rows.target())
            .filter(|(predicted, actual)| (**predicted - **actual).abs() <= 1e-14 * size)
        {
            *predicted = actual;
        }
        let (training, test) = (0..study.inputs.len(), study.inputs.len()..study.rows.len());
        let mut counts = vec![0.0; study.classes().len().max(1)];
        let guess = match study.task {
            Task::Classes => {
                study.inputs.target().iter().for_each(|&class| counts[class as usize] += 1.0);
                argmax(&counts) as f64
            }
            _ => mean(study.inputs.target()),
        };
        let judged = if test.is_empty() { training.clone() } else { test.clone() };
        Self {
            training: measures(study, &predicted, training),
            test: (!test.is_empty()).then(|| measures(study, &predicted, test)),
            baseline: measures(study, &vec![guess; predicted.len()], judged.clone()),
            predicted,
            guess,
            judged,
        }
    }

    /// On the judged rows.
    pub fn headline(&self) -> Option<f64> {
        self.test.as_ref().unwrap_or(&self.training)[0].2
    }

    /// Of the judged rows: by the truth, then by the prediction.
    pub fn confusion(&self, study: &Study) -> Vec<Vec<usize>> {
        let mut counts = vec![vec![0; study.classes().len()]; study.classes().len()];
        self.judged
            .clone()
            .for_each(|row| counts[study.rows.target()[row] as usize][self.predicted[row] as usize] += 1);
        counts
    }

    pub fn sizes(&self, groups: usize) -> Vec<usize> {
        (0..groups).map(|group| self.predicted.iter().filter(|&&own| own == group as f64).count()).collect()
    }
}
