//! Saved links must give the same bits for ever, natively and as wasm. Both builds, and the release in
//! the browser tests, are held to one file.

mod common;

use serde_json::Value;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[test]
fn saved_links_give_the_same_bits() {
    let saved: Vec<Value> = serde_json::from_str(include_str!("fixtures/links.json")).unwrap();
    for case in &saved {
        let session = common::open(case["figure"].as_str().unwrap(), case["link"].as_str().unwrap());
        let (state, link) = (session.state(), &case["link"]);
        assert_eq!(session.report().warnings, Vec::<String>::new());
        assert_eq!(session.run().link(), link.as_str().unwrap());
        assert_eq!(
            serde_json::from_str::<Value>(&state.get("model").to_string()).unwrap(),
            case["model"],
            "{link}"
        );
    }
    for spec in descent::figures::all() {
        assert!(saved.iter().any(|case| case["figure"] == spec.id), "{} has no saved link", spec.id);
    }
}
