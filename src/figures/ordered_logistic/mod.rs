//! Three grades of lung disease from one slope and two thresholds.

mod scene;

use super::parts::line::ERRORS;
use super::parts::updates::derivative;
use super::parts::{newton, regression};
use super::prelude::*;
use crate::math::{Matrix, sigmoid};
use crate::ml::descent::{Descent, Event, Method, State};
use crate::ml::linear::ordinal::Ordinal;

const NAMES: [(&str, usize); 3] = [("a", 0), ("c_1", 1), ("c_2", 2)];
const ORDERS: [&[&str]; 2] = [&["normal", "mild", "severe"], &["mild", "normal", "severe"]];
/// The two curves' handles are parts 0 and 1, at the second of these shares of the axis. Part 2 is at the first.
const GRIPS: [f64; 2] = [0.3, 0.82];

pub static SPEC: Spec = Spec {
    id: "ordered-logistic",
    title: "Normal, mild or severe?",
    topic: "Ordered outcomes",
    summary: "The lungs of 371 coal miners were graded from X-rays. Two S-curves with one slope share out the \
        chances of three grades, by years at the coal face.",
    params: &[
        Param::choice("order", "Order", &[("severity", "by severity"), ("alphabet", "alphabetical")])
            .replay()
            .main(),
        Param::choice("years", "Years", &[("log", "logarithm"), ("plain", "as they are")]).replay().main(),
    ],
    presets: &[
        Preset { name: "Miners", link: "" },
        Preset { name: "Plain years", link: "years=plain" },
        Preset { name: "Wrong order", link: "order=alphabet" },
    ],
    heights: [350.0, 500.0],
    pace: Pace { first: 1.2, gain: 0.1, top: 60.0 },
    source: |settings| {
        let grade = Column::feature("severity", "grade", "").target().among(settings.pick("order", &ORDERS));
        let columns = [
            Column::feature("exposure_years", "years at the coal face", ""),
            grade,
            Column::feature("miners", "miners", "").counts(),
        ];
        Source::file("coal_miners.csv", &columns, "miners", "Data: Ashford, 1959.")
    },
    open: live::<Graded>,
};

struct Graded {
    fit: Descent<Ordinal>,
    by_logarithm: bool,
    /// Each length of service, with its miners by grade.
    groups: Vec<(f64, [f64; 3])>,
    range: [f64; 2],
}

fn log_odds(share: f64) -> f64 {
    libm::log(share / (1.0 - share))
}

/// The share of a group that is above a grade.
fn share_above(counts: [f64; 3], grade: usize) -> f64 {
    counts[grade + 1..].iter().sum::<f64>() / counts.iter().sum::<f64>()
}

impl Graded {
    fn feature(&self, years: f64) -> f64 {
        if self.by_logarithm { libm::log(years.max(1e-9)) } else { years }
    }

    fn log_odds(&self, point: &[f64], years: f64, grade: usize) -> f64 {
        self.fit.objective.log_odds(point, &[self.feature(years)])[grade]
    }

    fn grip(&self, which: usize) -> f64 {
        digits::round(lerp(self.range[0], self.range[1], GRIPS[which]), 2)
    }

    fn has_curves(at: &At<Self>) -> bool {
        !matches!(at.stop, Some(Stop::Degenerate(flaw)) if flaw != Flaw::Separable)
    }

    /// Twice the log loss beyond that of a model which matches every group exactly. Luck alone gives
    /// about one for each share observed, less one for each of our three numbers.
    fn deviance(&self, state: &State) -> f64 {
        let surprise = |(_, counts): &(f64, [f64; 3])| {
            counts
                .iter()
                .filter(|&&count| count > 0.0)
                .map(|count| count * libm::log(counts.iter().sum::<f64>() / count))
                .sum::<f64>()
        };
        2.0 * (state.loss * self.fit.objective.individuals - self.groups.iter().map(surprise).sum::<f64>())
    }

    fn chances(&self, at: &At<Self>) -> Vec<Line> {
        let (point, years, names) = (&at.state.point, self.grip(1), at.data.classes());
        let (z, above) = (
            self.fit.objective.design.scaler.forward(0, self.feature(years)),
            [0, 1].map(|grade| sigmoid(self.log_odds(point, years, grade))),
        );
        let curve = |grade: usize| {
            let formula = format!(
                "p_{0} = 1 ∕ ( 1 + exp ( {1} − {2} z ) )",
                grade + 1,
                MODEL.of(NAMES[grade + 1].0),
                MODEL.of("a")
            );
            Line::new(
                formula,
                format!(
                    "1 ∕ ( 1 + exp ( {} − {} × {} ) )",
                    MODEL.num(point[grade + 1]),
                    MODEL.num(point[0]),
                    num(z)
                ),
                num(above[grade]),
            )
        };
        let middle = Line::new(
            format!("'{} = p_1 − p_2", names[1]),
            format!("{} − {}", num(above[0]), num(above[1])),
            num(above[0] - above[1]),
        );
        vec![curve(0), curve(1), middle]
    }
}

impl Figure for Graded {
    type Algorithm = Descent<Ordinal>;
    const CONTINUES: bool = true;

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let (years, labels, counts) = (data.column(0), data.labels(), data.counts().unwrap_or_default());
        let by_logarithm = settings.text("years") == "log" && years.iter().all(|&years| years > 0.0);
        let features =
            Matrix::from_fn(
                data.len(),
                1,
                |row, _| if by_logarithm { libm::log(years[row]) } else { years[row] },
            );
        let mut groups: Vec<(f64, [f64; 3])> = Vec::new();
        for row in (0..data.len()).filter(|&row| counts[row] > 0.0) {
            let group = groups.iter().position(|group| group.0 == years[row]).unwrap_or(groups.len());
            groups.resize(groups.len().max(group + 1), (years[row], [0.0; 3]));
            groups[group].1[labels[row]] += counts[row];
        }
        let [low, high] = data.variables[0].range;
        let fit =
            Descent::new(Ordinal::new(&features, &labels, counts, 3), Method::Newton, vec![0.2, -0.5, 1.0]);
        Self { fit, by_logarithm, groups, range: [low, lerp(low, high, 1.12)] }
    }

    fn algorithm(&self) -> &Descent<Ordinal> {
        &self.fit
    }

    fn phases(&self) -> &'static [Phase] {
        regression::phases(Method::Newton)
    }

    fn resume(&self, _: &Self, state: &State) -> Option<State> {
        Some(self.fit.restart_at(state.point.clone(), state.iteration))
    }

    fn place(&self, state: &mut State, part: usize, [_, share]: Point) {
        // The curves must not touch, or the middle grade would have no chance at all.
        const LEAST_GAP: f64 = 0.05;
        let [near, far] =
            [0, 1].map(|grip| self.fit.objective.design.scaler.forward(0, self.feature(self.grip(grip))));
        let (mut slope, mut heights, wanted) = (
            state.point[0],
            [0, 1].map(|grade| state.point[0] * far - state.point[grade + 1]),
            log_odds(share.clamp(0.002, 0.998)),
        );
        match part {
            0 => heights = [wanted, heights[1].min(wanted - LEAST_GAP)],
            1 => heights = [heights[0].max(wanted + LEAST_GAP), wanted],
            _ if far > near => slope = (heights[0] - wanted) / (far - near),
            _ => {}
        }
        *state = self
            .fit
            .restart_at(vec![slope, slope * far - heights[0], slope * far - heights[1]], state.iteration);
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (state, miners, names) = (at.state, self.fit.objective.individuals, at.data.classes());
        let explanation = match at.event.filter(|_| at.stop.is_none()) {
            None => Explanation::new(
                format!(
                    "One curve gives the chance p₁ of being {} or above, the other p₂ of being {}. They share the slope a. Here is a miner of {} years.",
                    names[1],
                    names[2],
                    say(self.grip(1))
                ),
                self.chances(at),
            ),
            Some(Event::Measured) => Explanation::new(
                "Each miner’s log loss is −ln p, where p is the chance that the curves give to his own grade: the height of its band.",
                vec![Line::new(
                    format!("L = Σ {} ∕ n", ERRORS.of("( - ln p )")),
                    format!("{} ∕ {}", ERRORS.num(state.loss * miners), num(miners)),
                    num(state.loss),
                )],
            ),
            Some(Event::Curved) => Explanation::new(
                "The loss bends most where a curve is least sure, as the violet lines show. H sums those bends into a bowl.",
                vec![newton::curvature("'slopes·of·the·slopes", state)],
            ),
            Some(Event::Jumped { full, share }) => newton::jumped(&NAMES, state, full, *share),
            Some(_) => Explanation::new(
                "Every group pulls both curves towards its own shares. Each threshold c moves one curve, and the slope a moves both.",
                NAMES
                    .map(|(name, index)| Line::new(derivative(name), "", GRADIENT.num(state.gradient[index])))
                    .into(),
            ),
        };
        explanation.with_room(4)
    }

    fn describe(&self, at: &At<Self>) -> String {
        let chances = self.fit.objective.probabilities(&at.state.point, &[self.feature(self.grip(1))]);
        let listed: Vec<String> = at
            .data
            .classes()
            .iter()
            .zip(chances)
            .map(|(name, chance)| format!("{} {name}", percent(chance)))
            .collect();
        format!(
            "Three bands share out the chances by years of work. At {} years they give {}. Beside them, two parallel lines.",
            say(self.grip(1)),
            listed.join(", ")
        )
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let factor =
            libm::exp(self.log_odds(&at.state.point, 20.0, 0) - self.log_odds(&at.state.point, 10.0, 0));
        let step = if self.by_logarithm { "Doubling the years" } else { "Ten more years" };
        Some(match stop {
            Stop::Converged if self.deviance(at.state) > 6.0 * self.groups.len() as f64 && at.settings.text("order") == "alphabet" => {
                Verdict::new("The best curves still miss the dots. With time, both mild and severe grow while normal shrinks, and one shared slope cannot do that with normal in the middle.")
                    .fix("Order by severity", "order=severity")
            }
            Stop::Converged => Verdict::new(format!("The loss is level. {step} multiplies the odds of being above either threshold by the same factor, {}.", digits::show(factor, 3))),
            _ => return None,
        })
    }

    fn notes(&self, at: &At<Self>) -> Vec<String> {
        let what = if self.by_logarithm { "the logarithm of the years" } else { "the years" };
        let why = if !self.by_logarithm && at.settings.text("years") == "log" {
            " Not every length of service is above zero, so they have no logarithms."
        } else {
            ""
        };
        vec![format!(
            "z is {what}, standardised.{why} Dots are the shares seen above each threshold; a share of 0 has no log-odds."
        )]
    }

    fn model(&self, at: &At<Self>) -> Value {
        let (weights, thresholds) = self.fit.objective.unscaled(&at.state.point);
        let known = |value: Value| if Self::has_curves(at) { value } else { Value::Null };
        let doubling = self.by_logarithm.then(|| libm::exp(weights[0] * std::f64::consts::LN_2));
        Value::map([
            ("slope", known(weights[0].into())),
            ("thresholds", known(thresholds[..].into())),
            ("odds_per_doubling", known(doubling.into())),
            ("deviance", known(self.deviance(at.state).into())),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        Some(Prediction::among(
            self.fit.objective.probabilities(&at.state.point, &[self.feature(features[0])]),
        ))
    }
}
