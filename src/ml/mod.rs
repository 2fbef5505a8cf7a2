//! The algorithms. Each takes one small step at a time; none can undo, draw or talk.

mod algorithm;
pub mod bands;
pub mod clusters;
pub mod cut_off;
pub mod descent;
pub mod discriminant;
pub mod folds;
pub mod growth;
pub mod holdout;
pub mod kmeans;
pub mod landscape;
pub mod linear;
pub mod lineup;
pub mod logic;
mod memo;
pub mod metrics;
pub mod network;
pub mod optimiser;
pub mod pca;
pub mod profile;
pub mod race;
pub mod resampling;
pub mod rest;
pub mod showdown;
pub mod svm;
pub mod tree;

pub use algorithm::{Algorithm, DIVERGED, Flaw, Position, Stop, Work};
