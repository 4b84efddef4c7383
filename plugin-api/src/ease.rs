//! Easing curves.

use crate::math::{Blend, cos, pow, sin};
use serde::{Deserialize, Serialize};
use std::f32::consts::{PI, TAU};

/// The shape of a change over time. `In` starts gently, `Out` ends gently and `InOut` does both.
/// `Back` overshoots, `Elastic` rings and `Bounce` rebounds.
///
/// ```
/// # use jamjack_api::prelude::*;
/// assert_eq!(Ease::InQuad.at(0.5), 0.25);
/// assert_eq!(Ease::OutQuad.between(0.0, 100.0, 0.5), 75.0);
/// ```
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ease {
    #[default]
    Linear,
    InSine,
    OutSine,
    InOutSine,
    InQuad,
    OutQuad,
    InOutQuad,
    InCubic,
    OutCubic,
    InOutCubic,
    InExpo,
    OutExpo,
    InOutExpo,
    InBack,
    OutBack,
    InOutBack,
    InElastic,
    OutElastic,
    InBounce,
    OutBounce,
}

impl Ease {
    /// The curve's height at `t`: exactly 0 up to 0, and exactly 1 from 1 on.
    pub fn at(self, t: f32) -> f32 {
        use Ease::*;
        if t <= 0.0 || t >= 1.0 {
            return t.clamp(0.0, 1.0);
        }
        let out = |curve: Self| 1.0 - curve.at(1.0 - t);
        let both = |curve: Self| {
            if t < 0.5 {
                curve.at(2.0 * t) / 2.0
            } else {
                1.0 - curve.at(2.0 - 2.0 * t) / 2.0
            }
        };
        match self {
            Linear => t,
            InSine => 1.0 - cos(t * PI / 2.0),
            InQuad => t * t,
            InCubic => t * t * t,
            InExpo => (pow(1024.0, t) - 1.0) / 1023.0,
            InBack => t * t * (2.70158 * t - 1.70158),
            InElastic => InExpo.at(t) * sin((t - 0.925) * TAU / 0.3),
            InBounce => out(OutBounce),
            OutSine => out(InSine),
            OutQuad => out(InQuad),
            OutCubic => out(InCubic),
            OutExpo => out(InExpo),
            OutBack => out(InBack),
            OutElastic => out(InElastic),
            OutBounce => bounce(t),
            InOutSine => both(InSine),
            InOutQuad => both(InQuad),
            InOutCubic => both(InCubic),
            InOutExpo => both(InExpo),
            InOutBack => both(InBack),
        }
    }

    /// The value at `t`, 0 to 1, of a change from `from` to `to`.
    pub fn between<T: Blend>(self, from: T, to: T, t: f32) -> T {
        if t >= 1.0 {
            to
        } else {
            from.blend(to, self.at(t))
        }
    }
}

/// A fall and three rebounds, each half as long as the last: the lowest of four parabolas.
fn bounce(t: f32) -> f32 {
    let arcs = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)];
    let height = |(peak, reach): (f32, f32)| reach * reach - (t * 2.75 - peak) * (t * 2.75 - peak);
    1.0 - arcs.map(height).into_iter().fold(0.0, f32::max)
}

#[cfg(test)]
mod tests {
    use super::Ease::*;

    #[test]
    fn curves_run_from_zero_to_one_without_a_jump() {
        for ease in [
            Linear, InOutSine, InOutQuad, OutCubic, InOutExpo, InOutBack, OutElastic, InBounce,
        ] {
            assert_eq!((ease.at(-1.0), ease.at(1.0)), (0.0, 1.0));
            let at = |step: i32| ease.at(step as f32 / 1000.0);
            assert!(
                (0..1000).all(|step| (at(step + 1) - at(step)).abs() < 0.02),
                "{ease:?}"
            );
        }
        assert!(OutBack.at(0.6) > 1.0);
    }
}
