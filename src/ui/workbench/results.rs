//! What follows the figure: where to look, the results, a row to predict, earlier runs, and the files.

use leptos::prelude::*;

use super::setup::{menu, section};
use super::{bench, runs};
use crate::data::{Dataset, Role, Variable, listing};
use crate::figures::{Action, Settings, Value, lab};
use crate::ui::control::Control;
use crate::ui::values::to_js;
use crate::ui::view::asking;
use crate::ui::view::settings::setting;
use crate::ui::view::widgets::{Input, Part, button, dynamic, group, input, labelled, markup, paragraph};

/// The settings, the model's features, and whether it predicts a quantity. They change together.
fn chosen(control: Control) -> (Settings, Vec<Variable>, bool) {
    control.data_revision.get();
    let (settings, session) = (control.settings.get(), control.session.borrow());
    let (features, target): (Vec<_>, Vec<_>) =
        session.variables().iter().cloned().partition(|variable| variable.role == Role::Feature);
    (settings, features, target.first().is_some_and(|target| target.classes.is_empty()))
}

fn looking(control: Control) -> AnyView {
    let (settings, features, is_quantity) = chosen(control);
    let names: Vec<String> = features.into_iter().map(|feature| feature.name).collect();
    let axis = |label, key: &'static str, is_wanted: bool| {
        let chosen = listing::split(settings.text(key))
            .and_then(|own| names.iter().position(|name| own.contains(name)));
        let menu = menu(label, Some("automatic"), names.clone(), chosen, move |name| {
            control.act(Action::Set(key, name.map(|name| listing::escape(&name)).unwrap_or_default()))
        });
        group(if is_wanted && settings.text("view") != "projection" { "" } else { "absent" }, vec![menu])
    };
    let view = settings.param("view").map(|param| setting(control, param, settings.value("view")));
    let class =
        if names.len() > 1 && settings.text("controls") == "all" { "controls looking" } else { "absent" };
    group(
        class,
        view.into_iter().chain([axis("Across", "across", true), axis("Up", "up", !is_quantity)]).collect(),
    )
}

fn typed_row(control: Control) -> AnyView {
    let (settings, features, _) = chosen(control);
    let pairs = listing::split(settings.text("row")).unwrap_or_default();
    let (pairs, _) = pairs.as_chunks::<2>();
    let field = |feature: Variable| {
        let typed = pairs.iter().find(|pair| pair[0] == feature.name).map(|pair| pair[1].clone());
        let (others, own): (Vec<String>, _) = (
            pairs.iter().filter(|pair| pair[0] != feature.name).flatten().cloned().collect(),
            feature.clone(),
        );
        // 42,5 can only have a decimal comma. 1,234 could be either, and is refused.
        let pointed = |text: String| match text.split_once(',') {
            Some((whole, part)) if part.trim_ascii().len() != 3 => format!("{whole}.{part}"),
            _ => text,
        };
        let set = move |text: Option<String>| match text.filter(|text| !text.trim_ascii().is_empty()) {
            Some(text) if !own.read(&text).is_some_and(|value| value.abs() <= Dataset::LARGEST_VALUE) => {
                bench().typed.set(format!(
                    "“{text}” is not a number that {} can take. Write it as in 1234.5.",
                    own.name
                ));
            }
            text => control.act(Action::Set(
                "row",
                listing::join(
                    others.iter().cloned().chain(text.into_iter().flat_map(|text| [own.name.clone(), text])),
                ),
            )),
        };
        match feature.classes.is_empty() {
            true => labelled(
                "setting",
                feature.name.clone(),
                vec![input(
                    Input::Text { wide: false },
                    &format!("{}, to predict from", feature.name),
                    typed.unwrap_or_default(),
                    Box::new(move |text| set(Some(pointed(text)))),
                )],
            ),
            false => menu(
                &feature.name,
                Some("any"),
                feature.classes.clone(),
                typed.and_then(|typed| feature.classes.iter().position(|class| *class == typed)),
                set,
            ),
        }
    };
    group("controls typed", features.into_iter().map(field).collect())
}

fn files(control: Control) -> AnyView {
    let has_model = bench().results.read(|results| !results.is_empty());
    let file = |[name, label, kind]: [&'static str; 3]| {
        button("chip", label).enabled(has_model).on_press(move || {
            control.session.borrow_mut().finish_step();
            let text = control.session.borrow().document(name);
            control.tell_page(
                "download",
                to_js(&Value::map([("name", name.into()), ("type", kind.into()), ("text", text)])),
            );
        })
    };
    let project = asking(control, "chip", "Save the project", "save");
    group("tabs", lab::FILES.into_iter().map(file).chain([project]).collect())
}

pub fn panel(control: Control) -> AnyView {
    let results = dynamic(|| match bench().results.get() {
        none if none.is_empty() => {
            paragraph("", "There are no results until the model has an answer.".into())
        }
        results => markup(if bench().is_stale.get() { "sections stale" } else { "sections" }, results),
    });
    let answer = dynamic(|| {
        paragraph(
            "answer",
            Some(bench().typed.get())
                .filter(|typed| !typed.is_empty())
                .unwrap_or("Type a value or two. The plot follows your row.".into()),
        )
    });
    let parts = vec![
        dynamic(move || looking(control)),
        section("Results at this step", vec![results]),
        section("Try a row", vec![dynamic(move || typed_row(control)), Part::role("", "status").holding(vec![answer])]),
        section("Runs so far", vec![dynamic(move || runs::table(control))]),
        section("What the model was given", vec![dynamic(|| markup("preparation", bench().preparation.get()))]),
        section("Take it with you", vec![dynamic(move || files(control)), paragraph("hint", "The predictions, the script and the project each contain your rows. A project reopens at this very step, through “Your data”.".into())]),
    ];
    group("", parts)
}
