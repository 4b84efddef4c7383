//! A frame's records on the driver's side, and the calls that draw a run of them.
//!
//! The vertex shader fetches each record from a texture. With an instance for each record, a software
//! renderer could not join two triangles into a rectangle.

use crate::Gl;
use crate::programs::Program;
use crate::target::{Area, Texels, Texture};
use anyhow::{Error, Result};
use glow::HasContext;
use jamjack_abi::draw::Record;
use std::ops::Range;

/// The vertex shader also knows this. A record is two texels, and every driver has 2048 by 2048.
pub const RECORDS_PER_ROW: usize = 1024;
/// The vertex shader also knows this. llvmpipe looks for rectangles only in up to 1020 indices at once.
const QUADS_PER_INSTANCE: u32 = 128;
const CORNERS: [u16; 6] = [0, 1, 2, 2, 1, 3];

/// Gives the context the indices that every run is drawn with.
pub fn prepare(gl: &Gl) -> Result<()> {
    unsafe {
        gl.bind_vertex_array(Some(gl.create_vertex_array().map_err(Error::msg)?));
        gl.bind_buffer(
            glow::ELEMENT_ARRAY_BUFFER,
            Some(gl.create_buffer().map_err(Error::msg)?),
        );
    }
    write_indices(gl);
    Ok(())
}

pub fn write_indices(gl: &Gl) {
    let quads = (0..QUADS_PER_INSTANCE as u16).map(|quad| CORNERS.map(|corner| 4 * quad + corner));
    let indices: Vec<_> = quads.collect();
    unsafe {
        gl.buffer_data_u8_slice(
            glow::ELEMENT_ARRAY_BUFFER,
            bytemuck::cast_slice(&indices),
            glow::STATIC_DRAW,
        );
    }
}

pub struct Quads {
    gl: Gl,
    texture: Texture,
    rows: usize,
}

impl Quads {
    pub fn new(gl: &Gl, records: usize) -> Result<Self> {
        let rows = records.div_ceil(RECORDS_PER_ROW).next_power_of_two();
        let size = [2 * RECORDS_PER_ROW as u32, rows as u32];
        Ok(Self {
            gl: gl.clone(),
            texture: Texture::new(gl, size, Texels::Words, glow::NEAREST)?,
            rows,
        })
    }

    /// Makes room for this many records. Those that it held may be lost.
    pub fn reserve(&mut self, records: usize) -> Result<()> {
        if records > self.rows * RECORDS_PER_ROW {
            *self = Self::new(&self.gl, records)?;
        }
        Ok(())
    }

    /// `first` is the start of a row.
    pub fn write(&self, first: usize, records: &[Record]) {
        let (rows, rest) = records.split_at(records.len() - records.len() % RECORDS_PER_ROW);
        for (first, part) in [(first, rows), (first + rows.len(), rest)] {
            if !part.is_empty() {
                let size = [
                    2 * part.len().min(RECORDS_PER_ROW),
                    part.len().div_ceil(RECORDS_PER_ROW),
                ];
                let corner = [0, (first / RECORDS_PER_ROW) as i32];
                let area = Area {
                    corner,
                    size: size.map(|side| side as u32),
                };
                self.texture.write(area, bytemuck::cast_slice(part));
            }
        }
    }

    pub fn bind(&self) {
        self.texture.bind(2);
    }

    /// Draws each record as the corner of a triangle. `program` is the one in use.
    pub fn draw_triangles(&self, program: &Program, Range { start, end }: Range<u32>) {
        program.set("u_first", &[start as f32]);
        unsafe {
            self.gl
                .draw_arrays(glow::TRIANGLES, 0, (end - start) as i32)
        };
    }

    /// `program` is the one in use.
    pub fn draw(&self, program: &Program, Range { start, end }: Range<u32>) {
        let instances = (end - start) / QUADS_PER_INSTANCE;
        let rest = (end - start) % QUADS_PER_INSTANCE;
        for (first, quads, instances) in [
            (start, QUADS_PER_INSTANCE, instances),
            (end - rest, rest, 1),
        ] {
            if quads * instances > 0 {
                program.set("u_first", &[first as f32]);
                let indices = quads as i32 * CORNERS.len() as i32;
                let instances = instances as i32;
                unsafe {
                    self.gl.draw_elements_instanced(
                        glow::TRIANGLES,
                        indices,
                        glow::UNSIGNED_SHORT,
                        0,
                        instances,
                    );
                }
            }
        }
    }
}
