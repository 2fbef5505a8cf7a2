//! The canvas, with an element over each handle for the finger, the keyboard and the screen reader.

use leptos::prelude::*;

use super::widgets::{button, dynamic, group, paragraph};
use crate::data::RowEdit;
use crate::figures::{Action, rows};
use crate::math::digits;
use crate::ui::control::{Control, Spot, Tool};

#[component]
pub fn Plots(control: Control) -> impl IntoView {
    let handle = |(index, spot): (usize, Spot)| {
        let position: Vec<String> =
            (0..2).filter(|&axis| spot.free[axis]).map(|axis| digits::show(spot.at[axis], 4)).collect();
        let name = format!("{}, at {}. Move it with the arrow keys.", spot.name, position.join(", "));
        let (style, index) =
            (format!("left:{}px;top:{}px", spot.pixel[0].round(), spot.pixel[1].round()), index.to_string());
        view! { <div class="handle" role="application" aria-roledescription="handle" tabindex="0" aria-label=name data-index=index style=style></div> }.into_any()
    };
    let handles =
        dynamic(move || group("", control.spots.get().into_iter().enumerate().map(handle).collect()));
    let press = move |plot: crate::scene::Button| {
        button("plot-button", plot.sign)
            .named(&plot.name)
            .at(plot.at)
            .on_press(move || control.act(Action::Set(plot.key, plot.value.clone())))
    };
    let buttons = dynamic(move || group("", control.buttons.get().into_iter().map(press).collect()));
    let canvas = dynamic(move || {
        let (description, class) =
            (control.report.get().description, if control.tool.get().is_some() { "editing" } else { "" });
        view! { <canvas class=class role="img" aria-label=description></canvas> }.into_any()
    });
    group("plots", vec![canvas, handles, buttons])
}

#[component]
pub fn PointTools(control: Control) -> impl IntoView {
    dynamic(move || {
        let Some(tool) = control.tool.get().filter(|_| control.has_rows.get()) else {
            return group("absent", Vec::new());
        };
        control.data_revision.get();
        let data = control.session.borrow().data().clone();
        let pick = |class: &str, text: &str, own: Tool| {
            button(class, text).pressed(tool == own).on_press(move || control.tool.set(Some(own)))
        };
        let mut children = vec![paragraph("", "Drag a point, or tap to".into())];
        match rows::classes(&data) {
            [] => children.push(pick("chip", "add", Tool::Add(0))),
            classes => children.extend(
                classes
                    .iter()
                    .enumerate()
                    .map(|(class, name)| pick("chip", &format!("add {name}"), Tool::Add(class))),
            ),
        }
        children.push(pick("chip", "erase", Tool::Erase));
        children.push(button("quiet", "Add in the middle").on_press(move || {
            control.add_row(None);
            control.focus_chosen_row();
        }));
        children
            .push(button("quiet", "Clear all").on_press(move || control.act(Action::Row(RowEdit::Clear))));
        group("tools", children)
    })
}
