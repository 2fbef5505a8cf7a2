//! The surfaces that the ball can be dropped on.

use crate::data::Dataset;
use crate::figures::Settings;
use crate::math::digits::{exact, snap};
use crate::math::formula::Formula;
use crate::math::stats::{correlation, deviation, mean};
use crate::ml::landscape::Landscape;
use crate::scene::Point;

pub const SURFACES: &[(&str, &str)] = &[
    ("valleys", "two valleys"),
    ("bowl", "bowl"),
    ("ravine", "ravine"),
    ("saddle", "saddle"),
    ("plateau", "plateau"),
    ("rosenbrock", "Rosenbrock’s valley"),
    ("peas", "the peas’ loss"),
];

const VALLEYS: &str = "0.14*(x^2 + y^2) + 1.3*exp(-2*((x - 0.9)^2 + (y - 1.3)^2)) \
                       - 1.6*exp(-1.1*((x - 1.1)^2 + (y + 0.8)^2)) - 1.1*exp(-1.7*((x + 1.4)^2 + (y + 0.8)^2))";
const SQUARE: [[f64; 2]; 2] = [[-3.0, 3.0]; 2];

pub struct Terrain {
    pub formula: String,
    pub map: [[f64; 2]; 2],
    pub start: Point,
    /// What the two axes are called.
    pub names: [&'static str; 2],
    /// Whether heights are drawn on a logarithmic scale.
    pub logarithmic: bool,
}

/// Which built-in surface is in use. A typed formula overrides them all.
pub fn surface(settings: &Settings) -> &str {
    if settings.text("formula").trim_ascii().is_empty() { settings.text("surface") } else { "" }
}

impl Terrain {
    pub fn new(settings: &Settings, data: &Dataset) -> Self {
        let plain = |formula: &str, start| Self {
            formula: formula.into(),
            map: SQUARE,
            start,
            names: ["x", "y"],
            logarithmic: false,
        };
        match surface(settings) {
            "valleys" => plain(VALLEYS, [-0.9, 2.6]),
            "bowl" => plain("(x^2 + y^2)/2", [-2.4, 2.0]),
            "ravine" => plain("(x^2 + 12*y^2)/2", [-2.7, 1.6]),
            "saddle" => plain("x^2/2 - y^2 + y^4/8", [-2.6, 0.0]),
            "plateau" => plain("1 - exp(-(x^2 + y^2))", [-2.2, 2.0]),
            "rosenbrock" => Self {
                map: [[-2.0, 2.0], [-1.0, 3.0]],
                logarithmic: true,
                ..plain("(1 - x)^2 + 100*(y - x^2)^2", [-1.2, 1.0])
            },
            "peas" => Self::of_line(data),
            _ => {
                let reach = settings.number("reach");
                Self {
                    map: [[-reach, reach]; 2],
                    ..plain(settings.text("formula"), [-0.7, 0.6].map(|share| snap(share * reach, reach)))
                }
            }
        }
    }

    /// Half the mean squared error of the line y = a (x − x̄) + b, which a few moments of the data fix.
    fn of_line(data: &Dataset) -> Self {
        let (x, y) = (data.column(0), data.target());
        let [across, up] = [x, y].map(deviation);
        let r = correlation(x, y).unwrap_or_default();
        let (slope, height, reach) =
            (if across > 0.0 { r * up / across } else { 0.0 }, mean(y), 1.5 * up.max(1.0));
        let numbers = [across * across, slope, height, up * up * (1.0 - r * r)].map(exact);
        Self {
            formula: format!(
                "({}*(x - {})^2 + (y - {})^2 + {})/2",
                numbers[0], numbers[1], numbers[2], numbers[3]
            ),
            map: [[slope - reach, slope + reach], [height - reach, height + reach]],
            start: [slope - 0.7 * reach, height + 0.8 * reach].map(|value| snap(value, 100.0 * reach)),
            names: ["a", "b"],
            logarithmic: false,
        }
    }

    pub fn landscape(&self) -> Landscape {
        Landscape::new(Formula::parse(&self.formula).expect("a checked formula"), self.map)
    }
}
