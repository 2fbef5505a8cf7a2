//! Strokes drawn on a pad, kept as the text of a setting so that they travel in links.
//!
//! A pad is 64 by 64, with y upwards. Each point is two characters, and `.` begins a stroke.

use crate::scene::Point;
use crate::scene::geometry::distance;

pub const SIDE: f64 = 63.0;
const CHARACTERS: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_";
/// Points nearer than this to the last add length to a link, and nothing to the picture.
const SPACING: f64 = 2.0;

fn value(character: &u8) -> Option<f64> {
    CHARACTERS.iter().position(|known| known == character).map(|value| value as f64)
}

pub fn check(text: &str) -> Result<(), String> {
    let is_sound = text.split('.').all(|stroke| {
        stroke.len() % 2 == 0 && stroke.as_bytes().iter().all(|character| value(character).is_some())
    });
    if is_sound { Ok(()) } else { Err("It is not a drawing.".into()) }
}

pub fn strokes(text: &str) -> Vec<Vec<Point>> {
    let points = |stroke: &str| {
        let (pairs, _) = stroke.as_bytes().as_chunks();
        pairs.iter().filter_map(|[x, y]| Some([value(x)?, value(y)?])).collect()
    };
    text.split('.').filter(|stroke| !stroke.is_empty()).map(points).collect()
}

/// The drawing less a last stroke that is only a dot, which is where a lifted pen rests.
pub fn lifted(text: &str) -> &str {
    text.rsplit_once('.').filter(|(_, last)| last.len() == 2).map_or(text, |(earlier, _)| earlier)
}

/// The drawing with the pen moved to a point: along the last stroke, or to begin another.
pub fn extend(text: &str, to: Point, continues: bool) -> String {
    let to = to.map(|value| value.round().clamp(0.0, SIDE));
    let last = strokes(text).pop().and_then(|mut stroke| stroke.pop()).filter(|_| continues);
    let characters = to.map(|value| char::from(CHARACTERS[value as usize]));
    match last {
        Some(last) if distance(last, to) < SPACING => text.into(),
        _ => format!("{text}{}{}{}", if last.is_some() { "" } else { "." }, characters[0], characters[1]),
    }
}
