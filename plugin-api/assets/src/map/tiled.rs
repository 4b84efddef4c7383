//! One map from Tiled: its grid, and then its parts.

use super::element::Element;
use super::stack::Node;
use super::{MAX_COORDINATE, Reader};
use crate::AssetError;
use jamjack_abi::assets::MAX_IMAGE_SIDE;
use jamjack_abi::map::Projection;

impl Reader<'_> {
    pub(super) fn tiled_map(&mut self, root: &Element) -> Result<Vec<Node>, AssetError> {
        let infinite = root.flag("infinite", false);
        let [width, height] = if infinite {
            [0, 0]
        } else {
            sides(root, ["width", "height"], MAX_COORDINATE)?
        };
        let order = root.string("renderorder");
        self.projection = projection(root)?;
        self.map.class = root.string("class");
        self.map.cells = [0, 0, width as i32, height as i32];
        self.map.tile_size = tile_size(root)?;
        self.map.infinite = infinite;
        self.map.reverse_order = [order.starts_with("left"), order.ends_with("up")];
        self.map.background = root.color("backgroundcolor")?;
        self.map.parallax_origin = root.pair(["parallaxoriginx", "parallaxoriginy"], [0.0; 2])?;
        self.map.properties = self.classed_properties(root, root.get("class"))?;
        let numbering = self.numbering(root)?;
        self.layers(root, None, &numbering)
    }
}

fn projection(root: &Element) -> Result<Projection, AssetError> {
    let staggered = |side| Projection::Staggered {
        columns: root.get("staggeraxis") == Some("x"),
        even: root.get("staggerindex") == Some("even"),
        side,
    };
    match root.get("orientation").unwrap_or("orthogonal") {
        "orthogonal" => Ok(Projection::Orthogonal),
        "isometric" => Ok(Projection::Isometric {
            rows: root.required("height")?,
        }),
        "staggered" => Ok(staggered(None)),
        "hexagonal" => Ok(staggered(Some(
            root.integer::<u16>("hexsidelength")?.unwrap_or(0).into(),
        ))),
        other => Err(root.error(format!(
            "this map is {other}; make it orthogonal, isometric, staggered or hexagonal"
        ))),
    }
}

pub(super) fn tile_size(element: &Element) -> Result<[u32; 2], AssetError> {
    sides(element, ["tilewidth", "tileheight"], MAX_IMAGE_SIDE)
}

pub(super) fn sides(
    element: &Element,
    [width, height]: [&str; 2],
    most: u32,
) -> Result<[u32; 2], AssetError> {
    let side = |name| match element.required(name)? {
        side if (1..=most).contains(&side) => Ok(side),
        side => Err(element.error(format!("{name} is {side}, and it must be from 1 to {most}"))),
    };
    Ok([side(width)?, side(height)?])
}
