//! What is only for show: afterimages, particles, lightning, captions and the camera.

use crate::content::Content;
use crate::motor::Motor;
use crate::name::Name;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// Ticks between the afterimages of a dash, and how long each one lasts.
const AFTERIMAGE_GAP: u32 = 3;
const AFTERIMAGE_LIFE: u32 = 16;

/// Exactly what a character looks like on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub sprite: Name,
    pub animation: Name,
    pub age: u32,
    pub flipped: bool,
    pub at: Vec2,
}

#[derive(Serialize, Deserialize)]
pub struct Afterimage {
    pub pose: Pose,
    pub life: Countdown,
}

#[derive(Serialize, Deserialize)]
pub struct Bolt {
    pub path: Segment,
    pub life: Countdown,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Caption {
    Floor,
    Boss(Name),
    Weapon(Name),
    Upgrade(Name),
    FirstNightmare,
    Shrine,
}

#[derive(Serialize, Deserialize)]
pub struct Effects {
    pub camera: Camera,
    pub particles: Particles,
    pub afterimages: Pool<Afterimage>,
    /// The last pose of each enemy that has just died.
    pub remains: Pool<Afterimage>,
    pub bolts: Pool<Bolt>,
    pub caption: Caption,
    pub caption_life: Countdown,
    pub hit_stop: HitStop,
}

impl Effects {
    pub fn new(screen: Rect) -> Self {
        Self {
            camera: Camera::new(screen),
            particles: Particles::new(),
            afterimages: Pool::with_capacity(64),
            remains: Pool::with_capacity(32),
            bolts: Pool::with_capacity(64),
            caption: Caption::Floor,
            caption_life: Countdown::new(),
            hit_stop: HitStop::new(),
        }
    }

    pub fn tick(&mut self, content: &Content) {
        self.particles.tick(&content.particles);
        self.afterimages.despawn_if(|image| image.life.tick());
        self.remains.despawn_if(|body| {
            // Only a boss lingers long enough to go off like this.
            let left = body.life.remaining();
            if left.is_multiple_of(9) {
                self.particles
                    .emit("firework", body.pose.at + polar(left as f32, 16.0));
                self.particles
                    .emit("puff", body.pose.at - polar(left as f32, 14.0));
            }
            body.life.tick()
        });
        self.bolts.despawn_if(|bolt| bolt.life.tick());
        self.caption_life.tick();
    }

    /// Leaves afterimages of any character, for as long as its motor dashes.
    pub fn trail(&mut self, motor: &Motor, pose: Pose) {
        if motor.is_dashing() && pose.age.is_multiple_of(AFTERIMAGE_GAP) {
            self.afterimages.spawn(Afterimage {
                pose,
                life: Countdown::running(AFTERIMAGE_LIFE),
            });
        }
    }

    pub fn announce(&mut self, caption: Caption) {
        self.caption = caption;
        self.caption_life
            .start(if caption == Caption::FirstNightmare {
                300
            } else {
                170
            });
    }

    pub fn clear(&mut self) {
        self.particles.clear();
        self.afterimages.clear();
        self.remains.clear();
        self.bolts.clear();
    }
}
