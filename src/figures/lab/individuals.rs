//! The individuals that a table's rows stand for, and their split into training and test.

use super::Columns;
use crate::data::{Dataset, Variable};
use crate::math::random::{Seed, Stream};

const MOST_INDIVIDUALS: f64 = 1e6;

/// A row of the table, and its target.
pub type Individual = (usize, f64);

/// With trials, the first few of a row's individuals are its successes.
pub fn individuals(columns: &Columns, table: &Dataset) -> Result<Vec<Individual>, String> {
    let value = |column: Option<usize>, row: usize| column.map(|column| table.column(column)[row]);
    let (choice, kept) = (&columns.choice, &columns.rows.kept);
    if let (None, None, Some(target)) = (choice.counts, choice.trials, choice.target) {
        let targets = table.column(target);
        return Ok(kept.iter().map(|&row| (row, targets[row])).collect());
    }
    let [counts, trials] =
        [choice.counts, choice.trials].map(|column| move |row| value(column, row).unwrap_or(1.0));
    if kept.iter().map(|&row| counts(row) * trials(row)).sum::<f64>() > MOST_INDIVIDUALS {
        return Err("The rows stand for more than 1,000,000 individuals, which is the limit.".into());
    }
    let mut all = Vec::with_capacity(kept.len());
    for &row in kept {
        let target = value(choice.target, row).unwrap_or_default();
        for member in 0..(counts(row) * trials(row)) as usize {
            all.push((
                row,
                if choice.trials.is_some() {
                    f64::from((member as f64) < target * counts(row))
                } else {
                    target
                },
            ));
        }
    }
    Ok(all)
}

/// Turns each individual's target into a position among the classes that occur, and names those.
pub fn number_classes(columns: &Columns, variable: &Variable, all: &mut [Individual]) -> Vec<String> {
    let has_trials = columns.choice.trials.is_some();
    let mut classes = if has_trials { vec![0.0, 1.0] } else { columns.classes.clone().unwrap_or_default() };
    classes.retain(|class| all.iter().any(|(_, target)| target == class));
    for (_, target) in all {
        *target = classes.iter().position(|class| class == target).unwrap_or_default() as f64;
    }
    let name = |&class: &f64| match has_trials {
        true => format!("{}{}", if class == 0.0 { "not " } else { "" }, variable.name),
        false => variable.write(class),
    };
    classes.iter().map(name).collect()
}

/// Samples and splits each class alike, so that every class is in training. Gives the training rows, shuffled,
/// and then the test rows. With nothing to sample or hold back, the order stays as it is.
pub fn split(
    mut all: Vec<Individual>,
    classes: usize,
    kept_share: f64,
    test_share: f64,
    seed: Seed,
) -> [Vec<Individual>; 2] {
    if kept_share >= 1.0 && test_share <= 0.0 {
        return [all, Vec::new()];
    }
    seed.stream(Stream::Split).shuffle(&mut all);
    let class = |&(_, target): &Individual| if classes == 0 { 0 } else { target as usize };
    let mut sizes = vec![0.0_f64; classes.max(1)];
    all.iter().for_each(|individual| sizes[class(individual)] += 1.0);
    let quota = |size: &f64| {
        let kept = (size * kept_share).round().max(1.0);
        let test = (kept * test_share).round().min(kept - 1.0);
        [kept - test, test]
    };
    let (mut wanted, mut parts): (Vec<_>, [Vec<Individual>; 2]) =
        (sizes.iter().map(quota).collect(), Default::default());
    for individual in all {
        let wanted = &mut wanted[class(&individual)];
        if let Some(part) = wanted.iter().position(|&left| left > 0.0) {
            wanted[part] -= 1.0;
            parts[part].push(individual);
        }
    }
    parts[1].sort_unstable_by_key(|(row, _)| *row);
    parts
}
