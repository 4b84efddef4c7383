//! Tiled's JSON, as the tree that the same file's XML would give.

use super::element::{Element, MAX_ATTRIBUTES, MAX_DEPTH, MAX_ELEMENTS};
use crate::{AssetError, text};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::error::Error;
use std::rc::Rc;

type Fields<'a> = BTreeMap<String, &'a RawValue>;
type Outcome<T> = Result<T, Box<dyn Error>>;

/// Reads any editor's JSON file. `what` completes "this cannot be read as".
pub(super) fn read<'a, T: Deserialize<'a>>(
    file: &str,
    bytes: &'a [u8],
    what: &str,
) -> Result<T, AssetError> {
    serde_json::from_str(text::decode(file, bytes)?).map_err(|cause| {
        AssetError::new(
            file,
            format!("this cannot be read as {what} ({cause}); save it again"),
        )
    })
}

/// Parses a file that holds a `root`: a map, a tileset, a template or a project.
pub(super) fn parse(file: &str, bytes: &[u8], root: &str) -> Result<Element, AssetError> {
    let value = read(file, bytes, "Tiled's JSON")?;
    let mut converter = Converter {
        file: file.into(),
        start: bytes.as_ptr().addr(),
        breaks: (0..bytes.len()).filter(|&at| bytes[at] == b'\n').collect(),
        elements: 0,
        place: (1, 1),
    };
    let element = converter.convert(root, value, 0).map_err(|cause| {
        let (line, column) = converter.place;
        AssetError::new(
            file,
            format!("this cannot be read as Tiled's JSON ({cause}); save it again"),
        )
        .at(line, column)
    })?;
    match element.get("type") {
        Some(other) if other != root => {
            Err(element.error(format!("expected a Tiled {root}, not a {other}")))
        }
        _ => Ok(element),
    }
}

struct Converter {
    file: Rc<str>,
    /// The address of the file's text, which every raw value is a part of.
    start: usize,
    /// Where its lines end.
    breaks: Vec<usize>,
    elements: usize,
    /// Of the latest element.
    place: (usize, usize),
}

impl Converter {
    fn open(&mut self, name: &str, value: &RawValue, depth: usize) -> Outcome<Element> {
        let at = value.get().as_ptr().addr() - self.start;
        let line = self.breaks.partition_point(|&end| end < at);
        self.place = (
            line + 1,
            self.breaks[..line].last().map_or(at + 1, |end| at - end),
        );
        self.elements += 1;
        if self.elements > MAX_ELEMENTS || depth >= MAX_DEPTH {
            return Err(format!("the limit is {MAX_ELEMENTS} elements, {MAX_DEPTH} deep").into());
        }
        Ok(Element {
            name: name.into(),
            file: self.file.clone(),
            place: Some(self.place),
            ..Element::default()
        })
    }

    fn convert(&mut self, name: &str, value: &RawValue, depth: usize) -> Outcome<Element> {
        let mut element = self.open(name, value, depth)?;
        let fields: Fields = open(value)?;
        for (key, value) in fields
            .iter()
            .filter(|(key, _)| *key != "data")
            .take(MAX_ATTRIBUTES)
        {
            element
                .attributes
                .extend(scalar(value)?.map(|text| (key.to_lowercase(), text)));
        }
        for (key, value) in &fields {
            self.add_children(&mut element, key, value, depth + 1)?;
        }
        match name {
            "layer" => finish_layer(&mut element)?,
            "text" => element.text = element.string("text"),
            _ => {}
        }
        Ok(element)
    }

    /// Adds whatever XML has as elements in place of one field.
    fn add_children(
        &mut self,
        owner: &mut Element,
        key: &str,
        value: &RawValue,
        depth: usize,
    ) -> Outcome<()> {
        let child = match (key, value.get()) {
            (_, "null" | "false") => return Ok(()),
            ("layers" | "objects" | "tilesets" | "tiles" | "chunks", _) => {
                owner
                    .children
                    .extend(self.list(key.trim_end_matches('s'), value, depth)?);
                return Ok(());
            }
            ("propertyTypes", _) => {
                owner
                    .children
                    .extend(self.list("propertytype", value, depth)?);
                return Ok(());
            }
            ("tileset" | "object" | "objectgroup" | "tileoffset" | "text", text)
                if text.starts_with('{') =>
            {
                self.convert(key, value, depth)?
            }
            ("ellipse" | "capsule" | "point", _) => self.open(key, value, depth)?,
            ("animation", _) => Element {
                children: self.list("frame", value, depth)?,
                ..self.open(key, value, depth)?
            },
            ("properties" | "members", _) => self.properties(value, depth)?,
            ("polygon" | "polyline", _) => Element {
                attributes: vec![("points".into(), points(value)?)],
                ..self.open(key, value, depth)?
            },
            ("image", _) => {
                let attributes = [("source", "image"), ("trans", "transparentcolor")];
                let attributes = attributes
                    .map(|(to, from)| (to.into(), owner.string(from)))
                    .into();
                Element {
                    attributes,
                    ..self.open(key, value, depth)?
                }
            }
            // A list of numbers, less its brackets, is CSV.
            ("data", text) => {
                owner.text = scalar(value)?.unwrap_or_else(|| text.trim_matches(['[', ']']).into());
                return Ok(());
            }
            ("value", text) if text.starts_with('{') => self.properties(value, depth)?,
            ("value", text) if text.starts_with('[') => {
                owner.children.extend(self.list("item", value, depth)?);
                return Ok(());
            }
            _ => return Ok(()),
        };
        owner.children.push(child);
        Ok(())
    }

    fn list(&mut self, name: &str, value: &RawValue, depth: usize) -> Outcome<Vec<Element>> {
        let items: Vec<&RawValue> = open(value)?;
        items
            .into_iter()
            .map(|item| self.convert(name, item, depth))
            .collect()
    }

    /// From a list of properties, or from a class's members, which are bare values.
    fn properties(&mut self, value: &RawValue, depth: usize) -> Outcome<Element> {
        let mut list = self.open("properties", value, depth)?;
        if value.get().starts_with('[') {
            list.children = self.list("property", value, depth + 1)?;
            return Ok(list);
        }
        for (name, value) in open::<Fields>(value)? {
            let mut member = self.open("property", value, depth + 1)?;
            member.attributes = vec![
                ("name".into(), name),
                ("value".into(), scalar(value)?.unwrap_or_default()),
                ("jsontype".into(), type_of(value).into()),
            ];
            self.add_children(&mut member, "value", value, depth + 2)?;
            list.children.push(member);
        }
        Ok(list)
    }
}

/// Names a layer for its type, and gathers a tile layer's cells into a `<data>`.
fn finish_layer(layer: &mut Element) -> Outcome<()> {
    match layer.get("type") {
        Some("tilelayer") => {}
        Some(other @ ("objectgroup" | "imagelayer" | "group")) => {
            layer.name = other.into();
            return Ok(());
        }
        _ => return Err("a layer is of no known type".into()),
    }
    let data = Element {
        name: "data".into(),
        children: layer
            .children
            .extract_if(.., |child| child.name == "chunk")
            .collect(),
        text: std::mem::take(&mut layer.text),
        file: layer.file.clone(),
        attributes: vec![
            (
                "encoding".into(),
                layer.get("encoding").unwrap_or("csv").into(),
            ),
            ("compression".into(), layer.string("compression")),
        ],
        place: layer.place,
    };
    layer.children.push(data);
    Ok(())
}

fn open<'a, T: Deserialize<'a>>(value: &'a RawValue) -> serde_json::Result<T> {
    serde_json::from_str(value.get())
}

/// A string, a number or a bool, as an attribute would have it.
fn scalar(value: &RawValue) -> serde_json::Result<Option<String>> {
    match value.get().as_bytes()[0] {
        b'"' => open(value),
        b'{' | b'[' | b'n' => Ok(None),
        _ => Ok(Some(value.get().into())),
    }
}

/// The type of property that a bare value looks like.
fn type_of(value: &RawValue) -> &'static str {
    match value.get().as_bytes()[0] {
        b'"' | b'n' => "string",
        b'{' => "class",
        b'[' => "list",
        b't' | b'f' => "bool",
        _ if value.get().parse::<i64>().is_ok() => "int",
        _ => "float",
    }
}

fn points(value: &RawValue) -> serde_json::Result<String> {
    #[derive(Deserialize)]
    struct Point {
        x: f32,
        y: f32,
    }
    let points: Vec<Point> = open(value)?;
    Ok(points
        .iter()
        .map(|Point { x, y }| format!("{x},{y} "))
        .collect())
}
