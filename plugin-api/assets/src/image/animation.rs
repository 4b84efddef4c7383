//! Animations as people write them in RON.

use super::MAX_FRAMES;
use crate::Named;
use crate::spelling::other_spellings;
use jamjack_abi::assets::{Animation, Frame, Sheet};
use jamjack_text::suggest;
use serde::Deserialize;
use std::collections::BTreeMap;

/// The animation of all an image's frames.
pub(super) const DEFAULT: &str = "default";
const DEFAULT_TICKS: u32 = 6;

#[derive(Deserialize)]
#[serde(rename = "Animation", deny_unknown_fields)]
pub(super) struct Written {
    frames: Vec<FrameChoice>,
    ticks: Option<Ticks>,
    looping: Option<bool>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a frame is a number, a name, or a run such as \"0-3\""
)]
enum FrameChoice {
    Index(u32),
    Text(String),
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "ticks is a whole number, or a list with one for each frame"
)]
enum Ticks {
    All(u32),
    Each(Vec<u32>),
}

/// Adds `written` to the sheet, replacing animations of the same names.
pub(super) fn add(sheet: &mut Sheet, written: Named<Written>) -> Result<(), String> {
    let by_name = (0..)
        .zip(&sheet.frames)
        .map(|(index, Frame { name, .. })| (name.as_str(), index));
    let frames = Frames {
        by_name: by_name.filter(|(name, _)| !name.is_empty()).collect(),
        sheet,
    };
    let mut added = Vec::new();
    let mut room = MAX_FRAMES;
    for (name, animation) in written.0 {
        let steps = frames
            .steps(&animation, room)
            .map_err(|cause| format!("animation \"{name}\": {cause}"))?;
        room -= steps.len();
        added.push(Animation {
            name,
            steps,
            looping: animation.looping.unwrap_or(true),
        });
    }
    sheet
        .animations
        .retain(|old| added.iter().all(|new| new.name != old.name));
    sheet.animations.append(&mut added);
    Ok(())
}

/// Gives a sheet of several frames an animation of them all, unless it has its own.
pub(super) fn add_default(sheet: &mut Sheet) {
    if sheet.frames.len() > 1
        && sheet
            .animations
            .iter()
            .all(|animation| animation.name != DEFAULT)
    {
        let steps = (0..sheet.frames.len() as u32)
            .map(|frame| (frame, DEFAULT_TICKS))
            .collect();
        sheet.animations.push(Animation {
            name: DEFAULT.into(),
            steps,
            looping: true,
        });
    }
}

/// The frames from `first` to `last`, in either direction.
pub(super) fn run(first: u32, last: u32) -> impl Iterator<Item = u32> {
    (0..=first.abs_diff(last)).map(move |step| {
        if first < last {
            first + step
        } else {
            first - step
        }
    })
}

struct Frames<'a> {
    sheet: &'a Sheet,
    by_name: BTreeMap<&'a str, u32>,
}

impl Frames<'_> {
    fn steps(&self, animation: &Written, room: usize) -> Result<Vec<(u32, u32)>, String> {
        let mut frames = Vec::new();
        for choice in &animation.frames {
            let (first, last) = self.ends(choice)?;
            let highest = first.max(last);
            let count = self.sheet.frames.len();
            if highest as usize >= count {
                return Err(format!(
                    "there is no frame {highest}; they go from 0 to {}",
                    count - 1
                ));
            }
            frames.extend(run(first, last));
            if frames.len() > room {
                return Err(format!(
                    "an image's animations may have at most {MAX_FRAMES} steps in all"
                ));
            }
        }
        let ticks = match &animation.ticks {
            None => vec![DEFAULT_TICKS; frames.len()],
            Some(Ticks::All(ticks)) => vec![*ticks; frames.len()],
            Some(Ticks::Each(ticks)) => ticks.clone(),
        };
        if frames.is_empty() {
            Err("it has no frames".into())
        } else if ticks.len() != frames.len() {
            Err(format!(
                "it has {} frames but {} numbers in ticks",
                frames.len(),
                ticks.len()
            ))
        } else if ticks.contains(&0) {
            Err("each frame must last at least 1 tick".into())
        } else {
            Ok(frames.into_iter().zip(ticks).collect())
        }
    }

    fn ends(&self, choice: &FrameChoice) -> Result<(u32, u32), String> {
        let text = match choice {
            FrameChoice::Index(index) => return Ok((*index, *index)),
            FrameChoice::Text(text) => text.as_str(),
        };
        let respelled = || other_spellings(text).find_map(|other| self.by_name.get(&*other));
        let named = self.by_name.get(text).or_else(respelled);
        let named = named.map(|&index| (index, index));
        let numbered = || {
            let (first, last) = text.split_once('-')?;
            first.trim().parse().ok().zip(last.trim().parse().ok())
        };
        named.or_else(numbered).ok_or_else(|| {
            format!(
                "no frame is named \"{text}\"{}",
                suggest(text, self.by_name.keys().copied())
            )
        })
    }
}
