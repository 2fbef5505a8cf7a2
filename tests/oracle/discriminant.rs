use descent::math::linalg::Eigenpair;
use descent::math::stats::{Scaler, Scaling};
use descent::math::{argmax, dot, row, sigmoid};
use descent::ml::discriminant::{Choice, Discriminant};
use descent::ml::{Stop, pca};
use serde_json::json;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::case::check;
use crate::common::assert_near;
use crate::run_to;

/// The values, their shares of the total, and the vectors.
fn parts(pairs: &[Eigenpair]) -> (Vec<f64>, Vec<f64>, Vec<Vec<f64>>) {
    let (values, vectors): (Vec<f64>, _) = pairs.iter().map(|pair| (pair.value, pair.vector.clone())).unzip();
    (values.clone(), values.iter().map(|value| value / values.iter().sum::<f64>()).collect(), vectors)
}

#[test]
fn lda() {
    check("discriminant", "lda", 5, &[], |case| {
        let lda = Discriminant::new(case.features.clone(), case.labels(), case.classes, Choice::Fisher);
        let state = run_to(&lda, Stop::Finished);
        let (mut confusion, mut wrong, mut doubts) =
            (vec![vec![0; case.classes]; case.classes], Vec::new(), Vec::new());
        for (index, label) in case.labels().into_iter().enumerate() {
            let point = row(&case.features, index);
            let posteriors = lda.posteriors(&state, &point);
            if case.classes == 2 {
                // The figure's threshold on the axis must be the same rule.
                assert_near(
                    sigmoid(lda.project(&state, &state.axis).log_odds(dot(&state.axis, &point))),
                    posteriors[1],
                    1e-9,
                );
            }
            confusion[label][argmax(&posteriors)] += 1;
            if argmax(&posteriors) != label {
                wrong.push(index);
                doubts.push(posteriors);
            }
        }
        let (values, shares, directions) = parts(&state.discriminants);
        json!({
            "class_means": state.means,
            "eigenvalues": values,
            "explained_ratio": shares,
            "directions": directions,
            "confusion": confusion,
            "misclassified_rows": wrong,
            "posteriors": case.at_probes(|point| lda.posteriors(&state, &point)),
            "posteriors_of_misclassified": doubts,
        })
    });
}

#[test]
fn principal_components() {
    check("discriminant", "pca", 2, &[], |case| {
        let ((variances, shares, components), centre) =
            (parts(&pca::components(&case.features)), Scaler::fit(&case.features, Scaling::Centre));
        let scores = case.at_probes(|point| {
            components.iter().map(|axis| dot(axis, &centre.forward_row(&point))).collect::<Vec<_>>()
        });
        json!({ "variances": variances, "explained_ratio": shares, "components": components, "scores": scores })
    });
}
