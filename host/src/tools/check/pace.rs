//! Judges how long a game's ticks take, in a way that a busy machine does not sway.

use super::{Report, Topic};
use jamjack_api::TICKS_PER_SECOND;
use std::time::Duration;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// A single tick that is this long is seen as a stutter.
const HITCH: Duration = Duration::from_millis(100);
/// This many slow ticks settle the matter, and playing on would take long.
const ENOUGH: u64 = 30;
const MEND: &str = "F2 in `jamjack dev --release` shows whether update or draw is slow. Put crowds in a `Grid`, \
    keep what is worked out from assets in `assets.derived`, and spread large jobs over several ticks.";

#[derive(Default)]
pub struct Pace {
    ticks: u64,
    /// Those that used more than a frame of processor time.
    slow: u64,
    /// The latest ticks that each took more than a frame by the clock, as those of a game that sleeps do.
    late_in_a_row: u64,
    /// The longest, and its number.
    worst: (Duration, u64),
}

impl Pace {
    /// `waited` is a tick's time by the clock, and `worked` the processor time that its runner used.
    pub fn add(&mut self, waited: Duration, worked: Duration) {
        self.ticks += 1;
        self.late_in_a_row = if waited > FRAME {
            self.late_in_a_row + 1
        } else {
            0
        };
        let cost = if self.late_in_a_row >= ENOUGH {
            waited
        } else {
            waited.min(worked)
        };
        self.slow += u64::from(cost > FRAME);
        self.worst = self.worst.max((cost, self.ticks));
    }

    pub fn is_hopeless(&self) -> bool {
        self.slow >= ENOUGH && self.is_too_slow()
    }

    fn is_too_slow(&self) -> bool {
        self.slow >= 5 && self.slow * 100 >= self.ticks
    }

    /// `during` says what was being played.
    pub fn judge(&self, during: &str, report: &mut Report) {
        let slow = self.slow;
        let ticks = self.ticks;
        let (worst, at) = self.worst;
        let millis = worst.as_millis();
        if self.is_too_slow() {
            let what = format!(
                "{slow} of {ticks} ticks of {during} were too slow for a frame's 16.7 ms; tick {at} took {millis} ms"
            );
            report.error(Topic::Speed, what, MEND);
        } else if worst > HITCH {
            report.warning(
                Topic::Speed,
                format!("tick {at} of {during} took {millis} ms, which shows as a stutter"),
                MEND,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether each finding is an error, given each tick's milliseconds by the clock and by the processor.
    fn judged(millis: impl Fn(u64) -> [u64; 2]) -> Vec<bool> {
        let mut pace = Pace::default();
        let mut report = Report::default();
        for [waited, worked] in (0..1000).map(|tick| millis(tick).map(Duration::from_millis)) {
            pace.add(waited, worked);
        }
        pace.judge("play", &mut report);
        report
            .findings
            .iter()
            .map(|finding| finding.is_error)
            .collect()
    }

    #[test]
    fn a_slow_game_is_told_from_a_busy_machine() {
        assert_eq!(
            judged(|tick| [if tick % 3 == 0 { 2 } else { 200 }, 2]),
            [false; 0]
        );
        assert_eq!(
            judged(|tick| if tick == 500 { [150; 2] } else { [1; 2] }),
            [false]
        );
        assert_eq!(
            judged(|tick| if tick % 60 == 0 { [20; 2] } else { [1; 2] }),
            [true]
        );
        assert_eq!(judged(|_| [30, 0]), [true]);
    }
}
