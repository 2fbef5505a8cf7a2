//! Where a figure's data comes from.

use std::rc::Rc;

use super::own::{self, Shape as OwnShape};
use super::{Refusal, Settings, Shelf, Spec};
use crate::data::generate::{Shape, points};
use crate::data::{Dataset, Role, RowEdit, Variable, listing};
use crate::math::random::Seed;

const INVENTED: &str = "The data is invented.";

#[derive(Clone, PartialEq)]
pub enum Origin {
    /// A file in `data/`, optionally only its rows with a given value in a given column.
    File(&'static str, Option<(&'static str, &'static [&'static str])>),
    /// Every column of a file in `data/`, gaps and all.
    Whole(&'static str),
    /// The learner's own table, as its setting holds it.
    Own(String, &'static [OwnShape]),
    Invented {
        shape: Shape,
        count: usize,
        noise: f64,
        seed: Seed,
        inventor: Inventor,
    },
    /// Values that the figure has made up, one row after another.
    Rows(Vec<f64>),
    /// A table that the page has put on the shelf under this name. It is never fetched, and is empty until then.
    Private(String),
    /// No rows until the learner adds some.
    Blank,
}

/// Reached through a pointer, so that a figure with no invented data leaves out that code.
#[derive(Clone, Copy)]
pub struct Inventor(fn(Shape, usize, f64, Seed) -> Vec<[f64; 3]>);

impl PartialEq for Inventor {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Origin {
    fn name(&self) -> &str {
        match self {
            Self::File(name, _) => name,
            Self::Private(name) => name,
            _ => "",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Column {
    /// Its header in the file.
    field: &'static str,
    name: &'static str,
    unit: &'static str,
    role: Role,
    classes: &'static [&'static str],
}

impl Column {
    pub const X: Self = Self::feature("", "x", "");
    pub const Y: Self = Self::feature("", "y", "");

    pub const TWO_CLASSES: [Self; 3] =
        [Self::X, Self::Y, Self::feature("", "class", "").target().among(&["A", "B"])];

    pub const fn feature(field: &'static str, name: &'static str, unit: &'static str) -> Self {
        Self { field, name, unit, role: Role::Feature, classes: &[] }
    }

    pub const fn target(self) -> Self {
        Self { role: Role::Target, ..self }
    }

    pub const fn trials(self) -> Self {
        Self { role: Role::Trials, ..self }
    }

    pub const fn counts(self) -> Self {
        Self { role: Role::Counts, ..self }
    }

    pub const fn among(self, classes: &'static [&'static str]) -> Self {
        Self { classes, ..self }
    }

    /// A target of invented classes, named by letter.
    pub fn letters(count: usize) -> Self {
        Self::feature("", "class", "").target().among(&["A", "B", "C", "D", "E"][..count])
    }
}

#[derive(Clone, PartialEq)]
pub struct Source {
    pub origin: Origin,
    pub columns: Vec<Column>,
    /// What the rows are, in the plural.
    pub noun: &'static str,
    pub credit: &'static str,
}

impl Source {
    pub fn file(name: &'static str, columns: &[Column], noun: &'static str, credit: &'static str) -> Self {
        Self { origin: Origin::File(name, None), columns: columns.to_vec(), noun, credit }
    }

    pub fn invented(shape: Shape, count: usize, noise: f64, seed: Seed, columns: &[Column]) -> Self {
        Self {
            origin: Origin::Invented { shape, count, noise, seed, inventor: Inventor(points) },
            credit: INVENTED,
            ..Self::blank(columns)
        }
    }

    pub fn rows(columns: &[Column], values: Vec<f64>) -> Self {
        Self { origin: Origin::Rows(values), credit: INVENTED, ..Self::blank(columns) }
    }

    pub fn blank(columns: &[Column]) -> Self {
        Self { origin: Origin::Blank, columns: columns.to_vec(), noun: "points", credit: "" }
    }

    pub fn of(spec: &Spec, settings: &Settings) -> Self {
        let source = (spec.source)(settings);
        let table = settings.own().find_map(|(param, value)| {
            Some((param.takes.filter(|_| (param.applies)(settings))?, value.text()))
        });
        match table.filter(|(_, table)| !table.is_empty()) {
            Some((shapes, table)) => {
                let credit = if own::is_shelved(&table) {
                    "Your data, which is too large for a link."
                } else {
                    "Your data. A link to this figure contains it."
                };
                Self { origin: Origin::Own(table, shapes), credit, ..source }
            }
            None => source,
        }
    }

    /// Whether edits to the other's rows make sense here. Drawn points outlive a change in the number of classes.
    pub fn has_rows_of(&self, other: &Self) -> bool {
        self == other
            || matches!((&self.origin, &other.origin), (Origin::Blank, Origin::Blank))
                && self.columns.len() == other.columns.len()
    }

    pub(super) fn load(&self, shelf: &Shelf) -> Result<Rc<Dataset>, Refusal> {
        let variables = self.columns.iter().map(|c| Variable::new(c.role, c.name, c.unit, c.classes));
        Ok(Rc::new(match self.origin {
            Origin::Own(ref table, shapes) => return Ok(own::load(table, shapes, shelf)?),
            Origin::Whole(name) => {
                let table = listing::read(&shelf.get(name).ok_or(Refusal::Needs(name))?.text, '\n');
                table
                    .filter(|table| table.variables.len() > 1)
                    .ok_or_else(|| shelf.reject(name, "it is not a table"))?
            }
            Origin::File(..) | Origin::Private(_) => {
                let (name, keep, table) = match (&self.origin, shelf.get(self.origin.name())) {
                    (Origin::File(name, keep), table) => (*name, *keep, table.ok_or(Refusal::Needs(name))?),
                    (own, Some(table)) => (own.name(), None, table),
                    _ => return Ok(Dataset::new(variables.collect(), &[]).into()),
                };
                let selected =
                    table.select(self.columns.iter().map(|c| c.field).zip(variables).collect(), keep);
                selected.map_err(|why| shelf.reject(name, &why))?
            }
            Origin::Invented { shape, count, noise, seed, inventor: Inventor(invent) } => {
                let rows = invent(shape, count, noise, seed);
                let values: Vec<f64> =
                    rows.iter().flat_map(|row| &row[..self.columns.len()]).copied().collect();
                Dataset::new(variables.collect(), &values)
            }
            Origin::Rows(ref values) => Dataset::new(variables.collect(), values),
            Origin::Blank => Dataset::new(variables.collect(), &[]),
        }))
    }
}

/// Every edit copies the table, so a very long one is left as it is.
const MOST_EDITABLE_ROWS: usize = 5000;

pub(super) fn edit_rows(data: &Dataset, edit: &RowEdit) -> Result<Dataset, String> {
    if data.len() > MOST_EDITABLE_ROWS && *edit != RowEdit::Clear {
        return Err(format!("Points can be edited only in sets of up to {MOST_EDITABLE_ROWS}."));
    }
    data.edited(edit)
}
