//! From a song's score to sound.

mod sequencer;
mod varispeed;

pub use varispeed::{MAX_SPEED, Varispeed, render};

use crate::instrument::drums::DrumHit;
use jamjack_assets::song::{Instrument, Score};

/// Synthesises the drums that a checked score uses, which would else happen in the audio callback.
pub fn prepare(score: &Score) {
    for note in &score.notes {
        if score.tracks[usize::from(note.track)].instrument == Instrument::Drums {
            DrumHit::new(note.key);
        }
    }
}
