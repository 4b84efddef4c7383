//! What moves only for the eye: the camera, the backdrop's scroll, the trail, the scarf and the sparks.
//!
//! All of it is measured from the dreamer, and shifts by her true motion on every tick. A wrap is
//! therefore a tick like any other, and the picture cannot show where the seam is.

use crate::backdrop::Backdrop;
use crate::dream::Dream;
use crate::dream::dreamer::Dreamer;
use crate::palette::{AMBER, FROST};
use crate::rules::Rules;
use crate::rules::bestiary::Heat;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};
use std::f32::consts::FRAC_PI_2;

pub const TRAIL: usize = 32;
pub const POPUP_TICKS: u32 = 50;
const SCARF: usize = 12;
const SCARF_LINK: f32 = 9.0;

/// camera.ron.
#[derive(Deserialize)]
struct CameraTuning {
    zoom: Curve,
    zoom_rate: f32,
    lead: f32,
    lead_rate: f32,
}

/// Points that float up from where they were won.
#[derive(Serialize, Deserialize)]
pub struct Popup {
    pub at: Vec2,
    pub points: u64,
    pub age: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Scene {
    pub camera: Camera,
    /// How far each layer of the backdrop has slid, within its own tile.
    pub scrolls: Vec<Vec2>,
    /// Where she has been, newest first, and how brightly she burned there.
    pub trail: [(Vec2, f32); TRAIL],
    pub scarf: [Vec2; SCARF],
    pub particles: Particles,
    pub popups: Pool<Popup>,
    /// Her heat, eased: 0 is cold, 1 ablaze and 2 white-hot.
    pub blaze: f32,
    pub tilt: f32,
    pub faces_left: bool,
    pub squash: Squash,
    /// A throw that caught nothing, and its direction.
    pub miss: (Countdown, Vec2),
    pub hurt: Countdown,
    pub combo_pop: Countdown,
    /// The notice of a wish come true, and which it is.
    pub wish: (Countdown, usize),
    /// The score as the display has counted it so far.
    pub tally: u64,
}

impl Scene {
    pub fn new(screen: Rect) -> Self {
        Self {
            camera: Camera::new(screen).looking_at(Vec2::ZERO),
            scrolls: Vec::new(),
            trail: [(Vec2::ZERO, 0.0); TRAIL],
            scarf: [Vec2::ZERO; SCARF],
            particles: Particles::new(),
            popups: Pool::with_capacity(32),
            blaze: 0.0,
            tilt: 0.0,
            faces_left: false,
            squash: Squash::new(),
            miss: Default::default(),
            hurt: Countdown::new(),
            combo_pop: Countdown::new(),
            wish: Default::default(),
            tally: 0,
        }
    }

    /// Follows one step of the dream. `aside` moves the dreamer from the middle of the screen.
    pub fn follow(&mut self, dream: &Dream, rules: &Rules, assets: &Assets, aside: Vec2) {
        let dreamer = &dream.dreamer;
        self.pan(dreamer, rules, assets, aside);
        self.pose(dreamer, dream.ticks);

        self.particles.shift(-dreamer.moved);
        self.particles.tick(&assets.data("particles"));
        self.trail.rotate_right(1);
        self.trail
            .iter_mut()
            .for_each(|(at, _)| *at -= dreamer.moved);
        self.trail[0] = (Vec2::ZERO, self.blaze);
        if dreamer.heat() > Heat::Cold {
            self.particles
                .emit("wake", Vec2::ZERO)
                .velocity(dreamer.velocity * 0.2)
                .tint(fire(self.blaze));
        }
        self.popups.despawn_if(|popup| {
            // They travel with her a little, or they would be gone before they could be read.
            popup.at -= dreamer.moved * 0.35 + Vec2::Y;
            popup.age += 1;
            popup.age >= POPUP_TICKS
        });
        self.tally += dream.score.points.saturating_sub(self.tally).div_ceil(8);
        for countdown in [
            &mut self.miss.0,
            &mut self.hurt,
            &mut self.combo_pop,
            &mut self.wish.0,
        ] {
            countdown.tick();
        }
    }

    fn pan(&mut self, dreamer: &Dreamer, rules: &Rules, assets: &Assets, aside: Vec2) {
        let framing = assets.data::<CameraTuning>("camera");
        let zoom = rules
            .arena()
            .swarm
            .as_ref()
            .map_or(framing.zoom.at(dreamer.velocity.length()), |swarm| {
                swarm.zoom
            });
        self.camera.zoom = follow(self.camera.zoom, zoom, framing.zoom_rate);
        // On the rope the view leans to the anchor, so that a tight orbit does not whirl the whole world.
        let focus = match dreamer.grapple.rope {
            Some(rope) => dreamer.at.to(rope.anchor) * 0.45 + dreamer.velocity * framing.lead * 0.6,
            None => dreamer.velocity * framing.lead,
        };
        let before = self.camera.center - dreamer.moved;
        self.camera.shift(-dreamer.moved);
        self.camera
            .follow(focus - aside / self.camera.zoom, framing.lead_rate);
        Backdrop::read(assets).scroll(&mut self.scrolls, self.camera.center - before);
    }

    fn pose(&mut self, dreamer: &Dreamer, ticks: u32) {
        let velocity = dreamer.velocity;
        self.blaze = approach(self.blaze, f32::from(dreamer.heat() as u8), 0.16);
        let upright = match dreamer.grapple.rope {
            Some(rope) => dreamer.at.to(rope.anchor).to_angle() + FRAC_PI_2,
            None if dreamer.grounded => 0.0,
            None if dreamer.heat() > Heat::Cold => velocity.to_angle() + FRAC_PI_2,
            None => velocity.x * 0.05,
        };
        self.tilt = angle_difference(0.0, self.tilt + angle_difference(self.tilt, upright) * 0.3);
        let sideways = velocity.dot(Vec2::from_angle(self.tilt));
        if sideways.abs() > 1.5 && (dreamer.grapple.rope.is_some() || dreamer.heat() == Heat::Cold)
        {
            self.faces_left = sideways < 0.0;
        }
        self.squash.tick(0.18);

        self.scarf[0] = polar(self.tilt - FRAC_PI_2, 11.0);
        for link in 1..SCARF {
            let flutter =
                sin(ticks as f32 * 0.33 - link as f32 * 0.9) * (0.5 + velocity.length() * 0.16);
            let blown = self.scarf[link] - dreamer.moved
                + vec2(-1.6, 0.7)
                + velocity.normalize_or(Vec2::X).perp() * flutter;
            self.scarf[link] =
                self.scarf[link - 1] + (blown - self.scarf[link - 1]).clamp_length_max(SCARF_LINK);
        }
    }
}

/// The colour that she burns with.
pub fn fire(blaze: f32) -> Color {
    lerp(AMBER, FROST, (blaze - 1.0).clamp(0.0, 1.0))
}
