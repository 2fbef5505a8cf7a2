//! A neural network learning a shape in the plane.

mod diagram;
mod explain;
mod output;
mod settings;
mod verdict;

use std::cell::RefCell;

use self::settings::{FEATURES, Feature, hidden_layers};
use super::parts::training::{ACTIVATIONS, PHASES};
use super::parts::{counted, held_back, say, scatter, updates};
use super::{
    At, Explanation, Figure, Phase, Prediction, Predictions, Settings, Spec, Value, Verdict, live, rows,
};
use crate::data::Dataset;
use crate::math::stats::{Scaler, Scaling};
use crate::math::{Matrix, argmax};
use crate::ml::Stop;
use crate::ml::network::{self, Layer, Layers, Link, Network, Output, Penalty, Signals, Training};
use crate::playback::Pace;
use crate::scene::{Point, Rect, Scene};

type State = network::State<f32>;

pub static SPEC: Spec = Spec {
    id: "network",
    title: "Train a neural network",
    topic: "Neural networks",
    summary: "Each neuron draws one soft line, and the next layer bends those lines together. Step through a single \
              batch, forward and backward, then press play and watch the spiral appear.",
    params: settings::PARAMS,
    presets: settings::PRESETS,
    heights: [420.0, 700.0],
    pace: Pace { first: 1.4, gain: 0.75, top: 6000.0 },
    source: settings::source,
    open: live::<Playground>,
};

pub struct Playground {
    network: Network<f32>,
    /// The same network over the rows held back, which it only ever scores.
    held_back: Network<f32>,
    features: Vec<&'static Feature>,
    /// Standardises x and y, and a target that is a quantity.
    scaler: Scaler,
    target_scaler: Scaler,
    /// The rows that it learns from, and those held back.
    training: Vec<usize>,
    test: Vec<usize>,
    epochs: u64,
    /// The grid that pictures are drawn from, kept because its inputs do not change.
    grid: RefCell<Option<(Rect, Signals<f32>)>>,
}

/// How the network does on some rows.
struct Score {
    loss: f64,
    /// The share that it gets right, for classes.
    accuracy: Option<f64>,
}

impl Playground {
    fn layers(&self) -> &[Layer] {
        &self.network.layers.layers
    }

    fn weights(&self) -> impl Iterator<Item = Link> {
        self.network.layers.links()
    }

    /// The weight whose arithmetic is shown, with its number counted from 0.
    fn followed(&self, settings: &Settings) -> (usize, Link) {
        self.weights().enumerate().take(settings.count("weight")).last().expect("a network has weights")
    }

    /// `point` gives each of the rows.
    #[inline(always)]
    fn set_inputs(&self, signals: &mut Signals<f32>, point: impl Fn(usize) -> Point) {
        let (shift, scale) =
            ([0, 1].map(|axis| self.scaler.shift[axis]), [0, 1].map(|axis| self.scaler.scale[axis]));
        for (input, feature) in self.features.iter().enumerate() {
            signals.set_inputs(input, |row| {
                let [x, y] = point(row);
                (feature.of)((x - shift[0]) / scale[0], (y - shift[1]) / scale[1])
            });
        }
    }

    fn with_inputs(&self, points: &[Point]) -> Signals<f32> {
        let mut signals = self.network.layers.signals(points.len());
        self.set_inputs(&mut signals, |row| points[row]);
        signals
    }

    fn evaluate(&self, state: &State, points: &[Point]) -> Signals<f32> {
        let mut signals = self.with_inputs(points);
        self.network.layers.forward(&state.parameters, &mut signals);
        signals
    }

    /// Adds a prediction for each row that has been fed forward.
    fn read_out(&self, signals: &Signals<f32>, all: &mut Predictions) {
        let (layers, units) = (&self.network.layers, self.network.layers.last().units);
        for outputs in signals.rows_at(layers.layers.len()) {
            let first = f64::from(outputs[0]);
            all.values.push(match layers.output {
                Output::Linear => self.target_scaler.back(0, first),
                Output::Sigmoid => {
                    let chance = first.clamp(0.0, 1.0);
                    all.probabilities.push(1.0 - chance);
                    all.probabilities.push(chance);
                    f64::from(chance > 0.5)
                }
                Output::Softmax => {
                    all.probabilities.extend(outputs[..units].iter().map(|&chance| f64::from(chance)));
                    argmax(&all.probabilities[all.probabilities.len() - units..]) as f64
                }
            });
        }
    }

    fn score(&self, at: &At<Self>, rows: &[usize]) -> Option<Score> {
        let points: Vec<Point> = rows.iter().map(|&row| rows::point(at.data, row)).collect();
        let targets: Vec<f64> =
            rows.iter().map(|&row| self.target_scaler.forward(0, at.data.target()[row])).collect();
        let mut signals = self.evaluate(at.state, &points);
        let loss = self.network.layers.judge(&mut signals, &targets);
        let mut predictions = Predictions::default();
        self.read_out(&signals, &mut predictions);
        let right = predictions.values.iter().zip(&targets).filter(|(guess, class)| guess == class).count();
        let accuracy = (!at.data.classes().is_empty()).then(|| right as f64 / rows.len() as f64);
        (!rows.is_empty()).then_some(Score { loss, accuracy })
    }
}

impl Figure for Playground {
    type Algorithm = Network<f32>;
    const CONTINUES: bool = true;
    const ITERATION: &'static str = "Epoch";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let [training, test] = held_back::split(data.len(), settings.number("test_share"), settings.seed());
        let of_training = |first: usize, count| {
            Matrix::from_fn(training.len(), count, |row, col| data.column(first + col)[training[row]])
        };
        let classes = data.classes().len();
        let scaler = Scaler::fit(&of_training(0, 2), Scaling::Standard);
        let target_scaler =
            Scaler::fit(&of_training(2, 1), if classes == 0 { Scaling::Standard } else { Scaling::Raw });

        let mut features: Vec<&Feature> =
            FEATURES.iter().filter(|feature| settings.flag(feature.key)).collect();
        if features.is_empty() {
            features.push(&settings::NO_INPUT);
        }
        let (output, outputs) = match classes {
            0 => (Output::Linear, 1),
            2 => (Output::Sigmoid, 1),
            _ => (Output::Softmax, classes),
        };
        let sizes =
            [vec![features.len()], hidden_layers(settings.text("layers")).unwrap_or_default(), vec![outputs]]
                .concat();
        let activation = settings.pick("activation", &ACTIVATIONS);
        let strength = settings.number("lambda");
        let how = Training {
            optimiser: updates::optimiser(settings),
            penalty: if strength > 0.0 {
                settings.pick("penalty", &[Penalty::L2(strength), Penalty::L1(strength)])
            } else {
                Penalty::None
            },
            batch: settings.count("batch"),
            gain: settings.pick("init", &[1.0, 0.0, 0.1, 4.0]),
            dropout: settings.number("dropout"),
        };
        let [network, held_back] = [&training, &test].map(|rows| {
            let scaled = |row: usize, axis: usize| scaler.forward(axis, data.column(axis)[rows[row]]);
            let inputs = Matrix::from_fn(rows.len(), features.len(), |row, input| {
                (features[input].of)(scaled(row, 0), scaled(row, 1))
            });
            let targets = rows.iter().map(|&row| target_scaler.forward(0, data.target()[row])).collect();
            Network::new(&inputs, targets, Layers::new(&sizes, activation, output), how)
        });
        Self {
            network,
            held_back,
            features,
            scaler,
            target_scaler,
            training,
            test,
            epochs: settings.number("epochs") as u64,
            grid: None.into(),
        }
    }

    fn algorithm(&self) -> &Network<f32> {
        &self.network
    }

    fn phases(&self) -> &'static [Phase] {
        PHASES
    }

    fn patience(&self) -> u64 {
        self.epochs
    }

    fn shares_states_with(&self, old: &Self) -> bool {
        let [ours, theirs] = [self, old].map(|figure| figure.network.training);
        (ours.batch, ours.optimiser.rule, ours.penalty, ours.dropout)
            == (theirs.batch, theirs.optimiser.rule, theirs.penalty, theirs.dropout)
    }

    fn resume(&self, _: &Self, state: &State) -> Option<State> {
        Some(self.network.resume(state))
    }

    fn place(&self, state: &mut State, number: usize, [value, _]: Point) {
        const LARGEST_WEIGHT: f64 = 1000.0;
        if let Some(weight) = self.weights().nth(number) {
            state.set_parameter(weight.index(), value.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT));
            *state = self.network.resume(state);
        }
    }

    /// The two losses, at the end of ever fewer epochs as the run goes on.
    fn track(&self, state: &State) -> Vec<Point> {
        if !state.is_between_epochs()
            || !state.epoch.is_multiple_of((state.epoch / 12 + 1).next_power_of_two())
        {
            return Vec::new();
        }
        // Training has measured its own loss on the way, unless dropout hobbled it.
        let training = match self.network.training.dropout {
            0.0 => state.epoch_loss,
            _ => self.network.whole_loss(&state.parameters),
        };
        [training, self.held_back.whole_loss(&state.parameters)]
            .map(|loss| [state.epoch as f64, loss.min(1e30)])
            .into()
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        let [diagram, plot] = scene.halves(if scene.size[0] < 800.0 { 0.54 } else { 0.59 }, 0.5);
        let [plot, losses] = plot.split_down(1.0 - 54.0 / plot.height(), 0.0);
        let mut panel = scatter::plane(plot, at.data);
        let (bounds, mut grid) = (panel.bounds(), self.grid.borrow_mut());
        grid.take_if(|(drawn, _)| *drawn != bounds);
        let (_, signals) = grid.get_or_insert_with(|| {
            (bounds, self.with_inputs(&crate::scene::Field::grid(output::SIDE, bounds).collect::<Vec<_>>()))
        });
        self.network.layers.forward(&at.state.parameters, signals);
        self.draw_output(at, signals, &mut panel);
        scene.panels.extend(self.draw_diagram(at, signals, diagram));
        scene.panels.extend([panel, self.losses(at, losses)]);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        self.explanation(at).with_room(updates::line_count(self.network.training.optimiser.rule).max(2))
    }

    fn describe(&self, at: &At<Self>) -> String {
        let sizes: Vec<String> = self.layers().iter().map(|layer| layer.units.to_string()).collect();
        let shape = format!(
            "The network has {} and layers of {} units.",
            counted(self.features.len(), "inputs"),
            sizes.join(", ")
        );
        format!("{} {shape} {}", scatter::describe(at.data, at.noun), self.results(at))
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        self.diagnose(at, stop)
    }

    fn notes(&self, at: &At<Self>) -> Vec<String> {
        let target = if at.data.classes().is_empty() { ", and so is the target" } else { "" };
        let ([x, y], [across, up]) = (
            [0, 1].map(|axis| say(self.scaler.shift[axis])),
            [0, 1].map(|axis| say(self.scaler.scale[axis])),
        );
        vec![
            format!("Inputs are standardised about ({x}, {y}) by ({across}, {up}){target}."),
            format!(
                "It learns from {}; {} are held back.",
                counted(self.training.len(), at.noun),
                self.test.len()
            ),
            "Solid vermilion is positive and dashed slate negative; the bar under a unit is its bias.".into(),
        ]
    }

    fn model(&self, at: &At<Self>) -> Value {
        let layer = |layer: &Layer| {
            let weight = |input, unit| at.state.parameter(layer.index(input, unit));
            let weights =
                (0..layer.units).map(|unit| Value::list((0..layer.inputs).map(|input| weight(input, unit))));
            Value::map([
                ("weights", Value::list(weights)),
                ("biases", Value::list((0..layer.units).map(|unit| weight(layer.inputs, unit)))),
            ])
        };
        let [training, test] = [&self.training, &self.test].map(|rows| self.score(at, rows));
        Value::map([
            ("epoch", (at.state.epoch as f64).into()),
            ("loss", training.as_ref().map(|score| score.loss).into()),
            ("test_loss", test.as_ref().map(|score| score.loss).into()),
            ("accuracy", training.and_then(|score| score.accuracy).into()),
            ("test_accuracy", test.and_then(|score| score.accuracy).into()),
            ("input_shift", self.scaler.shift[..].into()),
            ("input_scale", self.scaler.scale[..].into()),
            ("layers", Value::list(self.layers().iter().map(layer))),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        Some(self.predict_all(at, &[features.to_vec()])?.row(0))
    }

    fn predict_all(&self, at: &At<Self>, rows: &[Vec<f64>]) -> Option<Predictions> {
        // Few enough rows at a time to stay in the processor's cache.
        const AT_ONCE: usize = 128;
        let (mut signals, mut all) = (self.network.layers.signals(AT_ONCE), Predictions::default());
        all.values.reserve(rows.len());
        all.probabilities.reserve(rows.len() * at.data.classes().len());
        for rows in rows.chunks(AT_ONCE) {
            signals.rows = rows.len();
            self.set_inputs(&mut signals, |row| {
                let values: &[f64] = &rows[row];
                [values[0], values[1]]
            });
            self.network.layers.forward(&at.state.parameters, &mut signals);
            self.read_out(&signals, &mut all);
        }
        Some(all)
    }
}
