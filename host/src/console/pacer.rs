//! Decides when ticks are due, so that games run at 60 a second on any display.

use jamjack_api::TICKS_PER_SECOND;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// The most ticks in one frame, which keeps full speed down to 15 frames a second.
const MAX_CATCH_UP: u32 = 4;
/// A gap this long is a stall or a sleep, and is not made up for.
const STALL: Duration = Duration::from_millis(250);
/// How far a tick's length may bend to keep in step with a display near 60 Hz.
const BEND: Duration = Duration::from_micros(25);
/// Where in the tick the bending holds the start of a frame. It is more than a sleep overshoots by, so
/// only a display's wait can cause it, and far from where jitter could make two ticks due.
const PHASE: Duration = Duration::from_millis(3);

pub struct Pacer {
    next: Instant,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { next: now }
    }

    pub fn until_due(&self, now: Instant) -> Duration {
        self.next.saturating_duration_since(now)
    }

    /// Forgets the ticks that fell due while nothing was running.
    pub fn skip_to(&mut self, now: Instant) {
        self.next = self.next.max(now);
    }

    /// How many ticks to run now. `refresh_rate` is the display's, rounded to hertz.
    pub fn due(&mut self, now: Instant, refresh_rate: Option<u32>) -> u32 {
        let Some(late) = now.checked_duration_since(self.next) else {
            return 0;
        };
        let ticks = if late > STALL {
            1
        } else {
            late.div_duration_f32(TICK) as u32 + 1
        };
        if late > STALL || ticks > MAX_CATCH_UP {
            self.next = now + TICK;
            return ticks.min(MAX_CATCH_UP);
        }
        self.next += TICK * ticks;
        // Against a display at 59.94 Hz, an exact clock would run two ticks in a frame every 17 seconds.
        if refresh_rate.is_some_and(|rate| rate.abs_diff(TICKS_PER_SECOND) <= 1) {
            self.next = if late > PHASE {
                self.next + BEND
            } else {
                self.next - BEND
            };
        }
        ticks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ticks of each frame in a minute on a display, and the refreshes that each was shown for.
    fn frames(hertz: Option<f64>) -> Vec<(u32, u64)> {
        let start = Instant::now();
        let (mut pacer, mut now, mut frames, mut shown) = (Pacer::new(start), start, Vec::new(), 0);
        while now - start < Duration::from_secs(60) {
            let jitter = Duration::from_micros(frames.len() as u64 * 7919 % 900);
            now += pacer.until_due(now) + jitter;
            let ticks = pacer.due(now, hertz.map(|hertz| hertz.round() as u32));
            now += Duration::from_millis(2);
            let refresh = hertz.map_or(0, |hertz| {
                ((now - start).as_secs_f64() * hertz).ceil() as u64
            });
            now = hertz.map_or(now, |hertz| {
                start + Duration::from_secs_f64(refresh as f64 / hertz)
            });
            frames.push((ticks, refresh - std::mem::replace(&mut shown, refresh)));
        }
        frames
    }

    #[test]
    fn speed_is_the_same_on_every_display() {
        for hertz in [
            Some(48.0),
            Some(59.94),
            Some(60.0),
            Some(75.0),
            Some(144.0),
            None,
        ] {
            let ticks: u32 = frames(hertz).iter().map(|(ticks, _)| ticks).sum();
            assert!(ticks.abs_diff(3600) <= 6, "{ticks} ticks at {hertz:?} Hz");
        }
    }

    #[test]
    fn near_60_hz_each_refresh_shows_exactly_one_new_tick() {
        for hertz in [59.94, 60.0, 60.05] {
            assert!(
                frames(Some(hertz))[1..]
                    .iter()
                    .all(|&frame| frame == (1, 1)),
                "{hertz} Hz"
            );
        }
    }

    #[test]
    fn a_stall_causes_no_burst() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        let woken = start + Duration::from_secs(3600);
        assert_eq!(
            [
                pacer.due(woken, None),
                pacer.due(woken, None),
                pacer.due(woken + TICK, None)
            ],
            [1, 0, 1]
        );
    }
}
