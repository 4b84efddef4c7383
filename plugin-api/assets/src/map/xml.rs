//! Tiled's XML, as a tree of bounded size and depth.

use super::element::{Element, MAX_ATTRIBUTES, MAX_DEPTH, MAX_ELEMENTS};
use crate::{AssetError, text};
use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use std::error::Error;
use std::rc::Rc;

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
            place: Some(self.place),
        });
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        if let Some(element) = self.open.last_mut() {
            element.text += text;
        }
    }
}
