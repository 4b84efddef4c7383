//! Turning a WAV, Ogg Vorbis, FLAC or MP3 file into a recording.

use crate::dsp::to_i16;
use crate::recording::Recording;
use std::io::{Cursor, ErrorKind};
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};

pub fn decode(bytes: Vec<u8>) -> Result<Recording, String> {
    // Symphonia can panic on damaged data, as when an ADPCM step overflows.
    std::panic::catch_unwind(|| read(bytes))
        .unwrap_or_else(|_| Err(explain(Error::DecodeError("damaged data"))))
}

fn read(mut bytes: Vec<u8>) -> Result<Recording, String> {
    bytes.drain(..id3_length(&bytes).min(bytes.len()));
    crate::padded::widen(&mut bytes);
    // A WAV that was written to a pipe could not know its length, and claims more than it has.
    let overstated = matches!(bytes[..], [b'R', b'I', b'F', b'F', a, b, c, d, ..] if u32::from_le_bytes([a, b, c, d]) as usize > bytes.len());
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut format = get_probe()
        .probe(&Hint::new(), stream, Default::default(), Default::default())
        .map_err(explain)?;
    let no_audio = || explain(Error::Unsupported("no audio track"));
    let track = format
        .default_track(TrackType::Audio)
        .ok_or_else(no_audio)?;
    let codec = track
        .codec_params
        .as_ref()
        .and_then(|codec| codec.audio())
        .ok_or_else(no_audio)?;
    let id = track.id;
    let rate = codec.sample_rate.unwrap_or(0);
    let count = codec
        .channels
        .as_ref()
        .map_or(0, |channels| channels.count());
    Recording::check_size(
        rate,
        count.min(2),
        track.num_frames.filter(|_| !overstated).unwrap_or(0),
    )?;
    let mut decoder = get_codecs()
        .make_audio_decoder(codec, &Default::default())
        .map_err(explain)?;

    let mut recording = Recording {
        rate,
        channels: vec![Vec::new(); count.min(2)],
    };
    let mut planes: Vec<Vec<f32>> = Vec::new();
    loop {
        let packet = match format.next_packet() {
            Ok(Some(packet)) if packet.track_id == id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            Err(Error::IoError(end))
                if end.kind() == ErrorKind::UnexpectedEof && recording.frames() > 0 =>
            {
                break;
            }
            Err(error) => return Err(explain(error)),
        };
        let audio = decoder.decode(&packet).map_err(explain)?;
        Recording::check_size(
            rate,
            count.min(2),
            (recording.frames() + audio.frames()) as u64,
        )?;
        audio.copy_to_vecs_planar(&mut planes);
        if planes.len() != count {
            return Err(explain(Error::Unsupported(
                "the number of channels changes",
            )));
        }
        fold_to_stereo(&mut planes);
        for (channel, plane) in recording.channels.iter_mut().zip(&planes) {
            channel.extend(plane.iter().map(|&sample| to_i16(sample)));
        }
    }
    Ok(recording)
}

/// The size of a leading ID3v2 tag. Nothing in it is wanted, and its cover art could be taken for audio.
fn id3_length(bytes: &[u8]) -> usize {
    let [b'I', b'D', b'3', _, _, _, a, b, c, d, ..] = *bytes else {
        return 0;
    };
    10 + [a, b, c, d]
        .iter()
        .fold(0, |size, &seven_bits| size << 7 | usize::from(seven_bits))
}

/// Shares any channels after the first two between those two.
fn fold_to_stereo(planes: &mut [Vec<f32>]) {
    let Some((front, rest @ [_, ..])) = planes.split_at_mut_checked(2) else {
        return;
    };
    let scale = 1.0 / (1.0 + 0.5 * rest.len() as f32);
    for (index, sample) in front
        .iter_mut()
        .flat_map(|plane| plane.iter_mut().enumerate())
    {
        *sample = (*sample + 0.5 * rest.iter().map(|plane| plane[index]).sum::<f32>()) * scale;
    }
}

fn explain(error: Error) -> String {
    format!("this cannot be decoded ({error}); export it again as WAV, Ogg Vorbis, FLAC or MP3")
}
