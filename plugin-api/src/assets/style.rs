//! The options that decide how much room text takes.

/// A font, a size and spacing, to measure text by or to reuse.
///
/// ```
/// # use jamjack_api::prelude::*;
/// const HEADING: TextStyle = TextStyle::new().font("sans").size(32.0).tracking(4.0);
/// # fn draw(canvas: &mut Canvas) {
/// canvas.text(vec2(160.0, 40.0), "Game over").style(HEADING).center();
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle<'a> {
    pub(crate) font: Option<&'a str>,
    pub(crate) size: Option<f32>,
    pub(crate) wrap: f32,
    pub(crate) tracking: f32,
    pub(crate) leading: f32,
}

impl Default for TextStyle<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> TextStyle<'a> {
    /// The default: `"pixel"` at size 8 in a pixel-art game, and `"sans"` at size 16 in any other.
    pub const fn new() -> Self {
        Self {
            font: None,
            size: None,
            wrap: f32::INFINITY,
            tracking: 0.0,
            leading: 1.0,
        }
    }

    /// A font file's name, or a built-in font: `"pixel"`, `"tiny"` or `"sans"`.
    #[must_use]
    pub const fn font(self, font: &'a str) -> Self {
        Self {
            font: Some(font),
            ..self
        }
    }

    /// Logical pixels to the em. `"pixel"` is crisp at multiples of 8, and `"tiny"` of 6.
    #[must_use]
    pub const fn size(self, size: f32) -> Self {
        Self {
            size: Some(size),
            ..self
        }
    }

    /// Breaks lines so that none is wider than `width`.
    #[must_use]
    pub const fn wrap(self, width: f32) -> Self {
        Self {
            wrap: width,
            ..self
        }
    }

    /// Extra room between letters, in logical pixels.
    #[must_use]
    pub const fn tracking(self, tracking: f32) -> Self {
        Self { tracking, ..self }
    }

    /// Multiplies the distance between lines.
    #[must_use]
    pub const fn leading(self, leading: f32) -> Self {
        Self { leading, ..self }
    }
}
