//! A list of input frames that takes little room while nothing changes.

use jamjack_abi::input::InputFrame;
use serde::{Deserialize, Serialize};

/// The input of consecutive ticks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    /// Each frame, and the number of ticks up to and including its last.
    runs: Vec<(InputFrame, u64)>,
}

impl Inputs {
    /// How many ticks there are.
    pub fn len(&self) -> u64 {
        self.runs.last().map_or(0, |&(_, end)| end)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Appends `ticks` copies of `frame`.
    pub fn push(&mut self, frame: InputFrame, ticks: u64) {
        let end = self.len() + ticks;
        match self.runs.last_mut() {
            _ if ticks == 0 => {}
            Some((last, last_end)) if *last == frame => *last_end = end,
            _ => self.runs.push((frame, end)),
        }
    }

    /// The input of a tick, counted from 0.
    pub fn get(&self, tick: u64) -> Option<&InputFrame> {
        self.runs
            .get(self.runs.partition_point(|&(_, end)| end <= tick))
            .map(|(frame, _)| frame)
    }

    /// Each distinct frame in order, with how many ticks it lasts.
    pub fn runs(&self) -> impl Iterator<Item = (&InputFrame, u64)> {
        let mut start = 0;
        self.runs.iter().map(move |(frame, end)| {
            (
                frame,
                end.saturating_sub(std::mem::replace(&mut start, *end)),
            )
        })
    }
}

impl FromIterator<InputFrame> for Inputs {
    fn from_iter<I: IntoIterator<Item = InputFrame>>(frames: I) -> Self {
        let mut inputs = Self::default();
        frames.into_iter().for_each(|frame| inputs.push(frame, 1));
        inputs
    }
}

/// `frame` with the presses and releases that it takes to get from what `before` held to what it holds.
pub fn follow(before: &InputFrame, mut frame: InputFrame) -> InputFrame {
    for (player, before) in frame.players.iter_mut().zip(&before.players) {
        player.pressed = player.held & !before.held;
        player.released = before.held & !player.held;
    }
    frame
}
