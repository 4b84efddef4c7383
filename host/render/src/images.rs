//! A game's images and shaders, which all of its frames share.

use crate::atlas::Atlas;
use crate::mipmaps::Mipmaps;
use crate::regions::RegionTable;
use crate::styles::Shaders;
use crate::{Renderer, Uploads};
use anyhow::Result;

pub struct Images {
    pub atlas: Atlas,
    pub mipmaps: Mipmaps,
    pub regions: RegionTable,
    pub shaders: Shaders,
}

impl Images {
    pub fn new(renderer: &Renderer, filter: u32) -> Result<Self> {
        Ok(Self {
            atlas: Atlas::new(renderer, filter)?,
            mipmaps: Mipmaps::default(),
            regions: RegionTable::new(&renderer.gl)?,
            shaders: Shaders::default(),
        })
    }

    pub fn upload(
        &mut self,
        Uploads {
            images,
            patches,
            shaders,
            ..
        }: Uploads,
    ) -> Result<()> {
        for (number, program) in shaders {
            self.shaders.put(number, program);
        }
        let mut outcome = Ok(());
        for (number, pixels) in images {
            self.mipmaps.forget(number, &mut self.atlas);
            match pixels {
                Some(pixels) => outcome = outcome.and(self.atlas.put(number, pixels)),
                None => self.atlas.remove(number),
            }
        }
        for patch in patches {
            self.mipmaps.forget(patch.image, &mut self.atlas);
            self.atlas.patch(patch);
        }
        outcome
    }

    /// Goes on with another context.
    pub fn move_to(&mut self, renderer: &Renderer) -> Result<()> {
        self.regions = RegionTable::new(&renderer.gl)?;
        self.shaders.forget_context();
        self.atlas.move_to(renderer)
    }
}
