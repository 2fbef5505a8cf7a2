//! Invented points. Each shape lies roughly within −5 to 5 on both axes unless it says otherwise.

use std::f64::consts::{PI, TAU};

use crate::math::random::{Random, Seed, Stream};
use crate::math::squared_distance;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// A disc inside a ring.
    Circle,
    /// Opposite quadrants share a class.
    Xor,
    /// The four corners of the unit square, labelled by exclusive or.
    XorTable,
    /// Two round clouds.
    Gauss,
    Spiral {
        arms: usize,
    },
    /// Two interlocking arcs.
    Moons,
    /// Round clouds on a ring.
    Blobs {
        count: usize,
    },
    /// Clouds given as [x, y, spread of x, spread of y].
    Clouds(&'static [[f64; 4]]),
    /// Two long parallel clouds, side by side.
    Tilted,
    /// Two classes either side of an empty band this wide.
    Gap {
        width: f64,
    },
    /// A quantity from −1 to 1 that rises along the diagonal.
    Plane,
    /// A quantity with three hills and three hollows.
    Hills,
}

/// Rows of [x, y, target]. `noise` is the standard deviation of a jolt given to each position.
pub fn points(shape: Shape, count: usize, noise: f64, seed: Seed) -> Vec<[f64; 3]> {
    let mut random = seed.stream(Stream::Data);
    let point = |index| {
        let [x, y, target] = point(shape, index, &mut random);
        let jolted = [x + noise * random.normal(), y + noise * random.normal(), target];
        // Three decimals, so that the table shows exactly what the algorithm sees.
        jolted.map(|value| (value * 1000.0).round() / 1000.0 + 0.0)
    };
    (0..count).map(point).collect()
}

fn point(shape: Shape, index: usize, random: &mut Random) -> [f64; 3] {
    let class = (index % 2) as f64;
    let side = 2.0 * class - 1.0;
    let polar =
        |radius: f64, angle: f64, target| [radius * libm::cos(angle), radius * libm::sin(angle), target];
    let (u, v) = (random.unit(), random.unit());
    let (x, y) = (10.0 * u - 5.0, 10.0 * v - 5.0);
    match shape {
        Shape::Circle => polar(if class == 0.0 { 2.3 * u.sqrt() } else { 3.4 + 1.6 * u }, TAU * v, class),
        Shape::Xor => [0.94 * x + 0.3 * x.signum(), 0.94 * y + 0.3 * y.signum(), f64::from(x * y < 0.0)],
        Shape::XorTable => [(index / 2 % 2) as f64, class, ((index / 2 + index) % 2) as f64],
        Shape::Gauss => [2.0 * side + 0.9 * random.normal(), 2.0 * side + 0.9 * random.normal(), class],
        Shape::Spiral { arms } => {
            let (arm, along) = ((index % arms) as f64, (0.01 + 0.99 * u).sqrt());
            polar(5.0 * along, TAU * (2.8 * along + arm) / arms as f64, arm)
        }
        Shape::Moons => {
            let [x, y, _] = polar(3.2, PI * u, class);
            [side * (1.6 - x), side * (0.8 - y), class]
        }
        Shape::Blobs { count } => {
            let blob = index % count;
            let [x, y, target] = polar([4.0, 2.6][blob % 2], TAU * blob as f64 / count as f64, blob as f64);
            [x + 0.5 * random.normal(), y + 0.5 * random.normal(), target]
        }
        Shape::Clouds(clouds) => {
            let [x, y, across, up] = clouds[index % clouds.len()];
            [x + across * random.normal(), y + up * random.normal(), (index % clouds.len()) as f64]
        }
        Shape::Tilted => {
            let (along, across) = (1.9 * random.normal(), 0.35 * random.normal());
            [0.8 * along - 0.6 * across + 1.2 * side, 0.6 * along + 0.8 * across, class]
        }
        Shape::Gap { width } => {
            let across = side * (width / 2.0 + 2.5 * v * v * v) + 0.7;
            [0.64 * x - 0.6 * across, 0.48 * x + 0.8 * across, class]
        }
        Shape::Plane => [x, y, (x + y) / 10.0],
        Shape::Hills => {
            let hill = |at: usize| {
                let top = [3.4 * (at % 3) as f64 - 3.4, 4.4 * (at / 3) as f64 - 2.2];
                [1.0, -1.0][at % 2] * libm::exp(-squared_distance(&[x, y], &top) / 2.5)
            };
            [x, y, (0..6).map(hill).sum()]
        }
    }
}
