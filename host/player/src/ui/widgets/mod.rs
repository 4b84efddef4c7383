//! What every one of the host's screens is made of, so that each works with a pad, a keyboard or a mouse.

mod cursor;
mod navigator;
mod page;
mod panel;
pub mod parts;

pub use cursor::Cursor;
pub use navigator::{Gesture, Intent, Navigator};
pub use page::{Cell, Page, Place, Row, Slider};
pub use parts::Hits;
