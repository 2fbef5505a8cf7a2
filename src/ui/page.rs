//! The bridge to the page's scripts: `own-data/` and `classroom/`, which are fetched only when they are needed.

use js_sys::{Float64Array, Function, Promise};
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

use super::browser;
use super::control::Control;
use crate::data::{Dataset, listing};
use crate::figures::{Action, Refusal, Shelf};
use crate::playback::Goal;

fn text(from: &JsValue, key: &str) -> String {
    browser::get(from, key).as_string().unwrap_or_default()
}

/// Takes any table that was too large for a link from the reader's answer.
pub(super) fn shelve(shelf: &Shelf, answer: &JsValue) {
    let shelved = browser::get(answer, "shelved");
    if shelved.is_object() {
        let values = browser::get(&shelved, "values").unchecked_into::<Float64Array>().to_vec();
        shelf.put_own(
            &text(&shelved, "key"),
            Dataset::of_columns(listing::variables(&text(&shelved, "header")), values).with_gaps(),
        );
    }
}

impl Control {
    pub(super) fn listen_to_page(self) {
        for (name, take) in [
            ("descent-photo", Self::take_photo as fn(Self, &web_sys::Event)),
            ("descent-table", Self::take_table),
            ("descent-where", Self::say_where),
        ] {
            browser::listen(&self.host, name, Box::new(move |event| take(self, &event)));
        }
    }

    /// Writes into the event.
    fn say_where(self, event: &web_sys::Event) {
        let (detail, run) = (browser::get(event, "detail"), self.session.borrow().run());
        browser::set(&detail, "link", &run.link().into());
        browser::set(&detail, "step", &(run.step as f64).into());
        browser::set(&detail, "actions", &self.actions_so_far().into());
        browser::set(&detail, "hasStopped", &self.has_stopped().into());
    }

    /// From `site/photo.js`: a table with its name, or else a message.
    fn take_photo(self, event: &web_sys::Event) {
        let [name, text] =
            ["name", "text"].map(|key| browser::get(&browser::get(event, "detail"), key).as_string());
        let Some(name) = name else { return self.message.set(text.unwrap_or_default()) };
        self.shelf.put(&name, text.unwrap_or_default());
        self.act(Action::Set(crate::figures::Param::PHOTO, name));
        self.aim(Goal::End { by: None });
    }

    pub fn takes_tables(self) -> bool {
        self.session.borrow().spec.takes().is_some()
    }

    /// Calls a function of `own-data/main.js` or `classroom/main.js`. The error is a sentence.
    pub async fn ask_page(self, command: &str, argument: &JsValue) -> Result<JsValue, String> {
        let link = self.session.borrow().run().link();
        let ask = browser::get(&browser::get(&window(), "descent"), "ask").unchecked_into::<Function>();
        let promise = ask.call3(&self.host, &command.into(), &link.into(), argument).unwrap_or_default();
        JsFuture::from(promise.unchecked_into::<Promise>())
            .await
            .map_err(|why| browser::get(&why, "message").as_string().unwrap_or_default())
    }

    /// The same, showing any error.
    pub fn tell_page(self, command: &'static str, argument: JsValue) {
        browser::spawn(Box::pin(async move {
            if let Err(why) = self.ask_page(command, &argument).await {
                self.message.set(why);
            }
        }));
    }

    /// The event holds the reader's answer. A refusal is written back into it.
    fn take_table(self, event: &web_sys::Event) {
        let answer = browser::get(event, "detail");
        shelve(&self.shelf, &answer);
        let action =
            if browser::get(&answer, "is_project").is_truthy() { Action::Open } else { Action::Load }(text(
                &answer, "keys",
            ));
        self.overtake();
        match self.change(&|session| session.act(&action), true) {
            Ok(()) => self.message.set(String::new()),
            Err(Refusal::Because(why)) => browser::set(&answer, "error", &why.into()),
            Err(Refusal::Needs(_)) => self.act(action),
        }
    }
}
