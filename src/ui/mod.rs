//! The browser's side: Leptos components around one figure view. Nothing here names a figure.

mod browser;
mod control;
mod embed;
mod view;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use self::control::Control;
use self::view::Figure;
use crate::figures::{Group, Refusal, Session, Shelf, Spec};

/// Brings each poster on the page to life once it comes near the viewport.
pub fn start(groups: &'static [Group]) {
    let shelf = Shelf::default();
    for host in browser::select(&document().document_element().expect("a page"), "[data-figure]") {
        let id = host.get_attribute("data-figure");
        let Some(&spec) =
            groups.iter().flat_map(|group| group.figures).find(|spec| Some(spec.id) == id.as_deref())
        else {
            continue;
        };
        let (host, shelf): (HtmlElement, _) = (host.unchecked_into(), shelf.clone());
        let (watched, is_embed) = (host.clone(), host.has_attribute("data-embed"));
        let mut waiting = Some(move || browser::spawn(Box::pin(mount(spec, host, shelf, is_embed))));
        let mut wake = move |near: bool| waiting.take_if(|_| near).map_or((), |mount| mount());
        // An embed answers its parent even while it is out of sight.
        if is_embed { wake(true) } else { browser::watch_visibility(&watched, "600px", Box::new(wake)) }
    }
}

async fn mount(spec: &'static Spec, host: HtmlElement, shelf: Shelf, is_embed: bool) {
    let root = host.get_attribute("data-root").unwrap_or_default();
    let link = if is_embed { browser::address_keys() } else { String::new() };
    let session = loop {
        match Session::open(spec, &link, &shelf) {
            Ok(session) => break session,
            Err(Refusal::Needs(file)) if browser::fetch_data(&root, file, &shelf).await.is_ok() => {}
            // The page's script shows the poster's message, with its way to retry.
            Err(_) => return browser::announce(&host, "descent-failed"),
        }
    };
    let control = Control::new(session, host.clone(), shelf, root, is_embed);
    leptos::mount::mount_to(host, move || view! { <Figure control /> }).forget();
    control.begin();
}
