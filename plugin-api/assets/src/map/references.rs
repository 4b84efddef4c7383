//! Following one file's reference to another, within the asset folder.

use super::element::Element;
use super::{MAX_MAP_BYTES, Reader, json, xml};
use crate::error::OUTSIDE;
use crate::folder::resolve;
use crate::{AssetError, image, strip_extension};

/// A world's map may use a template with a tileset, whose collision shapes may use a template.
const MAX_CHAIN: usize = 5;
const JSON_EXTENSIONS: &[&str] = &["tmj", "tsj", "tj", "json"];

pub(super) fn file(element: &Element, reference: &str) -> Result<String, AssetError> {
    resolve(&element.file, reference).ok_or_else(|| {
        element.error(format!(
            "{reference} {OUTSIDE}; move it inside, and relink it"
        ))
    })
}

/// A path up to and with its last slash.
pub(super) fn folder_of(file: &str) -> &str {
    file.trim_end_matches(|character| character != '/')
}

/// Parses a file from Tiled, which must hold a `root`.
pub(super) fn parse(file: &str, bytes: &[u8], root: &str) -> Result<Element, AssetError> {
    if JSON_EXTENSIONS
        .iter()
        .any(|extension| strip_extension(file, extension).is_some())
    {
        json::parse(file, bytes, root)
    } else {
        xml::parse(file, bytes, root)
    }
}

impl Reader<'_> {
    /// Whether a file that `element` refers to is there. If not, that is a mistake.
    fn has(&mut self, element: &Element, file: &str) -> Result<bool, AssetError> {
        match self.folder.open(file, u64::MAX) {
            Ok(_) => Ok(true),
            Err(error) if error.is_outside() => Err(element.error(error)),
            Err(error) => {
                self.mistake(element.error(format!("{error}; restore it, or relink it")));
                Ok(false)
            }
        }
    }

    /// None if the file is missing.
    pub(super) fn read(
        &mut self,
        element: &Element,
        file: &str,
    ) -> Result<Option<Vec<u8>>, AssetError> {
        if !self.has(element, file)? {
            return Ok(None);
        }
        let bytes = self
            .folder
            .read(file, MAX_MAP_BYTES)
            .map_err(|error| element.error(error))?;
        self.spend(element, bytes.len())?;
        Ok(Some(bytes))
    }

    /// Parses `file`, which `element` refers to, and gives its outermost element to `read`.
    pub(super) fn follow<T>(
        &mut self,
        element: &Element,
        file: &str,
        root: &str,
        read: impl FnOnce(&mut Self, &Element) -> Result<T, AssetError>,
    ) -> Result<Option<T>, AssetError> {
        if self.open.iter().any(|open| open == file) {
            return Err(element.error(format!("{file} refers to itself; detach it in Tiled")));
        }
        if self.open.len() == MAX_CHAIN {
            return Err(element.error(format!(
                "at most {MAX_CHAIN} files may refer to each other in a chain"
            )));
        }
        let Some(bytes) = self.read(element, file)? else {
            return Ok(None);
        };
        self.open.push(file.into());
        let result = read(self, &parse(file, &bytes, root)?);
        self.open.pop();
        result.map(Some)
    }

    /// As [`picture_file`](Self::picture_file), for an `<image>`.
    pub(super) fn image(
        &mut self,
        element: &Element,
    ) -> Result<Option<(u32, [u16; 2])>, AssetError> {
        let source = element.get("source");
        let source =
            source.ok_or_else(|| element.error("this image is embedded; save it as a file"))?;
        self.picture_file(element, source, element.color("trans")?)
    }

    /// An image's index in the map's list, and its size. Like Tiled, this trusts the file for the size.
    pub(super) fn picture_file(
        &mut self,
        element: &Element,
        source: &str,
        key: Option<[u8; 4]>,
    ) -> Result<Option<(u32, [u16; 2])>, AssetError> {
        let file = file(element, source)?;
        let name = image::keyed_name(&file, key);
        if let Some(&known) = self.images.get(&name) {
            return Ok(Some(known));
        }
        if !self.has(element, &file)? {
            return Ok(None);
        }
        let size = image::measure(self.folder, &file).map_err(|error| element.error(error))?;
        let image = (self.map.images.len() as u32, size);
        self.images.insert(name.clone(), image);
        self.map.images.push(name);
        Ok(Some(image))
    }
}
