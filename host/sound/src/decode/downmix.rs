//! How much of each of a file's channels goes to the left and to the right.
//!
//! A set of speakers is a WAV channel mask, and channels come in the order of its bits.

use crate::dsp::Frame;
use std::f32::consts::FRAC_1_SQRT_2 as HALF_POWER;

const LEFT: Frame = [1.0, 0.0];
const RIGHT: Frame = [0.0, 1.0];
const CENTRE: Frame = [HALF_POWER; 2];
const FAR_LEFT: Frame = [HALF_POWER, 0.0];
const FAR_RIGHT: Frame = [0.0, HALF_POWER];
const FAR_CENTRE: Frame = [0.5; 2];
const LOW_FREQUENCY: Frame = [0.0; 2];

/// For each bit of a mask.
#[rustfmt::skip]
const SPEAKERS: [Frame; 18] = [
    LEFT, RIGHT, CENTRE, LOW_FREQUENCY,
    FAR_LEFT, FAR_RIGHT,             // back
    LEFT, RIGHT,                     // beside the centre
    FAR_CENTRE,                      // back
    FAR_LEFT, FAR_RIGHT,             // side
    FAR_CENTRE,                      // top
    FAR_LEFT, FAR_CENTRE, FAR_RIGHT, // top front
    FAR_LEFT, FAR_CENTRE, FAR_RIGHT, // top back
];

/// What FLAC, Vorbis and Opus mean by one to eight channels.
const USUAL_SPEAKERS: [u32; 8] = [0x4, 0x3, 0x7, 0x33, 0x37, 0x3f, 0x70f, 0x63f];

/// For each of one to eight channels, its place in a Vorbis or an Opus stream.
pub fn vorbis_order(channels: usize) -> &'static [usize] {
    match channels {
        3 => &[0, 2, 1],
        5 => &[0, 2, 1, 3, 4],
        6 => &[0, 2, 1, 5, 3, 4],
        7 => &[0, 2, 1, 6, 5, 3, 4],
        8 => &[0, 2, 1, 7, 5, 6, 3, 4],
        _ => &[0, 1, 2, 3][..channels.min(4)],
    }
}

/// `speakers` is 0 where a file names none. The gains on a side add up to at most 1, so nothing clips.
pub fn gains(channels: usize, speakers: u32) -> Vec<Frame> {
    let speakers = match channels {
        1 => return vec![[1.0; 2]],
        2 => return vec![LEFT, RIGHT],
        _ if speakers != 0 => speakers,
        _ => USUAL_SPEAKERS[channels.min(8) - 1],
    };
    let named = (0..SPEAKERS.len()).filter(|bit| speakers >> bit & 1 == 1);
    let mut gains: Vec<_> = named.map(|bit| SPEAKERS[bit]).collect();
    gains.resize(channels, FAR_CENTRE);
    let sum = |side: usize| gains.iter().map(|gain| gain[side]).sum::<f32>();
    let scale = sum(0).max(sum(1)).max(1.0);
    gains
        .iter()
        .map(|gain| gain.map(|side| side / scale))
        .collect()
}
