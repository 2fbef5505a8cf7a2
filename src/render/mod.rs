//! Pictures onto a canvas, or into SVG or PNG. How each mark is drawn is written once, in `paint`.

#[cfg(not(target_arch = "wasm32"))]
pub mod bitmap;
#[cfg(all(target_arch = "wasm32", feature = "ui"))]
pub mod canvas;
mod glyphs;
mod paint;
mod raster;
pub mod svg;

pub use paint::{Pen, paint};
pub use raster::raster;
