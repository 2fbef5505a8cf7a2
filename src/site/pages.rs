//! The pages: an embed for each figure, the lessons and the home page.

use super::lesson::Lesson;
use super::poster::{self, Seat};
use super::shell::{Card, MASTHEAD, Shell};
use super::{Course, DataFolder, Files, Module};
use crate::figures::{self, Refusal, Session, Shelf, Spec};
use crate::scene::escape;

/// The figure at the top of the home page, and those listed at its foot.
pub const HERO: &str = "ball";
const SIGNATURES: [&str; 8] = ["peas", "dose", "ball", "perceptron", "lda", "network", "tree", "k-means"];

pub fn embed(shell: &Shell, session: &Session, files: &mut Files) {
    let (spec, module) = (session.spec, Module::of_embed(session.spec));
    poster::preview(session, &module.name, files);
    let host = poster::host(session, &Seat::Embed, &module.name, files);
    let (host, style) = match module.layout {
        "embed" => (host, ""),
        _ => (super::lab::around(&host), "<link rel=\"stylesheet\" href=\"../lab.css\">"),
    };
    // `loader.js` makes this a preload, unless the address asks for other data.
    let data = match Session::open(spec, "", &Shelf::default()) {
        Err(Refusal::Needs(file)) => {
            format!("\n<link data-usual href=\"../data/{file}\" as=\"fetch\" crossorigin>")
        }
        _ => String::new(),
    };
    let page = format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
{head}
<link rel="icon" href="data:,">
<link rel="stylesheet" href="../figure.css">{style}{data}
<body class="embed">
<main>{host}</main>
<p class="away"><a href="../">Descent</a> · <a href="../figures.html#{id}">all the figures, and their lessons</a></p>
{script}
</html>
"#,
        head = shell
            .head(&Card { title: spec.title, summary: spec.summary, preview: Some(&module.name) }, "../"),
        id = spec.id,
        script = shell.loader(&module, "../"),
    );
    files.push((format!("embed/{}.html", spec.id), shell.preload(&page, &module, "../")));
}

/// Where a page's script writes how much of a lesson has been done.
fn progress(lesson: &Lesson) -> String {
    format!(
        "<span class=\"progress\" data-lesson=\"{}\" data-exercises=\"{}\"></span>",
        lesson.id,
        lesson.exercises().join(" ")
    )
}

pub fn lesson(
    shell: &Shell,
    course: &Course,
    index: usize,
    data: &DataFolder,
    files: &mut Files,
) -> Result<(), String> {
    let (lesson, module) = (&course.lessons[index], Module::of_lesson(&course.lessons[index]));
    if let Some(cover) = &lesson.cover {
        poster::preview(&cover.run(data)?, &module.name, files);
    }
    let neighbour = |relation: &str, label: &str, other: Option<&Lesson>| match other {
        Some(other) => format!(
            "<a rel=\"{relation}\" href=\"{}.html\"><span>{label}</span> {}</a>",
            other.id,
            escape(&other.title)
        ),
        None => "<a href=\"./#lessons\"><span>Contents</span> All the lessons</a>".into(),
    };
    let contents: String = lesson
        .sections
        .iter()
        .map(|(id, heading)| format!("<li><a href=\"#{id}\">{}</a></li>", escape(heading)))
        .collect();
    let content = format!(
        r#"<main id="content" class="lesson" data-lesson="{id}">
<header>
<p class="kicker">Lesson {number} · {topic}</p>
<h1>{title}</h1>
<details class="contents"><summary>Contents <span>· {minutes} minutes</span> {progress}</summary><nav aria-label="This lesson"><ol>{contents}</ol></nav></details>
</header>
{body}<p class="teaching">To teach it: <a href="decks.html#lesson={id}">its deck</a> · <a href="homework.html#lesson={id}">homework</a> · <button class="save-page">save it as one file</button> <span role="status"></span></p>
<nav class="neighbours" aria-label="Other lessons">{previous}{next}</nav>
</main>
<div class="notice"></div><p class="unseen verdicts" role="status"></p>"#,
        id = lesson.id,
        number = index + 1,
        topic = escape(&lesson.topic),
        title = escape(&lesson.title),
        minutes = escape(&lesson.minutes),
        progress = progress(lesson),
        body = lesson.body,
        previous = neighbour("prev", "Previous", index.checked_sub(1).map(|before| &course.lessons[before])),
        next = neighbour("next", "Next", course.lessons.get(index + 1)),
    );
    let title = format!("{}: {}", lesson.topic, lesson.title);
    let card = Card {
        title: &title,
        summary: &lesson.summary,
        preview: lesson.cover.as_ref().map(|_| module.name.as_str()),
    };
    files.push((
        format!("{}.html", lesson.id),
        shell.preload(&shell.article(&card, &content, &shell.article_scripts(&module)), &module, "./"),
    ));
    files.extend(lesson.posters.iter().cloned());
    Ok(())
}

fn lesson_card(
    index: usize,
    lesson: &Lesson,
    data: &DataFolder,
    files: &mut Files,
) -> Result<String, String> {
    let cover = lesson
        .cover
        .as_ref()
        .map(|cover| cover.run(data))
        .transpose()?
        .map(|session| poster::cover(&session, &lesson.id, files));
    Ok(format!(
        r#"<li><a href="{id}.html">{cover}<div><p class="kicker">Lesson {number} · {topic}</p><h3>{title}</h3><p>{summary}</p><p class="length">{minutes} minutes {progress}</p></div></a></li>
"#,
        id = lesson.id,
        cover = cover.unwrap_or_default(),
        number = index + 1,
        topic = escape(&lesson.topic),
        title = escape(&lesson.title),
        summary = escape(&lesson.summary),
        minutes = escape(&lesson.minutes),
        progress = progress(lesson),
    ))
}

/// Fills the placeholders of `index.html`.
pub fn home(
    shell: &Shell,
    template: &str,
    course: &Course,
    data: &DataFolder,
    files: &mut Files,
) -> Result<(), String> {
    let lessons = course
        .lessons
        .iter()
        .enumerate()
        .map(|(index, lesson)| lesson_card(index, lesson, data, files))
        .collect::<Result<String, _>>()?;
    let hero = figures::find(HERO).ok_or("The home page’s figure is missing.")?;
    let hero = poster::host(
        &data.open(hero, "controls=rate,more&autoplay=true")?,
        &Seat::Article { anchor: "hero" },
        "index",
        files,
    );
    let link = |spec: &Spec| {
        format!(
            "<li id=\"{0}\"><a href=\"embed/{0}.html\">{1}</a> <span>{2}</span></li>",
            spec.id,
            escape(spec.title),
            escape(spec.topic)
        )
    };
    let preview = course
        .lessons
        .iter()
        .find(|lesson| lesson.cover.as_ref().is_some_and(|cover| cover.spec.id == HERO))
        .map(|lesson| Module::of_lesson(lesson).name);
    let summary = "The algorithms that machine learning grew from, stepped forward and back on real data, with the arithmetic of every step.";
    let parts = [
        (
            "head",
            shell.head(
                &Card { title: "Machine learning, one step at a time", summary, preview: preview.as_deref() },
                "",
            ),
        ),
        ("masthead", MASTHEAD.into()),
        ("lessons", lessons),
        ("hero", hero),
        ("count", figures::FIGURES.len().to_string()),
        ("figures", SIGNATURES.into_iter().filter_map(figures::find).map(link).collect()),
        ("foot", shell.foot()),
        ("scripts", shell.article_scripts(&Module::of_home())),
    ];
    let page = parts
        .iter()
        .fold(template.to_owned(), |page, (name, html)| page.replace(&format!("<!-- {name} -->"), html));
    files.push(("index.html".into(), shell.preload(&page, &Module::of_home(), "./")));
    Ok(())
}
