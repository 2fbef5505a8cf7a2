//! Lloyd's own problem, a few levels for a signal, and the same for the colours of a picture.

mod inputs;
mod scene;

use super::Origin;
use super::parts::line::ERRORS;
use super::prelude::*;
use crate::ml::clusters::Metric;
use crate::ml::kmeans::{Event, KMeans, Start, State};

pub static SPEC: Spec = Spec {
    id: "quantise",
    title: "A few levels, a few colours",
    topic: "Quantisation",
    summary: "Stuart Lloyd wanted the best few levels with which to send a voice. The same method picks the best few colours for a picture, or for your own photo.",
    params: &[
        Param::integer("k", "Levels or colours k", 6, 2, 24).replay().main(),
        Param::choice(
            "data",
            "Data",
            &[("signal", "a signal"), ("picture", "a picture"), ("photo", "your photo")],
        )
        .main(),
        Param::photo("Photo").main().when(|settings| settings.text("data") == "photo"),
        Param::seed(1).replay(),
    ],
    presets: &[
        Preset { name: "A signal", link: "" },
        Preset { name: "A picture", link: "data=picture&k=16" },
        Preset { name: "Too few colours", link: "data=picture&k=4" },
        Preset { name: "Your photo", link: "data=photo&k=8" },
    ],
    heights: [360.0, 500.0],
    pace: Pace { first: 1.1, gain: 0.12, top: 30.0 },
    source: |settings| {
        let channels = ["red", "green", "blue"].map(|name| Column::feature(name, name, ""));
        match settings.text("data") {
            "signal" => Source {
                noun: "samples",
                ..Source::rows(&[Column::feature("", "signal", "V")], inputs::signal())
            },
            "picture" => Source { noun: "pixels", ..Source::rows(&channels, inputs::picture()) },
            _ => Source {
                origin: Origin::Private(settings.text("photo").into()),
                noun: "pixels",
                ..Source::blank(&channels)
            },
        }
    },
    open: live::<Quantiser>,
};

struct Quantiser {
    kmeans: KMeans,
}

impl Quantiser {
    fn is_signal(&self) -> bool {
        self.kmeans.points.ncols() == 1
    }

    /// The root of the mean squared distance from a sample or pixel to what stands for it.
    fn error(&self, state: &State) -> Option<f64> {
        state.inertia.map(|inertia| (inertia / self.kmeans.points.nrows() as f64).sqrt())
    }

    /// The share of pixels that have come out a quite different colour.
    fn spoiled(&self, state: &State) -> f64 {
        const FAR: f64 = 100.0;
        self.kmeans.distances(&state.centres).iter().filter(|&&square| square > FAR * FAR).count() as f64
            / self.kmeans.points.nrows().max(1) as f64
    }

    fn error_line(&self, state: &State) -> Option<Line> {
        let numbers = format!("√ {{ {} ∕ {} }}", num(state.inertia?), self.kmeans.points.nrows());
        Some(Line::new(
            format!("{} = √ {{ Σ d ^2 ∕ n }}", ERRORS.of("'typical·error")),
            numbers,
            ERRORS.num(self.error(state)?),
        ))
    }
}

impl Figure for Quantiser {
    type Algorithm = KMeans;
    const CONTINUES: bool = true;

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let (k, [low, high]) = (
            settings.count("k"),
            crate::math::stats::extent(data.column(0).iter().copied()).unwrap_or_default(),
        );
        let even = (0..k).map(|level| lerp(low, high, (level as f64 + 0.5) / k as f64)).collect();
        Self {
            kmeans: KMeans::new(
                data.features(),
                k,
                if data.feature_count() == 1 { Start::Given(even) } else { Start::PlusPlus },
            ),
        }
    }

    fn algorithm(&self) -> &KMeans {
        &self.kmeans
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Choose a start", short: "Choose" },
            Phase { name: "Round to the nearest", short: "Round" },
            Phase { name: "Move to the means", short: "Move" },
        ]
    }

    fn resume(&self, _: &Self, state: &State) -> Option<State> {
        Some(self.kmeans.resume(state, state.centres.clone()))
    }

    fn place(&self, state: &mut State, level: usize, [_, to]: Point) {
        let mut centres = state.centres.clone();
        centres.get_mut(level).filter(|_| self.is_signal()).into_iter().for_each(|level| *level = to);
        *state = self.kmeans.resume(state, centres);
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        if self.is_signal() { self.draw_signal(at, scene) } else { self.draw_picture(at, scene) }
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (state, [one, centre]) =
            (at.state, if self.is_signal() { ["sample", "level"] } else { ["pixel", "colour"] });
        match at.event {
            None if self.is_signal() => Explanation::new(
                format!(
                    "Each sample of the blue signal must be sent as one of {} levels. Drag them, or step and let Lloyd’s method place them.",
                    self.kmeans.k
                ),
                vec![],
            ),
            None => Explanation::new(
                "A pixel is three numbers: its red, green and blue. So it is a point, and a palette is a set of centres.",
                vec![],
            ),
            Some(&Event::Chose { weight, total, .. }) => Explanation::new(
                format!(
                    "Colour {} is taken from a random pixel, favouring those that are far from every colour so far.",
                    state.centres.len() / 3
                ),
                vec![Line::new(
                    "'its·chance = d ^2 ∕ Σ d ^2",
                    format!("{} ∕ {}", num(weight), num(total)),
                    num(weight / total),
                )],
            ),
            Some(&Event::Assigned { changed }) => Explanation::new(
                format!(
                    "Iteration {}: each {one} is rounded to its nearest {centre}, a distance d away. {} changed.",
                    state.iteration + 1,
                    counted(changed, at.noun)
                ),
                self.error_line(state).into_iter().collect(),
            ),
            Some(Event::Moved { .. }) => {
                let busiest =
                    crate::math::argmax(&state.sizes.iter().map(|&size| size as f64).collect::<Vec<_>>());
                let (first, name) =
                    (busiest * self.kmeans.points.ncols(), if self.is_signal() { "'level" } else { "'red" });
                let mean = Line::new(
                    MODEL.of(name),
                    format!("{} ∕ {}", num(state.sums[first]), state.sizes[busiest]),
                    MODEL.num(state.centres[first]),
                );
                Explanation::new(
                    format!(
                        "Iteration {}: each {centre} moves to the mean of the {} that were rounded to it. Here is the busiest.",
                        state.iteration, at.noun
                    ),
                    [mean].into_iter().chain(self.error_line(state)).collect(),
                )
            }
        }
    }

    fn describe(&self, at: &At<Self>) -> String {
        let error = self
            .error(at.state)
            .map(|error| format!(" The typical error is {}.", say(error)))
            .unwrap_or_default();
        let what = if self.is_signal() {
            "A signal, a staircase that follows it, and a tally of its values"
        } else {
            "A picture beside its repainting"
        };
        format!("{what}, with k = {}.{error}", self.kmeans.k)
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let outcome = format!(
            "It has settled, with a typical error of {}.",
            digits::show(self.error(at.state).unwrap_or_default(), 3)
        );
        Some(match stop {
            Stop::Degenerate(Flaw::NoPoints) if at.settings.text("data") == "photo" => Verdict::new("Choose a photo. It stays on this device: it is never uploaded, and a link does not hold it."),
            Stop::Degenerate(Flaw::FewDistinct(1)) => Verdict::new("This is all of one colour, so there is nothing to choose. Try another."),
            Stop::Degenerate(Flaw::FewDistinct(count)) => Verdict::new(format!("There are only {count} different values here, too few for k = {}.", self.kmeans.k)).fix(format!("Use k = {count}"), format!("k={count}")),
            Stop::Converged if self.is_signal() => Verdict::new(format!("{outcome} The levels crowd together where the signal spends most of its time.")),
            Stop::Converged if self.spoiled(at.state) > 0.003 && self.kmeans.k < 16 => {
                Verdict::new(format!("{outcome} But a few pixels are quite the wrong colour. Small things count for little in a sum, however much they matter to you.")).fix("Use 16 colours", "k=16")
            }
            Stop::Converged => Verdict::new(format!("{outcome} Each pixel now needs {} bits in place of 24.", self.kmeans.k.next_power_of_two().ilog2())),
            _ => return None,
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        vec![if self.is_signal() { "The levels begin evenly spaced." } else { "Each of red, green and blue runs from 0 to 255. A photo is cropped and shrunk to 128 by 96 pixels." }.into()]
    }

    fn model(&self, at: &At<Self>) -> Value {
        Value::map([
            ("centroids", Value::list(at.state.centres.chunks(self.kmeans.points.ncols()))),
            ("error", self.error(at.state).into()),
            ("spoiled", (!self.is_signal()).then(|| self.spoiled(at.state)).into()),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        (!at.state.centres.is_empty())
            .then(|| Prediction::of(Metric::Euclidean.nearest(&at.state.centres, features) as f64))
    }
}
