//! Points, rectangles and clipping.

use crate::math::{dot, lerp};

pub type Point = [f64; 2];

pub fn add(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn times(a: Point, factor: f64) -> Point {
    [a[0] * factor, a[1] * factor]
}

pub fn between(a: Point, b: Point, share: f64) -> Point {
    [lerp(a[0], b[0], share), lerp(a[1], b[1], share)]
}

pub fn distance(a: Point, b: Point) -> f64 {
    let [x, y] = minus(a, b);
    (x * x + y * y).sqrt()
}

/// At length 1. Zero points along x.
pub fn unit(a: Point) -> Point {
    let length = distance(a, [0.0; 2]);
    if length > 0.0 { times(a, 1.0 / length) } else { [1.0, 0.0] }
}

/// A quarter turn.
pub fn across(a: Point) -> Point {
    [-a[1], a[0]]
}

pub fn heading(angle: f64) -> Point {
    [libm::cos(angle), libm::sin(angle)]
}

/// From the right, and on by this heading each time. It spares most figures the code for sines.
pub fn headings(turn: Point) -> impl Iterator<Item = Point> {
    std::iter::successors(Some([1.0, 0.0]), move |&last| {
        Some(add(times(last, turn[0]), times(across(last), turn[1])))
    })
}

pub fn distance_to_segment(point: Point, from: Point, to: Point) -> f64 {
    let run = minus(to, from);
    let share = dot(&minus(point, from), &run) / dot(&run, &run).max(f64::MIN_POSITIVE);
    distance(point, between(from, to, share.clamp(0.0, 1.0)))
}

/// The part of a polygon where `height` ≥ 0, for a height that is linear in the point.
pub fn keep_side(polygon: &[Point], height: &dyn Fn(Point) -> f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for (index, &corner) in polygon.iter().enumerate() {
        let next = polygon[(index + 1) % polygon.len()];
        let (here, there) = (height(corner), height(next));
        if here >= 0.0 {
            kept.push(corner);
        }
        if (here >= 0.0) != (there >= 0.0) {
            kept.push(between(corner, next, here / (here - there)));
        }
    }
    kept
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub low: Point,
    pub high: Point,
}

impl Rect {
    pub fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self { low: [left, top], high: [left + width.max(0.0), top + height.max(0.0)] }
    }

    pub fn spanning(a: Point, b: Point) -> Self {
        Self { low: [a[0].min(b[0]), a[1].min(b[1])], high: [a[0].max(b[0]), a[1].max(b[1])] }
    }

    pub fn around(centre: Point, width: f64, height: f64) -> Self {
        Self::new(centre[0] - width / 2.0, centre[1] - height / 2.0, width, height)
    }

    pub fn width(&self) -> f64 {
        self.high[0] - self.low[0]
    }

    pub fn height(&self) -> f64 {
        self.high[1] - self.low[1]
    }

    /// The point at these shares of the width and height.
    pub fn at(&self, x: f64, y: f64) -> Point {
        [lerp(self.low[0], self.high[0], x), lerp(self.low[1], self.high[1], y)]
    }

    pub fn centre(&self) -> Point {
        self.at(0.5, 0.5)
    }

    pub fn corners(&self) -> [Point; 4] {
        [self.low, [self.high[0], self.low[1]], self.high, [self.low[0], self.high[1]]]
    }

    pub fn inset(&self, left: f64, top: f64, right: f64, bottom: f64) -> Self {
        let (width, height) = (self.width() - left - right, self.height() - top - bottom);
        Self::new(self.low[0] + left, self.low[1] + top, width.max(1.0), height.max(1.0))
    }

    pub fn grown(&self, by: f64) -> Self {
        self.inset(-by, -by, -by, -by)
    }

    pub fn split_across(&self, share: f64, gap: f64) -> [Self; 2] {
        let first = ((self.width() - gap) * share).round();
        [self.inset(0.0, 0.0, self.width() - first, 0.0), self.inset(first + gap, 0.0, 0.0, 0.0)]
    }

    pub fn split_down(&self, share: f64, gap: f64) -> [Self; 2] {
        let first = ((self.height() - gap) * share).round();
        [self.inset(0.0, 0.0, 0.0, self.height() - first), self.inset(0.0, first + gap, 0.0, 0.0)]
    }

    #[inline(always)]
    pub fn contains(&self, [x, y]: Point) -> bool {
        self.low[0] <= x && x <= self.high[0] && self.low[1] <= y && y <= self.high[1]
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.low[axis] < other.high[axis] && other.low[axis] < self.high[axis])
    }

    pub fn nearest(&self, point: Point) -> Point {
        [0, 1].map(|axis| point[axis].max(self.low[axis]).min(self.high[axis]))
    }

    /// The part of a segment that lies inside, with its true slope.
    pub fn clip_segment(&self, mut from: Point, mut to: Point) -> Option<[Point; 2]> {
        for (axis, edge, inward) in self.edges() {
            let (here, there) = (inward * (from[axis] - edge), inward * (to[axis] - edge));
            // Measured from the inside end, which keeps its digits when the other is very far away.
            let crossing = |inside: Point, outside: Point, depth: f64, beyond: f64| {
                let mut point = between(inside, outside, depth / (depth - beyond));
                point[axis] = edge;
                point
            };
            match (here >= 0.0, there >= 0.0) {
                (false, false) => return None,
                (true, false) => to = crossing(from, to, here, there),
                (false, true) => from = crossing(to, from, there, here),
                (true, true) => {}
            }
        }
        from.iter().chain(&to).all(|value| value.is_finite()).then_some([from, to])
    }

    pub fn clip_polygon(&self, polygon: &[Point]) -> Vec<Point> {
        let clip = |kept: Vec<Point>, (axis, edge, inward): (usize, f64, f64)| {
            keep_side(&kept, &|point| inward * (point[axis] - edge))
        };
        self.edges().into_iter().fold(polygon.to_vec(), clip)
    }

    fn edges(&self) -> [(usize, f64, f64); 4] {
        [(0, self.low[0], 1.0), (0, self.high[0], -1.0), (1, self.low[1], 1.0), (1, self.high[1], -1.0)]
    }
}
