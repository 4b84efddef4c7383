//! Text that is more than plain letters in one style: markup, shaped scripts and translations.

pub(crate) mod layout;
mod markup;
mod shaping;
pub(crate) mod spans;
mod translation;

pub use markup::{Markup, Values};
