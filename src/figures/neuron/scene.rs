//! The cell, the circuit with its sliders, and the four rows as corners of a square.

use super::{INPUT, Neuron, PARTS, REACH};
use crate::figures::parts::scatter::Border;
use crate::figures::parts::signed_colour;
use crate::figures::parts::slider::{self, slider};
use crate::figures::prelude::*;
use crate::ml::logic::{self, ROWS};
use crate::scene::geometry::{add, between, heading, keep_side, times};

impl Neuron {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let [left, right] = scene.halves(0.6, 0.58);
        let [drawings, sliders] = left.split_down(1.0 - slider::HEIGHT / left.height(), 0.0);
        let (mut panel, units) = (Panel::diagram(drawings), &at.state.units);
        let chosen = if units.len() > 1 { at.settings.count("unit") - 1 } else { 0 };
        if units.len() == 1 {
            let [upper, lower] = drawings.split_down(0.45, 0.0);
            Self::cell(at, upper, &mut panel);
            Self::circuit(at, lower, chosen, &mut panel);
        } else {
            Self::circuit(at, drawings, chosen, &mut panel);
        }
        scene.panels.push(panel);
        for (part, (name, value)) in [
            ("w₁", units[chosen].weights[0]),
            ("w₂", units[chosen].weights[1]),
            ("threshold", -units[chosen].bias),
        ]
        .into_iter()
        .enumerate()
        {
            let edge = |part: usize| sliders.at([0.0, 0.31, 0.62, 1.0][part], 0.0)[0];
            let area = Rect::new(edge(part), sliders.low[1], edge(part + 1) - edge(part), sliders.height());
            let mut panel = slider(area, name, say(value), value, REACH, PARTS * chosen + part);
            if units.len() > 1 {
                panel.handles[0].name += &format!(" of unit {}", chosen + 1);
            }
            scene.panels.push(panel);
        }
        scene.panels.push(self.corners(at, right));
    }

    /// Laid out like the unit beneath it, part for part.
    fn cell(at: &At<Self>, area: Rect, panel: &mut Panel) {
        let (event, size) = (Self::event(at), (0.2 * area.height()).min(26.0));
        let fires =
            event.is_some_and(|event| event.compared && logic::answer(&at.state.units, ROWS[event.row]));
        let (body, tip, axon) =
            (area.at(0.5, 0.45), area.at(0.88, 0.45), if fires { MODEL.colour } else { Colour::Soft });
        for (input, height) in [0.2, 0.7].into_iter().enumerate() {
            let (end, is_on) =
                (area.at(0.1, height), event.is_some_and(|event| ROWS[event.row][input] == 1.0));
            let sway = |share: f64| {
                add(between(body, end, share), [0.0, 5.0 * libm::sin(9.0 * share + input as f64)])
            };
            let colour = if is_on { Colour::Ink } else { Colour::Soft };
            panel.add(
                Mark::line(
                    "dendrite",
                    (0..=24).map(|step| sway(f64::from(step) / 24.0)).collect(),
                    colour,
                    3.0,
                )
                .faded(if is_on { 0.9 } else { 0.4 }),
            );
            let twigs = [(0.4, 1.0), (0.6, -1.0), (0.8, 1.0)]
                .into_iter()
                .flat_map(|(share, side)| [sway(share), add(sway(share), [-0.8 * size, 0.55 * side * size])]);
            panel.add(Mark::segments("twigs", twigs.collect(), Colour::Soft, 1.5).faded(0.4));
            panel.add(Mark::dots(INPUT.name, vec![sway(1.0)], colour, 5.0).faded(if is_on {
                1.0
            } else {
                0.4
            }));
        }
        panel.add(Mark::line("axon", vec![body, tip], axon, 3.0).faded(0.6));
        for sheath in 0..3 {
            let middle = between(add(body, [1.3 * size, 0.0]), tip, (f64::from(sheath) + 0.55) / 3.3);
            panel.add(
                Mark::card(
                    "sheath",
                    Rect::around(middle, (tip[0] - body[0] - 1.3 * size) / 3.9, 11.0),
                    axon,
                    5.5,
                )
                .faded(0.35),
            );
        }
        let terminals = [-0.7, 0.0, 0.7]
            .into_iter()
            .flat_map(|angle| [tip, add(tip, times(heading(angle), 0.06 * area.width()))]);
        panel.add(Mark::segments("terminals", terminals.collect(), axon, 2.0).faded(0.6));
        let rim = (0..60)
            .map(|step| f64::from(step) * std::f64::consts::TAU / 60.0)
            .map(|angle| add(body, times(heading(angle), size * (1.0 + 0.13 * libm::cos(5.0 * angle)))));
        panel.add(Mark::area("backing", rim.clone().collect(), Colour::Card, 1.0));
        panel.add(Mark::area("body", rim.collect(), axon, 0.35));
        panel.add(Mark::dots("nucleus", vec![body], axon, 0.3 * size));
        for (share, name) in [(0.14, "synapses"), (0.5, "cell body"), (0.8, "axon")] {
            panel.add(
                Mark::label("part", add(area.at(share, 1.0), [0.0, -9.0]), name, Colour::Soft).sized(12.0),
            );
        }
    }

    fn circuit(at: &At<Self>, area: Rect, chosen: usize, panel: &mut Panel) {
        let (units, event) = (&at.state.units, Self::event(at));
        let inputs = [0.2, 0.8].map(|height| area.at(0.1, height));
        let places = if units.len() == 1 {
            vec![area.at(0.5, 0.5)]
        } else {
            vec![area.at(0.46, 0.2), area.at(0.46, 0.8), area.at(0.77, 0.5)]
        };
        let radius = (0.09 * area.width()).min(0.27 * area.height()).min(34.0);
        let wire = |from: Point, to: Point, weight: f64| {
            Mark::line(MODEL.name, vec![from, to], signed_colour(weight), 0.8 + 1.6 * weight.abs())
                .faded(0.75)
        };
        for (unit, &place) in places.iter().enumerate() {
            for (input, &weight) in units[unit].weights.iter().enumerate() {
                let from = if unit == 2 { places[input] } else { inputs[input] };
                panel.add(wire(from, place, weight));
                let share = if units.len() > 1 && unit < 2 && unit != input { 0.27 } else { 0.48 };
                panel.add(
                    Mark::label(
                        MODEL.name,
                        between(from, place, share),
                        format!("× {}", say(weight)),
                        signed_colour(weight),
                    )
                    .bold()
                    .beside(0.0, if from[1] < area.centre()[1] { -0.7 } else { 0.7 }),
                );
            }
        }
        let (last, exit) = (places[places.len() - 1], area.at(0.97, 0.5));
        panel.add(Mark::arrow("output", last, exit, Colour::Soft).sized(2.0));
        for (input, place) in inputs.into_iter().enumerate() {
            let value = event.map(|event| ROWS[event.row][input]);
            panel.add(
                Mark::dots(
                    INPUT.name,
                    vec![place],
                    if value == Some(1.0) { Colour::Ink } else { Colour::Wash },
                    14.0,
                )
                .outlined(Colour::Ink, 1.2),
            );
            let text = value.map_or(["x₁", "x₂"][input].into(), say);
            panel.add(
                Mark::label("axis", place, text, if value == Some(1.0) { Colour::Card } else { Colour::Ink })
                    .bold()
                    .numbered(100 + input),
            );
        }
        for (unit, &place) in places.iter().enumerate() {
            let reached = event.filter(|event| event.unit >= unit);
            let sum = reached.map(|event| Self::sum(at.state, unit, event.row));
            let fired = reached
                .filter(|event| event.unit > unit || event.compared)
                .and(sum)
                .map(|sum| sum >= -units[unit].bias);
            panel.add(Mark::dots("backing", vec![place], Colour::Card, radius));
            let body = Mark::dots(
                "body",
                vec![place],
                if fired == Some(true) { MODEL.colour } else { Colour::Soft },
                radius,
            )
            .faded(0.25);
            let body = body.outlined(Colour::Ink, if unit == chosen && units.len() > 1 { 2.6 } else { 1.0 });
            panel.add(if units.len() > 1 { body.on_tap("unit", unit as f64 + 1.0) } else { body });
            for (row, text) in [sum.map_or("sum".into(), say), format!("≥ {}?", say(-units[unit].bias))]
                .into_iter()
                .enumerate()
            {
                panel.add(
                    Mark::label("axis", add(place, [0.0, 14.0 * row as f64 - 7.0]), text, Colour::Ink)
                        .sized(12.0)
                        .numbered(110 + 2 * unit + row),
                );
            }
            let name = if units.len() > 1 { format!("unit {}", unit + 1) } else { String::new() };
            let deed = fired.map_or(name, |fired| if fired { "fires: 1" } else { "quiet: 0" }.into());
            let way = if unit == 0 && units.len() > 1 { -1.0 } else { 1.0 };
            panel.marks.extend((!deed.is_empty()).then(|| {
                Mark::label("deed", add(place, [0.0, way * radius]), deed, Colour::Ink).beside(0.0, 0.5 * way)
            }));
        }
    }

    fn corners(&self, at: &At<Self>, area: Rect) -> Panel {
        let [x, y] = ["x₁", "x₂ · it fires in the shade"]
            .map(|title| Axis::new(title, [-0.6, 1.6]).named(vec![(0.0, "0".into()), (1.0, "1".into())]));
        let (mut panel, units) = (Panel::new(area, x, y).squared(), &at.state.units);
        let (bounds, lines) = (panel.bounds(), &units[..units.len().min(2)]);
        // The lines cut the plane into pieces, within each of which the answer is the same.
        for piece in 0..1 << lines.len() {
            let side = |line: usize| if piece >> line & 1 == 1 { 1.0 } else { -1.0 };
            let corners = (0..lines.len()).fold(bounds.corners().to_vec(), |kept, line| {
                keep_side(&kept, &|at| side(line) * (lines[line].score(&at) + 1e-9))
            });
            let fires = units
                .get(2)
                .map_or(piece == 1, |last| logic::fires(last, &[0, 1].map(|line| side(line).max(0.0))));
            panel.add(Mark::area("fires", corners, MODEL.colour, if fires { 0.14 } else { 0.0 }));
        }
        panel.marks.extend(
            lines.iter().map(|line| Mark::line("border", Border::of(line).ends(bounds), MODEL.colour, 2.2)),
        );
        for (row, (corner, wanted)) in ROWS.into_iter().zip(self.circuit.wanted).enumerate() {
            panel.add(
                Mark::class_dots("corner", vec![corner], wanted.into(), 8.0)
                    .outlined(Colour::Card, 1.5)
                    .numbered(row),
            );
            let down = if corner[1] == 0.0 { 1.0 } else { -1.0 };
            let (is_right, wish) =
                (logic::answer(units, corner) == wanted, if wanted { "fire" } else { "quiet" });
            let text = format!("{wish} {}", if is_right { "✓" } else { "✗" });
            panel.add(
                Mark::label(
                    "wanted",
                    panel.nudged(corner, 0.0, 23.0 * down),
                    text,
                    Colour::class(wanted.into()),
                )
                .bold(),
            );
        }
        panel.marks.extend(
            Self::event(at).map(|event| Mark::rings(INPUT.name, vec![ROWS[event.row]], INPUT.colour, 14.0)),
        );
        panel
    }
}
