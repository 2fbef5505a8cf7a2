//! From a row's features to the numbers that a model takes. All of it is learned from the training rows.

use std::borrow::Cow;

use super::Model;
use crate::data::choice::distinct;
use crate::data::{Role, Variable};
use crate::math::stats::{extent, mean, means};
use crate::math::{argmax, digits};

/// ID3 takes a number with up to this many values as it is, and otherwise by its quarter.
const MOST_ANSWERS: usize = 12;

#[derive(Clone, PartialEq)]
pub enum Form {
    Plain,
    /// A power of (x − middle) / reach, which runs from −1 to 1. Powers of x itself are too alike to tell apart.
    Power {
        power: usize,
        middle: f64,
        reach: f64,
    },
    /// 1 for this value of a category, else 0.
    Is(usize),
    /// How many of these it is above.
    Band(Vec<f64>),
}

pub struct Input {
    pub feature: usize,
    pub form: Form,
}

pub struct Encoding {
    /// Each feature's mean or commonest value, which stands in for a missing one.
    pub typical: Vec<f64>,
    pub inputs: Vec<Input>,
    /// For each feature, among the training rows.
    has_gaps: Vec<bool>,
}

fn bands(known: &[f64]) -> (Vec<f64>, Vec<String>) {
    let show = |value: &f64| digits::show(*value, 6);
    if let Some(values) = distinct(known.iter().copied(), MOST_ANSWERS) {
        return (
            values.array_windows().map(|&[low, high]| low.midpoint(high)).collect(),
            values.iter().map(show).collect(),
        );
    }
    let mut values = known.to_vec();
    let quartile =
        |quarter: usize| *values.select_nth_unstable_by(quarter * known.len() / 4, f64::total_cmp).1;
    let mut edges: Vec<f64> = (1..4).map(quartile).collect();
    edges.dedup();
    let names = edges
        .iter()
        .map(|edge| format!("≤ {}", show(edge)))
        .chain(edges.last().map(|edge| format!("> {}", show(edge))))
        .collect();
    (edges, names)
}

impl Encoding {
    /// `columns` holds each feature's training values. Also gives a variable for each input.
    pub fn new(
        features: &[Variable],
        columns: &[&[f64]],
        model: Model,
        degree: usize,
    ) -> (Self, Vec<Variable>) {
        let (mut encoding, mut variables) =
            (Self { typical: Vec::new(), has_gaps: Vec::new(), inputs: Vec::new() }, Vec::new());
        let means = means(columns);
        for (feature, (variable, column)) in features.iter().zip(columns).enumerate() {
            // One gap would make the mean NaN.
            let (whole_mean, mut known) = (means[feature], Cow::Borrowed(*column));
            if whole_mean.is_nan() {
                known.to_mut().retain(|value| !value.is_nan());
            }
            encoding.has_gaps.push(whole_mean.is_nan());
            let middle = if whole_mean.is_nan() { mean(&known) } else { whole_mean };
            let mut add = |form, name: String, classes| {
                encoding.inputs.push(Input { feature, form });
                variables.push(Variable { classes, ..Variable::new(Role::Feature, &name, "", &[]) });
            };
            let (name, mut counts) = (&variable.name, vec![0.0; variable.classes.len()]);
            if !counts.is_empty() {
                known.iter().for_each(|&value| counts[value as usize] += 1.0);
            }
            let seen: Vec<usize> = (0..counts.len()).filter(|&value| counts[value] > 0.0).collect();
            match (counts.is_empty(), model) {
                (false, Model::Id3) => add(Form::Plain, name.clone(), variable.classes.clone()),
                (false, _) => {
                    for &value in seen.iter().skip(usize::from(seen.len() <= 2 || model.drops_first_value()))
                    {
                        let yes = &variable.classes[value];
                        let no = if seen.len() == 2 {
                            variable.classes[seen[0]].clone()
                        } else {
                            format!("not {yes}")
                        };
                        add(Form::Is(value), name.clone(), vec![no, yes.clone()]);
                    }
                }
                (true, Model::Id3) => {
                    let (edges, names) = bands(&known);
                    add(Form::Band(edges), name.clone(), names);
                }
                (true, _) if degree == 1 => add(Form::Plain, name.clone(), Vec::new()),
                (true, _) => {
                    let [low, high] = extent(known.iter().copied()).unwrap_or_default();
                    let (middle, reach) =
                        (low.midpoint(high), if high > low { (high - low) / 2.0 } else { 1.0 });
                    // Two values have only a line through them, three a parabola, and so on.
                    let highest = distinct(known.iter().copied(), degree)
                        .map_or(degree, |values| values.len().max(2) - 1);
                    for power in 1..=highest {
                        add(
                            Form::Power { power, middle, reach },
                            if power == 1 {
                                name.clone()
                            } else {
                                name.clone() + &digits::raised(&power.to_string())
                            },
                            Vec::new(),
                        );
                    }
                }
            }
            encoding.typical.push(if counts.is_empty() { middle } else { argmax(&counts) as f64 });
        }
        (encoding, variables)
    }

    pub fn value(&self, Input { feature, form }: &Input, value: f64) -> f64 {
        let value = if value.is_nan() { self.typical[*feature] } else { value };
        match form {
            Form::Plain => value,
            Form::Power { power, middle, reach } => {
                (0..*power).fold(1.0, |product, _| product * (value - middle) / reach)
            }
            Form::Is(wanted) => f64::from(value == *wanted as f64),
            Form::Band(edges) => edges.partition_point(|&edge| edge < value) as f64,
        }
    }

    fn is_as_it_was(&self, input: &Input) -> bool {
        input.form == Form::Plain && !self.has_gaps[input.feature]
    }

    pub fn changes_nothing(&self) -> bool {
        self.inputs.len() == self.typical.len() && self.inputs.iter().all(|input| self.is_as_it_was(input))
    }

    /// Adds an input's value for each of its feature's training values.
    pub fn extend(&self, input: &Input, column: &[f64], values: &mut Vec<f64>) {
        if self.is_as_it_was(input) {
            values.extend_from_slice(column);
        } else {
            values.extend(column.iter().map(|&value| self.value(input, value)));
        }
    }

    pub fn row(&self, features: &[f64]) -> Vec<f64> {
        self.inputs.iter().map(|input| self.value(input, features[input.feature])).collect()
    }

    /// The features that a centre stands for. A category takes its commonest value there.
    pub fn features_of(&self, inputs: &[f64]) -> Vec<f64> {
        let (mut features, mut shares) = (self.typical.clone(), vec![0.0; self.typical.len()]);
        for (Input { feature, form }, &value) in self.inputs.iter().zip(inputs) {
            let is_alone = self.inputs.iter().filter(|other| other.feature == *feature).count() == 1;
            match *form {
                Form::Is(class) if is_alone && value < 0.5 => {
                    features[*feature] = class.saturating_sub(1) as f64
                }
                Form::Is(class) if value > shares[*feature] => {
                    (features[*feature], shares[*feature]) = (class as f64, value)
                }
                Form::Plain => features[*feature] = value,
                _ => {}
            }
        }
        features
    }
}
