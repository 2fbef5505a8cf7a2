//! A network that learns to read handwritten digits, and then reads yours.

mod handwriting;
mod scene;

use std::cell::RefCell;

use self::handwriting::{FULL, SIDE, blurred, prepare};
use super::parts::training::{self, PHASES};
use super::parts::updates;
use super::prelude::*;
use super::sketch;
use crate::math::random::Stream;
use crate::math::{Matrix, argmax};
use crate::ml::network::{Activation, Event, Layers, Network, Output, Signals, State, Training};
use crate::ml::optimiser::{Optimiser, Rule};

const CLASSES: usize = 10;
const PIXELS: usize = SIDE * SIDE;
const ANSWER: Topic = Topic::new("answer", Colour::Model);
const DIGITS: &[&str] = &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
const STARVED: &[(&str, &str)] = &[
    ("none", "none"),
    ("0", "0"),
    ("1", "1"),
    ("2", "2"),
    ("3", "3"),
    ("4", "4"),
    ("5", "5"),
    ("6", "6"),
    ("7", "7"),
    ("8", "8"),
    ("9", "9"),
];
/// How many examples of a starved digit are left to learn from.
const RATION: usize = 2;

/// The file's 64 headers, "pixel_0_0" onwards, one after another.
static HEADERS: [u8; 9 * PIXELS] = {
    let (mut headers, mut at) = ([0; 9 * PIXELS], 0);
    while at < headers.len() {
        let pixel = (at / 9) as u8;
        headers[at] = [b'p', b'i', b'x', b'e', b'l', b'_', b'0' + pixel / 8, b'_', b'0' + pixel % 8][at % 9];
        at += 1;
    }
    headers
};

pub static SPEC: Spec = Spec {
    id: "digits",
    title: "Teach it to read",
    topic: "Handwritten digits",
    summary: "Train a network on handwritten digits in a moment, then draw your own. Starve it of one digit, or blur the test, and see it fail.",
    params: &[
        Param::choice("starve", "Starve it of", STARVED).replay().main(),
        Param::number("blur", "Blur the test", 0.0, 0.0, 1.0).view().main(),
        Param::number("dropout", "Dropout", 0.0, 0.0, 0.8).replay(),
        Param::integer("units", "Hidden units", 32, 1, 32).replay(),
        updates::rate(0.05, 0.001, 10.0).more(),
        Param::integer("epochs", "Epochs to a pause", 30, 1, 1000).by_ratios(1.0).live(),
        Param::seed(1).replay(),
        Param::sketch("drawing", "Your digit").view(),
    ],
    presets: &[
        Preset { name: "Digits", link: "" },
        Preset { name: "Few eights", link: "starve=8" },
        Preset { name: "Blurred", link: "blur=1" },
        Preset { name: "Dropout", link: "dropout=0.3" },
        Preset { name: "Two units", link: "units=2" },
    ],
    heights: [390.0, 690.0],
    pace: Pace { first: 1.4, gain: 0.6, top: 1500.0 },
    source: |_| {
        let pixels = HEADERS
            .chunks(9)
            .filter_map(|header| str::from_utf8(header).ok())
            .map(|header| Column::feature(header, header, ""));
        let columns: Vec<Column> =
            pixels.chain([Column::feature("digit", "digit", "").target().among(DIGITS)]).collect();
        Source::file(
            "digits.csv",
            &columns,
            "digits",
            "Data: Alpaydin and Kaynak, 1998, from the UCI Machine Learning Repository (CC BY 4.0).",
        )
    },
    open: live::<Reader>,
};

struct Reader {
    network: Network<f32>,
    training: Vec<usize>,
    /// The images held back, each with its digit.
    test: Vec<(Vec<f64>, usize)>,
    epochs: u64,
    /// A frame asks for these several times. The test is taken blurred and sharp.
    exams: [RefCell<Option<Exam>>; 2],
    drawing: RefCell<(String, Option<Vec<f64>>)>,
}

/// The test images as the network's inputs, and how it last did on them.
struct Exam {
    blur: f64,
    signals: Signals<f32>,
    parameters: Vec<u8>,
    confusion: Confusion,
}

/// Counts by the true digit, then by the answer.
type Confusion = [[usize; CLASSES]; CLASSES];

fn share_right(confusion: &Confusion, wanted: &dyn Fn(usize) -> bool) -> f64 {
    let rows = || (0..CLASSES).filter(|&digit| wanted(digit));
    rows().map(|digit| confusion[digit][digit]).sum::<usize>() as f64
        / rows().flat_map(|digit| confusion[digit]).sum::<usize>().max(1) as f64
}

impl Reader {
    fn with_inputs(&self, images: &[Vec<f64>]) -> Signals<f32> {
        let mut signals = self.network.layers.signals(images.len());
        for (row, image) in images.iter().enumerate() {
            image.iter().enumerate().for_each(|(pixel, ink)| signals.set_input(row, pixel, ink / FULL));
        }
        signals
    }

    fn chances(signals: &Signals<f32>, row: usize) -> Vec<f64> {
        (0..CLASSES).map(|digit| signals.value(2, row, digit)).collect()
    }

    fn read(&self, state: &State<f32>, image: &[f64]) -> Signals<f32> {
        let mut signals = self.with_inputs(&[image.to_vec()]);
        self.network.layers.forward(&state.parameters, &mut signals);
        signals
    }

    fn confusion(&self, state: &State<f32>, blur: f64) -> Confusion {
        let mut kept = self.exams[usize::from(blur == 0.0)].borrow_mut();
        kept.take_if(|exam| exam.blur != blur);
        let exam = kept.get_or_insert_with(|| {
            let images: Vec<_> = self.test.iter().map(|(image, _)| blurred(image, blur)).collect();
            Exam {
                blur,
                signals: self.with_inputs(&images),
                parameters: Vec::new(),
                confusion: Confusion::default(),
            }
        });
        let parameters: &[u8] = bytemuck::cast_slice(&state.parameters);
        if exam.parameters != parameters {
            self.network.layers.forward(&state.parameters, &mut exam.signals);
            (exam.parameters, exam.confusion) = (parameters.into(), Confusion::default());
            for (row, (_, digit)) in self.test.iter().enumerate() {
                exam.confusion[*digit][argmax(&Self::chances(&exam.signals, row))] += 1;
            }
        }
        exam.confusion
    }

    fn accuracy(&self, at: &At<Self>) -> f64 {
        share_right(&self.confusion(at.state, at.settings.number("blur")), &|_| true)
    }

    fn drawn(&self, settings: &Settings) -> Option<Vec<f64>> {
        let (mut kept, text) = (self.drawing.borrow_mut(), settings.text("drawing"));
        if kept.0 != text {
            *kept = (text.into(), prepare(&sketch::strokes(text)));
        }
        kept.1.clone()
    }

    /// The first image of the batch in hand.
    fn in_hand(&self, at: &At<Self>) -> Option<usize> {
        at.state
            .batch()
            .first()
            .map(|&row| self.training[row as usize])
            .filter(|_| at.event.is_some() && at.stop.is_none())
    }

    /// What the small picture shows: the drawing, or else the image in hand, or else one from the test.
    fn shown(&self, at: &At<Self>) -> (Vec<f64>, String) {
        let in_hand = || {
            self.in_hand(at).map(|row| {
                (at.data.row(row)[..PIXELS].to_vec(), format!("a training {}", at.data.target()[row]))
            })
        };
        let tested = || {
            self.test
                .first()
                .map(|(image, digit)| (blurred(image, at.settings.number("blur")), format!("a test {digit}")))
        };
        self.drawn(at.settings)
            .map(|image| (image, "as it sees it".into()))
            .or_else(in_hand)
            .or_else(tested)
            .unwrap_or((vec![0.0; PIXELS], "no digits".into()))
    }

    fn softmax_line(signals: &Signals<f32>, digit: usize) -> Line {
        let scores: Vec<f64> = (0..CLASSES).map(|digit| signals.score(digit)).collect();
        let numbers = format!(
            "exp ( {} ) ∕ {}",
            num(scores[digit]),
            num(scores.iter().map(|&score| libm::exp(score.min(600.0))).sum())
        );
        let is_tame = scores.iter().all(|score| score.abs() < 600.0);
        Line::new(
            format!("{} = exp ( z ) ∕ Σ exp ( z )", ANSWER.of(&format!("p ( {digit} )"))),
            if is_tame { numbers } else { String::new() },
            ANSWER.num(signals.value(2, 0, digit)),
        )
    }
}

impl Figure for Reader {
    type Algorithm = Network<f32>;
    const CONTINUES: bool = true;
    const ITERATION: &'static str = "Epoch";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let (mut training, labels): (Vec<usize>, _) = ((0..data.len()).collect(), data.labels());
        settings.seed().stream(Stream::Split).shuffle(&mut training);
        let test = training.split_off(data.len() - data.len() / 5);
        let (starved, mut fed) = (settings.text("starve").parse::<usize>().ok(), 0);
        training.retain(|&row| {
            fed += usize::from(Some(labels[row]) == starved);
            Some(labels[row]) != starved || fed <= RATION
        });
        let columns: Vec<&[f64]> = (0..PIXELS).map(|pixel| data.column(pixel)).collect();
        let inputs = Matrix::from_vec(
            training.len(),
            PIXELS,
            columns.iter().flat_map(|column| training.iter().map(|&row| column[row] / FULL)).collect(),
        );
        let optimiser = Optimiser { rule: Rule::Momentum, ..Optimiser::plain(settings.number("rate")) };
        let how = Training { dropout: settings.number("dropout"), gain: 0.5, ..Training::new(optimiser, 32) };
        let layers =
            Layers::new(&[PIXELS, settings.count("units"), CLASSES], Activation::Relu, Output::Softmax);
        Self {
            network: Network::new(
                &inputs,
                training.iter().map(|&row| labels[row] as f64).collect(),
                layers,
                how,
            ),
            test: test
                .into_iter()
                .map(|row| (columns.iter().map(|column| column[row]).collect(), labels[row]))
                .collect(),
            training,
            epochs: settings.count("epochs") as u64,
            exams: Default::default(),
            drawing: RefCell::default(),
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

    fn shares_states_with(&self, _: &Self) -> bool {
        true
    }

    fn resume(&self, _: &Self, state: &State<f32>) -> Option<State<f32>> {
        Some(self.network.resume(state))
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (state, layers) = (at.state, &self.network.layers);
        let Some(row) = self.in_hand(at) else {
            let signals = self.read(state, &self.shown(at).0);
            let lead = if state.epoch == 0 {
                "Its weights are random, so it can only guess. Press play, then draw a digit"
            } else {
                "Draw a digit"
            };
            return Explanation::new(
                format!(
                    "The network gets 64 numbers, the ink in each square, and gives a chance for each digit. {lead}."
                ),
                vec![Self::softmax_line(&signals, argmax(&Self::chances(&signals, 0)))],
            );
        };
        let (digit, size) = (at.data.target()[row] as usize, state.targets.len());
        let chance = state.signals.value(2, 0, digit);
        match at.event {
            Some(Event::Backward(_)) => Explanation::new(
                format!(
                    "Each output is blamed by its chance less the truth; here is output {digit}, for that image. The blame flows back to the hidden units, in violet."
                ),
                vec![Line::new(
                    format!("{} = ( p − 1 ) ∕ n", GRADIENT.of("δ")),
                    format!("( {} − 1 ) ∕ {size}", ANSWER.num(chance)),
                    GRADIENT.num(state.signals.blame(2, 0, digit)),
                )],
            ),
            Some(&Event::Updated(optimiser)) => Explanation::new(
                format!(
                    "All {} weights and biases move, with momentum; here is the steepest. It now reads {} of the test.",
                    digits::count(layers.links().count() as u64),
                    percent(self.accuracy(at))
                ),
                training::update("w", state, training::steepest(state, 0..4 * layers.last().end))
                    .lines(optimiser),
            ),
            _ => {
                let silenced = if self.network.training.dropout > 0.0 {
                    " Dropout has crossed some out, and picks others for each image."
                } else {
                    ""
                };
                let numbers =
                    if chance > 1e-30 { format!("- ln ( {} )", ANSWER.num(chance)) } else { String::new() };
                let loss = (chance > 1e-30)
                    .then(|| Line::new("'its·loss = - ln p", numbers, num(-libm::log(chance))));
                Explanation::new(
                    format!(
                        "A batch of {size} goes forward, with loss {}. The first is a {digit}, and the outlined units respond to it.{silenced}",
                        digits::show(state.batch_loss, 3)
                    ),
                    [Self::softmax_line(&state.signals, digit)].into_iter().chain(loss).collect(),
                )
            }
        }
    }

    fn describe(&self, at: &At<Self>) -> String {
        let reading = self.drawn(at.settings).map(|image| Self::chances(&self.read(at.state, &image), 0));
        let reading = reading.map(|chances| {
            format!(
                " It reads your drawing as {}, with chance {}.",
                argmax(&chances),
                percent(chances[argmax(&chances)])
            )
        });
        format!(
            "A pad to draw on, each hidden unit’s weights as a picture, and a table of answers. It reads {} of the test.{}",
            percent(self.accuracy(at)),
            reading.unwrap_or_default()
        )
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let (blur, rate, units) =
            (at.settings.number("blur"), at.settings.number("rate"), at.settings.count("units"));
        let (confusion, dropout) = (self.confusion(at.state, blur), self.network.training.dropout);
        let (accuracy, sharp) =
            (share_right(&confusion, &|_| true), share_right(&self.confusion(at.state, 0.0), &|_| true));
        let outcome = format!("It reads {} of the {} digits held back", percent(accuracy), self.test.len());
        let starved = at
            .settings
            .text("starve")
            .parse::<usize>()
            .ok()
            .map(|digit| (digit, share_right(&confusion, &|own| own == digit)));
        Some(match (stop, starved) {
            (Stop::Diverged, _) => updates::rate_too_large(rate, 0.05),
            (Stop::Limit, _) if sharp - accuracy > 0.05 => {
                Verdict::new(format!("{outcome}, and {} when they are sharp. It learned from sharp images only, and the world has shifted under it.", percent(sharp))).fix("Unblur them", "blur=0")
            }
            (Stop::Limit, Some((digit, own))) if own < 0.8 && share_right(&confusion, &|other| other != digit) > 0.85 => {
                Verdict::new(format!("{outcome}, which hides a failure: it gets only {} of the {digit}s. It was shown just {RATION} of them.", percent(own))).fix("Feed it fairly", "starve=none")
            }
            (Stop::Limit, _) if accuracy < 0.9 && rate > 0.2 => Verdict::new(format!("{outcome}. At this rate the steps are so long that units die, or never settle.")).fix("Try rate 0.05", "rate=0.05"),
            (Stop::Limit, _) if accuracy < 0.9 && units < 6 => Verdict::new(format!("{outcome}. All that it knows of an image must pass through {}, which is too few.", counted(units, "numbers"))).fix("Use 32 units", "units=32"),
            (Stop::Limit, _) if accuracy < 0.9 && dropout > 0.0 => Verdict::new(format!("{outcome}. Dropout is silencing too much of so small a network.")).fix("Stop the dropout", "dropout=0"),
            (Stop::Limit, _) if accuracy < 0.9 => Verdict::new(format!("{outcome}. It may need more epochs, more units or a larger rate.")),
            (Stop::Limit, _) if dropout > 0.0 => Verdict::new(format!("{outcome}, though {} of its units were silenced for each image. So small a network had little overfitting to cure.", percent(dropout))),
            (Stop::Limit, _) => Verdict::new(format!("{outcome}, after {}. Now draw a digit of your own.", counted(at.state.epoch as usize, "epochs"))),
            _ => return None,
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        vec![format!(
            "It learns from {} images; a random fifth is held back. A drawing is cropped, scaled, centred and counted into squares, like the data.",
            digits::count(self.training.len() as u64)
        )]
    }

    fn model(&self, at: &At<Self>) -> Value {
        let confusion = self.confusion(at.state, at.settings.number("blur"));
        let reading = self.drawn(at.settings).map(|image| Self::chances(&self.read(at.state, &image), 0));
        Value::map([
            ("epoch", (at.state.epoch as f64).into()),
            ("test_accuracy", share_right(&confusion, &|_| true).into()),
            ("by_digit", Value::list((0..CLASSES).map(|digit| share_right(&confusion, &|own| own == digit)))),
            ("confusion", Value::list(confusion.map(Value::list))),
            ("reading", reading.as_ref().map(|chances| argmax(chances)).into()),
            ("confidence", reading.map(|chances| chances[argmax(&chances)]).into()),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        Some(Prediction::among(Self::chances(&self.read(at.state, features), 0)))
    }
}
