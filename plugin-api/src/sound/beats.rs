//! From a time in the music to its beat and its bar.

use jamjack_abi::music::{Bar, Meter};

/// How far the music has got. Both counts start at 0, and go on rising through repeats.
#[derive(Clone, Copy, Default)]
pub(super) struct Count {
    pub beat: f64,
    pub bar: f64,
    /// The length of the bar that it is in.
    pub bar_seconds: f64,
}

impl Count {
    /// `seconds` after the start of endless bars like `bar`.
    pub fn in_steady(bar: Bar, seconds: f64) -> Self {
        let bars = seconds / bar.seconds;
        let whole = bars.floor();
        // A bar such as 7/8 ends on a short beat, so that the next one starts on a whole number.
        Self {
            beat: whole * bar.beats.ceil() + (bars - whole) * bar.beats,
            bar: bars,
            bar_seconds: bar.seconds,
        }
    }
}

/// A song's bars, for looking times up in.
pub(super) struct Grid {
    meter: Meter,
    /// The seconds and the beats before each bar, and before the end.
    starts: Vec<(f64, f64)>,
}

impl Grid {
    pub fn new(meter: Meter) -> Self {
        let mut starts = vec![(0.0, 0.0)];
        for bar in &meter.bars {
            let (seconds, beats) = starts[starts.len() - 1];
            starts.push((seconds + bar.seconds, beats + bar.beats.ceil()));
        }
        Self { meter, starts }
    }

    /// Before the first bar, and after the last of a song that ends, the count goes on at that bar's tempo.
    pub fn count(&self, seconds: f64) -> Option<Count> {
        let last = self.meter.bars.len().checked_sub(1)?;
        let (end, all_beats) = self.starts[last + 1];
        let first_repeated = self
            .meter
            .repeats_from
            .map_or(last, |bar| last.min(bar as usize));
        let (loop_start, intro_beats) = self.starts[first_repeated];
        let laps = ((seconds - loop_start) / (end - loop_start))
            .floor()
            .max(0.0);
        let seconds = seconds - laps * (end - loop_start);
        let index = self.starts[1..=last].partition_point(|&(start, _)| start <= seconds);
        let (start, beats_before) = self.starts[index];
        let within = Count::in_steady(self.meter.bars[index], seconds - start);
        Some(Count {
            beat: laps * (all_beats - intro_beats) + beats_before + within.beat,
            bar: laps * (last + 1 - first_repeated) as f64 + index as f64 + within.bar,
            ..within
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_through_an_intro_uneven_bars_and_repeats() {
        let bars =
            [(2.0, 4.0), (1.75, 3.5), (1.0, 4.0)].map(|(seconds, beats)| Bar { seconds, beats });
        let grid = Grid::new(Meter {
            bars: bars.into(),
            repeats_from: Some(1),
        });
        for (seconds, beat, bar) in [
            (-1.0, -2.0, -0.5),
            (1.0, 2.0, 0.5),
            (3.75, 8.0, 2.0),
            (4.25, 10.0, 2.5),
            (4.75, 12.0, 3.0),
            (6.75, 17.0, 4.25),
        ] {
            let count = grid.count(seconds).unwrap();
            assert_eq!((count.beat, count.bar), (beat, bar), "{seconds}");
        }
        assert!(Grid::new(Meter::default()).count(1.0).is_none());
    }
}
