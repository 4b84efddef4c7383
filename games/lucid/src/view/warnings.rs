//! The marks on the floor that say where harm is about to land.

use super::run_view::RunView;
use super::ui;
use crate::content::bestiary::{Act, Attack};
use crate::run::enemy::{Enemy, Mind};
use crate::systems::fan::fan;
use jamjack_api::prelude::*;
use std::f32::consts::TAU;

fn target(canvas: &mut Canvas, area: Circle, progress: f32) {
    canvas
        .circle(area.center, area.radius)
        .color(ui::BLOOD.alpha(0.16));
    canvas
        .circle(area.center, area.radius * progress.min(1.0))
        .color(ui::BLOOD.alpha(0.3));
    canvas
        .circle(area.center, area.radius)
        .stroke(1.0)
        .color(ui::BLOOD);
}

impl RunView<'_> {
    pub(super) fn warnings(&self, canvas: &mut Canvas) {
        for strike in &self.run.strikes {
            target(canvas, strike.area, strike.fuse.progress());
        }
        for enemy in &self.run.enemies {
            let species = self.content.species.get(&enemy.species);
            let attack =
                species.and_then(|species| enemy.attack(&species.forms[self.run.clock.reality]));
            match (enemy.mind, attack) {
                (Mind::Arriving, _) => {
                    let spin = enemy.clock as f32 * 0.15;
                    for third in [0.0, TAU / 3.0, -TAU / 3.0] {
                        let arc = canvas.arc(
                            enemy.at + Vec2::Y * 4.0,
                            enemy.radius + 4.0,
                            spin + third,
                            1.4,
                        );
                        arc.stroke(1.5).color(ui::BLOOD);
                    }
                }
                (Mind::WindingUp | Mind::Airborne, Some(attack)) => {
                    self.warning(canvas, enemy, attack)
                }
                _ => {}
            }
        }
    }

    fn warning(&self, canvas: &mut Canvas, enemy: &Enemy, attack: &Attack) {
        let at = enemy.at;
        let progress = enemy.clock as f32 / attack.windup.max(1) as f32;
        let color = ui::BLOOD.alpha(0.3 + 0.6 * progress);
        match (attack.act, &attack.volley) {
            (Act::Dash(dash), _) => {
                let reach = polar(enemy.aim, dash.length());
                for (share, alpha) in [(1.0, 0.16), (progress, 0.28)] {
                    canvas
                        .line(at, at + reach * share)
                        .width(enemy.radius * 1.6)
                        .color(ui::BLOOD.alpha(alpha));
                }
            }
            (Act::Snipe, Some(volley)) => {
                for angle in fan(enemy.aim, volley.spread, volley.count) {
                    let far = at + polar(angle, volley.range);
                    let end = self
                        .run
                        .room
                        .raycast(at, far)
                        .map_or(far, |(hit, _)| hit.point);
                    let locked = enemy.clock + self.content.tuning.fights.aim_lock >= attack.windup;
                    canvas
                        .line(at, end)
                        .width(if locked { 2.0 } else { 1.0 })
                        .color(color);
                }
            }
            (Act::Leap { .. } | Act::Blink, _) => {
                let progress = if enemy.mind == Mind::Airborne {
                    1.0
                } else {
                    progress
                };
                target(
                    canvas,
                    Circle::new(enemy.target, enemy.radius + 5.0),
                    progress,
                );
            }
            (Act::Tide { .. }, _) => {
                let bounds = self.run.room.bounds();
                let inland = enemy.target.x + (bounds.center().x - enemy.target.x) * 0.5 * progress;
                let surf = Rect::spanning(vec2(enemy.target.x, 0.0), vec2(inland, bounds.height()));
                let [left, right] = [surf.min.x, surf.max.x]
                    .map(|x| color.alpha(if x == inland { 0.0 } else { 0.7 }));
                canvas.gradient(surf, left, right).horizontal();
            }
            (Act::Shoot, Some(volley)) => {
                for angle in fan(enemy.aim, volley.spread, volley.count) {
                    let [near, far] = [5.0, 7.0 + 9.0 * progress]
                        .map(|out| at + polar(angle, enemy.radius + out));
                    canvas.line(near, far).width(1.5).color(color);
                }
            }
            _ => {
                _ = canvas
                    .circle(at, enemy.radius + 44.0 * (1.0 - progress))
                    .stroke(2.0)
                    .color(color)
            }
        }
    }
}
