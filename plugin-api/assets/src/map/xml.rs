//! An XML file as a tree of bounded size and depth, whose errors give a line and column.

use crate::{AssetError, text};
use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use std::error::Error;
use std::fmt::Display;
use std::rc::Rc;
use std::str::FromStr;

const MAX_DEPTH: usize = 64;
const MAX_ELEMENTS: usize = 1 << 20;
const MAX_ATTRIBUTES: usize = 64;
/// Further than this from 0, a length is a mistake, and sums of them could overflow.
const MAX_NUMBER: f32 = 1e9;

pub(super) struct Element {
    pub name: String,
    pub children: Vec<Element>,
    pub text: String,
    pub file: Rc<str>,
    attributes: Vec<(String, String)>,
    place: (usize, usize),
}

/// Parses a file whose outermost element is named `root`.
pub(super) fn parse(file: &str, bytes: &[u8], root: &str) -> Result<Element, AssetError> {
    let text = text::decode(file, bytes)?;
    let mut parser = Parser {
        file: file.into(),
        open: Vec::new(),
        elements: 0,
        place: (1, 1),
    };
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    loop {
        let start = reader.buffer_position() as usize;
        let step = reader
            .read_event()
            .map_err(Box::from)
            .and_then(|event| parser.step(event));
        match step {
            Ok(None) => parser.advance(&text.as_bytes()[start..reader.buffer_position() as usize]),
            Ok(Some(element)) if element.name == root => return Ok(element),
            Ok(Some(element)) => {
                return Err(
                    element.error(format!("expected a Tiled <{root}>, not <{}>", element.name))
                );
            }
            Err(cause) => {
                let cause = format!(
                    "this cannot be read as Tiled's XML ({cause}); save it again as .tmx, .tsx or .tx"
                );
                return Err(AssetError::new(file, cause).at(parser.place.0, parser.place.1));
            }
        }
    }
}

struct Parser {
    file: Rc<str>,
    open: Vec<Element>,
    elements: usize,
    place: (usize, usize),
}

impl Parser {
    fn advance(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let (line, column) = self.place;
            let starts_character = byte & 0xc0 != 0x80;
            self.place = if byte == b'\n' {
                (line + 1, 1)
            } else {
                (line, column + usize::from(starts_character))
            };
        }
    }

    /// Gives the outermost element when it closes.
    fn step(&mut self, event: Event) -> Result<Option<Element>, Box<dyn Error>> {
        match event {
            Event::Start(tag) => self.start(&tag)?,
            Event::End(_) => {
                let element = self.open.pop().ok_or("a tag closes that was not open")?;
                match self.open.last_mut() {
                    Some(parent) => parent.children.push(element),
                    None => return Ok(Some(element)),
                }
            }
            Event::Text(text) => self.add_text(&text.xml10_content()),
            Event::GeneralRef(name) => self.add_text(&unescape(&format!("&{};", &*name))?),
            Event::CData(text) => self.add_text(&text.xml10_content()),
            Event::Eof => return Err("it ends early".into()),
            _ => {}
        }
        Ok(None)
    }

    fn start(&mut self, tag: &BytesStart) -> Result<(), Box<dyn Error>> {
        self.elements += 1;
        if self.elements > MAX_ELEMENTS || self.open.len() == MAX_DEPTH {
            return Err(format!("the limit is {MAX_ELEMENTS} elements, {MAX_DEPTH} deep").into());
        }
        let mut attributes = Vec::new();
        for attribute in tag.attributes().take(MAX_ATTRIBUTES) {
            let attribute = attribute?;
            attributes.push((
                attribute.key.0.into(),
                attribute.normalized_value(XmlVersion::default())?.into(),
            ));
        }
        self.open.push(Element {
            name: tag.name().0.into(),
            children: Vec::new(),
            text: String::new(),
            file: self.file.clone(),
            attributes,
            place: self.place,
        });
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        if let Some(element) = self.open.last_mut() {
            element.text += text;
        }
    }
}

impl Element {
    pub fn error(&self, cause: impl Display) -> AssetError {
        AssetError::new(&self.file, cause).at(self.place.0, self.place.1)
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
