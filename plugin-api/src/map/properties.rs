//! Tiled's custom properties.

use crate::Color;
use jamjack_abi::map::{self as raw, Property};

/// The custom properties of a map, a layer, a tile or an object. A member of a class is `"outer.member"`.
///
/// Each getter gives nothing if the property is absent or of another type.
///
/// ```
/// # fn read(door: &jamjack_api::map::Object) {
/// let speed = door.properties.float("speed").unwrap_or(1.0);
/// let locked = door.properties.bool("locked");
/// # }
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub(super) raw::Properties);

impl Properties {
    fn get(&self, name: &str) -> Option<&Property> {
        self.0
            .binary_search_by(|(known, _)| known.as_str().cmp(name))
            .ok()
            .map(|index| &self.0[index].1)
    }

    /// The name of each, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// Whether there is one of this name.
    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Whether a bool is there and ticked.
    pub fn bool(&self, name: &str) -> bool {
        self.get(name) == Some(&Property::Bool(true))
    }

    /// An int.
    pub fn int(&self, name: &str) -> Option<i32> {
        let &Property::Int(value) = self.get(name)? else {
            return None;
        };
        value.try_into().ok()
    }

    /// A float or an int.
    pub fn float(&self, name: &str) -> Option<f32> {
        match *self.get(name)? {
            Property::Float(value) => Some(value as f32),
            Property::Int(value) => Some(value as f32),
            _ => None,
        }
    }

    /// A string, or a file's path, which serves as the name of an asset.
    pub fn text(&self, name: &str) -> Option<&str> {
        let (Property::Text(text) | Property::File(text)) = self.get(name)? else {
            return None;
        };
        Some(text)
    }

    /// A colour.
    pub fn color(&self, name: &str) -> Option<Color> {
        let &Property::Color(bytes) = self.get(name)? else {
            return None;
        };
        Some(Color::from_bytes(bytes))
    }

    /// The id of an object, for [`Map::object_by_id`](super::Map::object_by_id).
    pub fn object(&self, name: &str) -> Option<u32> {
        let &Property::Object(id) = self.get(name)? else {
            return None;
        };
        Some(id)
    }
}
