//! Periodic snapshots and the input of every tick between them, within a fixed amount of memory.

use super::engine::Build;
use jamjack_abi::input::InputFrame;
use jamjack_api::TICKS_PER_SECOND;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// What snapshots and the libraries that they need may take. The journal fits in the rest of 128 MB.
const MAX_BYTES: usize = 120 << 20;
/// Each library that is kept holds a descriptor.
const MAX_LIBRARIES: usize = 24;
/// Snapshots are thinned before the history gets shorter than this.
const PROMISED_TICKS: u64 = 60 * TICKS_PER_SECOND as u64;
const KEPT_TICKS: u64 = 2 * PROMISED_TICKS;
const SPACING: std::ops::RangeInclusive<u64> = 30..=1200;
/// Snapshots may cost this share of the time that ticks take, or `FREE_TIME` a tick if that is more.
const TIME_SHARE: f64 = 0.02;
const FREE_TIME: Duration = Duration::from_micros(10);

/// The state after `tick` ticks.
#[derive(Clone)]
pub struct Checkpoint {
    pub tick: u64,
    /// May have been written by an earlier build, in which case restoring it migrates it.
    pub state: Arc<[u8]>,
    /// What the ticks after it ran on.
    pub build: Build,
    /// Whether something other than input led to it, so that it cannot be worked out again.
    pub forced: bool,
}

#[derive(Default)]
pub struct History {
    checkpoints: Vec<Checkpoint>,
    journal: VecDeque<InputFrame>,
    /// The tick whose input is first in the journal.
    journal_start: u64,
}

impl History {
    /// The earliest tick that can be brought back.
    pub fn start(&self) -> Option<u64> {
        self.checkpoints.first().map(|checkpoint| checkpoint.tick)
    }

    /// The latest.
    pub fn end(&self) -> u64 {
        self.journal_start + self.journal.len() as u64
    }

    pub fn journal_start(&self) -> u64 {
        self.journal_start
    }

    pub fn checkpoints(&self) -> &[Checkpoint] {
        &self.checkpoints
    }

    /// The last checkpoint at or before `tick`.
    pub fn before(&self, tick: u64) -> Option<&Checkpoint> {
        self.checkpoints[..self.count_through(tick)].last()
    }

    fn count_through(&self, tick: u64) -> usize {
        self.checkpoints
            .partition_point(|checkpoint| checkpoint.tick <= tick)
    }

    /// The input that leads from one tick to a later one.
    pub fn inputs(&self, from: u64, to: u64) -> impl Iterator<Item = InputFrame> {
        self.journal
            .range((from - self.journal_start) as usize..(to - self.journal_start) as usize)
            .copied()
    }

    pub fn push_input(&mut self, input: InputFrame) {
        self.journal.push_back(input);
    }

    /// Adds a checkpoint in its place, instead of any other at that tick, and forgets what is too old. The
    /// input from the tick `needed` on is kept however old it gets.
    pub fn insert(&mut self, checkpoint: Checkpoint, needed: Option<u64>) {
        match self
            .checkpoints
            .binary_search_by_key(&checkpoint.tick, |other| other.tick)
        {
            Ok(index) => self.checkpoints[index] = checkpoint,
            Err(index) => self.checkpoints.insert(index, checkpoint),
        }
        self.trim();
        if let Some(start) = self.start() {
            let start = start.min(needed.unwrap_or(start)).max(self.journal_start);
            self.journal.drain(..(start - self.journal_start) as usize);
            self.journal_start = start;
        }
    }

    /// Adds a checkpoint that only saves time later, if it is worth its room. Unlike
    /// [`insert`](Self::insert) this forgets no tick, so it is safe while the journal is being read.
    pub fn offer(&mut self, checkpoint: Checkpoint) {
        let index = self.count_through(checkpoint.tick);
        self.checkpoints.insert(index, checkpoint);
        if self.size().0 > MAX_BYTES {
            self.checkpoints
                .remove(self.most_crowded().unwrap_or(index));
        }
    }

    /// Makes `tick` its end, forgetting everything after. Returns whether that included anything forced.
    pub fn truncate(&mut self, tick: u64) -> bool {
        if tick > self.end() {
            // No input leads there from what it holds.
            *self = Self {
                journal_start: tick,
                ..Self::default()
            };
        }
        let lost = self.checkpoints.split_off(self.count_through(tick));
        self.journal
            .truncate(tick.saturating_sub(self.journal_start) as usize);
        self.journal_start = self.journal_start.min(tick);
        lost.iter().any(|checkpoint| checkpoint.forced)
    }

    /// The bytes that it holds, and how many libraries. The newest is the game's own, and costs it nothing.
    pub fn size(&self) -> (usize, usize) {
        let states: usize = self
            .checkpoints
            .iter()
            .map(|checkpoint| checkpoint.state.len())
            .sum();
        let builds = self
            .checkpoints
            .chunk_by(|a, b| Rc::ptr_eq(&a.build.code, &b.build.code));
        let older: usize = builds
            .clone()
            .rev()
            .skip(1)
            .map(|same| same[0].build.code.bytes())
            .sum();
        (states + older, builds.count())
    }

    fn trim(&mut self) {
        while self.checkpoints.len() > 1 {
            let (bytes, libraries) = self.size();
            let reach_without_first = self.end().saturating_sub(self.checkpoints[1].tick);
            let victim = match bytes > MAX_BYTES {
                _ if reach_without_first >= KEPT_TICKS || libraries > MAX_LIBRARIES => 0,
                true if reach_without_first >= PROMISED_TICKS => 0,
                true => self.most_crowded().unwrap_or(0),
                false => break,
            };
            self.checkpoints.remove(victim);
        }
    }

    /// The checkpoint whose loss leaves the smallest gap.
    fn most_crowded(&self) -> Option<usize> {
        let inner = self
            .checkpoints
            .array_windows()
            .zip(1..)
            .filter(|([_, middle, _], _)| !middle.forced);
        inner
            .min_by_key(|([before, _, after], _)| after.tick - before.tick)
            .map(|(_, index)| index)
    }
}

/// How many ticks to leave between snapshots of this size and cost, in a game whose ticks take `tick`.
pub fn spacing(bytes: usize, cost: Duration, tick: Duration) -> u64 {
    let for_time = cost.div_duration_f64(tick.mul_f64(TIME_SHARE).max(FREE_TIME)) as u64;
    let for_memory = bytes as u64 * PROMISED_TICKS / (MAX_BYTES as u64 * 3 / 4);
    for_time
        .max(for_memory)
        .clamp(*SPACING.start(), *SPACING.end())
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::assets::GameAssets;
    use crate::runtime::{Code, Fault, Instance};

    /// Code that takes this many bytes.
    struct Ballast(usize);

    impl Code for Ballast {
        fn launch(&self, _: &GameAssets) -> Result<Box<dyn Instance>, Fault> {
            Err(Fault::misbehaved("it is only ballast"))
        }
        fn bytes(&self) -> usize {
            self.0
        }
        fn fingerprint(&self) -> u64 {
            self.0 as u64
        }
    }

    /// Plays `ticks` ticks with a snapshot of `bytes` every `spacing`.
    fn played(ticks: u64, bytes: usize, spacing: u64) -> History {
        let code = Rc::new(Ballast(100_000));
        let mut history = History::default();
        let state = Arc::<[u8]>::from(vec![0; bytes]);
        for tick in 0..ticks {
            if tick % spacing == 0 {
                let build = Build {
                    code: code.clone(),
                    assets: 0,
                };
                history.insert(
                    Checkpoint {
                        tick,
                        state: state.clone(),
                        build,
                        forced: tick == 0,
                    },
                    None,
                );
            }
            history.push_input(InputFrame {
                wheel: tick as i32,
                ..InputFrame::default()
            });
        }
        history
    }

    #[test]
    fn large_states_are_thinned_and_still_reach_back_a_minute() {
        let history = played(20_000, 8 << 20, 30);
        assert!(history.size().0 <= MAX_BYTES);
        assert!(history.end() - history.start().unwrap() >= PROMISED_TICKS);
    }

    #[test]
    fn old_ticks_are_forgotten_and_the_rest_keep_their_input() {
        let history = played(20_000, 10, 30);
        assert!(
            (KEPT_TICKS..KEPT_TICKS + 61).contains(&(history.end() - history.start().unwrap()))
        );
        assert_eq!(history.before(15_001).unwrap().tick, 15_000);
        assert_eq!(
            history
                .inputs(15_000, 15_002)
                .map(|input| input.wheel)
                .collect::<Vec<_>>(),
            [15_000, 15_001]
        );
    }

    #[test]
    fn snapshots_left_during_a_rewind_to_the_very_start_forget_none_of_its_input() {
        for bytes in [10, 8 << 20] {
            let mut history = played(20_000, bytes, 30);
            let first = history.checkpoints()[0].clone();
            for later in [8, 12, 14] {
                history.offer(Checkpoint {
                    tick: first.tick + later,
                    forced: false,
                    ..first.clone()
                });
            }
            assert_eq!(history.inputs(first.tick, first.tick + 16).count(), 16);
            assert!(history.size().0 <= MAX_BYTES);
        }
    }

    #[test]
    fn input_that_is_needed_outlives_its_snapshots() {
        let mut history = played(100, 10, 30);
        let later = Checkpoint {
            tick: 10_000,
            ..history.checkpoints()[0].clone()
        };
        (100..20_000).for_each(|_| history.push_input(InputFrame::default()));
        history.insert(later, Some(40));
        assert_eq!(
            (
                history.start(),
                history.inputs(40, 41).next().unwrap().wheel
            ),
            (Some(10_000), 40)
        );
    }

    #[test]
    fn truncating_to_after_its_end_starts_it_over_there() {
        let mut history = played(100, 10, 30);
        history.truncate(500);
        assert_eq!(
            (
                history.start(),
                history.end(),
                history.inputs(500, 500).count()
            ),
            (None, 500, 0)
        );
    }

    #[test]
    fn a_library_larger_than_the_limit_leaves_room_for_snapshots() {
        let mut history = played(100, 10, 30);

        let build = Build {
            code: Rc::new(Ballast(2 * MAX_BYTES)),
            assets: 0,
        };
        let first = history.checkpoints()[0].clone();
        history.insert(
            Checkpoint {
                tick: 100,
                build,
                ..first
            },
            None,
        );
        assert_eq!(history.start(), Some(0));
    }

    #[test]
    fn truncating_to_before_its_start_leaves_it_empty_there() {
        let mut history = played(20_000, 10, 30);
        history.truncate(5);
        assert_eq!((history.start(), history.end()), (None, 5));
    }
}
