//! All five lines on one plot, each again on a card of its own, and what each charges for a point.

use super::{FiveLines, HOME, NAMES, STAR, margin, wrong};
use crate::figures::parts::scatter::Border;
use crate::figures::prelude::*;
use crate::math::stats::extent;
use crate::ml::lineup::{LEARNERS, Learner};

const COLOURS: [Colour; 5] =
    [Colour::Ink, Colour::Class(3), Colour::Class(7), Colour::Class(2), Colour::Model];
/// Cards show only this many rows, evenly picked.
const MOST_ON_A_CARD: usize = 200;

pub fn draw(at: &At<FiveLines>, scene: &mut Scene) {
    let all = Rect::new(0.0, 0.0, scene.size[0], scene.size[1]);
    let (points, cards, costs, across) = if scene.is_narrow() {
        let [points, rest] = all.split_down(0.36, 2.0);
        let [cards, costs] = rest.split_down(0.48, 6.0);
        (points, cards, costs, 3)
    } else {
        let [upper, cards] = all.split_down(0.66, 0.0);
        let [points, costs] = upper.split_across(0.58, 22.0);
        (points, cards, costs, 5)
    };
    scene.panels.extend([plane(at, points), losses(at, costs)]);
    let down = NAMES.len().div_ceil(across);
    for index in 0..NAMES.len() {
        let corner = |by: usize| {
            cards.at((index % across + by) as f64 / across as f64, (index / across + by) as f64 / down as f64)
        };
        scene.panels.extend(card(at, index, Rect::spanning(corner(0), corner(1)).grown(-3.0)));
    }
}

fn is_new(at: &At<FiveLines>, index: usize) -> bool {
    index + 1 == at.state.len() && at.stop.is_none()
}

fn plane(at: &At<FiveLines>, area: Rect) -> Panel {
    // With room to drag the point far away.
    let has_room = at.settings.text("data") == "clouds";
    let room = match has_room {
        true => [[-5.5, if area.width() < 420.0 { 9.0 } else { 20.5 }], [-5.1, 5.1]],
        false => [0, 1].map(|axis| at.data.variables[axis].range),
    };
    let [x, y] = [0, 1].map(|axis| {
        let Axis { title, range: [low, high], .. } = scatter::axis(at.data, axis);
        Axis::new(title, [low.min(room[axis][0]), high.max(room[axis][1])])
    });
    let mut plot = scatter::showing_rows(Panel::new(area, x, y));
    scatter::dots(&mut plot, at.data, &|row| (Some(at.data.target()[row] as usize), false));
    for (index, line) in FiveLines::lines(at) {
        // LDA's dashes often lie on Adaline's line, which is wide and pale to show from under them.
        let (width, alpha) = if LEARNERS[index] == Learner::Adaline { (5.0, 0.5) } else { (2.0, 1.0) };
        let mark = Mark::line("line", Border::of(line).ends(plot.bounds()), COLOURS[index], width)
            .faded(if is_new(at, index) || at.stop.is_some() { alpha } else { 0.4 * alpha })
            .numbered(index);
        plot.add(if LEARNERS[index] == Learner::Lda { mark.dashed() } else { mark });
    }
    if !at.data.is_empty() {
        let (star, class) = (rows::point(at.data, 0), at.data.target()[0] as usize);
        if has_room && star == point_of(&HOME) && at.stop.is_some() {
            let far = [plot.bounds().at(0.96, 0.0)[0], -2.0];
            plot.add(
                Mark::arrow("hint", plot.nudged(star, 18.0, 3.0), far, Colour::Soft).sized(1.2).faded(0.6),
            );
            plot.add(
                Mark::label("hint", far, "drag it out here", Colour::Soft).sized(12.0).beside(-0.6, 0.9),
            );
        }
        plot.add(Mark::class_dots(STAR.name, vec![star], class, 7.0).outlined(Colour::Ink, 1.6));
        plot.handles
            .push(Handle::new("The marked point", star, Target::Row(0)).coloured(Colour::class(class), 0.0));
    }
    plot
}

/// One learner's line, close up, with its mistakes ringed. The marked point does not widen the view.
fn card(at: &At<FiveLines>, index: usize, area: Rect) -> [Panel; 2] {
    let (data, line) = (at.data, at.state.get(index).and_then(Option::as_ref));
    let mut frame = Panel::diagram(area.grown(2.0));
    let back = Mark::card("card", area, Colour::Wash, 6.0);
    frame.add(if is_new(at, index) { back.outlined(COLOURS[index], 1.4) } else { back });
    let colour = if line.is_some() { COLOURS[index] } else { Colour::Soft };
    let text = |at: Point, text: String| Mark::label("name", at, text, colour).sized(12.0);
    frame
        .add(text([area.low[0] + 7.0, area.low[1] + 11.0], NAMES[index].into()).bold().aligned(Align::Start));
    let is_roomy = area.width() > 150.0;
    let corner = [area.high[0] - 7.0, if is_roomy { area.low[1] + 11.0 } else { area.high[1] - 10.0 }];
    frame
        .marks
        .extend(line.map(|line| text(corner, format!("{} wrong", wrong(data, line))).aligned(Align::End)));

    let [x, y] = [0, 1].map(|axis| {
        let [low, high] = extent(data.column(axis).iter().skip(1).copied()).unwrap_or_default();
        Axis::unmarked([lerp(low, high, -0.12), lerp(low, high, 1.12)])
    });
    let inner = area.inset(4.0, 21.0, 4.0, if is_roomy { 4.0 } else { 18.0 });
    let mut plot = Panel::within(inner, inner, x, y);
    let shown = || (0..data.len()).step_by(data.len().div_ceil(MOST_ON_A_CARD).max(1));
    let radius = if data.len() > 50 || !is_roomy { 1.7 } else { 2.6 };
    line.into_iter().for_each(|line| Border::of(line).shade(&mut plot));
    for class in 0..2 {
        let own = shown().filter(|&row| data.target()[row] == class as f64).map(|row| rows::point(data, row));
        plot.add(
            Mark::class_dots("points", own.collect(), class, radius)
                .faded(if line.is_some() { 0.85 } else { 0.3 })
                .cutting(),
        );
    }
    if let Some(line) = line {
        let mistakes =
            shown().filter(|&row| margin(data, line, row) <= 0.0).map(|row| rows::point(data, row));
        plot.add(
            Mark::rings("mistakes", mistakes.collect(), Colour::Ink, radius + 2.5)
                .outlined(Colour::Ink, 1.0)
                .cutting(),
        );
        plot.add(Mark::line("line", Border::of(line).ends(plot.bounds()), colour, 2.0));
    }
    [frame, plot]
}

fn losses(at: &At<FiveLines>, area: Rect) -> Panel {
    const MARGINS: [f64; 2] = [-3.0, 4.0];
    let mut panel = Panel::new(
        area,
        Axis::new("← wrong side · y × score · right side →", [MARGINS[0] - 0.2, MARGINS[1] + 0.2]),
        Axis::new("what one point costs", [-0.3, 4.8]).with_grid(),
    );
    panel.add(Mark::line("zero", vec![[0.0, -0.3], [0.0, 4.8]], Colour::Soft, 1.0).dashed());
    for (index, line) in FiveLines::lines(at) {
        let Some(loss) = LEARNERS[index].loss() else { continue };
        let (cost, colour) = (|margin: f64| loss.of(margin, 1.0), COLOURS[index]);
        panel.add(Mark::line("loss", trace(MARGINS, &cost), colour, 2.0).traced().numbered(index));
        // Dots that are off the scale line up at its end.
        let own = margin(at.data, line, 0).clamp(MARGINS[0], MARGINS[1] - [0.0, 0.0, 0.0, 0.2, 0.4][index]);
        panel.add(
            Mark::dots(STAR.name, vec![[own, cost(own).min(4.5)]], colour, 5.0)
                .outlined(Colour::Card, 1.4)
                .numbered(index),
        );
        let (x, right, down) =
            [(-0.9, -0.9, 0.5), (3.5, -0.8, -0.3), (0.0, 0.0, 0.0), (1.2, 0.1, -1.1), (-1.1, 0.8, -0.5)]
                [index];
        panel.add(
            Mark::label("name", [x, cost(x)], NAMES[index], colour)
                .sized(12.0)
                .beside(right, down)
                .numbered(index),
        );
    }
    panel
}
