//! Drawing text.

use super::Canvas;
use super::glyphs::Raster;
use super::letters::Letter;
use super::painter::Retained;
use crate::assets::Font;
use crate::{Color, Rect, TextStyle};
use glam::{Vec2, vec2};

use jamjack_abi::draw::Record;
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
        let options = Options {
            at,
            style: TextStyle::new(),
            anchor: Vec2::ZERO,
            is_column: false,
            color: Color::WHITE,
            alpha: 1.0,
            outline: None,
            shadow: None,
            reveal: usize::MAX,
        };
        Text {
            canvas: self,
            options,
            is_drawn: false,
        }
    }
}

/// Options for text, which is drawn at the end of the statement.
pub struct Text<'a, 'c> {
    canvas: &'a mut Canvas<'c>,
    options: Options<'a>,
    is_drawn: bool,
}

pub(super) struct Options<'a> {
    pub at: Vec2,
    pub style: TextStyle<'a>,
    pub anchor: Vec2,
    /// Whether lines that run from right to left start at the right of the whole width of wrapping.
    pub is_column: bool,
    pub color: Color,
    pub alpha: f32,
    outline: Option<(Color, f32)>,
    shadow: Option<(Color, Vec2)>,
    pub reveal: usize,
}

/// One drawing of every letter.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub offset: Vec2,
    /// With none, each letter has its own.
    pub color: Option<Color>,
    pub outline: f32,
}

impl Options<'_> {
    /// The shadow, the outline and the letters themselves.
    pub fn passes(&self) -> impl Iterator<Item = Pass> + use<> {
        let outline = self.outline.map_or(0.0, |(_, width)| width);
        let behind = |(color, offset)| Pass {
            offset,
            color: Some(color),
            outline,
        };
        let letters = Pass {
            offset: Vec2::ZERO,
            color: None,
            outline: 0.0,
        };
        [
            self.shadow.map(behind),
            self.outline.map(|(color, _)| behind((color, Vec2::ZERO))),
            Some(letters),
        ]
        .into_iter()
        .flatten()
    }
}

impl<'a> Text<'a, '_> {
    fn with(mut self, change: impl FnOnce(&mut Options<'a>)) -> Self {
        change(&mut self.options);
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

    /// Wraps it in a column of this width, at whose right a right-to-left language starts its lines.
    pub fn column(self, width: f32) -> Self {
        self.wrap(width).with(|text| text.is_column = true)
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

    /// Shows only the first `characters`, where they stand in the whole text, for a typewriter effect. Tags do
    /// not count.
    pub fn reveal(self, characters: usize) -> Self {
        self.with(|text| text.reveal = characters)
    }

    /// Draws it now, and returns the area that it takes up.
    pub fn bounds(mut self) -> Rect {
        let Options {
            at, style, anchor, ..
        } = self.options;
        let font = self.canvas.assets.font(style.font);
        if !font.can_set(&self.canvas.kept.text) {
            return self.draw_letters(&mut |_| {});
        }
        let size = font.measure(&self.canvas.kept.text, &style, font.size(&style));
        Rect::at(at - size * anchor, size)
    }

    /// Draws it now, once `change` has had its way with each letter, and returns the area that it takes up.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn draw(canvas: &mut Canvas, age: f32) {
    /// canvas.text(vec2(8.0, 8.0), "Falling in").each_letter(|letter| {
    ///     letter.offset.y -= (letter.index as f32 * 4.0 - age).max(0.0);
    /// });
    /// # }
    /// ```
    pub fn each_letter(mut self, mut change: impl FnMut(&mut Letter)) -> Rect {
        self.draw_letters(&mut change)
    }

    fn draw_letters(&mut self, change: &mut dyn FnMut(&mut Letter)) -> Rect {
        self.is_drawn = true;
        self.canvas.draw_letters(&self.options, change)
    }

    /// Draws every letter of plain text once.
    fn pass(&mut self, font: &Rc<Font>, pass: Pass) {
        let Options {
            style,
            anchor,
            reveal,
            ..
        } = &self.options;
        let at = self.options.at + pass.offset;
        let size = font.size(style);
        let raster = Raster::new(self.canvas, font, size);
        let scale = raster.scale;
        let Retained {
            text,
            glyph_sets,
            region_cache,
            ..
        } = &mut *self.canvas.kept;
        let glyph_set = glyph_sets.get(font, raster.pixels, raster.outline(pass.outline));
        let kind = raster.kind();
        let tag = kind | self.canvas.list.state.blend;
        let color = pass
            .color
            .unwrap_or(self.options.color)
            .alpha(self.options.alpha)
            .to_bytes();
        let height = if anchor.y == 0.0 {
            0.0
        } else {
            font.measure(text, style, size).y
        };
        let mut baseline = at.y - height * anchor.y + font.metrics.ascent * size;
        let first_hidden = if *reveal < text.len() {
            text.char_indices().nth(*reveal)
        } else {
            None
        };
        let hidden_from = first_hidden.map_or(text.len(), |(offset, _)| offset);
        for line in font.lines(text, style, size) {
            let width = if anchor.x == 0.0 {
                0.0
            } else {
                font.width(line, style, size)
            };
            let mut pen = raster.start(vec2(at.x - width * anchor.x, baseline));
            let offset = line.as_ptr().addr() - text.as_ptr().addr();
            let line = &line[..hidden_from.saturating_sub(offset).min(line.len())];
            self.canvas.list.extend(kind, line.len(), |records| {
                let mut written = 0;
                let mut before = '\0';
                for letter in line.chars() {
                    pen.x += font.kerning(before, letter) * size;
                    let glyph = glyph_set.glyph(letter.into(), region_cache);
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

impl Drop for Text<'_, '_> {
    fn drop(&mut self) {
        if self.is_drawn {
            return;
        }
        let font = self.canvas.assets.font(self.options.style.font);
        if font.can_set(&self.canvas.kept.text) {
            self.options
                .passes()
                .for_each(|pass| self.pass(&font, pass));
        } else {
            self.draw_letters(&mut |_| {});
        }
    }
}
