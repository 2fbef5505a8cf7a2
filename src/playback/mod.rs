//! Moving through a run: the timeline rewinds it and the player paces it.

mod curve;
mod player;
mod timeline;

pub use curve::Curve;
pub use player::{Goal, Pace, Player};
pub use timeline::{Moment, Status, Timeline};
