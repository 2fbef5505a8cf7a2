//! Turns marks into a pen's strokes, clipping them first.

use std::rc::Rc;

use super::glyphs;
use crate::scene::geometry::{across, add, distance, headings, minus, times, unit};
use crate::scene::{Colour, Glyph, Image, Kind, Label, Picture, Placed, Point, Rect};

/// The few things that both a canvas and an SVG can do. Filling or stroking leaves the path in place.
pub trait Pen {
    fn rule(&mut self, from: Point, to: Point) {
        self.begin();
        self.move_to(from);
        self.line_to(to);
        self.stroke(Colour::Rule, 0.7, 1.0, false);
    }

    fn begin(&mut self);
    fn move_to(&mut self, point: Point);
    fn line_to(&mut self, point: Point);
    fn curve_to(&mut self, leave: Point, arrive: Point, end: Point);
    fn close(&mut self);
    fn circle(&mut self, centre: Point, radius: f64);
    fn fill(&mut self, colour: Colour, alpha: f64);
    fn stroke(&mut self, colour: Colour, alpha: f64, width: f64, dashed: bool);
    /// `backing` is the colour of a rim that keeps the text readable over other marks.
    fn text(
        &mut self,
        at: Point,
        label: &Label,
        size: f64,
        colour: Colour,
        backing: Option<Colour>,
        alpha: f64,
    );
    fn image(&mut self, image: &Rc<Image>, rect: Rect, alpha: f64);
}

/// `lit` names the marks being pointed at, which glow.
pub fn paint(picture: &Picture, lit: Option<&str>, pen: &mut dyn Pen) {
    picture.rules.iter().for_each(|&[from, to]| pen.rule(from, to));
    // Text goes last, so that no later panel's marks cover it.
    for text in [false, true] {
        for placed in picture.marks.iter().filter(|placed| matches!(placed.mark.kind, Kind::Label(_)) == text)
        {
            paint_mark(placed, lit == Some(placed.mark.name), pen);
        }
    }
}

fn paint_mark(placed: &Placed, lit: bool, pen: &mut dyn Pen) {
    let Placed { mark, clip, presence, .. } = placed;
    let (points, alpha) = (&mark.points[..], mark.alpha * presence);
    pen.begin();
    match &mark.kind {
        Kind::Label(label) => {
            let backing = match mark.colour {
                Colour::Chalk => Some(Colour::Night),
                _ => (mark.name != "axis").then_some(Colour::Card),
            };
            return pen.text(points[0], label, mark.size, mark.colour, backing, alpha);
        }
        Kind::Image(image) => {
            let rect = if let Image::Surface(relief) = &**image {
                relief.area
            } else {
                Rect::spanning(points[0], points[1])
            };
            return pen.image(image, rect, alpha);
        }
        Kind::Night => return night(placed, pen),
        Kind::Line => segments(&mut points.array_windows(), clip, pen),
        Kind::Segments => segments(&mut points.as_chunks().0.iter(), clip, pen),
        Kind::Arrow => arrow(points[0], points[1], mark.size, clip, pen),
        Kind::Link(axis) => {
            let [from, leave, arrive, to] = placed.link_curve(*axis);
            pen.move_to(from);
            pen.curve_to(leave, arrive, to);
        }
        Kind::Area => polygon(&clip.clip_polygon(points), pen),
        Kind::Boxes => {
            let rects = points.as_chunks().0.iter();
            let rects = rects.map(|&[a, b]| Rect::spanning(clip.nearest(a), clip.nearest(b)));
            rects
                .filter(|rect| rect.width() > 0.0 && rect.height() > 0.0)
                .for_each(|rect| rounded(rect, mark.size, pen));
        }
        Kind::Dots(glyph) => {
            let visible = points.iter().filter(|&&dot| mark.size > 0.0 && clip.grown(0.5).contains(dot));
            visible.for_each(|&dot| glyphs::trace(*glyph, dot, mark.size, pen));
        }
    }

    let is_stroke = matches!(mark.kind, Kind::Line | Kind::Segments | Kind::Arrow | Kind::Link(_));
    if lit {
        let colour = mark.outline.filter(|_| mark.alpha == 0.0).map_or(mark.colour, |(colour, _)| colour);
        let colour = if colour == Colour::Card { Colour::Model } else { colour };
        pen.stroke(colour, 0.3 * presence, 7.0 + if is_stroke { mark.size } else { 0.0 }, false);
    }
    if is_stroke {
        if let Some((colour, width)) = mark.outline {
            pen.stroke(colour, 0.7 * alpha, mark.size + 2.0 * width, false);
        }
        return pen.stroke(mark.colour, if lit { *presence } else { alpha }, mark.size, mark.dashed);
    }
    if alpha > 0.0 {
        pen.fill(mark.colour, alpha);
    }
    if matches!(mark.kind, Kind::Dots(Glyph::Beetle | Glyph::FallenBeetle)) {
        pen.stroke(mark.colour, alpha, mark.size / 7.0, false);
    }
    if let Some((colour, width)) = mark.outline {
        let strength = if mark.alpha > 0.0 { (4.0 * mark.alpha).min(1.0) } else { 1.0 };
        pen.stroke(colour, strength * presence, width, mark.dashed);
    }
}

fn segments(pairs: &mut dyn Iterator<Item = &[Point; 2]>, clip: &Rect, pen: &mut dyn Pen) {
    let (mut last, clip) = (None, clip.grown(0.5));
    for [from, to] in pairs.filter_map(|&[from, to]| clip.clip_segment(from, to)) {
        if last != Some(from) {
            pen.move_to(from);
        }
        pen.line_to(to);
        last = Some(to);
    }
}

fn arrow(from: Point, to: Point, width: f64, clip: &Rect, pen: &mut dyn Pen) {
    let Some([from, tip]) = clip.clip_segment(from, to) else { return };
    let back = times(unit(minus(from, tip)), (3.2 * width).min(0.5 * distance(from, tip)));
    let barb = |side: f64| add(tip, add(back, times(across(back), 0.55 * side)));
    pen.move_to(from);
    pen.line_to(tip);
    pen.move_to(barb(1.0));
    pen.line_to(tip);
    pen.line_to(barb(-1.0));
}

pub(super) fn polygon(corners: &[Point], pen: &mut dyn Pen) {
    if let [first, rest @ ..] = corners {
        pen.move_to(*first);
        rest.iter().for_each(|&corner| pen.line_to(corner));
        pen.close();
    }
}

fn rounded(rect: Rect, radius: f64, pen: &mut dyn Pen) {
    let (corners, radius) = (rect.corners(), radius.min(rect.width() / 2.0).min(rect.height() / 2.0));
    if radius <= 0.0 {
        return polygon(&corners, pen);
    }
    let towards = |corner: usize, other: usize, share: f64| {
        add(corners[corner], times(unit(minus(corners[other % 4], corners[corner])), radius * share))
    };
    pen.move_to(towards(3, 0, 1.0));
    for corner in 0..4 {
        pen.line_to(towards(corner, corner + 3, 1.0));
        pen.curve_to(
            towards(corner, corner + 3, 0.45),
            towards(corner, corner + 1, 0.45),
            towards(corner, corner + 1, 1.0),
        );
    }
    pen.close();
}

/// Veils with ever larger holes, the last of them opaque.
fn night(placed: &Placed, pen: &mut dyn Pen) {
    const VEILS: u8 = 7;
    const FORTIETH: Point = [0.987_688_340_595_137_8, -0.156_434_465_040_230_87];
    for veil in 1..=VEILS {
        let radius = placed.mark.size * (0.5 + 0.5 * f64::from(veil) / f64::from(VEILS));
        let rim =
            headings(FORTIETH).take(40).map(|heading| add(placed.mark.points[0], times(heading, radius)));
        pen.begin();
        polygon(&placed.clip.corners(), pen);
        polygon(&placed.clip.clip_polygon(&rim.collect::<Vec<_>>()), pen);
        pen.fill(placed.mark.colour, placed.presence / f64::from(VEILS + 1 - veil));
    }
}
