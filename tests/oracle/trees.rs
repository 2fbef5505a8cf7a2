use descent::ml::Stop;
use descent::ml::tree::{Cart, Criterion, Limits, State};
use serde_json::{Value, json};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::case::{Case, check};
use crate::run_to;

fn node(case: &Case, cart: &Cart, state: &State, index: usize) -> Value {
    let tally = &state.nodes[index].tally;
    let mut json = json!({
        "n": tally.size,
        "impurity": tally.impurity(cart.limits.criterion),
        "class_counts": tally.counts,
        "mean": tally.prediction(),
    });
    if let Some((cut, left)) = state.nodes[index].split {
        (json["feature"], json["threshold"]) = (json!(case.names[cut.feature]), json!(cut.threshold));
        (json["left"], json["right"]) = (node(case, cart, state, left), node(case, cart, state, left + 1));
    }
    json
}

#[test]
fn cart() {
    check("decision_trees", "cart", 7, &[], |case| {
        let criterion = match case.param("criterion").as_str().unwrap() {
            "gini" => Criterion::Gini,
            "entropy" => Criterion::Entropy,
            _ => Criterion::SquaredError,
        };
        let limits = Limits {
            criterion,
            max_depth: case.count("max_depth"),
            smallest_leaf: case.count("min_samples_leaf"),
        };
        let cart = Cart::new(case.features.clone(), case.target.clone(), case.classes, limits);
        let state = run_to(&cart, Stop::Finished);
        json!({
            "tree": node(case, &cart, &state, 0),
            "n_leaves": state.nodes.iter().filter(|node| node.split.is_none()).count(),
            "n_correct": ((1.0 - cart.error(&state)) * case.target.len() as f64).round(),
            "mse": cart.error(&state),
        })
    });
}
