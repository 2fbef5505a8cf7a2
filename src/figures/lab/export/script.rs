//! A Python script that holds the rows, prepares them as the lab did, and fits the same model.
//!
//! A learner's words appear only inside string literals, escaped as in JSON, which Python reads alike.

use super::estimators::{Estimator, estimator};
use crate::figures::Value;
use crate::figures::lab::encoding::Form;
use crate::figures::lab::model::Task;
use crate::figures::lab::outcome::{Fit, Outcome};
use crate::figures::lab::study::Study;
use crate::math::digits::exact;
use crate::math::stats::Scaling;

fn quoted<'a>(words: impl IntoIterator<Item = &'a String>) -> String {
    format!(
        "[{}]",
        words.into_iter().map(|word| Value::from(word.as_str()).to_string()).collect::<Vec<_>>().join(", ")
    )
}

fn rows(study: &Study, outcome: &Outcome) -> String {
    let mut text = String::new();
    for (row, &predicted) in outcome.predicted.iter().enumerate() {
        let values = study.rows.row(row).into_iter().chain([f64::from(row >= study.inputs.len()), predicted]);
        text += &values
            .map(|value| if value.is_nan() { "nan".into() } else { exact(value) })
            .collect::<Vec<_>>()
            .join(",");
        text.push('\n');
    }
    text
}

/// One line for each input.
fn inputs(study: &Study) -> String {
    let line = |input: &crate::figures::lab::encoding::Input| {
        let feature = &study.features()[input.feature];
        let column = format!("table[{}]", Value::from(feature.name.as_str()));
        let own = match &input.form {
            Form::Plain if feature.classes.is_empty() => column,
            Form::Plain => format!("{column}.cat.codes"),
            Form::Power { power, middle, reach } => {
                format!("(({column} - {}) / {}) ** {power}", exact(*middle), exact(*reach))
            }
            Form::Is(class) => format!("{column} == {}", Value::from(feature.classes[*class].as_str())),
            Form::Band(edges) => format!("np.searchsorted({}, {column})", Value::from(&edges[..])),
        };
        format!("    {own},\n")
    };
    study.encoding.inputs.iter().map(line).collect()
}

pub fn python(fit: &Fit, outcome: &Outcome) -> String {
    let (study, Estimator { imports, code, caveat }) = (fit.study, estimator(fit));
    let (count, features) =
        (study.features().len(), quoted(study.features().iter().map(|feature| &feature.name)));
    let categories = study.features().iter().filter(|feature| !feature.classes.is_empty());
    let categories: String = categories
        .map(|feature| format!("    {}: {},\n", Value::from(feature.name.as_str()), quoted(&feature.classes)))
        .collect();
    let target = match study.task {
        Task::Quantity => format!("y = rows[:, {count}]\n"),
        Task::Classes => format!("CLASSES = {}\ny = rows[:, {count}].astype(int)\n", quoted(study.classes())),
        Task::Groups => String::new(),
    };
    let (scaler, scaling) = match study.scaling {
        Scaling::Raw => ("", ""),
        _ => (
            "from sklearn.preprocessing import StandardScaler\n",
            "X = StandardScaler().fit(X[train]).transform(X)\n",
        ),
    };
    let (metrics, report) = match study.task {
        Task::Quantity => (
            "root_mean_squared_error",
            "for name, part in [(\"training\", train), (\"test\", ~train)]:\n    if part.any():\n        print(name, \"root mean squared error:\", root_mean_squared_error(y[part], predictions[part]))\nprint(\"largest difference from Descent:\", np.abs(predictions - descent).max())",
        ),
        Task::Classes => (
            "accuracy_score",
            "for name, part in [(\"training\", train), (\"test\", ~train)]:\n    if part.any():\n        print(name, \"accuracy:\", accuracy_score(y[part], predictions[part]))\nprint(\"rows where Descent differs:\", (predictions != descent).sum())",
        ),
        Task::Groups => (
            "adjusted_rand_score",
            "print(\"sizes:\", np.bincount(predictions))\nprint(\"agreement with Descent (1 is the same groups):\", adjusted_rand_score(descent, predictions))",
        ),
    };
    let unfinished = if fit.stop.is_none() {
        "# Descent’s run had not ended when this was saved, so its predictions will differ.\n"
    } else {
        ""
    };
    let caveat: String = caveat.lines().map(|line| format!("# {line}\n")).collect();
    format!(
        r#"# {name}, as fitted in Descent’s lab, on the same rows and the same split.
# It needs: pip install scikit-learn pandas
{unfinished}{caveat}import io

import numpy as np
import pandas as pd
{imports}from sklearn.metrics import {metrics}
{scaler}
FEATURES = {features}
# A category or a class is stored as its position in its list.
CATEGORIES = {{
{categories}}}
# The features, {target_column}1 for a test row, and Descent’s prediction.
ROWS = """
{rows}"""

rows = np.loadtxt(io.StringIO(ROWS), delimiter=",", ndmin=2)
train, descent = rows[:, -2] == 0, rows[:, -1]
{target}table = pd.DataFrame(rows[:, :{count}], columns=FEATURES)

# A gap takes the training rows’ mean, or their commonest value.
for name in FEATURES:
    known = table[name][train].dropna()
    typical = 0 if known.empty else known.mode().iloc[0] if name in CATEGORIES else known.mean()
    table[name] = table[name].fillna(typical)
    if name in CATEGORIES:
        table[name] = pd.Categorical.from_codes(table[name].astype(int), CATEGORIES[name])

X = np.column_stack([
{inputs}]).astype(float)
{scaling}
{code}

{report}
"#,
        name = study.model.name(),
        target_column = if study.task == Task::Groups { "" } else { "the target, " },
        rows = rows(study, outcome),
        inputs = inputs(study),
    )
}
