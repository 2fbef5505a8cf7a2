//! What the figures that train a whole network share.

use super::updates::Update;
use crate::figures::{Phase, Topic, num};
use crate::math::lanes::scalars;
use crate::ml::network::{Activation, Event, State};
use crate::scene::{Colour, Mark, Panel, Rect};

pub const PHASES: &[Phase] = &[
    Phase { name: "Feed a batch forward", short: "Forward" },
    Phase { name: "Pass the blame back", short: "Backward" },
    Phase { name: "Update the weights", short: "Update" },
];
pub const ACTIVATION_NAMES: &[(&str, &str)] =
    &[("tanh", "tanh"), ("relu", "ReLU"), ("sigmoid", "sigmoid"), ("linear", "none (linear)")];
pub const ACTIVATIONS: [Activation; 4] =
    [Activation::Tanh, Activation::Relu, Activation::Sigmoid, Activation::Linear];

/// What the last step did to one parameter.
pub fn update<'a>(name: &'a str, state: &State<f32>, index: usize) -> Update<'a> {
    let read = |quads| f64::from(scalars::<f32>(quads)[index]);
    Update {
        name,
        before: read(&state.previous),
        after: state.parameter(index),
        gradient: read(&state.gradient),
        velocity: read(&state.memory.velocity),
        squares: read(&state.memory.squares),
        unfilled: state.memory.unfilled,
    }
}

/// Crosses out a hidden unit's picture while dropout silences it for the first row of the batch.
pub fn silence(
    state: &State<f32>,
    event: Option<&Event>,
    [level, unit]: [usize; 2],
    tile: Rect,
    panel: &mut Panel,
) {
    if matches!(event, Some(Event::Forward | Event::Backward(_)))
        && state.signals.before_dropout(level, unit).1 == Some(0.0)
    {
        let ends = [[0.15, 0.15], [0.85, 0.85], [0.15, 0.85], [0.85, 0.15]].map(|[x, y]| tile.at(x, y));
        panel.add(Mark::card("veil", tile, Colour::Card, 0.0).faded(0.7).cutting());
        panel.add(Mark::segments("silenced", ends.into(), Colour::Ink, 1.6).cutting());
    }
}

/// The parameter with the steepest slope, of those in a range.
pub fn steepest(state: &State<f32>, among: std::ops::Range<usize>) -> usize {
    among.start
        + crate::math::argmax(
            &scalars::<f32>(&state.gradient)[among]
                .iter()
                .map(|slope| slope.abs().into())
                .collect::<Vec<_>>(),
        )
}

/// An activation as a formula, and with this sum put into it.
pub fn bent(activation: Activation, sum: f64) -> (&'static str, String) {
    match activation {
        Activation::Sigmoid => ("1 ∕ ( 1 + exp ( - z ) )", format!("1 ∕ ( 1 + exp ( {} ) )", num(-sum))),
        Activation::Tanh => ("tanh ( z )", format!("tanh ( {} )", num(sum))),
        Activation::Relu => ("max ( 0 , z )", format!("max ( 0 , {} )", num(sum))),
        Activation::Linear => ("z", num(sum)),
    }
}

/// An activation's slope as a formula, and with this output put into it.
pub fn slope(activation: Activation, unit: Topic, output: f64) -> (&'static str, String) {
    match (activation, unit.num(output)) {
        (Activation::Tanh, a) => ("( 1 − a ^2 )", format!("( 1 − {a} ^2 )")),
        (Activation::Sigmoid, a) => ("a ( 1 − a )", format!("{a} × ( 1 − {a} )")),
        _ => ("'slope", num(activation.slope(output))),
    }
}

/// Reads a list such as "8,8". An empty one means no hidden layer.
pub fn layer_sizes(text: &str, most_layers: usize, most_units: usize) -> Result<Vec<usize>, String> {
    let sizes = text.split([',', ' ', '-']).filter(|size| !size.is_empty());
    let sizes: Option<Vec<usize>> =
        sizes.map(|size| size.parse().ok().filter(|size| (1..=most_units).contains(size))).collect();
    sizes
        .filter(|sizes| sizes.len() <= most_layers)
        .ok_or_else(|| format!("List up to {most_layers} sizes from 1 to {most_units}, as in 4,2."))
}
