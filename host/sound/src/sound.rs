//! A playable sound: finding it in a game's folder, and carrying it from the sandbox to the host.

use crate::decode::decode;
use crate::effect::Effect;
use crate::recording::Recording;
use crate::song::{self, Score};
use jamjack_assets::text::parse_ron;
use jamjack_assets::{AssetError, Folder, strip_extension};
use serde::{Deserialize, Serialize};
use std::fmt;

pub use jamjack_assets::sounds::EXTENSIONS;

const MAX_AUDIO_BYTES: u64 = 256 << 20;
const MAX_TEXT_BYTES: u64 = 1 << 20;

/// A recording, a synthesised effect or a song.
pub struct Sound(pub(crate) Content);

pub(crate) enum Content {
    Recording(Recording),
    Song(Score),
}

/// The start of a sound's bytes. A recording's samples follow it, a channel at a time.
#[derive(Serialize, Deserialize)]
enum Header {
    Recording {
        rate: u32,
        channels: u8,
        frames: u32,
    },
    Song(Score),
}

/// Finds and decodes the sound `name`. A preset's name needs no file, but a file of that name comes first.
pub fn load(folder: &Folder, name: &str) -> Result<Sound, AssetError> {
    load_with(folder, name, decode)
}

/// As [`load`], for a program that has to be small. It has no decoder for a recording.
pub fn load_basic(folder: &Folder, name: &str) -> Result<Sound, AssetError> {
    load_with(folder, name, |_| Err(jamjack_assets::NO_DECODER.into()))
}

fn load_with(
    folder: &Folder,
    name: &str,
    decode: fn(Vec<u8>) -> Result<Recording, String>,
) -> Result<Sound, AssetError> {
    let recorded = |file: &str, recording: Result<Recording, String>| {
        recording
            .map(|recording| Sound(Content::Recording(recording)))
            .map_err(|cause| AssetError::new(file, cause))
    };
    if let (None, Some(preset)) = (folder.find(name, EXTENSIONS)?, Effect::preset(name)) {
        return recorded(name, preset.record());
    }
    let file = folder.require("sound", name, EXTENSIONS)?;
    if strip_extension(file, "song.ron").is_some() {
        return Ok(Sound(Content::Song(song::parse(
            file,
            &folder.read(file, MAX_TEXT_BYTES)?,
        )?)));
    }
    if strip_extension(file, "sfx.ron").is_some() {
        return recorded(
            file,
            parse_ron::<Effect>(file, &folder.read(file, MAX_TEXT_BYTES)?)?.record(),
        );
    }
    recorded(file, decode(folder.read(file, MAX_AUDIO_BYTES)?))
}

impl Sound {
    /// The form that [`from_bytes`](Self::from_bytes) reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let encode = |header| postcard::to_stdvec(&header).expect("a header is plain data");
        match &self.0 {
            Content::Song(score) => encode(Header::Song(score.clone())),
            Content::Recording(recording) => {
                let channels = recording.channels.len() as u8;
                let frames = recording.frames() as u32;
                let mut bytes = encode(Header::Recording {
                    rate: recording.rate,
                    channels,
                    frames,
                });
                bytes.reserve_exact(self.memory());
                for samples in &recording.channels {
                    bytes.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
                }
                bytes
            }
        }
    }

    /// Reads untrusted bytes. Whatever this accepts is safe to play.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let (header, rest) =
            postcard::take_from_bytes(bytes).map_err(|error| format!("not a sound: {error}"))?;
        match header {
            Header::Song(score) => {
                score.check()?;
                score.prepare();
                Ok(Self(Content::Song(score)))
            }
            Header::Recording {
                rate,
                channels,
                frames,
            } => {
                Recording::check_size(rate, channels.into(), frames.into())?;
                let channels = usize::from(channels);
                let frames = frames as usize;
                if rest.len() != 2 * channels * frames {
                    return Err("not a sound: the samples do not match their header".into());
                }
                let channel = |index: usize| {
                    let pairs = &rest.as_chunks().0[index * frames..][..frames];
                    pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect()
                };
                Ok(Self(Content::Recording(Recording {
                    rate,
                    channels: (0..channels).map(channel).collect(),
                })))
            }
        }
    }

    pub(crate) fn is_song(&self) -> bool {
        matches!(self.0, Content::Song(_))
    }

    /// The bytes that this sound keeps in memory.
    pub fn memory(&self) -> usize {
        match &self.0 {
            Content::Recording(recording) => {
                recording.channels.len() * recording.frames() * size_of::<i16>()
            }
            Content::Song(score) => score.memory(),
        }
    }

    /// The sound once through, as interleaved stereo at [`RATE`](crate::RATE). A recording keeps its level.
    /// A song that repeats stops at its loop point, and one that does not rings out.
    pub fn render(&self) -> Vec<f32> {
        match &self.0 {
            Content::Recording(recording) => recording.render(),
            Content::Song(score) => song::render(score),
        }
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sound({} bytes)", self.memory())
    }
}
