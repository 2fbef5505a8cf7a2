//! The wasm module. It exports a function for each figure and each layout, so that a release can be
//! optimised once, and then linked for each page with only the exports that the page needs.
//! The page calls every `figure_N`, and then every `layout_NAME`.

// A `main` would bring Rust's code for starting and ending a program.
#![cfg_attr(target_arch = "wasm32", no_main)]

#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code, reason = "naming an export counts as unsafe; these names are all different")]
mod exports {
    use descent::figures::FIGURES;
    use descent::ui;
    use wasm_bindgen::prelude::*;
    use web_sys::{HtmlCanvasElement, HtmlElement};

    /// Trunk's own module goes unused in a release, so it is left empty.
    const IS_EMPTY: bool = option_env!("DESCENT_SPLIT").is_some();

    macro_rules! figures {
        ($($index:literal)*) => {
            const _: () = assert!(FIGURES.len() <= [$($index),*].len(), "number more exports");
            $(const _: () = {
                #[unsafe(export_name = concat!("figure_", $index))]
                extern "C" fn offer() {
                    if let Some(spec) = const { if IS_EMPTY || $index >= FIGURES.len() { None } else { Some(FIGURES[$index]) } } {
                        ui::offer(spec);
                    }
                }
            };)*
        };
    }

    macro_rules! layouts {
        ($($name:literal $layout:ident),*) => {
            $(const _: () = {
                #[unsafe(export_name = concat!("layout_", $name))]
                extern "C" fn start() {
                    if !IS_EMPTY {
                        ui::start(&ui::$layout);
                    }
                }
            };)*
        };
    }

    /// They are exported here because an export of the library's would end up in the table reader too, with every figure.
    macro_rules! classroom {
        ($($name:ident = $($async:ident)? [$own:ident $(.$await:tt)?]($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
            $(#[wasm_bindgen]
            pub $($async)? fn $name($($argument: $type),*) -> $result {
                if IS_EMPTY { unreachable!() } else { ui::classroom::$own($($argument),*)$(.$await)? }
            })*
        };
    }

    classroom! {
        classroom_mount = [mount](host: HtmlElement) -> Result<(), JsError>;
        classroom_svg = async [svg.await](host: HtmlElement, link: String, is_dark: bool) -> Result<String, JsError>;
        classroom_draw = async [draw.await](host: HtmlElement, link: String, is_dark: bool, canvas: HtmlCanvasElement) -> Result<String, JsError>;
        classroom_steps = async [steps.await](host: HtmlElement, link: String, goes_on: js_sys::Function) -> Result<js_sys::Array, JsError>;
        classroom_qr = [qr](link: String) -> Result<String, JsError>;
        classroom_scorm = [scorm](title: String, page: String) -> Vec<u8>;
        classroom_problem = [problem](kind: String, seed: u32) -> JsValue;
        classroom_is_right = [is_right](typed: String, truth: f64) -> Result<bool, JsError>;
    }

    /// `tools/panics.js` has `Display` for `f64` call this, so that Rust's own float formatting can go.
    #[unsafe(export_name = "display_float")]
    extern "C" fn display_float(value: &f64, out: &mut std::fmt::Formatter) -> bool {
        out.write_str(&descent::math::digits::browser::plain(*value)).is_err()
    }

    figures!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39
        40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63);
    layouts!("embed" EMBED, "article" ARTICLE, "workbench" WORKBENCH);
}

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    eprintln!("Descent runs in a browser. Start it with ./dev serve");
}
