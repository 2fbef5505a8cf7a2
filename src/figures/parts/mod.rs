//! Pieces that several figures share.

pub mod path;
pub mod probe;
pub mod regression;
pub mod scatter;
pub mod sources;
pub mod updates;

use super::Topic;
use crate::math::digits;
use crate::scene::Colour;

pub const MODEL: Topic = Topic::new("model", Colour::Model);
pub const GRADIENT: Topic = Topic::new("gradient", Colour::Gradient);

/// A number in a sentence.
pub fn say(value: f64) -> String {
    digits::show(value, 4)
}

/// "falls from 5.33 to 4.55", with as many digits as it takes to see the change.
pub fn change(from: f64, to: f64) -> String {
    match (3..=7).find(|&count| digits::show(from, count) != digits::show(to, count)) {
        Some(count) => {
            let [before, after] = [from, to].map(|value| digits::show(value, count));
            format!("{} from {before} to {after}", if to < from { "falls" } else { "rises" })
        }
        None => format!("stays at about {}", say(to)),
    }
}

/// "1 point", "2 points".
pub fn counted(count: usize, plural: &str) -> String {
    let singular = plural
        .strip_suffix("ses")
        .map_or_else(|| plural.trim_end_matches('s').into(), |stem| format!("{stem}s"));
    format!("{} {}", digits::count(count as u64), if count == 1 { &singular } else { plural })
}

/// "+ 2.5" or "− 2.5", to follow another term.
pub fn signed(value: f64, count: usize) -> String {
    format!("{} {}", if value < 0.0 { "−" } else { "+" }, digits::show(value.abs(), count))
}

pub fn point_of(values: &[f64]) -> crate::scene::Point {
    [values[0], values[1]]
}
