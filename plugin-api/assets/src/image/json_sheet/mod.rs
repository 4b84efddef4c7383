//! `NAME.json`: the frames, tags and slices of the exported sheet beside it.

mod file;

use super::draft::Draft;
use super::files::{JSON, companion};
use super::pieces::Piece;
use super::tags::{self, Tag};
use super::{IMAGE_EXTENSIONS, MAX_FRAMES, sidecar};
use crate::spelling::same_name;
use crate::{AssetError, Folder, MAX_RON_BYTES};
use file::{Area, Count, Direction, Export, Point, Size};
use jamjack_abi::assets::{Frame, Slice, SliceKey};
use std::collections::BTreeSet;

const USUAL_MILLISECONDS: u16 = 100;

pub(super) struct JsonSheet<'a> {
    file: &'a str,
    export: Export,
    /// Whether it names an image that is not there. Both may have been renamed, or it may be left over.
    is_orphan: bool,
}

impl<'a> JsonSheet<'a> {
    /// None if the JSON file beside `image` is something else, or is another image's sheet.
    pub fn beside(folder: &'a Folder, image: &str) -> Result<Option<Self>, AssetError> {
        let Some(file) = companion(folder, image, JSON)? else {
            return Ok(None);
        };
        let bytes = folder.read(file, MAX_RON_BYTES).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let export = parse(file, text.trim_start_matches('\u{feff}'))?;
        let other = export.as_ref().and_then(|it| other_image(it, image));
        let exists = |other: &str| matches!(folder.find(other, IMAGE_EXTENSIONS), Ok(Some(_)));
        let Some(export) = export.filter(|_| !other.as_deref().is_some_and(exists)) else {
            folder.forget_reading(file);
            return Ok(None);
        };
        Ok(Some(Self {
            file,
            export,
            is_orphan: other.is_some(),
        }))
    }

    pub fn apply(self, draft: &mut Draft) -> Result<(), AssetError> {
        let size = draft.pixels.size;
        let expected = self.export.meta.size.map_or(size, Size::into_array);
        if expected != size && self.is_orphan {
            return Ok(());
        }
        if expected != size {
            let cause = format!(
                "it is for a {}x{} image, and the one beside it is {}x{}; export both again, or remove it",
                expected[0], expected[1], size[0], size[1]
            );
            return Err(AssetError::new(self.file, cause));
        }
        describe(self.export, draft).map_err(|cause| AssetError::new(self.file, cause))
    }
}

fn parse(file: &str, text: &str) -> Result<Option<Export>, AssetError> {
    match serde_json::from_str::<Export>(text) {
        Ok(export) => Ok(Some(export).filter(|export| !export.frames.0.is_empty())),
        Err(error) if looks_exported(text) => {
            let cause = format!("this cannot be read as a sheet ({error}); export it again");
            Err(AssetError::new(file, cause))
        }
        Err(_) => Ok(None),
    }
}

fn looks_exported(text: &str) -> bool {
    [r#""frames""#, r#""frame""#, r#""w""#]
        .iter()
        .all(|key| text.contains(key))
}

/// The file that an export says it is for, unless that is `image`.
fn other_image(export: &Export, image: &str) -> Option<String> {
    let named = export.meta.image.as_ref()?.rsplit(['/', '\\']).next()?;
    let (path, own) = image.split_at(image.rfind('/').map_or(0, |slash| slash + 1));
    (!same_name(named, own)).then(|| format!("{path}{named}"))
}

fn describe(Export { frames, meta }: Export, draft: &mut Draft) -> Result<(), String> {
    let frames = frames.0;
    let size = draft.pixels.size;
    if frames.len().max(meta.slices.len()) > MAX_FRAMES {
        return Err(format!(
            "the limit is {MAX_FRAMES} frames, and as many slices; split the sheet"
        ));
    }
    let pieces = frames.iter().map(|frame| piece(frame, size));
    let pieces = pieces.collect::<Result<Vec<_>, _>>()?;
    let tags = meta.frame_tags.into_iter().map(|it| tag(it, frames.len()));
    let milliseconds = |frame: &file::Frame| frame.duration.unwrap_or(USUAL_MILLISECONDS).into();
    let durations = Vec::from_iter(frames.iter().map(milliseconds));
    draft.sheet.animations = tags::animations(tags.collect::<Result<_, _>>()?, &durations)?;
    draft.set_slices(meta.slices.into_iter().map(slice).collect());
    sidecar::set_origin(&mut draft.sheet, pivot(&frames)?)?;

    let mut names = BTreeSet::new();
    draft.sheet.frames.clear();
    for (frame, piece) in frames.iter().zip(&pieces) {
        let is_first = names.insert(&frame.filename);
        draft.sheet.frames.push(Frame {
            name: if is_first { &frame.filename } else { "" }.into(),
            rect: piece.source,
        });
    }
    if pieces.iter().all(|it| *it == Piece::plain(it.source)) {
        return Ok(());
    }
    restore(draft, &pieces)
}

/// Makes trimmed and rotated frames whole. If there is room, the sheet stays where it is, for the maps and
/// the games that draw regions of it.
fn restore(draft: &mut Draft, pieces: &[Piece]) -> Result<(), String> {
    let own_size = draft.own_size;
    let [width, height] = draft.pixels.size.map(|side| side as u16);
    let with_sheet = [&[Piece::plain([0, 0, width, height])], pieces].concat();
    if draft.rearrange(&with_sheet).is_err() {
        return draft.rearrange(pieces);
    }
    draft.own_size = own_size;
    Ok(())
}

fn piece(frame: &file::Frame, image: [u32; 2]) -> Result<Piece, String> {
    let name = &frame.filename;
    let [left, top, width, height] = frame.frame.into_array();
    let mut piece = Piece::plain([left, top, width, height]);
    if frame.rotated {
        piece.turned = true;
        piece.source = [left, top, height, width];
    }
    let source = piece.source.map(u32::from);
    if (0..2).any(|axis| source[axis] + source[axis + 2] > image[axis]) {
        return Err(format!(
            "frame \"{name}\" is outside the {}x{} image; export both again",
            image[0], image[1]
        ));
    }
    if let Some((kept, whole)) = frame.sprite_source_size.zip(frame.source_size) {
        let kept = kept.into_array().map(i64::from);
        // Aseprite's inner padding is part of a frame's rectangle.
        let padding = (i64::from(width) - kept[2]) / 2;
        if padding < 0
            || [kept[2], kept[3]].map(|side| side + 2 * padding) != [width, height].map(i64::from)
        {
            return Err(format!(
                "frame \"{name}\" has been scaled; export the sheet at its own size"
            ));
        }
        piece.size = whole.into_array();
        piece.offset = [kept[0] - padding, kept[1] - padding];
    }
    if piece.size.contains(&0) {
        return Err(format!("frame \"{name}\" has no size; export it again"));
    }
    Ok(piece)
}

fn pivot(frames: &[file::Frame]) -> Result<Option<[f32; 2]>, String> {
    let pivot = |frame: &file::Frame| frame.pivot.map(Point::into_array);
    let first = pivot(&frames[0]);
    if frames.iter().any(|frame| pivot(frame) != first) {
        return Err("its frames have pivots that differ; give them all the same one".into());
    }
    Ok(first)
}

fn tag(tag: file::Tag, frame_count: usize) -> Result<Tag, String> {
    let name = tag.name;
    if tag.from.max(tag.to) as usize >= frame_count {
        return Err(format!(
            "the tag \"{name}\" reaches past its {frame_count} frames; export all of them, with the empty ones"
        ));
    }
    let repeat = match tag.repeat {
        None => 0,
        Some(Count::Number(count)) => count,
        Some(Count::Text(text)) => text
            .parse()
            .map_err(|_| format!("the tag \"{name}\" repeats \"{text}\" times; write a number"))?,
    };
    Ok(Tag {
        name,
        from: tag.from,
        to: tag.to,
        reverse: matches!(
            tag.direction,
            Direction::Reverse | Direction::PingpongReverse
        ),
        ping_pong: matches!(
            tag.direction,
            Direction::Pingpong | Direction::PingpongReverse
        ),
        repeat,
    })
}

fn slice(slice: file::Slice) -> Slice {
    let key = |key: file::Key| SliceKey {
        frame: key.frame,
        rect: key.bounds.into_array(),
        center: key.center.map(Area::into_array),
        pivot: key.pivot.map(Point::into_array),
    };
    Slice {
        name: slice.name,
        keys: slice.keys.into_iter().map(key).collect(),
    }
}
