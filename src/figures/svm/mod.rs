//! The widest street between two classes, found by SMO, with or without a kernel.

mod scene;

use super::prelude::*;
use super::steps::pairs::{self, PAIR};
use crate::data::generate::Shape;
use crate::math::random::Seed;
use crate::ml::svm::{Event, Kernel, State, Svm};
use crate::scene::geometry::{across, distance, minus, unit};

const DATA: &[(&str, &str)] = &[
    ("irises", "two iris species"),
    ("overlap", "overlapping irises"),
    ("rings", "rings"),
    ("moons", "noisy moons"),
    ("drawn", "your own points"),
];
/// The settings that hold the two ends of the learner's own line.
const ENDS: [[&str; 2]; 2] = [["x1", "y1"], ["x2", "y2"]];

const fn end(key: &'static str) -> Param {
    Param::number(key, "An end of your line", 0.0, -1e13, 1e13).view().hidden()
}

pub static SPEC: Spec = Spec {
    id: "svm",
    title: "The widest street",
    topic: "Support vector machines",
    summary: "Many lines part two classes. The SVM takes the one with most room on both sides, and only a few points \
        decide where it goes. A kernel lets it curve.",
    params: &[
        Param::number("c", "Price C", 100.0, 0.01, 1000.0).by_ratios(0.01).replay().main(),
        Param::choice("kernel", "Kernel", &[("linear", "linear"), ("rbf", "RBF")]).replay().main(),
        Param::number("gamma", "γ", 0.3, 0.01, 100.0)
            .by_ratios(0.01)
            .replay()
            .main()
            .when(|settings| settings.text("kernel") == "rbf"),
        Param::choice("data", "Data", DATA),
        end("x1"),
        end("y1"),
        end("x2"),
        end("y2"),
    ],
    presets: &[
        Preset { name: "Irises", link: "" },
        Preset { name: "Soft margin", link: "data=overlap&c=1" },
        Preset { name: "Rings", link: "data=rings&c=1" },
        Preset { name: "A kernel", link: "data=rings&kernel=rbf&c=10" },
        Preset { name: "Islands", link: "data=moons&kernel=rbf&gamma=20&c=10" },
        Preset { name: "Draw your own", link: "data=drawn" },
    ],
    heights: [390.0, 540.0],
    pace: Pace { first: 1.1, gain: 0.2, top: 400.0 },
    source: |settings| {
        let columns = Column::TWO_CLASSES;
        match settings.text("data") {
            "irises" => {
                sources::irises(sources::PETAL_LENGTH, sources::SEPAL_WIDTH, &["setosa", "versicolor"])
            }
            "overlap" => {
                sources::irises(sources::PETAL_LENGTH, sources::PETAL_WIDTH, &["versicolor", "virginica"])
            }
            "rings" => Source::invented(Shape::Circle, 100, 0.15, Seed(1), &columns),
            "moons" => Source::invented(Shape::Moons, 80, 0.8, Seed(1), &columns),
            _ => Source::blank(&columns),
        }
    },
    open: live::<Street>,
};

struct Street {
    svm: Svm,
}

impl Street {
    fn is_linear(&self) -> bool {
        self.svm.kernel == Kernel::Linear
    }

    /// The street's width, once there is one.
    fn width(&self, state: &State) -> Option<f64> {
        Some(2.0 / self.svm.squared_length(state).sqrt()).filter(|width| (0.0..1e12).contains(width))
    }

    fn wrong(&self, state: &State) -> usize {
        self.svm.margins(state).iter().filter(|&&margin| margin <= 0.0).count()
    }

    /// Two points on the learner's line. Until they have been dragged, it runs across the middle.
    fn own_line(at: &At<Self>) -> [Point; 2] {
        let ([left, right], [bottom, top]) = (at.data.variables[0].range, at.data.variables[1].range);
        [0, 1].map(|end| match ENDS[end].map(|key| at.settings.number(key)) {
            // An end that was dragged over other data may lie far from this.
            [x, y]
                if [x, y] == [0.0; 2]
                    || ![(x, left, right), (y, bottom, top)].iter().all(|&(at, low, high)| {
                        (lerp(low, high, -0.7)..=lerp(low, high, 1.7)).contains(&at)
                    }) =>
            {
                [
                    digits::snap(lerp(left, right, [0.3, 0.33][end]), 10.0 * (right - left)),
                    digits::snap(lerp(bottom, top, [0.1, 0.9][end]), 10.0 * (top - bottom)),
                ]
            }
            point => point,
        })
    }

    /// The widest empty street centred on the learner's line, if that line parts the classes.
    fn own_width(&self, at: &At<Self>) -> Option<f64> {
        let [from, to] = Self::own_line(at);
        let normal = across(unit(minus(to, from)));
        let reach = crate::math::stats::extent((0..at.data.len()).map(|row| {
            self.svm.signs[row] * crate::math::dot(&normal, &minus(rows::point(at.data, row), from))
        }))?;
        (distance(from, to) > 0.0 && reach[0] * reach[1] > 0.0)
            .then(|| 2.0 * reach[0].abs().min(reach[1].abs()))
    }

    /// Whether the line at right angles to the one through the means gets three in four right.
    fn is_nearly_straight(&self, at: &At<Self>) -> bool {
        let signed = || self.svm.points.iter().zip(&self.svm.signs);
        let normal = [0, 1].map(|axis| signed().map(|(point, sign)| sign * point[axis]).sum::<f64>());
        4 * signed().filter(|(point, sign)| *sign * crate::math::dot(point, &normal) < 0.0).count()
            <= at.data.len()
    }

    fn summary(&self, state: &State) -> Vec<Line> {
        let (length, hinge) = (self.svm.squared_length(state), self.svm.hinge_total(state));
        let width = self.width(state).filter(|_| self.is_linear()).map(|width| {
            Line::new(
                format!("'width = 2 ∕ | {} |", MODEL.of("w")),
                format!("2 ∕ {}", MODEL.num(length.sqrt())),
                num(width),
            )
        });
        let formula = format!("L = | {} | ^2 ∕ 2 + C Σ 'hinge", MODEL.of("w"));
        // What is left of a hard margin's hinge loss is only the solver's tolerance.
        let hinge = if hinge < 1e-4 { 0.0 } else { hinge };
        let total = Line::new(
            formula,
            format!("{} ∕ 2 + {} × {}", MODEL.num(length), num(self.svm.c), num(hinge)),
            num(length / 2.0 + self.svm.c * hinge),
        );
        width.into_iter().chain([total]).collect()
    }
}

impl Figure for Street {
    type Algorithm = Svm;
    const CONTINUES: bool = false;
    const ITERATION: &'static str = "Pair";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let kernel = settings.pick("kernel", &[Kernel::Linear, Kernel::Rbf(settings.number("gamma"))]);
        Self { svm: Svm::new(&data.features(), &data.labels(), kernel, settings.number("c")) }
    }

    fn algorithm(&self) -> &Svm {
        &self.svm
    }

    fn phases(&self) -> &'static [Phase] {
        pairs::PHASES
    }

    fn patience(&self) -> u64 {
        20_000
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let state = at.state;
        match at.event {
            None => Explanation::new(
                match self.own_width(at).filter(|_| self.is_linear()) {
                    Some(width) => format!("Your line has an empty street {} wide around it. Drag its ends to widen the street, then step to see what the SVM finds.", digits::show(width, 3)),
                    None if self.is_linear() => "Your line does not part the classes, so it has no empty street around it. Drag its ends, or step to see what the SVM finds.".into(),
                    None => "Every point will get a strength α, and raise a hill of that height for its class. All start at zero. Step to find them.".into(),
                },
                vec![],
            ),
            Some(_) if at.stop.is_some() => Explanation::new("", self.summary(state)),
            Some(event @ Event { moved: None, .. }) => Explanation::new(
                format!("Pair {}: each point wishes for the bias that would put it on its kerb. These two disagree most, so the street must turn or change its width.", state.rounds + 1),
                vec![pairs::gap(state, event)],
            ),
            Some(event) => {
let (limit, wanted) = pairs::adjusted(event);
                Explanation::new(
                    format!("Pair {}: their strengths α change together, {limit}. Ringed points are those that push: now {}.", state.rounds, self.svm.support(state).count()),
                    wanted.into_iter().chain(self.summary(state).into_iter().take(1)).collect(),
                )
            }
        }
    }

    fn describe(&self, at: &At<Self>) -> String {
        let street = self.width(at.state).map(|width| {
            let shape = if self.is_linear() {
                format!("A street {} wide", digits::show(width, 3))
            } else {
                "A curved border".into()
            };
            format!(
                " {shape} rests on {}, and leaves {} on the wrong side.",
                counted(self.svm.support(at.state).count(), "support vectors"),
                self.wrong(at.state)
            )
        });
        scatter::describe(at.data, at.noun) + &street.unwrap_or_default()
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let (support, wrong, count) =
            (self.svm.support(at.state).count(), self.wrong(at.state), at.data.len());
        let outcome = format!(
            "{support} of the {} are support vectors, and {wrong} on the wrong side.",
            counted(count, at.noun)
        );
        Some(match (stop, self.svm.kernel) {
            (Stop::Limit, _) => {
                let verdict = Verdict::new("It is still adjusting. Overlapping classes make slow work when the price is high for the size of the data’s numbers.");
                let lower = digits::round(self.svm.c / 100.0, 1).max(0.01);
                if lower < self.svm.c { verdict.fix(format!("Try C = {}", say(lower)), format!("c={}", digits::exact(lower))) } else { verdict }
            }
            (Stop::Converged, Kernel::Rbf(gamma)) if gamma >= 2.0 && 10 * support > 8 * count && count > 15 => {
                Verdict::new(format!("{outcome} Each hill is so narrow that nearly every point needs its own: it has memorised them.")).fix("Try γ = 0.3", "gamma=0.3&c=10")
            }
            (Stop::Converged, Kernel::Linear) if 4 * wrong > count && !self.is_nearly_straight(at) => Verdict::new(format!("{outcome} No straight street runs between these classes.")).fix("Use a kernel", "kernel=rbf&c=10"),
            (Stop::Converged, _) if 4 * wrong > count && self.svm.c < 100.0 => Verdict::new(format!("{outcome} Trespass is so cheap that the street has swallowed them.")).fix("Try C = 1000", "c=1000"),
            (Stop::Converged, _) if support == count => Verdict::new(format!("The pushes balance, so this is the border of least loss. {outcome}")),
            (Stop::Converged, _) => Verdict::new(format!("The pushes balance. {outcome} Those without a ring could be removed, and nothing would change.")),
            _ => return None,
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        vec!["A ring’s size shows its point’s strength α. The kerbs are where the score is −1 and +1. The data is not rescaled.".into()]
    }

    fn model(&self, at: &At<Self>) -> Value {
        let (state, is_begun) = (at.state, at.state.rounds > 0);
        let line = (is_begun && self.is_linear()).then(|| self.svm.unit(state));
        Value::map([
            ("weights", line.as_ref().map(|line| &line.weights[..]).into()),
            ("bias", line.as_ref().map(|line| line.bias).into()),
            ("width", line.and(self.width(state)).into()),
            ("support_vectors", self.svm.support(state).count().into()),
            ("wrong", is_begun.then(|| self.wrong(state)).into()),
            ("your_width", self.own_width(at).into()),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        (at.state.rounds > 0).then(|| Prediction::by_sign(self.svm.score(at.state, features)))
    }
}
