//! The points in their bands, and the funnel from each band to its mean.

use super::{BAND, FEW, Reversion, groups};
use crate::figures::parts::line;
use crate::figures::prelude::*;
use crate::ml::bands::{Band, Phase as Stage};

impl Reversion {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let [left, right] = scene.halves(0.66, 0.62);
        scene.panels.extend([self.scatter(at, left), self.funnel(at, right)]);
    }

    fn scatter(&self, at: &At<Self>, area: Rect) -> Panel {
        let mut plot = Panel::new(area, scatter::axis(at.data, 0), scatter::axis(at.data, 1).with_grid());
        let (bounds, [x_mean, y_mean], half) = (plot.bounds(), self.banding.means, self.banding.width / 2.0);
        let middle = at.state.band.or(at.state.averaged.last().copied()).map(|band| band.middle);
        let middle = middle.or(self.banding.middles.first().copied()).unwrap_or(x_mean);
        let strength = if at.state.band.is_some() { 0.13 } else { 0.04 };
        plot.add(
            Mark::boxes(
                BAND.name,
                vec![[middle - half, bounds.low[1]], [middle + half, bounds.high[1]]],
                BAND.colour,
            )
            .faded(strength),
        );

        let radius = scatter::dot_radius(&plot, 2 * at.data.len());
        let is_inside = |row: &usize| {
            at.state.band.is_some_and(|band| self.banding.holds(band.middle, at.data.column(0)[*row]))
        };
        plot.add(Mark::dots("points", self.dots.clone(), Colour::class(2), radius).faded(0.4));
        plot.add(
            Mark::dots(
                "inside",
                (0..self.dots.len()).filter(is_inside).map(|row| self.dots[row]).collect(),
                BAND.colour,
                radius,
            )
            .faded(0.8)
            .cutting(),
        );

        let (xs, lean) = ([bounds.low[0], bounds.high[0]], bounds.at(0.12, 0.0)[0]);
        plot.add(
            Mark::line("diagonal", xs.map(|x| [x, x - x_mean + y_mean]).to_vec(), Colour::Soft, 1.1).dashed(),
        );
        plot.add(
            Mark::label("diagonal", [lean, lean - x_mean + y_mean], "just as far out", Colour::Soft)
                .beside(0.8, 0.8),
        );
        plot.add(Mark::line("average", xs.map(|x| [x, y_mean]).to_vec(), Colour::Soft, 1.1));
        plot.add(
            Mark::label("average", [bounds.at(0.01, 0.0)[0], y_mean], "average", Colour::Soft)
                .beside(0.5, -0.5),
        );
        if at.event == Some(&Stage::Correlate) {
            let quarters = vec![[x_mean, y_mean], bounds.high, bounds.low, [x_mean, y_mean]];
            plot.add(Mark::boxes("agreeing", quarters, MODEL.colour).faded(0.08).entering(vec![
                [
                    x_mean, y_mean
                ];
                4
            ]));
        }
        if let Some(fitted) = &at.state.line {
            plot.marks.extend([
                line::mark(MODEL.name, &plot, fitted).entering(vec![[x_mean, y_mean]; 2]),
                line::label(&plot, fitted),
            ]);
        }
        let means = at.state.averaged.iter().map(|band| band.means).collect();
        plot.add(Mark::dots("means", means, MODEL.colour, 4.2).outlined(Colour::Card, 1.3).cutting());
        if let Some(band) = Self::band(at) {
            let expected = [band.means[0], y_mean + self.leads(&band)[0]];
            plot.add(Mark::arrow("shortfall", expected, band.means, Colour::Ink).sized(1.6));
            plot.add(Mark::dots(MODEL.name, vec![band.means], MODEL.colour, 6.0).outlined(Colour::Card, 1.6));
        }
        let foot = bounds.at(0.0, 0.05)[1];
        plot.handles.push(
            Handle::new("The band", [middle, foot], Target::Model(0)).along(0).coloured(BAND.colour, 5.5),
        );
        plot.frame.on_tap = Some(Target::Model(0));
        plot
    }

    /// Each band as a line from how far out it is, to how far out its partners are.
    fn funnel(&self, at: &At<Self>, area: Rect) -> Panel {
        let reach = at.data.variables[0].range.map(|edge| (edge - self.banding.means[0]).abs());
        let (reach, [from, to]) = (reach[0].max(reach[1]), groups(at.settings));
        let sides = Axis::unmarked([-0.45, 1.45]).named(vec![(0.0, from.into()), (1.0, to.into())]);
        let mut panel =
            Panel::new(area, sides, Axis::new("distance from the average", [-reach, reach]).with_grid());
        let ends = |band: &Band| vec![[0.0, self.leads(band)[0]], [1.0, self.leads(band)[1]]];
        panel.add(Mark::segments(
            "sides",
            vec![[0.0, -reach], [0.0, reach], [1.0, -reach], [1.0, reach]],
            Colour::Soft,
            1.0,
        ));
        for band in &at.state.averaged {
            let strength = if band.count < FEW { 0.2 } else { 0.55 };
            panel.add(Mark::line("bands", ends(band), MODEL.colour, 1.6).faded(strength).entering(vec![
                ends(
                    band
                )[0];
                2
            ]));
        }
        if let Some(band) = Self::band(at) {
            panel.add(Mark::line(MODEL.name, ends(&band), MODEL.colour, 2.8));
            for (end, topic, side) in [(ends(&band)[0], BAND, -0.8), (ends(&band)[1], MODEL, 0.8)] {
                panel.add(Mark::dots(topic.name, vec![end], topic.colour, 5.0));
                panel.add(
                    Mark::label(
                        topic.name,
                        end,
                        crate::figures::parts::signed(end[1], 2).replace(' ', ""),
                        topic.colour,
                    )
                    .bold()
                    .beside(side, 0.0),
                );
            }
        }
        panel
    }
}
