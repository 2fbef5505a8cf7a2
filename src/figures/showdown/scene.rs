//! A window on each classifier.

use super::{Arena, NAMES, SIDE};
use crate::figures::parts::held_back::HELD_BACK;
use crate::figures::prelude::*;
use crate::ml::showdown::Showdown;
use crate::scene::Image;

impl Arena {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let ([width, height], across) = (scene.size, if scene.is_narrow() { 2 } else { 4 });
        let (track, guess) =
            (Rect::new(160.0, height - 28.0, width - 180.0, 24.0), at.settings.count("guess"));
        let mut slider = Panel::within(
            Rect::new(0.0, height - 28.0, width, 28.0),
            track,
            Axis::unmarked([0.0, 8.0]),
            Axis::unmarked([-1.0, 1.0]),
        );
        slider.add(Mark::line("track", vec![[0.0; 2], [8.0, 0.0]], Colour::Rule, 3.0));
        let text = format!("your guess: {}", NAMES.get(guess.wrapping_sub(1)).unwrap_or(&"none yet"));
        slider.add(
            Mark::label("guess", slider.nudged([0.0; 2], -156.0, 0.0), text, Colour::Ink)
                .sized(12.0)
                .aligned(Align::Start),
        );
        slider.handles.push(
            Handle::new("Your guess", [guess as f64, 0.0], Target::Dial { key: "guess", by_ratios: false })
                .along(0)
                .coloured(Colour::Ink, 5.5),
        );
        let [wide, tall] = [width / across as f64, (height - 30.0) / (8 / across) as f64];
        scene.panels.push(slider);
        scene.panels.extend((0..8).map(|which| {
            self.window(
                at,
                Rect::new(wide * (which % across) as f64, tall * (which / across) as f64, wide, tall),
                which,
            )
        }));
    }

    /// Its border, or for a table its score round by round.
    fn window(&self, at: &At<Self>, area: Rect, which: usize) -> Panel {
        let (entry, is_flat) = (&at.state.entries[which], !self.showdown.probes.is_empty());
        let [x, y] = if is_flat {
            [0, 1].map(|axis| at.data.variables[axis].range)
        } else {
            [[0.7, self.showdown.rounds as f64 + 0.3], [0.5, 1.0]]
        }
        .map(Axis::unmarked);
        let mut panel = Panel::within(area, area.inset(4.0, 21.0, 4.0, 4.0), x, y);
        let (bounds, is_latest) = (
            panel.bounds(),
            at.stop.is_none()
                && at.state.turns.checked_sub(1).is_some_and(|turn| turn % Showdown::ENTRANTS == which),
        );
        let colour = if self.leader(at.state) == Some(which) { MODEL.colour } else { Colour::Ink };
        let (name, edge) = if is_latest {
            (HELD_BACK.name, HELD_BACK.colour)
        } else {
            ("window", if colour == MODEL.colour { colour } else { Colour::Rule })
        };
        panel.add(
            Mark::card(name, bounds, Colour::Card, 0.0)
                .faded(0.0)
                .outlined(edge, 3.0)
                .on_tap("guess", which as f64 + 1.0),
        );
        if !entry.answers.is_empty() {
            let cells = entry.answers.iter().map(|&answer| (Colour::class(answer.into()), 60)).collect();
            panel.add(Mark::image("border", [bounds.low, bounds.high], Image::Tint { side: SIDE, cells }));
        }
        if is_flat {
            for class in 0..2 {
                let own = (0..at.data.len().min(160))
                    .filter(|&row| at.data.target()[row] == class as f64)
                    .map(|row| rows::point(at.data, row));
                panel.add(Mark::class_dots("points", own.collect(), class, 1.7).cutting());
            }
        } else {
            let curve: Vec<Point> = (1..)
                .zip(&entry.right)
                .map(|(round, &right)| [f64::from(round), self.share(right).max(0.51)])
                .collect();
            panel.add(Mark::segments(
                "grid",
                [0.6, 0.7, 0.8, 0.9]
                    .into_iter()
                    .flat_map(|y| [[bounds.low[0], y], [bounds.high[0], y]])
                    .collect(),
                Colour::Rule,
                1.0,
            ));
            let ends = [(1.0, 9.0, "100%"), (0.0, -9.0, "50%")];
            let ends = ends.map(|(up, down, text)| {
                Mark::label(
                    "axis",
                    panel.nudged(bounds.at(1.0 - up, up), 20.0 * (2.0 * up - 1.0), down),
                    text,
                    Colour::Soft,
                )
                .sized(11.0)
            });
            panel.marks.extend(ends);
            panel.marks.extend([
                Mark::line("score", curve.clone(), colour, 2.0).cutting(),
                Mark::dots("score", curve, colour, 2.6).cutting(),
            ]);
        }
        let score = self.accuracy(entry).map(|share| format!(" {}", percent(share))).unwrap_or_default();
        panel.add(
            Mark::label(
                "name",
                panel.nudged(bounds.at(0.5, 1.0), 0.0, -11.0),
                format!("{}{score}", NAMES[which]),
                colour,
            )
            .bold()
            .sized(12.0),
        );
        panel
    }
}
