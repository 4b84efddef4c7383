//! Drawing text.

use super::Canvas;
use super::glyphs::raster_size;
use super::painter::Retained;
use crate::assets::Font;
use crate::{Color, Rect, TextStyle};
use glam::{Vec2, vec2};
use jamjack_abi::assets::MAX_OUTLINE_PIXELS;
use jamjack_abi::draw::{Record, kind};
use std::fmt::{Display, Write};
use std::rc::Rc;

impl<'c> Canvas<'c> {
    /// Draws text with its top left corner `at`. Pass `format_args!` and nothing is allocated.
    pub fn text<'a>(&'a mut self, at: Vec2, text: impl Display) -> Text<'a, 'c> {
        self.begin_text(at, &text)
    }

    fn begin_text<'a>(&'a mut self, at: Vec2, text: &dyn Display) -> Text<'a, 'c> {
        self.kept.text.clear();
        // A `Display` that fails leaves what it had written.
        _ = write!(self.kept.text, "{text}");
        Text {
            canvas: self,
            at,
            style: TextStyle::new(),
            anchor: Vec2::ZERO,
            color: Color::WHITE,
            alpha: 1.0,
            outline: None,
            shadow: None,
            reveal: usize::MAX,
        }
    }
}

/// Options for text, which is drawn at the end of the statement.
pub struct Text<'a, 'c> {
    canvas: &'a mut Canvas<'c>,
    at: Vec2,
    style: TextStyle<'a>,
    anchor: Vec2,
    color: Color,
    alpha: f32,
    outline: Option<(Color, f32)>,
    shadow: Option<(Color, Vec2)>,
    reveal: usize,
}

impl<'a> Text<'a, '_> {
    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// Takes the font, size, wrapping and spacing from `style`.
    pub fn style(self, style: TextStyle<'a>) -> Self {
        self.with(|text| text.style = style)
    }

    /// See [`TextStyle::font`].
    pub fn font(self, font: &'a str) -> Self {
        self.with(|text| text.style = text.style.font(font))
    }

    /// See [`TextStyle::size`].
    pub fn size(self, size: f32) -> Self {
        self.with(|text| text.style = text.style.size(size))
    }

    /// See [`TextStyle::wrap`].
    pub fn wrap(self, width: f32) -> Self {
        self.with(|text| text.style = text.style.wrap(width))
    }

    /// See [`TextStyle::tracking`].
    pub fn tracking(self, tracking: f32) -> Self {
        self.with(|text| text.style = text.style.tracking(tracking))
    }

    /// The colour. It is white otherwise.
    pub fn color(self, color: Color) -> Self {
        self.with(|text| text.color = color)
    }

    /// Multiplies the opacity of the text, its outline and its shadow, from 0 to 1.
    pub fn alpha(self, alpha: f32) -> Self {
        self.with(|text| text.alpha = alpha)
    }

    /// Centres each line on the position.
    pub fn center(self) -> Self {
        self.with(|text| text.anchor.x = 0.5)
    }

    /// Ends each line at the position.
    pub fn right(self) -> Self {
        self.with(|text| text.anchor.x = 1.0)
    }

    /// Puts the text's middle, and not its top, level with the position.
    pub fn middle(self) -> Self {
        self.with(|text| text.anchor.y = 0.5)
    }

    /// Puts the text's bottom level with the position.
    pub fn bottom(self) -> Self {
        self.with(|text| text.anchor.y = 1.0)
    }

    /// Surrounds each letter with `color`.
    pub fn outline(self, color: Color, width: f32) -> Self {
        self.with(|text| text.outline = Some((color, width)))
    }

    /// Draws a copy in `color` behind it.
    pub fn shadow(self, color: Color, offset: Vec2) -> Self {
        self.with(|text| text.shadow = Some((color, offset)))
    }

    /// Shows only the first `characters`, where they stand in the whole text, for a typewriter effect.
    pub fn reveal(self, characters: usize) -> Self {
        self.with(|text| text.reveal = characters)
    }

    /// Draws it now, and returns the area that it takes up.
    pub fn bounds(self) -> Rect {
        let size = self
            .canvas
            .assets
            .measure_written(&self.canvas.kept.text, self.style);
        Rect::at(self.at - size * self.anchor, size)
    }

    /// Draws every letter once, in one colour.
    fn pass(&mut self, font: &Rc<Font>, at: Vec2, color: Color, outline: f32) {
        let style = &self.style;
        let size = font.size(&self.style);
        let zoom = self.canvas.zoom();
        let pixels = raster_size(font, size * zoom);
        let transform = self.canvas.list.state.transform;
        let axes = transform.matrix2;
        // Upright text lands on whole pixels at the size it was rasterised, which keeps it sharp.
        let sharp = (size * zoom - pixels as f32).abs() <= 0.5
            && (axes.x_axis.y, axes.y_axis.x) == (0.0, 0.0)
            && axes.x_axis.x == axes.y_axis.y
            && axes.x_axis.x > 0.0;
        let scale = if sharp {
            1.0 / zoom
        } else {
            size / pixels as f32
        };
        let corner = transform.translation * self.canvas.view.resolution;
        let to_pixel = |point: Vec2| (whole(point * zoom + corner) - corner) * scale;
        let outline = if outline > 0.0 {
            ((outline / scale + 0.5) as u32).clamp(1, MAX_OUTLINE_PIXELS)
        } else {
            0
        };

        let Retained {
            text,
            glyph_sets,
            region_cache,
            ..
        } = &mut *self.canvas.kept;
        let glyph_set = glyph_sets.get(font, pixels, outline);
        let kind = if sharp { kind::GLYPH } else { kind::SPRITE };
        let tag = kind | self.canvas.list.state.blend;
        let color = color.alpha(self.alpha).to_bytes();
        let height = if self.anchor.y == 0.0 {
            0.0
        } else {
            font.measure(text, style, size).y
        };
        let mut baseline = at.y - height * self.anchor.y + font.metrics.ascent * size;
        let first_hidden = if self.reveal < text.len() {
            text.char_indices().nth(self.reveal)
        } else {
            None
        };
        let hidden_from = first_hidden.map_or(text.len(), |(offset, _)| offset);
        for line in font.lines(text, style, size) {
            let width = if self.anchor.x == 0.0 {
                0.0
            } else {
                font.width(line, style, size)
            };
            let start = vec2(at.x - width * self.anchor.x, baseline);
            let mut pen = if sharp { to_pixel(start) } else { start };
            let offset = line.as_ptr().addr() - text.as_ptr().addr();
            let line = &line[..hidden_from.saturating_sub(offset).min(line.len())];
            self.canvas.list.extend(kind, line.len(), |records| {
                let mut written = 0;
                let mut before = '\0';
                for letter in line.chars() {
                    pen.x += font.kerning(before, letter) * size;
                    let glyph = glyph_set.glyph(letter, region_cache);
                    let a = (pen + glyph.offset * scale).into();
                    records[written] = Record {
                        a,
                        b: [scale; 2],
                        c: 0.0,
                        color,
                        d: 0,
                        tag: tag | glyph.tag,
                    };
                    written += usize::from(glyph.tag != 0);
                    pen.x += font.advance(letter) * size + style.tracking;
                    before = letter;
                }
                written
            });
            baseline += font.line_step(style, size);
        }
    }
}

/// Rounds halves up, as the renderer does, whichever side of zero they are.
fn whole(point: Vec2) -> Vec2 {
    (point + 0.5).floor()
}

impl Drop for Text<'_, '_> {
    fn drop(&mut self) {
        let font = self.canvas.assets.font(self.style.font);
        let outline_width = self.outline.map_or(0.0, |(_, width)| width);
        if let Some((color, offset)) = self.shadow {
            self.pass(&font, self.at + offset, color, outline_width);
        }
        if let Some((color, width)) = self.outline {
            self.pass(&font, self.at, color, width);
        }
        self.pass(&font, self.at, self.color, 0.0);
    }
}
