//! The phases, the step's sentence and its arithmetic.

use leptos::prelude::*;

use super::widgets::{Part, button, dynamic, group, markup, paragraph};
use crate::figures::Action;
use crate::ui::control::Control;

#[component]
pub fn Explanation(control: Control) -> impl IntoView {
    dynamic(move || {
        let report = control.report.get();
        let fix = report.fix.clone().map(|fix| {
            button("chip fix", &fix.label).on_press(move || control.act(Action::Restart(fix.link.clone())))
        });
        let sentence = group(
            "sentence",
            [paragraph("", report.explanation.sentence.clone())].into_iter().chain(fix).collect(),
        );
        let arithmetic = markup("arithmetic", report.explanation.arithmetic_html());
        let name = Some("This step’s arithmetic".into());
        let working = Part { name, style: Some(report.room_style()), ..Part::role("working", "group") }
            .holding(vec![sentence, arithmetic]);
        let class = report.explanation_class(control.settings.get().flag("explain"));
        group(class, vec![markup("phases", report.phases_html()), working])
    })
}
