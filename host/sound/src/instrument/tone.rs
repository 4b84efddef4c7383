//! One sounding note: an instrument's raw signal under an envelope.

use super::Note;
use super::analog::Analog;
use super::drums::{self, DrumHit};
use super::modal::Modes;
use super::{Instrument, Track, piano};
use crate::dsp::{BLOCK, Block, Frame, HZ, SILENCE, decay_factor, peak, place};

/// The release of a note that must make way, and the shortest of any.
const CUT_SECONDS: f32 = 0.012;
/// The release of a string that is struck again.
const RESTRIKE_SECONDS: f32 = 0.08;
/// Mezzo-forte, at which a note has its instrument's own level.
const NORMAL_VELOCITY: f32 = 0.7;
const INAUDIBLE: f32 = 2e-5;

#[expect(
    clippy::large_enum_variant,
    reason = "a box would be allocated in the audio callback"
)]
enum Source {
    Analog(Analog),
    Modes(Modes),
    Drum(DrumHit),
}

pub struct Tone {
    pub track: u8,
    key: u8,
    source: Source,
    gains: Frame,
    /// Frames of the next block before it starts.
    wait: usize,
    /// Frames until its key is let go.
    held: u32,
    /// Rises from 0 to 1 by `attack` each frame.
    onset: f32,
    attack: f32,
    /// Falls from 1 towards `sustain` by the factor `decay`, and then towards 0 by `release`.
    level: f32,
    decay: f32,
    sustain: f32,
    release: f32,
    /// A fading memory of the raw signal's peak.
    strength: f32,
}

impl Tone {
    pub fn new(track: &Track, note: &Note, wait: usize) -> Self {
        let key = f32::from(note.key);
        let velocity = f32::from(note.velocity) / 100.0;
        let [attack, decay, sustain, mut release] = track.envelope();
        let mut held = note.length;
        let mut pan = track.pan;
        let brightness = track.brightness;
        let seed = note.start ^ u32::from(note.key);
        let source = match track.instrument {
            Instrument::Piano => {
                release *= piano::damper_slowness(key);
                Source::Modes(piano::strike(key, velocity, brightness, seed))
            }
            Instrument::Pluck => Source::Modes(Modes::pluck(key, velocity * brightness)),
            Instrument::Bell => Source::Modes(Modes::bell(key, velocity * brightness)),
            Instrument::Drums => {
                let hit = DrumHit::new(note.key);
                held = hit.frames();
                pan += hit.pan();
                Source::Drum(hit)
            }
            _ => Source::Analog(Analog::new(track, note, seed)),
        };
        let gain = track.instrument.level() * track.volume * (velocity / NORMAL_VELOCITY).powf(1.5);
        Self {
            track: note.track,
            key: note.key,
            source,
            gains: place(pan).map(|side| side * gain),
            wait,
            held,
            onset: 0.0,
            attack: 1.0 / (attack * HZ).max(1.0),
            level: 1.0,
            decay: decay_factor(decay),
            sustain,
            release: decay_factor(release.max(CUT_SECONDS)),
            strength: 1.0,
        }
    }

    /// Stops this tone if `note` is played on the same string, or closes this hi-hat.
    pub fn yield_to(&mut self, track: &Track, note: &Note) {
        let displaced = match track.instrument {
            Instrument::Piano | Instrument::Pluck => self.key == note.key,
            Instrument::Drums => drums::chokes(note.key, self.key),
            _ => false,
        };
        if displaced && self.track == note.track {
            self.release_within(RESTRIKE_SECONDS);
        }
    }

    pub fn cut(&mut self) {
        self.release_within(CUT_SECONDS);
    }

    fn release_within(&mut self, seconds: f32) {
        self.held = 0;
        self.release = self.release.min(decay_factor(seconds));
    }

    pub fn is_cut(&self) -> bool {
        self.held == 0 && self.release <= decay_factor(CUT_SECONDS)
    }

    /// Roughly its amplitude now, or once its attack is over.
    pub fn loudness(&self) -> f32 {
        self.level * self.strength * self.gains[0].max(self.gains[1])
    }

    pub fn is_over(&self) -> bool {
        self.loudness() < INAUDIBLE
    }

    pub fn add_to(&mut self, block: &mut Block) {
        let wait = std::mem::take(&mut self.wait);
        let mut raw = SILENCE;
        let raw = &mut raw[..BLOCK - wait];
        match &mut self.source {
            Source::Analog(analog) => analog.fill(raw),
            Source::Modes(modes) => modes.fill(raw),
            Source::Drum(hit) => hit.fill(raw),
        }
        self.strength = peak(raw.as_flattened()).max(self.strength * 0.93);
        for (out, frame) in block[wait..].iter_mut().zip(raw) {
            if self.held > 0 {
                self.held -= 1;
                self.onset = (self.onset + self.attack).min(1.0);
                if self.onset == 1.0 {
                    self.level = self.sustain + (self.level - self.sustain) * self.decay;
                }
            } else {
                self.level *= self.release;
            }
            for side in 0..2 {
                out[side] += frame[side] * self.gains[side] * (self.onset * self.level);
            }
        }
    }
}
