//! What a figure shows, as plain data: panels of marks in data units.
//! Laying a scene out gives a `Picture` in pixels, which can be tweened, pointed at and painted.

mod axis;
mod colour;
pub mod geometry;
mod image;
mod labels;
mod mark;
mod panel;
mod picture;
mod relief;
mod shading;
mod tween;

pub use axis::{Axis, Ticks};
pub use colour::{Colour, Theme};
pub use geometry::{Point, Rect};
pub use image::{Field, Image, Raster};
pub use labels::text_width;
pub use mark::{Align, Glyph, Kind, Label, Mark, Placement};
pub use panel::{Button, Frame, Handle, Panel, Target};
pub use picture::{Picture, Placed, PlacedHandle};
pub use relief::Relief;

/// Below this width, panels stack.
pub const NARROW: f64 = 600.0;

pub struct Scene {
    pub size: [f64; 2],
    pub panels: Vec<Panel>,
}

impl Scene {
    pub fn new(size: [f64; 2]) -> Self {
        Self { size, panels: Vec::new() }
    }

    pub fn is_narrow(&self) -> bool {
        self.size[0] < NARROW
    }

    /// Two areas: side by side with the first taking `wide`, or stacked with the first taking `narrow`.
    pub fn halves(&self, wide: f64, narrow: f64) -> [Rect; 2] {
        let all = Rect::new(0.0, 0.0, self.size[0], self.size[1]);
        if self.is_narrow() { all.split_down(narrow, 6.0) } else { all.split_across(wide, 22.0) }
    }
}

/// Text made safe for HTML, SVG and MathML, as content or as a quoted attribute.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
