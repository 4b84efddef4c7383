//! Scratch space for drawing, kept with the run so that no frame allocates.

use std::cell::RefCell;

/// Sorts actors into bands of depth in linear time: for each, the next in its band.
#[derive(Default)]
pub struct DepthOrder(pub RefCell<Vec<u32>>);
