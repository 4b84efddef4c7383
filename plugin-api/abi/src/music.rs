//! What the [`MUSIC`](crate::extension::MUSIC) extension adds: a place in the music, and a song's bars.

use serde::{Deserialize, Serialize};

/// Where the music is, and how it goes round. It is the `bytes` of [`MUSIC`](crate::command::MUSIC), in
/// postcard's format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// Seconds from its beginning, as this tick's effects begin. It goes on rising through repeats, and
    /// below 0 there is silence.
    pub seconds: f64,
    /// What follows its end.
    pub repeat: Repeat,
}

impl Place {
    /// The most that its encoding takes.
    pub const MAX_BYTES: usize = 32;
}

/// What music does at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Repeat {
    /// It goes round its file's own loop, or all of a file that has none.
    #[default]
    AsWritten,
    /// It stops.
    Never,
    /// A recording goes back to the first of these seconds at the second, or at its end if that is sooner.
    Between(f64, f64),
}

/// The bars of a song. Any other sound has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Meter {
    /// End to end, from its beginning.
    pub bars: Vec<Bar>,
    /// The one that follows the last, if the song repeats.
    pub repeats_from: Option<u32>,
}

/// One bar's length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    /// In seconds.
    pub seconds: f64,
    /// In quarter notes.
    pub beats: f64,
}
