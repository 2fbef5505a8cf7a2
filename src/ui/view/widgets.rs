//! Plain controls. Each erases its type, because every distinct view type adds to the download.

use leptos::prelude::*;

/// A part of the view that is redone in place whenever something it reads changes.
pub fn dynamic(render: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    fn erased(render: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        render.into_any()
    }
    erased(Box::new(render))
}

pub fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

pub fn paragraph(class: &'static str, text: String) -> AnyView {
    view! { <p class=class>{text}</p> }.into_any()
}

/// For markup that the engine has written, with any text in it escaped.
pub fn markup(class: &'static str, html: String) -> AnyView {
    view! { <div class=class inner_html=html></div> }.into_any()
}

pub struct Button {
    class: String,
    text: String,
    name: Option<String>,
    style: Option<String>,
    pressed: Option<&'static str>,
    expanded: Option<&'static str>,
    disabled: Option<&'static str>,
}

pub fn button(class: &str, text: &str) -> Button {
    Button {
        class: class.into(),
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

    pub fn at(self, [x, y]: [f64; 2]) -> Self {
        Self { style: Some(format!("left:{x}px;top:{y}px")), ..self }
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
                on:click=click
            >
                {text}
            </button>
        }
        .into_any()
    }
}

type OnChange = Box<dyn Fn(String)>;

/// `options` are values with their labels.
pub fn select(
    class: &'static str,
    name: &str,
    options: Vec<(String, String)>,
    chosen: String,
    on_change: OnChange,
) -> AnyView {
    let option = |(value, label): (String, String)| {
        let selected = value == chosen;
        view! { <option value=value prop:selected=selected>{label}</option> }
    };
    let (options, name): (Vec<_>, String) = (options.into_iter().map(option).collect(), name.into());
    view! { <select class=class aria-label=name on:change=move |event| on_change(event_target_value(&event))>{options}</select> }.into_any()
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
    let (wanted, class, kind_name, max, said, checked) = match kind {
        Input::Text { wide } => ("change", if wide { "wide" } else { "" }, "text", None, None, false),
        Input::Slider { notches, said } => {
            ("input", "", "range", Some(notches.to_string()), Some(said), false)
        }
        Input::Tick(checked) => ("change", "", "checkbox", None, None, checked),
    };
    let (name, on_change) = (name.to_owned(), std::rc::Rc::new(on_change));
    let report = move |event: web_sys::Event| {
        if event.type_() == wanted {
            on_change(event_target_value(&event));
        }
    };
    view! {
        <input
            type=kind_name
            class=class
            max=max
            aria-label=name
            aria-valuetext=said
            spellcheck="false"
            prop:value=value
            prop:checked=checked
            on:input=report.clone()
            on:change=report
        />
    }
    .into_any()
}

pub fn labelled(class: &'static str, label: String, controls: Vec<AnyView>) -> AnyView {
    view! { <label class=class><span>{label}</span>{controls}</label> }.into_any()
}
