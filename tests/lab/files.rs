//! What comes out of the lab: predictions, the model, the script and the project.

use std::process::Command;

use descent::data::listing;
use descent::figures::lab::Model;
use descent::playback::Goal;
use serde_json::{Value, json};

use crate::inspect::fingerprint;
use crate::{Page, built_in, common, lab};

const AWKWARD: &str = "<img src=x>,=1+1,\"a\"\"b\\\"\"\"\"\"\"\",+y\n";

fn awkward() -> String {
    let row = |row: usize| {
        format!(
            "{},{},{},{}\n",
            row * 7 % 10,
            ["@a", "\"\"\"\"\"\"\"\nraise\"", "é{0}"][row % 3],
            row % 5,
            ["-x", "</td>"][usize::from(row * 7 % 10 + row % 4 > 5)]
        )
    };
    AWKWARD.to_owned() + &(0..30).map(row).collect::<String>()
}

#[test]
fn a_learners_words_stay_words() {
    for model in ["logistic&lambda=0.1", "tree", "k-means"] {
        let page = lab(&awkward(), &format!("model={model}&row=<img src=x>,99"));
        let svg = descent::render::svg::svg(&page.0.picture([900.0, 400.0], None));
        for markup in [
            svg,
            page.file("results"),
            page.file("preparation"),
            page.0.report().explanation.arithmetic_html(),
        ] {
            assert!(!markup.contains("<img") && !markup.contains("></td></td>"), "{markup}");
        }
        assert_eq!(
            serde_json::from_str::<Value>(&page.file("model.json")).unwrap()["features"][0],
            "<img src=x>"
        );
    }
    let csv = lab(&awkward(), "model=tree").file("predictions.csv");
    assert!(csv.starts_with("\u{feff}row,set,<img src=x>,\"'=1+1\",\"a\"\"b\\\"\"\"\"\"\"\",\"'+y\",predicted,chance of -x,chance of </td>\r\n1,"), "{csv}");
    assert!(csv.contains(",0,\"'@a\",0,\"'-x\","), "{csv}");
}

#[test]
fn the_models_file_is_enough_to_predict_with() {
    let page = lab(built_in("auto_mpg.csv"), "model=boosting&target=mpg&features=weight_lb,origin");
    let model: Value = serde_json::from_str(&page.file("model.json")).unwrap();
    let input = |name: &Value| match model["inputs"]
        .as_array()
        .unwrap()
        .iter()
        .find(|input| input["name"] == *name)
        .unwrap()["is"]
        .as_str()
    {
        Some(origin) => f64::from(origin == "japan"),
        None => 2500.0,
    };
    let leaf = |mut node: &Value| {
        while let Some(threshold) = node["threshold"].as_f64() {
            node = &node[if input(&node["feature"]) <= threshold { "left" } else { "right" }];
        }
        node["value"].as_f64().unwrap()
    };
    let by_hand = model["base_score"].as_f64().unwrap()
        + model["trees"].as_array().unwrap().iter().map(leaf).sum::<f64>();
    let japan = page.0.variables()[1].read("japan").unwrap();
    common::assert_near(page.predict(vec![vec![2500.0, japan]])[0]["value"].as_f64().unwrap(), by_hand, 1e-9);
}

#[test]
fn a_project_reopens_exactly_whether_its_table_is_small_or_large() {
    for (id, file) in
        [("lab", "iris.csv"), ("lab", "titanic.csv"), ("lab", "digits.csv"), ("k-means", "diabetes.csv")]
    {
        let mut page = Page::new(id);
        page.load(built_in(file), json!({})).unwrap();
        common::go(&mut page.0, Goal::Step(7));
        let (table, is_large) = (page.0.data(), page.0.own_table().unwrap().starts_with('@'));
        let project = descent_reader::project::write(
            id,
            &page.0.run().link(),
            Vec::new(),
            &listing::header(table),
            if is_large { table.columns() } else { &[] },
        );
        let mut elsewhere = Page::new(id);
        elsewhere.load(&project, json!({})).unwrap();
        assert_eq!(fingerprint(&elsewhere.0), fingerprint(&page.0), "{file}");
        assert!(elsewhere.load(&project[..project.len() / 2], json!({})).unwrap_err().contains("damaged"));
        assert!(
            elsewhere
                .load(project.replace("\"version\":1", "\"version\":2"), json!({}))
                .unwrap_err()
                .contains("later Descent")
        );
    }
}

#[test]
fn a_project_of_version_1_still_opens() {
    let mut page = Page::new("lab");
    page.load(include_str!("../fixtures/project-1.json"), json!({})).unwrap();
    assert_eq!((page.0.timeline.step(), page.0.data().len()), (4, 5));
    assert_eq!(page.model()["inputs"], json!(["shoe", "team is red"]));
    common::assert_near(page.model()["coefficients"][0].as_f64().unwrap(), 3.0, 1e-9);
}

/// Each with whether the script must give the lab's very predictions.
fn scripts() -> Vec<(Page, bool)> {
    let on = |link: &str| {
        let mut page = Page(common::open("lab", link), common::shelf());
        page.fit("");
        page
    };
    let gaps = "data=penguins&missing=fill&features=island,sex,bill_length_mm,flipper_length_mm";
    let exact = [
        "model=linear&data=cars".into(),
        "model=linear&data=cars&degree=3&standardize=false".into(),
        "model=linear&data=cars&method=gd".into(),
        "model=linear&data=diabetes&lambda=0.5".into(),
        "model=linear&data=diabetes&lambda=1&l1_ratio=0.7&standardize=false".into(),
        format!("model=linear&{gaps}&target=body_mass_g"),
        "model=lad&data=diabetes".into(),
        "model=logistic&data=titanic".into(),
        "model=logistic&data=beetles".into(),
        "model=logistic&data=cars&target=origin".into(),
        format!("model=logistic&{gaps}&lambda=0.01"),
        "model=logistic&data=irises&lambda=0.02&l1_ratio=0.5".into(),
        "model=ordered-logistic&data=miners".into(),
        "model=ordered-logistic&data=cars&target=origin".into(),
        "model=lda&data=cars&target=origin".into(),
        "model=lda&data=titanic".into(),
        "model=perceptron&data=irises&classes=setosa,versicolor".into(),
        "model=adaline&data=irises".into(),
        "model=svm&data=penguins&target=sex".into(),
        "model=svm&data=irises&kernel=rbf&c=5".into(),
        "model=tree&data=diabetes&min_samples_leaf=10".into(),
        "model=tree&data=titanic&criterion=entropy".into(),
        "model=k-means&data=penguins".into(),
        "model=k-medoids&data=stars".into(),
        "model=fuzzy-c-means&data=irises".into(),
    ];
    let loose = [
        "perceptron&data=titanic",
        "network&data=cars",
        "network",
        "id3",
        "forest&data=cars",
        "forest",
        "boosting&data=cars",
        "boosting",
        "logistic&data=irises",
    ];
    let mut all: Vec<(Page, bool)> = exact
        .iter()
        .map(|link: &String| (on(link), true))
        .chain(loose.map(|model| (on(&format!("model={model}")), false)))
        .collect();
    all.push((lab(&awkward(), "model=logistic&lambda=0.1"), true));
    assert!(
        Model::ALL.iter().all(|model| all.iter().any(|(page, _)| Model::of(&page.0.settings()) == *model))
    );
    all
}

/// `./dev test` installs scikit-learn, and then runs this.
#[test]
#[ignore = "needs scikit-learn"]
fn the_scripts_give_our_predictions_under_real_scikit_learn() {
    const RUN: &str = "import contextlib, io, json, runpy, sys
for path in sys.argv[1:]:
    with contextlib.redirect_stdout(io.StringIO()):
        names = runpy.run_path(path)
    print(json.dumps([names['predictions'].tolist(), names['descent'].tolist()]))";
    let (scripts, folder) = (scripts(), std::path::Path::new(env!("CARGO_TARGET_TMPDIR")));
    let paths: Vec<_> = (0..scripts.len()).map(|number| folder.join(format!("model_{number}.py"))).collect();
    scripts
        .iter()
        .zip(&paths)
        .for_each(|((page, _), path)| std::fs::write(path, page.file("model.py")).unwrap());
    let run = Command::new(".tools/python/bin/python")
        .args(["-W", "error::FutureWarning", "-c", RUN])
        .args(&paths)
        .output()
        .unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    let lines: Vec<[Vec<f64>; 2]> = String::from_utf8_lossy(&run.stdout)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(lines.len(), scripts.len());
    for ((page, is_exact), [theirs, ours]) in scripts.iter().zip(lines) {
        let (link, gap) =
            (page.0.run().link(), theirs.iter().zip(&ours).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max));
        let agreement = descent::math::stats::correlation(&theirs, &ours).unwrap_or(1.0);
        assert!(gap < 1e-3 || !is_exact, "{link} differs by {gap}");
        assert!(
            *is_exact
                || page.file("model.py").contains("may differ")
                    && (agreement > 0.85 || link.contains("perceptron")),
            "{link} agrees by {agreement}"
        );
    }
}
