//! The JSON that Aseprite exports beside a sheet, and that texture packers also write.

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;

#[derive(Deserialize)]
pub(super) struct Export {
    pub frames: Frames,
    #[serde(default)]
    pub meta: Meta,
}

/// Written as an array, or as a hash by name.
pub(super) struct Frames(pub Vec<Frame>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    #[serde(default)]
    pub filename: String,
    /// Where it is in the sheet. The width and height are those from before it was rotated.
    pub frame: Area<u16>,
    #[serde(default)]
    pub rotated: bool,
    /// Where what was left after trimming is in the whole frame.
    pub sprite_source_size: Option<Area<i32>>,
    /// The size of the whole frame.
    pub source_size: Option<Size>,
    pub duration: Option<u16>,
    /// As a fraction of the whole frame.
    pub pivot: Option<Point<f32>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Meta {
    pub image: Option<String>,
    pub size: Option<Size>,
    pub frame_tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

#[derive(Deserialize)]
pub(super) struct Tag {
    pub name: String,
    pub from: u32,
    pub to: u32,
    #[serde(default)]
    pub direction: Direction,
    pub repeat: Option<Count>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

/// Aseprite writes the number in quotes.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a repeat count is a whole number")]
pub(super) enum Count {
    Number(u32),
    Text(String),
}

#[derive(Deserialize)]
pub(super) struct Slice {
    pub name: String,
    #[serde(default)]
    pub keys: Vec<Key>,
}

#[derive(Deserialize)]
pub(super) struct Key {
    pub frame: u32,
    pub bounds: Area<i32>,
    pub center: Option<Area<i32>>,
    pub pivot: Option<Point<i32>>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Area<T> {
    x: T,
    y: T,
    w: T,
    h: T,
}

impl<T> Area<T> {
    pub fn into_array(self) -> [T; 4] {
        [self.x, self.y, self.w, self.h]
    }
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Size {
    w: u32,
    h: u32,
}

impl Size {
    pub fn into_array(self) -> [u32; 2] {
        [self.w, self.h]
    }
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point<T> {
    x: T,
    y: T,
}

impl<T> Point<T> {
    pub fn into_array(self) -> [T; 2] {
        [self.x, self.y]
    }
}

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or a hash of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Self, A::Error> {
        while let Some(frame) = array.next_element()? {
            self.0.push(frame);
        }
        Ok(self)
    }

    // Tags count frames in the order of the file, and a name may come twice.
    fn visit_map<A: MapAccess<'de>>(mut self, mut hash: A) -> Result<Self, A::Error> {
        while let Some((filename, frame)) = hash.next_entry()? {
            self.0.push(Frame { filename, ..frame });
        }
        Ok(self)
    }
}
