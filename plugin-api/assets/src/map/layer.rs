//! Layers, and what they take from their groups.

use super::Reader;
use super::element::Element;
use super::stack::{Chunks, Node};
use super::tileset::Numbering;
use crate::AssetError;
use jamjack_abi::map::{Arrangement, Content, Layer};
use std::array;

impl Reader<'_> {
    /// The layers of a map, or of `group`.
    pub(super) fn layers(
        &mut self,
        owner: &Element,
        group: Option<&Layer>,
        numbering: &Numbering,
    ) -> Result<Vec<Node>, AssetError> {
        let mut nodes = Vec::new();
        for element in &owner.children {
            let mut cells = Chunks::new();
            let content = match element.name.as_str() {
                "layer" => {
                    cells = self.chunks(element, numbering)?;
                    Content::Tiles(Vec::new())
                }
                "objectgroup" => Content::Objects {
                    objects: self.objects(element, numbering)?,
                    top_down: element.get("draworder") != Some("index"),
                },
                "imagelayer" => self.picture(element)?,
                "group" => Content::Group,
                _ => continue,
            };
            let mut layer = self.layer(element, content)?;
            if let Some(group) = group {
                inherit(&mut layer, group);
            }
            let arrangement = Arrangement {
                tile_size: self.map.tile_size,
                projection: self.projection,
                decals: None,
            };
            let children = self.layers(element, Some(&layer), numbering)?;
            nodes.push(Node {
                layer,
                arrangement,
                cells,
                children,
            });
        }
        Ok(nodes)
    }

    fn layer(&mut self, element: &Element, content: Content) -> Result<Layer, AssetError> {
        // Before Tiled 0.15, an image layer's offset was its x and y.
        let old_offset = if element.name == "imagelayer" {
            element.pair(["x", "y"], [0.0; 2])?
        } else {
            [0.0; 2]
        };
        Ok(Layer {
            id: element.integer("id")?.unwrap_or(0),
            name: element.string("name"),
            class: element.string("class"),
            parent: None,
            visible: element.flag("visible", true),
            opacity: element.number("opacity", 1.0)?.clamp(0.0, 1.0),
            tint: element.color("tintcolor")?.unwrap_or([255; 4]),
            blend: element.string("mode"),
            offset: element.pair(["offsetx", "offsety"], old_offset)?,
            parallax: element.pair(["parallaxx", "parallaxy"], [1.0; 2])?,
            properties: self.classed_properties(element, element.get("class"))?,
            content,
        })
    }

    fn picture(&mut self, element: &Element) -> Result<Content, AssetError> {
        let chosen = element
            .child("image")
            .filter(|image| image.raw("source") != Some(""));
        let (image, size) = chosen
            .map(|image| self.image(image))
            .transpose()?
            .flatten()
            .unzip();
        let repeat = ["repeatx", "repeaty"].map(|name| element.flag(name, false));
        Ok(Content::Image {
            image,
            size: size.unwrap_or_default(),
            repeat,
        })
    }
}

fn inherit(layer: &mut Layer, group: &Layer) {
    layer.visible &= group.visible;
    layer.opacity *= group.opacity;
    layer.tint = array::from_fn(|i| {
        ((u16::from(layer.tint[i]) * u16::from(group.tint[i]) + 127) / 255) as u8
    });
    layer.offset = array::from_fn(|axis| layer.offset[axis] + group.offset[axis]);
    layer.parallax = array::from_fn(|axis| layer.parallax[axis] * group.parallax[axis]);
}
