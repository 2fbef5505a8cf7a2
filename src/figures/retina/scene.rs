//! The card in hand, the weights as a picture, and a card to draw on.

use super::{CARD, Retina, SIDE, WEIGHTS};
use crate::figures::parts::pixels::{pad, picture};
use crate::figures::parts::{signed, signed_colour};
use crate::figures::prelude::*;
use crate::ml::linear::perceptron::Event;

/// Pixels above a square for its title, and below it for two lines.
const ABOVE: f64 = 22.0;
const BELOW: f64 = 44.0;

/// For the card, the weights and the pad.
fn squares(scene: &Scene) -> [Rect; 3] {
    let [width, height] = scene.size;
    if scene.is_narrow() {
        let small = ((width - 14.0) / 2.0).min(170.0);
        let large = width.min(height - small - 2.0 * ABOVE - BELOW - 24.0);
        [
            Rect::new(width / 2.0 - 7.0 - small, ABOVE, small, small),
            Rect::new(width / 2.0 + 7.0, ABOVE, small, small),
            Rect::new((width - large) / 2.0, small + 2.0 * ABOVE + BELOW, large, large),
        ]
    } else {
        let side = ((width - 60.0) / 3.0).min(height - ABOVE - BELOW);
        [0.5, 1.5, 2.5].map(|place| Rect::around([place * width / 3.0, ABOVE + side / 2.0], side, side))
    }
}

/// A picture with its 400 cells ruled off.
fn retina(panel: &mut Panel, name: &'static str, area: Rect, values: &[f64], ink: Option<Colour>) {
    picture(panel, name, area, values, ink);
    let rules = (1..SIDE).map(|line| line as f64 / SIDE as f64).flat_map(|at| {
        [[at, 0.0], [at, 1.0], [0.0, at], [1.0, at]].map(|[x, y]| area.nearest(area.at(x, y).map(f64::round)))
    });
    panel.add(Mark::segments("cells", rules.collect(), Colour::Card, 1.0).faded(0.75));
}

/// Which way each colour of weight votes.
fn key(panel: &mut Panel, below: Rect, classes: &[String]) {
    for (class, (sign, weight)) in [("−", -1.0), ("+", 1.0)].into_iter().enumerate() {
        let (left, y) = (below.centre()[0] - 64.0 + 62.0 * class as f64, below.high[1] + 32.0);
        panel.add(Mark::card("key", Rect::new(left, y - 5.0, 10.0, 10.0), signed_colour(weight), 1.0));
        let words = format!("{sign} {}", classes[class]);
        panel
            .add(Mark::label("key", [left + 13.0, y], words, Colour::Soft).sized(12.0).aligned(Align::Start));
    }
}

impl Retina {
    /// A tick for each training card: tall and coloured while the weights get it wrong.
    fn deck(&self, at: &At<Self>, panel: &mut Panel, below: Rect) {
        let (cards, floor) = (&self.perceptron.points, below.high[1] + 38.0);
        let pitch = below.width() / cards.len().max(1) as f64;
        for (is_wrong, colour, height) in [(false, Colour::Soft, 3.0), (true, GRADIENT.colour, 12.0)] {
            let is_so = |&row: &usize| {
                (self.perceptron.signs[row] * at.state.unit.score(&cards[row]) <= 0.0) == is_wrong
            };
            let tick = |row: usize| {
                [
                    [below.low[0] + pitch * row as f64, floor - height],
                    [below.low[0] + pitch * (row as f64 + 0.7), floor],
                ]
            };
            panel.add(
                Mark::boxes("deck", (0..cards.len()).filter(is_so).flat_map(tick).collect(), colour)
                    .cutting(),
            );
        }
    }

    fn outcome(at: &At<Self>) -> String {
        match at.event.filter(|_| Self::row(at).is_some()) {
            Some(&Event::Predicted { score, .. }) => Self::answer(at, score),
            Some(Event::Compared { mistaken: false, .. }) => "correct".into(),
            Some(Event::Compared { .. }) => "a mistake".into(),
            Some(Event::Updated { .. }) => "learned".into(),
            None => "an example".into(),
        }
    }

    fn answer(at: &At<Self>, score: f64) -> String {
        format!("score {}: {}{}", say(score), if score == 0.0 { "" } else { "says " }, Self::guess(at, score))
    }

    /// Outlines the mark among the weights, with what is being done to those under it.
    fn stencil(&self, at: &At<Self>, panel: &mut Panel, weights: Rect, row: usize) {
        let mark = at.data.row(row);
        let corner = |far: f64| {
            weights.nearest(
                weights.at((mark[0] + far * mark[2]) / SIDE as f64, (mark[1] + far * mark[3]) / SIDE as f64),
            )
        };
        panel.add(
            Mark::boxes(CARD.name, vec![corner(0.0), corner(1.0)], Colour::Ink)
                .faded(0.0)
                .outlined(Colour::Ink, 1.8),
        );
        let words = match at.event {
            Some(Event::Updated { .. }) => format!("{} each", signed(self.perceptron.signs[row], 1)),
            _ => format!(
                "sum {}",
                say(crate::math::dot(&at.state.unit.weights, &self.perceptron.points[row]) + 0.0)
            ),
        };
        let y =
            if corner(0.0)[1] > weights.centre()[1] { corner(0.0)[1] - 11.0 } else { corner(1.0)[1] + 11.0 };
        let place = weights.inset(32.0, 8.0, 32.0, 8.0).nearest([corner(0.5)[0], y]);
        panel.add(
            Mark::card(
                "tag",
                Rect::around(place, crate::scene::text_width(&words, 12.5) + 8.0, 17.0),
                Colour::Card,
                4.0,
            )
            .cutting(),
        );
        panel.add(Mark::label("tag", place, words, Colour::Ink).bold().cutting());
    }

    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let (unit, squares) = (&at.state.unit, squares(scene));
        let [card, weights, own] = squares.map(|square| square.grown(-1.0));
        let mut panel = Panel::diagram(Rect::new(0.0, 0.0, scene.size[0], scene.size[1]));
        let largest = unit.weights.iter().fold(1.0, |most, weight| weight.abs().max(most));
        let (row, drawn, blank) = (Self::row(at), Self::drawn(at.settings), vec![0.0; SIDE * SIDE]);
        let shown = row.map(|row| &self.perceptron.points[row]).or(self.perceptron.points.first());
        let shades: Vec<f64> = unit.weights.iter().map(|weight| weight / largest).collect();
        retina(&mut panel, CARD.name, card, shown.unwrap_or(&blank), Some(Colour::Ink));
        retina(&mut panel, WEIGHTS.name, weights, &shades, None);
        retina(&mut panel, "own", own, drawn.as_ref().unwrap_or(&blank), Some(Colour::Ink));
        if at.settings.text("task") == "side" {
            panel.add(
                Mark::line("middle", vec![card.at(0.5, 0.0), card.at(0.5, 1.0)], Colour::Soft, 1.0).dashed(),
            );
        }
        row.into_iter().for_each(|row| self.stencil(at, &mut panel, weights, row));
        self.deck(at, &mut panel, card);
        key(&mut panel, weights, at.data.classes());

        let tested = match at.state.mistakes {
            0 => "no guess yet".into(),
            _ => format!("{} on new cards", percent(self.accuracy(unit))),
        };
        let captions: [(String, String); 3] = [
            ("the card".into(), Self::outcome(at)),
            (format!("weights, and bias {}", say(unit.bias)), tested),
            (
                "your card".into(),
                drawn.map_or("draw a mark here".into(), |cells| Self::answer(at, unit.score(&cells))),
            ),
        ];
        for (square, (above, below)) in squares.into_iter().zip(captions) {
            panel.add(Mark::label("title", [square.centre()[0], square.low[1] - 11.0], above, Colour::Soft));
            panel.add(
                Mark::label("caption", [square.centre()[0], square.high[1] + 13.0], below, Colour::Ink)
                    .bold(),
            );
        }
        scene.panels.extend([panel, pad(own, at.settings, "drawing")]);
    }
}
