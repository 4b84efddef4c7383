//! What goes into the mixer: a game's sounds, and those of the host's own screens.

mod chimes;
mod speaker;

pub(crate) use chimes::Chimes;
pub use speaker::Speaker;

/// The shell's sound device renders from it.
pub type SharedMixer = std::sync::Arc<parking_lot::Mutex<jamjack_sound::Mixer>>;
