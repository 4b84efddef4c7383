//! The textures that a frame's layers are drawn into.

use crate::Gl;
use crate::table::Table;
use crate::target::{Area, Output, Target};
use anyhow::Result;
use jamjack_abi::compose::MAX_LAYERS;

pub struct Layers {
    gl: Gl,
    filter: u32,
    /// By their numbers.
    targets: Vec<Option<Target>>,
    /// A copy of what a shader is drawn over, for each of the last few sizes of target.
    backdrops: [Option<Target>; 3],
}

impl Layers {
    pub fn new(gl: &Gl, filter: u32) -> Self {
        Self {
            gl: gl.clone(),
            filter,
            targets: (0..=MAX_LAYERS).map(|_| None).collect(),
            backdrops: Default::default(),
        }
    }

    /// Gives each of a frame's layers a cleared texture, and frees the rest.
    pub fn prepare(&mut self, table: &Table) -> Result<()> {
        for (slot, number) in self.targets.iter_mut().zip(0..) {
            slot.take_if(|_| table.layer(number).is_none());
        }
        for layer in &table.layers {
            let target = Target::fit(
                &mut self.targets[layer.number as usize],
                &self.gl,
                layer.pixels,
            )?;
            target.texture.filter(self.filter);
            crate::clear(
                &self.gl,
                target.output(),
                target.output().area(),
                layer.color,
            );
        }
        Ok(())
    }

    pub fn get(&self, number: u32) -> Option<&Target> {
        self.targets.get(number as usize)?.as_ref()
    }

    /// Copies an area of `output`. It leaves another framebuffer bound.
    pub fn copy_backdrop(
        &mut self,
        output: Output,
        area: Area,
        is_smooth: bool,
    ) -> Result<&Target> {
        let fits = |slot: &Option<Target>| {
            slot.as_ref()
                .is_some_and(|target| target.output().size == area.size)
        };
        let index = self
            .backdrops
            .iter()
            .position(fits)
            .unwrap_or(self.backdrops.len() - 1);
        self.backdrops[..=index].rotate_right(1);
        let copy = Target::fit(&mut self.backdrops[0], &self.gl, area.size)?;
        copy.texture
            .filter(if is_smooth { glow::LINEAR } else { self.filter });
        output.blit(&self.gl, area, copy.output(), copy.output().area());
        Ok(copy)
    }
}
