//! Counting ticks.

use crate::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Counts ticks upward. Its length is given at each call, so retuning it takes effect at once.
///
/// Nothing advances a timer behind your back. Give each timer one job, and on every tick make **one** of
/// the four calls that advance it: [`every`](Self::every), [`after`](Self::after),
/// [`cooldown`](Self::cooldown) or [`tick`](Self::tick). For a window that an event opens, such as
/// invulnerability, use a [`Countdown`].
///
/// ```
/// # use jamjack_api::prelude::*;
/// let mut wave = Timer::new();
/// let mut gun = Timer::new();
/// let mut waves = 0;
/// let mut shots = 0;
/// for _ in 0..120 {
///     let trigger_held = true;
///     waves += u32::from(wave.every(40));
///     shots += u32::from(gun.cooldown(50, trigger_held));
/// }
/// assert_eq!((waves, shots), (3, 3));
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Timer {
    elapsed: u32,
    fired: bool,
    paused: bool,
}

impl Timer {
    /// A timer at zero. As a cooldown it is ready.
    pub const fn new() -> Self {
        Self::starting_at(0)
    }

    /// A timer with a head start, so that a crowd does not act in step.
    pub const fn starting_at(elapsed: u32) -> Self {
        Self {
            elapsed,
            fired: false,
            paused: false,
        }
    }

    /// **Advances** it, as a plain stopwatch.
    pub fn tick(&mut self) {
        self.elapsed = self.elapsed.saturating_add(u32::from(!self.paused));
    }

    /// **Advances** it, and is true on every `period`th call.
    #[must_use]
    pub fn every(&mut self, period: u32) -> bool {
        self.tick();
        self.fire_if(self.elapsed >= period)
    }

    /// **Advances** it, and is true once, on the `delay`th call.
    #[must_use]
    pub fn after(&mut self, delay: u32) -> bool {
        self.tick();
        let due = !self.paused && !self.fired && self.elapsed >= delay;
        self.fired |= due;
        due
    }

    /// **Advances** it, and is true if `wanted` is and at least `length` ticks have passed since it was
    /// last true. Call it on every tick, wanted or not.
    #[must_use]
    pub fn cooldown(&mut self, length: u32, wanted: bool) -> bool {
        self.tick();
        self.fire_if(wanted && self.is_ready(length))
    }

    fn fire_if(&mut self, due: bool) -> bool {
        let due = due && !self.paused;
        if due {
            self.elapsed = 0;
            self.fired = true;
        }
        due
    }

    /// Whether a cooldown of `length` is over, or has never begun.
    pub fn is_ready(&self, length: u32) -> bool {
        !self.fired || self.elapsed >= length
    }

    /// Ticks since it started, repeated or began to cool down.
    pub fn elapsed(&self) -> u32 {
        self.elapsed
    }

    /// Ticks until `length` have elapsed.
    pub fn remaining(&self, length: u32) -> u32 {
        length.saturating_sub(self.elapsed)
    }

    /// The share of `length` that has elapsed, 0 to 1.
    pub fn progress(&self, length: u32) -> f32 {
        share(self.elapsed, length)
    }

    /// Makes it as new, and no longer paused.
    pub fn restart(&mut self) {
        *self = Self::new();
    }

    /// Stops it from advancing or firing.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Undoes [`pause`](Self::pause).
    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }
}

/// A window of time that an event opens: invulnerability, coyote time, a dash, a flash.
///
/// Only [`tick`](Self::tick) advances it. A new one is not running.
///
/// ```
/// # use jamjack_api::prelude::*;
/// let mut invulnerable = Countdown::new();
/// invulnerable.start(90);
/// invulnerable.tick();
/// assert!(invulnerable.is_running());
/// assert_eq!(invulnerable.remaining(), 89);
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Countdown {
    remaining: u32,
    length: u32,
}

impl Countdown {
    /// One that is not running.
    pub const fn new() -> Self {
        Self::running(0)
    }

    /// One that has just been started.
    pub const fn running(ticks: u32) -> Self {
        Self {
            remaining: ticks,
            length: ticks,
        }
    }

    /// Runs it for `ticks` from now.
    pub fn start(&mut self, ticks: u32) {
        *self = Self::running(ticks);
    }

    /// Ends it now, and says whether it was running: `if pressed && coyote.stop() { jump() }`.
    pub fn stop(&mut self) -> bool {
        std::mem::take(&mut self.remaining) > 0
    }

    /// **Advances** it, and is true on the call that runs it out.
    pub fn tick(&mut self) -> bool {
        let last = self.remaining == 1;
        self.remaining = self.remaining.saturating_sub(1);
        last
    }

    /// Whether any time is left.
    pub fn is_running(&self) -> bool {
        self.remaining > 0
    }

    /// The ticks left.
    pub fn remaining(&self) -> u32 {
        self.remaining
    }

    /// From 0 at the start to 1 once it is over.
    pub fn progress(&self) -> f32 {
        1.0 - self.fade()
    }

    /// From 1 at the start to 0 once it is over.
    pub fn fade(&self) -> f32 {
        share(self.remaining, self.length.max(1))
    }
}

/// A number of ticks, written as minutes and whole seconds.
///
/// ```
/// # use jamjack_api::prelude::*;
/// assert_eq!(format!("Best {}", Minutes(65 * 60)), "Best 1:05");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Minutes(pub u32);

impl fmt::Display for Minutes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.0 / TICKS_PER_SECOND;
        write!(out, "{}:{:02}", seconds / 60, seconds % 60)
    }
}

/// `part` over `whole`, at most 1. Something of no length is complete.
pub(crate) fn share(part: u32, whole: u32) -> f32 {
    if part >= whole {
        1.0
    } else {
        part as f32 / whole as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn firings(mut call: impl FnMut(&mut Timer, u32) -> bool) -> Vec<u32> {
        let mut timer = Timer::new();
        (1..=10).filter(|&tick| call(&mut timer, tick)).collect()
    }

    #[test]
    fn each_kind_fires_on_its_ticks() {
        assert_eq!(firings(|timer, _| timer.every(3)), [3, 6, 9]);
        assert_eq!(firings(|timer, _| timer.after(3)), [3]);
        assert_eq!(firings(|timer, _| timer.after(0)), [1]);
        assert_eq!(
            firings(|timer, tick| timer.cooldown(4, tick != 5)),
            [1, 6, 10]
        );
    }

    #[test]
    fn a_shortened_period_applies_at_once() {
        assert_eq!(
            firings(|timer, tick| timer.every(if tick < 6 { 100 } else { 2 })),
            [6, 8, 10]
        );
    }

    #[test]
    fn a_paused_timer_neither_counts_nor_fires() {
        let mut timer = Timer::starting_at(5);
        timer.pause();
        assert!(!timer.every(1) && !timer.after(1) && !timer.cooldown(1, true));
        assert_eq!(timer.progress(10), 0.5);
        timer.resume();
        assert!(timer.every(6));
    }

    #[test]
    fn minutes_round_down_and_run_past_the_hour() {
        let written = [59, 3599, 3600, 61 * 3600].map(|ticks| Minutes(ticks).to_string());
        assert_eq!(written, ["0:00", "0:59", "1:00", "61:00"]);
    }

    #[test]
    fn a_countdown_ends_once() {
        let mut window = Countdown::running(2);
        assert_eq!(
            [window.tick(), window.tick(), window.tick()],
            [false, true, false]
        );
        assert_eq!((window.fade(), Countdown::new().fade()), (0.0, 0.0));
    }
}
