//! The sound, particles, squash and shake that answer each thing that happens.

use crate::line::Depth;
use crate::player::PlayerEvents;
use crate::scene::Scene;
use crate::stage::{HEART, StageEvents};
use crate::tuning::Look;
use jamjack_api::prelude::*;

/// Semitones above E, from the five notes that suit every bar of the music.
const MOTE_TUNE: [f32; 10] = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0, 15.0, 12.0, 10.0, 7.0];
/// The fuel left at each of the warnings that a blaze is ending.
const WARNINGS: [u32; 3] = [60, 40, 20];

impl Scene {
    pub fn react(&mut self, events: &StageEvents, stepped: bool, look: &Look, tick: &mut Tick) {
        self.react_to_movement(&events.player, stepped, look, tick);
        self.react_to_blaze(&events.player, tick);
        let middle = self.figure.middle();
        let color = look.layer(self.stage.player.side).color;
        if let Some(mote) = events.mote {
            let note = if self.tune.1.is_running() {
                (self.tune.0 + 1) % MOTE_TUNE.len()
            } else {
                0
            };
            self.tune = (note, Countdown::running(150));
            tick.sound
                .play("mote")
                .pitch(pow(2.0, MOTE_TUNE[note] / 12.0));
            self.particles.emit("mote", mote);
            self.particles.emit("ripple", mote).scale(0.35);
        }
        if let Some(foot) = events.lantern {
            tick.sound.play("lantern");
            self.particles.emit("embers", foot + HEART);
            self.particles.emit("ripple", foot + HEART).tint(look.flame);
        }
        if events.learned || events.finished {
            tick.sound
                .play(if events.learned { "ember" } else { "door" });
            self.particles.emit("ignite", middle).scale(1.8);
            self.particles.emit("ripple", middle).scale(2.5);
            tick.rumble(0.4, 20);
        }
        if events.learned {
            self.flash.start(50);
            self.camera.shake(5.0, 45);
        }
        if events.fell {
            tick.sound.play("shatter");
            self.particles.emit("shards", middle).tint(color);
            self.particles.emit("ripple", middle).tint(look.thorn);
            self.camera.shake(5.0, 14);
            tick.rumble(0.7, 10);
        }
        if events.returned {
            tick.sound.play("return");
            self.particles.emit("gather", middle).tint(color);
            self.figure.squash.set(0.4, 1.6);
        }
    }

    fn react_to_movement(
        &mut self,
        events: &PlayerEvents,
        stepped: bool,
        look: &Look,
        tick: &mut Tick,
    ) {
        let player = self.stage.player;
        let feet = self.figure.anchor;
        let middle = self.figure.middle();
        let underfoot = look.layer(player.touched).color;
        // What is further off sounds smaller.
        let pitch = 1.0 / look.layer(player.touched).scale;
        if stepped {
            tick.sound
                .play("step")
                .pitch(pitch * tick.rng.between(0.92, 1.08));
            self.particles.emit("dust", feet).count(2).tint(underfoot);
        }
        if events.jumped || events.kicked {
            tick.sound
                .play(if events.kicked { "kick" } else { "jump" })
                .pitch(pitch);
            self.figure.squash.set(0.65, 1.35);
            self.particles
                .emit("dust", feet)
                .toward(player.velocity)
                .tint(underfoot);
        }
        if let Some(speed) = events.landed.filter(|&speed| speed > 1.0) {
            tick.sound
                .play("land")
                .pitch(pitch)
                .volume(remap(speed, 1.0..5.0, 0.4..1.0));
            self.figure.squash.set(
                remap(speed, 1.0..5.0, 1.1..1.5),
                remap(speed, 1.0..5.0, 0.9..0.55),
            );
            for way in [-1.0, 1.0] {
                self.particles
                    .emit("skim", feet)
                    .toward(player.floor.unwrap_or(Vec2::NEG_Y).perp() * way)
                    .tint(underfoot);
            }
        }
        let sliding = player
            .wall
            .filter(|_| player.velocity.y > 0.5 && !self.stage.gone.is_running());
        if sliding.is_some() {
            tick.sound.looping("slide");
        }
        if let Some(out) = sliding.filter(|_| self.ticks.is_multiple_of(4)) {
            self.particles
                .emit("dust", middle - Vec2::X * out * 6.0)
                .count(1)
                .tint(underfoot);
        }
        if events.shifted {
            tick.sound.play(if player.side == Depth::Near {
                "near"
            } else {
                "far"
            });
            self.particles
                .emit("ripple", middle)
                .tint(look.layer(player.side).color)
                .scale(1.3);
            self.surge.start(16);
            self.camera.shake(1.0, 6);
        }
        if events.refused {
            tick.sound.play("refuse");
            self.figure.squash.set(1.25, 0.85);
        }
    }

    fn react_to_blaze(&mut self, events: &PlayerEvents, tick: &mut Tick) {
        let player = self.stage.player;
        let middle = self.figure.middle();
        if events.ignited {
            tick.sound.play("ignite");
            self.particles.emit("ignite", middle);
            self.camera.shake(3.0, 12);
            tick.rumble(0.5, 8);
        }
        if events.gripped || events.leapt {
            tick.sound.play(if events.leapt { "leap" } else { "grip" });
            self.particles.emit("ignite", middle).scale(0.5).count(8);
        }
        if events.cooled {
            tick.sound.play("cool");
            self.particles.emit("embers", middle).scale(0.6);
            self.figure.squash.set(0.5, 1.4);
        }
        if events.recharged {
            tick.sound.play("recharge");
        }
        let riding = player.blaze.ride.is_some();
        let roar = self.figure.heat * if riding { 1.0 } else { 0.45 };
        if roar > 0.0 {
            tick.sound
                .looping("burn")
                .volume(roar)
                .pitch(1.0 + player.blaze.fuel.progress() * 0.5);
        }
        if riding && self.ticks.is_multiple_of(2) {
            self.particles
                .emit("wake", self.figure.anchor)
                .toward(-player.velocity);
        }
        if WARNINGS.contains(&player.blaze.fuel.remaining()) {
            tick.sound.play("warning");
        }
    }
}
