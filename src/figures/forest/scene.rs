//! The forest's vote over the plane, and its errors.

use super::{SIDE, Woods};
use crate::figures::parts::bars::{self, Bar};
use crate::figures::parts::held_back::HELD_BACK;
use crate::figures::parts::{partition, probe};
use crate::figures::prelude::*;
use crate::ml::tree::forest::{Phase as Stage, State};
use crate::scene::{Field, Image};

impl Woods {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let ([left, right], state) = (scene.halves(0.62, 0.55), at.state);
        let (mut plot, is_voting) = (scatter::plane(left, at.data), state.next == Stage::Resample);
        // After the first few, flashing each new tree would only hide the vote.
        match state.trees.last().filter(|_| state.next == Stage::Vote && state.voters < 8) {
            Some(tree) => partition::draw(&mut plot, tree, &self.means),
            None => self.shade(state, &mut plot),
        }
        scatter::dots(&mut plot, at.data, &|row| {
            (Some(at.data.target()[row] as usize), !is_voting && state.bag[row] == 0)
        });
        let twice = (0..at.data.len())
            .filter(|&row| state.next == Stage::Grow && state.bag[row] > 1)
            .map(|row| rows::point(at.data, row));
        plot.add(
            Mark::rings("twice", twice.collect(), Colour::Soft, 6.0).outlined(Colour::Soft, 0.9).cutting(),
        );
        let (point, votes) = self.asked(at);
        let class = crate::math::argmax(&votes);
        let text = if state.voters == 0 {
            "a new point".into()
        } else {
            format!("{} of {} say {}", say(votes[class]), state.voters, at.data.classes()[class])
        };
        probe::add(
            &mut plot,
            Some((point, text, if state.voters == 0 { Colour::Ink } else { Colour::class(class) })),
        );

        let [upper, lower] =
            right.split_down(1.0 - (24.0 + 17.0 * self.means.len() as f64) / right.height(), 4.0);
        let names: Vec<&str> =
            at.data.variables[..self.means.len()].iter().map(|feature| feature.name.as_str()).collect();
        let bar = |share: f64| Bar {
            topic: "importance",
            colour: Colour::Soft,
            length: share,
            text: percent(share),
        };
        scene.panels.extend([
            plot,
            self.errors(at, upper),
            bars::draw(
                lower,
                "importance: impurity removed",
                &names,
                Self::importances(state).into_iter().map(bar).collect(),
            ),
        ]);
    }

    /// Each leaf adds its vote at the corners of its box, and running sums then fill the boxes in.
    fn shade(&self, state: &State, plot: &mut Panel) {
        let (bounds, mut leads) = (plot.bounds(), vec![0.0_f32; (SIDE + 1) * (SIDE + 1)]);
        let cell = |corner: Point| {
            plot.frame.shares(corner).map(|share| ((share * SIDE as f64 + 0.5) as usize).min(SIDE))
        };
        for tree in &state.trees[..state.voters] {
            for (node, region) in partition::regions(tree, bounds, &self.means)
                .into_iter()
                .filter(|(node, _)| tree[*node].split.is_none())
            {
                let ([left, bottom], [right, top], vote) =
                    (cell(region.low), cell(region.high), 2.0 * tree[node].tally.prediction() as f32 - 1.0);
                for (x, y, sign) in
                    [(left, bottom, 1.0), (right, bottom, -1.0), (left, top, -1.0), (right, top, 1.0)]
                {
                    leads[y * (SIDE + 1) + x] += sign * vote;
                }
            }
        }
        let mut values = vec![0.0_f32; SIDE * SIDE];
        for y in 0..SIDE {
            let mut along = 0.0;
            for x in 0..SIDE {
                along += leads[y * (SIDE + 1) + x];
                values[y * SIDE + x] = along + if y > 0 { values[(y - 1) * SIDE + x] } else { 0.0 };
            }
        }
        let cells = values
            .iter()
            .map(|&lead| {
                (
                    Colour::class(usize::from(lead > 0.0)),
                    (75.0 * lead.abs() / state.voters.max(1) as f32) as u8,
                )
            })
            .collect();
        plot.add(Mark::image("votes", [bounds.low, bounds.high], Image::Tint { side: SIDE, cells }));
        let middles = Rect::spanning(
            bounds.at(0.5 / SIDE as f64, 0.5 / SIDE as f64),
            bounds.at(1.0 - 0.5 / SIDE as f64, 1.0 - 0.5 / SIDE as f64),
        );
        plot.add(
            Mark::segments(MODEL.name, Field { side: SIDE, values }.zero_line(middles), MODEL.colour, 2.0)
                .cutting(),
        );
    }

    fn errors(&self, at: &At<Self>, area: Rect) -> Panel {
        let (x, y) = (
            Axis::new("trees", [0.0, self.forest.trees.max(4) as f64]),
            Axis::new("wrong, out of bag (%)", [0.0, 32.0]),
        );
        let (mut panel, curve) = (Panel::new(area, x, y.with_grid()), at.trail.path(0));
        panel.add(Mark::dots(
            HELD_BACK.name,
            curve.last().map(|&[x, y]| [x, y.min(31.0)]).into_iter().collect(),
            HELD_BACK.colour,
            4.0,
        ));
        panel.add(Mark::line(HELD_BACK.name, curve, HELD_BACK.colour, 2.0).cutting());
        panel
    }
}
