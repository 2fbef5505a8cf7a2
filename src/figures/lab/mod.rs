//! The lab: any model, on any table.
//!
//! ```text
//! table → Columns → Study (split, filled, encoded) → a Learner → picture, results and files
//! ```

mod columns;
mod encoding;
mod export;
mod individuals;
mod learner;
mod learners;
mod model;
mod outcome;
mod picture;
mod preparation;
mod results;
mod sets;
pub mod settings;
mod sidebar;
mod study;
mod unfit;
mod verdict;
mod view;

pub use self::columns::{Columns, request};
pub use self::export::FILES;
pub use self::model::Model;
pub use self::results::Section;
use self::study::Study;
use super::{Live, Preset, Settings, Spec};
use crate::data::Dataset;
use crate::playback::Pace;

pub static SPEC: Spec = Spec {
    id: "lab",
    title: "Any model, on your own data",
    topic: "The lab",
    summary: "Bring a spreadsheet, choose what to predict, and step through any of sixteen models. Nothing is uploaded.",
    params: settings::PARAMS,
    presets: &[
        Preset { name: "Penguins", link: "" },
        Preset { name: "Cars", link: "model=linear&data=cars" },
        Preset { name: "Titanic", link: "model=logistic&data=titanic" },
        Preset { name: "Old Faithful", link: "model=k-means&data=faithful&k=2" },
        Preset { name: "Irises, by SVM", link: "model=svm&data=irises&kernel=rbf" },
        Preset { name: "Too easy for logistic", link: "model=logistic&data=irises" },
    ],
    heights: [400.0, 600.0],
    pace: Pace { first: 1.1, gain: 0.12, top: 3000.0 },
    source: sets::source,
    open,
};

fn open(settings: &Settings, table: &Dataset) -> Box<dyn Live> {
    match Study::new(settings, table) {
        Ok(study) => learners::open(study, settings),
        Err(verdict) => unfit::open(verdict, settings),
    }
}
