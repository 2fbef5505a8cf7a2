//! Rewinds any run by going back to a saved copy and replaying it. No algorithm has an undo.

use super::Curve;
use crate::ml::{Flaw, Position, Stop, Work};

/// The most memory that saved copies take, however long the run.
pub const CHECKPOINT_BYTES: usize = 16 << 20;
/// The work between copies until that memory runs short: about half a millisecond.
const FIRST_SPACING: i64 = 500_000;
/// What a step costs beyond the work that it reports.
const STEP_OVERHEAD: usize = 40;
/// An edit may rebuild the algorithm, so each is charged a whole slice.
const EDIT_WORK: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Status {
    pub position: Position,
    pub stop: Option<Stop>,
}

/// Everything about a run at one step.
pub trait Moment: Clone {
    type Edit: Clone;
    /// Works on the next step, and gives the status once that step is whole.
    fn advance(&mut self, budget: &mut Work) -> Option<Status>;
    fn apply(&mut self, edit: &Self::Edit);
    fn status(&self) -> Status;
    fn bytes(&self) -> usize;
}

struct Checkpoint<M> {
    step: u64,
    moment: M,
}

pub struct Timeline<M: Moment> {
    now: M,
    status: Status,
    step: u64,
    mid_step: bool,
    /// The status after the next step, while its edits are still being made.
    taken: Option<Status>,
    /// In order of step. An edit takes effect once its step is reached.
    edits: Vec<(u64, M::Edit)>,
    edits_applied: usize,
    /// The moment before the latest edit, while that edit can still be amended.
    unedited: Option<M>,
    /// Each holds the edits of its own step. The first is step 0.
    checkpoints: Vec<Checkpoint<M>>,
    checkpoint_bytes: usize,
    spacing: i64,
    work_since_checkpoint: i64,
    furthest: u64,
    /// The last step whose numbers are finite, once the next has been seen to overflow.
    wall: Option<u64>,
    /// Whether the algorithm had stopped at the furthest step.
    ended: bool,
    curve: Curve,
}

impl<M: Moment> Timeline<M> {
    pub fn new(start: M, edits: Vec<(u64, M::Edit)>) -> Self {
        let mut timeline = Self {
            status: start.status(),
            now: start,
            step: 0,
            mid_step: false,
            taken: None,
            edits,
            edits_applied: 0,
            unedited: None,
            checkpoints: Vec::new(),
            checkpoint_bytes: 0,
            spacing: FIRST_SPACING,
            work_since_checkpoint: 0,
            furthest: 0,
            wall: None,
            ended: false,
            curve: Curve::default(),
        };
        timeline.apply_due_edits();
        timeline.forget_future();
        timeline
    }

    pub fn now(&self) -> &M {
        &self.now
    }

    pub fn step(&self) -> u64 {
        self.step
    }

    pub fn furthest(&self) -> u64 {
        self.furthest
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// While true, `now` is half updated and not fit to show.
    pub fn is_mid_step(&self) -> bool {
        self.mid_step
    }

    pub fn edits(&self) -> &[(u64, M::Edit)] {
        &self.edits
    }

    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    pub fn checkpoint_bytes(&self) -> usize {
        self.checkpoint_bytes
    }

    /// Never reports an overflow: the step before one is reported as diverged.
    pub fn status(&self) -> Status {
        let stop = match self.status.stop {
            Some(Stop::Overflow) => Some(Stop::Degenerate(Flaw::Undefined)),
            _ if self.wall == Some(self.step) => Some(Stop::Diverged),
            stop => stop,
        };
        Status { stop, ..self.status }
    }

    pub fn can_advance(&self) -> bool {
        self.wall != Some(self.step) && self.status.stop.is_none_or(Stop::allows_more_steps)
    }

    /// Works on the next step, and says whether it was completed.
    pub fn advance(&mut self, budget: &mut Work) -> bool {
        let before = budget.left();
        let is_whole = self.work_on_step(budget);
        self.work_since_checkpoint += before - budget.left();
        (self.unedited, self.mid_step) = (None, !is_whole);
        if !is_whole && self.overflowed() {
            self.wall = Some(self.step);
            self.seek(self.step, &mut Work::unlimited());
        }
        let Some(status) = self.taken.take_if(|_| is_whole) else { return false };
        (self.status, self.step) = (status, self.step + 1);
        if self.step > self.furthest {
            (self.furthest, self.ended) = (self.step, self.status.stop.is_some());
            self.record_loss();
            if self.work_since_checkpoint >= self.spacing {
                self.save_checkpoint();
            }
        }
        true
    }

    fn overflowed(&self) -> bool {
        self.taken.is_some_and(|status| status.stop == Some(Stop::Overflow))
    }

    /// Takes the step and then makes its edits, either of which may use up the budget.
    fn work_on_step(&mut self, budget: &mut Work) -> bool {
        budget.spend(STEP_OVERHEAD);
        if self.taken.is_none() {
            self.taken = self.now.advance(budget);
        }
        if self.taken.is_none() || self.overflowed() {
            return false;
        }
        while let Some((_, edit)) =
            self.edits.get(self.edits_applied).filter(|(step, _)| *step == self.step + 1)
        {
            if budget.is_spent() {
                return false;
            }
            budget.spend(EDIT_WORK);
            self.now.apply(edit);
            (self.taken, self.edits_applied) = (Some(self.now.status()), self.edits_applied + 1);
        }
        true
    }

    /// Tries the next step on a copy, in case it overflows. A step too long to try at once is trusted.
    pub fn look_ahead(&mut self) {
        if self.step == self.furthest && !self.mid_step && self.can_advance() {
            let status = self.now.clone().advance(&mut Work::new(EDIT_WORK as u32));
            self.wall = status.filter(|status| status.stop == Some(Stop::Overflow)).map(|_| self.step);
        }
    }

    /// Moves towards a step, and says whether it has arrived or can go no further.
    pub fn seek(&mut self, target: u64, budget: &mut Work) -> bool {
        let nearest = &self.checkpoints[self.checkpoints.partition_point(|saved| saved.step <= target) - 1];
        if target < self.step + u64::from(self.mid_step) || nearest.step > self.step {
            (self.now, self.step, self.mid_step) = (nearest.moment.clone(), nearest.step, false);
            self.status = self.now.status();
            self.edits_applied = self.edits.partition_point(|(step, _)| *step <= self.step);
            (self.unedited, self.taken, self.work_since_checkpoint) = (None, None, 0);
        }
        while self.step < target && self.can_advance() {
            if budget.is_spent() {
                return false;
            }
            self.advance(budget);
        }
        true
    }

    /// Edits the run at this step and drops its future. When `amends` holds of an edit just made, the
    /// new one takes its place, so a whole drag is one edit.
    pub fn edit(&mut self, edit: M::Edit, amends: impl Fn(&M::Edit) -> bool) {
        self.seek(self.step, &mut Work::unlimited());
        self.edits.truncate(self.edits_applied);
        match &self.unedited {
            Some(unedited) if self.edits.last().is_some_and(|(_, last)| amends(last)) => {
                self.now = unedited.clone();
                self.edits.pop();
                self.edits_applied -= 1;
            }
            _ => self.unedited = Some(self.now.clone()),
        }
        self.edits.push((self.step, edit));
        self.apply_due_edits();
        self.forget_future();
    }

    fn apply_due_edits(&mut self) {
        while let Some((_, edit)) = self.edits.get(self.edits_applied).filter(|(step, _)| *step <= self.step)
        {
            self.now.apply(edit);
            self.status = self.now.status();
            self.edits_applied += 1;
        }
    }

    fn forget_future(&mut self) {
        (self.furthest, self.wall, self.ended) = (self.step, None, self.status.stop.is_some());
        self.curve.forget_from(self.step);
        self.record_loss();
        self.checkpoints.retain(|saved| saved.step < self.step);
        self.count_bytes();
        self.save_checkpoint();
    }

    fn record_loss(&mut self) {
        if let Some(loss) = self.status.position.loss.filter(|loss| loss.is_finite()) {
            self.curve.record(self.step, loss);
        }
    }

    fn save_checkpoint(&mut self) {
        self.work_since_checkpoint = 0;
        self.checkpoint_bytes += self.now.bytes();
        self.checkpoints.push(Checkpoint { step: self.step, moment: self.now.clone() });
        if self.checkpoint_bytes > CHECKPOINT_BYTES {
            self.checkpoints = std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
            self.spacing = self.spacing.saturating_mul(2);
            self.count_bytes();
        }
    }

    fn count_bytes(&mut self) {
        self.checkpoint_bytes = self.checkpoints.iter().map(|saved| saved.moment.bytes()).sum();
    }
}
