//! Aseprite files: their frames flattened into one image, and their tags as animations.

use super::animation::{DEFAULT, run};
use super::aseprite_chunks::{Tag, Vetted, damaged};
use super::{CENTER, MAX_FRAMES};
use crate::Pixels;
use crate::pack::Packing;
use asefile::AsepriteFile;
use jamjack_abi::assets::{Animation, Frame, Sheet};

const TICKS_PER_SECOND: u64 = 60;

pub(super) fn decode(bytes: &[u8]) -> Result<(Sheet, Pixels), String> {
    let vetted = Vetted::new(bytes)?;
    let mut packing = Packing::new(&vec![vetted.size; vetted.frames], [0; 4])?;
    let file = AsepriteFile::read(&vetted.bytes[..]).map_err(damaged)?;
    for frame in 0..file.num_frames() {
        let image = file.frame(frame).image();
        let rows = image.chunks_exact(file.width() * 4);
        packing
            .rows_mut(frame as usize)
            .zip(rows)
            .for_each(|(to, from)| to.copy_from_slice(from));
    }

    let mut animations = Vec::new();
    let mut room = MAX_FRAMES;
    for tag in vetted.tags {
        let frames: Vec<_> = frames_of(&tag, file.num_frames() - 1)
            .take(room + 1)
            .collect();
        room = room.checked_sub(frames.len()).ok_or_else(|| {
            format!("its tags have more than {MAX_FRAMES} steps in all; repeat them less")
        })?;
        animations.push(Animation {
            name: tag.name,
            steps: timed(&file, frames),
            looping: tag.repeat == 0,
        });
    }
    if animations.iter().all(|animation| animation.name != DEFAULT) {
        let steps = timed(&file, 0..file.num_frames());
        animations.push(Animation {
            name: DEFAULT.into(),
            steps,
            looping: true,
        });
    }
    let frames = packing
        .rects
        .iter()
        .map(|&rect| Frame {
            name: String::new(),
            rect,
        })
        .collect();
    Ok((
        Sheet {
            frames,
            animations,
            origin: CENTER,
        },
        packing.pixels,
    ))
}

/// One cycle of a tag that loops, or all of one that repeats a set number of times.
fn frames_of(tag: &Tag, last_frame: u32) -> impl Iterator<Item = u32> + use<> {
    let (from, to) = (tag.from.min(last_frame), tag.to.min(last_frame));
    let (first, last) = if tag.reverse { (to, from) } else { (from, to) };
    // As in Aseprite, each direction of a ping-pong counts as one repeat, and a turn shows its frame once.
    let bounces = tag.ping_pong && first != last;
    let (passes, length) = match (tag.repeat, bounces) {
        (0, true) => (2, 2 * first.abs_diff(last) as usize),
        (repeat, _) => (repeat.max(1), usize::MAX),
    };
    let pass = move |pass: u32| {
        let frames = if bounces && pass % 2 == 1 {
            run(last, first)
        } else {
            run(first, last)
        };
        frames.skip(usize::from(bounces && pass > 0))
    };
    (0..passes).flat_map(pass).take(length)
}

/// Rounds each frame's end to a tick, not its length, so that the whole keeps its tempo.
fn timed(file: &AsepriteFile, frames: impl IntoIterator<Item = u32>) -> Vec<(u32, u32)> {
    let mut milliseconds = 0;
    let mut start = 0;
    let step = |frame| {
        milliseconds += u64::from(file.frame(frame).duration());
        let end = ((milliseconds * TICKS_PER_SECOND + 500) / 1000).max(start + 1);
        (frame, (end - std::mem::replace(&mut start, end)) as u32)
    };
    frames.into_iter().map(step).collect()
}
