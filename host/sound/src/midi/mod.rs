//! Turning a standard MIDI file into a song for the built-in instruments.

mod events;
mod general_midi;
mod performance;

use jamjack_assets::song::Score;
use jamjack_assets::{AssetError, Folder};

const MAX_BYTES: u64 = 4 << 20;

pub fn load(folder: &Folder, file: &str) -> Result<Score, AssetError> {
    let sequence = events::parse(&folder.read(file, MAX_BYTES)?).map_err(|fault| {
        let cause = format!("this cannot be read as MIDI ({fault}); export it again");
        AssetError::new(file, cause)
    })?;
    performance::score(&sequence).map_err(|cause| {
        let cause = format!(
            "{cause}, or record it with `fluidsynth -ni -F tune.wav SOUNDFONT.sf2 \"{file}\"`"
        );
        AssetError::new(file, cause)
    })
}
