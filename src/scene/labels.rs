//! Finds room for labels, so that none overlaps another or is cut off.

use super::geometry::{add, distance, headings, times, unit};
use super::{Align, Colour, Kind, Label, Mark, Placement, Point, Rect};

/// A little more than any common sans-serif needs. Measuring would force a page layout, and posters
/// are made with no page at all.
pub fn text_width(text: &str, size: f64) -> f64 {
    let width = |letter| match letter {
        ' ' | '.' | ',' | ':' | ';' | 'i' | 'l' | 'j' | '’' | '·' => 0.3,
        'f' | 't' | 'r' | '(' | ')' | '-' | '₁' | '₂' | '²' => 0.42,
        'm' | 'w' | 'M' | 'W' | '%' | '→' | '↑' => 0.92,
        'A'..='Z' | '=' | '+' | '−' | '≤' | '×' => 0.7,
        _ => 0.61,
    };
    size * text.chars().map(width).sum::<f64>()
}

pub(super) fn extent(at: Point, label: &Label, size: f64) -> Rect {
    let width = text_width(&label.text, size) * if label.bold { 1.04 } else { 1.0 };
    let lead = match label.align {
        Align::Start => 0.0,
        Align::Middle => width / 2.0,
        Align::End => width,
    };
    Rect::new(at[0] - lead, at[1] - 0.55 * size, width, 1.1 * size)
}

/// Settles one panel's labels, given in pixels. One that finds no room is left out.
pub(super) fn place(marks: &mut Vec<Mark>, plot: Rect, knobs: &[Point]) {
    // Dots that glide would push a label about from step to step.
    let is_dots = |mark: &&Mark| matches!(mark.kind, Kind::Dots(_)) && !mark.glides;
    let coloured =
        |mark: &Mark| mark.points.iter().map(|&dot| (dot, mark.colour.as_text())).collect::<Vec<_>>();
    let dots: Vec<(Point, Colour)> = marks.iter().filter(is_dots).flat_map(coloured).collect();
    let is_line = |mark: &&Mark| mark.kind == Kind::Line && mark.alpha > 0.3 && mark.colour != Colour::Rule;
    let lines: Vec<Vec<Point>> = marks.iter().filter(is_line).map(|mark| mark.points.clone()).collect();
    let mut taken: Vec<Rect> = Vec::new();
    // Labels that stay put choose first, so that moving ones give way to them.
    for round in 0..3 {
        if round == 2 {
            taken.extend(knobs.iter().map(|&knob| Rect::around(knob, 13.0, 13.0)));
        }
        marks.retain_mut(|mark| {
            let Kind::Label(label) = &mut mark.kind else { return true };
            let spot = match (round, label.placement) {
                (0, Placement::Fixed) => Some((mark.points[0], label.align)),
                (1, Placement::Clear) => {
                    let hides = |rect: Rect| {
                        clutter(rect, mark.colour, &dots) + 50.0 * f64::from(is_crossed(rect, &lines))
                    };
                    clearest(mark.points[0], label, mark.size, plot, &taken, &hides)
                }
                (2, Placement::Beside(side)) => {
                    let find = |lines| beside(mark.points[0], side, label, mark.size, plot, &taken, lines);
                    find(if side == [0.0; 2] { &[] } else { &lines }).or_else(|| find(&[]))
                }
                _ => return true,
            };
            let Some((at, align)) = spot else { return false };
            (mark.points[0], label.align) = (at, align);
            taken.push(extent(at, label, mark.size));
            true
        });
    }
}

fn fits(rect: Rect, plot: Rect, taken: &[Rect]) -> bool {
    plot.contains(rect.low)
        && plot.contains(rect.high)
        && !taken.iter().any(|other| other.grown(1.5).overlaps(&rect))
}

fn is_crossed(rect: Rect, lines: &[Vec<Point>]) -> bool {
    let crosses = |ends: &[Point]| {
        Rect::spanning(ends[0], ends[1]).overlaps(&rect) && rect.clip_segment(ends[0], ends[1]).is_some()
    };
    lines.iter().any(|line| line.windows(2).any(crosses))
}

fn beside(
    at: Point,
    side: Point,
    label: &Label,
    size: f64,
    plot: Rect,
    taken: &[Rect],
    lines: &[Vec<Point>],
) -> Option<(Point, Align)> {
    let reach = distance(side, [0.0; 2]) * 12.0;
    let [x, y] = unit(side);
    let turns = [
        [1.0, 0.0],
        [0.7, 0.7],
        [0.7, -0.7],
        [0.0, 1.0],
        [0.0, -1.0],
        [-1.0, 0.0],
        [-0.7, 0.7],
        [-0.7, -0.7],
    ];
    let mut spots = [reach, reach + 14.0].into_iter().flat_map(|reach| {
        turns.map(|[cos, sin]| {
            let way = [x * cos - y * sin, x * sin + y * cos];
            let align = if way[0].abs() < 0.4 || reach == 0.0 {
                Align::Middle
            } else {
                [Align::End, Align::Start][usize::from(way[0] > 0.0)]
            };
            (add(at, [way[0] * reach, way[1] * (reach + 5.0 * f64::from(reach > 0.0))]), align)
        })
    });
    let has_room = |&(at, align): &(Point, Align)| {
        let rect = extent(at, &Label { align, ..label.clone() }, size);
        fits(rect, plot, taken) && !is_crossed(rect, lines)
    };
    spots.find(has_room).filter(|_| plot.grown(1.0).contains(at))
}

/// What it costs, in pixels of distance, to cover dots, to stand among those of another colour, or to seem to name one.
fn clutter(rect: Rect, colour: Colour, dots: &[(Point, Colour)]) -> f64 {
    let (covered, near, mut cost) = (rect.grown(7.0), rect.grown(36.0), 0.0);
    let ([x, y], mut nearest) = (rect.centre(), (f64::INFINITY, colour));
    for &(dot, own) in dots {
        let away = (dot[0] - x) * (dot[0] - x) + (dot[1] - y) * (dot[1] - y);
        if away < nearest.0 {
            nearest = (away, own);
        }
        if near.contains(dot) {
            cost += if covered.contains(dot) { 70.0 } else { 14.0 * f64::from(own != colour) };
        }
    }
    cost + 600.0 * f64::from(nearest.1 != colour)
}

fn clearest(
    at: Point,
    label: &Label,
    size: f64,
    plot: Rect,
    taken: &[Rect],
    clutter: &dyn Fn(Rect) -> f64,
) -> Option<(Point, Align)> {
    const TWELFTH: Point = [0.866_025_403_784_438_6, 0.5];
    let mut best = None;
    for (candidate, heading) in (0..96).zip(headings(TWELFTH)) {
        let reach = 16.0 * (candidate / 12 + 1) as f64;
        let [x, y] = times(heading, reach);
        let spot = add(at, [1.4 * x, y]);
        let rect = extent(spot, label, size);
        if fits(rect, plot, taken) && best.is_none_or(|(least, _)| reach < least) {
            let cost = reach + clutter(rect);
            if best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, spot));
            }
        }
    }
    best.map(|(_, spot)| (spot, Align::Middle))
}
