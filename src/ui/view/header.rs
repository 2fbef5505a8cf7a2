//! The title and the presets.

use leptos::prelude::*;

use super::widgets::{button, dynamic, group, markup, select};
use crate::figures::Action;
use crate::ui::control::Control;

/// The rest go in a menu.
const CHIPS: usize = 4;

#[component]
pub fn Header(control: Control) -> impl IntoView {
    let spec = control.session.borrow().spec;
    let presets = dynamic(move || {
        let chosen = control.preset.get();
        let chip = |(index, preset): (usize, &crate::figures::Preset)| {
            button("chip", preset.name)
                .pressed(chosen == Some(index))
                .on_press(move || control.act(Action::Preset(index)))
        };
        let menu = |class, first: usize, prompt: &'static str| {
            let options = spec
                .presets
                .iter()
                .enumerate()
                .skip(first)
                .map(|(index, preset)| (index.to_string(), preset.name));
            let shown = chosen.filter(|&chosen| chosen >= first).map(|chosen| chosen.to_string());
            let choose =
                move |value: String| value.parse().map_or((), |index| control.act(Action::Preset(index)));
            select(
                class,
                "Examples",
                &mut [(String::new(), prompt)].into_iter().chain(options),
                shown.unwrap_or_default(),
                Box::new(choose),
            )
        };
        let mut children: Vec<AnyView> = spec.presets.iter().enumerate().take(CHIPS).map(chip).collect();
        children.push(menu(
            match chosen {
                _ if spec.presets.len() <= CHIPS => "absent",
                Some(CHIPS..) => "chip rest chosen",
                _ => "chip rest",
            },
            CHIPS,
            "Others",
        ));
        children.push(menu("chip every chosen", 0, "Examples"));
        group("presets", children)
    });
    let title = dynamic(move || {
        control.data_revision.get();
        markup("", format!("<h3>{}</h3>", crate::scene::escape(&control.session.borrow().title())))
    });
    group("header", vec![title, presets])
}
