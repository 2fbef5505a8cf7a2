//! Tables, the points that figures learn from, and generators of invented points.

mod dataset;
pub mod generate;
mod table;

pub use dataset::{Dataset, Role, RowEdit, Variable};
pub use table::Table;
