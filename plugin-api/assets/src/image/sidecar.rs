//! `NAME.sheet.ron`: the frames, origin and animations of the image beside it.

use super::animation::{self, Written};
use super::draft::Draft;
use super::files::companion;
use super::{MAX_FRAMES, grid};
use crate::{AssetError, Folder, MAX_RON_BYTES, Named, text};
use jamjack_abi::assets::{Frame, Sheet};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(rename = "Sheet", default, deny_unknown_fields)]
pub(super) struct Sidecar {
    #[serde(skip)]
    file: String,
    grid: Option<(u16, u16)>,
    margin: u16,
    spacing: u16,
    count: Option<usize>,
    names: Vec<String>,
    frames: Named<[u16; 4]>,
    origin: Option<[f32; 2]>,
    animations: Named<Written>,
}

impl Sidecar {
    pub fn beside(folder: &Folder, image: &str) -> Result<Option<Self>, AssetError> {
        let Some(file) = companion(folder, image, "sheet.ron")? else {
            return Ok(None);
        };
        Ok(Some(Self {
            file: file.into(),
            ..text::parse_ron(file, &folder.read(file, MAX_RON_BYTES)?)?
        }))
    }

    /// Whether it says where the frames are.
    pub fn cuts(&self) -> bool {
        self.grid.is_some() || !self.frames.0.is_empty()
    }

    pub fn apply(mut self, draft: &mut Draft) -> Result<(), AssetError> {
        if self.cuts() {
            draft.slices.clear();
        }
        let file = std::mem::take(&mut self.file);
        self.describe(&mut draft.sheet, draft.pixels.size)
            .map_err(|cause| AssetError::new(file, cause))
    }

    fn describe(self, sheet: &mut Sheet, size: [u32; 2]) -> Result<(), String> {
        if self.cuts() {
            if sheet.frames.len() > 1 {
                return Err("the image has frames of its own; remove `grid` and `frames`".into());
            }
            sheet.frames = self.cells(size)?;
            sheet.animations.clear();
        }
        if self.names.len() > sheet.frames.len() {
            return Err(format!(
                "there are {} names for {} frames",
                self.names.len(),
                sheet.frames.len()
            ));
        }
        for (frame, name) in sheet.frames.iter_mut().zip(self.names) {
            frame.name = name;
        }
        for (name, rect) in self.frames.0 {
            let [left, top, width, height] = rect.map(u32::from);
            if width == 0 || height == 0 || left + width > size[0] || top + height > size[1] {
                return Err(format!(
                    "frame \"{name}\" is empty or outside the {}x{} image; write (left, top, width, height)",
                    size[0], size[1]
                ));
            }
            sheet.frames.push(Frame { name, rect });
        }
        check_names(&sheet.frames)?;
        set_origin(sheet, self.origin)?;
        animation::add(sheet, self.animations)
    }

    fn cells(&self, size: [u32; 2]) -> Result<Vec<Frame>, String> {
        let Some((width, height)) = self.grid else {
            return Ok(Vec::new());
        };
        let cells = || grid(size, [width, height], self.margin, self.spacing);
        let available = cells().count();
        let count = self.count.unwrap_or(available);
        if !(1..=available).contains(&count) {
            return Err(format!(
                "the {}x{} image holds {available} frames of {width}x{height}; check `grid` and `count`",
                size[0], size[1]
            ));
        }
        if count > MAX_FRAMES {
            return Err(format!(
                "the grid makes {count} frames, and the limit is {MAX_FRAMES}"
            ));
        }
        Ok(cells()
            .take(count)
            .map(|rect| Frame {
                name: String::new(),
                rect,
            })
            .collect())
    }
}

pub(super) fn set_origin(sheet: &mut Sheet, origin: Option<[f32; 2]>) -> Result<(), String> {
    sheet.origin = origin.unwrap_or(sheet.origin);
    if sheet.origin.iter().all(|part| part.is_finite()) {
        return Ok(());
    }
    Err("the origin is a fraction of a frame, such as (0.5, 1.0) for the middle of its foot".into())
}

fn check_names(frames: &[Frame]) -> Result<(), String> {
    let mut names: Vec<_> = frames
        .iter()
        .map(|frame| &frame.name)
        .filter(|name| !name.is_empty())
        .collect();
    names.sort();
    match names.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(format!("two frames are named \"{}\"; rename one", pair[0])),
        None => Ok(()),
    }
}
