//! The browser's side: Leptos components around one figure view. Nothing here names a figure.

mod article;
mod browser;
pub mod classroom;
mod control;
mod embed;
mod page;
mod stage;
mod values;
mod view;
mod workbench;

use std::cell::RefCell;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

pub use self::article::ARTICLE;
use self::control::Control;
pub use self::embed::EMBED;
use self::view::Figure;
pub use self::workbench::WORKBENCH;
use crate::figures::{Refusal, Report, Session, Shelf, Spec};

/// How a kind of page holds its figures. It is reached through pointers, so that a module built for
/// one kind leaves out the code of the others.
pub struct Layout {
    /// As in the host's `data-layout`.
    pub name: &'static str,
    /// Whether the figure is the whole page. It then starts while out of sight, and hears every key.
    is_alone: bool,
    /// The keys of the link to open.
    link: fn(&HtmlElement) -> String,
    /// Called once the view is on the page, and once the link's step has been reached.
    begun: fn(Control),
    ready: fn(Control),
    /// Called with each new report, whether its step is new, and whether the figure has come to rest.
    changed: fn(Control, &Report, bool, bool),
}

thread_local! {
    static OFFERED: RefCell<Vec<&'static Spec>> = const { RefCell::new(Vec::new()) };
}

/// Says that this module holds a figure's code.
pub fn offer(spec: &'static Spec) {
    OFFERED.with_borrow_mut(|offered| offered.push(spec));
}

/// Brings each poster with this layout to life once it comes near the viewport.
pub fn start(layout: &'static Layout) {
    let shelf = Shelf::default();
    for host in browser::select(&document().document_element().expect("a page"), "[data-figure]") {
        let is = |attribute, wanted| host.get_attribute(attribute).as_deref() == Some(wanted);
        let spec =
            OFFERED.with_borrow(|offered| offered.iter().copied().find(|spec| is("data-figure", spec.id)));
        let Some(spec) = spec.filter(|_| is("data-layout", layout.name)) else { continue };
        let (watched, shelf) = (host.clone(), shelf.clone());
        let attempt = move || {
            browser::spawn(Box::pin(mount(spec, host.clone().unchecked_into(), shelf.clone(), layout)))
        };
        let mut waiting = Some(attempt.clone());
        browser::listen(&watched, "descent-retry", Box::new(move |_| attempt()));
        let mut wake = move |near: bool| waiting.take_if(|_| near).map_or((), |mount| mount());
        if layout.is_alone {
            wake(true)
        } else {
            browser::watch_visibility(&watched, "600px", Box::new(wake))
        }
    }
}

/// Fetches whatever data the link needs. The error is a sentence.
async fn open(spec: &'static Spec, link: &str, root: &str, shelf: &Shelf) -> Result<Session, String> {
    loop {
        match Session::open(spec, link, shelf) {
            Ok(session) => return Ok(session),
            Err(Refusal::Needs(file)) => browser::fetch_data(root, file, shelf).await?,
            Err(Refusal::Because(why)) => return Err(why),
        }
    }
}

async fn mount(spec: &'static Spec, host: HtmlElement, shelf: Shelf, layout: &'static Layout) {
    let (root, link) = (host.get_attribute("data-root").unwrap_or_default(), (layout.link)(&host));
    // The page's script shows the poster's message, with its way to retry.
    let session = match open(spec, &link, &root, &shelf).await {
        Ok(session) => session,
        Err(why) => {
            let _ = host.set_attribute("data-failure", &why);
            return browser::announce(&host, "descent-failed");
        }
    };
    let control = Control::new(session, host.clone(), shelf, root, layout);
    leptos::mount::mount_to(host, move || view! { <Figure control /> }).forget();
    control.begin();
}
