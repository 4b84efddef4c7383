//! Wounds and healing, for the dreamer and for enemies.

use crate::content::Content;
use crate::run::{Fate, Phase, Run};
use jamjack_api::prelude::*;

impl Run {
    pub fn heal(&mut self, halves: u32, content: &Content) {
        self.dreamer.health = (self.dreamer.health + halves).min(self.full_health(content));
    }

    /// Takes half a heart, unless the dreamer is safe. Returns whether it did.
    pub fn hurt_dreamer(&mut self, from: Vec2, tick: &mut Tick, content: &Content) -> bool {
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

    pub fn damage_enemy(&mut self, index: usize, damage: f32, shove: Vec2, content: &Content) {
        let enemy = &mut self.enemies[index];
        let Some(species) = content.species.get(&enemy.species) else {
            return;
        };
        let form = &species.forms[self.clock.reality];
        // A boss braces against a flood of damage, so that a strong build still gets to see the fight.
        let toughness = if species.boss {
            1.0 + enemy.strain * content.tuning.fights.bracing
        } else {
            content.floor(self.depth).toughness
        };
        let share = damage / (form.health * toughness);
        enemy.health -= share;
        enemy.strain += share;
        // It is lit for only the first part of this, so a stream of hits does not hide its warnings.
        if !enemy.flash.is_running() {
            enemy.flash.start(11);
        }
        if !species.boss {
            enemy.squash.set(1.25, 0.8);
            if form.gait.top_speed > 0.0 {
                enemy.shove = (enemy.shove + shove).clamp_length_max(6.0);
            }
        }
    }
}
