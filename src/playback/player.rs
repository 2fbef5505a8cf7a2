//! Decides how far to move in the time available. It reads no clock of its own.

use super::{Moment, Timeline};
use crate::ml::{Stop, Work};

/// The work done between looks at the clock.
const SLICE: u32 = 200_000;
/// Slices granted past the deadline to finish a step, so that there is something whole to show.
const GRACE_SLICES: u32 = 4;
/// Above this many steps a second, single phases would flicker, so play shows whole rounds.
const FASTEST_PHASES: f64 = 5.0;

/// Play begins slowly enough to follow each step, and gathers speed as the run goes on.
#[derive(Clone, Copy)]
pub struct Pace {
    /// Steps a second at step 0, what each step adds to that, and the most it reaches.
    pub first: f64,
    pub gain: f64,
    pub top: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Rest,
    Play,
    /// This step, as fast as possible.
    Step(u64),
    /// The end of the iteration under way.
    Iteration,
    /// The next stop. With `by`, that step at the latest, however many iterations it takes.
    End {
        by: Option<u64>,
    },
}

pub struct Player {
    goal: Goal,
    pace: Pace,
    pub speed: f64,
    /// Steps that play has earned and not yet taken.
    owed: f64,
    /// The step at which the goal was set, or `End` ran out of steps.
    began: u64,
    gave_up: Option<u64>,
}

impl Player {
    pub fn new(pace: Pace) -> Self {
        Self { goal: Goal::Rest, pace, speed: 1.0, owed: 0.0, began: 0, gave_up: None }
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Whether it is going flat out, not waiting for frames.
    pub fn is_hurrying(&self) -> bool {
        !matches!(self.goal, Goal::Rest | Goal::Play)
    }

    /// The timeline's stop, or `Limit` where `End` ran out of steps.
    pub fn stop<M: Moment>(&self, timeline: &Timeline<M>) -> Option<Stop> {
        timeline.status().stop.or((self.gave_up == Some(timeline.step())).then_some(Stop::Limit))
    }

    /// Whether the timeline is somewhere worth painting, not half-way through a step or a rewind.
    pub fn can_show<M: Moment>(&self, timeline: &Timeline<M>) -> bool {
        !timeline.is_mid_step() && (!self.is_hurrying() || timeline.step() >= self.began)
    }

    pub fn steps_per_second(&self, step: u64) -> f64 {
        self.speed * (self.pace.first + self.pace.gain * step as f64).min(self.pace.top)
    }

    pub fn aim<M: Moment>(&mut self, goal: Goal, timeline: &Timeline<M>) {
        let stopped = timeline.status().stop.is_some_and(|stop| stop != Stop::Limit);
        self.goal = match goal {
            Goal::Rest if timeline.is_mid_step() => Goal::Step(timeline.step()),
            Goal::End { .. } if stopped => Goal::Step(timeline.step()),
            goal => goal,
        };
        if goal != Goal::Rest {
            self.gave_up = None;
        }
        (self.began, self.owed) = (timeline.step(), 1.0);
    }

    /// Stops at once, where an edit has just made the step whole.
    pub fn rest(&mut self) {
        (self.goal, self.gave_up) = (Goal::Rest, None);
    }

    /// Pursues the goal. `elapsed` is the seconds since the last tick, which only play cares about.
    pub fn tick<M: Moment>(
        &mut self,
        timeline: &mut Timeline<M>,
        elapsed: f64,
        has_time: &mut dyn FnMut() -> bool,
    ) {
        let rate = self.steps_per_second(timeline.step());
        self.owed += rate * elapsed;
        let mut grace = GRACE_SLICES;
        while self.pursue(timeline, rate, &mut Work::new(SLICE)) {
            if !has_time() {
                if !timeline.is_mid_step() || grace == 0 {
                    // A slow machine plays slower; it does not build up a debt.
                    self.owed = self.owed.min(1.0);
                    return;
                }
                grace -= 1;
            }
        }
    }

    /// Spends one slice, and says whether there is more to do right now.
    fn pursue<M: Moment>(&mut self, timeline: &mut Timeline<M>, rate: f64, budget: &mut Work) -> bool {
        if let Goal::Step(target) = self.goal {
            if timeline.seek(target, budget) {
                self.goal = Goal::Rest;
            }
            return self.goal != Goal::Rest;
        }
        while !budget.is_spent() {
            let before = timeline.status();
            let waits = self.owed < 1.0 && (rate <= FASTEST_PHASES || before.position.between_rounds);
            match self.goal {
                Goal::Rest => return false,
                Goal::Play if waits && !timeline.is_mid_step() => return false,
                Goal::End { by: Some(last) } if timeline.step() >= last => {
                    (self.goal, self.gave_up) = (Goal::Rest, Some(timeline.step()));
                }
                _ if !timeline.can_advance() => self.goal = Goal::Rest,
                _ if timeline.advance(budget) => {
                    self.owed -= 1.0;
                    let after = timeline.status();
                    let new_stop = after.stop.filter(|_| after.stop != before.stop);
                    let arrived = match self.goal {
                        Goal::Iteration => {
                            new_stop.is_some() || after.position.iteration > before.position.iteration
                        }
                        Goal::End { by: Some(_) } => new_stop.is_some_and(|stop| stop != Stop::Limit),
                        _ => new_stop.is_some(),
                    };
                    if arrived || !timeline.can_advance() {
                        self.goal = Goal::Rest;
                    }
                }
                _ => {}
            }
        }
        self.goal != Goal::Rest
    }
}
