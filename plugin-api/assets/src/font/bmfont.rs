//! AngelCode's BMFont, in its text, XML and binary forms.

use super::MAX_FONT_BYTES;
use super::bitmap::{BitmapFont, BitmapGlyph, load_page};
use crate::error::OUTSIDE;
use crate::folder::resolve;
use crate::{AssetError, Folder, text};
use bmfont_rs::{Char, LoadSettings};

const MAX_PAGES: usize = 16;

pub(crate) fn read(folder: &Folder, file: &str) -> Result<BitmapFont, AssetError> {
    let bytes = folder.read(file, MAX_FONT_BYTES)?;
    let failed = |cause: String| AssetError::new(file, cause);
    // Many exporters miscount, or add lines of their own.
    let settings = LoadSettings::default()
        .ignore_counts()
        .ignore_invalid_tags();
    let font = if bytes.starts_with(b"BMF") {
        bmfont_rs::binary::from_bytes_ext(&bytes, &settings)
    } else {
        match text::decode(file, &bytes)?.trim_start() {
            xml if xml.starts_with('<') => bmfont_rs::xml::from_str_ext(xml, &settings),
            lines => bmfont_rs::text::from_str_ext(lines, &settings),
        }
    };
    let font = font.map_err(|error| {
        failed(format!(
            "this cannot be read as a BMFont ({error}); export it again"
        ))
    })?;
    if font.pages.len() > MAX_PAGES {
        return Err(failed(format!("a font may have at most {MAX_PAGES} pages")));
    }
    let load = |page: &String| {
        let page = resolve(file, page)
            .ok_or_else(|| failed(format!("{page} {OUTSIDE}; move it inside")))?;
        load_page(folder, &page).map_err(|error| failed(error.to_string()))
    };
    let pages = font.pages.iter().map(load).collect::<Result<Vec<_>, _>>()?;
    let common = font.common;
    let cut = |(character, listed): (char, &Char)| {
        let page = pages.get(usize::from(listed.page));
        let pixels =
            page.and_then(|page| page.cut([listed.x, listed.y, listed.width, listed.height]));
        let mut pixels = pixels
            .ok_or_else(|| format!("{character:?} is outside its page; export the font again"))?;
        // A packed font has other glyphs in each channel.
        if let Some(channel) = [4, 2, 1, 8]
            .iter()
            .position(|&bit| common.packed && u8::from(listed.chnl) == bit)
        {
            pixels
                .rgba
                .as_chunks_mut::<4>()
                .0
                .iter_mut()
                .for_each(|pixel| *pixel = [255, 255, 255, pixel[channel]]);
        }
        let offset = [
            listed.xoffset.into(),
            i32::from(listed.yoffset) - i32::from(common.base),
        ];
        Ok((
            character,
            BitmapGlyph {
                advance: listed.xadvance.into(),
                offset,
                pixels,
            },
        ))
    };
    let glyphs = font
        .chars
        .iter()
        .filter_map(|listed| Some((char::from_u32(listed.id)?, listed)));
    let kerning = font.kernings.iter().filter_map(|pair| {
        Some((
            char::from_u32(pair.first)?,
            char::from_u32(pair.second)?,
            pair.amount,
        ))
    });
    let size = Some(font.info.size.unsigned_abs())
        .filter(|&size| size > 0)
        .unwrap_or(common.line_height);
    BitmapFont::new(
        [size, common.base, common.line_height],
        glyphs.map(cut),
        kerning.collect(),
    )
    .map_err(failed)
}
