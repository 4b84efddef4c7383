//! Sound files: the WAV, Ogg, FLAC and MP3 containers, MIDI, and the checks on a tracker module.

#![no_main]

use jamjack_assets::Folder;
use jamjack_sound::{Sound, load, load_chunk};

const OGG_HEADER: usize = 27;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let name = match bytes {
        [b'M', b'T', ..] => "fuzz.mid",
        [b'I', b'M', ..] | [b'E', b'x', ..] => "fuzz.mod",
        _ if bytes.get(44..48) == Some(b"SCRM") => "fuzz.mod",
        // Every other format is told by its bytes.
        _ => "fuzz.wav",
    };
    let mut bytes = bytes.to_vec();
    mend_ogg_checksums(&mut bytes);
    let folder = Folder::in_memory([(name.into(), bytes)].into());
    let Ok(sound) = load(&folder, name) else {
        return;
    };
    if let Some(last) = sound.streamed_chunks().last() {
        _ = load_chunk(&folder, name, last);
    }
    let sound = Sound::from_bytes(&sound.to_bytes());
    jamjack_fuzz::play(sound.expect("the host takes what the loader made"));
});

/// A changed page would else be dropped before anything read it.
fn mend_ogg_checksums(mut rest: &mut [u8]) -> Option<()> {
    while rest.starts_with(b"OggS") {
        let segments = usize::from(*rest.get(OGG_HEADER - 1)?);
        let lacing = rest.get(OGG_HEADER..OGG_HEADER + segments)?;
        let body: usize = lacing.iter().map(|&size| usize::from(size)).sum();
        let page = rest.split_off_mut(..OGG_HEADER + segments + body)?;
        page[22..26].fill(0);
        let step = |sum: u32, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
        let add = |sum, &byte| (0..8).fold(sum ^ (u32::from(byte) << 24), step);
        let checksum = page.iter().fold(0, add);
        page[22..26].copy_from_slice(&checksum.to_le_bytes());
    }
    Some(())
}
