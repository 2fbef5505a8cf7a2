//! What a figure declares.

use super::own::Shape;
use super::{Explanation, Live, Param, Prediction, Predictions, Settings, Source, Trail, Value, Verdict};
use crate::data::{Dataset, Variable};
use crate::ml::{Algorithm, Stop};
use crate::playback::Pace;
use crate::scene::{Point, Scene};

/// What is known of a figure before it runs.
pub struct Spec {
    pub id: &'static str,
    pub title: &'static str,
    /// The name of the algorithm, and a sentence or two that invite the reader in.
    pub topic: &'static str,
    pub summary: &'static str,
    pub params: &'static [Param],
    /// The first is the defaults.
    pub presets: &'static [Preset],
    /// The plots' height in pixels, side by side and stacked.
    pub heights: [f64; 2],
    pub pace: Pace,
    pub source: fn(&Settings) -> Source,
    pub open: fn(&Settings, &Dataset) -> Box<dyn Live>,
}

impl Spec {
    /// The shapes of table that it takes from a learner, if any.
    pub fn takes(&self) -> Option<&'static [Shape]> {
        self.params.iter().find_map(|param| param.takes)
    }
}

pub struct Preset {
    pub name: &'static str,
    /// The keys of a link.
    pub link: &'static str,
}

#[derive(PartialEq)]
pub struct Phase {
    /// In the list of phases, and on the button after "Next:".
    pub name: &'static str,
    /// On a narrow button.
    pub short: &'static str,
}

pub type State<F> = <<F as Figure>::Algorithm as Algorithm>::State;
pub type Event<F> = <<F as Figure>::Algorithm as Algorithm>::Event;

/// One step of a run, as a figure sees it.
pub struct At<'a, F: Figure> {
    pub state: &'a State<F>,
    /// `None` at the start, and after the model or the data has been changed by hand.
    pub event: Option<&'a Event<F>>,
    /// Whether the model was just moved by hand.
    pub placed: bool,
    pub stop: Option<Stop>,
    pub settings: &'a Settings,
    pub data: &'a Dataset,
    /// What the rows are, in the plural.
    pub noun: &'static str,
    pub trail: &'a Trail,
}

/// An algorithm built from settings and data, with the means to show it.
pub trait Figure: Sized + 'static {
    type Algorithm: Algorithm;

    /// Whether a run goes on from where it is when its data changes. If not, it is redone.
    const CONTINUES: bool;
    /// What its iterations are called.
    const ITERATION: &'static str = "Iteration";

    fn build(settings: &Settings, data: &Dataset) -> Self;

    fn algorithm(&self) -> &Self::Algorithm;

    /// In the order that the algorithm's `Position` counts them.
    fn phases(&self) -> &'static [Phase];

    /// Running to the end pauses each time this many iterations have passed.
    fn patience(&self) -> u64 {
        1000
    }

    /// Whether a change of settings lets the run go on in mid-round, its state untouched.
    fn shares_states_with(&self, _old: &Self) -> bool {
        false
    }

    /// Otherwise, the state to go on from now that `self` has replaced `old`. `None` starts afresh.
    fn resume(&self, _old: &Self, _state: &State<Self>) -> Option<State<Self>> {
        None
    }

    /// Puts a part of the model where a handle was dragged. Links can name any part and any point.
    fn place(&self, _state: &mut State<Self>, _part: usize, _to: Point) {}

    /// The points that leave a trail.
    fn track(&self, _state: &State<Self>) -> Vec<Point> {
        Vec::new()
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene);

    fn explain(&self, at: &At<Self>) -> Explanation;

    /// The picture, for someone who cannot see it.
    fn describe(&self, at: &At<Self>) -> String;

    /// Why it stopped, and what might help. `None` leaves that to the engine.
    fn verdict(&self, _at: &At<Self>, _stop: Stop) -> Option<Verdict> {
        None
    }

    /// Small print: what was scaled, jittered or sampled.
    fn notes(&self, _at: &At<Self>) -> Vec<String> {
        Vec::new()
    }

    /// What has been learned, in the data's units.
    fn model(&self, at: &At<Self>) -> Value;

    /// What `predict` takes and gives, where that is not the data's own features and target.
    fn variables(&self) -> Option<&[Variable]> {
        None
    }

    /// Works on anything slow that showing this step will need, and says whether that is done.
    fn prepare(&self, _at: &At<Self>, _budget: &mut crate::ml::Work) -> bool {
        true
    }

    /// Something that it can write about this step, such as a file to download.
    fn document(&self, _at: &At<Self>, _name: &str) -> Value {
        Value::Null
    }

    /// `None` while there is no model yet.
    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction>;

    /// For a model that is quicker on many rows at once.
    fn predict_all(&self, at: &At<Self>, rows: &[Vec<f64>]) -> Option<Predictions> {
        Predictions::of_each(rows, &|row| self.predict(at, row))
    }
}
