//! Objects, and what they inherit from templates and tiles.

use super::element::{self, Element};
use super::tileset::Numbering;
use super::{Reader, properties, references};
use crate::AssetError;
use jamjack_abi::map::{Object, Shape, TILE_MASK, Text};

pub(super) const PLAIN: Object = Object {
    id: 0,
    name: String::new(),
    class: String::new(),
    position: [0.0; 2],
    size: [0.0; 2],
    rotation: 0.0,
    visible: true,
    opacity: 1.0,
    shape: Shape::Rect,
    properties: Vec::new(),
};

impl Reader<'_> {
    pub(super) fn objects(
        &mut self,
        group: &Element,
        numbering: &Numbering,
    ) -> Result<Vec<Object>, AssetError> {
        let read = |element| {
            let mut object = self.object(element, numbering)?;
            self.inherit_from_tile(element, &mut object)?;
            self.add_defaults(element, &object.class, &mut object.properties)?;
            Ok(object)
        };
        group.children("object").map(read).collect()
    }

    fn object(&mut self, element: &Element, numbering: &Numbering) -> Result<Object, AssetError> {
        let base = match element.get("template") {
            Some(reference) => self.template(element, reference)?,
            None => PLAIN,
        };
        let cell = numbering.cell(&self.map.tiles, element.integer("gid")?.unwrap_or(0));
        let cell = cell.unwrap_or_else(|cause| {
            self.mistake(element.error(cause));
            0
        });
        let shape = match cell {
            0 => shape(element)?.unwrap_or(base.shape),
            cell => Shape::Tile(cell),
        };
        Ok(Object {
            id: element.integer("id")?.unwrap_or(0),
            name: element.get("name").map_or(base.name, String::from),
            class: element.class().map_or(base.class, String::from),
            position: element.pair(["x", "y"], [0.0; 2])?,
            size: element.pair(["width", "height"], base.size)?,
            rotation: element.number("rotation", base.rotation)?,
            visible: element.flag("visible", base.visible),
            opacity: element.number("opacity", base.opacity)?.clamp(0.0, 1.0),
            shape,
            properties: self.properties(element, base.properties)?,
        })
    }

    fn template(&mut self, element: &Element, reference: &str) -> Result<Object, AssetError> {
        let file = references::file(element, reference)?;
        if !self.templates.contains_key(&file) {
            let template = self.follow(element, &file, "template", |reader, root| {
                let numbering = reader.numbering(root)?;
                reader.object(
                    root.child("object")
                        .ok_or_else(|| root.error("it has no object"))?,
                    &numbering,
                )
            })?;
            self.templates
                .insert(file.clone(), template.unwrap_or(PLAIN));
        }
        let object = self.templates[&file].clone();
        let shape = match &object.shape {
            Shape::Polyline(points) | Shape::Polygon(points) => size_of_val(&points[..]),
            Shape::Text(text) => text.text.len() + text.font.len(),
            _ => 0,
        };
        self.spend(
            element,
            shape + object.name.len() + object.class.len() + properties::weight(&object.properties),
        )?;
        Ok(object)
    }

    fn inherit_from_tile(
        &mut self,
        element: &Element,
        object: &mut Object,
    ) -> Result<(), AssetError> {
        let Shape::Tile(cell) = object.shape else {
            return Ok(());
        };
        let tile = &self.map.tiles[(cell & TILE_MASK) as usize - 1];
        for (side, &natural) in object
            .size
            .iter_mut()
            .zip(&tile.rect[2..])
            .filter(|(side, _)| **side == 0.0)
        {
            *side = natural.into();
        }
        if object.class.is_empty() {
            object.class.clone_from(&tile.class);
        }
        properties::fill_in(&mut object.properties, tile.properties.clone());
        self.spend(
            element,
            tile.class.len() + properties::weight(&tile.properties),
        )
    }
}

fn shape(object: &Element) -> Result<Option<Shape>, AssetError> {
    let Some(element) = object
        .children
        .iter()
        .find(|child| child.name != "properties")
    else {
        return Ok(None);
    };
    Ok(match element.name.as_str() {
        "ellipse" => Some(Shape::Ellipse),
        "capsule" => Some(Shape::Capsule),
        "point" => Some(Shape::Point),
        "polyline" => Some(Shape::Polyline(points(element)?)),
        "polygon" => Some(Shape::Polygon(points(element)?)),
        "text" => Some(Shape::Text(text(element)?)),
        _ => None,
    })
}

fn points(element: &Element) -> Result<Vec<[f32; 2]>, AssetError> {
    let read = |text: &str| {
        let point = text
            .split_once(',')
            .and_then(|(x, y)| Some([element::number(x)?, element::number(y)?]));
        point.ok_or_else(|| element.error(format!("\"{text}\" is not a point, such as 4,-2.5")))
    };
    element
        .get("points")
        .unwrap_or_default()
        .split_whitespace()
        .map(read)
        .collect()
}

fn text(element: &Element) -> Result<Text, AssetError> {
    let align = |name| match element.get(name) {
        Some("center") => 0.5,
        Some("right" | "bottom") => 1.0,
        _ => 0.0,
    };
    Ok(Text {
        text: element.text.clone(),
        font: element.string("fontfamily"),
        size: element.number("pixelsize", 16.0)?,
        color: element.color("color")?.unwrap_or([0, 0, 0, 255]),
        wrap: element.flag("wrap", false),
        align: ["halign", "valign"].map(align),
        bold: element.flag("bold", false),
        italic: element.flag("italic", false),
        underline: element.flag("underline", false),
        strikeout: element.flag("strikeout", false),
    })
}
