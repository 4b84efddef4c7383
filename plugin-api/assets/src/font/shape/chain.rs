//! A font and its fallbacks, ready for shaping.

use crate::font::face::{Face, Glyphs, Opened};
use crate::{AssetError, Folder};

use std::rc::Rc;
use std::sync::Arc;

pub(super) struct Shaper {
    pub name: String,
    pub face: Rc<Face>,
    /// If it is an OpenType font.
    pub font: Option<harfrust::Font>,
}

/// A font in a chain.
pub(super) struct Link<'a> {
    pub shaper: &'a Shaper,
    pub typeface: Opened<'a>,
    pub scale: f32,
}

impl Shaper {
    pub fn open(folder: &Folder, name: &str) -> Result<Rc<Self>, AssetError> {
        folder.cached(name, || {
            let face = Face::open(folder, name)?;
            let font = match &face.glyphs {
                Glyphs::Outlines(bytes) => {
                    harfrust::Font::new(bytes.clone() as Arc<dyn AsRef<[u8]> + Send + Sync>, 0)
                }
                Glyphs::Pixels(_) | Glyphs::Bitmap(_) => None,
            };
            Ok(Self {
                name: name.into(),
                face,
                font,
            })
        })
    }
}

impl<'a> Link<'a> {
    pub fn new(shaper: &'a Shaper, is_fallback: bool) -> Result<Self, AssetError> {
        Ok(Self {
            shaper,
            typeface: shaper.face.typeface()?,
            scale: if is_fallback {
                shaper.face.fallback_scale
            } else {
                1.0
            },
        })
    }

    pub fn has(&self, character: char) -> bool {
        self.typeface.get().advance(character).is_some()
    }
}

/// The font of this name, and then its fallbacks. Their own fallbacks are not followed.
pub(super) fn open(folder: &Folder, name: &str) -> Result<Vec<Rc<Shaper>>, AssetError> {
    let first = Shaper::open(folder, name)?;
    std::iter::once(&first.name)
        .chain(&first.face.fallbacks)
        .map(|name| Shaper::open(folder, name))
        .collect()
}
