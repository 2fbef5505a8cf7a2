//! Solvers against slow and obvious answers, on small seeded problems that are full of ties.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use common::assert_near;
use descent::math::random::{Random, Seed, Stream};
use descent::math::stats::Scaling;
use descent::math::{Matrix, column};
use descent::ml::descent::Objective;
use descent::ml::growth::Growth;
use descent::ml::linear::Unit;
use descent::ml::linear::coordinate::{CoordinateDescent, Moments};
use descent::ml::linear::lars::Lars;
use descent::ml::linear::ordinal::Ordinal;
use descent::ml::linear::penalty::Penalty;
use descent::ml::linear::softmax::Softmax;
use descent::ml::linear::swing::{Errors, Swinging};
use descent::ml::metrics::Ranking;
use descent::ml::{Algorithm, Stop};

fn trials(count: u32) -> impl Iterator<Item = Random> {
    (0..count).map(|seed| Seed(seed).stream(Stream::Data))
}

/// Small whole numbers, so that points coincide and line up.
fn grid(rows: usize, columns: usize, random: &mut Random) -> Matrix {
    Matrix::from_fn(rows, columns, |_, _| random.below(5) as f64)
}

fn finish<A: Algorithm>(algorithm: &A) -> Option<A::State> {
    let mut state = algorithm.start(Seed(0));
    match algorithm.run(&mut state, 2_000_000) {
        Some(Stop::Finished | Stop::Converged) => Some(state),
        Some(Stop::Degenerate(_)) => None,
        stop => panic!("it stopped as {stop:?}"),
    }
}

#[test]
fn no_line_through_two_points_has_shorter_bars() {
    for mut random in trials(600) {
        let points = grid(2 + random.below(14), 2, &mut random);
        let (x, y, start) = (
            column(&points, 0),
            column(&points, 1),
            Unit { weights: vec![random.below(3) as f64], bias: 1.0 },
        );
        let swinging = Swinging::new(&points.columns(0, 1).into(), y, Errors::Absolute, &start);
        let Some(state) = finish(&swinging) else { continue };
        let pairs = (0..x.len()).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| x[a] != x[b]);
        let loss = |(a, b): (usize, usize)| {
            (0..x.len())
                .map(|row| (y[a] + (y[b] - y[a]) / (x[b] - x[a]) * (x[row] - x[a]) - y[row]).abs())
                .sum::<f64>()
        };
        assert_near(state.loss * x.len() as f64, pairs.map(loss).fold(f64::MAX, f64::min), 1e-9);
    }
}

#[test]
fn no_nudge_improves_a_least_absolute_plane() {
    for mut random in trials(200) {
        let (features, target) = (grid(20, 3, &mut random), grid(20, 1, &mut random));
        let swinging = Swinging::new(&features, target.as_slice(), Errors::Absolute, &Unit::zero(3));
        let state = finish(&swinging).unwrap();
        for _ in 0..200 {
            let nudged: Vec<f64> = state.point.iter().map(|value| value + 1e-3 * random.normal()).collect();
            assert!(swinging.loss(&nudged) >= state.loss - 1e-12);
        }
    }
}

#[test]
fn every_knot_of_the_lasso_path_is_what_coordinate_descent_finds() {
    for mut random in trials(60) {
        let shared: Vec<f64> = (0..12).map(|_| random.normal()).collect();
        let features = Matrix::from_fn(12, 5, |row, _| shared[row] + 0.6 * random.normal());
        let target: Vec<f64> = (0..12).map(|_| random.normal()).collect();
        let moments = || Moments::new(&features, &target, Scaling::Standard);
        for knot in finish(&Lars::new(moments())).unwrap().knots {
            let descent = CoordinateDescent::new(moments(), Penalty { lambda: knot.lambda, l1_share: 1.0 });
            finish(&descent)
                .unwrap()
                .weights
                .iter()
                .zip(knot.weights)
                .for_each(|(&got, want)| assert_near(got, want, 1e-4));
        }
    }
}

#[test]
fn classes_are_separable_just_when_some_line_has_no_point_on_the_wrong_side() {
    let mut outcomes = [0; 2];
    for mut random in trials(800) {
        let points = grid(4 + random.below(8), 2, &mut random);
        let (x, y, labels): (_, _, Vec<usize>) =
            (column(&points, 0), column(&points, 1), (0..points.nrows()).map(|row| row % 2).collect());
        // If any such line exists, one of these does: whole-number directions, through one of the points.
        let mut lines = (-4..=4).flat_map(|a| {
            (-4..=4).flat_map(move |b| (0..x.len()).map(move |through| (f64::from(a), f64::from(b), through)))
        });
        let exists = lines.any(|(a, b, through)| {
            let sides = || {
                (0..x.len()).map(|row| {
                    (a * (x[row] - x[through]) + b * (y[row] - y[through])) * (2.0 * labels[row] as f64 - 1.0)
                })
            };
            sides().all(|side| side >= 0.0) && sides().any(|side| side > 0.0)
        });
        let scaled = points.map(|value| 1e6 + 1e3 * value);
        let model =
            Softmax::new(&scaled, &labels, 2, Scaling::Standard, Penalty { lambda: 0.0, l1_share: 0.0 });
        assert_eq!(model.is_separable(), exists, "{points}");
        outcomes[usize::from(exists)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 150), "{outcomes:?}");
}

fn assert_slopes_match(objective: &dyn Objective, point: &[f64], has_true_curvature: bool) {
    let nudged = |index: usize, by: f64| {
        (0..point.len()).map(|other| point[other] + if other == index { by } else { 0.0 }).collect::<Vec<_>>()
    };
    let slopes = |at: &[f64]| {
        let mut gradient = vec![0.0; at.len()];
        objective.gradient(at, &mut gradient);
        gradient
    };
    for index in 0..point.len() {
        let [above, below] = [1e-6, -1e-6].map(|by| nudged(index, by));
        assert_near(slopes(point)[index], (objective.loss(&above) - objective.loss(&below)) / 2e-6, 1e-6);
        for other in (0..point.len()).filter(|_| has_true_curvature) {
            assert_near(
                objective.curvature(point)[(other, index)],
                (slopes(&above)[other] - slopes(&below)[other]) / 2e-6,
                1e-6,
            );
        }
    }
}

#[test]
fn gradients_and_curvatures_match_finite_differences() {
    for mut random in trials(20) {
        let (features, counts) = (Matrix::from_fn(12, 2, |_, _| random.normal()), grid(12, 1, &mut random));
        let labels = |classes: usize| (0..12).map(|row| row % classes).collect::<Vec<_>>();
        for classes in [2, 4] {
            let model = Softmax::new(
                &features,
                &labels(classes),
                classes,
                Scaling::Standard,
                Penalty { lambda: 0.3, l1_share: 0.0 },
            );
            assert_slopes_match(
                &model,
                &(0..model.size()).map(|_| random.normal()).collect::<Vec<_>>(),
                classes == 2,
            );
        }
        assert_slopes_match(
            &Ordinal::new(&features, &labels(4), counts.as_slice(), 4),
            &[random.normal(), random.normal(), -1.0, 0.2, 0.9],
            true,
        );
        assert_slopes_match(
            &Growth::new((0..6).map(|time| [time.into(), random.unit()]).collect()),
            &[2.0, random.unit(), 3.0],
            false,
        );
    }
}

#[test]
fn the_area_under_the_roc_curve_is_the_share_of_pairs_in_order() {
    for mut random in trials(100) {
        let (scores, labels): (_, Vec<usize>) =
            (grid(12, 1, &mut random), (0..12).map(|row| usize::from(row < 5)).collect());
        let pairs = (0..5).flat_map(|case| (5..12).map(move |other| (case, other)));
        let in_order: f64 = pairs
            .map(|(case, other)| {
                f64::from(scores[case] > scores[other]) + 0.5 * f64::from(scores[case] == scores[other])
            })
            .sum();
        assert_near(Ranking::new(scores.as_slice(), &labels).auc(), in_order / 35.0, 1e-12);
    }
}

/// axe cannot read a canvas, so its lettering is checked here, by WCAG's formula.
#[test]
fn every_colour_of_text_stands_out_from_every_ground() {
    use descent::scene::{Colour, Theme};
    let linear = |byte: u8| match f64::from(byte) / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => libm::pow((high + 0.055) / 1.055, 2.4),
    };
    let texts = [Colour::Ink, Colour::Soft, Colour::Model, Colour::Negative, Colour::Gradient]
        .into_iter()
        .chain((0..10).map(Colour::ClassText));
    for (text, theme) in texts.flat_map(|text| [(text, Theme::Light), (text, Theme::Dark)]) {
        for ground in [Colour::Card, Colour::Wash, Colour::Paper] {
            let [a, b] = [text, ground].map(|colour| {
                descent::math::dot(&colour.rgb(theme).map(linear), &[0.2126, 0.7152, 0.0722]) + 0.05
            });
            assert!(a.max(b) / a.min(b) >= 4.5, "{} on {}", text.hex(theme), ground.hex(theme));
        }
    }
}
