//! A figure at its first step as static HTML, laid out like the live view that will cover it.

use crate::figures::Session;
use crate::render::svg::svg;
use crate::scene::escape;

/// `root` is the way from the page to the top of the site.
pub fn host(session: &Session, root: &str, is_embed: bool) -> String {
    let (spec, report) = (session.spec, session.report());
    // The likeliest widths, side by side and stacked. Each poster is scaled to the room that it gets.
    let widths = [if is_embed { 868.0 } else { 1028.0 }, 350.0];
    let [wide, narrow] =
        [0, 1].map(|layout| svg(&session.picture([widths[layout], spec.heights[layout]], None)));
    format!(
        r#"<div class="host" data-figure="{id}" data-root="{root}"{embed} style="--wide:{wide_height}px;--narrow:{narrow_height}px">
<div class="figure poster">
<div class="header"><h3>{title}</h3></div>
<div class="plots" role="img" aria-label="{description}">{wide}{narrow}</div>
<div class="transport">
<p class="loading">Loading the controls…</p>
<p class="failure" role="alert" hidden>This figure could not run, so here is a still picture of it. <button class="chip">Try again</button></p>
<noscript><p>This is a still picture. Stepping through it needs JavaScript.</p></noscript>
</div>
<div class="explanation"><div class="phases">{phases}</div><div class="working" style="{room}"><div class="sentence"><p>{sentence}</p></div><div class="arithmetic">{arithmetic}</div></div></div>
<div class="footer"></div>
<p class="notes">{notes}</p>
</div>
</div>"#,
        id = spec.id,
        embed = if is_embed { " data-embed" } else { "" },
        wide_height = spec.heights[0],
        narrow_height = spec.heights[1],
        title = escape(spec.title),
        description = escape(&report.description),
        phases = report.phases_html(),
        sentence = escape(&report.explanation.sentence),
        room = report.room_style(),
        arithmetic = report.explanation.arithmetic_html(),
        notes = escape(&report.notes.join(" ")),
    )
}
