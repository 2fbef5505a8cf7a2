//! Rosenblatt's demonstration: a perceptron with a 20 by 20 retina learns which side of a card is marked.

mod scene;

use super::parts::pixels::is_inked;
use super::prelude::*;
use super::sketch;
use crate::math::random::{Random, Seed, Stream};
use crate::math::{Matrix, dot};
use crate::ml::linear::Unit;
use crate::ml::linear::perceptron::{Event, Perceptron, State};

const SIDE: usize = 20;
const CARD: Topic = Topic::new("card", Colour::Ink);
const WEIGHTS: Topic = Topic::new("weights", Colour::Model);
const NEW_CARDS: usize = 200;

pub static SPEC: Spec = Spec {
    id: "retina",
    title: "Left or right?",
    topic: "A perceptron that sees",
    summary: "A retina of 400 cells learns which side of a card is marked. Its weights are a picture too. Then draw a card of your own.",
    params: &[
        Param::choice("task", "Task", &[("side", "left or right"), ("shape", "lying or upright")]).main(),
        Param::integer("cards", "Cards", 50, 4, 400).by_ratios(4.0).replay().main(),
        Param::seed(1),
        Param::sketch("drawing", "Your card").view(),
    ],
    presets: &[
        Preset { name: "Left or right", link: "" },
        Preset { name: "Too few cards", link: "cards=4" },
        Preset { name: "Lying or upright", link: "task=shape&cards=100" },
    ],
    heights: [330.0, 470.0],
    pace: Pace { first: 1.5, gain: 0.2, top: 300.0 },
    source: |settings| {
        let sides =
            ["left edge", "top edge", "width", "height"].map(|name| Column::feature("", name, "cells"));
        let answer = Column::feature("", "answer", "")
            .target()
            .among(settings.pick("task", &[&["left", "right"][..], &["lying", "upright"]]));
        let cards = cards(settings, settings.count("cards"), &mut settings.seed().stream(Stream::Data));
        Source { noun: "cards", ..Source::rows(&[&sides[..], &[answer]].concat(), cards.concat()) }
    },
    open: live::<Retina>,
};

/// Each is a mark's left, top, width and height, and then its class.
fn cards(settings: &Settings, count: usize, random: &mut Random) -> Vec<[f64; 5]> {
    let card = |index: usize| {
        let (class, size) = (index % 2, 4 + random.below(3));
        let [left, width, height] = match (settings.text("task"), class) {
            ("side", _) => [class * SIDE / 2 + random.below(SIDE / 2 - size + 1), size, size],
            (_, 0) => [random.below(SIDE - 7), 8, 2],
            _ => [random.below(SIDE - 1), 2, 8],
        };
        [left, random.below(SIDE - height + 1), width, height, class].map(|value| value as f64)
    };
    (0..count).map(card).collect()
}

/// 1 for each cell that the mark covers, row by row from the top.
fn cells(card: &[f64]) -> Vec<f64> {
    let covers = |axis: usize, at: usize| (card[axis]..card[axis] + card[axis + 2]).contains(&(at as f64));
    (0..SIDE * SIDE).map(|cell| f64::from(covers(0, cell % SIDE) && covers(1, cell / SIDE))).collect()
}

struct Retina {
    perceptron: Perceptron,
    /// Cards that it never learns from, each with its sign.
    unseen: Vec<(Vec<f64>, f64)>,
    seed: Seed,
}

impl Retina {
    fn accuracy(&self, unit: &Unit) -> f64 {
        self.unseen.iter().filter(|(cells, sign)| sign * unit.score(cells) > 0.0).count() as f64
            / self.unseen.len() as f64
    }

    fn drawn(settings: &Settings) -> Option<Vec<f64>> {
        let (strokes, scale) = (sketch::strokes(settings.text("drawing")), sketch::SIDE / SIDE as f64);
        let middle = |cell: usize| {
            [(cell % SIDE) as f64 + 0.5, (SIDE - cell / SIDE) as f64 - 0.5].map(|at| at * scale)
        };
        (!strokes.is_empty()).then(|| {
            (0..SIDE * SIDE).map(|cell| is_inked(&strokes, 1.3 * scale, middle(cell)).into()).collect()
        })
    }

    fn guess<'a>(at: &'a At<Self>, score: f64) -> &'a str {
        if score == 0.0 { "no guess" } else { &at.data.classes()[usize::from(score > 0.0)] }
    }

    fn score_line(unit: &Unit, cells: &[f64]) -> Line {
        let formula = format!("s = {} {} + b", WEIGHTS.of("'weights·under"), CARD.of("'the·mark"));
        Line::new(
            formula,
            format!("{} + {}", WEIGHTS.num(dot(&unit.weights, cells) + 0.0), num(unit.bias)),
            num(unit.score(cells)),
        )
    }

    /// The card in hand.
    fn row(at: &At<Self>) -> Option<usize> {
        at.event
            .map(
                |(Event::Predicted { row, .. }
                 | Event::Compared { row, .. }
                 | Event::Updated { row, .. })| *row,
            )
            .filter(|_| at.stop.is_none())
    }
}

impl Figure for Retina {
    type Algorithm = Perceptron;
    const CONTINUES: bool = true;
    const ITERATION: &'static str = "Pass";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let seen: Vec<Vec<f64>> = (0..data.len()).map(|row| cells(&data.row(row))).collect();
        let unseen = cards(settings, NEW_CARDS, &mut settings.seed().stream(Stream::Split));
        Self {
            perceptron: Perceptron::new(
                &Matrix::from_fn(seen.len(), SIDE * SIDE, |row, cell| seen[row][cell]),
                &data.labels(),
                1.0,
                true,
            ),
            unseen: unseen.iter().map(|card| (cells(card), 2.0 * card[4] - 1.0)).collect(),
            seed: settings.seed(),
        }
    }

    fn algorithm(&self) -> &Perceptron {
        &self.perceptron
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Show it a card", short: "Show" },
            Phase { name: "Compare with the truth", short: "Compare" },
            Phase { name: "Correct the weights", short: "Correct" },
        ]
    }

    fn patience(&self) -> u64 {
        100
    }

    fn resume(&self, _: &Self, state: &State) -> Option<State> {
        Some(self.perceptron.resume(state, state.unit.clone(), self.seed))
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (state, classes) = (at.state, at.data.classes());
        match at.event.filter(|_| at.stop.is_none()) {
            None => Explanation::new(
                format!(
                    "Each of the 400 cells has a weight. Red ones will vote for {}, and blue ones for {}. A card’s score adds up the weights under its mark.",
                    classes[1], classes[0]
                ),
                Self::drawn(at.settings)
                    .map(|cells| Self::score_line(&state.unit, &cells))
                    .into_iter()
                    .collect(),
            ),
            Some(&Event::Predicted { row, score }) => Explanation::new(
                format!(
                    "Card {} of {}. Its score is {}, which means {}.",
                    state.seen + 1,
                    at.data.len(),
                    say(score),
                    Self::guess(at, score)
                ),
                vec![Self::score_line(&state.unit, &self.perceptron.points[row])],
            ),
            Some(&Event::Compared { row, mistaken, .. }) => Explanation::new(
                format!(
                    "The true answer is “{}”, so {}.",
                    classes[at.data.target()[row] as usize],
                    if mistaken { "that was a mistake" } else { "nothing needs to change" }
                ),
                vec![Self::score_line(&state.unit, &self.perceptron.points[row])],
            ),
            Some(Event::Updated { row, before, .. }) => {
                let (cells, sign) = (&self.perceptron.points[*row], self.perceptron.signs[*row]);
                let numbers = format!(
                    "{} + {} × ( {} + 1 )",
                    num(before.score(cells)),
                    num(sign),
                    CARD.num(dot(cells, cells))
                );
                Explanation::new(
                    format!(
                        "Mistake {}: every weight under the mark goes {} by 1, and so does the bias b. The same card would now score differently.",
                        state.mistakes,
                        if sign > 0.0 { "up" } else { "down" }
                    ),
                    vec![Line::new(
                        format!("s ← s + y ( {} + 1 )", CARD.of("'cells")),
                        numbers,
                        num(state.unit.score(cells)),
                    )],
                )
            }
        }
    }

    fn describe(&self, at: &At<Self>) -> String {
        let drawn = Self::drawn(at.settings)
            .map(|cells| format!(" Your card gets: {}.", Self::guess(at, at.state.unit.score(&cells))));
        format!(
            "A marked card, the 400 weights as a picture, and a card to draw on. After {} it is right on {} of new cards.{}",
            counted(at.state.mistakes as usize, "mistakes"),
            percent(self.accuracy(&at.state.unit)),
            drawn.unwrap_or_default()
        )
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let accuracy = self.accuracy(&at.state.unit);
        let learned = match stop {
            Stop::Converged => format!(
                "It has all {} right, after {}",
                counted(at.data.len(), at.noun),
                counted(at.state.mistakes as usize, "mistakes")
            ),
            Stop::Limit | Stop::Cycling => "It cannot get all its cards right".into(),
            Stop::Degenerate(Flaw::NoPoints) => {
                return Some(Verdict::new("There are no cards. Choose an example to begin again."));
            }
            _ => return None,
        };
        let outcome = format!("{learned}, and gets {} of new ones.", percent(accuracy));
        Some(match at.settings.text("task") {
            "shape" => Verdict::new(format!("{outcome} A weight belongs to a place, and either shape can be in any place, so it can only memorise.")).fix("Ask left or right", "task=side"),
            _ if accuracy < 0.85 => Verdict::new(format!("{outcome} It knows nothing of the cells that no mistake has touched.")).fix("Show it 100 cards", "cards=100"),
            _ => Verdict::new(format!("{outcome} Nobody told it what left means. Now draw a card of your own.")),
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        vec![format!(
            "The ticks are its training cards, tall while it gets them wrong. It is tested on {NEW_CARDS} cards that it never learns from. Rosenblatt’s machine also had a layer of fixed, random wiring between its retina and its weights."
        )]
    }

    fn model(&self, at: &At<Self>) -> Value {
        let unit = &at.state.unit;
        Value::map([
            ("weights", unit.weights[..].into()),
            ("bias", unit.bias.into()),
            ("mistakes", (at.state.mistakes as f64).into()),
            ("test_accuracy", self.accuracy(unit).into()),
            ("drawing_score", Self::drawn(at.settings).map(|cells| unit.score(&cells)).into()),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        Some(Prediction::by_sign(at.state.unit.score(&cells(features))))
    }
}
