//! A song as a list of timed notes: what crosses from the sandbox, and the limits that bound its cost.

use super::{DRUMS, Instrument, Note, Track};
use crate::range;
use crate::sounds::{MAX_MINUTES, RATE};
use jamjack_abi::music::Meter;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

pub const MAX_TRACKS: usize = 16;
pub const MAX_NOTES: usize = 200_000;
pub const MAX_FRAMES: u32 = MAX_MINUTES * 60 * RATE;
/// MIDI numbers: c0 to b8.
pub const KEYS: RangeInclusive<u8> = 12..=119;
/// At most `MAX_BURST` notes start within any `BURST_FRAMES`, and no loop is shorter than that.
const MAX_BURST: usize = 128;
const BURST_FRAMES: u32 = RATE / 10;

#[derive(Clone, Serialize, Deserialize)]
pub struct Score {
    pub tracks: Vec<Track>,
    /// In order of starting.
    pub notes: Vec<Note>,
    pub frames: u32,
    /// Where the song goes back to at its end, if it repeats.
    pub loop_start: Option<u32>,
    pub meter: Meter,
    pub volume: f32,
    pub reverb: f32,
    pub room: f32,
    pub echo_seconds: f32,
    pub echo_feedback: f32,
}

impl Score {
    pub fn check(&self) -> Result<(), String> {
        range::check("volume", self.volume, 0.0..=4.0)?;
        range::check("reverb", self.reverb, 0.0..=1.0)?;
        range::check("room", self.room, 0.1..=10.0)?;
        range::check("echo_beats, in seconds,", self.echo_seconds, 0.005..=4.0)?;
        range::check("echo_feedback", self.echo_feedback, 0.0..=0.9)?;
        self.tracks.iter().try_for_each(Track::check)?;
        if self.tracks.len() > MAX_TRACKS
            || self.notes.len() > MAX_NOTES
            || self.frames > MAX_FRAMES
        {
            return Err(too_big());
        }
        if self.frames.saturating_sub(self.loop_start.unwrap_or(0)) < BURST_FRAMES {
            return Err("the patterns in `order` must last at least a tenth of a second".into());
        }
        if !self.notes.is_sorted_by_key(|note| note.start)
            || !self.notes.iter().all(|note| self.can_play(note))
        {
            return Err("a note is out of order or out of range".into());
        }
        match self
            .notes
            .windows(MAX_BURST + 1)
            .find(|run| run[MAX_BURST].start - run[0].start < BURST_FRAMES)
        {
            None => Ok(()),
            Some(run) => Err(format!(
                "{} seconds in, more than {MAX_BURST} notes start within a tenth of a second; thin them out",
                run[0].start / RATE
            )),
        }
    }

    fn can_play(&self, note: &Note) -> bool {
        let keys_exist = match self.tracks.get(usize::from(note.track)) {
            None => false,
            Some(track) if track.instrument == Instrument::Drums => {
                usize::from(note.key) < DRUMS.len()
            }
            Some(_) => KEYS.contains(&note.key) && KEYS.contains(&note.from),
        };
        keys_exist && note.start < self.frames && note.length <= MAX_FRAMES && note.velocity <= 127
    }

    /// Makes the repeating bars last exactly as long as the repeating frames, so that the two never drift apart.
    pub(super) fn timed_by_frames(mut self) -> Self {
        let bars = &mut self.meter.bars[self.meter.repeats_from.unwrap_or(0) as usize..];
        let written: f64 = bars.iter().map(|bar| bar.seconds).sum();
        let played = f64::from(self.frames - self.loop_start.unwrap_or(0)) / f64::from(RATE);
        bars.iter_mut()
            .for_each(|bar| bar.seconds *= played / written);
        self
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.tracks[..]) + size_of_val(&self.notes[..])
    }

    /// Where the song is after `frames` of repeating.
    pub fn wrap(&self, frames: f64) -> f64 {
        match self.loop_start.map(f64::from) {
            Some(start) if frames > start => {
                start + (frames - start) % (f64::from(self.frames) - start)
            }
            _ => frames,
        }
    }
}

pub fn too_big() -> String {
    format!(
        "a song may have at most {MAX_TRACKS} tracks, {MAX_NOTES} notes and {MAX_MINUTES} minutes"
    )
}
