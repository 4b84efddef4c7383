//! A playable sound: finding it in a game's folder, and carrying it from the sandbox to the host.

use crate::decode::{self, Lister, decode, decode_chunk};
use crate::effect::Effect;
use crate::recording::{CHUNK_FRAMES, Layout, Recording, append_samples, split_samples};
use crate::{midi, song};
use jamjack_assets::song::{self as notation, Score};
use jamjack_assets::sounds::{self, MAX_TEXT_BYTES, MIDI_EXTENSIONS, has_extension};
use jamjack_assets::text::parse_ron;
use jamjack_assets::{AssetError, Folder, NO_DECODER, strip_extension};
use serde::{Deserialize, Serialize};
use std::fmt;

pub use jamjack_assets::sounds::EXTENSIONS;

/// A recording, a synthesised effect or a song.
pub struct Sound(pub(crate) Content);

pub(crate) enum Content {
    Recording(Recording),
    Song(Score),
}

/// The start of a sound's bytes. A recording's samples follow it, a channel at a time.
#[derive(Serialize, Deserialize)]
enum Header {
    Recording { layout: Layout, channels: u8 },
    Song(Score),
}

/// The formats that a program can decode. It has no code for the others.
#[derive(Clone, Copy)]
pub struct Formats {
    list: Lister,
    midi: fn(&Folder, &str) -> Result<Score, AssetError>,
}

impl Formats {
    /// Every one.
    pub const ALL: Self = Self {
        list: decode::list_any,
        midi: midi::load,
    };
    /// All but tracker modules and MIDI.
    pub const RECORDINGS: Self = Self {
        list: decode::list_recording,
        midi: |_, file| Err(AssetError::new(file, NO_DECODER)),
    };

    /// See [`load`].
    pub fn load(self, folder: &Folder, name: &str) -> Result<Sound, AssetError> {
        load_with(folder, name, &|file| {
            if has_extension(file, MIDI_EXTENSIONS) {
                (self.midi)(folder, file).map(Content::Song)
            } else {
                decode(folder, file, self.list).map(Content::Recording)
            }
        })
    }

    /// See [`load_chunk`].
    pub fn load_chunk(
        self,
        folder: &Folder,
        name: &str,
        chunk: usize,
    ) -> Result<Vec<u8>, AssetError> {
        let file = sounds::require(folder, name)?;
        let mut bytes = Vec::new();
        append_samples(&decode_chunk(folder, file, chunk, self.list)?, &mut bytes);
        Ok(bytes)
    }
}

/// Finds and decodes the sound `name`. A preset's name needs no file, but a file of that name comes first.
pub fn load(folder: &Folder, name: &str) -> Result<Sound, AssetError> {
    Formats::ALL.load(folder, name)
}

/// As [`load`], for a program that has to be small. It has no decoder for a recording, a module or MIDI.
pub fn load_basic(folder: &Folder, name: &str) -> Result<Sound, AssetError> {
    load_with(folder, name, &|file| Err(AssetError::new(file, NO_DECODER)))
}

/// Decodes one of a sound's [streamed chunks](Sound::streamed_chunks), for [`Mixer::supply`](crate::Mixer::supply).
pub fn load_chunk(folder: &Folder, name: &str, chunk: usize) -> Result<Vec<u8>, AssetError> {
    Formats::ALL.load_chunk(folder, name, chunk)
}

fn load_with(
    folder: &Folder,
    name: &str,
    decode: &dyn Fn(&str) -> Result<Content, AssetError>,
) -> Result<Sound, AssetError> {
    let recorded = |file: &str, recording: Result<Recording, String>| {
        recording
            .map(|recording| Sound(Content::Recording(recording)))
            .map_err(|cause| AssetError::new(file, cause))
    };
    if let Some(preset) = Effect::preset(name)
        && matches!(folder.find(name, EXTENSIONS), Ok(None))
    {
        return recorded(name, preset.record());
    }
    let file = sounds::require(folder, name)?;
    if strip_extension(file, notation::EXTENSION).is_some() {
        return Ok(Sound(Content::Song(notation::load(folder, file)?)));
    }
    if strip_extension(file, "sfx.ron").is_some() {
        return recorded(
            file,
            parse_ron::<Effect>(file, &folder.read(file, MAX_TEXT_BYTES)?)?.record(),
        );
    }
    decode(file).map(Sound)
}

impl Sound {
    /// The form that [`from_bytes`](Self::from_bytes) reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let encode = |header| postcard::to_stdvec(&header).expect("a header is plain data");
        match &self.0 {
            Content::Song(score) => encode(Header::Song(score.clone())),
            Content::Recording(recording) => {
                let mut bytes = encode(Header::Recording {
                    layout: recording.layout,
                    channels: recording.head.len() as u8,
                });
                append_samples(&recording.head, &mut bytes);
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
                song::prepare(&score);
                Ok(Self(Content::Song(score)))
            }
            Header::Recording { layout, channels } => {
                Recording::check_size(layout.rate, channels.into(), layout.frames as u64)?;
                let head = split_samples(rest, channels.into());
                if ![layout.frames, layout.frames.min(CHUNK_FRAMES)].contains(&head[0].len()) {
                    return Err("not a sound: the samples do not match their header".into());
                }
                Ok(Self(Content::Recording(Recording { layout, head })))
            }
        }
    }

    /// The numbers of the parts of a long recording, which are decoded only as they are needed.
    pub fn streamed_chunks(&self) -> std::ops::Range<usize> {
        match &self.0 {
            Content::Recording(recording) => recording.streamed_chunks(),
            Content::Song(_) => 0..0,
        }
    }

    /// Takes in every streamed chunk, each as [`load_chunk`] gives it.
    pub fn complete<E>(
        mut self,
        mut chunk: impl FnMut(usize) -> Result<Vec<u8>, E>,
    ) -> Result<Self, E> {
        if let Content::Recording(recording) = &mut self.0 {
            for number in recording.streamed_chunks() {
                let frames = recording.layout.frames.min((number + 1) * CHUNK_FRAMES);
                let more = split_samples(&chunk(number)?, recording.head.len());
                for (samples, more) in recording.head.iter_mut().zip(more) {
                    samples.extend(more);
                    samples.resize(frames, 0);
                }
            }
        }
        Ok(self)
    }

    pub(crate) fn is_song(&self) -> bool {
        matches!(self.0, Content::Song(_))
    }

    /// The bytes that this sound keeps in memory.
    pub fn memory(&self) -> usize {
        match &self.0 {
            Content::Recording(recording) => {
                recording.head.len() * size_of_val(&recording.head[0][..])
            }
            Content::Song(score) => score.memory(),
        }
    }

    /// The sound once through, as interleaved stereo at [`RATE`](crate::RATE). A recording keeps its level,
    /// and a long one has to be [complete](Self::complete).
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
