//! Hidden units adding up to a curve, which can be drawn by hand.

mod scene;

use super::parts::line::ERRORS;
use super::parts::training::{self, ACTIVATION_NAMES, ACTIVATIONS, PHASES};
use super::parts::updates::{self, derivative};
use super::prelude::*;
use super::sketch;
use crate::math::Matrix;
use crate::math::random::Seed;
use crate::ml::network::{Activation, Event, Layers, Network, Output, Signals, State, Training};
use crate::ml::optimiser::{Optimiser, Rule};

/// The curve is known at this many places, evenly from x = −`KNOWN` to `KNOWN`.
const SAMPLES: usize = 64;
const KNOWN: f64 = 2.0;
const HEIGHT: f64 = 1.6;
const UNIT: Topic = Topic::new("unit", Colour::Gradient);

pub static SPEC: Spec = Spec {
    id: "approximator",
    title: "Any curve, from simple pieces",
    topic: "Universal approximation",
    summary: "Each hidden unit makes one step or one kink, and the output adds them up. Draw a curve, and watch them share out the work.",
    params: &[
        Param::integer("units", "Hidden units", 8, 1, 24).replay().main(),
        Param::choice("activation", "Activation", ACTIVATION_NAMES).replay().main(),
        Param::choice(
            "curve",
            "Curve",
            &[("bumps", "two bumps"), ("wave", "a wave"), ("step", "a step"), ("drawn", "draw your own")],
        ),
        Param::integer("layers", "Hidden layers", 1, 1, 4).replay(),
        updates::rate(0.03, 0.001, 1.0).more(),
        Param::flag("beyond", "Look beyond the data", false)
            .view()
            .when(|settings| settings.text("curve") != "drawn"),
        Param::integer("unit", "Unit to follow", 3, 1, 24).view(),
        Param::seed(1).replay(),
        Param::sketch("drawing", "Your curve"),
    ],
    presets: &[
        Preset { name: "Bumps", link: "" },
        Preset { name: "ReLU", link: "activation=relu&units=12" },
        Preset { name: "Draw your own", link: "curve=drawn&units=16" },
        Preset { name: "Too few units", link: "curve=wave&units=1" },
        Preset { name: "No activation", link: "activation=linear&layers=4" },
        Preset { name: "Beyond the data", link: "curve=wave&beyond=true" },
    ],
    heights: [350.0, 500.0],
    pace: Pace { first: 1.4, gain: 0.5, top: 900.0 },
    source: |settings| {
        let x = |sample: usize| KNOWN * (2.0 * sample as f64 / (SAMPLES - 1) as f64 - 1.0);
        let drawn = heights_of(&sketch::strokes(settings.text("drawing")));
        let row = |sample: usize| {
            [x(sample), shape(settings, x(sample)).unwrap_or(drawn[sample])]
                .map(|value| (1000.0 * value).round() / 1000.0 + 0.0)
        };
        Source::rows(&[Column::X, Column::Y.target()], (0..SAMPLES).flat_map(row).collect())
    },
    open: live::<Approximator>,
};

/// A built-in curve's height.
fn shape(settings: &Settings, x: f64) -> Option<f64> {
    let bump = |middle: f64| libm::exp(-4.0 * (x - middle) * (x - middle));
    settings.pick(
        "curve",
        &[
            Some(1.5 * bump(-0.9) + 0.9 * bump(0.9) - 0.6),
            Some(libm::sin(3.0 * x)),
            Some(0.8_f64.copysign(x - 0.4)),
            None,
        ],
    )
}

/// Each stroke replaces the heights that it passes over.
fn heights_of(strokes: &[Vec<Point>]) -> [f64; SAMPLES] {
    let mut heights = [0.0; SAMPLES];
    for [from, to] in strokes
        .iter()
        .flat_map(|stroke| (0..stroke.len()).map(|end| [stroke[end.saturating_sub(1)], stroke[end]]))
    {
        let passed = heights.iter_mut().enumerate().take(from[0].max(to[0]) as usize + 1);
        for (sample, height) in passed.skip(from[0].min(to[0]) as usize) {
            let share = if to[0] == from[0] { 1.0 } else { (sample as f64 - from[0]) / (to[0] - from[0]) };
            *height = HEIGHT * (2.0 * lerp(from[1], to[1], share) / sketch::SIDE - 1.0);
        }
    }
    heights
}

/// A network whose first units begin spread along x, so that each has a stretch of the curve to itself.
struct Spread(Network<f32>);

impl Algorithm for Spread {
    type State = State<f32>;
    type Event = Event;

    fn start(&self, seed: Seed) -> State<f32> {
        let (mut state, first) = (self.0.start(seed), self.0.layers.layers[0]);
        for unit in 0..first.units {
            let (steepness, middle) = (
                2.0_f64.copysign(state.parameter(first.index(0, unit))),
                KNOWN * ((2 * unit + 1) as f64 / first.units as f64 - 1.0),
            );
            state.set_parameter(first.index(0, unit), steepness);
            state.set_parameter(first.index(1, unit), -steepness * middle);
        }
        self.0.resume(&state)
    }

    fn step(&self, state: &mut State<f32>, budget: &mut crate::ml::Work) -> Option<Event> {
        self.0.step(state, budget)
    }

    fn stop(&self, state: &State<f32>) -> Option<Stop> {
        self.0.stop(state)
    }

    fn position(&self, state: &State<f32>) -> crate::ml::Position {
        self.0.position(state)
    }

    fn bytes(&self, state: &State<f32>) -> usize {
        self.0.bytes(state)
    }
}

struct Approximator(Spread);

impl Approximator {
    fn network(&self) -> &Network<f32> {
        &self.0.0
    }

    fn top(&self) -> usize {
        self.network().layers.layers.len()
    }

    fn evaluate(&self, state: &State<f32>, xs: &[f64]) -> Signals<f32> {
        self.network().layers.evaluate(&state.parameters, xs.len(), &|row, _| xs[row])
    }

    fn followed(&self, at: &At<Self>) -> usize {
        at.settings.count("unit").min(self.network().layers.last().inputs) - 1
    }

    /// The root of the mean squared error.
    fn error(&self, state: &State<f32>) -> f64 {
        (2.0 * self.network().whole_loss(&state.parameters)).sqrt()
    }

    /// Where a unit of the first layer has a sum of zero: the middle of its step, or its kink.
    fn middle(&self, state: &State<f32>, unit: usize) -> f64 {
        let [weight, bias] =
            [0, 1].map(|input| state.parameter(self.network().layers.layers[0].index(input, unit)));
        if weight == 0.0 { 0.0 } else { -bias / weight }
    }

    fn pieces_line(&self, at: &At<Self>) -> Line {
        let (last, unit, x) = (self.network().layers.last(), self.followed(at), 0.5);
        let signals = self.evaluate(at.state, &[x]);
        let [weight, bias] = [unit, last.inputs].map(|input| at.state.parameter(last.index(input, 0)));
        let (own, total) = (signals.value(self.top() - 1, 0, unit), signals.value(self.top(), 0, 0));
        let numbers = format!(
            "{} × {} + {} + {}",
            UNIT.num(weight),
            UNIT.num(own),
            num(total - weight * own - bias),
            num(bias)
        );
        Line::new(
            format!("{} ( {} ) = {} + 'others + b", MODEL.of("y^"), num(x), UNIT.of("w a")),
            numbers,
            MODEL.num(total),
        )
    }
}

impl Figure for Approximator {
    type Algorithm = Spread;
    const CONTINUES: bool = true;
    const ITERATION: &'static str = "Epoch";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let sizes = [vec![1], vec![settings.count("units"); settings.count("layers")], vec![1]].concat();
        let layers = Layers::new(&sizes, settings.pick("activation", &ACTIVATIONS), Output::Linear);
        let training = Training {
            gain: 0.4,
            ..Training::new(
                Optimiser { rule: Rule::Adam, ..Optimiser::plain(settings.number("rate")) },
                usize::MAX,
            )
        };
        Self(Spread(Network::new(
            &Matrix::from_column_slice(data.len(), 1, data.column(0)),
            data.target().to_vec(),
            layers,
            training,
        )))
    }

    fn algorithm(&self) -> &Spread {
        &self.0
    }

    fn phases(&self) -> &'static [Phase] {
        PHASES
    }

    fn patience(&self) -> u64 {
        600
    }

    fn shares_states_with(&self, _: &Self) -> bool {
        true
    }

    fn resume(&self, _: &Self, state: &State<f32>) -> Option<State<f32>> {
        Some(self.network().resume(state))
    }

    fn place(&self, state: &mut State<f32>, unit: usize, [x, _]: Point) {
        let first = self.network().layers.layers[0];
        let unit = unit.min(first.units - 1);
        state
            .set_parameter(first.index(1, unit), -state.parameter(first.index(0, unit)) * x.clamp(-9.0, 9.0));
        *state = self.network().resume(state);
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (state, unit, count) = (at.state, self.followed(at), at.data.len());
        let index = self.network().layers.last().index(unit, 0);
        let update = training::update("w", state, index);
        let explanation = match at.event.filter(|_| at.stop.is_none()) {
            None if at.settings.text("curve") == "drawn" => Explanation::new(
                "Draw across the first plot, then press play. Each unit’s output a, times a weight w, is one piece of the red curve.",
                vec![self.pieces_line(at)],
            ),
            None => Explanation::new(
                "Each unit’s output a, times a weight w, is one piece. The red curve is just the sum of the pieces. Drag the violet one, or tap another.",
                vec![self.pieces_line(at)],
            ),
            Some(Event::Forward) => Explanation::new(
                format!(
                    "Epoch {}: all {count} points go through the network, and each error e is measured.",
                    state.epoch + 1
                ),
                vec![
                    self.pieces_line(at),
                    Line::new(
                        format!("L = Σ {} ^2 ∕ ( 2 n )", ERRORS.of("e")),
                        format!("{} ∕ ( 2 × {count} )", ERRORS.num(2.0 * count as f64 * state.batch_loss)),
                        num(state.batch_loss),
                    ),
                ],
            ),
            Some(Event::Backward(_)) => Explanation::new(
                format!(
                    "Epoch {}: the errors pull on every weight. For the violet piece’s height w, each error counts as much as the unit is switched on there.",
                    state.epoch + 1
                ),
                vec![Line::new(
                    format!("{} = Σ e a ∕ n", derivative("w")),
                    format!("{} ∕ {count}", GRADIENT.num(update.gradient * count as f64)),
                    GRADIENT.num(update.gradient),
                )],
            ),
            Some(&Event::Updated(optimiser)) => Explanation::new(
                format!(
                    "Adam moves every weight, so the pieces shift, steepen and grow. The typical error is now {}. Here is the violet piece’s height w.",
                    digits::show(self.error(state), 3)
                ),
                update.lines(optimiser),
            ),
        };
        explanation.with_room(4)
    }

    fn describe(&self, at: &At<Self>) -> String {
        format!(
            "A curve of {} points, and the sum of {} that follows it with a typical error of {}. Beside it, the pieces.",
            at.data.len(),
            counted(self.network().layers.last().inputs, "pieces"),
            digits::show(self.error(at.state), 2)
        )
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let (error, units, rate) =
            (self.error(at.state), at.settings.count("units"), at.settings.number("rate"));
        let outcome = format!(
            "After {} epochs the typical error is {}.",
            digits::count(at.state.epoch),
            digits::show(error, 2)
        );
        Some(match stop {
            Stop::Diverged => updates::rate_too_large(rate, 0.03),
            Stop::Limit if at.settings.text("curve") == "drawn" && at.settings.text("drawing").is_empty() => Verdict::new("Nothing has been drawn yet, so the network has learned a level line. Draw across the first plot."),
            Stop::Limit if error < 0.15 && at.settings.flag("beyond") && at.settings.text("curve") != "drawn" => Verdict::new(format!("{outcome} Beyond the data the pieces simply run on, and the network knows nothing of how the curve continues.")),
            Stop::Limit if error < 0.15 => Verdict::new(format!("{outcome} No single piece looks like the curve, yet together they make it.")),
            Stop::Limit if self.network().layers.activation == Activation::Linear => {
                Verdict::new(format!("{outcome} With no activation every piece is a straight line, and so is any sum of them, however many layers there are.")).fix("Use tanh", "activation=tanh")
            }
            Stop::Limit if !(0.005..=0.2).contains(&rate) => {
                Verdict::new(format!("{outcome} Its steps are too {}.", if rate > 0.2 { "long to settle" } else { "short to have arrived" })).fix("Try rate 0.03", "rate=0.03")
            }
            Stop::Limit if units < 6 => Verdict::new(format!("{outcome} Each unit can make only one bend, and this curve needs more.")).fix("Use 12 units", "units=12"),
            Stop::Limit => Verdict::new(format!("{outcome} Better weights may exist, but nothing promises that descent will find them. Go on, or try another seed.")),
            _ => return None,
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        vec!["The first layer’s units start evenly spread along x. With several layers, the pieces are those of the last.".into()]
    }

    fn model(&self, at: &At<Self>) -> Value {
        Value::map([
            ("error", self.error(at.state).into()),
            (
                "middles",
                Value::list((0..self.network().layers.last().inputs).map(|unit| self.middle(at.state, unit))),
            ),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        Some(Prediction::of(self.evaluate(at.state, features).value(self.top(), 0, 0)))
    }
}
