use descent::math::random::Seed;
use descent::math::row;
use descent::ml::kmeans::{Event, KMeans, Start};
use descent::ml::{Algorithm, Stop};
use serde_json::json;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::case::{check, numbers};

const SILHOUETTES: &[&str] = &["silhouette", "silhouette_samples"];

#[test]
fn lloyd() {
    check("clusters", "kmeans_lloyd", 5, SILHOUETTES, |case| {
        let centres = numbers(case.param("initial_rows"))
            .into_iter()
            .flat_map(|index| row(&case.features, index as usize));
        let kmeans = KMeans::new(case.features.clone(), case.count("k"), Start::Given(centres.collect()));
        let (mut state, mut iterations) = (kmeans.start(Seed(1)), Vec::new());
        while kmeans.stop(&state) != Some(Stop::Converged) {
            if let Event::Assigned { .. } = kmeans.whole_step(&mut state) {
                let centroids: Vec<&[f64]> = state.centres.chunks(case.names.len()).collect();
                iterations
                    .push(json!({ "centroids": centroids, "inertia": state.inertia, "sizes": state.sizes }));
            }
        }
        json!({ "iterations": iterations, "labels": case.probes.iter().map(|&row| kmeans.labels(&state)[row]).collect::<Vec<_>>() })
    });
}

#[test]
fn best_of_many_plus_plus_starts() {
    check("clusters", "kmeans_best", 4, SILHOUETTES, |case| {
        let kmeans = KMeans::new(case.features.clone(), case.count("k"), Start::PlusPlus);
        let (_, state) = kmeans.best_of((0..case.count("restarts") as u32).map(Seed)).unwrap();
        let mut clusters: Vec<(&[f64], usize)> =
            state.centres.chunks(case.names.len()).zip(state.sizes.clone()).collect();
        clusters.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        let (centroids, sizes): (Vec<_>, Vec<_>) = clusters.into_iter().unzip();
        json!({ "inertia": state.inertia, "centroids": centroids, "sizes": sizes })
    });
}
