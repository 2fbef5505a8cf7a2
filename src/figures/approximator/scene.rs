//! The target curve, the network's copy of it, and each unit's part in that.

use super::{Approximator, HEIGHT, KNOWN, UNIT, shape};
use crate::figures::parts::line::ERRORS;
use crate::figures::parts::pixels::pad;
use crate::figures::prelude::*;
use crate::ml::network::Event;

impl Approximator {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let ([left, right], is_drawn) = (scene.halves(0.56, 0.56), at.settings.text("curve") == "drawn");
        let reach = if at.settings.flag("beyond") && !is_drawn { 2.2 * KNOWN } else { KNOWN };
        let [mut sum, mut pieces] = [(left, "the curve, and the network’s"), (right, "each unit’s piece")]
            .map(|(area, title)| {
                Panel::new(
                    area,
                    Axis::new("x", [-reach, reach]),
                    Axis::new(title, [-HEIGHT, HEIGHT]).with_grid(),
                )
            });
        let xs: Vec<f64> = trace([-reach, reach], &|_| 0.0).iter().map(|[x, _]| *x).collect();
        let (signals, last, followed) =
            (self.evaluate(at.state, &xs), self.network().layers.last(), self.followed(at));
        let curve = |level: usize, unit: usize, times: f64| {
            xs.iter()
                .enumerate()
                .map(|(row, &x)| [x, times * signals.value(level, row, unit)])
                .collect::<Vec<_>>()
        };

        if reach > KNOWN {
            sum.add(
                Mark::boxes(
                    "beyond",
                    vec![[-reach, -HEIGHT], [-KNOWN, HEIGHT], [KNOWN, -HEIGHT], [reach, HEIGHT]],
                    Colour::Soft,
                )
                .faded(0.08),
            );
            sum.add(
                Mark::line(
                    "truth",
                    trace([-reach, reach], &|x| shape(at.settings, x).unwrap_or_default()),
                    Colour::class(0),
                    1.2,
                )
                .dashed(),
            );
        }
        let known = self.evaluate(at.state, at.data.column(0));
        let gaps = (0..at.data.len())
            .flat_map(|row| {
                [rows::point(at.data, row), [at.data.column(0)[row], known.value(self.top(), row, 0)]]
            })
            .collect();
        match at.event.filter(|_| at.stop.is_none()) {
            Some(Event::Forward) => sum.add(Mark::segments(ERRORS.name, gaps, Colour::Soft, 1.0)),
            Some(Event::Backward(_)) => sum.add(Mark::segments(GRADIENT.name, gaps, GRADIENT.colour, 1.2)),
            _ => {}
        }
        sum.add(Mark::dots("points", rows::points(at.data), Colour::class(0), 2.6));
        sum.add(Mark::line(MODEL.name, curve(self.top(), 0, 1.0), MODEL.colour, 2.6));

        for unit in (0..last.inputs).filter(|&unit| unit != followed).chain([followed]) {
            let piece = curve(self.top() - 1, unit, at.state.parameter(last.index(unit, 0)));
            let mark = if unit == followed {
                Mark::line(UNIT.name, piece, UNIT.colour, 2.8)
            } else {
                Mark::line("piece", piece, Colour::Soft, 1.2).faded(0.65)
            };
            pieces.add(mark.on_tap("unit", unit as f64 + 1.0).numbered(unit));
        }
        let name = format!("The middle of unit {} of the first layer", followed + 1);
        pieces.handles.push(
            Handle::new(name, [self.middle(at.state, followed), 0.0], Target::Model(followed))
                .along(0)
                .coloured(UNIT.colour, 5.5),
        );
        let plot = sum.frame.plot;
        scene.panels.extend([pieces, sum]);
        scene.panels.extend(is_drawn.then(|| pad(plot, at.settings, "drawing")));
    }
}
