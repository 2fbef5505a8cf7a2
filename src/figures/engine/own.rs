//! A learner's own table, which a figure takes in place of drawn points.
//!
//! Its setting holds the table itself, as a listing, or else `@` and the name under which it is on the shelf.

use std::rc::Rc;

use super::Shelf;
use crate::data::{Dataset, Role, listing};

pub const TABLE: &str = "table";
/// The most bytes of a table that travels in a link.
pub const LONGEST_LISTING: usize = 16_000;

/// The columns that a figure can show: so many of numbers, then its outcome.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub features: usize,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Nothing,
    Quantity,
    /// At most this many.
    Classes(usize),
    /// Successes, and then the trials that they are out of.
    Groups,
}

impl Shape {
    pub const fn of(features: usize, outcome: Outcome) -> Self {
        Self { features, outcome }
    }

    /// Its complete rows, if the table has this shape.
    fn take(self, table: &Dataset) -> Option<Dataset> {
        let (mut variables, mut values) = (table.variables.clone(), Vec::new());
        let (roles, classes): (&[Role], _) = match self.outcome {
            Outcome::Nothing => (&[], 0..=0),
            Outcome::Quantity => (&[Role::Target], 0..=0),
            Outcome::Classes(most) => (&[Role::Target], 2..=most),
            Outcome::Groups => (&[Role::Target, Role::Trials], 0..=0),
        };
        let (features, outcome) = variables.split_at_mut_checked(self.features)?;
        if outcome.len() != roles.len() || features.iter().any(|feature| !feature.classes.is_empty()) {
            return None;
        }
        for (variable, &role) in outcome.iter_mut().zip(roles) {
            variable.role = classes.contains(&variable.classes.len()).then_some(role)?;
        }
        let empty = Dataset::new(variables, &[]);
        for row in
            (0..table.len()).map(|row| table.row(row)).filter(|row| !row.iter().any(|value| value.is_nan()))
        {
            empty.check(&row).ok()?;
            values.extend(row);
        }
        let mut data = Dataset::new(empty.variables, &values);
        data.skipped = table.len() - data.len();
        Some(data)
    }
}

pub fn is_shelved(setting: &str) -> bool {
    setting.starts_with('@')
}

/// With no shapes, any table will do, gaps and all. The error is a sentence.
pub(super) fn load(setting: &str, shapes: &[Shape], shelf: &Shelf) -> Result<Rc<Dataset>, String> {
    let table = match is_shelved(setting) {
        true => shelf
            .own(setting)
            .ok_or("Its “table” was too large for a link. Open its project file with “Your data”.")?,
        false => listing::read(setting, ';').ok_or("Its “table” is damaged.")?.into(),
    };
    let shaped = shapes.iter().find_map(|shape| shape.take(&table)).map(Rc::new);
    shaped
        .or(shapes.is_empty().then_some(table))
        .ok_or_else(|| "Its “table” has the wrong columns for this figure.".into())
}
