//! Whatever is in the air: bullets, lightning, stardust and falling strikes.

use super::run_view::RunView;
use super::ui;
use crate::content::bullets::Facing;
use crate::run::bullet::Bullet;
use jamjack_api::prelude::*;

impl RunView<'_> {
    pub(super) fn shots(&self, canvas: &mut Canvas) {
        for dust in &self.run.dust {
            canvas
                .sprite("stardust", dust.at.round())
                .animation("default", dust.age);
        }
        // A crowd of friendly shots fades, so that the dangerous ones stand out.
        let alpha = remap(self.run.shots.len() as f32, 12.0..50.0, 1.0..0.45);
        for shot in &self.run.shots {
            self.bullet(canvas, shot, alpha);
        }
        for bolt in &self.run.effects.bolts {
            let Segment { a, b } = bolt.path;
            let seed = bolt.life.remaining() / 3;
            let jag = |joint: u32| {
                if joint.is_multiple_of(6) {
                    0.0
                } else {
                    hash01((joint, seed, a.x as i32)) * 12.0 - 6.0
                }
            };
            let joints = (0..=6)
                .map(|joint| lerp(a, b, joint as f32 / 6.0) + bolt.path.normal() * jag(joint));
            canvas
                .polyline(joints)
                .width(1.5)
                .color(Color::hex(0x5ab8ff))
                .glow(4.0)
                .hot(0.8);
        }
    }

    /// These go over everything else, so that no effect can hide one.
    pub(super) fn hostile_bullets(&self, canvas: &mut Canvas) {
        for bullet in &self.run.hostile {
            self.bullet(canvas, bullet, 1.0);
        }
        for strike in self
            .run
            .strikes
            .iter()
            .filter(|strike| strike.fuse.remaining() < 14)
        {
            let tip = strike.area.center - Vec2::Y * strike.fuse.remaining() as f32 * 14.0;
            canvas
                .line(tip - Vec2::Y * 36.0, tip)
                .width(3.0)
                .color(ui::BLOOD)
                .glow(4.0)
                .hot(0.8);
        }
    }

    fn bullet(&self, canvas: &mut Canvas, bullet: &Bullet, alpha: f32) {
        let Some(kind) = self.content.bullets.get(&bullet.kind) else {
            return;
        };
        let size = bullet.size
            * if bullet.returning {
                1.0
            } else {
                remap(bullet.range, 0.0..14.0, 0.5..1.0)
            };
        if kind.trail > 0.0 {
            let tail = bullet.velocity * kind.trail.min(bullet.age as f32);
            for (length, width) in [(1.0, 0.5), (0.55, 1.1)] {
                let streak = canvas
                    .line(bullet.at - tail * length, bullet.at)
                    .width(kind.radius * size * width);
                streak.color(kind.color.alpha(0.55 * alpha));
            }
        }
        let angle = match kind.facing {
            Facing::Upright => 0.0,
            Facing::Forward => atan2(bullet.velocity.y, bullet.velocity.x),
            Facing::Spinning => bullet.age as f32 * 0.35,
        };
        canvas
            .sprite("bullets", bullet.at)
            .animation(&kind.sprite, bullet.age)
            .rotation(angle)
            .scale(size)
            .alpha(alpha);
    }
}
