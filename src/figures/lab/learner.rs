//! What the lab needs from an algorithm, and the figure that it makes of one.

use std::cell::RefCell;

use super::outcome::{Fit, Scored};
use super::study::Study;
use super::{export, picture, preparation, results, verdict};
use crate::data::Variable;
use crate::figures::parts::branches::Card;
use crate::figures::prelude::*;
use crate::figures::{Live, Predictions, running};
use crate::math::random::Seed;
use crate::ml::linear::Unit;
use crate::ml::{Position, Work};

/// From a row's inputs, unscaled: the quantity alone, or a score for each class or group. The highest wins.
pub type Scorer<'a> = Box<dyn Fn(&[f64]) -> Vec<f64> + 'a>;
pub type Facts = Vec<(&'static str, Value)>;

/// What scores mean, beyond which is highest.
#[derive(Clone, Copy, PartialEq)]
pub enum Scores {
    Bare,
    /// Logarithms of chances, give or take a number common to all.
    Logits,
    Chances,
}

/// The part of a model that a person can read. Numbers are in the inputs' own units.
pub enum Learned {
    Nothing,
    /// One unit, or one for each class. With thresholds, the bias is no part of it.
    Units(Vec<Unit>, Vec<f64>),
    Tree(Vec<Card>),
    /// A heading, and a size for each input.
    Sizes(&'static str, Vec<f64>),
    /// A heading, and a count for each class.
    Counts(&'static str, Vec<f64>),
    Centres(Vec<Vec<f64>>),
}

/// A tree's node, in words.
pub struct Branch {
    /// What leads here from its parent.
    pub condition: String,
    pub answer: String,
    pub size: usize,
    pub children: std::ops::Range<usize>,
}

/// A step's explanation, with the training rows and the input that it works through.
#[derive(Default)]
pub struct Told {
    pub explanation: Explanation,
    pub rows: Vec<usize>,
    pub input: Option<usize>,
    /// A few words above the sidebar, for work that it cannot draw.
    pub caption: String,
}

impl Told {
    pub fn new(sentence: impl Into<String>, lines: Vec<Line>) -> Self {
        Explanation::new(sentence, lines).into()
    }

    pub fn of_rows(self, rows: &[usize]) -> Self {
        Self { rows: rows.to_vec(), ..self }
    }

    pub fn of_input(self, input: usize) -> Self {
        Self { input: Some(input), ..self }
    }
}

impl From<Explanation> for Told {
    fn from(explanation: Explanation) -> Self {
        Self { explanation, ..Self::default() }
    }
}

/// All that a learner may want to know besides its own state.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub study: &'a Study,
    pub settings: &'a Settings,
    pub noun: &'static str,
    /// Which of several models it is, one for each class against the rest.
    pub member: usize,
}

pub trait Learner: Algorithm + Sized + 'static {
    const ITERATION: &'static str = "Iteration";
    const SCORES: Scores = Scores::Bare;
    /// How many lines of arithmetic a step can have.
    const ROOM: usize = 2;

    fn set_up(study: &Study, settings: &Settings) -> Self;

    /// Before the first step, does a slice of any slow preparation, and says whether none is left.
    fn warm_up(&self, _budget: &mut Work) -> bool {
        true
    }

    /// Running to the end pauses after this many iterations.
    fn patience(&self, _study: &Study, _settings: &Settings) -> u64 {
        1_000_000
    }

    fn phases(&self) -> &'static [Phase];

    /// `None` while there is no model yet.
    fn scorer<'a>(&'a self, context: Context<'a>, state: &'a Self::State) -> Option<Scorer<'a>>;

    /// The work of scoring one row, beyond reading it.
    fn cost(&self, _state: &Self::State) -> usize {
        0
    }

    fn tell(&self, context: Context, state: &Self::State, event: Option<&Self::Event>) -> Told;

    fn learned(&self, context: Context, state: &Self::State, event: Option<&Self::Event>) -> Learned;

    fn branches(&self, _study: &Study, _state: &Self::State) -> Vec<Branch> {
        Vec::new()
    }

    /// More entries for `model`. With `in_full`, also all that it takes to rebuild the model, however long.
    fn facts(&self, _context: Context, _state: &Self::State, _in_full: bool) -> Facts {
        Vec::new()
    }

    /// Something to add to the verdict on a good end, or to say in place of it on a bad one.
    fn remark(&self, _context: Context, _state: &Self::State, _stop: Stop) -> Option<Verdict> {
        None
    }
}

/// A learner at one step, with its type erased.
pub trait Now {
    fn tell(&self) -> Told;
    fn learned(&self) -> Learned;
    fn branches(&self) -> Vec<Branch>;
    fn facts(&self, in_full: bool) -> Facts;
    fn remark(&self, stop: Stop) -> Option<Verdict>;
}

struct Step<'a, L: Learner>(&'a L, Context<'a>, &'a L::State, Option<&'a L::Event>);

impl<L: Learner> Now for Step<'_, L> {
    fn tell(&self) -> Told {
        let told = self.0.tell(self.1, self.2, self.3);
        Told { explanation: told.explanation.with_room(L::ROOM), ..told }
    }

    fn learned(&self) -> Learned {
        self.0.learned(self.1, self.2, self.3)
    }

    fn branches(&self) -> Vec<Branch> {
        self.0.branches(self.1.study, self.2)
    }

    fn facts(&self, in_full: bool) -> Facts {
        self.0.facts(self.1, self.2, in_full)
    }

    fn remark(&self, stop: Stop) -> Option<Verdict> {
        self.0.remark(self.1, self.2, stop)
    }
}

struct Lab<L> {
    learner: L,
    study: Study,
    patience: u64,
    scored: RefCell<Scored>,
}

pub fn open<L: Learner>(study: Study, settings: &Settings) -> Box<dyn Live> {
    running(Lab::<L>::new(study, settings), settings)
}

/// The learner itself, counting its steps.
impl<L: Learner> Algorithm for Lab<L> {
    type State = (L::State, u64);
    type Event = L::Event;

    fn start(&self, seed: Seed) -> Self::State {
        (self.learner.start(seed), 0)
    }

    fn step(&self, (state, steps): &mut Self::State, budget: &mut Work) -> Option<L::Event> {
        if *steps == 0 && !self.learner.warm_up(budget) {
            return None;
        }
        self.learner.step(state, budget).inspect(|_| *steps += 1)
    }

    fn stop(&self, (state, _): &Self::State) -> Option<Stop> {
        self.learner.stop(state)
    }

    fn position(&self, (state, _): &Self::State) -> Position {
        self.learner.position(state)
    }

    fn bytes(&self, (state, _): &Self::State) -> usize {
        self.learner.bytes(state)
    }
}

impl<L: Learner> Lab<L> {
    fn new(study: Study, settings: &Settings) -> Self {
        let learner = L::set_up(&study, settings);
        Self { patience: learner.patience(&study, settings), learner, study, scored: RefCell::default() }
    }

    fn fit<'a>(&'a self, at: &At<'a, Self>) -> Fit<'a> {
        let (context, (state, step)) =
            (Context { study: &self.study, settings: at.settings, noun: at.noun, member: 0 }, at.state);
        let has_no_answer = matches!(at.stop, Some(Stop::Degenerate(flaw)) if flaw != Flaw::Separable);
        Fit {
            study: &self.study,
            settings: at.settings,
            noun: at.noun,
            stop: at.stop,
            has_no_answer,
            step: *step,
            patience: self.patience,
            scorer: if has_no_answer { None } else { self.learner.scorer(context, state) },
            scores: L::SCORES,
            cost: self.learner.cost(state) + 8 * self.study.width() + 100,
            now: Box::new(Step(&self.learner, context, state, at.event)),
            scored: &self.scored,
        }
    }
}

impl<L: Learner> Figure for Lab<L> {
    type Algorithm = Self;
    const CONTINUES: bool = false;
    const ITERATION: &'static str = L::ITERATION;

    fn build(settings: &Settings, table: &Dataset) -> Self {
        Self::new(Study::new(settings, table).expect("a table that suits the model"), settings)
    }

    fn algorithm(&self) -> &Self {
        self
    }

    fn phases(&self) -> &'static [Phase] {
        self.learner.phases()
    }

    fn patience(&self) -> u64 {
        self.patience
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        picture::draw(&self.fit(at), at.data, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        self.fit(at).told().explanation
    }

    fn describe(&self, at: &At<Self>) -> String {
        picture::describe(&self.fit(at))
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        verdict::on(&self.fit(at), stop)
    }

    fn notes(&self, at: &At<Self>) -> Vec<String> {
        [preparation::notes(&self.study, at.noun), picture::notes(&self.fit(at))].concat()
    }

    fn variables(&self) -> Option<&[Variable]> {
        Some(&self.study.rows.variables)
    }

    fn prepare(&self, at: &At<Self>, budget: &mut Work) -> bool {
        let fit = self.fit(at);
        fit.is_quick() || fit.score(budget)
    }

    fn document(&self, at: &At<Self>, name: &str) -> Value {
        document(&self.fit(at), name)
    }

    fn model(&self, at: &At<Self>) -> Value {
        export::model(&self.fit(at), false)
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        self.fit(at).predict(&self.study.encoding.row(features))
    }

    fn predict_all(&self, at: &At<Self>, rows: &[Vec<f64>]) -> Option<Predictions> {
        let fit = self.fit(at);
        Predictions::of_each(rows, &|row| fit.predict(&self.study.encoding.row(row)))
    }
}

fn document(fit: &Fit, name: &str) -> Value {
    match name {
        "preparation" => preparation::html(fit.study, fit.noun).into(),
        "results" => results::html(fit).into(),
        "typed" => results::typed(fit).into(),
        "summary" => results::summary(fit).map(Value::list).into(),
        "is_quick" => Value::Flag(fit.is_quick()),
        file => export::file(fit, file).into(),
    }
}
