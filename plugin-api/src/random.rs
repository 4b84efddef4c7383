//! Random choices that games make often.

use crate::Rect;
use crate::math::polar;
use glam::Vec2;
use rand::RngExt;
use std::f32::consts::TAU;

/// More methods for `tick.rng`, beside rand's own `random_range` and `random`.
///
/// ```
/// # use jamjack_api::prelude::*;
/// # use rand::SeedableRng;
/// # let mut rng = Random::seed_from_u64(1);
/// let drops = [("coin", 9.0), ("heart", 1.0), ("unused", 0.0)];
/// let (name, _) = rng.pick_weighted(drops, |&(_, weight)| weight).unwrap();
/// assert_ne!(name, "unused");
/// assert!(rng.in_circle(8.0).length() <= 8.0);
/// ```
pub trait Dice: rand::Rng {
    /// True with this probability. Below 0 is never and above 1 is always.
    fn chance(&mut self, probability: f32) -> bool {
        self.random::<f32>() < probability
    }

    /// A number between the two, which may be equal or in either order.
    fn between(&mut self, a: f32, b: f32) -> f32 {
        a + (b - a) * self.random::<f32>()
    }

    /// A number within `reach` of zero.
    fn spread(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    /// Any angle.
    fn angle(&mut self) -> f32 {
        self.between(0.0, TAU)
    }

    /// A vector of length 1.
    fn direction(&mut self) -> Vec2 {
        polar(self.angle(), 1.0)
    }

    /// A point within `radius` of zero, evenly over the area.
    fn in_circle(&mut self, radius: f32) -> Vec2 {
        polar(self.angle(), radius * self.random::<f32>().sqrt())
    }

    /// A point in `rect`.
    fn in_rect(&mut self, rect: Rect) -> Vec2 {
        rect.point(self.random(), self.random())
    }

    /// One of `choices`, each as likely as the next. They may be a slice, a range or a filtered iterator.
    fn pick<I: IntoIterator<IntoIter: Clone>>(&mut self, choices: I) -> Option<I::Item> {
        let mut choices = choices.into_iter();
        let count = choices.clone().count();
        (count > 0).then(|| choices.nth(self.random_range(0..count)))?
    }

    /// One of `choices`, in proportion to its weight. Those of no weight are never picked.
    fn pick_weighted<I: IntoIterator>(
        &mut self,
        choices: I,
        mut weight: impl FnMut(&I::Item) -> f32,
    ) -> Option<I::Item> {
        let mut total = 0.0;
        let mut picked = None;
        for choice in choices {
            let weight = f64::from(weight(&choice));
            if weight > 0.0 {
                total += weight;
                if self.random::<f64>() * total <= weight {
                    picked = Some(choice);
                }
            }
        }
        picked
    }
}

impl<R: rand::Rng + ?Sized> Dice for R {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;
    use rand::SeedableRng;

    #[test]
    fn picks_follow_their_weights() {
        let mut rng = Random::seed_from_u64(1);
        let mut counts = [0_i32; 4];
        for _ in 0..6000 {
            counts[rng.pick_weighted(0..4_usize, |&n| n as f32).unwrap()] += 1;
        }
        assert_eq!(counts[0], 0);
        assert!(
            (0..)
                .zip(counts)
                .all(|(n, count)| (count - n * 1000).abs() < 120),
            "{counts:?}"
        );
        assert_eq!(rng.pick(0..0), None);
        assert_eq!(rng.pick((0..9).filter(|&n| n == 4)), Some(4));
    }
}
