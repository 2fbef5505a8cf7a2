//! The network itself: a picture for each unit, a line for each weight, and a slider for one of them.

use super::Playground;
use super::output::SIDE;
use super::settings::{MOST_LAYERS, MOST_UNITS};
use crate::figures::At;
use crate::figures::parts::slider::slider;
use crate::figures::parts::{GRADIENT, MODEL, counted, signed_colour, training};
use crate::figures::steps::blame::{SOURCE, UNIT};
use crate::math::digits;
use crate::math::lanes::scalars;
use crate::ml::network::{Activation, Event, Link, Output, Signals};
use crate::scene::{Align, Button, Colour, Image, Kind, Mark, Panel, Point, Rect, text_width};

/// A unit's picture takes every so many points of the grid.
const STRIDE: usize = 4;
/// The height of the row of buttons above the diagram, and of the slider below it.
const TOP: f64 = 30.0;
const SLIDER: f64 = 56.0;

/// Where the units go.
struct Layout {
    area: Rect,
    sizes: Vec<usize>,
    /// The side of a unit's picture.
    tile: f64,
    pitch: f64,
}

impl Layout {
    fn new(area: Rect, sizes: Vec<usize>) -> Self {
        let pitch = (area.height() / sizes.iter().copied().fold(4, usize::max) as f64).min(64.0);
        let tile = (pitch - 9.0).min(0.55 * area.width() / sizes.len() as f64).min(42.0).floor();
        Self { area, sizes, tile, pitch }
    }

    fn centre(&self, level: usize, unit: usize) -> Point {
        let across = self
            .area
            .inset(self.tile / 2.0, 0.0, self.tile / 2.0 + 3.0, 0.0)
            .at(level as f64 / (self.sizes.len() - 1) as f64, 0.5);
        [
            across[0].round(),
            (across[1] + self.pitch * (unit as f64 - (self.sizes[level] - 1) as f64 / 2.0) - 3.0).round(),
        ]
    }

    fn tile(&self, level: usize, unit: usize) -> Rect {
        Rect::around(self.centre(level, unit), self.tile, self.tile)
    }
}

impl Playground {
    pub(super) fn draw_diagram(&self, at: &At<Self>, grid: &Signals<f32>, area: Rect) -> [Panel; 2] {
        let mut panel = Panel::diagram(area);
        let names = self.features.iter().map(|feature| text_width(feature.name, 12.5)).fold(0.0, f64::max);
        let sizes =
            [self.features.len()].into_iter().chain(self.layers().iter().map(|layer| layer.units)).collect();
        let layout = Layout::new(area.inset(names + 7.0, TOP, 0.0, SLIDER), sizes);
        let (number, followed) = self.followed(at.settings);

        self.add_weights(at, &layout, number, &mut panel);
        for (number, (level, unit)) in (1..).zip(self.units()) {
            let tile = layout.tile(level, unit);
            let is_enlarged = self.enlarged(at) == Some((level, unit));
            let choice = if is_enlarged || level == self.layers().len() { 0 } else { number };
            panel.add(
                Mark::card(
                    "backing",
                    tile.grown(if is_enlarged { 3.0 } else { 0.0 }),
                    if is_enlarged { GRADIENT.colour } else { Colour::Card },
                    0.0,
                )
                .on_tap("unit", choice.into()),
            );
            panel.add(Mark::card("paper", tile, Colour::Card, 0.0));
            panel.add(Mark::image("picture", [tile.low, tile.high], self.picture(grid, level, unit, STRIDE)));
            if (1..self.layers().len()).contains(&level) {
                training::silence(at.state, at.event, [level, unit], tile, &mut panel);
            }
            let (name, edge, width) = match (level, unit) {
                place if place == (followed.level + 1, followed.unit) => (UNIT.name, UNIT.colour, 1.8),
                place if place == (followed.level, followed.input) => (SOURCE.name, SOURCE.colour, 1.8),
                _ => ("frame", Colour::Soft, 0.7),
            };
            panel.add(Mark::card(name, tile, Colour::Card, 2.0).faded(0.0).outlined(edge, width));
            if level == 0 {
                let left = [tile.low[0] - 6.0, tile.centre()[1]];
                panel.add(
                    Mark::label("input", left, self.features[unit].name, Colour::Ink).aligned(Align::End),
                );
            }
            // In the forward step, the first point is marked in each picture: the shade under it is that unit's output.
            if let (Some(Event::Forward), Some(&row)) = (at.event, at.state.batch().first()) {
                let shares = [0, 1].map(|axis| {
                    let [low, high] = at.data.variables[axis].range;
                    (at.data.column(axis)[self.training[row as usize]] - low) / (high - low)
                });
                panel.add(
                    Mark::dots("probe", vec![tile.at(shares[0], 1.0 - shares[1])], Colour::Ink, 2.2)
                        .outlined(Colour::Card, 1.0),
                );
            }
        }
        add_buttons(&layout, &mut panel);
        [panel, self.slider(at, number, &followed, area.inset(0.0, area.height() - SLIDER + 2.0, 0.0, 0.0))]
    }

    /// The level and place of every input and unit.
    fn units(&self) -> impl Iterator<Item = (usize, usize)> {
        let sizes = [self.features.len()].into_iter().chain(self.layers().iter().map(|layer| layer.units));
        sizes.enumerate().flat_map(|(level, size)| (0..size).map(move |unit| (level, unit)))
    }

    /// The unit whose picture fills the plot, in place of the network's answer.
    pub(super) fn enlarged(&self, at: &At<Self>) -> Option<(usize, usize)> {
        self.units()
            .nth(at.settings.count("unit").checked_sub(1)?)
            .filter(|&(level, _)| level < self.layers().len())
    }

    pub(super) fn picture(&self, grid: &Signals<f32>, level: usize, unit: usize, stride: usize) -> Image {
        let (side, layers) = ((SIDE - 1) / stride + 1, &self.network.layers);
        let is_output = level == self.layers().len();
        let is_chance = if is_output {
            layers.output != Output::Linear
        } else {
            level > 0 && layers.activation == Activation::Sigmoid
        };
        let cell = |cell: usize| {
            let value = grid.value(level, stride * (cell / side * SIDE + cell % side), unit);
            let lean = if is_chance { 2.0 * value - 1.0 } else { value };
            let (colour, lean) = match layers.output {
                Output::Softmax if is_output => (Colour::class(unit), value),
                _ if is_output => (Colour::class(usize::from(lean > 0.0)), lean.abs()),
                _ => (signed_colour(lean), lean.abs()),
            };
            (colour, (210.0 * lean / (0.45 + 0.75 * lean)).min(215.0) as u8)
        };
        Image::Tint { side, cells: (0..side * side).map(cell).collect() }
    }

    /// Widths show the weights or, in the backward step, their gradients.
    fn add_weights(&self, at: &At<Self>, layout: &Layout, followed: usize, panel: &mut Panel) {
        let backward = matches!(at.event, Some(Event::Backward(_)));
        let gradient = scalars::<f32>(&at.state.gradient);
        let steepest = gradient.iter().fold(1e-30, |most: f32, slope| most.max(slope.abs()));
        // Hundreds of curves take too long to paint without a graphics card.
        let kind = if self.weights().count() > 200 { Kind::Line } else { Kind::Link(0) };
        let mut last = None;
        for (number, weight) in self.weights().enumerate() {
            let value = at.state.parameter(weight.index());
            let (size, colour) = match backward {
                true => (f64::from(gradient[weight.index()].abs() / steepest).sqrt(), GRADIENT.colour),
                false => (value.abs() / (value.abs() + 1.4), signed_colour(value)),
            };
            let to = layout.tile(weight.level + 1, weight.unit);
            let mark = if weight.is_bias() {
                let middle = [to.centre()[0], to.high[1] + 3.5];
                let reach = (0.5 * layout.tile * size).max(0.3).copysign(value);
                Mark::line("weight", vec![middle, [middle[0] + reach, middle[1]]], colour, 3.0)
            } else {
                let ends = vec![layout.tile(weight.level, weight.input).at(1.0, 0.5), to.at(0.0, 0.5)];
                let link = Mark::new("weight", kind.clone(), ends, colour, 0.5 + 3.4 * size * size.sqrt());
                Mark { dashed: colour == Colour::Negative, ..link.faded(0.24 + 0.55 * size) }
            };
            let mark = mark.on_tap("weight", (number + 1) as f64).numbered(number);
            if number == followed {
                last = Some(mark);
            } else {
                panel.add(mark);
            }
        }
        if let Some(mark) = last {
            panel.add(Mark {
                name: "followed",
                colour: Colour::Ink,
                size: mark.size + 3.6,
                alpha: 1.0,
                ..mark.clone()
            });
            panel.add(Mark {
                name: if backward { GRADIENT.name } else { MODEL.name },
                size: mark.size + 1.2,
                alpha: 1.0,
                ..mark
            });
        }
    }

    fn slider(&self, at: &At<Self>, number: usize, weight: &Link, area: Rect) -> Panel {
        let value = at.state.parameter(weight.index());
        let mut panel = slider(area, &self.name_weight(weight), digits::show(value, 3), value, 5.0, number);
        if let Some(Event::Backward(_)) = at.event {
            let uphill = 0.8_f64.copysign(scalars::<f32>(&at.state.gradient)[weight.index()].into());
            panel.add(Mark::arrow(GRADIENT.name, [value, 0.0], [value + uphill, 0.0], GRADIENT.colour));
        }
        panel
    }
}

/// Minus and plus above each hidden layer, and at either end for the number of layers.
fn add_buttons(layout: &Layout, panel: &mut Panel) {
    let hidden = &layout.sizes[1..layout.sizes.len() - 1];
    let (y, column) = (panel.area.low[1] + 13.0, layout.centre(1, 0)[0] - layout.centre(0, 0)[0]);
    let mut offer = |name: String, sign, x: f64, sizes: Vec<usize>| {
        let value = sizes.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        panel.buttons.push(Button { name, sign, at: [x, y], key: "layers", value });
    };
    // On a narrow diagram there is room for neither; the sizes can still be typed under More.
    if column < 58.0 {
        return;
    }
    // First, so that it keeps the focus as layers come.
    if hidden.len() < MOST_LAYERS {
        let name = format!(
            "Add a layer after the {}",
            if hidden.is_empty() { "inputs".into() } else { counted(hidden.len(), "hidden layers") }
        );
        offer(
            name,
            "+ layer",
            layout.area.high[0] - 28.0,
            [hidden, &[hidden.last().copied().unwrap_or(4)]].concat(),
        );
    }
    for (index, &size) in hidden.iter().enumerate() {
        let x = layout.centre(index + 1, 0)[0];
        let with = |sizes: &[usize]| [&hidden[..index], sizes, &hidden[index + 1..]].concat();
        let smaller = if size > 1 {
            format!("Remove a unit from layer {}", index + 1)
        } else {
            format!("Remove layer {}", index + 1)
        };
        offer(
            smaller,
            "−",
            if size < MOST_UNITS { x - 14.0 } else { x },
            with(&[size - 1][..usize::from(size > 1)]),
        );
        if size < MOST_UNITS {
            offer(format!("Add a unit to layer {}", index + 1), "+", x + 14.0, with(&[size + 1]));
        }
    }
}
