//! The lab, and every figure that takes a table, from a file's bytes to its results.
#![cfg(not(target_arch = "wasm32"))]

#[path = "../common/mod.rs"]
mod common;
mod defaults;
mod figures;
mod files;
mod fuzz;
mod hard_cases;
#[path = "../conformance/inspect.rs"]
#[allow(dead_code, reason = "the conformance test uses the rest")]
mod inspect;
mod reference;
mod speech;

use descent::data::{Dataset, listing};
use descent::figures::own::Outcome;
use descent::figures::{Action, Call, Session, Shelf};
use descent::playback::Goal;
use serde_json::{Value, json};

/// A figure on a page, with its shelf.
struct Page(Session, Shelf);

impl Page {
    fn new(id: &str) -> Self {
        let shelf = common::shelf();
        Self(Session::open(descent::figures::find(id).unwrap(), "", &shelf).unwrap(), shelf)
    }

    /// As the embed API's `load` does.
    fn load(&mut self, text: impl AsRef<[u8]>, asked: Value) -> Result<Value, String> {
        let shape = |shape: &descent::figures::own::Shape| match shape.outcome {
            Outcome::Nothing => json!({ "features": shape.features }),
            Outcome::Quantity => json!({ "features": shape.features, "outcome": "quantity" }),
            Outcome::Classes(most) => {
                json!({ "features": shape.features, "outcome": "classes", "most": most })
            }
            Outcome::Groups => json!({ "features": shape.features, "outcome": "groups" }),
        };
        let takes: Vec<Value> = self.0.spec.takes().unwrap().iter().map(shape).collect();
        let figure = json!({ "id": self.0.spec.id, "link": self.0.run().link(), "takes": takes });
        let answer = descent_reader::answer(text.as_ref(), &figure, &asked, &|_| ());
        answer.error.map_or(Ok(()), Err)?;
        if let Some(table) = answer.shelved {
            self.1.put_own(
                &table.key,
                Dataset::of_columns(listing::variables(&table.header), table.values).with_gaps(),
            );
        }
        let action = if answer.is_project { Action::Open(answer.keys) } else { Action::Load(answer.keys) };
        if let Err(descent::figures::Refusal::Because(why)) = self.0.act(&action) {
            return Err(why);
        }
        self.0.settle();
        Ok(answer.reply)
    }

    /// Sets these keys, and runs to the end.
    fn fit(&mut self, keys: &str) -> &mut Self {
        let pairs = keys
            .split('&')
            .filter_map(|pair| pair.split_once('='))
            .map(|(key, value)| (key.into(), value.into()));
        common::act(&mut self.0, Action::Configure(pairs.collect()));
        common::go(&mut self.0, Goal::End { by: None });
        self
    }

    fn model(&self) -> Value {
        serde_json::from_str(&self.0.state().get("model").to_string()).unwrap()
    }

    fn predict(&self, rows: Vec<Vec<f64>>) -> Vec<Value> {
        serde_json::from_str(&self.0.answer(&Call::Predict(rows), "", &|| ()).unwrap().to_string()).unwrap()
    }

    fn file(&self, name: &str) -> String {
        self.0.document(name).text()
    }
}

fn lab(text: &str, keys: &str) -> Page {
    let mut page = Page::new("lab");
    page.load(text, json!({})).unwrap();
    page.fit(keys);
    page
}

fn built_in(name: &str) -> &'static str {
    common::DATA.get_file(name).unwrap().contents_utf8().unwrap()
}
