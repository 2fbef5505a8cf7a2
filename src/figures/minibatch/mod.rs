//! One line fitted from a few points at a time, against using them all and using just one.

mod scene;

use super::parts::line;
use super::parts::line_plots::Plots;
use super::parts::updates::{self, derivative};
use super::prelude::*;
use crate::math::random::Seed;
use crate::math::stats::Scaling;
use crate::ml::descent::Objective;
use crate::ml::linear::Regression;
use crate::ml::linear::minibatch::{Contest, Entry, Minibatch, Phase as Stage};

const BATCH: Topic = Topic::new("batch", Colour::Ink);
/// A loss within this share of the least is as good as the best.
const CLOSE: f64 = 0.03;

pub static SPEC: Spec = Spec {
    id: "minibatch",
    title: "A few points at a time",
    topic: "Stochastic gradient descent",
    summary: "A slope worked out from a handful of points is rough, but cheap. See how far each batch size gets \
        for the same number of points seen.",
    params: &[
        Param::integer("batch", "Batch size", 16, 1, 1000).by_ratios(1.0).replay().main(),
        updates::rate(0.1, 0.001, 3.0).replay(),
        Param::flag("fading", "Let the rate fade to zero", false).replay(),
        Param::integer("epochs", "Epochs", 2, 1, 30).replay(),
        Param::choice(
            "data",
            "Data",
            &[("cars", "cars"), ("heights", "Galton’s heights"), ("peas", "Galton’s peas")],
        ),
        Param::seed(1).replay(),
    ],
    presets: &[
        Preset { name: "Sixteen", link: "" },
        Preset { name: "One", link: "batch=1" },
        Preset { name: "All", link: "batch=1000" },
        Preset { name: "One, fading", link: "batch=1&fading=true" },
        Preset { name: "Galton’s heights", link: "data=heights&batch=32" },
    ],
    heights: [400.0, 620.0],
    pace: Pace { first: 1.4, gain: 0.14, top: 500.0 },
    source: |settings| match settings.text("data") {
        "cars" => sources::cars(&[sources::WEIGHT, sources::ECONOMY]),
        "heights" => sources::heights(),
        _ => sources::peas(),
    },
    open: live::<Batches>,
};

struct Batches {
    contest: Contest,
    plots: Plots,
    seed: Seed,
    least_loss: f64,
}

impl Batches {
    fn own(&self) -> &Minibatch {
        &self.contest.0[0]
    }

    /// How far above the least the latest loss is, as a share of it.
    fn excess(&self, entry: &Entry) -> f64 {
        self.own().objective.loss(&entry.now.point) / self.least_loss - 1.0
    }

    /// The excess that would be left had every slope been exact. The bowl is round, so each step leaves 1 − η of the way.
    fn excess_without_noise(&self, entry: &Entry) -> f64 {
        let (own, updates) = (self.own(), entry.now.updates);
        let left = (0..updates).map(|update| 1.0 - own.rate_after(update * own.budget() / updates));
        (entry.curve[0][1] / self.least_loss - 1.0) * crate::math::square(left.product())
    }
}

impl Figure for Batches {
    type Algorithm = Contest;
    const CONTINUES: bool = true;
    const ITERATION: &'static str = "Update";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let (plots, own) =
            (Plots::new(settings, data, Scaling::Standard), settings.count("batch").min(data.len()).max(1));
        let runner = |batch: usize| Minibatch {
            objective: Regression::squared(data, Scaling::Standard),
            batch,
            rate: settings.number("rate"),
            fading: settings.flag("fading"),
            epochs: settings.count("epochs") as u64,
            start: plots.bad_start(data),
        };
        let contest = Contest(
            [own]
                .into_iter()
                .chain([data.len().max(1), 1].into_iter().filter(|&rival| rival != own))
                .map(runner)
                .collect(),
        );
        let objective = &contest.0[0].objective;
        let least_loss = plots
            .best
            .as_ref()
            .map_or(0.0, |best| objective.loss(&best.to_point()))
            .max(1e-4 * objective.usual_loss());
        let plots = plots.closing_in_on(point_of(&contest.0[0].start));
        Self { contest, plots, seed: settings.seed(), least_loss }
    }

    fn algorithm(&self) -> &Contest {
        &self.contest
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Pick a batch", short: "Pick" },
            Phase { name: "Find its slope", short: "Slope" },
            Phase { name: "Step downhill", short: "Step" },
        ]
    }

    fn patience(&self) -> u64 {
        u64::MAX
    }

    fn resume(&self, old: &Self, state: &Vec<Entry>) -> Option<Vec<Entry>> {
        Some(self.contest.line_up(
            self.seed,
            &self.own().objective.design.translate(&old.own().objective.design, &state[0].now.point),
        ))
    }

    fn place(&self, state: &mut Vec<Entry>, _: usize, to: Point) {
        *state = self.contest.line_up(self.seed, &to);
    }

    fn track(&self, state: &Vec<Entry>) -> Vec<Point> {
        state.iter().map(|entry| point_of(&entry.now.point)).collect()
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (now, all) = (&at.state[0].now, at.data.len());
        let size = now.batch().len();
        match at.event {
            None => Explanation::new(
                format!(
                    "Every step costs work for each point that it looks at. The budget is {} looks: each of the {}, {}.",
                    digits::count(self.own().budget()),
                    counted(all, at.noun),
                    times(self.own().epochs)
                ),
                vec![Line::new(
                    "'budget = 'epochs × n",
                    format!("{} × {all}", self.own().epochs),
                    num(self.own().budget() as f64),
                )],
            ),
            Some(Stage::Pick) => Explanation::new(
                format!(
                    "The {} are shuffled once an epoch. This step looks at the next {size}, shown dark, and at no others.",
                    at.noun
                ),
                vec![Line::new(
                    "'points·seen",
                    format!("{} + {}", now.seen, BATCH.num(size as f64)),
                    num((now.seen + size as u64) as f64),
                )],
            ),
            Some(Stage::Slope) => {
                let line = |(name, index, sum): (&str, usize, &str)| {
                    let numbers = format!(
                        "{} ∕ {}",
                        GRADIENT.num(now.gradient[index] * size as f64),
                        BATCH.num(size as f64)
                    );
                    Line::new(
                        format!("{} = Σ {sum} ∕ {}", derivative(name), BATCH.of("m")),
                        numbers,
                        GRADIENT.num(now.gradient[index]),
                    )
                };
                let sentence = if size == all {
                    "With every point in the batch, this is the true slope of the loss."
                } else {
                    "The errors of the batch’s m points give the violet arrow. It is only a rough copy of the grey one, which all the points would give, but right on average."
                };
                Explanation::new(sentence, [("a", 0, "e z"), ("b", 1, "e")].map(line).into())
            }
            Some(Stage::Step) => {
                let (rate, objective) =
                    (self.own().rate_after(now.seen - size as u64), &self.own().objective);
                let line = |(name, index): (&str, usize)| {
                    let numbers = format!(
                        "{} − {} × {}",
                        MODEL.num(now.previous[index]),
                        num(rate),
                        GRADIENT.num(now.gradient[index])
                    );
                    Line::new(
                        format!("{0} ← {0} − η {1}", MODEL.of(name), derivative(name)),
                        numbers,
                        MODEL.num(now.point[index]),
                    )
                };
                let loss = change(objective.loss(&now.previous), objective.loss(&now.point));
                Explanation::new(
                    format!(
                        "The line steps against the batch’s slope. Over all the points, the loss {loss}."
                    ),
                    [("a", 0), ("b", 1)].map(line).into(),
                )
            }
        }
    }

    fn describe(&self, at: &At<Self>) -> String {
        let now = &at.state[0].now;
        let fit = self.plots.best.as_ref().map(|_| {
            format!(
                " After {} points seen, the line is {}.",
                digits::count(now.seen),
                line::equation(&self.own().objective.design.unit(&now.point))
            )
        });
        format!(
            "{}{} Beside it, its path, and the loss against points seen.",
            scatter::describe(at.data, at.noun),
            fit.unwrap_or_default()
        )
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let (own, updates, excess) = (self.own(), at.state[0].now.updates, self.excess(&at.state[0]));
        let outcome = format!(
            "The budget bought {}, and the loss ends {}% above the least",
            counted(updates as usize, "updates"),
            digits::show(100.0 * excess.max(0.0), 2)
        );
        let is_noise =
            own.batch < at.data.len() && self.excess_without_noise(&at.state[0]) < CLOSE.max(0.3 * excess);
        let because = |cause: &str| Verdict::new(format!("{outcome}. {cause}"));
        let longer = |verdict: Verdict, keys: &str| match (4 * own.epochs).min(30) {
            epochs if epochs > own.epochs => {
                verdict.fix(format!("Allow {epochs} epochs"), format!("epochs={epochs}{keys}"))
            }
            _ => verdict,
        };
        Some(match stop {
            Stop::Diverged => updates::rate_too_large(own.rate, 0.1),
            Stop::Finished if excess <= CLOSE => {
                because("Compare the other batch sizes, which have seen just as many points.")
            }
            Stop::Finished if own.rate > 1.0 => {
                because("At a rate above 1, every step overshoots.").fix("Try rate 0.5", "rate=0.5")
            }
            Stop::Finished if is_noise && own.fading => {
                longer(because("The noise of its batches has not had time to die away."), "")
            }
            Stop::Finished if is_noise && updates < 40 => longer(
                because("Each small batch pulls its own way, and there were too few steps to even that out."),
                "&fading=true",
            ),
            Stop::Finished if is_noise => because(
                "It arrived early, but each small batch pulls its own way, so it never comes to rest.",
            )
            .fix("Let the rate fade", "fading=true"),
            Stop::Finished if own.batch > 32 => {
                because("Its steps were too few to arrive.").fix("Use batches of 16", "batch=16")
            }
            Stop::Finished if own.rate < 0.05 => {
                because("Its steps were too short to arrive.").fix("Try rate 0.1", "rate=0.1")
            }
            Stop::Finished => longer(because("Its steps were too few, or too short, to arrive."), ""),
            _ => return line::no_unique_line(stop),
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        let scaling = format!(
            "The line is ŷ = a z + b, where {}.",
            super::parts::regression::definition(&self.plots.scaler)
        );
        [scaling, "The other two runs use the same rate.".into()]
            .into_iter()
            .chain(self.plots.jitter_note())
            .collect()
    }

    fn model(&self, at: &At<Self>) -> Value {
        let (entry, known) = (&at.state[0], self.plots.best.as_ref());
        let line = known.map(|_| self.own().objective.design.unit(&entry.now.point));
        Value::map([
            ("slope", line.as_ref().map(|line| line.weights[0]).into()),
            ("intercept", line.map(|line| line.bias).into()),
            ("seen", (entry.now.seen as f64).into()),
            ("excess", known.map(|_| self.excess(entry)).into()),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        Some(Prediction::of(self.own().objective.design.unit(&at.state[0].now.point).score(features)))
    }
}

fn times(count: u64) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}
