//! Scripts: steps of a game's own type, on given ticks.

use serde::{Deserialize, Serialize};

/// Steps on given ticks: a boss's pattern, a flicker, a cutscene. It is data, which any number of
/// [`Playhead`]s can play.
///
/// ```
/// # use jamjack_api::prelude::*;
/// #[derive(serde::Deserialize, Debug, PartialEq)]
/// enum Order { Walk(f32), Fire }
///
/// let patrol: Timeline<Order> =
///     ron::from_str("(steps: [(0, Walk(1)), (30, Fire), (30, Walk(-1))], loop_after: 60)").unwrap();
/// let mut guard = Playhead::new();
/// let mut shots = 0;
/// for _ in 0..120 {
///     shots += guard.tick(&patrol).filter(|order| **order == Order::Fire).count();
/// }
/// assert_eq!(shots, 2);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Written<T>")]
pub struct Timeline<T> {
    steps: Vec<(u32, T)>,
    loop_after: u32,
}

#[derive(Deserialize)]
#[serde(rename = "Timeline", deny_unknown_fields)]
struct Written<T> {
    steps: Vec<(u32, T)>,
    #[serde(default)]
    loop_after: u32,
}

impl<T> From<Written<T>> for Timeline<T> {
    fn from(written: Written<T>) -> Self {
        Self::new(written.steps).looping(written.loop_after)
    }
}

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self::new([])
    }
}

impl<T> Timeline<T> {
    /// From ticks and their steps, in any order. Steps on one tick keep the order given.
    pub fn new(steps: impl IntoIterator<Item = (u32, T)>) -> Self {
        let mut steps: Vec<_> = steps.into_iter().collect();
        steps.sort_by_key(|step| step.0);
        Self {
            steps,
            loop_after: 0,
        }
    }

    /// Starts again every `ticks`, or never if that is 0. Steps from that tick on are not reached.
    #[must_use]
    pub fn looping(self, ticks: u32) -> Self {
        Self {
            loop_after: ticks,
            ..self
        }
    }

    /// Ticks in one pass.
    pub fn length(&self) -> u32 {
        match self.loop_after {
            0 => self.steps.last().map_or(0, |step| step.0.saturating_add(1)),
            ticks => ticks,
        }
    }

    /// All the steps, in order.
    pub fn steps(&self) -> &[(u32, T)] {
        &self.steps
    }

    /// The steps that fall on `tick`, for a game that keeps its own clock.
    pub fn at(&self, tick: u32) -> impl Iterator<Item = &T> + use<'_, T> {
        let tick = self.wrap(tick);
        let first = self.steps.partition_point(|step| step.0 < tick);
        self.steps[first..]
            .iter()
            .take_while(move |step| step.0 == tick)
            .map(|step| &step.1)
    }

    /// The last step on or before `tick` in its pass, for steps that are states, such as a brightness.
    pub fn latest(&self, tick: u32) -> Option<&T> {
        let tick = self.wrap(tick);
        self.steps[..self.steps.partition_point(|step| step.0 <= tick)]
            .last()
            .map(|step| &step.1)
    }

    fn wrap(&self, tick: u32) -> u32 {
        tick.checked_rem(self.loop_after).unwrap_or(tick)
    }
}

/// A place in a [`Timeline`]. Only [`tick`](Self::tick) advances it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Playhead {
    /// The tick that it plays next. Set it to seek.
    pub position: u32,
}

impl Playhead {
    /// At the start.
    pub const fn new() -> Self {
        Self { position: 0 }
    }

    /// **Advances** it, and gives the steps that are due. The first call gives those of tick 0.
    pub fn tick<'a, T>(
        &mut self,
        timeline: &'a Timeline<T>,
    ) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let now = self.position;
        self.position = timeline.wrap(now.saturating_add(1));
        timeline.at(now)
    }

    /// Whether it has played every step. A looping timeline never finishes.
    pub fn is_finished<T>(&self, timeline: &Timeline<T>) -> bool {
        timeline.loop_after == 0 && self.position >= timeline.length()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_play_in_order_once_or_in_a_loop() {
        let once = Timeline::new([(2, 'b'), (0, 'a'), (2, 'c')]);
        for (timeline, expected, finished) in [
            (once.clone(), "abc", true),
            (once.looping(3), "abcabca", false),
        ] {
            let mut head = Playhead::new();
            assert_eq!(
                (0..7)
                    .flat_map(|_| head.tick(&timeline))
                    .collect::<String>(),
                expected
            );
            assert_eq!(head.is_finished(&timeline), finished);
            assert_eq!(timeline.latest(1), Some(&'a'));
        }
    }
}
