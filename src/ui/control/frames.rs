//! Runs the session within each frame's time, and tells the view what changed.

use std::rc::Rc;

use super::{Control, Motion, Tool, browser};
use crate::ml::{Flaw, Stop};
use crate::playback::Goal;

/// Milliseconds of computing in a frame of play, and between turns when going flat out.
const FRAME_BUDGET: f64 = 4.0;
const HURRY_BUDGET: f64 = 12.0;
/// Milliseconds between pictures when going flat out.
const HURRY_PICTURES: f64 = 80.0;
/// The work between looks at the clock, while a report is prepared.
pub const PREPARING: u32 = 250_000;

impl Control {
    /// Waits until the player is no longer hurrying.
    pub async fn arrival(self) {
        while self.hurrying.get() {
            browser::take_turns().await;
        }
    }

    pub(super) fn proceed(self, motion: Motion) {
        self.proceed_from(browser::now(), motion);
    }

    /// Works on the player's goal for the rest of a turn that began at `start`, and in later turns if that is not enough.
    pub(super) fn proceed_from(self, start: f64, motion: Motion) {
        self.hand.borrow_mut().nudged = None;
        self.invalidate(motion);
        if self.hurry(start + HURRY_BUDGET) && !self.hurrying.replace(true) {
            browser::spawn(Box::pin(async move {
                loop {
                    browser::take_turns().await;
                    self.invalidate(Motion::Cut);
                    if !self.hurry(browser::now() + HURRY_BUDGET) {
                        return self.hurrying.set(false);
                    }
                }
            }));
        }
    }

    /// Computes until the deadline if the player is hurrying, and says whether it still is.
    fn hurry(self, deadline: f64) -> bool {
        if self.session.borrow().player.is_hurrying() && browser::now() < deadline {
            self.compute(0.0, deadline - browser::now());
        }
        let session = self.session.borrow();
        self.goal.set(session.player.goal());
        while !session.prepare(if browser::now() < deadline { PREPARING } else { 0 }) {
            if browser::now() > deadline {
                return true;
            }
        }
        session.player.is_hurrying()
    }

    fn compute(self, elapsed: f64, budget: f64) {
        let start = browser::now();
        self.session.borrow_mut().tick(elapsed, &mut || browser::now() - start < budget);
        browser::measure("descent:compute", start);
    }

    pub(super) fn invalidate(self, motion: Motion) {
        self.pending.set(Some(if self.pending.get() == Some(Motion::Cut) { Motion::Cut } else { motion }));
        self.request_frame();
    }

    pub(super) fn request_frame(self) {
        if self.visible.get() && !self.frame_requested.replace(true) {
            browser::on_next_frame(Box::new(move |time| {
                self.frame_requested.set(false);
                self.frame(time);
            }));
        }
    }

    pub(super) fn frame(self, time: f64) {
        let position = || self.session.borrow().timeline.step();
        let is_playing = || self.session.borrow().player.goal() == Goal::Play;
        if is_playing() {
            // A long gap means the page was hidden, and play should not leap.
            let (before, elapsed) =
                (position(), (time - self.last_frame.get().unwrap_or(time)).clamp(0.0, 100.0));
            self.compute(elapsed / 1000.0, FRAME_BUDGET);
            if !is_playing() {
                self.proceed(Motion::Glide);
            } else if position() != before {
                self.pending.set(self.pending.get().or(Some(Motion::Glide)));
            }
        }
        self.last_frame.set(is_playing().then_some(time));

        let start = browser::now();
        let is_due = !self.hurrying.get() || start - self.last_picture.get() > HURRY_PICTURES;
        let can_show = {
            let session = self.session.borrow();
            session.player.can_show(&session.timeline) && session.prepare(0)
        };
        if let Some(motion) = self.pending.get().filter(|_| is_due && can_show) {
            self.pending.set(None);
            self.last_picture.set(start);
            self.publish();
            self.compose(motion, time);
        }
        let gliding = self.paint(time);
        if gliding.is_some() {
            browser::measure("descent:paint", start);
        }
        if gliding == Some(true) || is_playing() || self.pending.get().is_some() {
            self.request_frame();
        }
    }

    fn publish(self) {
        let session = self.session.borrow();
        let (report, settings, goal) = (session.report(), session.settings(), session.player.goal());
        let old = self.report.peek();
        // Announced when stepped or paused, not on every frame, and not before anyone has touched it.
        let is_settled = goal == Goal::Rest && !self.hand.borrow().is_dragging();
        if is_settled && self.revision.peek() > 0 {
            let words = report.announcement(&self.announced.replace(report.clone()));
            if !words.is_empty() {
                self.spoken.set(words);
            }
        }
        (self.layout.changed)(self, &report, report.step != old.step, is_settled);
        // What was being pointed at has moved on.
        if report.step != old.step {
            self.light(None);
        }
        self.goal.set(goal);
        self.speed.set(session.player.speed);
        // With nothing to show, the first thing to do is to add points.
        if report.stop == Some(Stop::Degenerate(Flaw::NoPoints))
            && session.data().is_empty()
            && (old.stop != report.stop || self.revision.peek() == 0)
        {
            self.tool.set(Some(Tool::Add(0)));
        }
        self.preset.set(report.preset);
        self.next.set(report.next.map(|next| &report.phases[next]));
        self.warnings.set(report.warnings.clone());
        self.can_undo.set(report.can_undo);
        self.stopped.set(report.stop.is_some());
        if !Rc::ptr_eq(&self.shown_data.replace(session.data().clone()), session.data()) {
            self.data_revision.set(self.data_revision.peek().wrapping_add(1));
        }
        self.report.set(report);
        self.settings.set(settings);
        self.revision.set(self.revision.peek().wrapping_add(1));
    }
}
