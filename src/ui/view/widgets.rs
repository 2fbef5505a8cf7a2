//! Plain controls. Each erases its type, because every distinct view type adds to the download.
//! They listen in the capture phase, which leaves out Leptos's code for delegating events.

use leptos::prelude::*;

use crate::math::digits;
use crate::ui::browser;

/// A part of the view that is redone in place whenever something it reads changes.
pub fn dynamic(render: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    fn erased(render: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        render.into_any()
    }
    erased(Box::new(render))
}

/// A `div`, with the attributes that say what it is.
#[derive(Default)]
pub struct Part {
    pub class: &'static str,
    pub role: Option<&'static str>,
    pub name: Option<String>,
    pub live: Option<&'static str>,
    pub tab: Option<&'static str>,
    pub style: Option<String>,
}

impl Part {
    pub fn role(class: &'static str, role: &'static str) -> Self {
        Self { class, role: Some(role), ..Self::default() }
    }

    pub fn holding(self, children: Vec<AnyView>) -> AnyView {
        let Self { class, role, name, live, tab, style } = self;
        view! { <div class=class role=role aria-label=name aria-live=live tabindex=tab style=style>{children}</div> }.into_any()
    }
}

pub fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    Part { class, ..Part::default() }.holding(children)
}

pub fn position([x, y]: [f64; 2]) -> Option<String> {
    Some(format!("left:{}px;top:{}px", x as i32, y as i32))
}

pub fn paragraph(class: &'static str, text: String) -> AnyView {
    view! { <p class=class>{text}</p> }.into_any()
}

/// For markup that the engine has written, with any text in it escaped.
pub fn markup(class: &'static str, html: String) -> AnyView {
    view! { <div class=class inner_html=html></div> }.into_any()
}

pub struct Button {
    class: &'static str,
    text: String,
    name: Option<String>,
    style: Option<String>,
    pressed: Option<&'static str>,
    expanded: Option<&'static str>,
    disabled: Option<&'static str>,
}

pub fn button(class: &'static str, text: &str) -> Button {
    Button {
        class,
        text: text.into(),
        name: None,
        style: None,
        pressed: None,
        expanded: None,
        disabled: None,
    }
}

fn word(flag: bool) -> Option<&'static str> {
    Some(if flag { "true" } else { "false" })
}

impl Button {
    /// What a screen reader and a tooltip call it, where its text does not say.
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub fn at(self, pixel: [f64; 2]) -> Self {
        Self { style: position(pixel), ..self }
    }

    pub fn pressed(self, pressed: bool) -> Self {
        Self { pressed: word(pressed), ..self }
    }

    pub fn expanded(self, expanded: bool) -> Self {
        Self { expanded: word(expanded), ..self }
    }

    /// A disabled button keeps the focus, so that keys go on working.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { disabled: word(true).filter(|_| !enabled), ..self }
    }

    pub fn on_press(self, press: impl Fn() + 'static) -> AnyView {
        self.erased(Box::new(press))
    }

    fn erased(self, press: Box<dyn Fn()>) -> AnyView {
        let Self { class, text, name, style, pressed, expanded, disabled } = self;
        let click = move |_| disabled.map_or_else(&press, drop);
        let title = name.clone();
        view! {
            <button
                class=class
                style=style
                title=title
                aria-label=name
                aria-pressed=pressed
                aria-expanded=expanded
                aria-disabled=disabled
                on:click:capture=click
            >
                {text}
            </button>
        }
        .into_any()
    }
}

type OnChange = Box<dyn Fn(String)>;

/// `options` are values with their labels, and `chosen` is one of the values.
pub fn select(
    class: &'static str,
    name: &str,
    options: &mut dyn Iterator<Item = (String, &str)>,
    chosen: String,
    on_change: OnChange,
) -> AnyView {
    let options: String = options
        .map(|(value, label)| format!("<option value=\"{value}\">{}</option>", crate::scene::escape(label)))
        .collect();
    let name = name.to_owned();
    let change = move |event| on_change(value_of(&event));
    view! { <select class=class aria-label=name inner_html=options prop:value=chosen on:change:capture=change></select> }.into_any()
}

fn value_of(event: &web_sys::Event) -> String {
    browser::get(&browser::get(event, "target"), "value").as_string().unwrap_or_default()
}

pub enum Input {
    /// Reports when Enter is pressed or the focus leaves.
    Text {
        wide: bool,
    },
    /// Reports as it moves, from 0 to `notches`. `said` is its value in words.
    Slider {
        notches: f64,
        said: String,
    },
    Tick(bool),
}

pub fn input(kind: Input, name: &str, value: String, on_change: OnChange) -> AnyView {
    let (mut max, mut style, mut said, mut checked) = (None, None, None, false);
    let (wanted, class, kind_name) = match kind {
        Input::Text { wide } => ("change", if wide { "wide" } else { "" }, "text"),
        Input::Slider { notches, said: words } => {
            let filled = 100.0 * digits::parse(&value).unwrap_or_default() / notches;
            (max, style, said) =
                (Some(digits::exact(notches)), Some(format!("--filled:{}%", filled as u8)), Some(words));
            ("input", "", "range")
        }
        Input::Tick(on) => {
            checked = on;
            ("change", "", "checkbox")
        }
    };
    let (name, on_change) = (name.to_owned(), std::rc::Rc::new(on_change));
    let report = move |event: web_sys::Event| {
        if event.type_() == wanted {
            on_change(value_of(&event));
        }
    };
    view! {
        <input
            type=kind_name
            class=class
            max=max
            style=style
            aria-label=name
            aria-valuetext=said
            spellcheck="false"
            prop:value=value
            prop:checked=checked
            on:input:capture=report.clone()
            on:change:capture=report
        />
    }
    .into_any()
}

pub fn labelled(class: &'static str, label: String, mut controls: Vec<AnyView>) -> AnyView {
    controls.insert(0, paragraph("", label));
    view! { <label class=class>{controls}</label> }.into_any()
}
