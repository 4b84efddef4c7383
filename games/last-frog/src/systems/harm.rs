//! All the ways that the frog is hurt.

use super::fight::Fight;
use crate::run::hazards::Hazards;

const SHOT_RADIUS: f32 = 2.5;

impl Fight<'_> {
    /// Advances the hazards, and hurts the frog by the worst of whatever touches it.
    pub fn update_hazards(&mut self, hazards: &mut Hazards, ferocity: f32) {
        let frog = self.frog.at;
        let radius = self.rules.tuning.frog.radius;
        let mut worst = 0.0_f32;
        hazards.shots.despawn_if(|shot| {
            shot.at += shot.velocity;
            let hits =
                !self.frog.leap.is_running() && shot.at.distance(frog) < radius + SHOT_RADIUS;
            if hits {
                worst = worst.max(shot.damage);
            }
            shot.life.tick() || hits
        });
        hazards.blasts.despawn_if(|blast| {
            let explodes = blast.fuse.tick();
            if explodes {
                self.fx.explosion(blast.at, blast.radius / 30.0);
                self.tick
                    .sound
                    .play("blast")
                    .pan((blast.at.x - frog.x) / 400.0);
                if blast.at.distance(frog) < blast.radius {
                    worst = worst.max(blast.damage);
                }
            }
            explodes
        });
        for index in self.crowd.around(frog, radius) {
            if self.touches(index, frog, radius) {
                worst = worst.max(self.rules.machines[self.machines[index].kind].damage * ferocity);
            }
        }
        if worst > 0.0 && !self.frog.is_safe() {
            self.hurt_frog(worst);
        }
    }

    fn hurt_frog(&mut self, damage: f32) {
        self.frog.mercy.start(self.rules.tuning.frog.mercy);
        if self.frog.bubbles > 0 {
            self.frog.bubbles -= 1;
            self.tally.blocked += damage;
            return self.pop_bubble();
        }
        self.frog.wounds += damage;
        self.frog.squash.set(1.5, 0.6);
        self.fx.particles.emit("ouch", self.frog.at);
        self.fx.camera.shake(4.0, 14);
        self.fx.stop.freeze(4);
        self.fx.pain.start(30);
        self.tick.rumble(0.6, 10);
        self.tick.sound.play("hurt");
    }
}
