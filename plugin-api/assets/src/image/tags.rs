//! Animations made from tags and from frames' durations, as paint programs write them.

use super::MAX_FRAMES;
use super::animation::{DEFAULT, run};
use jamjack_abi::assets::Animation;

const TICKS_PER_SECOND: u64 = 60;

pub(super) struct Tag {
    pub name: String,
    pub from: u32,
    pub to: u32,
    pub reverse: bool,
    pub ping_pong: bool,
    /// 0 for ever.
    pub repeat: u32,
}

/// One for each tag, and the default. `durations` has each frame's milliseconds, and is not empty.
pub(super) fn animations(tags: Vec<Tag>, durations: &[u32]) -> Result<Vec<Animation>, String> {
    let count = durations.len() as u32;
    let mut animations = Vec::new();
    let mut room = MAX_FRAMES;
    for tag in tags {
        let frames: Vec<_> = frames_of(&tag, count - 1).take(room + 1).collect();
        room = room.checked_sub(frames.len()).ok_or_else(|| {
            format!("its tags have more than {MAX_FRAMES} steps in all; repeat them less")
        })?;
        animations.push(Animation {
            name: tag.name,
            steps: timed(durations, frames),
            looping: tag.repeat == 0,
        });
    }
    if animations.iter().all(|animation| animation.name != DEFAULT) {
        animations.push(Animation {
            name: DEFAULT.into(),
            steps: timed(durations, 0..count),
            looping: true,
        });
    }
    Ok(animations)
}

/// The animation of a GIF or a WebP, which plays `repeat` times, or for ever if that is 0.
pub(super) fn whole(durations: &[u32], repeat: u32) -> Vec<Animation> {
    let count = durations.len() as u32;
    // Some programs write a huge count to mean for ever.
    let looping = repeat == 0 || repeat > MAX_FRAMES as u32 / count;
    let passes = if looping { 1 } else { repeat };
    vec![Animation {
        name: DEFAULT.into(),
        steps: timed(durations, (0..passes).flat_map(|_| 0..count)),
        looping,
    }]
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
fn timed(durations: &[u32], frames: impl IntoIterator<Item = u32>) -> Vec<(u32, u32)> {
    let mut milliseconds = 0;
    let mut start = 0;
    let step = |frame: u32| {
        milliseconds += u64::from(durations[frame as usize]);
        let end = ((milliseconds * TICKS_PER_SECOND + 500) / 1000).max(start + 1);
        (frame, (end - std::mem::replace(&mut start, end)) as u32)
    };
    frames.into_iter().map(step).collect()
}
