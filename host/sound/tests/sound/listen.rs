//! Making sounds from text or samples, and measuring what is heard.

use jamjack_assets::{AssetError, Folder};
use jamjack_sound::{Held, Mix, Mixer, Music, RATE, Sound, Soundscape, load, load_chunk};
use std::f64::consts::TAU;
use std::sync::Arc;

/// Loads `bytes` as the file `file`, and carries the sound through its bytes as the host does.
pub fn try_load(file: &str, bytes: impl AsRef<[u8]>) -> Result<Arc<Sound>, AssetError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(file), bytes).unwrap();
    let sound = load(&Folder::new(folder.path()), file.split('.').next().unwrap())?;
    Ok(Arc::new(
        Sound::from_bytes(&sound.to_bytes()).expect("whatever loads must be accepted by the host"),
    ))
}

/// A folder of one file.
pub fn folder_of(file: &str, bytes: impl AsRef<[u8]>) -> Folder {
    Folder::in_memory([(file.into(), bytes.as_ref().into())].into())
}

/// Loads a file with all of its streamed chunks.
pub fn load_whole(file: &str, bytes: impl AsRef<[u8]>) -> Sound {
    let folder = folder_of(file, bytes);
    let sound = load(&folder, file).unwrap();
    let chunk = |number| load_chunk(&folder, file, number);
    sound.complete(chunk).unwrap()
}

/// A recording's samples at its own rate, a channel at a time.
pub fn recorded(file: &str, bytes: impl AsRef<[u8]>) -> Vec<Vec<i16>> {
    let sound = load_whole(file, bytes);
    let bytes = sound.to_bytes();
    let (header, samples) = bytes.split_at(bytes.len() - sound.memory());
    let channels = usize::from(*header.last().unwrap());
    let samples = samples.as_chunks().0.iter();
    let samples = Vec::from_iter(samples.map(|&pair| i16::from_le_bytes(pair)));
    let frames = samples.len() / channels;
    Vec::from_iter((0..channels).map(|channel| samples[channel * frames..][..frames].into()))
}

/// An Ogg page of stream 0 that holds one packet.
pub fn ogg_page(flags: u8, sequence: u8, packet: &[u8]) -> Vec<u8> {
    let mut page = [&b"OggS"[..], &[0; 22], &[1, packet.len() as u8], packet].concat();
    page[5] = flags;
    page[18] = sequence;
    let step = |sum: u32, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
    let add = |sum, &byte| (0..8).fold(sum ^ (u32::from(byte) << 24), step);
    let checksum = page.iter().fold(0, add);
    page[22..26].copy_from_slice(&checksum.to_le_bytes());
    page
}

/// The places at which `bytes` holds `mark`.
pub fn places(bytes: &[u8], mark: &[u8]) -> Vec<usize> {
    Vec::from_iter((0..bytes.len()).filter(|&at| bytes[at..].starts_with(mark)))
}

pub fn effect(text: &str) -> Arc<Sound> {
    try_load("a.sfx.ron", text).unwrap()
}

/// A song with one track, `t`, and one pattern, `a`.
pub fn solo_text(settings: &str, track: &str, notes: &str) -> String {
    format!(r#"({settings} tracks: {{"t": ({track})}}, patterns: {{"a": {{"t": "{notes}"}}}})"#)
}

pub fn song(text: &str) -> Arc<Sound> {
    try_load("a.song.ron", text).unwrap()
}

/// With no reverb, at 120 quarter notes a minute.
pub fn solo(track: &str, notes: &str) -> Arc<Sound> {
    song(&solo_text("reverb: 0,", track, notes))
}

/// The bytes of a WAV file.
pub fn wav(format: u16, channels: u16, rate: u32, bits: u16, data: &[u8]) -> Vec<u8> {
    let block = channels * bits / 8;
    let size = data.len() as u32;
    let head = [
        &b"RIFF"[..],
        &(size + 36).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &format.to_le_bytes(),
    ]
    .concat();
    let rates = [rate, rate * u32::from(block)]
        .map(u32::to_le_bytes)
        .concat();
    let sizes = [block, bits].map(u16::to_le_bytes).concat();
    [
        &head[..],
        &channels.to_le_bytes(),
        &rates,
        &sizes,
        b"data",
        &size.to_le_bytes(),
        data,
    ]
    .concat()
}

/// A recording of a sine wave at half of full scale.
pub fn sine(hertz: f64, rate: u32, seconds: f64) -> Arc<Sound> {
    let sample =
        |at| ((TAU * hertz * f64::from(at) / f64::from(rate)).sin() * 16384.0).round() as i16;
    let data: Vec<u8> = (0..(seconds * f64::from(rate)) as u32)
        .flat_map(|at| sample(at).to_le_bytes())
        .collect();
    try_load("a.wav", wav(1, 1, rate, 16, &data)).unwrap()
}

pub fn held(name: &str, sound: &Arc<Sound>) -> Held {
    Held {
        name: name.into(),
        sound: Arc::clone(sound),
        mix: Mix::default(),
    }
}

/// Declarations of one thing alone.
pub trait Declare {
    fn set_music(&mut self, music: Option<&Held>, fade: f32);
    fn set_loops(&mut self, loops: &[Held]);
}

impl Declare for Mixer {
    fn set_music(&mut self, music: Option<&Held>, fade: f32) {
        let music = music.map(|held| Music::of(held.clone(), fade));
        self.declare(
            &Soundscape {
                music,
                ..Soundscape::default()
            },
            1.0,
        );
    }

    fn set_loops(&mut self, loops: &[Held]) {
        self.declare(
            &Soundscape {
                loops: loops.into(),
                ..Soundscape::default()
            },
            1.0,
        );
    }
}

/// The seconds at which one side breaks a silence of 50 ms.
pub fn onsets(stereo: &[f32], side: usize) -> Vec<f64> {
    let loud = stereo
        .iter()
        .skip(side)
        .step_by(2)
        .zip(0..)
        .filter(|(sample, _)| sample.abs() > 0.02);
    let mut last = f64::MIN;
    loud.map(|(_, frame)| f64::from(frame) / f64::from(RATE))
        .filter(|&at| at - std::mem::replace(&mut last, at) > 0.05)
        .collect()
}

/// The mixer's next `seconds`, interleaved.
pub fn run(mixer: &mut Mixer, seconds: f64) -> Vec<f32> {
    let mut stereo = vec![f32::NAN; 2 * frames(seconds)];
    mixer.render(&mut stereo);
    stereo
}

pub fn frames(seconds: f64) -> usize {
    (seconds * f64::from(RATE)).round() as usize
}

pub fn span(stereo: &[f32], from: f64, to: f64) -> &[f32] {
    &stereo[2 * frames(from)..2 * frames(to)]
}

pub fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()));
    samples
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The RMS level.
pub fn decibels(samples: &[f32]) -> f64 {
    10.0 * (samples
        .iter()
        .map(|&sample| f64::from(sample).powi(2))
        .sum::<f64>()
        / samples.len() as f64)
        .log10()
}

/// The amplitude of one frequency on the left, through a Hann window.
pub fn amplitude(stereo: &[f32], hertz: f64) -> f64 {
    let count = (stereo.len() / 2) as f64;
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (frame, at) in stereo.chunks(2).zip((0..).map(f64::from)) {
        let sample = f64::from(frame[0]) * (1.0 - (TAU * at / count).cos());
        let (sin, cos) = (TAU * hertz * at / f64::from(RATE)).sin_cos();
        (real, imaginary) = (real + sample * cos, imaginary + sample * sin);
    }
    2.0 * real.hypot(imaginary) / count
}

/// The sharpest bend in the left channel. A smooth low tone has almost none, and a click has its own size.
pub fn click(stereo: &[f32]) -> f32 {
    stereo
        .windows(5)
        .step_by(2)
        .map(|run| (run[0] - 2.0 * run[2] + run[4]).abs())
        .fold(0.0, f32::max)
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_refused(file: &str, bytes: impl AsRef<[u8]>, expected: &str) {
    let message = try_load(file, bytes).unwrap_err().to_string();
    assert!(
        message.starts_with(file) && message.contains(expected),
        "{message}"
    );
}
