//! The buttons that move through a run, and the scrubber that doubles as its loss curve.

use leptos::prelude::*;

use super::widgets::{Input, button, dynamic, group, input, markup, paragraph, select};
use crate::figures::{Action, scrubber};
use crate::math::digits;
use crate::playback::Goal;
use crate::ui::control::{Control, SPEEDS};

#[component]
pub fn Transport(control: Control) -> impl IntoView {
    let stepping = dynamic(move || {
        let (next, resting) = (control.next.get(), control.goal.get() == Goal::Rest);
        let stopped = control.stopped.get();
        let (class, name) =
            if resting { ("round play", "Play (Space)") } else { ("round pause", "Pause (Space)") };
        let long = next.map_or("No more steps".into(), |phase| {
            format!("Next: {}{} ›", phase.name[..1].to_ascii_lowercase(), &phase.name[1..])
        });
        let short = next.map_or("Done".into(), |phase| format!("{} ›", phase.short));
        let step = |class, text: &str| {
            button(class, text).enabled(next.is_some()).on_press(move || control.step_by(1))
        };
        let children = vec![
            button("round restart", "")
                .named("Restart (R)")
                .on_press(move || control.act(Action::Restart(String::new()))),
            button("round back", "").named("Back one step (←)").on_press(move || control.step_by(-1)),
            button(class, "").named(name).on_press(move || control.toggle_play()),
            // Past a stop it can go on, but no longer invites it.
            step(if stopped { "next long spent" } else { "next long" }, &long),
            step(if stopped { "next short spent" } else { "next short" }, &short),
        ];
        group("stepping", children)
    });
    let scrubber = dynamic(move || {
        control.revision.get();
        let session = control.session.borrow();
        let (step, furthest, span) =
            (session.timeline.step(), session.timeline.furthest(), scrubber::span(&session));
        let seek = move |value: String| {
            value.parse().map_or((), |step: u64| control.aim(Goal::Step(step.min(furthest))))
        };
        let said = format!("step {step} of {furthest} played");
        let slider =
            input(Input::Slider { notches: span as f64, said }, "Step", step.to_string(), Box::new(seek));
        group("scrubber", vec![markup("curve", scrubber::svg(&session)), slider])
    });
    let skipping = dynamic(move || {
        let (can_step, iteration) =
            (control.next.get().is_some(), control.report.peek().iteration.to_ascii_lowercase());
        let speeds = &mut SPEEDS.iter().map(|&(speed, name)| (digits::exact(speed), name));
        let set_speed = move |value: String| control.set_speed(digits::parse(&value).unwrap_or(1.0));
        let children = vec![
            button("round small iteration", "")
                .named(&format!("Next {iteration} (N)"))
                .enabled(can_step)
                .on_press(move || control.aim(Goal::Iteration)),
            button("round small end", "")
                .named("Run to the end (End)")
                .enabled(can_step)
                .on_press(move || control.aim(Goal::End { by: None })),
            select(
                "speed",
                "Speed (+ and −)",
                speeds,
                digits::exact(control.speed.get()),
                Box::new(set_speed),
            ),
        ];
        group("skipping", children)
    });
    let counter = dynamic(move || {
        let text = match (control.goal.get(), control.report.get()) {
            (Goal::Step(target), report) if target > report.step => {
                format!("Replaying {}%", 100 * report.step / target)
            }
            (_, report) => report.counter,
        };
        paragraph("counter", text)
    });
    group("transport", vec![stepping, scrubber, counter, skipping])
}
