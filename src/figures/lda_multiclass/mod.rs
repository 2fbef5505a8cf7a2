//! Four measurements folded into two axes for three species, with Bayes' rule drawing the borders.

mod scene;

use super::parts::probe;
use super::prelude::*;
use crate::math::random::Seed;
use crate::math::stats::{Scaler, Scaling};
use crate::math::{Matrix, argmax, dot, row, softmax, squared_distance};
use crate::ml::discriminant::{Choice, Discriminant, Phase as Stage, State};

const CLASSES: usize = 3;
const BARS: Topic = Topic::new("bars", Colour::Ink);

pub static SPEC: Spec = Spec {
    id: "lda-multiclass",
    title: "Four measurements, three species",
    topic: "LDA for several classes",
    summary: "Two axes hold all that four measurements say about three species. Say how common each species is, and \
        Bayes’ rule moves the borders.",
    params: &[
        Param::choice("data", "Data", &[("irises", "irises"), ("penguins", "penguins")]).main(),
        Param::integer("each", "At most, of each", 200, 2, 200).by_ratios(2.0).replay(),
        probe::SHOWN,
        probe::X,
        probe::Y,
    ],
    presets: &[
        Preset { name: "Irises", link: "" },
        Preset { name: "Penguins", link: "data=penguins" },
        Preset { name: "Two of each", link: "each=2" },
    ],
    heights: [400.0, 620.0],
    pace: Pace { first: 0.45, gain: 0.0, top: 0.45 },
    source: |settings| {
        use sources::*;
        let (mut source, more) = match settings.text("data") {
            "irises" => (
                irises(SEPAL_LENGTH, SEPAL_WIDTH, &["setosa", "versicolor", "virginica"]),
                [PETAL_LENGTH, PETAL_WIDTH],
            ),
            _ => (all_penguins(), [BILL_DEPTH, MASS]),
        };
        source.columns.splice(2..2, more);
        source
    },
    open: live::<Species>,
};

struct Species {
    lda: Discriminant,
    /// The finished run, and its two axes scaled so that the spread within a class is 1 along each.
    solved: Option<(State, [Vec<f64>; 2])>,
    centre: Scaler,
}

impl Species {
    fn fold(&self, features: &[f64]) -> Option<Point> {
        self.solved
            .as_ref()
            .map(|(_, axes)| [0, 1].map(|axis| dot(&axes[axis], &self.centre.forward_row(features))))
    }

    fn folded_means(&self) -> Vec<Point> {
        self.solved
            .iter()
            .flat_map(|(solved, _)| solved.means.iter().filter_map(|mean| self.fold(mean)))
            .collect()
    }

    /// ln(prior × bell curve), for each class.
    fn scores(&self, state: &State, at: Point) -> Vec<f64> {
        self.folded_means()
            .iter()
            .zip(&state.priors)
            .map(|(mean, prior)| libm::log(*prior) - squared_distance(mean, &at) / 2.0)
            .collect()
    }

    /// The point that was tapped, or else one half-way between the last two classes.
    fn asked(&self, at: &At<Self>) -> Point {
        let between = self.folded_means().get(1..3).map(|means| {
            crate::scene::geometry::between(means[0], means[1], 0.45)
                .map(|value| (10.0 * value).round() / 10.0)
        });
        if at.settings.flag(probe::SHOWN.key) {
            [probe::X, probe::Y].map(|param| at.settings.number(param.key).clamp(-25.0, 25.0))
        } else {
            between.unwrap_or_default()
        }
    }

    /// Of each species, for the point that is asked about.
    fn chances(&self, at: &At<Self>) -> Vec<f64> {
        let mut chances = self.scores(at.state, self.asked(at));
        softmax(&mut chances);
        chances
    }

    fn wrong(&self, state: &State) -> Vec<usize> {
        (0..self.lda.labels.len())
            .filter(|&index| {
                argmax(&self.lda.posteriors(state, &row(&self.lda.features, index))) != self.lda.labels[index]
            })
            .collect()
    }

    /// The degrees of freedom between the classes, and within them.
    fn freedoms(&self) -> [f64; 2] {
        [CLASSES as f64 - 1.0, (self.lda.labels.len() as f64 - CLASSES as f64).max(1.0)]
    }

    /// The scatters between and within along each measurement, then along each axis found so far.
    fn scatters(&self, state: &State) -> Vec<[f64; 2]> {
        let plain = (0..4).map(|feature| (0..4).map(|other| f64::from(other == feature)).collect::<Vec<_>>());
        let found =
            self.solved.iter().filter(|_| state.next > Stage::Direction).flat_map(|(_, axes)| axes.clone());
        plain
            .chain(found)
            .filter(|_| state.next > Stage::Scatter)
            .map(|axis| self.lda.scatters_along(state, &axis))
            .collect()
    }

    fn ratio(&self, [between, within]: [f64; 2]) -> f64 {
        if between > 0.0 {
            between / self.freedoms()[0] / (within.max(1e-12 * between) / self.freedoms()[1])
        } else {
            0.0
        }
    }

    fn ratio_line(&self, topic: Topic, scatters: [f64; 2]) -> Line {
        let ([between, within], [first, second]) = (scatters.map(num), self.freedoms().map(num));
        let numbers = if scatters[1] > 1e-12 * scatters[0] {
            format!("[ {between} ∕ {first} / {within} ∕ {second} ]")
        } else {
            String::new()
        };
        Line::new(
            format!("{} = [ 'between ∕ ( k − 1 ) / 'within ∕ ( n − k ) ]", topic.of("F")),
            numbers,
            topic.num(self.ratio(scatters)),
        )
    }

    fn bayes(&self, at: &At<Self>) -> Vec<Line> {
        let (asked, scores) = (self.asked(at), self.scores(at.state, self.asked(at)));
        let (class, weights): (_, Vec<f64>) =
            (argmax(&scores), scores.iter().map(|&score| libm::exp(score)).collect());
        let (own, distance) =
            (num(weights[class]), squared_distance(&self.folded_means()[class], &asked).sqrt());
        let terms: Vec<String> = weights.iter().map(|&weight| num(weight)).collect();
        vec![
            Line::new(
                "'prior × exp ( - d ^2 ∕ 2 )",
                format!("{} × exp ( - {} ^2 ∕ 2 )", num(at.state.priors[class]), num(distance)),
                own.clone(),
            ),
            Line::new(
                format!("p ( '{} )", at.data.classes()[class]),
                if weights[class] > 1e-200 {
                    format!("[ {own} / {} ]", terms.join(" + "))
                } else {
                    String::new()
                },
                num(1.0 / scores.iter().map(|score| libm::exp(score - scores[class])).sum::<f64>()),
            ),
        ]
    }
}

impl Figure for Species {
    type Algorithm = Discriminant;
    const CONTINUES: bool = false;
    const ITERATION: &'static str = "Step";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let (labels, mut seen) = (data.labels(), [0; CLASSES]);
        let is_kept = |&index: &usize| {
            seen[labels[index]] += 1;
            seen[labels[index]] <= settings.count("each")
        };
        let kept: Vec<usize> = (0..data.len()).filter(is_kept).collect();
        let features = Matrix::from_fn(kept.len(), 4, |index, feature| data.column(feature)[kept[index]]);
        let centre = Scaler::fit(&features, Scaling::Centre);
        let lda = Discriminant::new(
            features,
            kept.iter().map(|&index| labels[index]).collect(),
            CLASSES,
            Choice::Fisher,
        );
        let mut state = lda.start(Seed(0));
        let solved = (lda.run(&mut state, 5) == Some(Stop::Finished)).then(|| {
            let axis = |index: usize| {
                let vector = state.discriminants.get(index).map_or(vec![0.0; 4], |pair| pair.vector.clone());
                let spread = (lda.scatters_along(&state, &vector)[1] / (kept.len() - CLASSES) as f64)
                    .sqrt()
                    .max(1e-300);
                vector.iter().map(|entry| entry / spread).collect()
            };
            [0, 1].map(axis)
        });
        Self { solved: solved.map(|axes| (state, axes)), lda, centre }
    }

    fn algorithm(&self) -> &Discriminant {
        &self.lda
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Find the means", short: "Means" },
            Phase { name: "Measure the scatter", short: "Scatter" },
            Phase { name: "Find two axes", short: "Axes" },
            Phase { name: "Project the points", short: "Project" },
            Phase { name: "Apply Bayes’ rule", short: "Bayes" },
        ]
    }

    /// The other classes share what is left, in the proportions that they had.
    fn place(&self, state: &mut State, part: usize, [prior, _]: Point) {
        let (part, prior) = (part.min(CLASSES - 1), (100.0 * prior.clamp(0.01, 0.98)).round() / 100.0);
        let others: f64 =
            (0..CLASSES).filter(|&class| class != part).map(|class| state.priors[class].max(1e-6)).sum();
        state.priors =
            (0..CLASSES)
                .map(|class| {
                    if class == part { prior } else { (1.0 - prior) * state.priors[class].max(1e-6) / others }
                })
                .collect();
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        let [left, right] = scene.halves(0.62, 0.5);
        let [upper, lower] = right.split_down(0.54, 8.0);
        scene.panels.extend(Self::priors(at, lower));
        scene.panels.extend([self.plane(at, left), self.ratios(at, upper)]);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (state, scatters, first) = (at.state, self.scatters(at.state), &at.data.variables[0].name);
        let explanation = match (state.next, &self.solved) {
            (Stage::Means, _) => Explanation::new(
                format!(
                    "Each of the {} has four measurements, and a plot can show only two. With these two, the species overlap.",
                    at.noun
                ),
                vec![],
            ),
            (Stage::Scatter, _) => {
                let line = |class: usize| {
                    let (mean, count) = (state.means[class][0], self.lda.counts[class]);
                    Line::new(
                        format!("'{}", at.data.classes()[class]),
                        format!("{} ∕ {count}", num(mean * count)),
                        num(mean),
                    )
                };
                Explanation::new(
                    format!("First, each species’ mean of each measurement. Here is {first}."),
                    (0..CLASSES).map(line).collect(),
                )
            }
            (Stage::Project, Some(_)) => Explanation::new(
                "The first axis is the blend of all four with the highest F. The second takes what is left. Three means lie in a plane, so there is no third.",
                vec![self.ratio_line(MODEL, scatters[4])],
            ),
            (Stage::Threshold, Some((_, axes))) => {
                let (features, z) =
                    (self.centre.forward_row(&row(&self.lda.features, 0)), "'first·axis = w · ( x − x¯ )");
                let terms: Vec<String> = axes[0]
                    .iter()
                    .zip(&features)
                    .map(|(&weight, &value)| {
                        format!("{} × {}", MODEL.num(digits::round(weight, 3)), num(digits::round(value, 3)))
                    })
                    .collect();
                let total = axes[0]
                    .iter()
                    .zip(&features)
                    .map(|(&weight, &value)| digits::round(weight, 3) * digits::round(value, 3))
                    .sum();
                Explanation::new(
                    "Four numbers become two, scaled so that each species is a round cloud of spread 1. Here is the first point, to three digits.",
                    vec![Line::new(z, terms.join(" + "), num(total))],
                )
            }
            (Stage::Done, Some(_)) => Explanation::new(
                format!(
                    "Each species’ claim on the black point is its prior times a bell curve of the distance d to its mean. It gets {} wrong. Drag a prior.",
                    counted(self.wrong(state).len(), at.noun)
                ),
                self.bayes(at),
            ),
            _ => {
                let best = argmax(&scatters.iter().map(|&scatters| self.ratio(scatters)).collect::<Vec<_>>());
                Explanation::new(
                    format!(
                        "F compares the scatter between the k = 3 means with that of all n points within their species. Of single measurements, {} is best.",
                        at.data.variables[best].name
                    ),
                    vec![self.ratio_line(BARS, scatters[best])],
                )
            }
        };
        explanation.with_room(3)
    }

    fn describe(&self, at: &At<Self>) -> String {
        let outcome = (at.state.next == Stage::Done).then(|| {
            let chance = |(&chance, name): (&f64, &String)| format!("{} {name}", percent(chance));
            let chances: Vec<String> = self.chances(at).iter().zip(at.data.classes()).map(chance).collect();
            format!(
                " Straight borders leave {} on the wrong side. The black point is {}.",
                self.wrong(at.state).len(),
                chances.join(", ")
            )
        });
        format!(
            "{} of three species, beside the F ratio of each measurement and the priors.{}",
            counted(self.lda.labels.len(), at.noun),
            outcome.unwrap_or_default()
        )
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let verdict = Verdict::new(
            "With so few points, some blend of the four measurements has no scatter within any species. Its ratio would divide by zero: the scatter is singular.",
        );
        (stop == Stop::Degenerate(Flaw::NoScatter)).then(|| {
            if at.settings.count("each") < 50 { verdict.fix("Use them all", "each=200") } else { verdict }
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        vec!["Shades mark odds of 1, 3, 9 and 27 to 1. Rings mark the points that it gets wrong.".into()]
    }

    fn model(&self, at: &At<Self>) -> Value {
        let (state, is_done) = (at.state, at.state.next == Stage::Done);
        let chances = if is_done { self.chances(at) } else { Vec::new() };
        Value::map([
            ("directions", Value::list(state.discriminants.iter().map(|pair| &pair.vector[..]))),
            ("axes", state.discriminants.len().into()),
            ("ratios", Value::list(self.scatters(state).into_iter().map(|scatters| self.ratio(scatters)))),
            ("priors", state.priors[..].into()),
            ("wrong", is_done.then(|| self.wrong(state).len()).into()),
            ("posteriors", chances[..].into()),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        (at.state.next == Stage::Done).then(|| Prediction::among(self.lda.posteriors(at.state, features)))
    }
}
