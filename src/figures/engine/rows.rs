//! How a row of data and a point on the plot stand for each other.

use crate::data::{Dataset, Variable};
use crate::scene::Point;

/// The size of a group added by hand.
const NEW_GROUP: f64 = 20.0;

/// The first two values, or for groups the first value and the share of successes.
pub fn point(data: &Dataset, row: usize) -> Point {
    [
        data.column(0)[row],
        data.trials().map_or_else(|| data.column(1)[row], |trials| data.target()[row] / trials[row]),
    ]
}

pub fn points(data: &Dataset) -> Vec<Point> {
    (0..data.len()).map(|row| point(data, row)).collect()
}

/// A row's values once it has been moved to a point.
pub fn moved(data: &Dataset, mut values: Vec<f64>, [x, y]: Point) -> Vec<f64> {
    let count = values.len();
    values[0] = x;
    match data.trials() {
        Some(_) => values[count - 2] = (y.clamp(0.0, 1.0) * values[count - 1]).round(),
        None => values[1] = y,
    }
    values
}

/// A new row at a point. Where the data has a category, it takes this class.
pub fn new(data: &Dataset, at: Point, class: usize) -> Vec<f64> {
    let usual = |variable: &Variable| match variable.classes.len() {
        0 if data.trials().is_some() => NEW_GROUP,
        0 => crate::math::digits::round(variable.range[0].midpoint(variable.range[1]), 3),
        classes => class.min(classes - 1) as f64,
    };
    moved(data, data.variables.iter().map(usual).collect(), at)
}

/// The classes that a new row can have.
pub fn classes(data: &Dataset) -> &[String] {
    data.variables
        .iter()
        .map(|variable| &variable.classes[..])
        .find(|classes| !classes.is_empty())
        .unwrap_or_default()
}
