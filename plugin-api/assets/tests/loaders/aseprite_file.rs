//! Writes Aseprite files, by the format's specification.

use crate::project::zlib;

pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = 8;
pub const REFERENCE: u16 = 64;
pub const GROUP: u16 = 1;
pub const TILEMAP: u16 = 2;
pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;

pub fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn longs(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

/// Chunks, frames and the file all start with their length and a number.
pub fn sized(kind: u16, body: &[u8]) -> Vec<u8> {
    [
        dwords(&[body.len() as u32 + 6]),
        words(&[kind]),
        body.into(),
    ]
    .concat()
}

pub struct Sprite {
    pub size: [u16; 2],
    pub bits: u16,
    pub composes_groups: bool,
    pub clear_index: u8,
    pub pixel_ratio: [u8; 2],
}

pub const DOT: Sprite = Sprite {
    size: [1, 1],
    bits: 32,
    composes_groups: false,
    clear_index: 0,
    pixel_ratio: [1, 1],
};

impl Sprite {
    /// Each frame is a list of chunks.
    pub fn file(&self, frames: &[&[Vec<u8>]]) -> Vec<u8> {
        let flags = if self.composes_groups { 3 } else { 1 };
        let [width, height] = self.size;
        let mut body = words(&[frames.len() as u16, width, height, self.bits, flags]);
        body.resize(122, 0);
        body[22] = self.clear_index;
        body[28..30].copy_from_slice(&self.pixel_ratio);
        for chunks in frames {
            let header = words(&[chunks.len() as u16, 100, 0, 0, 0]);
            body.extend(sized(0xf1fa, &[header, chunks.concat()].concat()));
        }
        sized(0xa5e0, &body)
    }
}

pub struct Layer {
    pub flags: u16,
    pub kind: u16,
    pub level: u16,
    pub mode: u16,
    pub opacity: u8,
}

pub const LAYER: Layer = Layer {
    flags: VISIBLE,
    kind: 0,
    level: 0,
    mode: 0,
    opacity: 255,
};

impl Layer {
    pub fn chunk(&self) -> Vec<u8> {
        let mut body = words(&[self.flags, self.kind, self.level, 0, 0, self.mode]);
        body.extend([self.opacity, 0, 0, 0]);
        body.extend(string("ink"));
        if self.kind == TILEMAP {
            body.extend(dwords(&[0]));
        }
        sized(0x2004, &body)
    }
}

pub struct Cel {
    pub layer: u16,
    pub position: [i16; 2],
    pub opacity: u8,
    pub z_index: i16,
}

pub fn on(layer: u16) -> Cel {
    Cel {
        layer,
        position: [0, 0],
        opacity: 255,
        z_index: 0,
    }
}

impl Cel {
    fn chunk(&self, kind: u16, contents: &[Vec<u8>]) -> Vec<u8> {
        let [x, y] = self.position.map(i16::cast_unsigned);
        let mut body = words(&[self.layer, x, y]);
        body.push(self.opacity);
        body.extend(words(&[kind, self.z_index.cast_unsigned()]));
        body.extend([0; 5]);
        body.extend(contents.concat());
        sized(0x2005, &body)
    }

    pub fn dot(&self, color: [u8; 4]) -> Vec<u8> {
        self.chunk(0, &[words(&[1, 1]), color.into()])
    }

    pub fn pixels(&self, size: [u16; 2], bytes: &[u8]) -> Vec<u8> {
        self.chunk(2, &[words(&size), zlib(bytes)])
    }

    pub fn linked(&self, frame: u16) -> Vec<u8> {
        self.chunk(1, &[words(&[frame])])
    }

    pub fn row_of_tiles(&self, cells: &[u32]) -> Vec<u8> {
        let size = words(&[cells.len() as u16, 1, 32]);
        let masks = dwords(&[FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL]);
        self.chunk(3, &[size, masks, vec![0; 10], zlib(&dwords(cells))])
    }
}

/// An empty tile and this one, which is 2x2. With none, the tiles are in another file.
pub fn tileset(tile: Option<[[u8; 4]; 4]>) -> Vec<u8> {
    let flags = if tile.is_some() { 6 } else { 5 };
    let mut body = [dwords(&[0, flags, 2]), words(&[2, 2, 1]), vec![0; 14]].concat();
    body.extend(string("bricks"));
    match tile {
        Some(tile) => {
            let packed = zlib(&[&[0; 16], tile.as_flattened()].concat());
            body.extend(dwords(&[packed.len() as u32]));
            body.extend(packed);
        }
        None => body.extend(dwords(&[0, 0])),
    }
    sized(0x2023, &body)
}

pub fn palette(first: u32, colors: &[[u8; 4]]) -> Vec<u8> {
    let end = first + colors.len() as u32;
    let mut body = dwords(&[end, first, end - 1, 0, 0]);
    for color in colors {
        body.extend(words(&[0]));
        body.extend(color);
    }
    sized(0x2019, &body)
}

/// Each key is a frame and bounds, then a centre if `flags` has 1, and a pivot if it has 2.
pub fn slice(name: &str, flags: i32, keys: &[&[i32]]) -> Vec<u8> {
    let header = longs(&[keys.len() as i32, flags, 0]);
    sized(
        0x2022,
        &[header, string(name), longs(&keys.concat())].concat(),
    )
}
