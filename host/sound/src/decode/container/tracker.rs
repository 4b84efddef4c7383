//! A MOD, XM, S3M or IT module as a recording: how long it lasts, and where it goes back to.

use super::module_size::Claim;
use crate::RATE;
use crate::decode::Refusal;
use crate::decode::bytes::Bytes;
use crate::decode::codec::tracker::{Clock, PACKET_FRAMES, Tracker, Tune};
use crate::decode::codec::{Codec, Format};
use crate::decode::index::{Part, Parts};
use crate::recording::Recording;
use std::collections::BTreeMap;
use std::rc::Rc;
use xmrs::prelude::Module;

const MAX_BYTES: usize = 32 << 20;
/// A MOD of more channels than an Amiga has is turned down in proportion, so that it does not clip.
const AMIGA_CHANNELS: usize = 4;
/// Fifteen minutes at a tempo of 1,000.
const MAX_TICKS: usize = 360_000;

pub fn list(bytes: &mut Bytes, parts: &mut Parts) -> Result<(), Refusal> {
    if bytes.length > MAX_BYTES {
        return Err(Refusal::unsupported("a module of over 32 MiB"));
    }
    let tune = load(bytes.at(0, bytes.length))?;
    let (frames, loop_start) = measure(&tune)?;
    let codec = Codec::Tracker(Rc::new(move || Box::new(Tracker::of(&tune))));
    let mut part = Part::new(Format::new(codec, RATE, 2))?;
    for first in (0..frames).step_by(PACKET_FRAMES) {
        part.push(0..0, PACKET_FRAMES.min(frames - first))?;
    }
    parts.offer_loop(Some((loop_start, frames)));
    parts.add(part)
}

/// Nearly anything can be read as a MOD, so a damaged file of another kind is not tried as one.
fn load(file: &[u8]) -> Result<Tune, Refusal> {
    let unusual = || Refusal::unsupported("a damaged or unusual module");
    let import = |claim: Claim, load: fn(&[u8]) -> Result<Module, _>| {
        let module = claim.is_in_proportion(file).then(|| load(file).ok());
        module.flatten().ok_or_else(unusual)
    };
    let mut gain = 1.0;
    let module = if file.starts_with(b"Extended ") {
        import(Claim::of_xm(file), Module::load_xm)?
    } else if file.starts_with(b"IMPM") {
        import(Claim::of_it(file), Module::load_it)?
    } else if file.get(44..48) == Some(b"SCRM") {
        import(Claim::of_s3m(file), Module::load_s3m)?
    } else if is_mod(file) {
        let module = import(Claim::default(), Module::load_mod)?;
        gain = AMIGA_CHANNELS as f32 / module.get_num_channels().max(AMIGA_CHANNELS) as f32;
        module
    } else {
        return Err(Refusal::Damaged("it is no MOD, XM, S3M or IT module"));
    };
    let module = module.into();
    Ok(Tune { module, gain })
}

/// The oldest kind has no signature, but starts with 15 samples whose tuning and volume are in range.
fn is_mod(file: &[u8]) -> bool {
    const FIRST_TUNING: usize = 44;
    const SAMPLE_BYTES: usize = 30;
    let signature = file.get(1080..1084).unwrap_or_default();
    let is_in_range = |sample| {
        let fields = file.get(FIRST_TUNING + sample * SAMPLE_BYTES..);
        matches!(fields, Some([0..16, 0..=64, ..]))
    };
    matches!(
        signature,
        b"M.K." | b"M!K!" | [_, _, b'C', b'H'] | [_, b'C', b'H', b'N']
    ) || (0..15).all(is_in_range)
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
