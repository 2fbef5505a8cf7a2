//! The plane, tinted by what the network makes of each place.

use super::Playground;
use crate::figures::parts::{GRADIENT, MODEL, scatter};
use crate::figures::{At, rows};
use crate::math::{argmax, digits};
use crate::ml::network::{Event, Output, Signals};
use crate::scene::{Align, Axis, Colour, Field, Image, Mark, Panel, Point, Rect};

/// Points along each side of the grid that the network is drawn from.
pub const SIDE: usize = 61;

impl Playground {
    pub(super) fn draw_output(&self, at: &At<Self>, grid: &Signals<f32>, panel: &mut Panel) {
        if let Some((level, unit)) = self.enlarged(at) {
            panel.add(
                Mark::image(
                    "unit",
                    [panel.bounds().low, panel.bounds().high],
                    self.picture(grid, level, unit, 1),
                )
                .faded(0.6),
            );
        } else if !matches!(at.stop, Some(crate::ml::Stop::Degenerate(_))) {
            self.tint(at, grid, panel);
        }
        let radius = scatter::dot_radius(panel, at.data.len());
        let shown_test = if at.settings.flag("show_test") { &self.test[..] } else { &[] };
        for (rows, held_back) in [(&self.training[..], false), (shown_test, true)] {
            // A quantity is drawn in the two colours of the tint, in three strengths each.
            let group_of = |row: usize| match at.data.classes() {
                [] => (self.target_scaler.forward(0, at.data.target()[row]) * 1.5 + 3.0).clamp(0.0, 5.0)
                    as usize,
                _ => at.data.target()[row] as usize,
            };
            for group in 0..6 {
                let points: Vec<Point> = rows
                    .iter()
                    .filter(|&&row| group_of(row) == group)
                    .map(|&row| rows::point(at.data, row))
                    .collect();
                let (class, alpha) = if at.data.classes().is_empty() {
                    (group / 3, [1.0, 0.6, 0.25, 0.25, 0.6, 1.0][group])
                } else {
                    (group, 0.9)
                };
                let dots = Mark::class_dots("points", points, class, radius).faded(alpha).cutting();
                panel.add(if held_back {
                    Mark { colour: Colour::Card, ..dots }.outlined(Colour::class(class), 1.2)
                } else {
                    dots
                });
            }
        }
        if at.data.classes().first().is_some_and(|name| name.len() > 1) {
            scatter::name_classes(panel, at.data);
        }
        if let Some(Event::Forward | Event::Backward(_)) = at.event {
            let batch: Vec<Point> = at
                .state
                .batch()
                .iter()
                .take(50)
                .map(|&row| rows::point(at.data, self.training[row as usize]))
                .collect();
            panel.add(Mark::rings("first", batch[..1].to_vec(), Colour::Ink, radius + 7.0));
            panel.add(Mark::rings("batch", batch, Colour::Ink, radius + 3.0).outlined(Colour::Ink, 1.2));
        }
    }

    /// The loss on the training points, and on those held back, epoch by epoch.
    pub(super) fn losses(&self, at: &At<Self>, area: Rect) -> Panel {
        let curves = [0, 1].map(|which| at.trail.path(which));
        let [across, up] =
            [0, 1].map(|axis| curves.iter().flatten().fold(1e-9, |most, point| point[axis].max(most)));
        let mut panel = Panel::within(
            area,
            area.inset(0.0, 16.0, 0.0, 1.0),
            Axis::unmarked([0.0, across.max(10.0)]),
            Axis::unmarked([0.0, up]),
        );
        panel.add(Mark::line("floor", vec![[0.0; 2], [across.max(10.0), 0.0]], Colour::Rule, 1.0));
        let kinds = [
            ("training loss", &self.training, Colour::Ink, Align::Start),
            ("test loss", &self.test, GRADIENT.colour, Align::End),
        ];
        for ((name, rows, colour, align), curve) in kinds.into_iter().zip(curves) {
            let Some(score) = self.score(at, rows) else { continue };
            let corner = panel.nudged(panel.bounds().at(f64::from(align == Align::End), 1.0), 0.0, -8.0);
            panel.add(
                Mark::label("loss", corner, format!("{name} {}", digits::show(score.loss, 2)), colour)
                    .sized(12.0)
                    .aligned(align),
            );
            panel.add(Mark::line("losses", curve, colour, 1.4).cutting());
        }
        panel
    }

    fn tint(&self, at: &At<Self>, grid: &Signals<f32>, panel: &mut Panel) {
        let (bounds, top, classes) = (panel.bounds(), self.layers().len(), at.data.classes().len());
        let (output, sharp) = (self.network.layers.output, at.settings.flag("sharp"));
        // For each place: the side that it leans to, and how far, from 0 to 1.
        let lean = |cell: usize| match output {
            Output::Softmax => {
                let chances: Vec<f64> = (0..classes).map(|class| grid.value(top, cell, class)).collect();
                let likeliest = argmax(&chances);
                let rival = chances
                    .iter()
                    .enumerate()
                    .filter(|(class, _)| *class != likeliest)
                    .fold(0.0, |most, (_, &chance)| chance.max(most));
                (likeliest, chances[likeliest] - rival)
            }
            _ => {
                let value = if output == Output::Sigmoid {
                    2.0 * grid.value(top, cell, 0) - 1.0
                } else {
                    grid.value(top, cell, 0) / 2.0
                };
                (usize::from(value > 0.0), value.abs().min(1.0))
            }
        };
        let leans: Vec<(usize, f64)> = (0..SIDE * SIDE).map(lean).collect();
        let strength = if classes == 0 { 130.0 } else { 72.0 };
        let cells = leans
            .iter()
            .map(|&(class, lean)| (Colour::class(class), (strength * if sharp { 1.0 } else { lean }) as u8))
            .collect();
        panel.add(Mark::image("tint", [bounds.low, bounds.high], Image::Tint { side: SIDE, cells }));
        // Each border lies between two classes, so the last class has none of its own to add.
        for class in 0..classes.saturating_sub(1) {
            let values =
                leans.iter().map(|&(own, lean)| if own == class { lean } else { -lean } as f32).collect();
            panel.add(
                Mark::segments("border", Field { side: SIDE, values }.zero_line(bounds), MODEL.colour, 1.8)
                    .cutting(),
            );
        }
    }
}
