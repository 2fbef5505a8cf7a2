//! Still pictures of a figure. Its poster is laid out like the live view, so nothing moves when that covers it.

use super::shell::NEEDS;
use super::{Files, Module};
use crate::figures::own::{Outcome, Shape};
use crate::figures::{Param, ParamKind, Place, Session, Spec, Value};
use crate::render::bitmap;
use crate::render::svg::svg;
use crate::scene::{Kind, escape};

pub enum Seat<'a> {
    /// Alone, in `embed/`.
    Embed,
    /// On the lab's own page, which keeps its work.
    Lab,
    /// Among prose at the top of the site, under this id.
    Article { anchor: &'a str },
}

/// Writes the pictures as `posters/NAME-*.svg`. Only the one that suits the screen is downloaded.
pub fn host(session: &Session, seat: &Seat, name: &str, files: &mut Files) -> String {
    let (spec, report) = (session.spec, session.report());
    // The likeliest width side by side. Each poster is scaled to the room that it gets.
    let (root, width, attributes, loading) = match seat {
        Seat::Embed => ("../", 868.0, format!("data-layout=\"{}\"", Module::layout_of(spec)), "eager"),
        Seat::Lab => ("", 868.0, format!("data-layout=\"{}\" data-keeps", Module::layout_of(spec)), "eager"),
        Seat::Article { anchor } => (
            "",
            1028.0,
            format!(
                "data-layout=\"article\" id=\"{anchor}\" data-link=\"{}\"",
                escape(&session.run().link())
            ),
            "lazy",
        ),
    };
    let pictures =
        [[width, spec.heights[0]], [350.0, spec.heights[1]]].map(|size| session.picture(size, None));
    for (layout, picture) in ["wide", "narrow"].into_iter().zip(&pictures) {
        files.push((format!("posters/{name}-{layout}.svg"), svg(picture).into()));
    }
    let has_rows = pictures[0].frames.iter().any(|frame| frame.shows_rows);
    let fix = report
        .fix
        .as_ref()
        .map(|fix| format!("<button class=\"chip stand-in\">{}</button>", escape(&fix.label)));
    format!(
        r#"<div class="host" data-figure="{id}" data-root="{root}" {attributes}{takes} style="--wide:{wide}px;--narrow:{narrow}px">
<div class="figure poster">
<div class="header"><h3>{title}</h3>{presets}</div>
<div class="plots"><picture><source media="(width &lt; 632px)" srcset="{root}posters/{name}-narrow.svg"><img src="{root}posters/{name}-wide.svg" loading="{loading}" alt="{description}"></picture></div>
<div class="transport">
<p class="loading">Loading the controls…</p>
<p class="too-old">This browser is too old to run the figure, so here is a still picture of it. {NEEDS}</p>
<p class="failure" role="alert" hidden>This figure could not run, so here is a still picture of it. <span></span> <button class="chip">Try again</button></p>
<noscript><p>This is a still picture. Stepping through it needs JavaScript.</p></noscript>
</div>
<div class="{explanation}"><div class="phases">{phases}</div><div class="working" style="{room}"><div class="sentence"><p>{sentence}</p>{fix}</div><div class="arithmetic">{arithmetic}</div></div></div>
{footer}
<p class="notes">{notes}</p>
</div>
</div>
"#,
        id = spec.id,
        takes = takes(spec).map(|shapes| format!(" data-takes='{shapes}'")).unwrap_or_default(),
        wide = spec.heights[0],
        narrow = spec.heights[1],
        title = escape(spec.title),
        presets = presets(session, report.preset),
        description = escape(&report.description),
        explanation = report.explanation_class(session.settings().flag("explain")),
        phases = report.phases_html(),
        sentence = escape(&report.explanation.sentence),
        fix = fix.unwrap_or_default(),
        room = report.room_style(),
        arithmetic = report.explanation.arithmetic_html(),
        footer = footer(session, has_rows),
        notes = escape(&report.notes.join(" ")),
    )
}

/// The tables that a figure takes, as the reader is told of them.
pub fn takes(spec: &Spec) -> Option<Value> {
    spec.takes().map(|shapes| Value::list(shapes.iter().map(shape)))
}

fn shape(shape: &Shape) -> Value {
    let (outcome, most) = match shape.outcome {
        Outcome::Nothing => ("nothing", 0),
        Outcome::Quantity => ("quantity", 0),
        Outcome::Classes(most) => ("classes", most),
        Outcome::Groups => ("groups", 0),
    };
    Value::map([("features", shape.features.into()), ("outcome", outcome.into()), ("most", most.into())])
}

/// Unseen, but as wide as the menu, which can make the title wrap on a phone.
fn presets(session: &Session, chosen: Option<usize>) -> String {
    let name = chosen.map_or("Examples", |preset| session.spec.presets[preset].name);
    format!(
        "<div class=\"presets stand-in\"><select class=\"chip every\"><option>{}</select></div>",
        escape(name)
    )
}

/// Unseen, but wrapping just as the controls will.
fn footer(session: &Session, has_rows: bool) -> String {
    let settings = session.settings();
    let control = |(param, value): (&Param, &Value)| {
        let (class, inputs) = match param.kind {
            ParamKind::Choice(options) => (
                "",
                options
                    .iter()
                    .filter(|(key, _)| *key == value.text())
                    .map(|(_, label)| format!("<select><option>{}</select>", escape(label)))
                    .collect(),
            ),
            ParamKind::Flag(_) => (" flag", "<input type=\"checkbox\">".into()),
            ParamKind::Text { .. } => (" text", "<input type=\"text\" class=\"wide\">".into()),
            _ => (
                "",
                param.notches().map_or("", |_| "<input type=\"range\">").to_owned() + "<input type=\"text\">",
            ),
        };
        format!("<div class=\"setting{class}\"><p>{}</p>{inputs}</div>", escape(param.label))
    };
    let controls: String =
        settings.own().filter(|(param, _)| settings.place_of(param) == Place::Main).map(control).collect();
    let actions = ["Undo", "Edit points", "Your data", "More", "Compare", "Share", "Present"]
        .into_iter()
        .filter(|&action| {
            (has_rows || action != "Edit points") && (session.spec.takes().is_some() || action != "Your data")
        });
    let actions: String =
        actions.map(|action| format!("<button class=\"quiet\">{action}</button>")).collect();
    format!(
        "<div class=\"footer stand-in\"><div class=\"controls\">{controls}</div><div class=\"actions\">{actions}</div></div>"
    )
}

/// Writes `previews/NAME.png`, at the 1200 by 630 pixels that apps expect of a shared link.
pub fn preview(session: &Session, name: &str, files: &mut Files) {
    files.push((
        format!("previews/{name}.png"),
        bitmap::preview(&session.picture([760.0, 380.0], None), 20.0, 1.5),
    ));
}

/// A small picture with no lettering, for a list of lessons.
pub fn cover(session: &Session, name: &str, files: &mut Files) -> String {
    let mut picture = session.picture([700.0, 340.0], None);
    picture.marks.retain(|placed| !matches!(placed.mark.kind, Kind::Label(_)));
    files.push((format!("posters/{name}-cover.svg"), svg(&picture).into()));
    format!("<img src=\"posters/{name}-cover.svg\" loading=\"lazy\" alt=\"\" width=\"700\" height=\"340\">")
}
