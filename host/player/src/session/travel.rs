//! Time travel: bringing back a past tick, branching from it, and looping a section of play.

use super::commands::CommandFilter;
use super::engine::Runner;
use super::history::Checkpoint;
use super::{Migration, Session, Timeline};
use crate::runtime::{Call, Done, Fault};
use jamjack_abi::input::InputFrame;
use jamjack_abi::tables::form;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;

/// Ticks are run again this many to a call, few enough that the watchdog has no cause to bite.
pub(super) const TICKS_PER_CALL: u64 = 16;
/// Running ticks again for longer than this leaves snapshots on the way, for the next step back.
const QUICK: Duration = Duration::from_millis(3);

/// Whether a section of play is repeating, as the window shows it.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub enum LoopStatus {
    #[default]
    Off,
    Marked,
    Repeating {
        start: u64,
        ticks: u64,
    },
}

#[derive(Clone, Default)]
pub(super) enum Looping {
    #[default]
    Off,
    /// The start is marked, and the input since is being kept.
    Marked(Section),
    Repeating(Section),
}

#[derive(Clone)]
pub(super) struct Section {
    start: u64,
    state: Arc<[u8]>,
    /// Empty until the end is marked.
    inputs: Arc<[InputFrame]>,
    /// The state at its end, if a player saved within it. Any earlier one holds older progress than the
    /// saves, so this is the one that is kept, and that play goes on from.
    exit: Option<Arc<[u8]>>,
}

impl Looping {
    /// The start of a loop whose end has yet to be marked.
    pub fn mark(&self) -> Option<u64> {
        if let Self::Marked(section) = self {
            Some(section.start)
        } else {
            None
        }
    }

    /// The state to keep in place of the present one.
    pub fn exit(&self) -> Option<Arc<[u8]>> {
        if let Self::Repeating(section) = self {
            section.exit.clone()
        } else {
            None
        }
    }

    pub fn command_filter(&self) -> CommandFilter {
        if matches!(self, Self::Repeating(_)) {
            CommandFilter::AllButProgress
        } else {
            CommandFilter::All
        }
    }

    pub fn status(&self) -> LoopStatus {
        match self {
            Self::Off => LoopStatus::Off,
            Self::Marked(_) => LoopStatus::Marked,
            Self::Repeating(section) => LoopStatus::Repeating {
                start: section.start,
                ticks: section.inputs.len() as u64,
            },
        }
    }
}

impl Timeline {
    /// Forgets what came after `tick`. Returns whether input alone did not lead to all of that.
    pub(super) fn forget_after(&mut self, tick: u64) -> bool {
        // The input from here on no longer leads from the state that was marked.
        if self.looping.mark() > Some(tick) {
            self.looping = Looping::Off;
        }
        self.committed.forget_from(tick + 1);
        self.history.truncate(tick)
    }
}

impl Session {
    /// The first and last ticks that [`seek`](Self::seek) can reach. A player's stop at the last save,
    /// and a loop's at its start.
    pub fn reach(&self) -> (u64, u64) {
        let Timeline {
            tick,
            history,
            looping,
            ..
        } = &self.time;
        let floor = match looping {
            Looping::Repeating(section) => section.start,
            _ => self.earliest_allowed(),
        };
        (
            history.start().unwrap_or(*tick).max(floor).min(*tick),
            history.end(),
        )
    }

    /// A player never goes back to before a save: that state could store its older progress over it.
    fn earliest_allowed(&self) -> u64 {
        if self.options.developer {
            0
        } else {
            self.saves.last_change
        }
    }

    pub fn history_bytes(&self) -> usize {
        self.time.history.size().0
    }

    /// Goes to the nearest tick to `tick` that it can, even from a fault. The ticks after it are
    /// forgotten only when the game next steps.
    pub fn seek(&mut self, tick: u64) {
        let (first, last) = self.reach();
        let tick = tick.clamp(first, last);
        if self.time.history.start().is_some()
            && (tick != self.time.tick || self.engine.running.is_none())
        {
            self.attempt(|session| session.bring_back(tick));
        }
    }

    /// Marks the start of a loop, then its end, then ends the loop.
    pub fn mark_loop(&mut self) {
        let tick = self.time.tick;
        self.time.looping = match std::mem::take(&mut self.time.looping) {
            Looping::Off => match self.snapshot(form::WHOLE) {
                Some(state) => Looping::Marked(Section {
                    start: tick,
                    state: state.into(),
                    inputs: Arc::default(),
                    exit: None,
                }),
                None => Looping::Off,
            },
            Looping::Marked(section)
                if (self.time.history.journal_start()..tick).contains(&section.start) =>
            {
                let holds_save = section.start < self.earliest_allowed();
                match holds_save.then(|| self.snapshot(form::WHOLE)) {
                    Some(None) => Looping::Off,
                    exit => Looping::Repeating(Section {
                        inputs: self.time.history.inputs(section.start, tick).collect(),
                        exit: exit.flatten().map(Arc::from),
                        ..section
                    }),
                }
            }
            Looping::Marked(_) => Looping::Off,
            Looping::Repeating(Section {
                start,
                inputs,
                exit: Some(exit),
                ..
            }) => {
                self.attempt(|session| session.jump_to(start + inputs.len() as u64, &exit));
                Looping::Off
            }
            Looping::Repeating(_) => {
                // What the loop stored went only into its own copy of the saves.
                self.time.rewound = true;
                self.saves.agree_from = u64::MAX;
                Looping::Off
            }
        };
    }

    /// Goes on from a state that was taken on `tick`, whatever has happened since.
    fn jump_to(&mut self, tick: u64, state: &Arc<[u8]>) -> Result<(), Fault> {
        self.time.tick = tick;
        self.time.rewound = false;
        self.ensure_running()?;
        self.branch_at(Checkpoint {
            tick,
            state: state.clone(),
            build: self.engine.build()?,
            forced: true,
        });
        self.restore(state).map(drop)
    }

    /// The input that a loop or a replay has for this tick.
    pub(super) fn scripted_input(&self) -> Option<InputFrame> {
        match &self.time.looping {
            Looping::Repeating(section) => section
                .inputs
                .get(self.time.tick.checked_sub(section.start)? as usize)
                .copied(),
            _ => self.replayed_input(),
        }
    }

    /// Before a live tick: sends a loop back to its start, or branches from a tick that was brought back.
    pub(super) fn prepare_step(&mut self) -> Result<(), Fault> {
        if let Looping::Repeating(Section { start, state, .. }) = self.time.looping.clone()
            && self.scripted_input().is_none()
        {
            self.jump_to(start, &state)?;
        }
        if !std::mem::take(&mut self.time.rewound) {
            return Ok(());
        }
        let tick = self.time.tick;
        self.engine.past = None;
        self.time.recording.truncate(tick);
        let build = self.engine.build()?;
        let same_build = self
            .time
            .history
            .before(tick)
            .is_some_and(|checkpoint| checkpoint.build == build);
        let mut forced = self.time.forget_after(tick) || !same_build;
        if tick < self.saves.agree_from && self.scripted_input().is_none() {
            // The state's copy of the saves is older than what is stored, and must not overwrite it.
            self.call(&Call::ReplaceSaves(self.saves.latest().clone()))?;
            self.saves.agree_from = tick;
            forced = true;
        }
        if forced {
            self.force_checkpoint()
        } else {
            Ok(())
        }
    }

    /// Puts the state after `tick` ticks into the present build. Returns what did not survive.
    pub(super) fn bring_back(&mut self, tick: u64) -> Result<Migration, Fault> {
        let from = self
            .time
            .history
            .before(tick)
            .cloned()
            .ok_or_else(|| Fault::misbehaved("its past is gone"))?;
        self.time.tick = tick;
        self.time.rewound = true;
        // On the build that they ran on, ticks can be run again in place. Others' state has to migrate.
        let in_place = from.build == self.engine.build()?;
        let again = (from.tick < tick).then(|| {
            let spare = if in_place {
                self.engine.running.take()
            } else {
                self.engine.past.take()
            };
            self.run_again(spare, &from, tick)
        });
        let state = match again {
            Some(Ok((runner, done))) if in_place => {
                self.engine.running = Some(runner);
                self.fault = None;
                self.apply_commands(done.commands, CommandFilter::Declared);
                return Ok(Migration::default());
            }
            Some(Ok((mut runner, _))) => runner
                .snapshot_quietly()
                .inspect(|_| self.engine.past = Some(runner))
                .ok(),
            Some(Err(_)) | None => None,
        };
        // The old build may be unable to write that state, or not be deterministic and fail where it once
        // did not. Its checkpoint is still good, unless a player has saved since.
        let state = match state {
            Some(state) => state,
            None if from.tick < self.reach().0 => {
                return Err(Fault::misbehaved(
                    "its play since the last save could not be run again",
                ));
            }
            None => {
                self.time.tick = from.tick;
                from.state
            }
        };
        self.ensure_running()?;
        self.restore(&state)
    }

    /// Runs the journal from a checkpoint, on the build that it ran on, with all effects dropped.
    /// Also returns what came of the last tick.
    fn run_again(
        &mut self,
        spare: Option<Runner>,
        from: &Checkpoint,
        to: u64,
    ) -> Result<(Runner, Done), Fault> {
        let mut runner = match spare.filter(|runner| runner.build == from.build) {
            Some(runner) => runner,
            None => self.engine.launch(from.build.clone())?,
        };
        runner.call_quietly(&Call::Restore(from.state.to_vec().into()))?;
        let mut tick = from.tick;
        loop {
            // Snapshots at a half, three quarters and so on of the way make a steady rewind cheap.
            let slow = self.costs.update * (to - tick) as u32 > QUICK + self.costs.snapshot * 4;
            let stop = if slow {
                tick + (to - tick).div_ceil(2)
            } else {
                to
            };
            while tick < stop {
                let next = stop.min(tick + TICKS_PER_CALL);
                let inputs = self.time.history.inputs(tick, next).collect();
                let done = runner.call_quietly(&Call::Step { inputs, draw: None })?;
                tick = next;
                if tick == to {
                    return Ok((runner, done));
                }
            }
            let state = runner.snapshot_quietly()?;
            self.time.history.offer(Checkpoint {
                tick,
                state,
                build: from.build.clone(),
                forced: false,
            });
        }
    }
}
