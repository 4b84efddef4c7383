//! Keeps the music's place with the game's, though the sound device and the display each have their own clock.
//!
//! A small gap is closed by bending the speed. A large one is jumped.

use crate::RATE;
use crate::dsp::BLOCK;
use crate::voice::{Drive, Smoothed, sanitize};

const BLOCK_SECONDS: f64 = BLOCK as f64 / RATE as f64;

/// The most that the speed is bent by. It is 9 cents of pitch, and three times what the pacer bends ticks by.
const MAX_BEND: f64 = 0.005;
/// The bend for each second of gap beyond [`SLACK`].
const STIFFNESS: f64 = 1.0;
/// A gap that is left alone.
const SLACK: f64 = 0.001;
/// How far each report moves the estimate of the gap. Frames and buffers come unevenly, so one says little.
const TRUST: f64 = 0.03;
/// A gap is jumped once this many reports in a row put it past [`TOO_FAR`].
const PATIENCE: i32 = 12;
const TOO_FAR: f64 = 0.012;
/// A place that moves on by more than this at once has been set, and not played to.
const LEAP: f64 = 0.25;
/// Further than any game is played to, and near enough for whole frames to be exact.
const MAX_SECONDS: f64 = 1e8;
/// The game's pace is measured over this long, and believed once it has twice been under [`SLOW`].
const PACE_SECONDS: f64 = 0.5;
const SLOW: f64 = 0.95;
const MIN_TEMPO: f32 = 0.05;

pub struct Transport {
    seconds: f64,
    /// What the game asks for.
    speed: Smoothed,
    /// The game's seconds in one of real time, and whether that has changed since its place last did.
    rate: f32,
    has_new_rate: bool,
    /// The last place that was reported, unless there has been a break since.
    reported: Option<f64>,
    /// How far the game is ahead, on average.
    gap: f64,
    /// How many reports in a row have been too far ahead, or behind if it is negative.
    far: i32,
    pace: Pace,
}

/// The share of full speed that a game manages on a machine that is too slow for it.
struct Pace {
    /// Since it was last measured: how far the game has got, and how far it should have.
    made: f64,
    due: f64,
    seconds: f64,
    last: f64,
    believed: f64,
}

impl Pace {
    const FULL: Self = Self {
        made: 0.0,
        due: 0.0,
        seconds: 0.0,
        last: 1.0,
        believed: 1.0,
    };

    fn add(&mut self, made: f64) {
        self.made += made;
        if self.seconds >= PACE_SECONDS {
            let share = self.made / self.due;
            let faster = share.max(self.last);
            *self = Self {
                last: share,
                believed: if faster < SLOW { faster } else { 1.0 },
                ..Self::FULL
            };
        }
    }
}

impl Default for Transport {
    fn default() -> Self {
        Self {
            seconds: 0.0,
            speed: Smoothed::new(1.0),
            rate: 1.0,
            has_new_rate: false,
            reported: None,
            gap: 0.0,
            far: 0,
            pace: Pace::FULL,
        }
    }
}

impl Transport {
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// See [`Drive::tempo`].
    pub fn tempo(&self) -> f32 {
        (self.rate * self.pace.believed as f32).max(MIN_TEMPO)
    }

    pub fn set_rate(&mut self, rate: f32) {
        let rate = sanitize(rate, MIN_TEMPO, 1.0, 1.0);
        self.has_new_rate |= std::mem::replace(&mut self.rate, rate) != rate;
    }

    /// For music that gives no place. Returns whether it has jumped.
    pub fn run_freely(&mut self, speed: f32, is_new: bool) -> bool {
        if is_new {
            *self = Self {
                speed: Smoothed::new(speed),
                ..Self::default()
            };
        }
        self.speed.target = speed;
        self.rate = 1.0;
        self.pace = Pace::FULL;
        self.gap = 0.0;
        is_new
    }

    /// Takes the game's place, which may be the same as last time. Returns whether it has jumped.
    pub fn follow(&mut self, place: f64, speed: f32, is_new: bool) -> bool {
        let place = place.clamp(-MAX_SECONDS, MAX_SECONDS);
        self.speed.target = speed;
        let moved = self.reported.replace(place).map(|before| place - before);
        let gap = place - self.seconds;
        let played = moved.filter(|moved| (0.0..=LEAP * f64::from(speed.max(1.0))).contains(moved));
        let jump = match played {
            None => Some(gap).filter(|gap| is_new || gap.abs() > TOO_FAR),
            Some(moved) if is_new && (moved == 0.0 || gap.abs() > 4.0 * TOO_FAR) => Some(gap),
            Some(0.0) => None,
            Some(_) if std::mem::take(&mut self.has_new_rate) => {
                Some(gap).filter(|gap| gap.abs() > 4.0 * SLACK)
            }
            Some(moved) => {
                self.pace.add(moved);
                self.weigh(gap)
            }
        };
        if let Some(jump) = jump {
            self.seconds += jump;
            self.gap = 0.0;
            self.far = 0;
        }
        if played.is_none() {
            self.speed = Smoothed::new(speed);
            self.pace = Pace::FULL;
        }
        jump.is_some()
    }

    /// Takes in the gap at one report, and returns how far to jump, if at all.
    fn weigh(&mut self, gap: f64) -> Option<f64> {
        self.gap += (gap.clamp(-LEAP, LEAP) - self.gap) * TRUST;
        self.far = match gap {
            TOO_FAR.. => self.far.max(0) + 1,
            _ if gap < -TOO_FAR => self.far.min(0) - 1,
            _ => 0,
        };
        (self.far.abs() >= PATIENCE).then_some(gap)
    }

    pub fn interrupt(&mut self) {
        self.reported = None;
    }

    /// Moves on by a block, and returns how to play that.
    pub fn advance(&mut self) -> Drive {
        let asked = f64::from(self.speed.advance());
        let excess = self.gap - self.gap.clamp(-SLACK, SLACK);
        let bend = (excess * STIFFNESS).clamp(-MAX_BEND, MAX_BEND);
        let drive = Drive {
            speed: (asked * (1.0 + bend)) as f32,
            tempo: self.tempo(),
        };
        self.seconds += f64::from(drive.speed) * f64::from(drive.tempo) * BLOCK_SECONDS;
        self.pace.due += asked * f64::from(self.rate) * BLOCK_SECONDS;
        self.pace.seconds += BLOCK_SECONDS;
        drive
    }
}
