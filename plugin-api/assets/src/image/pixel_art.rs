//! `NAME.pixels.ron`: pixel art written as rows of characters.

use super::animation::{self, Written};
use super::draft::Draft;
use super::{MAX_FRAMES, sidecar};
use crate::pack::Packing;
use crate::{AssetError, Folder, MAX_RON_BYTES, Named, text};
use serde::Deserialize;
use std::collections::BTreeMap;

type WrittenColors = BTreeMap<char, String>;
type Colors = BTreeMap<char, [u8; 4]>;

#[derive(Deserialize)]
#[serde(rename = "Pixels", deny_unknown_fields)]
struct Art {
    palette: Palette,
    #[serde(default)]
    colors: WrittenColors,
    frames: Named<Rows>,
    origin: Option<[f32; 2]>,
    #[serde(default)]
    animations: Named<Written>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a palette is the name of a .palette.ron file, or a map like { 'k': \"#000\" }"
)]
enum Palette {
    Shared(String),
    Inline(WrittenColors),
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a frame is a list of strings, or one string with a row on each line"
)]
enum Rows {
    List(Vec<String>),
    Lines(String),
}

impl Rows {
    fn split(&self) -> Vec<&str> {
        match self {
            Self::List(rows) => rows.iter().map(String::as_str).collect(),
            Self::Lines(text) => text.trim().lines().map(str::trim).collect(),
        }
    }
}

pub(super) fn load(folder: &Folder, file: &str) -> Result<Draft, AssetError> {
    let art: Art = text::parse_ron(file, &folder.read(file, MAX_RON_BYTES)?)?;
    let mut colors = Colors::from([('.', [0; 4]), (' ', [0; 4])]);
    match &art.palette {
        Palette::Inline(written) => add_colors(&mut colors, written, file)?,
        Palette::Shared(name) => {
            let shared = folder.require("palette", name, &["palette.ron"]);
            let shared = shared.map_err(|error| AssetError::new(file, error))?;
            add_colors(
                &mut colors,
                &text::parse_ron(shared, &folder.read(shared, MAX_RON_BYTES)?)?,
                shared,
            )?;
        }
    }
    add_colors(&mut colors, &art.colors, file)?;
    paint(art, &colors).map_err(|cause| AssetError::new(file, cause))
}

fn add_colors(colors: &mut Colors, written: &WrittenColors, file: &str) -> Result<(), AssetError> {
    for (&key, color) in written {
        let cause =
            || format!("the colour of {key:?} is \"{color}\"; write \"#rrggbb\" or \"#rrggbbaa\"");
        colors.insert(
            key,
            text::hex_color(color).ok_or_else(|| AssetError::new(file, cause()))?,
        );
    }
    Ok(())
}

fn paint(art: Art, colors: &Colors) -> Result<Draft, String> {
    if !(1..=MAX_FRAMES).contains(&art.frames.0.len()) {
        return Err(format!("`frames` must hold from 1 to {MAX_FRAMES} frames"));
    }
    let pictures: Vec<_> = art
        .frames
        .0
        .iter()
        .map(|(name, rows)| (name, rows.split()))
        .collect();
    let sizes: Vec<_> = pictures
        .iter()
        .map(|(name, rows)| measure(name, rows))
        .collect::<Result<_, _>>()?;
    let mut packing = Packing::new(&sizes, [0; 4])?;
    for (index, &(name, ref rows)) in pictures.iter().enumerate() {
        for ((row, text), bytes) in (1..).zip(rows).zip(packing.rows_mut(index)) {
            for ((column, key), pixel) in (1..).zip(text.chars()).zip(bytes.chunks_exact_mut(4)) {
                pixel.copy_from_slice(colors.get(&key).ok_or_else(|| {
                    format!("frame \"{name}\", row {row}, column {column}: {key:?} is not in the palette")
                })?);
            }
        }
    }
    let mut draft = Draft::new(&packing.rects, packing.pixels);
    for (frame, (name, _)) in draft.sheet.frames.iter_mut().zip(art.frames.0) {
        frame.name = name;
    }
    sidecar::set_origin(&mut draft.sheet, art.origin)?;
    animation::add(&mut draft.sheet, art.animations)?;
    Ok(draft)
}

fn measure(name: &str, rows: &[&str]) -> Result<[u32; 2], String> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    if width == 0 {
        return Err(format!("frame \"{name}\" has no pixels in its first row"));
    }
    match (1..)
        .zip(rows.iter().map(|row| row.chars().count()))
        .find(|&(_, length)| length != width)
    {
        Some((row, length)) => Err(format!(
            "frame \"{name}\", row {row}, column {}: this row has {length} pixels, but row 1 has {width}",
            length.min(width) + 1
        )),
        None => Ok([width as u32, rows.len() as u32]),
    }
}
