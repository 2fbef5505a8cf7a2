//! Inputs that break other teaching tools, each with the right outcome.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use common::*;
use descent::figures::{Action, Call, Place, Refusal, Value};
use descent::math::formula::Formula;
use descent::math::random::{Seed, Stream};
use descent::math::{Matrix, row};
use descent::ml::linear::least_squares::LeastSquares;
use descent::ml::tree::{Cart, Criterion, Limits};
use descent::ml::{Algorithm, Stop};
use descent::playback::Goal;
use descent::scene::Rect;

/// Both ways of fitting a line.
fn lines(rows: &[&[f64]]) -> [descent::figures::Session; 2] {
    ["gd", "closed"].map(|method| finished("peas", &format!("method={method}&{}", drawn(rows))))
}

#[test]
fn a_linear_network_at_rate_ten_diverges_while_finite_and_can_go_back() {
    for layers in ["8,8", "", "8,8,8,8,8,8"] {
        let mut session =
            finished("network", &format!("data=plane&activation=linear&rate=10&layers={layers}"));
        assert_eq!(stop(&session), "diverged");
        assert_says(&session, "too large");
        assert!(number(&session, "loss").is_finite());
        assert!(session.report().fix.unwrap().link.starts_with("rate=0.0"));
        go(&mut session, Goal::Step(1_000_000));
        assert!(stop(&session) == "diverged" && session.timeline.step() < 1000);
        go(&mut session, Goal::Step(0));
        assert_eq!(stop(&session), "null");
    }
}

#[test]
fn a_heavy_penalty_is_named_when_it_diverges() {
    let session = finished("network", "lambda=10&rate=0.3");
    assert_eq!(stop(&session), "diverged");
    assert_says(&session, "too large for an L2 penalty of 10");
}

#[test]
fn shoe_sizes_and_heights_converge_in_their_own_units() {
    let rows: Vec<[f64; 2]> =
        (0..10).map(|step| [36.0 + f64::from(step), 158.0 + f64::from(step) * 10.0 / 3.0]).collect();
    let [descent, _] = lines(&rows.iter().map(|row| &row[..]).collect::<Vec<_>>());
    assert_eq!(stop(&descent), "converged");
    assert_near(number(&descent, "slope"), 10.0 / 3.0, 1e-4);
    assert_near(number(&descent, "intercept"), 38.0, 1e-4);
    assert!(descent.report().notes[0].contains("standardised z = (x − 40.5)"));
}

#[test]
fn three_points_fit_as_by_hand_even_far_from_the_origin() {
    for session in lines(&[&[1.0, 3.0], &[2.0, 5.0], &[3.0, 7.0]]) {
        assert_near(number(&session, "slope"), 2.0, 1e-4);
        assert_near(number(&session, "intercept"), 1.0, 1e-4);
    }
    for session in lines(&[&[1e9 + 1.0, 3.0], &[1e9 + 2.0, 5.0], &[1e9 + 3.0, 7.0]]) {
        assert!(["converged", "finished"].contains(&stop(&session).as_str()));
        assert_near(number(&session, "slope"), 2.0, 1e-9);
        assert_near(number(&session, "intercept"), 1.0 - 2e9, 1e-4);
    }
}

#[test]
fn a_constant_x_has_no_unique_line_and_a_constant_y_no_correlation() {
    for session in lines(&[&[2.0, 1.0], &[2.0, 3.0], &[2.0, 5.0]]) {
        assert_says(&session, "No unique line: every x is the same");
        assert_eq!(learned(&session, "slope"), Value::Null);
    }
    for session in lines(&[&[1.0, 4.0], &[2.0, 4.0], &[3.0, 4.0]]) {
        assert_near(number(&session, "slope"), 0.0, 1e-4);
        assert_near(number(&session, "intercept"), 4.0, 1e-4);
        assert_says(&session, "correlation is undefined");
    }
}

#[test]
fn too_few_points_say_what_is_missing() {
    assert_says(&lines(&[])[0], "no points");
    assert_says(&lines(&[&[1.0, 1.0]])[0], "only one point");
    assert_says(&finished("tree", &drawn(&[&[1.0, 1.0, 0.0], &[1.0, 1.0, 1.0]])), "same place");
}

#[test]
fn identical_columns_predict_rightly_with_a_note() {
    let twins = Matrix::from_fn(4, 2, |row, _| row as f64);
    let solver = LeastSquares::new(twins.clone(), vec![1.0, 3.0, 5.0, 7.0]);
    let mut state = solver.start(Seed(1));
    solver.run(&mut state, 4);
    assert_near(state.unit.score(&row(&twins, 2)), 5.0, 1e-12);
    assert_eq!(state.redundant, [1]);

    let lda =
        finished("lda", &drawn(&[&[1.0, 1.0, 0.0], &[2.0, 2.0, 0.0], &[5.0, 5.0, 1.0], &[6.0, 6.0, 1.0]]));
    assert!(lda.report().notes[0].contains("not unique"));
    let answer = lda.answer(&Call::Predict(vec![vec![3.4, 3.4], vec![3.6, 3.6]]), "", &|| ()).unwrap();
    let Value::List(answers) = answer else { panic!() };
    assert_eq!([answers[0].get("value").text(), answers[1].get("value").text()], ["A", "B"]);
}

#[test]
fn a_steep_line_keeps_its_slope_when_clipped() {
    let [from, to] = Rect::new(0.0, 0.0, 100.0, 100.0).clip_segment([0.0, -4950.0], [100.0, 5050.0]).unwrap();
    assert_near((to[1] - from[1]) / (to[0] - from[0]), 100.0, 1e-9);
    assert_eq!((from[1], to[1]), (0.0, 100.0));
}

#[test]
fn separable_classes_are_never_called_converged() {
    let apart = drawn(&[&[-2.0, 0.0, 1.0], &[-1.0, 0.0, 1.0], &[1.0, 1.0, 1.0], &[2.0, 1.0, 1.0]]);
    let touching = drawn(&[&[1.0, 0.0, 5.0], &[2.0, 2.0, 5.0], &[3.0, 5.0, 5.0]]);
    for link in ["gd", "newton"]
        .into_iter()
        .flat_map(|method| [&apart, &touching].map(|rows| format!("method={method}&{rows}")))
    {
        let mut session = finished("dose", &link);
        assert_says(&session, "separable");
        assert_says(&session, "no finite optimum");
        for step in [200, 5000] {
            go(&mut session, Goal::Step(step));
            assert_eq!(stop(&session), "degenerate");
        }
    }
}

#[test]
fn one_class_says_so() {
    for id in ["perceptron", "lda", "tree", "network"] {
        assert_says(
            &finished(id, &drawn(&[&[1.0, 2.0, 1.0], &[2.0, 1.0, 1.0], &[3.0, 5.0, 1.0]])),
            "Only one class",
        );
    }
    assert_says(&finished("dose", &drawn(&[&[1.0, 0.0, 5.0], &[2.0, 0.0, 5.0]])), "Only one class");
}

#[test]
fn the_perceptron_cycles_on_xor_in_any_order() {
    for link in ["order=listed", "order=listed&centre=false&rate=0.1", "seed=1", "seed=2", "seed=3"] {
        let session = finished("perceptron", &format!("data=xor&{link}"));
        assert_eq!(stop(&session), "cycling");
        assert_says(&session, "No straight line");
    }
}

#[test]
fn the_perceptron_keeps_to_novikoffs_bound() {
    for seed in 1..30 {
        let session = finished("perceptron", &format!("data=gap&gap=0.5&seed={seed}"));
        let bound: f64 = sentence(&session)
            .split("more than ")
            .nth(1)
            .unwrap()
            .trim_end_matches('.')
            .replace(',', "")
            .parse()
            .unwrap();
        assert!(number(&session, "mistakes") <= bound);
    }
}

#[test]
fn fishers_axis_has_the_sign_that_its_formula_gives() {
    let direction = learned(&finished("lda", ""), "direction").to_string();
    assert!(direction.starts_with("[0.6287") && direction.contains(",-0.7775"), "{direction}");
}

#[test]
fn too_large_a_rate_pauses_while_the_line_is_still_in_sight() {
    let session = finished("peas", "rate=2.2");
    assert!(stop(&session) == "diverged" && number(&session, "slope").abs() < 5.0);
}

#[test]
fn zero_scatter_is_explained() {
    for rows in [
        &[&[0.0, 0.0, 0.0][..], &[1.0, 0.0, 1.0], &[1.0, 0.0, 1.0]][..],
        &[&[0.0, 1.0, 0.0], &[1.0, 3.0, 1.0]],
    ] {
        let session = finished("lda", &drawn(rows));
        assert_eq!(stop(&session), "degenerate");
        assert_says(&session, "scatter within the classes is zero");
    }
}

#[test]
fn an_empty_cluster_is_shown_and_refilled() {
    let link = format!(
        "standardize=false&start=hand&{};0h0,1,0;0h1,100,0",
        drawn(&[&[0.0, 0.0], &[1.0, 0.0], &[2.0, 0.0]])
    );
    assert_says(&open("k-means", &format!("{link}&step=1")), "its cluster is empty");
    assert_says(&open("k-means", &format!("{link}&step=2")), "refilled with the point farthest");
    assert_eq!(learned(&finished("k-means", &link), "centroids").to_string(), "[[1.5,0],[0,0]]");
}

#[test]
fn three_clusters_need_three_distinct_points() {
    let session =
        finished("k-means", &format!("k=3&{}", drawn(&[&[0.0, 0.0], &[0.0, 0.0], &[1.0, 0.0], &[1.0, 0.0]])));
    assert_says(&session, "only two distinct points");
}

#[test]
fn clusters_far_from_the_origin_are_found() {
    let rows = [0.0, 1.0, 10.0, 11.0].map(|x| [1e9 + x, 1e9]);
    let session =
        finished("k-means", &format!("standardize=false&{}", drawn(&rows.each_ref().map(|row| &row[..]))));
    assert_eq!(number(&session, "inertia"), 1.0);
}

#[test]
fn a_tree_parts_neighbouring_floats() {
    for low in [1.0_f64, 1.0_f64.next_up(), -0.3] {
        let tree =
            learned(&finished("tree", &drawn(&[&[low, 0.0, 0.0], &[low.next_up(), 0.0, 1.0]])), "tree");
        assert_eq!([tree.get("left").get("value").text(), tree.get("right").get("value").text()], ["A", "B"]);
    }
}

#[test]
fn a_tree_solves_xor_beside_a_constant_column() {
    let features =
        Matrix::from_row_slice(4, 3, &[7.0, 0.0, 0.0, 7.0, 0.0, 1.0, 7.0, 1.0, 0.0, 7.0, 1.0, 1.0]);
    let cart = Cart::new(
        features,
        vec![0.0, 1.0, 1.0, 0.0],
        2,
        Limits { criterion: Criterion::Gini, max_depth: 9, smallest_leaf: 1 },
    );
    let mut state = cart.start(Seed(1));
    assert_eq!(cart.run(&mut state, 100), Some(Stop::Finished));
    assert_eq!((cart.error(&state), state.nodes.iter().map(|node| node.depth).max()), (0.0, Some(2)));
    assert_says(&open("tree", "data=xor&step=3"), "a tie goes to the first feature");
}

#[test]
fn the_order_of_the_rows_does_not_change_a_tree() {
    let mut random = Seed(3).stream(Stream::Data);
    for (classes, criterion) in
        [(3, Criterion::Gini), (3, Criterion::Entropy), (0, Criterion::SquaredError)].repeat(8)
    {
        let target = |random: &mut descent::math::random::Random| {
            if classes == 0 { random.normal() } else { random.below(classes) as f64 }
        };
        let mut rows: Vec<[f64; 3]> =
            (0..40).map(|_| [random.below(5) as f64, random.below(5) as f64, target(&mut random)]).collect();
        let mut grow = || {
            random.shuffle(&mut rows);
            let limits = Limits { criterion, max_depth: 8, smallest_leaf: 1 };
            let cart = Cart::new(
                Matrix::from_fn(40, 2, |row, col| rows[row][col]),
                rows.iter().map(|row| row[2]).collect(),
                classes,
                limits,
            );
            let mut state = cart.start(Seed(1));
            cart.run(&mut state, 1000);
            state.nodes.iter().map(|node| (node.split, node.tally.prediction())).collect::<Vec<_>>()
        };
        assert_eq!(grow(), grow());
    }
}

#[test]
fn training_again_gives_the_same_numbers() {
    let mut session = open("network", "step=900");
    let first = session.state();
    act(&mut session, Action::Restart(String::new()));
    go(&mut session, Goal::Step(900));
    assert_eq!(session.state(), first);

    act(&mut session, Action::Set("layers", "8,8,3".into()));
    go(&mut session, Goal::Step(900));
    assert_eq!(open("network", &session.run().link()).state(), session.state());
}

#[test]
fn a_slope_is_not_called_level_because_the_map_has_steeper_ones() {
    for link in ["formula=exp(2x^2+2y^2)&rate=0.001&e=0h0,1,1", "formula=exp(x)+y^2&reach=50"] {
        assert_eq!(stop(&open("ball", &format!("{link}&step=1"))), "null");
    }
    assert_says(&finished("ball", "formula=exp(2x^2+2y^2)&rate=0.1&e=0h0,0.2,0.2"), "reached a minimum");
}

#[test]
fn stepping_off_a_minimum_is_no_longer_converged() {
    let mut session = finished("ball", "surface=bowl");
    act(&mut session, Action::Set("optimiser", "rmsprop".into()));
    session.step_by(2);
    session.settle();
    assert_eq!(stop(&session), "null");
}

#[test]
fn a_run_about_to_overflow_reopens_as_diverged() {
    let session = finished("ball", "formula=exp(x^2+y^2)");
    assert_eq!(stop(&session), "diverged");
    assert_eq!(open("ball", &session.run().link()).state(), session.state());
}

#[test]
fn hiding_one_control_hides_nothing_else() {
    let shown = |link| {
        let settings = open("k-means", link).settings();
        settings
            .own()
            .filter(|(param, _)| settings.place_of(param) != Place::Hidden)
            .map(|(param, _)| param.key)
            .collect::<Vec<_>>()
    };
    assert_eq!(shown("controls=start,data,points,standardize,new_point,seed"), shown("")[1..]);
    assert!(shown("controls=none").is_empty());
}

#[test]
fn switching_data_during_play_leaves_nothing_of_the_old_run() {
    let mut session = open("k-means", "e=0a3,60;1h0,2,50&step=3");
    session.aim(Goal::Play);
    session.act(&Action::Set("data", "moons".into())).unwrap();
    assert_eq!((session.player.goal(), session.timeline.furthest()), (Goal::Rest, 0));
    assert_eq!(session.state(), open("k-means", "data=moons").state());
}

#[test]
fn rows_with_a_blank_are_skipped_and_counted() {
    assert!(open("tree", "").report().notes.concat().contains("2 penguins with a missing value"));
}

#[test]
fn input_past_a_limit_is_refused_and_changes_nothing() {
    let mut session = open("ball", "step=6");
    let before = session.state();
    for (formula, named) in [
        ("x+".repeat(150) + "x", "200 characters"),
        ("(".repeat(1_000_000), "2000 characters"),
        ("x y".into(), "before “y”"),
        ("z".into(), "“z”"),
    ] {
        let Err(Refusal::Because(why)) = session.act(&Action::Set("formula", formula)) else { panic!() };
        assert!(why.contains(named), "{why}");
    }
    assert_eq!(session.state(), before);
    assert!(open("ball", &"a".repeat(200_000)).report().warnings[0].contains("100000 characters"));
    assert!(open("peas", &format!("e={}", "0r0;".repeat(1001))).report().warnings[0].contains("1000 edits"));
}

#[test]
fn formulas_read_as_people_write_them() {
    for (text, want) in [
        ("2x y", None),
        ("2xy", Some(12.0)),
        ("-x^2", Some(-4.0)),
        ("2^-x", Some(0.25)),
        ("x**2 − Y²", Some(-5.0)),
        ("2^3^2", Some(512.0)),
        ("1e-1x", Some(0.2)),
        ("x(y+1)", Some(8.0)),
        ("y/x/2", Some(0.75)),
        ("abs(-x)", Some(2.0)),
        ("sin x", None),
        ("x+", None),
        ("(x", None),
        ("1..2", None),
    ] {
        assert_eq!(Formula::parse(text).ok().map(|formula| formula.at([2.0, 3.0]).value), want, "{text}");
    }
    for formula in
        ["ln(x)", "1/(x-x)", "sqrt(x)", "x+y", "0", "exp(exp(x*y))", "-(x^2+y^2)", "abs(x)+abs(y)", "x^y"]
    {
        let session = finished("ball", &format!("formula={formula}"));
        assert!(session.stop().is_some() && !sentence(&session).contains("undefined"), "{formula}");
    }
}

#[test]
fn on_a_phone_the_ld50_loses_its_unit_but_never_its_number() {
    let label = |link: &str| {
        let picture = common::finished("dose", link).picture([328.0, 520.0], None);
        picture.marks.into_iter().find_map(|placed| match placed.mark.kind {
            descent::scene::Kind::Label(label) if placed.mark.name == "ld50" => Some(label.text),
            _ => None,
        })
    };
    assert_eq!(label("").as_deref(), Some("LD50 59.1"));
    let presets = descent::figures::find("dose").unwrap().presets.iter();
    for text in presets.filter_map(|preset| label(preset.link)) {
        assert!(text.ends_with(|last: char| last.is_ascii_digit()), "{text}");
    }
}
