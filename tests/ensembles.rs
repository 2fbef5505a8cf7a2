//! Seeded checks of the trees, the clusterings and the resampling, beyond the reference answers.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use common::{act, assert_near, finished, number};
use descent::figures::{Action, Session};
use descent::math::Matrix;
use descent::math::random::{Seed, Stream};
use descent::ml::Algorithm;
use descent::ml::clusters::kd_tree::Filtering;
use descent::ml::folds::Folds;
use descent::ml::holdout::Sample;
use descent::ml::kmeans::{KMeans, Start};
use descent::ml::linear::polynomial::Polynomial;
use descent::scene::Kind;

#[test]
fn a_k_d_tree_gives_every_point_the_centre_that_plain_k_means_would() {
    for trial in 0..40 {
        let mut random = Seed(trial).stream(Stream::Data);
        let (rows, dimensions, k) = (20 + random.below(200), 1 + random.below(6), 2 + random.below(5));
        let points = Matrix::from_fn(rows, dimensions, |_, _| random.normal());
        let filtering = Filtering::new(points.clone(), k);
        let mut state = filtering.start(Seed(trial));
        while filtering.stop(&state).is_none() {
            filtering.whole_step(&mut state);
            if state.open.is_empty() {
                let plain = KMeans::new(points.clone(), k, Start::Given(state.centres.clone()));
                let mut assigned = plain.start(Seed(0));
                plain.whole_step(&mut assigned);
                assert_eq!(state.labels, plain.labels(&assigned).into_iter().map(Some).collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn no_nudge_improves_a_ridge_polynomial() {
    let mut random = Seed(1).stream(Stream::Data);
    for degree in 1..8 {
        let ([x, y], lambda) =
            ([0, 1].map(|_| (0..15).map(|_| random.normal()).collect::<Vec<_>>()), random.unit() / 10.0);
        let (best, sample) = (Polynomial::ridge(&x, &y, degree, lambda), Sample { x, y });
        let loss = |curve: &Polynomial| {
            descent::math::square(sample.error_of(curve))
                + lambda * descent::math::dot(&curve.unit.weights, &curve.unit.weights)
        };
        for (which, by) in (0..=degree).flat_map(|which| [(which, 1e-4), (which, -1e-4)]) {
            let mut nudged = best.clone();
            *nudged.unit.weights.get_mut(which).unwrap_or(&mut nudged.unit.bias) += by;
            assert!(loss(&nudged) > loss(&best));
        }
    }
}

#[test]
fn folds_are_even_and_leaving_one_out_matches_a_sum_by_hand() {
    let sample = Sample { x: vec![0.0, 1.0, 2.0], y: vec![0.0, 1.0, 4.0] };
    let folds = Folds::new(sample, 10, Some(Seed(1)));
    let mut state = folds.start(Seed(0));
    folds.run(&mut state, 4);
    // The lines through the other two points miss by 2, 1 and 2.
    assert_near(state.scores[0], 3.0, 1e-12);
    let folds = Folds::new(Sample { x: vec![0.0; 23], y: vec![0.0; 23] }, 5, Some(Seed(2)));
    assert!((0..5).all(|fold| (4..=5).contains(&folds.part(fold, true).x.len())));
}

/// With 100 points, a polynomial that can follow the wave has a variance of about noise × its terms ÷ 100.
#[test]
fn variance_is_what_theory_says() {
    let session = finished("bias-variance", "degree=7&points=100");
    assert_near(number(&session, "variance"), 0.08, 0.015);
    assert_near(number(&session, "squared_bias"), 0.0, 0.01);
}

fn card_texts(session: &Session, size: [f64; 2]) -> Vec<String> {
    let picture = session.picture(size, None);
    let texts = picture.marks.iter().filter_map(|placed| match &placed.mark.kind {
        Kind::Label(label) if placed.mark.name == "card text" => Some(label.text.clone()),
        _ => None,
    });
    texts.collect()
}

#[test]
fn on_a_phone_every_question_in_a_small_tree_keeps_its_threshold() {
    let session = finished("tree", "max_depth=3");
    let texts = card_texts(&session, [358.0, 540.0]);
    let questions = texts.iter().filter(|text| text.contains('≤')).count();
    assert_eq!(questions as f64 + 1.0, number(&session, "leaves"), "{texts:?}");
}

#[test]
fn a_name_that_is_cut_short_could_not_be_another_features() {
    let (session, mut seen) = (finished("lab", "model=tree"), 0);
    let features = &session.data().variables[..session.data().feature_count()];
    for text in (288..800).step_by(16).flat_map(|width| card_texts(&session, [width.into(), 540.0])) {
        let Some(start) = text.split(' ').next().and_then(|word| word.strip_suffix('.')) else { continue };
        let matches = features.iter().filter(|feature| feature.name.contains(start)).count();
        assert!(matches <= 1, "{text}");
        seen += matches;
    }
    assert!(seen > 0);
}

#[test]
fn every_leaf_of_a_large_tree_can_be_reached_and_read_on_a_phone() {
    fn leaves_in_view(session: &mut Session, top: f64, found: &mut Vec<usize>) {
        act(session, Action::Set("top", top.to_string()));
        let picture = session.picture([288.0, 540.0], None);
        for placed in picture.marks.iter().filter(|placed| placed.mark.name == "card text") {
            let Kind::Label(label) = &placed.mark.kind else { continue };
            found.extend(placed.mark.id.filter(|_| label.text.starts_with(['A', 'B'])));
        }
        for (_, folded) in picture.marks.iter().filter_map(|placed| placed.mark.tap) {
            leaves_in_view(session, folded, found);
        }
    }
    let (mut session, mut found) = (finished("tree", "data=noisy&max_depth=8"), Vec::new());
    leaves_in_view(&mut session, 1.0, &mut found);
    assert_eq!(found.len() as f64, number(&session, "leaves"));
}

#[test]
fn a_slow_model_rings_its_mistakes_once_they_are_scored() {
    let session = finished("lab", "model=forest&n_trees=300&max_depth=1");
    while !session.prepare(100_000) {}
    let picture = session.picture([1026.0, 400.0], None);
    let rings = picture.marks.iter().find(|placed| placed.mark.name == "wrong").unwrap().mark.points.len();
    let wrong = |part: &str, rows: f64| rows * (1.0 - session.fact(part).unwrap().number().unwrap());
    let expected = wrong("scores.training.accuracy", 256.0) + wrong("scores.test.accuracy", 86.0);
    assert!(rings > 0);
    assert_near(rings as f64, expected, 1e-6);
}
