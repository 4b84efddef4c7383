//! How ticks of real time become a game's: the countdown after Continue, and the player's speed.

/// A continued game stands still for this long, or until a press, so that the player can find their place.
const COUNTDOWN_TICKS: u32 = 50;

pub struct Stepping {
    countdown: u32,
    /// Hundredths of a tick that a reduced speed has yet to run.
    owed: u32,
    /// The last place that the rewind slider was put. Those that it passed on the way are skipped.
    pub seek: Option<u64>,
}

impl Stepping {
    pub fn new(is_continued: bool) -> Self {
        Self {
            countdown: if is_continued { COUNTDOWN_TICKS } else { 0 },
            owed: 0,
            seek: None,
        }
    }

    /// The share of the countdown that is left, while there is one.
    pub fn countdown(&self) -> Option<f32> {
        (self.countdown > 0).then(|| self.countdown as f32 / COUNTDOWN_TICKS as f32)
    }

    pub fn skip_countdown(&mut self) {
        self.countdown = 0;
    }

    /// Returns whether the countdown took these ticks.
    pub fn count_down(&mut self, ticks: u32) -> bool {
        let is_counting = self.countdown > 0;
        self.countdown = self.countdown.saturating_sub(ticks);
        is_counting
    }

    /// How many of `ticks` to run, at a speed in percent.
    pub fn at_speed(&mut self, ticks: u32, speed: u32) -> u32 {
        let hundredths = self.owed + ticks * speed;
        self.owed = hundredths % 100;
        hundredths / 100
    }
}
