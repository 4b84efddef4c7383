//! Collision: shapes, rays, tiles, crowds and paths.

mod flow;
mod grid;
mod shapes;
mod tiles;

pub use flow::FlowField;
pub use grid::{Grid, Near, Neighbors};
pub use shapes::{Circle, Collider, Hit, Segment};
pub use tiles::{Slide, Solidity, Tiles, cell_at, cell_center};
