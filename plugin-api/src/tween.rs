//! Values that change over time: toward a target, or along authored points.

use crate::Ease;
use crate::math::Blend;
use crate::timer::share;
use serde::{Deserialize, Serialize};

/// A number, vector or colour that glides to wherever it is sent. Only [`tick`](Self::tick) advances it.
///
/// ```
/// # use jamjack_api::prelude::*;
/// let mut door = Tween::new(0.0);
/// door.go_to(16.0);
/// for _ in 0..10 {
///     door.tick(20, Ease::Linear);
/// }
/// assert_eq!(door.value(), 8.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tween<T> {
    from: T,
    to: T,
    value: T,
    elapsed: u32,
    moving: bool,
}

impl<T: Blend + PartialEq> Tween<T> {
    /// At rest at `value`.
    pub fn new(value: T) -> Self {
        Self {
            from: value,
            to: value,
            value,
            elapsed: 0,
            moving: false,
        }
    }

    /// Sets off from where it is now. Repeating the same target changes nothing.
    pub fn go_to(&mut self, target: T) {
        if target != self.to {
            *self = Self {
                to: target,
                moving: true,
                ..Self::new(self.value)
            };
        }
    }

    /// **Advances** a glide that takes `length` ticks, and is true on the call that arrives.
    pub fn tick(&mut self, length: u32, ease: Ease) -> bool {
        if !self.moving {
            return false;
        }
        self.elapsed += 1;
        self.moving = self.elapsed < length;
        self.value = ease.between(self.from, self.to, share(self.elapsed, length));
        !self.moving
    }

    /// Where it is.
    pub fn value(&self) -> T {
        self.value
    }

    /// Where it is going.
    pub fn target(&self) -> T {
        self.to
    }

    /// Whether it is still on its way.
    pub fn is_moving(&self) -> bool {
        self.moving
    }
}

/// Authored points joined by straight lines: a wave's budget by the minute, a sky's colour by depth.
///
/// ```
/// # use jamjack_api::prelude::*;
/// let budget: Curve = ron::from_str("[(0, 10), (60, 40), (300, 400)]").unwrap();
/// assert_eq!((budget.at(30.0), budget.at(999.0)), (25.0, 400.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<(f32, T)>", into = "Vec<(f32, T)>")]
pub struct Curve<T: Clone = f32>(Vec<(f32, T)>);

impl<T: Blend + Default> Curve<T> {
    /// The value at `x`. It is level beyond the ends, and zero if there are no points.
    pub fn at(&self, x: f32) -> T {
        let (before, after) = self
            .0
            .split_at(self.0.partition_point(|point| point.0 <= x));
        match (before.last(), after.first()) {
            (Some(a), Some(b)) => a.1.blend(b.1, (x - a.0) / (b.0 - a.0)),
            (a, b) => a.or(b).map_or_else(T::default, |end| end.1),
        }
    }
}

impl<T: Clone> From<Vec<(f32, T)>> for Curve<T> {
    fn from(mut points: Vec<(f32, T)>) -> Self {
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(points)
    }
}

impl<T: Clone> From<Curve<T>> for Vec<(f32, T)> {
    fn from(curve: Curve<T>) -> Self {
        curve.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tween_sent_elsewhere_leaves_from_where_it_is() {
        let mut tween = Tween::new(0.0);
        tween.go_to(8.0);
        assert!(!tween.tick(2, Ease::Linear));
        tween.go_to(0.0);
        let steps = [(); 3].map(|()| {
            tween.go_to(0.0);
            (tween.tick(2, Ease::Linear), tween.value())
        });
        assert_eq!(steps, [(false, 2.0), (true, 0.0), (false, 0.0)]);
    }
}
