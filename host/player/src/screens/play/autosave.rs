//! Decides when a game's run and its record are stored, so that little is lost however the host ends.

use crate::clock;
use crate::profile::Profile;
use crate::progress::Slot;
use crate::session::Persistence;
use crate::session::Request;
use crate::user::UserData;
use jamjack_api::TICKS_PER_SECOND;
use std::time::Duration;
use web_time::Instant;

/// The run is committed this often, besides whenever the game saves or a menu opens.
const COMMIT_SPACING: Duration = Duration::from_secs(5);
/// Time played and the best score are written down this often.
const RECORD_TICKS: u32 = 8 * TICKS_PER_SECOND;

pub struct Autosave {
    pub slot: Slot,
    persistence: Persistence,
    /// When it last asked for a commit, and on which tick.
    committed: Option<(Instant, u64)>,
    /// Replays and development set no records, and nor does a game that never starts.
    sets_records: bool,
    /// Ticks of real time played that are not in the records yet.
    unrecorded: u32,
    best: Option<i64>,
}

impl Autosave {
    pub fn new(slot: Slot, persistence: Persistence) -> Self {
        Self {
            slot,
            persistence,
            committed: None,
            sets_records: false,
            unrecorded: 0,
            best: None,
        }
    }

    pub fn start(&mut self) {
        self.sets_records = self.persistence == Persistence::SavesAndRun;
    }

    /// How long until the run is due to be committed. A game that stands still is committed only once.
    pub fn until_commit(&self, tick: u64, now: Instant) -> Duration {
        match self.committed {
            _ if self.persistence != Persistence::SavesAndRun => Duration::MAX,
            None => Duration::ZERO,
            Some((_, on)) if on == tick => Duration::MAX,
            Some((when, _)) => (when + COMMIT_SPACING).saturating_duration_since(now),
        }
    }

    /// The commit to ask for now, if one is due.
    pub fn take_commit(&mut self, tick: u64, is_paused: bool, now: Instant) -> Option<Request> {
        self.until_commit(tick, now).is_zero().then(|| {
            self.committed = Some((now, tick));
            if is_paused {
                Request::CommitWhole
            } else {
                Request::Commit
            }
        })
    }

    /// For when play pauses, since a host is often ended then.
    pub fn store_soon(&mut self, profile: &mut Profile) {
        self.committed = None;
        self.write_record(profile);
    }

    pub fn score(&mut self, score: i64) {
        self.best = self.best.max(Some(score));
    }

    /// Notes that `ticks` ticks of real time have been played.
    pub fn count_time(&mut self, ticks: u32, profile: &mut Profile) {
        self.unrecorded += ticks;
        if self.unrecorded >= RECORD_TICKS {
            self.write_record(profile);
        }
    }

    fn write_record(&mut self, profile: &mut Profile) {
        let seconds = self.unrecorded / TICKS_PER_SECOND;
        self.unrecorded %= TICKS_PER_SECOND;
        if self.sets_records {
            let best = self.best;
            let now = clock::now();
            profile.change_record(&self.slot.key, move |record| {
                record.seconds = record.seconds.saturating_add(seconds.into());
                record.last_played = now;
                record.best = record.best.max(best);
            });
        }
    }

    /// `has_quit` is whether the game ended the run itself.
    pub fn close(&mut self, has_quit: bool, user: &mut UserData) {
        // To the nearest second.
        self.unrecorded += TICKS_PER_SECOND / 2;
        self.write_record(&mut user.profile);
        if self.persistence != Persistence::Nothing {
            if has_quit {
                user.progress.end_run(&self.slot);
            }
            user.progress.close(&self.slot);
        }
    }
}
