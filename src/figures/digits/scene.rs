//! The pad and the network's answer, each hidden unit's weights, and the table of test answers.

use super::handwriting::{FULL, SIDE};
use super::{ANSWER, CLASSES, PIXELS, Reader};
use crate::figures::parts::pixels::{pad, picture};
use crate::figures::parts::{signed_colour, training};
use crate::figures::prelude::*;
use crate::figures::sketch;
use crate::math::argmax;
use crate::ml::network::Event;
use crate::scene::Image;
use crate::scene::geometry::add;

fn title(panel: &mut Panel, area: Rect, text: impl Into<String>) -> Rect {
    panel.add(
        Mark::label("axis", add(area.low, [0.0, 8.0]), text, Colour::Soft).sized(12.0).aligned(Align::Start),
    );
    area.inset(0.0, 21.0, 0.0, 0.0)
}

impl Reader {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let whole = Rect::new(0.0, 0.0, scene.size[0], scene.size[1]);
        let [reading, rest] = scene.halves(0.38, 0.35);
        let [weights, table] =
            if scene.is_narrow() { rest.split_down(0.38, 6.0) } else { rest.split_across(0.36, 18.0) };
        let mut panel = Panel::diagram(whole);
        let [left, right] = reading.split_across(0.62, 10.0);
        let paper = title(&mut panel, left, "draw a digit");
        let paper = Rect::new(
            paper.low[0] + 1.0,
            paper.low[1],
            paper.width() - 1.0,
            (1.3 * paper.width()).min(paper.height() - 1.0),
        );
        panel.add(Mark::card("paper", paper, Colour::Wash, 8.0).outlined(Colour::Soft, 0.8));
        self.answer(at, right, &mut panel);
        self.weights(at, weights, &mut panel);
        self.table(at, table, &mut panel);

        let mut pad = pad(paper, at.settings, "drawing");
        for stroke in sketch::strokes(at.settings.text("drawing")) {
            pad.add(Mark::dots("ink", stroke[..1].to_vec(), Colour::Ink, 4.0).cutting());
            pad.add(Mark::line("ink", stroke, Colour::Ink, 8.0).cutting());
        }
        scene.panels.extend([panel, pad]);
    }

    fn answer(&self, at: &At<Self>, area: Rect, panel: &mut Panel) {
        let (image, name) = self.shown(at);
        let (area, chances) = (title(panel, area, name), Self::chances(&self.read(at.state, &image), 0));
        let side = area.width().min(0.34 * area.height()).min(104.0) - 1.0;
        picture(
            panel,
            "image",
            Rect::new(area.low[0], area.low[1], side, side),
            &image.iter().map(|ink| ink / FULL).collect::<Vec<_>>(),
            Some(Colour::Ink),
        );
        let bars = area.inset(0.0, side + 6.0, 4.0, 0.0);
        let bars = Rect::new(bars.low[0], bars.low[1], bars.width(), bars.height().min(200.0));
        for (digit, &chance) in chances.iter().enumerate() {
            let (start, is_answer) = (
                add(bars.at(0.0, (digit as f64 + 0.5) / CLASSES as f64), [16.0, 0.0]),
                digit == argmax(&chances),
            );
            let (name, colour) =
                if is_answer { (ANSWER.name, ANSWER.colour) } else { ("chance", Colour::Soft) };
            panel.add(
                Mark::line(
                    name,
                    vec![start, add(start, [(bars.width() - 16.0) * chance + 0.1, 0.0])],
                    colour,
                    7.0,
                )
                .numbered(digit),
            );
            let label = Mark::label("axis", add(start, [-11.0, 0.0]), digit.to_string(), colour).sized(12.0);
            panel.add(if is_answer { label.bold() } else { label });
        }
    }

    fn weights(&self, at: &At<Self>, area: Rect, panel: &mut Panel) {
        let (area, layer, state) =
            (title(panel, area, "each unit’s weights"), self.network.layers.layers[0], at.state);
        let columns = if area.width() > area.height() { 8 } else { 4 };
        let pitch = (area.width() / columns as f64).min(area.height() / (32 / columns) as f64).floor();
        let largest = (0..PIXELS * layer.units)
            .map(|cell| state.parameter(layer.index(cell % PIXELS, cell / PIXELS)).abs())
            .fold(0.4, f64::max);
        for unit in 0..layer.units {
            let tile = Rect::new(
                area.low[0] + pitch * (unit % columns) as f64,
                area.low[1] + pitch * (unit / columns) as f64,
                pitch,
                pitch,
            )
            .grown(-2.5);
            // An image's rows run upwards.
            let weight = |cell: usize| {
                state.parameter(layer.index((SIDE - 1 - cell / SIDE) * SIDE + cell % SIDE, unit))
            };
            let cells = (0..PIXELS)
                .map(weight)
                .map(|weight| (signed_colour(weight), (420.0 * weight.abs() / largest).min(255.0) as u8))
                .collect();
            panel.add(Mark::image("weights", [tile.low, tile.high], Image::Tint { side: SIDE, cells }));
            training::silence(state, at.event.filter(|_| self.in_hand(at).is_some()), [1, unit], tile, panel);
            let edge = match at
                .event
                .filter(|_| self.in_hand(at).is_some() && state.signals.value(1, 0, unit) > 0.0)
            {
                Some(Event::Forward) => (Colour::Ink, 1.6),
                Some(Event::Backward(_)) => (GRADIENT.colour, 1.8),
                _ => (Colour::Rule, 1.0),
            };
            panel.add(
                Mark::card(
                    if edge.0 == GRADIENT.colour { GRADIENT.name } else { MODEL.name },
                    tile,
                    Colour::Card,
                    0.0,
                )
                .faded(0.0)
                .outlined(edge.0, edge.1)
                .numbered(unit),
            );
        }
    }

    fn table(&self, at: &At<Self>, area: Rect, panel: &mut Panel) {
        let confusion = self.confusion(at.state, at.settings.number("blur"));
        let area = title(
            panel,
            area,
            format!("↓ truth · answer → · {} right", percent(super::share_right(&confusion, &|_| true))),
        );
        let pitch = (area.width().min(area.height()) / (CLASSES as f64 + 0.8)).floor();
        let middle = |answer: f64, truth: f64| add(area.low, [pitch * (answer + 1.3), pitch * (truth + 1.3)]);
        for (truth, answers) in confusion.iter().enumerate() {
            let (place, total) = (truth as f64, answers.iter().sum::<usize>().max(1));
            panel.marks.extend(
                [middle(-0.9, place), middle(place, -0.9)]
                    .map(|at| Mark::label("axis", at, truth.to_string(), Colour::Soft).sized(11.0)),
            );
            for (answer, &count) in answers.iter().enumerate().filter(|(_, count)| **count > 0) {
                let (at, colour) = (
                    middle(answer as f64, place),
                    if answer == truth { Colour::class(2) } else { MODEL.colour },
                );
                panel.add(
                    Mark::card("cell", Rect::around(at, pitch - 1.5, pitch - 1.5), colour, 3.0)
                        .faded(0.14 + 0.36 * (count as f64 / total as f64).sqrt())
                        .numbered(CLASSES * truth + answer),
                );
                panel.add(
                    Mark::label("axis", at, count.min(99).to_string(), Colour::Ink)
                        .sized((0.62 * pitch).min(11.5))
                        .numbered(100 + CLASSES * truth + answer),
                );
            }
        }
    }
}
