//! The colours of one hour of the night, and the few that never change.

use jamjack_api::prelude::*;
use serde::Deserialize;

pub const INK: Color = Color::hex(0x160d2e);
pub const CREAM: Color = Color::hex(0xfff4e0);
pub const AMBER: Color = Color::hex(0xffc266);
pub const EMBER: Color = Color::hex(0xff7a3c);
/// Stars, and white heat.
pub const FROST: Color = Color::hex(0x8ff0ff);
/// Whatever hurts.
pub const DREAD: Color = Color::hex(0xff3d7f);

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    /// From the top of the screen down to the horizon.
    pub sky: [Color; 4],
    /// Near, then far.
    pub clouds: [Color; 2],
    /// The ruins in the backdrop: near, then far.
    pub haze: [Color; 2],
    /// Tints the islands.
    pub light: Color,
    pub halo: Color,
    /// Where the sun or moon stands on the screen.
    pub orb: Vec2,
    // How much of each there is, from 0 to 1.
    pub sun: f32,
    pub moon: f32,
    pub eclipse: f32,
    pub stars: f32,
    pub aurora: f32,
    pub overcast: f32,
    /// Not blended: `Night::palette` fades it inside its own phase.
    pub bloom: f32,
}

impl Palette {
    pub fn toward(&self, next: &Self, t: f32) -> Self {
        let t = Ease::InOutSine.at(t);
        Self {
            sky: std::array::from_fn(|n| lerp(self.sky[n], next.sky[n], t)),
            clouds: std::array::from_fn(|n| lerp(self.clouds[n], next.clouds[n], t)),
            haze: std::array::from_fn(|n| lerp(self.haze[n], next.haze[n], t)),
            light: lerp(self.light, next.light, t),
            halo: lerp(self.halo, next.halo, t),
            orb: lerp(self.orb, next.orb, t),
            sun: lerp(self.sun, next.sun, t),
            moon: lerp(self.moon, next.moon, t),
            eclipse: lerp(self.eclipse, next.eclipse, t),
            stars: lerp(self.stars, next.stars, t),
            aurora: lerp(self.aurora, next.aurora, t),
            overcast: lerp(self.overcast, next.overcast, t),
            bloom: next.bloom,
        }
    }
}
