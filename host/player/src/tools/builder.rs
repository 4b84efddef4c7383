//! What the tools need of whatever rebuilds a game under `jamjack dev`.

use crate::game::Game;
use anyhow::Result;

pub enum BuildEvent {
    Began,
    /// With the errors, if it failed.
    Ended(Option<String>),
    /// game.ron was saved.
    Manifest(Result<Game>),
}

/// How far a build has got, in crates.
#[derive(Clone, Default)]
pub struct BuildProgress {
    pub built: usize,
    pub total: Option<usize>,
    /// The last thing that cargo said.
    pub doing: String,
}

/// It wakes the shell whenever one of these has a new answer. The session gets the new code by itself.
pub trait Builder {
    /// How far the first build has got, until it ends.
    fn first_build(&self) -> Option<BuildProgress>;
    /// Whether there has ever been any code, as far as the events that have been taken say.
    fn has_built(&self) -> bool;
    fn take_events(&mut self) -> Vec<BuildEvent>;
}
