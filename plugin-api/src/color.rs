//! Colours.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;

/// An sRGB colour with straight alpha. In RON it is a string: `"#ff8800"`, `"#ff880080"` or `"#f80"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

#[allow(missing_docs)]
impl Color {
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const GRAY: Self = Self::hex(0x8b8fa3);
    pub const RED: Self = Self::hex(0xf0453c);
    pub const ORANGE: Self = Self::hex(0xff8c32);
    pub const GOLD: Self = Self::hex(0xffcd3c);
    pub const GREEN: Self = Self::hex(0x5fd068);
    pub const CYAN: Self = Self::hex(0x4fe3e8);
    pub const BLUE: Self = Self::hex(0x4a7dff);
    pub const PURPLE: Self = Self::hex(0xa05fe8);
    pub const PINK: Self = Self::hex(0xff7bb8);
}

impl Color {
    /// An opaque colour.
    #[inline]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with an opacity.
    #[inline]
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// An opaque colour from hue (in turns: 0 and 1 are red), saturation and value, each 0 to 1.
    pub fn hsv(hue: f32, saturation: f32, value: f32) -> Self {
        let channel = |n: f32| {
            let k = (n + hue * 6.0).rem_euclid(6.0);
            to_byte(value - value * saturation * k.min(4.0 - k).clamp(0.0, 1.0))
        };
        Self::rgb(channel(5.0), channel(3.0), channel(1.0))
    }

    /// This colour with its opacity multiplied by `alpha`, 0 to 1.
    #[inline]
    #[must_use]
    pub fn alpha(self, alpha: f32) -> Self {
        Self {
            a: (f32::from(self.a) * alpha + 0.5) as u8,
            ..self
        }
    }

    /// This colour made brighter (above 1) or darker (below 1).
    #[must_use]
    pub fn brightness(self, factor: f32) -> Self {
        let scaled = |channel: u8| (f32::from(channel) * factor + 0.5) as u8;
        Self::rgba(scaled(self.r), scaled(self.g), scaled(self.b), self.a)
    }

    /// The colour that is `t`, 0 to 1, of the way to `other`.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let t = t.clamp(0.0, 1.0);
        let mix = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * t + 0.5) as u8;
        Self::rgba(
            mix(self.r, other.r),
            mix(self.g, other.g),
            mix(self.b, other.b),
            mix(self.a, other.a),
        )
    }

    /// Red, green, blue, alpha.
    #[inline]
    pub const fn to_bytes(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// From red, green, blue, alpha.
    #[inline]
    pub const fn from_bytes([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }

    /// Each channel multiplied by that of `tint`.
    #[inline]
    pub(crate) fn tinted(self, tint: Self) -> Self {
        let scaled = |channel: u8, by: u8| ((u16::from(channel) * u16::from(by) + 127) / 255) as u8;
        Self::rgba(
            scaled(self.r, tint.r),
            scaled(self.g, tint.g),
            scaled(self.b, tint.b),
            scaled(self.a, tint.a),
        )
    }

    /// As markup names one: `gold` or `#ffcd3c`.
    pub(crate) fn named(text: &str) -> Option<Self> {
        const NAMED: [(&str, Color); 11] = [
            ("black", Color::BLACK),
            ("white", Color::WHITE),
            ("gray", Color::GRAY),
            ("red", Color::RED),
            ("orange", Color::ORANGE),
            ("gold", Color::GOLD),
            ("green", Color::GREEN),
            ("cyan", Color::CYAN),
            ("blue", Color::BLUE),
            ("purple", Color::PURPLE),
            ("pink", Color::PINK),
        ];
        let named = NAMED.iter().find(|(name, _)| *name == text);
        named.map(|&(_, color)| color).or_else(|| Self::parse(text))
    }

    /// Without the `#`, a word such as "fade" would be a colour.
    fn parse(text: &str) -> Option<Self> {
        jamjack_text::hex_color(text.strip_prefix('#')?).map(Self::from_bytes)
    }

    /// The form that RON files hold, made without the formatting machinery: snapshots write thousands.
    fn to_text(self, buffer: &mut [u8; 9]) -> &str {
        buffer[0] = b'#';
        for (pair, byte) in buffer[1..].chunks_mut(2).zip(self.to_bytes()) {
            pair.copy_from_slice(
                &[byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]),
            );
        }
        std::str::from_utf8(&buffer[..if self.a == 255 { 7 } else { 9 }]).unwrap_or_default()
    }
}

/// A share from 0 to 1 as a byte. Anything outside that range saturates.
#[inline]
pub(crate) fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.to_text(&mut [0; 9]))
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Hex;
        impl de::Visitor<'_> for Hex {
            type Value = Color;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a colour such as \"#ff8800\" or \"#ff880080\"")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Color, E> {
                Color::parse(text).ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
            }
        }
        deserializer.deserialize_str(Hex)
    }
}

#[cfg(test)]
mod tests {
    use super::Color;

    #[test]
    fn data_files_take_the_colours_that_palettes_do() {
        let read = |text: &str| ron::from_str::<Color>(&format!("{text:?}")).ok();
        assert_eq!(
            ["#ff8800", "#F80", "#f80f"].map(read),
            [Some(Color::hex(0xff8800)); 3]
        );
        assert_eq!(["fade", "#ff880"].map(read), [None; 2]);
    }
}
