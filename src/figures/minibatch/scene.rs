//! The line among its points, each batch size's path down the bowl, and the loss against the points seen.

use super::{BATCH, Batches, Stage};
use crate::figures::parts::{line, name_ends, path, with_margin};
use crate::figures::prelude::*;
use crate::ml::descent::Objective;

impl Batches {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let all = Rect::new(0.0, 0.0, scene.size[0], scene.size[1]);
        let [upper, lower] = all.split_down(if scene.is_narrow() { 0.7 } else { 0.58 }, 0.0);
        let [points, bowl] =
            if scene.is_narrow() { upper.split_down(0.46, 0.0) } else { upper.split_across(0.52, 22.0) };
        let (mut plot, mut map) =
            (self.plots.scatter(points, at.data), self.plots.map(bowl, ["tilt a", "height b"], true));
        // Headroom for the line's equation.
        let [low, high] = plot.frame.axes[1].range;
        plot.frame.axes[1].range[1] = lerp(low, high, 1.12);
        if self.plots.best.is_some() {
            self.draw_fit(at, &mut plot, &mut map);
            scene.panels.push(self.costs(at, lower));
        }
        scene.panels.extend([plot, map]);
    }

    fn name(&self, at: &At<Self>, runner: usize) -> (String, Colour) {
        let (name, colour) = match self.contest.0[runner].batch {
            batch if batch >= at.data.len() => ("all at once".into(), Colour::class(0)),
            batch => (format!("{batch} at a time"), Colour::class(1)),
        };
        (name, if runner == 0 { MODEL.colour } else { colour })
    }

    fn draw_fit(&self, at: &At<Self>, plot: &mut Panel, map: &mut Panel) {
        let (now, objective) = (&at.state[0].now, &self.own().objective);
        let (fitted, here) = (objective.design.unit(&now.point), point_of(&now.point));
        if at.event.is_some() && at.stop.is_none() {
            let batch: Vec<Point> = now.batch().iter().map(|&row| self.plots.dot(row as usize)).collect();
            if now.next == Stage::Step {
                plot.add(
                    Mark::segments(GRADIENT.name, line::gaps(&batch, &fitted), GRADIENT.colour, 1.3)
                        .faded(0.8)
                        .cutting(),
                );
            }
            let radius = if batch.len() > 60 { 2.2 } else { 3.8 };
            plot.add(Mark::dots(BATCH.name, batch, BATCH.colour, radius).cutting());
        }
        plot.marks.extend([
            line::ghost(plot, &objective.design.unit(&now.previous)),
            line::mark(MODEL.name, plot, &fitted),
            line::label(plot, &fitted),
        ]);

        for runner in 1..at.state.len() {
            let (colour, there) = (self.name(at, runner).1, point_of(&at.state[runner].now.point));
            map.add(Mark::line("rival", at.trail.path(runner), colour, 1.0).faded(0.7).cutting());
            map.add(Mark::dots("rival", vec![there], colour, 4.0).outlined(Colour::Card, 1.0));
        }
        path::trail(map, at.trail.path(0), Colour::Ink);
        if at.event == Some(&Stage::Slope) {
            let mut whole = [0.0; 2];
            objective.gradient(&now.point, &mut whole);
            map.add(Mark::arrow("whole", here, path::tip(map, here, whole), Colour::Soft).sized(1.8));
            path::uphill(map, here, point_of(&now.gradient));
        }
        map.add(Mark::dots(MODEL.name, vec![here], MODEL.colour, 5.0));
        map.handles.push(Handle::new("The line’s tilt and height", here, Target::Model(0)));
        map.frame.on_tap = Some(Target::Model(0));
    }

    fn costs(&self, at: &At<Self>, area: Rect) -> Panel {
        let (budget, first) =
            (self.own().budget() as f64, at.state[0].curve[0][1].max(2.0 * self.least_loss));
        let (low, high) = (libm::log10(self.least_loss), libm::log10(first));
        let ticks = (-3..6)
            .flat_map(|power| [1.0, 3.0].map(|leading| leading * crate::math::ten_to(power.into())))
            .map(|loss| (libm::log10(loss), say(loss)))
            .collect();
        let losses = Axis::new(
            "loss (log scale) · dashed is the least",
            [lerp(low, high, -0.1), lerp(low, high, 1.1)],
        )
        .named(ticks);
        let seen = Axis::new("points seen", with_margin([0.0, budget], 84.0, area.width() - 36.0));
        let (mut panel, mut ends, now) =
            (Panel::new(area, seen, losses), Vec::new(), at.state[0].now.seen as f64);
        panel.add(Mark::line("least", vec![[0.0, low], [budget, low]], Colour::Ink, 1.0).dashed());
        for (index, (entry, runner)) in at.state.iter().zip(&self.contest.0).enumerate().rev() {
            let mut curve: Vec<Point> = entry
                .curve
                .iter()
                .map(|&[seen, loss]| [seen, libm::log10(loss.clamp(1e-300, 1e100))])
                .collect();
            let ((name, colour), last) = (self.name(at, index), curve[curve.len() - 1][1]);
            if runner.batch >= at.data.len() {
                // Nothing changes until a whole pass is done.
                let stair = |(at, &[seen, loss]): (usize, &Point)| {
                    [[seen, curve[at.saturating_sub(1)][1]], [seen, loss]]
                };
                curve = curve.iter().enumerate().flat_map(stair).chain([[now, last]]).collect();
            }
            ends.push((last, name, colour));
            panel
                .add(Mark::line("runner", curve, colour, if index == 0 { 2.2 } else { 1.3 }).numbered(index));
        }
        name_ends(&mut panel, now, &ends);
        panel
    }
}
