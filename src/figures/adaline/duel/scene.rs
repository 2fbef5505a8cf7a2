//! Both learners' lines, every point's score, and the count of mistakes.

use super::{ADALINE, Duel, PERCEPTRON, Stage};
use crate::figures::adaline::{INPUT, add_points, contour, grip};
use crate::figures::parts::line::ERRORS;
use crate::figures::parts::{name_ends, with_margin};
use crate::figures::prelude::*;
use crate::math::dot;
use crate::scene::geometry::between;

/// Scores beyond this wait at the track's ends.
const REACH: f64 = 2.1;
/// The track shows only this many rows, evenly picked.
const MOST_SCORES: usize = 300;

/// Adds a line, with its name this far along what can be seen of it.
fn add_named(plot: &mut Panel, line: Mark, name: &str, along: f64) {
    let seen =
        if let [first, last] = line.points[..] { plot.bounds().clip_segment(first, last) } else { None };
    let label = seen.map(|[first, last]| {
        Mark::label(line.name, between(first, last, along), name, line.colour).sized(12.0).beside(0.6, -0.6)
    });
    plot.marks.extend([line].into_iter().chain(label));
}

impl Duel {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let ([left, right], design) = (scene.halves(0.6, 0.5), &self.rows().design);
        let mut plot = scatter::plane(left, at.data);
        add_points(&mut plot, at.data, Self::in_hand(at));
        if matches!(at.stop, Some(Stop::Degenerate(_))) {
            return scene.panels.push(plot);
        }
        let [own, rival] = [ADALINE, PERCEPTRON].map(|which| &at.state[which].now);
        for (class, (level, name)) in [(-1.0, "s = −1"), (1.0, "s = +1")].into_iter().enumerate() {
            let aim = Mark::line("aim", contour(&plot, design, &own.point, level), Colour::class(class), 1.2);
            add_named(&mut plot, aim.dashed().numbered(class), name, [0.1, 0.9][class]);
        }
        if Self::in_hand(at).is_some() && own.next == Stage::Pick {
            for (learner, colour) in [(own, MODEL.colour), (rival, Colour::Ink)] {
                plot.add(
                    Mark::line("ghost", contour(&plot, design, &learner.previous, 0.0), colour, 1.6)
                        .faded(0.22)
                        .cutting(),
                );
            }
        }
        // Thin on thick, since both make the same first line.
        let [thick, thin] = [own, rival].map(|learner| contour(&plot, design, &learner.point, 0.0));
        add_named(&mut plot, Mark::line(MODEL.name, thick, MODEL.colour, 3.4), "Adaline", 0.88);
        add_named(&mut plot, Mark::line("perceptron", thin, Colour::Ink, 1.3), "perceptron", 0.07);
        plot.handles.push(grip(&plot, design, &own.point, "Both lines’ starting place".into(), 0));
        let [upper, lower] = right.split_down(0.47, 4.0);
        scene.panels.extend([plot, self.scores(at, upper), self.tallies(at, lower)]);
    }

    /// Each class in a row of its own, being pulled towards its target.
    fn scores(&self, at: &At<Self>, area: Rect) -> Panel {
        let ticks = [-1.0, 0.0, 1.0].map(|score| (score, say(score))).into();
        let scale = Axis::new("Adaline’s score s for each point", [-REACH - 0.1, REACH + 0.1]).named(ticks);
        let mut panel = Panel::new(area, scale, Axis::unmarked([-1.0, 1.0]));
        let rows = self.rows();
        let place = |row: usize| {
            let score = dot(&at.state[ADALINE].now.point, rows.design.row(row));
            [score.clamp(-REACH, REACH), 0.5 * rows.target(row) + 0.56 * ((0.618 * row as f64).fract() - 0.5)]
        };
        panel.add(Mark::line("threshold", vec![[0.0, -1.0], [0.0, 1.0]], MODEL.colour, 1.6));
        for (class, target) in [-1.0, 1.0].into_iter().enumerate() {
            let shown = (0..at.data.len()).step_by(at.data.len().div_ceil(MOST_SCORES).max(1));
            let own = shown.filter(|&row| rows.target(row) == target).map(place);
            panel.add(Mark::class_dots("scores", own.collect(), class, 2.6).faded(0.55));
            panel.add(
                Mark::line("aim", vec![[target, 0.0], [target, target]], Colour::class(class), 1.4).dashed(),
            );
        }
        if let Some(row) = Self::in_hand(at) {
            let here = place(row);
            if at.event != Some(&Stage::Pick) {
                let target = [rows.target(row), here[1]];
                panel.add(Mark::arrow(ERRORS.name, here, target, GRADIENT.colour));
                panel.add(
                    Mark::label(ERRORS.name, between(here, target, 0.5), "error", GRADIENT.colour)
                        .bold()
                        .beside(0.0, 0.6 * target[0]),
                );
            }
            panel.add(Mark::rings(INPUT.name, vec![here], INPUT.colour, 6.0));
        }
        panel
    }

    fn tallies(&self, at: &At<Self>, area: Rect) -> Panel {
        let (budget, now) = (self.contest.0[ADALINE].budget() as f64, at.state[ADALINE].now.seen as f64);
        let learners = [(PERCEPTRON, "perceptron", Colour::Ink), (ADALINE, "Adaline", MODEL.colour)];
        // Before the first point there is no line, and counting everything as wrong would flatten the rest.
        let curves = learners.map(|(which, ..)| {
            at.trail.path(which).into_iter().filter(|[seen, _]| *seen > 0.0).collect::<Vec<_>>()
        });
        let most =
            curves.iter().flatten().fold(0.2 * at.data.len() as f64, |most, [_, wrong]| wrong.max(most));
        let seen = Axis::new("points seen", with_margin([0.0, budget], 92.0, area.width() - 30.0));
        let (mut panel, mut ends) = (
            Panel::new(area, seen, Axis::new("on the wrong side", [0.0, 1.1 * most]).with_grid()),
            Vec::new(),
        );
        for ((which, name, colour), curve) in learners.into_iter().zip(curves) {
            let wrong = self.wrong(&at.state[which]);
            panel.add(Mark::line("tally", curve, colour, 1.6));
            ends.push((wrong as f64, format!("{name} {wrong}"), colour));
        }
        name_ends(&mut panel, now, &ends);
        panel
    }
}
