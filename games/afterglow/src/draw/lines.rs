//! One depth's lines, scaled about the player, with every effect. None of it changes what is solid.

use crate::flicker::brightness;
use crate::level::Level;
use crate::line::{Depth, Line, Material, Surface};
use crate::scene::Scene;
use crate::tuning::{Layer, Look};
use jamjack_api::prelude::*;
use std::f32::consts::TAU;
use std::ops::Range;

/// A solid line has a body, which reaches back to this share of its scale.
const BODY: f32 = 0.95;
/// How far light hangs below a solid floor.
const CURTAIN: f32 = 30.0;
const DASH: f32 = 9.0;
const BARB: f32 = 9.0;

/// A line that is lit and on screen, where it is drawn.
#[derive(Clone, Copy)]
struct VisibleLine<'a> {
    index: usize,
    line: &'a Line,
    a: Vec2,
    b: Vec2,
    light: f32,
}

struct DepthLayer<'a> {
    scene: &'a Scene,
    level: &'a Level,
    look: &'a Look,
    depth: Depth,
    scale: f32,
    color: Color,
    solid: f32,
    view: Rect,
    flash: f32,
    echo: Vec2,
    /// The turn from each echo to the next.
    turn: Vec2,
}

pub fn draw(scene: &Scene, level: &Level, look: &Look, depth: Depth, canvas: &mut Canvas) {
    let Layer { scale, color } = look.layer(depth);
    let solid = scene.solidity(depth);
    let view = canvas.visible().grown(CURTAIN + scene.mood.echo);
    let flash = canvas.flash_setting();
    let echo = echo_offset(scene);
    let turn = polar(TAU / look.echoes.max(1) as f32, 1.0);
    let sheet = DepthLayer {
        scene,
        level,
        look,
        depth,
        scale,
        color,
        solid,
        view,
        flash,
        echo,
        turn,
    };
    canvas.scoped(|canvas| {
        canvas.additive(true);
        if solid > 0.0 && scene.mood.split < 1.0 {
            sheet.bodies(canvas);
        }
        let mut run: Option<(Range<usize>, f32)> = None;
        for shown in sheet.shown() {
            sheet.echoes(shown, canvas);
            match shown.line.material {
                Material::Thorn => sheet.thorn(shown, canvas),
                _ if scene.mood.split > 0.0 => sheet.split(shown, canvas),
                Material::Trim => {
                    _ = canvas
                        .line(shown.a, shown.b)
                        .width(0.7)
                        .color(sheet.dim(shown, 0.1, 0.34))
                }
                Material::Light => {
                    sheet.ghost(shown, canvas);
                    // Lines that glow alike are drawn as one path, or their glows would bead at each joint.
                    match &mut run {
                        Some((lines, light))
                            if *light == shown.light && sheet.continues(lines, shown) =>
                        {
                            lines.end += 1
                        }
                        _ => sheet.tube(
                            run.replace((shown.index..shown.index + 1, shown.light)),
                            canvas,
                        ),
                    }
                }
            }
        }
        sheet.tube(run, canvas);
    });
}

impl<'a> DepthLayer<'a> {
    fn shown(&self) -> impl Iterator<Item = VisibleLine<'a>> {
        let Scene {
            flicker,
            figure,
            mood,
            ticks,
            ..
        } = self.scene;
        self.level
            .lines
            .iter()
            .zip(&flicker.0)
            .enumerate()
            .filter_map(move |(index, (line, &phase))| {
                if line.depth != self.depth || phase == 0 {
                    return None;
                }
                let a = figure.project(line.segment.a, self.scale);
                let b = figure.project(line.segment.b, self.scale);
                let light = brightness(phase, index, *ticks, mood.flicker, self.flash, self.look);
                Rect::spanning(a, b)
                    .overlaps(self.view)
                    .then_some(VisibleLine {
                        index,
                        line,
                        a,
                        b,
                        light,
                    })
            })
    }

    /// The depth's colour, at one opacity as a ghost and another when solid.
    fn dim(&self, shown: VisibleLine, ghost: f32, solid: f32) -> Color {
        self.color
            .alpha(shown.light * (ghost + (solid - ghost) * self.solid))
    }

    fn continues(&self, run: &Range<usize>, next: VisibleLine) -> bool {
        run.end == next.index && self.level.lines[run.end - 1].segment.b == next.line.segment.a
    }

    fn tube(&self, run: Option<(Range<usize>, f32)>, canvas: &mut Canvas) {
        let Some((run, light)) = run.filter(|_| self.solid > 0.0) else {
            return;
        };
        let lines = &self.level.lines[run];
        let surge = if self.depth == Depth::Middle {
            0.0
        } else {
            self.scene.surge.fade() * self.flash
        };
        let points = [lines[0].segment.a]
            .into_iter()
            .chain(lines.iter().map(|line| line.segment.b));
        let path =
            canvas.polyline(points.map(|point| self.scene.figure.project(point, self.scale)));
        path.color(self.color.alpha(light * self.solid))
            .width(1.8 * self.scale)
            .glow(9.0)
            .glow_strength(0.42 + 0.4 * surge)
            .hot(0.5 + 0.4 * surge);
    }

    /// What is not solid is only a row of dashes.
    fn ghost(&self, shown: VisibleLine, canvas: &mut Canvas) {
        if self.solid == 1.0 {
            return;
        }
        let dashes = (shown.line.length / DASH).round().max(1.0);
        let color = self.dim(shown, 0.7, 0.0);
        let step = (shown.b - shown.a) / dashes;
        for dash in 0..dashes as u32 {
            let from = shown.a + step * (dash as f32 + 0.25);
            canvas
                .line(from, from + step * 0.5)
                .color(color)
                .width(self.scale);
        }
    }

    fn bodies(&self, canvas: &mut Canvas) {
        let strength = self.solid * (1.0 - self.scene.mood.split);
        let solid = || {
            self.shown()
                .filter(|shown| shown.line.material == Material::Light)
        };
        let back = |point| self.scene.figure.project(point, BODY);
        for VisibleLine { a, b, light, .. } in solid() {
            canvas
                .polygon([a, b, back(b), back(a)])
                .color(self.color.alpha(0.13 * light * strength));
        }
        for VisibleLine { a, b, light, .. } in
            solid().filter(|shown| shown.a.y == shown.b.y && shown.line.length > 24.0)
        {
            let area = Rect::spanning(a, b + Vec2::Y * CURTAIN * self.scale);
            canvas.gradient(
                area,
                self.color.alpha(0.15 * light * strength),
                Color::CLEAR,
            );
        }
        for VisibleLine { a, b, light, .. } in solid() {
            canvas
                .line(back(a), back(b))
                .width(0.6)
                .color(self.color.alpha(0.3 * light * strength));
        }
    }

    fn thorn(&self, shown: VisibleLine, canvas: &mut Canvas) {
        let barbs = (shown.line.length / BARB).round().max(1.0) as u32 * 2;
        let step = (shown.b - shown.a) / barbs as f32;
        let across = shown.line.normal * self.scale;
        let crackle = self.scene.ticks / 6;
        let tip = |barb: u32| {
            let height = if barb % 2 == 1 {
                3.0 + 2.5 * hash01((shown.index, barb, crackle))
            } else {
                -3.5
            };
            shown.a + step * barb as f32 + across * height
        };
        // A ghost thorn takes its depth's colour, which says when it will bite.
        let color = self
            .color
            .lerp(self.look.thorn, 0.3 + 0.7 * self.solid)
            .alpha(shown.light * lerp(0.34, 1.0, self.solid));
        // A stem of the depth's own colour says that a change of depth will pass it.
        if self.depth != Depth::Middle {
            canvas
                .line(shown.a, shown.b)
                .color(self.dim(shown, 0.0, 0.6));
        }
        let path = canvas.polyline((0..=barbs).map(tip));
        path.color(color)
            .width(0.7 + 0.5 * self.solid)
            .glow(4.0 * self.solid)
            .glow_strength(0.3)
            .hot(0.15 * self.solid);
    }

    fn split(&self, shown: VisibleLine, canvas: &mut Canvas) {
        let Scene { mood, ticks, .. } = self.scene;
        let solid = if shown.line.material == Material::Trim {
            0.0
        } else {
            self.solid
        };
        let strength = if shown.line.material == Material::Trim {
            lerp(0.16, 0.36, self.solid)
        } else {
            lerp(0.55, 1.0, solid)
        };
        let color = self.color.alpha(shown.light * strength);
        canvas.line(shown.a, shown.b).color(color.alpha(0.5));
        for piece in pieces(shown.line, shown.index, *ticks, mood.split, self.look) {
            let [a, b] = [piece.a, piece.b].map(|end| self.scene.figure.project(end, self.scale));
            let drawn = canvas.line(a, b).color(color);
            if solid > 0.0 {
                drawn
                    .width(1.0 + 0.7 * solid)
                    .glow(5.0 * solid)
                    .glow_strength(0.3)
                    .hot(0.45 * solid);
            }
        }
    }

    fn echoes(&self, shown: VisibleLine, canvas: &mut Canvas) {
        if self.scene.mood.echo < 0.2 || shown.line.material == Material::Thorn {
            return;
        }
        let color = if shown.line.material == Material::Trim {
            self.dim(shown, 0.03, 0.07)
        } else {
            self.dim(shown, 0.07, 0.24)
        };
        let mut offset = self.echo;
        for _ in 0..self.look.echoes {
            canvas.line(shown.a + offset, shown.b + offset).color(color);
            offset = self.turn.rotate(offset);
        }
    }
}

/// From a line to its first echo. The rest are evenly spaced round the same circle.
pub fn echo_offset(scene: &Scene) -> Vec2 {
    polar(scene.echo_angle, scene.mood.echo)
}

/// Cuts a line in three and shifts the pieces: sideways for a wall, else up and down.
#[inline]
pub fn pieces(line: &Line, index: usize, ticks: u32, intensity: f32, look: &Look) -> [Segment; 3] {
    let roll = ticks / look.split_every.max(1);
    let random = |die: u32| hash01((index, roll * 8 + die));
    let shortest = (look.split_shortest / line.length).min(1.0 / 3.0);
    let first = random(0);
    let second = random(1);
    let spare = 1.0 - 3.0 * shortest;
    let cuts = [
        0.0,
        shortest + first.min(second) * spare,
        2.0 * shortest + first.max(second) * spare,
        1.0,
    ];
    let across = if line.upper == Surface::Wall {
        Vec2::X
    } else {
        Vec2::Y
    } * look.split_shift
        * intensity;
    [0, 1, 2].map(|piece| {
        let from = line.segment.a + across * (random(2 + piece as u32) * 2.0 - 1.0);
        let along = line.segment.b - line.segment.a;
        Segment::new(from + along * cuts[piece], from + along * cuts[piece + 1])
    })
}
