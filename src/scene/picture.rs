//! A scene laid out in pixels.

use super::geometry::{between, distance, distance_to_segment};
use super::panel::TICK_TEXT;
use super::{
    Align, Button, Colour, Frame, Handle, Kind, Mark, Panel, Point, Rect, Scene, labels, text_width,
};

/// How near a pointer must come to a thin mark, in pixels.
const REACH: f64 = 7.0;

#[derive(Clone)]
pub struct Placed {
    /// In pixels, and always numbered.
    pub mark: Mark,
    pub panel: usize,
    pub clip: Rect,
    /// How far it has faded in.
    pub presence: f64,
}

impl Placed {
    pub fn key(&self) -> (Option<usize>, usize, &'static str) {
        (self.mark.id, self.panel, self.mark.name)
    }

    /// The room that a label takes.
    pub fn text_extent(&self) -> Option<Rect> {
        let Kind::Label(label) = &self.mark.kind else { return None };
        Some(labels::extent(self.mark.points[0], label, self.mark.size))
    }

    /// The four points of a link's cubic curve.
    pub fn link_curve(&self, axis: usize) -> [Point; 4] {
        let (from, to) = (self.mark.points[0], self.mark.points[1]);
        let (mut leave, mut arrive) = (from, to);
        (leave[axis], arrive[axis]) = (from[axis].midpoint(to[axis]), from[axis].midpoint(to[axis]));
        [from, leave, arrive, to]
    }

    /// How far a pixel is from this mark. Regions count as just within reach, so thin marks win.
    fn distance(&self, pixel: Point) -> f64 {
        let points = &self.mark.points;
        let least = |distances: &mut dyn Iterator<Item = f64>| distances.fold(f64::INFINITY, f64::min);
        let to_pair = |&[from, to]: &[Point; 2]| distance_to_segment(pixel, from, to);
        let within = |rect: Rect| if rect.contains(pixel) { REACH - 0.5 } else { f64::INFINITY };
        match self.mark.kind {
            Kind::Line | Kind::Arrow => least(&mut points.array_windows().map(to_pair)),
            Kind::Segments => least(&mut points.as_chunks().0.iter().map(to_pair)),
            Kind::Link(axis) => {
                let [a, b, c, d] = self.link_curve(axis);
                let bend = |a, b, c, share| between(between(a, b, share), between(b, c, share), share);
                let at = |eighth: u8| {
                    let share = f64::from(eighth) / 8.0;
                    between(bend(a, b, c, share), bend(b, c, d, share), share)
                };
                least(&mut (0..8).map(|eighth| to_pair(&[at(eighth), at(eighth + 1)])))
            }
            Kind::Dots(_) => {
                least(&mut points.iter().map(|&dot| (distance(dot, pixel) - self.mark.size).max(0.5)))
            }
            Kind::Boxes => {
                least(&mut points.as_chunks().0.iter().map(|&[a, b]| within(Rect::spanning(a, b))))
            }
            _ => self.text_extent().map_or(f64::INFINITY, within),
        }
    }
}

#[derive(Clone)]
pub struct PlacedHandle {
    pub handle: Handle,
    pub panel: usize,
    /// Kept on the plot, so that a model which has left it can be fetched back.
    pub pixel: Point,
}

#[derive(Clone, Default)]
pub struct Picture {
    pub size: [f64; 2],
    /// Grid lines, under everything else.
    pub rules: Vec<[Point; 2]>,
    pub marks: Vec<Placed>,
    pub frames: Vec<Frame>,
    pub handles: Vec<PlacedHandle>,
    pub buttons: Vec<Button>,
}

impl Picture {
    pub fn of(scene: Scene) -> Self {
        let mut picture = Self { size: scene.size, ..Self::default() };
        scene.panels.into_iter().for_each(|panel| picture.add_panel(panel));
        picture
    }

    /// The nearest wanted mark within reach of a pixel.
    pub fn mark_at(&self, pixel: Point, wanted: &dyn Fn(&Mark) -> bool) -> Option<&Mark> {
        let (mut nearest, mut least) = (None, REACH);
        for placed in self.marks.iter().filter(|placed| placed.clip.contains(pixel) && wanted(&placed.mark)) {
            let distance = placed.distance(pixel);
            if distance <= least {
                (nearest, least) = (Some(&placed.mark), distance);
            }
        }
        nearest
    }

    pub fn frame_at(&self, pixel: Point) -> Option<&Frame> {
        self.frames.iter().rev().find(|frame| frame.plot.contains(pixel))
    }

    fn add_panel(&mut self, Panel { frame, area, mut marks, handles, buttons }: Panel) {
        let panel = self.frames.len();
        for mark in &mut marks {
            let points = mark.points.iter_mut().chain(mark.entrance.iter_mut().flatten());
            points.for_each(|point| *point = frame.to_pixel(*point));
        }
        let knobs: Vec<Point> =
            handles.iter().map(|handle| frame.plot.nearest(frame.to_pixel(handle.at))).collect();
        labels::place(&mut marks, frame.plot, &knobs);
        marks.extend(self.axes(&frame, area));
        for (handle, pixel) in handles.into_iter().zip(knobs) {
            let strayed = distance(pixel, frame.to_pixel(handle.at)) > 1.0;
            marks.push(Mark::dots("halo", vec![pixel], handle.colour, 14.5).faded(0.17));
            let knob =
                Mark::dots("knob", vec![pixel], handle.colour, handle.knob).outlined(Colour::Card, 1.8);
            marks.push(if strayed { Mark::rings("knob", vec![pixel], handle.colour, 5.0) } else { knob });
            self.handles.push(PlacedHandle { handle, panel, pixel });
        }
        self.buttons
            .extend(buttons.into_iter().map(|button| Button { at: frame.to_pixel(button.at), ..button }));

        let mut counts: Vec<(&str, usize)> = Vec::new();
        for mut mark in marks {
            if mark.id.is_none() {
                let known = counts.iter().position(|(name, _)| *name == mark.name).unwrap_or(counts.len());
                counts.resize(counts.len().max(known + 1), (mark.name, 0));
                mark.id = Some(counts[known].1);
                counts[known].1 += 1;
            }
            self.marks.push(Placed { mark, panel, clip: frame.plot, presence: 1.0 });
        }
        self.frames.push(frame);
    }

    fn axes(&mut self, frame: &Frame, area: Rect) -> Vec<Mark> {
        let (plot, [x, y]) = (frame.plot, &frame.axes);
        let text = |at: Point, text: &str, align| {
            Mark::label("axis", at, text, Colour::Soft).sized(TICK_TEXT).aligned(align)
        };
        let mut marks = Vec::new();
        if frame.relief.is_some() {
            return marks;
        }
        let across = x.ticks(plot.width(), &|text| 1.7 * text_width(text, TICK_TEXT).max(22.0) + 10.0);
        for (value, name) in &across {
            let (at, half) = (frame.to_pixel([*value, 0.0])[0], text_width(name, TICK_TEXT) / 2.0);
            if area.low[0] <= at - half && at + half <= area.high[0] + 4.0 && at + half <= self.size[0] {
                marks.push(text([at, plot.high[1] + 12.0], name, Align::Middle));
            }
            self.rules.extend(x.grid.then_some([[at, plot.low[1]], [at, plot.high[1]]]));
        }
        for (value, name) in y.ticks(plot.height(), &|_| 40.0) {
            let at = frame.to_pixel([0.0, value])[1];
            marks.push(text([plot.low[0] - 8.0, at.min(plot.high[1] - 2.0)], &name, Align::End));
            self.rules.extend(y.grid.then_some([[plot.low[0], at], [plot.high[0], at]]));
        }
        if !x.title.is_empty() {
            let below = if across.is_empty() { 10.0 } else { 29.0 };
            marks.push(text([plot.high[0], plot.high[1] + below], &x.title, Align::End));
        }
        if !y.title.is_empty() {
            marks.push(text([area.low[0], area.low[1] + 8.0], &format!("↑ {}", y.title), Align::Start));
        }
        marks
    }
}
