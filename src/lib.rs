#![doc = include_str!("../docs/library.md")]

pub mod classroom;
pub mod data;
pub mod figures;
pub mod math;
pub mod ml;
pub mod playback;
pub mod render;
pub mod scene;
#[cfg(not(target_arch = "wasm32"))]
pub mod site;
#[cfg(all(target_arch = "wasm32", feature = "ui"))]
pub mod ui;

/// So that the example in this page is compiled and run.
#[cfg(doctest)]
#[doc = include_str!("../docs/adding-a-figure.md")]
struct AddingAFigure;
