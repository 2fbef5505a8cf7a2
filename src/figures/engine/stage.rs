//! A figure at one step with its type erased, which is what the timeline rewinds.

use std::rc::Rc;

use super::figure::{Event, State};
use super::source::edit_rows;
use super::{At, Explanation, Figure, Phase, Predictions, Settings, Spec, Trail, Value, Verdict};
use crate::data::{Dataset, RowEdit, Variable};
use crate::ml::{Algorithm, Position, Stop, Work};
use crate::playback::{Moment, Status};
use crate::scene::{Point, Scene};

/// Something the learner did in the course of a run.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Set(&'static str, String),
    Place(usize, Point),
    Row(RowEdit),
}

impl Edit {
    /// Whether this edit makes an earlier one pointless, as the next moment of the same drag does.
    pub fn amends(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Set(key, _), Self::Set(earlier, _)) => key == earlier,
            (Self::Place(part, _), Self::Place(earlier, _))
            | (Self::Row(RowEdit::Replace(part, _)), Self::Row(RowEdit::Replace(earlier, _))) => {
                part == earlier
            }
            _ => false,
        }
    }
}

/// What a figure needs, beyond its own state, to show a step.
pub struct Context<'a> {
    pub stop: Option<Stop>,
    pub settings: &'a Settings,
    pub data: &'a Dataset,
    pub noun: &'static str,
}

pub struct Told {
    pub explanation: Explanation,
    pub verdict: Option<Verdict>,
    pub description: String,
    pub notes: Vec<String>,
    pub phases: &'static [Phase],
    /// The phase of the step just taken.
    pub phase: Option<usize>,
    pub iteration: &'static str,
    /// Whether that step belongs to an iteration that is not yet complete.
    pub mid_iteration: bool,
}

/// Any `Figure`, running.
pub trait Live {
    fn duplicate(&self) -> Box<dyn Live>;
    fn advance(&mut self, budget: &mut Work) -> Option<Status>;
    fn status(&self) -> Status;
    fn bytes(&self) -> usize;
    fn continues(&self) -> bool;
    fn rebuild(&mut self, settings: &Settings, data: &Dataset, rows_changed: bool);
    fn place(&mut self, part: usize, to: Point);
    fn scene(&self, context: &Context, scene: &mut Scene);
    fn prepare(&self, context: &Context, budget: &mut Work) -> bool;
    fn tell(&self, context: &Context) -> Told;
    fn model(&self, context: &Context) -> Value;
    fn variables(&self) -> Option<&[Variable]>;
    fn document(&self, context: &Context, name: &str) -> Value;
    fn predict(&self, context: &Context, rows: &[Vec<f64>]) -> Option<Predictions>;
}

pub fn live<F: Figure>(settings: &Settings, data: &Dataset) -> Box<dyn Live> {
    running(F::build(settings, data), settings)
}

/// For a figure that has been built already.
pub fn running<F: Figure>(figure: F, settings: &Settings) -> Box<dyn Live> {
    let figure = Rc::new(figure);
    let state = figure.algorithm().start(settings.seed());
    let mut running =
        Running { figure, state, last: None, placed: false, ended_iteration: false, trail: Trail::default() };
    running.track();
    Box::new(running)
}

struct Running<F: Figure> {
    figure: Rc<F>,
    state: State<F>,
    /// The step just taken, with its phase.
    last: Option<(Event<F>, usize)>,
    placed: bool,
    ended_iteration: bool,
    trail: Trail,
}

impl<F: Figure> Running<F> {
    fn track(&mut self) {
        let entry = self.figure.track(&self.state);
        if !entry.is_empty() {
            self.trail.record(&entry, self.figure.algorithm().position(&self.state).iteration);
        }
    }

    #[inline(always)]
    fn status_at(&self, position: Position) -> Status {
        let at_limit = self.ended_iteration && position.iteration.is_multiple_of(self.figure.patience());
        Status {
            position,
            stop: self.figure.algorithm().stop(&self.state).or(at_limit.then_some(Stop::Limit)),
        }
    }

    /// A run that continues begins a new round after an edit; the others stay in their phase.
    fn forget_last_step(&mut self) {
        if F::CONTINUES {
            (self.last, self.trail, self.ended_iteration) = (None, Trail::default(), false);
            self.track();
        }
    }

    fn at<'a>(&'a self, &Context { stop, settings, data, noun }: &Context<'a>) -> At<'a, F> {
        let event = self.last.as_ref().map(|(event, _)| event);
        At { state: &self.state, event, placed: self.placed, stop, settings, data, noun, trail: &self.trail }
    }
}

impl<F: Figure> Live for Running<F> {
    fn duplicate(&self) -> Box<dyn Live> {
        let (figure, state, last, trail) =
            (self.figure.clone(), self.state.clone(), self.last.clone(), self.trail.clone());
        Box::new(Self { figure, state, last, trail, ..*self })
    }

    fn advance(&mut self, budget: &mut Work) -> Option<Status> {
        let algorithm = self.figure.algorithm();
        let before = algorithm.position(&self.state);
        self.last = Some((algorithm.step(&mut self.state, budget)?, before.next));
        let position = algorithm.position(&self.state);
        (self.ended_iteration, self.placed) = (position.iteration > before.iteration, false);
        self.track();
        Some(self.status_at(position))
    }

    fn status(&self) -> Status {
        self.status_at(self.figure.algorithm().position(&self.state))
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.figure.algorithm().bytes(&self.state) + self.trail.bytes()
    }

    fn continues(&self) -> bool {
        F::CONTINUES
    }

    fn rebuild(&mut self, settings: &Settings, data: &Dataset, rows_changed: bool) {
        let old = std::mem::replace(&mut self.figure, Rc::new(F::build(settings, data)));
        if rows_changed || !self.figure.shares_states_with(&old) {
            let resumed = self.figure.resume(&old, &self.state);
            // The step just taken belongs to the old run.
            self.last.take_if(|_| resumed.is_none());
            self.state = resumed.unwrap_or_else(|| self.figure.algorithm().start(settings.seed()));
            self.forget_last_step();
        }
    }

    fn place(&mut self, part: usize, to: Point) {
        self.figure.place(&mut self.state, part, to);
        self.placed = true;
        self.forget_last_step();
    }

    fn scene(&self, context: &Context, scene: &mut Scene) {
        self.figure.scene(&self.at(context), scene);
    }

    fn tell(&self, context: &Context) -> Told {
        let (figure, at) = (&self.figure, &self.at(context));
        Told {
            explanation: figure.explain(at),
            verdict: at.stop.and_then(|stop| figure.verdict(at, stop)),
            description: figure.describe(at),
            notes: figure.notes(at),
            phases: figure.phases(),
            phase: self.last.as_ref().map(|(_, phase)| *phase),
            iteration: F::ITERATION,
            mid_iteration: self.last.is_some() && !self.ended_iteration,
        }
    }

    fn prepare(&self, context: &Context, budget: &mut Work) -> bool {
        self.figure.prepare(&self.at(context), budget)
    }

    fn model(&self, context: &Context) -> Value {
        self.figure.model(&self.at(context))
    }

    fn variables(&self) -> Option<&[Variable]> {
        self.figure.variables()
    }

    fn document(&self, context: &Context, name: &str) -> Value {
        self.figure.document(&self.at(context), name)
    }

    fn predict(&self, context: &Context, rows: &[Vec<f64>]) -> Option<Predictions> {
        self.figure.predict_all(&self.at(context), rows)
    }
}

pub struct Stage {
    pub live: Box<dyn Live>,
    pub data: Rc<Dataset>,
    settings: Rc<Settings>,
    open: fn(&Settings, &Dataset) -> Box<dyn Live>,
    /// How many of the row edits to come are already in `data`.
    rows_made: usize,
    /// Whether the data was copied at this step, so that saving this moment keeps that copy alive.
    owns_data: bool,
}

impl Stage {
    /// `data` already holds the run's first `rows_made` row edits, so the algorithm starts on their result.
    pub fn new(spec: &Spec, settings: Settings, data: Rc<Dataset>, rows_made: usize) -> Self {
        Self {
            live: (spec.open)(&settings, &data),
            data,
            settings: Rc::new(settings),
            open: spec.open,
            rows_made,
            owns_data: false,
        }
    }
}

impl Clone for Stage {
    fn clone(&self) -> Self {
        Self {
            live: self.live.duplicate(),
            data: self.data.clone(),
            settings: self.settings.clone(),
            ..*self
        }
    }
}

impl Moment for Stage {
    type Edit = Edit;

    fn advance(&mut self, budget: &mut Work) -> Option<Status> {
        self.owns_data = false;
        self.live.advance(budget)
    }

    /// Edits are checked before they enter a run, so none fails here.
    fn apply(&mut self, edit: &Edit) {
        match edit {
            Edit::Place(part, to) => return self.live.place(*part, *to),
            Edit::Row(_) if self.rows_made > 0 => return self.rows_made -= 1,
            Edit::Row(edit) => {
                self.data = edit_rows(&self.data, edit).map_or_else(|_| self.data.clone(), Rc::new)
            }
            Edit::Set(key, text) => drop(Rc::make_mut(&mut self.settings).set(key, text)),
        }
        self.owns_data = true;
        match edit {
            // Other rows may call for another kind of figure.
            Edit::Row(_) if !self.live.continues() => self.live = (self.open)(&self.settings, &self.data),
            _ => self.live.rebuild(&self.settings, &self.data, matches!(edit, Edit::Row(_))),
        }
    }

    fn status(&self) -> Status {
        self.live.status()
    }

    fn bytes(&self) -> usize {
        // The table, and the scaled copies that the figure keeps.
        let data = 4 * size_of::<f64>() * self.data.len() * self.data.variables.len();
        size_of::<Self>() + self.live.bytes() + if self.owns_data { data } else { 0 }
    }
}
