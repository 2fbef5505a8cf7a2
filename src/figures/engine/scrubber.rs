//! The scrubber's drawing. It shows only steps already played, so that it gives no prediction away.

use super::Session;
use crate::math::stats::extent;

/// How many steps its full width stands for. It doubles as the run grows, and fits a run that has ended.
pub fn span(session: &Session) -> u64 {
    let furthest = session.timeline.furthest();
    if session.timeline.has_ended() { furthest.max(1) } else { 12 * (furthest / 12 + 1).next_power_of_two() }
}

pub fn svg(session: &Session) -> String {
    let (timeline, span) = (&session.timeline, span(session));
    let (step, furthest, samples) = (timeline.step(), timeline.furthest(), timeline.curve().samples());
    let x = |step: u64| (1000 * step / span) as f64 / 10.0;
    let track = |class: &str, from, to| {
        format!("<line class=\"{class}\" x1=\"{}%\" x2=\"{}%\" y1=\"36\" y2=\"36\"/>", x(from), x(to))
    };
    let mut parts =
        [track("unplayed", 0, span), track("ahead", step, furthest), track("played", 0, step)].concat();

    let mut thumb = 36.0;
    if let Some([low, high]) = extent(samples.iter().map(|&(_, loss)| loss)) {
        let y = |loss: f64| {
            (10.0 * if high > low { 29.0 - 23.0 * (loss - low) / (high - low) } else { 6.0 }).round() / 10.0
        };
        let played = samples.partition_point(|&(at, _)| at <= step);
        let now =
            timeline.status().position.loss.filter(|_| played > 0).map(|loss| (step, loss.clamp(low, high)));
        let line = |class: &str, points: &mut dyn Iterator<Item = &(u64, f64)>| {
            let points: String = points.map(|&(at, loss)| format!("{},{} ", x(at), y(loss))).collect();
            format!("<polyline class=\"{class}\" points=\"{points}\"/>")
        };
        let curves = line("ahead", &mut now.iter().chain(&samples[played..]))
            + &line("played", &mut samples[..played].iter().chain(&now));
        parts += &format!(
            "<svg viewBox=\"0 0 100 44\" preserveAspectRatio=\"none\">{curves}</svg><text x=\"100%\" y=\"11\">loss</text>"
        );
        parts += &format!("<line class=\"now\" x1=\"{0}%\" x2=\"{0}%\" y1=\"3\" y2=\"37\"/>", x(step));
        thumb = now.map_or(thumb, |(_, loss)| y(loss));
    }
    let class = if samples.is_empty() { "plain" } else { "" };
    format!(
        "<svg class=\"{class}\" aria-hidden=\"true\">{parts}<circle cx=\"{}%\" cy=\"{thumb}\" r=\"5.5\"/></svg>",
        x(step)
    )
}
