//! Songs: from notes written in RON to a checked score, and from a score to sound.

mod arrange;
mod file;
mod notation;
mod pattern;
mod phrase;
mod player;
mod score;
mod tape;

pub use arrange::parse;
pub use score::{Note, Score};
pub use tape::{Tape, render};
