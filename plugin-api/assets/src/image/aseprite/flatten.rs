//! Drawing a frame's cels in the order, and with the blending, of Aseprite's export.

use super::blend::{Rgba, blend, scale};
use super::document::{
    Cel, Depth, Document, Encoding, Frame, Layer, MAX_PIXELS, Palette, TileMasks, Tileset, area,
};
use super::fields::{Fields, damaged, inflate};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

/// The most pixels drawn in flattening a file, since a linked cel or a tile is stored once and drawn often.
const MAX_DRAWN_PIXELS: u64 = 4 * MAX_PIXELS;
const CELL_BYTES: usize = 4;

pub(super) struct Flattener<'a> {
    document: &'a Document<'a>,
    /// The layers directly within each group, and within none. If groups are not composed, all are in none.
    members: BTreeMap<Option<usize>, Vec<usize>>,
    /// The pictures that have been unpacked.
    pictures: BTreeMap<usize, Cow<'a, [u8]>>,
    /// The tilesets that have been unpacked.
    tiles: BTreeMap<u32, Vec<u8>>,
}

impl<'a> Flattener<'a> {
    pub fn new(document: &'a Document<'a>) -> Result<Self, String> {
        check_work(document)?;
        let mut members = BTreeMap::<_, Vec<_>>::new();
        for (index, layer) in document.layers.iter().enumerate() {
            let group = layer.parent.filter(|_| document.composes_groups);
            members.entry(group).or_default().push(index);
        }
        Ok(Self {
            document,
            members,
            pictures: BTreeMap::new(),
            tiles: BTreeMap::new(),
        })
    }

    pub fn flatten(&mut self, frame: &Frame) -> Result<Vec<Rgba>, String> {
        self.group(None, frame, &groups_shown(self.document, frame))
    }

    fn group(
        &mut self,
        group: Option<usize>,
        frame: &Frame,
        groups_shown: &[bool],
    ) -> Result<Vec<Rgba>, String> {
        let document = self.document;
        let mut canvas = vec![[0; 4]; area(document.size) as usize];
        for index in self.order(group, frame) {
            let layer = &document.layers[index];
            if groups_shown[index] {
                let inner = self.group(Some(index), frame, groups_shown)?;
                for (below, above) in canvas.iter_mut().zip(inner) {
                    *below = blend(layer.mode, *below, above, layer.opacity);
                }
            } else if let Some(cel) = frame.cels.get(&index).filter(|_| layer.exported) {
                let mut brush = Brush {
                    canvas: &mut canvas,
                    document,
                    palette: &frame.palette,
                    layer,
                    opacity: scale(cel.opacity, layer.opacity),
                };
                self.draw(&mut brush, cel)?;
            }
        }
        Ok(canvas)
    }

    /// A group's layers from back to front. A z-index counts hidden and empty layers too, wins a tie, and
    /// takes nothing behind the background.
    fn order(&self, group: Option<usize>, frame: &Frame) -> Vec<usize> {
        let members = self.members.get(&group).into_iter().flatten().copied();
        let mut placed = Vec::from_iter((0_i32..).zip(members));
        placed.sort_by_key(|(place, layer)| {
            let z_index = i32::from(frame.cels.get(layer).map_or(0, |cel| cel.z_index));
            let in_front = !self.document.layers[*layer].background;
            (in_front, place + z_index, z_index)
        });
        placed.into_iter().map(|(_, layer)| layer).collect()
    }

    fn draw(&mut self, brush: &mut Brush, cel: &Cel) -> Result<(), String> {
        let document = self.document;
        let picture = &document.pictures[cel.picture];
        let count = area(picture.size) as usize;
        let depth = document.depth.bytes();
        let bytes = unpacked(&mut self.pictures, cel.picture, || match picture.encoding {
            Encoding::Raw => Fields(picture.bytes).take(count * depth).map(Cow::from),
            Encoding::Packed => inflate(picture.bytes, count * depth).map(Cow::from),
            Encoding::Tiles(_) => inflate(picture.bytes, count * CELL_BYTES).map(Cow::from),
        })?;
        let position = cel.position.map(i64::from);
        let Encoding::Tiles(masks) = picture.encoding else {
            brush.stamp(bytes, picture.size, position, Flips::default());
            return Ok(());
        };

        let (id, tileset) = tileset_of(document, brush.layer)?;
        let packed = tileset.packed.ok_or_else(|| {
            format!(
                "the tileset \"{}\" is kept in another file; save it within this one, or export a PNG",
                tileset.name
            )
        })?;
        let tile_bytes = area(tileset.tile_size) * depth as u64;
        let tiles = unpacked(&mut self.tiles, id, || {
            inflate(packed, (tile_bytes * u64::from(tileset.count)) as usize)
        })?;
        for (index, cell) in (0..).zip(bytes.as_chunks::<CELL_BYTES>().0) {
            let cell = u32::from_le_bytes(*cell);
            let tile = cell & masks.id;
            if tile >= tileset.count || tile == 0 && tileset.first_is_empty {
                continue;
            }
            let place = [index % picture.size[0], index / picture.size[0]];
            let corner = [0, 1].map(|axis| {
                position[axis] + i64::from(place[axis]) * i64::from(tileset.tile_size[axis])
            });
            let pixels = &tiles[(u64::from(tile) * tile_bytes) as usize..];
            brush.stamp(pixels, tileset.tile_size, corner, Flips::of(cell, masks));
        }
        Ok(())
    }
}

fn unpacked<K: Ord + Copy, V>(
    known: &mut BTreeMap<K, V>,
    key: K,
    unpack: impl FnOnce() -> Result<V, String>,
) -> Result<&V, String> {
    Ok(match known.entry(key) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => entry.insert(unpack()?),
    })
}

fn tileset_of<'a>(document: &'a Document, layer: &Layer) -> Result<(u32, &'a Tileset<'a>), String> {
    layer
        .tileset
        .and_then(|id| Some((id, document.tilesets.get(&id)?)))
        .ok_or_else(|| damaged("a tilemap has no tileset"))
}

/// For each layer, whether it is a group that needs a canvas of its own in this frame.
fn groups_shown(document: &Document, frame: &Frame) -> Vec<bool> {
    let mut shown = vec![false; document.layers.len()];
    if document.composes_groups {
        for (index, layer) in document.layers.iter().enumerate().rev() {
            let draws = shown[index] || layer.exported && frame.cels.contains_key(&index);
            if let Some(parent) = layer.parent {
                shown[parent] |= draws;
            }
        }
    }
    shown
}

/// Bounds the time and the memory that flattening takes, before any is spent.
fn check_work(document: &Document) -> Result<(), String> {
    let canvas = area(document.size);
    let mut drawn = 0_u64;
    for frame in &document.frames {
        for (&layer, cel) in &frame.cels {
            let layer = &document.layers[layer];
            let picture = &document.pictures[cel.picture];
            let pixels_each = match picture.encoding {
                _ if !layer.exported => 0,
                Encoding::Tiles(_) => area(tileset_of(document, layer)?.1.tile_size),
                _ => 1,
            };
            drawn = drawn.saturating_add(area(picture.size) * pixels_each);
        }
        let shown = document.layers.iter().zip(groups_shown(document, frame));
        let mut depths = Vec::<u64>::new();
        for (layer, is_shown) in shown {
            let depth = layer.parent.map_or(1, |parent| depths[parent] + 1);
            depths.push(depth);
            if is_shown && depth * canvas > MAX_PIXELS {
                return Err("its groups are nested too deep for its size; flatten some".into());
            }
            drawn = drawn.saturating_add(u64::from(is_shown) * canvas);
        }
    }
    if drawn > MAX_DRAWN_PIXELS {
        return Err(format!(
            "its layers draw more than {MAX_DRAWN_PIXELS} pixels; flatten or split it"
        ));
    }
    Ok(())
}

#[derive(Clone, Copy, Default)]
struct Flips {
    x: bool,
    y: bool,
    diagonal: bool,
}

impl Flips {
    fn of(cell: u32, masks: TileMasks) -> Self {
        Self {
            x: cell & masks.flip_x != 0,
            y: cell & masks.flip_y != 0,
            diagonal: cell & masks.flip_diagonal != 0,
        }
    }

    /// Which pixel of a tile shows at a place. One that is not square loses what turns out of its cell.
    fn source(self, [x, y]: [i64; 2], [width, height]: [i64; 2]) -> Option<usize> {
        let x = if self.x { width - 1 - x } else { x };
        let y = if self.y { height - 1 - y } else { y };
        let [x, y] = if self.diagonal { [y, x] } else { [x, y] };
        (x < width && y < height).then(|| (y * width + x) as usize)
    }
}

/// Draws one cel.
struct Brush<'a> {
    canvas: &'a mut [Rgba],
    document: &'a Document<'a>,
    palette: &'a Palette,
    layer: &'a Layer,
    opacity: u8,
}

impl Brush<'_> {
    fn stamp(&mut self, pixels: &[u8], size: [u32; 2], corner: [i64; 2], flips: Flips) {
        let size = size.map(i64::from);
        let canvas = self.document.size.map(i64::from);
        let span = |axis: usize| corner[axis].max(0)..(corner[axis] + size[axis]).min(canvas[axis]);
        if span(0).is_empty() {
            return;
        }
        for y in span(1) {
            for x in span(0) {
                let source = flips.source([x - corner[0], y - corner[1]], size);
                if let Some(color) = source.and_then(|index| self.color(pixels, index)) {
                    let below = &mut self.canvas[(y * canvas[0] + x) as usize];
                    *below = blend(self.layer.mode, *below, color, self.opacity);
                }
            }
        }
    }

    fn color(&self, pixels: &[u8], index: usize) -> Option<Rgba> {
        match self.document.depth {
            Depth::Rgba => Some(pixels.as_chunks().0[index]),
            Depth::Grey => {
                let [level, alpha] = pixels.as_chunks().0[index];
                Some([level, level, level, alpha])
            }
            Depth::Indexed { clear } => (pixels[index] != clear || self.layer.background)
                .then(|| self.palette[usize::from(pixels[index])]),
        }
    }
}
