//! What is said about a step, and about a stop.

use super::notation::{halves, mathml, spoken};
use crate::math::digits;
use crate::ml::{Flaw, Stop};
use crate::scene::Colour;

/// Enough to redo a step on a calculator.
const DIGITS: usize = 5;

/// A number in the notation. One that had to be rounded is marked, which turns = into ≈.
pub fn num(value: f64) -> String {
    let shown = digits::trim(value, DIGITS);
    let is_exact = (shown - value).abs() <= 1e-13 * value.abs();
    format!("{}{}", if is_exact { "" } else { "~" }, digits::exact(shown))
}

/// Ties terms of a formula to the marks of the same name, whose colour they take.
#[derive(Clone, Copy)]
pub struct Topic {
    pub name: &'static str,
    pub colour: Colour,
}

impl Topic {
    pub const fn new(name: &'static str, colour: Colour) -> Self {
        Self { name, colour }
    }

    pub fn of(self, notation: &str) -> String {
        format!("⟨{}:{} {notation} ⟩", self.name, self.colour.as_text().name())
    }

    pub fn num(self, value: f64) -> String {
        self.of(&num(value))
    }

    pub fn tuple(self, values: &[f64]) -> String {
        self.of(&format!("( {} )", values.iter().map(|&value| num(value)).collect::<Vec<_>>().join(" , ")))
    }

    /// `values` holds one column after another.
    pub fn matrix(self, values: &[f64], rows: usize) -> String {
        let row = |row: usize| {
            values.iter().skip(row).step_by(rows).map(|&v| num(v)).collect::<Vec<_>>().join(" & ")
        };
        self.of(&format!("⟦ {} ⟧", (0..rows).map(row).collect::<Vec<_>>().join(" ; ")))
    }
}

/// A formula, then its numbers, then the result, each in the notation. The numbers may be left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub formula: String,
    pub numbers: String,
    pub result: String,
}

impl Line {
    pub fn new(formula: impl Into<String>, numbers: impl Into<String>, result: String) -> Self {
        Self { formula: formula.into(), numbers: numbers.into(), result }
    }

    /// Three pieces, so that a narrow screen can break between them.
    fn html(&self) -> String {
        let relation = if self.numbers.bytes().chain(self.result.bytes()).any(|byte| byte == b'~') {
            "≈"
        } else {
            "="
        };
        let after =
            |sign: &str, part: &str| if part.is_empty() { String::new() } else { format!("{sign} {part}") };
        format!(
            "<div><span>{}</span><span>{}</span><span>{}</span></div>",
            mathml(&self.formula),
            halves(&after("=", &self.numbers)).map(mathml).concat(),
            mathml(&after(relation, &self.result))
        )
    }

    /// What was worked out, and its result, as a sentence.
    pub fn spoken(&self) -> String {
        let name = self.formula.split(['=', '←']).next().unwrap_or_default();
        format!("{} is {}.", spoken(name), spoken(&self.result))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Explanation {
    pub sentence: String,
    pub lines: Vec<Line>,
    /// How many lines to leave room for, so that the height holds still from step to step.
    pub room: usize,
}

impl Explanation {
    pub fn new(sentence: impl Into<String>, lines: Vec<Line>) -> Self {
        Self { sentence: sentence.into(), lines, room: 2 }
    }

    pub fn with_room(self, room: usize) -> Self {
        Self { room, ..self }
    }

    pub fn arithmetic_html(&self) -> String {
        self.lines.iter().map(Line::html).collect()
    }

    /// Whether a term is tied to marks of this name.
    pub fn mentions(&self, name: &str) -> bool {
        let parts = self.lines.iter().flat_map(|line| [&line.formula, &line.numbers, &line.result]);
        parts.flat_map(|part| part.split('⟨').skip(1)).any(|tagged| tagged.split(':').next() == Some(name))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub text: String,
    pub fix: Option<Fix>,
}

/// A new run that should do better.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub label: String,
    /// The keys of a link, laid over the present settings.
    pub link: String,
}

impl Verdict {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), fix: None }
    }

    pub fn fix(self, label: impl Into<String>, link: impl Into<String>) -> Self {
        Self { fix: Some(Fix { label: label.into(), link: link.into() }), ..self }
    }

    /// For a stop that the figure has nothing of its own to say about.
    pub(super) fn usual(stop: Stop) -> Option<Self> {
        Some(Self::new(match stop {
            Stop::Converged | Stop::Finished => return None,
            Stop::Limit => "Paused, still on its way. You can go on stepping.",
            Stop::Cycling => "The run has come back to where it was before, and will go round for ever.",
            Stop::Diverged | Stop::Overflow => "The numbers are growing without limit.",
            Stop::Degenerate(flaw) => match flaw {
                Flaw::NoPoints => "There are no points yet. With “Edit points” on, tap the plot to add some.",
                Flaw::OnePoint => "There is only one point. Add at least one more.",
                Flaw::NoSpread => {
                    "Every point is in the same place, so there is nothing to tell them apart by."
                }
                Flaw::OneClass => "Only one class is present. Add some points of another.",
                Flaw::MissingClass => "One class has no points. Add some of each.",
                Flaw::Separable => "The classes are separable, so no finite optimum exists.",
                Flaw::NoScatter => "The scatter within the classes is zero.",
                Flaw::FewDistinct(_) => "There are too few distinct points.",
                Flaw::Undefined => "The loss or its slope is not a finite number here. Start somewhere else.",
                Flaw::OffTheMap => "The descent has left the map, and is still going down.",
            },
        }))
    }
}
