//! Songs: from notes written in RON to a checked score, and from a score to sound.

mod arrange;
mod file;
mod notation;
mod pattern;
mod phrase;
mod score;
mod sequencer;
mod varispeed;

pub use arrange::parse;
pub use score::Score;
pub use varispeed::{Varispeed, render};
