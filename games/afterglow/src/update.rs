//! One tick of a scene: the rules, then the feedback, the effects and the camera.

use crate::figure::Figure;
use crate::journey::{Journey, Mood};
use crate::level::Level;
use crate::line::Depth;
use crate::player::Intent;
use crate::scene::{LEAVING_TICKS, Scene};
use crate::tuning::{Look, Tuning};
use jamjack_api::prelude::*;
use std::f32::consts::TAU;

impl Scene {
    pub fn update(&mut self, intent: Intent, tick: &mut Tick) {
        let journey = Journey::get(&tick.assets);
        let level = Level::get(&tick.assets, self.place);
        let section = journey.at(self.place);
        let look = Look::get(&tick.assets);
        let events = self
            .stage
            .update(intent, &level, &Tuning::get(&tick.assets));
        let player = self.stage.player;
        self.ticks += 1;
        self.leaving += u32::from(self.stage.finished);

        if events.returned {
            self.figure = Figure::new(&player);
        }
        let present = !self.stage.gone.is_running() && !self.stage.finished;
        let stepped = self.figure.update(&player, &look) && present;
        self.trace.record(&self.figure, self.stage.ticks);
        self.react(&events, stepped, &look, tick);
        tick.sound
            .music(&section.music)
            .volume(if self.stage.gone.is_running() {
                0.6
            } else {
                1.0
            })
            .fade(2.5);

        let mood = section.mood(self.ticks, player.blaze.is_burning());
        let split = approach(self.mood.split, mood.split, 0.2);
        let echo = follow(self.mood.echo, mood.echo, 0.1);
        // Lines light outward from the player as a section opens, and go out inward as it closes.
        let open = remap(self.ticks as f32, 0.0..50.0, 0.1..1.0)
            * (1.0 - self.leaving as f32 / LEAVING_TICKS as f32);
        self.mood = Mood {
            split,
            echo,
            reveal: mood.reveal * open,
            ..mood
        };
        self.flicker
            .update(&level, player.at, self.mood.reveal, &look);
        self.echo_angle = (self.echo_angle + look.echo_turn) % TAU;
        self.nearness = approach(self.nearness, f32::from(player.side == Depth::Near), 0.25);
        self.particles.tick(&tick.assets.data("particles"));
        self.flash.tick();
        self.surge.tick();
        self.tune.1.tick();
        self.aim_camera(&level, &look, present);
    }

    fn aim_camera(&mut self, level: &Level, look: &Look, present: bool) {
        let player = &self.stage.player;
        // A jump would bob the view, so only a real fall, or a spark, leads it up or down.
        let plunge = if player.blaze.is_burning() {
            player.velocity.y
                * if player.blaze.ride.is_some() {
                    1.1
                } else {
                    0.4
                }
        } else {
            (player.velocity.y - 3.6).max(0.0) * 4.5
        };
        let wanted = if present {
            vec2(player.velocity.x + player.facing * 0.7, plunge)
        } else {
            Vec2::ZERO
        };
        self.lead = follow(self.lead, wanted * look.camera_lead, 0.04);
        let focus = level.view.unwrap_or(player.at + self.lead - Vec2::Y * 16.0);
        // After a fall the view hurries back, so that play can start at once.
        let hurry = remap(self.camera.center.distance(focus), 140.0..400.0, 1.0..3.0);
        self.camera.follow(focus, look.camera_rate * hurry);
        self.camera.zoom = follow(
            self.camera.zoom,
            lerp(1.0, look.blaze_zoom, self.figure.heat),
            0.05,
        );
        self.camera.tick();
    }
}
