//! One figure in use: its run, where the player is in it, and what it shows. It needs no browser.

mod actions;
mod facts;
mod report;

use std::rc::Rc;

pub use actions::Action;
pub use report::Report;

use super::link::LAST_STEP;
use super::source::edit_rows;
use super::stage::Context;
use super::{Edit, Origin, Run, Settings, Shelf, Source, Spec, Stage, Value, own, rows};
use crate::data::Dataset;
use crate::ml::Stop;
use crate::playback::{Goal, Player, Timeline};
use crate::scene::{Colour, Handle, Picture, Scene, Target};

/// Why nothing was changed.
#[derive(Debug, PartialEq)]
pub enum Refusal {
    /// Put this file on the shelf, and try again.
    Needs(&'static str),
    /// A sentence that names the cause.
    Because(String),
}

impl From<String> for Refusal {
    fn from(why: String) -> Self {
        Self::Because(why)
    }
}

pub struct Session {
    pub spec: &'static Spec,
    pub timeline: Timeline<Stage>,
    pub player: Player,
    shelf: Shelf,
    /// The settings at step 0, and the data before any edit.
    base: Settings,
    source: Source,
    data: Rc<Dataset>,
    /// What was wrong with the link, and the step that it asked for.
    link_notes: Vec<String>,
    link_step: Option<u64>,
    /// The preset that this run grew from.
    preset: Option<usize>,
    /// Whether a page set this run up, as it does a worked answer, and the learner has changed nothing since.
    pub is_given: bool,
    history: actions::History,
}

/// On a large table the extra step would be felt, so it is trusted.
fn look_ahead(timeline: &mut Timeline<Stage>) {
    if timeline.now().data.columns().len() <= 200_000 {
        timeline.look_ahead();
    }
}

impl Session {
    /// Opens a link. Its step is reached as the player is ticked.
    pub fn open(spec: &'static Spec, link: &str, shelf: &Shelf) -> Result<Self, Refusal> {
        let mut run = Run::new(spec);
        let mut notes = run.read(link);
        loop {
            let source = Source::of(spec, &run.settings);
            match source.load(shelf) {
                Err(Refusal::Because(why)) if matches!(source.origin, Origin::Own(..)) => {
                    notes.push(format!("Part of the link was ignored. {why}"));
                    run.settings.set(own::TABLE, "")?;
                    (run.edits, run.step) = (Vec::new(), 0);
                }
                data => return Ok(Self::begin(spec, run, notes, source, data?, shelf.clone())),
            }
        }
    }

    fn begin(
        spec: &'static Spec,
        mut run: Run,
        mut notes: Vec<String>,
        source: Source,
        data: Rc<Dataset>,
        shelf: Shelf,
    ) -> Self {
        // Changes to rows and settings at step 0 are made here in one go, which saves building the figure for each.
        let (mut edited, mut opening, mut refused) = (data.clone(), data.clone(), None);
        run.edits.retain(|(step, edit)| {
            let edit = match edit {
                Edit::Row(edit) => edit,
                Edit::Set(key, text) if *step == 0 => return run.settings.set(key, text).is_err(),
                _ => return true,
            };
            let outcome = edit_rows(&edited, edit).map(|data| edited = Rc::new(data));
            if *step == 0 {
                opening = edited.clone();
            }
            outcome.map_err(|why| refused = Some(why)).is_ok()
        });
        notes.extend(
            refused.map(|why| {
                format!("An edit in the link’s “e” does not fit the data, and was left out. {why}")
            }),
        );
        let opening_rows =
            run.edits.iter().filter(|(step, edit)| *step == 0 && matches!(edit, Edit::Row(_))).count();
        let start = Stage::new(spec, run.settings.clone(), opening, opening_rows);

        let preset = actions::preset_of(spec, &run);
        let (mut timeline, mut player) = (Timeline::new(start, run.edits), Player::new(spec.pace));
        look_ahead(&mut timeline);
        if run.step > 0 {
            player.aim(Goal::Step(run.step), &timeline);
        }
        let (base, link_step, history) = (run.settings, Some(run.step), actions::History::default());
        Self {
            spec,
            timeline,
            player,
            shelf,
            base,
            source,
            data,
            link_notes: notes,
            link_step,
            preset,
            is_given: false,
            history,
        }
    }

    /// The step on show, or the one being hurried to.
    pub fn heading_for(&self) -> u64 {
        if let Goal::Step(step) = self.player.goal() { step } else { self.timeline.step() }
    }

    pub fn run(&self) -> Run {
        Run { settings: self.base.clone(), edits: self.timeline.edits().to_vec(), step: self.heading_for() }
    }

    /// The settings in force at this step.
    pub fn settings(&self) -> Settings {
        let mut settings = self.base.clone();
        for (_, edit) in self.timeline.edits().iter().take_while(|(step, _)| *step <= self.timeline.step()) {
            if let Edit::Set(key, text) = edit {
                let _ = settings.set(key, text);
            }
        }
        settings
    }

    pub fn data(&self) -> &Rc<Dataset> {
        &self.timeline.now().data
    }

    /// The learner's own table, as its setting holds it, if that is on show.
    pub fn own_table(&self) -> Option<&str> {
        if let Origin::Own(table, _) = &self.source.origin { Some(table) } else { None }
    }

    /// A figure's own title may name its example, which a learner's table has replaced.
    pub fn title(&self) -> String {
        match &self.source.origin {
            Origin::Own(_, [_, ..]) => format!("{}, on your data", self.spec.topic),
            _ => self.spec.title.into(),
        }
    }

    /// Something that the figure can write about this step, such as a file to download.
    pub fn document(&self, name: &str) -> Value {
        self.with_context(|context| self.timeline.now().live.document(context, name))
    }

    pub fn stop(&self) -> Option<Stop> {
        self.player.stop(&self.timeline)
    }

    pub fn aim(&mut self, goal: Goal) {
        self.link_step = None;
        self.history.close_gesture();
        // Like a video, a run that has ended plays again from the start.
        let ended = self.timeline.status().stop == Some(Stop::Converged) || !self.timeline.can_advance();
        if goal == Goal::Play && ended {
            // A setting that was changed after the end is meant for the next run.
            if matches!(self.timeline.edits().last(), Some((step, Edit::Set(..))) if *step == self.timeline.step())
            {
                let _ = self.act(&Action::Restart(String::new()));
            }
            self.timeline.seek(0, &mut crate::ml::Work::unlimited());
        }
        self.player.aim(goal, &self.timeline);
    }

    /// Forward, or back when negative.
    pub fn step_by(&mut self, steps: i64) {
        self.aim(Goal::Step(self.heading_for().saturating_add_signed(steps).min(LAST_STEP)));
    }

    pub fn tick(&mut self, elapsed: f64, has_time: &mut dyn FnMut() -> bool) {
        self.player.tick(&mut self.timeline, elapsed, has_time);
        self.look_ahead();
        let reached = self.timeline.step();
        if self.link_step.take_if(|_| !self.player.is_hurrying()).is_some_and(|asked| asked > reached) {
            self.link_notes
                .push(format!("The link’s “step” lies beyond the end of this run, which is step {reached}."));
        }
    }

    /// At rest, works on what the report will need, and says whether that is done. A report would do it all at once.
    pub fn prepare(&self, work: u32) -> bool {
        self.player.goal() != Goal::Rest
            || self.timeline.is_mid_step()
            || self.with_context(|context| {
                self.timeline.now().live.prepare(context, &mut crate::ml::Work::new(work))
            })
    }

    /// At rest, a run knows whether its next step would overflow, however it got here.
    fn look_ahead(&mut self) {
        if self.player.goal() == Goal::Rest {
            look_ahead(&mut self.timeline);
        }
    }

    /// Completes a step that play has left half done, so that the state can be read.
    pub fn finish_step(&mut self) {
        while self.timeline.is_mid_step() {
            self.timeline.advance(&mut crate::ml::Work::unlimited());
        }
    }

    /// Goes all the way to the player's goal, however long that takes.
    pub fn settle(&mut self) {
        self.tick(0.0, &mut || true);
    }

    pub(super) fn with_context<T>(&self, read: impl FnOnce(&Context) -> T) -> T {
        read(&Context {
            stop: self.stop(),
            settings: &self.settings(),
            data: self.data(),
            noun: self.source.noun,
        })
    }

    /// The picture at this size. A `chosen` row gets a handle.
    pub fn picture(&self, size: [f64; 2], chosen: Option<usize>) -> Picture {
        let mut scene = Scene::new(size);
        self.with_context(|context| self.timeline.now().live.scene(context, &mut scene));
        let panel = scene.panels.iter_mut().find(|panel| panel.frame.shows_rows);
        if let (Some(panel), Some(row)) = (panel, chosen.filter(|&row| row < self.data().len())) {
            let handle =
                Handle::new(format!("Point {}", row + 1), rows::point(self.data(), row), Target::Row(row));
            panel.handles.push(handle.coloured(Colour::Ink, 3.5));
        }
        Picture::of(scene)
    }
}
