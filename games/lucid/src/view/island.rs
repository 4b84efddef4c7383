//! The room's tiles, drawn as an island in the sky.

use super::run_view::RunView;
use super::ui;
use crate::reality::Reality;
use crate::room::{Cell, TILE};
use crate::run::enemy::Mind;
use jamjack_api::prelude::*;
use std::ops::Range;

/// Positions are those of bodies. The ground is drawn this much lower, under their feet.
pub const DROP: Vec2 = vec2(0.0, 5.0);
/// The ground's pattern repeats after this many tiles.
const REPEAT: i32 = 4;
const BLOCKS: [&str; 3] = ["block-a", "block-b", "block-c"];
/// The first frames of a sheet of props are decals for the floor.
const DECALS: f32 = 8.0;

impl RunView<'_> {
    fn columns(&self, canvas: &Canvas) -> Range<i32> {
        let view = canvas.visible().grown(TILE);
        ((view.min.x / TILE) as i32).max(0)
            ..((view.max.x / TILE) as i32).min(self.run.room.size.x) + 1
    }

    /// Each piece of ground is centred where four cells meet and shaped by which of them are land, which
    /// rounds every corner with only sixteen shapes.
    pub(super) fn ground(&self, canvas: &mut Canvas) {
        let room = &self.run.room;
        let columns = self.columns(canvas);
        let land = |x, y| usize::from(room.cell(IVec2 { x, y }) != Cell::Sky);
        for y in 0..=room.size.y {
            for x in columns.clone() {
                let shape = land(x - 1, y - 1)
                    | land(x, y - 1) << 1
                    | land(x - 1, y) << 2
                    | land(x, y) << 3;
                if shape != 0 {
                    let at = vec2(x as f32 * TILE, y as f32 * TILE + DROP.y);
                    let pattern = (y % REPEAT * REPEAT + x % REPEAT) as usize;
                    canvas
                        .sprite(&self.look(self.reality_at(at)).tiles, at)
                        .frame(pattern * 16 + shape);
                }
            }
        }
    }

    pub(super) fn props(&self, canvas: &mut Canvas, row: i32) {
        for x in self.columns(canvas) {
            let cell = self.run.room.cell(ivec2(x, row));
            if !matches!(cell, Cell::Block | Cell::Crate | Cell::Thorns) {
                continue;
            }
            let luck = hash01((x, row, self.run.here));
            let middle = cell_center(ivec2(x, row), TILE);
            let reality = self.reality_at(middle);
            let foot = middle + DROP + Vec2::Y * TILE / 2.0;
            let sway = (canvas.ticks() / 24 + x as u64 + row as u64).is_multiple_of(2);
            let frame = match cell {
                Cell::Block => BLOCKS[(luck * BLOCKS.len() as f32) as usize],
                Cell::Crate => "crate",
                _ if reality == Reality::Nightmare && !self.run.thorns_are_out(self.content) => {
                    "buds"
                }
                _ if sway => "patch-a",
                _ => "patch-b",
            };
            canvas.sprite(&self.look(reality).props, foot).named(frame);
        }
    }

    pub(super) fn decals(&self, canvas: &mut Canvas) {
        let run = self.run;
        for row in 1..run.room.size.y - 1 {
            for x in self.columns(canvas) {
                let luck = hash01((x, row, run.here));
                if luck < 0.13 && run.room.cell(ivec2(x, row)) == Cell::Floor {
                    let foot = vec2(x as f32 + 0.5, row as f32 + 1.0) * TILE + DROP;
                    let decal = (luck / 0.13 * DECALS) as usize;
                    canvas
                        .sprite(&self.look(self.reality_at(foot)).props, foot)
                        .frame(decal);
                }
            }
        }
    }

    pub(super) fn shadows(&self, canvas: &mut Canvas) {
        let run = self.run;
        if run.clock.reality == Reality::Nightmare {
            let light = Color::hex(0xffd9b0);
            let lit = Rect::centered(run.dreamer.at + DROP, vec2(130.0, 110.0));
            canvas
                .gradient(lit, light.alpha(0.13), light.alpha(0.0))
                .radial()
                .additive();
        }
        let arrived = run
            .enemies
            .iter()
            .filter(|enemy| enemy.mind != Mind::Arriving);
        for (at, radius) in arrived
            .map(|enemy| (enemy.at, enemy.radius))
            .chain([(run.dreamer.at, 6.0)])
        {
            let under = (at + Vec2::Y * (radius + 2.0)).round();
            if run.room.under(under - DROP) != Cell::Sky {
                let size = vec2(radius * 2.0 + 2.0, (radius * 0.4).round() * 2.0);
                canvas
                    .rect(Rect::centered(under, size))
                    .rounded(size.y / 2.0)
                    .color(ui::NIGHT.alpha(0.25));
            }
        }
    }

    /// The wall of dark that closes the escape.
    pub(super) fn darkness(&self, canvas: &mut Canvas) {
        let Some(edge) = self.run.darkness else {
            return;
        };
        let view = canvas.visible().grown(16.0);
        let seconds = canvas.seconds();
        let haze = Rect::new(edge - 10.0, view.min.y, 120.0, view.height());
        canvas
            .gradient(haze, ui::NIGHT.alpha(0.7), ui::NIGHT.alpha(0.0))
            .horizontal();
        for (color, swell) in [(ui::BLOOD, 1.5), (ui::NIGHT, 0.0)] {
            for lobe in -3..20 {
                let y = lobe as f32 * 14.0;
                let heave = noise((lobe + 3) as u32, seconds * 1.6);
                canvas
                    .circle(
                        vec2(edge - 18.0 + heave * 7.0, y),
                        16.0 + heave * 3.0 + swell,
                    )
                    .color(color);
                let feeler = (0..6).map(|joint| {
                    let joint = joint as f32;
                    vec2(
                        edge - 8.0 + joint * (4.0 - heave * 3.0),
                        y + sin(seconds * 5.0 - joint + y) * joint,
                    )
                });
                canvas.polyline(feeler).width(2.0 + swell).color(color);
            }
        }
        canvas
            .rect(Rect::new(edge - 616.0, view.min.y, 600.0, view.height()))
            .color(ui::NIGHT);
        for eye in 0..34_u32 {
            let home = vec2(
                edge - 24.0 - hash01((eye, 1)) * 220.0,
                hash01((eye, 2)) * 250.0 - 20.0,
            );
            let at = home + polar(seconds + eye as f32, 3.0);
            canvas
                .sprite("watcher", at)
                .animation("blink", self.run.ticks + eye * 37);
        }
    }
}
