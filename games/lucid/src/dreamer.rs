//! The player: moving, dashing, aiming, spinning the top and getting hurt.

use crate::content::Content;
use crate::effects::Pose;
use crate::motor::{Gait, Motor};
use crate::name::Name;
use crate::reality::Reality;
use crate::room::Cell;
use crate::run::{Fate, Phase, Run};
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// How far the aiming stick must tilt to fire by itself.
const STICK_TRIGGER: f32 = 0.6;

#[derive(Default, Serialize, Deserialize)]
pub struct Dreamer {
    pub at: Vec2,
    pub motor: Motor,
    pub aim: f32,
    /// The pointer, while it is what aims.
    pub pointer: Option<Vec2>,
    pub on_pad: bool,
    /// In half hearts.
    pub health: u32,
    pub dust: u32,
    /// Kills toward the next spin of the top.
    pub charge: u32,
    pub weapon: Name,
    pub spare: Option<Name>,
    pub upgrades: Vec<Name>,
    pub reload: f32,
    pub since_shot: u32,
    pub dash_cooldown: Countdown,
    /// Safe because of a dash or a spin.
    pub dodging: Countdown,
    /// Safe because of a wound.
    pub stung: Countdown,
    pub squash: Squash,
    pub age: u32,
}

impl Dreamer {
    pub fn new(content: &Content) -> Self {
        let tuning = &content.tuning;
        Self {
            charge: tuning.reality.top_charge,
            weapon: tuning.dreamer.weapon,
            since_shot: 600,
            ..Self::default()
        }
    }

    pub fn pose(&self) -> Pose {
        let walking = self.motor.velocity.length() > 0.3;
        let animation = match (self.motor.is_dashing(), walking, sin(self.aim) < -0.6) {
            (true, ..) => "dash",
            (_, true, false) => "walk",
            (_, true, true) => "walk-away",
            (_, false, false) => "idle",
            (_, false, true) => "idle-away",
        };
        let flipped = if self.motor.is_dashing() {
            self.motor.velocity.x
        } else {
            cos(self.aim)
        } < 0.0;
        Pose {
            sprite: Name::new("dreamer"),
            animation: Name::new(animation),
            age: self.age,
            flipped,
            at: self.at,
        }
    }
}

impl Run {
    pub fn full_health(&self, content: &Content) -> u32 {
        let extra = if self.gentle {
            content.tuning.gentle.hearts
        } else {
            0
        };
        (content.tuning.dreamer.hearts + extra + self.boons(content).hearts) * 2
    }

    pub fn heal(&mut self, halves: u32, content: &Content) {
        self.dreamer.health = (self.dreamer.health + halves).min(self.full_health(content));
    }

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
        let trigger = self.take_aim(&tick.input, content);
        self.stride(tick, content);
        self.update_weapon(trigger, tick, content);
        if tick.input.take_press("spin", 8) {
            self.spin_top(tick, content);
        }
        if self.thorns_are_out(content) && self.room.under(self.dreamer.at) == Cell::Thorns {
            self.hurt(self.dreamer.at + self.dreamer.motor.velocity, tick, content);
        }
    }

    pub fn thorns_are_out(&self, content: &Content) -> bool {
        self.clock.reality == Reality::Nightmare
            && self.clock.age > content.tuning.reality.thorn_delay
    }

    /// Returns whether the trigger is down.
    fn take_aim(&mut self, input: &Input, content: &Content) -> bool {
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

    fn stride(&mut self, tick: &mut Tick, content: &Content) {
        let tuning = &content.tuning.dreamer;
        let boons = self.boons(content);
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
        self.dispel();
        self.clock.swap(self.dreamer.at);
        tick.sound.play("spin");
    }

    /// Takes half a heart, unless the dreamer is safe. Returns whether it did.
    pub fn hurt(&mut self, from: Vec2, tick: &mut Tick, content: &Content) -> bool {
        let dreamer = &mut self.dreamer;
        if dreamer.dodging.is_running() || dreamer.stung.is_running() {
            return false;
        }
        dreamer.health = dreamer.health.saturating_sub(1);
        dreamer.stung.start(content.tuning.dreamer.invulnerable);
        dreamer.motor.velocity = (dreamer.at - from).normalize_or_zero() * 2.6;
        dreamer.squash.set(0.6, 1.4);
        self.effects.particles.emit("feathers", dreamer.at);
        self.effects.camera.shake(5.0, 16);
        self.effects.hit_stop.freeze(6);
        tick.rumble(0.9, 12);
        tick.sound.play("hurt");
        if dreamer.health == 0 {
            self.phase = Phase::Ending(Fate::Lost, Countdown::running(130));
            tick.sound.play("lost");
        }
        true
    }
}
