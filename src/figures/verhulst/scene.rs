//! The census with its curve, and how growth slows with crowding.

use super::{CEILING, MIDPOINT, Verhulst};
use crate::figures::parts::line::ERRORS;
use crate::figures::prelude::*;
use crate::ml::descent::Event;
use crate::ml::growth::size_at;

impl Verhulst {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let [left, right] = scene.halves(0.64, 0.62);
        scene.panels.extend([self.census(at, left), self.crowding(at, right)]);
    }

    fn census(&self, at: &At<Self>, area: Rect) -> Panel {
        let ([first, last], [low, high]) = (at.data.variables[0].range, at.data.variables[1].range);
        let years = [first, lerp(first, last, 1.36)];
        let sizes =
            Axis::new(at.data.variables[1].title(), [low.min(0.0), lerp(low, high, 1.75)]).with_grid();
        let mut plot = scatter::showing_rows(Panel::new(area, Axis::new("year", years), sizes));
        let (bounds, point, until) = (plot.bounds(), &at.state.point, at.settings.number("until"));
        plot.add(
            Mark::boxes(
                "future",
                vec![[until + 3.0, bounds.low[1]], [bounds.high[0].max(until + 3.0), bounds.high[1]]],
                Colour::Soft,
            )
            .faded(0.07),
        );
        if Self::has_curve(at) {
            self.draw_curve(at, &mut plot);
            let ceiling = [bounds.at(0.45, 0.0)[0], point[0]];
            plot.handles.push(Handle::new("The ceiling", ceiling, Target::Model(CEILING)).along(1));
            plot.handles.push(
                Handle::new("The midpoint", [point[2], point[0] / 2.0], Target::Model(MIDPOINT)).along(0),
            );
        }
        plot.add(Mark::class_dots("points", self.fit.objective.counts.clone(), 0, 3.8).cutting());
        if at.stop.is_some() {
            plot.add(Mark::class_dots("later", self.later.clone(), 1, 4.2).cutting());
            if let Some((census, forecast)) = self.forecast(at.state).filter(|_| Self::has_curve(at)) {
                plot.add(Mark::line("miss", vec![census, [census[0], forecast]], Colour::class(1), 1.6));
                plot.add(
                    Mark::label("later", census, "what happened", Colour::class(1)).bold().beside(-0.9, -0.5),
                );
            }
        }
        let edge = [until, bounds.at(0.0, 0.06)[1]];
        plot.add(Mark::label("future", edge, "forecast →", Colour::Soft).beside(1.6, 0.0));
        plot.handles.push(
            Handle::new("The last year fitted", edge, Target::Dial { key: "until", by_ratios: false })
                .along(0)
                .coloured(Colour::Ink, 5.5),
        );
        plot
    }

    fn draw_curve(&self, at: &At<Self>, plot: &mut Panel) {
        let (bounds, point, years) = (plot.bounds(), &at.state.point, plot.frame.axes[0].range);
        let gaps = self
            .fit
            .objective
            .counts
            .iter()
            .flat_map(|&[year, size]| [[year, size], [year, size_at(point, year)]])
            .collect();
        match at.event.filter(|_| at.stop.is_none()) {
            Some(Event::Measured) => plot.add(Mark::segments(ERRORS.name, gaps, ERRORS.colour, 1.5)),
            Some(Event::Differentiated | Event::Curved) => {
                plot.add(Mark::segments(GRADIENT.name, gaps, GRADIENT.colour, 1.8))
            }
            _ => {}
        }
        if let Some(Event::Curved) = at.event {
            let nudged = |which: usize, by: f64| {
                (0..3).map(|index| point[index] + if index == which { by } else { 0.0 }).collect::<Vec<_>>()
            };
            for other in
                [nudged(0, 0.1 * point[0]), nudged(1, 0.25 * point[1]), nudged(2, 0.05 * bounds.width())]
            {
                plot.add(
                    Mark::line(
                        GRADIENT.name,
                        trace(years, &|year| size_at(&other, year)),
                        GRADIENT.colour,
                        1.1,
                    )
                    .faded(0.6),
                );
            }
        }
        if at.settings.flag("unchecked") {
            let unchecked = |year: f64| point[0] * libm::exp((point[1] * (year - point[2])).min(9.0));
            plot.add(Mark::line("unchecked", trace(years, &unchecked), Colour::Ink, 1.4).dashed());
            let year = point[2] - 0.4 / point[1].max(1e-9);
            plot.add(
                Mark::label("unchecked", [year, unchecked(year)], "no ceiling", Colour::Ink)
                    .beside(-0.9, 0.0),
            );
        }
        plot.add(
            Mark::line("ceiling", years.map(|year| [year, point[0]]).to_vec(), MODEL.colour, 1.2).dashed(),
        );
        let corner = [bounds.at(0.01, 0.0)[0], point[0].min(bounds.at(0.0, 0.99)[1])];
        plot.add(
            Mark::label(
                "ceiling",
                corner,
                format!("ceiling K = {}", digits::show(point[0], 3)),
                MODEL.colour,
            )
            .bold()
            .beside(0.4, 0.5),
        );
        plot.add(
            Mark::line("ghost", trace(years, &|year| size_at(&at.state.previous, year)), MODEL.colour, 1.8)
                .faded(0.22),
        );
        plot.add(Mark::line(MODEL.name, trace(years, &|year| size_at(point, year)), MODEL.colour, 2.6));
    }

    /// Verhulst's idea: growth per head falls in a straight line, and reaches zero at the ceiling.
    fn crowding(&self, at: &At<Self>, area: Rect) -> Panel {
        let (point, high) = (&at.state.point, 1.7 * at.data.variables[1].range[1].abs());
        let sizes = Axis::new(at.data.variables[1].title(), [0.0, high]);
        let mut panel = Panel::new(area, sizes, Axis::new("growth (% a year)", [0.0, 3.6]).with_grid());
        let growth = |pair: &[Point]| {
            [
                pair[0][1].midpoint(pair[1][1]),
                100.0 * libm::log(pair[1][1] / pair[0][1]) / (pair[1][0] - pair[0][0]),
            ]
        };
        let between = |censuses: &[Point]| {
            censuses.windows(2).map(growth).filter(|[_, rate]| crate::math::is_tame(*rate)).collect()
        };
        panel.add(Mark::class_dots("points", between(&self.fit.objective.counts), 0, 3.4).cutting());
        if at.stop.is_some() {
            let later: Vec<Point> =
                self.fit.objective.counts.last().into_iter().chain(&self.later).copied().collect();
            panel.add(Mark::class_dots("later", between(&later), 1, 3.8).cutting());
        }
        if Self::has_curve(at) {
            panel.add(Mark::line(
                MODEL.name,
                vec![[0.0, 100.0 * point[1]], [point[0], 0.0]],
                MODEL.colour,
                2.4,
            ));
            let corner = panel.nudged(panel.bounds().high, -6.0, 12.0);
            panel.add(
                Mark::label(MODEL.name, corner, "growth = r (1 − P / K)", MODEL.colour)
                    .bold()
                    .aligned(Align::End),
            );
        }
        panel
    }
}
