//! The picture that stands for a standalone game.

use crate::picture;
use anyhow::Result;
use image::RgbaImage;
use image::imageops::{self, FilterType};
use jamjack_abi::assets::kind;
use jamjack_assets::manifest::COVER;
use jamjack_assets::{Folder, IMAGE_EXTENSIONS, Pixels};
use jamjack_native::LoaderProcess;
use jamjack_native::game_files::GameFiles;
use jamjack_player::assets::Loader;
use jamjack_player::task::Cancel;

const ICON: &str = "icon";

/// A square.
pub struct Icon(RgbaImage);

impl Icon {
    /// The middle of the game's image called `icon`, or else of its cover. With neither it is Jamjack's.
    pub fn of(game: &GameFiles) -> Result<Self> {
        let folder = Folder::new(&game.assets);
        for name in [ICON, COVER] {
            if let Some(file) = folder.find(name, IMAGE_EXTENSIONS)? {
                let (image, _) =
                    LoaderProcess::new(&game.assets, Cancel::default()).asset(kind::IMAGE, file);
                if let Some(icon) = image?.first_frame().and_then(Self::from_middle) {
                    return Ok(icon);
                }
            }
        }
        Self::jamjack()
    }

    pub fn jamjack() -> Result<Self> {
        Ok(Self(image::load_from_memory(picture::ICON)?.into_rgba8()))
    }

    fn from_middle(
        Pixels {
            size: [width, height],
            rgba,
        }: Pixels,
    ) -> Option<Self> {
        let side = Some(width.min(height)).filter(|&side| side > 0)?;
        let whole = RgbaImage::from_vec(width, height, rgba)?;
        let middle =
            imageops::crop_imm(&whole, (width - side) / 2, (height - side) / 2, side, side);
        Some(Self(middle.to_image()))
    }

    pub fn png(&self, side: u32) -> Result<Vec<u8>> {
        // A small icon is most likely pixel art.
        let filter = if side >= 2 * self.0.width() {
            FilterType::Nearest
        } else {
            FilterType::CatmullRom
        };
        let rgba = imageops::resize(&self.0, side, side, filter).into_vec();
        picture::encode_png(&Pixels {
            size: [side; 2],
            rgba,
        })
    }
}
