//! The rows that one run learns from, with their names and units.

use std::rc::Rc;

use crate::math::stats::column_extent;
use crate::math::{self, Matrix, digits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Feature,
    Target,
    /// The size of a group, whose target then counts its successes.
    Trials,
    /// How many individuals a row stands for.
    Counts,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub unit: String,
    pub role: Role,
    /// For a category, its names; a value is then a position in this list.
    pub classes: Vec<String>,
    /// Always finite and wider than nothing. It holds still unless a row falls outside it.
    pub range: [f64; 2],
}

impl Variable {
    pub fn new(role: Role, name: &str, unit: &str, classes: &[&str]) -> Self {
        let classes = classes.iter().map(|&class| class.into()).collect();
        Self { name: name.into(), unit: unit.into(), role, classes, range: [0.0, 10.0] }
    }

    pub fn title(&self) -> String {
        if self.unit.is_empty() { self.name.clone() } else { format!("{} ({})", self.name, self.unit) }
    }

    /// As an input to a model: for a category of two, what a value of 1 means.
    pub fn label(&self) -> String {
        match &self.classes[..] {
            [_, second] => format!("{} is {second}", self.name),
            _ => self.name.clone(),
        }
    }

    pub fn read(&self, text: &str) -> Option<f64> {
        if self.classes.is_empty() {
            // Whole numbers are most cells of a large table, and far quicker to read.
            text.parse::<u64>().ok().map(|whole| whole as f64).or_else(|| digits::parse(text))
        } else {
            self.classes.iter().position(|class| class == text).map(|index| index as f64)
        }
    }

    pub fn write(&self, value: f64) -> String {
        match self.classes.get(value as usize) {
            _ if value.is_nan() => String::new(),
            Some(class) => class.clone(),
            None => digits::exact(value),
        }
    }

    /// A value just outside, as from a tap near a plot's edge, only widens the range. One far outside
    /// belongs to other units, so the range is fitted afresh to all the values.
    fn admit(&mut self, value: f64, values: &[f64]) {
        let [low, high] = self.range;
        if (low - value).max(value - high) > 2.0 * (high - low) {
            self.fit_range(values);
        } else if value < low || value > high {
            let margin = 0.03 * (high - low);
            self.range = if value < low { [value - margin, high] } else { [low, value + margin] };
        }
    }

    fn fit_range(&mut self, values: &[f64]) {
        if let Some([low, high]) = column_extent(values) {
            let least = 1e-9 * high.abs().max(1e-9);
            let margin = if high > low { (0.07 * (high - low)).max(least) } else { least.max(1.0) };
            self.range = [low - margin, high + margin];
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum RowEdit {
    Add(Vec<f64>),
    Replace(usize, Vec<f64>),
    Remove(usize),
    Clear,
}

/// Features come first, then the target, then the trials or counts.
#[derive(Clone)]
pub struct Dataset {
    pub variables: Vec<Variable>,
    values: Rc<Matrix>,
    /// Rows left out because a value was missing.
    pub skipped: usize,
    /// Whether the learner has changed any row.
    pub edited: bool,
    /// Whether a value may be missing, which is written NaN. Only a whole table, not yet prepared, has gaps.
    pub has_gaps: bool,
}

impl Dataset {
    pub const LARGEST_VALUE: f64 = 1e12;

    /// `rows` holds one row after another.
    pub fn new(variables: Vec<Variable>, rows: &[f64]) -> Self {
        let width = variables.len();
        let values = Matrix::from_fn(rows.len() / width.max(1), width, |row, col| rows[row * width + col]);
        Self::of_columns(variables, values.data.into())
    }

    /// `columns` holds one column after another.
    pub fn of_columns(variables: Vec<Variable>, columns: Vec<f64>) -> Self {
        let values = Matrix::from_vec(columns.len() / variables.len().max(1), variables.len(), columns);
        let mut dataset =
            Self { variables, values: values.into(), skipped: 0, edited: false, has_gaps: false };
        for (index, variable) in dataset.variables.iter_mut().enumerate() {
            variable.fit_range(math::column(&dataset.values, index));
        }
        dataset
    }

    /// The same values, which have no gaps, under other names.
    pub fn renamed(&self, mut variables: Vec<Variable>) -> Self {
        variables.iter_mut().zip(&self.variables).for_each(|(new, old)| new.range = old.range);
        Self { variables, values: self.values.clone(), has_gaps: false, ..*self }
    }

    pub fn with_gaps(self) -> Self {
        Self { has_gaps: true, ..self }
    }

    pub fn columns(&self) -> &[f64] {
        self.values.as_slice()
    }

    pub fn len(&self) -> usize {
        self.values.nrows()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn column(&self, index: usize) -> &[f64] {
        math::column(&self.values, index)
    }

    pub fn row(&self, index: usize) -> Vec<f64> {
        math::row(&self.values, index)
    }

    pub fn feature_count(&self) -> usize {
        self.variables.iter().filter(|variable| variable.role == Role::Feature).count()
    }

    pub fn features(&self) -> Matrix {
        let count = self.feature_count();
        Matrix::from_vec(self.len(), count, self.values.as_slice()[..count * self.len()].to_vec())
    }

    fn position(&self, role: Role) -> Option<usize> {
        self.variables.iter().position(|variable| variable.role == role)
    }

    /// Empty when there is nothing to predict.
    pub fn target(&self) -> &[f64] {
        self.position(Role::Target).map_or(&[], |index| self.column(index))
    }

    pub fn trials(&self) -> Option<&[f64]> {
        self.position(Role::Trials).map(|index| self.column(index))
    }

    pub fn counts(&self) -> Option<&[f64]> {
        self.position(Role::Counts).map(|index| self.column(index))
    }

    /// The target's classes. Empty when it is a quantity.
    pub fn classes(&self) -> &[String] {
        self.position(Role::Target).map_or(&[], |index| &self.variables[index].classes)
    }

    pub fn labels(&self) -> Vec<usize> {
        self.target().iter().map(|&class| class as usize).collect()
    }

    /// The error is a sentence that names what is wrong with the edit.
    pub fn edited(&self, edit: &RowEdit) -> Result<Self, String> {
        let (kept, removed, new): (usize, usize, Option<&[f64]>) = match edit {
            RowEdit::Add(row) => (self.len(), 0, Some(row)),
            RowEdit::Replace(index, row) => (*index, 1, Some(row)),
            RowEdit::Remove(index) => (*index, 1, None),
            RowEdit::Clear => (0, self.len(), None),
        };
        if kept.saturating_add(removed) > self.len() {
            return Err(format!("There is no row {}.", kept.saturating_add(1)));
        }
        new.map_or(Ok(()), |row| self.check(row))?;

        let (mut variables, mut values) = (self.variables.clone(), Vec::new());
        for (index, variable) in variables.iter_mut().enumerate() {
            let (old, start, value) = (self.column(index), values.len(), new.map(|row| row[index]));
            values.extend_from_slice(&old[..kept]);
            values.extend(value);
            values.extend_from_slice(&old[kept + removed..]);
            value.into_iter().for_each(|value| variable.admit(value, &values[start..]));
        }
        let values = Matrix::from_vec(values.len() / variables.len().max(1), variables.len(), values);
        Ok(Self { variables, values: values.into(), edited: true, ..*self })
    }

    pub fn check(&self, row: &[f64]) -> Result<(), String> {
        if row.len() != self.variables.len() || row.is_empty() {
            return Err(format!("A row needs {} values here, not {}.", self.variables.len(), row.len()));
        }
        for (variable, &value) in
            self.variables.iter().zip(row).filter(|(_, value)| !(self.has_gaps && value.is_nan()))
        {
            let (name, classes) = (&variable.name, variable.classes.len());
            if !(-Self::LARGEST_VALUE..=Self::LARGEST_VALUE).contains(&value) {
                return Err(format!("“{name}” must be between −1e12 and 1e12."));
            }
            if variable.role == Role::Counts && (value < 0.0 || value.fract() != 0.0) {
                return Err(format!("“{name}” must be a whole number from 0."));
            }
            if classes > 0 && !(0..classes).any(|class| class as f64 == value) {
                return Err(format!("“{name}” must be a class from 0 to {}.", classes - 1));
            }
        }
        if let (Some(target), Some(trials)) = (self.position(Role::Target), self.position(Role::Trials)) {
            let whole = row[target].fract() == 0.0 && row[trials].fract() == 0.0;
            if !whole || row[trials] < 1.0 || !(0.0..=row[trials]).contains(&row[target]) {
                let [target, trials] = [target, trials].map(|index| &self.variables[index].name);
                return Err(format!(
                    "“{trials}” must be a whole number from 1, and “{target}” one from 0 up to it."
                ));
            }
        }
        Ok(())
    }
}
