//! Maths that gives the same bits on every machine.
//!
//! `f32::sin` and its kin call the system's library, whose last digits differ between machines, and a
//! replay would drift. `sqrt`, `abs`, `floor` and the methods of [`Vec2`] are safe.

use crate::Color;
use glam::{Vec2, vec2};
use std::f32::consts::{PI, TAU};

macro_rules! portable {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),+) = $libm:ident;)+) => {$(
        $(#[$doc])*
        pub fn $name($($argument: f32),+) -> f32 {
            libm::$libm($($argument),+)
        }
    )+};
}

portable! {
    /// The sine.
    sin(angle) = sinf;
    /// The cosine.
    cos(angle) = cosf;
    /// The tangent.
    tan(angle) = tanf;
    /// The angle that has this sine.
    asin(sine) = asinf;
    /// The angle that has this cosine.
    acos(cosine) = acosf;
    /// The angle that has this tangent.
    atan(tangent) = atanf;
    /// The angle of the vector (`x`, `y`), from -π to π.
    atan2(y, x) = atan2f;
    /// The hyperbolic tangent, a soft limit at -1 and 1.
    tanh(x) = tanhf;
    /// e to the power `x`.
    exp(x) = expf;
    /// The natural logarithm.
    ln(x) = logf;
    /// The logarithm to base 2.
    log2(x) = log2f;
    /// The logarithm to base 10.
    log10(x) = log10f;
    /// `base` to the power `exponent`.
    pow(base, exponent) = powf;
}

/// The vector of this `length` that points `angle` clockwise from the right.
pub fn polar(angle: f32, length: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    vec2(cos, sin) * length
}

/// A sine wave from -1 to 1 that repeats every `period` ticks, and stays smooth however long the game runs.
pub fn wave(ticks: u64, period: u32) -> f32 {
    let period = period.max(1);
    sin((ticks % u64::from(period)) as f32 / period as f32 * TAU)
}

/// A value that can be blended with another: `f32`, [`Vec2`] and [`Color`].
pub trait Blend: Copy {
    /// The value that is `t` of the way to `other`.
    fn blend(self, other: Self, t: f32) -> Self;
    /// How far it is to `other`. For colours, in the channel that differs most.
    fn gap(self, other: Self) -> f32;
}

impl Blend for f32 {
    #[inline]
    fn blend(self, other: Self, t: f32) -> Self {
        self + (other - self) * t
    }

    #[inline]
    fn gap(self, other: Self) -> f32 {
        (other - self).abs()
    }
}

impl Blend for Vec2 {
    #[inline]
    fn blend(self, other: Self, t: f32) -> Self {
        self + (other - self) * t
    }

    #[inline]
    fn gap(self, other: Self) -> f32 {
        self.distance(other)
    }
}

impl Blend for Color {
    fn blend(self, other: Self, t: f32) -> Self {
        self.lerp(other, t)
    }

    fn gap(self, other: Self) -> f32 {
        let channels = self.to_bytes().into_iter().zip(other.to_bytes());
        f32::from(channels.fold(0, |most, (a, b)| most.max(a.abs_diff(b))))
    }
}

/// The value that is `t` of the way from `from` to `to`.
#[inline]
pub fn lerp<T: Blend>(from: T, to: T, t: f32) -> T {
    from.blend(to, t)
}

/// Carries `value` from one range to another, and keeps it inside. Either range may run backward.
pub fn remap(value: f32, from: std::ops::Range<f32>, to: std::ops::Range<f32>) -> f32 {
    let t = (value - from.start) / (from.end - from.start);
    lerp(
        to.start,
        to.end,
        if t.is_nan() { 1.0 } else { t.clamp(0.0, 1.0) },
    )
}

/// `value` moved toward `target` by at most `step`. It arrives exactly.
#[inline]
#[must_use]
pub fn approach<T: Blend>(value: T, target: T, step: f32) -> T {
    let gap = value.gap(target);
    if gap <= step.max(0.0) {
        target
    } else {
        value.blend(target, step / gap)
    }
}

/// `value` moved a share of the way to `target`: fast when far, gentle when near. A `rate` of 0.07 on
/// each tick suits a camera.
#[inline]
#[must_use]
pub fn follow<T: Blend>(value: T, target: T, rate: f32) -> T {
    // Arriving keeps a value that decays to zero out of the subnormal numbers, which are slow.
    if value.gap(target) < 1e-4 {
        target
    } else {
        value.blend(target, rate.clamp(0.0, 1.0))
    }
}

/// The shortest turn from one angle to another, -π to π.
pub fn angle_difference(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// `angle` turned the short way toward `target`, by at most `step`.
#[must_use]
pub fn turn_toward(angle: f32, target: f32, step: f32) -> f32 {
    angle + approach(0.0, angle_difference(angle, target), step)
}

/// `velocity` turned toward the direction `toward` by at most `step` radians, at the same speed.
#[must_use]
pub fn steer(velocity: Vec2, toward: Vec2, step: f32) -> Vec2 {
    if toward == Vec2::ZERO {
        return velocity;
    }
    let turn = atan2(velocity.perp_dot(toward), velocity.dot(toward));
    polar(approach(0.0, turn, step), 1.0).rotate(velocity)
}

/// Scrambles the bits of a number.
#[inline]
pub(crate) fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// An integer, or a pair or triple of them, that [`hash01`] accepts.
pub trait Seed {
    /// All of it as one number.
    fn bits(self) -> u64;
}

macro_rules! integer_seeds {
    ($($integer:ty),+) => {$(
        impl Seed for $integer {
            #[inline]
            fn bits(self) -> u64 {
                self as u64
            }
        }
    )+};
}

integer_seeds!(u8, u16, u32, u64, usize, i32, i64);

impl<A: Seed, B: Seed> Seed for (A, B) {
    #[inline]
    fn bits(self) -> u64 {
        scramble(self.0.bits()) ^ self.1.bits()
    }
}

impl<A: Seed, B: Seed, C: Seed> Seed for (A, B, C) {
    #[inline]
    fn bits(self) -> u64 {
        ((self.0, self.1), self.2).bits()
    }
}

/// A number from 0 up to 1 that looks random and depends only on `seed`, for `draw`, which has no
/// generator: `hash01((star, ticks / 20))` gives each star a new value every 20 ticks.
#[inline]
pub fn hash01(seed: impl Seed) -> f32 {
    (scramble(seed.bits()) >> 40) as u32 as f32 / (1 << 24) as f32
}

/// Smooth noise from -1 to 1, with about one bump for each unit of `x`.
pub fn noise(seed: u32, x: f32) -> f32 {
    smooth_between(x, |cell| hash01((seed, cell)) * 2.0 - 1.0)
}

/// Smooth noise from -1 to 1 over a plane, with about one bump for each unit square.
pub fn noise2(seed: u32, point: Vec2) -> f32 {
    smooth_between(point.y, |row| {
        noise(scramble((seed, row).bits()) as u32, point.x)
    })
}

fn smooth_between(x: f32, value: impl Fn(i64) -> f32) -> f32 {
    let cell = x.floor();
    let t = x - cell;
    lerp(
        value(cell as i64),
        value((cell as i64).wrapping_add(1)),
        t * t * (3.0 - 2.0 * t),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn approach_and_follow_arrive_exactly() {
        assert_eq!(approach(1.0, 5.0, 3.0), 4.0);
        assert_eq!(approach(Vec2::ZERO, vec2(3.0, 4.0), 6.0), vec2(3.0, 4.0));
        assert_eq!(approach(2.0, 2.0, 0.0), 2.0);
        assert_eq!((0..500).fold(100.0, |x, _| follow(x, 0.0, 0.07)), 0.0);
    }

    #[test]
    fn turns_go_the_short_way() {
        assert!((angle_difference(0.1, TAU - 0.1) + 0.2).abs() < 1e-5);
        assert!((turn_toward(3.0, -3.0, 0.1) - 3.1).abs() < 1e-5);
        assert!(steer(Vec2::X * 2.0, Vec2::Y, 9.0).abs_diff_eq(Vec2::Y * 2.0, 1e-5));
    }

    #[test]
    fn remap_clamps_and_runs_backward() {
        assert_eq!(remap(7.5, 10.0..0.0, 0.0..4.0), 1.0);
        assert_eq!(remap(99.0, 0.0..1.0, 0.0..4.0), 4.0);
        assert_eq!(remap(1.0, 1.0..1.0, 0.0..4.0), 4.0);
    }

    #[test]
    fn hashes_are_even_and_noise_is_smooth() {
        let mean = (0..10_000).map(|n| hash01((n % 100, n / 100))).sum::<f32>() / 10_000.0;
        assert!((mean - 0.5).abs() < 0.01);
        let at = |step: i32| noise2(7, vec2(0.01, 0.007) * step as f32);
        assert!(
            (-500..500).all(|step| at(step).abs() <= 1.0 && (at(step) - at(step + 1)).abs() < 0.06)
        );
    }
}
