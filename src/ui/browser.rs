//! The browser's services. Figures live as long as their page, so listeners are never removed.

use std::cell::{Cell, RefCell};
use std::pin::Pin;

use js_sys::{Array, Map, Promise, Reflect};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Element, Event, EventTarget, IntersectionObserver, IntersectionObserverEntry, IntersectionObserverInit,
};
use web_sys::{MessageChannel, ResizeObserver, Response};

use crate::figures::{Shelf, link};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
    #[wasm_bindgen(js_namespace = performance, js_name = measure)]
    fn record_measure(name: &str, options: &JsValue);
    #[wasm_bindgen(js_namespace = performance, js_name = clearMeasures)]
    fn clear_measures();

    type Movable;
    #[wasm_bindgen(method)]
    fn focus(this: &Movable, options: &JsValue);
    #[wasm_bindgen(method, js_name = scrollIntoView)]
    fn scroll_into_view(this: &Movable, options: &JsValue);
}

type FrameCallback = Box<dyn FnOnce(f64)>;

thread_local! {
    static NEXT_FRAME: RefCell<Vec<FrameCallback>> = const { RefCell::new(Vec::new()) };
    static MEASURES: Cell<u32> = const { Cell::new(0) };
    static REQUESTS: Map = Map::new();
    static TASKS: MessageChannel = MessageChannel::new().expect("a message channel");
}

fn callback(handler: Box<dyn FnMut(JsValue)>) -> js_sys::Function {
    Closure::wrap(handler).into_js_value().unchecked_into()
}

pub fn spawn(task: Pin<Box<dyn Future<Output = ()>>>) {
    wasm_bindgen_futures::spawn_local(task);
}

/// The page's one frame loop. It runs only while some figure has asked for a frame.
pub fn on_next_frame(draw: FrameCallback) {
    if NEXT_FRAME.with_borrow_mut(|waiting| {
        waiting.push(draw);
        waiting.len() == 1
    }) {
        let run =
            Closure::once_into_js(|time: f64| NEXT_FRAME.take().into_iter().for_each(|draw| draw(time)));
        let _ = window().request_animation_frame(run.unchecked_ref());
    }
}

/// Lets the page handle input and paint. Unlike a timer or a frame, it is not slowed in a hidden frame.
pub async fn take_turns() {
    let promise = Promise::new(&mut |resolve, _| {
        TASKS.with(|channel| {
            let once = option("once", &true.into());
            let _ = channel.port1().add_event_listener_with_callback_and_add_event_listener_options(
                "message",
                &resolve,
                once.unchecked_ref(),
            );
            channel.port1().start();
            let _ = channel.port2().post_message(&JsValue::NULL);
        });
    });
    let _ = JsFuture::from(promise).await;
}

pub fn after(milliseconds: i32, then: Box<dyn FnOnce()>) {
    let then = Closure::once_into_js(then);
    let _ =
        window().set_timeout_with_callback_and_timeout_and_arguments_0(then.unchecked_ref(), milliseconds);
}

pub fn listen(target: &EventTarget, name: &str, mut handler: Box<dyn FnMut(Event)>) {
    let _ = target.add_event_listener_with_callback(
        name,
        &callback(Box::new(move |event| handler(event.unchecked_into()))),
    );
}

pub fn watch_visibility(element: &Element, margin: &str, mut handler: Box<dyn FnMut(bool)>) {
    let options = IntersectionObserverInit::new();
    options.set_root_margin(margin);
    let latest = |entries: JsValue| {
        entries.unchecked_into::<Array>().pop().unchecked_into::<IntersectionObserverEntry>()
    };
    let notify = callback(Box::new(move |entries| handler(latest(entries).is_intersecting())));
    IntersectionObserver::new_with_options(&notify, &options)
        .expect("an intersection observer")
        .observe(element);
}

pub fn watch_size(element: &Element, mut handler: Box<dyn FnMut()>) {
    ResizeObserver::new(&callback(Box::new(move |_| handler()))).expect("a resize observer").observe(element);
}

pub fn media(query: &str) -> web_sys::MediaQueryList {
    window().match_media(query).ok().flatten().expect("a media query")
}

pub fn prefers_stillness() -> bool {
    media("(prefers-reduced-motion: reduce)").matches()
}

pub fn select(within: &Element, selector: &str) -> Vec<Element> {
    let found = within.query_selector_all(selector).expect("a valid selector");
    (0..found.length()).filter_map(|index| found.get(index)).map(JsCast::unchecked_into).collect()
}

/// The nearest element at or above an event's target that matches.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

pub fn get(object: &JsValue, key: &str) -> JsValue {
    Reflect::get(object, &key.into()).unwrap_or_default()
}

pub fn set(object: &JsValue, key: &str, value: &JsValue) {
    let _ = Reflect::set(object, &key.into(), value);
}

fn option(key: &str, value: &JsValue) -> JsValue {
    let options = JsValue::from(js_sys::Object::new());
    set(&options, key, value);
    options
}

pub fn focus(element: &Element) {
    element.unchecked_ref::<Movable>().focus(&option("preventScroll", &true.into()));
}

/// Scrolls as little as it takes to show an element.
pub fn reveal(element: &Element) {
    element.unchecked_ref::<Movable>().scroll_into_view(&option("block", &"nearest".into()));
}

/// Tells the page's own script how a figure is getting on.
pub fn announce(host: &Element, name: &str) {
    let _ = Event::new(name).map(|event| host.dispatch_event(&event));
}

/// Marks the time since `start` on the performance timeline, which is cleared before it grows large.
pub fn measure(name: &str, start: f64) {
    const MOST_MEASURES: u32 = 10_000;
    if MEASURES.replace((MEASURES.get() + 1) % MOST_MEASURES) == MOST_MEASURES - 1 {
        clear_measures();
    }
    record_measure(name, &option("start", &start.into()));
}

/// Puts a data file on the shelf. Figures that want it at the same time share one request. The error is a sentence.
pub async fn fetch_data(root: &str, file: &str, shelf: &Shelf) -> Result<(), String> {
    let (requests, key) = (REQUESTS.with(Map::clone), JsValue::from(file));
    if !requests.has(&key) {
        requests.set(&key, &window().fetch_with_str(&format!("{root}data/{file}")));
    }
    let text = async {
        let request: Promise = requests.get(&key).unchecked_into();
        let response = Response::clone(JsFuture::from(request).await.ok()?.unchecked_ref()).ok()?;
        JsFuture::from(response.text().ok().filter(|_| response.ok())?).await.ok()?.as_string()
    }
    .await;
    requests.delete(&key);
    let failure = || {
        format!(
            "The data file {file} could not be loaded, so nothing has changed. Check the connection and try again."
        )
    };
    text.map(|text| shelf.put(file, text)).ok_or_else(failure)
}

pub fn address_keys() -> String {
    let location = window().location();
    link::keys_of(&location.search().unwrap_or_default(), &location.hash().unwrap_or_default())
}

/// A relative address made absolute, without query or fragment.
pub fn absolute(relative: &str) -> String {
    let base = document().url().unwrap_or_default();
    let full = web_sys::Url::new_with_base(relative, &base).map(|url| url.href()).unwrap_or(base);
    full.split(['?', '#']).next().unwrap_or_default().into()
}

/// Says whether the text reached the clipboard, which a frame or a plain-HTTP page may not use.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}
