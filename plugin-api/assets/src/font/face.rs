//! Finding a font by its name, with what `NAME.font.ron` says of it.

use super::bitmap::BitmapFont;
use super::grid::Grid;
use super::vector::VectorFont;
use super::{BMFONT, FONT_EXTENSIONS, MAX_FONT_BYTES, SIDECAR, Typeface, bmfont, pixel};
use crate::{AssetError, Folder, MAX_RON_BYTES, precompiled, range, strip_extension, text};
use jamjack_abi::assets::{PIXEL_FONT, SANS_FONT, TINY_FONT};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

const OUTLINES: &[&str] = &["ttf", "otf"];
const MAX_FALLBACKS: usize = 32;

pub(super) struct Face {
    /// What messages call it.
    pub file: String,
    pub glyphs: Glyphs,
    pub fallbacks: Vec<String>,
    pub fallback_scale: f32,
}

pub(super) enum Glyphs {
    Outlines(Arc<Cow<'static, [u8]>>),
    Pixels(&'static pixel::PixelFont),
    Bitmap(BitmapFont),
}

#[derive(Default, Deserialize)]
#[serde(rename = "Font", default, deny_unknown_fields)]
struct Written {
    fallbacks: Vec<String>,
    fallback_scale: Option<f32>,
    grid: Option<Grid>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Sidecar {
    fallbacks: Vec<String>,
    fallback_scale: Option<f32>,
    grid: Option<BitmapFont>,
}

pub(crate) fn read_sidecar(folder: &Folder, file: &str) -> Result<Sidecar, AssetError> {
    let Written {
        fallbacks,
        fallback_scale,
        grid,
    } = text::parse_ron(file, &folder.read(file, MAX_RON_BYTES)?)?;
    let failed = |cause: String| AssetError::new(file, cause);
    range::check("fallback_scale", fallback_scale.unwrap_or(1.0), 0.1..=10.0).map_err(failed)?;
    if fallbacks.len() > MAX_FALLBACKS {
        return Err(failed(format!(
            "a font may have at most {MAX_FALLBACKS} fallbacks"
        )));
    }
    for name in fallbacks
        .iter()
        .filter(|name| ![PIXEL_FONT, TINY_FONT, SANS_FONT].contains(&name.as_str()))
    {
        if find(folder, name)?.is_none() {
            folder
                .require("font", name, FONT_EXTENSIONS)
                .map_err(|error| failed(error.to_string()))?;
        }
    }
    let grid = grid
        .map(|grid| grid.cut(folder).map_err(failed))
        .transpose()?;
    Ok(Sidecar {
        fallbacks,
        fallback_scale,
        grid,
    })
}

/// The file that holds a font's glyphs, unless it is built in or made by its sidecar.
fn find<'a>(folder: &'a Folder, name: &'a str) -> Result<Option<&'a str>, AssetError> {
    folder
        .find(name, OUTLINES)?
        .map_or_else(|| folder.find(name, &[BMFONT]), |file| Ok(Some(file)))
}

impl Face {
    /// A game's file comes before a built-in font of the same name.
    pub fn open(folder: &Folder, name: &str) -> Result<Rc<Self>, AssetError> {
        folder.cached(name, || Self::read(folder, name))
    }

    fn read(folder: &Folder, asked: &str) -> Result<Self, AssetError> {
        let name = match strip_extension(asked, SIDECAR) {
            Some(stem) => stem
                .rsplit('/')
                .next()
                .filter(|last| built_in(last).is_some())
                .unwrap_or(stem),
            None => asked,
        };
        let file = find(folder, name)?;
        let stem = file.and_then(|file| {
            FONT_EXTENSIONS
                .iter()
                .find_map(|extension| strip_extension(file, extension))
        });
        let sidecar_file = folder.find(stem.unwrap_or(asked), &[SIDECAR])?;
        let sidecar = sidecar_file
            .map(|file| precompiled::load(folder, file, read_sidecar))
            .transpose()?
            .unwrap_or_default();

        let glyphs = match (sidecar.grid, file) {
            (Some(grid), _) => Glyphs::Bitmap(grid),
            (None, Some(file)) if strip_extension(file, BMFONT).is_some() => {
                Glyphs::Bitmap(precompiled::load(folder, file, bmfont::read)?)
            }
            (None, Some(file)) => {
                Glyphs::Outlines(Arc::new(folder.read(file, MAX_FONT_BYTES)?.into()))
            }
            (None, None) => match built_in(name) {
                Some(glyphs) => glyphs,
                None => {
                    let sidecar = folder.require("font", asked, FONT_EXTENSIONS)?;
                    return Err(AssetError::new(
                        sidecar,
                        "there is no font of this name beside it. Add one, or give it a `grid`",
                    ));
                }
            },
        };
        Ok(Self {
            file: file.or(sidecar_file).unwrap_or(name).into(),
            glyphs,
            fallbacks: sidecar.fallbacks,
            fallback_scale: sidecar.fallback_scale.unwrap_or(1.0),
        })
    }

    pub fn typeface(&self) -> Result<Opened<'_>, AssetError> {
        Ok(match &self.glyphs {
            Glyphs::Outlines(bytes) => Opened::Parsed(
                VectorFont::parse(bytes)
                    .map_err(|cause| AssetError::new(&self.file, cause))?
                    .into(),
            ),
            Glyphs::Pixels(font) => Opened::Ready(*font),
            Glyphs::Bitmap(font) => Opened::Ready(font),
        })
    }

    pub fn with<T>(
        &self,
        job: impl FnOnce(&dyn Typeface) -> Result<T, String>,
    ) -> Result<T, AssetError> {
        job(self.typeface()?.get()).map_err(|cause| AssetError::new(&self.file, cause))
    }
}

/// An outline font borrows its bytes, so it is parsed for each use. That reads only its list of tables.
pub(super) enum Opened<'a> {
    Parsed(Box<VectorFont<'a>>),
    Ready(&'a dyn Typeface),
}

impl Opened<'_> {
    pub fn get(&self) -> &dyn Typeface {
        match self {
            Self::Parsed(font) => &**font,
            Self::Ready(font) => *font,
        }
    }
}

fn built_in(name: &str) -> Option<Glyphs> {
    Some(match name {
        PIXEL_FONT => Glyphs::Pixels(&pixel::PIXEL),
        TINY_FONT => Glyphs::Pixels(&pixel::TINY),
        SANS_FONT => Glyphs::Outlines(Arc::new(Cow::Borrowed(include_bytes!(
            "../../fonts/sans.otf"
        )))),
        _ => return None,
    })
}
