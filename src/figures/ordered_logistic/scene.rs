//! Each grade's share along the feature, and the parallel lines behind those.

use super::{Graded, ORDERS, log_odds, share_above};
use crate::figures::parts::line::ERRORS;
use crate::figures::prelude::*;
use crate::math::sigmoid;
use crate::ml::descent::Event;

impl Graded {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let [left, right] = scene.halves(0.62, 0.58);
        scene.panels.extend([self.shares(at, left), self.lines(at, right)]);
    }

    fn shares(&self, at: &At<Self>, area: Rect) -> Panel {
        let ticks =
            (0..=4).map(|quarter| f64::from(quarter) / 4.0).map(|share| (share, percent(share))).collect();
        let mut plot = Panel::new(
            area,
            Axis::new(at.data.variables[0].title(), self.range),
            Axis::new("share of miners", [-0.03, 1.0]).named(ticks),
        );
        let (point, [low, high]) = (&at.state.point, self.range);
        if Self::has_curves(at) {
            let curve = |point: &[f64], grade: usize| {
                trace(self.range, &|years| sigmoid(self.log_odds(point, years, grade)))
            };
            let edges = [
                vec![[low, 1.0], [high, 1.0]],
                curve(point, 0),
                curve(point, 1),
                vec![[low, 0.0], [high, 0.0]],
            ];
            for (grade, name) in at.data.classes().iter().enumerate() {
                let colour = Colour::class(
                    ORDERS[0].iter().position(|known| known == name).map_or(0, |known| [2, 1, 3][known]),
                );
                plot.add(Mark::area(
                    "grade",
                    edges[grade].iter().chain(edges[grade + 1].iter().rev()).copied().collect(),
                    colour,
                    0.17,
                ));
                let middle = edges[grade][edges[grade].len() - 1][1]
                    .midpoint(edges[grade + 1][edges[grade + 1].len() - 1][1]);
                plot.add(Mark::label("grade", [high, middle], name, colour).bold().beside(-0.4, 0.0));
            }
            for grade in 0..2 {
                plot.add(
                    Mark::line("ghost", curve(&at.state.previous, grade), MODEL.colour, 1.6).faded(0.22),
                );
                plot.add(Mark::line(MODEL.name, edges[grade + 1].clone(), MODEL.colour, 2.4));
            }
            let gaps = self.groups.iter().flat_map(|&(years, counts)| {
                (0..2).flat_map(move |grade| {
                    [
                        [years, share_above(counts, grade)],
                        [years, sigmoid(self.log_odds(point, years, grade))],
                    ]
                })
            });
            match at.event.filter(|_| at.stop.is_none()) {
                Some(Event::Measured) => {
                    plot.add(Mark::segments(ERRORS.name, gaps.collect(), ERRORS.colour, 1.4))
                }
                Some(Event::Differentiated) => {
                    plot.add(Mark::segments(GRADIENT.name, gaps.collect(), GRADIENT.colour, 2.0))
                }
                Some(Event::Curved) => plot.marks.extend((0..2).map(|grade| {
                    let bend = |years: f64| {
                        crate::ml::linear::Loss::Logistic.bend(self.log_odds(point, years, grade))
                    };
                    Mark::line(GRADIENT.name, trace(self.range, &bend), GRADIENT.colour, 1.6)
                })),
                _ => {}
            }
            for (part, name, grip, grade) in [
                (0, "The upper curve", 1, 0),
                (1, "The lower curve", 1, 1),
                (2, "The steepness of both", 0, 0),
            ] {
                let years = self.grip(grip);
                plot.handles.push(
                    Handle::new(
                        name,
                        [years, sigmoid(self.log_odds(point, years, grade))],
                        Target::Model(part),
                    )
                    .along(1),
                );
            }
        }
        for grade in 0..2 {
            plot.add(Self::dots(
                grade,
                self.groups.iter().map(|&(years, counts)| [years, share_above(counts, grade)]).collect(),
            ));
        }
        plot
    }

    fn dots(grade: usize, points: Vec<Point>) -> Mark {
        Mark { colour: Colour::Ink, ..Mark::class_dots("points", points, grade, 4.0) }
            .outlined(Colour::Card, 1.0)
    }

    /// As log-odds the two curves are parallel lines.
    fn lines(&self, at: &At<Self>, area: Rect) -> Panel {
        let ends = at.data.variables[0].range.map(|years| self.feature(years.max(0.08 * self.range[1])));
        let years = match self.by_logarithm {
            true => Axis::new("years (log scale)", ends)
                .named([5.0, 10.0, 20.0, 50.0].map(|years| (libm::log(years), say(years))).into()),
            false => Axis::new("years", ends),
        };
        let mut panel = Panel::new(area, years, Axis::new("log-odds", [-6.0, 3.0]).with_grid());
        for grade in 0..2 {
            let height = |x: f64| self.fit.objective.log_odds(&at.state.point, &[x])[grade];
            if Self::has_curves(at) {
                panel.add(Mark::line(MODEL.name, ends.map(|x| [x, height(x)]).to_vec(), MODEL.colour, 2.2));
                let (x, name) = (lerp(ends[0], ends[1], 0.55), &at.data.classes()[grade + 1]);
                let text = if grade == 0 { format!("{name} or above") } else { name.clone() };
                panel.add(
                    Mark::label("line", [x, height(x)], text, MODEL.colour)
                        .beside([-0.9, 0.9][grade], [-0.9, 0.9][grade]),
                );
            }
            let seen = self
                .groups
                .iter()
                .map(|&(years, counts)| [self.feature(years), log_odds(share_above(counts, grade))]);
            panel.add(Self::dots(grade, seen.filter(|[_, odds]| odds.is_finite()).collect()));
        }
        panel
    }
}
