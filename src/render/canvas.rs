//! A picture on a canvas, crisp at any pixel ratio.

use std::rc::Rc;

use js_sys::Array;
use plotters::prelude::{Color, DrawingBackend, RGBColor};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d as Context, HtmlCanvasElement, ImageData};

use super::{Pen, paint, raster};
use crate::scene::{Align, Colour, Image, Label, Picture, Point, Rect, Theme};

const FONT: &str = "Inter,system-ui,sans-serif";

pub struct Canvas {
    element: HtmlCanvasElement,
    context: Context,
    plotters: CanvasBackend,
    theme: Theme,
    ratio: f64,
    is_draft: bool,
    /// The last picture's images in the order drawn, since most do not change from frame to frame.
    sprites: Vec<Sprite>,
    sprites_drawn: usize,
    /// What the context was last told, since telling it again means parsing a string.
    fill: Option<Colour>,
    stroke: Option<Colour>,
    dashed: bool,
    font: Option<(f64, bool)>,
}

struct Sprite {
    element: HtmlCanvasElement,
    context: Context,
    shows: Option<(Rc<Image>, Point, f64, Theme)>,
}

fn context_of(element: &HtmlCanvasElement) -> Context {
    element.get_context("2d").ok().flatten().expect("a 2-D canvas").unchecked_into()
}

fn resize(element: &HtmlCanvasElement, width: u32, height: u32) {
    if (element.width(), element.height()) != (width, height) {
        element.set_width(width);
        element.set_height(height);
    }
}

impl Canvas {
    pub fn new(element: HtmlCanvasElement) -> Self {
        Self {
            context: context_of(&element),
            plotters: CanvasBackend::with_canvas_object(element.clone()).expect("a 2-D canvas"),
            element,
            theme: Theme::Light,
            ratio: 1.0,
            is_draft: false,
            sprites: Vec::new(),
            sprites_drawn: 0,
            fill: None,
            stroke: None,
            dashed: false,
            font: None,
        }
    }

    /// A draft, for the moments of a drag, renders any image that has changed coarsely.
    pub fn draw(&mut self, picture: &Picture, lit: Option<&str>, theme: Theme, ratio: f64, is_draft: bool) {
        let [width, height] = picture.size;
        let [across, down] = picture.size.map(|length| (length * ratio).round());
        resize(&self.element, across as u32, down as u32);
        (self.theme, self.ratio, self.is_draft, self.sprites_drawn) = (theme, ratio, is_draft, 0);
        (self.fill, self.stroke, self.font, self.dashed) = (None, None, None, false);
        let context = self.context.clone();
        context.save();
        let _ = context.scale(across / width, down / height);
        context.clear_rect(0.0, 0.0, width, height);
        context.set_line_cap("round");
        context.set_line_join("round");
        paint(picture, lit, self);
        context.restore();
        self.sprites.truncate(self.sprites_drawn);
    }

    fn use_fill(&mut self, colour: Colour, alpha: f64) {
        if self.fill.replace(colour) != Some(colour) {
            self.context.set_fill_style_str(&colour.hex(self.theme));
        }
        self.context.set_global_alpha(alpha);
    }

    fn use_stroke(&mut self, colour: Colour, alpha: f64, width: f64, dashed: bool) {
        if self.stroke.replace(colour) != Some(colour) {
            self.context.set_stroke_style_str(&colour.hex(self.theme));
        }
        if std::mem::replace(&mut self.dashed, dashed) != dashed {
            let dashes = if dashed { Array::of2(&4.into(), &5.into()) } else { Array::new() };
            let _ = self.context.set_line_dash(&dashes);
        }
        self.context.set_line_width(width);
        self.context.set_global_alpha(alpha);
    }
}

impl Pen for Canvas {
    /// Grid lines belong on whole pixels, which is where plotters draws.
    fn rule(&mut self, from: Point, to: Point) {
        let [red, green, blue] = Colour::Rule.rgb(self.theme);
        let whole = |[x, y]: Point| (x as i32, y as i32);
        let _ = self.plotters.draw_line(whole(from), whole(to), &RGBColor(red, green, blue).mix(0.7));
        self.stroke = None;
    }

    fn begin(&mut self) {
        self.context.begin_path();
    }

    fn move_to(&mut self, [x, y]: Point) {
        self.context.move_to(x, y);
    }

    fn line_to(&mut self, [x, y]: Point) {
        self.context.line_to(x, y);
    }

    fn curve_to(&mut self, leave: Point, arrive: Point, end: Point) {
        self.context.bezier_curve_to(leave[0], leave[1], arrive[0], arrive[1], end[0], end[1]);
    }

    fn close(&mut self) {
        self.context.close_path();
    }

    fn circle(&mut self, [x, y]: Point, radius: f64) {
        self.context.move_to(x + radius, y);
        let _ = self.context.arc(x, y, radius, 0.0, std::f64::consts::TAU);
    }

    fn fill(&mut self, colour: Colour, alpha: f64) {
        self.use_fill(colour, alpha);
        self.context.fill();
    }

    fn stroke(&mut self, colour: Colour, alpha: f64, width: f64, dashed: bool) {
        self.use_stroke(colour, alpha, width, dashed);
        self.context.stroke();
    }

    fn text(
        &mut self,
        [x, y]: Point,
        label: &Label,
        size: f64,
        colour: Colour,
        backing: Option<Colour>,
        alpha: f64,
    ) {
        if self.font.replace((size, label.bold)) != Some((size, label.bold)) {
            self.context.set_font(&format!("{} {size}px {FONT}", if label.bold { 600 } else { 400 }));
        }
        self.context.set_text_align(match label.align {
            Align::Start => "left",
            Align::Middle => "center",
            Align::End => "right",
        });
        let baseline = y + 0.35 * size;
        if let Some(backing) = backing {
            self.use_stroke(backing, 0.6 * alpha, 3.0, false);
            let _ = self.context.stroke_text(&label.text, x, baseline);
        }
        self.use_fill(colour, alpha);
        let _ = self.context.fill_text(&label.text, x, baseline);
    }

    fn image(&mut self, image: &Rc<Image>, rect: Rect, alpha: f64) {
        if self.sprites.len() == self.sprites_drawn {
            let document = self.element.owner_document().expect("a canvas is in a document");
            let element = document.create_element("canvas").expect("a canvas").unchecked_into();
            self.sprites.push(Sprite { context: context_of(&element), element, shows: None });
        }
        let sprite = &mut self.sprites[self.sprites_drawn];
        self.sprites_drawn += 1;

        // A surface has no smoothing of its own, so it is drawn larger than it is shown.
        let least = if matches!(**image, Image::Surface(_)) { 2.0 } else { 1.0 };
        let (size, density) =
            ([rect.width(), rect.height()], if self.is_draft { 1.0 } else { self.ratio.clamp(least, 2.0) });
        let is_current = sprite.shows.as_ref().is_some_and(|(old, old_size, old_density, theme)| {
            (*old_size, *theme) == (size, self.theme)
                && *old_density >= density
                && (Rc::ptr_eq(old, image) || old == image)
        });
        if !is_current {
            let raster = raster(image, rect, density, self.theme);
            resize(&sprite.element, raster.width as u32, raster.height as u32);
            if let Ok(data) = ImageData::new_with_u8_clamped_array(
                Clamped(raster.pixels.as_flattened()),
                raster.width as u32,
            ) {
                let _ = sprite.context.put_image_data(&data, 0.0, 0.0);
            }
            sprite.shows = Some((image.clone(), size, density, self.theme));
        }
        self.context.set_global_alpha(alpha);
        let _ = self.context.draw_image_with_html_canvas_element_and_dw_and_dh(
            &sprite.element,
            rect.low[0],
            rect.low[1],
            size[0],
            size[1],
        );
    }
}
