//! Other formats that turn up under the extension of a recording.

use crate::decode::Refusal;
use crate::decode::bytes::Bytes;

/// An offset, the bytes there, and the name.
const SIGNATURES: &[(usize, &[u8], &str)] = &[
    (4, b"ftyp", "an MP4 or M4A file"),
    (0, b"\x1a\x45\xdf\xa3", "a WebM or Matroska file"),
    (0, b"\x30\x26\xb2\x75", "Windows Media Audio"),
    (8, b"AIF", "an AIFF file"),
    (8, b"AVI ", "an AVI file"),
    (8, b"XWMA", "an xWMA file"),
    (0, b"RIFX", "a big-endian WAV file"),
    (0, b"riff", "a Wave64 file"),
    (0, b"caff", "a Core Audio file"),
    (0, b".snd", "a Sun AU file"),
    (0, b"wvpk", "WavPack"),
    (0, b"MAC ", "Monkey's Audio"),
    (0, b"#!AMR", "AMR"),
    (0, b"FLV\x01", "a Flash video"),
    (0, b"ADIF", "AAC"),
];

/// Those that play under their own extension, which is given in place of a name.
const MISNAMED: &[(usize, &[u8], &str)] = &[
    (0, b"MThd", "mid"),
    (0, b"Extended Module: ", "xm"),
    (0, b"IMPM", "it"),
    (44, b"SCRM", "s3m"),
    (1080, b"M.K.", "mod"),
];

/// For a file in which no audio was found. An MP3 that was cut could start with any of these.
pub fn guess(bytes: &mut Bytes, start: usize) -> Refusal {
    match bytes.at(start, 2) {
        [0x0b, 0x77] => Refusal::unsupported("AC-3"),
        [0xff, 0xf0 | 0xf1 | 0xf8 | 0xf9] => Refusal::unsupported("AAC"),
        _ => Refusal::Damaged("it is in no known format"),
    }
}

pub fn refusal(bytes: &mut Bytes, start: usize) -> Option<Refusal> {
    let mut find = |table: &[(usize, &[u8], &'static str)]| {
        let mut rows = table.iter();
        let found = rows.find(|(at, signature, _)| bytes.has(start + at, signature));
        found.map(|&(.., name)| name)
    };
    match find(MISNAMED) {
        Some(extension) => Some(format!("this is a .{extension} file; rename it").into()),
        None => find(SIGNATURES).map(Refusal::unsupported),
    }
}
