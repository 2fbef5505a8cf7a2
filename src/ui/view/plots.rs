//! The canvas, with an element over each handle for the finger, the keyboard and the screen reader.

use leptos::prelude::*;

use super::widgets::{Part, button, dynamic, group, markup, paragraph, position};
use crate::data::RowEdit;
use crate::figures::{Action, rows};
use crate::math::digits;
use crate::ui::control::{Control, Spot, Tool};

#[component]
pub fn Plots(control: Control) -> impl IntoView {
    let handle = |spot: Spot| {
        let along = |axis: usize| {
            format!("{} {}", spot.axes[axis], digits::show(spot.at[axis], 4)).trim_ascii().to_owned()
        };
        let place: Vec<String> = (0..2).filter(|&axis| spot.free[axis]).map(along).collect();
        let name = Some(format!("{}, at {}. Move it with the arrow keys.", spot.name, place.join(", ")));
        let size = spot.size.map(|[width, height]| {
            format!(";width:{}px;height:{}px;border-radius:0;cursor:crosshair", width as i32, height as i32)
        });
        let style = position(spot.pixel).map(|position| position + &size.unwrap_or_default());
        Part { name, tab: Some("0"), style, ..Part::role("handle", "application") }.holding(Vec::new())
    };
    let handles = dynamic(move || group("", control.spots.get().into_iter().map(handle).collect()));
    let press = move |plot: crate::scene::Button| {
        button("plot-button", plot.sign)
            .named(&plot.name)
            .at(plot.at)
            .on_press(move || control.act(Action::Set(plot.key, plot.value.clone())))
    };
    let buttons = dynamic(move || group("", control.buttons.get().into_iter().map(press).collect()));
    let canvas = dynamic(move || {
        let class = if control.tool.get().is_some() { "drawing editing" } else { "drawing" };
        let picture = Part {
            name: Some(control.report.read(|report| report.description.clone())),
            ..Part::role(class, "img")
        };
        picture.holding(vec![markup("", "<canvas></canvas>".into())])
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
        let pick = |text: &str, own: Tool| {
            button("chip", text).pressed(tool == own).on_press(move || control.tool.set(Some(own)))
        };
        let mut children = vec![paragraph("", "Drag a point, or tap to".into())];
        match rows::classes(&data) {
            [] => children.push(pick("add", Tool::Add(0))),
            classes => children.extend(
                classes
                    .iter()
                    .enumerate()
                    .map(|(class, name)| pick(&format!("add {name}"), Tool::Add(class))),
            ),
        }
        children.push(pick("erase", Tool::Erase));
        children.push(button("quiet", "Add in the middle").on_press(move || {
            control.add_row(None);
            control.focus_chosen_row();
        }));
        children
            .push(button("quiet", "Clear all").on_press(move || control.act(Action::Row(RowEdit::Clear))));
        Part { name: Some("Editing points".into()), tab: Some("-1"), ..Part::role("tools", "group") }
            .holding(children)
    })
}
