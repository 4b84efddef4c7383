//! The player's controls: moving, dashing, aiming and spinning the top.

use crate::content::Content;
use crate::motor::Gait;
use crate::room::Cell;
use crate::run::Run;
use jamjack_api::prelude::*;

/// How far the aiming stick must tilt to fire by itself.
const STICK_TRIGGER: f32 = 0.6;

impl Run {
    pub fn update_dreamer(&mut self, tick: &mut Tick, content: &Content) {
        let dreamer = &mut self.dreamer;
        dreamer.age += 1;
        dreamer.since_shot = dreamer.since_shot.saturating_add(1);
        dreamer.squash.tick(0.2);
        for countdown in [
            &mut dreamer.dash_cooldown,
            &mut dreamer.dodging,
            &mut dreamer.stung,
        ] {
            countdown.tick();
        }
        if let Some(spare) = &mut dreamer.spare
            && (tick.input.take_press("switch", 8) || tick.input.wheel() != 0)
        {
            std::mem::swap(spare, &mut dreamer.weapon);
            tick.sound.play("switch");
        }
        let trigger = self.update_aim(&tick.input, content);
        self.update_movement(tick, content);
        self.update_weapon(trigger, tick, content);
        if tick.input.take_press("spin", 8) {
            self.spin_top(tick, content);
        }
        if self.thorns_are_out(content) && self.room.under(self.dreamer.at) == Cell::Thorns {
            self.hurt_dreamer(self.dreamer.at + self.dreamer.motor.velocity, tick, content);
        }
    }

    /// Returns whether the trigger is down.
    fn update_aim(&mut self, input: &Input, content: &Content) -> bool {
        let at = self.dreamer.at;
        let stick = input.aim();
        let trigger = input.held("primary") || input.held("auto") || stick.length() > STICK_TRIGGER;
        self.dreamer.on_pad = input.on_pad();
        let uses_mouse =
            self.dreamer.pointer.is_some() || input.mouse_moved() || input.held("primary");
        self.dreamer.pointer =
            (uses_mouse && !input.on_pad() && !input.held("auto")).then(|| input.mouse());
        let toward = if let Some(pointer) = self.dreamer.pointer {
            self.effects.camera.to_world(pointer) - at
        } else if stick != Vec2::ZERO {
            let cone = content.tuning.dreamer.aim_assist.to_radians();
            let targets = self
                .enemies
                .iter()
                .filter(|enemy| enemy.is_solid())
                .map(|enemy| enemy.at - at);
            let near = targets
                .filter(|&offset| offset.length() > 1.0 && stick.angle_to(offset).abs() < cone);
            near.min_by(|a, b| a.length().total_cmp(&b.length()))
                .unwrap_or(stick)
        } else if trigger && let Some(index) = self.nearest_enemy(at, f32::INFINITY, &[]) {
            self.enemies[index].at - at
        } else {
            input.movement()
        };
        if toward != Vec2::ZERO {
            self.dreamer.aim = atan2(toward.y, toward.x);
        }
        trigger
    }

    fn update_movement(&mut self, tick: &mut Tick, content: &Content) {
        let tuning = &content.tuning.dreamer;
        let boons = self.total_boons(content);
        let wish = tick.input.movement();
        if !self.dreamer.dash_cooldown.is_running()
            && tick.input.take_press("dash", tuning.dash_buffer)
        {
            let dreamer = &mut self.dreamer;
            let direction = wish.normalize_or(polar(dreamer.aim, 1.0));
            dreamer.motor.dash(direction);
            dreamer.dash_cooldown.start(tuning.dash.cooldown);
            dreamer
                .dodging
                .start((tuning.dash.ticks + tuning.dash_grace).max(dreamer.dodging.remaining()));
            dreamer.squash.set(1.35, 0.7);
            self.effects
                .particles
                .emit("dust", dreamer.at + Vec2::Y * 7.0)
                .toward(-direction);
            tick.sound.play("dash").pitch(tick.rng.between(0.92, 1.08));
            self.fire(self.dreamer.aim, 360.0, boons.dash_ring, content);
        }
        let dreamer = &mut self.dreamer;
        let stroll = if self.locked || self.darkness.is_some() {
            0.0
        } else {
            tuning.stroll
        };
        let gait = Gait {
            top_speed: tuning.gait.top_speed * (1.0 + boons.pace + stroll),
            ..tuning.gait
        };
        dreamer.motor.tick(wish, &gait, Some(&tuning.dash));
        dreamer.at = self.room.walk(dreamer.at, dreamer.motor.velocity);
        self.effects.trail(&dreamer.motor, dreamer.pose());
        if wish != Vec2::ZERO && dreamer.age.is_multiple_of(15) {
            self.effects
                .particles
                .emit("dust", dreamer.at + Vec2::Y * 8.0)
                .toward(-wish)
                .count(2)
                .scale(0.7);
            tick.sound.play("step").pitch(tick.rng.between(0.85, 1.15));
        }
    }

    fn spin_top(&mut self, tick: &mut Tick, content: &Content) {
        if self.dreamer.charge < content.tuning.reality.top_charge {
            tick.sound.play("refuse");
            return;
        }
        self.dreamer.charge = 0;
        self.dreamer.dodging.start(45);
        self.clear_hostile_bullets();
        self.clock.swap(self.dreamer.at);
        tick.sound.play("spin");
    }
}
