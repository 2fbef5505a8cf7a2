//! What only an embed page does: keep its address current, and talk to its parent frame.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use js_sys::Object;
use leptos::prelude::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlElement, MessageEvent};

use super::control::Control;
use super::values::{from_js, to_js};
use super::{Layout, browser};
use crate::figures::{Action, Call, Report, Settings, Value};
use crate::playback::Goal;

pub const EMBED: Layout =
    Layout { name: "embed", is_alone: true, link, begun: follow_address, ready: serve, changed };

/// Milliseconds of quiet before the address is written. Safari refuses frequent writes.
const ADDRESS_DELAY: i32 = 350;

thread_local! {
    /// Calls not yet answered. The first is the one being worked on.
    static CALLS: RefCell<VecDeque<JsValue>> = const { RefCell::new(VecDeque::new()) };
    /// The link that the address stands for, once the page is ready.
    static ADDRESS: RefCell<Option<String>> = const { RefCell::new(None) };
    static SOLVED: Cell<bool> = const { Cell::new(false) };
    static CHANGES: Cell<u32> = const { Cell::new(0) };
}

/// A page that was saved as one file has its link on the host, and a course may add a query of its own.
fn link(host: &HtmlElement) -> String {
    let own = window().location().hash().ok().filter(|hash| hash.as_bytes().contains(&b'='));
    host.get_attribute("data-link")
        .map_or_else(browser::address_keys, |saved| own.map_or(saved, |hash| hash[1..].into()))
}

/// From the start, so that an address changed during a long replay is not missed.
fn follow_address(control: Control) {
    browser::listen(
        &window(),
        "hashchange",
        Box::new(move |_| match window().location().hash().as_deref() {
            // The page's own skip link.
            Ok("#content") => write_address(&control.session.borrow().run().link()),
            _ => control.act(Action::Open(link(&control.host))),
        }),
    );
}

fn write_address(link: &str) {
    let address = format!("{}#{link}", browser::absolute(""));
    let _ =
        window().history().map(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&address)));
}

fn serve(control: Control) {
    ADDRESS.set(Some(control.session.borrow().run().link()));
    browser::listen(
        &window(),
        "message",
        Box::new(move |event| {
            let event: &MessageEvent = event.unchecked_ref();
            let (data, from_parent) =
                (event.data(), browser::get(event, "source") == browser::get(&window(), "parent"));
            let is_call = data.is_object()
                && browser::get(&data, "descent") == 1
                && !browser::get(&data, "call").is_undefined();
            // reveal.js says when its slide is left, and when it is shown.
            if from_parent && data == "slide:stop" {
                control.aim(Goal::Rest);
            } else if from_parent && data == "slide:start" {
                control.autoplay();
            } else if from_parent && is_call {
                CALLS.with_borrow_mut(|calls| calls.push_back(data));
                if CALLS.with_borrow(VecDeque::len) == 1 {
                    browser::spawn(Box::pin(answer_calls(control)));
                }
            }
        }),
    );
    let mut reported = 0.0;
    let page = document().body().expect("a page");
    browser::watch_size(
        &page.clone(),
        Box::new(move || {
            let height = natural_height(&page);
            if std::mem::replace(&mut reported, height) != height {
                post(&message("event", "resize".into(), &[("height", height.into())]));
                post(&to_js(&Value::map([("subject", "lti.frameResize".into()), ("height", height.into())])));
            }
        }),
    );
    let state = control.session.borrow().state();
    post(&message("event", "ready".into(), &[("figure", state.get("figure").clone()), ("state", state)]));
    browser::announce(&control.host, "descent-ready");
    check_goal(control);
}

/// The height at which the plots would not be squeezed.
fn natural_height(page: &HtmlElement) -> f64 {
    let plots = browser::select(page, ".live-figure .plots").remove(0);
    let most = window()
        .get_computed_style(&plots)
        .ok()
        .flatten()
        .and_then(|style| style.get_property_value("max-height").ok());
    let wanted = most.and_then(|most| crate::math::digits::parse(most.strip_suffix("px")?));
    let squeezed = wanted.map_or(0.0, |wanted| wanted - plots.get_bounding_client_rect().height());
    (page.get_bounding_client_rect().height() + squeezed).ceil()
}

fn dress(settings: &Settings) {
    let page = document().document_element().expect("a page");
    if page.get_attribute("data-theme").as_deref() != Some(settings.text("theme")) {
        let _ = page.set_attribute("data-theme", settings.text("theme"));
    }
}

/// Says so each time that the run comes to meet the link's `goal`.
fn check_goal(control: Control) {
    let session = control.session.borrow();
    let outcome = match session.settings().text("goal") {
        "" => return,
        goal => session.meets(goal),
    };
    match outcome {
        Ok(is_met) if !SOLVED.replace(is_met) && is_met => {
            post(&message("event", "solved".into(), &[("state", session.state())]))
        }
        Ok(_) => {}
        Err(why) => control.message.set(format!("“goal” cannot be used. {why}")),
    }
}

fn changed(control: Control, report: &Report, stepped: bool, is_settled: bool) {
    dress(&control.session.borrow().settings());
    if ADDRESS.with_borrow(Option::is_none) {
        return;
    }
    if stepped {
        post(&message(
            "event",
            "step".into(),
            &[
                ("step", (report.step as f64).into()),
                ("explanation", report.explanation.sentence.as_str().into()),
            ],
        ));
    }
    let change = CHANGES.get().wrapping_add(1);
    CHANGES.set(change);
    let write = move || {
        let link = control.session.borrow().run().link();
        if CHANGES.get() == change && ADDRESS.replace(Some(link.clone())).as_ref() != Some(&link) {
            write_address(&link);
        }
    };
    if is_settled {
        check_goal(control);
        browser::after(ADDRESS_DELAY, Box::new(write));
    }
}

async fn answer_calls(control: Control) {
    while let Some(data) = CALLS.with_borrow(|calls| calls.front().cloned()) {
        let reply = message("id", browser::get(&data, "id"), &[]);
        match answer(control, &data).await {
            Ok(result) => browser::set(&reply, "result", &result),
            Err(why) => browser::set(&reply, "error", &why.into()),
        }
        post(&reply);
        CALLS.with_borrow_mut(VecDeque::pop_front);
    }
}

pub(super) async fn answer(control: Control, data: &JsValue) -> Result<JsValue, String> {
    let name = browser::get(data, "call").as_string().ok_or("“call” must be text.")?;
    match (name.as_str(), control.takes_tables()) {
        ("load", true) => return control.ask_page("load", &browser::get(data, "args")).await,
        ("load", false) => return Err("This figure takes no table. The lab takes any.".into()),
        _ => {}
    }
    let mut room = (8 + control.session.borrow().variables().len()) * Call::MOST_ROWS;
    let args = from_js(&browser::get(data, "args"), 0, &mut room);
    let call = Call::read(
        &name,
        &args.ok_or_else(|| {
            format!("“args” is too large: “rows” can have at most {} rows.", Call::MOST_ROWS)
        })?,
        control.session.borrow().variables(),
    )?;
    if matches!(call, Call::Set(_)) {
        control.overtake();
    }
    if call.changes_anything() {
        control.change_fetching(&|session| session.begin_call(&call), matches!(call, Call::Set(_))).await?;
    }
    control.arrival().await;
    control.session.borrow_mut().finish_step();
    let (page, start) = (browser::absolute(""), browser::now());
    control
        .session
        .borrow()
        .answer(&call, &page, &|| browser::measure("descent:compute", start))
        .map(|result| to_js(&result))
}

fn message(key: &str, value: JsValue, rest: &[(&str, Value)]) -> JsValue {
    let message = JsValue::from(Object::new());
    browser::set(&message, "descent", &1.into());
    browser::set(&message, key, &value);
    rest.iter().for_each(|(key, value)| browser::set(&message, key, &to_js(value)));
    message
}

fn post(message: &JsValue) {
    let _ = window().parent().ok().flatten().map(|parent| parent.post_message(message, "*"));
}
