//! Three clusterings of the same points, side by side.

use super::{METHODS, STAR, Three};
use crate::figures::parts::groups;
use crate::figures::prelude::*;
use crate::ml::clusters::Metric;

/// How much of the ringed point each group has, as one bar. An outlier squeezes the groups into the other corner.
fn add_shares(plot: &mut Panel, shares: &[f64]) {
    const WIDTH: f64 = 96.0;
    let (corner, mut from) = (plot.bounds().at(1.0, 0.0), -8.0 - WIDTH);
    let words = format!("ringed: {}", percent(shares.iter().copied().fold(0.0, f64::max)));
    let label = Mark::label(STAR.name, plot.nudged(corner, from, -27.0), words, Colour::Ink);
    plot.add(label.sized(12.0).aligned(Align::Start));
    for (group, share) in shares.iter().enumerate() {
        let corners = vec![plot.nudged(corner, from, -8.0), plot.nudged(corner, from + WIDTH * share, -17.0)];
        plot.add(Mark::boxes("shares", corners, Colour::class(group)).numbered(group));
        from += WIDTH * share;
    }
}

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

    fn share(&self, method: usize, centres: &[f64], point: &Point, group: usize) -> f64 {
        if method == 2 {
            self.0.fuzzy.memberships(centres, point)[group]
        } else {
            f64::from(self.group(method, centres, point) == group)
        }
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
        let kind = ["a centre is a mean", "a centre is a real point", "a centre is a weighted mean"][method];
        let corner = plot.nudged(bounds.at(0.0, 1.0), 8.0, 12.0);
        plot.add(Mark::label("axis", corner, kind, Colour::Soft).sized(12.0).aligned(Align::Start));
        // Until the next sharing out, the points keep the colours that the old centres gave them.
        let (centres, old, is_shared) =
            (&self.0.centres(at.state)[method], &at.state.previous[method], at.event.is_some());
        let points = rows::points(at.data);
        if !is_shared {
            plot.add(Mark::dots("points", points.clone(), Colour::Soft, 4.0).faded(0.8));
        }
        for (group, centre) in centres.chunks(2).map(point_of).enumerate() {
            let share = |point: &Point| self.share(method, old, point, group);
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
        for (group, centre) in centres.chunks(2).map(point_of).enumerate() {
            groups::centre(&mut plot, centre, group);
            // Only a medoid is a point, so a mean has a cross in place of a point's shape.
            if method != 1 {
                plot.marks.pop();
                let ends = [[-5.5, 0.0], [5.5, 0.0], [0.0, -5.5], [0.0, 5.5]];
                let ends = ends.map(|[right, down]| plot.nudged(centre, right, down)).into();
                plot.add(Mark::segments("cross", ends, Colour::class(group), 2.4).numbered(group));
            }
        }
        if let Some(&star) = points.first() {
            if is_shared {
                let shares: Vec<f64> =
                    (0..centres.len() / 2).map(|group| self.share(method, old, &star, group)).collect();
                add_shares(&mut plot, &shares);
            }
            plot.add(Mark::rings(STAR.name, vec![star], STAR.colour, 8.0));
            plot.handles.push(
                Handle::new(format!("The ringed point, in {}", METHODS[method].1), star, Target::Row(0))
                    .coloured(Colour::Ink, 0.0),
            );
        }
        plot
    }
}
