//! A field seen as a landscape, from a camera that circles it.

use std::rc::Rc;

use super::geometry::{add, distance, heading, minus, times};
use super::{Field, Point, Raster, Rect};

/// The landscape's height and the camera's distance, where the map is 2 wide.
const HEIGHT: f64 = 0.85;
const CAMERA: f64 = 7.0;

#[derive(Clone)]
pub struct Relief {
    /// From 0 to 1.
    pub heights: Rc<Field>,
    pub area: Rect,
    yaw: Point,
    pitch: Point,
    scale: f64,
    offset: Point,
    /// Reached through pointers, so that a wasm module with no landscape leaves their code out.
    pub shade: fn(&Self, Raster) -> Raster,
    pub pick: fn(&Self, Point) -> Point,
}

impl PartialEq for Relief {
    fn eq(&self, other: &Self) -> bool {
        (self.yaw, self.pitch, self.area) == (other.yaw, other.pitch, other.area)
            && Rc::ptr_eq(&self.heights, &other.heights)
    }
}

impl Relief {
    /// Turned by `yaw` and seen from `pitch` above the horizon, in degrees, filling the area.
    pub fn new(heights: Rc<Field>, yaw: f64, pitch: f64, area: Rect) -> Self {
        let (yaw, pitch) = (heading(yaw.to_radians()), heading(pitch.to_radians()));
        let mut relief = Self {
            heights,
            area,
            yaw,
            pitch,
            scale: 1.0,
            offset: [0.0; 2],
            shade: super::shading::draw,
            pick: Self::nearest_ground,
        };
        let start = Rect::around(relief.to_pixel([0.5; 2]), 0.0, 0.0);
        let reach = Self::samples(33).fold(start, |reach, shares| {
            let pixel = relief.to_pixel(shares);
            Rect { low: Rect::spanning(reach.low, pixel).low, high: Rect::spanning(reach.high, pixel).high }
        });
        relief.scale = 0.97 * (area.width() / reach.width()).min(area.height() / reach.height());
        relief.offset = minus(area.centre(), times(reach.centre(), relief.scale));
        relief
    }

    fn samples(side: usize) -> impl Iterator<Item = Point> {
        Field::grid(side, Rect::new(0.0, 0.0, 1.0, 1.0))
    }

    /// A direction on the map as the camera sees it: to the right, and away.
    pub fn turned(&self, [x, y]: Point) -> Point {
        let [cos, sin] = self.yaw;
        [x * cos - y * sin, x * sin + y * cos]
    }

    /// Where the ground at these shares of the map appears. Anything beyond the map stays at its rim.
    pub fn to_pixel(&self, shares: Point) -> Point {
        let shares = shares.map(|share| share.clamp(0.0, 1.0));
        self.project(shares, self.heights.at(shares))
    }

    pub fn project(&self, shares: Point, height: f64) -> Point {
        let [right, away] = self.turned(shares.map(|share| 2.0 * share - 1.0));
        let ([cos, sin], up) = (self.pitch, (height - 0.5) * HEIGHT);
        let nearness = CAMERA / (CAMERA + away * cos - up * sin);
        add(self.offset, times([right, -(away * sin + up * cos)], self.scale * nearness))
    }

    /// How steeply the ground rises per unit across the map, for a rise in height over this share of it.
    pub fn steepness(rise: f64, share: f64) -> f64 {
        rise * HEIGHT / (2.0 * share)
    }

    /// The ground that appears nearest to a pixel, preferring what is in front.
    fn nearest_ground(&self, pixel: Point) -> Point {
        let miss = |shares: Point| distance(self.to_pixel(shares), pixel);
        let best = |from: Point, candidates: &mut dyn Iterator<Item = Point>, cost: &dyn Fn(Point) -> f64| {
            let scored = candidates.map(|shares| (cost(shares), shares));
            scored.fold((cost(from), from), |best, next| if next.0 < best.0 { next } else { best }).1
        };
        let mut found =
            best([0.5; 2], &mut Self::samples(49), &|shares| miss(shares) + 12.0 * self.turned(shares)[1]);
        for reach in [0.04, 0.01, 0.0025] {
            let (near, map) = (Rect::around(found, reach, reach), Rect::new(0.0, 0.0, 1.0, 1.0));
            found = best(found, &mut Field::grid(5, near).map(|shares| map.nearest(shares)), &miss);
        }
        found
    }
}
