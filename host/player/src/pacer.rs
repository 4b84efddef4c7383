//! Decides when ticks are due, so that games run at 60 a second on any display.
//!
//! Frames must not come faster than the display takes them. A driver queues those that do, and each in
//! the queue puts a refresh between a press and its picture.

use jamjack_api::TICKS_PER_SECOND;
use std::time::Duration;
use web_time::Instant;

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
/// How late a frame may begin without delaying those after it.
const OVERSHOOT: Duration = Duration::from_millis(1);

/// The display that frames are in step with.
#[derive(Clone, Copy, Debug)]
pub struct Refresh {
    /// Rounded.
    pub hertz: u32,
    /// Whether presenting returns only once the frame is on the screen.
    pub is_awaited: bool,
}

pub struct Pacer {
    next: Instant,
    /// Ticks that fall due before this wait for it, as a slow display has no room for their frame.
    next_frame: Instant,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self {
            next: now,
            next_frame: now,
        }
    }

    pub fn until_due(&self, now: Instant) -> Duration {
        self.next
            .max(self.next_frame)
            .saturating_duration_since(now)
    }

    /// Forgets the ticks that fell due while nothing was running.
    pub fn skip_to(&mut self, now: Instant) {
        self.next = self.next.max(now);
    }

    /// How many ticks to run now.
    pub fn due(&mut self, now: Instant, refresh: Option<Refresh>) -> u32 {
        let Some(late) = now.checked_duration_since(self.next) else {
            return 0;
        };
        if let Some(Refresh {
            hertz,
            is_awaited: false,
        }) = refresh
            && hertz + 1 < TICKS_PER_SECOND
        {
            let longest_refresh = Duration::from_secs_f32(1.0 / (hertz as f32 - 0.5));
            self.next_frame = self.next_frame.max(now - OVERSHOOT) + longest_refresh;
        }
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
        if let Some(refresh) = refresh.filter(|it| it.hertz.abs_diff(TICKS_PER_SECOND) <= 1) {
            // Running fast is how the display's wait is found, so it is safe only where there is one.
            if refresh.is_awaited && late <= PHASE {
                self.next -= BEND;
            } else {
                self.next += BEND;
            }
        }
        ticks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATES: [f64; 8] = [48.0, 50.0, 59.94, 60.0, 60.05, 75.0, 120.0, 144.0];

    #[derive(Clone, Copy, Debug)]
    enum Swap {
        /// The window waits until the frame is shown.
        Awaited,
        /// It blocks only while this many frames are waiting, as Mesa's does at two or three.
        Queued(usize),
    }

    struct Frame {
        ticks: u32,
        /// The count of refreshes when it was shown.
        refresh: u64,
        /// From reading its input until then.
        lag: Duration,
    }

    /// A minute of frames on a display that shows one at each refresh, in order.
    fn frames(hertz: f64, swap: Swap) -> Vec<Frame> {
        let start = Instant::now();
        let time_of = |refresh: u64| start + Duration::from_secs_f64(refresh as f64 / hertz);
        let display = Refresh {
            hertz: hertz.round() as u32,
            is_awaited: matches!(swap, Swap::Awaited),
        };
        let mut pacer = Pacer::new(start);
        let mut now = start;
        let mut frames: Vec<Frame> = Vec::new();
        while now - start < Duration::from_secs(60) {
            let jitter = Duration::from_micros(frames.len() as u64 * 7919 % 900);
            now += pacer.until_due(now) + jitter;
            let began = now;
            let ticks = pacer.due(now, Some(display));
            now += Duration::from_millis(2);
            let soonest = ((now - start).as_secs_f64() * hertz).ceil() as u64;
            let refresh = soonest.max(frames.last().map_or(0, |last| last.refresh + 1));
            frames.push(Frame {
                ticks,
                refresh,
                lag: time_of(refresh) - began,
            });
            let blocking = match swap {
                Swap::Awaited => frames.last(),
                Swap::Queued(depth) => frames.iter().nth_back(depth - 1),
            };
            now = blocking.map_or(now, |frame| now.max(time_of(frame.refresh)));
        }
        frames
    }

    fn every_display() -> impl Iterator<Item = (f64, Swap)> {
        let swaps = [Swap::Awaited, Swap::Queued(2), Swap::Queued(3)];
        RATES
            .into_iter()
            .flat_map(move |hertz| swaps.map(|swap| (hertz, swap)))
    }

    #[test]
    fn speed_is_the_same_on_every_display() {
        for (hertz, swap) in every_display() {
            let ticks: u32 = frames(hertz, swap).iter().map(|frame| frame.ticks).sum();
            assert!(
                ticks.abs_diff(3600) <= 6,
                "{ticks} ticks at {hertz} Hz, {swap:?}"
            );
        }
    }

    #[test]
    fn with_no_known_display_the_clock_is_exact() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        let ticks: u32 = (0..60_000)
            .map(|millis| pacer.due(start + Duration::from_millis(millis), None))
            .sum();
        assert_eq!(ticks, 3600);
    }

    #[test]
    fn no_frame_waits_in_the_drivers_queue() {
        for (hertz, swap) in every_display() {
            let worst = frames(hertz, swap).iter().map(|frame| frame.lag).max();
            // The work, the jitter and the wait for one refresh.
            let bound = Duration::from_millis(3) + Duration::from_secs_f64(1.0 / hertz);
            assert!(worst <= Some(bound), "{worst:?} at {hertz} Hz, {swap:?}");
        }
    }

    #[test]
    fn near_60_hz_each_refresh_shows_exactly_one_new_tick() {
        for hertz in [59.94, 60.0, 60.05] {
            let frames = frames(hertz, Swap::Awaited);
            let is_next =
                |pair: &[Frame]| pair[1].ticks == 1 && pair[1].refresh == pair[0].refresh + 1;
            assert!(frames.windows(2).all(is_next), "{hertz} Hz");
        }
    }

    #[test]
    fn where_swaps_cannot_be_awaited_a_frame_is_seldom_repeated_and_never_skipped() {
        for hertz in [59.94, 60.0, 60.05] {
            let frames = frames(hertz, Swap::Queued(3));
            let repeats = frames.last().unwrap().refresh - frames.len() as u64;
            assert!(repeats <= 10, "{repeats} at {hertz} Hz");
            assert!(frames.iter().all(|frame| frame.ticks == 1), "{hertz} Hz");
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
