//! One of Tiled's files as a tree in the shape of its XML, whose errors give a line and column.

use crate::{AssetError, text};
use std::fmt::Display;
use std::rc::Rc;
use std::str::FromStr;

pub(super) const MAX_DEPTH: usize = 64;
pub(super) const MAX_ELEMENTS: usize = 1 << 20;
pub(super) const MAX_ATTRIBUTES: usize = 64;
/// Further than this from 0, a length is a mistake, and sums of them could overflow.
const MAX_NUMBER: f32 = 1e9;

#[derive(Default)]
pub(super) struct Element {
    pub name: String,
    pub children: Vec<Element>,
    pub text: String,
    pub file: Rc<str>,
    pub attributes: Vec<(String, String)>,
    pub place: Option<(usize, usize)>,
}

impl Element {
    /// Stands for a whole file, as the source of errors and references.
    pub fn whole(file: &str) -> Self {
        Self {
            file: file.into(),
            ..Self::default()
        }
    }

    pub fn error(&self, cause: impl Display) -> AssetError {
        AssetError {
            place: self.place,
            ..AssetError::new(&self.file, cause)
        }
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn children<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// An attribute, which may be empty.
    pub fn raw(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.as_str())
    }

    /// An attribute that is not empty.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.raw(name).filter(|value| !value.is_empty())
    }

    pub fn string(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().into()
    }

    /// Tiled has saved this under two names.
    pub fn class(&self) -> Option<&str> {
        self.get("class").or(self.get("type"))
    }

    /// An attribute read by `read`. `expected` completes "it must be".
    pub fn read<T>(
        &self,
        name: &str,
        expected: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, AssetError> {
        let wrong = |value| self.error(format!("{name} is \"{value}\", and it must be {expected}"));
        self.get(name)
            .map(|value| read(value).ok_or_else(|| wrong(value)))
            .transpose()
    }

    pub fn integer<T: FromStr>(&self, name: &str) -> Result<Option<T>, AssetError> {
        self.read(name, "a whole number of a sensible size", |value| {
            value.parse().ok()
        })
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T, AssetError> {
        self.integer(name)?
            .ok_or_else(|| self.error(format!("this <{}> has no {name}", self.name)))
    }

    pub fn number(&self, name: &str, default: f32) -> Result<f32, AssetError> {
        Ok(self
            .read(name, "a number of a sensible size", number)?
            .unwrap_or(default))
    }

    pub fn pair(&self, [x, y]: [&str; 2], default: [f32; 2]) -> Result<[f32; 2], AssetError> {
        Ok([self.number(x, default[0])?, self.number(y, default[1])?])
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.get(name)
            .map_or(default, |value| !matches!(value, "0" | "false"))
    }

    pub fn color(&self, name: &str) -> Result<Option<[u8; 4]>, AssetError> {
        self.read(name, "#rrggbb or #aarrggbb", color)
    }
}

pub(super) fn number(text: &str) -> Option<f32> {
    text.parse()
        .ok()
        .filter(|number: &f32| number.abs() <= MAX_NUMBER)
}

/// Tiled writes alpha first.
pub(super) fn color(text: &str) -> Option<[u8; 4]> {
    let mut color = text::hex_color(text)?;
    if text.trim_start_matches('#').len() == 8 {
        color.rotate_left(1);
    }
    Some(color)
}
