//! A signal with its levels, or a picture beside its repainting.

use super::Quantiser;
use super::inputs::SIZE;
use crate::figures::parts::line::ERRORS;
use crate::figures::prelude::*;
use crate::ml::kmeans::UNASSIGNED;
use crate::scene::{Button, Image, Raster};

const BINS: usize = 40;

fn painting(panel: &mut Panel, name: &'static str, area: Rect, width: usize, pixels: Vec<[u8; 4]>) {
    let raster = Raster { width, height: pixels.len() / width, pixels };
    panel.add(Mark::image(name, [area.at(0.0, 1.0), area.at(1.0, 0.0)], Image::Pixels(raster)));
}

impl Quantiser {
    pub(super) fn draw_signal(&self, at: &At<Self>, scene: &mut Scene) {
        // Side by side even on a phone, where a finger needs the whole height to place a level.
        let whole = Rect::new(0.0, 0.0, scene.size[0], scene.size[1]);
        let [left, right] = whole.split_across(if scene.is_narrow() { 0.64 } else { 0.74 }, 14.0);
        let (samples, levels) = (at.data.column(0), &at.state.centres);
        let mut plot =
            Panel::new(left, Axis::new("sample", [0.0, samples.len() as f64]), scatter::axis(at.data, 0));
        let labels = self.kmeans.labels(at.state);
        let sent = (0..samples.len())
            .filter(|&row| labels[row] != UNASSIGNED)
            .flat_map(|row| [0.0, 1.0].map(|end| [row as f64 + end, levels[usize::from(labels[row])]]));
        plot.add(Mark::line(
            ERRORS.name,
            samples.iter().enumerate().map(|(row, &value)| [row as f64 + 0.5, value]).collect(),
            Colour::class(0),
            1.6,
        ));
        plot.add(Mark::line(MODEL.name, sent.collect(), MODEL.colour, 1.8));

        let ([low, high], mut counts) = (at.data.variables[0].range, [0.0; BINS]);
        samples.iter().for_each(|value| {
            counts[((BINS as f64 * (value - low) / (high - low)) as usize).min(BINS - 1)] += 1.0
        });
        let (tallest, edge) = (1.05 * counts.into_iter().fold(1.0, f64::max), |bin: usize| {
            lerp(low, high, bin as f64 / BINS as f64)
        });
        let beside = Rect {
            low: [right.low[0], plot.frame.plot.low[1]],
            high: [right.high[0] - 1.0, plot.frame.plot.high[1]],
        };
        let values = Axis::unmarked(plot.frame.axes[1].range);
        let mut tally = Panel::within(right, beside, Axis::new("how often", [0.0, tallest]), values);
        tally.add(
            Mark::boxes(
                "counts",
                (0..BINS).flat_map(|bin| [[0.0, edge(bin)], [counts[bin], edge(bin + 1)]]).collect(),
                Colour::class(0),
            )
            .faded(0.45),
        );
        for (index, &level) in levels.iter().enumerate() {
            plot.add(
                Mark::line("level", vec![[0.0, level], [samples.len() as f64, level]], MODEL.colour, 0.8)
                    .faded(0.4),
            );
            tally.add(Mark::line(MODEL.name, vec![[0.0, level], [tallest, level]], MODEL.colour, 1.4));
            // Staggered, so that close levels can each be grasped.
            tally.handles.push(
                Handle::new(
                    format!("Level {}", index + 1),
                    [tallest * [0.85, 0.55, 0.25][index % 3], level],
                    Target::Model(index),
                )
                .along(1),
            );
        }
        scene.panels.extend([tally, plot]);
    }

    pub(super) fn draw_picture(&self, at: &At<Self>, scene: &mut Scene) {
        let (whole, aspect) =
            (Rect::new(0.0, 0.0, scene.size[0], scene.size[1]), SIZE[0] as f64 / SIZE[1] as f64);
        let (mut panel, pictures) = (Panel::diagram(whole), whole.inset(0.0, 0.0, 0.0, 34.0));
        let halves =
            if scene.is_narrow() { pictures.split_down(0.5, 2.0) } else { pictures.split_across(0.5, 16.0) };
        let colour = |values: [f64; 3]| [values[0] as u8, values[1] as u8, values[2] as u8, 255];
        let palette: Vec<[u8; 4]> = at
            .state
            .centres
            .chunks(3)
            .map(|centre| colour([0, 1, 2].map(|channel| centre[channel] + 0.5)))
            .collect();
        let (columns, labels) =
            ([0, 1, 2].map(|channel| at.data.column(channel)), self.kmeans.labels(at.state));
        let original = (0..at.data.len())
            .map(|row| colour([columns[0][row], columns[1][row], columns[2][row]]))
            .collect();
        let repainted = labels
            .iter()
            .map(|&label| palette.get(usize::from(label)).copied().unwrap_or([128, 128, 128, 50]))
            .collect();
        let captions = ["the picture".into(), format!("in {}", counted(self.kmeans.k, "colours"))];
        for (((half, pixels), caption), name) in
            halves.into_iter().zip([original, repainted]).zip(captions).zip([ERRORS.name, MODEL.name])
        {
            let width = half.width().min(aspect * (half.height() - 20.0));
            let frame = Rect::around(half.inset(0.0, 20.0, 0.0, 0.0).centre(), width, width / aspect);
            panel.add(
                Mark::label("axis", [frame.centre()[0], frame.low[1] - 10.0], caption, Colour::Soft)
                    .sized(12.0),
            );
            panel.add(Mark::card(name, frame, Colour::Wash, 0.0));
            if at.data.len() == SIZE[0] * SIZE[1] {
                painting(&mut panel, "pixels", frame, SIZE[0], pixels);
            }
        }
        if at.data.is_empty() {
            // `site/photo.js` hears it.
            let (sign, key) = ("Choose a photo", Param::PHOTO);
            let (at, value) = (halves[0].centre(), at.settings.text(key).into());
            panel.buttons.push(Button { name: sign.into(), sign, at, key, value });
        }
        let side = (whole.width() / palette.len().max(1) as f64).min(40.0);
        for (index, &swatch) in palette.iter().enumerate() {
            let middle = [
                whole.centre()[0] + side * (index as f64 + 0.5 - palette.len() as f64 / 2.0),
                whole.high[1] - 15.0,
            ];
            painting(&mut panel, "palette", Rect::around(middle, side - 3.0, 24.0), 1, vec![swatch]);
        }
        scene.panels.push(panel);
    }
}
