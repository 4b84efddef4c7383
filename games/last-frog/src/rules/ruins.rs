//! The dead city: one block of obstacles, repeated without end.

use jamjack_api::prelude::*;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ruins {
    /// The side of the block, which is also that of the ground's picture.
    pub block: f32,
    pub props: Vec<Prop>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    pub sprite: String,
    pub radius: f32,
    /// Where its light is from its foot, and the colour.
    #[serde(default)]
    pub light: Option<(Vec2, Color)>,
    pub places: Vec<Vec2>,
}

impl Ruins {
    /// The copy of each obstacle that is nearest to `center`.
    pub fn around(&self, center: Vec2) -> impl Iterator<Item = (&Prop, Circle)> {
        self.props.iter().flat_map(move |prop| {
            prop.places.iter().map(move |&place| {
                let blocks_away = ((center - place) / self.block + 0.5).floor();
                (
                    prop,
                    Circle::new(place + blocks_away * self.block, prop.radius),
                )
            })
        })
    }
}
