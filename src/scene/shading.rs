//! A lit landscape, as smoothly shaded triangles painted from back to front.

use wide::{f32x4, i32x4};

use super::{Point, Raster, Relief};
use crate::math::dot;
use crate::math::lanes::Real;

/// From the lowest ground to the highest.
const RAMP: [[f32; 4]; 6] = [
    [34.0, 48.0, 104.0, 255.0],
    [33.0, 100.0, 142.0, 255.0],
    [62.0, 152.0, 156.0, 255.0],
    [118.0, 190.0, 164.0, 255.0],
    [182.0, 216.0, 172.0, 255.0],
    [242.0, 234.0, 184.0, 255.0],
];
/// Towards the light, as the camera sees it: right, away and up.
const LIGHT: [f64; 3] = [-0.48, -0.2, 0.854];
/// A faint line follows every so many rows and columns of the grid.
const MESH: usize = 4;

#[derive(Clone, Copy)]
struct Vertex {
    x: f32,
    y: f32,
    colour: f32x4,
}

pub(super) fn draw(relief: &Relief, mut raster: Raster) -> Raster {
    let (side, density) = (relief.heights.side, raster.width as f64 / relief.area.width());
    let vertex = |index: usize| {
        let (column, row) = (index % side, index / side);
        let shares = [column, row].map(|at| at as f64 / (side - 1) as f64);
        let pixel = relief.project(shares, relief.heights.value(column, row));
        let [x, y] = [0, 1].map(|axis| ((pixel[axis] - relief.area.low[axis]) * density) as f32);
        Vertex { x, y, colour: lit(relief, column, row) }
    };
    let vertices: Vec<Vertex> = (0..side * side).map(vertex).collect();

    // Counting from the far edge of each axis puts every cell after those that it can hide.
    let from_far =
        |way: Point, count: usize| if relief.turned(way)[1] > 0.0 { side - 1 - count } else { count };
    let at = |column, row| vertices[from_far([0.0, 1.0], row) * side + from_far([1.0, 0.0], column)];
    for (column, row) in (0..(side - 1) * (side - 1)).map(|cell| (cell % (side - 1), cell / (side - 1))) {
        let (far, near) = (at(column, row), at(column + 1, row + 1));
        let (along, across) = (at(column + 1, row), at(column, row + 1));
        triangle(&mut raster, [far, along, across]);
        triangle(&mut raster, [near, along, across]);
        for (count, end) in [(row, along), (column, across)] {
            if count % MESH == 0 && count > 0 {
                brighten(&mut raster, far, end, density as f32);
            }
        }
    }
    raster
}

fn lit(relief: &Relief, column: usize, row: usize) -> f32x4 {
    let (heights, last) = (&relief.heights, relief.heights.side - 1);
    let slope = |at: usize, height: &dyn Fn(usize) -> f64| {
        let (before, after) = (at.saturating_sub(1), last.min(at + 1));
        Relief::steepness(height(after) - height(before), (after - before) as f64 / last as f64)
    };
    let uphill = [slope(column, &|at| heights.value(at, row)), slope(row, &|at| heights.value(column, at))];
    let [right, away] = relief.turned(uphill);
    let normal = [-right, -away, 1.0];
    let light = (0.5 + 0.56 * (dot(&normal, &LIGHT) / dot(&normal, &normal).sqrt()).max(0.0)) as f32;

    let level = heights.value(column, row).clamp(0.0, 0.9999) as f32 * (RAMP.len() - 1) as f32;
    let (below, above) = (f32x4::from(RAMP[level as usize]), f32x4::from(RAMP[level as usize + 1]));
    (below + (above - below) * level.fract().spread()) * f32x4::from([light, light, light, 1.0])
}

fn triangle(raster: &mut Raster, [a, b, c]: [Vertex; 3]) {
    let upper_first = |a: Vertex, b: Vertex| if a.y <= b.y { (a, b) } else { (b, a) };
    let (a, b) = upper_first(a, b);
    let (b, c) = upper_first(b, c);
    let (a, b) = upper_first(a, b);
    let area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if area.abs() < 1e-4 {
        return;
    }
    let (to_b, to_c) = ((b.colour - a.colour) / area.spread(), (c.colour - a.colour) / area.spread());
    let (per_x, per_y) = (
        to_b * (c.y - a.y).spread() - to_c * (b.y - a.y).spread(),
        to_c * (b.x - a.x).spread() - to_b * (c.x - a.x).spread(),
    );
    let crossing =
        |from: Vertex, to: Vertex, y: f32| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
    for row in a.y.ceil() as usize..raster.height.min(c.y.ceil() as usize) {
        let y = row as f32;
        let (long, short) = (crossing(a, c, y), if y < b.y { crossing(a, b, y) } else { crossing(b, c, y) });
        let (left, right) = if long < short { (long, short) } else { (short, long) };
        let (left, right) = (left.ceil() as usize, raster.width.min(right.ceil() as usize));
        let mut colour = a.colour + per_x * (left as f32 - a.x).spread() + per_y * (y - a.y).spread();
        for pixel in
            raster.pixels.get_mut(row * raster.width + left..row * raster.width + right).unwrap_or_default()
        {
            *pixel = bytes(colour);
            colour += per_x;
        }
    }
}

#[inline(always)]
fn bytes(colour: f32x4) -> [u8; 4] {
    // Adding 2²³ leaves the rounded value in the float's lowest byte, with no conversion.
    let clamped = colour.fast_max(f32x4::ZERO).fast_min(255.0_f32.spread());
    let [red, green, blue, _] = bytemuck::cast::<_, i32x4>(clamped + 8_388_608.0_f32.spread()).to_array();
    [red as u8, green as u8, blue as u8, 255]
}

/// A thin pale line, shared between the two pixels that it passes between.
fn brighten(raster: &mut Raster, from: Vertex, to: Vertex, density: f32) {
    let steep = (to.y - from.y).abs() > (to.x - from.x).abs();
    let [from, to] = [from, to].map(|end| if steep { (end.y, end.x) } else { (end.x, end.y) });
    let (from, to) = if from.0 < to.0 { (from, to) } else { (to, from) };
    for along in from.0.ceil() as usize..to.0.ceil() as usize {
        let across = from.1 + (to.1 - from.1) * (along as f32 - from.0) / (to.0 - from.0);
        for (across, share) in
            [(across as usize, 1.0 - across.fract()), (across as usize + 1, across.fract())]
        {
            let (x, y) = if steep { (across, along) } else { (along, across) };
            if let Some(pixel) = raster.pixels.get_mut(y * raster.width + x).filter(|_| x < raster.width) {
                pixel[..3]
                    .iter_mut()
                    .for_each(|channel| *channel = channel.saturating_add((13.0 * density * share) as u8));
            }
        }
    }
}
