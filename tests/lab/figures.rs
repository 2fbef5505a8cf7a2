//! A learner's table in the figures that take one, and in links.

use descent::figures::{self, Action};
use serde_json::json;

use crate::common::{self, assert_near, number};
use crate::inspect::{assert_sound, fingerprint};
use crate::{Page, built_in};

#[test]
fn a_figures_own_file_gives_its_own_result() {
    let mut peas = Page::new("peas");
    assert_eq!(peas.load(built_in("galton_peas.csv"), json!({})).unwrap()["rows"], 700);
    assert_near(number(&peas.fit("").0, "slope"), 0.3429, 1e-4);

    let mut dose = Page::new("dose");
    dose.load(
        built_in("bliss_beetles.csv"),
        json!({ "features": ["log10_dose"], "target": "killed", "trials": "exposed" }),
    )
    .unwrap();
    assert_near(number(&dose.fit("").0, "ld50"), 59.1, 0.05);
    // Left to guess, it finds the counts, and takes the doses as they are.
    dose.load(built_in("bliss_beetles.csv"), json!({})).unwrap();
    assert_near(number(&dose.fit("").0, "ld50"), 59.4, 0.1);
    dose.load("hours,passed\n1,no\n2,no\n2,yes\n3,no\n3,yes\n4,yes", json!({})).unwrap();
    assert_near(number(&dose.fit("").0, "ld50"), 2.5, 1e-4);
}

#[test]
fn every_signature_figure_takes_a_table_that_then_travels_in_its_link() {
    let taking: Vec<&str> =
        figures::all().filter(|spec| spec.takes().is_some()).map(|spec| spec.id).collect();
    assert_eq!(taking, ["peas", "dose", "perceptron", "lda", "network", "tree", "k-means", "lab"]);
    let text: String = built_in("penguins.csv").lines().step_by(3).map(|line| format!("{line}\n")).collect();
    for (id, asked) in taking.iter().map(|id| (*id, json!({}))).chain([
        ("tree", json!({ "target": "body_mass_g" })),
        ("network", json!({ "target": "body_mass_g" })),
    ]) {
        let mut page = Page::new(id);
        let reply = page.load(text.replace("bill_length_mm", "\"<b>a,b;c:d%41&e=@\""), asked).unwrap();
        assert!(reply["rows"].as_u64().unwrap() > 60, "{id} {reply}");
        common::go(&mut page.0, descent::playback::Goal::Step(4));
        assert_sound(&page.0);
        assert!(page.0.report().notes.concat().contains("A link to this figure contains it"));
        assert_eq!(fingerprint(&common::open(id, &page.0.run().link())), fingerprint(&page.0), "{id}");

        // Once other data is on show, the link must not carry the table unseen.
        let other =
            if id == "lab" { "irises".into() } else { Page::new(id).0.settings().text("data").to_owned() };
        common::act(&mut page.0, Action::Set("data", other));
        assert!(!page.0.run().link().contains("table="), "{id}");
    }
}

#[test]
fn a_table_that_a_figure_cannot_show_is_refused_with_the_cause() {
    for (id, asked, cause) in [
        ("peas", json!({ "target": "species" }), "is a category"),
        ("k-means", json!({ "features": ["island", "year"] }), "is a category"),
        ("lda", json!({ "features": ["year"] }), "two different columns"),
        ("perceptron", json!({ "target": "body_mass_g" }), "too many different values"),
        ("perceptron", json!({ "target": "species", "classes": ["Adelie"] }), "Choose two classes"),
    ] {
        assert!(
            Page::new(id).load(built_in("penguins.csv"), asked).unwrap_err().contains(cause),
            "{id} {cause}"
        );
    }
}

#[test]
fn a_link_whose_table_is_missing_or_wrong_says_so() {
    for (table, cause) in [
        ("@0123", "too large for a link"),
        ("x,y;1,2;3", "damaged"),
        ("x,y;1,1e99", "damaged"),
        ("x,y,z;1,2,3", "wrong columns"),
        ("x,y;a,1", "wrong columns"),
    ] {
        let session = common::open("peas", &format!("data=drawn&table={table}&step=3"));
        assert!(session.report().warnings.concat().contains(cause), "{table}");
        assert!(session.data().is_empty());
    }
    assert_near(number(&common::finished("peas", "data=drawn&table=x,y;1,3;2,5;3,7;4,"), "slope"), 2.0, 1e-4);
}

#[test]
fn an_example_about_the_method_keeps_the_learners_table() {
    let mut page = Page::new("peas");
    page.load("x,y\n1,3\n2,5\n3,7", json!({})).unwrap();
    let rows_after = |page: &mut Page, name: &str| {
        let preset = page.0.spec.presets.iter().position(|preset| preset.name == name).unwrap();
        crate::common::act(&mut page.0, descent::figures::Action::Preset(preset));
        page.0.data().len()
    };
    assert_eq!(rows_after(&mut page, "Closed form"), 3);
    assert_eq!(page.0.settings().text("method"), "closed");
    assert_eq!(rows_after(&mut page, "Peas"), 700);
}
