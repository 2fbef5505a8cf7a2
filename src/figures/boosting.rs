//! Boosting: each small tree fits what the trees before it have left over.

use super::parts::held_back::{self, HELD_BACK};
use super::parts::line::ERRORS;
use super::prelude::*;
use super::steps::leaves::{self, TREE};
use crate::ml::linear::Loss;
use crate::ml::tree::boost::{Boosting, Phase as Stage, Recipe, State};
use crate::ml::tree::{Node, leaf, reachable};

pub static SPEC: Spec = Spec {
    id: "boosting",
    title: "Fit what is left over",
    topic: "Gradient boosting",
    summary: "Begin with the average. Fit a tiny tree to the errors, add a little of it, and repeat. This is the rule inside XGBoost.",
    params: &[
        Param::number("rate", "Learning rate η", 0.3, 0.01, 1.0).by_ratios(0.01).replay().main(),
        Param::integer("max_depth", "Depth", 1, 1, 6).replay().main(),
        Param::integer("rounds", "Trees", 30, 1, 100).replay(),
        Param::number("lambda", "Penalty λ", 1.0, 0.0, 100.0).by_ratios(0.1).replay(),
        Param::number("gamma", "Least gain γ", 0.0, 0.0, 1000.0).by_ratios(0.1).replay(),
        Param::choice(
            "data",
            "Data",
            &[("cars", "cars"), ("penguins", "penguins’ sex"), ("drawn", "your own points")],
        ),
        Param::number("place", "Place to follow", 0.3, 0.0, 1.0).view(),
        Param::seed(1).replay(),
    ],
    presets: &[
        Preset { name: "One cut each", link: "" },
        Preset { name: "Deep and greedy", link: "max_depth=5&rate=1&rounds=60" },
        Preset { name: "Yes or no", link: "data=penguins" },
        Preset { name: "Draw your own", link: "data=drawn&max_depth=2" },
    ],
    heights: [400.0, 620.0],
    pace: Pace { first: 1.1, gain: 0.1, top: 40.0 },
    source: |settings| match settings.text("data") {
        "cars" => sources::cars(&[sources::WEIGHT, sources::ECONOMY]),
        "penguins" => sources::penguins_by_sex(&[sources::MASS]),
        _ => Source::blank(&[Column::X, Column::Y.target()]),
    },
    open: live::<Booster>,
};

struct Booster {
    boosting: Boosting,
    /// The training points, and those held back.
    points: [Vec<Point>; 2],
}

impl Booster {
    fn is_yes_or_no(&self) -> bool {
        self.boosting.recipe.loss == Loss::Logistic
    }

    fn score(&self, state: &State, x: f64) -> f64 {
        self.boosting.score(&state.trees[..state.added], &[x])
    }

    /// In training, and on the points held back.
    fn losses(&self, state: &State) -> [f64; 2] {
        let unseen: Vec<f64> = self.points[1].iter().map(|&[x, _]| self.score(state, x)).collect();
        [(&state.scores, 0), (&unseen, 1)].map(|(scores, which)| {
            self.boosting.loss(scores, &self.points[which].iter().map(|[_, y]| *y).collect::<Vec<_>>())
        })
    }

    fn followed(at: &At<Self>) -> f64 {
        let [low, high] = at.data.variables[0].range;
        digits::snap(lerp(low, high, at.settings.number("place")), 10.0 * (high - low))
    }

    /// A height that changes only at these trees' cuts, as a line of steps.
    fn stairs(
        trees: &[std::rc::Rc<[Node]>],
        [low, high]: [f64; 2],
        height: &dyn Fn(f64) -> f64,
    ) -> Vec<Point> {
        let cuts =
            trees.iter().flat_map(|tree| reachable(tree).into_iter().filter_map(|node| tree[node].split));
        let mut ends: Vec<f64> = cuts.map(|(cut, _)| cut.threshold).chain([low, high]).collect();
        ends.sort_unstable_by(f64::total_cmp);
        ends.dedup();
        ends.windows(2).flat_map(|ends| [ends[0], ends[1]].map(|x| [x, height(ends[1])])).collect()
    }

    fn leftovers(&self, at: &At<Self>, area: Rect) -> Panel {
        let (state, [low, high], range) = (at.state, at.data.variables[1].range, at.data.variables[0].range);
        let reach = if self.is_yes_or_no() { 1.3 } else { 0.55 * (high - low) };
        let mut panel = Panel::new(
            area,
            Axis::unmarked(range),
            Axis::new("what is left over", [-reach, reach]).with_grid(),
        );
        let left = |(&[x, y], &score): (&Point, &f64)| [x, y - self.boosting.recipe.loss.predict(score)];
        let colour = if state.next == Stage::Measure { Colour::Soft } else { Colour::Ink };
        panel.add(
            Mark::dots(
                ERRORS.name,
                self.points[0].iter().zip(&state.scores).map(left).collect(),
                colour,
                1.9,
            )
            .faded(0.6),
        );
        if let Some(tree) = state.trees.get(state.added) {
            let steps = Self::stairs(&state.trees[state.added..], range, &|x| {
                self.boosting.value(leaf(tree, &[x])) / self.boosting.recipe.rate
            });
            panel.add(Mark::line(TREE.name, steps, TREE.colour, 2.6).traced().numbered(state.added));
        }
        panel
    }
}

impl Figure for Booster {
    type Algorithm = Boosting;
    const CONTINUES: bool = false;
    const ITERATION: &'static str = "Tree";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let rows = held_back::split(data.len(), 0.5, settings.seed());
        let recipe = Recipe {
            loss: if data.classes().is_empty() { Loss::Squared } else { Loss::Logistic },
            rounds: settings.count("rounds"),
            max_depth: settings.count("max_depth"),
            rate: settings.number("rate"),
            lambda: settings.number("lambda"),
            gamma: settings.number("gamma"),
            least_weight: 1.0,
        };
        let (features, targets) = held_back::take(data, &rows[0]);
        Self {
            boosting: Boosting::new(features, targets, recipe),
            points: rows.map(|rows| rows.iter().map(|&row| rows::point(data, row)).collect()),
        }
    }

    fn algorithm(&self) -> &Boosting {
        &self.boosting
    }

    fn phases(&self) -> &'static [Phase] {
        leaves::PHASES
    }

    fn track(&self, state: &State) -> Vec<Point> {
        (state.next == Stage::Measure)
            .then(|| self.losses(state))
            .into_iter()
            .flatten()
            .map(|loss| [state.added as f64, loss])
            .collect()
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        let ([left, right], state, range) = (scene.halves(0.56, 0.46), at.state, at.data.variables[0].range);
        let mut plot = if self.is_yes_or_no() {
            Panel::new(
                left,
                scatter::axis(at.data, 0),
                Axis::new(format!("chance of {}", at.data.classes()[1]), [-0.08, 1.08]),
            )
        } else {
            scatter::plane(left, at.data)
        };
        plot.marks.extend([(1, 0.25), (0, 0.75)].map(|(which, alpha)| {
            Mark::class_dots("points", self.points[which].clone(), 0, 2.8).faded(alpha).cutting()
        }));
        let (height, x) =
            (|x: f64| self.boosting.recipe.loss.predict(self.score(state, x)), Self::followed(at));
        plot.add(
            Mark::line(
                MODEL.name,
                Self::stairs(&state.trees[..state.added], range, &height),
                MODEL.colour,
                2.6,
            )
            .cutting(),
        );
        plot.add(
            Mark::line(
                "followed",
                vec![[x, plot.bounds().low[1]], [x, plot.bounds().high[1]]],
                Colour::Ink,
                1.0,
            )
            .dashed(),
        );
        let mut track = Panel::within(
            plot.frame.plot,
            plot.frame.plot,
            Axis::unmarked([0.0, 1.0]),
            Axis::unmarked([0.0, 1.0]),
        );
        let dial = Target::Dial { key: "place", by_ratios: false };
        track.handles.push(
            Handle::new(
                "The place to follow, as a share of the way across",
                [at.settings.number("place"), 0.88],
                dial,
            )
            .along(0)
            .coloured(Colour::Ink, 5.5),
        );

        let ([upper, lower], curves) =
            (right.split_down(0.45, 6.0), [0, 1].map(|which| at.trail.path(which)));
        let tallest =
            curves.iter().filter_map(|curve| curve.first()).fold(0.0, |most, [_, loss]| loss.max(most));
        let loss = Axis::new(
            if self.is_yes_or_no() { "log loss" } else { "mean squared error" },
            [0.0, 1.1 * tallest],
        );
        let errors = held_back::errors(
            lower,
            Axis::new("trees", [0.0, self.boosting.recipe.rounds.max(4) as f64]),
            loss,
            curves,
        );
        scene.panels.extend([track, plot, self.leftovers(at, upper), errors]);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (state, x) = (at.state, Self::followed(at));
        match at.event {
            None if self.is_yes_or_no() => Explanation::new(
                "Every score begins at 0, which is even odds. Each tree will add to the log-odds. The pale points are held back.",
                vec![],
            ),
            None => Explanation::new(
                format!(
                    "With no trees, the prediction is the mean, {}. The pale points are held back. The sums follow the dashed line.",
                    say(self.boosting.base)
                ),
                vec![],
            ),
            Some(&phase) => {
                let nearest = crate::math::argmin(self.points[0].iter().map(|[own, _]| (own - x).abs()));
                let mut explanation = leaves::explain(
                    &self.boosting,
                    state,
                    phase,
                    (nearest, self.points[0][nearest][1]),
                    &[x],
                    "at the dashed line",
                );
                let held_back =
                    || Line::new(HELD_BACK.of("'held-back·loss"), "", HELD_BACK.num(self.losses(state)[1]));
                explanation.lines.extend((phase == Stage::Add).then(held_back));
                explanation
            }
        }
    }

    fn describe(&self, at: &At<Self>) -> String {
        let [own, other] = self.losses(at.state).map(say);
        format!(
            "{} A staircase from {} has a loss of {own} in training, and {other} on the points held back.",
            scatter::describe(at.data, at.noun),
            counted(at.state.added, "trees")
        )
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let ([own, other], curve) = (self.losses(at.state), at.trail.path(1));
        let [best_round, best] = curve.iter().copied().min_by(|a, b| a[1].total_cmp(&b[1]))?;
        let outcome = format!(
            "The loss is {} in training, and {} on the {} held back",
            digits::show(own, 3),
            digits::show(other, 3),
            at.noun
        );
        (stop == Stop::Finished).then(|| match self.points[1].len() {
            0 => Verdict::new(held_back::NONE_YET),
            _ if at.state.trees[0][0].split.is_none() && self.boosting.recipe.gamma > 0.0 => Verdict::new(format!("{outcome}. No cut gains as much as γ demands, so the trees have none, and learn nothing.")).fix("Set γ to 0", "gamma=0"),
            _ if self.boosting.recipe.rate * (at.state.added as f64) < 0.9 => Verdict::new(format!("{outcome}. Its steps have been too few, or too short, to arrive.")).fix("Use 30 trees at 0.3", "rounds=30&rate=0.3"),
            _ if other > 1.15 * best && best_round > 0.0 => Verdict::new(format!(
                "{outcome}, where it was {} after {}. The later ones have been fitting noise.",
                digits::show(best, 3),
                counted(best_round as usize, "trees")
            ))
            .fix("Stop there", format!("rounds={}", digits::exact(best_round))),
            _ if at.state.added == 1 => Verdict::new(format!("{outcome}. One tree was all that this needed; small ones at a low rate would do better still.")),
            _ => Verdict::new(format!("{outcome}. No one tree fits well, but each mends a little of what the others left."
            )),
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        vec!["A random half is held back. A cut is chosen by how much its leaves’ Newton steps would lower the loss.".into()]
    }

    fn model(&self, at: &At<Self>) -> Value {
        let [own, other] = self.losses(at.state);
        Value::map([
            ("trees", at.state.added.into()),
            ("training_loss", own.into()),
            ("held_back_loss", (!self.points[1].is_empty()).then_some(other).into()),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        let value = self.boosting.recipe.loss.predict(self.score(at.state, features[0]));
        Some(if self.is_yes_or_no() {
            Prediction::among(vec![1.0 - value, value])
        } else {
            Prediction::of(value)
        })
    }
}
