//! The line with its errors, and what they cost.

use super::{ByHand, WORST};
use crate::figures::parts::line::{self, ERRORS};
use crate::figures::parts::{name_ends, with_margin};
use crate::figures::prelude::*;
use crate::math::argmax;
use crate::ml::linear::Unit;
use crate::ml::linear::swing::Event;

impl ByHand {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let [left, right] = scene.halves(0.62, 0.64);
        let heights = scatter::axis(at.data, 1).with_grid();
        let heights = Axis { range: with_margin(heights.range, 20.0, left.height() - 60.0), ..heights };
        let mut plot = scatter::showing_rows(Panel::new(left, scatter::axis(at.data, 0), heights));
        if self.best.is_some() {
            self.draw_line(at, &mut plot);
        }
        plot.add(Mark::dots(
            "points",
            rows::points(at.data),
            Colour::class(0),
            scatter::dot_radius(&plot, at.data.len()),
        ));
        scene.panels.push(plot);
        scene.panels.extend(self.best().map(|best| self.costs(at, best, right)));
    }

    fn draw_line(&self, at: &At<Self>, plot: &mut Panel) {
        let (line, points) = (self.line(at.state), rows::points(at.data));
        let gaps = line::gaps(&points, &line);
        plot.marks.extend(self.is_squared().then(|| line::squares(plot, &gaps)));
        plot.add(Mark::segments(
            ERRORS.name,
            gaps.clone(),
            Colour::Soft,
            if self.is_squared() { 1.0 } else { 2.0 },
        ));
        if let Some(Event::Measured) = at.event {
            let worst = argmax(&self.costs_of(&line));
            plot.add(Mark::segments(WORST.name, gaps[2 * worst..][..2].to_vec(), WORST.colour, 3.2));
        }
        if let Some(other) = self
            .best
            .as_ref()
            .filter(|_| at.settings.flag("both"))
            .map(|best| &best[usize::from(!self.is_squared())])
        {
            plot.add(Mark { colour: Colour::Ink, ..line::mark("other", plot, other) }.sized(1.4).dashed());
            let x = plot.bounds().at(0.75, 0.0)[0];
            let name = if self.is_squared() { "best by bars" } else { "best by squares" };
            plot.add(Mark::label("other", [x, other.score(&[x])], name, Colour::Ink).clear_of_dots());
        }
        plot.add(line::ghost(plot, &self.fit.design.unit(&at.state.previous)));
        plot.add(line::mark(MODEL.name, plot, &line));
        plot.add(line::label(plot, &line));
        let pins: Vec<Point> = at.state.pins.iter().flatten().map(|&row| points[row]).collect();
        plot.add(Mark::rings("pins", pins, MODEL.colour, 8.5).cutting());
        self.grips.add(plot, &line);
    }

    /// One bar for each point, from left to right, under a line at their mean.
    fn costs(&self, at: &At<Self>, best: &Unit, area: Rect) -> Panel {
        let (costs, x, least) =
            (self.costs_of(&self.line(at.state)), at.data.column(0), self.least_loss().unwrap_or_default());
        let tallest = self.costs_of(best).into_iter().fold(0.0, f64::max);
        let spread = self.fit.kind.cost(self.spread);
        let top = (1.15 * tallest).max(2.7 * spread);
        let title = if self.is_squared() { "area of each square" } else { "length of each bar" };
        let across = Axis {
            title: format!("the {}, from left to right", at.noun),
            ..Axis::unmarked(with_margin([0.0, costs.len() as f64], 76.0, area.width() - 34.0))
        };
        let mut panel = Panel::new(area, across, Axis::new(title, [0.0, top]).with_grid());
        let mut order: Vec<usize> = (0..costs.len()).collect();
        order.sort_unstable_by(|&a, &b| x[a].total_cmp(&x[b]).then(a.cmp(&b)));
        let bar = |place: usize| {
            [[place as f64 + 0.14, 0.0], [place as f64 + 0.86, costs[order[place]].min(2.0 * top)]]
        };
        panel.add(
            Mark::boxes(ERRORS.name, (0..costs.len()).flat_map(bar).collect(), Colour::Soft).faded(0.35),
        );
        if let (Some(Event::Measured), Some(place)) =
            (at.event, order.iter().position(|&row| row == argmax(&costs)))
        {
            panel.add(Mark::boxes(WORST.name, bar(place).to_vec(), WORST.colour).faded(0.7));
        }
        let level = |height: f64| vec![[0.0, height], [costs.len() as f64, height]];
        panel.add(Mark::line("least", level(least), Colour::Ink, 1.3).dashed());
        panel.add(Mark::line(
            "loss",
            level(at.state.loss.min(0.99 * panel.bounds().high[1])),
            MODEL.colour,
            2.4,
        ));
        let [own, best] = [("loss", at.state.loss), ("best", least)]
            .map(|(name, loss)| format!("{name} {}", digits::show(loss, 3)));
        name_ends(
            &mut panel,
            costs.len() as f64,
            &[(least, best, Colour::Ink), (at.state.loss.max(least), own, MODEL.colour)],
        );
        panel
    }
}
