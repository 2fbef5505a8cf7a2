//! How large the blame still is at each layer of a deep network.

mod scene;

use super::parts::training::{self, ACTIVATION_NAMES, ACTIVATIONS, PHASES};
use super::parts::updates;
use super::prelude::*;
use crate::math::stats::{Scaler, Scaling};
use crate::math::{Matrix, square};
use crate::ml::network::relay::{Relay, State};
use crate::ml::network::{Activation, Event, Layers, Network, Output, Signals, Training};
use crate::ml::optimiser::Optimiser;

const WIDTH: usize = 8;
/// The powers of ten that the plot of blame runs between.
const POWERS: [f64; 2] = [-10.0, 5.0];
const SLOPES: Topic = Topic::new("slopes", Colour::Ink);

pub static SPEC: Spec = Spec {
    id: "vanishing",
    title: "Does the blame get through?",
    topic: "Vanishing gradients",
    summary: "Blame is multiplied at every layer on its way back. See it vanish with sigmoids, explode with large weights, and survive with the right start.",
    params: &[
        Param::choice("activation", "Activation", ACTIVATION_NAMES).replay().main(),
        Param::integer("depth", "Hidden layers", 10, 1, 16).replay().main(),
        Param::number("gain", "Starting weights ×", 1.0, 0.1, 10.0).by_ratios(0.1).replay(),
        updates::rate(0.1, 0.001, 10.0).replay().more(),
        Param::seed(1).replay(),
    ],
    presets: &[
        Preset { name: "tanh", link: "" },
        Preset { name: "Sigmoid", link: "activation=sigmoid" },
        Preset { name: "ReLU", link: "activation=relu" },
        Preset { name: "Small start", link: "gain=0.3" },
        Preset { name: "Large start", link: "activation=relu&gain=3" },
        Preset { name: "Dead ReLUs", link: "activation=relu&rate=2" },
    ],
    heights: [380.0, 520.0],
    pace: Pace { first: 1.6, gain: 0.2, top: 400.0 },
    source: |_| sources::penguins(sources::FLIPPER, sources::BILL, &["Adelie", "Chinstrap"]),
    open: live::<Vanishing>,
};

struct Vanishing {
    relay: Relay,
    inputs: Matrix,
    scaler: Scaler,
}

impl Vanishing {
    /// The level of the output.
    fn top(&self) -> usize {
        self.relay.0.layers.layers.len()
    }

    fn evaluate(&self, state: &State, inputs: &Matrix) -> Signals<f32> {
        self.relay
            .0
            .layers
            .evaluate(&state.network.parameters, inputs.nrows(), &|row, input| inputs[(row, input)])
    }

    fn accuracy(&self, at: &At<Self>) -> f64 {
        let signals = self.evaluate(at.state, &self.inputs);
        (0..at.data.len())
            .filter(|&row| f64::from(signals.value(self.top(), row, 0) > 0.5) == at.data.target()[row])
            .count() as f64
            / at.data.len().max(1) as f64
    }

    /// The root mean square of a unit's slope, over all the points.
    fn slope(&self, signals: &Signals<f32>, level: usize, unit: usize) -> f64 {
        let squares = (0..signals.rows)
            .step_by(3)
            .map(|row| square(self.relay.0.layers.activation.slope(signals.value(level, row, unit))));
        (squares.sum::<f64>() / signals.rows.div_ceil(3).max(1) as f64).sqrt()
    }

    fn dead(&self, signals: &Signals<f32>) -> Vec<(usize, usize)> {
        self.relay.0.layers.dead_units(signals)
    }

    /// The first hidden layer's blame as a share of the output's, in the latest backward pass.
    fn survival(&self, state: &State) -> Option<f64> {
        (state.reached == Some(1))
            .then(|| self.relay.blame(state, 1) / self.relay.blame(state, self.top()).max(1e-300))
    }

    fn layer_axis(&self, title: &str) -> Axis {
        let ticks = (1..=self.top())
            .rev()
            .map(|level| (level as f64, if level == self.top() { "out".into() } else { level.to_string() }));
        Axis::new(title, [0.3, self.top() as f64 + 0.7]).named(ticks.collect())
    }

    fn passed(&self, at: &At<Self>, level: usize) -> Explanation {
        let own = self.relay.blame(at.state, level);
        if level == self.top() {
            return Explanation::new(
                format!(
                    "Blame starts at the output, as the prediction less the truth. Its typical size is {}.",
                    digits::show(own, 3)
                ),
                vec![Line::new(GRADIENT.of("δ_out"), "", GRADIENT.num(own))],
            );
        }
        let above = self.relay.blame(at.state, level + 1);
        let factor = if above > 0.0 { own / above } else { 0.0 };
        let total = own / self.relay.blame(at.state, self.top()).max(1e-300);
        Explanation::new(
            format!(
                "To reach layer {level} it is multiplied by weights, and by these units’ slopes. Together they scale it by {}, so it is now {} times what set out.",
                digits::show(factor, 2),
                digits::show(total, 2)
            ),
            vec![Line::new(
                format!("{} = 'factor × δ_next", GRADIENT.of(&format!("δ_{level}"))),
                format!("{} × {}", num(factor), GRADIENT.num(above)),
                GRADIENT.num(own),
            )],
        )
    }
}

impl Figure for Vanishing {
    type Algorithm = Relay;
    const CONTINUES: bool = false;
    const ITERATION: &'static str = "Epoch";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let scaler = Scaler::fit(&data.features(), Scaling::Standard);
        let (inputs, sizes) = (
            scaler.apply(&data.features()),
            [vec![2], vec![WIDTH; settings.count("depth")], vec![1]].concat(),
        );
        let training = Training {
            gain: settings.number("gain"),
            ..Training::new(Optimiser::plain(settings.number("rate")), usize::MAX)
        };
        let layers = Layers::new(&sizes, settings.pick("activation", &ACTIVATIONS), Output::Sigmoid);
        Self { relay: Relay(Network::new(&inputs, data.target().to_vec(), layers, training)), inputs, scaler }
    }

    fn algorithm(&self) -> &Relay {
        &self.relay
    }

    fn phases(&self) -> &'static [Phase] {
        PHASES
    }

    fn patience(&self) -> u64 {
        60
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (network, count) = (&at.state.network, at.data.len());
        match (at.event, at.state.reached) {
            (None, _) => Explanation::new(
                format!(
                    "This network has {} of {WIDTH} units. Step, and follow the blame back from the output to the first.",
                    counted(self.top() - 1, "hidden layers")
                ),
                vec![],
            ),
            (Some(Event::Backward(_)), Some(level)) => self.passed(at, level),
            (Some(&Event::Updated(optimiser)), _) => {
                let first = self.relay.0.layers.layers[0];
                let update = training::update(
                    "w",
                    network,
                    training::steepest(network, 4 * first.start..4 * first.biases),
                );
                let moved = digits::show((optimiser.rate * update.gradient).abs(), 2);
                Explanation::new(
                    format!(
                        "Every weight steps against its gradient. Of the first layer’s, this one moves most: by {moved}."
                    ),
                    update.lines(optimiser),
                )
            }
            _ => Explanation::new(
                format!(
                    "Epoch {}: all {} go forward through every layer, and {} come out right.",
                    network.epoch + 1,
                    counted(count, at.noun),
                    percent(self.accuracy(at))
                ),
                vec![Line::new(
                    "L = Σ 'log·loss ∕ n",
                    format!("{} ∕ {count}", num(network.batch_loss * count as f64)),
                    num(network.batch_loss),
                )],
            ),
        }
    }

    fn describe(&self, at: &At<Self>) -> String {
        let survival = self.survival(at.state).map(|share| {
            format!(" At the first layer it is {} times its size at the output.", digits::show(share, 2))
        });
        format!(
            "The size of the blame in each of {} layers, beside each unit’s slope.{}",
            self.top(),
            survival.unwrap_or_default()
        )
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let (gain, rate, activation) =
            (at.settings.number("gain"), at.settings.number("rate"), self.relay.0.layers.activation);
        let (accuracy, dead) = (self.accuracy(at), self.dead(&self.evaluate(at.state, &self.inputs)).len());
        // The cause is judged by the first backward pass, before any step could disguise it.
        let mut start = self.relay.start(at.settings.seed());
        let dead_at_first = self.dead(&self.evaluate(&start, &self.inputs)).len();
        self.relay.run(&mut start, 1 + self.top() as u64);
        let first = self.survival(&start).unwrap_or(1.0);
        let share = crate::math::stats::mean(at.data.target());
        let usual = |verdict: Verdict| verdict.fix("Use the usual size", "gain=1&rate=0.1");
        let outcome = format!(
            "After {} it gets {} right{}.",
            counted(at.state.network.epoch as usize, "epochs"),
            percent(accuracy),
            if accuracy <= share.max(1.0 - share) + 1e-9 { ", as a guess would" } else { "" }
        );
        let because = |cause: &str| Verdict::new(format!("{outcome} {cause}"));
        Some(match stop {
            Stop::Limit if accuracy > 0.9 => because("Enough blame reaches every layer for it to learn."),
            Stop::Limit | Stop::Diverged if first > 3.0 && gain > 1.0 => usual(because("With large weights the blame grows at every layer, so the steps are far too long: the gradient explodes.")),
            Stop::Diverged => updates::rate_too_large(rate, 0.1),
            Stop::Limit if first < 0.05 && activation == Activation::Sigmoid => because("A sigmoid’s slope is at most ¼, so each layer shrinks the blame: the gradient vanishes.").fix("Use tanh", "activation=tanh&gain=1&rate=0.1"),
            Stop::Limit if first < 0.01 && gain < 1.0 && rate <= 1.0 => usual(because("Small weights shrink the blame at every layer, until hardly any is left: the gradient vanishes.")),
            Stop::Limit if dead > dead_at_first && rate > 0.3 => {
                because(&format!("A long step left {} with a negative sum for every point. Those ReLUs are dead: no blame passes them.", counted(dead, "units"))).fix("Try rate 0.1", "rate=0.1")
            }
            Stop::Limit if !(0.03..=1.0).contains(&rate) => because(if rate > 1.0 { "Its steps are too long to settle." } else { "Its steps are too short to have arrived." }).fix("Try rate 0.1", "rate=0.1"),
            Stop::Limit => because("It may need more epochs, or another rate."),
            _ => return None,
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        vec!["It learns to tell Adelie from Chinstrap penguins. Sizes are root mean squares. The usual size of weights is the one that keeps sums steady from layer to layer. A cross is a dead unit.".into()]
    }

    fn model(&self, at: &At<Self>) -> Value {
        let blames = (1..=self.top()).map(|level| {
            at.state.reached.filter(|&reached| reached <= level).map(|_| self.relay.blame(at.state, level))
        });
        Value::map([
            ("blames", Value::list(blames)),
            ("survival", self.survival(at.state).into()),
            ("accuracy", self.accuracy(at).into()),
            ("dead", self.dead(&self.evaluate(at.state, &self.inputs)).len().into()),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        let chance = self
            .evaluate(at.state, &Matrix::from_vec(1, 2, self.scaler.forward_row(features)))
            .value(self.top(), 0, 0)
            .clamp(0.0, 1.0);
        Some(Prediction::among(vec![1.0 - chance, chance]))
    }
}
