//! Images as pixels. One buffer and one call draws what would take thousands of canvas calls.

use crate::scene::{Colour, Field, Image, Rect, Theme};

const BANDS: f32 = 12.0;

pub struct Raster {
    pub width: usize,
    pub height: usize,
    /// Red, green, blue and opacity, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

impl Raster {
    /// An image that will fill `rect`, at `density` pixels to each of the scene's.
    pub fn of(image: &Image, rect: Rect, density: f64, theme: Theme) -> Self {
        let blank = |density: f64| {
            let [width, height] =
                [rect.width(), rect.height()].map(|length| (length * density).round().max(1.0) as usize);
            Self { width, height, pixels: vec![[0; 4]; width * height] }
        };
        let tinted = |colour: Colour, opacity: u8| {
            let [red, green, blue] = colour.rgb(theme);
            [red, green, blue, opacity]
        };
        match image {
            Image::Tint { side, cells } => {
                let cells = cells.rchunks(*side).flatten();
                Self {
                    width: *side,
                    height: *side,
                    pixels: cells.map(|&(colour, opacity)| tinted(colour, opacity)).collect(),
                }
            }
            Image::Bands(field) => blank(density).with_bands(field, theme),
            Image::Surface(relief) => super::surface::draw(relief, blank(density)),
            Image::Cloud(specks) => {
                let mut raster = blank(1.0);
                let size = if specks.len() > 30_000 { 1 } else { 2 };
                for &([x, y], colour) in
                    specks.iter().filter(|(at, _)| at.iter().all(|share| (0.0..1.0).contains(share)))
                {
                    let (left, top) =
                        ((x * raster.width as f32) as usize, ((1.0 - y) * raster.height as f32) as usize);
                    for row in top..raster.height.min(top + size) {
                        for pixel in
                            &mut raster.pixels[row * raster.width..][left..raster.width.min(left + size)]
                        {
                            *pixel = tinted(colour, pixel[3] / 2 + 110);
                        }
                    }
                }
                raster
            }
        }
    }

    fn with_bands(mut self, field: &Field, theme: Theme) -> Self {
        /// Shades per band. The last two blend into the next band, which smooths the edge.
        const FINE: usize = 32;
        let [low, high]: [[f32; 3]; 2] = match theme {
            Theme::Light => [[163.0, 187.0, 203.0], [245.0, 245.0, 242.0]],
            Theme::Dark => [[22.0, 32.0, 60.0], [92.0, 122.0, 126.0]],
        };
        let shade = |index: usize| {
            let level =
                ((index / FINE) as f32 + (index % FINE).saturating_sub(FINE - 3) as f32 / 3.0) / BANDS;
            let channel = |i: usize| (low[i] + (high[i] - low[i]) * level) as u8;
            [channel(0), channel(1), channel(2), 255]
        };
        let shades: Vec<[u8; 4]> = (0..=BANDS as usize * FINE).map(shade).collect();
        let (last, top) = (field.side - 1, (shades.len() - 1) as f32);
        for (row, pixels) in self.pixels.chunks_exact_mut(self.width).enumerate() {
            let up = 1.0 - (row as f64 + 0.5) / self.height as f64;
            let mut left = field.at([0.0, up]) as f32 * top;
            for cell in 0..last {
                let right = field.at([(cell + 1) as f64 / last as f64, up]) as f32 * top;
                let run = &mut pixels[cell * self.width / last..(cell + 1) * self.width / last];
                let rise = (right - left) / run.len() as f32;
                for pixel in run {
                    *pixel = shades[(left as usize).min(shades.len() - 1)];
                    left += rise;
                }
                left = right;
            }
        }
        self
    }
}
