//! Time travel: bringing back a past tick, branching from it, and looping a stretch of play.

use super::commands::Heed;
use super::history::Checkpoint;
use super::{Migration, Session};
use crate::assets::AssetStore;
use crate::runner::protocol::{Done, Request};
use crate::runner::{Fault, Runner};
use jamjack_abi::input::InputFrame;
use jamjack_abi::tables::form;
use std::sync::Arc;
use std::time::Duration;

/// Ticks are run again this many to a call, few enough that the watchdog has no cause to bite.
pub(super) const TICKS_PER_CALL: u64 = 16;
/// Running ticks again for longer than this leaves snapshots on the way, for the next step back.
const QUICK: Duration = Duration::from_millis(3);

/// Whether a stretch of play is repeating.
#[derive(Clone)]
pub enum Looping {
    Off,
    /// The start is marked, and the input since is being kept.
    Marked(Stretch),
    Repeating(Stretch),
}

#[derive(Clone)]
pub struct Stretch {
    pub start: u64,
    state: Arc<[u8]>,
    /// Empty until the end is marked.
    pub inputs: Arc<[InputFrame]>,
    /// The state at its end, if a player saved within it. Any earlier one holds older progress than the
    /// saves, so this is the one that is kept, and that play goes on from.
    exit: Option<Arc<[u8]>>,
}

impl Looping {
    /// The start of a loop whose end has yet to be marked.
    pub(super) fn mark(&self) -> Option<u64> {
        if let Self::Marked(stretch) = self {
            Some(stretch.start)
        } else {
            None
        }
    }

    /// The state to keep in place of the present one.
    pub(super) fn exit(&self) -> Option<Arc<[u8]>> {
        if let Self::Repeating(stretch) = self {
            stretch.exit.clone()
        } else {
            None
        }
    }

    pub(super) fn heed(&self) -> Heed {
        if matches!(self, Self::Repeating(_)) {
            Heed::AllButSaves
        } else {
            Heed::Everything
        }
    }
}

impl Session {
    /// The first and last ticks that [`seek`](Self::seek) can reach. A player's stop at the last save,
    /// and a loop's at its start.
    pub fn reach(&self) -> (u64, u64) {
        let floor = match &self.looping {
            Looping::Repeating(stretch) => stretch.start,
            _ => self.earliest_allowed(),
        };
        (
            self.history
                .start()
                .unwrap_or(self.tick)
                .max(floor)
                .min(self.tick),
            self.history.end(),
        )
    }

    /// A player never goes back to before a save: that state could store its older progress over it.
    pub(super) fn earliest_allowed(&self) -> u64 {
        if self.options.developer {
            0
        } else {
            self.saves.last_change
        }
    }

    pub fn history_bytes(&self) -> usize {
        self.history.size().0
    }

    pub fn looping(&self) -> &Looping {
        &self.looping
    }

    /// Goes to the nearest tick to `tick` that it can, even from a fault. The ticks after it are
    /// forgotten only when the game next steps.
    pub fn seek(&mut self, tick: u64) {
        let (first, last) = self.reach();
        let tick = tick.clamp(first, last);
        if self.history.start().is_some() && (tick != self.tick || self.runner.is_none()) {
            self.attempt(|session| session.bring_back(tick));
        }
    }

    /// Marks the start of a loop, then its end, then ends the loop.
    pub fn mark_loop(&mut self) {
        self.looping = match std::mem::replace(&mut self.looping, Looping::Off) {
            Looping::Off => match self.snapshot(form::WHOLE) {
                Some(state) => Looping::Marked(Stretch {
                    start: self.tick,
                    state: state.into(),
                    inputs: Arc::default(),
                    exit: None,
                }),
                None => Looping::Off,
            },
            Looping::Marked(stretch)
                if (self.history.journal_start()..self.tick).contains(&stretch.start) =>
            {
                let holds_save = stretch.start < self.earliest_allowed();
                Looping::Repeating(Stretch {
                    exit: holds_save
                        .then(|| self.snapshot(form::WHOLE))
                        .flatten()
                        .map(Arc::from),
                    inputs: self.history.inputs(stretch.start, self.tick).collect(),
                    ..stretch
                })
            }
            Looping::Marked(_) => Looping::Off,
            Looping::Repeating(Stretch {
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
                self.rewound = true;
                self.saves.agree_from = u64::MAX;
                Looping::Off
            }
        };
    }

    /// Goes on from a state that was taken on `tick`, whatever has happened since.
    fn jump_to(&mut self, tick: u64, state: &Arc<[u8]>) -> Result<(), Fault> {
        self.tick = tick;
        self.rewound = false;
        self.ensure_runner()?;
        self.branch_at(Checkpoint {
            tick,
            state: state.clone(),
            build: self.build()?,
            forced: true,
        });
        self.restore(state).map(drop)
    }

    /// Forgets what came after `tick`. Returns whether input alone did not lead to all of that.
    pub(super) fn forget_after(&mut self, tick: u64) -> bool {
        // The input from here on no longer leads from the state that was marked.
        if self.looping.mark() > Some(tick) {
            self.looping = Looping::Off;
        }
        self.committed.forget_from(tick + 1);
        self.history.truncate(tick)
    }

    /// The input that a loop or a replay has for this tick.
    pub(super) fn scripted_input(&self) -> Option<InputFrame> {
        match &self.looping {
            Looping::Repeating(stretch) => stretch
                .inputs
                .get(self.tick.checked_sub(stretch.start)? as usize)
                .copied(),
            _ => self.replayed_input(),
        }
    }

    /// Before a live tick: sends a loop back to its start, or branches from a tick that was brought back.
    pub(super) fn prepare_step(&mut self) -> Result<(), Fault> {
        if let Looping::Repeating(Stretch { start, state, .. }) = self.looping.clone()
            && self.scripted_input().is_none()
        {
            self.jump_to(start, &state)?;
        }
        if !std::mem::take(&mut self.rewound) {
            return Ok(());
        }
        self.past_runner = None;
        self.recording.truncate(self.tick);
        let build = self.build()?;
        let same_build = self
            .history
            .before(self.tick)
            .is_some_and(|checkpoint| checkpoint.build == build);
        let mut forced = self.forget_after(self.tick) || !same_build;
        if self.tick < self.saves.agree_from && self.scripted_input().is_none() {
            // The state's copy of the saves is older than what is stored, and must not overwrite it.
            self.call(&Request::ReplaceSaves(self.saves.latest().clone()))?;
            self.saves.agree_from = self.tick;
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
            .history
            .before(tick)
            .cloned()
            .ok_or_else(|| Fault::misbehaved("its past is gone"))?;
        (self.tick, self.rewound) = (tick, true);
        // On the build that they ran on, ticks can be run again in place. Others' state has to migrate.
        let in_place = from.build == self.build()?;
        let again = (from.tick < tick).then(|| {
            let spare = if in_place {
                self.runner.take()
            } else {
                self.past_runner.take()
            };
            self.run_again(spare, &from, tick)
        });
        let state = match again {
            Some(Ok((runner, done))) if in_place => {
                (self.runner, self.fault) = (Some(runner), None);
                self.obey(done.commands, Heed::State);
                return Ok(Migration::default());
            }
            Some(Ok((mut runner, _))) => snapshot(&mut runner, &mut self.store)
                .inspect(|_| self.past_runner = Some(runner))
                .ok(),
            Some(Err(_)) | None => None,
        };
        // The old build may be unable to write that state, or not be deterministic and fail where it once
        // did not. Its checkpoint is still good.
        if state.is_none() && from.tick < self.earliest_allowed() {
            return Err(Fault::misbehaved(
                "its play since the last save could not be run again",
            ));
        }
        let state = state.unwrap_or_else(|| {
            self.tick = from.tick;
            from.state
        });
        self.ensure_runner()?;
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
            None => self.launcher.launch(from.build.clone(), &mut self.store)?,
        };
        quietly(
            &mut runner,
            &mut self.store,
            Request::Restore(from.state.to_vec().into()),
        )?;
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
                let inputs = self
                    .history
                    .inputs(std::mem::replace(&mut tick, next), next)
                    .collect();
                let done = quietly(
                    &mut runner,
                    &mut self.store,
                    Request::Step { inputs, draw: None },
                )?;
                if tick == to {
                    return Ok((runner, done));
                }
            }
            let state = snapshot(&mut runner, &mut self.store)?;
            self.history.offer(Checkpoint {
                tick,
                state,
                build: from.build.clone(),
                forced: false,
            });
        }
    }
}

fn snapshot(runner: &mut Runner, store: &mut AssetStore) -> Result<Arc<[u8]>, Fault> {
    Ok(quietly(runner, store, Request::Snapshot(form::WHOLE))?.bytes[..].into())
}

pub(super) fn quietly(
    runner: &mut Runner,
    store: &mut AssetStore,
    request: Request,
) -> Result<Done, Fault> {
    let done = runner.call(&request, store);
    runner.take_output();
    store.take_errors();
    done
}
