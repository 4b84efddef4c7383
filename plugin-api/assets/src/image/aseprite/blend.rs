//! Aseprite's blend modes. They are those of W3C compositing and three more, rounded as its export rounds.

use std::array::from_fn;

/// Straight alpha.
pub(super) type Rgba = [u8; 4];

#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    /// Mixes each channel alone, from its levels below and above.
    Channels(fn(u8, u8) -> u8),
    /// Mixes whole colours, with channels from 0 to 1.
    Colors(fn([f64; 3], [f64; 3]) -> [f64; 3]),
}

impl Mode {
    /// The mode that a file calls by this number.
    pub fn numbered(number: u16) -> Option<Self> {
        Some(match number {
            0 => Self::Normal,
            1 => Self::Channels(scale),
            2 => Self::Channels(screen),
            3 => Self::Channels(overlay),
            4 => Self::Channels(u8::min),
            5 => Self::Channels(u8::max),
            6 => Self::Channels(dodge),
            7 => Self::Channels(burn),
            8 => Self::Channels(hard_light),
            9 => Self::Channels(soft_light),
            10 => Self::Channels(u8::abs_diff),
            11 => Self::Channels(exclusion),
            12 => Self::Colors(|below, above| {
                with_luminosity(with_chroma(above, chroma(below)), luminosity(below))
            }),
            13 => Self::Colors(|below, above| {
                with_luminosity(with_chroma(below, chroma(above)), luminosity(below))
            }),
            14 => Self::Colors(|below, above| with_luminosity(above, luminosity(below))),
            15 => Self::Colors(|below, above| with_luminosity(below, luminosity(above))),
            16 => Self::Channels(u8::saturating_add),
            17 => Self::Channels(u8::saturating_sub),
            18 => Self::Channels(divide),
            _ => return None,
        })
    }

    /// Whether a greyscale sprite treats it as normal.
    pub fn needs_color(self) -> bool {
        matches!(self, Self::Colors(_))
    }
}

pub(super) fn blend(mode: Mode, below: Rgba, above: Rgba, opacity: u8) -> Rgba {
    if above[3] == 0 {
        return below;
    }
    let alpha = scale(above[3], opacity);
    let color = from_fn(|channel| above[channel]);
    let plain = over(below, color, alpha);
    let mixed = match mode {
        Mode::Channels(mix) if below[3] > 0 => {
            from_fn(|channel| mix(below[channel], above[channel]))
        }
        Mode::Colors(mix) if below[3] > 0 => {
            let fractions = |pixel: Rgba| from_fn(|channel| f64::from(pixel[channel]) / 255.0);
            mix(fractions(below), fractions(above)).map(|level| (level * 255.0) as u8)
        }
        _ => return plain,
    };
    // The mode counts for as much as there is below to mix with, and then again for the overlap.
    let mixed = over(below, mixed, alpha);
    [below[3], scale(below[3], alpha)]
        .into_iter()
        .fold(plain, |from, amount| {
            from_fn(|channel| lerp(from[channel], mixed[channel], amount))
        })
}

fn over(below: Rgba, color: [u8; 3], alpha: u8) -> Rgba {
    if below[3] == 0 {
        return [color[0], color[1], color[2], alpha];
    }
    let total = alpha + (below[3] - scale(below[3], alpha));
    from_fn(|channel| {
        let Some(&level) = color.get(channel) else {
            return total;
        };
        let start = i32::from(below[channel]);
        (start + (i32::from(level) - start) * i32::from(alpha) / i32::from(total)) as u8
    })
}

/// Divides by 255 with shifts, which for a negative number is not quite the same as rounding.
fn normalize(product: i32) -> i32 {
    let biased = product + 128;
    (biased + (biased >> 8)) >> 8
}

fn lerp(from: u8, to: u8, amount: u8) -> u8 {
    let from = i32::from(from);
    (from + normalize((i32::from(to) - from) * i32::from(amount))) as u8
}

/// Multiplies two fractions of 255.
pub(super) fn scale(level: u8, factor: u8) -> u8 {
    lerp(0, level, factor)
}

fn screen(below: u8, above: u8) -> u8 {
    below + (above - scale(below, above))
}

fn overlay(below: u8, above: u8) -> u8 {
    hard_light(above, below)
}

fn hard_light(below: u8, above: u8) -> u8 {
    match above.checked_mul(2) {
        Some(doubled) => scale(below, doubled),
        None => screen(below, above - !above),
    }
}

fn divide(below: u8, above: u8) -> u8 {
    match [below, above].map(u32::from) {
        [0, _] => 0,
        [below, above] if below >= above => 255,
        [below, above] => ((below * 255 + above / 2) / above) as u8,
    }
}

fn dodge(below: u8, above: u8) -> u8 {
    divide(below, !above)
}

fn burn(below: u8, above: u8) -> u8 {
    !divide(!below, above)
}

fn exclusion(below: u8, above: u8) -> u8 {
    let both = scale(below, above);
    (below - both).saturating_add(above - both)
}

fn soft_light(below: u8, above: u8) -> u8 {
    let [below, above] = [below, above].map(|level| f64::from(level) / 255.0);
    let reach = if above <= 0.5 {
        below * (1.0 - below)
    } else if below <= 0.25 {
        ((16.0 * below - 12.0) * below + 3.0) * below
    } else {
        below.sqrt() - below
    };
    ((below + (2.0 * above - 1.0) * reach) * 255.0).round() as u8
}

fn luminosity([red, green, blue]: [f64; 3]) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: [f64; 3]) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn chroma(color: [f64; 3]) -> f64 {
    let (low, high) = extremes(color);
    high - low
}

fn with_chroma(color: [f64; 3], wanted: f64) -> [f64; 3] {
    let (low, high) = extremes(color);
    if high == low {
        return [0.0; 3];
    }
    color.map(|level| (level - low) * wanted / (high - low))
}

/// A colour that this would take out of range is moved towards grey.
fn with_luminosity(color: [f64; 3], wanted: f64) -> [f64; 3] {
    let shift = wanted - luminosity(color);
    let color = color.map(|level| level + shift);
    let grey = luminosity(color);
    let squeezed = |room: f64, reach: f64| color.map(|level| grey + (level - grey) * room / reach);
    match extremes(color) {
        (low, _) if low < 0.0 => squeezed(grey, grey - low),
        (_, high) if high > 1.0 => squeezed(1.0 - grey, high - grey),
        _ => color,
    }
}
