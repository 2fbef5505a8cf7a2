//! The timeline and the player.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use common::{go, open};
use descent::math::random::{Seed, Stream};
use descent::math::{Matrix, argmax, row, squared_distance};
use descent::ml::kmeans::{KMeans, Start};
use descent::ml::{Algorithm, Position, Work};
use descent::playback::{Goal, Moment, Status, Timeline};

#[test]
fn slicing_a_step_never_changes_its_result() {
    let mut random = Seed(1).stream(Stream::Data);
    let kmeans = KMeans::new(Matrix::from_fn(100_000, 2, |_, _| random.normal()), 8, Start::Random);
    let (mut whole, mut sliced, mut slices) = (kmeans.start(Seed(1)), kmeans.start(Seed(1)), 0);
    for _ in 0..6 {
        kmeans.whole_step(&mut whole);
        while kmeans.step(&mut sliced, &mut Work::new(1 + random.below(90_000) as u32)).is_none() {
            slices += 1;
        }
        assert!(
            (&whole.centres, kmeans.labels(&whole), whole.inertia)
                == (&sliced.centres, kmeans.labels(&sliced), sliced.inertia)
        );
    }
    assert!(slices > 15);
}

#[test]
fn assigning_by_bunches_equals_assigning_point_by_point() {
    let mut random = Seed(2).stream(Stream::Data);
    for (rows, features, k) in [(5000, 2, 8), (3001, 1, 3), (2000, 3, 20), (77, 5, 4)] {
        // Rounded, so that there are ties.
        let points = Matrix::from_fn(rows, features, |_, _| (9.0 * random.normal()).round());
        let kmeans = KMeans::new(points.clone(), k, Start::Random);
        let mut state = kmeans.start(Seed(1));
        kmeans.whole_step(&mut state);
        let mut inertia = 0.0;
        for (index, label) in kmeans.labels(&state).into_iter().enumerate() {
            let nearness: Vec<f64> = state
                .centres
                .chunks(features)
                .map(|centre| -squared_distance(centre, &row(&points, index)))
                .collect();
            assert_eq!(usize::from(label), argmax(&nearness));
            inertia -= nearness[argmax(&nearness)];
        }
        common::assert_near(state.inertia.unwrap(), inertia, 1e-12 * inertia);
    }
}

#[test]
fn a_step_can_be_cancelled_half_way() {
    let mut session = open("k-means", "points=100000&k=8&step=2");
    let before = session.state();
    session.timeline.advance(&mut Work::new(1000));
    assert!(!session.player.can_show(&session.timeline));
    go(&mut session, Goal::Rest);
    assert_eq!(session.state(), before);
}

#[test]
fn with_no_time_to_spare_a_long_run_goes_on_in_slices() {
    let mut session = open("network", "epochs=20");
    session.aim(Goal::End { by: None });
    let mut ticks = 0;
    while session.player.is_hurrying() {
        session.tick(0.0, &mut || false);
        ticks += 1;
    }
    assert!(ticks > 3);
    assert_eq!(session.state(), common::finished("network", "epochs=20").state());
}

#[test]
fn play_is_paced_and_pauses_at_a_stop() {
    let mut session = open("peas", "");
    session.aim(Goal::Play);
    let mut seconds = 0.0;
    while session.player.goal() == Goal::Play {
        session.tick(0.016, &mut || true);
        seconds += 0.016;
        assert!(seconds > 2.0 || session.timeline.step() <= 4);
    }
    assert!((10.0..40.0).contains(&seconds), "{seconds}");
    assert_eq!(common::stop(&session), "converged");
}

#[test]
fn next_iteration_ends_the_one_under_way() {
    let mut session = open("peas", "step=1");
    go(&mut session, Goal::Iteration);
    assert_eq!((session.timeline.step(), session.report().counter.as_str()), (3, "Iteration 1"));
}

/// Claims a mebibyte, and a slice's worth of work for each step.
#[derive(Clone)]
struct Heavy(u64);

impl Moment for Heavy {
    type Edit = ();

    fn advance(&mut self, budget: &mut Work) -> Option<Status> {
        budget.spend(200_000);
        self.0 += 1;
        Some(self.status())
    }

    fn apply(&mut self, (): &()) {}

    fn status(&self) -> Status {
        Status {
            position: Position {
                next: 0,
                between_rounds: true,
                iteration: self.0,
                loss: Some(self.0 as f64),
            },
            stop: None,
        }
    }

    fn bytes(&self) -> usize {
        1 << 20
    }
}

#[test]
fn memory_stays_within_its_budget_however_long_the_run() {
    let mut timeline = Timeline::new(Heavy(0), Vec::new());
    for step in (0..200_000).step_by(997).chain([5, 123_456]) {
        timeline.seek(step, &mut Work::unlimited());
        assert_eq!(timeline.now().0, step);
        assert!(timeline.checkpoint_bytes() <= 32 << 20 && timeline.curve().samples().len() <= 400);
    }
}

#[test]
fn the_labs_slow_models_give_the_same_in_the_smallest_slices() {
    for model in ["forest&n_trees=3", "boosting&rounds=2", "k-medoids&k=4", "fuzzy-c-means"] {
        let mut whole = open("lab", &format!("model={model}"));
        let (mut sliced, mut slices) = (open("lab", &format!("model={model}")), 0);
        while sliced.timeline.step() < 6 && sliced.timeline.can_advance() {
            slices += usize::from(!sliced.timeline.advance(&mut Work::new(100)));
        }
        go(&mut whole, Goal::Step(6));
        assert!(slices > 5, "{model} took {slices} slices");
        assert_eq!(sliced.state().to_string(), whole.state().to_string());
    }
}
