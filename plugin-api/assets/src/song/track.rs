//! The instruments of a song, and a track's settings for one.

use crate::range;
use serde::{Deserialize, Serialize};

/// Each drum's name and its short form.
pub const DRUMS: [(&str, &str); 12] = [
    ("hat", "h"),
    ("open", "o"),
    ("kick", "k"),
    ("snare", "s"),
    ("clap", "c"),
    ("rim", "m"),
    ("tom1", "t1"),
    ("tom2", "t2"),
    ("tom3", "t3"),
    ("crash", "x"),
    ("ride", "y"),
    ("shaker", "z"),
];

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Note {
    /// In frames, as is `length`.
    pub start: u32,
    pub length: u32,
    pub track: u8,
    /// A MIDI number, or a drum's.
    pub key: u8,
    /// The key that it slides from; `key` itself if it does not.
    pub from: u8,
    /// 100 is fortissimo, and an accent may go past it.
    pub velocity: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Instrument {
    Square,
    Triangle,
    Saw,
    Sine,
    Noise,
    Bass,
    Pad,
    Pluck,
    Bell,
    Piano,
    Drums,
}

/// How an instrument plays unless its track says otherwise.
struct InstrumentDefaults {
    /// Attack, decay, sustain and release.
    envelope: [f32; 4],
    level: f32,
    gate: f32,
    /// Its share of the song's reverb.
    reverb: f32,
}

impl Instrument {
    fn defaults(self) -> InstrumentDefaults {
        let (envelope, level, gate, reverb) = match self {
            Self::Square => ([0.003, 0.5, 0.65, 0.08], 0.092, 0.92, 1.0),
            Self::Triangle => ([0.003, 0.5, 0.85, 0.08], 0.15, 0.92, 1.0),
            Self::Saw => ([0.003, 0.5, 0.65, 0.08], 0.16, 0.92, 1.0),
            Self::Sine => ([0.005, 0.5, 0.8, 0.12], 0.125, 0.92, 1.0),
            Self::Noise => ([0.002, 0.3, 0.3, 0.08], 0.14, 0.92, 1.0),
            Self::Bass => ([0.004, 0.8, 0.7, 0.08], 0.115, 0.9, 0.15),
            Self::Pad => ([0.35, 1.0, 1.0, 1.6], 0.038, 1.0, 1.6),
            Self::Pluck => ([0.001, 1.0, 1.0, 0.5], 0.14, 1.0, 1.0),
            Self::Bell => ([0.001, 1.0, 1.0, 3.0], 0.105, 1.0, 1.3),
            Self::Piano => ([0.002, 1.0, 1.0, 0.4], 0.115, 1.0, 1.0),
            Self::Drums => ([0.0, 1.0, 1.0, 0.05], 0.8, 1.0, 0.4),
        };
        InstrumentDefaults {
            envelope,
            level,
            gate,
            reverb,
        }
    }

    /// The gain at which it sits well beside the others.
    pub fn level(self) -> f32 {
        self.defaults().level
    }

    /// Whether a note holds its level, unlike one that is struck and dies away.
    pub fn sustains(self) -> bool {
        !matches!(self, Self::Pluck | Self::Bell | Self::Piano | Self::Drums)
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Track {
    pub instrument: Instrument,
    pub volume: f32,
    pub pan: f32,
    pub transpose: i8,
    reverb: Option<f32>,
    pub echo: f32,
    attack: Option<f32>,
    decay: Option<f32>,
    sustain: Option<f32>,
    release: Option<f32>,
    pub brightness: f32,
    pub resonance: f32,
    pub duty: f32,
    pub vibrato: f32,
    pub vibrato_rate: f32,
    pub glide: f32,
    gate: Option<f32>,
    pub humanize: f32,
    pub pedal: bool,
}

impl Default for Track {
    fn default() -> Self {
        Self {
            instrument: Instrument::Square,
            volume: 1.0,
            pan: 0.0,
            transpose: 0,
            reverb: None,
            echo: 0.0,
            attack: None,
            decay: None,
            sustain: None,
            release: None,
            brightness: 1.0,
            resonance: 0.0,
            duty: 0.5,
            vibrato: 0.0,
            vibrato_rate: 5.5,
            glide: 0.08,
            gate: None,
            humanize: 0.0,
            pedal: false,
        }
    }
}

impl Track {
    pub fn check(&self) -> Result<(), String> {
        let [attack, decay, sustain, release] = self.envelope();
        let settings = [
            ("volume", self.volume, 0.0..=4.0),
            ("pan", self.pan, -1.0..=1.0),
            ("reverb", self.reverb(0.0), 0.0..=1.0),
            ("echo", self.echo, 0.0..=1.0),
            ("attack", attack, 0.0..=10.0),
            ("decay", decay, 0.0..=30.0),
            ("sustain", sustain, 0.0..=1.0),
            ("release", release, 0.0..=10.0),
            ("brightness", self.brightness, 0.05..=4.0),
            ("resonance", self.resonance, 0.0..=1.0),
            ("duty", self.duty, 0.02..=0.98),
            ("vibrato", self.vibrato, 0.0..=12.0),
            ("vibrato_rate", self.vibrato_rate, 0.0..=40.0),
            ("glide", self.glide, 0.001..=10.0),
            ("gate", self.gate(), 0.05..=1.0),
            ("humanize", self.humanize, 0.0..=1.0),
        ];
        settings
            .into_iter()
            .try_for_each(|(name, value, allowed)| range::check(name, value, allowed))
    }

    /// The part of its written length for which a note is held.
    pub fn gate(&self) -> f32 {
        self.gate.unwrap_or(self.instrument.defaults().gate)
    }

    /// How much goes to the reverb, in a song whose own amount is `song`.
    pub fn reverb(&self, song: f32) -> f32 {
        self.reverb
            .unwrap_or(song * self.instrument.defaults().reverb)
    }

    /// Attack, decay, sustain and release.
    pub fn envelope(&self) -> [f32; 4] {
        let own = [self.attack, self.decay, self.sustain, self.release];
        std::array::from_fn(|stage| {
            own[stage].unwrap_or(self.instrument.defaults().envelope[stage])
        })
    }
}

pub(super) fn find_drum(word: &str) -> Option<u8> {
    DRUMS
        .iter()
        .position(|&(name, short)| word == name || word == short)
        .map(|drum| drum as u8)
}
