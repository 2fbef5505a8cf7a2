//! A random forest: resample, grow, vote.

mod scene;

use super::parts::held_back::HELD_BACK;
use super::parts::probe;
use super::prelude::*;
use crate::data::generate::Shape;
use crate::math::random::Seed;
use crate::math::stats::mean;
use crate::ml::tree::forest::{Forest, Phase as Stage, State};
use crate::ml::tree::{Cart, Criterion, Limits};

const SIDE: usize = 64;

pub static SPEC: Spec = Spec {
    id: "forest",
    title: "Many trees, one vote",
    topic: "Random forests",
    summary: "Grow each tree on a different sample, and let them vote. Their jagged borders average out into a smooth one.",
    params: &[
        Param::integer("trees", "Trees", 60, 1, 200).by_ratios(1.0).replay().main(),
        Param::choice(
            "data",
            "Data",
            &[("moons", "noisy moons"), ("penguins", "penguins’ sex"), ("drawn", "your own points")],
        )
        .main(),
        Param::integer("features", "Features for each cut", 1, 1, 5).replay(),
        Param::flag("resample", "Resample the rows", true).replay(),
        Param::seed(1).replay(),
        Param::flag(probe::SHOWN.key, probe::SHOWN.label, true).view().hidden(),
        probe::X,
        probe::Y,
    ],
    presets: &[
        Preset { name: "Moons", link: "" },
        Preset { name: "Penguins", link: "data=penguins&features=2" },
        Preset { name: "No randomness", link: "resample=false&features=2" },
        Preset { name: "Draw your own", link: "data=drawn" },
    ],
    heights: [380.0, 590.0],
    pace: Pace { first: 1.1, gain: 0.12, top: 40.0 },
    source: |settings| {
        use sources::*;
        match settings.text("data") {
            "moons" => Source::invented(Shape::Moons, 200, 0.9, Seed(2), &Column::TWO_CLASSES),
            "penguins" => {
                penguins_by_sex(&[BILL_DEPTH, MASS, BILL, FLIPPER, Column::feature("year", "year seen", "")])
            }
            _ => Source::blank(&Column::TWO_CLASSES),
        }
    },
    open: live::<Woods>,
};

struct Woods {
    forest: Forest,
    /// Each feature's mean, at which those that the plot cannot show are held.
    means: Vec<f64>,
}

impl Woods {
    fn asked(&self, at: &At<Self>) -> (Point, Vec<f64>) {
        let point = probe::position(at.settings, at.data).unwrap_or(point_of(&self.means));
        (point, self.forest.votes(at.state, &[&point, &self.means[2..]].concat()))
    }

    fn importances(state: &State) -> Vec<f64> {
        state.gains.iter().map(|gain| gain / state.gains.iter().sum::<f64>().max(1e-300)).collect()
    }

    fn vote_lines(&self, at: &At<Self>) -> Vec<Line> {
        let ((wrong, judged), (_, votes)) = (self.forest.out_of_bag(at.state), self.asked(at));
        let class = crate::math::argmax(&votes);
        let share = Line::new(
            format!("{} 'for·{}", MODEL.of("'votes"), at.data.classes()[class]),
            format!("{} ∕ {}", num(votes[class]), at.state.voters),
            MODEL.num(votes[class] / at.state.voters as f64),
        );
        let error = (judged > 0).then(|| {
            Line::new(
                HELD_BACK.of("'out-of-bag·error"),
                format!("{} ∕ {judged}", num(wrong)),
                HELD_BACK.num(wrong / judged as f64),
            )
        });
        [share].into_iter().chain(error).collect()
    }
}

impl Figure for Woods {
    type Algorithm = Forest;
    const CONTINUES: bool = false;
    const ITERATION: &'static str = "Tree";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let cart = Cart::new(
            data.features(),
            data.target().to_vec(),
            2,
            Limits { criterion: Criterion::Gini, max_depth: usize::MAX, smallest_leaf: 1 },
        );
        Self {
            forest: Forest::new(
                cart,
                settings.count("trees"),
                settings.count("features"),
                settings.flag("resample"),
            ),
            means: (0..data.feature_count()).map(|feature| mean(data.column(feature))).collect(),
        }
    }

    fn algorithm(&self) -> &Forest {
        &self.forest
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Draw a sample", short: "Sample" },
            Phase { name: "Grow a tree", short: "Grow" },
            Phase { name: "Add its vote", short: "Vote" },
        ]
    }

    fn track(&self, state: &State) -> Vec<Point> {
        self.forest
            .out_of_bag_error(state)
            .map(|error| [state.voters as f64, 100.0 * error])
            .into_iter()
            .collect()
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (state, count) = (at.state, at.data.len());
        let unseen = state.bag.iter().filter(|&&times| times == 0).count();
        match at.event {
            None => Explanation::new(
                "Every tree will be grown until it memorises, but each from a different sample. Drag the black point to ask the forest about it.",
                vec![],
            ),
            Some(Stage::Resample) if !self.forest.resamples => Explanation::new(
                format!("Tree {} gets every row, just as the others do.", state.voters + 1),
                vec![],
            ),
            Some(Stage::Resample) => Explanation::new(
                format!(
                    "Tree {} draws {count} {} from the {count}, putting each back. Ringed ones came up more than once. Pale ones never did: they are out of its bag.",
                    state.voters + 1,
                    at.noun
                ),
                vec![Line::new(
                    "'share·left·out",
                    format!("{unseen} ∕ {count}"),
                    num(unseen as f64 / count as f64),
                )],
            ),
            Some(Stage::Grow) => Explanation::new(
                format!(
                    "Tree {} takes {} to memorise its sample. Each cut could choose among {} of the {} features, drawn at random.",
                    state.voters + 1,
                    counted(state.trees[state.voters].len() / 2, "cuts"),
                    self.forest.features.min(self.means.len()),
                    self.means.len()
                ),
                vec![],
            ),
            Some(Stage::Vote) => Explanation::new(
                format!(
                    "The shading is now the vote of {}. To judge the forest fairly, each point is put only to the trees that never saw it.",
                    counted(state.voters, "trees")
                ),
                self.vote_lines(at),
            ),
        }
    }

    fn describe(&self, at: &At<Self>) -> String {
        let error = self
            .forest
            .out_of_bag_error(at.state)
            .map(|error| format!(" Out of bag, it gets {} wrong.", percent(error)));
        format!(
            "{} The vote of {} shades it.{}",
            scatter::describe(at.data, at.noun),
            counted(at.state.voters, "trees"),
            error.unwrap_or_default()
        )
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        (stop == Stop::Finished).then(|| match self.forest.out_of_bag_error(at.state) {
            None if !self.forest.resamples && self.forest.features >= self.means.len() => {
                Verdict::new("Every tree saw the same rows and the same features, so all are the same tree. A vote of copies is no better than one.").fix("Bring back chance", "resample=true&features=1")
            }
            None => Verdict::new("The trees differ only in which features they could cut on. No row was left out, so there is none to judge them by."),
            Some(error) if at.state.voters < 10 => Verdict::new(format!("Out of bag, {} are wrong. So few trees can hardly outvote each other’s mistakes.", percent(error))).fix("Grow 60", "trees=60"),
            Some(error) if error > 0.4 => Verdict::new(format!("Out of bag, {} are wrong, which is no better than guessing. The points that a tree sees say nothing of those that it does not.", percent(error))),
            Some(error) => Verdict::new(format!("With {}, {} of the {} are wrong out of bag. Each tree makes its own mistakes, and the others outvote it.", counted(at.state.voters, "trees"), percent(error), at.noun)),
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        let held =
            if self.means.len() > 2 { " The shading holds the other features at their means." } else { "" };
        vec![format!("A deeper shade is a larger majority.{held}")]
    }

    fn model(&self, at: &At<Self>) -> Value {
        Value::map([
            ("trees", at.state.voters.into()),
            ("out_of_bag_error", self.forest.out_of_bag_error(at.state).into()),
            (
                "left_out",
                (at.state.bag.iter().filter(|&&times| times == 0).count() as f64
                    / at.data.len().max(1) as f64)
                    .into(),
            ),
            ("importances", Self::importances(at.state)[..].into()),
            ("votes", self.asked(at).1[..].into()),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        (at.state.voters > 0).then(|| {
            Prediction::among(
                self.forest
                    .votes(at.state, features)
                    .iter()
                    .map(|votes| votes / at.state.voters as f64)
                    .collect(),
            )
        })
    }
}
