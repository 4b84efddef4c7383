//! What a session has to tell whoever is running it.

use super::Commit;
use crate::assets::Pictures;
use crate::frame::Frame;
use crate::runner::Fault;
use jamjack_assets::replay::Replay;
use jamjack_sound::Mix;
use std::time::Instant;

/// A sound by name, and how to play it.
#[derive(Clone, PartialEq)]
pub struct Cue {
    pub name: String,
    pub mix: Mix,
}

/// The music and the loops that should be sounding.
#[derive(Clone, Default, PartialEq)]
pub struct Soundscape {
    /// With the seconds that a change fades for.
    pub music: Option<(Cue, f32)>,
    pub loops: Vec<Cue>,
}

/// The paths in a state that did not survive a change to its types.
#[derive(Default)]
pub struct Migration {
    /// Those whose values no longer fit.
    pub reset: Vec<String>,
    /// The fields that the types no longer have.
    pub dropped: Vec<String>,
}

/// Something that happened. All text is safe to print.
pub enum Event {
    /// The game began, or began again.
    Started,
    /// A new library is running.
    Reloaded {
        noticed: Instant,
        migration: Migration,
    },
    /// A state from another build was restored, and some of it did not survive.
    Migrated(Migration),
    /// The run to continue did not match the saves, so a new game follows.
    RunOutdated,
    /// A new library could not be loaded. What was running still is.
    LibraryRefused(Fault),
    /// These paths within the asset folder have changed, and these files were loaded again.
    AssetsChanged {
        paths: Vec<String>,
        reloaded: Vec<String>,
    },
    Faulted {
        fault: Fault,
        replay: Option<Box<Replay>>,
    },
    /// A replay first differed from its recording at this checkpoint.
    Diverged(u64),
    Play(Cue),
    Commit(Commit),
    UnreadableSave,
    Score(i64),
    Rumble {
        player: usize,
        strength: f32,
        seconds: f32,
    },
    Quit,
    /// What the game printed.
    Output(String),
    /// A mistake that the author should mend. It stands until `ProblemsCleared`.
    Problem(String),
    ProblemsCleared,
}

/// Everything since it was last asked.
#[derive(Default)]
pub struct News {
    /// Each with the tick that the game was on.
    pub events: Vec<(u64, Event)>,
    pub pictures: Pictures,
    /// The last frame drawn. Its records stay in the draw memory until the session is next called.
    pub frame: Option<Frame>,
    /// If it has changed.
    pub soundscape: Option<Soundscape>,
}
