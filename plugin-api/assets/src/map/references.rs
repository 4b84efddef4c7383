//! Following one file's reference to another, within the asset folder.

use super::xml::{self, Element};
use super::{MAX_MAP_BYTES, Reader};
use crate::error::OUTSIDE;
use crate::folder::resolve;
use crate::{AssetError, image};

/// A map's template may use a tileset, whose collision shapes may use a template.
const MAX_CHAIN: usize = 4;

pub(super) fn file(element: &Element, reference: &str) -> Result<String, AssetError> {
    resolve(&element.file, reference).ok_or_else(|| {
        element.error(format!(
            "{reference} {OUTSIDE}; move it inside, and relink it"
        ))
    })
}

impl Reader<'_> {
    /// Parses `file`, which `element` refers to, and gives its outermost element to `read`.
    pub(super) fn follow<T>(
        &mut self,
        element: &Element,
        file: &str,
        root: &str,
        read: impl FnOnce(&mut Self, &Element) -> Result<T, AssetError>,
    ) -> Result<T, AssetError> {
        if self.open.iter().any(|open| open == file) {
            return Err(element.error(format!("{file} refers to itself; detach it in Tiled")));
        }
        if self.open.len() == MAX_CHAIN {
            return Err(element.error(format!(
                "at most {MAX_CHAIN} files may refer to each other in a chain"
            )));
        }
        let bytes = self
            .folder
            .read(file, MAX_MAP_BYTES)
            .map_err(|error| element.error(error))?;
        self.spend(element, bytes.len())?;
        self.open.push(file.into());
        let result = read(self, &xml::parse(file, &bytes, root)?);
        self.open.pop();
        result
    }

    /// An `<image>`'s index in the map's list, and its size. Like Tiled, this trusts the file for the size.
    pub(super) fn image(&mut self, element: &Element) -> Result<(u32, [u16; 2]), AssetError> {
        let source = element.get("source");
        let source =
            source.ok_or_else(|| element.error("this image is embedded; save it as a file"))?;
        let file = file(element, source)?;
        let name = image::keyed_name(&file, element.color("trans")?);
        if let Some(&known) = self.images.get(&name) {
            return Ok(known);
        }
        let size = image::measure(self.folder, &file).map_err(|error| element.error(error))?;
        let image = (self.map.images.len() as u32, size);
        self.images.insert(name.clone(), image);
        self.map.images.push(name);
        Ok(image)
    }
}
