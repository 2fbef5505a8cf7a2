//! Three clusterings of the same points, side by side.

use super::{METHODS, STAR, Three};
use crate::figures::parts::groups;
use crate::figures::prelude::*;
use crate::ml::clusters::Metric;

impl Three {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let [width, height] = scene.size;
        let third = |at: f64| {
            if scene.is_narrow() {
                Rect::new(0.0, at * height / 3.0, width, height / 3.0 - 4.0)
            } else {
                Rect::new(at * (width + 12.0) / 3.0, 0.0, (width - 24.0) / 3.0, height)
            }
        };
        scene.panels = (0..3).map(|method| self.plot(at, third(method as f64), method)).collect();
    }

    fn plot(&self, at: &At<Self>, area: Rect, method: usize) -> Panel {
        let [x, y] = [0, 1]
            .map(|axis| at.data.variables[axis].range)
            .map(|[low, high]| Axis::unmarked([low, high + 0.2 * (high - low)]));
        let mut plot = Panel::new(area.inset(1.0, 14.0, 0.0, 1.0), x, y).with_true_angles();
        plot.area = area;
        let (bounds, is_watched) = (plot.bounds(), Self::watched(at) == method);
        plot.frame.shows_rows = is_watched;
        plot.add(
            Mark::card("frame", bounds, Colour::Card, 0.0)
                .faded(0.0)
                .outlined(if is_watched { Colour::Soft } else { Colour::Rule }, 1.5),
        );
        plot.add(
            Mark::label(
                "heading",
                plot.nudged(bounds.at(0.5, 1.0), 0.0, -10.0),
                METHODS[method].1,
                Colour::Ink,
            )
            .bold(),
        );
        // Until the next sharing out, the points keep the colours that the old centres gave them.
        let (centres, old, is_shared) =
            (&self.0.centres(at.state)[method], &at.state.previous[method], at.event.is_some());
        let points = rows::points(at.data);
        if !is_shared {
            plot.add(Mark::dots("points", points.clone(), Colour::Soft, 4.0).faded(0.8));
        }
        for (group, centre) in centres.chunks(2).map(point_of).enumerate() {
            let share = |point: &Point| {
                if method == 2 {
                    self.0.fuzzy.memberships(old, point)[group]
                } else {
                    f64::from(self.group(method, old, point) == group)
                }
            };
            for (row, point) in
                points.iter().enumerate().filter(|(_, point)| is_shared && share(point) > 0.02)
            {
                let corner = if method == 1 && self.0.metric == Metric::Manhattan {
                    [centre[0], point[1]]
                } else {
                    *point
                };
                let spoke = Mark::line(
                    "spoke",
                    vec![*point, corner, centre],
                    Colour::class(group),
                    0.4 + 0.8 * share(point),
                );
                plot.add(spoke.faded(0.45 * share(point)).numbered(8 * row + group));
                plot.add(
                    Mark::class_dots("points", vec![*point], group, 4.4 * share(point).sqrt())
                        .faded(0.85)
                        .numbered(8 * row + group),
                );
            }
        }
        centres
            .chunks(2)
            .enumerate()
            .for_each(|(group, centre)| groups::centre(&mut plot, point_of(centre), group));
        if let Some(&star) = points.first() {
            plot.add(Mark::rings(STAR.name, vec![star], STAR.colour, 8.0));
            plot.handles.push(
                Handle::new(format!("The ringed point, in {}", METHODS[method].1), star, Target::Row(0))
                    .coloured(Colour::Ink, 0.0),
            );
        }
        plot
    }
}
