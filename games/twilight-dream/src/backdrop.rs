//! The layers of cloud and ruin behind the world. Each repeats on a tile of its own.

use jamjack_api::prelude::*;
use serde::Deserialize;
use std::rc::Rc;

/// backdrop.ron, which says what each field means.
#[derive(Deserialize)]
pub struct Backdrop {
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    #[serde(default)]
    pub arenas: Vec<String>,
    pub stuff: LayerKind,
    pub distance: f32,
    pub opacity: f32,
    pub parallax: Vec2,
    #[serde(default)]
    pub wind: f32,
    pub tile: Vec2,
    pub pieces: Vec<(String, Vec2, f32)>,
}

#[derive(Clone, Copy, Deserialize)]
pub enum LayerKind {
    Cloud,
    /// Cloud that is there only while the sky is overcast.
    Weather,
    Ruin,
}

impl Backdrop {
    pub fn read(assets: &Assets) -> Rc<Self> {
        assets.checked_data("backdrop", |backdrop: Self, _| {
            let sound = backdrop
                .layers
                .iter()
                .all(|layer| layer.tile.min_element() >= 100.0);
            if sound {
                Ok(backdrop)
            } else {
                Err("make each side of a tile at least 100".into())
            }
        })
    }

    /// Slides each layer for a camera that has moved by `pan`.
    pub fn scroll(&self, scrolls: &mut Vec<Vec2>, pan: Vec2) {
        scrolls.resize(self.layers.len(), Vec2::ZERO);
        for (scroll, layer) in scrolls.iter_mut().zip(&self.layers) {
            *scroll =
                (*scroll + pan * layer.parallax + Vec2::X * layer.wind).rem_euclid(layer.tile);
        }
    }
}
