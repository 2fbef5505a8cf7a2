use descent::math::formula::Formula;
use descent::math::linalg::solve_positive;
use descent::math::random::Seed;
use descent::math::stats::{Scaling, deviation};
use descent::math::{Matrix, row, sigmoid, square};
use descent::ml::descent::{Descent, Method, Objective};
use descent::ml::landscape::Landscape;
use descent::ml::linear::least_squares::LeastSquares;
use descent::ml::linear::margin::Margin;
use descent::ml::linear::perceptron::Perceptron;
use descent::ml::linear::{Loss, Regression};
use descent::ml::optimiser::Optimiser;
use descent::ml::{Algorithm, Stop};
use serde_json::{Value, json};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::case::{Case, check, check_those, numbers};
use crate::common::{assert_near, finished, number};
use crate::{iterate, optimiser, run_to};

fn least_squares(case: &Case) -> Value {
    let degree = case.param("degree").as_u64().unwrap_or(1) as usize;
    let powers = Matrix::from_fn(case.target.len(), degree, |row, power| {
        vec![case.features[(row, 0)]; power + 1].iter().product()
    });
    let features = if degree > 1 { powers } else { case.features.clone() };
    let state = run_to(&LeastSquares::new(features.clone(), case.target.clone()), Stop::Finished);
    let predict = |index: usize| state.unit.score(&row(&features, index));
    let rss: f64 = case.target.iter().enumerate().map(|(index, y)| square(y - predict(index))).sum();
    json!({
        "intercept": state.unit.bias,
        "coefficients": state.unit.weights,
        "rank": features.ncols() - state.redundant.len(),
        "rss": rss,
        "r2": 1.0 - rss / square(deviation(&case.target)) / case.target.len() as f64,
        "predictions": case.probes.iter().map(|&index| predict(index)).collect::<Vec<_>>(),
    })
}

#[test]
fn least_squares_in_closed_form() {
    check("linear_regression", "ols", 18, &[], least_squares);
    check(
        "linear_regression",
        "ols_rank_deficient",
        3,
        &["min_norm_intercept", "min_norm_coefficients"],
        least_squares,
    );
}

#[test]
fn logistic_regression_by_newton() {
    check("logistic_regression", "logistic", 7, &[], |case| {
        let count = case.names.len() + 1;
        let newton = Descent::new(
            Regression::new(&case.dataset(), Loss::Logistic, Scaling::Standard, 0.0),
            Method::Newton,
            vec![0.0; count],
        );
        let mut state = newton.start(Seed(1));
        let mut next = || {
            iterate(&newton, &mut state);
            let unit = newton.objective.unit(&state.point);
            [vec![unit.bias], unit.weights].concat()
        };
        let iterates: Vec<Vec<f64>> = (0..6).map(|_| next()).collect();

        let mut state = run_to(&newton, Stop::Converged);
        iterate(&newton, &mut state);
        let (unit, raw) = (
            newton.objective.unit(&state.point),
            Regression::new(&case.dataset(), Loss::Logistic, Scaling::Raw, 0.0),
        );
        let curvature = raw.curvature(&unit.to_point());
        let error = |index: usize| {
            let basis: Vec<f64> = (0..count).map(|other| f64::from(other == index)).collect();
            (solve_positive(&curvature, &basis).unwrap()[index] / raw.individuals).sqrt()
        };
        let surprise = |share: f64| if share > 0.0 { -share * libm::log(share) } else { 0.0 };
        let least: f64 = raw
            .groups()
            .map(|group| group.size * (surprise(group.target) + surprise(1.0 - group.target)))
            .sum();
        json!({
            "intercept": unit.bias,
            "coefficients": unit.weights,
            "standard_errors": std::iter::once(count - 1).chain(0..count - 1).map(error).collect::<Vec<_>>(),
            "negative_log_likelihood": state.loss * raw.individuals,
            "deviance": 2.0 * (state.loss * raw.individuals - least),
            "probabilities": case.at_probes(|x| sigmoid(unit.score(&x))),
            "newton_iterates": iterates,
            "x_at_half": -unit.bias / unit.weights[0],
        })
    });
}

#[test]
fn logistic_regression_with_an_l2_penalty() {
    let is_l2 = |case: &Value| {
        case["algorithm"] == "logistic_penalised" && case["params"]["l1_ratio"].as_f64() == Some(0.0)
    };
    for method in [Method::Newton, Method::Gradient(Optimiser::plain(0.5))] {
        check_those("logistic_regression", &is_l2, 3, &[], |case| {
            // Centring leaves the penalised weights as they are; standardising would not.
            let objective =
                Regression::new(&case.dataset(), Loss::Logistic, Scaling::Centre, case.number("lambda"));
            let descent = Descent::new(objective, method, vec![0.0; case.names.len() + 1]);
            let state = run_to(&descent, Stop::Converged);
            let unit = descent.objective.unit(&state.point);
            json!({
                "intercept": unit.bias,
                "coefficients": unit.weights,
                "n_nonzero": unit.weights.iter().filter(|&&weight| weight != 0.0).count(),
                "objective": state.loss,
                "probabilities": case.at_probes(|x| sigmoid(unit.score(&x))),
            })
        });
    }
}

#[test]
fn the_figures_reach_the_published_fits() {
    for link in ["", "method=closed"] {
        let peas = finished("peas", link);
        assert_near(number(&peas, "slope"), 0.342857, 2e-5);
        assert_near(number(&peas, "intercept"), 10.114286, 2e-5);
    }
    for link in ["", "method=newton"] {
        let beetles = finished("dose", link);
        assert_near(number(&beetles, "intercept"), -60.71745, 1e-4);
        assert_near(number(&beetles, "slope"), 34.27033, 1e-4);
        assert_near(number(&beetles, "ld50"), 59.1, 0.05);
    }
}

#[test]
fn optimisers() {
    check("optimisers", "optimiser", 14, &[], |case| {
        let start = numbers(case.param("start"));
        let landscape = Landscape::new(
            Formula::parse(case.param("formula").as_str().unwrap()).unwrap(),
            [[-5.0, 5.0]; 2],
        );
        let point = vec![start[0], start.get(1).copied().unwrap_or(0.0)];
        let descent = Descent::new(landscape, Method::Gradient(optimiser(case)), point).without_measuring();
        let (mut state, mut points, mut values) = (descent.start(Seed(1)), Vec::new(), Vec::new());
        for _ in 0..=case.count("steps") {
            points.push(state.point[..start.len()].to_vec());
            values.push(state.loss);
            iterate(&descent, &mut state);
        }
        json!({ "points": points, "values": values })
    });
}

#[test]
fn perceptron() {
    check("perceptron", "perceptron", 5, &[], |case| {
        let perceptron = Perceptron::new(&case.features, &case.labels(), case.number("learning_rate"), false);
        let mut state = perceptron.start(Seed(1));
        let epoch = |_| {
            let before = state.mistakes;
            iterate(&perceptron, &mut state);
            json!({ "bias": state.unit.bias, "weights": state.unit.weights, "updates": state.mistakes - before })
        };
        json!({ "after_epoch": (0..case.count("epochs")).map(epoch).collect::<Vec<_>>() })
    });
}

#[test]
fn separability() {
    check("logistic_regression", "separability", 2, &[], |case| {
        let perceptron = Perceptron::new(&case.features, &case.labels(), 1.0, false);
        json!({ "linearly_separable": Margin::find(&perceptron.points, &perceptron.signs).is_some() })
    });
}
