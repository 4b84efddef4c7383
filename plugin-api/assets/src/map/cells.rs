//! A tile layer's cells, from any of Tiled's encodings into sparse chunks.

use super::element::Element;
use super::stack::{CHUNK_CELLS, Chunks};
use super::tiled::sides;
use super::tileset::Numbering;
use super::{MAX_COORDINATE, Reader};
use crate::AssetError;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use jamjack_abi::map::CHUNK_SIDE;
use ruzstd::decoding::StreamingDecoder;

use std::error::Error;
use std::fmt::Display;
use std::io::Read;

/// A rectangle of cells as the file holds it: a whole layer, or one piece of an infinite one.
struct Block<'a> {
    element: &'a Element,
    corner: [i32; 2],
    size: [u32; 2],
}

impl Reader<'_> {
    pub(super) fn chunks(
        &mut self,
        layer: &Element,
        numbering: &Numbering,
    ) -> Result<Chunks, AssetError> {
        let Some(data) = layer.child("data") else {
            return Ok(Chunks::new());
        };
        let blocks = blocks(layer, data)?;
        // All are counted before any is unpacked, so that a refusal is quick.
        let touched = blocks.iter().map(Block::chunks_touched).sum::<u64>();
        self.spend_cells(layer, touched.saturating_mul(CHUNK_CELLS as u64))?;
        let mut chunks = Chunks::new();
        for block in blocks {
            let failed = |cause: &dyn Display| {
                block
                    .element
                    .error(format!("layer \"{}\": {cause}", layer.string("name")))
            };
            let written = block.decode(data).map_err(|cause| failed(&cause))?;
            if let Some(cause) = self.scatter(&block, &written, numbering, &mut chunks) {
                self.mistake(failed(&cause));
            }
        }
        Ok(chunks)
    }

    /// Leaves out the tiles that are unknown, and describes the first of them.
    fn scatter(
        &self,
        block: &Block,
        written: &[u32],
        numbering: &Numbering,
        chunks: &mut Chunks,
    ) -> Option<String> {
        let mut unknown = None;
        let mut latest = (0, 0);
        for (y, mut row) in (block.corner[1]..).zip(written.chunks(block.size[0] as usize)) {
            let mut x = block.corner[0];
            while !row.is_empty() {
                let [column, line] = [x, y].map(|cell| cell.rem_euclid(CHUNK_SIDE));
                let run;
                (run, row) = row.split_at(row.len().min((CHUNK_SIDE - column) as usize));
                if run.iter().any(|&cell| cell != 0) {
                    let position = [y, x].map(|cell| cell.div_euclid(CHUNK_SIDE));
                    let chunk = chunks
                        .entry(position)
                        .or_insert_with(|| vec![0; CHUNK_CELLS]);
                    for ((x, &cell), slot) in (x..)
                        .zip(run)
                        .zip(&mut chunk[(line * CHUNK_SIDE + column) as usize..])
                    {
                        if cell != latest.0 {
                            let known = numbering.cell(&self.map.tiles, cell);
                            if let (Err(cause), None) = (&known, &unknown) {
                                unknown = Some(format!("column {x}, row {y}: {cause}"));
                            }
                            latest = (cell, known.unwrap_or(0));
                        }
                        *slot = latest.1;
                    }
                }
                x += run.len() as i32;
            }
        }
        unknown
    }
}

fn blocks<'a>(layer: &Element, data: &'a Element) -> Result<Vec<Block<'a>>, AssetError> {
    let size = |element| sides(element, ["width", "height"], MAX_COORDINATE);
    if data.child("tile").is_some() || !data.text.trim().is_empty() {
        return Ok(vec![Block {
            element: data,
            corner: [0, 0],
            size: size(layer)?,
        }]);
    }
    let block = |element: &'a Element| {
        let corner: [i32; 2] = [element.required("x")?, element.required("y")?];
        if corner
            .iter()
            .any(|cell| cell.unsigned_abs() > MAX_COORDINATE)
        {
            return Err(element.error(format!(
                "tiles may be at most {MAX_COORDINATE} cells from the origin"
            )));
        }
        Ok(Block {
            element,
            corner,
            size: size(element)?,
        })
    };
    data.children("chunk").map(block).collect()
}

impl Block<'_> {
    fn chunks_touched(&self) -> u64 {
        let span = |axis: usize| {
            self.corner[axis].rem_euclid(CHUNK_SIDE) as u64 + u64::from(self.size[axis])
        };
        span(0).div_ceil(CHUNK_SIDE as u64) * span(1).div_ceil(CHUNK_SIDE as u64)
    }

    /// `data` names the encoding.
    fn decode(&self, data: &Element) -> Result<Vec<u32>, Box<dyn Error>> {
        let [width, height] = self.size.map(|side| side as usize);
        let number = |(index, text): (usize, &str)| {
            let [x, y] = [
                self.corner[0] + (index % width) as i32,
                self.corner[1] + (index / width) as i32,
            ];
            text.parse()
                .map_err(|_| format!("column {x}, row {y}: \"{text}\" is not a tile's number"))
        };
        // One cell more than is due is enough to tell that there are too many.
        let most = width * height + 1;
        let text = &self.element.text;
        let cells: Vec<u32> = match data.get("encoding") {
            None => {
                let numbers = self
                    .element
                    .children("tile")
                    .map(|tile| tile.get("gid").unwrap_or("0"));
                numbers.enumerate().map(number).collect::<Result<_, _>>()?
            }
            Some("csv") => {
                let numbers = text.trim().split_terminator(',').map(str::trim_ascii);
                numbers
                    .take(most)
                    .enumerate()
                    .map(number)
                    .collect::<Result<_, _>>()?
            }
            Some("base64") => unpack(text, data.get("compression"), most)?,
            Some(other) => {
                return Err(format!("the encoding \"{other}\" is unknown; save it as CSV").into());
            }
        };
        if cells.len() != width * height {
            let amount = if cells.len() < most { "few" } else { "many" };
            return Err(format!(
                "there are too {amount} cells for {width} columns and {height} rows"
            )
            .into());
        }
        Ok(cells)
    }
}

fn unpack(text: &str, compression: Option<&str>, most: usize) -> Result<Vec<u32>, Box<dyn Error>> {
    let packed = BASE64_STANDARD.decode(text.split_ascii_whitespace().collect::<String>())?;
    let reader: Box<dyn Read> = match compression {
        None => Box::new(&packed[..]),
        Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
        Some("zstd") => Box::new(StreamingDecoder::new(&packed[..])?),
        Some(other) => {
            return Err(
                format!("the compression \"{other}\" is unknown; save it with zlib").into(),
            );
        }
    };
    let mut bytes = Vec::new();
    reader.take(most as u64 * 4).read_to_end(&mut bytes)?;
    Ok(bytes
        .as_chunks()
        .0
        .iter()
        .map(|&cell| u32::from_le_bytes(cell))
        .collect())
}
