//! What `public/classroom/` calls, through the exports of `main.rs`.
//! A thrown error's message is a sentence.

use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, HtmlElement};

use super::control::frames::PREPARING;
use super::stage::STAGE;
use super::values::to_js;
use super::{browser, page};
use crate::classroom::steps::Steps;
use crate::classroom::{by_hand, qr, scorm};
use crate::figures::{self, Session, Shelf, Spec};
use crate::math::random::Seed;
use crate::render::canvas::Canvas;
use crate::scene::{Picture, Theme};

/// Milliseconds of computing between turns.
const TURN: f64 = 12.0;
/// A slide's proportions, at the size for which the lettering is made.
const SLIDE: [f64; 2] = [928.0, 508.0];

fn error(why: String) -> JsError {
    JsError::new(&why)
}

fn spec_of(host: &HtmlElement) -> Result<&'static Spec, String> {
    let id = host.get_attribute("data-figure").unwrap_or_default();
    figures::find(&id).ok_or(format!("There is no figure “{id}”."))
}

pub fn mount(host: HtmlElement) -> Result<(), JsError> {
    thread_local!(static SHELF: Shelf = Shelf::default());
    browser::spawn(Box::pin(super::mount(
        spec_of(&host).map_err(error)?,
        host,
        SHELF.with(Shelf::clone),
        &STAGE,
    )));
    Ok(())
}

/// A copy of a host's run, with any photo or large table that the page has `brought` it.
async fn replica(host: &HtmlElement, link: &str) -> Result<Session, String> {
    let (shelf, brought) = (Shelf::default(), browser::get(host, "brought"));
    for item in js_sys::Array::from(&if brought.is_object() { brought } else { js_sys::Array::new().into() })
    {
        page::shelve(&shelf, &item);
        if let [Some(name), Some(text)] = ["name", "text"].map(|key| browser::get(&item, key).as_string()) {
            shelf.put(&name, text);
        }
    }
    super::open(spec_of(host)?, link, &host.get_attribute("data-root").unwrap_or_default(), &shelf).await
}

async fn picture(host: &HtmlElement, link: &str) -> Result<Picture, JsError> {
    let mut session = replica(host, link).await.map_err(error)?;
    while session.player.is_hurrying() {
        let start = browser::now();
        session.tick(0.0, &mut || browser::now() - start < TURN);
        browser::take_turns().await;
    }
    while !session.prepare(PREPARING) {
        browser::take_turns().await;
    }
    Ok(session.picture(SLIDE, None))
}

fn theme(is_dark: bool) -> Theme {
    if is_dark { Theme::Dark } else { Theme::Light }
}

pub async fn svg(host: HtmlElement, link: String, is_dark: bool) -> Result<String, JsError> {
    Ok(crate::render::svg::slide(&picture(&host, &link).await?, theme(is_dark)))
}

/// At twice the slide's size, on a clear ground. Gives the colour that belongs behind it.
pub async fn draw(
    host: HtmlElement,
    link: String,
    is_dark: bool,
    canvas: HtmlCanvasElement,
) -> Result<String, JsError> {
    Canvas::new(canvas).draw(&picture(&host, &link).await?, None, theme(is_dark), 2.0, false);
    Ok(crate::scene::Colour::Card.hex(theme(is_dark)))
}

/// The CSV, and whether it had to stop early. `goes_on` gets the rows so far, and gives false to cancel.
pub async fn steps(
    host: HtmlElement,
    link: String,
    goes_on: js_sys::Function,
) -> Result<js_sys::Array, JsError> {
    let (mut steps, mut start, mut rows) =
        (Steps::new(replica(&host, &link).await.map_err(error)?), browser::now(), 0);
    while steps.advance() {
        rows += 1;
        if browser::now() - start > TURN {
            browser::take_turns().await;
            if goes_on.call1(&JsValue::NULL, &rows.into()) == Ok(false.into()) {
                return Err(error("It was cancelled.".into()));
            }
            start = browser::now();
        }
    }
    Ok(js_sys::Array::of2(&steps.csv().into(), &steps.is_cut_short().into()))
}

pub fn qr(link: String) -> Result<String, JsError> {
    qr::svg(&link).map_err(error)
}

pub fn scorm(title: String, page: String) -> Vec<u8> {
    scorm::package(&title, &page)
}

pub fn problem(kind: String, seed: u32) -> JsValue {
    to_js(
        &by_hand::KINDS
            .iter()
            .find(|own| own.id == kind)
            .map(|kind| kind.problem(Seed(seed)).to_value())
            .into(),
    )
}

pub fn is_right(typed: String, truth: f64) -> Result<bool, JsError> {
    by_hand::is_right(&typed, truth).map_err(error)
}
