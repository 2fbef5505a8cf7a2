//! The points with their axis, the histograms along it, and the ratio at every angle.

use super::explain::{MEANS, SCATTER, THRESHOLD};
use super::{BY_ANGLE, CHOICES, Fisher};
use crate::figures::parts::scatter::{self, Border};
use crate::figures::parts::{MODEL, point_of};
use crate::figures::{At, rows};
use crate::math::{digits, dot};
use crate::ml::discriminant::{Phase, State};
use crate::scene::geometry::{add, distance, heading, minus, times};
use crate::scene::{Axis, Colour, Handle, Mark, Panel, Point, Rect, Scene, Target};

const BINS: usize = 30;

/// From 0 up to 180 degrees: an axis is the same both ways.
pub fn angle(axis: &[f64]) -> f64 {
    (libm::atan2(axis[1], axis[0]).to_degrees() + 360.0) % 180.0
}

impl Fisher {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let [left, right] = scene.halves(0.58, 0.5);
        let [histograms, ratios] = right.split_down(0.43, 6.0);
        scene.panels.push(self.plane(at, left));
        if let Some(solved) = &self.solved {
            scene.panels.extend([self.histograms(at, histograms), self.ratios(at.state, solved, ratios)]);
        }
    }

    fn plane(&self, at: &At<Self>, area: Rect) -> Panel {
        let mut panel = scatter::plane(area, at.data).with_true_angles();
        let (state, bounds, axis) = (at.state, panel.bounds(), point_of(&at.state.axis));
        let projection = self.projection(&axis);
        let border = projection.as_ref().filter(|_| state.next == Phase::Done).map(|projection| {
            let towards_second = 1.0_f64.copysign(projection.means[1] - projection.means[0]);
            Border { normal: times(axis, towards_second), offset: -towards_second * projection.threshold }
        });
        border.inspect(|border| border.shade(&mut panel));
        scatter::dots(&mut panel, at.data, &|row| {
            (Some(self.lda.labels[row]), state.next == Phase::Threshold)
        });
        scatter::name_classes(&mut panel, at.data);
        self.summaries(state, &mut panel);
        if projection.is_none() {
            return panel;
        }

        let along = |length: f64| add(self.centre, times(axis, length));
        let length = bounds.width() + bounds.height();
        panel.add(Mark::line(
            MODEL.name,
            vec![along(-length), along(length)],
            MODEL.colour,
            if border.is_some() { 1.3 } else { 2.4 },
        ));
        for class in (0..2).filter(|_| state.next > Phase::Project) {
            let points: Vec<Point> = rows::points(at.data)
                .into_iter()
                .zip(&self.lda.labels)
                .filter(|(_, own)| **own == class)
                .map(|(p, _)| p)
                .collect();
            let shadows: Vec<Point> =
                points.iter().map(|&point| along(dot(&minus(point, self.centre), &axis))).collect();
            if state.next == Phase::Threshold {
                let drops =
                    points.iter().zip(&shadows).flat_map(|(&point, &shadow)| [point, shadow]).collect();
                let undropped = points.iter().flat_map(|&point| [point; 2]).collect();
                panel.add(
                    Mark::segments("drops", drops, Colour::class(class), 0.8).faded(0.3).entering(undropped),
                );
            }
            let radius =
                scatter::dot_radius(&panel, at.data.len()) * if border.is_some() { 0.5 } else { 0.85 };
            panel.add(Mark::class_dots("shadows", shadows, class, radius).faded(0.8).entering(points));
        }
        if let Some(border) = border {
            let foot = border.foot(self.centre).unwrap_or(self.centre);
            panel.add(
                Mark::line(THRESHOLD.name, border.ends(bounds), THRESHOLD.colour, 2.6)
                    .entering(vec![foot; 2]),
            );
            let wrong = self.misplaced(&axis).into_iter().map(|row| rows::point(at.data, row)).collect();
            panel.add(Mark::rings("wrong", wrong, Colour::Ink, 7.5).outlined(Colour::Ink, 1.1));
        }
        let grip = along(0.4 * bounds.width().min(bounds.height()));
        panel.handles.push(Handle::new("Direction of the axis", grip, Target::Model(0)));
        panel
    }

    /// Each class's mean and the ellipse of two standard deviations around it, once they are known.
    fn summaries(&self, state: &State, panel: &mut Panel) {
        let strength = if state.next > Phase::Project { 0.3 } else { 1.0 };
        for (class, mean) in state.means.iter().map(|mean| point_of(mean)).enumerate() {
            if let Some(scatter) = state.scatters.get(class) {
                // The covariance's Cholesky factor stretches a circle into its ellipse.
                let [xx, xy, yy] =
                    [(0, 0), (0, 1), (1, 1)].map(|cell| 4.0 * scatter[cell] / self.lda.counts[class]);
                let lean = if xx > 0.0 { xy / xx.sqrt() } else { 0.0 };
                let stretch = |[c, s]: Point| {
                    add(mean, [xx.sqrt() * c, lean * c + (yy - lean * lean).max(0.0).sqrt() * s])
                };
                let rim: Vec<Point> = (0..=48)
                    .map(|step| stretch(heading(f64::from(step) * std::f64::consts::PI / 24.0)))
                    .collect();
                panel.add(
                    Mark::area("ellipse", rim.clone(), Colour::class(class), 0.1 * strength)
                        .entering(vec![mean; 49]),
                );
                panel.add(
                    Mark::line(SCATTER.name, rim, Colour::class(class), 1.4)
                        .faded(strength)
                        .entering(vec![mean; 49]),
                );
            }
            panel.add(Mark::class_dots(MEANS[class].name, vec![mean], class, 7.5).outlined(Colour::Ink, 1.8));
        }
    }

    fn histograms(&self, at: &At<Self>, area: Rect) -> Panel {
        let axis = &at.state.axis;
        let reach =
            rows::points(at.data).into_iter().map(|point| distance(point, self.centre)).fold(1e-9, f64::max)
                * 1.01;
        let (low, width) = (dot(axis, &self.centre) - reach, 2.0 * reach / BINS as f64);
        let mut counts = [[0.0; BINS]; 2];
        for (shadow, &class) in self.lda.shadows(axis).iter().zip(&self.lda.labels) {
            counts[class][(((shadow - low) / width) as usize).min(BINS - 1)] += 1.0;
        }
        let usual = 0.3 * self.lda.counts[0].max(self.lda.counts[1]);
        let tallest = counts.as_flattened().iter().copied().fold(usual, f64::max);
        let y = Axis::new("count along the axis", [0.0, 1.03 * tallest])
            .named(vec![(0.0, "0".into())])
            .with_grid();
        let mut panel = Panel::new(area, Axis::new("", [low, low + 2.0 * reach]), y);
        for (class, counts) in counts.iter().enumerate() {
            let corners = |(bin, &count): (usize, &f64)| {
                [[low + width * bin as f64, count], [low + width * (bin + 1) as f64, count]]
            };
            let mut outline: Vec<Point> = counts.iter().enumerate().flat_map(corners).collect();
            outline.extend([[low + 2.0 * reach, 0.0], [low, 0.0]]);
            panel.add(Mark::area("histogram", outline, Colour::class(class), 0.55));
            let mean = at.state.means.get(class).map(|mean| vec![[dot(axis, mean), 0.0]]);
            panel.marks.extend(mean.map(|mean| {
                Mark::class_dots(MEANS[class].name, mean, class, 4.5).outlined(Colour::Ink, 1.4)
            }));
        }
        if let Some(projection) = self.projection(axis).filter(|_| at.state.next == Phase::Done) {
            let ends = vec![[projection.threshold, 0.0], [projection.threshold, 2.0 * tallest]];
            panel.add(Mark::line(THRESHOLD.name, ends, THRESHOLD.colour, 2.2));
        }
        panel
    }

    fn ratios(&self, state: &State, solved: &State, area: Rect) -> Panel {
        let ratio = |axis: &[f64]| self.lda.project(solved, axis).ratio();
        let ticks = (0..=4).map(|eighth| (45.0 * f64::from(eighth), format!("{}°", 45 * eighth))).collect();
        let y = Axis::new("ratio J", [-0.12, 1.42].map(|share| share * self.best_ratio()));
        let mut panel =
            Panel::new(area, Axis::new("angle of the axis", [-9.0, 189.0]).named(ticks), y.with_grid());
        // The curve would give the answer away, so it waits for the step that finds it.
        if state.next > Phase::Direction {
            let curve = (0..=180)
                .map(f64::from)
                .map(|degrees| [degrees, ratio(&heading(degrees.to_radians()))])
                .collect();
            panel.add(Mark::line("ratios", curve, Colour::Ink, 1.6).traced());
            for (choice, name) in CHOICES.into_iter().zip(["Fisher", "x", "y", "means", "PCA"]) {
                let axis = self.lda.axis(solved, choice);
                let at = [angle(&axis), ratio(&axis)];
                panel.add(Mark::dots("choices", vec![at], Colour::Ink, 3.0));
                panel.add(Mark::label("choices", at, name, Colour::Ink).beside(0.0, -0.9));
            }
        }
        let here = [angle(&state.axis), ratio(&state.axis)];
        if state.next <= Phase::Direction {
            panel.add(
                Mark::label(MODEL.name, here, format!("J = {}", digits::show(here[1], 3)), MODEL.colour)
                    .bold()
                    .beside(1.3, -0.8),
            );
        }
        panel.handles.push(Handle::new("Angle of the axis", here, Target::Model(BY_ANGLE)).along(0));
        panel.frame.on_tap = Some(Target::Model(BY_ANGLE));
        panel
    }
}
