//! Five learners on the same points, and what each makes of one point that can be dragged.

mod scene;

use super::prelude::*;
use crate::data::generate::{Shape, points};
use crate::math::random::Seed;
use crate::ml::linear::{Loss, Unit};
use crate::ml::lineup::{LEARNERS, Learner, Lineup};

const KEYS: [&str; 5] = ["perceptron", "adaline", "lda", "logistic", "svm"];
const NAMES: [&str; 5] = ["perceptron", "Adaline", "LDA", "logistic", "SVM"];
const STAR: Topic = Topic::new("star", Colour::Ink);
/// Where the first row, which is the one to drag, begins among the invented points.
const HOME: [f64; 3] = [2.0, 0.5, 1.0];

pub static SPEC: Spec = Spec {
    id: "five-lines",
    title: "Five lines, five losses",
    topic: "Linear classifiers compared",
    summary: "The perceptron, Adaline, LDA, logistic regression and the SVM all draw a straight line. Drag one point, and see which of them care.",
    params: &[Param::choice(
        "data",
        "Data",
        &[("clouds", "two invented clouds"), ("irises", "overlapping irises"), ("drawn", "your own points")],
    )
    .main()],
    presets: &[
        Preset { name: "Two clouds", link: "" },
        Preset { name: "Far, but right", link: "e=0m0,19,-3,1" },
        Preset { name: "Far, and wrong", link: "e=0m0,-4.5,3,1" },
        Preset { name: "Irises", link: "data=irises" },
        Preset { name: "Draw your own", link: "data=drawn" },
    ],
    heights: [370.0, 540.0],
    pace: Pace { first: 0.5, gain: 0.0, top: 0.5 },
    source: |settings| {
        let columns = Column::TWO_CLASSES;
        match settings.text("data") {
            "clouds" => Source::rows(
                &columns,
                [
                    vec![HOME],
                    points(
                        Shape::Clouds(&[[-1.5, -0.3, 0.55, 1.3], [1.5, 0.3, 0.55, 1.3]]),
                        23,
                        0.0,
                        Seed(3),
                    ),
                ]
                .concat()
                .concat(),
            ),
            "irises" => {
                sources::irises(sources::PETAL_LENGTH, sources::PETAL_WIDTH, &["versicolor", "virginica"])
            }
            _ => Source::blank(&columns),
        }
    },
    open: live::<FiveLines>,
};

struct FiveLines(Lineup);

/// A point's y × score: positive on its own side of the line.
fn margin(data: &Dataset, line: &Unit, row: usize) -> f64 {
    (2.0 * data.target()[row] - 1.0) * line.score(&rows::point(data, row))
}

fn wrong(data: &Dataset, line: &Unit) -> usize {
    (0..data.len()).filter(|&row| margin(data, line, row) <= 0.0).count()
}

impl FiveLines {
    fn lines<'a>(at: &'a At<Self>) -> impl Iterator<Item = (usize, &'a Unit)> {
        at.state.iter().enumerate().filter_map(|(index, line)| Some((index, line.as_ref()?)))
    }
}

impl Figure for FiveLines {
    type Algorithm = Lineup;
    const CONTINUES: bool = false;
    const ITERATION: &'static str = "Line";

    fn build(_: &Settings, data: &Dataset) -> Self {
        Self(Lineup::new(&data.features(), data.labels()))
    }

    fn algorithm(&self) -> &Lineup {
        &self.0
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Fit the perceptron", short: "Fit" },
            Phase { name: "Fit Adaline", short: "Fit" },
            Phase { name: "Fit LDA", short: "Fit" },
            Phase { name: "Fit logistic regression", short: "Fit" },
            Phase { name: "Fit the SVM", short: "Fit" },
        ]
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        scene::draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (index, line) = match at.state.last() {
            None => {
                return Explanation::new(
                    "Five learners will each draw a straight line through the same points. They differ in what they charge for a point. Watch the marked one.",
                    vec![],
                );
            }
            Some(None) => {
                return Explanation::new(
                    format!(
                        "{} has no answer here: {}.",
                        NAMES[at.state.len() - 1],
                        if at.state.len() == LEARNERS.len() {
                            "these classes overlap on so large a scale that it did not settle"
                        } else {
                            "along some direction the scatter within the classes is as good as zero"
                        }
                    ),
                    vec![],
                );
            }
            Some(Some(line)) => (at.state.len() - 1, line),
        };
        let (m, sign, own) = (STAR.of("m"), 2.0 * at.data.target()[0] - 1.0, margin(at.data, line, 0));
        let value = STAR.num(own);
        let (sentence, formula, numbers) = match LEARNERS[index] {
            Learner::Perceptron => (
                "The perceptron charges only for being on the wrong side. Any line that works costs nothing, so it keeps the first that it finds.",
                format!("max ( 0 , - {m} )"),
                String::new(),
            ),
            Learner::Adaline => (
                "Adaline charges for any score that is not exactly on target, even one that is far on the right side.",
                format!("( {m} − 1 ) ^2 ∕ 2"),
                format!("( {value} − 1 ) ^2 ∕ 2"),
            ),
            Learner::Lda => (
                "LDA works from means and scatter, not from a loss. Yet for two classes its line is always parallel to Adaline’s, and with equal numbers it is the same line.",
                String::new(),
                String::new(),
            ),
            Learner::Logistic => (
                "Logistic regression charges every point something, but hardly anything for one that is far on the right side.",
                format!("ln ( 1 + exp ( - {m} ) )"),
                format!("ln ( 1 + exp ( {} ) )", num(-own)),
            ),
            Learner::Svm if own < 0.0 => (
                "The marked point is on the wrong side, so every loss charges for it. The SVM’s charge grows only in step with its distance, and Adaline’s with the square.",
                format!("max ( 0 , 1 − {m} )"),
                String::new(),
            ),
            Learner::Svm => (
                "The SVM charges nothing once a point is safely on its side, at m of 1 or more. Now drag the marked point, and see who cares.",
                format!("max ( 0 , 1 − {m} )"),
                String::new(),
            ),
        };
        let cost = LEARNERS[index].loss().map(|loss: Loss| {
            Line::new(
                format!("'cost = {formula}"),
                if own.abs() < 500.0 { numbers } else { String::new() },
                num(loss.of(own, 1.0)),
            )
        });
        let scored =
            Line::new(format!("{m} = y × 'score"), format!("{} × {}", num(sign), num(sign * own)), value);
        Explanation::new(sentence, [scored].into_iter().chain(cost).collect())
    }

    fn describe(&self, at: &At<Self>) -> String {
        let tallies: String = Self::lines(at)
            .map(|(index, line)| format!(" {}: {} wrong.", NAMES[index], wrong(at.data, line)))
            .collect();
        scatter::describe(at.data, at.noun) + &tallies
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let [adaline, svm] = [1, 4].map(|index| at.state.get(index)?.as_ref());
        let (adaline, svm) = (adaline?, svm?);
        let is_dragged = stop == Stop::Finished
            && wrong(at.data, svm) == 0
            && wrong(at.data, adaline) > 0
            && margin(at.data, adaline, 0) > 2.0;
        let verdict = Verdict::new(
            "The marked point is far on the right side, so the SVM ignores it. Adaline and LDA count that as a large error, and tilt until they get others wrong.",
        );
        is_dragged.then(|| {
            if at.settings.text("data") == "clouds" {
                verdict.fix("Bring it back", format!("e=0m0,{}", HOME.map(digits::exact).join(",")))
            } else {
                verdict
            }
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        vec![format!(
            "The SVM has C = {}, and logistic regression the matching L2 penalty. The perceptron is stopped after about {} passes.",
            say(Lineup::C),
            Lineup::PASSES
        )]
    }

    fn model(&self, at: &At<Self>) -> Value {
        let line = |index: usize| {
            let line = at.state.get(index).and_then(Option::as_ref);
            let parts = line.map(|line| {
                Value::map([
                    ("weights", line.weights[..].into()),
                    ("bias", line.bias.into()),
                    ("wrong", wrong(at.data, line).into()),
                ])
            });
            (KEYS[index], parts.into())
        };
        Value::map((0..KEYS.len()).map(line))
    }

    /// By the latest line.
    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        at.state.last()?.as_ref().map(|line| Prediction::by_sign(line.score(features)))
    }
}
