//! What a model makes of new rows.

pub struct Prediction {
    /// A quantity or, where the data has classes, the position of one.
    pub value: f64,
    /// By class.
    pub probabilities: Vec<f64>,
    pub score: Option<f64>,
}

impl Prediction {
    pub fn of(value: f64) -> Self {
        Self { value, probabilities: Vec::new(), score: None }
    }

    /// The second of two classes if the score is positive.
    pub fn by_sign(score: f64) -> Self {
        Self { score: Some(score), ..Self::of(f64::from(score > 0.0)) }
    }

    /// The likeliest class, with every class's probability.
    pub fn among(probabilities: Vec<f64>) -> Self {
        Self { value: crate::math::argmax(&probabilities) as f64, probabilities, score: None }
    }
}

/// The parts of many predictions by one model, each in one list, row after row.
#[derive(Default)]
pub struct Predictions {
    pub values: Vec<f64>,
    pub probabilities: Vec<f64>,
    pub scores: Vec<f64>,
}

impl Predictions {
    /// `None` if `predict` gives none.
    pub fn of_each(rows: &[Vec<f64>], predict: &dyn Fn(&[f64]) -> Option<Prediction>) -> Option<Self> {
        let mut all = Self::default();
        for row in rows {
            let Prediction { value, probabilities, score } = predict(row)?;
            all.values.push(value);
            all.probabilities.extend_from_slice(&probabilities);
            all.scores.extend_from_slice(score.as_slice());
        }
        Some(all)
    }

    pub fn row(&self, row: usize) -> Prediction {
        let classes = self.probabilities.len() / self.values.len();
        Prediction {
            value: self.values[row],
            probabilities: self.probabilities[row * classes..][..classes].to_vec(),
            score: self.scores.get(row).copied(),
        }
    }
}
