//! A logistic curve fitted to the share of insects that each dose killed.

mod explain;
mod scene;

use super::parts::regression::{self, Fit, SCALING};
use super::parts::{say, updates};
use super::{
    At, Column, Explanation, Figure, Param, Phase, Prediction, Preset, Settings, Source, Spec, Value,
    Verdict, live,
};
use crate::data::Dataset;
use crate::figures::own::{self, Outcome};
use crate::math::stats::{Scaler, Scaling};
use crate::math::{digits, lerp, sigmoid, ten_to};
use crate::ml::descent::{Descent, Method, State};
use crate::ml::linear::{Regression, Unit};
use crate::ml::optimiser::Optimiser;
use crate::ml::{Flaw, Stop};
use crate::playback::Pace;
use crate::scene::{Point, Scene};

const RATE: f64 = 2.5;
/// The share killed at which the steepness handle sits.
const GRIP: f64 = 0.8;

/// The handles.
const CENTRE: usize = 0;
const STEEPNESS: usize = 1;
const MALE_CENTRE: usize = 2;

pub static SPEC: Spec = Spec {
    id: "dose",
    title: "How much poison kills half?",
    topic: "Logistic regression",
    summary: "In 1935 Chester Bliss published how many flour beetles died at eight strengths of a poison gas. \
              Shift and steepen the curve to fit them, and read off the dose that kills half.",
    params: &[
        Param::number("dose", "log₁₀ of the dose tried", 0.0, -1e13, 1e13).view().hidden(),
        updates::rate(RATE, 0.01, 100.0).when(|settings| settings.text("method") == "gd"),
        Param::choice("method", "Method", &[("gd", "gradient descent"), ("newton", "Newton’s method")])
            .live()
            .main(),
        Param::choice(
            "data",
            "Data",
            &[("beetles", "Bliss’s beetles"), ("budworms", "budworms"), ("drawn", "your own groups")],
        ),
        Param::number("lambda", "L2 penalty λ", 0.0, 0.0, 10.0).by_ratios(0.0001).live(),
        SCALING,
        Param::table(&[own::Shape::of(1, Outcome::Groups)]),
    ],
    presets: &[
        Preset { name: "Beetles", link: "" },
        Preset { name: "Newton", link: "method=newton" },
        Preset { name: "Budworms", link: "data=budworms" },
        Preset { name: "Raw units", link: "scaling=raw&rate=1" },
        Preset { name: "Rate too large", link: "rate=60" },
        Preset {
            name: "All or nothing",
            link: "data=drawn&method=newton&e=0a2,0,20;0a3,0,20;0a4.2,0,20;0a5.8,20,20;0a7,20,20;0a8,20,20",
        },
        Preset { name: "Draw your own", link: "data=drawn" },
    ],
    heights: [350.0, 520.0],
    pace: Pace { first: 1.3, gain: 0.12, top: 900.0 },
    source,
    open: live::<Dose>,
};

fn source(settings: &Settings) -> Source {
    let [killed, exposed] = [
        Column::feature("killed", "killed", "").target(),
        Column::feature("exposed", "exposed", "").trials(),
    ];
    let dose = |field| Column::feature(field, "log₁₀ dose", "");
    match settings.text("data") {
        "beetles" => Source::file(
            "bliss_beetles.csv",
            &[dose("log10_dose"), killed, exposed],
            "beetles",
            "Data: Bliss, 1935.",
        ),
        "budworms" => {
            let sex = Column::feature("sex", "sex", "").among(&["female", "male"]);
            Source::file(
                "budworm.csv",
                &[dose("log10_dose"), sex, killed, exposed],
                "moths",
                "Data: Collett, 1991.",
            )
        }
        _ => Source { noun: "insects", ..Source::blank(&[dose(""), killed, exposed]) },
    }
}

pub struct Dose {
    fit: Fit,
    /// What doses are measured in, and the round ones to mark. Drawn data has neither.
    unit: &'static str,
    ticks: &'static [f64],
    range: [f64; 2],
    /// A learner’s own doses need not be logarithms.
    is_logarithm: bool,
}

impl Dose {
    fn curve(&self, state: &State) -> Unit {
        self.fit.objective.design.unit(&state.point)
    }

    fn dose(&self, x: f64) -> f64 {
        if self.is_logarithm { ten_to(x.clamp(-99.0, 99.0)) } else { x }
    }

    /// The curves: one, or a female and a male.
    fn sexes(&self) -> std::ops::Range<usize> {
        0..self.fit.objective.design.scaler.scale.len()
    }

    fn score(curve: &Unit, x: f64, sex: usize) -> f64 {
        curve.score(&[x, sex as f64])
    }

    /// The log dose at which the curve reaches these log-odds, unless it is flat.
    fn crossing(curve: &Unit, log_odds: f64, sex: usize) -> Option<f64> {
        Some((log_odds - Self::score(curve, 0.0, sex)) / curve.weights[0]).filter(|x| x.is_finite())
    }

    /// The log dose that the tray of insects is given. Until one is chosen, it is a strong one.
    fn probe(&self, settings: &Settings) -> f64 {
        let ([low, high], chosen) = (self.range, settings.number("dose"));
        if chosen != 0.0 && (low..=high).contains(&chosen) {
            chosen
        } else {
            digits::snap(lerp(low, high, 0.8), high - low)
        }
    }

    fn name_dose(&self, x: f64) -> String {
        if self.unit.is_empty() {
            format!("{}dose {}", if self.is_logarithm { "log " } else { "" }, say(x))
        } else {
            format!("{} {}", digits::show(self.dose(x), 3), self.unit)
        }
    }

    fn has_curve(at: &At<Self>) -> bool {
        !matches!(at.stop, Some(Stop::Degenerate(flaw)) if flaw != Flaw::Separable && flaw != Flaw::Undefined)
    }

    fn half_doses(&self, state: &State) -> String {
        let half = |sex| {
            Self::crossing(&self.curve(state), 0.0, sex).map_or("no dose".into(), |x| self.name_dose(x))
        };
        if self.sexes().len() == 1 {
            half(0)
        } else {
            format!("{} for females and {} for males", half(0), half(1))
        }
    }
}

impl Figure for Dose {
    type Algorithm = Fit;
    const CONTINUES: bool = true;

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let objective = Regression::logistic(data, regression::scaling(settings), settings.number("lambda"));
        let method = settings
            .pick("method", &[Method::Gradient(Optimiser::plain(settings.number("rate"))), Method::Newton]);
        // Too gentle, and too far to the right.
        let mut start = Unit { bias: -0.5, ..Unit::zero(data.feature_count()) };
        start.weights[0] = 1.2;
        let start = start
            .unscaled(&Scaler::fit(&data.features(), Scaling::Standard))
            .scaled(&objective.design.scaler);
        let (unit, ticks): (_, &[f64]) = match settings.text("data") {
            "beetles" => ("mg/L", &[50.0, 55.0, 60.0, 65.0, 70.0, 75.0]),
            "budworms" => ("µg", &[1.0, 2.0, 4.0, 8.0, 16.0, 32.0]),
            _ => ("", &[]),
        };
        Self {
            fit: Descent::new(objective, method, start.to_point()),
            unit,
            ticks,
            range: data.variables[0].range,
            is_logarithm: data.variables[0]
                .name
                .as_bytes()
                .split(|byte| !byte.is_ascii_alphabetic())
                .any(|word| matches!(&word.to_ascii_lowercase()[..], b"log" | b"logdose" | b"logconc")),
        }
    }

    fn algorithm(&self) -> &Fit {
        &self.fit
    }

    fn phases(&self) -> &'static [Phase] {
        regression::phases(self.fit.method)
    }

    fn shares_states_with(&self, old: &Self) -> bool {
        self.fit.has_rule_of(&old.fit) && self.fit.objective.penalty == old.fit.objective.penalty
    }

    fn resume(&self, old: &Self, state: &State) -> Option<State> {
        Some(regression::resume(&self.fit, &old.fit, state))
    }

    fn place(&self, state: &mut State, part: usize, [x, _]: Point) {
        let (mut curve, span) = (self.curve(state), self.range[1] - self.range[0]);
        match part {
            STEEPNESS => {
                let centre = Self::crossing(&curve, 0.0, 0).unwrap_or(self.range[0]);
                let factor = libm::log(GRIP / (1.0 - GRIP))
                    / (x - centre).abs().max(0.004 * span).copysign(x - centre);
                // The males' curve keeps its distance from the females'.
                let shift = curve
                    .weights
                    .get(1)
                    .map(|male| male / curve.weights[0])
                    .filter(|shift| shift.is_finite());
                curve
                    .weights
                    .iter_mut()
                    .zip([1.0, shift.unwrap_or_default()])
                    .for_each(|(weight, share)| *weight = factor * share);
                curve.bias = -factor * centre;
            }
            MALE_CENTRE if curve.weights.len() > 1 => curve.weights[1] = -Self::score(&curve, x, 0),
            _ => curve.bias = -curve.weights[0] * x,
        }
        *state =
            self.fit.restart_at(curve.scaled(&self.fit.objective.design.scaler).to_point(), state.iteration);
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        self.explanation(at)
            .with_room(self.sexes().len() + 1 + usize::from(self.fit.method == Method::Newton))
    }

    fn describe(&self, at: &At<Self>) -> String {
        let plot =
            format!("A plot of the share of {} killed against dose, in {} groups.", at.noun, at.data.len());
        if !Self::has_curve(at) {
            return plot;
        }
        let x = self.probe(at.settings);
        let percent = (100.0 * sigmoid(Self::score(&self.curve(at.state), x, 0))).round();
        format!(
            "{plot} The S-shaped curve reaches one half at {}. At {} it predicts that {percent}% die.",
            self.half_doses(at.state),
            self.name_dose(x)
        )
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        Some(match stop {
            Stop::Converged => Verdict::new(format!("The loss is level. The dose that kills half, the LD50, is {}.", self.half_doses(at.state))),
            Stop::Diverged | Stop::Limit | Stop::Cycling => regression::struggling(&self.fit, at.state, at.settings, stop == Stop::Diverged, RATE),
            Stop::Degenerate(Flaw::Separable) => Verdict::new(
                "The classes are separable: one dose parts the dead from the living. A steeper curve always fits better, so no finite optimum exists.",
            )
            .fix("Add a penalty", "lambda=0.01"),
            Stop::Degenerate(Flaw::OneClass) => Verdict::new("Only one class is present: all died, or none did. Add a group with the other outcome."),
            Stop::Degenerate(Flaw::NoSpread) => Verdict::new("No unique curve: every dose is the same. Add a group at another dose."),
            _ => return None,
        })
    }

    fn notes(&self, at: &At<Self>) -> Vec<String> {
        let (objective, mut notes) = (&self.fit.objective, Vec::new());
        notes.push(format!(
            "x is {}the dose. {}",
            if self.is_logarithm { "log₁₀ of " } else { "" },
            regression::scaling_note(&objective.design.scaler, at.settings)
        ));
        let outcome = &at.data.variables[at.data.feature_count()].name;
        notes.extend((outcome != "killed").then(|| format!("“Killed” stands for your “{outcome}”.")));
        if let [_, shift] = objective.design.scaler.shift[..] {
            let [female, male] = [0.0, 1.0].map(|sex| say((sex - shift) / objective.design.scaler.scale[1]));
            notes.push(format!("s is {female} for a female and {male} for a male."));
        }
        if !objective.design.redundant.is_empty() && objective.design.redundant.len() < self.sexes().len() {
            notes.push("One feature adds nothing to the other, so the weights are not unique.".into());
        }
        notes
    }

    fn model(&self, at: &At<Self>) -> Value {
        let curve = Self::has_curve(at).then(|| self.curve(at.state));
        let ld50 = |sex| {
            curve
                .as_ref()
                .and_then(|curve| Self::crossing(curve, 0.0, sex))
                .map(|x| if self.is_logarithm { ten_to(x) } else { x })
                .into()
        };
        let weight = |index: usize| curve.as_ref().map(|curve| curve.weights[index]).into();
        let mut model = vec![
            ("slope", weight(0)),
            ("intercept", curve.as_ref().map(|curve| curve.bias).into()),
            ("ld50", ld50(0)),
        ];
        if self.sexes().len() > 1 {
            model.extend([("male", weight(1)), ("ld50_male", ld50(1))]);
        }
        Value::map(model)
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        let score = self.curve(at.state).score(features);
        let probabilities = vec![sigmoid(-score), sigmoid(score)];
        Some(Prediction { value: sigmoid(score), probabilities, score: Some(score) })
    }
}
