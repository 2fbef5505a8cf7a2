//! The one figure view, top to bottom.

mod drawers;
mod explanation;
mod header;
mod plots;
mod settings;
mod transport;
mod widgets;

use leptos::prelude::*;

pub use self::drawers::Drawer;
use self::drawers::Drawers;
use self::explanation::Explanation;
use self::header::Header;
use self::plots::{Plots, PointTools};
use self::settings::Controls;
use self::transport::Transport;
use self::widgets::{button, dynamic, group, paragraph};
use super::control::{Control, Tool};
use crate::figures::{Action, Place};

#[component]
pub fn Figure(control: Control) -> impl IntoView {
    let toggle = move |label: &'static str, which: Drawer| {
        let open =
            control.drawer.get().is_some_and(|open| (open == Drawer::Share) == (which == Drawer::Share));
        button("quiet", label).expanded(open).on_press(move || control.drawer.set((!open).then_some(which)))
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
            });
        group("actions", vec![undo, edit, toggle("More", Drawer::More), toggle("Share", Drawer::Share)])
    });
    let warnings = dynamic(move || {
        group("warnings", control.warnings.get().into_iter().map(|text| paragraph("", text)).collect())
    });
    let message = dynamic(move || paragraph("message", control.message.get()));
    let spoken = dynamic(move || paragraph("", control.spoken.get()));
    let notes = dynamic(move || paragraph("notes", control.report.get().notes.join(" ")));
    let title = control.session.borrow().spec.title;
    view! {
        <div class="figure live-figure" role="group" aria-label=title tabindex="-1">
            <div class="fitted">
                <Header control />
                <div role="status">{warnings}</div>
                <Plots control />
                <PointTools control />
                <Transport control />
                <Explanation control />
                <div class="footer">
                    <Controls control place=Place::Main />
                    {actions}
                </div>
                <div role="alert">{message}</div>
                {notes}
            </div>
            <Drawers control />
            <div class="unseen" aria-live="polite" aria-atomic="true">{spoken}</div>
        </div>
    }
}
