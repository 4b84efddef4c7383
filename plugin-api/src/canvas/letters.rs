//! Drawing text whose letters each have their own font, colour or place.

use super::Canvas;
use super::glyphs::Raster;
use super::text::{Options, Pass};
use crate::math::{hash01, sin};
use crate::text::layout::{Cluster, InlineSprite, Layout, Line};
use crate::{Color, Markup, Rect};
use glam::{Vec2, vec2};
use jamjack_abi::draw::Record;

/// In ems, and then in radians for each tick and for each letter.
const WAVE_HEIGHT: f32 = 0.125;
const WAVE_SPEED: f32 = 0.12;
const WAVE_LAG: f32 = 0.6;
/// In ems.
const SHAKE_REACH: f32 = 0.09;
const TICKS_PER_SHAKE: u64 = 3;
/// How far above the baseline a letter is turned about, and a sprite is centred, in ems.
const MIDDLE: f32 = 0.4;
const LONGEST_WORD: usize = 32;

/// One letter with its marks, as [`Text::each_letter`](crate::Text::each_letter) finds it.
#[non_exhaustive]
pub struct Letter<'a> {
    /// How many come before it, as [`reveal`](crate::Text::reveal) counts.
    pub index: usize,
    /// Its first character.
    pub character: char,
    /// The name in the `<mark=name>` that it is within, or else nothing.
    pub mark: &'a str,
    /// Its middle, where it stands in its line.
    pub position: Vec2,
    /// Moves it. A wave or a shake has already been added.
    pub offset: Vec2,
    /// Turns it clockwise about its middle.
    pub rotation: f32,
    /// Enlarges it about its middle.
    pub scale: f32,
    /// Its colour.
    pub color: Color,
    /// Multiplies the opacity of it, its outline and its shadow.
    pub alpha: f32,
}

/// How a cluster is drawn.
pub(super) struct Pose {
    cluster: usize,
    /// The left of its line, on the baseline.
    line: Vec2,
    offset: Vec2,
    rotation: f32,
    scale: f32,
    color: Color,
    alpha: f32,
}

impl<'c> Canvas<'c> {
    /// Text with tags for colour, font, motion and sprites. `{name}` is a [value](Markup::with), or else the
    /// control for that action. It may come from a data file.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn draw(canvas: &mut Canvas, name: &str) {
    /// let words = canvas.markup("{name}, <color=gold><wave>jump</wave></color> with {confirm}!");
    /// canvas.text(vec2(4.0, 4.0), words.with("name", name)).wrap(200.0);
    /// # }
    /// ```
    pub fn markup<'a>(&self, text: &'a str) -> Markup<'a, 'c> {
        self.assets.markup(text).bound(self.view.binding)
    }

    /// The message of this key in the player's language, as [`markup`](Self::markup).
    pub fn say<'a>(&self, key: &'a str) -> Markup<'a, 'c> {
        self.assets.say(key).bound(self.view.binding)
    }

    /// Draws the text that has been begun, and returns the area that it takes up.
    pub(super) fn draw_letters(
        &mut self,
        options: &Options,
        change: &mut dyn FnMut(&mut Letter),
    ) -> Rect {
        let text = std::mem::take(&mut self.kept.text);
        let mut poses = std::mem::take(&mut self.kept.letters);
        poses.clear();
        let area = self
            .assets
            .clone()
            .with_layout(&text, &options.style, |layout| {
                let top = options.at.y - layout.size.y * options.anchor.y;
                let mut left = f32::INFINITY;
                for line in &layout.lines {
                    let start = vec2(line_start(line, layout, options), top + line.baseline);
                    left = left.min(start.x);
                    for index in line
                        .clusters
                        .clone()
                        .filter(|&index| layout.clusters[index].letter < options.reveal)
                    {
                        let mut letter = self.letter(&text, layout, index, start, options.color);
                        change(&mut letter);
                        let Letter {
                            offset,
                            rotation,
                            scale,
                            color,
                            alpha,
                            ..
                        } = letter;
                        poses.push(Pose {
                            cluster: index,
                            line: start,
                            offset,
                            rotation,
                            scale,
                            color,
                            alpha: alpha * options.alpha,
                        });
                    }
                }
                for pass in options.passes() {
                    poses
                        .iter()
                        .for_each(|pose| self.draw_cluster(&text, layout, pose, pass));
                }
                Rect::at(vec2(left, top), layout.size)
            });
        self.kept.text = text;
        self.kept.letters = poses;
        area
    }

    fn letter<'t>(
        &self,
        text: &'t str,
        layout: &Layout,
        index: usize,
        line: Vec2,
        color: Color,
    ) -> Letter<'t> {
        let cluster = &layout.clusters[index];
        let look = &layout.spans.spans[cluster.span].look;
        let (before, rest) = layout.spans.words.split_at(cluster.offset);
        let character = rest.chars().next().unwrap_or(' ');
        let is_moved = look.wave > 0.0 || look.shake > 0.0;
        let joined = before
            .chars()
            .rev()
            .take_while(|&earlier| is_moved && joins(earlier) && joins(character));
        // Letters that are joined move as one.
        let mover = cluster
            .letter
            .saturating_sub(joined.take(LONGEST_WORD).count());
        let mut offset = Vec2::ZERO;
        if look.wave > 0.0 {
            let phase = self.ticks as f32 * WAVE_SPEED - mover as f32 * WAVE_LAG;
            offset.y += sin(phase) * look.wave * WAVE_HEIGHT;
        }
        if look.shake > 0.0 {
            let jolt = |axis: u8| 2.0 * hash01((self.ticks / TICKS_PER_SHAKE, mover, axis)) - 1.0;
            offset += vec2(jolt(0), jolt(1)) * look.shake * SHAKE_REACH * self.view.shake;
        }
        Letter {
            index: cluster.letter,
            character,
            mark: &text[look.mark.clone()],
            position: line + middle(cluster),
            offset: offset * cluster.size,
            rotation: 0.0,
            scale: 1.0,
            color: match look.color {
                Some(own) => own.alpha(f32::from(color.a) / 255.0),
                None if look.sprite.is_empty() => color,
                None => Color {
                    a: color.a,
                    ..Color::WHITE
                },
            },
            alpha: 1.0,
        }
    }

    fn draw_cluster(&mut self, text: &str, layout: &Layout, pose: &Pose, pass: Pass) {
        let cluster = &layout.clusters[pose.cluster];
        let color = pass.color.unwrap_or(pose.color).alpha(pose.alpha);
        let mut raster = Raster::new(self, &cluster.font, cluster.size);
        let line = raster.start(pose.line + pass.offset) + pose.offset;
        let pivot = line + middle(cluster);
        let sprite = &text[layout.spans.spans[cluster.span].look.sprite.clone()];
        if !sprite.is_empty() && pass.color.is_none() {
            let sprite = InlineSprite::new(&self.assets, sprite, cluster.size);
            self.sprite(sprite.image, pivot)
                .frame(sprite.frame)
                .origin(Vec2::splat(0.5))
                .scale(sprite.scale * pose.scale)
                .rotation(pose.rotation)
                .tint(color);
        }
        let is_turned = pose.rotation != 0.0 || pose.scale != 1.0;
        raster.is_sharp &= !is_turned;
        let kept = &mut *self.kept;
        let glyph_set =
            kept.glyph_sets
                .get(&cluster.font, raster.pixels, raster.outline(pass.outline));
        for &(code, at) in &layout.glyphs[cluster.glyphs.clone()] {
            let glyph = glyph_set.glyph(code, &mut kept.region_cache);
            let mut corner = line + vec2(cluster.x, 0.0) + at + glyph.offset * raster.scale;
            if is_turned {
                corner =
                    pivot + Vec2::from_angle(pose.rotation).rotate(corner - pivot) * pose.scale;
            }
            if glyph.tag != 0 {
                let record = Record {
                    a: corner.into(),
                    b: [raster.scale * pose.scale; 2],
                    c: pose.rotation,
                    color: color.to_bytes(),
                    d: 0,
                    tag: glyph.tag,
                };
                self.list.push(raster.kind(), record);
            }
        }
    }
}

/// From the left of its line, on the baseline.
fn middle(cluster: &Cluster) -> Vec2 {
    vec2(cluster.x + cluster.advance / 2.0, -MIDDLE * cluster.size)
}

/// Unless the text is centred or set to the right, a line that runs from right to left starts at the right.
fn line_start(line: &Line, layout: &Layout, options: &Options) -> f32 {
    if line.is_right_to_left && options.anchor.x == 0.0 {
        let width = if options.is_column {
            options.style.wrap
        } else {
            layout.size.x
        };
        options.at.x + width - line.width
    } else {
        options.at.x - line.width * options.anchor.x
    }
}

/// Whether it is in a script whose letters touch, from Arabic to Gurmukhi.
fn joins(character: char) -> bool {
    ('\u{620}'..'\u{a80}').contains(&character)
}
