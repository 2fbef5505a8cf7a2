//! Which columns of a whole table play which part, and which rows that leaves.

use super::{Dataset, Variable};
use crate::math::digits;
use crate::math::stats::has_gap;

/// The most values that a category can have as a feature, and as a target.
pub const MOST_CATEGORIES: usize = 50;
pub const MOST_CLASSES: usize = 30;

/// Columns and classes by name. `None` leaves the choice open.
#[derive(Clone, Default)]
pub struct Request {
    pub features: Option<Vec<String>>,
    pub target: Option<String>,
    pub classes: Option<Vec<String>>,
    pub trials: Option<String>,
    pub counts: Option<String>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Choice {
    pub features: Vec<usize>,
    pub target: Option<usize>,
    /// The target's values that were asked for, in order. Rows with any other are left out.
    pub classes: Option<Vec<f64>>,
    pub trials: Option<usize>,
    pub counts: Option<usize>,
}

pub struct Rows {
    pub kept: Vec<usize>,
    pub incomplete: usize,
    pub of_other_classes: usize,
}

fn find(names: &[&str], wanted: &str) -> Option<usize> {
    let is_alike = |name: &&str| name.eq_ignore_ascii_case(wanted.trim_ascii());
    names.iter().position(|name| *name == wanted).or_else(|| names.iter().position(is_alike))
}

/// "a, b, c", cut short if there are many.
pub fn listed<Name: AsRef<str>>(names: impl IntoIterator<Item = Name>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| format!("“{}”", name.as_ref())).collect();
    match names.len() {
        0..=10 => names.join(", "),
        count => format!("{} and {} more", names[..8].join(", "), count - 8),
    }
}

/// In rising order, or `None` if there are more than `most`.
pub fn distinct(values: impl Iterator<Item = f64>, most: usize) -> Option<Vec<f64>> {
    let mut found: Vec<f64> = Vec::new();
    for value in values.filter(|value| !value.is_nan()) {
        let at = found.partition_point(|&known| known < value);
        if found.get(at) != Some(&value) {
            found.insert(at, value);
        }
        if found.len() > most {
            return None;
        }
    }
    Some(found)
}

fn is_date(text: &str) -> bool {
    let numbers = text.split(|letter: char| !letter.is_ascii_digit()).filter(|part| !part.is_empty()).count();
    let letters = text.chars().filter(|letter| letter.is_alphabetic()).count();
    numbers >= 3 && letters <= 3
        || numbers == 2 && letters == 3 && text.len() <= 12 && text.split([' ', '-']).count() == 3
}

fn is_time(text: &str) -> bool {
    text.contains(':') && text.bytes().all(|byte| byte.is_ascii_digit() || b":.".contains(&byte))
}

fn is_named_as_id(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    let last = lower.trim_end_matches('.').rsplit([' ', '_', '-', '.']).next().unwrap_or_default();
    let is_whole =
        matches!(lower.trim_end_matches('.'), "no" | "nr" | "#" | "№" | "row" | "index" | "unnamed: 0");
    is_whole
        || last == "id"
        || name.ends_with("Id")
        || name.ends_with("ID") && name.bytes().any(|byte| byte.is_ascii_lowercase())
}

/// Why a column is left out unless it is asked for, to follow its name.
pub fn is_no_measurement(table: &Dataset, column: usize) -> Option<&'static str> {
    let (Variable { name, classes, .. }, values) = (&table.variables[column], table.column(column));
    let counts_up = values.len() >= 5
        && values[0] <= 1.0
        && values.iter().enumerate().all(|(row, &value)| value == values[0].round() + row as f64);
    let is_varied =
        classes.len() > MOST_CATEGORIES || classes.len() >= 5 && 10 * classes.len() > 8 * values.len();
    let is_named_as_date =
        ["date", "datum", "fecha", "timestamp"].iter().any(|word| name.eq_ignore_ascii_case(word));
    if 2 * values.iter().filter(|value| value.is_nan()).count() > values.len() {
        Some("is mostly empty")
    } else if !classes.is_empty() && classes.iter().all(|class| is_date(class))
        || is_named_as_date && table.variables.len() > 2
    {
        Some("holds dates")
    } else if !classes.is_empty() && classes.iter().all(|class| is_time(class)) && classes.len() > 4 {
        Some("holds times, not plain numbers")
    } else if is_named_as_id(name) || is_varied {
        Some("names the rows")
    } else {
        (column == 0
            && classes.is_empty()
            && counts_up
            && table.variables.len() > 2
            && name.len() != 1
            && !name.starts_with('x'))
        .then_some("numbers the rows")
    }
}

impl Choice {
    /// Unless named, the target is the last column that measures something, and the features are the rest.
    /// With no target wanted, they are the columns of numbers. The error is a sentence.
    pub fn new(table: &Dataset, request: &Request, wants_target: bool) -> Result<Self, String> {
        let names: Vec<&str> = table.variables.iter().map(|variable| variable.name.as_str()).collect();
        let column = |name: &String| {
            find(&names, name)
                .ok_or_else(|| format!("There is no column “{name}”. The columns are {}.", listed(&names)))
        };
        let [target, trials, counts] = [&request.target, &request.trials, &request.counts]
            .map(|name| name.as_ref().map(column).transpose());
        let (mut target, trials, counts) = (target?, trials?, counts?);
        let named: Option<Vec<usize>> =
            request.features.as_ref().map(|names| names.iter().map(column).collect()).transpose()?;

        let is_taken = |column: usize| {
            [trials, counts].contains(&Some(column)) || named.iter().flatten().any(|&at| at == column)
        };
        let mut free: Vec<usize> = (0..names.len())
            .filter(|&column| !is_taken(column) && is_no_measurement(table, column).is_none())
            .collect();
        if wants_target && target.is_none() {
            let is_called_so =
                |column: &&usize| find(&["y", "target", "label", "outcome"], names[**column]).is_some();
            // A y beside an x is a coordinate when a class follows.
            let ends_in_class = free.last().is_some_and(|&last| !table.variables[last].classes.is_empty());
            target = free
                .iter()
                .rfind(is_called_so)
                .filter(|&&at| !names[at].eq_ignore_ascii_case("y") || at == 0 && !ends_in_class)
                .or(free.last())
                .copied();
        }
        free.retain(|&column| Some(column) != target);
        let is_number = |column: &usize| table.variables[*column].classes.is_empty();
        if !wants_target && free.iter().any(is_number) {
            free.retain(is_number);
        }
        let mut features = Vec::new();
        for column in named.unwrap_or(free) {
            if !features.contains(&column) && ![target, trials, counts].contains(&Some(column)) {
                features.push(column);
            }
        }
        let classes = match (target, &request.classes) {
            (Some(target), Some(classes)) => Some(classes_of(table, target, classes)?),
            _ => None,
        };
        let choice = Self { features, target, classes, trials, counts };
        choice.check_sizes(table).map(|()| choice)
    }

    fn check_sizes(&self, table: &Dataset) -> Result<(), String> {
        for column in self.counts.into_iter().chain(self.trials).chain(self.trials.and(self.target)) {
            let (variable, values) = (&table.variables[column], table.column(column));
            let wrong = values
                .iter()
                .position(|value| !variable.classes.is_empty() || *value < 0.0 || value.fract() > 0.0);
            if let Some(row) = wrong {
                let (name, value) = (&variable.name, variable.write(values[row]));
                return Err(format!(
                    "“{name}” must count individuals, in whole numbers from 0, but row {} has “{value}”.",
                    row + 1
                ));
            }
        }
        let Some((target, trials)) = self.target.zip(self.trials) else { return Ok(()) };
        let excess = table.column(target).iter().zip(table.column(trials)).position(|(some, all)| some > all);
        let [target, trials] = [target, trials].map(|column| &table.variables[column].name);
        excess.map_or(Ok(()), |row| {
            Err(format!("In row {}, “{target}” is more than the “{trials}” that it is out of.", row + 1))
        })
    }

    /// With `fills`, a row may lack features, which will be filled in.
    pub fn rows(&self, table: &Dataset, fills: bool) -> Rows {
        let features = self.features.iter().copied().filter(|_| !fills);
        let needed: Vec<&[f64]> = features
            .chain(self.target)
            .chain(self.trials)
            .chain(self.counts)
            .map(|at| table.column(at))
            .filter(|values| has_gap(values))
            .collect();
        let targets = self.classes.as_ref().zip(self.target.map(|target| table.column(target)));
        let mut rows = Rows { kept: Vec::with_capacity(table.len()), incomplete: 0, of_other_classes: 0 };
        for row in 0..table.len() {
            if targets.is_some_and(|(wanted, values)| !values[row].is_nan() && !wanted.contains(&values[row]))
            {
                rows.of_other_classes += 1;
            } else if needed.iter().any(|values| values[row].is_nan()) {
                rows.incomplete += 1;
            } else {
                rows.kept.push(row);
            }
        }
        rows
    }

    /// The target's values as classes, in order. `None` if these rows have too many.
    pub fn classes_among(&self, table: &Dataset, rows: &[usize]) -> Option<Vec<f64>> {
        let values = table.column(self.target?);
        self.classes.clone().or_else(|| distinct(rows.iter().map(|&row| values[row]), MOST_CLASSES))
    }
}

fn classes_of(table: &Dataset, target: usize, wanted: &[String]) -> Result<Vec<f64>, String> {
    let (variable, mut classes) = (&table.variables[target], Vec::new());
    let names: Vec<&str> = variable.classes.iter().map(String::as_str).collect();
    if wanted.len() > MOST_CLASSES {
        return Err(format!("There can be at most {MOST_CLASSES} classes."));
    }
    for name in wanted {
        let value =
            if names.is_empty() { digits::parse(name) } else { find(&names, name).map(|class| class as f64) };
        let known =
            if names.is_empty() { "It holds numbers.".into() } else { format!("It has {}.", listed(&names)) };
        let value = value.ok_or_else(|| format!("“{}” has no class “{name}”. {known}", variable.name))?;
        classes.extend(Some(value).filter(|value| !classes.contains(value)));
    }
    Ok(classes)
}
