//! A scatter plot for a line to be fitted on, and the map of that line's squared loss.

use std::rc::Rc;

use crate::data::Dataset;
use crate::figures::Settings;
use crate::figures::parts::scatter;
use crate::math::random::{Seed, Stream};
use crate::math::stats::{Scaler, Scaling, correlation, deviation, mean};
use crate::math::{argmax, digits, lerp, square};
use crate::ml::Algorithm;
use crate::ml::linear::Unit;
use crate::ml::linear::least_squares::LeastSquares;
use crate::scene::{Axis, Colour, Field, Image, Mark, Panel, Point, Rect};

/// Any more errors than this would hide the points.
const MOST_ERRORS: usize = 7;
/// Points along each side of the map's grid.
const SIDE: usize = 121;
const JITTER: f64 = 0.25;

pub struct Plots {
    /// Where each row is drawn.
    dots: Vec<Point>,
    jittered: bool,
    /// The rows whose errors are drawn.
    pub sample: Vec<usize>,
    /// The least-squares line, in the units of `scaler`.
    pub best: Option<Unit>,
    pub scaler: Scaler,
    /// How much y varies, or 1 if it does not.
    pub spread: f64,
    x_spread: f64,
    x_mean: f64,
    map: Rect,
    bowl: std::cell::RefCell<Option<(Rect, Rc<Image>)>>,
}

impl Plots {
    pub fn new(settings: &Settings, data: &Dataset, scaling: Scaling) -> Self {
        let features = data.features();
        let (scaler, standard) = (Scaler::fit(&features, scaling), Scaler::fit(&features, Scaling::Standard));
        let solver = LeastSquares::new(features, data.target().to_vec());
        let mut solved = solver.start(Seed(0));
        let found = solver.run(&mut solved, 4) == Some(crate::ml::Stop::Finished);
        let spread = Some(deviation(data.target())).filter(|&spread| spread > 0.0).unwrap_or(1.0);

        // The map covers the same lines whatever the scaling: those within this much of the best.
        let centre = solved.unit.scaled(&standard).to_point();
        let around = Rect::around([centre[0], centre[1]], 4.2 * spread, 4.2 * spread);
        let corners =
            around.corners().map(|corner| Unit::from_point(&corner).unscaled(&standard).scaled(&scaler));
        let [a, b] = [0, 1].map(|axis| {
            crate::math::stats::extent(corners.iter().map(|unit| unit.to_point()[axis])).unwrap_or_default()
        });

        // Galton sorted his measurements into bins, so many points coincide.
        let jittered = matches!(settings.text("data"), "peas" | "heights");
        // Evenly spaced along x, each a row picked at random among its neighbours.
        let (x, [low, high]) = (data.column(0), data.variables[0].range);
        let mut lots = Seed(0).stream(Stream::Shuffle);
        let near = |slot: usize| {
            let wanted = lerp(low, high, (slot as f64 + 0.8) / (MOST_ERRORS as f64 + 0.6));
            argmax(
                &x.iter().map(|x| 0.02 * (high - low) * lots.unit() - (x - wanted).abs()).collect::<Vec<_>>(),
            )
        };
        let mut sample: Vec<usize> = if data.len() > 3 * MOST_ERRORS {
            (0..MOST_ERRORS).map(near).collect()
        } else {
            (0..data.len()).collect()
        };
        sample.dedup();
        let is_binned = |row: usize| jittered && (2.0 * x[row]).fract() == 0.0 && !sample.contains(&row);
        let dots = scatter::jittered(data, JITTER, &is_binned);
        Self {
            dots,
            jittered,
            sample,
            best: found.then(|| solved.unit.scaled(&scaler)),
            x_spread: standard.scale[0] / scaler.scale[0],
            x_mean: scaler.forward(0, standard.shift[0]),
            scaler,
            spread,
            map: Rect::spanning([a[0], b[0]], [a[1], b[1]]),
            bowl: None.into(),
        }
    }

    /// With a map of just the way from this start to the best line, and a margin.
    pub fn closing_in_on(self, start: Point) -> Self {
        let best = self.best.as_ref().map_or(start, |best| [best.weights[0], best.bias]);
        Self { map: Rect::spanning(start, best).grown(0.45 * self.spread), ..self }
    }

    /// A plainly bad line to start from: too high, and tilted the wrong way. In the units of `scaler`.
    pub fn bad_start(&self, data: &Dataset) -> Vec<f64> {
        let tilt = -0.7_f64.copysign(correlation(data.column(0), data.target()).unwrap_or_default());
        let start = [tilt * self.spread, mean(data.target()) + 1.3 * self.spread]
            .map(|value| digits::snap(value, 100.0 * self.spread));
        Unit::from_point(&start)
            .unscaled(&Scaler::fit(&data.features(), Scaling::Standard))
            .scaled(&self.scaler)
            .to_point()
    }

    /// Where a row is drawn.
    pub fn dot(&self, row: usize) -> Point {
        self.dots[row]
    }

    pub fn scatter(&self, area: Rect, data: &Dataset) -> Panel {
        let mut panel = scatter::showing_rows(Panel::new(
            area,
            scatter::axis(data, 0),
            scatter::axis(data, 1).with_grid(),
        ));
        let (bounds, radius) = (panel.bounds(), scatter::dot_radius(&panel, 2 * data.len()));
        panel.add(
            Mark::dots("points", self.dots.clone(), Colour::class(2), radius).faded(if data.len() > 100 {
                0.5
            } else {
                0.8
            }),
        );
        if self.jittered {
            let ends = [bounds.low[0], bounds.high[0]].map(|x| [x, x]).to_vec();
            panel.add(Mark::line("diagonal", ends, Colour::Soft, 1.1).dashed());
            let at = bounds.at(0.93, 0.0)[0];
            panel.add(Mark::label("diagonal", [at, at], "same as parent", Colour::Soft).beside(-0.8, -0.6));
        }
        panel
    }

    /// Contours of the loss over the slope and the height, with the least-squares line marked.
    pub fn map(&self, area: Rect, names: [&str; 2], true_angles: bool) -> Panel {
        let [x, y] = [0, 1].map(|axis| [self.map.low[axis], self.map.high[axis]]);
        let mut panel = Panel::new(
            area,
            Axis::new(names[0], x),
            Axis::new(format!("{} · darker is lower loss", names[1]), y),
        );
        if true_angles {
            panel = panel.with_true_angles();
        }
        let (Some(best), bounds) = (&self.best, panel.bounds()) else { return panel };
        let mut bowl = self.bowl.borrow_mut();
        if bowl.as_ref().is_none_or(|(drawn, _)| *drawn != bounds) {
            // The squared loss exceeds its least value by just this much, so no row need be visited.
            let excess = |[a, b]: Point| {
                let (tilt, lift) = (a - best.weights[0], b - best.bias);
                square(tilt * self.x_spread) + square(tilt * self.x_mean + lift)
            };
            // In raw units the bowl is a long ravine, whose floor needs closer contours to show.
            let shape = |share: f64| if true_angles { share.sqrt() } else { share.sqrt().sqrt() };
            let heights: Vec<f64> = Field::grid(SIDE, bounds).map(excess).collect();
            *bowl = Some((bounds, Rc::new(Image::Bands(Field::of_heights(SIDE, &heights, &shape)))));
        }
        panel.marks.extend(
            bowl.as_ref().map(|(_, image)| Mark::image("bowl", [bounds.low, bounds.high], image.clone())),
        );
        let bottom = [best.weights[0], best.bias];
        panel.add(Mark::rings("best", vec![bottom], Colour::Ink, 4.0));
        panel.add(Mark::label("best", bottom, "least squares", Colour::Ink).beside(0.9, 0.9));
        panel
    }

    pub fn jitter_note(&self) -> Option<String> {
        self.jittered.then(|| "Points are nudged apart, since many coincide.".into())
    }

    pub fn notes(&self, data: &Dataset, shapes: &str) -> Vec<String> {
        let sampled = (self.sample.len() < data.len()).then(|| {
            format!(
                "{shapes} are drawn for {} points; the sums use all {}.",
                self.sample.len(),
                digits::count(data.len() as u64)
            )
        });
        self.jitter_note().into_iter().chain(sampled).collect()
    }
}
