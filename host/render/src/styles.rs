//! A game's shaders on the driver's side, and the pictures and values that a style gives one.

use crate::Renderer;
use crate::atlas::Atlas;
use crate::layers::Layers;
use crate::programs::{FIRST_PICTURE_UNIT, Program, Shader};
use crate::table::{Style, Table};
use crate::target::Texture;
use anyhow::Result;
use jamjack_abi::compose::{MAX_VALUES, picture};
use jamjack_api::glam::{UVec2, Vec2};
use jamjack_assets::shader;
use rustc_hash::FxHashMap;
use std::rc::Rc;

struct GameShader {
    source: shader::Program,
    /// The last version that the driver took.
    compiled: Option<Rc<Program>>,
    is_new: bool,
}

#[derive(Default)]
pub struct Shaders(FxHashMap<u32, GameShader>);

impl Shaders {
    pub fn put(&mut self, number: u32, source: shader::Program) {
        let compiled = self.0.remove(&number).and_then(|old| old.compiled);
        self.0.insert(
            number,
            GameShader {
                source,
                compiled,
                is_new: true,
            },
        );
    }

    pub fn forget_context(&mut self) {
        for shader in self.0.values_mut() {
            shader.compiled = None;
            shader.is_new = true;
        }
    }

    pub fn source(&self, number: u32) -> Option<&shader::Program> {
        Some(&self.0.get(&number)?.source)
    }

    /// Compiles a shader unless that has been tried, and returns whether it did. One that the driver refuses
    /// stays as it was.
    pub fn compile(&mut self, renderer: &Renderer, number: u32) -> Result<bool> {
        let Some(shader) = self.0.get_mut(&number).filter(|shader| shader.is_new) else {
            return Ok(false);
        };
        shader.is_new = false;
        shader.compiled = Some(Program::styled(&renderer.gl, &shader.source.text)?.into());
        Ok(true)
    }

    /// Makes a shader the one in use, if it has ever compiled.
    pub fn select(&self, number: u32) -> Option<Rc<Program>> {
        self.0
            .get(&number)?
            .compiled
            .clone()
            .inspect(|program| program.select())
    }
}

/// Everything that a style's pictures can be.
pub struct Sources<'a> {
    pub atlas: &'a Atlas,
    /// Those of the regions.
    pub places: &'a [[f32; 4]],
    pub layers: &'a Layers,
    pub table: &'a Table,
    /// The layer that is being drawn, which cannot be read too.
    pub target: u32,
}

/// A picture, as a shader reads it.
pub struct Binding<'a> {
    pub texture: &'a Texture,
    /// The picture's top left corner and its size, in texture coordinates.
    rect: [f32; 4],
    /// What a region's coordinates span of that.
    span: Vec2,
}

/// A texture that was drawn into has its top row last.
const UPSIDE_DOWN: [f32; 4] = [0.0, 1.0, 1.0, -1.0];

impl Sources<'_> {
    /// Binds a style's pictures and sets its values, for `program`, which is in use. Returns false if its
    /// source is not to be had.
    pub fn bind(&self, style: &Style, program: &Program) -> bool {
        let mut rects = [[0.0; 4]; 5];
        for ((&word, rect), unit) in style
            .pictures
            .iter()
            .zip(&mut rects)
            .zip(FIRST_PICTURE_UNIT..)
        {
            let binding = self.find(word);
            if unit == FIRST_PICTURE_UNIT {
                match &binding {
                    Some(source) => program.set("u_source_span", &source.span.to_array()),
                    None if word == picture::BACKDROP => {
                        *rect = UPSIDE_DOWN;
                        continue;
                    }
                    None => return false,
                }
            }
            *rect = binding
                .as_ref()
                .filter(|_| word != 0 || unit == FIRST_PICTURE_UNIT)
                .map_or([0.0; 4], |it| it.rect);
            binding.map_or(&self.atlas.page, |it| it.texture).bind(unit);
        }
        program.set_vectors("u_rects[0]", &rects);
        let mut values = [[0.0; 4]; MAX_VALUES];
        let mut is_set = [0.0; MAX_VALUES];
        for &(slot, value) in &self.table.values[style.values.clone()] {
            values[slot] = value;
            is_set[slot] = 1.0;
        }
        program.set_vectors("u_values[0]", &values);
        program.set_vectors("u_is_set[0]", is_set.as_chunks().0);
        true
    }

    fn find(&self, word: u32) -> Option<Binding<'_>> {
        let number = word & 0xffff;
        let span = UVec2::from(self.atlas.size()).as_vec2();
        let rect = match word - number {
            picture::LAYER if number != self.target => {
                return Some(Binding {
                    texture: &self.layers.get(number)?.texture,
                    rect: UPSIDE_DOWN,
                    span: self.table.layer(number)?.size,
                });
            }
            picture::REGION => {
                let [left, top, width, height] = *self.places.get(number as usize)?;
                [left / span.x, top / span.y, width / span.x, height / span.y]
            }
            0 => [0.0, 0.0, 1.0, 1.0],
            _ => return None,
        };
        Some(Binding {
            texture: &self.atlas.page,
            rect,
            span,
        })
    }
}

/// The program for a style that has no shader.
pub fn unshaded(renderer: &Renderer) -> Result<Rc<Program>> {
    renderer.programs.select(Shader::Styled)
}
