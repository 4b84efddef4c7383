//! A stage with everything that is only seen: the camera, the figure and the effects.

use crate::figure::Figure;
use crate::flicker::Flicker;
use crate::ghost::Ghost;
use crate::journey::{Journey, Mood, Place};
use crate::level::Level;
use crate::line::Depth;
use crate::stage::Stage;
use crate::tuning::Look;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// Ticks from reaching a door to the next section.
pub const LEAVING_TICKS: u32 = 44;

#[derive(Serialize, Deserialize)]
pub struct Scene {
    pub place: Place,
    pub stage: Stage,
    pub figure: Figure,
    /// This crossing so far, and the fastest one if it is being raced.
    pub trace: Ghost,
    pub rival: Ghost,
    pub camera: Camera,
    pub lead: Vec2,
    pub flicker: Flicker,
    pub mood: Mood,
    pub echo_angle: f32,
    /// From 0, when the far depth is real, to 1, when the near one is.
    pub nearness: f32,
    pub particles: Particles,
    pub ticks: u32,
    /// Ticks since the door was reached.
    pub leaving: u32,
    pub flash: Countdown,
    /// Lines burn brighter just after they turn solid.
    pub surge: Countdown,
    /// Motes taken in quick succession play a rising tune.
    pub tune: (usize, Countdown),
}

impl Scene {
    pub fn new(place: Place, tick: &Tick) -> Self {
        let journey = Journey::get(&tick.assets);
        let level = Level::get(&tick.assets, place);
        let stage = Stage::new(&level, journey.at(place).blaze);
        Self {
            place,
            figure: Figure::new(&stage.player),
            camera: Camera::new(tick.screen())
                .looking_at(level.view.unwrap_or(stage.player.at - Vec2::Y * 70.0)),
            stage,
            trace: Ghost::blank(),
            rival: Ghost::default(),
            lead: Vec2::ZERO,
            flicker: Flicker::default(),
            mood: journey.at(place).mood(0, false),
            echo_angle: 0.0,
            nearness: 1.0,
            particles: Particles::new(),
            ticks: 0,
            leaving: 0,
            flash: Countdown::new(),
            surge: Countdown::new(),
            tune: (0, Countdown::new()),
        }
    }

    /// How real the lines of a depth look, from 0 to 1.
    pub fn solidity(&self, depth: Depth) -> f32 {
        match depth {
            Depth::Far => 1.0 - self.nearness,
            Depth::Middle => 1.0,
            Depth::Near => self.nearness,
        }
    }

    /// The colour of the side that the player is on.
    pub fn side_color(&self, look: &Look) -> Color {
        look.far.color.lerp(look.near.color, self.nearness)
    }
}
