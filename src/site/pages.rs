//! The pages around the posters.

use super::poster;
use crate::figures::{self, Session};
use crate::scene::{Colour, Theme, escape};

/// Inline, so that a page can say that the wasm failed even when every other request has.
const LOADER: &str = include_str!("loader.js");

/// The canvas's palette as CSS variables, with a class for each colour that a formula can use.
fn palette() -> String {
    let variables = |theme| {
        Colour::all().map(|colour| format!("--{}:{};", colour.name(), colour.hex(theme))).collect::<String>()
    };
    let (light, dark) = (
        variables(Theme::Light) + "color-scheme:light",
        variables(Theme::Dark) + "--dim:.42;color-scheme:dark",
    );
    let is_for_terms =
        |colour: &Colour| matches!(colour, Colour::Model | Colour::Gradient | Colour::ClassText(_));
    let classes: String = Colour::all()
        .filter(is_for_terms)
        .map(|colour| format!(".in-{0}{{color:var(--{0})}}", colour.name()))
        .collect();
    format!(
        "<style>:root{{{light}}}:root[data-theme=dark]{{{dark}}}@media(prefers-color-scheme:dark){{:root:not([data-theme=light]){{{dark}}}}}{classes}</style>"
    )
}

/// `module` is the path of the wasm's script, less its ending.
fn script(module: &str) -> String {
    let code: Vec<&str> =
        LOADER.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('/')).collect();
    format!("<script data-module=\"{module}.js\">{}</script>", code.join("\n"))
}

pub fn embed(session: &Session, module: &str) -> String {
    let spec = session.spec;
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Descent</title>
<meta name="description" content="{summary}">
<link rel="icon" href="data:,">
{palette}
<link rel="stylesheet" href="../figure.css">
<link rel="preload" href="../{module}_bg.wasm" as="fetch" crossorigin>
<body class="embed">
<main>{host}</main>
{script}
</html>
"#,
        title = escape(spec.title),
        summary = escape(spec.summary),
        palette = palette(),
        host = poster::host(session, "../", true),
        script = script(&format!("../{module}")),
    )
}

pub fn section(session: &Session) -> String {
    let spec = session.spec;
    format!(
        r#"<section id="{id}"><div class="prose"><h2>{topic}</h2><p>{summary}</p></div>{host}
<p class="alone"><a href="embed/{id}.html">Open “{title}” on its own</a></p></section>
"#,
        id = spec.id,
        topic = escape(spec.topic),
        summary = escape(spec.summary),
        title = escape(spec.title),
        host = poster::host(session, "", false),
    )
}

/// Fills the placeholders of `index.html`.
pub fn home(template: &str, sections: &str) -> String {
    let contents: String = figures::all()
        .map(|spec| format!("<li><a href=\"#{}\">{}</a></li>", spec.id, escape(spec.topic)))
        .collect();
    let parts = [
        ("palette", palette()),
        ("contents", contents),
        ("figures", sections.into()),
        ("script", script("./descent")),
    ];
    parts
        .iter()
        .fold(template.into(), |page: String, (name, html)| page.replace(&format!("<!-- {name} -->"), html))
}
