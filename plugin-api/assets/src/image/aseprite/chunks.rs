//! Reading an Aseprite file's header, frames and chunks. Nothing is unpacked here.

use super::blend::Mode;
use super::document::{
    Cel, Depth, Document, Encoding, Frame, Layer, MAX_PIXELS, Palette, Picture, TileMasks, Tileset,
    area,
};
use super::fields::{Fields, damaged};
use crate::image::tags::Tag;
use crate::image::{MAX_FRAMES, check_size};
use jamjack_abi::assets::{Slice, SliceKey};
use std::collections::BTreeMap;
use std::rc::Rc;

const HEADER_BYTES: usize = 128;
const MAGIC: u16 = 0xa5e0;
const FRAME_MAGIC: u16 = 0xf1fa;

const OLD_PALETTE: u16 = 0x0004;
const SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

const FILE_HAS_OPACITY: u32 = 1;
const FILE_COMPOSES_GROUPS: u32 = 2;
const LAYER_VISIBLE: u16 = 1;
const LAYER_BACKGROUND: u16 = 8;
const LAYER_REFERENCE: u16 = 64;
const TILESET_LINKED: u32 = 1;
const TILESET_EMBEDDED: u32 = 2;
const TILESET_FIRST_IS_EMPTY: u32 = 4;
const SLICE_HAS_CENTER: u32 = 1;
const SLICE_HAS_PIVOT: u32 = 2;
const COLOR_HAS_NAME: u16 = 1;

const TILEMAP_LAYER: u16 = 2;
const RAW_CEL: u16 = 0;
const LINKED_CEL: u16 = 1;
const PACKED_CEL: u16 = 2;
const TILEMAP_CEL: u16 = 3;

const MAX_LAYERS: usize = 1024;
/// The most layers times frames.
const MAX_CELS: usize = 1 << 20;

struct Reader<'a> {
    document: Document<'a>,
    frame_count: usize,
    has_opacity: bool,
    /// What a frame lasts if it does not say.
    milliseconds: u16,
    palette: Rc<Palette>,
    /// Old palette chunks that come with a new one are there only for old programs.
    has_new_palette: bool,
    cels: BTreeMap<usize, Cel>,
    pixels: u64,
}

pub(super) fn read(bytes: &[u8]) -> Result<Document<'_>, String> {
    let mut file = Fields(bytes);
    let mut reader = Reader::new(Fields(file.take(HEADER_BYTES)?))?;
    for _ in 0..reader.frame_count {
        reader.frame(file.block()?)?;
    }
    Ok(reader.document)
}

impl<'a> Reader<'a> {
    fn new(mut header: Fields) -> Result<Self, String> {
        header.take(4)?;
        let magic = header.word()?;
        let frame_count = header.word()?.into();
        if magic != MAGIC || frame_count == 0 {
            return Err(damaged("its header is wrong"));
        }
        let size = header.size()?;
        check_size(size)?;
        let bits = header.word()?;
        let flags = header.dword()?;
        let milliseconds = header.word()?;
        header.take(8)?;
        let clear = header.byte()?;
        let depth = match bits {
            32 => Depth::Rgba,
            16 => Depth::Grey,
            8 => Depth::Indexed { clear },
            _ => return Err(damaged(format!("it has {bits} bits to a pixel"))),
        };
        Ok(Self {
            document: Document {
                size,
                depth,
                composes_groups: flags & FILE_COMPOSES_GROUPS != 0,
                layers: Vec::new(),
                frames: Vec::new(),
                pictures: Vec::new(),
                tilesets: BTreeMap::new(),
                tags: Vec::new(),
                slices: Vec::new(),
            },
            frame_count,
            has_opacity: flags & FILE_HAS_OPACITY != 0,
            milliseconds,
            palette: Rc::new([[0; 4]; 256]),
            has_new_palette: false,
            cels: BTreeMap::new(),
            pixels: 0,
        })
    }

    fn frame(&mut self, mut frame: Fields<'a>) -> Result<(), String> {
        if frame.word()? != FRAME_MAGIC {
            return Err(damaged("a frame's header is wrong"));
        }
        frame.take(2)?;
        let milliseconds = match frame.word()? {
            0 => self.milliseconds,
            own => own,
        };
        frame.take(6)?;
        while !frame.0.is_empty() {
            let mut chunk = frame.block()?;
            match chunk.word()? {
                OLD_PALETTE if !self.has_new_palette => self.old_palette(chunk, |level| level)?,
                SIX_BIT_PALETTE if !self.has_new_palette => {
                    self.old_palette(chunk, |level| level << 2 | level >> 4)?
                }
                PALETTE => self.palette(chunk)?,
                LAYER => self.layer(chunk)?,
                CEL => self.cel(chunk)?,
                TILESET => self.tileset(chunk)?,
                TAGS => self.tags(chunk)?,
                SLICE => self.slice(chunk)?,
                _ => {}
            }
        }
        self.document.frames.push(Frame {
            milliseconds: milliseconds.into(),
            palette: self.palette.clone(),
            cels: std::mem::take(&mut self.cels),
        });
        Ok(())
    }

    fn old_palette(&mut self, mut chunk: Fields, widen: fn(u8) -> u8) -> Result<(), String> {
        let mut index = 0;
        for _ in 0..chunk.word()? {
            index += u32::from(chunk.byte()?);
            // A count of 0 means 256.
            for _ in 0..=chunk.byte()?.wrapping_sub(1) {
                let [red, green, blue] = chunk.array()?.map(widen);
                self.set_color(index, [red, green, blue, 255]);
                index += 1;
            }
        }
        Ok(())
    }

    fn palette(&mut self, mut chunk: Fields) -> Result<(), String> {
        self.has_new_palette = true;
        chunk.take(4)?;
        let changed = chunk.dword()?..=chunk.dword()?;
        chunk.take(8)?;
        for index in changed {
            let flags = chunk.word()?;
            self.set_color(index, chunk.array()?);
            if flags & COLOR_HAS_NAME != 0 {
                chunk.string()?;
            }
        }
        Ok(())
    }

    fn set_color(&mut self, index: u32, color: [u8; 4]) {
        if let Some(entry) = Rc::make_mut(&mut self.palette).get_mut(index as usize) {
            *entry = color;
        }
    }

    fn layer(&mut self, mut chunk: Fields) -> Result<(), String> {
        let layers = &mut self.document.layers;
        if layers.len() >= MAX_LAYERS.min(MAX_CELS / self.frame_count) {
            return Err(format!(
                "the limit is {MAX_LAYERS} layers and {MAX_CELS} cels; flatten it"
            ));
        }
        let flags = chunk.word()?;
        let kind = chunk.word()?;
        let level = chunk.word()?;
        chunk.take(4)?;
        let mode = chunk.word()?;
        let opacity = chunk.byte()?;
        chunk.take(3)?;
        let name = chunk.string()?;
        let mode = Mode::numbered(mode)
            .filter(|_| kind <= TILEMAP_LAYER)
            .ok_or_else(|| {
                format!("the layer \"{name}\" has an unknown kind or blend mode; flatten it")
            })?;
        let parent = layers.iter().rposition(|layer| layer.level < level);
        let background = flags & LAYER_BACKGROUND != 0;
        let grey = self.document.depth == Depth::Grey;
        let is_plain = background || grey && mode.needs_color();
        layers.push(Layer {
            parent,
            level,
            exported: flags & (LAYER_VISIBLE | LAYER_REFERENCE) == LAYER_VISIBLE
                && parent.is_none_or(|parent| layers[parent].exported),
            background,
            mode: if is_plain { Mode::Normal } else { mode },
            opacity: if self.has_opacity && !background {
                opacity
            } else {
                255
            },
            tileset: (kind == TILEMAP_LAYER).then(|| chunk.dword()).transpose()?,
        });
        Ok(())
    }

    fn cel(&mut self, mut chunk: Fields<'a>) -> Result<(), String> {
        let layer = chunk.word()?.into();
        if layer >= self.document.layers.len() {
            return Err(damaged("a cel is on a layer that does not exist"));
        }
        let position = [chunk.short()?, chunk.short()?];
        let opacity = chunk.byte()?;
        let kind = chunk.word()?;
        let z_index = chunk.short()?;
        chunk.take(5)?;
        let picture = if kind == LINKED_CEL {
            let frame = self.document.frames.get(usize::from(chunk.word()?));
            let linked = frame.and_then(|frame| frame.cels.get(&layer));
            linked
                .ok_or_else(|| damaged("a cel is linked to one that does not exist"))?
                .picture
        } else {
            self.picture(kind, chunk)?
        };
        let cel = Cel {
            position,
            opacity,
            z_index,
            picture,
        };
        match self.cels.insert(layer, cel) {
            Some(_) => Err(damaged("a layer has two cels in one frame")),
            None => Ok(()),
        }
    }

    fn picture(&mut self, kind: u16, mut chunk: Fields<'a>) -> Result<usize, String> {
        let size = chunk.size()?;
        self.count_pixels(area(size))?;
        let encoding = match kind {
            RAW_CEL => Encoding::Raw,
            PACKED_CEL => Encoding::Packed,
            TILEMAP_CEL if chunk.word()? == 32 => {
                let masks = TileMasks {
                    id: chunk.dword()?,
                    flip_x: chunk.dword()?,
                    flip_y: chunk.dword()?,
                    flip_diagonal: chunk.dword()?,
                };
                chunk.take(10)?;
                Encoding::Tiles(masks)
            }
            _ => return Err(damaged("a cel is of an unknown kind")),
        };
        self.document.pictures.push(Picture {
            size,
            encoding,
            bytes: chunk.0,
        });
        Ok(self.document.pictures.len() - 1)
    }

    fn tileset(&mut self, mut chunk: Fields<'a>) -> Result<(), String> {
        let id = chunk.dword()?;
        let flags = chunk.dword()?;
        let count = chunk.dword()?;
        let tile_size = chunk.size()?;
        if tile_size.contains(&0) || self.document.tilesets.len() >= MAX_FRAMES {
            return Err(damaged("a tileset is wrong"));
        }
        chunk.take(16)?;
        let name = chunk.string()?;
        if flags & TILESET_LINKED != 0 {
            chunk.take(8)?;
        }
        let mut packed = None;
        if flags & TILESET_EMBEDDED != 0 {
            self.count_pixels(area(tile_size) * u64::from(count))?;
            chunk.take(4)?;
            packed = Some(chunk.0);
        }
        let tileset = Tileset {
            name,
            tile_size,
            count,
            first_is_empty: flags & TILESET_FIRST_IS_EMPTY != 0,
            packed,
        };
        self.document.tilesets.insert(id, tileset);
        Ok(())
    }

    fn count_pixels(&mut self, pixels: u64) -> Result<(), String> {
        self.pixels = self.pixels.saturating_add(pixels);
        if self.pixels > MAX_PIXELS {
            return Err(format!(
                "its layers hold more than {MAX_PIXELS} pixels; flatten or split it"
            ));
        }
        Ok(())
    }

    fn tags(&mut self, mut chunk: Fields) -> Result<(), String> {
        let count = chunk.word()?;
        if self.document.tags.len() + usize::from(count) > MAX_FRAMES {
            return Err(format!("it has more than {MAX_FRAMES} tags; remove some"));
        }
        chunk.take(8)?;
        for _ in 0..count {
            let from = chunk.word()?.into();
            let to = chunk.word()?.into();
            let direction = chunk.byte()?;
            let repeat = chunk.word()?.into();
            chunk.take(10)?;
            self.document.tags.push(Tag {
                name: chunk.string()?,
                from,
                to,
                reverse: direction & 1 != 0,
                ping_pong: direction & 2 != 0,
                repeat,
            });
        }
        Ok(())
    }

    fn slice(&mut self, mut chunk: Fields) -> Result<(), String> {
        if self.document.slices.len() >= MAX_FRAMES {
            return Err(format!("it has more than {MAX_FRAMES} slices; remove some"));
        }
        let count = chunk.dword()?;
        let flags = chunk.dword()?;
        chunk.take(4)?;
        let name = chunk.string()?;
        let mut keys = Vec::new();
        for _ in 0..count {
            keys.push(SliceKey {
                frame: chunk.dword()?,
                rect: chunk.longs()?,
                center: (flags & SLICE_HAS_CENTER != 0)
                    .then(|| chunk.longs())
                    .transpose()?,
                pivot: (flags & SLICE_HAS_PIVOT != 0)
                    .then(|| chunk.longs())
                    .transpose()?,
            });
        }
        self.document.slices.push(Slice { name, keys });
        Ok(())
    }
}
