//! The pages for looking things up: the gallery, the glossary and the credits.

use super::shell::{Card, Shell, script};
use super::{Course, DataFolder, Files, poster};
use crate::figures::{self, Spec};
use crate::playback::Goal;
use crate::scene::escape;

pub fn gallery(shell: &Shell, course: &Course, data: &DataFolder, files: &mut Files) -> Result<(), String> {
    let card = |spec: &'static Spec| {
        let mut session = data.open(spec, "")?;
        session.aim(Goal::End { by: None });
        session.settle();
        let lesson = course.lesson_of(spec).map(|lesson| {
            format!(
                "<a class=\"kin\" href=\"{}.html#figure-{}\">Lesson: {}</a>",
                lesson.id,
                spec.id,
                escape(&lesson.topic)
            )
        });
        Ok(format!(
            "<li id=\"{id}\" data-words=\"{id} {words}\"><a href=\"embed/{id}.html\">{cover}<p class=\"kicker\">{topic}</p><h2>{title}</h2></a><p>{summary}</p>{lesson}</li>\n",
            id = spec.id,
            words = escape(&spec.presets.iter().map(|preset| preset.name).collect::<Vec<_>>().join(" ")),
            cover = poster::cover(&session, &format!("figure-{}", spec.id), files),
            topic = escape(spec.topic),
            title = escape(spec.title),
            summary = escape(spec.summary),
            lesson = lesson.unwrap_or_default(),
        ))
    };
    let content = format!(
        r#"<main id="content">
<div class="prose opening"><h1>Every figure</h1>
<p>Each opens on a page of its own, ready to project, share or embed.</p>
<search hidden><label>Search <input id="search" type="search" placeholder="penguins, overfit, k-means…"></label> <span id="found" role="status"></span></search></div>
<ul class="gallery">
{}</ul>
</main>"#,
        figures::all().map(card).collect::<Result<String, String>>()?
    );
    let card = Card { title: "Figures", summary: "Every figure in Descent, with a search.", preview: None };
    files.push((
        "figures.html".into(),
        shell.reference(&card, &content, &script("", &[include_str!("gallery.js")])).into(),
    ));
    Ok(())
}

pub fn glossary(shell: &Shell, course: &Course, files: &mut Files) {
    let mut terms: Vec<_> = course.glossary.iter().collect();
    terms.sort_by_key(|term| &term.id);
    let entries: String = terms
        .iter()
        .map(|term| {
            format!("<dt id=\"{}\">{}</dt><dd>{}</dd>\n", term.id, escape(&term.name), term.definition)
        })
        .collect();
    let content = format!(
        "<main id=\"content\" class=\"lesson\"><header><h1>Glossary</h1></header>\n<dl>\n{entries}</dl></main>"
    );
    let card = Card {
        title: "Glossary",
        summary: "The words that the lessons use, each in a sentence or two.",
        preview: None,
    };
    files.push(("glossary.html".into(), shell.article(&card, &content, "").into()));
}

pub fn accessibility(shell: &Shell, files: &mut Files) {
    let card = Card {
        title: "Accessibility",
        summary: "How to use Descent by keyboard or screen reader, and what has been tested.",
        preview: None,
    };
    files.push((
        "accessibility.html".into(),
        shell.article(&card, include_str!("accessibility.html"), "").into(),
    ));
}

/// `sources` is `data/SOURCES.txt`: after its heading and a paragraph, each file's name over its credit.
pub fn credits(shell: &Shell, sources: &str, files: &mut Files) {
    let entry = |(file, credit): (&str, &str)| {
        format!(
            "<dt><a href=\"data/{0}\">{0}</a></dt><dd>{1}</dd>\n",
            escape(file),
            escape(&credit.replace('`', ""))
        )
    };
    let content = format!(
        r#"<main id="content" class="lesson"><header><h1>Credits</h1></header>
<p>Descent’s code and lessons are under the MIT licence. It is written in Rust, with Leptos, wasm-bindgen, plotters, nalgebra and rand. Its answers are checked against those of scikit-learn, R, statsmodels, XGBoost and JAX.</p>
<h2>Fonts</h2>
<p>The text is set in Newsreader, Inter and STIX Two Math, each cut down to the letters that we use, under the <a href="fonts/LICENCE.txt">SIL Open Font License</a>.</p>
<h2>Data</h2>
<p>{}</p>
<p>Any other data is invented, and its figure says so. CC BY 4.0 is the <a href="https://creativecommons.org/licenses/by/4.0/">Creative Commons Attribution licence</a>.</p>
<dl class="credits">
{}</dl></main>"#,
        escape(sources.split("\n\n").nth(1).unwrap_or_default()),
        sources
            .split("\n\n")
            .skip(2)
            .filter_map(|paragraph| paragraph.split_once('\n'))
            .map(entry)
            .collect::<String>()
    );
    let card = Card {
        title: "Credits",
        summary: "Where Descent’s data and fonts come from, and their licences.",
        preview: None,
    };
    files.push(("credits.html".into(), shell.reference(&card, &content, "").into()));
}
