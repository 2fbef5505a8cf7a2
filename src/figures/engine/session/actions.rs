//! The ways a learner or a program can change a run. A refused action changes nothing.

use std::rc::Rc;

use super::{Refusal, Session};
use crate::data::{Dataset, RowEdit};
use crate::figures::engine::link::MOST_EDITS;
use crate::figures::engine::source::edit_rows;
use crate::figures::{Edit, Effect, Param, Run, Source, Spec, own, rows};
use crate::math::digits;
use crate::ml::Stop;
use crate::playback::Goal;
use crate::scene::{Point, Target};

const MOST_UNDOS: usize = 50;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// A setting's key, and its new value as text.
    Set(&'static str, String),
    Move(Target, Point),
    Row(RowEdit),
    Preset(usize),
    /// Replaces the run with a link's.
    Open(String),
    /// Back to step 0 with the present settings and points, and these keys of a link on top. An empty `e`
    /// first drops the start chosen by hand. Keys that only change the view leave the run where it is.
    Restart(String),
    /// A new run with the present settings and points, except for these settings.
    Configure(Vec<(String, String)>),
    /// A new run on a new table: the present settings, with these keys of a link on top.
    Load(String),
    Undo,
}

/// A run, its preset, and whether it was given.
type Before = (Run, Option<usize>, bool);

#[derive(Default)]
pub(super) struct History {
    earlier: Vec<Before>,
    /// The action under way. More of the same belongs to one undo.
    gesture: Option<Action>,
}

impl History {
    pub(super) fn close_gesture(&mut self) {
        self.gesture = None;
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    fn record(&mut self, action: &Action, before: Before) {
        let continues = match (&self.gesture, action) {
            (Some(Action::Set(last, _)), Action::Set(key, _)) => last == key,
            (Some(Action::Move(last, _)), Action::Move(target, _)) => last == target,
            _ => false,
        };
        if !continues {
            self.earlier.drain(..usize::from(self.earlier.len() == MOST_UNDOS));
            self.earlier.push(before);
        }
        self.gesture = Some(action.clone());
    }
}

/// The preset whose run this is, give or take the step and how it is viewed.
pub(super) fn preset_of(spec: &Spec, run: &Run) -> Option<usize> {
    let likeness = |link: &str| {
        let mut preset = Run::new(spec);
        preset.read(link);
        let differing =
            preset.settings.own().zip(run.settings.own()).filter(|(ours, theirs)| ours.1 != theirs.1);
        let effects: Vec<Effect> = differing.map(|((param, _), _)| param.effect).collect();
        (run.edits.starts_with(&preset.edits) && effects.iter().all(|&effect| effect == Effect::View))
            .then_some(effects.len() + run.edits.len() - preset.edits.len().min(run.edits.len()))
    };
    let alike =
        spec.presets.iter().enumerate().filter_map(|(index, preset)| Some((likeness(preset.link)?, index)));
    alike.min().map(|(_, index)| index)
}

impl Session {
    pub fn act(&mut self, action: &Action) -> Result<(), Refusal> {
        let before = (self.run(), self.preset, self.is_given);
        match action {
            Action::Set(key, text) => self.set(key, text)?,
            Action::Move(target, to) => self.move_target(*target, *to)?,
            Action::Row(edit) => self.edit(Edit::Row(edit.clone()))?,
            Action::Preset(index) => {
                let (mut run, link) = (Run::new(self.spec), self.spec.presets[*index].link);
                run.read(link);
                // One that is about the method, not the data, is tried on the learner's own table.
                if let Some(table) = self.own_table().filter(|_| *index > 0 && run.edits.is_empty())
                    && link.split('&').all(|pair| !pair.starts_with("data="))
                {
                    run.settings.set("data", self.base.text("data"))?;
                    run.settings.set(own::TABLE, table)?;
                }
                run.settings.dress_like(&self.base);
                // A drawing that the model is only asked about is worth asking of the next one. A photo is kept too.
                for (param, value) in self.base.own().filter(|(param, _)| {
                    param.pen.is_some() && param.effect == Effect::View || param.key == Param::PHOTO
                }) {
                    run.settings.set(param.key, &value.text())?;
                }
                self.replace(run, Vec::new())?;
                self.preset = Some(*index);
            }
            Action::Open(link) => {
                let mut run = Run::new(self.spec);
                let notes = run.read(link);
                let step = run.step;
                self.replace(run, notes)?;
                (self.preset, self.link_step) = (preset_of(self.spec, &self.run()), Some(step));
            }
            Action::Restart(link) if self.only_changes_the_view(link) => {
                let mut run = self.run();
                run.read(link);
                self.base = run.settings;
            }
            Action::Restart(link) => {
                let mut run = self.restarted(!link.starts_with("e=&"));
                run.read(link).pop().map_or(Ok(()), Err)?;
                self.replace_settings(run)?;
            }
            Action::Configure(values) => {
                let mut run = self.restarted(false);
                values
                    .iter()
                    .filter(|(key, _)| key == Param::MODEL)
                    .chain(values)
                    .try_for_each(|(key, text)| run.settings.set(key, text))?;
                self.replace_settings(run)?;
            }
            Action::Load(link) => {
                let mut run = Run { edits: Vec::new(), ..self.restarted(false) };
                run.read(link).pop().map_or(Ok(()), Err)?;
                self.replace_settings(run)?;
            }
            Action::Undo => {
                let Some((run, preset, is_given)) = self.history.earlier.last().cloned() else {
                    return Ok(());
                };
                self.replace(run, Vec::new())?;
                self.history.earlier.pop();
                self.history.close_gesture();
                (self.preset, self.is_given) = (preset, is_given);
                return Ok(());
            }
        }
        self.history.record(action, before);
        self.is_given = false;
        self.look_ahead();
        Ok(())
    }

    fn only_changes_the_view(&self, link: &str) -> bool {
        link.split('&').all(|pair| {
            pair.split_once('=')
                .and_then(|(key, _)| self.base.param(key).ok())
                .is_some_and(|param| param.effect == Effect::View)
        })
    }

    /// Changes the view as the pointer passes, which is nothing to undo.
    pub fn glance(&mut self, key: &str, value: f64) {
        let _ = self.base.set(key, &digits::exact(value));
    }

    /// Ends a drag, so that the next one gets an undo of its own.
    pub fn release(&mut self) {
        self.history.close_gesture();
    }

    /// Step 0 with the settings and points of this step and, if wanted, the start chosen by hand.
    fn restarted(&self, keep_start: bool) -> Run {
        let kept = |(step, edit): &&(u64, Edit)| match edit {
            Edit::Row(_) => *step <= self.heading_for(),
            Edit::Place(..) => keep_start && *step == 0,
            Edit::Set(..) => false,
        };
        let edits = self.timeline.edits().iter().filter(kept).map(|(_, edit)| (0, edit.clone())).collect();
        Run { settings: self.settings(), edits, step: 0 }
    }

    /// Edits belong to the data that they were made on, so other data leaves them behind.
    fn replace_settings(&mut self, mut run: Run) -> Result<(), Refusal> {
        let same_data = Source::of(self.spec, &run.settings).has_rows_of(&self.source);
        if !same_data {
            run.edits.clear();
        }
        let preset = preset_of(self.spec, &run).or(self.preset.filter(|_| same_data));
        self.replace(run, Vec::new())?;
        self.preset = preset;
        Ok(())
    }

    fn replace(&mut self, run: Run, notes: Vec<String>) -> Result<(), Refusal> {
        let source = Source::of(self.spec, &run.settings);
        let data: Rc<Dataset> =
            if source == self.source { self.data.clone() } else { source.load(&self.shelf)? };
        let mut next = Self::begin(self.spec, run, notes, source, data, self.shelf.clone());
        (next.player.speed, next.preset, next.link_step) = (self.player.speed, self.preset, None);
        next.history = std::mem::take(&mut self.history);
        *self = next;
        Ok(())
    }

    /// Redoes a changed run as far as this one had got, so that its result follows the change.
    fn redo(&mut self, run: Run) -> Result<(), Refusal> {
        let (goal, ended) =
            (self.player.goal(), matches!(self.stop(), Some(Stop::Finished | Stop::Converged | Stop::Limit)));
        self.replace_settings(run)?;
        if ended || matches!(goal, Goal::End { .. }) {
            self.player.aim(Goal::End { by: None }, &self.timeline);
        } else if goal == Goal::Play && self.heading_for() == 0 {
            self.player.aim(goal, &self.timeline);
        }
        Ok(())
    }

    fn set(&mut self, key: &'static str, text: &str) -> Result<(), Refusal> {
        let param = self.base.param(key)?;
        let (value, mut run) = (param.read(text)?, self.run());
        if value == *self.settings().value(key) {
            return Ok(());
        }
        match param.effect {
            Effect::View => return Ok(self.base.set(key, text)?),
            Effect::Live if self.base.flag("retry") => return self.retry(key, text),
            Effect::Live if self.heading_for() > 0 => return self.edit(Edit::Set(key, value.text())),
            Effect::Live => run
                .edits
                .retain(|(step, edit)| *step == 0 && !matches!(edit, Edit::Set(set, _) if *set == key)),
            Effect::Replay => {}
            Effect::Restart => run = self.restarted(false),
        }
        run.settings.set(key, text)?;
        if param.effect == Effect::Restart { self.replace_settings(run) } else { self.redo(run) }
    }

    fn retry(&mut self, key: &str, text: &str) -> Result<(), Refusal> {
        let mut run = self.restarted(true);
        run.settings.set(key, text)?;
        self.replace_settings(run)
    }

    fn move_target(&mut self, target: Target, to: Point) -> Result<(), Refusal> {
        if to.iter().any(|value| value.abs() > 10.0 * Dataset::LARGEST_VALUE) {
            return Err("A position must be between −1e13 and 1e13.".to_owned().into());
        }
        match target {
            Target::Model(part) => self.edit(Edit::Place(part, to)),
            Target::Row(row) if row >= self.data().len() => Ok(()),
            Target::Row(row) => {
                let values = rows::moved(self.data(), self.data().row(row), to);
                self.edit(Edit::Row(RowEdit::Replace(row, values)))
            }
            Target::Dial { key, by_ratios } => {
                let param = self.base.param(key)?;
                let value = if by_ratios { digits::round(crate::math::ten_to(to[0]), 2) } else { to[0] };
                self.set(key, &digits::exact(param.nearest(value)))
            }
            Target::Sketch(key) => {
                let continues = matches!(self.history.gesture, Some(Action::Move(last, _)) if last == target);
                let drawn = self.base.param(key)?.pen.map(|pen| pen(self.base.text(key), to, continues));
                self.set(key, &drawn.unwrap_or_default())
                    .map_err(|_| "The pad is full. Clear it to draw more.".to_owned().into())
            }
            Target::Settings { x, y, flag } => {
                let mut settings = self.base.clone();
                for (key, value) in [(x, to[0]), (y, to[1]), (flag, 1.0)] {
                    key.map_or(Ok(()), |key| settings.set(key, &digits::exact(value)))?;
                }
                self.base = settings;
                Ok(())
            }
        }
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Refusal> {
        if self.timeline.edits().len() >= MOST_EDITS {
            return Err(format!(
                "A run can hold {MOST_EDITS} edits. Undo some, or choose an example to begin again."
            )
            .into());
        }
        if let Edit::Row(row_edit) = &edit {
            edit_rows(self.data(), row_edit)?;
            let continues = self.timeline.now().live.continues();
            if !continues || self.heading_for() == 0 {
                let mut run = self.run();
                run.edits.retain(|(step, _)| *step == 0 || !continues);
                let last_row_edit = run.edits.iter().rposition(|(_, edit)| matches!(edit, Edit::Row(_)));
                if let Some(last) = last_row_edit.filter(|&last| edit.amends(&run.edits[last].1)) {
                    run.edits.remove(last);
                }
                run.insert(0, edit);
                return self.redo(run);
            }
        }
        if self.heading_for() != self.timeline.step() {
            return Err("The run is still replaying. Wait for it, or pause it first.".to_owned().into());
        }
        // A hand on the model or the points stops the clock; a slider does not.
        let keeps_playing = matches!(edit, Edit::Set(..)) && self.player.goal() == Goal::Play;
        self.timeline.edit(edit.clone(), |earlier| edit.amends(earlier));
        if !keeps_playing {
            self.player.rest();
        }
        Ok(())
    }
}
