//! Layers as a tree, in which several levels are joined into one.

use jamjack_abi::map::{
    Arrangement, CHUNK_SIDE, Chunk, Content, Layer, Object, Projection, Property,
};
use std::collections::BTreeMap;
use std::mem::{discriminant, take};

pub(super) const CHUNK_CELLS: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;

/// Cells by the row and column of their chunk.
pub(super) type Chunks = BTreeMap<[i32; 2], Vec<u32>>;

pub(super) struct Node {
    /// A tile layer's content is empty until the tree is flattened.
    pub layer: Layer,
    pub arrangement: Arrangement,
    pub cells: Chunks,
    pub children: Vec<Node>,
}

pub(super) fn set_cell(chunks: &mut Chunks, [x, y]: [i32; 2], cell: u32) {
    if cell != 0 {
        let position = [y, x].map(|cell| cell.div_euclid(CHUNK_SIDE));
        let chunk = chunks
            .entry(position)
            .or_insert_with(|| vec![0; CHUNK_CELLS]);
        chunk[(y.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + x.rem_euclid(CHUNK_SIDE)) as usize] = cell;
    }
}

/// Adds a level's layers, whose corner is `at`. Each joins one that is already there, if they are alike.
pub(super) fn join(stack: &mut Vec<Node>, level: Vec<Node>, at: [i32; 2]) {
    let mut next = 0;
    for mut node in level {
        let cells = take(&mut node.cells);
        let children = take(&mut node.children);
        let shift = node.move_by(at);
        match stack[next..].iter().position(|other| other.is_like(&node)) {
            Some(skipped) => {
                next += skipped;
                stack[next].absorb(node);
            }
            None => stack.insert(next, node),
        }
        for ([row, column], chunk) in cells {
            for (index, cell) in (0..).zip(chunk) {
                let x = column * CHUNK_SIDE + index % CHUNK_SIDE + shift[0];
                let y = row * CHUNK_SIDE + index / CHUNK_SIDE + shift[1];
                set_cell(&mut stack[next].cells, [x, y], cell);
            }
        }
        join(&mut stack[next].children, children, at);
        next += 1;
    }
}

/// Adds `first` to the id of each object, and to each reference to one.
pub(super) fn renumber(stack: &mut [Node], first: u32) {
    for node in stack {
        for object in node.objects() {
            object.id = object.id.wrapping_add(first);
            for (_, value) in &mut object.properties {
                if let Property::Object(id) = value {
                    *id = id.wrapping_add(first);
                }
            }
        }
        renumber(&mut node.children, first);
    }
}

/// From back to front, with each group just before its layers.
pub(super) fn flatten(stack: Vec<Node>, parent: Option<u32>, flat: &mut Vec<(Layer, Arrangement)>) {
    for mut node in stack {
        if let Content::Tiles(chunks) = &mut node.layer.content {
            chunks.extend(node.cells.into_iter().map(|([y, x], cells)| Chunk {
                position: [x, y],
                cells,
            }));
        }
        let index = flat.len() as u32;
        flat.push((
            Layer {
                parent,
                ..node.layer
            },
            node.arrangement,
        ));
        flatten(node.children, Some(index), flat);
    }
}

impl Node {
    /// A visible layer with no effects.
    pub fn plain(name: &str, content: Content, tile_size: [u32; 2]) -> Self {
        Self {
            layer: Layer {
                id: 0,
                name: name.into(),
                class: String::new(),
                parent: None,
                visible: true,
                opacity: 1.0,
                tint: [255; 4],
                blend: String::new(),
                offset: [0.0; 2],
                parallax: [1.0; 2],
                properties: Vec::new(),
                content,
            },
            arrangement: Arrangement {
                tile_size,
                projection: Projection::Orthogonal,
                decals: None,
            },
            cells: Chunks::new(),
            children: Vec::new(),
        }
    }

    fn objects(&mut self) -> &mut [Object] {
        match &mut self.layer.content {
            Content::Objects { objects, .. } => objects,
            _ => &mut [],
        }
    }

    /// Leaves the offset alone as far as it can. Gives the columns and rows that its cells must move by.
    fn move_by(&mut self, distance: [i32; 2]) -> [i32; 2] {
        let is_orthogonal = self.arrangement.projection == Projection::Orthogonal;
        [0, 1].map(|axis| {
            let side = self.arrangement.tile_size[axis] as i32;
            let left_over = match self.layer.content {
                Content::Group => 0,
                Content::Objects { .. } if is_orthogonal => 0,
                Content::Tiles(_) if is_orthogonal => distance[axis].rem_euclid(side),
                _ => distance[axis],
            };
            let within = distance[axis] - left_over;
            self.layer.offset[axis] += left_over as f32;
            for object in self.objects() {
                object.position[axis] += within as f32;
            }
            for decal in self.arrangement.decals.iter_mut().flatten() {
                decal.area[axis] += within as f32;
            }
            within / side
        })
    }

    fn is_like(&self, other: &Self) -> bool {
        let look = |Self {
                        layer, arrangement, ..
                    }: &Self| {
            let place = (
                layer.offset,
                layer.parallax,
                arrangement.tile_size,
                arrangement.projection,
            );
            (
                discriminant(&layer.content),
                layer.visible,
                layer.opacity,
                layer.tint,
                place,
            )
        };
        self.layer.name == other.layer.name
            && self.layer.blend == other.layer.blend
            && look(self) == look(other)
            && !matches!(self.layer.content, Content::Image { .. })
    }

    fn absorb(&mut self, other: Self) {
        if let (Content::Objects { objects, .. }, Content::Objects { objects: more, .. }) =
            (&mut self.layer.content, other.layer.content)
        {
            objects.extend(more);
        }
        if let Some(more) = other.arrangement.decals {
            self.arrangement.decals.get_or_insert_default().extend(more);
        }
    }
}
