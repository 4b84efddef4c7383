//! How each of a song's instruments sounds.

mod analog;
pub mod drums;
mod modal;
mod piano;
mod tone;

pub use tone::Tone;

use crate::dsp::ratio;
use jamjack_assets::song::{Instrument, Note, Track};

/// The frequency of a MIDI key.
fn frequency(key: f32) -> f32 {
    440.0 * ratio(key - 69.0)
}
