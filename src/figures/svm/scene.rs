//! The street and the points that hold it, beside each point's place on the hinge loss.

use super::{ENDS, PAIR, Street};
use crate::figures::parts::scatter::Border;
use crate::figures::prelude::*;
use crate::math::square;
use crate::ml::linear::Loss;
use crate::ml::svm::{Kernel, State};
use crate::scene::geometry::{across, minus, unit};
use crate::scene::{Field, Image};

const SIDE: usize = 81;

/// A border with kerbs where its score is ±`half`.
fn street(plot: &mut Panel, name: &'static str, border: Border, half: f64, colour: Colour) {
    let [first, middle, last] = [-half, 0.0, half]
        .map(|score| Border { offset: border.offset - score, ..border }.ends(plot.bounds()));
    plot.add(Mark::area(name, first.iter().chain(last.iter().rev()).copied().collect(), colour, 0.09));
    plot.marks.extend([first, last].map(|kerb| Mark::line("kerb", kerb, colour, 1.1).dashed()));
    plot.add(Mark::line(name, middle, colour, 2.4));
}

impl Street {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let ([left, right], state) = (scene.halves(0.62, 0.62), at.state);
        let (mut plot, has_data) =
            (scatter::plane(left, at.data).with_true_angles(), !matches!(at.stop, Some(Stop::Degenerate(_))));
        match self.svm.kernel {
            _ if !has_data => {}
            Kernel::Linear if state.rounds == 0 => self.own_street(at, &mut plot),
            Kernel::Linear => {
                street(&mut plot, MODEL.name, Border::of(&self.svm.unit(state)), 1.0, MODEL.colour)
            }
            Kernel::Rbf(gamma) => self.hills(state, gamma, &mut plot),
        }
        scatter::dots(&mut plot, at.data, &|row| {
            (Some(at.data.target()[row] as usize), state.rounds > 0 && state.strengths[row] == 0.0)
        });
        scatter::name_classes(&mut plot, at.data);
        let (strongest, radius) =
            (state.strengths.iter().copied().fold(0.0, f64::max), scatter::dot_radius(&plot, at.data.len()));
        for size in 1..=3 {
            let those = self
                .svm
                .support(state)
                .filter(|&row| (3.0 * state.strengths[row] / strongest).ceil().min(3.0) == f64::from(size));
            let rings = Mark::rings(
                "support",
                those.map(|row| rows::point(at.data, row)).collect(),
                Colour::Ink,
                radius + 1.0 + 1.7 * f64::from(size),
            );
            plot.add(rings.outlined(Colour::Ink, 1.1).cutting());
        }
        if let Some(event) = at.event.filter(|_| at.stop.is_none()) {
            let pair = event.pair.map(|row| rows::point(at.data, row)).to_vec();
            plot.add(Mark::line(PAIR.name, pair.clone(), PAIR.colour, 1.4).faded(if event.moved.is_some() {
                0.3
            } else {
                1.0
            }));
            plot.add(Mark::rings(PAIR.name, pair, PAIR.colour, radius + 9.0));
        }
        // Once there is a street, the thing to try is moving a point.
        if has_data && (state.rounds > 0 || !self.is_linear()) {
            plot.handles.push(
                Handle::new("A point to move", rows::point(at.data, 0), Target::Row(0))
                    .coloured(Colour::class(at.data.target()[0] as usize), 4.0),
            );
        }
        scene.panels.push(plot);
        scene.panels.extend(has_data.then(|| self.hinge(at, right)));
    }

    fn own_street(&self, at: &At<Self>, plot: &mut Panel) {
        let ends = Self::own_line(at);
        let normal = across(unit(minus(ends[1], ends[0])));
        street(
            plot,
            "own",
            Border { normal, offset: -crate::math::dot(&normal, &ends[0]) },
            self.own_width(at).unwrap_or_default() / 2.0,
            Colour::Ink,
        );
        for (end, [x, y]) in ends.into_iter().zip(ENDS) {
            let name = if x == ENDS[0][0] { "One end of your line" } else { "The other end of your line" };
            plot.handles.push(
                Handle::new(name, end, Target::Settings { x: Some(x), y: Some(y), flag: None })
                    .coloured(Colour::Ink, 5.5),
            );
        }
    }

    /// The score over the whole plot. A hill is a bell along x times a bell along y, which saves most of the work.
    fn hills(&self, state: &State, gamma: f64, plot: &mut Panel) {
        let (bounds, mut scores) = (plot.bounds(), vec![self.svm.bias(state) as f32; SIDE * SIDE]);
        for point in self.svm.support(state) {
            let [along, up] = [0, 1].map(|axis| {
                let offset = |step: usize| {
                    self.svm.centre.forward(
                        axis,
                        lerp(bounds.low[axis], bounds.high[axis], step as f64 / (SIDE - 1) as f64),
                    ) - self.svm.points[point][axis]
                };
                (0..SIDE).map(|step| libm::exp(-gamma * square(offset(step))) as f32).collect::<Vec<_>>()
            });
            let rows = scores.as_chunks_mut::<SIDE>().0.iter_mut();
            for (row, height) in rows.zip(up).filter(|(_, height)| *height > 1e-7) {
                let (height, mut cell) =
                    (height * (state.strengths[point] * self.svm.signs[point]) as f32, 0);
                while cell < SIDE {
                    row[cell] += height * along[cell];
                    cell += 1;
                }
            }
        }
        let cells = scores
            .iter()
            .map(|&score| (Colour::class(usize::from(score > 0.0)), (52.0 * score.abs().min(1.2)) as u8))
            .collect();
        plot.add(Mark::image("tint", [bounds.low, bounds.high], Image::Tint { side: SIDE, cells }));
        for (level, width, alpha) in [(-1.0, 0.9, 0.45), (1.0, 0.9, 0.45), (0.0, 2.2, 1.0)] {
            let field = Field { side: SIDE, values: scores.iter().map(|score| score - level).collect() };
            plot.add(
                Mark::segments(MODEL.name, field.zero_line(bounds), MODEL.colour, width)
                    .faded(alpha)
                    .cutting(),
            );
        }
    }

    fn hinge(&self, at: &At<Self>, area: Rect) -> Panel {
        const MARGINS: [f64; 2] = [-1.5, 3.0];
        let mut panel = Panel::new(
            area,
            Axis::new("y × score", MARGINS),
            Axis::new("hinge loss", [-0.25, 2.9]).with_grid(),
        );
        let (cost, margins) = (|margin: f64| Loss::Hinge.of(margin, 1.0), self.svm.margins(at.state));
        panel.add(Mark::boxes("street", vec![[-1.0, -0.25], [1.0, 2.9]], MODEL.colour).faded(0.07));
        panel.add(Mark::line("border", vec![[0.0, -0.25], [0.0, 2.9]], MODEL.colour, 1.2));
        panel.add(Mark::line(
            "hinge",
            [MARGINS[0], 1.0, MARGINS[1]].map(|margin| [margin, cost(margin)]).to_vec(),
            Colour::Ink,
            1.6,
        ));
        for class in 0..2 {
            let own = (0..margins.len())
                .filter(|&row| at.data.target()[row] == class as f64)
                .take(500)
                .map(|row| margins[row].clamp(MARGINS[0], MARGINS[1]));
            let lift = 6.0 * panel.frame.per_pixel()[1] * (2.0 * class as f64 - 1.0);
            panel.add(
                Mark::class_dots(
                    "points",
                    own.map(|margin| [margin, cost(margin) + lift]).collect(),
                    class,
                    3.5,
                )
                .faded(0.5),
            );
        }
        for (x, text, right) in [(0.0, "wrong side", -0.5), (1.0, "safe", 0.5)] {
            panel.add(Mark::label("zone", [x, 2.72], text, Colour::Soft).sized(12.0).beside(right, 0.0));
        }
        panel
    }
}
