//! Small square pictures with crisp pixels, and a pad to draw on.

use super::signed_colour;
use crate::figures::{Settings, sketch};
use crate::scene::geometry::distance_to_segment;
use crate::scene::{Axis, Button, Colour, Handle, Mark, Panel, Point, Rect, Target};

const SHADES: u8 = 6;

/// Adds a picture to a diagram. Values run from −1 to 1, row by row from the top. With no `ink`, the colour shows the sign.
pub fn picture(panel: &mut Panel, name: &'static str, area: Rect, values: &[f64], ink: Option<Colour>) {
    let side = values.len().isqrt();
    let corner = |cell: usize, by: usize| {
        area.at((cell % side + by) as f64 / side as f64, (cell / side + by) as f64 / side as f64)
            .map(f64::round)
    };
    panel.add(Mark::card(name, area, Colour::Wash, 0.0).outlined(Colour::Soft, 0.7));
    for shade in (1..=SHADES).map(f64::from).flat_map(|shade| [shade, -shade]) {
        let is_shade = |&cell: &usize| {
            (values[cell].abs().min(1.0) * f64::from(SHADES) - 0.2).ceil().copysign(values[cell]) == shade
        };
        let cells: Vec<Point> =
            (0..values.len()).filter(is_shade).flat_map(|cell| [corner(cell, 0), corner(cell, 1)]).collect();
        panel.add(
            Mark::boxes("pixels", cells, ink.unwrap_or(signed_colour(shade)))
                .faded(0.95 * shade.abs() / f64::from(SHADES))
                .cutting(),
        );
    }
}

/// A panel that takes strokes into the setting `key`, by pointer or by the arrow keys.
pub fn pad(area: Rect, settings: &Settings, key: &'static str) -> Panel {
    let [x, y] = [0, 1].map(|_| Axis::unmarked([0.0, sketch::SIDE]));
    let mut panel = Panel::within(area, area, x, y);
    let pen = sketch::strokes(settings.text(key)).pop().and_then(|mut stroke| stroke.pop());
    panel.handles.push(
        Handle::new(
            "The pen, which Shift lifts",
            pen.unwrap_or([0.3 * sketch::SIDE, 0.8 * sketch::SIDE]),
            Target::Sketch(key),
        )
        .coloured(Colour::Ink, 2.5),
    );
    if pen.is_some() {
        // Above the pad, where it cannot take the start of a stroke.
        let corner = panel.nudged([sketch::SIDE; 2], -24.0, -12.0);
        panel.buttons.push(Button {
            name: "Clear the drawing".into(),
            sign: "Clear",
            at: corner,
            key,
            value: String::new(),
        });
    }
    panel
}

/// Whether a pen of this radius, drawn along the strokes, would cover a point.
pub fn is_inked(strokes: &[Vec<Point>], radius: f64, at: Point) -> bool {
    strokes.iter().any(|stroke| {
        (0..stroke.len())
            .any(|end| distance_to_segment(at, stroke[end.saturating_sub(1)], stroke[end]) <= radius)
    })
}
