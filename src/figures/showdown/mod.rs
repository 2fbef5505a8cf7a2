//! Every classifier on the same data, with the same amount of work.

mod scene;

use super::parts::held_back::{self, HELD_BACK};
use super::prelude::*;
use crate::data::generate::Shape;
use crate::math::argmax;
use crate::math::random::Seed;
use crate::math::stats::{Scaler, Scaling};
use crate::ml::clusters::rows_of;
use crate::ml::showdown::{Entry, Showdown, State};
use crate::scene::Field;

const KEYS: [&str; 8] = ["perceptron", "lda", "logistic", "svm", "network", "tree", "forest", "boosting"];
const NAMES: [&str; 8] =
    ["perceptron", "LDA", "logistic", "kernel SVM", "network", "tree", "forest", "boosting"];
const SIDE: usize = 29;

pub static SPEC: Spec = Spec {
    id: "showdown",
    title: "Who wins?",
    topic: "Classifiers compared",
    summary: "Eight classifiers get the same data and the same amount of computing. Guess the winner first, then change the data and guess again.",
    params: &[
        Param::choice(
            "data",
            "Data",
            &[
                ("spiral", "a spiral"),
                ("tilted", "tilted clouds"),
                ("xor", "XOR"),
                ("cars", "cars: American or not"),
                ("titanic", "the Titanic"),
            ],
        )
        .main(),
        Param::integer("rounds", "Rounds", 9, 1, 11).replay().main(),
        Param::integer("guess", "Your guess, from 1 to 8", 0, 0, 8).view(),
        Param::seed(1).replay(),
    ],
    presets: &[
        Preset { name: "Spiral", link: "" },
        Preset { name: "Tilted clouds", link: "data=tilted" },
        Preset { name: "A real table", link: "data=cars" },
        Preset { name: "Little time", link: "rounds=1" },
    ],
    heights: [430.0, 640.0],
    pace: Pace { first: 1.6, gain: 0.1, top: 12.0 },
    source: |settings| {
        let invented =
            |shape, count, noise| Source::invented(shape, count, noise, Seed(1), &Column::TWO_CLASSES);
        let [size, year] = [("displacement_cu_in", "engine"), ("model_year", "year")]
            .map(|(field, name)| Column::feature(field, name, ""));
        let origin = Column::feature("origin", "origin", "").target().among(&["usa", "europe", "japan"]);
        match settings.text("data") {
            "spiral" => invented(Shape::Spiral { arms: 2 }, 500, 0.25),
            "tilted" => invented(Shape::Tilted, 120, 0.2),
            "xor" => invented(Shape::Xor, 300, 0.3),
            "cars" => sources::cars(&[
                size,
                sources::POWER,
                sources::WEIGHT,
                year,
                Column::feature("mpg", "economy", "mpg"),
                origin,
            ]),
            _ => sources::titanic(),
        }
    },
    open: live::<Arena>,
};

struct Arena {
    showdown: Showdown,
    scaler: Scaler,
}

impl Arena {
    fn share(&self, right: usize) -> f64 {
        right as f64 / self.showdown.held_back.len().max(1) as f64
    }

    fn accuracy(&self, entry: &Entry) -> Option<f64> {
        entry.right.last().map(|&right| self.share(right))
    }

    /// A tie goes to the one that did less work.
    fn leader(&self, state: &State) -> Option<usize> {
        let merits: Vec<f64> = state
            .entries
            .iter()
            .map(|entry| self.accuracy(entry).unwrap_or_default() - 1e-15 * entry.spent as f64)
            .collect();
        (state.turns >= Showdown::ENTRANTS).then(|| argmax(&merits))
    }

    fn bounds(data: &Dataset) -> Rect {
        let [x, y] = [0, 1].map(|axis| data.variables[axis].range);
        Rect::spanning([x[0], y[0]], [x[1], y[1]])
    }
}

impl Figure for Arena {
    type Algorithm = Showdown;
    const CONTINUES: bool = false;
    const ITERATION: &'static str = "Round";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let [(features, classes), (unseen, truths)] =
            held_back::split(data.len(), 0.4, settings.seed()).map(|rows| held_back::take(data, &rows));
        let (scaler, labels) = (Scaler::fit(&features, Scaling::Standard), |classes: Vec<f64>| {
            classes.into_iter().map(|class| usize::from(class > 0.0))
        });
        let showdown = Showdown {
            features: scaler.apply(&features),
            labels: labels(classes).collect(),
            held_back: rows_of(&scaler.apply(&unseen)).into_iter().zip(labels(truths)).collect(),
            probes: Field::grid(SIDE, Self::bounds(data))
                .filter(|_| data.feature_count() == 2)
                .map(|point| scaler.forward_row(&point))
                .collect(),
            rounds: settings.count("rounds"),
        };
        Self { showdown, scaler }
    }

    fn algorithm(&self) -> &Showdown {
        &self.showdown
    }

    fn phases(&self) -> &'static [Phase] {
        &[Phase { name: "Give one its turn", short: "Turn" }]
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let Some(turn) = at.state.turns.checked_sub(1) else {
            return Explanation::new(
                "In each round, every classifier gets the same allowance of work, twice that of the round before. Tap the one that you expect to win.",
                vec![],
            );
        };
        let which = self.leader(at.state).filter(|_| at.stop.is_some()).unwrap_or(turn % Showdown::ENTRANTS);
        let (entry, round) = (&at.state.entries[which], turn / Showdown::ENTRANTS);
        let (right, allowance) =
            (entry.right.last().copied().unwrap_or_default(), digits::count(Showdown::allowance(round)));
        let how = if entry.is_done() {
            "has finished, and needs no more of its"
        } else {
            "learns until it has used its"
        };
        Explanation::new(
            format!(
                "Round {}, {}: it {how} {allowance} units of work. Then it is tested on the {} held back.",
                round + 1,
                NAMES[which],
                at.noun
            ),
            vec![Line::new(
                HELD_BACK.of("'accuracy"),
                format!("{right} ∕ {}", self.showdown.held_back.len().max(1)),
                num(self.share(right)),
            )]
            .into_iter()
            .filter(|_| at.stop.is_none())
            .collect(),
        )
    }

    fn describe(&self, at: &At<Self>) -> String {
        let score = |(entry, name): (&Entry, &str)| {
            self.accuracy(entry).map(|share| format!(" {name}: {}.", percent(share)))
        };
        format!(
            "Eight classifiers on {}.{}",
            counted(at.data.len(), at.noun),
            at.state.entries.iter().zip(NAMES).filter_map(score).collect::<String>()
        )
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let (leader, count) =
            (self.leader(at.state).filter(|_| stop == Stop::Finished)?, self.showdown.held_back.len().max(1));
        let (best, guess) =
            (self.accuracy(&at.state.entries[leader])?, at.settings.count("guess").checked_sub(1));
        // Two standard errors of a share.
        let luck = 2.0 * (best * (1.0 - best)).max(1.0 / count as f64).sqrt() / (count as f64).sqrt();
        let close =
            at.state.entries.iter().filter(|entry| self.accuracy(entry) >= Some(best - luck)).count() - 1;
        let yours = guess
            .and_then(|guess| self.accuracy(&at.state.entries[guess]))
            .map(|share| format!(" Your guess gets {}.", percent(share)))
            .unwrap_or_default();
        let outcome = format!("First place goes to “{}”, with {}.{yours}", NAMES[leader], percent(best));
        Some(match close {
            _ if self.showdown.held_back.is_empty() => Verdict::new(held_back::NONE_YET),
            _ if self.showdown.rounds < 5 && best < 0.9 => Verdict::new(format!(
                "{outcome} But the allowance was so small that the slow learners had hardly begun."
            ))
            .fix("Allow nine rounds", "rounds=9"),
            0 => Verdict::new(format!(
                "{outcome} Its lead is more than luck would give, but other data has other winners."
            )),
            _ => Verdict::new(format!(
                "{outcome} With only {count} held back, it is level with {}, as far as luck lets us tell.",
                counted(close, "others")
            )),
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        let plots = if self.showdown.probes.is_empty() {
            " Each plot shows accuracy from 50% to 100%, round by round."
        } else {
            ""
        };
        vec![format!(
            "A unit of work is roughly one multiplication, as each method counts its own. No method’s settings are tuned.{plots}"
        )]
    }

    fn model(&self, at: &At<Self>) -> Value {
        let scores = at.state.entries.iter().zip(KEYS).map(|(entry, key)| (key, self.accuracy(entry).into()));
        Value::map(scores.chain([
            ("winner", self.leader(at.state).map(|leader| KEYS[leader]).into()),
            ("held_back", self.showdown.held_back.len().into()),
        ]))
    }

    /// By the leader. For the cars, the second class stands for both of the others.
    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        self.leader(at.state).map(|leader| {
            Prediction::by_sign(at.state.entries[leader].lean(&self.scaler.forward_row(features)))
        })
    }
}
