//! The teachers' pages, and `course.json`, from which their scripts make decks and homework.

use super::lesson::{Challenge, Lesson, Question, Scene};
use super::shell::{Card, NEEDS, Shell};
use super::{Course, Files, Module, poster};
use crate::classroom::by_hand::{self, Kind};
use crate::figures::{self, Place, Settings, Spec, Value};
use crate::scene::escape;

const TEACHERS: &str = include_str!("teachers.html");
/// Each is run by the script of the same name in `public/classroom/`.
const PAGES: [[&str; 3]; 3] = [
    ["decks", "Decks", "Line up figures as scenes, with titles and notes, and present them in turn."],
    ["compare", "Compare", "Two runs of a figure in lockstep, with one setting different."],
    ["homework", "Homework", "Questions, challenges and steps to work out by hand, marked in the browser."],
];

fn figure(spec: &'static Spec) -> (&'static str, Value) {
    let settings = Settings::defaults(spec.params);
    let controls = settings
        .own()
        .filter(|(param, _)| param.place != Place::Hidden)
        .map(|(param, _)| Value::list([param.key, param.label]));
    let entries = [
        ("title", spec.title.into()),
        ("topic", spec.topic.into()),
        ("heights", spec.heights[..].into()),
        ("takes", poster::takes(spec).into()),
        ("controls", Value::list(controls)),
    ];
    (spec.id, Value::map(entries))
}

fn scene(scene: &Scene) -> Value {
    Value::map([
        ("figure", scene.figure.into()),
        ("link", scene.link.as_str().into()),
        ("title", scene.title.as_str().into()),
        ("notes", scene.notes.as_str().into()),
        ("steps", (scene.steps as f64).into()),
        ("plays", Value::Flag(scene.plays)),
    ])
}

fn task(id: String, kind: &str, figure: &str, text: &str, more: Vec<(&'static str, Value)>) -> Value {
    Value::map(
        [("id", id.into()), ("kind", kind.into()), ("figure", figure.into()), ("text", text.into())]
            .into_iter()
            .chain(more),
    )
}

fn lesson(lesson: &Lesson) -> Value {
    let question = |question: &Question| {
        let answers = question.answers.iter().map(|answer| {
            Value::map([
                ("id", answer.id.as_str().into()),
                ("label", answer.label.as_str().into()),
                ("reply", answer.reply.as_str().into()),
                ("isRight", Value::Flag(answer.is_right)),
            ])
        });
        let more = vec![
            ("link", question.opening.as_str().into()),
            ("cue", question.run.text().into()),
            ("answers", Value::list(answers)),
        ];
        task(format!("{}/{}", lesson.id, question.id), "question", question.run.spec.id, &question.text, more)
    };
    let challenge = |challenge: &Challenge| {
        let texts = [
            ("link", &challenge.start.link),
            ("cue", &challenge.solution.text()),
            ("goal", &challenge.goal),
            ("rules", &challenge.rules),
            ("hint", &challenge.hint),
            ("worked", &challenge.worked),
        ];
        let more = texts.map(|(key, text)| (key, text.as_str().into())).into();
        task(
            format!("{}/{}", lesson.id, challenge.id),
            "challenge",
            challenge.start.spec.id,
            &challenge.text,
            more,
        )
    };
    let by_hand = |kind: &Kind| {
        task(
            format!("hand/{}", kind.id),
            "hand",
            kind.figure,
            &escape(kind.title),
            vec![("tolerance", by_hand::TOLERANCE.into())],
        )
    };
    let tasks = by_hand::KINDS
        .iter()
        .filter(|kind| kind.lesson == lesson.id)
        .map(by_hand)
        .chain(lesson.questions.iter().map(question))
        .chain(lesson.challenges.iter().map(challenge));
    Value::map([
        ("id", lesson.id.as_str().into()),
        ("topic", lesson.topic.as_str().into()),
        ("title", lesson.title.as_str().into()),
        ("scenes", Value::list(lesson.scenes.iter().map(scene))),
        ("tasks", Value::list(tasks)),
    ])
}

/// `data` names the data files, which a page that is saved as one file takes along.
pub fn pages(shell: &Shell, course: &Course, data: Vec<String>, files: &mut Files) {
    let whole = Value::map([
        ("figures", Value::map(figures::all().map(figure))),
        ("lessons", Value::list(course.lessons.iter().map(lesson))),
        ("data", Value::list(data)),
    ]);
    files.push(("course.json".into(), whole.to_string().into()));
    for [name, title, summary] in PAGES {
        let content = format!(
            "<main id=\"content\" class=\"classroom {name}\"><h1>{title}</h1><p class=\"waiting\" role=\"status\">{summary} This page needs JavaScript, and is loading.</p><p class=\"too-old\">This browser is too old for this page. {NEEDS}</p></main>"
        );
        let scripts = format!(
            "{}<script type=\"module\" src=\"classroom/{name}.js\"></script>",
            shell.loader(&Module::whole(), "./")
        );
        let page =
            shell.styled("classroom/pages.css", &Card { title, summary, preview: None }, &content, &scripts);
        files.push((format!("{name}.html"), shell.preload(&page, &Module::whole(), "./")));
    }
    let row = |lesson: &Lesson| {
        format!(
            "<li><a href=\"{0}.html\">{1}</a> <span><a href=\"decks.html#lesson={0}\" aria-label=\"Deck for {1}\">Deck</a> · <a href=\"homework.html#lesson={0}\" aria-label=\"Homework on {1}\">Homework</a></span></li>",
            lesson.id,
            escape(&lesson.topic)
        )
    };
    let card = Card {
        title: "For teachers",
        summary: "Rehearse a demonstration, project it, set it as homework, or put it in your course page.",
        preview: None,
    };
    let content = TEACHERS.replace("<!-- lessons -->", &course.lessons.iter().map(row).collect::<String>());
    files.push(("teachers.html".into(), shell.article(&card, &content, "").into()));
}
