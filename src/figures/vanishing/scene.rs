//! The blame at each layer, each unit's slope, and the dial for the starting weights.

use super::{POWERS, SLOPES, Vanishing, WIDTH};
use crate::figures::prelude::*;
use crate::ml::network::{Event, Signals};

impl Vanishing {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let [left, right] = scene.halves(0.58, 0.5);
        let [units, gain] = right.split_down(1.0 - 58.0 / right.height(), 0.0);
        scene.panels.extend([
            self.bars(at, left),
            self.units(at, &self.evaluate(at.state, &self.inputs), units),
            Self::gain(at, gain),
        ]);
    }

    fn bars(&self, at: &At<Self>, area: Rect) -> Panel {
        let ticks = (-3..=1)
            .map(|step| f64::from(3 * step))
            .map(|power| (power, digits::show(crate::math::ten_to(power), 1)))
            .collect();
        let mut panel = Panel::new(
            area,
            self.layer_axis("← blame passes back through the layers"),
            Axis::new("size of the blame δ (log scale)", POWERS).named(ticks).with_grid(),
        );
        let Some(reached) = at.state.reached.or((at.stop == Some(Stop::Diverged)).then_some(1)) else {
            return panel;
        };
        let is_passing = matches!(at.event, Some(Event::Backward(_)));
        for level in reached..=self.top() {
            let (blame, x) = (self.relay.blame(at.state, level), level as f64);
            let (top, is_front) = (libm::log10(blame).clamp(POWERS[0] + 0.05, POWERS[1]), level == reached);
            let bar =
                Mark::boxes(GRADIENT.name, vec![[x - 0.36, POWERS[0]], [x + 0.36, top]], GRADIENT.colour)
                    .faded(if is_front && is_passing { 0.95 } else { 0.5 });
            panel.add(bar.entering(vec![[x - 0.36, POWERS[0]], [x + 0.36, POWERS[0]]]).numbered(level));
            if is_front || level == self.top() {
                panel.add(
                    Mark::label("size", [x, top], digits::show(blame, 2), GRADIENT.colour)
                        .bold()
                        .beside(0.0, -0.7)
                        .numbered(usize::from(is_front)),
                );
            }
        }
        panel
    }

    fn units(&self, at: &At<Self>, signals: &Signals<f32>, area: Rect) -> Panel {
        let layers = Axis { range: [0.3, self.top() as f64 - 0.3], ..self.layer_axis("layer") };
        let mut panel = Panel::new(
            area,
            layers,
            Axis {
                title: "each unit’s slope · darker is steeper".into(),
                ..Axis::unmarked([-0.6, WIDTH as f64 - 0.4])
            },
        );
        let [across, down] = panel.frame.per_pixel().map(|units| 1.0 / units);
        let (radius, dead) = ((0.4 * across.min(down)).min(11.0), self.dead(signals));
        let is_feeding = matches!(at.event, Some(Event::Forward));
        let slopes: Vec<(Point, f64)> = (0..(self.top() - 1) * WIDTH)
            .map(|cell| (cell / WIDTH + 1, cell % WIDTH))
            .map(|(level, unit)| ([level as f64, unit as f64], self.slope(signals, level, unit)))
            .collect();
        for shade in 0..=8 {
            let those = slopes
                .iter()
                .filter(|(_, slope)| (8.0 * slope).round() == f64::from(shade))
                .map(|(place, _)| *place);
            panel.add(
                Mark::dots(
                    SLOPES.name,
                    those.collect(),
                    if is_feeding { Colour::Ink } else { Colour::Soft },
                    radius,
                )
                .faded(0.06 + 0.1 * f64::from(shade))
                .cutting(),
            );
        }
        let crosses = dead.into_iter().map(|(level, unit)| [level as f64, unit as f64]).collect();
        panel.add(
            Mark::new(
                "dead",
                crate::scene::Kind::Dots(crate::scene::Glyph::Cross),
                crosses,
                MODEL.colour,
                0.7 * radius,
            )
            .cutting(),
        );
        panel
    }

    fn gain(at: &At<Self>, area: Rect) -> Panel {
        let ticks = [0.1, 1.0, 10.0].map(|gain| (libm::log10(gain), format!("× {}", say(gain)))).into();
        let mut panel = Panel::within(
            area,
            area.inset(20.0, 22.0, 20.0, 18.0),
            Axis::new("", [-1.0, 1.0]).named(ticks),
            Axis::unmarked([-1.0, 1.0]),
        );
        let gain = at.settings.number("gain");
        panel.add(Mark::line("track", vec![[-1.0, 0.0], [1.0, 0.0]], Colour::Rule, 3.0));
        panel.add(
            Mark::label(
                "heading",
                panel.nudged([-1.0, 1.0], -20.0, -13.0),
                format!("starting weights: {} × the usual size", say(gain)),
                Colour::Ink,
            )
            .sized(12.0)
            .aligned(Align::Start),
        );
        panel.handles.push(
            Handle::new(
                "The starting weights’ size, as a power of ten",
                [libm::log10(gain), 0.0],
                Target::Dial { key: "gain", by_ratios: true },
            )
            .along(0)
            .coloured(Colour::Ink, 5.5),
        );
        panel
    }
}
