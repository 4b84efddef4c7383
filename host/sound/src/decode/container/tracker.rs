//! A MOD, XM, S3M or IT module as a recording: how long it lasts, and where it goes back to.

use crate::RATE;
use crate::decode::Refusal;
use crate::decode::bytes::Bytes;
use crate::decode::codec::tracker::{Clock, PACKET_FRAMES, Tune};
use crate::decode::codec::{Codec, Format};
use crate::decode::index::{Part, Parts};
use crate::recording::Recording;
use std::collections::BTreeMap;
use xmrs::prelude::Module;

const MAX_BYTES: usize = 32 << 20;
/// Fifteen minutes at a tempo of 1,000.
const MAX_TICKS: usize = 360_000;

pub fn list(bytes: &mut Bytes, parts: &mut Parts) -> Result<(), Refusal> {
    if bytes.length > MAX_BYTES {
        return Err(Refusal::unsupported("a module of over 32 MiB"));
    }
    let tune = Tune(load(bytes)?.into());
    let (frames, loop_start) = measure(&tune)?;
    let mut part = Part::new(Format::new(Codec::Tracker(tune), RATE, 2))?;
    for first in (0..frames).step_by(PACKET_FRAMES) {
        part.push(0..0, PACKET_FRAMES.min(frames - first))?;
    }
    parts.offer_loop(Some((loop_start, frames)));
    parts.add(part)
}

/// Nearly anything can be read as a MOD, so a damaged file of another kind is not tried as one.
fn load(bytes: &mut Bytes) -> Result<Module, Refusal> {
    let load = if bytes.has(0, b"Extended ") {
        Module::load_xm
    } else if bytes.has(0, b"IMPM") {
        Module::load_it
    } else if bytes.has(44, b"SCRM") {
        Module::load_s3m
    } else if is_mod(bytes) {
        Module::load_mod
    } else {
        return Err(Refusal::Damaged("it is no MOD, XM, S3M or IT module"));
    };
    let whole = bytes.at(0, bytes.length);
    load(whole).map_err(|_| Refusal::unsupported("a damaged or unusual module"))
}

/// The oldest kind has no signature, but every kind starts with 15 samples whose tuning and volume are in range.
fn is_mod(bytes: &mut Bytes) -> bool {
    const FIRST_TUNING: usize = 44;
    const SAMPLE_BYTES: usize = 30;
    let has_signature = matches!(
        bytes.at(1080, 4),
        b"M.K." | b"M!K!" | [_, _, b'C', b'H'] | [_, b'C', b'H', b'N']
    );
    has_signature
        || (0..15).all(|sample| {
            let fields = bytes.array(FIRST_TUNING + sample * SAMPLE_BYTES);
            matches!(fields, Some([0..16, 0..=64]))
        })
}

/// The frames until it stops or comes back to a row, and the frame at which that row began.
fn measure(tune: &Tune) -> Result<(usize, usize), Refusal> {
    let mut player = tune.player();
    let mut clock = Clock::default();
    let mut row_starts = BTreeMap::new();
    for _ in 0..MAX_TICKS {
        let frames = clock.frames();
        Recording::check_size(RATE, 2, frames as u64)?;
        if !clock.tick(&mut player) {
            return match frames {
                0 => Err(Refusal::Damaged("it has no patterns to play")),
                _ => Ok((frames, 0)),
            };
        }
        let row_start = *row_starts.entry(player.timeline_index()).or_insert(frames);
        if player.get_loop_count() > 0 {
            return Ok((frames, row_start));
        }
    }
    Err(Refusal::Damaged("it never ends"))
}
