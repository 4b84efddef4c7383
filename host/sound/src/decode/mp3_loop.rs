//! A loop for an MP3 with no LAME header, which leaves out the silence that its encoder added.

use super::Refusal;
use super::reader::Reader;

/// What LAME and a decoder put before the sound. Other encoders are near it.
const USUAL_DELAY: usize = 1105;
/// An encoder fills its last frame, and may need one more.
const MAX_PADDING: usize = 2 * 1152;
/// The sound's level is taken from this many frames at each end.
const MEASURED: usize = 2 * MAX_PADDING;
/// The codec smears an edge, but leaves the padding this many times quieter than the sound.
const CONTRAST: u16 = 8;

/// Only frames that are all but silent are left out.
pub fn find(reader: &mut Reader, frames: usize) -> Result<Option<(usize, usize)>, Refusal> {
    if frames < 2 * MEASURED {
        return Ok(None);
    }
    let start = quiet_frames(levels(reader, 0)?.iter()).min(USUAL_DELAY);
    let padding = quiet_frames(levels(reader, frames - MEASURED)?.iter().rev());
    // A sound that ends in its own silence does not show where the padding begins.
    let padding = if padding > MAX_PADDING { 0 } else { padding };
    Ok(Some((start, frames - padding)))
}

/// The louder side's size, for each frame.
fn levels(reader: &mut Reader, first: usize) -> Result<Vec<u16>, Refusal> {
    let mut levels = vec![0; MEASURED];
    for samples in reader.read(first, MEASURED)? {
        for (level, sample) in levels.iter_mut().zip(samples) {
            *level = sample.unsigned_abs().max(*level);
        }
    }
    Ok(levels)
}

fn quiet_frames<'a>(levels: impl Iterator<Item = &'a u16> + Clone) -> usize {
    let floor = levels.clone().max().map_or(0, |peak| peak / CONTRAST);
    levels.take_while(|&&level| level <= floor).count()
}
