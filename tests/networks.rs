//! Backpropagation against a textbook and against finite differences, and the reading of drawn digits.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use common::{act, assert_near, finished, learned, number, open};
use descent::figures::{Action, Session, sketch};
use descent::math::random::{Seed, Stream};

fn entry(session: &Session, name: &str) -> f64 {
    session.fact(name).unwrap().number().unwrap()
}

/// Matt Mazur's "A step by step backpropagation example", of 2015.
#[test]
fn a_textbook_example_can_be_typed_in() {
    let link = "shape=textbook&activation=sigmoid&loss=squared&weights=.15,.2,.35,.25,.3,.35,.4,.45,.6,.5,.55,.6&e=0m0,0.05,0.1,0.01,0.99";
    let [start, before, after] = [0, 21, 22].map(|step| open("backprop", &format!("{link}&step={step}")));
    assert_near(entry(&start, "outputs.0.0"), 0.75136507, 1e-8);
    assert_near(number(&before, "example_loss"), 0.298371109, 1e-8);
    assert_near(entry(&before, "gradients.6"), 0.082167041, 1e-8);
    assert_near(entry(&before, "gradients.0"), 0.000438568, 1e-9);
    assert_near(entry(&after, "weights.6"), 0.35891648, 1e-8);
    assert_near(entry(&after, "weights.0"), 0.149780716, 1e-8);
}

#[test]
fn every_gradient_on_screen_matches_finite_differences() {
    let mut random = Seed(4).stream(Stream::Data);
    // Each shape's count of weights, and the steps to its last gradient.
    for (shape, count, steps) in
        [("one", 2, 5), ("neurons", 6, 11), ("xor", 9, 16), ("deep", 15, 26), ("textbook", 12, 21)]
    {
        for activation in ["tanh", "sigmoid", "relu", "linear"] {
            for loss in ["log", "squared"] {
                let weights: Vec<f64> = (0..count).map(|_| random.normal()).collect();
                let nudged = |which: usize, by: f64| {
                    let typed: Vec<String> = (0..count)
                        .map(|at| (weights[at] + if at == which { by } else { 0.0 }).to_string())
                        .collect();
                    open(
                        "backprop",
                        &format!(
                            "shape={shape}&activation={activation}&loss={loss}&step={steps}&weights={}",
                            typed.join(",")
                        ),
                    )
                };
                let session = nudged(0, 0.0);
                for which in 0..count {
                    let [low, high] = [-1e-6, 1e-6].map(|by| number(&nudged(which, by), "example_loss"));
                    assert_near(entry(&session, &format!("gradients.{which}")), (high - low) / 2e-6, 1e-6);
                }
            }
        }
    }
}

#[test]
fn digits_reach_95_per_cent_whichever_fifth_is_held_back() {
    for seed in 1..=5 {
        assert!(number(&finished("digits", &format!("seed={seed}")), "test_accuracy") >= 0.95, "seed {seed}");
    }
}

/// Each digit's strokes, as pairs of x and y from 0 to 9, with y upwards.
const HANDWRITING: [&[&str]; 10] = [
    &["49 28 16 13 21 40 50 71 83 86 78 59 49"],
    &["59 50"],
    &["17 28 49 69 88 86 64 32 10 90"],
    &["18 39 69 88 86 65 45 65 84 82 61 40 11"],
    &["49 13 93", "77 70"],
    &["89 29 15 46 66 84 82 61 40 11"],
    &["69 48 26 13 21 40 60 81 83 64 44 13"],
    &["19 89 65 40", "35 95"],
    &["55 27 28 49 69 88 87 55 23 21 40 60 81 83 55"],
    &["87 69 39 17 26 45 65 87 83 71 50 20"],
];

#[test]
fn a_drawn_digit_is_read_at_any_size_and_place() {
    let (mut session, mut misread) = (finished("digits", ""), Vec::new());
    for (digit, strokes) in HANDWRITING.iter().enumerate() {
        for ([left, bottom], [width, height]) in [
            ([12.0, 4.0], [38.0, 56.0]),
            ([2.0, 40.0], [13.0, 20.0]),
            ([38.0, 2.0], [24.0, 30.0]),
            ([25.0, 10.0], [22.0, 45.0]),
        ] {
            let mut drawing = String::new();
            for (index, point) in strokes.iter().flat_map(|stroke| stroke.split(' ').enumerate()) {
                let [x, y] = [0, 1].map(|axis| f64::from(point.as_bytes()[axis] - b'0') / 9.0);
                drawing = sketch::extend(&drawing, [left + width * x, bottom + height * y], index > 0);
            }
            act(&mut session, Action::Set("drawing", drawing.clone()));
            if number(&session, "reading") != digit as f64 {
                misread.push(format!("{digit} as {}: {drawing}", learned(&session, "reading")));
            }
        }
    }
    assert_eq!(misread, [""; 0]);
}

#[test]
fn units_are_crossed_out_only_while_dropout_silences_them() {
    for id in ["network", "digits"] {
        let crosses = |link: &str| {
            let picture = open(id, link).picture([1026.0, 420.0], None);
            picture.marks.iter().filter(|placed| placed.mark.name == "silenced").count()
        };
        assert_eq!([crosses("step=1"), crosses("dropout=0.5&step=0")], [0, 0], "{id}");
        assert!((1..crosses("dropout=0.8&step=1")).contains(&crosses("dropout=0.3&step=1")), "{id}");
    }
}
