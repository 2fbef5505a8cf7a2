//! The outlines of dots. At one radius, all cover about the same area.

use super::Pen;
use crate::scene::{Glyph, Point};

/// Corners in hundredths of the radius.
type Corners = &'static [[i16; 2]];

const TRIANGLE: Corners = &[[0, -135], [125, 85], [-125, 85]];
const SQUARE: Corners = &[[-88, -88], [88, -88], [88, 88], [-88, 88]];
const DIAMOND: Corners = &[[0, -130], [115, 0], [0, 130], [-115, 0]];
const WEDGE: Corners = &[[0, 135], [-125, -85], [125, -85]];
const PENTAGON: Corners = &[[0, -115], [109, -36], [68, 93], [-68, 93], [-109, -36]];
const BAR: Corners = &[[-135, -55], [135, -55], [135, 55], [-135, 55]];
/// A quarter of the outline, repeated by turning.
const PLUS: Corners = &[[-40, -120], [40, -120], [40, -40]];
const STAR: Corners = &[[0, -160], [48, -48]];
const CROSS: Corners = &[[0, -56], [57, -113], [113, -57]];
const LEGS: [[[i16; 2]; 2]; 4] =
    [[[-55, 20], [-85, 85]], [[-5, 20], [-10, 90]], [[45, 20], [70, 85]], [[115, -10], [160, -50]]];

pub(super) fn trace(glyph: Glyph, centre: Point, radius: f64, pen: &mut dyn Pen) {
    let up = if glyph == Glyph::FallenBeetle { -1.0 } else { 1.0 };
    let at = |[x, y]: [i16; 2]| {
        [centre[0] + radius * f64::from(x) / 100.0, centre[1] + up * radius * f64::from(y) / 100.0]
    };
    let (corners, turns) = match glyph {
        Glyph::Circle => return pen.circle(centre, radius),
        Glyph::Beetle | Glyph::FallenBeetle => {
            pen.move_to(at([-100, 25]));
            pen.curve_to(at([-100, -100]), at([85, -100]), at([85, 25]));
            pen.close();
            pen.circle(at([102, 2]), 0.24 * radius);
            for [hip, foot] in LEGS {
                pen.move_to(at(hip));
                pen.line_to(at(foot));
            }
            return;
        }
        Glyph::Triangle => (TRIANGLE, 1),
        Glyph::Square => (SQUARE, 1),
        Glyph::Diamond => (DIAMOND, 1),
        Glyph::Wedge => (WEDGE, 1),
        Glyph::Pentagon => (PENTAGON, 1),
        Glyph::Bar => (BAR, 1),
        Glyph::Plus => (PLUS, 4),
        Glyph::Star => (STAR, 4),
        Glyph::Cross => (CROSS, 4),
    };
    pen.move_to(at(corners[0]));
    for index in 1..corners.len() * turns {
        let turned = (0..index / corners.len()).fold(corners[index % corners.len()], |[x, y], _| [-y, x]);
        pen.line_to(at(turned));
    }
    pen.close();
}
