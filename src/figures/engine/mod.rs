//! All that figures have in common: settings, links, edits, explanations and the running session.

mod api;
mod explanation;
mod figure;
pub mod link;
pub mod notation;
pub mod own;
mod params;
mod prediction;
pub mod rows;
pub mod scrubber;
mod session;
mod settings;
mod shelf;
pub mod sketch;
mod source;
mod stage;
mod trail;
mod value;

pub use api::Call;
pub use explanation::{Explanation, Fix, Line, Topic, Verdict, num};
pub use figure::{At, Figure, Phase, Preset, Spec};
pub use link::Run;
pub use params::{Effect, Param, ParamKind, Place};
pub use prediction::{Prediction, Predictions};
pub use session::{Action, Refusal, Report, Session};
pub use settings::Settings;
pub use shelf::Shelf;
pub use source::{Column, Origin, Source};
pub use stage::{Edit, Live, Stage, live, running};
pub use trail::Trail;
pub use value::Value;
