//! The one figure view, top to bottom.

mod drawers;
mod explanation;
mod header;
mod plots;
pub mod settings;
mod transport;
pub mod widgets;

use leptos::prelude::*;

pub use self::drawers::Drawer;
use self::drawers::Drawers;
use self::explanation::Explanation;
use self::header::Header;
use self::plots::{Plots, PointTools};
use self::settings::Controls;
use self::transport::Transport;
use self::widgets::{Part, button, dynamic, group, paragraph};
use super::browser;
use super::control::{Control, Tool};
use crate::figures::{Action, Place};

/// A button whose work is done by the page's scripts.
pub fn asking(control: Control, class: &'static str, label: &str, command: &'static str) -> AnyView {
    button(class, label).on_press(move || control.tell_page(command, wasm_bindgen::JsValue::NULL))
}

#[component]
pub fn Figure(control: Control) -> impl IntoView {
    // What a button opens can be far from it, or below the fold.
    let reveal = move |selector| {
        browser::on_next_frame(Box::new(move |_| {
            browser::select(&control.host, selector).iter().for_each(browser::reveal)
        }))
    };
    let toggle = move |label: &'static str, which: Drawer| {
        let open =
            control.drawer.get().is_some_and(|open| (open == Drawer::Share) == (which == Drawer::Share));
        button("quiet", label).expanded(open).on_press(move || {
            control.drawer.set((!open).then_some(which));
            reveal(".share");
        })
    };
    let actions = dynamic(move || {
        let editing = control.tool.get().is_some();
        let undo = button("quiet", "Undo")
            .enabled(control.can_undo.get())
            .on_press(move || control.act(Action::Undo));
        let edit = button(if control.has_rows.get() { "quiet" } else { "absent" }, "Edit points")
            .pressed(editing)
            .on_press(move || {
                control.tool.set((!editing).then_some(Tool::Add(0)));
                control.choose_row(None);
                reveal(".tools");
                browser::on_next_frame(Box::new(move |_| {
                    browser::select(&control.host, ".tools").iter().for_each(browser::focus)
                }));
            });
        let own = asking(
            control,
            if control.takes_tables() { "quiet own" } else { "absent" },
            "Your data",
            "choose",
        );
        let [compare, present] = [("Compare", "compare"), ("Present", "present")]
            .map(|(label, command)| asking(control, "quiet aside", label, command));
        group(
            "actions",
            vec![
                undo,
                edit,
                own,
                toggle("More", Drawer::More),
                compare,
                toggle("Share", Drawer::Share),
                present,
            ],
        )
    });
    let warnings = dynamic(move || {
        group("warnings", control.warnings.get().into_iter().map(|text| paragraph("", text)).collect())
    });
    let message = dynamic(move || paragraph("message", control.message.get()));
    let spoken = dynamic(move || paragraph("", control.spoken.get()));
    let notes = dynamic(move || paragraph("notes", control.report.get().notes.join(" ")));
    let mut parts = vec![
        view! { <Header control /> }.into_any(),
        Part::role("", "status").holding(vec![warnings]),
        view! { <PointTools control /> }.into_any(),
        view! { <Plots control /> }.into_any(),
        view! { <Transport control /> }.into_any(),
        view! { <Explanation control /> }.into_any(),
        group("footer", vec![view! { <Controls control place=Place::Main /> }.into_any(), actions]),
        Part::role("", "alert").holding(vec![message]),
        notes,
    ];
    let voice = Part { live: Some("polite"), ..Part::role("unseen", "status") }.holding(vec![spoken]);
    let name = Some(control.session.borrow().spec.title.into());
    let whole = Part { name, tab: Some("-1"), ..Part::role("figure live-figure", "group") };
    parts.extend([view! { <Drawers control /> }.into_any(), voice]);
    whole.holding(parts)
}
